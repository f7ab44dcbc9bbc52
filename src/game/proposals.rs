//! What takes effect when players `agree`: more time, a pause, or a playing moderator's amendment.

use super::ballot::Ballot;
use super::{Delay, Game, Hold, Input, Motion, News, Past, Refusal, Respite, Stage, Table, Term};
use crate::time::{Period, Time};

/// The most that one extension or pause can add.
pub const LONGEST_TERM: Period = Period::days(60);
const LONGEST_CLOCK: Period = Period::days(365);

impl Term {
    fn length_from(self, start: Time) -> Result<Period, Refusal> {
        match self {
            Term::For(length) => Ok(length),
            Term::Until(end) if end <= start => Err(Refusal::TooSoon { end, start }),
            Term::Until(end) if end - start > LONGEST_TERM => Err(Refusal::TooLong { end }),
            Term::Until(end) => Ok(end - start),
        }
    }
}

impl Table {
    /// The one that `agree` is for.
    pub fn proposal(&self) -> Option<&Ballot> {
        self.ballots().iter().find(|ballot| ballot.motion.is_proposal())
    }

    /// The same, if whoever sent that has a vote on it.
    fn proposal_for(&self, input: &Input) -> Result<&Ballot, Refusal> {
        let ballot = match self.proposal() {
            Some(ballot) if input.answers.is_none_or(|it| it == ballot.question) => ballot,
            _ if input.answers.is_some() => return Err(Refusal::OldButton),
            _ => return Err(Refusal::NothingProposed),
        };
        match (ballot.motion, self.team_of(input.person).ok_or(Refusal::NotAPlayer)?) {
            (Motion::Amend(team), own) if own != team => Err(Refusal::OnlyTheyAgree(team)),
            _ => Ok(ballot),
        }
    }
}

impl Game {
    pub(super) fn grant(&mut self, respite: Respite, input: &Input) -> Result<(), Refusal> {
        let (clock, now) = (&mut self.table.clock, input.now);
        match respite {
            Respite::Extend(term) => {
                clock.release(Hold::Referee, now);
                if matches!(term, Term::Until(_)) && clock.deadline().is_none() {
                    return Err(Refusal::NoDeadline);
                }
                let by = term.length_from(now + clock.left(now))?;
                if clock.left(now) + by > LONGEST_CLOCK {
                    return Err(Refusal::TooFarOff);
                }
                clock.extend(by, now);
                self.add_to_turn(by);
                self.announce(News::DeadlineMoved(Delay::Extended));
            }
            Respite::Pause(term) => {
                clock.hold(Hold::Pause, input.written(), now + term.length_from(now)?, now);
                self.announce(News::Held(Hold::Pause));
            }
        }
        Ok(())
    }

    /// Proposing is also a vote, so proposing what is already proposed agrees to it.
    pub(super) fn propose(&mut self, respite: Respite, input: &Input) -> Result<(), Refusal> {
        let motion = Motion::Respite(respite);
        self.table.require(Stage::UNDER_WAY)?;
        self.table.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        self.table.check_in_time(input)?;
        // What couldn't be granted is refused now, and not when the last player agrees.
        self.clone().grant(respite, input)?;
        if self.table.ballot(motion).is_none() {
            self.open_proposal(motion, input)?;
        }
        self.cast(motion, input, None)
    }

    pub(super) fn open_proposal(&mut self, motion: Motion, input: &Input) -> Result<(), Refusal> {
        if input.sent.time < self.table.opened() {
            return Err(Refusal::ProposalOutdated);
        } else if let Some(old) = self.table.proposal() {
            if old.since > input.sent {
                return Err(Refusal::ProposalOutdated);
            }
            // Someone who agrees to more time must never find that they allowed an amendment.
            if matches!(old.motion, Motion::Amend(_)) != matches!(motion, Motion::Amend(_)) {
                return Err(Refusal::AlreadyProposed(old.motion));
            }
            self.announce(News::ProposalReplaced(old.motion));
        }
        self.table.votes.close_proposal();
        self.table.open_ballot(motion, input.sent);
        Ok(())
    }

    pub(super) fn agree(&mut self, input: &Input, past: Option<Past>) -> Result<(), Refusal> {
        let motion = self.table.proposal_for(input)?.motion;
        self.table.check_in_time(input)?;
        self.cast(motion, input, past)
    }

    /// It needs every vote, so one against ends it.
    pub(super) fn turn_down(&mut self, input: &Input) -> Result<(), Refusal> {
        let &Ballot { motion, since, .. } = self.table.proposal_for(input)?;
        if input.sent < since {
            return Err(Refusal::VoteOutdated);
        }
        self.table.votes.close_proposal();
        self.announce(News::TurnedDown { person: input.person, motion });
        Ok(())
    }
}
