//! What follows `tournament` and `standings`.

use super::Arguments;
use crate::command::words::filler::is_filler;
use crate::command::words::{Words, is_listed};
use crate::command::{Command, HelpOn, Problem, TournamentCommand, Verb};
use crate::identity::UserId;
use game::TournamentId;
use game::club::tournament::{Asked, Format};

pub const VERBS: &str = "join leave new start cancel replace remove";

/// Whether the words are in the other order, as in "join the tournament".
pub(crate) fn has_verb_first(words: &Words<'_>) -> bool {
    let noun = if words.peek(1) == Some("the") { words.peek(2) } else { words.peek(1) };
    noun == Some("tournament")
        && words
            .peek(0)
            .is_some_and(|word| is_listed("join enter leave new open start cancel", word))
}

/// One mention or more, each once.
fn users(words: &mut Words<'_>) -> Option<Vec<UserId>> {
    let mut users = vec![words.take_user()?];
    loop {
        words.take_word("and");
        let Some(user) = words.take_user() else { return Some(users) };
        if !users.contains(&user) {
            users.push(user);
        }
    }
}

impl Arguments<'_> {
    pub(crate) fn tournament(&mut self) -> Result<Command, Problem> {
        // "tournament 2 join" is as clear as "tournament join 2".
        let early = self.tournament_number()?;
        let (before, word) = (self.words.clone(), self.words.take().map(|word| word.lower));
        self.skip_filler()?;
        self.words.take_word("tournament");
        let word = match (word.as_deref(), early) {
            (Some("new" | "open" | "create"), _) => {
                return Ok(Command::Tournament(TournamentCommand::New(self.terms()?)));
            }
            (Some("list"), _) | (None, None) => {
                return Ok(Command::Tournament(TournamentCommand::List));
            }
            (Some("help"), _) => return Ok(Command::Help(HelpOn::Command(self.kind))),
            (word, _) => word.unwrap_or("standings"),
        };
        let id = if early.is_some() { early } else { self.tournament_number()? };
        let verb = match word {
            "join" | "enter" => users(&mut self.words).map_or(Verb::Join, Verb::Add),
            "leave" | "withdraw" => users(&mut self.words).map_or(Verb::Leave, Verb::Remove),
            "add" => Verb::Add(self.need(users)?),
            "remove" => Verb::Remove(self.need(users)?),
            "agree" => Verb::Agree,
            "disagree" => Verb::Disagree,
            "start" => Verb::Start,
            "cancel" => Verb::Cancel,
            "replace" => {
                let old = self.need(|words| words.take_user())?;
                self.words.take_if(|word| is_listed("with by", word));
                Verb::Replace { old, new: self.need(|words| words.take_user())? }
            }
            "standings" | "status" => Verb::Standings,
            "rules" => Verb::Terms,
            _ => {
                self.words = before;
                return Err(self.usage());
            }
        };
        let reason = if verb.is_order() { self.reason()? } else { None };
        Ok(Command::Tournament(TournamentCommand::About { id, verb, reason }))
    }

    pub(crate) fn standings(&mut self) -> Result<Command, Problem> {
        self.words.take_word("tournament");
        let id = self.tournament_number()?;
        Ok(Command::Tournament(TournamentCommand::About {
            id,
            verb: Verb::Standings,
            reason: None,
        }))
    }

    /// Takes `2` or `#2`, which here numbers a tournament and not a game.
    fn tournament_number(&mut self) -> Result<Option<TournamentId>, Problem> {
        self.skip_filler()?;
        let number = self.game.take().map(|game| game.0);
        Ok(number.or_else(|| self.words.take_as(|word| word.parse().ok())).map(TournamentId))
    }

    /// The format may stand anywhere among the settings.
    fn terms(&mut self) -> Result<Box<Asked>, Problem> {
        let (mut format, mut settings) = (None, Vec::new());
        loop {
            if let Some(setting) = self.setting() {
                settings.push(setting);
            } else if format.is_none()
                && let Some(named) = self.format()
            {
                format = Some(named);
            } else if !self.words.take_if(is_filler) {
                break;
            }
        }
        let mut asked = Box::new(Asked::new(format.ok_or(Problem::NeedsAFormat)?));
        for (key, value) in settings {
            let given = format!("{key}={value}");
            asked.set(&key, &value).map_err(|error| Problem::Terms { given, error })?;
        }
        Ok(asked)
    }

    fn format(&mut self) -> Option<Format> {
        if (self.words.peek(0), self.words.peek(1)) == (Some("round"), Some("robin")) {
            self.words.skip(2);
            return Some(Format::RoundRobin);
        }
        self.words.take_as(Format::named)
    }
}
