//! Marking stones dead, and what becomes of the marks if not everyone accepts them.

use std::collections::BTreeSet;

use super::timers::LAST_REMINDER;
use super::{
    Game, Input, Marking, MarksNeed, Motion, News, PersonId, Phase, Refusal, Stage, Table,
};
use crate::rules::{Point, Team};
use crate::time::Time;

impl Table {
    /// A chain of plain stones lives or dies whole. Fractional chains overlap, so those must be asked for.
    fn marked_with(&self, point: Point, group: bool) -> Result<Vec<Point>, Refusal> {
        let teams: Vec<Team> = self.position.at(point).teams().collect();
        match teams[..] {
            [] => Err(Refusal::NoStone(point)),
            _ if !group && self.settings.has_second_colours() => Ok(vec![point]),
            [team] => Ok(self.position.chain(point, team.colour()).map_or(vec![], |it| it.stones)),
            _ => Err(Refusal::SharedStone(point)),
        }
    }

    /// Whether whoever sent that may change the marks.
    pub(super) fn check_marker(&self, input: &Input) -> Result<(), Refusal> {
        self.require(&[Stage::Counting])?;
        if !(input.moderator && self.awaits_referee()) {
            self.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
        }
        self.check_in_time(input)?;
        if input.sent.time < self.opened() { Err(Refusal::VoteOutdated) } else { Ok(()) }
    }

    fn voters_for(&self, motion: Motion) -> BTreeSet<PersonId> {
        self.ballot(motion).iter().flat_map(|ballot| ballot.voters.keys().copied()).collect()
    }

    /// Whether, with `marks=unopposed`, the marks would stand if time ran out now.
    pub fn marks_stand_unopposed(&self) -> bool {
        let Phase::Counting(counting) = &self.phase else { return false };
        let accepted = self.voters_for(Motion::Accept);
        let is_backed = |team: Team| {
            accepted.iter().any(|&it| self.team_of(it) == Some(team))
                || !accepted.is_empty() && self.is_left_to_computer(team)
        };
        // Someone took a mark off, another put it back, and the first hasn't accepted that.
        let is_contested = counting.spared.iter().any(|(person, spared)| {
            !accepted.contains(person) && !spared.is_disjoint(&counting.dead)
        });
        self.settings.marks == MarksNeed::Unopposed
            && Team::BOTH.into_iter().all(is_backed)
            && self.voters_for(Motion::Continue).is_empty()
            && !is_contested
    }
}

impl Game {
    /// Changing a mark clears the acceptances, which are for one exact set of marks.
    pub(super) fn mark(&mut self, marking: &Marking, input: &Input) -> Result<(), Refusal> {
        let (table, dead) = (&mut self.table, marking.dead);
        table.check_marker(input)?;
        let mut points = Vec::new();
        for &point in &marking.points {
            if !points.contains(&point) {
                points.extend(table.marked_with(point, marking.groups)?);
            }
        }
        let Phase::Counting(counting) = &mut table.phase else { return Ok(()) };
        let marks = &mut counting.dead;
        points.retain(|&point| if dead { marks.insert(point) } else { marks.remove(&point) });
        if points.is_empty() {
            return Err(Refusal::MarksUnchanged { dead });
        }
        if !dead {
            counting.spared.entry(input.person).or_default().extend(&points);
        } else if let Some(spared) = counting.spared.get_mut(&input.person) {
            spared.retain(|point| !points.contains(point));
        }
        let cleared = table.open_ballot(Motion::Accept, input.sent);
        self.announce(News::Marked { person: input.person, dead, points, cleared });
        self.call_if_marks_may_lapse(LAST_REMINDER, input.now);
        Ok(())
    }

    /// Calls the moderators, once, to marks that would lapse as things stand, if no more than one
    /// `part` of the counting is left. A game of turns needs no call, as its play resumes.
    pub(super) fn call_if_marks_may_lapse(&mut self, part: i64, now: Time) {
        let table = &mut self.table;
        let may_lapse = !table.settings.takes_turns()
            && !table.settings.practice
            && table.deadline().is_some()
            && table.clock.left(now) <= table.clock.length() / part
            && !table.marks_stand_unopposed();
        if let Phase::Counting(counting) = &mut table.phase
            && may_lapse
            && !counting.dead.is_empty()
            && !counting.called
        {
            counting.called = true;
            self.announce(News::MarksMayLapse);
        }
    }
}
