//! Repetition warnings, against a search of every joint move.

use std::collections::{BTreeMap, BTreeSet};

use rules::{History, Move, Point, Position, Seat, Size};

use crate::board::{board, moves, random_moves, seats};

/// For each earlier position that some joint move brings back with all its stones staying: its
/// earliest round, and every move that is part of doing so.
fn search(history: &History, seats: &[Seat]) -> BTreeMap<u32, BTreeSet<(Seat, Point)>> {
    let present = history.present();
    let empty = present.size().points().filter(|&at| present.at(at).is_empty());
    let choices: Vec<Move> = empty.map(Move::Play).chain([Move::Pass]).collect();
    let mut found = BTreeMap::<_, BTreeSet<_>>::new();
    for mut code in 0..choices.len().pow(seats.len() as u32) {
        let mut choose = |&seat: &Seat| {
            let play = choices[code % choices.len()];
            code /= choices.len();
            (seat, play)
        };
        let joint: Vec<(Seat, Move)> = seats.iter().map(&mut choose).collect();
        let mut after = present.clone();
        after.resolve(&joint).unwrap();
        let stones = joint.iter().filter_map(|&(seat, play)| Some((seat, play.point()?)));
        let all_stay = stones.clone().all(|(_, at)| !after.at(at).is_empty());
        if let Some(repeat) = history.repeat_of(&after).filter(|_| all_stay && after != *present) {
            found.entry(repeat.round).or_default().extend(stones);
        }
    }
    found
}

#[test]
fn warnings_match_a_search_of_all_joint_moves_on_tiny_boards() {
    let (mut warned, mut with_several_moves) = (0, 0);
    for (size, players, games) in
        [("2x2", 2, 60), ("2x2", 4, 60), ("3x2", 4, 40), ("3x3", 2, 40), ("2x2", 6, 6)]
    {
        for seed in 0..games {
            let (seats, mut random) = (seats(players), fastrand::Rng::with_seed(seed));
            let mut history = History::new(Position::empty(size.parse::<Size>().unwrap()));
            for _ in 0..14 {
                let mut position = history.present().clone();
                let mut moves = random_moves(&mut random, &position, &seats);
                moves.retain(|_| random.bool());
                position.resolve(&moves).unwrap();
                history.push(position);

                let threats = history.threats(&seats);
                let parts =
                    threats.iter().map(|it| (it.repeat.round, it.parts.iter().copied().collect()));
                assert_eq!(
                    parts.collect::<BTreeMap<_, _>>(),
                    search(&history, &seats),
                    "{size}, seed {seed}"
                );
                for threat in &threats {
                    let mut after = history.present().clone();
                    let named: Vec<_> =
                        threat.moves.iter().map(|&(seat, at)| (seat, Move::Play(at))).collect();
                    after.resolve(&named).unwrap();
                    assert_eq!(history.repeat_of(&after), Some(threat.repeat));
                    warned += 1;
                    with_several_moves += usize::from(named.len() > 1);
                }
            }
        }
    }
    assert!(
        warned > 200 && with_several_moves > 50,
        "{warned} warnings, {with_several_moves} of several moves"
    );
}

#[test]
#[rustfmt::skip]
fn two_kos_at_once_make_one_warning_with_both_moves() {
    let mut position = board(
        ".  Xr Og .  . .  Xg Or .
         Xr Og .  Og . Xg Or .  Or
         .  Xr Og .  . .  Xg Or .");
    let mut history = History::new(position.clone());
    position.resolve(&moves("black-red C2, black-green H2")).unwrap();
    history.push(position);

    let threats = history.threats(&seats(4));
    assert_eq!(threats.len(), 1);
    assert_eq!(format!("{:?}", threats[0].moves), "[(white-red, G2), (white-green, B2)]");
    assert_eq!((threats[0].repeat.round, threats[0].repeat.time), (0, 2));
}
