//! Reads a JSON record.

use std::collections::HashMap;
use std::fmt::Display;
use std::str::FromStr;

use super::bounded::Json;
use super::claims::{DEAD, HANDICAP, KOMI, TO_MOVE};
use super::error::excerpt;
use super::{Heading, Record, RecordError};
use crate::game::{Changed, Changes, Komi, MOST_IN_A_CROWD, RuleSet};
use rules::{Collision, Colour, Colours, MOST_ROUNDS_IN_A_GAME, Move, Point, Position, Seat, Size};

/// The largest whole number that every reader of JSON holds exactly.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;
/// The limit on JSON values in `rounds`: the list, each round, and a name and a move for each player.
const MOST_IN_ROUNDS: usize = 1 + MOST_ROUNDS_IN_A_GAME * (1 + 2 * MOST_IN_A_CROWD);

/// The limit on JSON values under any other key: enough for a stone of every colour on every point.
const MOST_IN_OTHERS: usize = 40_000;

/// Keys that this release doesn't know are ignored.
const KEYS: [&str; 15] = [
    "version",
    "board",
    "seats",
    "setup",
    "first_round",
    "to_move",
    "rounds",
    "settings",
    "result",
    "game",
    "name",
    "players",
    "state",
    "deadline",
    "changes",
];

pub(super) fn read(text: &str, rules: Option<RuleSet>) -> Result<Record, RecordError> {
    let keys = KEYS.map(|key| (key, if key == "rounds" { MOST_IN_ROUNDS } else { MOST_IN_OTHERS }));
    let written = Json::object(text, &keys)
        .map_err(|error| RecordError::whole(format!("its JSON is wrong: {error}")))?;
    match written.get("version").whole_number() {
        Some(1..=3) => {}
        Some(newer @ 4..) => {
            let cause = format!("it is version {newer}, and this release reads up to 3: upgrade");
            return Err(RecordError::whole(cause));
        }
        _ => return Err(RecordError::whole(r#"it needs "version": 1"#)),
    }
    let (size, seats) = (size(written.get("board"))?, seats(written.get("seats"))?);
    let start = setup(size, written.get("setup"))
        .map_err(|why| RecordError::whole(format!("in the setup, {why}")))?;
    let Json::List(rounds) = written.get("rounds") else {
        return Err(RecordError::whole(r#"it needs a list of "rounds""#));
    };
    let first = first_round(&written)?;
    let names = HashMap::from_iter(written.get("seats").items().iter().map(Json::text).zip(0..));
    let rounds = (first..).zip(rounds).map(|(number, moves)| round(number, moves, &seats, &names));
    let (rounds, heading) = (rounds.collect::<Result<_, _>>()?, heading(&written));
    let mut record =
        Record { rounds, rounds_before: first as u32 - 1, heading, ..Record::new(seats, start) };
    record.claims.rules = rules;
    read_claims(&mut record, &written)?;
    // A crowd's lobby has no seat until someone joins.
    if record.seats.is_empty() && !record.rules().is_for_a_crowd() {
        return Err(RecordError::whole(r#"it needs a list of "seats", such as black-red"#));
    }
    Ok(record)
}

fn first_round(written: &Json) -> Result<usize, RecordError> {
    let Some(first) = written.given("first_round") else { return Ok(1) };
    let first =
        first.whole_number().filter(|it| (1..=MOST_ROUNDS_IN_A_GAME as u64 + 1).contains(it));
    let wrong = || format!(r#""first_round" is a number from 1 to {MOST_ROUNDS_IN_A_GAME}"#);
    first.map(|it| it as usize).ok_or_else(|| RecordError::whole(wrong()))
}

fn read_claims(record: &mut Record, written: &Json) -> Result<(), RecordError> {
    let (claims, settings, size) =
        (&mut record.claims, written.get("settings"), record.start.size());
    if let Some(rules) = settings.given("rules") {
        let wanted = ("rule set", "fractional, turns, classic or community");
        claims.rules =
            claims.or_note_unreadable(wanted, rules, RuleSet::named(rules.text().trim()));
    }
    if let Some(collision) = settings.given("collision") {
        // The rounds can't be replayed without it.
        let wrong = || RecordError::whole(r#""collision" is merge, cancel or majority"#);
        claims.collision = Some(Collision::named(collision.text()).ok_or_else(wrong)?);
    }
    if let Some(komi) = settings.given("komi") {
        claims.komi =
            claims.or_note_unreadable(KOMI, komi, Komi::named(komi.to_string().trim_matches('"')));
    }
    if let Some(repeats) = settings.given("repeats") {
        let read = repeats.whole_number().filter(|it| (2..=100).contains(it)).map(|it| it as u32);
        claims.repeats =
            claims.or_note_unreadable(("repeats", "a number from 2 to 100"), repeats, read);
    }
    if let Some(team) = written.given("to_move") {
        claims.to_move = claims.or_note_unreadable(TO_MOVE, team, team.text().parse().ok());
    }
    if record.heading.ending == "count" {
        let mut dead = Vec::new();
        for stone in written.get("result").given("dead").map_or(&[][..], Json::as_list) {
            let point = stone.text().parse().ok().filter(|&point| size.contains(point));
            dead.extend(claims.or_note_unreadable(DEAD, stone, point));
        }
        claims.dead = Some(dead);
    }
    let Some(handicap) = settings.given("handicap") else { return Ok(()) };
    let stones = claims.or_note_unreadable(
        HANDICAP,
        handicap,
        handicap.whole_number().and_then(|it| it.try_into().ok()),
    );
    record.take_handicap(stones.unwrap_or(0), handicap)
}

/// No result depends on the heading, so whatever can't be read is left out.
fn heading(written: &Json) -> Heading {
    let word = |value: &Json| value.text().trim().to_lowercase();
    let player = |(seat, player): &(Json, Json)| {
        Some((seat.text().parse().ok()?, player.get("name").text().to_owned()))
    };
    let players =
        if let Json::Object(players) = written.get("players") { &players[..] } else { &[] };
    Heading {
        game: written.get("game").whole_number().filter(|&it| it <= LARGEST_NUMBER).unwrap_or(0),
        name: written.get("name").text().to_owned(),
        players: players.iter().filter_map(player).collect(),
        stage: word(written.get("state")).replace("paused", "playing"),
        ending: word(written.get("result").get("reason")),
        winner: written.get("result").get("winner").text().parse().ok(),
        deadline: written.get("deadline").text().parse().ok(),
        changes: written.get("changes").items().iter().filter_map(changed).collect(),
    }
}

fn changed(written: &Json) -> Option<Changed> {
    let changes = |key: &str| {
        let (Json::Object(pairs), mut changes) = (written.get(key), Changes::default()) else {
            return None;
        };
        pairs.iter().try_for_each(|(key, value)| changes.set(key.text(), value.text())).ok()?;
        Some(changes)
    };
    let round = written.get("round").whole_number()?.try_into().ok()?;
    Some(Changed {
        round,
        settings: changes("settings")?,
        before: changes("before").unwrap_or_default(),
    })
}

fn size(board: &Json) -> Result<Size, RecordError> {
    let side = |key: &str| u8::try_from(board.get(key).whole_number()?).ok();
    let size = side("width").zip(side("height")).and_then(|(x, y)| Size::new(x, y).ok());
    size.ok_or_else(|| RecordError::whole(r#""board" needs a "width" and a "height" from 2 to 50"#))
}

fn seats(list: &Json) -> Result<Vec<Seat>, RecordError> {
    let mut seats: Vec<Seat> = Vec::new();
    for name in list.items() {
        let seat =
            parsed(name).map_err(|why| RecordError::whole(format!("in the seats, {why}")))?;
        if seats.contains(&seat) {
            return Err(RecordError::whole(format!("seat {seat} is listed twice")));
        }
        seats.push(seat);
    }
    Ok(seats)
}

fn setup(size: Size, stones: &Json) -> Result<Position, String> {
    let stones = match stones {
        Json::Null => return Ok(Position::empty(size)),
        Json::Object(stones) => stones,
        _ => return Err(r#"each stone is written like "A1": ["black", "red"]"#.to_owned()),
    };
    let stone = |(point, colours): &(Json, Json)| -> Result<(Point, Colours), String> {
        let point: Point = parsed(point)?;
        let Json::List(colours) = colours else {
            return Err(format!("{point} needs a list of colours"));
        };
        let colours = colours.iter().map(parsed::<Colour>).collect::<Result<_, _>>();
        Ok((point, colours.map_err(|why| format!("at {point}, {why}"))?))
    };
    let stones: Vec<_> = stones.iter().map(stone).collect::<Result<_, _>>()?;
    Position::with_stones(size, stones).map_err(|why| why.to_string())
}

/// The moves come in the order of `seats`. `names` has each one's place, by the record's spelling.
fn round(
    number: usize,
    written: &Json,
    seats: &[Seat],
    names: &HashMap<&str, usize>,
) -> Result<Vec<(Seat, Move)>, RecordError> {
    let Json::Object(written) = written else {
        let example = r#"a round is written like {"black-red": "D4"}"#;
        return Err(RecordError::in_round(number, example));
    };
    let mut plays = vec![None; seats.len()];
    for (name, play) in written {
        let name = name.text();
        let wrong = |why: &str| RecordError::at(number, name, why);
        // Nearly always a seat is spelt as in the list, and looking that up is quicker than parsing.
        let index = (names.get(name).copied())
            .or_else(|| name.parse().ok().and_then(|seat| seats.iter().position(|&it| it == seat)))
            .ok_or_else(|| wrong(r#"it is not in the record's "seats""#))?;
        if plays[index].is_some() {
            return Err(wrong("it has two moves"));
        } else if !matches!(play, Json::Null) {
            plays[index] = Some(parsed(play).map_err(|why| wrong(&why))?);
        }
    }
    let mut moves = Vec::with_capacity(written.len());
    moves.extend(seats.iter().zip(plays).filter_map(|(&seat, play)| Some((seat, play?))));
    Ok(moves)
}

fn parsed<T: FromStr<Err: Display>>(value: &Json) -> Result<T, String> {
    let parsed = value.text().parse();
    parsed.map_err(|why| format!("{} can't be read: {why}", excerpt(&value.to_string())))
}
