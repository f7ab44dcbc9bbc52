//! What follows each command's name.

pub mod alone;
pub mod looking;
pub mod orders;
pub mod tournament;

use super::words::filler::is_filler;
use super::words::remark::{is_courtesy, is_remark};
use super::words::{Words, as_point, is_listed};
use super::{Club, Command, CommandKind as Kind, Group, HelpOn, Problem, Subject};
use game::club::Rank;
use game::time::Period;
use game::{GameId, Leaving, Marking, Options, RuleSet, SentMove, Wish};
use rules::{ByTeam, Colour, Move, Seat, Team};

/// The weakest rank, whose rating is 0.
pub const LOWEST_KYU: u32 = 21;

pub(super) struct Arguments<'a> {
    pub kind: Kind,
    pub words: Words<'a>,
    pub game: Option<GameId>,
}

impl Arguments<'_> {
    pub fn command(&mut self) -> Result<Command, Problem> {
        // "withdraw me" may well mean leaving the game, and not taking back a move.
        if self.kind == Kind::Withdraw && self.words.peek(0) == Some("me") {
            return Err(self.usage());
        }
        self.skip_filler()?;
        let command = (self.kind.spec().read)(self)?;
        self.skip_filler()?;
        let spec = self.kind.spec();
        let is_ignored = spec.takes_a_remark && is_remark(self.kind, self.words.rest())
            || spec.group != Group::Moderating && is_courtesy(self.words.rest());
        match self.words.take().filter(|_| !is_ignored) {
            Some(word) => Err(Problem::Extra { command: self.kind, word: word.typed.into() }),
            None => Ok(command),
        }
    }

    /// Skips filler words, and takes the game's number wherever it stands. Stops at a reason or
    /// other free text.
    pub(super) fn skip_filler(&mut self) -> Result<(), Problem> {
        let kind = self.kind;
        let may_start_with_reason =
            matches!(kind, Kind::Pause | Kind::Resume | Kind::Undo | Kind::Unrate);
        let is_free_text = matches!(kind, Kind::Referee | Kind::Answer);
        while let Some(word) = self.words.peek(0) {
            if (may_start_with_reason && self.words.gap().contains(':'))
                || (is_free_text && !word.starts_with('#'))
                || (kind == Kind::Forget && word == "me")
            {
                break;
            } else if let Some(game) = self.words.take_game() {
                if self.game.replace(game).is_some_and(|named| named != game) {
                    return Err(Problem::SeveralGames);
                }
            } else if !self
                .words
                .take_if(|word| is_filler(word) || is_listed(kind.spec().harmless_words, word))
            {
                break;
            }
        }
        Ok(())
    }

    pub(super) fn usage(&mut self) -> Problem {
        let found = self.words.take().map(|word| word.typed.to_owned());
        Problem::Usage { command: self.kind, found }
    }

    pub(super) fn need<T>(
        &mut self,
        take: impl FnOnce(&mut Words<'_>) -> Option<T>,
    ) -> Result<T, Problem> {
        take(&mut self.words).ok_or_else(|| self.usage())
    }

    pub(super) fn seat(&mut self) -> Result<Seat, Problem> {
        self.need(|words| words.take_seat())
    }

    pub(super) fn play(&mut self) -> Result<Move, Problem> {
        if self.words.take_word("pass") {
            return Ok(Move::Pass);
        }
        self.need(|words| words.take_as(as_point))?.map(Move::Play).map_err(Problem::Point)
    }

    pub(super) fn sub(&mut self) -> Result<SentMove, Problem> {
        let before = self.words.take_seat();
        let play = self.play()?;
        self.skip_filler()?;
        Ok(SentMove { seat: before.or_else(|| self.words.take_seat()), ..SentMove::exactly(play) })
    }

    pub(super) fn one_of(&mut self, choices: &[&'static str]) -> Result<&'static str, Problem> {
        self.need(|words| choices.iter().copied().find(|choice| words.take_word(choice)))
    }

    pub(super) fn leaving(&mut self) -> Leaving {
        match self.words.take_word("all") {
            true => Leaving::All,
            false => self.words.take_seat().map_or(Leaving::Only, Leaving::Seat),
        }
    }

    pub(super) fn wish(&mut self) -> Wish {
        let team = self.words.peek(0).and_then(|word| word.parse().ok());
        match (self.words.take_seat(), team) {
            (Some(seat), Some(team)) if seat.second().is_none() => Wish::Team(team),
            (seat, _) => seat.map_or(Wish::Any, Wish::Seat),
        }
    }

    pub(super) fn marking(&mut self, dead: bool) -> Result<Marking, Problem> {
        let groups = self.words.take_word("group") || self.words.take_word("groups");
        self.words.take_word("at");
        let list = |word: &str| word.split(',').map(as_point).collect::<Option<Vec<_>>>();
        let mut points = self.need(|words| words.take_as(list))?;
        while let Some(more) =
            self.words.take_as(|it| if it == "and" { Some(Vec::new()) } else { list(it) })
        {
            points.extend(more);
        }
        let points = points.into_iter().collect::<Result<_, _>>().map_err(Problem::Point)?;
        Ok(Marking { dead, groups, points })
    }

    pub(super) fn new_game(&mut self) -> Result<Command, Problem> {
        let mut options = Box::<Options>::default();
        let mut players = ByTeam::<Vec<_>>::default();
        loop {
            if let Some(team) = self.words.take_as(|word| word.parse::<Team>().ok()) {
                players[team].push(self.need(|words| words.take_user())?);
                players[team].extend(std::iter::from_fn(|| self.words.take_user()));
            } else if !self.take_setting(&mut options)? && !self.words.take_if(is_filler) {
                return Ok(Command::New { options, players });
            }
        }
    }

    pub(super) fn challenge(&mut self) -> Result<Command, Problem> {
        let (mut users, mut team, mut options) =
            (Vec::new(), Team::Black, Box::<Options>::default());
        loop {
            let is_joining = |word: &str| is_filler(word) || is_listed("and to on a game of", word);
            if let Some(user) = self.words.take_user() {
                users.push(user);
            } else if self.words.take_word("as") {
                team = self.need(|words| words.take_as(|word| word.parse().ok()))?;
            } else if !self.take_setting(&mut options)? && !self.words.take_if(is_joining) {
                break;
            }
        }
        if users.is_empty() {
            Err(self.usage())
        } else {
            Ok(Command::Challenge { users, team, options })
        }
    }

    /// As many settings as come next.
    pub(super) fn options(&mut self) -> Result<Box<Options>, Problem> {
        let mut options = Box::<Options>::default();
        while self.take_setting(&mut options)? || self.words.take_if(is_filler) {}
        Ok(options)
    }

    fn take_setting(&mut self, options: &mut Options) -> Result<bool, Problem> {
        let Some((key, value)) = self.setting() else { return Ok(false) };
        let given = format!("{key}={value}");
        options.set(&key, &value).map(|()| true).map_err(|error| Problem::Setting { given, error })
    }

    pub(super) fn setting(&mut self) -> Option<(String, String)> {
        if let Some(name) = self.words.take_text("name") {
            return Some(("name".to_owned(), name.to_owned()));
        }
        let (key, mut value) = self.words.take_as(|word| match word.split_once('=') {
            Some((key, value)) => Some((key.to_owned(), value.to_owned())),
            None if RuleSet::named(word).is_some() => Some(("rules".to_owned(), word.to_owned())),
            None => {
                word.starts_with(char::is_numeric).then(|| ("size".to_owned(), word.to_owned()))
            }
        })?;
        if value == RuleSet::Community.name() {
            self.words.take_word("go");
        }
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

    pub(super) fn help(&mut self) -> Result<Command, Problem> {
        let Some(word) = self.words.take() else { return Ok(Command::Help(HelpOn::Now)) };
        self.words
            .take_if(|next| word.lower == "propose" && is_listed("set count extend pause", next));
        Ok(Command::Help(match (Kind::named(&word.lower), Subject::named(&word.lower)) {
            (Some(Kind::Away), Some(subject)) => HelpOn::Subject(subject),
            (Some(kind), _) => HelpOn::Command(kind),
            _ if is_listed("all commands everything", &word.lower) => HelpOn::Everything,
            _ if word.lower == "topics" => HelpOn::Command(Kind::Help),
            _ if word.lower == "settings" => HelpOn::Command(Kind::New),
            (_, Some(subject)) => HelpOn::Subject(subject),
            _ => Kind::nearest(&word.lower).map_or(HelpOn::Now, HelpOn::Command),
        }))
    }

    pub(super) fn rank(&mut self) -> Result<Club, Problem> {
        let (rules, user) = (self.words.take_as(RuleSet::named), self.words.take_user());
        let rank = self.need(|words| words.take_rank())?;
        if matches!(rank, Rank::Kyu(kyu) if kyu > LOWEST_KYU) {
            return Err(Problem::RankTooLow);
        }
        let rules = rules.or_else(|| self.words.take_as(RuleSet::named));
        let user = user.or_else(|| self.words.take_user());
        let rules = rules.or_else(|| self.words.take_as(RuleSet::named));
        Ok(Club::Rank { rating: rank.rating(), rules, user })
    }
}
