//! Boards as text: `.` is empty, `X` and `O` are Black and White, and `r`, `g`, `b` are second colours.

use rules::{Colour, Move, Outcome, Point, Position, Seat, Size, Team};

pub fn board(text: &str) -> Position {
    let rows: Vec<Vec<&str>> =
        text.trim().lines().rev().map(|row| row.split_whitespace().collect()).collect();
    let size = Size::new(rows[0].len() as u8, rows.len() as u8).unwrap();
    let colour = |letter| match letter {
        'X' => Colour::Black,
        'O' => Colour::White,
        'r' => Colour::Red,
        'g' => Colour::Green,
        'b' => Colour::Blue,
        other => panic!("no colour is written {other}"),
    };
    let cell = |point: Point| rows[point.row() as usize][point.column() as usize];
    let stones = size.points().filter(|&point| cell(point) != ".");
    Position::with_stones(size, stones.map(|at| (at, cell(at).chars().map(colour).collect())))
        .unwrap()
}

/// "black-red D4, white-red pass".
pub fn moves(text: &str) -> Vec<(Seat, Move)> {
    let pairs = text.split(',').filter_map(|pair| pair.trim().split_once(' '));
    pairs.map(|(seat, play)| (seat.parse().unwrap(), play.parse().unwrap())).collect()
}

#[track_caller]
pub fn round(before: &str, played: &str, after: &str) -> Outcome {
    let mut position = board(before);
    let outcome = position.resolve(&moves(played)).unwrap();
    assert_eq!(position, board(after));
    outcome
}

pub fn seats(players: usize) -> Vec<Seat> {
    let of = |team| Colour::seconds().take(players / 2).filter_map(move |it| Seat::new(team, it));
    Team::BOTH.into_iter().flat_map(of).collect()
}

/// One of the eight symmetries of a board, and the board that it gives.
pub fn turned(size: Size, symmetry: u8) -> (Size, impl Fn(Point) -> Point) {
    let (width, height) = (size.width(), size.height());
    let turn = move |point: Point| {
        let column = if symmetry & 1 == 0 { point.column() } else { width - 1 - point.column() };
        let row = if symmetry & 2 == 0 { point.row() } else { height - 1 - point.row() };
        if symmetry & 4 == 0 { Point::new(column, row) } else { Point::new(row, column) }.unwrap()
    };
    (if symmetry & 4 == 0 { size } else { Size::new(height, width).unwrap() }, turn)
}

/// A random round. A seat sometimes passes or misses.
pub fn random_moves(
    random: &mut fastrand::Rng,
    position: &Position,
    seats: &[Seat],
) -> Vec<(Seat, Move)> {
    let empty: Vec<Point> =
        position.size().points().filter(|&at| position.at(at).is_empty()).collect();
    let choose = |&seat: &Seat| match random.u8(..8) {
        0 => None,
        1 => Some((seat, Move::Pass)),
        _ => Some((seat, random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at)))),
    };
    seats.iter().filter_map(choose).collect()
}
