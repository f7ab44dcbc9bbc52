//! Pieces that many messages share.

use super::{Button, Enclosure, Span, Text, Tone, text};
use crate::command::Press;
use crate::game::{GameId, Hold, Holder, Motion, PersonId, Question, Room, Table};
use crate::render::{Overlay, Scene};
use crate::rules::{Point, Seat, Team};
use crate::time::{Period, Time};

/// "a, b and c".
pub fn list<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    joined(items, " and ")
}

pub fn either<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    joined(items, " or ")
}

fn joined<T: Into<Text>>(items: impl IntoIterator<Item = T>, last: &'static str) -> Text {
    let mut items = items.into_iter().peekable();
    let mut all = items.next().map(Into::into).unwrap_or_default();
    while let Some(item) = items.next() {
        all.push(if items.peek().is_some() { ", " } else { last });
        all.push(item);
    }
    all
}

/// The first few, and how many more there are, so that no post outgrows its platform.
pub fn some<T: Into<Text>>(items: impl IntoIterator<Item = T>, most: usize) -> Text {
    let mut items: Vec<Text> = items.into_iter().map(Into::into).collect();
    if items.len() > most + 1 {
        let more = items.split_off(most).len();
        items.push(text!("{} more", more));
    }
    list(items)
}

pub fn points(points: &[Point]) -> Text {
    some(points.iter().copied(), 10)
}

/// "1 stone", "2 stones".
pub fn counted(count: impl TryInto<u32>, noun: &'static str) -> Text {
    let count = count.try_into().unwrap_or(u32::MAX);
    text!("{} {}{}", count, noun, if count == 1 { "" } else { "s" })
}

/// "48 hours", "3 days 12 hours": the two largest parts.
pub fn period(period: Period) -> Text {
    let mut words = Text::default();
    period.parts().take(2).for_each(|(count, unit)| words.add(counted(count, unit)));
    if words.is_empty() { "no time".into() } else { words }
}

/// The arbiter's own words, made at run time. Never a user's.
pub fn own(words: impl ToString) -> Text {
    Span::Plain(words.to_string()).into()
}

pub fn quote(words: &str) -> Text {
    text!("“{}”", Span::quoted(words))
}

pub fn team(team: Team) -> &'static str {
    match team {
        Team::Black => "Black",
        Team::White => "White",
    }
}

pub fn by(deadline: Time) -> Span {
    Span::Deadline(deadline)
}

pub fn thread(game: GameId) -> Span {
    Span::Thread(game, Room::Main)
}

pub fn pings(people: impl IntoIterator<Item = PersonId>) -> Text {
    list(people.into_iter().map(Span::Ping))
}

/// What one step of this game is called.
pub fn unit(table: &Table) -> &'static str {
    if table.is_classic() { "move" } else { "round" }
}

pub fn game_name(table: &Table) -> &'static str {
    if table.is_classic() { "Go" } else { "Fractional Go" }
}

/// "round 12", or the start.
pub fn position_after(table: &Table, round: u32) -> Text {
    match round {
        0 => "the starting position".into(),
        _ => text!("the position after {} {}", unit(table), round),
    }
}

/// "is open until …", or why the clock stands still. It ends its sentence.
pub fn open_until(table: &Table) -> Text {
    match table.deadline() {
        Some(deadline) => text!("is open until {}.", by(deadline)),
        None => text!("is open, and {}", standstill(table)),
    }
}

/// "the clock stands still …", with every reason. It ends its sentence.
pub fn standstill(table: &Table) -> Text {
    let reason = |&(hold, until): &(Hold, Time)| match hold {
        Hold::Pause => text!("for a pause until {}", by(until)),
        Hold::Vacation(person) => text!("for {}'s vacation until {}", person, by(until)),
        Hold::Thread => "until I can use the game's thread again".into(),
        Hold::Referee => "until the players agree or a moderator rules".into(),
    };
    text!("the clock stands still {}.", list(table.clock.holds().iter().map(reason)))
}

/// The deadline, and the substitutes' cut-off if it matters, as whole sentences.
pub fn timing(table: &Table) -> Text {
    let mut text = match (table.round(), table.to_move()) {
        (None, _) => text!("Counting {}", open_until(table)),
        (Some(_), None) => text!("Round {} {}", table.round_number(), open_until(table)),
        (Some(_), Some(seat)) => turn(table, seat, Span::Name),
    };
    text.line(cut_off(table));
    text
}

/// In ordinary Go, who is to move and by when.
pub fn turn(table: &Table, seat: Seat, name: fn(PersonId) -> Span) -> Text {
    let player = table.holder(seat).ok().and_then(Holder::person);
    let player = player.map_or(text!("{}, which is empty", seat), |it| name(it).into());
    let number = table.round_number();
    text!("{} to play ({}). Move {} {}", team(seat.team()), player, number, open_until(table))
}

pub fn cut_off(table: &Table) -> Option<Text> {
    let mut seats = table.seats_where(Holder::is_on_offer);
    seats.retain(|&seat| table.lock(seat).is_none());
    let cut_off = table.cut_off().filter(|_| !seats.is_empty())?;
    Some(match cut_off < table.as_of {
        true => text!(
            "It is too late for a substitute to move for {} in this round, but not for a newcomer.",
            list(seats)
        ),
        false => {
            text!("A substitute's move for {} must be posted by {}.", list(seats), by(cut_off))
        }
    })
}

/// What a substitute can do for a seat now, as whole sentences.
pub fn how_to_sub(table: &Table, seat: Seat) -> Text {
    let place = thread(table.id);
    match (table.lock(seat), table.cut_off()) {
        (Some(lock), _) => text!("{} is already locked for it in this round.", lock.play),
        (None, Some(cut_off)) if cut_off < table.as_of => {
            text!(
                "This round's cut-off has passed. From the next, post its move in {} with `!sub {} POINT`.",
                place,
                seat
            )
        }
        (None, cut_off) => {
            let due = cut_off.map(|cut_off| text!(" by {}", by(cut_off)));
            text!(
                "Post `!sub {} POINT` in {}{}. That can't be changed afterwards.",
                seat,
                place,
                due
            )
        }
    }
}

/// Each seat with its holder. Someone with two seats is pinged once.
pub fn roster(table: &Table, ping: bool, before: impl Fn(Seat) -> Text) -> Span {
    let mut pinged = Vec::new();
    let mut name = |person: PersonId| {
        let first = ping && !pinged.contains(&person);
        pinged.push(person);
        if first { Span::Ping(person) } else { Span::Name(person) }
    };
    let rows = table.chairs.iter().map(|chair| {
        let holder = match chair.holder {
            Holder::Empty => "empty seat".into(),
            Holder::Player(person) => name(person).into(),
            Holder::Substitute(person) => text!("{} (substitute)", name(person)),
        };
        let before = before(chair.seat);
        (chair.seat, if before.is_empty() { holder } else { text!("{} · {}", before, holder) })
    });
    Span::Seats(rows.collect())
}

/// "resign for Black", as in "votes to …".
pub fn motion(motion: Motion) -> Text {
    match motion {
        Motion::Resign(side) => text!("resign for {}", team(side)),
        Motion::Tie => "agree a tie".into(),
        Motion::Continue => "play on".into(),
        Motion::Accept => "accept the count".into(),
    }
}

/// A line for each motion that has votes.
pub fn tallies(table: &Table) -> Text {
    let mut lines = Text::default();
    for ballot in table.ballots().iter().filter(|ballot| !ballot.voters.is_empty()) {
        let (voters, of) = (ballot.voters.keys().copied(), table.electorate(ballot.motion).len());
        let tally = text!("{} of {} ({})", ballot.voters.len(), of, list(voters));
        lines.line(text!("Votes to {}: {}.", motion(ballot.motion), tally));
    }
    lines
}

pub fn button(table: &Table, question: Question, line: &str, label: &str, tone: Tone) -> Button {
    let id = Press { game: table.id, question, line: line.to_owned() }.id();
    Button { label: label.to_owned(), id, tone }
}

pub fn vote_button(table: &Table, motion: Motion) -> Option<Button> {
    let (line, label, tone) = match motion {
        Motion::Resign(Team::Black) => ("resign", "Resign for Black", Tone::Grave),
        Motion::Resign(Team::White) => ("resign", "Resign for White", Tone::Grave),
        Motion::Tie => ("tie", "Agree to a tie", Tone::Neutral),
        Motion::Continue => ("continue", "Play on", Tone::Neutral),
        Motion::Accept => ("accept", "Accept the count", Tone::Inviting),
    };
    Some(button(table, table.ballot(motion)?.question, line, label, tone))
}

/// One for each motion that is open.
pub fn vote_buttons(table: &Table) -> Vec<Button> {
    table.ballots().iter().filter_map(|ballot| vote_button(table, ballot.motion)).collect()
}

/// The present position, with nothing marked.
pub fn scene(table: &Table, subtitle: &str, overlay: Overlay) -> Scene {
    let title = format!("Game {} · {subtitle}", table.id);
    Scene { overlay, ..Scene::new(title, table.position.clone(), table.settings.seats.clone()) }
}

pub fn picture(table: &Table, name: &str, scene: Scene) -> Enclosure {
    Enclosure::Picture { name: format!("game-{}-{name}.png", table.id), scene: Box::new(scene) }
}
