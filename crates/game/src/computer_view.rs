//! The interface to the computer player, which is a crate of its own. The computer sees only a
//! game's table or its record, neither of which can hold a pending move.

use computer::{self as engine, Grid, Method, PASS, PLAYOUTS, Situation, Turn};

use crate::game::{Compensation, Level, RuleSet, Table, check_turn};
use crate::record::{Record, Replay};
use crate::time::Period;
use rules::{History, Move, Point, Position, Seat, Team};

/// How many recent positions the computer is told of, if repeating them would stop play.
const POSITIONS_REMEMBERED: u32 = 64;
/// More playouts than this change no verdict on a dead stone.
const MOST_FOR_DEAD_STONES: u32 = 1_000;
/// A playout's cost for each point of the board: about twice what one core takes.
const MICROS_PER_POINT: i64 = 5;

/// What anyone who follows a game in public knows of it.
pub struct View {
    history: History,
    rules: RuleSet,
    /// In the order of play, where seats take turns.
    seats: Vec<Seat>,
    computers: Vec<Seat>,
    /// Where seats take turns, the passes in a row so far.
    passes: Option<u32>,
    /// Play stops when a position has stood this many times.
    repeats: u32,
    compensation: Compensation,
}

impl View {
    pub fn of_table(table: &Table, history: History) -> View {
        let (settings, passes) = (&table.settings, table.turns.map(|turns| turns.passes));
        let (seats, computers) = (settings.seats.clone(), table.computer_seats());
        View {
            history,
            rules: settings.rules,
            seats,
            computers,
            passes,
            repeats: settings.repeats,
            compensation: settings.compensation(),
        }
        .in_turn_order()
    }

    /// Every seat is taken to be the computer's.
    pub fn of_record(record: &Record, replay: &Replay) -> View {
        let (mut history, seats) = (replay.history.clone(), record.seats().to_vec());
        if history.present() != replay.position() {
            history.push(replay.position().clone());
        }
        let latest = replay.rounds().iter().rev().flat_map(|round| &round.moves);
        let passes = latest.take_while(|(_, play)| *play == Move::Pass).count() as u32;
        let (rules, claims) = (record.rules(), &record.claims);
        let (passes, repeats) =
            (rules.takes_turns().then_some(passes.min(1)), claims.repeats.unwrap_or(2));
        let komi = claims.komi.unwrap_or(rules.usual_komi(claims.handicap));
        let compensation = Compensation { komi, handicap: claims.handicap };
        View { history, rules, computers: seats.clone(), seats, passes, repeats, compensation }
            .in_turn_order()
    }

    fn in_turn_order(mut self) -> View {
        if self.rules.is_for_a_crowd() {
            // Only dead stones are asked for, and one seat for each team is enough to find them.
            self.seats = Seat::ORDINARY.to_vec();
        } else if self.passes.is_some() {
            let of = |team: Team| self.seats.iter().filter(move |seat| seat.team() == team);
            let place = |seat: &Seat| (of(seat.team()).position(|it| it == seat), seat.team());
            let mut in_turn = self.seats.clone();
            in_turn.sort_by_key(place);
            self.seats = in_turn;
        }
        self
    }

    /// Chooses a move for `seat`, which must be one of the game's. Where seats take turns, it is
    /// assumed to be that seat's turn.
    pub fn choose(&self, seat: Seat, level: Level, seed: u64) -> Move {
        let number = self.seats.iter().position(|&it| it == seat).expect("a seat of this game");
        let mut situation = self.situation(number);
        if self.passes.is_some() {
            situation.banned = self.banned(seat, situation.grid);
        }
        match engine::choose(&situation, number, (Method::DecoupledUct, playouts(level)), seed) {
            PASS => Move::Pass,
            point => Move::Play(to_point(situation.grid, point)),
        }
    }

    /// The stones that the computer judges dead, sorted.
    pub fn dead_stones(&self, level: Level, seed: u64) -> Vec<Point> {
        let (situation, playouts) = (self.situation(0), playouts(level).min(MOST_FOR_DEAD_STONES));
        let dead = engine::dead_stones(&situation, playouts, seed).into_iter();
        dead.map(|point| to_point(situation.grid, point)).collect()
    }

    fn situation(&self, to_move: usize) -> Situation {
        let (present, history) = (self.history.present(), &self.history);
        let stones = |position: &Position| {
            Vec::from_iter(position.size().points().map(|point| position.at(point).bits()))
        };
        let would_stop = |it: &&Position| {
            history.repeat_of(it).is_some_and(|repeat| repeat.time >= self.repeats)
        };
        let rounds = history.rounds();
        let latest = (rounds.saturating_sub(POSITIONS_REMEMBERED)..rounds)
            .filter_map(|it| history.after(it));
        let is_computers = |&number: &usize| self.computers.contains(&self.seats[number]);
        Situation {
            grid: Grid { width: present.size().width(), height: present.size().height() },
            stones: stones(present),
            earlier: latest.filter(would_stop).map(stones).collect(),
            seats: self.seats.iter().map(|seat| seat.colours().bits()).collect(),
            computers: (0..self.seats.len()).filter(is_computers).collect(),
            turn: self.passes.map(|passes| Turn { seat: to_move, passes }),
            banned: Vec::new(),
            komi: self.compensation.points() as f32,
        }
    }

    /// The empty points where the rules forbid `seat` to play.
    fn banned(&self, seat: Seat, grid: Grid) -> Vec<engine::Point> {
        let is_banned = |&point: &Point| {
            self.history.present().at(point).is_empty()
                && check_turn((self.rules, &self.seats), &self.history, seat, Move::Play(point))
                    .is_err()
        };
        let banned = self.history.present().size().points().filter(is_banned);
        banned.map(|point| grid.point(point.column(), point.row())).collect()
    }
}

fn to_point(grid: Grid, point: engine::Point) -> Point {
    let (column, row) = grid.place(point);
    Point::new(column, row).expect("the computer keeps to the board")
}

fn playouts(level: Level) -> u32 {
    PLAYOUTS[level as usize]
}

/// The cost of one computer move in this game: playouts times the board's area.
pub fn cost_of_a_move(table: &Table) -> i64 {
    i64::from(playouts(table.settings.level)) * table.settings.size.area() as i64
}

/// The highest level, up to the game's own, at which the computer can choose `moves` moves within
/// `time`. Falls back to level 1.
pub fn level_within(table: &Table, moves: usize, time: Period) -> Level {
    let points = (table.settings.size.area() * moves) as i64;
    let cost = |level: Level| {
        Period::from_millis(i64::from(playouts(level)) * points * MICROS_PER_POINT / 1000)
    };
    let fits = |&level: &Level| level <= table.settings.level && cost(level) <= time;
    Level::ALL.into_iter().rfind(fits).unwrap_or(Level::One)
}
