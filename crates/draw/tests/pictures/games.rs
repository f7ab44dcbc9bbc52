//! Seeded games to draw, shared by the gallery, the drawing benchmark and the picture tests.

use fractional_go_draw::Scene;
use rules::{Colour, Move, Point, Position, Seat, Size, Team};

/// The default seats of a game with this many players.
pub fn seats(players: usize) -> Vec<Seat> {
    let of = |team| Colour::seconds().take(players / 2).filter_map(move |c| Seat::new(team, c));
    Team::BOTH.into_iter().flat_map(of).collect()
}

/// The empty board, then the scene after each round.
pub fn game(size: &str, seats: Vec<Seat>, rounds: usize) -> impl ExactSizeIterator<Item = Scene> {
    let size: Size = size.parse().expect("a board size");
    let mut random = fastrand::Rng::with_seed(7);
    let mut position = Position::empty(size);
    (0..rounds + 1).map(move |round| {
        if round == 0 {
            return Scene::new("Game 3 · start".to_owned(), position.clone(), seats.clone());
        }
        let mut moves = Vec::new();
        for &seat in &seats {
            moves.extend(choose(&mut random, &position, seat, &moves).map(|play| (seat, play)));
        }
        let removed = position.resolve(&moves).expect("only empty points are chosen").removed;
        let title = format!("Game 3 · after round {round}");
        Scene { moves: Some(moves), removed, ..Scene::new(title, position.clone(), seats.clone()) }
    })
}

/// The fullest board of a game that shows a capture.
pub fn crowded(size: &str, players: usize) -> Scene {
    game(size, seats(players), 600 / players)
        .max_by_key(|scene| (!scene.removed.is_empty(), scene.position.stones().count()))
        .expect("every game has a start")
}

/// Mostly plays beside its own colours, so that groups form. Now and then misses, passes or collides.
fn choose(
    random: &mut fastrand::Rng,
    position: &Position,
    seat: Seat,
    others: &[(Seat, Move)],
) -> Option<Move> {
    match random.u8(..40) {
        0 => return None,
        1 => return Some(Move::Pass),
        2 | 3 if !others.is_empty() => return random.choice(others).map(|&(_, play)| play),
        _ => {}
    }
    let empty: Vec<Point> =
        position.size().points().filter(|&at| position.at(at).is_empty()).collect();
    let appeal = |&at: &Point| {
        let (column, row) = (at.column(), at.row());
        let around = [
            (column + 1, row),
            (column.wrapping_sub(1), row),
            (column, row + 1),
            (column, row.wrapping_sub(1)),
        ];
        let around = around.into_iter().filter_map(|(column, row)| Point::new(column, row));
        let shared =
            |next| seat.colours().iter().filter(|&c| position.at(next).contains(c)).count();
        around.map(shared).sum::<usize>().min(3)
    };
    let tried = (0..6).filter_map(|_| random.choice(&empty).copied());
    Some(tried.max_by_key(appeal).map_or(Move::Pass, Move::Play))
}
