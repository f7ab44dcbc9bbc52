//! A typed list's rounds. They are played as they are read, so that an error can give its line.

use super::words::Word;
use crate::game::{Refusal, RuleSet, check_turn, seat_in_turn};
use crate::record::{Record, RecordError};
use rules::{History, MOST_ROUNDS_IN_A_GAME, Move, Seat, Team};

/// One number and the moves that follow it, or one line of moves in a list with no numbers.
pub struct Entry {
    pub number: Option<u32>,
    line: usize,
    moves: Vec<Typed>,
}

#[derive(Clone, Copy)]
struct Typed {
    seat: Option<Seat>,
    /// `None` is a miss.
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

/// A list's rounds, as far as they have been played.
struct Player<'a> {
    record: &'a mut Record,
    history: History,
    rules: RuleSet,
    /// The line on which the seat to move had a miss. That is an error if another move follows.
    missed: Option<usize>,
}

pub fn play(record: &mut Record, entries: &[Entry], handicap: u8) -> Result<(), RecordError> {
    let is_one_by_one = !entries.is_empty()
        && entries.iter().all(|it| matches!(it.moves[..], [Typed { seat: None, .. }]));
    if record.claims.rules.is_none()
        && is_one_by_one
        && record.has_second_colours()
        && record.seats.len() > 1
    {
        record.claims.rules = Some(RuleSet::Turns);
    }
    record.take_handicap(handicap, format_args!("handicap={handicap}"))?;
    let (history, rules) =
        (History::starting_after(record.rounds_before, record.start.clone()), record.rules());
    if rules.takes_turns() && record.seats[0].team() == Team::White {
        record.claims.to_move.get_or_insert(Team::White);
    }
    let mut player = Player { record, history, rules, missed: None };

    // Some people count from 0.
    let from_zero = entries.first().is_some_and(|entry| entry.number == Some(0));
    let mut last: Option<u32> = None;
    for entry in entries {
        let round = player.history.rounds() + 1;
        let number = entry.number.map(|number| number.saturating_add(from_zero.into()));
        // Where seats take turns, people number either the moves or the lines.
        if let Some(number) = number.filter(|&it| it != round && Some(it) != last.map(|it| it + 1))
        {
            return Err(misnumbered(number, last.map_or(round, |it| it + 1)).on_line(entry.line));
        }
        last = number;
        let moves = seated(player.record, entry, rules.takes_turns())?;
        if rules.takes_turns() {
            moves.into_iter().try_for_each(|typed| player.take_turn(typed))?;
        } else {
            player.play_round(&moves)?;
        }
    }
    Ok(())
}

impl Player<'_> {
    fn take_turn(&mut self, typed: Typed) -> Result<(), RecordError> {
        let record = &*self.record;
        let due = seat_in_turn(&record.seats, record.to_move(), record.rounds_played())
            .unwrap_or(record.seats[0]);
        let seat = typed.seat.unwrap_or(due);
        let Some(play) = typed.play else {
            self.missed = self.missed.or((seat == due).then_some(typed.line));
            return Ok(());
        };
        if let Some(line) = self.missed {
            return Err(RecordError::whole(format!(
                "{due} has no move. Where seats take turns, write pass"
            ))
            .on_line(line));
        } else if seat != due {
            let why = format!(
                "{play} is in the place of {seat}, and it is the turn of {due}. Look for a move that is missing, or say who starts with to_move"
            );
            return Err(RecordError::whole(why).on_line(typed.line));
        }
        let why = match check_turn((self.rules, &record.seats), &self.history, seat, play) {
            Ok(()) => return self.play_round(&[Typed { seat: Some(seat), ..typed }]),
            Err(Refusal::Illegal(why)) => why.to_string(),
            Err(Refusal::Superko { repeats, .. }) => {
                format!("{play} is banned by ko, as it repeats the position after move {repeats}")
            }
            Err(_) => format!("{play} is suicide, which ordinary Go doesn't allow"),
        };
        Err(RecordError::whole(why).on_line(typed.line))
    }

    fn play_round(&mut self, moves: &[Typed]) -> Result<(), RecordError> {
        let (record, mut position) = (&mut *self.record, self.history.present().clone());
        let played = Vec::from_iter(moves.iter().filter_map(|it| it.seat.zip(it.play)));
        position.resolve_with(record.collision(), &played).map_err(|(seat, why)| {
            let line = moves.iter().find(|it| it.seat == Some(seat)).map_or(0, |it| it.line);
            RecordError::at(record.rounds_played() as usize + 1, seat, why).on_line(line)
        })?;
        let repeat =
            if self.rules.takes_turns() { None } else { self.history.repeat_of(&position) };
        let stops = repeat.is_some_and(|it| it.time >= record.claims.repeats.unwrap_or(2));
        record.heading.stage = if stops { "counting".to_owned() } else { String::new() };
        self.history.push(position);
        record.rounds.push(played);
        record.claims.to_move = None;
        Ok(())
    }
}

/// An entry's moves in the order in which they are played. Each is given its seat, unless seats
/// take turns and the entry has too few moves to match them to the seats by position.
fn seated(record: &Record, entry: &Entry, takes_turns: bool) -> Result<Vec<Typed>, RecordError> {
    let (seats, mut moves) = (&record.seats, entry.moves.clone());
    let wrong = |line: usize, why: String| {
        RecordError::in_round(record.rounds_played() as usize + 1, why).on_line(line)
    };
    // A bullet's dash looks like a miss. Drop it if it makes one move too many, or precedes a
    // single turn.
    let is_lone_turn = takes_turns && moves.len() == 2;
    if moves.first().is_some_and(|it| it.play.is_none() && it.seat.is_none())
        && entry.number.is_none()
        && (moves.len() == seats.len() + 1 || is_lone_turn)
    {
        moves.remove(0);
    }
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
    } else if !takes_turns || !(1..seats.len()).contains(&moves.len()) {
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

/// The seats in the order of play: the teams alternate, starting with the one listed first.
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

fn misnumbered(number: u32, due: u32) -> RecordError {
    RecordError::whole(if number as usize > MOST_ROUNDS_IN_A_GAME {
        format!("no game has over {MOST_ROUNDS_IN_A_GAME} rounds")
    } else if due == 1 {
        format!(
            "it starts at round {number}. Add the earlier rounds, or their position with lines like: setup black-red C3 D4"
        )
    } else {
        format!("it is numbered {number}, and {due} comes next")
    })
}
