//! The rules again, as plainly as they can be put, and with nothing from the crate.

use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

const COLUMNS: &str = "ABCDEFGHJKLMNOPQRSTUVWXYZ";

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Point {
    column: usize,
    row: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Play {
    Pass,
    At(Point),
}

/// As it is written: `black-red`, or in ordinary Go `black` and `black-2`.
pub type Seat = String;
pub type Moves = BTreeMap<Seat, Play>;
type Colours = BTreeSet<String>;

pub fn team_of(seat: &str) -> &str {
    seat.split('-').next().unwrap_or(seat)
}

pub fn rival_of(team: &str) -> &'static str {
    if team == "black" { "white" } else { "black" }
}

#[derive(Clone, Default, PartialEq, Eq)]
pub struct Board {
    pub width: usize,
    pub height: usize,
    stones: BTreeMap<Point, Colours>,
}

/// The stones that a round removed, with the old chains and then with the new.
pub struct Captures {
    pub old: BTreeSet<Point>,
    pub new: BTreeSet<Point>,
}

impl Board {
    pub fn empty(width: usize, height: usize) -> Board {
        Board { width, height, stones: BTreeMap::new() }
    }

    /// Row by row from the top, as a diagram is read.
    pub fn points(&self) -> impl Iterator<Item = Point> + use<> {
        let width = self.width;
        let row = move |row| (0..width).map(move |column| Point { column, row });
        (0..self.height).rev().flat_map(row)
    }

    pub fn is_empty(&self, point: Point) -> bool {
        !self.stones.contains_key(&point)
    }

    pub fn has(&self, point: Point, colour: &str) -> bool {
        self.stones.get(&point).is_some_and(|stone| stone.contains(colour))
    }

    pub fn allows(&self, play: Play) -> bool {
        let is_on_board = |point: Point| point.column < self.width && point.row < self.height;
        play.point().is_none_or(|point| is_on_board(point) && self.is_empty(point))
    }

    /// A character for each point, as in a post's diagram.
    pub fn symbols(&self) -> String {
        let symbol = |point| match (self.has(point, "black"), self.has(point, "white")) {
            (true, true) => '#',
            (true, false) => 'X',
            (false, true) => 'O',
            (false, false) => '.',
        };
        self.points().map(symbol).collect()
    }

    pub fn is_drawn_in(&self, diagram: &str) -> bool {
        let rows = diagram.lines().skip(2).take(self.height);
        let drawn: String =
            rows.flat_map(|row| row.chars().filter(|&it| "XO#.*".contains(it))).collect();
        drawn.replace('*', ".") == self.symbols()
    }

    pub fn resolve(&mut self, moves: &Moves) -> Captures {
        for (seat, point) in moves.iter().filter_map(|(seat, play)| Some((seat, play.point()?))) {
            let colours = seat.split('-').filter(|part| part.parse::<u8>().is_err());
            self.stones.entry(point).or_default().extend(colours.map(str::to_owned));
        }
        let placed = moves.values().filter_map(|play| play.point()).collect();
        let old = self.remove_smothered(|chain| chain.is_disjoint(&placed));
        let new = self.remove_smothered(|chain| !chain.is_disjoint(&placed));
        Captures { old, new }
    }

    fn remove_smothered(&mut self, is_due: impl Fn(&BTreeSet<Point>) -> bool) -> BTreeSet<Point> {
        let (mut doomed, mut seen) = (BTreeSet::new(), BTreeSet::new());
        for (&point, stone) in &self.stones {
            for colour in stone {
                if seen.contains(&(point, colour)) {
                    continue;
                }
                let (chain, rim) = self.flood(point, |it| self.has(it, colour));
                seen.extend(chain.iter().map(|&it| (it, colour)));
                if is_due(&chain) && !rim.iter().any(|&it| self.is_empty(it)) {
                    doomed.extend(chain);
                }
            }
        }
        self.remove(&doomed);
        doomed
    }

    pub fn remove(&mut self, points: &BTreeSet<Point>) {
        self.stones.retain(|point, _| !points.contains(point));
    }

    /// A team's stones, and the empty areas that touch only stones with its colour.
    pub fn score(&self, team: &str) -> usize {
        let is_territory = |point| {
            let (_, rim) = self.flood(point, |it| self.is_empty(it));
            rim.iter().all(|&it| self.has(it, team))
        };
        let counts = |&it: &Point| self.has(it, team) || (self.is_empty(it) && is_territory(it));
        self.points().filter(counts).count()
    }

    pub fn winner_without(&self, dead: &BTreeSet<Point>, komi: f64) -> Option<&'static str> {
        let mut board = self.clone();
        board.remove(dead);
        let lead = board.score("black") as f64 - board.score("white") as f64 - komi;
        (lead != 0.0).then_some(if lead > 0.0 { "black" } else { "white" })
    }

    /// The connected points that belong with `start`, and the points next to them.
    fn flood(
        &self,
        start: Point,
        belongs: impl Fn(Point) -> bool,
    ) -> (BTreeSet<Point>, Vec<Point>) {
        let (mut inside, mut rim, mut frontier) = (BTreeSet::new(), Vec::new(), vec![start]);
        while let Some(point) = frontier.pop() {
            if !belongs(point) {
                rim.push(point);
            } else if inside.insert(point) {
                frontier.extend(self.neighbours(point));
            }
        }
        (inside, rim)
    }

    fn neighbours(&self, Point { column, row }: Point) -> impl Iterator<Item = Point> {
        [(-1, 0), (1, 0), (0, -1), (0, 1)].into_iter().filter_map(move |(across, up)| {
            Some(Point {
                column: column.checked_add_signed(across).filter(|&it| it < self.width)?,
                row: row.checked_add_signed(up).filter(|&it| it < self.height)?,
            })
        })
    }
}

impl Point {
    pub fn read(word: &str) -> Option<Point> {
        let (letter, number) = word.split_at_checked(1)?;
        let row = number.parse::<usize>().ok()?.checked_sub(1)?;
        Some(Point { column: COLUMNS.find(letter)?, row })
    }

    pub fn all_in(text: &str) -> impl Iterator<Item = Point> {
        text.split(|c: char| !c.is_alphanumeric()).filter_map(Point::read)
    }
}

impl Play {
    pub fn read(word: &str) -> Option<Play> {
        if word == "pass" { Some(Play::Pass) } else { Point::read(word).map(Play::At) }
    }

    pub fn point(self) -> Option<Point> {
        if let Play::At(point) = self { Some(point) } else { None }
    }
}

impl fmt::Debug for Point {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}{}", &COLUMNS[self.column..=self.column], self.row + 1)
    }
}

impl fmt::Debug for Play {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Play::Pass => f.write_str("pass"),
            Play::At(point) => point.fmt(f),
        }
    }
}
