//! Vacations, waiting lists and calls for a referee.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use chrono::Datelike;
use game::time::{Period, Time};

use super::Checked;
use super::ratings::{Ledger, rules_of};
use crate::board::Seat;
use crate::story::{
    Fact, Game, GameHistory, Hold, Holder, Page, Step, Story, Vacation, covered, game_named, scan,
};
use crate::transcript::{Audience, Intent, Name, Said};
use crate::world::QUEUED_SIZE;

const ALLOWANCE: Period = Period::days(30);

fn year(number: i32) -> Range<Time> {
    let start = |year| format!("{year}-01-01T00:00:00Z").parse().expect("a time");
    start(number)..start(number + 1)
}

/// Days run from when they were asked for, and are added and never taken back.
pub fn vacations_keep_to_the_allowance(story: &Story) -> Checked {
    let mut taken = BTreeMap::<&Name, Vec<Range<Time>>>::new();
    for vacation in &story.vacations {
        let (days, Range { start, end }) =
            (taken.entry(vacation.name).or_default(), &vacation.days);
        require!(days.iter().all(|it| it.end < *end), vacation, "it ended later before");
        days.push(vacation.days.clone());
        let spent = [vacation.at, *start, *end].map(|it| covered(&year(it.utc().year()), days));
        require!(spent.iter().all(|&it| it <= ALLOWANCE), vacation, "that is too much");
        let rounded_off = ALLOWANCE - spent[0] - vacation.left;
        let is_right = (Period::ZERO..Period::hours(1)).contains(&rounded_off);
        require!(is_right, vacation, "they have spent {}", spent[0]);
        let due = vacation.due;
        require!(due == Some(*start), vacation, "it should run from {due:?}, not {start:?}");
    }
    Ok(())
}

/// For each seat, when the game stood still for a vacation of the player who had it.
fn vacations_by_seat<'s>(history: &'s GameHistory) -> BTreeMap<&'s Seat, Vec<Range<Time>>> {
    let mut by_seat = BTreeMap::<_, Vec<_>>::new();
    for (hold, when) in &history.holds {
        let Hold::Vacation(name) = hold else { continue };
        let next = history.steps.partition_point(|step| step.at <= when.start);
        let game = history.steps.get(next).map_or(&history.end, |step| &step.before);
        for (seat, _) in game.seats.iter().filter(|(_, it)| *it == Some(Holder::player(name))) {
            by_seat.entry(seat).or_default().push(when.clone());
        }
    }
    by_seat
}

/// A seat stands still for no more than the allowance, however many people hold it in turn.
pub fn seats_keep_to_the_allowance(history: &GameHistory) -> Checked {
    let last = history.steps.last().expect("it has begun");
    for (seat, days) in vacations_by_seat(history) {
        for it in &days {
            let spent = covered(&year(it.start.utc().year()), &days);
            require!(spent <= ALLOWANCE, last, "{seat} has stood still for {spent}");
        }
    }
    Ok(())
}

/// Whether the vacations of a seat's earlier holders leave no room for these days.
fn is_seat_spent(history: &GameHistory, game: &Game, vacation: &Vacation) -> bool {
    let theirs = |seat| game.holder(seat).is_some_and(|it| it.name == *vacation.name);
    let mut seats = vacations_by_seat(history).into_iter().filter(|(seat, _)| theirs(seat));
    seats.any(|(_, mut days)| {
        days.push(vacation.days.clone());
        let years = [vacation.days.start, vacation.days.end].map(|it| year(it.utc().year()));
        years.iter().any(|year| covered(year, &days) > ALLOWANCE)
    })
}

/// Once a vacation is granted and until it ends, its player doesn't move and no time runs out.
pub fn vacations_stop_their_games(story: &Story) -> Checked {
    for page in &story.pages {
        for step in &page.steps {
            let stopped = match (&step.fact, &step.post.to) {
                (Fact::Stored { .. }, Audience::Person(name))
                | (Fact::Turn { by: name, .. }, _) => [name.clone()].into(),
                (Fact::Resolved { .. }, _) => step.before.people(),
                (Fact::Ended(ending), _) if ending.reason == "time" => step.before.people(),
                _ => continue,
            };
            let history = story.history(step.before.number).expect("it has begun");
            let is_away = |name: &Name| {
                story.vacations.iter().any(|it| {
                    (it.name == name && it.post.decided() < step.post.decided())
                        && step.at < it.days.end
                        // One that began after the deadline doesn't reopen it.
                        && step.before.deadline.is_none_or(|deadline| it.days.start < deadline)
                        && !is_seat_spent(history, &step.before, it)
                })
            };
            // Nor does someone on vacation reopen it by asking for a seat after it.
            let came_late = |name: &Name| {
                let late =
                    step.before.deadline.unwrap_or(step.at)..step.at + Period::from_millis(1);
                let is_seated = |it: &Step| matches!(&it.fact, Fact::Reseated(_, Some(new)) if new.name == *name);
                let asks = |said: &Said| {
                    let text = &said.words.text;
                    (said.author == *name && text.contains("join"))
                        || text.contains(&format!("<@{name}>"))
                };
                history.steps.iter().any(|it| late.contains(&it.at) && is_seated(it))
                    && story.transcript.said.iter().any(|it| late.contains(&it.at) && asks(it))
            };
            let goes_on = history.setting::<String>("vacation") == "off";
            require!(
                goes_on || !stopped.iter().any(|name| is_away(name) && !came_late(name)),
                step,
                "someone is on vacation"
            );
        }
    }
    Ok(())
}

/// A game starts with those who were waiting and whoever came last, in the closest teams.
pub fn waiting_lists_start_fair_games(story: &Story) -> Checked {
    let (mut lists, mut ledger) = (BTreeMap::<&str, BTreeSet<Name>>::new(), Ledger::default());
    for page in &story.pages {
        let text = &page.post.text;
        if let Some([name, rules, count]) = scan(text, "{} is in line for {}: {} of") {
            let list = lists.entry(rules).or_default();
            list.insert(name.into());
            require!(count.parse() == Ok(list.len()), page, "the list is {list:?}");
        } else if let Audience::Person(name) = &page.post.to
            && text.starts_with("You have left the waiting list")
        {
            lists.values_mut().for_each(|list| list.retain(|it| it != name));
        }
        for step in &page.steps {
            match &step.fact {
                Fact::Begun { board, .. } if (board.width, board.height) == QUEUED_SIZE => {
                    let rules =
                        rules_of(&story.history(step.before.number).expect("it has begun").end);
                    drawn_fairly(story, page, &lists.remove(rules).unwrap_or_default(), &ledger)?;
                }
                Fact::Reseated(_, Some(holder)) if !step.before.seats.is_empty() => {
                    lists.entry(rules_of(&step.before)).or_default().remove(&holder.name);
                }
                _ => {}
            }
        }
        ledger.read(page);
    }
    Ok(())
}

fn drawn_fairly(story: &Story, page: &Page, waiting: &BTreeSet<Name>, ledger: &Ledger) -> Checked {
    let game = &page.steps.last().expect("it has a deadline or a hold").before;
    let players: Vec<&Name> = game.seated().map(|(_, name)| name).collect();
    let has_queued = |name: &Name| {
        story
            .transcript
            .said
            .iter()
            .any(|it| it.author == *name && it.words.intent == Intent::Queue)
    };
    let newcomers: Vec<_> = players.iter().filter(|&&name| !waiting.contains(name)).collect();
    let is_in_turn =
        waiting.len() + 1 == players.len() && matches!(newcomers[..], [it] if has_queued(it));
    require!(is_in_turn, page, "those waiting were {waiting:?}");

    let standings = ledger.standings(rules_of(game));
    let rating = |name: &&Name| standings.get(*name).map_or(0, |it| it.rating);
    if let [a, b, c, d] = players.iter().map(rating).collect::<Vec<_>>()[..] {
        let gap = |one: u32, other: u32| (2 * (one + other)).abs_diff(a + b + c + d);
        require!(gap(a, b) <= gap(a, c).min(gap(a, d)), page, "the ratings are {:?}", [a, b, c, d]);
    }
    Ok(())
}

/// A player's call is listed until a moderator answers it or rules in that game.
pub fn calls_stay_listed(story: &Story) -> Checked {
    let calls_in = |text: &'_ str| -> Vec<_> {
        let calls = text.lines().filter(|line| line.contains(" calls a referee "));
        calls.filter_map(game_named).collect()
    };
    let mut open = Vec::new();
    for page in &story.pages {
        let text = &page.post.text;
        if page.post.to == Audience::Moderators {
            open.extend(calls_in(text));
        } else if text.starts_with("Open calls") || text.starts_with("No call for a referee") {
            require!(calls_in(text) == open, page, "the calls are to games {open:?}");
        }
        for step in page.steps.iter().filter(|step| matches!(step.fact, Fact::Ordered { .. })) {
            open.retain(|&game| game != step.before.number);
        }
    }
    Ok(())
}
