//! What takes effect when players `agree`: more time, a count, new settings, or a playing moderator's order.

use std::mem::discriminant;

use serde::{Deserialize, Serialize};

use super::ballot::Ballot;
use crate::game::{
    Changes, Delay, Game, Hold, Input, Motion, News, Past, Proposal, Refusal, Respite, Stage,
    Table, Term, is_default,
};
use crate::time::{Period, Time};

/// The most that one extension or pause can add.
pub const LONGEST_TERM: Period = Period::days(60);
const LONGEST_CLOCK: Period = Period::days(365);
/// The most time that players can add to a tournament game, as others wait for its result.
const MOST_IN_A_TOURNAMENT: Period = Period::days(7);

/// The extensions and pauses that a game has had from its own players, moderators among them.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct ExtraTime {
    in_game: Period,
    /// The time that playing moderators gave in this round without consent.
    #[serde(default, skip_serializing_if = "is_default")]
    pub(crate) in_round: Period,
}

/// Who gives more time.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Giver {
    /// A moderator with no stake in the game.
    Referee,
    /// A moderator who plays, acting without consent.
    Player,
    Agreement,
}

impl Term {
    pub(crate) fn length_from(self, start: Time) -> Result<Period, Refusal> {
        match self {
            Term::For(length) => Ok(length),
            Term::Until(end) if end <= start => Err(Refusal::TooSoon { end, start }),
            Term::Until(end) if end - start > LONGEST_TERM => Err(Refusal::TooLong { end }),
            Term::Until(end) => Ok(end - start),
        }
    }
}

impl Table {
    /// The open proposal, which `agree` votes for.
    pub fn proposal(&self) -> Option<&Ballot> {
        self.ballots().iter().find(|ballot| ballot.motion.is_proposal())
    }

    /// Whether the open proposal stays open when this round ends. One that isn't about this round's
    /// time lasts to the end of the next, so that everyone has a full round to answer.
    pub fn proposal_outlasts_round(&self) -> bool {
        self.proposal().is_some_and(|ballot| match ballot.motion {
            Motion::Count | Motion::Set => ballot.since.time >= self.opened(),
            _ => self.proposed_order().is_some_and(|it| it.outlasts_its_round()),
        })
    }

    /// The open proposal, unless the input is a button of an earlier one.
    fn proposal_for(&self, input: &Input) -> Result<&Ballot, Refusal> {
        match self.proposal() {
            Some(ballot) if input.button.is_none_or(|it| it == ballot.question) => Ok(ballot),
            _ if input.button.is_some() => Err(Refusal::OldButton),
            _ => Err(Refusal::NothingProposed),
        }
    }

    pub(crate) fn length_of(&self, respite: Respite, now: Time) -> Result<Period, Refusal> {
        match respite {
            Respite::Extend(Term::Until(_))
                if self.clock.deadline().is_none() || self.is_idle() =>
            {
                Err(Refusal::NoDeadline)
            }
            Respite::Extend(term) => term.length_from(now + self.clock.left(now)),
            Respite::Pause(term) => term.length_from(now),
        }
    }

    /// On a quick clock, a tournament's players can add no more than one side's starting time.
    pub(crate) fn check_tournament_time(&self, respite: Respite, now: Time) -> Result<(), Refusal> {
        let quick = self.settings.time_control.filter(|clock| clock.is_quick());
        let most = quick.map_or(MOST_IN_A_TOURNAMENT, |clock| clock.start);
        let left = (most - self.extra_time.in_game).max(Period::ZERO);
        if self.settings.tournament.is_some() && self.length_of(respite, now)? > left {
            return Err(Refusal::HoldsUpTournament { most, left });
        }
        Ok(())
    }
}

impl Game {
    pub(crate) fn grant(
        &mut self,
        respite: Respite,
        giver: Giver,
        input: &Input,
    ) -> Result<(), Refusal> {
        let now = input.now;
        let length = self.table.length_of(respite, now)?;
        match respite {
            Respite::Extend(_) => {
                self.end_idleness(now);
                let clock = &mut self.table.clock;
                if clock.left(now) + length > LONGEST_CLOCK {
                    return Err(Refusal::TooFarOff);
                }
                clock.extend(length, now);
                self.add_to_turn(length);
                self.announce(News::DeadlineMoved(Delay::Extended));
            }
            Respite::Pause(_) => {
                self.table.clock.hold(Hold::Pause, input.written(), now + length, now);
                self.announce(News::Held(Hold::Pause));
            }
        }
        let extra = &mut self.table.extra_time;
        extra.in_game += if giver == Giver::Referee { Period::ZERO } else { length };
        extra.in_round += if giver == Giver::Player { length } else { Period::ZERO };
        Ok(())
    }

    /// Proposing is also a vote, so proposing what is already proposed agrees to it.
    pub(crate) fn propose(&mut self, proposal: &Proposal, input: &Input) -> Result<(), Refusal> {
        let table = &self.table;
        table.require(Stage::UNDER_WAY)?;
        table.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        table.check_in_time(input)?;
        let mut changes = Changes::default();
        let motion = match *proposal {
            Proposal::Respite(respite) => {
                // A dry run refuses an impossible grant at once, and not when the last player agrees.
                self.clone().grant(respite, Giver::Agreement, input)?;
                table.check_tournament_time(respite, input.now)?;
                Motion::Respite(respite)
            }
            Proposal::Count if !table.is_crowd() => return Err(Refusal::CountNeedsPasses),
            Proposal::Count => table.require(&[Stage::Playing]).map(|()| Motion::Count)?,
            Proposal::Set(ref asked) => {
                changes = table.effect_of(asked)?;
                Motion::Set
            }
        };
        if table.ballot(motion).is_none() || motion == Motion::Set && table.votes.changes != changes
        {
            self.open_proposal(motion, input)?;
            self.table.votes.changes = changes;
        }
        self.cast(motion, input, None)
    }

    pub(crate) fn open_proposal(&mut self, motion: Motion, input: &Input) -> Result<(), Refusal> {
        if input.sent.time < self.table.opened() {
            return Err(Refusal::ProposalOutdated);
        } else if let Some(old) = self.table.proposal() {
            if old.since > input.sent {
                return Err(Refusal::ProposalOutdated);
            }
            // Otherwise an `agree` that was meant for an extension could approve something else, and
            // one player could keep a crowd from ever finishing a vote.
            let is_backed = old.voters.keys().any(|&voter| voter != input.person);
            if discriminant(&old.motion) != discriminant(&motion)
                || self.table.is_crowd() && is_backed
            {
                return Err(Refusal::AlreadyProposed(old.motion));
            }
            self.announce(News::ProposalReplaced(old.motion));
        }
        self.table.votes.close_proposal();
        self.table.open_ballot(motion, input.sent);
        self.table.votes.last_proposed = self.table.last_serial;
        Ok(())
    }

    pub(crate) fn agree(&mut self, input: &Input, past: Option<Past>) -> Result<(), Refusal> {
        let table = &self.table;
        let motion = table.proposal_for(input)?.motion;
        let team = table.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        if let Some(proposed) = table.proposed_order() {
            if !proposed.needs.contains(&input.person) {
                return Err(Refusal::OnlyTheyAgree);
            }
            table.check_has_moved(team)?;
        }
        table.check_in_time(input)?;
        self.cast(motion, input, past)
    }

    /// Handles `disagree`. A proposal needs every vote, so outside a crowd one against ends it.
    /// Any player can stop a declaration. With no proposal open, the sender opposes the marks.
    pub(crate) fn turn_down(&mut self, input: &Input) -> Result<(), Refusal> {
        let (table, person) = (&self.table, input.person);
        if table.proposal().is_none() && input.button.is_none() && table.could_object(person) {
            return self.object_to_marks(input);
        }
        let &Ballot { motion, since, .. } = table.proposal_for(input)?;
        let proposed = table.proposed_order();
        let is_own = proposed.is_some_and(|it| it.by == person);
        if !is_own {
            table.team_of(person).ok_or(Refusal::NotAPlayer)?;
        }
        let needs_a_vote = !is_own && table.declaration_due().is_none();
        let is_only_away = proposed.is_none()
            && table.own_seat(person).and_then(|it| table.away_until(it)).is_some();
        // New settings can harm, so even someone who has been absent can object.
        let always_has_a_veto = is_only_away || motion == Motion::Set && !table.is_crowd();
        if needs_a_vote && !always_has_a_veto && !table.electorate(motion).contains(&person) {
            table.check_active(person)?;
            return Err(proposed.map_or(Refusal::NoVeto, |_| Refusal::OnlyTheyAgree));
        } else if input.sent < since {
            return Err(Refusal::VoteOutdated);
        } else if needs_a_vote && table.is_crowd() {
            return self.vote_against(motion, person);
        }
        self.table.votes.close_proposal();
        self.announce(News::TurnedDown { person: input.person, motion });
        Ok(())
    }
}
