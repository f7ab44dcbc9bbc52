//! Area scoring, for playouts and for planning a move.

use crate::board::Board;
use crate::grid::{Colours, EDGE, Point, TEAMS, side};

/// The area score of a board as it stands. One `Count` is reused, so that playouts don't allocate.
#[derive(Debug, Clone, Default)]
pub struct Count {
    /// For each point, the teams that it scores for.
    owners: Vec<Colours>,
    area: Vec<Point>,
}

const UNSEEN: Colours = EDGE;

impl Count {
    /// Returns Black's points less White's, before komi.
    pub fn take(&mut self, board: &Board) -> i16 {
        let owner = |it: Point| if board.at(it) == 0 { UNSEEN } else { board.at(it) & TEAMS };
        self.owners.clear();
        self.owners.extend((0..board.grid().span() as Point).map(owner));
        for &point in board.empty_points() {
            if self.owner(point) == UNSEEN {
                self.share_out(board, point);
            }
        }
        self.owners.iter().map(|&owners| side(owners)).sum()
    }

    pub fn owner(&self, point: Point) -> Colours {
        self.owners[usize::from(point)]
    }

    /// An empty area scores for each team whose colour all its adjacent stones have.
    fn share_out(&mut self, board: &Board, first: Point) {
        let (mut teams, mut visited) = (TEAMS, 0);
        self.area.clear();
        self.area.push(first);
        self.owners[usize::from(first)] = 0;
        while let Some(&point) = self.area.get(visited) {
            visited += 1;
            for next in board.grid().neighbours(point) {
                if self.owner(next) == UNSEEN {
                    self.owners[usize::from(next)] = 0;
                    self.area.push(next);
                } else if board.at(next) & !EDGE != 0 {
                    teams &= board.at(next);
                }
            }
        }
        for &point in &self.area {
            self.owners[usize::from(point)] = teams;
        }
    }
}
