//! Each round resolves once, by the rules, whatever order messages arrive in.

use std::collections::BTreeMap;
use std::ops::Range;
use std::rc::Rc;

use game::time::{Period, Time};
use talk::wording::Kind;

use super::Checked;
use super::results::is_legal_turn;
use crate::board::team_of;
use crate::story::{COMPUTER, Countdown, Fact, GameHistory, Hold, Stage, Story, game_named};
use crate::transcript::{Audience, Form, Intent, Said, Transcript, Trouble};

pub fn each_post_appears_once(story: &Story) -> Checked {
    for (number, page) in (1..).zip(&story.pages) {
        let (post, times) = (page.post, page.post.shown.len());
        require!(
            post.decided() == Some((number, page.at)),
            page,
            "the post before was never tried"
        );
        require!(times <= 1, page, "it was posted {times} times");
        require!(times == 1 || post.turned_down, page, "it was given up without cause");
    }
    Ok(())
}

/// Nor does a message that arrives twice take effect twice.
pub fn rounds_come_in_order(history: &GameHistory) -> Checked {
    let (mut last_shown, mut taken) = (Time::MIN, BTreeMap::<_, usize>::new());
    for step in &history.steps {
        if let Fact::Resolved { round, .. } | Fact::Turn { round, .. } = step.fact {
            let due = step.before.rounds.len() + 1;
            require!(step.before.stage == Stage::Playing, step, "no round was open");
            require!(round == due, step, "round {due} was the next");
            for &shown in &step.post.shown {
                require!(shown >= last_shown, step, "it appeared before an earlier round");
                last_shown = shown;
            }
        }
        let (name, play) = match (&step.fact, &step.post.to) {
            (Fact::Stored { play, .. }, Audience::Person(name)) => (name, *play),
            (Fact::Turn { by, play, .. }, _) if by != COMPUTER => (by, *play),
            _ => continue,
        };
        let times = *taken.entry((name, play)).and_modify(|times| *times += 1).or_insert(1);
        let sent = history.asked_for(name, play).filter(|(_, it)| it.at <= step.at).count();
        require!(times <= sent, step, "{name} sent that {sent} times, and it was taken {times}");
    }
    Ok(())
}

/// When a message to a round may count, and when it must.
struct Window<'s> {
    countdown: &'s Countdown<'s>,
    possible: Range<Time>,
    certain: Range<Time>,
    /// A deadline had passed, and only afterwards did an order or a hold put it off. A grace and
    /// lost time leave no such gap.
    lapses: Vec<Range<Time>>,
}

impl<'s> Window<'s> {
    fn of(countdown: &'s Countdown<'s>) -> Option<Window<'s>> {
        let (opening, deadline) = (countdown.opening, countdown.game().deadline?);
        let is_first = matches!(opening.fact, Fact::Begun { .. }) || countdown.game().is_classic;
        let (earliest, latest) = match opening.post.shown.first() {
            _ if is_first => (opening.at, opening.at),
            Some(&up) => (up, up),
            // With no post, it opens at the last deadline or when the post is given up.
            None => (opening.before.deadline.unwrap_or(Time::MAX).min(opening.at), deadline),
        };
        let outages = countdown.outages();
        let interventions = countdown.during.iter().filter(|step| {
            step.fact.is_intervention() || matches!(step.fact, Fact::Held(..) | Fact::Released(_))
        });
        let passed = interventions.filter_map(|it| Some(it.before.deadline?..it.at));
        let lapses = passed.filter(|lapse| !outages.iter().any(|it| it.contains(&lapse.start)));
        // A clock that was held with no time left runs out in the millisecond of its release.
        let ends_at_release = countdown
            .during
            .iter()
            .any(|it| matches!(it.fact, Fact::Released(_)) && it.at == deadline);
        let possible = earliest.min(latest)..deadline + Period::from_millis(ends_at_release.into());
        // What was sent in the millisecond of the opening may have been refused just before it.
        let certain = latest.max(opening.at + Period::from_millis(1))..deadline;
        Some(Window { countdown, possible, certain, lapses: lapses.collect() })
    }

    /// Whether the arbiter has no excuse for passing over a legal move by a seat's holder.
    fn must_count(&self, said: &Said) -> bool {
        let (countdown, history) = (self.countdown, self.countdown.history);
        let unreadable = history.transcript.times_of(|it| match (it, &said.channel) {
            (Trouble::InboxClosed(name), None) => *name == said.author,
            _ => false,
        });
        let is_read = said.channel.as_ref().is_none_or(|it| *it == countdown.game().thread);
        let away = Hold::Vacation(said.author.clone());
        let late = history.late_holds.iter().map(|it| (&it.hold, it.asked..it.read));
        let holds = history.holds.iter().map(|(hold, when)| (hold, when.clone())).chain(late);
        let away = holds.filter(|(hold, _)| **hold == away).map(|(_, when)| when);
        (is_read && said.is_on_record() && said.words.game.is_some())
            && self.certain.contains(&said.at)
            && !is_refused_after_restore(history.transcript, said)
            && !self.lapses.iter().any(|it| (it.start..=it.end).contains(&said.at))
            && !unreadable.into_iter().chain(away).any(|when| countdown.touches(&when))
    }
}

/// A move that is read again may have been a later round's secret. Its sender must then be told.
fn is_refused_after_restore(transcript: &Transcript, said: &Said) -> bool {
    let restores = transcript.times_of(|it| *it == Trouble::Restore);
    restores.iter().any(|it| it.contains(&said.at))
        && transcript.posts.iter().any(|post| {
            post.to == Audience::Person(said.author.clone())
                && post.text.contains("may have been for a later round")
                && game_named(&post.text) == said.words.game
        })
}

/// Whether a message came from the seat's holder as such. A newcomer holds the seat from their
/// `join` on, however late that is read, unless they were told that the message was refused.
fn is_from_the_seat(countdown: &Countdown, seat: &str, (index, said): (usize, &Said)) -> bool {
    let is_seating = |fact: &Fact| matches!(fact, Fact::Reseated(it, _) if it == seat);
    let Some(seating) = countdown.during.iter().rfind(|step| is_seating(&step.fact)) else {
        return true;
    };
    if said.at > seating.at {
        return true;
    }
    let (history, name) = (countdown.history, &said.author);
    let theirs = history.transcript.said_by(name, Time::MIN..seating.at + Period::from_millis(1));
    let joins = theirs.filter(|(_, it)| it.words.intent == Intent::Join || it.form == Form::Button);
    let Some((join_index, join)) = joins.last() else { return false };

    let until_seated = history.steps.iter().take_while(|&step| !Rc::ptr_eq(step, seating));
    let mut meanwhile = until_seated.filter(|step| step.at >= join.at).chain([seating]);
    let came_otherwise = meanwhile.any(|step| {
        let is_imposed = matches!(step.fact, Fact::Ordered { .. }) && step.at == seating.at;
        is_imposed || step.before.people().contains(name)
    });
    let was_refused = history.transcript.posts.iter().any(|post| {
        (post.kind == Kind::Refused && post.to == Audience::Person(name.clone()))
            && post.decided() < seating.post.decided()
            && post.decided().is_some_and(|(_, at)| at >= said.at)
    });
    join_index < index && !came_otherwise && !was_refused
}

/// This goes by what was sent and when, whatever was confirmed.
pub fn the_last_move_sent_counts(countdown: &Countdown) -> Checked {
    let (history, game, step) = (countdown.history, countdown.game(), countdown.closing);
    let (Fact::Resolved { moves, .. }, Some(window)) = (&step.fact, Window::of(countdown)) else {
        return Ok(());
    };
    for (seat, holder) in &game.seats {
        let lock = countdown.during.iter().find_map(|step| match &step.fact {
            Fact::Locked { seat: locked, by, play } if locked == seat => Some((by, *play)),
            _ => None,
        });
        if let Some((by, play)) = lock {
            let in_time =
                window.possible.start..=window.possible.end - history.setting::<Period>("notice");
            let mut theirs = history.transcript.said_by(by, window.possible.start..Time::MAX);
            let asked = theirs
                .any(|(_, it)| it.words.intent == Intent::Sub(play) && in_time.contains(&it.at));
            require!(asked, step, "{seat}'s lock had too little notice");
            continue;
        }
        if game.is_computers(seat) {
            require!(moves.contains_key(seat), step, "the computer misses no round");
            continue;
        }
        let name = holder.as_ref().filter(|it| !it.is_substitute).map_or("", |it| &it.name);
        let mut candidates = vec![None];
        for (index, said) in history.transcript.said_by(name, window.possible.clone()) {
            for intent in said.intents(game.number) {
                let play = match intent {
                    Intent::Move(play) if said.channel.is_none() && game.board().allows(play) => {
                        Some(play)
                    }
                    Intent::Withdraw => None,
                    _ => continue,
                };
                if window.must_count(said) && is_from_the_seat(countdown, seat, (index, said)) {
                    candidates.clear();
                }
                candidates.push(play);
            }
        }
        let played = moves.get(seat).copied();
        let is_new = countdown.has(|it| matches!(it, Fact::Reseated(moved, _) if moved == seat));
        let whose = if is_new { format!("{seat}'s new holder") } else { seat.clone() };
        require!(candidates.contains(&played), step, "{whose} should have one of {candidates:?}");
    }
    Ok(())
}

/// In ordinary Go only the right player moves, and nobody who moved in time loses on time.
pub fn turns_are_taken_as_sent(countdown: &Countdown) -> Checked {
    let (history, game, step) = (countdown.history, countdown.game(), countdown.closing);
    if !game.is_classic || game.stage != Stage::Playing {
        return Ok(());
    }
    let seat = game.seat_to_move();
    let name = game.holder(seat).map_or("", |holder| &holder.name);
    match (&step.fact, Window::of(countdown)) {
        (Fact::Turn { team, by, play, .. }, _) => {
            require!(team == team_of(seat) && by == name, step, "it was {name}'s turn, as {seat}");
            let in_time =
                |it: &Said| game.deadline.is_none_or(|end| it.at < end + countdown.untold());
            let asked = history.asked_for(name, *play).any(|(_, it)| in_time(it));
            require!(asked || by == COMPUTER, step, "that wasn't sent in time");
        }
        (Fact::Ended(ending), Some(window)) if countdown.expired() => {
            let loser_moves = ending.winner.as_deref() != Some(team_of(seat));
            require!(ending.reason == "time" && loser_moves, step, "{seat} ran out of time");
            let is_plain = !countdown.has(|it| matches!(it, Fact::Held(..)))
                && countdown.late_holds().count() == 0;
            let is_move = |it: &Said| match it.words.intent {
                Intent::Move(play) => {
                    it.words.game == Some(game.number) && is_legal_turn(game, play)
                }
                _ => false,
            };
            let moved =
                history.transcript.said_by(name, window.certain.clone()).any(|(index, it)| {
                    is_move(it)
                        && window.must_count(it)
                        && is_from_the_seat(countdown, seat, (index, it))
                });
            require!(!(is_plain && moved), step, "{name} had moved in time");
        }
        _ => {}
    }
    Ok(())
}
