//! What becomes of the marks when the time for counting runs out. A team is warned before marks
//! can lose it the game, and must object to stop them.

use std::collections::BTreeSet;

use crate::game::{Counting, Game, MarksNeed, Motion, News, Note, Opening, PersonId, Phase, Table};
use crate::time::{Period, Time};
use rules::{Point, Team};

/// How long a disputed count waits for a moderator.
pub const TIME_TO_RULE: Period = Period::days(7);

enum Verdict {
    MarksStand,
    /// Only these marks stand, which may be none.
    Only(BTreeSet<Point>),
    /// These teams would lose by marks that they have neither answered nor been warned of.
    Warn(Vec<Team>),
    /// Who wins depends on marks that are opposed, and no moderator has been called yet.
    Disputed,
}

impl Table {
    /// Whether the marks are in dispute, so that a moderator may change them and rule.
    pub fn awaits_referee(&self) -> bool {
        self.counting().is_some_and(|counting| counting.awaits_referee)
    }

    /// The stones that are marked, and those that a team says are dead though they were unmarked.
    pub fn said_to_be_dead(&self) -> BTreeSet<Point> {
        let Some(counting) = self.counting() else { return BTreeSet::new() };
        let insisting = Team::BOTH.into_iter().filter(|&team| !self.has_accepted(team));
        insisting.fold(counting.dead.clone(), |all, team| &all | &counting.claims[team])
    }

    /// Whether someone on a team says that its own stones aren't dead, by unmarking them or by
    /// voting to play on. Nobody can oppose marks on the other team's stones.
    pub(crate) fn opposes_marks(&self, team: Team) -> bool {
        let Some(counting) = self.counting() else { return false };
        let at_stake = self.stones_of(team, &self.said_to_be_dead());
        let accepted = self.voters_for(Motion::Accept);
        let would_play_on = &self.voters_for(Motion::Continue) | &(&counting.objectors - &accepted);
        let opposes = |person: &PersonId| {
            let is_conceded = |stone| accepted.contains(person) && counting.dead.contains(stone);
            let mut spared = counting.spared.get(person).into_iter().flatten();
            would_play_on.contains(person)
                || spared.any(|it| at_stake.contains(it) && !is_conceded(it))
        };
        // A newcomer can oppose for a silent team, but not overrule one that has accepted, nor speak
        // for a crowd, which anyone can join.
        let has_a_say = |&person: &PersonId| match self.is_crowd() {
            true => !self.leaves_marks_to_teammates(person, team),
            false => !self.newcomers.contains(&person) || !self.has_accepted(team),
        };
        let mut players = self.veterans.iter().filter(|&(_, &side)| side == team);
        !at_stake.is_empty() && players.any(|(it, _)| has_a_say(it) && opposes(it))
    }

    /// Whether one of the team has accepted the marks. A newcomer's acceptance doesn't count.
    fn has_accepted(&self, team: Team) -> bool {
        let voters = &self.voters_for(Motion::Accept) - &self.newcomers;
        voters.iter().any(|&it| self.team_of(it) == Some(team))
    }

    /// Whether the team has accepted or opposed the marks. The computer has no vote, so a team that
    /// is left to it counts as having answered.
    fn has_answered(&self, team: Team) -> bool {
        self.has_accepted(team) || self.opposes_marks(team) || self.is_left_to_computer(team)
    }

    fn is_accepted_by_both_teams(&self) -> bool {
        let backs = |team: Team| self.has_answered(team) && !self.opposes_marks(team);
        self.settings.marks == MarksNeed::Unopposed
            && !self.voters_for(Motion::Accept).is_empty()
            && self.voters_for(Motion::Continue).is_empty()
            && Team::BOTH.into_iter().all(backs)
    }

    /// Who would win if those stones were dead.
    pub(crate) fn winner_without(&self, dead: &BTreeSet<Point>) -> Option<Team> {
        self.settings.compensation().leader(&self.position.without(dead.iter().copied()).count())
    }

    /// The marks that stand. A team's objection removes the marks on its own stones, if they cost
    /// it points.
    pub fn unopposed_marks(&self) -> BTreeSet<Point> {
        let dead = BTreeSet::from_iter(self.dead());
        let lead = |team: Team, dead: &BTreeSet<Point>| {
            let teams = self.position.without(dead.iter().copied()).count().teams;
            i64::from(teams[team].points()) - i64::from(teams[team.other()].points())
        };
        let refused = |team: Team| {
            let theirs = self.stones_of(team, &dead);
            let costs = lead(team, &dead) < lead(team, &(&dead - &theirs));
            if costs && self.opposes_marks(team) { theirs } else { BTreeSet::new() }
        };
        match self.settings.marks {
            MarksNeed::All => BTreeSet::new(),
            MarksNeed::Unopposed => &(&dead - &refused(Team::Black)) - &refused(Team::White),
        }
    }

    fn is_winner_in_dispute(&self, dead: &BTreeSet<Point>) -> bool {
        let (said_dead, by_marks) = (self.said_to_be_dead(), self.winner_without(dead));
        if self.settings.marks == MarksNeed::All {
            return self.settings.rules.takes_turns() && !said_dead.is_empty();
        }
        let could_change_winner = |team: Team| {
            let theirs = self.stones_of(team, &said_dead);
            [dead - &theirs, dead | &theirs].iter().any(|it| self.winner_without(it) != by_marks)
        };
        Team::BOTH.into_iter().any(|team| self.opposes_marks(team) && could_change_winner(team))
            || self.winner_without(&self.unopposed_marks()) != by_marks
    }

    fn verdict(&self, counting: &Counting) -> Verdict {
        if !counting.awaits_referee && self.is_winner_in_dispute(&counting.dead) {
            return Verdict::Disputed;
        }
        let standing = self.unopposed_marks();
        let has_to_be_warned = |&team: &Team| {
            let unwarned = &self.stones_of(team, &standing) - &counting.warned_of;
            !self.has_answered(team)
                && self.winner_without(&(&standing - &unwarned)) != self.winner_without(&standing)
        };
        let silent = Vec::from_iter(Team::BOTH.into_iter().filter(has_to_be_warned));
        if !silent.is_empty() {
            Verdict::Warn(silent)
        } else if !standing.is_empty() && standing == counting.dead {
            Verdict::MarksStand
        } else {
            Verdict::Only(standing)
        }
    }
}

impl Game {
    /// Decides what follows when the time for counting has run out at `deadline`.
    pub(crate) fn close_counting(&mut self, deadline: Time, now: Time) {
        let table = &self.table;
        let Some(counting) = table.counting() else { return };
        let may_resume = table.turns.is_some_and(|it| !it.resumed) && !table.is_at_its_limit();
        if may_resume && !table.is_accepted_by_both_teams() {
            return self.resume_play(now);
        }
        match table.verdict(counting) {
            Verdict::MarksStand => {
                let ending = self.table.counted_with_marks(false);
                self.announce(News::MarksUnopposed);
                self.end(ending);
            }
            Verdict::Warn(teams) => self.warn_of_marks(teams, deadline, now),
            Verdict::Disputed => {
                self.wait_for_referee(now);
                self.announce(News::RefereeNeeded);
            }
            Verdict::Only(standing) => {
                let is_unruled = table.is_winner_in_dispute(&counting.dead);
                let ending = self.table.counted_with_only(&standing);
                self.announce(if is_unruled { News::NoRuling } else { News::CountingLapsed });
                self.end(ending);
            }
        }
    }

    fn resume_play(&mut self, now: Time) {
        if let Some(turns) = &mut self.table.turns {
            turns.resumed = true;
        }
        self.play_on(Opening::Resumed, now);
    }

    /// Warns these teams that the marks decide the game, and extends counting by one round.
    fn warn_of_marks(&mut self, teams: Vec<Team>, deadline: Time, now: Time) {
        let table = &mut self.table;
        let (_, next) = table.round_after(deadline, now);
        table.clock.restart(table.settings.round, next, now);
        let dead = BTreeSet::from_iter(table.dead());
        let stones = Vec::from_iter(teams.iter().flat_map(|&team| table.stones_of(team, &dead)));
        if let Phase::Counting(counting) = &mut table.phase {
            counting.warned_of.extend(stones);
        }
        let people = Vec::from_iter(teams.iter().flat_map(|&team| table.people_of(team)));
        self.announce(News::MarksUnanswered(teams));
        for person in people {
            self.tell(person, Note::MarksAtStake);
        }
    }

    pub(crate) fn wait_for_referee(&mut self, now: Time) {
        if let Phase::Counting(counting) = &mut self.table.phase {
            counting.awaits_referee = true;
            self.table.clock.restart(TIME_TO_RULE, now + TIME_TO_RULE, now);
        }
    }
}
