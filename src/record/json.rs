//! Reads a JSON record.

use std::fmt::Display;
use std::str::FromStr;

use serde::Deserialize;

use super::bounded::Json;
use super::error::excerpt;
use super::{Claims, Record, RecordError};
use crate::game::Komi;
use crate::rules::{Colour, Colours, MOST_ROUNDS_IN_A_GAME, Move, Point, Position, Seat, Size};

pub(super) const VERSION: u64 = 1;

/// Each team has seats with a second colour and seats with none, and a record may mix them.
const MOST_SEATS: usize = 4 * Seat::MAX_PER_TEAM as usize;
/// The list, each round, and in each round a name and a move for each seat.
const MOST_IN_ROUNDS: usize = 1 + MOST_ROUNDS_IN_A_GAME * (1 + 2 * MOST_SEATS);

/// A record as it was written. Keys that this release doesn't know are ignored.
#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a, 'a: 'de"))]
struct Written<'a> {
    version: Json<'a>,
    board: Json<'a>,
    seats: Json<'a>,
    setup: Json<'a>,
    #[serde(deserialize_with = "Json::at_most::<_, MOST_IN_ROUNDS>")]
    rounds: Json<'a>,
    settings: Json<'a>,
    result: Json<'a>,
}

pub(super) fn read(text: &str) -> Result<Record, RecordError> {
    if !text.trim_start().starts_with('{') {
        return Err(RecordError::whole(
            "it is neither a JSON record, which starts with {, nor SGF",
        ));
    }
    let written: Written = serde_json::from_str(text)
        .map_err(|error| RecordError::whole(format!("its JSON is wrong: {error}")))?;
    match written.version.whole_number() {
        Some(VERSION) => {}
        Some(newer @ 2..) => {
            let cause = format!("it is version {newer}, and this release reads version 1: upgrade");
            return Err(RecordError::whole(cause));
        }
        _ => return Err(RecordError::whole(r#"it needs "version": 1"#)),
    }
    let (size, seats) = (size(&written.board)?, seats(&written.seats)?);
    let start = setup(size, &written.setup)
        .map_err(|why| RecordError::whole(format!("in the setup, {why}")))?;
    let Json::List(rounds) = &written.rounds else {
        return Err(RecordError::whole(r#"it needs a list of "rounds""#));
    };
    let names = written.seats.items();
    let rounds = (1..).zip(rounds).map(|(number, moves)| round(number, moves, &seats, names));
    let rounds = rounds.collect::<Result<_, _>>()?;
    Ok(Record { seats, start, rounds, edits: Vec::new(), claims: claims(&written) })
}

fn claims(written: &Written) -> Claims {
    let komi = Komi::named(written.settings.get("komi").to_string().trim_matches('"'));
    let counted = written.result.get("reason").text() == "count";
    let dead = written.result.get("dead").items().iter().map(parsed).collect::<Result<_, _>>();
    Claims { komi, dead: counted.then(|| dead.unwrap_or_default()) }
}

fn size(board: &Json) -> Result<Size, RecordError> {
    let side = |key: &str| u8::try_from(board.get(key).whole_number()?).ok();
    let size = side("width").zip(side("height")).and_then(|(x, y)| Size::new(x, y).ok());
    size.ok_or_else(|| RecordError::whole(r#""board" needs a "width" and a "height" from 2 to 25"#))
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
    if seats.is_empty() {
        return Err(RecordError::whole(r#"it needs a list of "seats", such as black-red"#));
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

/// The moves come in the order of `seats`. `names` are those seats as the record spells them.
fn round(
    number: usize,
    written: &Json,
    seats: &[Seat],
    names: &[Json],
) -> Result<Vec<(Seat, Move)>, RecordError> {
    let Json::Object(written) = written else {
        let example = r#"a round is written like {"black-red": "D4"}"#;
        return Err(RecordError::in_round(number, example));
    };
    let mut plays = [None; MOST_SEATS];
    for (name, play) in written {
        let name = name.text();
        let wrong = |why: &str| RecordError::at(number, name, why);
        // Nearly always a seat is spelt as in the list, and comparing is quicker than parsing.
        let index = (names.iter().position(|listed| listed.text() == name))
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
