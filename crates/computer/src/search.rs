//! Monte Carlo tree search for simultaneous moves (decoupled UCT). In each position every seat
//! picks from its own menu of moves, as if the other seats were part of the environment.

use std::collections::HashMap;

use fastrand::Rng;

use crate::enclosure::Seki;
use crate::grid::{ByPoint, PASS, scramble, side};
use crate::menu::{Menu, Method};
use crate::playout::{Playout, Style};
use crate::situation::Situation;

/// A position becomes a node of the tree, with its own menus, once it has been reached this often.
const VISITS_TO_GROW: u32 = 8;
/// A lead of this fraction of the board is worth halfway between a tie and the best result. The
/// margin counts as well as the win, so that the computer plays on sensibly in a decided game.
const GOOD_LEAD: f32 = 0.2;

#[derive(Clone, Copy)]
enum Reached {
    Visited(u32),
    /// The position's index in `tree`.
    Grown(usize),
}

/// The round of a playout in which a point was first played, and a bit mask of the seats that
/// played it then.
#[derive(Clone, Copy, Default)]
struct FirstPlay {
    round: usize,
    seats: u64,
}

pub struct Search<'a> {
    situation: &'a Situation,
    method: Method,
    playout: Playout<'a>,
    random: Rng,
    /// For each position, a menu for each seat that moves in it. The root comes first.
    tree: Vec<Vec<Menu>>,
    /// The positions below the root, each by a hash of the moves that lead to it.
    positions: HashMap<u64, Reached>,
    /// This playout's path through the tree, and the index picked from each menu on that path.
    path: Vec<usize>,
    picks: Vec<usize>,
    first_plays: ByPoint<FirstPlay>,
}

impl<'a> Search<'a> {
    pub fn new(
        situation: &'a Situation,
        sekis: &'a [Seki],
        menus: &[Menu],
        method: Method,
        seed: u64,
    ) -> Search<'a> {
        Search {
            situation,
            method,
            playout: Playout::new(situation).leaving(sekis),
            random: Rng::with_seed(seed),
            tree: vec![menus.to_vec()],
            positions: HashMap::new(),
            path: Vec::new(),
            picks: Vec::new(),
            first_plays: ByPoint::all(FirstPlay::default()),
        }
    }

    /// Returns the root's menus, with their statistics.
    pub fn run(mut self, playouts: u32) -> Vec<Menu> {
        let good_lead = GOOD_LEAD * self.situation.grid.area() as f32;
        for _ in 0..playouts {
            self.playout.restart();
            self.descend();
            let lead = self.playout.finish(Style::Careful, &mut self.random);
            self.learn(0.5 * lead / (lead.abs() + good_lead));
        }
        self.tree.swap_remove(0)
    }

    fn descend(&mut self) {
        let (mut node, mut way) = (0, 0);
        loop {
            self.path.push(node);
            for menu in &self.tree[node] {
                let picked = menu.pick(self.method, &mut self.random);
                let point = menu.choices[picked].point;
                self.playout.choose(menu.seat, point);
                self.picks.push(picked);
                way = scramble(way ^ (u64::from(point) + 1));
            }
            self.playout.close_round();
            if self.playout.is_over() || self.method == Method::Flat {
                return;
            }
            let position = self.positions.entry(way).or_insert(Reached::Visited(0));
            node = match position {
                Reached::Visited(times) if *times < VISITS_TO_GROW => {
                    *times += 1;
                    return;
                }
                Reached::Visited(_) => {
                    let (playout, seats) = (&self.playout, &self.situation.seats);
                    let menu = |seat: usize| {
                        Menu::new(playout.board(), seat, seats[seat], |it| playout.is_open(it))
                    };
                    self.tree.push(playout.movers().map(menu).collect());
                    self.tree.len() - 1
                }
                Reached::Grown(node) => *node,
            };
            *position = Reached::Grown(node);
        }
    }

    /// Backs up a playout's result, `for_black`, which is from -0.5 to 0.5. A move that came later
    /// in the playout also gets some of the credit (RAVE): the sooner it came, the more.
    fn learn(&mut self, for_black: f32) {
        let (grid, movers) = (self.situation.grid, self.tree[0].len());
        let fading = movers as f32 / grid.area() as f32;
        for point in grid.points() {
            self.first_plays[point] = FirstPlay::default();
        }
        for (round, moves) in self.playout.moves().chunks(movers).enumerate().rev() {
            for &(seat, point) in moves.iter().filter(|&&(_, point)| point != PASS) {
                let first = &mut self.first_plays[point];
                let others = if first.round == round { first.seats } else { 0 };
                *first = FirstPlay { round, seats: others | 1 << seat };
            }
            let Some(&node) = self.path.get(round) else { continue };
            for (menu, &picked) in self.tree[node].iter_mut().zip(&self.picks[round * movers..]) {
                let worth = 0.5 + f32::from(side(self.situation.seats[menu.seat])) * for_black;
                menu.record(self.method, picked, worth);
                for choice in &mut menu.choices {
                    let first = self.first_plays[choice.point];
                    if first.seats >> menu.seat & 1 == 1 {
                        let weight = 1.0 - (first.round - round) as f32 * fading;
                        choice.came_later(weight.max(0.0), worth);
                    }
                }
            }
        }
        self.path.clear();
        self.picks.clear();
    }
}
