//! Each round resolves once, by the rules, whatever order messages arrive in.

use std::collections::BTreeMap;
use std::ops::Range;

use arbiter::internals::time::{Period, Time};

use super::Checked;
use super::results::is_legal_turn;
use crate::board::{Play, team_of};
use crate::story::{Fact, Hold, Spell, Stage, Story, Tale};
use crate::transcript::{Audience, Intent, Said, Trouble};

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
pub fn rounds_come_in_order(tale: &Tale) -> Checked {
    let (mut last_shown, mut taken) = (Time::MIN, BTreeMap::<_, usize>::new());
    for step in &tale.steps {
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
            (Fact::Turn { by, play, .. }, _) => (by, *play),
            _ => continue,
        };
        let times = *taken.entry((name, play)).and_modify(|times| *times += 1).or_insert(1);
        let sent = tale.said_by(name).filter(|it| it.at <= step.at && asks(it, tale, play)).count();
        require!(times <= sent, step, "{name} sent that {sent} times, and it was taken {times}");
    }
    Ok(())
}

pub(super) fn asks(said: &Said, tale: &Tale, play: Play) -> bool {
    said.intents(tale.end.number).any(|intent| intent == Intent::Move(play))
}

/// When a message to a round may count, and when it must.
struct Window<'s> {
    spell: &'s Spell<'s>,
    possible: Range<Time>,
    certain: Range<Time>,
    /// A deadline had passed, and only afterwards was it put off.
    lapses: Vec<Range<Time>>,
}

impl<'s> Window<'s> {
    fn of(spell: &'s Spell<'s>) -> Option<Window<'s>> {
        let (opening, deadline) = (spell.opening, spell.game().deadline?);
        let lost = spell.tale.transcript.times_of(|it| matches!(it, Trouble::ThreadLost(_)));
        let is_first = matches!(opening.fact, Fact::Begun { .. }) || spell.game().is_classic;
        let (earliest, latest) = match opening.post.shown.first() {
            _ if is_first => (opening.at, opening.at),
            Some(&up) if !lost.iter().any(|it| it.start <= up && opening.at <= it.end) => (up, up),
            // With no post, it opens at the last deadline or when the post is given up.
            up => {
                let last_deadline = opening.before.deadline.unwrap_or(Time::MAX);
                (last_deadline.min(opening.at), *up.unwrap_or(&deadline))
            }
        };
        let outages = spell.outages();
        let passed = spell.during.iter().filter_map(|it| Some(it.before.deadline?..it.at));
        let lapses = passed.filter(|lapse| !outages.iter().any(|it| it.contains(&lapse.start)));
        // A clock that was held with no time left runs out in the millisecond of its release.
        let ends_at_release =
            spell.during.iter().any(|it| matches!(it.fact, Fact::Released(_)) && it.at == deadline);
        let possible = earliest.min(latest)..deadline + Period::from_millis(ends_at_release.into());
        // What was sent in the millisecond of the opening may have been refused just before it.
        let certain = latest.max(opening.at + Period::from_millis(1))..deadline;
        Some(Window { spell, possible, certain, lapses: lapses.collect() })
    }

    /// Whether the arbiter has no excuse for passing over a legal move by a seat's holder.
    fn must_count(&self, said: &Said) -> bool {
        let (spell, tale) = (self.spell, self.spell.tale);
        let unreadable = tale.transcript.times_of(|it| match (it, &said.channel) {
            (Trouble::InboxClosed(name), None) => *name == said.author,
            _ => false,
        });
        let is_read = said.channel.as_ref().is_none_or(|it| *it == spell.game().thread);
        let away = Hold::Vacation(said.author.clone());
        let away = tale.holds().into_iter().filter(|(hold, _)| *hold == away).map(|it| it.1);
        (is_read && said.is_on_record() && said.words.game.is_some())
            && self.certain.contains(&said.at)
            && !self.lapses.iter().any(|it| (it.start..=it.end).contains(&said.at))
            && !unreadable.into_iter().chain(away).any(|when| spell.touches(&when))
    }
}

/// This goes by what was sent and when, whatever was confirmed.
pub fn the_last_move_sent_counts(spell: &Spell) -> Checked {
    let (tale, game, step) = (spell.tale, spell.game(), spell.closing);
    let (Fact::Resolved { moves, .. }, Some(window)) = (&step.fact, Window::of(spell)) else {
        return Ok(());
    };
    for (seat, holder) in &game.seats {
        let lock = spell.during.iter().find_map(|step| match &step.fact {
            Fact::Locked { seat: locked, by, play } if locked == seat => Some((by, *play)),
            _ => None,
        });
        if let Some((by, play)) = lock {
            let in_time =
                window.possible.start..=window.possible.end - tale.setting::<Period>("notice");
            let asked =
                |it: &Said| it.words.intent == Intent::Sub(play) && in_time.contains(&it.at);
            require!(tale.said_by(by).any(asked), step, "{seat}'s lock had too little notice");
            continue;
        }
        let name = holder.as_ref().filter(|it| !it.is_substitute).map_or("", |it| &it.name);
        let is_settled = !spell.has(|it| matches!(it, Fact::Reseated(moved, _) if moved == seat));
        let mut candidates = vec![None];
        for said in tale.said_by(name).filter(|it| window.possible.contains(&it.at)) {
            for intent in said.intents(game.number) {
                let play = match intent {
                    Intent::Move(play) if said.channel.is_none() && game.board().allows(play) => {
                        Some(play)
                    }
                    Intent::Withdraw => None,
                    _ => continue,
                };
                if is_settled && window.must_count(said) {
                    candidates.clear();
                }
                candidates.push(play);
            }
        }
        let played = moves.get(seat).copied();
        require!(candidates.contains(&played), step, "{seat} should have one of {candidates:?}");
    }
    Ok(())
}

/// In ordinary Go only the right player moves, and nobody who moved in time loses on time.
pub fn turns_are_taken_as_sent(spell: &Spell) -> Checked {
    let (tale, game, step) = (spell.tale, spell.game(), spell.closing);
    if !game.is_classic || game.stage != Stage::Playing {
        return Ok(());
    }
    let seat = game.seat_to_move();
    let name = game.holder(seat).map_or("", |holder| &holder.name);
    match (&step.fact, Window::of(spell)) {
        (Fact::Turn { team, by, play, .. }, _) => {
            require!(team == team_of(seat) && by == name, step, "it was {name}'s turn, as {seat}");
            let in_time = |it: &Said| game.deadline.is_none_or(|deadline| it.at < deadline);
            let asked = tale.said_by(name).any(|it| asks(it, tale, *play) && in_time(it));
            require!(asked, step, "that wasn't sent in time");
        }
        (Fact::Ended(ending), Some(window)) if spell.expired() => {
            let loser_moves = ending.winner.as_deref() != Some(team_of(seat));
            require!(ending.reason == "time" && loser_moves, step, "{seat} ran out of time");
            let is_plain = !spell.has(|it| matches!(it, Fact::Reseated(..) | Fact::Held(..)));
            let is_move = |it: &Said| match it.words.intent {
                Intent::Move(play) => asks(it, tale, play) && is_legal_turn(game, play),
                _ => false,
            };
            let moved = tale.said_by(name).any(|it| is_move(it) && window.must_count(it));
            require!(!(is_plain && moved), step, "{name} had moved in time");
        }
        _ => {}
    }
    Ok(())
}
