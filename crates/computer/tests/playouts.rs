//! The computer's own board, held to the reference resolver.

#[allow(dead_code, reason = "each crate uses a part of it")]
#[path = "../../rules/tests/rules/board.rs"]
mod board;

use fractional_go_computer::{Board, Count, Grid, PASS};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::{Colour, Colours, Move, Point, Position, Seat, Size};

use crate::board::{random_moves, seats};

fn all_colours() -> impl Iterator<Item = Colour> {
    [Colour::Black, Colour::White].into_iter().chain(Colour::seconds())
}

fn bits(stone: Colours) -> u16 {
    all_colours().enumerate().map(|(bit, colour)| u16::from(stone.contains(colour)) << bit).sum()
}

fn stones(position: &Position) -> Vec<u16> {
    position.size().points().map(|point| bits(position.at(point))).collect()
}

fn grid(size: Size) -> Grid {
    Grid { width: size.width(), height: size.height() }
}

fn play_both(mut position: Position, seats: &[Seat], random: &mut fastrand::Rng) {
    let grid = grid(position.size());
    let at = |point: Point| grid.point(point.column(), point.row());
    let (start, mut board) = (position.clone(), Board::new(grid, &stones(&position)));
    let first = board.clone();
    // The second game is on a board that has been reset, as each playout's is.
    for _ in 0..2 {
        for _ in 0..3 * grid.area() / seats.len() + 10 {
            let moves = random_moves(random, &position, seats);
            let plain = |&(seat, play): &(Seat, Move)| {
                (play.point().map_or(PASS, at), bits(seat.colours()))
            };
            board.resolve(&Vec::from_iter(moves.iter().map(plain)));
            position.resolve(&moves).unwrap();
            assert_eq!(board.stones(), stones(&position), "after {moves:?}");
        }
        let teams = position.count().teams;
        let lead = teams.black.points() as i16 - teams.white.points() as i16;
        assert_eq!(Count::default().take(&board), lead);
        assert_eq!(board.fingerprint(), Board::new(grid, &board.stones()).fingerprint());
        assert_eq!(board.empty_points().len(), grid.area() - position.stones().count());
        position = start.clone();
        board.reset_to(&first);
    }
}

fn sizes() -> impl Strategy<Value = Size> {
    let side = || prop_oneof![8 => 2..=9_u8, 1 => 2..=25_u8];
    (side(), side()).prop_map(|(width, height)| Size::new(width, height).unwrap())
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn it_plays_and_counts_whole_games_alike(size in sizes(), pairs in 1..=10_usize, seed: u64) {
        play_both(Position::empty(size), &seats(2 * pairs), &mut fastrand::Rng::with_seed(seed));
    }

    #[test]
    fn it_starts_alike_from_stones_set_up_with_no_liberties(size in sizes(), seed: u64) {
        let (mut random, seats) = (fastrand::Rng::with_seed(seed), seats(4));
        let mut stones = Vec::from_iter(size.points().map(|it| (it, random.choice(&seats).unwrap().colours())));
        stones.retain(|_| random.u8(..8) > 0);
        play_both(Position::with_stones(size, stones).unwrap(), &seats, &mut random);
    }
}

#[test]
fn the_largest_board_fits_with_every_colour() {
    let size = Size::new(25, 25).unwrap();
    play_both(Position::empty(size), &seats(20), &mut fastrand::Rng::with_seed(1));
    // One chain with as many liberties as any can have.
    let comb = size.points().filter(|it| it.column() % 2 == 0 || it.row() == 0);
    let comb = Position::with_stones(size, comb.map(|it| (it, seats(2)[0].colours()))).unwrap();
    play_both(comb, &seats(6), &mut fastrand::Rng::with_seed(2));
}
