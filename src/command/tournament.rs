//! What follows `tournament` and `standings`.

use super::arguments::Arguments;
use super::filler::is_filler;
use super::words::{Words, lists};
use super::{Command, Problem};
use crate::club::tournament::{Asked, Format};
use crate::game::TournamentId;
use crate::identity::UserId;

pub const VERBS: &str = "join leave new start cancel replace";
const JOIN: &str = "tournament join";

#[derive(Debug, Clone, PartialEq, Eq)]
pub enum TournamentCommand {
    New(Box<Asked>),
    List,
    /// The number can be left out.
    About(Option<TournamentId>, Verb),
}

/// What can be asked of one tournament.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Verb {
    Join,
    Leave,
    Start,
    Cancel,
    Replace { old: UserId, new: UserId },
    Standings,
}

impl Verb {
    /// What is typed before the number.
    pub fn words(&self) -> &'static str {
        match self {
            Verb::Join => JOIN,
            Verb::Leave => "tournament leave",
            Verb::Start => "tournament start",
            Verb::Cancel => "tournament cancel",
            Verb::Replace { .. } => "tournament replace",
            Verb::Standings => "standings",
        }
    }
}

impl TournamentCommand {
    /// A button's id, which is the command itself. Buttons stay on posts, so this form is fixed.
    pub fn join_button(id: TournamentId) -> String {
        format!("{JOIN} {id}")
    }

    pub fn is_join_button(id: &str) -> bool {
        id.starts_with(JOIN)
    }
}

/// Whether the words are in the other order, as in "join the tournament".
pub(super) fn has_verb_first(words: &Words<'_>) -> bool {
    let noun = if words.peek(1) == Some("the") { words.peek(2) } else { words.peek(1) };
    noun == Some("tournament") && words.peek(0).is_some_and(|word| lists(VERBS, word))
}

impl Arguments<'_> {
    pub(super) fn tournament(&mut self) -> Result<Command, Problem> {
        // "tournament 2 join" is as clear as "tournament join 2".
        let early = self.tournament_number()?;
        let Some(verb) = self.words.take_as(|word| lists(VERBS, word).then(|| word.to_owned()))
        else {
            return match (early, self.words.peek(0)) {
                (Some(_), None) => {
                    Ok(Command::Tournament(TournamentCommand::About(early, Verb::Standings)))
                }
                (None, None) => Ok(Command::Tournament(TournamentCommand::List)),
                _ => Err(self.usage()),
            };
        };
        self.skip_filler()?;
        self.words.take_word("tournament");
        if verb == "new" {
            return self.terms().map(|asked| Command::Tournament(TournamentCommand::New(asked)));
        }
        let id = if early.is_some() { early } else { self.tournament_number()? };
        let verb = match verb.as_str() {
            "join" => Verb::Join,
            "leave" => Verb::Leave,
            "start" => Verb::Start,
            "cancel" => Verb::Cancel,
            _ => {
                let old = self.need(|words| words.take_user())?;
                self.words.take_if(|word| lists("with by", word));
                Verb::Replace { old, new: self.need(|words| words.take_user())? }
            }
        };
        Ok(Command::Tournament(TournamentCommand::About(id, verb)))
    }

    pub(super) fn standings(&mut self) -> Result<Command, Problem> {
        self.words.take_word("tournament");
        Ok(Command::Tournament(TournamentCommand::About(
            self.tournament_number()?,
            Verb::Standings,
        )))
    }

    /// `2` or `#2`, which is no game's number here.
    fn tournament_number(&mut self) -> Result<Option<TournamentId>, Problem> {
        self.skip_filler()?;
        let number = self.game.take().map(|game| game.0);
        Ok(number.or_else(|| self.words.take_as(|word| word.parse().ok())).map(TournamentId))
    }

    fn terms(&mut self) -> Result<Box<Asked>, Problem> {
        let is_two_words =
            (self.words.peek(0), self.words.peek(1)) == (Some("round"), Some("robin"));
        let format = if is_two_words {
            self.words.skip(2);
            Format::RoundRobin
        } else {
            self.words.take_as(Format::named).ok_or(Problem::NeedsAFormat)?
        };
        let mut asked = Box::new(Asked::new(format));
        loop {
            if let Some((key, value)) = self.setting() {
                let given = format!("{key}={value}");
                asked.set(&key, &value).map_err(|error| Problem::Terms { given, error })?;
            } else if !self.words.take_if(is_filler) {
                return Ok(asked);
            }
        }
    }
}
