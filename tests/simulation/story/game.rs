use std::collections::{BTreeMap, BTreeSet};
use std::rc::Rc;

use game::time::Time;

use super::{COMPUTER, Fact};
use crate::board::{Board, Moves, Seat, team_of};
use crate::transcript::{Audience, Channel, GameNumber, Name};

/// A game as its posts tell it, with the board worked out afresh from the moves.
#[derive(Clone, Default)]
pub struct Game {
    pub number: GameNumber,
    pub thread: Channel,
    pub is_classic: bool,
    pub stage: Stage,
    pub seats: Vec<(Seat, Option<Holder>)>,
    /// The team of each person who has left a seat.
    pub veterans: BTreeMap<Name, String>,
    pub start: Board,
    pub rounds: Vec<Rc<Round>>,
    /// Unless the clock stands still.
    pub deadline: Option<Time>,
    /// The computer has had a seat.
    pub had_computer: bool,
    pub(super) turning_points: usize,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub enum Stage {
    #[default]
    Lobby,
    Playing,
    Counting,
    Over,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Holder {
    pub name: Name,
    pub is_substitute: bool,
}

impl Holder {
    pub fn player(name: &str) -> Holder {
        Holder { name: name.into(), is_substitute: false }
    }

    pub fn is_computer(&self) -> bool {
        self.name == COMPUTER
    }
}

pub struct Round {
    /// Who was asked to move.
    pub asked: Vec<(Seat, Name)>,
    pub moves: Moves,
    pub after: Board,
}

impl Game {
    pub fn board(&self) -> &Board {
        self.rounds.last().map_or(&self.start, |round| &round.after)
    }

    /// Changes whenever a round, a turn or the counting closes.
    pub fn progress(&self) -> (GameNumber, usize) {
        (self.number, self.turning_points)
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.stage, Stage::Playing | Stage::Counting)
    }

    /// How often a position has stood so far.
    pub fn times_stood(&self, board: &Board) -> usize {
        let later = self.rounds.iter().map(|round| &round.after);
        later.chain([&self.start]).filter(|&it| it == board).count()
    }

    pub fn holder(&self, seat: &str) -> Option<&Holder> {
        self.seats.iter().find(|(it, _)| it == seat)?.1.as_ref()
    }

    /// The seats that people hold.
    pub fn seated(&self) -> impl Iterator<Item = (&Seat, &Name)> {
        let held = self.seats.iter().filter_map(|(seat, it)| Some((seat, &it.as_ref()?.name)));
        held.filter(|(_, name)| *name != COMPUTER)
    }

    pub fn is_computers(&self, seat: &str) -> bool {
        self.holder(seat).is_some_and(Holder::is_computer)
    }

    pub fn people_of(&self, team: &str) -> BTreeSet<&str> {
        self.seated().filter(|(seat, _)| team_of(seat) == team).map(|(_, it)| &**it).collect()
    }

    /// Whether anyone plays for that team, if only the computer.
    pub fn is_manned(&self, team: &str) -> bool {
        self.seats.iter().any(|(seat, holder)| team_of(seat) == team && holder.is_some())
    }

    /// Whether a seat had no move in the last two rounds.
    pub fn has_missed_two(&self, seat: &str) -> bool {
        let missed = self.rounds.iter().rev().take_while(|it| !it.moves.contains_key(seat));
        !self.is_classic && missed.count() >= 2
    }

    pub fn people(&self) -> BTreeSet<Name> {
        self.seated().map(|(_, name)| name.clone()).collect()
    }

    pub fn team_of(&self, name: &str) -> Option<&str> {
        let seat = self.seated().find(|(_, it)| *it == name).map(|(seat, _)| team_of(seat));
        seat.or(self.veterans.get(name).map(String::as_str))
    }

    pub fn has_played(&self, name: &str) -> bool {
        self.team_of(name).is_some()
    }

    /// In ordinary Go: Black first, and teammates in the order of their seats.
    pub fn seat_to_move(&self) -> &Seat {
        let team = ["black", "white"][self.rounds.len() % 2];
        let ours = self.seats.iter().map(|(seat, _)| seat).filter(|seat| team_of(seat) == team);
        ours.cycle().nth(self.rounds.len() / 2).expect("a game that has begun")
    }

    pub fn add_round(&mut self, moves: Moves) {
        let mut after = self.board().clone();
        after.resolve(&moves);
        let asked = self.seated().filter(|(seat, _)| !self.is_classic || moves.contains_key(*seat));
        let asked = asked.map(|(seat, name)| (seat.clone(), name.clone())).collect();
        self.rounds.push(Rc::new(Round { asked, moves, after }));
    }

    pub fn learn(&mut self, fact: &Fact, from: &Audience) {
        if fact.restarts_clock() {
            self.deadline = None;
        }
        self.turning_points += usize::from(fact.is_turning_point());
        match fact {
            Fact::Begun { board, is_classic, seats } => {
                (self.start, self.seats) = (board.clone(), seats.clone());
                (self.is_classic, self.stage) = (*is_classic, Stage::Playing);
            }
            Fact::Reseated(seat, new) => {
                if let Some((_, holder)) = self.seats.iter_mut().find(|(it, _)| it == seat)
                    && let Some(old) = std::mem::replace(holder, new.clone())
                {
                    self.veterans.insert(old.name, team_of(seat).into());
                }
            }
            Fact::Resolved { moves, .. } => self.add_round(moves.clone()),
            Fact::Turn { play, .. } => {
                self.add_round([(self.seat_to_move().clone(), *play)].into())
            }
            Fact::Undone(round) => {
                self.rounds.truncate(round.map_or(usize::MAX, |round| round - 1));
                self.stage = Stage::Playing;
            }
            Fact::Amended { moves, .. } => {
                let asked = self.rounds.pop().expect("a round to amend").asked.clone();
                let mut after = self.board().clone();
                after.resolve(moves);
                self.rounds.push(Rc::new(Round { asked, moves: moves.clone(), after }));
                self.stage = Stage::Playing;
            }
            Fact::Stopped => self.stage = Stage::Counting,
            Fact::PlayOn { .. } => self.stage = Stage::Playing,
            Fact::Ended(_) => self.stage = Stage::Over,
            Fact::Deadline(time) => self.deadline = Some(*time),
            Fact::Held(..) => self.deadline = None,
            _ => {}
        }
        self.had_computer |= self.seats.iter().any(|(seat, _)| self.is_computers(seat));
        if let (Fact::LobbyOpened | Fact::Begun { .. } | Fact::Relocated, Audience::Thread(it)) =
            (fact, from)
        {
            self.thread.clone_from(it);
        }
    }
}
