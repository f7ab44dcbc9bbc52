//! A game cut into the stretches that have a deadline each.

use std::ops::Range;
use std::rc::Rc;

use game::time::{Period, Time};

use super::faults::{self, Disturbance};
use super::{Fact, Game, GameHistory, LateHold, Step};
use crate::transcript::Trouble;

/// Posts give the clocks of ordinary Go to the minute.
pub const ROUNDING: Period = Period::minutes(1);
/// What a few hiccups in a row can delay anything by.
pub const HICCUPS: Period = Period::seconds(30);
const TIME_TO_RULE: Period = Period::days(7);
/// How long a game stays paused for want of moves.
const TIME_TO_VOID: Period = Period::days(60);

/// One round, one turn of ordinary Go or one counting, or the part of one that has one clock.
pub struct Countdown<'s> {
    pub history: &'s GameHistory<'s>,
    pub opening: &'s Step<'s>,
    pub during: &'s [Rc<Step<'s>>],
    pub closing: &'s Step<'s>,
    /// What it was given on the clock, at the least.
    pub length: Period,
    /// The index of `closing` among the game's steps.
    pub closed_by: usize,
    /// The troubles that touched this game meanwhile.
    pub disturbances: Vec<Disturbance<'s>>,
    /// When a single call for this game failed.
    pub hiccups: Vec<Time>,
    /// The one before was disturbed, so this one may be cut or stretched to the usual time of day.
    pub follows_a_fault: bool,
}

impl<'a> GameHistory<'a> {
    /// Cut wherever the clock starts afresh.
    pub fn countdowns(&'a self) -> Vec<Countdown<'a>> {
        self.cut_at(Fact::restarts_clock)
    }

    /// Whole rounds, turns and countings, however often their clocks started afresh.
    pub fn phases(&'a self) -> Vec<Countdown<'a>> {
        self.cut_at(Fact::is_turning_point)
    }

    fn cut_at(&'a self, is_edge: fn(&Fact) -> bool) -> Vec<Countdown<'a>> {
        let is_edge = |&step: &usize| is_edge(&self.steps[step].fact);
        let edges: Vec<_> = (0..self.steps.len()).filter(is_edge).collect();
        let countdown = |pair: &[usize]| Countdown {
            history: self,
            opening: &self.steps[pair[0]],
            during: &self.steps[pair[0] + 1..pair[1]],
            closing: &self.steps[pair[1]],
            length: self.length_from(pair[0] + 1),
            closed_by: pair[1],
            disturbances: faults::touching(self.transcript, &self.steps[pair[0]..=pair[1]]),
            hiccups: faults::hiccups(self.transcript, &self.steps[pair[0]..=pair[1]]),
            follows_a_fault: false,
        };
        let mut all = Vec::from_iter(edges.windows(2).map(countdown));
        for next in 1..all.len() {
            let last = &all[next - 1];
            // A round that stops play opens none, and the counting follows at once.
            let passes_it_on = last.follows_a_fault && last.span().is_empty();
            all[next].follows_a_fault =
                passes_it_on || !(last.disturbances.is_empty() && last.hiccups.is_empty());
        }
        all.retain(|it| !matches!(it.opening.fact, Fact::Ended(_)));
        all
    }

    /// What was put on the clock just before that step.
    fn length_from(&self, step: usize) -> Period {
        let game = &self.steps[step].before;
        match self.steps[step - 1].fact {
            Fact::RefereeNeeded => return TIME_TO_RULE,
            Fact::Idle => return TIME_TO_VOID,
            _ => {}
        }
        // A move's post gives the clocks after the move itself.
        let same_post =
            self.steps[step..].iter().take_while(|it| it.post.key == self.steps[step - 1].post.key);
        let step = step
            + same_post
                .take_while(|it| !it.fact.is_turning_point())
                .position(|it| matches!(it.fact, Fact::Clocks { .. }))
                .map_or(0, |it| it + 1);
        match game.is_classic && game.stage == super::Stage::Playing {
            true => self.saved_before(step).min(self.setting("maxmove")),
            false => self.setting("round"),
        }
    }

    /// In ordinary Go, what the side to move had when its turn began, as the posts gave it, with
    /// the extensions since. Those outlast an undo of that move.
    pub fn saved_before(&self, step: usize) -> Period {
        let played = self.steps[step].before.rounds.len();
        let mut earlier = self.steps[..step].iter().rev();
        // Its time was last set by its own last move, and a post may leave the clocks out.
        let told = earlier.find_map(|step| match step.fact {
            Fact::Clocks { black, white } if step.before.rounds.len() <= played => {
                Some([black, white][played % 2])
            }
            _ => None,
        });
        let saved = match told {
            Some(told) if played >= 2 => told,
            _ => self.setting("clock"),
        };
        let is_last_move = |step: &Step| {
            matches!(step.fact, Fact::Turn { .. }) && step.before.rounds.len() + 1 == played
        };
        let since = self.steps[..step].iter().rev().take_while(|step| !is_last_move(step));
        let this_turn = since.filter(|step| {
            step.before.rounds.len() == played && step.before.stage == super::Stage::Playing
        });
        this_turn.filter_map(|step| step.fact.extension()).fold(saved, |sum, more| sum + more)
    }
}

impl Countdown<'_> {
    /// The game just before the countdown closed.
    pub fn game(&self) -> &Game {
        &self.closing.before
    }

    pub fn is_turn(&self) -> bool {
        self.game().is_classic && self.game().stage == super::Stage::Playing
    }

    /// A turn gets a short outage back without a post, so it may end this much later than was said.
    pub fn untold(&self) -> Period {
        let hiccups = self.hiccups.iter().map(|&at| at..at + HICCUPS);
        let lost =
            Vec::from_iter(self.disturbances.iter().map(|it| it.when.clone()).chain(hiccups));
        if self.is_turn() { covered(&self.span(), &lost) } else { Period::ZERO }
    }

    pub fn span(&self) -> Range<Time> {
        self.opening.at..self.closing.at
    }

    pub fn touches(&self, when: &Range<Time>) -> bool {
        when.start <= self.closing.at && self.opening.at <= when.end
    }

    /// The pauses and vacations that were read during it, some time after they were asked for.
    pub fn late_holds(&self) -> impl Iterator<Item = &LateHold> {
        let span = self.opening.at..=self.closing.at;
        self.history.late_holds.iter().filter(move |hold| span.contains(&hold.read))
    }

    pub fn holds(&self) -> Vec<Range<Time>> {
        let all = self.history.holds.iter().map(|(_, when)| when);
        all.filter(|when| self.touches(when)).cloned().collect()
    }

    pub fn has(&self, test: impl Fn(&Fact) -> bool) -> bool {
        self.during.iter().any(|step| test(&step.fact))
    }

    /// Whether it closed because its time ran out.
    pub fn expired(&self) -> bool {
        let same_post = |step: &&Rc<Step>| step.post.key == self.closing.post.key;
        let mut causes = self.during.iter().filter(same_post);
        match self.closing.fact {
            Fact::Resolved { .. } | Fact::RefereeNeeded | Fact::PlayOn { agreed: false } => true,
            Fact::Warned | Fact::NobodyMoved | Fact::Idle => true,
            Fact::Ended(_) => {
                !causes.any(|it| matches!(it.fact, Fact::Ordered { .. } | Fact::Voted { .. }))
            }
            _ => false,
        }
    }

    /// The lost time that the rules make up for. Time that is held anyway is no part of it.
    pub fn outages(&self) -> Vec<Range<Time>> {
        let holds = self.holds();
        let tolerance = match self.is_turn() {
            true => Period::ZERO,
            false => Period::minutes(15).min((self.length + ROUNDING) / 4),
        };
        let mut outages = self.history.transcript.times_of(Trouble::is_downtime);
        let stuck = self.history.stuck_posts.iter().filter(|it| it.end < self.closing.at);
        outages.extend(stuck.cloned());
        outages.retain(|it| {
            let it = it.start.max(self.opening.at)..it.end;
            self.touches(&it) && (it.end - it.start) - covered(&it, &holds) > tolerance
        });
        outages
    }
}

/// How much of a stretch of time lies in any of some others.
pub fn covered(stretch: &Range<Time>, by: &[Range<Time>]) -> Period {
    let mut by = by.to_vec();
    by.sort_by_key(|it| it.start);
    let (mut total, mut reached) = (Period::ZERO, stretch.start);
    for it in by {
        let (start, end) = (it.start.max(reached), it.end.min(stretch.end));
        if start < end {
            (total, reached) = (total + (end - start), end);
        }
    }
    total
}
