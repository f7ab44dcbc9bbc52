//! What follows each command's name.

use super::filler::{is_filler, spells_out};
use super::parse::nearest;
use super::words::{Words, as_point};
use super::{Command, Entry, Lens, Look, Problem};
use crate::game::{Action, GameId, Leaving, Options, RuleSet, SentMove, Vote, Wish};
use crate::rules::{ByTeam, Colour, Move, Point, Seat, Team};
use crate::time::Period;

/// For `try`.
pub const MOST_ROUNDS: usize = 10;

pub(super) struct Arguments<'a> {
    pub entry: &'static Entry,
    pub words: Words<'a>,
    pub game: Option<GameId>,
}

impl Arguments<'_> {
    pub fn command(&mut self) -> Result<Command, Problem> {
        self.skip_filler()?;
        let act = |action: Action| Command::Act { action, reason: None };
        let command = match self.entry.name {
            "withdraw" => act(Action::Withdraw),
            "sub" => act(Action::Sub(self.sub()?)),
            "join" => act(Action::Join(self.wish())),
            "leave" if self.words.take_word("all") => act(Action::Leave(Leaving::All)),
            "leave" => {
                act(Action::Leave(self.words.take_seat().map_or(Leaving::Only, Leaving::Seat)))
            }
            "cancel" => act(Action::Cancel),
            "resign" => act(Action::Vote(Vote::Resign)),
            "tie" => act(Action::Vote(Vote::Tie)),
            "continue" => act(Action::Vote(Vote::Continue)),
            "accept" => act(Action::Vote(Vote::Accept)),
            "unvote" => act(Action::Unvote),
            "dead" => act(Action::Mark { dead: true, points: self.points()? }),
            "alive" => act(Action::Mark { dead: false, points: self.points()? }),
            "new" => self.new_game()?,
            "status" => Command::Look(Look::Status),
            "board" => Command::Look(self.board()?),
            "score" => Command::Look(Look::Score),
            "try" => Command::Look(Look::Try(self.rounds()?)),
            "log" => Command::Look(Look::Log),
            "export" => Command::Look(Look::Export),
            "rules" => Command::Look(Look::Rules),
            "games" => Command::Games,
            "help" => self.help()?,
            "reminders" if self.words.take_word("on") => Command::Reminders(true),
            "reminders" if self.words.take_word("off") => Command::Reminders(false),
            "forget" if self.words.take_word("me") => Command::Forget,
            "reminders" | "forget" => return Err(self.usage()),
            "declare" | "vacate" | "seat" | "extend" | "pause" | "resume" | "undo" | "relocate" => {
                self.order()?
            }
            _ => Command::Club(self.club()?),
        };
        self.skip_filler()?;
        match self.words.take() {
            Some(word) => Err(Problem::Extra { command: self.entry.name, word: word.typed.into() }),
            None => Ok(command),
        }
    }

    /// Also takes the game's number, wherever it stands, but nothing of a reason or other free text.
    pub(super) fn skip_filler(&mut self) -> Result<(), Problem> {
        let name = self.entry.name;
        // In "forget me" it is the whole point.
        let keeps = |word: &str| (name, word) == ("forget", "me");
        loop {
            let has_ended = match name {
                "pause" | "resume" | "undo" => self.words.gap().contains(':'),
                "referee" | "answer" => !self.words.peek(0).is_some_and(|it| it.starts_with('#')),
                _ => false,
            };
            if has_ended {
                return Ok(());
            } else if let Some(game) = self.words.take_game() {
                if self.game.replace(game).is_some_and(|named| named != game) {
                    return Err(Problem::SeveralGames);
                }
            } else if self
                .words
                .peek(0)
                .is_some_and(|word| (is_filler(word) || spells_out(name, word)) && !keeps(word))
            {
                self.words.take();
            } else {
                return Ok(());
            }
        }
    }

    pub(super) fn usage(&mut self) -> Problem {
        let found = self.words.take().map(|word| word.typed.to_owned());
        Problem::Usage { command: self.entry.name, found }
    }

    pub(super) fn need<T>(
        &mut self,
        take: impl FnOnce(&mut Words<'_>) -> Option<T>,
    ) -> Result<T, Problem> {
        take(&mut self.words).ok_or_else(|| self.usage())
    }

    fn play(&mut self) -> Result<Move, Problem> {
        if self.words.take_word("pass") {
            return Ok(Move::Pass);
        }
        self.need(|words| words.take_as(as_point))?.map(Move::Play).map_err(Problem::Point)
    }

    fn sub(&mut self) -> Result<SentMove, Problem> {
        let before = self.words.take_seat();
        let play = self.play()?;
        self.skip_filler()?;
        Ok(SentMove {
            play,
            seat: before.or_else(|| self.words.take_seat()),
            round: None,
            exact: true,
        })
    }

    fn wish(&mut self) -> Wish {
        let team = self.words.peek(0).and_then(|word| word.parse().ok());
        match (self.words.take_seat(), team) {
            (Some(seat), Some(team)) if seat.second().is_none() => Wish::Team(team),
            (seat, _) => seat.map_or(Wish::Any, Wish::Seat),
        }
    }

    fn points(&mut self) -> Result<Vec<Point>, Problem> {
        let list = |word: &str| word.split(',').map(as_point).collect::<Option<Vec<_>>>();
        let mut points = self.need(|words| words.take_as(list))?;
        while let Some(more) =
            self.words.take_as(|it| if it == "and" { Some(Vec::new()) } else { list(it) })
        {
            points.extend(more);
        }
        points.into_iter().collect::<Result<_, _>>().map_err(Problem::Point)
    }

    fn new_game(&mut self) -> Result<Command, Problem> {
        let mut options = Box::<Options>::default();
        let mut players = ByTeam::<Vec<_>>::default();
        loop {
            if let Some(team) = self.words.take_as(|word| word.parse::<Team>().ok()) {
                players[team].push(self.need(|words| words.take_user())?);
                players[team].extend(std::iter::from_fn(|| self.words.take_user()));
            } else if let Some((key, value)) = self.setting() {
                let given = format!("{key}={value}");
                options.set(&key, &value).map_err(|error| Problem::Setting { given, error })?;
            } else if self.words.take_as(|word| is_filler(word).then_some(())).is_none() {
                return Ok(Command::New { options, players });
            }
        }
    }

    fn setting(&mut self) -> Option<(String, String)> {
        let (key, mut value) = self.words.take_as(|word| match word.split_once('=') {
            Some((key, value)) => Some((key.to_owned(), value.to_owned())),
            None if RuleSet::named(word).is_some() => Some(("rules".to_owned(), word.to_owned())),
            None => {
                word.starts_with(char::is_numeric).then(|| ("size".to_owned(), word.to_owned()))
            }
        })?;
        // A value may go on after a space: "colours=red, blue" or "round=1d 12h".
        let goes_on = |word: &str| {
            let colour =
                word.split(',').all(|it| it.parse::<Colour>().is_ok_and(|c| c.team().is_none()));
            let fits =
                if key.starts_with("colo") { colour } else { word.parse::<Period>().is_ok() };
            fits.then(|| format!(" {word}"))
        };
        while let Some(more) = self.words.take_as(goes_on) {
            value.push_str(&more);
        }
        Some((key, value))
    }

    fn board(&mut self) -> Result<Look, Problem> {
        let (mut round, mut lens, mut as_text) = (None, Lens::Whole, false);
        while let Some(word) = self.words.peek(0) {
            match (word.parse(), word.parse(), as_point(word)) {
                (Ok(number), _, _) if round.is_none() => round = Some(number),
                (_, Ok(colour), _) if lens == Lens::Whole => lens = Lens::Colour(colour),
                (_, _, Some(point)) if lens == Lens::Whole => {
                    lens = Lens::Stone(point.map_err(Problem::Point)?);
                }
                _ if word == "teams" && lens == Lens::Whole => lens = Lens::Teams,
                _ if word == "text" => as_text = true,
                _ if word == "round" || word == "move" => {}
                _ => break,
            }
            self.words.take();
        }
        Ok(Look::Board { round, lens, as_text })
    }

    fn rounds(&mut self) -> Result<Vec<Vec<(Seat, Move)>>, Problem> {
        let mut rounds = Vec::new();
        loop {
            let mut moves = vec![(self.need(|words| words.take_seat())?, self.play()?)];
            while let Some(seat) = self.words.take_seat() {
                if moves.iter().any(|&(moved, _)| moved == seat) {
                    return Err(Problem::SeatTwice(seat));
                }
                moves.push((seat, self.play()?));
            }
            rounds.push(moves);
            if !self.words.take_word("then") {
                return Ok(rounds);
            } else if rounds.len() == MOST_ROUNDS {
                return Err(Problem::TooManyRounds);
            }
        }
    }

    fn help(&mut self) -> Result<Command, Problem> {
        let topic = self.words.take().map(|word| match Entry::named(&word.lower) {
            Some(entry) => Ok(entry.name),
            None if word.lower == "settings" => Ok("new"),
            None => Err(Problem::Unknown { like: nearest(&word.lower) }),
        });
        Ok(Command::Help(topic.transpose()?))
    }
}
