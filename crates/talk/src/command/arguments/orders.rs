//! What follows a moderator's order, or a player's proposal of one.

use super::Arguments;
use crate::command::words::date::{BadDate, Date};
use crate::command::words::filler::is_filler;
use crate::command::words::is_listed;
use crate::command::{Command, CommandKind, Problem};
use game::time::{Period, Time};
use game::{
    Action, Changes, Correction, Declaration, GameId, LONGEST_TERM, Order, Proposal, Respite, Term,
};

const USUAL_PAUSE: Period = Period::days(7);

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TimeAsked {
    Extension(Length),
    Pause(Length),
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Length {
    For(Period),
    Until(Date),
}

impl Length {
    /// Resolves any date against the time at which the message was sent.
    pub fn as_of(&self, sent: Time) -> Result<Term, BadDate> {
        match self {
            Length::For(period) => Ok(Term::For(*period)),
            Length::Until(date) => date.next(sent).map(Term::Until),
        }
    }
}

impl TimeAsked {
    pub fn as_of(&self, sent: Time) -> Result<Respite, BadDate> {
        match self {
            TimeAsked::Extension(length) => length.as_of(sent).map(Respite::Extend),
            TimeAsked::Pause(length) => length.as_of(sent).map(Respite::Pause),
        }
    }
}

impl Arguments<'_> {
    /// A moderator's order, and then its reason.
    pub(crate) fn order(
        &mut self,
        read: fn(&mut Self) -> Result<Order, Problem>,
    ) -> Result<Command, Problem> {
        Ok(Command::Act { action: Action::Order(read(self)?), reason: self.reason()? })
    }

    pub(crate) fn seating(&mut self) -> Result<Command, Problem> {
        let seat = self.seat()?;
        self.words.take_word("the");
        if self.words.take_word("computer") {
            let action = Action::Order(Order::SeatComputer(seat));
            return Ok(Command::Act { action, reason: self.reason()? });
        }
        let user = self.need(|words| words.take_user())?;
        Ok(Command::Seat { seat, user, reason: self.reason()? })
    }

    pub(crate) fn proposal(&mut self) -> Result<Command, Problem> {
        while self.words.take_if(|word| is_listed("to a an we that", word)) {}
        let proposal = if self.words.take_if(|word| is_listed("count counting", word)) {
            Proposal::Count
        } else if self.words.take_word("set")
            || self.words.peek(0).is_some_and(|it| it.contains('='))
        {
            Proposal::Set(self.changes()?)
        } else {
            return self.more_time();
        };
        Ok(Command::Act { action: Action::Propose(proposal), reason: self.reason()? })
    }

    /// `extend` or `pause`, as an order or after `propose`.
    pub(crate) fn more_time(&mut self) -> Result<Command, Problem> {
        let is_proposal = self.kind == CommandKind::Propose;
        let pauses =
            |word: &str| is_listed("pause extend extension", word).then(|| word == "pause");
        let is_pause = if is_proposal {
            self.need(|words| words.take_as(pauses))?
        } else {
            self.kind == CommandKind::Pause
        };
        let asked = match is_pause {
            true => TimeAsked::Pause(self.length(Some(USUAL_PAUSE))?),
            false => TimeAsked::Extension(self.length(None)?),
        };
        Ok(Command::MoreTime { asked, is_proposal, reason: self.reason()? })
    }

    pub(crate) fn length(&mut self, usual: Option<Period>) -> Result<Length, Problem> {
        match self.length_if_any()?.or(usual.map(Length::For)) {
            Some(Length::For(period)) if !(Period::seconds(1)..=LONGEST_TERM).contains(&period) => {
                Err(Problem::PeriodOutOfRange)
            }
            length => length.ok_or_else(|| self.usage()),
        }
    }

    pub(crate) fn length_if_any(&mut self) -> Result<Option<Length>, Problem> {
        if self.words.take_if(|word| is_listed("until till to", word)) {
            return self
                .words
                .take_date()
                .map(|it| Some(Length::Until(it)))
                .ok_or(Problem::BadDate);
        } else if !self.words.gap().contains(':') {
            self.words.take_if(|word| is_listed("by for of", word));
        }
        Ok(self.words.take_period().map(Length::For))
    }

    pub(crate) fn changes(&mut self) -> Result<Changes, Problem> {
        let mut changes = Changes::default();
        while let Some((key, value)) = self.setting() {
            let given = format!("{key}={value}");
            changes.set(&key, &value).map_err(|error| Problem::Setting { given, error })?;
            if self.words.gap().contains(':') {
                break;
            }
            self.words.take_word("and");
        }
        if changes.is_empty() { Err(self.usage()) } else { Ok(changes) }
    }

    pub(crate) fn declare(&mut self) -> Result<Command, Problem> {
        let resigns = self.words.take_word("resign");
        let ending = |word: &str| match word {
            _ if resigns => word.parse().ok().map(Declaration::Resign),
            "tie" => Some(Declaration::Tie),
            "count" => Some(Declaration::Count),
            "marks" => Some(Declaration::Marks),
            "void" => Some(Declaration::Void),
            _ => None,
        };
        let order = Order::Declare(self.need(|words| words.take_as(ending))?);
        Ok(Command::Act { action: Action::Order(order), reason: self.reason_however_put()? })
    }

    pub(crate) fn amendment(&mut self) -> Result<Order, Problem> {
        let (mut corrections, mut next) = (Vec::<Correction>::new(), Some(self.seat()?));
        while let Some(seat) = next {
            if corrections.iter().any(|&(named, _)| named == seat) {
                return Err(Problem::SeatTwice(seat));
            }
            let misses = self.words.take_if(|word| is_listed("miss missed", word));
            corrections.push((seat, if misses { None } else { Some(self.play()?) }));
            // After a colon comes the reason, which may well start with a seat.
            next = if self.words.gap().contains(':') { None } else { self.words.take_seat() };
        }
        Ok(Order::Amend(corrections))
    }

    pub(crate) fn relocate(&mut self) -> Result<Command, Problem> {
        if self.game.is_none() {
            self.game = Some(GameId(self.need(|words| words.take_as(|it| it.parse().ok()))?));
        }
        Ok(Command::Relocate { reason: self.reason()? })
    }

    /// A reason is set off from its order, so that "undo would be unfair" undoes nothing.
    pub(crate) fn reason(&mut self) -> Result<Option<String>, Problem> {
        if self.words.gap().contains(':') && self.words.peek(0) != Some("because") {
            return self.unmarked_reason();
        }
        let before = self.words.clone();
        self.skip_filler()?;
        if self.words.take_word("because") || self.words.take_word("reason") {
            return Ok(self.words.take_rest());
        } else if self.words.peek(0).is_some() {
            self.words = before;
        }
        Ok(None)
    }

    /// Takes whatever follows as the reason, for an order that can't be mistaken for a remark.
    fn reason_however_put(&mut self) -> Result<Option<String>, Problem> {
        let named = self.game;
        match self.reason()? {
            None if self.game == named => self.unmarked_reason(),
            reason => Ok(reason),
        }
    }

    /// Takes a reason with no "because". Refuses one that may have been meant as part of the order:
    /// a length of time, or a game's number.
    fn unmarked_reason(&mut self) -> Result<Option<String>, Problem> {
        let mut ahead = self.words.clone();
        while ahead.take_if(is_filler) {}
        if ahead.take_period().is_some() && ahead.peek(0).is_none() {
            return Err(self.usage());
        }
        if self.game.is_none() && self.words.clone().first_game().is_some() {
            return Err(Problem::GameInReason);
        }
        Ok(self.words.take_rest())
    }
}
