//! A game's status, log and record, and the list of games. Nothing here can see a pending move.

use crate::wording::counting::ending;
use crate::wording::phrases::{
    and_more, because, clocks, counted, deadline_of, game_title, kind_of_game, points, roster,
    round_name, rounds_played, tallies, thread, timing, vote_buttons,
};
use crate::wording::play::captures::in_atari;
use crate::wording::play::{changes, consent, repetition};
use crate::wording::seats::seating::{how_to_join, lobby_buttons, offer_button, summary, unusual};
use crate::wording::seats::{away, computer_seats, crowd};
use crate::wording::{Enclosure, Kind, Message, Names, Span, Text, text};
use game::time::Time;
use game::{GameId, Occupant, Phase, Stage, Table};
use rules::{Seat, Team};

/// The most lines in a list of games, chains or events. The rest are counted, or attached.
pub const MOST_LINES: usize = 15;

/// One line of a game's log.
#[derive(Debug, Clone)]
pub struct LogLine {
    pub id: i64,
    pub at: Time,
    pub text: Text,
    /// A person's own words, such as a moderator's reason.
    pub words: Option<String>,
}

/// `moved` is who has moved, unless the game hides that.
pub fn status(table: &Table, moved: Option<&[Seat]>, now: Time) -> Message {
    let mut text =
        text!("**{title}**: {about}.", title = game_title(table), about = summary(table));
    if table.stage() == Stage::Lobby {
        text.line(unusual(&table.settings));
    }
    let secret_round = table.round().is_some() && table.settings.rules.has_secret_moves();
    let label = |seat: Seat| match table.lock(seat) {
        Some(lock) => Some(text!("locked **{play}**", play = lock.play)),
        None if !secret_round || table.occupant(seat) == Ok(Occupant::Empty) => None,
        None => Some(if moved?.contains(&seat) { text!("moved") } else { text!("waiting") }),
    };
    text.line(if table.is_crowd() {
        crowd::status(table, moved)
    } else {
        roster(table, false, label)
    });
    text.paragraph(match &table.phase {
        Phase::Lobby => how_to_join(table),
        Phase::Playing(_) => timing(table),
        Phase::Counting(_) => ending::how_to_count(table),
        Phase::Over(it) => {
            let (rounds, result) = (rounds_played(table), ending::result(table, it));
            text!("It is over, after {rounds}. {result}", rounds, result)
        }
    });
    if table.is_under_way() && !table.settings.practice {
        text.line(computer_seats::terms(table));
    }
    if secret_round && moved.is_none() {
        text.line("In this game, who has moved is secret too.");
    }
    if table.round().is_some() {
        text.line(running_clocks(table, now));
        text.line(in_atari(&table.position));
        text.line((!table.threats.is_empty()).then(|| repetition::in_full(table, false)));
    }
    let dead = table.dead();
    text.line((!dead.is_empty()).then(|| text!("Marked dead: {dead}.", dead = points(&dead))));
    text.line(away::who_is_away(table));
    text.line(changes::coming(table));
    text.line(consent::awaited(table));
    text.line(tallies(table));

    let offers =
        table.seats_where(Occupant::is_on_offer).into_iter().flat_map(|it| offer_button(table, it));
    let buttons = match table.phase {
        Phase::Lobby => lobby_buttons(table),
        Phase::Over(_) => Vec::new(),
        _ => {
            vote_buttons(table).into_iter().chain(offers).chain(crowd::join_button(table)).collect()
        }
    };
    Message::new(Kind::Info, text).with_buttons(buttons)
}

/// Each side's time, in a game that has a time control.
fn running_clocks(table: &Table, now: Time) -> Option<Text> {
    let saved = |side| if table.settings.practice { None } else { table.time_saved(side, now) };
    let mut text = clocks(saved(Team::Black)?, saved(Team::White)?);
    let (side, most) = (table.to_move()?.team(), table.settings.time_control?.max_move);
    if table.clock.left(now) < saved(side)? && table.clock.left(now) <= most {
        text.add(text!(
            "A move may take at most {most}, so the deadline comes before {side}'s time runs out.",
            most,
            side
        ));
    }
    Some(text)
}

/// A server's games. `tables` and `damaged` are the first of `total`.
pub fn games(tables: &[&Table], damaged: &[GameId], total: usize) -> Message {
    let mut text = match total {
        0 => text!("No game is going here. `!new` opens one."),
        _ => text!("**Games here**"),
    };
    for table in tables {
        let state = match table.phase {
            Phase::Lobby => text!("a lobby."),
            Phase::Counting(_) => deadline_of(table, "counting"),
            _ => deadline_of(table, round_name(table, table.round_number())),
        };
        let (title, place, kind) = (game_title(table), thread(table.id), kind_of_game(table));
        text.line(text!("- {title} in {place}, {kind}: {state}", title, place, kind, state));
        let free = table.seats_where(Occupant::is_on_offer).len();
        text.add((free > 0).then(|| text!("{seats} on offer.", seats = counted(free, "seat"))));
        text.add(table.is_crowd().then_some("Anyone can join."));
    }
    for &game in damaged {
        text.line(damaged_line(game));
    }
    text.line(and_more(tables.len() + damaged.len(), total));
    Message::new(Kind::Info, text)
}

pub(crate) fn damaged_line(game: GameId) -> Text {
    text!("- Game {game} can't be read, so it waits until my host has mended that.", game)
}

fn log_line(line: &LogLine) -> Text {
    let (date, event) = (Span::Date(line.at), line.text.clone().hushed());
    let mut text = text!("- {date}: {event}", date, event);
    text.add(because(line.words.as_deref()));
    text
}

/// The `latest` lines come newest first. If they are more than fit, a file has the whole log.
pub fn log(game: GameId, latest: &[LogLine]) -> Message {
    let (count, mut message) =
        (MOST_LINES, Message::new(Kind::Info, text!("**Game {game}'s log**", game)));
    if latest.len() > count {
        message.text = text!(
            "**Game {game}'s log**: the last {count} lines. The file has them all.",
            game,
            count
        );
        message.enclosures.push(Enclosure::Log { game, last: latest[0].id });
    }
    for line in latest.iter().take(count).rev() {
        message.text.line(log_line(line));
    }
    message
}

pub fn log_file(game: GameId, lines: &[LogLine], names: &impl Names) -> Enclosure {
    let content = lines.iter().map(|line| log_line(line).plain(names) + "\n").collect();
    Enclosure::Document { name: format!("game-{game}-log.txt"), content }
}

pub fn record(table: &Table, animated: bool) -> Message {
    let record = Enclosure::Record { table: Box::new(table.clone()), animated };
    Message::new(Kind::Record, ending::record_note(table)).with(record)
}

/// A game's record, as SGF too if it is ordinary Go, and once it is over as an animation.
pub fn record_files(
    game: GameId,
    json: String,
    sgf: Option<String>,
    animated: bool,
) -> Vec<Enclosure> {
    let (name, title) =
        (|extension: &str| format!("game-{game}.{extension}"), format!("Game {game}"));
    let animation =
        animated.then(|| Enclosure::Animation { name: name("gif"), title, record: json.clone() });
    let sgf = sgf.map(|content| Enclosure::Document { name: name("sgf"), content });
    let json = Enclosure::Document { name: name("json"), content: json };
    [Some(json), sgf, animation].into_iter().flatten().collect()
}
