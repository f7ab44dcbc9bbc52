//! Vacations, waiting lists and calls for a referee.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;

use arbiter::internals::time::{Period, Time};
use chrono::Datelike;

use super::Checked;
use super::ratings::{Ledger, rules_of};
use crate::story::{Fact, Page, Story, covered, game_named, period, scan};
use crate::transcript::{Audience, Intent, Name};
use crate::world::QUEUED_SIZE;

const ALLOWANCE: Period = Period::days(30);

fn year(number: i32) -> Range<Time> {
    let start = |year| format!("{year}-01-01T00:00:00Z").parse().expect("a time");
    start(number)..start(number + 1)
}

/// Days are added and never taken back, and meanwhile nobody moves and no time runs out.
pub fn vacations_keep_to_the_allowance(story: &Story) -> Checked {
    let mut taken = BTreeMap::<&Name, Vec<Range<Time>>>::new();
    for page in &story.pages {
        let granted = scan(&page.post.text, "You are on vacation until <{}>. You have {} left");
        if let (Some([until, left]), Audience::Person(name)) = (granted, &page.post.to) {
            let (days, until) = (taken.entry(name).or_default(), until.parse().expect("a time"));
            require!(days.iter().all(|it| it.end < until), page, "it ended later before");
            days.push(page.at..until);
            let spent = [page.at, until].map(|it| covered(&year(it.utc().year()), days));
            require!(spent.iter().all(|&it| it <= ALLOWANCE), page, "that is too much");
            let rounded_off = ALLOWANCE - spent[0] - period(left);
            let is_right = (Period::ZERO..Period::hours(1)).contains(&rounded_off);
            require!(is_right, page, "they have spent {}", spent[0]);
        }
        for step in &page.steps {
            let stopped = match (&step.fact, &step.post.to) {
                (Fact::Stored { .. }, Audience::Person(name))
                | (Fact::Turn { by: name, .. }, _) => [name.clone()].into(),
                (Fact::Resolved { .. }, _) => step.before.people(),
                (Fact::Ended(ending), _) if ending.reason == "time" => step.before.people(),
                _ => continue,
            };
            let tale = story.tale(step.before.number).expect("it has begun");
            let is_away =
                |name| taken.get(name).into_iter().flatten().any(|it| it.contains(&step.at));
            let goes_on = tale.setting::<String>("vacation") == "off";
            require!(goes_on || !stopped.iter().any(is_away), step, "someone is on vacation");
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
                        rules_of(&story.tale(step.before.number).expect("it has begun").end);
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
