//! What follows `learn` and `practice`, which someone does alone.

use super::Arguments;
use crate::command::words::{bare, is_listed};
use crate::command::{Command, CommandKind, HelpOn, Problem, Request, parse};
use crate::identity::UserId;
use game::lessons::Lesson;
use game::{Action, Options};
use rules::Move;

const STOPPING: &str = "stop quit end exit";

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Learn {
    /// Goes on where the learner left off, or else from the start.
    Resume,
    Open(Lesson),
    Skip,
    Answer(Move),
    /// The learner said something that means nothing in a lesson.
    Remind,
    Stop,
}

impl Learn {
    /// `skip` or `stop`, alone.
    pub fn named(word: &str) -> Option<Learn> {
        let word = bare(word.trim())?.to_lowercase();
        let skips = is_listed("skip next", &word).then_some(Learn::Skip);
        skips.or(is_listed(STOPPING, &word).then_some(Learn::Stop))
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum Practice {
    /// Goes on with the sender's practice game, or else starts one.
    Resume,
    New(Box<Options>),
    /// A move, a vote or a look in that game.
    In(Box<Command>),
}

impl Arguments<'_> {
    pub(crate) fn learn(&mut self) -> Result<Learn, Problem> {
        self.words.take_word("lesson");
        let plain = |word: &str| {
            Learn::named(word).or_else(|| Lesson::numbered(word.parse().ok()?).map(Learn::Open))
        };
        match self.words.take_as(plain) {
            Some(learn) => Ok(learn),
            None if self.words.peek(0).is_none() => Ok(Learn::Resume),
            None => self.play().map(Learn::Answer),
        }
    }

    pub(crate) fn practice(&mut self) -> Result<Command, Problem> {
        let is_new = self.words.take_if(|word| is_listed("new again", word));
        let options = self.options()?;
        if is_new || *options != Options::default() {
            return Ok(Command::Practice(Practice::New(options)));
        } else if self.words.take_if(|word| is_listed(STOPPING, word)) {
            let stop = Command::Act { action: Action::Cancel, reason: None };
            return Ok(Command::Practice(Practice::In(Box::new(stop))));
        }
        let mut from_here = Arguments { words: self.words.clone(), ..*self };
        if self.words.peek(0).is_some_and(|word| is_listed("practice practise", word)) {
            return Err(self.usage());
        }
        let Some(rest) = self.words.take_rest() else {
            return Ok(Command::Practice(Practice::Resume));
        };
        match parse(&rest, &UserId(String::new())) {
            Request { game: Some(_), .. } => Err(Problem::SeveralGames),
            Request { command, .. } => match command {
                Ok(Command::Help(_)) => Ok(Command::Help(HelpOn::Command(CommandKind::Practice))),
                Ok(command @ (Command::Act { .. } | Command::Look(_))) => {
                    Ok(Command::Practice(Practice::In(Box::new(command))))
                }
                Ok(_) | Err(Problem::Unknown { .. }) => Err(from_here.usage()),
                Err(problem) => Err(Problem::InPractice(Box::new(problem))),
            },
        }
    }
}
