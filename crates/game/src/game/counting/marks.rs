//! Marking stones dead, and tracking who claims or opposes each mark.

use std::collections::BTreeSet;

use crate::game::timing::timers::LAST_REMINDER;
use crate::game::{
    Game, Input, Marking, MarksNeed, Motion, News, PersonId, Phase, Refusal, Stage, Table,
};
use crate::time::{Stamp, Time};
use rules::{Point, Team};

/// How often one of a crowd can clear the others' acceptances, by changing the marks.
const MOST_CLEARINGS: u8 = 2;

impl Table {
    /// The stones that a mark on `point` covers. A chain of plain stones lives or dies whole.
    /// Fractional chains overlap, so there a whole chain is marked only if `group` is set.
    fn marked_with(&self, point: Point, group: bool) -> Result<Vec<Point>, Refusal> {
        let teams: Vec<Team> = self.position.at(point).teams().collect();
        match teams[..] {
            [] => Err(Refusal::NoStone(point)),
            _ if !group && self.settings.rules.has_second_colours() => Ok(vec![point]),
            [_, _] if !group => Ok(vec![point]),
            [team] => Ok(self.position.chain(point, team.colour()).map_or(vec![], |it| it.stones)),
            _ => Err(Refusal::SharedStone(point)),
        }
    }

    /// Checks that the sender may change the marks.
    pub(crate) fn check_marker(&self, input: &Input) -> Result<(), Refusal> {
        self.require(&[Stage::Counting])?;
        if !(self.is_impartial(input) && self.awaits_referee()) {
            let team = self.team_of(input.person).ok_or(Refusal::NotAPlayer)?;
            self.check_active(input.person)?;
            let clearings = self.counting().and_then(|it| it.clearings.get(&input.person));
            if self.leaves_marks_to_teammates(input.person, team) {
                return Err(Refusal::MarksAreForTeammates);
            } else if clearings >= Some(&MOST_CLEARINGS) && self.would_clear_votes(input.person) {
                return Err(Refusal::ClearedTooOften);
            }
        }
        self.check_in_time(input)?;
        if input.sent.time < self.opened() { Err(Refusal::VoteOutdated) } else { Ok(()) }
    }

    fn would_clear_votes(&self, marker: PersonId) -> bool {
        self.is_crowd() && self.voters_for(Motion::Accept).iter().any(|&voter| voter != marker)
    }

    /// During counting, the time from which the current marks have stood.
    pub fn marked_at(&self) -> Option<Time> {
        let accepting = self.ballot(Motion::Accept).map_or(Time::MIN, |it| it.since.time);
        Some(self.counting()?.opened.max(accepting))
    }

    /// Those of `stones` that have the team's colour.
    pub(crate) fn stones_of(&self, team: Team, stones: &BTreeSet<Point>) -> BTreeSet<Point> {
        stones.iter().copied().filter(|&it| self.position.at(it).contains(team.colour())).collect()
    }

    /// Whether someone's team has marks on its stones that they have neither accepted nor opposed.
    pub(crate) fn could_object(&self, person: PersonId) -> bool {
        let (Some(counting), Some(team)) = (self.counting(), self.team_of(person)) else {
            return false;
        };
        !self.stones_of(team, &counting.dead).is_empty()
            && !self.has_voted_on_count(person)
            && !counting.objectors.contains(&person)
    }

    /// Whether someone's silence would let marks or a declaration stand against them.
    pub fn awaits_objection_from(&self, person: PersonId) -> bool {
        match self.proposed_order() {
            Some(proposed) => proposed.due.is_some() && proposed.needs.contains(&person),
            None => self.proposal().is_none() && self.could_object(person),
        }
    }

    /// Records each acceptance as a claim that exactly the marked stones are dead, so that the
    /// claim survives when the votes are cleared.
    pub(crate) fn remember_acceptances(&mut self) {
        let dead = BTreeSet::from_iter(self.dead());
        for person in self.voters_for(Motion::Accept) {
            let Some(team) = self.team_of(person) else { continue };
            let claim = self.stones_of(team.other(), &dead);
            if let Phase::Counting(counting) = &mut self.phase {
                counting.claims[team] = claim;
                counting.objectors.remove(&person);
                counting.spared.entry(person).or_default().retain(|it| !dead.contains(it));
            }
        }
    }
}

impl Game {
    pub(crate) fn mark(&mut self, marking: &Marking, input: &Input) -> Result<(), Refusal> {
        let (table, dead) = (&self.table, marking.dead);
        table.check_marker(input)?;
        let mut points = Vec::new();
        for &point in &marking.points {
            if !points.contains(&point) {
                points.extend(table.marked_with(point, marking.groups)?);
            }
        }
        let mut marks = BTreeSet::from_iter(table.dead());
        points.retain(|&point| if dead { marks.insert(point) } else { marks.remove(&point) });
        if points.is_empty() {
            return Err(Refusal::MarksUnchanged { dead });
        }
        let cleared = self.set_marks(marks, input.person, input.sent);
        self.announce(News::Marked { person: input.person, dead, points, cleared });
        self.call_if_marks_may_lapse(LAST_REMINDER, input.now);
        Ok(())
    }

    /// Opposes the marks on one's own team's stones, without saying which.
    pub(crate) fn object_to_marks(&mut self, input: &Input) -> Result<(), Refusal> {
        let (table, team) = (&self.table, self.table.team_of(input.person));
        table.check_in_time(input)?;
        table.check_active(input.person)?;
        if table.is_crowd()
            && team.is_some_and(|it| table.leaves_marks_to_teammates(input.person, it))
        {
            return Err(Refusal::MarksAreForTeammates);
        }
        if let Phase::Counting(counting) = &mut self.table.phase {
            counting.objectors.insert(input.person);
        }
        self.announce(News::MarksOpposed(input.person));
        Ok(())
    }

    /// Replaces the marks, and clears the acceptances, which are for one exact set of marks.
    /// Returns whether there were any acceptances.
    pub(crate) fn set_marks(&mut self, marks: BTreeSet<Point>, by: PersonId, at: Stamp) -> bool {
        self.drop_declaration_about_marks();
        let table = &mut self.table;
        table.remember_acceptances();
        let before = BTreeSet::from_iter(table.dead());
        let (added, removed) = (&marks - &before, &before - &marks);
        let claim = table.team_of(by).map(|team| (team, table.stones_of(team.other(), &added)));
        let has_same_winner = table.winner_without(&before) == table.winner_without(&marks);
        let clears_votes = table.would_clear_votes(by);
        if let Phase::Counting(counting) = &mut table.phase {
            if clears_votes {
                let clearings = counting.clearings.entry(by).or_default();
                *clearings = clearings.saturating_add(1);
            }
            if let Some((team, claimed)) = claim {
                counting.claims[team] = &(&counting.claims[team] - &removed) | &claimed;
            }
            let spared = counting.spared.entry(by).or_default();
            *spared = &(&*spared - &added) | &removed;
            // A team may have stopped watching, so warn it again if a mark returns or the winner
            // changes.
            counting.warned_of.retain(|stone| has_same_winner && marks.contains(stone));
            counting.dead = marks;
        }
        table.open_ballot(Motion::Accept, at)
    }

    /// With `marks=all`, warns the moderators, once, that the marks aren't agreed. It does so in the
    /// last `1 / part` of the counting time. A turn-based game needs no warning, as its play resumes.
    pub(crate) fn call_if_marks_may_lapse(&mut self, part: i64, now: Time) {
        let table = &mut self.table;
        let may_lapse = table.settings.marks == MarksNeed::All
            && !table.settings.rules.takes_turns()
            && table.deadline().is_some()
            && table.clock.left(now) <= table.clock.length() / part;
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
