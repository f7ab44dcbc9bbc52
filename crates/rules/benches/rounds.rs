//! Resolving a round: games of random moves, with 6 seats on 19x19 and with 100 on 50x50.
//!
//! Give a file's name to have the games written there, one record to a line, for another engine.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use fractional_go_rules::{Colour, History, Move, Point, Position, Seat, Size, Team};
use serde_json::json;

const GAMES: u64 = 100;

type Game = Vec<Vec<(Seat, Move)>>;

fn game(size: Size, seats: &[Seat], rounds: usize, seed: u64) -> Game {
    let (mut position, mut random) = (Position::empty(size), fastrand::Rng::with_seed(seed));
    let round = |_| {
        let empty: Vec<Point> = size.points().filter(|&at| position.at(at).is_empty()).collect();
        let mut choose = || random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at));
        let moves: Vec<_> = seats.iter().map(|&seat| (seat, choose())).collect();
        position.resolve(&moves).expect("only empty points are chosen");
        moves
    };
    (0..rounds).map(round).collect()
}

/// The median time for a round, of 21 runs through all the games.
fn time(games: &[Game], mut play: impl FnMut(&Game)) -> Duration {
    let run = |_| {
        let began = Instant::now();
        games.iter().for_each(&mut play);
        began.elapsed() / games.iter().map(Vec::len).sum::<usize>() as u32
    };
    let mut times: Vec<Duration> = (0..21).map(run).collect();
    times.sort_unstable();
    times[times.len() / 2]
}

/// Prints the times, and gives the games' records.
fn measure(size: Size, seats: &[Seat], rounds: usize, rules: &str) -> String {
    let games: Vec<Game> = (0..GAMES).map(|seed| game(size, seats, rounds, seed)).collect();
    let alone = time(&games, |game| {
        let mut position = Position::empty(size);
        game.iter().for_each(|moves| drop(black_box(position.resolve(moves))));
    });
    let with_repetition = time(&games, |game| {
        let mut history = History::new(Position::empty(size));
        for moves in game {
            let mut position = history.present().clone();
            drop(black_box((position.resolve(moves), history.repeat_of(&position))));
            history.push(position);
        }
    });
    println!(
        "{size}: a round takes {alone:.2?}, or {with_repetition:.2?} with the check for repetition"
    );

    let record = |game: &Game| {
        let rounds: Vec<_> = game.iter().map(|moves| BTreeMap::from_iter(moves.clone())).collect();
        let board = json!({"width": size.width(), "height": size.height()});
        let record = json!({"version": 3, "board": board, "seats": seats, "settings": {"rules": rules}, "rounds": rounds});
        format!("{record}\n")
    };
    games.iter().map(record).collect()
}

fn main() -> Result<(), Box<dyn std::error::Error>> {
    let of =
        |team: Team| Colour::seconds().take(3).filter_map(move |colour| Seat::new(team, colour));
    let six: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
    let pairs = (1..=50).flat_map(|number| Team::BOTH.map(|team| Seat::plain(team, number)));
    let crowd: Vec<Seat> = pairs.flatten().collect();
    let records = measure(Size::STANDARD, &six, 120, "fractional")
        + &measure(Size::new(50, 50)?, &crowd, 50, "community");

    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    Ok(path.map_or(Ok(()), |path| std::fs::write(path, records))?)
}
