//! One tournament's entrants, pairings and results. It knows its games only by number: the service
//! opens them, and says how each has ended.

mod consent;
mod entries;
mod event;
mod pairing;
mod results;
pub mod schedule;
mod standings;
pub mod swiss;
mod terms;

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

pub use consent::{Order, Proposal};
pub use event::{Event, Refusal};
pub use pairing::{Outcome, Pairing};
pub use standings::{Line, Points, Standings, Tie, TieBreak};
pub use terms::{Asked, CANDIDATES, Format, TITLE_GAMES, Terms, TermsError};

use crate::game::{GameId, PersonId, Table, TournamentId, Vacations};
use crate::time::{Period, Time};
use rules::ByTeam;

const TIME_TO_ANSWER: Period = Period::days(7);
/// Entries close after this long, so that a tournament needs no moderator to start it.
const TIME_TO_ENTER: Period = Period::days(30);
/// A championship's first round is its round-robin.
const TITLE_ROUND: usize = 2;

/// Stored as JSON.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub struct Tournament {
    pub id: TournamentId,
    pub terms: Terms,
    pub opener: PersonId,
    pub state: State,
    /// In the order in which they entered.
    pub entrants: Vec<Entrant>,
    /// The latest round to have been paired, from 1.
    pub round: usize,
    pub pairings: Vec<Pairing>,
    /// Each bye's round and player.
    pub byes: Vec<(usize, PersonId)>,
    /// Who holds the title that a championship is for. They are an entrant once they have answered.
    #[serde(rename = "holder")]
    pub title_holder: Option<PersonId>,
    /// When the title holder's time to answer runs out, once they have been asked.
    pub answer_by: Option<Time>,
    /// Whether the round has yet to be announced, and (in `untold`) who has yet to hear of their
    /// games. Both wait until every paired game is open.
    #[serde(rename = "is_round_untold")]
    is_round_unannounced: bool,
    #[serde(rename = "untold")]
    to_notify: BTreeSet<PersonId>,
    /// Games that the tournament has dropped, and that have yet to be made void.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    unwanted: Vec<GameId>,
    /// When the tournament starts or is cancelled, if it is still taking entries then. Set by
    /// [`Tournament::time_entries`] when it is first loaded.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub entries_close: Option<Time>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    proposal: Option<Proposal>,
    /// The people who left before the start, and so could enter again.
    #[serde(default, skip_serializing_if = "BTreeSet::is_empty")]
    withdrawn: BTreeSet<PersonId>,
    #[serde(skip)]
    events: Vec<Event>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum State {
    Entries,
    Playing,
    Over,
    Cancelled,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    pub person: PersonId,
    /// Their rating when they entered.
    pub rating: u32,
    pub presence: Presence,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Presence {
    In,
    Left,
    /// They left without ever moving, so someone else can have their place.
    Vacant,
}

impl Entrant {
    pub fn new(person: PersonId, rating: u32) -> Entrant {
        Entrant { person, rating, presence: Presence::In }
    }

    pub fn is_in(&self) -> bool {
        self.presence == Presence::In
    }
}

impl Tournament {
    pub fn open(id: TournamentId, mut terms: Terms, opener: PersonId) -> Tournament {
        terms.game.tournament = Some(id);
        Tournament {
            id,
            terms,
            opener,
            state: State::Entries,
            entrants: Vec::new(),
            round: 0,
            pairings: Vec::new(),
            byes: Vec::new(),
            title_holder: None,
            answer_by: None,
            is_round_unannounced: false,
            to_notify: BTreeSet::new(),
            unwanted: Vec::new(),
            entries_close: None,
            proposal: None,
            withdrawn: BTreeSet::new(),
            events: vec![Event::Opened],
        }
    }

    /// Sets the time at which entries close, unless that is already set.
    pub fn time_entries(&mut self, now: Time) {
        if self.state == State::Entries {
            self.entries_close.get_or_insert(now + TIME_TO_ENTER);
        }
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    /// The events that [`Tournament::take_events`] would return, left in place.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    pub fn is_live(&self) -> bool {
        matches!(self.state, State::Entries | State::Playing)
    }
}

/// A tournament's progress, from its start to its end.
impl Tournament {
    pub fn start(&mut self) -> Result<(), Refusal> {
        let first = self.events.len();
        self.begin()?;
        self.events.insert(first, Event::Started);
        Ok(())
    }

    /// Starts with as many entrants as the format takes, or cancels if there are too few.
    fn close_entries(&mut self) {
        let (format, field) = (self.terms.format, self.candidates());
        if let Some(most) = (0..=field.len()).rfind(|&count| format.takes(count))
            && most < field.len()
        {
            let left_out = Vec::from_iter(field[most..].iter().map(|it| it.person));
            self.entrants.retain(|it| !left_out.contains(&it.person));
            self.events.push(Event::LeftOut(left_out));
        }
        if self.start().is_err() {
            self.state = State::Cancelled;
            self.events.push(Event::TooFewEntered);
        }
    }

    fn begin(&mut self) -> Result<(), Refusal> {
        let (format, mut field) = (self.terms.format, self.candidates());
        let has_lone_challenger = field.len() == 1 && self.title_holder.is_some();
        if self.state != State::Entries {
            return Err(if self.is_live() { Refusal::HasStarted } else { Refusal::HasEnded });
        } else if !format.takes(field.len()) && !has_lone_challenger {
            return Err(Refusal::Entrants(format, field.len()));
        }
        if format == Format::Championship && field.len() > CANDIDATES {
            field.sort_by_key(|it| Reverse(it.rating));
            let left_out = Vec::from_iter(field[CANDIDATES..].iter().map(|it| it.person));
            self.entrants.retain(|it| !left_out.contains(&it.person));
            self.events.push(Event::LeftOut(left_out));
        }
        let people = Vec::from_iter(self.candidates().iter().map(|it| it.person));
        self.state = State::Playing;
        self.terms.fit_to(people.len());
        match format {
            Format::RoundRobin | Format::Championship => {
                self.begin_round(&people, schedule::round_robin(people.len()));
            }
            Format::Match => self.begin_round(&people, schedule::head_to_head(self.terms.length)),
            Format::Mixer => self.begin_round(&people, schedule::mixer(people.len())),
            Format::Swiss => self.pair_swiss_round(),
        }
        Ok(())
    }

    pub fn cancel(&mut self) -> Result<(), Refusal> {
        if !self.is_live() {
            return Err(Refusal::HasEnded);
        }
        self.state = State::Cancelled;
        self.pairings.retain(|it| it.game.is_some());
        self.unwanted
            .extend(self.pairings.iter().filter(|it| !it.is_over()).filter_map(|it| it.game));
        self.events.push(Event::Cancelled);
        Ok(())
    }

    fn begin_round(&mut self, people: &[PersonId], games: Vec<schedule::Teams>) {
        self.round += 1;
        for teams in games {
            let teams = ByTeam::from_fn(|team| teams[team].iter().map(|&it| people[it]).collect());
            let pairing = Pairing::new(self.round, teams);
            self.to_notify.extend(pairing.people());
            self.is_round_unannounced = true;
            self.pairings.push(pairing);
        }
    }

    /// Pairs the next Swiss round, or ends the tournament if no pairing is possible.
    fn pair_swiss_round(&mut self) {
        let lines = self.standings().lines;
        let points = |person: PersonId| {
            lines.iter().find(|it| it.person == person).map_or(Points::NONE, |it| it.points)
        };
        let mut field = Vec::from_iter(self.entrants.iter().filter(|it| it.is_in()));
        field.sort_by_cached_key(|it| Reverse((points(it.person), it.rating)));
        let people = Vec::from_iter(field.iter().map(|it| it.person));
        let player = |&person: &PersonId| {
            let rivals = self.games_of(person).flat_map(|it| it.rivals(person));
            swiss::Player {
                points: points(person),
                met: rivals.filter_map(|rival| people.iter().position(|it| it == rival)).collect(),
                colours: self.games_of(person).filter_map(|it| it.team_of(person)).collect(),
                had_bye: self.byes.iter().any(|&(_, it)| it == person),
            }
        };
        let players = Vec::from_iter(people.iter().map(player));
        let Some(round) = swiss::pair(&players, self.round + 1 == self.terms.length) else {
            return self.finish();
        };
        self.begin_round(&people, round.games);
        if let Some(bye) = round.bye {
            self.byes.push((self.round, people[bye]));
            self.to_notify.insert(people[bye]);
        }
    }

    /// Whether a person is about to be told of their games.
    pub fn has_games_to_tell(&self, person: PersonId) -> bool {
        self.to_notify.contains(&person)
    }

    /// The next game that has to be made void, unless it is over.
    pub fn take_unwanted(&mut self) -> Option<GameId> {
        (!self.unwanted.is_empty()).then(|| self.unwanted.remove(0))
    }

    /// The next pairing whose game has to be opened. The caller fills in the game's number.
    pub fn unopened(&mut self) -> Option<&mut Pairing> {
        self.pairings.iter_mut().find(|it| it.game.is_none())
    }

    /// Updates a pairing from the current state of its game.
    pub fn record(&mut self, table: &Table) {
        if let Some(pairing) = self.pairings.iter_mut().find(|it| it.game == Some(table.id)) {
            pairing.note_who_played(table);
        }
        self.set_outcome(table.id, Outcome::of(table));
    }

    /// An outcome of `None` means that the game is being played.
    pub fn set_outcome(&mut self, game: GameId, outcome: Option<Outcome>) {
        let Some(pairing) = self.pairings.iter_mut().find(|it| it.game == Some(game)) else {
            if outcome.is_none() {
                self.events.push(Event::Stray(game));
            }
            return;
        };
        let was = std::mem::replace(&mut pairing.outcome, outcome);
        if was == outcome || self.state == State::Cancelled {
            return;
        }
        self.state = State::Playing;
        if was.is_some() {
            self.events.push(Event::Reopened { game, pairings_stand: pairing.round < self.round });
        }
        if outcome.is_some() {
            self.events.push(Event::Result(game));
        }
    }

    /// When the tournament next has a game to void or to open, or a reason to
    /// [`advance`](Tournament::advance).
    pub fn due(&self) -> Option<Time> {
        let is_unopened = self.pairings.iter().any(|it| it.game.is_none());
        if !self.unwanted.is_empty() {
            Some(Time::MIN)
        } else if self.state != State::Playing {
            self.entries_close.filter(|_| self.state == State::Entries)
        } else if is_unopened || self.is_round_unannounced || !self.to_notify.is_empty() {
            Some(Time::MIN)
        } else if !self.pairings.iter().all(Pairing::is_over) {
            None
        } else {
            Some(self.answer_due().unwrap_or(Time::MIN))
        }
    }

    /// When the title holder's time runs out, while they have a challenge to answer.
    pub fn answer_due(&self) -> Option<Time> {
        let is_silent = self.title_holder.is_some_and(|it| self.entrant(it).is_none());
        if is_silent && self.is_live() && self.challenger().is_some() {
            self.answer_by
        } else {
            None
        }
    }

    /// If the title holder's time to answer runs out on vacation, gives back after the vacation the
    /// time that it took.
    pub fn wait_for_title_holder(&mut self, vacations: &Vacations, now: Time) {
        if let Some(due) = self.answer_due().filter(|&due| due <= now)
            && let Some((from, until)) = vacations.present_part(due - TIME_TO_ANSWER, now)
        {
            self.answer_by = Some(until + (due - from).max(Period::ZERO));
            self.events.push(Event::TitleHolderAsked);
        }
    }

    /// Does what is due, once every game is open: announces the games, pairs the next round, or
    /// ends.
    pub fn advance(&mut self, now: Time) {
        let is_busy = !self.unwanted.is_empty() || self.unopened().is_some();
        if is_busy || self.due().is_none_or(|due| due > now) {
            return;
        } else if self.state == State::Entries {
            return self.close_entries();
        } else if self.is_round_unannounced || !self.to_notify.is_empty() {
            if std::mem::take(&mut self.is_round_unannounced) {
                self.events.push(Event::RoundBegan);
            }
            let to_notify = std::mem::take(&mut self.to_notify);
            let still_in =
                self.entrants.iter().filter(|it| it.is_in() && to_notify.contains(&it.person));
            return self.events.extend(still_in.map(|it| Event::GamesFor(it.person)));
        }
        match (self.terms.format, self.title_holder.zip(self.challenger())) {
            (Format::Swiss, _) if self.round < self.terms.length => self.pair_swiss_round(),
            (Format::Championship, Some((title_holder, challenger)))
                if self.round < TITLE_ROUND =>
            {
                match self.entrant(title_holder).map(Entrant::is_in) {
                    Some(true) => {
                        self.begin_round(
                            &[title_holder, challenger],
                            schedule::head_to_head(TITLE_GAMES),
                        );
                    }
                    None if self.answer_by.is_none() => {
                        self.answer_by = Some(now + TIME_TO_ANSWER);
                        self.events.push(Event::TitleHolderAsked);
                    }
                    Some(false) | None => self.finish(),
                }
            }
            _ => self.finish(),
        }
    }

    fn finish(&mut self) {
        self.state = State::Over;
        self.events.push(Event::Finished);
    }

    /// Updates who holds the title. Once play has begun, a change that would move anyone into the
    /// round-robin or out of it is ignored.
    pub fn set_title_holder(&mut self, title_holder: Option<PersonId>) {
        let is_outside = |it: Option<PersonId>| it.is_none_or(|it| self.entrant(it).is_none());
        let is_unasked = self.state == State::Playing && self.answer_by.is_none();
        if self.state == State::Entries
            || is_unasked && is_outside(self.title_holder) && is_outside(title_holder)
        {
            self.title_holder = title_holder;
        }
    }

    /// The time to enter, to answer or to agree doesn't run while the arbiter can't be reached.
    pub fn make_up(&mut self, began: Time, ended: Time) {
        let lapses = self.proposal.as_mut().map(|proposal| &mut proposal.lapses);
        for (end, most) in [
            (self.answer_by.as_mut(), TIME_TO_ANSWER),
            (self.entries_close.as_mut(), TIME_TO_ENTER),
            (lapses, TIME_TO_ANSWER),
        ] {
            if let Some(end) = end.filter(|end| began < **end) {
                *end = (*end + (ended - began)).min(ended + most);
            }
        }
    }

    /// Reports that the tournament was restored from a backup made at `saved`.
    pub fn restore(&mut self, saved: Time) {
        if self.is_live() {
            self.events.push(Event::Restored(saved));
        }
    }
}
