//! The arbiter's downtime costs players nothing, and nothing is given to them twice.

use std::ops::Range;
use std::slice;

use game::time::{Period, Time};

use super::Checked;
use crate::story::{Countdown, Fact, HICCUPS, Hold, ROUNDING, Step, covered};
use crate::transcript::Trouble;

/// The time in which the clock was surely running.
fn running(countdown: &Countdown, stretch: Range<Time>, stops: Vec<Range<Time>>) -> Period {
    (stretch.end - stretch.start) - covered(&stretch, &[countdown.holds(), stops].concat())
}

/// What moderators and a grace added.
fn extensions(countdown: &Countdown) -> Period {
    // An extension that wakes an idle game is announced just before the restart.
    let edge = countdown.closed_by - countdown.during.len() - 1;
    let waking = countdown.history.leading_to(edge).take(1);
    let waking = waking.filter(|_| countdown.opening.fact == Fact::Restarted);
    let added = countdown.during.iter().chain(waking).filter_map(|step| match &step.fact {
        Fact::Graced => Some(countdown.length / 2),
        fact => fact.extension(),
    });
    added.fold(Period::ZERO, |sum, more| sum + more)
}

/// A round that opens this soon after a deadline is timed from that deadline.
fn promptness(countdown: &Countdown) -> Period {
    Period::minutes(15).min(countdown.history.setting::<Period>("round") / 10)
}

/// Whatever ran out had its full length first, not counting outages, pauses and vacations.
pub fn nobody_is_short_of_time(countdown: &Countdown) -> Checked {
    let (opening, step) = (countdown.opening, countdown.closing);
    if !countdown.expired() {
        return Ok(());
    }
    let deadline = countdown.game().deadline.unwrap_or(Time::MAX);
    require!(deadline <= step.at, step, "the deadline was {:?}", countdown.game().deadline);
    if countdown.has(|fact| *fact == Fact::Hastened) {
        return Ok(());
    }
    let is_later_round =
        opening.fact.is_turning_point() && !matches!(opening.fact, Fact::Begun { .. });
    let waits_for_post =
        is_later_round && matches!(step.fact, Fact::Resolved { .. } | Fact::NobodyMoved);
    let opened = opening.post.shown.first().filter(|_| waits_for_post).unwrap_or(&opening.at);
    let end = (deadline + countdown.untold()).min(step.at);
    let had = running(countdown, *opened..end, countdown.outages());
    // Making up for an outage stops at a full round from the recovery, extended or not.
    let is_capped = !countdown.disturbances.is_empty();
    let due = countdown.length + if is_capped { Period::ZERO } else { extensions(countdown) };
    let spared = match countdown.is_turn() {
        true => ROUNDING,
        false if countdown.follows_a_fault => promptness(countdown) + countdown.length / 12,
        false => promptness(countdown),
    };
    require!(had + spared >= due, step, "the players had {had} of their {due}");
    Ok(())
}

/// What players get after an outage near a deadline, to try again what failed in it.
fn time_to_retry(countdown: &Countdown, outage: &Range<Time>) -> Period {
    let is_brief = outage.end - outage.start < Period::minutes(1);
    if is_brief { Period::minutes(5) } else { Period::hours(1) }.min(countdown.length / 4)
}

/// However short it is, an outage near a deadline puts it off. This checks a round's first.
pub fn late_outages_leave_time_to_retry(countdown: &Countdown) -> Checked {
    let (step, Some(first)) = (countdown.closing, countdown.disturbances.first()) else {
        return Ok(());
    };
    let outages = countdown.history.transcript.times_of(|it| it == first.trouble);
    let outage = outages.iter().find(|it| it.start == first.when.start).expect("it happened");
    let told = countdown.during.iter().take_while(|it| it.at <= outage.start).last();
    let is_running =
        matches!(told.map(|it| &it.fact), Some(&Fact::Deadline(it)) if outage.start < it);
    let is_plain = first.trouble.is_downtime()
        && !outage.is_empty()
        && is_running
        && !countdown.has(|it| matches!(it, Fact::Hastened | Fact::Held(..) | Fact::Released(_)));
    if !is_plain || !countdown.expired() || countdown.is_turn() {
        return Ok(());
    }
    let due = outage.end + time_to_retry(countdown, outage);
    require!(step.at >= due, step, "after the outage of {outage:?} they should have until {due:?}");
    Ok(())
}

/// Someone on vacation stops the clock from when they asked for a seat, however late that is read.
fn late_return(countdown: &Countdown, step: &Step) -> Option<Range<Time>> {
    let Fact::Reseated(_, Some(holder)) = &step.fact else { return None };
    let hold = Hold::Vacation(holder.name.clone());
    let is_hold =
        |it: &Step| it.at == step.at && matches!(&it.fact, Fact::Held(held, _) if *held == hold);
    let said = countdown.history.transcript.said.iter().filter(|it| it.at <= step.at);
    let requests = said.filter(|it| {
        let text = &it.words.text;
        (it.author == holder.name && text.contains("join"))
            || (text.contains("seat") && text.contains(&holder.name))
    });
    // The post doesn't say which request it answers, so take this countdown's first, or the last.
    let asked = requests
        .clone()
        .find(|it| it.at >= countdown.opening.at)
        .or(requests.clone().next_back())?;
    countdown.during.iter().any(|it| is_hold(it)).then_some(asked.at..step.at)
}

/// Pauses, vacations and outages that overlap put a deadline off once.
pub fn no_time_counts_twice(countdown: &Countdown) -> Checked {
    let (history, step) = (countdown.history, countdown.closing);
    let Some(deadline) = countdown.game().deadline else { return Ok(()) };
    if countdown.disturbances.iter().any(|it| !it.trouble.is_downtime()) {
        return Ok(());
    }
    let mut stops = history.transcript.times_of(Trouble::is_downtime);
    stops.retain(|it| it.start <= step.at);
    let failures = stops.iter().cloned().chain(countdown.hiccups.iter().map(|&at| at..at));
    let retries = failures.filter(|it| countdown.touches(it));
    let retry = retries.fold(Period::ZERO, |sum, it| sum + time_to_retry(countdown, &it));
    let retry = retry.min(countdown.length / 2);
    stops.extend(countdown.late_holds().map(|hold| hold.asked..hold.read));
    stops.extend(countdown.during.iter().filter_map(|step| late_return(countdown, step)));
    let had = running(countdown, countdown.opening.at..deadline, stops);
    let is_rounded = !countdown.game().is_classic && history.setting::<String>("at") != "none";
    let is_stretched = countdown.follows_a_fault && countdown.length >= Period::days(1);
    let is_rounded = is_rounded || is_stretched && !countdown.is_turn();
    let slack = if is_rounded { Period::days(1) } else { ROUNDING } + HICCUPS + retry;
    let due = countdown.length + extensions(countdown);
    require!(had <= due + slack, step, "the players were given {had}, for {due}");
    Ok(())
}

/// A pause or a vacation stops the clock from when it was sent, however late it is read.
pub fn holds_start_when_asked(countdown: &Countdown) -> Checked {
    let Some(last_deadline) = countdown.game().deadline else { return Ok(()) };
    if countdown.has(|fact| *fact == Fact::Hastened) {
        return Ok(());
    }
    let disturbed: Vec<_> = countdown.disturbances.iter().map(|it| it.when.clone()).collect();
    for late in countdown.late_holds() {
        let read = countdown.during.partition_point(|step| step.at < late.read);
        let (earlier, later) = countdown.during.split_at(read);
        // In that millisecond the countdown may have closed first, and the hold be the next one's.
        if !later.iter().any(|it| matches!(&it.fact, Fact::Held(hold, _) | Fact::Released(hold) if *hold == late.hold)) {
            continue;
        }
        let Some((step, deadline)) = later.first().and_then(|it| Some((it, it.before.deadline?)))
        else {
            continue;
        };
        // Time before that deadline was set is accounted for in it.
        let setting = earlier.iter().rfind(|it| it.before.deadline != Some(deadline));
        let start = late.owed.start.max(setting.map_or(step.at, |it| it.at));
        if start >= deadline.min(late.owed.end) {
            continue;
        }
        let owed = late.owed.end - start - covered(&(start..late.owed.end), &disturbed);
        let held = covered(&(late.read..countdown.closing.at), &countdown.holds());
        let due = deadline + owed + held;
        require!(
            last_deadline >= due,
            step,
            "{:?} was asked for at {:?}, so the deadline should be {due:?}, not {last_deadline:?}",
            late.hold,
            late.asked
        );
    }
    Ok(())
}

/// Whether the game can have lost time by then. One player's failing channel costs it none.
fn may_have_lost_time(countdown: &Countdown, by: Time) -> bool {
    let all = || countdown.disturbances.iter().filter(|it| it.when.start <= by);
    all().any(|one| match one.trouble {
        Trouble::InboxFailing(_) => all().any(|other| {
            other.trouble != one.trouble
                && covered(&one.when, slice::from_ref(&other.when)) > Period::ZERO
        }),
        _ => true,
    })
}

/// A deadline moves for an order, a hold, a grace, early moves, or a fault that touched this game.
pub fn no_deadline_moves_without_cause(countdown: &Countdown) -> Checked {
    for step in countdown.during {
        let (Fact::Deadline(new), Some(old)) = (&step.fact, step.before.deadline) else { continue };
        if *new == old {
            continue;
        }
        let is_explained = countdown.during.iter().filter(|it| it.at == step.at).any(|it| {
            use Fact::{Graced, Hastened, Held, Released};
            it.fact.is_intervention()
                || matches!(it.fact, Held(..) | Released(_) | Graced | Hastened)
        });
        let is_held = countdown.late_holds().any(|hold| hold.read == step.at);
        let is_late =
            step.post.text.contains("went out late") && !countdown.disturbances.is_empty();
        // With one player's channel failing already, it makes two.
        let is_second = countdown.disturbances.iter().any(|it| it.when.contains(&step.at));
        let is_hiccup = countdown.hiccups.iter().any(|&at| at <= step.at)
            && (countdown.is_turn()
                || is_second
                || *new <= old + time_to_retry(countdown, &(old..old)));
        require!(
            is_explained
                || is_held
                || is_late
                || is_hiccup
                || may_have_lost_time(countdown, step.at),
            step,
            "the deadline was {old:?}, and no fault has touched this game"
        );
    }
    Ok(())
}

/// Nothing runs out while a post to the game's thread is failing, as it may say what to do.
pub fn no_deadline_falls_unannounced(countdown: &Countdown) -> Checked {
    let (step, mut stuck) = (countdown.closing, countdown.history.stuck_posts.iter());
    let failing = stuck.find(|it| it.start < step.at && step.at < it.end);
    require!(!countdown.expired() || failing.is_none(), step, "a post was failing: {failing:?}");
    Ok(())
}

/// A deadline is dealt with at once, or as soon as the faults that touch its game allow.
pub fn deadlines_come(countdown: &Countdown) -> Checked {
    let step = countdown.closing;
    let Some(deadline) = countdown.game().deadline else { return Ok(()) };
    let slack = countdown.history.transcript.settle + HICCUPS;
    let mut latest = deadline + countdown.untold() + slack;
    for disturbance in &countdown.disturbances {
        if disturbance.when.start <= latest {
            latest = latest.max(disturbance.when.end + slack);
        }
    }
    require!(step.at <= latest, step, "it was due at {deadline:?}, or by {latest:?} with faults");
    Ok(())
}

/// In ordinary Go a move costs the time that it took, and earns the increment up to the limit.
/// An extension goes on the clock of the side to move.
pub fn clocks_add_up(countdown: &Countdown) -> Checked {
    let (history, step) = (countdown.history, countdown.closing);
    let Fact::Turn { by, play, team, .. } = &step.fact else { return Ok(()) };
    let index = countdown.closed_by;
    let mut rest = history.steps[index..].iter().take_while(|it| it.post.key == step.post.key);
    let Some(left) = rest.find_map(|step| match step.fact {
        Fact::Clocks { black, white } => Some(if team == "black" { black } else { white }),
        _ => None,
    }) else {
        return Ok(());
    };
    let after = |used: Period| {
        (history.saved_before(index) - used + history.setting("increment"))
            .min(history.setting("maxclock"))
    };
    let least = after(running(countdown, countdown.span(), countdown.outages())) - ROUNDING;
    require!(left >= least, step, "{team} should have {least} or more");

    let sent = history.asked_for(by, *play).map(|(_, said)| said.at).next();
    let is_plain = (countdown.untold() == Period::ZERO && countdown.late_holds().count() == 0)
        && !countdown
            .has(|it| it.is_intervention() || matches!(it, Fact::Held(..) | Fact::Released(_)));
    let thought =
        sent.filter(|_| is_plain).map_or(Period::ZERO, |sent| sent - countdown.opening.at);
    let most = after(thought.max(Period::ZERO)) + ROUNDING;
    require!(left <= most, step, "{team} should have {most} or less");
    Ok(())
}
