//! One game's seats, moves, votes and clock. An action, an actor and a time give events, or a
//! refusal. There is no I/O here, no wording and no system clock.

mod action;
mod counting;
mod decisions;
mod event;
mod ids;
mod invariants;
mod phase;
mod play;
mod refusal;
mod seats;
mod settings;
mod table;
mod timing;
mod upgrade;

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

pub use action::{
    Action, Correction, Declaration, Input, Intent, Leaving, Marking, Order, Proposal, Respite,
    SentMove, Term, Vote, Wish,
};
pub use counting::verdict::TIME_TO_RULE;
pub use decisions::ballot::{Ballot, Motion};
pub use decisions::changing::Changed;
pub use decisions::consent::ProposedOrder;
pub use decisions::majority::Support;
pub use decisions::proposals::LONGEST_TERM;
pub use event::{Caution, Delay, Event, News, Note, Opening, Reminder};
pub use ids::{GameId, PersonId, Room, Serial, TournamentId};
pub use phase::{Counting, Ending, Lock, Phase, Round, Stage, Turns};
pub use play::idleness::LONGEST_STANDSTILL;
pub use play::past::{Past, Resolved};
pub use play::questions::OpenQuestion;
pub use play::turns::{check_turn, first_to_move, seat_in_turn};
pub use refusal::Refusal;
pub use seats::computer_seats::Task;
pub use seats::crowd::{MISSES_UNTIL_INACTIVE, MOST_IN_A_CROWD};
pub use seats::practice::ABANDONED_AFTER;
pub use seats::start::{Seating, Start};
pub use settings::changes::{CHANGEABLE, Changes};
pub use settings::declared::{Options, SETTINGS, Settings};
pub use settings::komi::{Compensation, Komi};
pub use settings::options::SettingError;
pub use settings::rule_set::RuleSet;
pub use settings::{Level, MarksNeed, Pace, Progress, Threads, TimeControl};
pub use table::{Imported, Occupant, RosterEntry, Table};
pub use timing::clock::{GameClock, Hold};
pub use timing::vacation::{Shortfall, Vacations, Wait};

use crate::time::Stamp;
use rules::{Move, Seat};

/// A game's current state. It is stored as JSON, so its fields are a stored format. Its secrets are
/// stored separately, encrypted, but JSON from an earlier release may contain them.
// No `Debug`: pending moves must not reach a log.
#[derive(Clone, Serialize, Deserialize)]
pub struct Game {
    table: Table,
    /// The only place where secret moves are. Public wording is built from the table alone.
    #[serde(default)]
    pending: BTreeMap<Seat, Pending>,
    /// Each player's open question. These are as secret as `pending`, and are cleared with it.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    questions: BTreeMap<PersonId, OpenQuestion>,
    #[serde(skip)]
    events: Vec<Event>,
}

/// A game's pending moves and open questions. The type is opaque, so callers can only store it.
#[derive(Serialize, Deserialize)]
pub struct Secrets(BTreeMap<Seat, Pending>, BTreeMap<PersonId, OpenQuestion>);

/// A seat's latest move or withdrawal in this round.
#[derive(Clone, Copy, Serialize, Deserialize)]
struct Pending {
    /// `None` after a withdrawal, which is kept so that an earlier move can't arrive and undo it.
    play: Option<Move>,
    sent: Stamp,
}

impl Game {
    /// Everything about the game that is public.
    pub fn table(&self) -> &Table {
        &self.table
    }

    /// Drops the secrets.
    pub fn into_table(self) -> Table {
        self.table
    }

    pub fn secrets(&self) -> Secrets {
        Secrets(self.pending.clone(), self.questions.clone())
    }

    pub fn set_secrets(&mut self, Secrets(pending, questions): Secrets) {
        (self.pending, self.questions) = (pending, questions);
    }

    /// What has happened since this was last called, in order.
    pub fn take_events(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.events)
    }

    pub fn has_events(&self) -> bool {
        !self.events.is_empty()
    }

    /// Applies an action, or refuses it and changes nothing. `past` is required if
    /// [`Game::needs_past`] says so.
    pub fn act(
        &mut self,
        action: &Action,
        input: &Input,
        past: Option<Past>,
    ) -> Result<(), Refusal> {
        if input.sent.time < self.table.created {
            return Err(Refusal::BeforeTheGame);
        }
        self.check_practice(action)?;
        self.table.check_tournament(action)?;
        let mut next = self.clone();
        match action {
            Action::Leave(_) | Action::Cancel if self.table.settings.practice => {
                next.stop_practice(input)?;
            }
            Action::Move(given) if self.table.settings.rules.takes_turns() => {
                next.take_turn(given, input, past)?;
            }
            Action::Move(given) => {
                next.store_move(given, input)?;
                next.close_if_all_practised(past, input.now);
            }
            Action::Withdraw => next.withdraw(input)?,
            Action::Sub(given) => next.lock_move(given, input)?,
            Action::Join(wish) => next.join(*wish, input)?,
            Action::Leave(leaving) => next.leave(*leaving, input)?,
            Action::Away(term) => next.go_away(*term, input)?,
            Action::Back => next.come_back(input)?,
            Action::Cancel => next.cancel(input)?,
            Action::Start => next.start_with_those_seated(input)?,
            Action::Fill => next.fill(input)?,
            Action::Ask { intent, which_game } => {
                next.open_question(*intent, *which_game, input)?
            }
            Action::CloseQuestion => next.close_question(input),
            Action::Vote(Vote::Accept) | Action::Agree
                if self.table.awaited().contains(&input.person) =>
            {
                next.join(Wish::Any, input)?;
            }
            Action::Vote(vote) => next.vote(*vote, input)?,
            Action::Propose(proposal) => next.propose(proposal, input)?,
            Action::Agree => next.agree(input, past)?,
            Action::Disagree => next.turn_down(input)?,
            Action::Unvote => next.unvote(input)?,
            Action::Mark(marking) => next.mark(marking, input)?,
            Action::SuggestDead => next.ask_for_suggestion(input)?,
            Action::Order(order) => next.obey(order, input, past)?,
        }
        *self = next;
        Ok(())
    }

    /// Whether an action depends on earlier rounds, which are costly to load.
    pub fn needs_past(&self, action: &Action) -> bool {
        match action {
            Action::Move(_) => {
                self.table.settings.rules.takes_turns() || self.table.settings.practice
            }
            action => {
                matches!(self.table.order_behind(action), Some(Order::Undo | Order::Amend(_)))
            }
        }
    }

    /// A person's own secret move. For their eyes only.
    pub fn standing_move(&self, person: PersonId) -> Option<Move> {
        self.pending.get(&self.table.own_seat(person)?)?.play
    }

    /// The seats that have moved, unless this game hides that.
    pub fn progress(&self) -> Option<Vec<Seat>> {
        let seats = self.table.settings.seats.iter().copied();
        let shown = self.table.settings.progress == Progress::Shown;
        shown.then(|| seats.filter(|&seat| self.move_of(seat).is_some()).collect())
    }

    fn unmoved(&self) -> impl Iterator<Item = &RosterEntry> {
        self.table.roster.iter().filter(|entry| self.move_of(entry.seat).is_none())
    }

    fn move_of(&self, seat: Seat) -> Option<Move> {
        let locked = self.table.lock(seat).map(|lock| lock.play);
        locked.or_else(|| self.pending.get(&seat)?.play)
    }

    /// Drops the secret moves and the open questions, unseen.
    fn clear_secrets(&mut self) {
        self.pending.clear();
        self.questions.clear();
    }

    fn announce(&mut self, news: News) {
        self.events.push(Event::Public(news));
    }

    fn tell(&mut self, person: PersonId, note: Note) {
        self.events.push(Event::Private(person, note));
    }
}

/// For stored fields that are left out when they have their default value.
fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}
