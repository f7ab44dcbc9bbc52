//! Ownership: which team each point ends up scoring for, over many playouts.

use fastrand::Rng;

use crate::enclosure::{Enclosure, Seki};
use crate::grid::{BLACK, ByPoint, Colours, Point, TEAMS, WHITE};
use crate::playout::{Playout, Style};
use crate::situation::Situation;

/// A stone is dead if its point scores for the other team in over this fraction of the playouts.
const LOST: f32 = 0.55;

pub struct Outlook {
    /// For each point, how often it scored for nobody, for Black, for White and for both.
    ends: ByPoint<[u32; 4]>,
    playouts: u32,
}

impl Outlook {
    pub fn of(situation: &Situation, sekis: &[Seki], playouts: u32, random: &mut Rng) -> Outlook {
        // Repeating a position of the real game says nothing of life and death, so it mustn't end a
        // playout.
        let situation = Situation { earlier: Vec::new(), ..situation.clone() };
        let (mut playout, mut ends) =
            (Playout::new(&situation).leaving(sekis), ByPoint::all([0; 4]));
        for number in 0..playouts {
            playout.restart();
            playout.give_turn(number as usize % situation.seats.len());
            playout.finish(Style::Careful, random);
            for point in situation.grid.points() {
                ends[point][usize::from(playout.count().owner(point))] += 1;
            }
        }
        Outlook { ends, playouts }
    }

    /// The fraction of the playouts in which a point scored for exactly those teams.
    pub fn share(&self, point: Point, teams: Colours) -> f32 {
        self.ends[point][usize::from(teams)] as f32 / self.playouts.max(1) as f32
    }
}

/// The stones that would mostly be lost if play went on, column by column.
pub fn dead_stones(situation: &Situation, playouts: u32, seed: u64) -> Vec<Point> {
    if situation.stones.iter().all(|&stone| stone == 0) {
        return Vec::new();
    }
    let (board, mut judged, mut dead) = (situation.board(), ByPoint::all(false), Vec::new());
    let races = Enclosure::all(&board, &situation.seats).into_iter();
    let sekis = Vec::from_iter(races.filter_map(|mut it| it.is_seki().then(|| it.as_seki())));
    let outlook = Outlook::of(situation, &sekis, playouts, &mut Rng::with_seed(seed));
    let lost = |&point: &Point| match board.at(point) & TEAMS {
        TEAMS => outlook.share(point, BLACK).max(outlook.share(point, WHITE)),
        // A one-team stone's point can come to score for both teams only if the stone is captured
        // and moves then collide there.
        team => outlook.share(point, TEAMS & !team) + outlook.share(point, TEAMS),
    };
    let is_plain = situation.stones.iter().all(|&stone| matches!(stone, 0 | BLACK | WHITE));
    for point in situation.grid.points().filter(|&it| board.at(it) != 0) {
        if !judged[point] {
            // With no second colours or shared stones, a chain lives or dies as a whole.
            let stones = if is_plain {
                board.joined_to(point, board.at(point)).collect()
            } else {
                vec![point]
            };
            stones.iter().for_each(|&stone| judged[stone] = true);
            if stones.iter().map(lost).sum::<f32>() > LOST * stones.len() as f32 {
                dead.extend(stones);
            }
        }
    }
    dead.sort_unstable();
    dead
}
