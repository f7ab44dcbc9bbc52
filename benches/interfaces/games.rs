//! Games of random moves, as typed lists.

use rules::{Colour, Move, Point, Position, Seat, Size, Team};

pub struct RandomGame {
    pub seats: Vec<Seat>,
    pub position: Position,
    pub list: String,
    random: fastrand::Rng,
}

impl RandomGame {
    pub fn new(side: u8, players: usize, rounds: usize, seed: u64) -> RandomGame {
        let of =
            |team| Colour::seconds().take(players / 2).filter_map(move |it| Seat::new(team, it));
        let seats: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
        let size = Size::new(side, side).expect("a board's size");
        let list =
            format!("{size}: {}", Vec::from_iter(seats.iter().map(Seat::to_string)).join(" "));
        let (position, random) = (Position::empty(size), fastrand::Rng::with_seed(seed));
        let mut game = RandomGame { seats, position, list, random };
        for round in 1..=rounds {
            let moves: Vec<_> =
                game.seats.clone().into_iter().map(|it| (it, game.any_move())).collect();
            game.position.resolve(&moves).expect("only empty points are chosen");
            let typed = Vec::from_iter(moves.iter().map(|(_, play)| play.to_string()));
            game.list += &format!("\n{round}. {}", typed.join(" "));
        }
        game
    }

    pub fn any_move(&mut self) -> Move {
        let is_empty = |&point: &Point| self.position.at(point).is_empty();
        let empty: Vec<Point> = self.position.size().points().filter(is_empty).collect();
        self.random.choice(empty).map_or(Move::Pass, Move::Play)
    }

    /// Its players as `new` takes them. They are `p0`, `p1` and so on, in the order of the seats.
    pub fn teams(&self) -> String {
        let names = Vec::from_iter((0..self.seats.len()).map(|seat| format!("@p{seat}")));
        let (black, white) = names.split_at(names.len() / 2);
        format!("black {} white {}", black.join(" "), white.join(" "))
    }
}
