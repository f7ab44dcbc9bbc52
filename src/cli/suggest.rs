//! What the computer would play in a record's last position.

use std::collections::{BTreeMap, BTreeSet};
use std::io::Write;
use std::panic::resume_unwind;
use std::path::PathBuf;

use serde::Serialize;

use super::Failure;
use super::replay::read_record;
use game::computer_view::View;
use game::record::{Record, RecordError, Replay};
use game::{Level, SettingError, seat_in_turn};
use rules::{Move, Point, Seat};

#[derive(clap::Args)]
pub struct Arguments {
    /// A game record: JSON, SGF or a list of moves
    record: PathBuf,
    /// Print one line of JSON
    #[arg(long)]
    json: bool,
    /// A seat to move for. It can be given several times [default: all that are to move]
    #[arg(long = "seat", value_name = "SEAT")]
    seats: Vec<Seat>,
    /// The same seed gives the same answer
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,
    /// 1, 2 or 3
    #[arg(long, value_name = "N", default_value = "2", value_parser = level)]
    level: Level,
}

#[derive(Serialize)]
struct Suggestion {
    moves: BTreeMap<Seat, Move>,
    dead: Vec<Point>,
}

fn level(number: &str) -> Result<Level, &'static str> {
    Level::named(number).ok_or("the levels are 1, 2 and 3")
}

pub fn run(arguments: &Arguments) -> Result<(), Failure> {
    let Arguments { record: path, seed, level, .. } = arguments;
    let wrong = |error: RecordError| format!("{}: {error}", path.display());
    let record = read_record(path)?;
    let replay = record.replay().map_err(wrong)?;
    if let Some(seat) = arguments.seats.iter().find(|seat| !record.seats().contains(seat)) {
        let seats = listed(record.seats());
        return Err(format!("{} has no seat {seat}. Its seats are {seats}", path.display()).into());
    }
    let can_play = record.rules().has_set_seats() && !replay.position().size().is_large();
    let seats = match (can_play, arguments.seats.is_empty()) {
        (true, true) => to_move(&record, &replay),
        (true, false) => arguments.seats.clone(),
        // It can still find the dead stones.
        (false, true) => Vec::new(),
        (false, false) => {
            return Err(format!("{}: {}", path.display(), SettingError::NotForComputer).into());
        }
    };

    let view = View::of_record(&record, &replay);
    let mut output = std::io::stdout();
    std::thread::scope(|scope| {
        let dead = scope.spawn(|| view.dead_stones(*level, *seed));
        let mut moves = BTreeMap::new();
        // A large board takes seconds for each seat, so each move is shown as it is found.
        for seat in BTreeSet::from_iter(seats) {
            let play = view.choose(seat, *level, *seed);
            moves.insert(seat, play);
            if !arguments.json {
                writeln!(output, "{seat}: {play}")?;
            }
        }
        let dead = dead.join().unwrap_or_else(|panic| resume_unwind(panic));
        let last_line = match dead.as_slice() {
            _ if arguments.json => serde_json::to_string(&Suggestion { moves, dead })?,
            [] => "dead stones: none".to_owned(),
            dead => format!("dead stones: {}", listed(dead)),
        };
        Ok(writeln!(output, "{last_line}")?)
    })
}

fn listed(items: &[impl ToString]) -> String {
    items.iter().map(ToString::to_string).collect::<Vec<_>>().join(", ")
}

fn to_move(record: &Record, replay: &Replay) -> Vec<Seat> {
    if !replay.takes_turns {
        return record.seats().to_vec();
    }
    seat_in_turn(record.seats(), record.to_move(), replay.history.rounds()).into_iter().collect()
}
