//! A moderator who has entered is an entrant. An order of theirs that could help them is a
//! proposal, which those whom it could harm must agree to.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::{Event, Presence, Refusal, State, Tournament};
use crate::game::PersonId;
use crate::time::{Period, Time};

const TIME_TO_AGREE: Period = Period::days(7);

/// A moderator's order. Stored as JSON while it is proposed.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Order {
    Add(Vec<PersonId>),
    Remove(Vec<PersonId>),
    Replace { old: PersonId, new: PersonId },
    Start,
    Cancel,
}

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Proposal {
    pub by: PersonId,
    pub order: Order,
    /// The people whom the order could harm, and who have yet to agree.
    pub awaits: BTreeSet<PersonId>,
    made: Time,
    pub lapses: Time,
}

impl Tournament {
    /// Whether a person has a stake: they entered, even if they have left since, or hold the title.
    pub fn is_stake_of(&self, person: PersonId) -> bool {
        self.entrant(person).is_some()
            || self.withdrawn.contains(&person)
            || self.title_holder == Some(person)
    }

    /// Whether ranks could still decide who enters, or who plays for a title.
    pub fn goes_by_ranks(&self) -> bool {
        self.state == State::Entries && self.terms.needs_ranks()
    }

    /// Whose consent an entrant needs for an order. What anyone could do unasked needs none.
    pub fn harmed_by(&self, order: &Order, by: PersonId) -> BTreeSet<PersonId> {
        let has_left = |it: &PersonId| self.entrant(*it).is_some_and(|it| !it.is_in());
        let is_vacant = |it| self.entrant(it).is_some_and(|it| it.presence == Presence::Vacant);
        let mut harmed = match *order {
            Order::Remove(ref people) => people.iter().copied().collect(),
            Order::Replace { old, .. } if !is_vacant(old) => BTreeSet::from([old]),
            Order::Add(ref people) if people.iter().any(has_left) => self.people(),
            Order::Cancel if self.state == State::Playing => self.people(),
            _ => BTreeSet::new(),
        };
        harmed.remove(&by);
        harmed
    }

    /// Proposes an order, replacing any earlier proposal.
    pub fn propose(&mut self, by: PersonId, order: Order, now: Time) {
        let (awaits, lapses) = (self.harmed_by(&order, by), now + TIME_TO_AGREE);
        let proposal = Proposal { by, order, awaits, made: now, lapses };
        self.events.push(Event::Proposed(proposal.clone()));
        self.proposal = Some(proposal);
    }

    /// Records a consent. Returns the proposal if that was the last one needed.
    pub fn agree(&mut self, person: PersonId, sent: Time) -> Result<Option<Proposal>, Refusal> {
        let proposal = self.open_proposal(sent)?;
        if !proposal.awaits.remove(&person) {
            return Err(Refusal::NotAwaited);
        }
        let awaits = proposal.awaits.clone();
        self.events.push(Event::Agreed { person, awaits });
        Ok(self.proposal.take_if(|proposal| proposal.awaits.is_empty()))
    }

    pub fn disagree(&mut self, person: PersonId, sent: Time) -> Result<(), Refusal> {
        let proposal = self.open_proposal(sent)?.clone();
        let is_harmed = self.harmed_by(&proposal.order, proposal.by).contains(&person);
        if !is_harmed && person != proposal.by {
            return Err(Refusal::NotAwaited);
        }
        self.proposal = None;
        self.events.push(Event::TurnedDown(person));
        Ok(())
    }

    /// Drops any proposal of this order, as the order has been given outright.
    pub fn drop_proposal_of(&mut self, order: &Order) {
        self.proposal.take_if(|proposal| proposal.order == *order);
    }

    fn open_proposal(&mut self, sent: Time) -> Result<&mut Proposal, Refusal> {
        let is_live = self.is_live();
        let is_open = |it: &&mut Proposal| is_live && (it.made..it.lapses).contains(&sent);
        self.proposal.as_mut().filter(is_open).ok_or(Refusal::NothingProposed)
    }
}
