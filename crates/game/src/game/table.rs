//! A game's public state: its settings, roster, position, phase and clock.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::decisions::ballot::Votes;
use super::decisions::proposals::ExtraTime;
use super::play::ruts::Rut;
use super::{
    Changed, Changes, Counting, Ending, GameClock, GameId, Lock, PersonId, Phase, Refusal, Round,
    Serial, Settings, Stage, Turns, Vacations, is_default,
};
use crate::time::{Stamp, Time};
use rules::{MOST_ROUNDS_IN_A_GAME, Point, Position, Repeat, Seat, Team, Threat};

/// All that is public about a game. A table never holds a pending move.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Table {
    pub id: GameId,
    pub settings: Settings,
    /// The changes of settings that start with the next round.
    #[serde(default, skip_serializing_if = "is_default")]
    pub coming: Changes,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub changed: Vec<Changed>,
    pub opener: PersonId,
    pub created: Time,
    /// In the order of the settings' seats.
    #[serde(rename = "chairs")]
    pub roster: Vec<RosterEntry>,
    /// In a lobby that is kept for certain people, the seat that each is meant for.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub invited: BTreeMap<PersonId, Seat>,
    /// In a lobby, those who have taken a seat, in the order in which they came.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) arrivals: Vec<PersonId>,
    /// The odd one out at the start, who is offered the first seat that falls empty.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) reserve: Option<PersonId>,
    /// Everyone who has had a seat since play began. Nobody may change sides.
    pub veterans: BTreeMap<PersonId, Team>,
    /// In a crowd, the seats of those who have left, in case they come back.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) former_seats: BTreeMap<PersonId, Seat>,
    pub phase: Phase,
    pub clock: GameClock,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub imported: Option<Imported>,
    pub rounds_played: u32,
    pub position: Position,
    /// The repeat that the next round would cause by changing nothing.
    pub if_unchanged: Repeat,
    /// The other positions that the next round could bring back.
    pub threats: Vec<Threat>,
    pub grace_spent: BTreeMap<PersonId, u32>,
    /// Set if seats take turns.
    pub turns: Option<Turns>,
    /// When the arbiter's posts to this game began to fail, if they are failing.
    #[serde(rename = "unheard_since", default, skip_serializing_if = "Option::is_none")]
    pub posts_failing_since: Option<Time>,
    /// The vacations that the game has waited for, by seat, so a new occupant brings no new
    /// allowance.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) vacations: BTreeMap<Seat, Vacations>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) departures: Vec<Departure>,
    /// The seats whose players have said that they are away: when they said so, and until when.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub(super) away: BTreeMap<Seat, (Stamp, Time)>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(super) ruts: Vec<Rut>,
    /// The stones that were marked dead but counted as alive, so that a moderator can still make
    /// those marks stand.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub marks_left_out: Vec<Point>,
    /// When the game's thread became unusable, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) thread_lost_since: Option<Time>,
    /// The people who took a seat after the start, and have yet to have a move played.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub newcomers: BTreeSet<PersonId>,
    /// The seats that people have taken over from the computer, which gets them back if they go.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) taken_from_computer: BTreeSet<Seat>,
    #[serde(default, skip_serializing_if = "is_default")]
    pub(super) extra_time: ExtraTime,
    /// The first and last round numbers that an undo or an amendment has left with more than one
    /// opening position.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) rewritten: Option<(u32, u32)>,
    /// When the game was last restored from a backup. Messages sent earlier may already have been
    /// answered.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(super) restored_at: Option<Time>,
    /// The players who could read others' messages to the arbiter, and have been named in the
    /// thread.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    pub(super) insiders: BTreeSet<PersonId>,
    /// The time at which the table is being read, so that no message points to a time that has
    /// passed.
    #[serde(skip)]
    pub as_of: Time,
    pub(super) votes: Votes,
    /// The highest [`Serial`] that the game has used.
    #[serde(rename = "last_question")]
    pub(super) last_serial: Serial,
}

/// A seat, and who has it now. A seat is not a person: people come and go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct RosterEntry {
    pub seat: Seat,
    #[serde(rename = "holder")]
    pub occupant: Occupant,
    /// This occupant's misses in a row.
    pub misses: u32,
    /// The serial on the buttons that offer this seat.
    pub offer: Serial,
}

impl RosterEntry {
    /// Whether its occupant has missed the last two rounds.
    pub fn is_absent(&self) -> bool {
        self.misses >= 2
    }
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Occupant {
    Empty,
    Player(PersonId),
    /// A teammate, who plays it in public. The seat stays on offer.
    Substitute(PersonId),
    /// The computer has no vote, and gives way to anyone who asks for the seat.
    Computer,
    /// In a crowd, a seat whose player has left. Nobody else can have it.
    Gone,
}

impl Occupant {
    pub fn person(self) -> Option<PersonId> {
        match self {
            Occupant::Empty | Occupant::Computer | Occupant::Gone => None,
            Occupant::Player(person) | Occupant::Substitute(person) => Some(person),
        }
    }

    /// Whether the seat is looking for a player.
    pub fn is_on_offer(self) -> bool {
        matches!(self, Occupant::Empty | Occupant::Substitute(_))
    }
}

/// What a game keeps of the imported record that it continues.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Imported {
    /// The rounds before the record's first position, of which nothing else is known.
    pub rounds_before: u32,
    /// The record's last round.
    pub rounds_played: u32,
    /// If play had stopped, the stones that were marked dead.
    pub marks: Option<Vec<Point>>,
}

/// Someone who gave up a seat in this round or the last.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(super) struct Departure {
    pub(super) person: PersonId,
    pub(super) seat: Seat,
    pub(super) round: u32,
    /// Their consecutive misses when they left.
    pub(super) misses: u32,
    /// The leaver could have moved for the seat in that round, and had locked no move.
    pub(super) owed_a_move: bool,
}

impl Table {
    /// The round that is open, or would be next.
    pub fn round_number(&self) -> u32 {
        self.rounds_played + 1
    }

    pub fn stage(&self) -> Stage {
        match self.phase {
            Phase::Lobby => Stage::Lobby,
            Phase::Playing(_) => Stage::Playing,
            Phase::Counting(_) => Stage::Counting,
            Phase::Over(_) => Stage::Over,
        }
    }

    pub fn is_under_way(&self) -> bool {
        matches!(self.phase, Phase::Playing(_) | Phase::Counting(_))
    }

    /// Whether the only serial used so far is that of the first round's post.
    pub fn has_just_started(&self) -> bool {
        self.last_serial == Serial(1)
    }

    pub fn round(&self) -> Option<&Round> {
        if let Phase::Playing(round) = &self.phase { Some(round) } else { None }
    }

    pub(super) fn counting(&self) -> Option<&Counting> {
        if let Phase::Counting(counting) = &self.phase { Some(counting) } else { None }
    }

    /// When the round or the counting opened.
    pub(super) fn opened(&self) -> Time {
        match &self.phase {
            Phase::Playing(round) => round.opened,
            Phase::Counting(counting) => counting.opened,
            Phase::Lobby | Phase::Over(_) => self.created,
        }
    }

    /// The post that will open the round, while that has yet to go out.
    pub fn awaited_post(&self) -> Option<Serial> {
        self.round()?.awaits
    }

    /// Whether the game has had as many rounds as a record can hold, so that it can only be
    /// counted.
    pub fn is_at_its_limit(&self) -> bool {
        self.rounds_played as usize >= MOST_ROUNDS_IN_A_GAME
    }

    /// A number that rises whenever a round opens, and so with each undo too.
    pub fn revision(&self) -> u32 {
        self.last_serial.0
    }

    /// True only if no round has been played, taken back or reopened since `earlier`.
    pub fn has_same_past(&self, earlier: &Table) -> bool {
        (self.id, self.revision()) == (earlier.id, earlier.revision())
    }

    pub fn ending(&self) -> Option<&Ending> {
        if let Phase::Over(ending) = &self.phase { Some(ending) } else { None }
    }

    pub fn lock(&self, seat: Seat) -> Option<&Lock> {
        self.round()?.locks.get(&seat)
    }

    /// When the round or the counting closes, unless the clock is stopped.
    pub fn deadline(&self) -> Option<Time> {
        if self.is_under_way() { self.clock.deadline() } else { None }
    }

    /// The last moment for a substitute's move.
    pub fn cut_off(&self) -> Option<Time> {
        let applies = self.round().is_some() && self.settings.rules.has_substitutes();
        if applies && !self.is_idle() {
            Some(self.deadline()? - self.settings.notice)
        } else {
            None
        }
    }

    pub fn people_of(&self, team: Team) -> BTreeSet<PersonId> {
        let theirs = self.roster.iter().filter(|entry| entry.seat.team() == team);
        theirs.filter_map(|entry| entry.occupant.person()).collect()
    }

    /// Everyone who has a seat, once each.
    pub fn people(&self) -> BTreeSet<PersonId> {
        self.roster.iter().filter_map(|entry| entry.occupant.person()).collect()
    }

    /// The seat that a person plays in secret.
    pub fn own_seat(&self, person: PersonId) -> Option<Seat> {
        let mut roster = self.roster.iter();
        roster.find(|entry| entry.occupant == Occupant::Player(person)).map(|entry| entry.seat)
    }

    /// The seats that a person plays as a substitute.
    pub fn covered_by(&self, person: PersonId) -> Vec<Seat> {
        self.seats_where(|occupant| occupant == Occupant::Substitute(person))
    }

    pub fn seats_of(&self, person: PersonId) -> Vec<Seat> {
        self.seats_where(|occupant| occupant.person() == Some(person))
    }

    pub fn seats_where(&self, test: impl Fn(Occupant) -> bool) -> Vec<Seat> {
        self.roster.iter().filter(|entry| test(entry.occupant)).map(|entry| entry.seat).collect()
    }

    pub fn team_of(&self, person: PersonId) -> Option<Team> {
        let mut roster = self.roster.iter();
        roster.find(|entry| entry.occupant.person() == Some(person)).map(|entry| entry.seat.team())
    }

    pub fn entry(&self, seat: Seat) -> Option<&RosterEntry> {
        self.roster.iter().find(|entry| entry.seat == seat)
    }

    pub fn occupant(&self, seat: Seat) -> Result<Occupant, Refusal> {
        self.entry(seat).map(|entry| entry.occupant).ok_or(Refusal::NoSuchSeat(seat))
    }

    /// Whether play would stop at such a repeat.
    pub fn stops_at(&self, repeat: Repeat) -> bool {
        repeat.time >= self.settings.repeats
    }

    /// Whether play would stop if the open round ended in such a repeat.
    pub fn would_stop_at(&self, repeat: Repeat) -> bool {
        self.stops_at(repeat) || self.is_in_last_round()
    }

    /// Whether the open round is the last that a game can have.
    pub fn is_in_last_round(&self) -> bool {
        self.round_number() as usize >= MOST_ROUNDS_IN_A_GAME
    }

    pub(super) fn require(&self, allowed: &[Stage]) -> Result<(), Refusal> {
        let stage = self.stage();
        if allowed.contains(&stage) { Ok(()) } else { Err(Refusal::NotNow(stage)) }
    }

    pub(super) fn next_serial(&mut self) -> Serial {
        self.last_serial.0 += 1;
        self.last_serial
    }
}
