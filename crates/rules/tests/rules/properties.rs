use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rules::{Colour, Colours, Move, Position, Seat, Size};

use crate::board::{random_moves, seats, turned};

type Rounds = Vec<Vec<(Seat, Move)>>;

/// Random games on any board and for any number of seats. Most boards are small, to be crowded.
fn games() -> impl Strategy<Value = (Size, Rounds)> {
    let side = || prop_oneof![4 => 2..=7_u8, 1 => 2..=25_u8];
    (side(), side(), 1..=10_usize, any::<u64>()).prop_map(|(width, height, pairs, seed)| {
        let size = Size::new(width, height).unwrap();
        let (mut position, mut random) = (Position::empty(size), fastrand::Rng::with_seed(seed));
        let mut round = |_| {
            let moves = random_moves(&mut random, &position, &seats(2 * pairs));
            position.resolve(&moves).unwrap();
            moves
        };
        (size, (0..25).map(&mut round).collect())
    })
}

fn play(size: Size, rounds: &Rounds, change: impl Fn(Seat, Move) -> (Seat, Move)) -> Position {
    let mut position = Position::empty(size);
    for moves in rounds {
        let moves: Vec<_> = moves.iter().map(|&(seat, play)| change(seat, play)).collect();
        position.resolve(&moves).unwrap();
    }
    position
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 150, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default()
    })]

    #[test]
    fn the_order_of_moves_changes_nothing((size, rounds) in games(), seed: u64) {
        let (mut one, mut other) = (Position::empty(size), Position::empty(size));
        for moves in rounds {
            let mut shuffled = moves.clone();
            fastrand::Rng::with_seed(seed).shuffle(&mut shuffled);
            prop_assert_eq!(one.resolve(&moves), other.resolve(&shuffled));
            prop_assert_eq!(&one, &other);
        }
    }

    #[test]
    fn turning_the_board_changes_nothing((size, rounds) in games(), symmetry in 1..8_u8) {
        let (turned_size, turn) = turned(size, symmetry);
        let plain = play(size, &rounds, |seat, play| (seat, play));
        let turned = play(turned_size, &rounds, |seat, play| {
            (seat, play.point().map_or(play, |at| Move::Play(turn(at))))
        });
        prop_assert!(size.points().all(|at| plain.at(at) == turned.at(turn(at))));
        prop_assert_eq!(plain.count(), turned.count());
    }

    #[test]
    fn swapping_the_teams_changes_nothing((size, rounds) in games()) {
        let plain = play(size, &rounds, |seat, play| (seat, play));
        let swapped = play(size, &rounds, |seat, play| {
            (Seat::new(seat.team().other(), seat.second().unwrap()).unwrap(), play)
        });
        let swap = |colour: Colour| colour.team().map_or(colour, |team| team.other().colour());
        prop_assert!(size.points().all(|at| plain.at(at).iter().map(swap).collect::<Colours>() == swapped.at(at)));
        prop_assert_eq!(plain.count().teams.black, swapped.count().teams.white);
    }

    #[test]
    fn no_chain_is_left_without_a_liberty((size, rounds) in games()) {
        let mut position = Position::empty(size);
        for moves in rounds {
            position.resolve(&moves).unwrap();
            let colours = [Colour::Black, Colour::White].into_iter().chain(Colour::seconds());
            for chain in colours.flat_map(|colour| position.chains(colour)) {
                prop_assert!(!position.liberties(&chain).is_empty(), "{chain:?}");
            }
        }
    }
}
