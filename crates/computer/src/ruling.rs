//! Which moves a team may play in an enclosed race, once the race has been read out.

use crate::board::Board;
use crate::enclosure::{Enclosure, Outcome, Seki};
use crate::grid::{PASS, Point};
use crate::menu::{Choice, Menu};
use crate::situation::Situation;

/// The bonus for an urgent move, which is scaled by the fraction of the board that is at stake.
const URGENCY: f32 = 2.0;
/// A larger capture inside a seki opens up a race that may be too long to read.
const SMALL_CAPTURE: i16 = 2;

pub struct Ruling {
    points: Vec<Point>,
    /// The moves in the race that do best, as (seat, point).
    moves: Vec<(usize, Point)>,
    /// If a pass would do worse, the seat that must play one of `moves`, and its bonus for doing
    /// so.
    duty: Option<(usize, f32)>,
}

impl Ruling {
    /// `seats` are the team's seats that move now. A race that playouts should leave alone is added
    /// to `sekis`. Returns `None` for a race that is lost, or too long to read.
    pub fn on(
        mut race: Enclosure,
        situation: &Situation,
        board: &Board,
        seats: &[usize],
        sekis: &mut Vec<Seki>,
    ) -> Option<Ruling> {
        let team = situation.team(seats[0]);
        let idle = race.after(PASS, team)?;
        let (is_seki, seki) = (race.is_seki(), race.as_seki());
        // Unless two seats take turns, the follow-up that a move needs may come too late, or in the
        // wrong colour.
        let is_read_exactly = situation.turn.is_some() && situation.seats.len() == 2;
        let mut points = race.moves(board, team, false);
        points.retain(|point| !situation.banned.contains(point));
        if is_seki && is_read_exactly {
            // Inside a seki, only a capture has anything to gain.
            let gains = |point| (1..=SMALL_CAPTURE).contains(&board.effect(point, team).taken);
            points.retain(|&it| !seki.points.contains(&it) || gains(it));
        } else if is_seki {
            points.retain(|&it| {
                !seki.points.contains(&it) && race.teams_beside(board, it) & team == 0
            });
        }

        let (mut read, mut is_all_read) = (Vec::new(), true);
        for &seat in seats {
            for &point in &points {
                match race.after(point, situation.seats[seat]) {
                    Some(outcome) => read.push((outcome, (seat, point))),
                    None => is_all_read = false,
                }
            }
        }
        let best = read.iter().fold(idle, |best, it| best.max(it.0));
        let is_urgent = best > idle;
        if best == Outcome::Lost || !(is_seki || is_urgent || is_all_read) {
            return None;
        }
        let mut moves = Vec::from_iter(read.iter().filter(|it| it.0 == best).map(|it| it.1));
        let first = moves.first().map_or(seats[0], |it| it.0);
        if best == Outcome::Drawn {
            // Two moves that each hold a race may lose it together, so only one seat may play.
            moves.retain(|it| it.0 == first);
            sekis.extend((is_seki || is_urgent).then_some(seki));
        }
        let stake = race.at_stake.len() as f32 / situation.grid.area() as f32;
        let duty = is_urgent.then_some((first, URGENCY * stake));
        Some(Ruling { points: race.points, moves, duty })
    }

    pub fn apply(&self, menu: &mut Menu) {
        let own = self.moves.iter().filter(|it| it.0 == menu.seat);
        let moves = Vec::from_iter(own.map(|it| it.1));
        match self.duty {
            // The playouts may have written these points off, so the menu may lack the moves.
            Some((seat, bonus)) if seat == menu.seat => {
                menu.choices.retain(|it| !self.points.contains(&it.point));
                menu.choices.extend(moves.iter().map(|&point| Choice::favoured(point, bonus)));
            }
            _ => menu
                .choices
                .retain(|it| !self.points.contains(&it.point) || moves.contains(&it.point)),
        }
    }
}
