//! Names, lists and sentences that many messages share.

use std::collections::BTreeSet;

use super::play::changes;
use super::seats::crowd;
use super::{Button, Enclosure, Span, Text, Tone, text};
use crate::command::Press;
use draw::{Overlay, Scene};
use game::time::{Period, Time};
use game::{
    Compensation, GameId, Hold, Motion, Occupant, PersonId, Resolved, Respite, Room, RosterEntry,
    Serial, Stage, Table, Term,
};
use rules::{Count, Point, Position, Seat, Size, Team};

const THE_COMPUTER: &str = "the computer";

/// "a, b and c".
pub fn list<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    joined(items, " and ")
}

pub fn either<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    joined(items, " or ")
}

pub fn commas<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    joined(items, ", ")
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
        items.push(text!("{more} more", more));
    }
    list(items)
}

/// A line for each of the first few, and one that says how many more there are.
pub fn bullets(items: impl ExactSizeIterator<Item = Text>, most: usize) -> Text {
    let (mut text, total) = (Text::default(), items.len());
    items.take(most).for_each(|item| text.line(text!("- {item}", item)));
    text.line(and_more(most, total));
    text
}

pub fn and_more(shown: usize, total: usize) -> Option<Text> {
    (total > shown).then(|| text!("- and {count} more", count = total - shown))
}

pub fn points(points: &[Point]) -> Text {
    few(points.iter().copied())
}

/// A list that is cut short if it is long. Use it where another command shows the rest.
pub fn few<T: Into<Text>>(items: impl IntoIterator<Item = T>) -> Text {
    some(items, 10)
}

/// A point to use in examples, which is on a board of this size.
pub fn example_point(size: Size) -> &'static str {
    if size.width().min(size.height()) < 4 { "A1" } else { "D4" }
}

/// "1 stone", "2 stones".
pub fn counted(count: impl TryInto<u32>, noun: &'static str) -> Text {
    match count.try_into().unwrap_or(u32::MAX) {
        1 => text!("1 {noun}", noun),
        count => text!("{count} {noun}s", count, noun),
    }
}

/// "48 hours", "3 days 12 hours": the two largest parts.
pub fn period(period: Period) -> Text {
    let mut words = Text::default();
    period.parts().take(2).for_each(|(count, unit)| words.add(counted(count, unit)));
    if words.is_empty() { "no time".into() } else { words }
}

impl From<Period> for Text {
    fn from(length: Period) -> Text {
        period(length)
    }
}

/// Wraps the arbiter's own words, made at run time. Never pass a user's text: use [`quote`].
pub fn own(words: impl ToString) -> Text {
    Span::Plain(words.to_string()).into()
}

pub fn quote(words: &str) -> Text {
    text!("“{words}”", words = Span::quoted(words))
}

pub fn because(reason: Option<&str>) -> Option<Text> {
    reason.map(quote).map(|reason| text!("Reason: {reason}", reason))
}

pub fn team(team: Team) -> &'static str {
    match team {
        Team::Black => "Black",
        Team::White => "White",
    }
}

impl From<Team> for Text {
    fn from(side: Team) -> Text {
        team(side).into()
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

/// Notifies those of a game's players, unless they are a crowd.
pub fn call(table: &Table, people: BTreeSet<PersonId>) -> Option<Text> {
    (!table.is_crowd() && !people.is_empty()).then(|| pings(people))
}

/// "5 points".
pub fn margin(count: &Count, compensation: Compensation) -> Text {
    let totals = compensation.totals(count);
    let margin = (totals.black - totals.white).abs();
    if margin == 1.0 { text!("1 point") } else { text!("{margin} points", margin) }
}

/// What one step of this game is called.
pub fn unit(table: &Table) -> &'static str {
    if table.settings.rules.takes_turns() { "move" } else { "round" }
}

/// "round 12", or "move 12".
pub fn round_name(table: &Table, number: u32) -> Text {
    text!("{unit} {number}", unit = unit(table), number)
}

/// "12 rounds", or "12 moves".
pub fn rounds_played(table: &Table) -> Text {
    counted(table.rounds_played, unit(table))
}

/// "Go 9x9".
pub fn kind_of_game(table: &Table) -> Text {
    let size = (!table.awaits_board()).then(|| text!(" {size}", size = table.settings.size));
    text!("{name}{size}", name = table.settings.rules.title(), size)
}

/// "Game 3", and its name if it has one.
pub fn game_title(table: &Table) -> Text {
    let mut title = match table.settings.practice {
        true => text!("Practice game {game}", game = table.id),
        false => text!("Game {game}", game = table.id),
    };
    title.add(table.settings.name.as_deref().map(quote));
    title
}

pub fn position_after(table: &Table, round: u32) -> Text {
    match round {
        0 => text!("the starting position"),
        _ => text!("the position after {round}", round = round_name(table, round)),
    }
}

/// Says until when a round or the counting is open. `name` is the sentence's subject.
pub fn deadline_of(table: &Table, name: impl Into<Text>) -> Text {
    let reasons = standstill_reasons(table);
    match table.deadline().map(by) {
        _ if table.settings.practice => text!("{name} is open.", name),
        Some(end) if table.is_idle() => text!(
            "The game is **paused**, and any move starts it again, with a full round. With none by {end}, it is void.",
            end
        ),
        Some(deadline) => text!("{name} is open until {deadline}.", name, deadline),
        None => text!("{name} is open, and the clock stands still {reasons}.", name, reasons),
    }
}

/// A list such as "for a pause until Monday and until a moderator rules".
pub fn standstill_reasons(table: &Table) -> Text {
    list(table.clock.holds().iter().map(|&(hold, end)| match (hold, by(end)) {
        (Hold::Pause, end) => text!("for a pause until {end}", end),
        (Hold::Vacation(person), end) => text!("for {person}'s vacation until {end}", person, end),
        (Hold::Thread, _) => text!("until I can use the game's thread again"),
        (Hold::Referee, _) => text!("until the players agree or a moderator rules"),
    }))
}

/// Says when the deadline is, and the substitutes' cut-off if it matters.
pub fn timing(table: &Table) -> Text {
    let mut text = match (table.round(), table.to_move()) {
        _ if table.settings.practice => practice_turn(table),
        (None, _) => deadline_of(table, "Counting"),
        (Some(_), None) => deadline_of(table, text!("Round {n}", n = table.round_number())),
        (Some(_), Some(seat)) => turn(table, seat, Span::Name),
    };
    text.line(cut_off(table));
    text
}

/// Whose turn it is: a team's, unless its seats' stones differ.
pub fn mover(seat: Seat) -> Text {
    if seat.second().is_some() { seat.into() } else { seat.team().into() }
}

/// Says that it is this seat's turn, and until when.
pub fn turn(table: &Table, seat: Seat, name: fn(PersonId) -> Span) -> Text {
    let side = mover(seat);
    if table.settings.practice {
        return practice_turn(table);
    } else if table.occupant(seat) == Ok(Occupant::Computer) {
        return text!("{side} to play (the computer).", side);
    }
    let mut text = match table.occupant(seat).ok().and_then(Occupant::person).map(name) {
        Some(player) => text!("{side} to play ({player}).", side, player),
        None => text!("{side} to play ({seat}, which is empty).", side = seat.team(), seat),
    };
    text.add(deadline_of(table, text!("Move {n}", n = table.round_number())));
    text
}

/// Says whose move it is in a practice game, which shows no deadline.
fn practice_turn(table: &Table) -> Text {
    let is_computers =
        table.to_move().is_some_and(|it| table.occupant(it) == Ok(Occupant::Computer));
    match table.stage() {
        Stage::Playing if is_computers => text!("The computer is thinking."),
        Stage::Playing => {
            let free = |point: &Point| table.position.at(*point).is_empty();
            let usual = Point::new(3, 3).filter(|&it| table.settings.size.contains(it));
            match usual.into_iter().chain(table.settings.size.points()).find(free) {
                Some(point) => {
                    let example = Span::Command { line: point.to_string(), public: false };
                    text!("Your move: a point, such as {example}, or `>pass`.", example)
                }
                None => text!("The board is full, so `>pass`."),
            }
        }
        _ => Text::default(),
    }
}

/// Says how much time each side has.
pub fn clocks(black: Period, white: Period) -> Text {
    text!("Black has {black} and White has {white}.", black, white)
}

pub fn cut_off(table: &Table) -> Option<Text> {
    let mut open = table.seats_for_substitutes();
    // The line that reports someone's misses has the cut-off for their seat.
    let is_reported = |seat: Seat| table.is_away(seat) && table.away_until(seat).is_none();
    open.retain(|&seat| table.lock(seat).is_none() && !is_reported(seat));
    if open.is_empty() {
        return None;
    }
    let is_on_offer = open.iter().any(|&seat| !table.is_away(seat));
    let (cut_off, seats) = (table.cut_off()?, few(open));
    if cut_off < table.as_of {
        return Some(text!(
            "It is too late for a substitute to move for {seats} in this round{but}.",
            seats,
            but = is_on_offer.then_some(", but not for a newcomer")
        ));
    }
    Some(text!("A substitute's move for {seats} must be posted by {at}.", seats, at = by(cut_off)))
}

/// Says what a substitute can do for a seat now.
pub fn how_to_sub(table: &Table, seat: Seat) -> Text {
    if let Some(lock) = table.lock(seat) {
        return text!("{play} is already locked for it in this round.", play = lock.play);
    }
    let (place, sub) = (thread(table.id), text!("`!sub {seat}` and the point", seat));
    let mut text = match table.cut_off() {
        Some(time) if time < table.as_of => {
            let then = text!("From the next, post its move in {place} with {sub}.", place, sub);
            return text!("This round's cut-off has passed. {then}", then);
        }
        Some(time) => text!("Post {sub} in {place} by {time}.", sub, place, time = by(time)),
        None => text!("Post {sub} in {place}.", sub, place),
    };
    text.add("That can't be changed afterwards.");
    text
}

/// Each seat with its occupant, after its `label` if it has one. Nobody is pinged twice. A crowd is
/// only counted.
pub fn roster(table: &Table, ping: bool, label: impl Fn(Seat) -> Option<Text>) -> Text {
    if table.is_crowd() {
        return crowd::teams(table);
    }
    let mut named = BTreeSet::new();
    let mut name = |person| {
        let is_away = table.own_seat(person).and_then(|seat| table.away_until(seat)).is_some();
        if ping && !table.settings.practice && !is_away && named.insert(person) {
            Span::Ping(person)
        } else {
            Span::Name(person)
        }
    };
    let rows = table.roster.iter().map(|&RosterEntry { seat, occupant, .. }| {
        let occupant = match occupant {
            Occupant::Empty | Occupant::Gone => text!("empty seat"),
            Occupant::Computer => THE_COMPUTER.into(),
            Occupant::Player(person) => name(person).into(),
            Occupant::Substitute(person) => text!("{person} (substitute)", person = name(person)),
        };
        match label(seat) {
            Some(label) => (seat, text!("{label} · {occupant}", label, occupant)),
            None => (seat, occupant),
        }
    });
    Span::Seats(rows.collect()).into()
}

/// `None` for an empty seat.
pub fn occupant_name(occupant: Occupant) -> Option<Text> {
    if occupant == Occupant::Computer {
        Some(THE_COMPUTER.into())
    } else {
        occupant.person().map(Text::from)
    }
}

/// Lists the players beside a picture, whose legend has the seats but can't show every name.
pub fn who_plays(table: &Table) -> Text {
    if table.is_crowd() {
        return Text::default();
    }
    let roster = table.roster.iter().map(|entry| match occupant_name(entry.occupant) {
        Some(who) => text!("{seat} {who}", seat = entry.seat, who),
        None => text!("{seat} empty", seat = entry.seat),
    });
    text!("Seats: {seats}.", seats = commas(roster))
}

/// "extend the deadline by 12 hours".
pub fn respite_name(respite: Respite) -> Text {
    match respite {
        Respite::Extend(Term::For(length)) => text!("extend the deadline by {length}", length),
        Respite::Extend(Term::Until(end)) => {
            text!("extend the deadline to {end}", end = Span::Date(end))
        }
        Respite::Pause(Term::For(length)) => text!("pause the game for {length}", length),
        Respite::Pause(Term::Until(end)) => {
            text!("pause the game until {end}", end = Span::Date(end))
        }
    }
}

/// A motion's name, such as "resign for Black".
pub fn motion_name(motion: Motion) -> Text {
    match motion {
        Motion::Resign(side) => text!("resign for {side}", side),
        Motion::Tie => text!("agree a tie"),
        Motion::Continue => text!("play on"),
        Motion::Accept => text!("accept the count"),
        Motion::Respite(respite) => respite_name(respite),
        Motion::Count => text!("stop play and count"),
        Motion::Set => text!("change the settings"),
        Motion::Order | Motion::Amend(_) => text!("allow the moderator's order"),
    }
}

/// An open motion's name, with any settings that it would change.
pub fn open_motion(table: &Table, motion: Motion) -> Text {
    match (motion, table.proposed_changes()) {
        (Motion::Set, Some(changes)) => {
            text!("change to {changes}", changes = changes::listed(changes))
        }
        _ => motion_name(motion),
    }
}

/// The command that votes for a motion.
pub fn vote_command(motion: Motion) -> &'static str {
    match motion {
        Motion::Resign(_) => "resign",
        Motion::Tie => "tie",
        Motion::Continue => "continue",
        Motion::Accept => "accept",
        _ => "agree",
    }
}

/// A line for each motion that has votes.
pub fn tallies(table: &Table) -> Text {
    let mut lines = Text::default();
    for ballot in table.ballots().iter().filter(|ballot| !ballot.voters.is_empty()) {
        if table.is_crowd() {
            lines.line(crowd::tally(table, ballot.motion));
            continue;
        }
        let (motion, all) =
            (open_motion(table, ballot.motion), table.electorate(ballot.motion).len());
        let (votes, who) = (ballot.voters.len(), list(ballot.voters.keys().copied()));
        lines.line(text!("Votes to {motion}: {votes} of {all} ({who}).", motion, votes, all, who));
    }
    lines
}

pub fn button(table: &Table, question: Serial, line: &str, label: &str, tone: Tone) -> Button {
    let id = Press { game: table.id, question, line: line.to_owned() }.id();
    Button { label: label.to_owned(), id, tone, seat: None }
}

pub fn vote_button(table: &Table, motion: Motion) -> Option<Button> {
    let (label, tone) = match motion {
        Motion::Resign(Team::Black) => ("Resign for Black", Tone::Grave),
        Motion::Resign(Team::White) => ("Resign for White", Tone::Grave),
        Motion::Tie => ("Agree to a tie", Tone::Neutral),
        Motion::Continue => ("Play on", Tone::Neutral),
        Motion::Accept => ("Accept the count", Tone::Inviting),
        Motion::Respite(Respite::Extend(_)) => ("Agree to the extension", Tone::Inviting),
        Motion::Respite(Respite::Pause(_)) => ("Agree to the pause", Tone::Inviting),
        Motion::Count => ("Agree to count", Tone::Neutral),
        Motion::Set => ("Agree to the change", Tone::Neutral),
        Motion::Order | Motion::Amend(_) => ("Agree to the order", Tone::Neutral),
    };
    Some(button(table, table.ballot(motion)?.question, vote_command(motion), label, tone))
}

/// A button for each open motion.
pub fn vote_buttons(table: &Table) -> Vec<Button> {
    table.ballots().iter().filter_map(|ballot| vote_button(table, ballot.motion)).collect()
}

/// The present position, with nothing marked.
pub fn scene(table: &Table, subtitle: &str, overlay: Overlay) -> Scene {
    let title = match table.settings.practice {
        true => format!("Practice · {subtitle}"),
        false => format!("Game {} · {subtitle}", table.id),
    };
    let legend = if table.is_crowd() { Vec::new() } else { table.settings.seats.clone() };
    Scene { overlay, ..Scene::new(title, table.position.clone(), legend) }
}

/// A round, and the position that it left.
pub fn round_scene(table: &Table, subtitle: &str, round: &Resolved, after: &Position) -> Scene {
    Scene {
        position: after.clone(),
        moves: Some(round.moves.clone()),
        removed: round.outcome.removed.clone(),
        ..scene(table, subtitle, Overlay::None)
    }
}

pub fn picture(table: &Table, name: &str, scene: Scene) -> Enclosure {
    Enclosure::Picture { name: format!("game-{}-{name}.png", table.id), scene: Box::new(scene) }
}
