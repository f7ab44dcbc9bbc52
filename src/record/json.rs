use std::fmt;

use serde::Deserialize;
use serde::de::{MapAccess, Visitor};
use serde_json::Value;

use super::error::excerpt;
use super::{Claims, Record, RecordError};
use crate::game::Komi;
use crate::rules::{Colour, Colours, Move, Point, Position, Seat, Size};

pub(super) const VERSION: u64 = 1;

/// A record as it was written. Keys that this release doesn't know are ignored.
#[derive(Deserialize)]
#[serde(expecting = "a record: an object with version, board, seats and rounds")]
struct Written {
    version: Option<Value>,
    board: Option<Value>,
    seats: Option<Value>,
    setup: Option<Pairs>,
    rounds: Option<Vec<Pairs>>,
    #[serde(default)]
    settings: Value,
    #[serde(default)]
    result: Value,
}

/// An object's entries, with any that are repeated.
#[derive(Deserialize)]
#[serde(untagged)]
enum Pairs {
    Object(#[serde(deserialize_with = "entries")] Vec<(String, Value)>),
    Other(serde::de::IgnoredAny),
}

fn entries<'de, D: serde::Deserializer<'de>>(from: D) -> Result<Vec<(String, Value)>, D::Error> {
    struct Entries;
    impl<'de> Visitor<'de> for Entries {
        type Value = Vec<(String, Value)>;

        fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
            f.write_str("an object")
        }

        fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Self::Value, A::Error> {
            std::iter::from_fn(|| map.next_entry().transpose()).collect()
        }
    }
    from.deserialize_map(Entries)
}

pub(super) fn read(text: &str) -> Result<Record, RecordError> {
    if !text.trim_start().starts_with('{') {
        return Err(RecordError::whole(
            "it is neither a JSON record, which starts with {, nor SGF",
        ));
    }
    let written: Written = serde_json::from_str(text)
        .map_err(|error| RecordError::whole(format!("its JSON is wrong: {error}")))?;
    match written.version.as_ref().and_then(number) {
        Some(VERSION) => {}
        Some(newer @ 2..) => {
            let cause = format!("it is version {newer}, and this release reads version 1: upgrade");
            return Err(RecordError::whole(cause));
        }
        _ => return Err(RecordError::whole(r#"it needs "version": 1"#)),
    }
    let counted = written.result["reason"] == "count";
    let claims = Claims {
        komi: Komi::named(written.settings["komi"].to_string().trim_matches('"')),
        dead: counted.then(|| Vec::deserialize(&written.result["dead"]).unwrap_or_default()),
    };
    let size = size(written.board.as_ref())?;
    let seats = seats(written.seats.as_ref())?;
    let start = written.setup.map_or(Ok(Position::empty(size)), |stones| setup(size, stones))?;
    let rounds =
        written.rounds.ok_or_else(|| RecordError::whole(r#"it needs a list of "rounds""#))?;
    let rounds = (1..).zip(rounds).map(|(number, moves)| round(number, moves, &seats));
    Ok(Record {
        rounds: rounds.collect::<Result<_, _>>()?,
        seats,
        start,
        edits: Vec::new(),
        claims,
    })
}

/// `19`, `19.0` or `"19"`.
fn number(value: &Value) -> Option<u64> {
    let number = value.as_f64().or_else(|| value.as_str()?.trim().parse().ok())?;
    (number.fract() == 0.0 && number >= 0.0).then_some(number as u64)
}

fn size(board: Option<&Value>) -> Result<Size, RecordError> {
    let side = |key: &str| u8::try_from(number(board?.get(key)?)?).ok();
    let size = side("width").zip(side("height")).and_then(|(x, y)| Size::new(x, y).ok());
    size.ok_or_else(|| RecordError::whole(r#""board" needs a "width" and a "height" from 2 to 25"#))
}

fn seats(list: Option<&Value>) -> Result<Vec<Seat>, RecordError> {
    let list = list.and_then(Value::as_array).filter(|list| !list.is_empty());
    let list =
        list.ok_or_else(|| RecordError::whole(r#"it needs a list of "seats", such as black-red"#))?;
    let mut seats: Vec<Seat> = Vec::new();
    for name in list {
        let seat =
            parsed(name).map_err(|why| RecordError::whole(format!("in the seats, {why}")))?;
        if seats.contains(&seat) {
            return Err(RecordError::whole(format!("seat {seat} is listed twice")));
        }
        seats.push(seat);
    }
    Ok(seats)
}

fn setup(size: Size, stones: Pairs) -> Result<Position, RecordError> {
    let wrong = |why: String| RecordError::whole(format!("in the setup, {why}"));
    let Pairs::Object(stones) = stones else {
        return Err(wrong(r#"each stone is written like "A1": ["black", "red"]"#.to_owned()));
    };
    let stone = |(point, colours): (String, Value)| -> Result<(Point, Colours), String> {
        let point: Point = parsed(&Value::String(point))?;
        let colours = colours.as_array().ok_or(format!("{point} needs a list of colours"))?;
        let colours = colours.iter().map(parsed::<Colour>).collect::<Result<_, _>>();
        Ok((point, colours.map_err(|why| format!("at {point}, {why}"))?))
    };
    let stones: Vec<_> = stones.into_iter().map(stone).collect::<Result<_, _>>().map_err(wrong)?;
    Position::with_stones(size, stones).map_err(|why| wrong(why.to_string()))
}

fn round(number: usize, written: Pairs, seats: &[Seat]) -> Result<Vec<(Seat, Move)>, RecordError> {
    let Pairs::Object(written) = written else {
        return Err(RecordError::in_round(
            number,
            r#"a round is written like {"black-red": "D4"}"#,
        ));
    };
    let mut moves: Vec<(Seat, Move)> = Vec::new();
    for (name, play) in written {
        let wrong = |why: &str| RecordError::at(number, &name, why);
        let seat = name.parse().ok().filter(|seat| seats.contains(seat));
        let seat = seat.ok_or_else(|| wrong(r#"it is not in the record's "seats""#))?;
        if moves.iter().any(|&(moved, _)| moved == seat) {
            return Err(wrong("it has two moves"));
        } else if !play.is_null() {
            moves.push((seat, parsed(&play).map_err(|why| wrong(&why))?));
        }
    }
    moves.sort_by_key(|(seat, _)| seats.iter().position(|listed| listed == seat));
    Ok(moves)
}

fn parsed<T: std::str::FromStr<Err: fmt::Display>>(value: &Value) -> Result<T, String> {
    let parsed = value.as_str().unwrap_or_default().parse();
    parsed.map_err(|why| format!("{} can't be read: {why}", excerpt(&value.to_string())))
}
