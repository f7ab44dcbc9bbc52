//! Whole games on 9x9 with four seats, no komi, and the colours changed after each game. A game is
//! counted as it stands at its first repeated position.
//!
//! Its arguments are the number of games, the computer's level, and one or more opponents:
//! `random`, `toucher`, `flat`, `regret`, `gnugo` (from the path), or another level.

mod common;
#[path = "strength/gnu_go.rs"]
mod gnu_go;

use std::sync::atomic::{AtomicU64, Ordering};

use fastrand::Rng;
use fractional_go_computer::{
    Board, Colours, Count, Method, PASS, PLAYOUTS, Point, Situation, TEAMS, choose,
};
use gnu_go::GnuGo;

/// No game has come near it.
const MOST_ROUNDS: usize = 300;

#[derive(Clone, Copy)]
enum Player {
    Search(Method, u32),
    /// Any point but its own eyes.
    Random,
    /// The same, but next to an opposing stone if it can.
    Toucher,
    GnuGo,
}

/// From the computer's side.
struct Result {
    lead: i16,
    /// The rounds in which both its seats played a stone, and those in which they collided.
    pairs: u32,
    collisions: u32,
}

/// The moves of a team's two seats.
fn moves(player: Player, situation: &Situation, seats: [usize; 2], random: &mut Rng) -> [Point; 2] {
    let (board, team) = (situation.board(), situation.seats[seats[0]] & TEAMS);
    let mut points = board.empty_points().to_vec();
    points.retain(|&point| !board.is_eye(point, team));
    match player {
        Player::Search(method, playouts) => {
            return seats.map(|seat| choose(situation, seat, (method, playouts), random.u64(..)));
        }
        Player::GnuGo => return GnuGo::start(random.u32(1..1 << 30)).two_moves(&board, team),
        Player::Toucher if points.iter().any(|&it| touches(&board, it, team)) => {
            points.retain(|&it| touches(&board, it, team));
        }
        Player::Toucher | Player::Random => {}
    }
    seats.map(|_| random.choice(&points).copied().unwrap_or(PASS))
}

fn touches(board: &Board, point: Point, team: Colours) -> bool {
    board.grid().neighbours(point).iter().any(|&it| board.at(it) & TEAMS & !team != 0)
}

fn play(computer: Player, opponent: Player, game: u64) -> Result {
    let (mut situation, mut random) = (common::start(9, 4), Rng::with_seed(game));
    let (ours, theirs, sign) =
        if game.is_multiple_of(2) { ([0, 1], [2, 3], 1) } else { ([2, 3], [0, 1], -1) };
    let (mut board, mut pairs, mut collisions) = (situation.board(), 0, 0);
    while !situation.earlier.contains(&situation.stones) && situation.earlier.len() < MOST_ROUNDS {
        let own = moves(computer, &situation, ours, &mut random);
        let other = moves(opponent, &situation, theirs, &mut random);
        if !own.contains(&PASS) {
            pairs += 1;
            collisions += u32::from(own[0] == own[1]);
        }
        let stones = ours.iter().chain(&theirs).map(|&seat| situation.seats[seat]);
        board.resolve(&Vec::from_iter(own.into_iter().chain(other).zip(stones)));
        situation.earlier.push(std::mem::replace(&mut situation.stones, board.stones()));
    }
    Result { lead: sign * Count::default().take(&board), pairs, collisions }
}

/// Wilson's 95% interval, in percent.
fn interval(wins: f64, games: f64) -> (f64, f64) {
    let z: f64 = 1.96;
    let spread = z * (wins * (games - wins) / games + z * z / 4.0).sqrt();
    let bound = |sign: f64| 100.0 * (wins + z * z / 2.0 + sign * spread) / (games + z * z);
    (bound(-1.0), bound(1.0))
}

fn report(name: &str, games: u64, computer: Player, opponent: Player) {
    let next = AtomicU64::new(0);
    let take = || Some(next.fetch_add(1, Ordering::Relaxed)).filter(|&game| game < games);
    let some = || Vec::from_iter(std::iter::from_fn(take).map(|it| play(computer, opponent, it)));
    let results: Vec<Result> = std::thread::scope(|scope| {
        let workers = [scope.spawn(some), scope.spawn(some)];
        workers.into_iter().flat_map(|it| it.join().expect("a game is played out")).collect()
    });
    let sum = |part: fn(&Result) -> f64| results.iter().map(part).sum::<f64>();
    let wins = sum(|it| f64::from(it.lead > 0));
    let (low, high) = interval(wins, games as f64);
    println!(
        "against {name}: won {wins} of {games} ({low:.1}% to {high:.1}%), by {:.1} on average, and \
         collided with itself in {:.1}% of rounds",
        sum(|it| it.lead.into()) / games as f64,
        100.0 * sum(|it| it.collisions.into()) / sum(|it| it.pairs.into()),
    );
}

fn main() {
    let mut arguments: Vec<String> =
        std::env::args().skip(1).filter(|it| it != "--bench").collect();
    if arguments.is_empty() {
        arguments = ["200", "1", "random", "toucher", "flat"].map(String::from).into();
    }
    let level = |word: &str| PLAYOUTS[word.parse::<usize>().expect("a level or an opponent") - 1];
    let (games, playouts) =
        (arguments[0].parse().expect("a number of games"), level(&arguments[1]));
    for name in &arguments[2..] {
        let opponent = match name.as_str() {
            "random" => Player::Random,
            "toucher" => Player::Toucher,
            "flat" => Player::Search(Method::Flat, playouts),
            "regret" => Player::Search(Method::RegretMatching, playouts),
            "gnugo" => Player::GnuGo,
            other => Player::Search(Method::DecoupledUct, level(other)),
        };
        report(name, games, Player::Search(Method::DecoupledUct, playouts), opponent);
    }
}
