//! Answers to questions about a game. None changes it, and none can see a pending move.

use super::news::because;
use super::phrases::{
    counted, game_name, open_until, period, points, roster, tallies, team, thread, timing, unit,
    vote_buttons,
};
use super::seating::{how_to_join, lobby_buttons, offer_button, summary};
use super::{Enclosure, Kind, Message, Names, Span, Text, ending, text};
use crate::game::{GameId, Holder, Phase, Table};
use crate::rules::{Seat, Team};
use crate::time::Time;

/// Lines in a list of games, chains or events. What is cut is counted, or attached.
pub const MOST_LINES: usize = 15;

/// One line of a game's log.
#[derive(Debug, Clone)]
pub struct LogLine {
    pub at: Time,
    pub text: Text,
    /// A person's own words, such as a moderator's reason.
    pub words: Option<String>,
}

/// `moved` is who has moved, unless the game hides that.
pub fn status(table: &Table, moved: Option<&[Seat]>, now: Time) -> Message {
    let mut text = text!("**Game {}**: {}", table.id, summary(table));
    let secret_round = table.round().is_some() && !table.is_classic();
    text.line(roster(table, false, |seat| match (table.lock(seat), moved) {
        (Some(lock), _) => text!("locked **{}**", lock.play),
        _ if !secret_round || table.holder(seat) == Ok(Holder::Empty) => Text::default(),
        (None, Some(moved)) => if moved.contains(&seat) { "moved" } else { "waiting" }.into(),
        (None, None) => Text::default(),
    }));
    text.paragraph(match &table.phase {
        Phase::Lobby => how_to_join(table),
        Phase::Playing(_) => timing(table),
        Phase::Counting(_) => ending::how_to_count(table),
        Phase::Over(it) => text!(
            "It is over, after {}. {}",
            counted(table.rounds_played, unit(table)),
            ending::result(table, it)
        ),
    });
    if secret_round && moved.is_none() {
        text.line(text!("In this game, who has moved is secret too."));
    } else if table.round().is_some() {
        let clock =
            |side: Team| Some(text!("{} has {}", team(side), period(table.time_saved(side, now)?)));
        text.line(
            clock(Team::Black).zip(clock(Team::White)).map(|(b, w)| text!("{} and {}.", b, w)),
        );
    }
    let dead = table.dead();
    text.line((!dead.is_empty()).then(|| text!("Marked dead: {}.", points(&dead))));
    text.line(tallies(table));

    let offers =
        table.seats_where(Holder::is_on_offer).into_iter().flat_map(|it| offer_button(table, it));
    let buttons = match table.phase {
        Phase::Lobby => lobby_buttons(table),
        Phase::Over(_) => Vec::new(),
        _ => vote_buttons(table).into_iter().chain(offers).collect(),
    };
    Message::new(Kind::Info, text).with_buttons(buttons)
}

/// `tables` are the first of `total` games.
pub fn games(tables: &[&Table], total: usize, public: bool) -> Message {
    let mut text = match (total, public) {
        (0, true) => text!("No game is going here. `!new` opens one."),
        (0, false) => text!(
            "You have no game going. Take a seat with `!join` in a game's thread, or open one with `!new`."
        ),
        (_, true) => text!("**Games here**"),
        (_, false) => text!("**Your games**"),
    };
    for table in tables {
        let free = table.seats_where(Holder::is_on_offer).len();
        let state = match table.phase {
            Phase::Lobby => text!("a lobby."),
            Phase::Counting(_) => text!("counting {}", open_until(table)),
            _ => text!("{} {} {}", unit(table), table.round_number(), open_until(table)),
        };
        let name = text!("{} {}", game_name(table), table.settings.size);
        text.line(text!("- Game {} in {}, {}: {}", table.id, thread(table.id), name, state));
        text.add((free > 0).then(|| text!("{} on offer.", counted(free, "seat"))));
    }
    text.line((total > tables.len()).then(|| text!("- and {} more", total - tables.len())));
    Message::new(Kind::Info, text)
}

/// The latest lines, and all of them in a file if there are more.
pub fn log(game: GameId, lines: &[LogLine], names: &impl Names) -> Message {
    let line = |line: &LogLine| {
        let mut text = text!("- {}: {}", Span::Date(line.at), line.text.clone().hushed());
        text.add(because(line.words.as_deref()));
        text
    };
    let earlier = lines.len().saturating_sub(MOST_LINES);
    let mut text = text!("**Game {}'s log**", game);
    text.push(
        (earlier > 0).then(|| text!(": the last {} lines. The file has them all.", MOST_LINES)),
    );
    lines[earlier..].iter().for_each(|it| text.line(line(it)));
    let message = Message::new(Kind::Info, text);
    if earlier == 0 {
        return message;
    }
    let content = lines.iter().map(|it| line(it).plain(names) + "\n").collect();
    message.with(Enclosure::Document { name: format!("game-{game}-log.txt"), content })
}

/// A game's record, as SGF too if it is ordinary Go, and once it is over as an animation.
pub fn record(table: &Table, json: String, sgf: Option<String>, animated: bool) -> Message {
    let name = |extension: &str| format!("game-{}.{extension}", table.id);
    let title = format!("Game {}", table.id);
    let animation =
        animated.then(|| Enclosure::Animation { name: name("gif"), title, record: json.clone() });
    let sgf = sgf.map(|content| Enclosure::Document { name: name("sgf"), content });
    let message = Message::new(Kind::Record, ending::record_note(table));
    let message = message.with(Enclosure::Document { name: name("json"), content: json });
    sgf.into_iter().chain(animation).fold(message, Message::with)
}
