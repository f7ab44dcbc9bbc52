//! A typed list's rounds. They are played as they are read, so that a mistake is named with its line.

use super::words::Word;
use crate::game::{RuleSet, seat_in_turn};
use crate::record::{Record, RecordError};
use crate::rules::{History, MOST_ROUNDS_IN_A_GAME, Move, Seat};

/// One number and the moves that follow it, or one line of moves in a list with no numbers.
pub struct Entry {
    pub number: Option<u32>,
    line: usize,
    moves: Vec<Typed>,
}

#[derive(Clone, Copy)]
struct Typed {
    seat: Option<Seat>,
    /// Nothing is a miss.
    play: Option<Move>,
    line: usize,
}

/// Adds one line's words.
pub fn gather(entries: &mut Vec<Entry>, words: &[Word], line: usize) -> Result<(), String> {
    let mut seat = None;
    for word in words {
        match (word, entries.last_mut()) {
            (&Word::Number(number), _) if seat.is_none() => {
                entries.push(Entry { number: Some(number), line, moves: Vec::new() });
            }
            (&Word::Move(play), Some(entry)) if entry.number.is_some() || entry.line == line => {
                entry.moves.push(Typed { seat: seat.take(), play, line });
            }
            (&Word::Move(play), _) => {
                let moves = vec![Typed { seat: seat.take(), play, line }];
                entries.push(Entry { number: None, line, moves });
            }
            _ if seat.is_some() => break,
            _ => {
                seat =
                    Some(word.seat().ok_or(
                        "after the first round, a line has only a number, seats and moves",
                    )?)
            }
        }
        if entries.len() > MOST_ROUNDS_IN_A_GAME {
            return Err(format!("it has over {MOST_ROUNDS_IN_A_GAME} rounds"));
        }
    }
    seat.map_or(Ok(()), |seat| Err(format!("{seat} needs its move after it")))
}

pub fn play(record: &mut Record, entries: &[Entry], handicap: u8) -> Result<(), RecordError> {
    let is_plain = record.seats.iter().all(|seat| seat.second().is_none());
    let is_one_by_one = !entries.is_empty()
        && entries.iter().all(|it| matches!(it.moves[..], [Typed { seat: None, .. }]));
    if record.claims.rules.is_none() && is_one_by_one && !is_plain && record.seats.len() > 1 {
        record.claims.rules = Some(RuleSet::Turns);
    }
    let takes_turns = record.rules().takes_turns();
    record.take_handicap(handicap, format_args!("handicap={handicap}"))?;

    let mut history = History::starting_after(record.rounds_before, record.start.clone());
    // Some people count from 0.
    let from_zero = entries.first().is_some_and(|entry| entry.number == Some(0));
    let mut last = None;
    for entry in entries {
        let round = record.rounds_played() + 1;
        let number = entry.number.map(|number| number.saturating_add(from_zero.into()));
        // Where seats take turns, people number either the moves or the lines.
        if let Some(number) =
            number.filter(|&it| it != round && Some(it) != last.map(|it: u32| it + 1))
        {
            return Err(misnumbered(number, last.map_or(round, |it| it + 1), last.is_none())
                .on_line(entry.line));
        }
        last = number;
        let moves = seated(record, entry, takes_turns)?;
        for moves in moves.chunks(if takes_turns { 1 } else { moves.len().max(1) }) {
            let round = record.rounds_played() as usize + 1;
            let played = Vec::from_iter(moves.iter().filter_map(|it| it.seat.zip(it.play)));
            if takes_turns && played.is_empty() {
                continue;
            }
            let mut position = history.present().clone();
            position.resolve(&played).map_err(|(seat, why)| {
                let line =
                    moves.iter().find(|it| it.seat == Some(seat)).map_or(entry.line, |it| it.line);
                RecordError::at(round, seat, why).on_line(line)
            })?;
            let repeats = record.claims.repeats.unwrap_or(2);
            let stops =
                !takes_turns && history.repeat_of(&position).is_some_and(|it| it.time >= repeats);
            record.heading.stage = if stops { "counting".to_owned() } else { String::new() };
            history.push(position);
            record.rounds.push(played);
            record.claims.to_move = None;
        }
    }
    Ok(())
}

fn misnumbered(number: u32, due: u32, is_first: bool) -> RecordError {
    RecordError::whole(match is_first && due == 1 {
        true => format!(
            "it starts at round {number}. Add the earlier rounds, or their position with lines like: setup black-red C3 D4"
        ),
        false => format!("it is numbered {number}, and {due} comes next"),
    })
}

/// An entry's moves, each with its seat, in the order in which they are played.
fn seated(record: &Record, entry: &Entry, takes_turns: bool) -> Result<Vec<Typed>, RecordError> {
    let (seats, mut moves) = (&record.seats, entry.moves.clone());
    let wrong = |line: usize, why: String| {
        RecordError::in_round(record.rounds_played() as usize + 1, why).on_line(line)
    };
    let place = |seat: Option<Seat>| seats.iter().position(|&it| Some(it) == seat);
    if moves.iter().any(|it| it.seat.is_some()) {
        for (index, typed) in moves.iter().enumerate() {
            let why = match typed.seat {
                None => "name the seat before every move, or before none".to_owned(),
                Some(seat) if place(typed.seat).is_none() => {
                    format!("{seat} is not among the seats")
                }
                Some(seat) if moves[..index].iter().any(|it| it.seat == typed.seat) => {
                    format!("{seat} has two moves")
                }
                Some(_) => continue,
            };
            return Err(wrong(typed.line, why));
        }
        if !takes_turns {
            moves.sort_by_key(|it| place(it.seat));
        }
    } else if moves.len() == seats.len() {
        moves.iter_mut().zip(seats).for_each(|(typed, &seat)| typed.seat = Some(seat));
        if takes_turns {
            let order = in_turn(seats);
            moves.sort_by_key(|typed| order.iter().position(|&it| Some(it) == typed.seat));
        }
    } else if takes_turns && (1..seats.len()).contains(&moves.len()) {
        let order = in_turn(seats);
        let last =
            record.rounds.last().and_then(|moves| order.iter().position(|&it| it == moves[0].0));
        let due = seat_in_turn(seats, record.to_move(), record.rounds_played());
        let next =
            last.map_or(order.iter().position(|&it| Some(it) == due).unwrap_or(0), |it| it + 1);
        moves
            .iter_mut()
            .zip(order.iter().cycle().skip(next))
            .for_each(|(typed, &seat)| typed.seat = Some(seat));
    } else {
        let (count, seats) = (moves.len(), seats.len());
        let line = moves.get(seats).map_or(entry.line, |surplus| surplus.line);
        return Err(wrong(
            line,
            format!(
                "the {seats} seats need a move each, and it has {count}. Write pass for a pass, and - for a miss"
            ),
        ));
    }
    Ok(moves)
}

/// The teams alternate, from the one that is listed first.
fn in_turn(seats: &[Seat]) -> Vec<Seat> {
    let place = |seat: &Seat| {
        let team = seat.team();
        let within = seats.iter().filter(|it| it.team() == team).position(|it| it == seat);
        (within, team != seats[0].team())
    };
    let mut order = seats.to_vec();
    order.sort_by_key(place);
    order
}
