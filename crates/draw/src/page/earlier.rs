//! What a link says of the rounds that it leaves out, so that the page is never wrong about a repeat.

use super::link::Moves;
use game::{Refusal, Resolved, Table};
use rules::{History, Move, Point, Position, Repeat, Seat};

/// Listing more repeats would leave a link too little room for its rounds.
const MOST_REPEATS: usize = 8;

/// What a link says of the positions before its first one.
pub(super) struct Earlier {
    /// What the next round could do to repeat one of them.
    pub repeats: Vec<(Repeat, Moves)>,
    /// Whether `repeats` has every way that the arbiter knows.
    pub has_all_repeats: bool,
    /// Each earlier position has fewer stones than this. 0 if there are none, or if it is unknown.
    pub stones_below: usize,
}

impl Earlier {
    /// For a game whose rounds before `first` were never recorded, and so can't be repeated.
    pub fn unknown_before(first: u32) -> Earlier {
        let has_any = first > 0;
        Earlier { repeats: Vec::new(), has_all_repeats: has_any, stones_below: has_any.into() }
    }
}

/// All of a game's positions, and the ways in which its next round could repeat one.
pub(super) struct Positions {
    pub history: History,
    repeats: Vec<(Repeat, Moves)>,
}

impl Positions {
    pub fn of(table: &Table, rounds: &[Resolved]) -> Positions {
        let mut boards = vec![table.position.clone()];
        for round in rounds.iter().rev() {
            boards.push(round.before(&boards[boards.len() - 1]));
        }
        let start = boards.pop().expect("it has the present position at least");
        let mut history = History::starting_after(table.rounds_played - rounds.len() as u32, start);
        boards.into_iter().rev().for_each(|board| history.push(board));
        let repeats = match table.to_move() {
            Some(seat) => banned_turns(table, &history, seat),
            None => threats(table, &history),
        };
        Positions { history, repeats }
    }

    pub fn before(&self, first: u32) -> Earlier {
        let known = (0..first).filter_map(|round| self.history.after(round));
        let Some(most_stones) = known.map(|it: &Position| it.stones().count()).max() else {
            return Earlier::unknown_before(first);
        };
        let all = self.repeats.iter().filter(|(repeat, _)| repeat.round < first);
        Earlier {
            has_all_repeats: all.clone().count() <= MOST_REPEATS,
            repeats: all.take(MOST_REPEATS).cloned().collect(),
            stones_below: most_stones + 1,
        }
    }
}

fn threats(table: &Table, history: &History) -> Vec<(Repeat, Moves)> {
    let unchanged = history.repeat_of(history.present()).map(|repeat| (repeat, Vec::new()));
    let played = |(seat, point): (Seat, Point)| (seat, Move::Play(point));
    let threats = table.threats_after(history).into_iter();
    let threats = threats.map(|it| (it.repeat, it.moves.into_iter().map(played).collect()));
    unchanged.into_iter().chain(threats).collect()
}

fn banned_turns(table: &Table, history: &History, seat: Seat) -> Vec<(Repeat, Moves)> {
    let banned = |play: Move| match table.settings.check_turn(history, seat, play) {
        Err(Refusal::Superko { repeats, .. }) => {
            Some((Repeat::first_of(repeats), vec![(seat, play)]))
        }
        _ => None,
    };
    table.position.size().points().map(Move::Play).filter_map(banned).collect()
}
