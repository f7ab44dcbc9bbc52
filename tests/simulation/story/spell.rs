//! A game cut into the stretches that have a deadline each.

use std::ops::Range;
use std::rc::Rc;

use arbiter::internals::time::{Period, Time};

use super::{Fact, Game, Hold, Step, Tale};
use crate::transcript::Trouble;

/// Posts give the clocks of ordinary Go to the minute.
pub const ROUNDING: Period = Period::minutes(1);

/// One round, one turn of ordinary Go, or one counting.
pub struct Spell<'s> {
    pub tale: &'s Tale<'s>,
    pub opening: &'s Step<'s>,
    pub during: &'s [Rc<Step<'s>>],
    pub closing: &'s Step<'s>,
    /// What it was given on the clock, at the least.
    pub length: Period,
}

impl<'a> Tale<'a> {
    pub fn spells(&'a self) -> Vec<Spell<'a>> {
        let is_edge = |&step: &usize| self.steps[step].fact.is_turning_point();
        let edges: Vec<_> = (0..self.steps.len()).filter(is_edge).collect();
        let spell = |pair: &[usize]| Spell {
            tale: self,
            opening: &self.steps[pair[0]],
            during: &self.steps[pair[0] + 1..pair[1]],
            closing: &self.steps[pair[1]],
            length: self.length_before(pair[1]),
        };
        let is_timed =
            |it: &Spell| !matches!(it.opening.fact, Fact::Ended(_) | Fact::RefereeNeeded);
        edges.windows(2).map(spell).filter(is_timed).collect()
    }

    fn length_before(&self, step: usize) -> Period {
        let game = &self.steps[step].before;
        match game.is_classic && game.stage == super::Stage::Playing {
            true => self.saved_before(step).min(self.setting("maxmove")),
            false => self.setting("round"),
        }
    }

    /// In ordinary Go, what the side to move had when its turn began, as the posts gave it.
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
        told.filter(|_| played >= 2).unwrap_or_else(|| self.setting("clock"))
    }

    /// When the thread was told that the clock stood still, and why.
    pub fn holds(&self) -> Vec<(Hold, Range<Time>)> {
        let mut holds: Vec<(Hold, Range<Time>)> = Vec::new();
        for step in &self.steps {
            let mut standing = holds.iter_mut().filter(|(_, when)| when.end > step.at);
            match &step.fact {
                Fact::Held(hold, until) => match standing.find(|(it, _)| it == hold) {
                    Some((_, when)) => when.end = *until,
                    None => holds.push((hold.clone(), step.at..*until)),
                },
                Fact::Released(hold) => {
                    standing.filter(|(it, _)| it == hold).for_each(|(_, when)| when.end = step.at);
                }
                Fact::Ended(_) => standing.for_each(|(_, when)| when.end = step.at),
                // A lobby has no clock, so nobody is told when its thread is back.
                Fact::Begun { .. } => standing
                    .filter(|(it, _)| *it == Hold::Thread)
                    .for_each(|(_, when)| when.end = step.at),
                _ => {}
            }
        }
        holds
    }
}

impl Spell<'_> {
    /// The game just before the spell closed.
    pub fn game(&self) -> &Game {
        &self.closing.before
    }

    pub fn span(&self) -> Range<Time> {
        self.opening.at..self.closing.at
    }

    pub fn touches(&self, when: &Range<Time>) -> bool {
        when.start <= self.closing.at && self.opening.at <= when.end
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
            Fact::Ended(_) => {
                !causes.any(|it| matches!(it.fact, Fact::Ordered { .. } | Fact::Voted { .. }))
            }
            _ => false,
        }
    }

    /// The outages that the rules make up for. Time that is held anyway is no part of one.
    pub fn outages(&self) -> Vec<Range<Time>> {
        let holds: Vec<_> = self.tale.holds().into_iter().map(|(_, when)| when).collect();
        let tolerance = Period::minutes(15).min((self.length + ROUNDING) / 4);
        let mut outages = self.tale.transcript.times_of(Trouble::is_downtime);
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
