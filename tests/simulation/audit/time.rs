//! The arbiter's downtime costs players nothing, and nothing is given to them twice.

use std::ops::Range;

use arbiter::internals::time::{Period, Time};

use super::Checked;
use super::once::asks;
use crate::story::{Fact, ROUNDING, Spell, covered, period, scan};
use crate::transcript::Trouble;
use crate::world::LONGEST_RETRY;

/// What a few hiccups in a row can delay anything by.
const HICCUPS: Period = Period::seconds(30);

fn holds(spell: &Spell) -> Vec<Range<Time>> {
    spell.tale.holds().into_iter().map(|(_, when)| when).collect()
}

/// The time in which the clock was surely running.
fn running(spell: &Spell, stretch: Range<Time>, stops: Vec<Range<Time>>) -> Period {
    (stretch.end - stretch.start) - covered(&stretch, &[holds(spell), stops].concat())
}

/// What moderators and a grace added.
fn extensions(spell: &Spell) -> Period {
    let added = spell.during.iter().filter_map(|step| match &step.fact {
        Fact::Ordered { act, .. } => {
            scan(act, "extended the deadline by {}").map(|[by]| period(by))
        }
        Fact::Graced => Some(spell.length / 2),
        _ => None,
    });
    added.fold(Period::ZERO, |sum, more| sum + more)
}

/// A round that opens this soon after a deadline is timed from that deadline.
fn promptness(spell: &Spell) -> Period {
    Period::minutes(15).min(spell.tale.setting::<Period>("round") / 10)
}

/// Whether trouble of some kind, or the retries after it, fell within a stretch of time.
fn is_troubled(spell: &Spell, stretch: Range<Time>, kind: impl Fn(&Trouble) -> bool) -> bool {
    let troubles = spell.tale.transcript.times_of(kind);
    troubles.iter().any(|it| it.start <= stretch.end && stretch.start <= it.end + LONGEST_RETRY)
}

/// Whatever ran out had its full length first, not counting outages, pauses and vacations.
pub fn nobody_is_short_of_time(spell: &Spell) -> Checked {
    let (opening, step) = (spell.opening, spell.closing);
    if !spell.expired() {
        return Ok(());
    }
    let deadline = spell.game().deadline.unwrap_or(Time::MAX);
    require!(deadline <= step.at, step, "the deadline was {:?}", spell.game().deadline);
    if spell.has(|fact| *fact == Fact::Hastened) {
        return Ok(());
    }
    let waits_for_post =
        matches!(step.fact, Fact::Resolved { .. }) && !matches!(opening.fact, Fact::Begun { .. });
    let opened = opening.post.shown.first().filter(|_| waits_for_post).unwrap_or(&opening.at);
    let had = running(spell, *opened..deadline, spell.outages());
    // Making up for an outage stops at a full round from the recovery, extended or not.
    let is_capped = is_troubled(spell, spell.span(), |_| true);
    let due = spell.length + if is_capped { Period::ZERO } else { extensions(spell) };
    require!(had + promptness(spell) >= due, step, "the players had {had} of their {due}");
    Ok(())
}

/// Pauses, vacations and outages that overlap put a deadline off once.
pub fn no_time_counts_twice(spell: &Spell) -> Checked {
    let (tale, step) = (spell.tale, spell.closing);
    let Some(deadline) = spell.game().deadline else { return Ok(()) };
    if is_troubled(spell, spell.span(), |it| !it.is_downtime()) {
        return Ok(());
    }
    let mut stops = tale.transcript.times_of(Trouble::is_downtime);
    stops.retain(|it| it.start <= step.at);
    // A pause gives back the time from when it was asked for.
    stops.extend(spell.during.iter().filter_map(|step| match step.fact {
        Fact::Ordered { message: Some(index), .. } => Some(tale.transcript.said[index].at..step.at),
        _ => None,
    }));
    let had = running(spell, spell.opening.at..deadline, stops);
    let is_rounded = !spell.game().is_classic && tale.setting::<String>("at") != "none";
    let slack = if is_rounded { Period::days(1) } else { ROUNDING } + HICCUPS;
    let due = spell.length + extensions(spell);
    require!(had <= due + slack, step, "the players were given {had}, for {due}");
    Ok(())
}

/// No fault leaves a clock dead.
pub fn deadlines_come(spell: &Spell) -> Checked {
    let step = spell.closing;
    let Some(deadline) = spell.game().deadline else { return Ok(()) };
    // After long trouble, each hiccup costs a whole retry.
    let is_excused = is_troubled(spell, step.at - LONGEST_RETRY * 4..step.at, |_| true);
    require!(step.at <= deadline + HICCUPS || is_excused, step, "it was due at {deadline:?}");
    Ok(())
}

/// In ordinary Go a move costs the time that it took, and earns the increment up to the limit.
pub fn clocks_add_up(spell: &Spell) -> Checked {
    let (tale, step) = (spell.tale, spell.closing);
    let Fact::Turn { by, play, team, .. } = &step.fact else { return Ok(()) };
    let index = tale.steps.iter().position(|it| std::ptr::eq(&**it, step)).expect("its own step");
    let mut rest = tale.steps[index..].iter().take_while(|it| it.post.key == step.post.key);
    let Some(left) = rest.find_map(|step| match step.fact {
        Fact::Clocks { black, white } => Some(if team == "black" { black } else { white }),
        _ => None,
    }) else {
        return Ok(());
    };
    let after = |used: Period| {
        (tale.saved_before(index) - used + tale.setting("increment")).min(tale.setting("maxclock"))
    };
    let least = after(running(spell, spell.span(), spell.outages())) - ROUNDING;
    require!(left >= least, step, "{team} should have {least} or more");

    let sent = tale.said_by(by).filter(|it| asks(it, tale, *play)).map(|it| it.at).min();
    let is_plain = !is_troubled(spell, spell.span(), |_| true)
        && !spell.has(|it| matches!(it, Fact::Ordered { .. } | Fact::Held(..) | Fact::Released(_)));
    let thought = sent.filter(|_| is_plain).map_or(Period::ZERO, |sent| sent - spell.opening.at);
    let most = after(thought.max(Period::ZERO)) + ROUNDING;
    require!(left <= most, step, "{team} should have {most} or less");
    Ok(())
}
