//! Resolving a round: 19x19, 6 seats, 120-round games of random moves.
//!
//! Give a file's name to have the games written there, one record to a line, for another engine.

use std::collections::BTreeMap;
use std::hint::black_box;
use std::time::{Duration, Instant};

use fractional_go_rules::{Colour, History, Move, Point, Position, Seat, Size, Team};
use serde_json::json;

const GAMES: u64 = 100;
const ROUNDS: u32 = 120;

type Game = Vec<Vec<(Seat, Move)>>;

fn game(seats: &[Seat], seed: u64) -> Game {
    let (mut position, mut random) =
        (Position::empty(Size::STANDARD), fastrand::Rng::with_seed(seed));
    let round = |_| {
        let empty: Vec<Point> =
            Size::STANDARD.points().filter(|&at| position.at(at).is_empty()).collect();
        let mut choose = || random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at));
        let moves: Vec<_> = seats.iter().map(|&seat| (seat, choose())).collect();
        position.resolve(&moves).expect("only empty points are chosen");
        moves
    };
    (0..ROUNDS).map(round).collect()
}

/// The median time for a round, of 21 runs through all the games.
fn time<G>(games: &[G], mut play: impl FnMut(&G)) -> Duration {
    let run = |_| {
        let began = Instant::now();
        games.iter().for_each(&mut play);
        began.elapsed() / (GAMES as u32 * ROUNDS)
    };
    let mut times: Vec<Duration> = (0..21).map(run).collect();
    times.sort_unstable();
    times[times.len() / 2]
}

fn main() -> std::io::Result<()> {
    let of =
        |team: Team| Colour::seconds().take(3).filter_map(move |colour| Seat::new(team, colour));
    let seats: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
    let games: Vec<Game> = (0..GAMES).map(|seed| game(&seats, seed)).collect();

    let alone = time(&games, |game| {
        let mut position = Position::empty(Size::STANDARD);
        game.iter().for_each(|moves| drop(black_box(position.resolve(moves))));
    });
    let with_repetition = time(&games, |game| {
        let mut history = History::new(Position::empty(Size::STANDARD));
        for moves in game {
            let mut position = history.present().clone();
            drop(black_box((position.resolve(moves), history.repeat_of(&position))));
            history.push(position);
        }
    });
    println!("a round: {alone:.2?}\na round, with the check for repetition: {with_repetition:.2?}");

    let record = |game: &Game| {
        let rounds: Vec<_> = game.iter().map(|moves| BTreeMap::from_iter(moves.clone())).collect();
        format!(
            "{}\n",
            json!({"version": 1, "board": {"width": 19, "height": 19}, "seats": seats, "rounds": rounds})
        )
    };
    let path = std::env::args().skip(1).find(|argument| !argument.starts_with('-'));
    path.map_or(Ok(()), |path| std::fs::write(path, games.iter().map(record).collect::<String>()))
}
