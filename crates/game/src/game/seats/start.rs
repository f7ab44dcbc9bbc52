//! How a game begins: on which board, and with whom in each seat.

use std::collections::{BTreeMap, BTreeSet};

use crate::game::decisions::ballot::Votes;
use crate::game::decisions::proposals::ExtraTime;
use crate::game::{
    Changes, Game, GameClock, GameId, Imported, Input, News, Note, Occupant, Opening, Past,
    PersonId, Phase, RosterEntry, Serial, Settings, Table, TimeControl, Turns, first_to_move,
};
use crate::time::Time;
use rules::{History, Move, Position, Repeat, Team};

/// The play that comes before a game's first round here.
#[derive(Debug, Clone)]
pub struct Start {
    pub past: Past,
    /// Matters only where seats take turns.
    pub to_move: Team,
    pub imported: Option<Imported>,
}

/// What becomes of a seat as its game is opened.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Seating {
    Open,
    Player(PersonId),
    /// Reserved for an invited person, who has yet to accept.
    KeptFor(PersonId),
    Computer,
}

impl Start {
    /// An empty board, or one with Black's handicap.
    pub fn fresh(settings: &Settings) -> Start {
        let board = Position::with_handicap(settings.size, settings.handicap);
        let board = board.expect("a game's handicap fits its board");
        let to_move = first_to_move(&board);
        Start { past: Past { history: History::new(board), last: None }, to_move, imported: None }
    }

    fn turns(&self, control: TimeControl) -> Turns {
        let last = self.past.last.as_ref().and_then(|round| round.moves.first());
        let passes = last.is_some_and(|&(_, play)| play == Move::Pass).into();
        Turns { passes, ..Turns::new(control, self.to_move) }
    }
}

impl Table {
    /// The earliest round whose position is known.
    pub fn rounds_before(&self) -> u32 {
        self.imported.as_ref().map_or(0, |it| it.rounds_before)
    }

    /// Whether the last move was a handicap stone, which some records have as Black's first moves.
    pub(crate) fn is_placing_handicap(&self, past: &Past) -> bool {
        let was_placed = past.history.start().stones().next().is_some();
        let moves = past.last.iter().flat_map(|round| &round.moves);
        let is_blacks = moves.into_iter().any(|(seat, _)| seat.team() == Team::Black);
        let stones = self.position.count().teams;
        !was_placed
            && is_blacks
            && stones.white.stones == 0
            && (1..=self.settings.handicap.into()).contains(&stones.black.stones)
    }

    /// Whether the game is still at the round where its imported record ended.
    pub fn is_as_imported(&self) -> bool {
        self.imported.as_ref().is_some_and(|it| it.rounds_played == self.rounds_played)
    }
}

impl Game {
    /// Opens a lobby, or starts at once if every seat is taken. `seating` is in the seats' order.
    /// Any seats beyond its end are open, or in practice the computer's.
    pub fn open(
        id: GameId,
        settings: Settings,
        seating: &[Seating],
        start: &Start,
        by: &Input,
    ) -> Game {
        let otherwise = if settings.practice { Seating::Computer } else { Seating::Open };
        let (mut roster, mut invited) = (Vec::new(), BTreeMap::new());
        for (index, &seat) in settings.seats.iter().enumerate() {
            let seating = seating.get(index).copied().unwrap_or(otherwise);
            let occupant = match seating {
                Seating::Open if settings.rules.is_for_a_crowd() => Occupant::Gone,
                Seating::Open | Seating::KeptFor(_) => Occupant::Empty,
                Seating::Player(person) => Occupant::Player(person),
                Seating::Computer => Occupant::Computer,
            };
            if let Seating::Player(person) | Seating::KeptFor(person) = seating {
                invited.insert(person, seat);
            }
            roster.push(RosterEntry { seat, occupant, misses: 0, offer: Serial::LOBBY });
        }
        let history = &start.past.history;
        let table = Table {
            id,
            coming: Changes::default(),
            changed: Vec::new(),
            opener: by.person,
            created: by.sent.time,
            roster,
            invited,
            arrivals: Vec::new(),
            reserve: None,
            veterans: BTreeMap::new(),
            former_seats: BTreeMap::new(),
            phase: Phase::Lobby,
            clock: GameClock::new(by.now),
            imported: start.imported.clone(),
            rounds_played: history.rounds(),
            position: history.present().clone(),
            if_unchanged: Repeat::first_of(0),
            threats: Vec::new(),
            grace_spent: BTreeMap::new(),
            turns: settings.time_control.map(|control| start.turns(control)),
            posts_failing_since: None,
            vacations: BTreeMap::new(),
            departures: Vec::new(),
            away: BTreeMap::new(),
            ruts: Vec::new(),
            marks_left_out: Vec::new(),
            thread_lost_since: None,
            newcomers: BTreeSet::new(),
            taken_from_computer: BTreeSet::new(),
            extra_time: ExtraTime::default(),
            rewritten: None,
            restored_at: None,
            insiders: BTreeSet::new(),
            as_of: by.now,
            votes: Votes::default(),
            last_serial: Serial::LOBBY,
            settings,
        };
        let (pending, questions) = (BTreeMap::new(), BTreeMap::new());
        let mut game = Game { table, pending, questions, events: Vec::new() };
        game.look_ahead(history);
        if !game.start_if_full(by.now) {
            game.announce(News::LobbyOpened);
        }
        game
    }

    pub(crate) fn start_if_full(&mut self, now: Time) -> bool {
        let table = &self.table;
        let is_full = match table.settings.starts_with {
            Some(players) => table.people().len() >= players && table.has_both_teams(),
            None => !table.is_crowd() && table.seats_where(Occupant::is_on_offer).is_empty(),
        };
        if is_full {
            self.begin(now);
        }
        is_full
    }

    pub(super) fn begin(&mut self, now: Time) {
        if self.table.awaits_board() {
            self.table.fit_board();
        }
        self.table.invited.clear();
        self.table.arrivals.clear();
        self.table.settings.unrated |= !self.table.computer_seats().is_empty();
        if let Some(marks) = self.table.imported.as_mut().and_then(|it| it.marks.take()) {
            let post = self.open_round(now, Vec::new(), now);
            self.announce(News::RoundOpened { why: Opening::Start, post });
            self.open_counting(None, now, now);
            if let Phase::Counting(counting) = &mut self.table.phase {
                counting.dead.extend(marks);
            }
        } else {
            self.reopen(Opening::Start, now);
        }
        let seated = |entry: &RosterEntry| Some((entry.occupant.person()?, entry.seat));
        for (person, seat) in Vec::from_iter(self.table.roster.iter().filter_map(seated)) {
            self.table.veterans.insert(person, seat.team());
            // A tournament writes to each player once, about all their games.
            if self.table.settings.tournament.is_none() {
                self.tell(person, Note::Welcome(seat));
            }
        }
    }
}
