//! Each rule for collisions, against a plain reference that looks at the whole board every time.

use std::collections::{BTreeMap, BTreeSet};

use rules::{Collision, History, Move, Point, Position, Seat, Size, Team};

type Board = BTreeMap<Point, BTreeSet<Team>>;

fn reference(size: Size, board: &mut Board, rule: Collision, moves: &[(Seat, Move)]) {
    let new = BTreeSet::from_iter(moves.iter().filter_map(|(_, play)| play.point()));
    for &point in &new {
        let count = |team| {
            moves.iter().filter(|it| it.0.team() == team && it.1.point() == Some(point)).count()
        };
        let teams = match (rule, count(Team::Black), count(Team::White)) {
            (_, _, 0) => vec![Team::Black],
            (_, 0, _) => vec![Team::White],
            (Collision::Cancel, ..) => continue,
            (Collision::Majority, black, white) if black > white => vec![Team::Black],
            (Collision::Majority, black, white) if black < white => vec![Team::White],
            _ => Team::BOTH.to_vec(),
        };
        board.insert(point, BTreeSet::from_iter(teams));
    }
    for takes_new_chains in [false, true] {
        let mut taken = BTreeSet::new();
        for (&start, teams) in board.iter() {
            for team in teams {
                let (mut chain, mut open) = (BTreeSet::from([start]), vec![start]);
                while let Some(stone) = open.pop() {
                    let joined = size
                        .neighbours(stone)
                        .filter(|it| board.get(it).is_some_and(|it| it.contains(team)));
                    open.extend(joined.filter(|&it| chain.insert(it)));
                }
                let breathes = chain
                    .iter()
                    .flat_map(|&it| size.neighbours(it))
                    .any(|it| !board.contains_key(&it));
                if !breathes && (takes_new_chains || chain.is_disjoint(&new)) {
                    taken.extend(chain);
                }
            }
        }
        board.retain(|point, _| !taken.contains(point));
    }
}

fn random_round(random: &mut fastrand::Rng, position: &Position, players: u8) -> Vec<(Seat, Move)> {
    let mut empty =
        Vec::from_iter(position.size().points().filter(|&it| position.at(it).is_empty()));
    random.shuffle(&mut empty);
    // So few points are in favour that many collide.
    empty.truncate(random.usize(1..=2 * usize::from(players)));
    let seat = |it: u8| Seat::plain(Team::BOTH[usize::from(it % 2)], it / 2 + 1).unwrap();
    let choose = |it: u8| match random.u8(..10) {
        0 => None,
        1 => Some((seat(it), Move::Pass)),
        _ => Some((seat(it), random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at)))),
    };
    (0..players).filter_map(choose).collect()
}

#[test]
fn every_rule_for_collisions_agrees_with_a_plain_reference() {
    for rule in Collision::ALL {
        let mut captured = 0;
        for seed in 0..60 {
            let mut random = fastrand::Rng::with_seed(seed);
            let (side, players) =
                if seed == 0 { (50, 100) } else { (random.u8(2..=8), random.u8(2..=12)) };
            let size = Size::new(side, if seed == 0 { 9 } else { random.u8(2..=8) }).unwrap();
            let (mut position, mut board) = (Position::empty(size), Board::new());
            for round in 1..=25 {
                let moves = random_round(&mut random, &position, players);
                captured += position.resolve_with(rule, &moves).unwrap().removed.len();
                reference(size, &mut board, rule, &moves);
                let ours = position.stones().map(|(point, stone)| (point, stone.teams().collect()));
                assert_eq!(Board::from_iter(ours), board, "{rule:?}, seed {seed}, round {round}");
            }
        }
        assert!(captured > 1000, "{rule:?} captured only {captured}");
    }
}

#[test]
fn a_crowd_is_warned_of_a_ko_whoever_takes_it() {
    let seat = |name: &str| name.parse::<Seat>().unwrap();
    let mut history = History::new(Position::empty(Size::new(5, 5).unwrap()));
    for round in ["black A2, black-2 B1, white B2, white-2 C1", "white-9 A1"] {
        let moves = round.split(", ").map(|it| it.split_once(' ').unwrap());
        let mut position = history.present().clone();
        position
            .resolve(&Vec::from_iter(moves.map(|(who, at)| (seat(who), at.parse().unwrap()))))
            .unwrap();
        history.push(position);
    }
    let threats = history.threats_by_teams(100, Collision::Cancel);
    assert_eq!(
        Vec::from_iter(threats.iter().map(|it| &it.moves)),
        [&[(seat("black"), "B1".parse().unwrap())]]
    );
}

#[test]
fn columns_go_on_after_z_without_ai() {
    let names =
        Vec::from_iter([24, 25, 32, 33, 49].map(|it| Point::new(it, 49).unwrap().to_string()));
    assert_eq!(names, ["Z50", "AA50", "AH50", "AJ50", "AZ50"]);
    for point in Size::new(50, 50).unwrap().points() {
        assert_eq!(point.to_string().to_lowercase().parse(), Ok(point));
    }
    for wrong in ["AI3", "BA3", "AAA3", "A51", "AB", "Aé3"] {
        assert!(wrong.parse::<Point>().is_err(), "{wrong}");
    }
}
