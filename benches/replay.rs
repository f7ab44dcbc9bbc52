//! `arbiter replay --json` as a whole process, on 19x19 games of six seats and random moves.
//!
//! Give another build's path to have it timed in turn with this one, and its output compared.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::time::{Duration, Instant};

use rules::{Colour, Move, Point, Position, Seat, Size, Team};
use serde_json::json;

/// How many records one process is given, and how many rounds each has.
const LOADS: [(u64, usize); 4] = [(1, 120), (100, 120), (1, 1000), (1, 5000)];
const RUNS: usize = 31;

fn record(seed: u64, rounds: usize) -> String {
    let of = |team| Colour::seconds().take(3).filter_map(move |colour| Seat::new(team, colour));
    let seats: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
    let mut position = Position::empty(Size::STANDARD);
    let mut random = fastrand::Rng::with_seed(seed);
    let round = |_| {
        let empty: Vec<Point> =
            Size::STANDARD.points().filter(|&at| position.at(at).is_empty()).collect();
        let mut choose = || random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at));
        let moves: Vec<_> = seats.iter().map(|&seat| (seat, choose())).collect();
        position.resolve(&moves).expect("only empty points are chosen");
        BTreeMap::from_iter(moves)
    };
    let rounds: Vec<_> = (0..rounds).map(round).collect();
    json!({"version": 1, "board": {"width": 19, "height": 19}, "seats": seats, "rounds": rounds})
        .to_string()
}

/// How long one process took, and what it printed.
fn replay(program: &Path, files: &[PathBuf]) -> std::io::Result<(Duration, Vec<u8>)> {
    let began = Instant::now();
    let output = Command::new(program).args(["replay", "--json"]).args(files).output()?;
    let took = began.elapsed();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    Ok((took, output.stdout))
}

fn median(mut times: Vec<Duration>) -> Duration {
    times.sort_unstable();
    times[times.len() / 2]
}

fn main() -> std::io::Result<()> {
    let own = Path::new(env!("CARGO_BIN_EXE_arbiter"));
    let other = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    let folder = tempfile::tempdir()?;
    for (records, rounds) in LOADS {
        let mut files = Vec::new();
        for seed in 0..records {
            let file = folder.path().join(format!("{rounds}-{seed}.json"));
            std::fs::write(&file, record(seed, rounds))?;
            files.push(file);
        }
        let (mut own_times, mut other_times) = (Vec::new(), Vec::new());
        for _ in 0..RUNS {
            let (took, printed) = replay(own, &files)?;
            own_times.push(took);
            if let Some(other) = &other {
                let (took, expected) = replay(Path::new(other), &files)?;
                assert!(printed == expected, "the two builds print different results");
                other_times.push(took);
            }
        }
        let took = median(own_times);
        print!("{records} of {rounds} rounds: {took:.2?}");
        if other.is_some() {
            let before = median(other_times);
            print!(
                "; the other build {before:.2?}, {:.2} times that",
                before.div_duration_f64(took)
            );
        }
        println!();
    }
    Ok(())
}
