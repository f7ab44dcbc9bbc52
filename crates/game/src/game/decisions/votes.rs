//! Casting, withdrawing and clearing votes, and carrying a motion.

use std::collections::{BTreeMap, BTreeSet};

use super::ballot::Ballot;
use super::proposals::Giver;
use crate::game::timing::timers::LAST_REMINDER;
use crate::game::{
    Action, Ending, Event, Game, Input, Motion, News, Opening, Past, PersonId, Phase, Refusal,
    RosterEntry, Stage, Table, Vote,
};
use crate::time::Stamp;
use rules::Team;

impl Table {
    pub fn ballots(&self) -> &[Ballot] {
        &self.votes.ballots
    }

    pub fn ballot(&self, motion: Motion) -> Option<&Ballot> {
        self.ballots().iter().find(|ballot| ballot.motion == motion)
    }

    pub(crate) fn voters_for(&self, motion: Motion) -> BTreeSet<PersonId> {
        self.ballot(motion).iter().flat_map(|ballot| ballot.voters.keys().copied()).collect()
    }

    /// Everyone who must agree to a motion, or in a crowd everyone who is counted. Those who are
    /// absent can vote to go on with the game or for more time, but needn't.
    pub fn electorate(&self, motion: Motion) -> BTreeSet<PersonId> {
        match motion {
            Motion::Resign(team) | Motion::Amend(team) => self.active_people_of(team),
            Motion::Order => {
                let needs = self.proposed_order().map(|it| it.needs.clone()).unwrap_or_default();
                if self.is_crowd() { &needs & &self.active_people() } else { needs }
            }
            _ if self.is_crowd() => self.active_people(),
            Motion::Continue | Motion::Respite(_) => {
                let is_present =
                    |it: &&RosterEntry| !it.is_absent() && self.away_until(it.seat).is_none();
                let present =
                    self.roster.iter().filter(is_present).filter_map(|it| it.occupant.person());
                present.chain(self.voters_for(motion)).collect()
            }
            // Unlike more time, new settings can harm. So a team that is wholly absent is waited for.
            Motion::Set => {
                let present =
                    self.roster.iter().filter(|it| !it.is_absent() || self.is_back(it.seat));
                let present = &BTreeSet::from_iter(present.filter_map(|it| it.occupant.person()))
                    | &self.voters_for(motion);
                let of_team = |team: Team| match self.people_of(team) {
                    all if all.is_disjoint(&present) => all,
                    all => &all & &present,
                };
                Team::BOTH.into_iter().flat_map(of_team).collect()
            }
            Motion::Tie | Motion::Accept | Motion::Count => self.people(),
        }
    }

    /// Whether each team has a person or the computer, as a motion needs. A resignation or an order
    /// is exempt, since one team decides it. So is whatever decides nothing for a crowd's other team.
    pub fn is_quorate(&self, motion: Motion) -> bool {
        let has_player =
            |team: Team| !self.active_people_of(team).is_empty() || self.is_left_to_computer(team);
        match motion {
            Motion::Resign(_) | Motion::Order => true,
            Motion::Count | Motion::Continue | Motion::Respite(_) if self.is_crowd() => true,
            _ => Team::BOTH.into_iter().all(has_player),
        }
    }

    pub(super) fn is_carried(&self, motion: Motion) -> bool {
        let has_enough = match self.is_crowd() {
            true => self.has_two_thirds(motion),
            false => self.voters_for(motion).len() == self.electorate(motion).len(),
        };
        has_enough && self.is_quorate(motion)
    }

    /// What `agree` or `accept` means from this person, if that isn't its usual sense. Either answers
    /// the one open vote. After a later proposal they may be meant for that, so they decide nothing.
    pub fn answer_to_open_vote(&self, action: &Action, person: PersonId) -> Option<Action> {
        let is_counting = self.stage() == Stage::Counting;
        if !matches!(action, Action::Agree | Action::Vote(Vote::Accept)) {
            return None;
        } else if self.proposal().is_some() {
            return (!is_counting).then_some(Action::Agree);
        } else if is_counting && *action != Action::Agree {
            return None;
        }
        let vote_for = |ballot: &Ballot| match ballot.motion {
            _ if ballot.question.0 < self.votes.last_proposed.0 => None,
            Motion::Resign(team) if self.team_of(person) == Some(team) => Some(Vote::Resign),
            Motion::Tie => Some(Vote::Tie),
            Motion::Accept => Some(Vote::Accept),
            Motion::Continue if !ballot.voters.is_empty() => Some(Vote::Continue),
            _ => None,
        };
        match Vec::from_iter(self.ballots().iter().filter_map(vote_for))[..] {
            [vote] => Some(Action::Vote(vote)),
            _ => None,
        }
    }

    /// A player's open proposal, if it waits for this person's answer.
    fn proposal_awaiting(&self, person: PersonId) -> Option<Motion> {
        let Ballot { motion, voters, against, .. } = self.proposal()?;
        let has_answered = voters.contains_key(&person) || against.contains(&person);
        let is_asked = *motion != Motion::Order && self.electorate(*motion).contains(&person);
        (is_asked && !has_answered).then_some(*motion)
    }

    pub fn has_voted_on_count(&self, person: PersonId) -> bool {
        let mut ballots = self.ballots().iter();
        ballots.any(|ballot| ballot.motion.is_counting() && ballot.voters.contains_key(&person))
    }

    /// Opens a motion afresh, with no votes. Returns whether it had any.
    pub(crate) fn open_ballot(&mut self, motion: Motion, since: Stamp) -> bool {
        let had_votes = self.ballot(motion).is_some_and(|ballot| !ballot.voters.is_empty());
        let question = self.next_serial();
        self.votes.ballots.retain(|ballot| ballot.motion != motion);
        let (voters, against) = (BTreeMap::new(), BTreeSet::new());
        self.votes.ballots.push(Ballot { motion, question, voters, against, since });
        had_votes
    }
}

impl Game {
    pub(crate) fn vote(&mut self, vote: Vote, input: &Input) -> Result<(), Refusal> {
        let (table, person) = (&self.table, input.person);

        if input.button.is_none() {
            table.require(Stage::UNDER_WAY)?;
        }
        let team = table.team_of(person).ok_or(Refusal::NotAPlayer)?;
        let motion = match vote {
            Vote::Resign => Motion::Resign(team),
            Vote::Tie => Motion::Tie,
            Vote::Continue => Motion::Continue,
            Vote::Accept => Motion::Accept,
        };
        let ballot = table.ballot(motion);
        if input.button.is_some() && input.button != ballot.map(|ballot| ballot.question) {
            return Err(Refusal::OldButton);
        }
        if motion.is_counting() {
            table.require(&[Stage::Counting])?;
            table.check_in_time(input)?;
            if let Some(proposal) = table.proposal_awaiting(person)
                && motion == Motion::Accept
                && input.button.is_none()
            {
                return Err(Refusal::AnswerProposalFirst(proposal));
            }
        } else {
            table.check_has_moved(team)?;
        }
        if motion == Motion::Continue && table.is_at_its_limit() {
            return Err(Refusal::NoMoreRounds);
        }
        self.cast(motion, input, None)
    }

    /// Records an eligible person's vote, and carries the motion if that was the last one needed.
    pub(crate) fn cast(
        &mut self,
        motion: Motion,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let (table, person) = (&mut self.table, input.person);
        table.check_active(person)?;
        let ballot = table.ballot(motion);
        let has_voted = ballot.is_some_and(|ballot| ballot.voters.contains_key(&person));
        if input.sent < table.votes.cleared || ballot.is_some_and(|it| input.sent < it.since) {
            return Err(Refusal::VoteOutdated);
        } else if has_voted && !table.is_carried(motion) {
            return Err(Refusal::AlreadyVoted);
        } else if table.votes.taken_back.get(&person).is_some_and(|&since| input.sent < since) {
            return Err(Refusal::Overtaken);
        } else if ballot.is_none() {
            table.open_ballot(motion, Stamp::default());
        }

        for ballot in &mut table.votes.ballots {
            if ballot.motion == motion {
                ballot.voters.insert(person, input.sent);
                ballot.against.remove(&person);
            } else if motion.is_counting()
                && ballot.motion.is_counting()
                && ballot.voters.remove(&person).is_some_and(|sent| sent > input.sent)
            {
                return Err(Refusal::Overtaken);
            }
        }
        self.announce(News::Voted { person, motion });
        if self.table.is_carried(motion) {
            return self.carry(motion, input, past);
        }
        self.call_if_marks_may_lapse(LAST_REMINDER, input.now);
        Ok(())
    }

    pub(super) fn carry(
        &mut self,
        motion: Motion,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        let table = &mut self.table;
        match motion {
            Motion::Resign(team) => self.end(Ending::Resignation(team)),
            Motion::Tie => self.end(Ending::Tie),
            Motion::Accept => {
                let ending = table.counted_with_marks(true);
                self.end(ending);
            }
            Motion::Continue => self.play_on(Opening::Continued, input.now),
            Motion::Respite(respite) => {
                table.check_tournament_time(respite, input.now)?;
                table.votes.close_proposal();
                self.announce(News::Agreed(respite));
                self.grant(respite, Giver::Agreement, input)?;
            }
            Motion::Set => {
                let changes = table.votes.changes.clone();
                table.votes.close_proposal();
                self.announce(News::AgreedToSet);
                self.change_settings(&changes)?;
            }
            Motion::Count => {
                table.votes.close_proposal();
                self.announce(News::AgreedToCount);
                self.open_counting(None, input.now, input.now);
            }
            Motion::Order | Motion::Amend(_) => self.carry_out_agreed(input, past)?,
        }
        Ok(())
    }

    /// Where seats take turns, playing on declines the other side's offer of a tie.
    pub(crate) fn decline_tie(&mut self, mover: PersonId) {
        let table = &mut self.table;
        let Some(offer) = table.ballot(Motion::Tie) else { return };
        let is_rival = |&voter: &PersonId| table.team_of(voter) != table.team_of(mover);
        if !offer.voters.contains_key(&mover) && offer.voters.keys().any(is_rival) {
            table.votes.ballots.retain(|ballot| ballot.motion != Motion::Tie);
            self.announce(News::TieDeclined(mover));
        }
    }

    /// Takes back all of a person's votes, or from a button only the one that it belongs to.
    pub(crate) fn unvote(&mut self, input: &Input) -> Result<(), Refusal> {
        let (table, person) = (&mut self.table, input.person);
        let meant = |ballot: &Ballot| input.button.is_none_or(|asked| asked == ballot.question);
        if input.button.is_some() && !table.ballots().iter().any(meant) {
            return Err(Refusal::OldButton);
        }
        table.require(Stage::UNDER_WAY)?;
        table.team_of(person).ok_or(Refusal::NotAPlayer)?;

        let mut motions = Vec::new();
        for ballot in table.votes.ballots.iter_mut().filter(|ballot| meant(ballot)) {
            if ballot.voters.get(&person).is_some_and(|&sent| sent <= input.sent) {
                ballot.voters.remove(&person);
                motions.push(ballot.motion);
            }
        }
        table.votes.drop_unsupported();
        if let Phase::Counting(counting) = &mut table.phase {
            counting.objectors.remove(&person);
        }
        let since = table.votes.taken_back.entry(person).or_default();
        *since = input.sent.max(*since);
        if motions.is_empty() {
            self.events.push(Event::NothingToUnvote);
        } else {
            self.announce(News::Unvoted { person, motions });
        }
        Ok(())
    }

    /// Clears all votes. Returns whether there were any.
    pub(crate) fn clear_votes(&mut self, at: Stamp) -> bool {
        let table = &mut self.table;
        table.votes.cleared = table.votes.cleared.max(at);
        // Keep the objections, or a team could silence those who oppose its marks by leaving a
        // seat.
        table.remember_acceptances();
        let objectors = table.voters_for(Motion::Continue);
        if let Phase::Counting(counting) = &mut table.phase {
            counting.objectors.extend(objectors);
        }
        let had_votes = table.votes.order.take().is_some()
            || table.ballots().iter().any(|ballot| !ballot.voters.is_empty());
        if had_votes || table.stage() != Stage::Counting {
            table.votes.ballots.clear();
        }
        if had_votes && table.stage() == Stage::Counting {
            for motion in Motion::COUNTING {
                table.open_ballot(motion, at);
            }
        }
        had_votes
    }
}
