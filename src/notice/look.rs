//! Answers to questions about a game. None changes it, and none can see a pending move.

use super::news::{because, how_to_join, lobby_buttons, offer_button, summary};
use super::phrases::{
    counted, game_name, list, open_until, period, picture, points, position_after, roster, scene,
    some, tallies, team, thread, timing, unit, vote_buttons,
};
use super::refusal::{illegal, no_such_seat};
use super::round::{consequence, explain, in_atari};
use super::{Enclosure, Kind, Message, Names, Span, Text, ending, text};
use crate::command::Lens;
use crate::game::{GameId, Holder, Phase, Resolved, Table};
use crate::record::{Record, Replay, ReplayedRound};
use crate::render::{self, Overlay, Scene};
use crate::rules::{Chain, IllegalMove, Move, Position, Seat, Team};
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
    let secret_round = table.round().is_some() && table.turns.is_none();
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

pub fn no_such_round(table: &Table) -> Text {
    let (unit, last) = (unit(table), table.rounds_played);
    text!("That {} hasn't been played. Ask for one from 0, the start, to {}.", unit, last)
}

/// A position, after `round` unless it is the start. The error says why it can't be shown so.
pub fn board(
    table: &Table,
    position: Position,
    round: Option<&Resolved>,
    lens: Lens,
    as_text: bool,
) -> Result<Message, Text> {
    let number = round.map_or(0, |round| round.number);
    let mut text = text!("**Game {}**: {}.", table.id, position_after(table, number));
    let in_game = |colour| table.settings.seats.iter().any(|seat| seat.colours().contains(colour));
    let (overlay, chains): (Overlay, Vec<Chain>) = match lens {
        Lens::Whole => (Overlay::None, Vec::new()),
        Lens::Teams => (Overlay::Teams, Vec::new()),
        Lens::Colour(colour) if !in_game(colour) => {
            let seats = list(table.settings.seats.clone());
            return Err(text!(
                "Nobody plays {} in game {}. Its seats are {}.",
                colour,
                table.id,
                seats
            ));
        }
        Lens::Colour(colour) => {
            let mut chains = position.chains(colour);
            chains.sort_by_cached_key(|chain| position.liberties(chain).len());
            text.add(text!("It has {} of {}.", counted(chains.len(), "chain"), colour));
            (Overlay::Colour(colour), chains)
        }
        Lens::Stone(point) if !position.size().contains(point) => {
            return Err(illegal(IllegalMove::OffBoard(point, position.size())));
        }
        Lens::Stone(point) if position.at(point).is_empty() => {
            return Err(text!("There is no stone at {}. Name a stone to see its chains.", point));
        }
        Lens::Stone(point) => {
            text.add(text!("The stone at {} is {}.", point, position.at(point)));
            let chains =
                position.at(point).iter().filter_map(|colour| position.chain(point, colour));
            (Overlay::Stone(point), chains.collect())
        }
    };
    let most = if matches!(lens, Lens::Stone(_)) { 80 } else { 10 };
    for chain in chains.iter().take(MOST_LINES) {
        let liberties = position.liberties(chain);
        let word = if liberties.len() == 1 { "liberty" } else { "liberties" };
        let free = text!("{} {}: {}", liberties.len(), word, some(liberties.clone(), most));
        text.line(text!(
            "- The {} chain at {} has {}",
            chain.colour,
            some(chain.stones.clone(), most),
            free
        ));
    }
    text.line(
        (chains.len() > MOST_LINES).then(|| text!("- and {} more", chains.len() - MOST_LINES)),
    );

    let subtitle =
        if number == 0 { "the start".to_owned() } else { format!("{} {number}", unit(table)) };
    let scene = Scene {
        position,
        moves: round.map(|round| round.moves.clone()),
        removed: round.map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, &subtitle, overlay)
    };
    if as_text {
        text.line(Span::Plain(render::text_list(&scene).trim_end().to_owned()));
        return Ok(Message::new(Kind::Info, text));
    }
    Ok(Message::new(Kind::Info, text).with(picture(table, &format!("board-{number}"), scene)))
}

pub fn score(table: &Table) -> Message {
    let text = text!(
        "**Game {}**, after {}. {}",
        table.id,
        counted(table.rounds_played, unit(table)),
        ending::provisional(table)
    );
    Message::new(Kind::Info, text).with(ending::territory(table, "count", table.dead()))
}

/// What some rounds would do, ending in `position`.
pub fn tried(table: &Table, rounds: &[ReplayedRound], position: Position) -> Message {
    let mut text = text!("**What if**, in game {}. Nothing here is a move.", table.id);
    for (number, round) in (table.round_number()..).zip(rounds) {
        let moves = list(round.moves.iter().map(|&(seat, play)| text!("{} {}", seat, play)));
        text.paragraph(text!("In {} {}: {}.", unit(table), number, moves));
        let story = explain(&round.moves, &round.outcome);
        text.line(if story.is_empty() {
            text!("Nothing collides, and nothing is captured.")
        } else {
            story
        });
        if let Some(repeat) = round.repeat.filter(|_| table.turns.is_none()) {
            text.line(text!(
                "That is {} again. {}",
                position_after(table, repeat.round),
                consequence(table, repeat)
            ));
        }
    }
    text.line(in_atari(&position));
    let with_passes = |round: &ReplayedRound| {
        let seats = table.settings.seats.iter().filter(|seat| seat.second().is_some());
        let silent = seats.filter(|&&seat| round.moves.iter().all(|&(moved, _)| moved != seat));
        round.moves.iter().copied().chain(silent.map(|&seat| (seat, Move::Pass))).collect()
    };
    let scene = Scene {
        position,
        moves: rounds.last().map(with_passes),
        removed: rounds.last().map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..scene(table, "what if", Overlay::None)
    };
    Message::new(Kind::Info, text).with(picture(table, "what-if", scene))
}

/// A record's rounds with their reasons, and its count.
pub fn replayed(record: &Record, replay: &Replay) -> Text {
    let (mut text, seats) = (Text::default(), record.seats());
    let takes_turns = seats.iter().all(|seat| seat.second().is_none());
    for (number, round) in (1_u32..).zip(replay.rounds()) {
        let moves =
            seats.iter().filter_map(|&seat| match round.moves.iter().find(|it| it.0 == seat) {
                Some(&(_, play)) => Some(text!("{} {}", seat, play)),
                None => (!takes_turns).then(|| text!("{} missed", seat)),
            });
        text.line(text!(
            "{} {}: {}.",
            if takes_turns { "Move" } else { "Round" },
            number,
            list(moves)
        ));
        text.line(explain(&round.moves, &round.outcome));
        let repeat = round.repeat.filter(|_| !takes_turns);
        text.line(
            repeat.map(|repeat| text!("This repeats the position of round {}.", repeat.round)),
        );
    }
    let dead = record.claims.dead.clone().unwrap_or_default();
    let count = replay.position().without(dead.iter().copied()).count();
    text.paragraph(ending::count_so_far(&count, &dead, record.claims.komi.unwrap_or_default()));
    text
}

pub fn cannot_try(table: &Table, seat: Seat, why: Option<IllegalMove>) -> Text {
    match why {
        Some(why) => text!("I can't try that move for {}. {}", seat, illegal(why)),
        None => no_such_seat(table, seat),
    }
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
