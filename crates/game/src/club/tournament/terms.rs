//! What a tournament is opened with: its format, its size, who may enter, and its games' settings.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::schedule;
use crate::club::Rank;
use crate::game::{Options, RuleSet, SettingError, Settings};
use crate::time::Period;
use rules::Team;

/// How many of a championship's entrants play its round-robin.
pub const CANDIDATES: usize = 9;
pub const TITLE_GAMES: usize = 5;
const GAMES: RangeInclusive<usize> = 1..=20;
const ROUNDS: RangeInclusive<usize> = 1..=63;
const SHORTEST_COUNTING: Period = Period::minutes(5);

#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Format {
    RoundRobin,
    Match,
    Swiss,
    Championship,
    Mixer,
}

impl Format {
    pub const ALL: [Format; 5] =
        [Format::RoundRobin, Format::Match, Format::Swiss, Format::Championship, Format::Mixer];

    pub fn name(self) -> &'static str {
        match self {
            Format::RoundRobin => "round-robin",
            Format::Match => "match",
            Format::Swiss => "swiss",
            Format::Championship => "championship",
            Format::Mixer => "mixer",
        }
    }

    pub fn named(word: &str) -> Option<Format> {
        let letters = |name: &str| name.replace(['-', '_'], "");
        Format::ALL.into_iter().find(|format| letters(format.name()) == letters(word))
    }

    /// Whether the format can be played by this many entrants.
    pub fn takes(self, entrants: usize) -> bool {
        match self {
            Format::RoundRobin => (3..=13).contains(&entrants),
            Format::Match => entrants == 2,
            Format::Swiss => (3..=64).contains(&entrants),
            Format::Championship => (2..=64).contains(&entrants),
            Format::Mixer => [4, 6, 8].contains(&entrants),
        }
    }

    /// The numbers that [`Format::takes`] allows, in words.
    pub fn entrants(self) -> &'static str {
        match self {
            Format::RoundRobin => "3 to 13",
            Format::Match => "2",
            Format::Swiss => "3 to 64",
            Format::Championship => "2 to 64",
            Format::Mixer => "4, 6 or 8",
        }
    }

    fn usual_entrants(self) -> usize {
        match self {
            Format::RoundRobin => 7,
            Format::Match => 2,
            Format::Swiss => 32,
            Format::Championship => 64,
            Format::Mixer => 6,
        }
    }
}

/// Terms as a moderator gave them: any may be missing, and they may not fit together.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Asked {
    pub format: Format,
    entrants: Option<usize>,
    games: Option<usize>,
    rounds: Option<usize>,
    min: Option<Rank>,
    max: Option<Rank>,
    options: Options,
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum TermsError {
    #[error("anyone can join a game of Community Go, so it has no tournaments")]
    Crowd,
    #[error("a tournament takes {}, and the settings that `help new` lists", Asked::KEYS.join(", "))]
    UnknownKey,
    #[error("a {} takes {} entrants", .0.name(), .0.entrants())]
    Entrants(Format),
    #[error("{key} is a setting of a {} only", format.name())]
    OtherFormat { key: &'static str, format: Format },
    #[error("{key} takes a number from {} to {}", range.start(), range.end())]
    OutOfRange { key: &'static str, range: RangeInclusive<usize> },
    #[error("min and max take a rank from 21k to 9d, such as 3k or 1d")]
    BadRank,
    #[error("min is the weakest rank that may enter, and {min} is stronger than {max}")]
    RanksCrossed { min: Rank, max: Rank },
    #[error(
        "its games are one against one, so leave out players. Set entrants for its size, or choose a mixer for teams"
    )]
    Teams,
    #[error("everyone plays in each of a mixer's games, so entrants and players must be the same")]
    MixerSeats,
    #[error(transparent)]
    Game(#[from] SettingError),
}

impl Asked {
    const KEYS: [&str; 5] = ["entrants", "games", "rounds", "min", "max"];

    pub fn new(format: Format) -> Asked {
        let options = Options::default();
        Asked { format, entrants: None, games: None, rounds: None, min: None, max: None, options }
    }

    pub fn name(&self) -> Option<&str> {
        self.options.name.as_deref()
    }

    /// Sets one `key=value`: a term of the tournament, or else a setting of its games.
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), TermsError> {
        let own = self.format;
        let length = |key: &'static str, format: Format, range: RangeInclusive<usize>| {
            if format != own {
                return Err(TermsError::OtherFormat { key, format });
            }
            let number = value.parse().ok().filter(|number| range.contains(number));
            number.ok_or(TermsError::OutOfRange { key, range })
        };
        let rank = Rank::named(value).filter(|&rank| Rank::of(rank.rating()) == rank);
        match key {
            "entrants" => {
                let number = value.parse().ok().filter(|&number| own.takes(number));
                self.entrants = Some(number.ok_or(TermsError::Entrants(own))?);
            }
            "games" => self.games = Some(length("games", Format::Match, GAMES)?),
            "rounds" => self.rounds = Some(length("rounds", Format::Swiss, ROUNDS)?),
            "min" => self.min = Some(rank.ok_or(TermsError::BadRank)?),
            "max" => self.max = Some(rank.ok_or(TermsError::BadRank)?),
            _ => match self.options.set(key, value) {
                Err(SettingError::UnknownKey) => return Err(TermsError::UnknownKey),
                taken => taken?,
            },
        }
        Ok(())
    }
}

/// Stored as JSON.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Terms {
    pub format: Format,
    /// Free text from the tournament's opener.
    pub name: Option<String>,
    /// The most that can enter.
    pub entrants: usize,
    /// A match's games, or a Swiss tournament's rounds.
    pub length: usize,
    /// The ratings of the weakest and the strongest rank that may enter.
    pub min: Option<u32>,
    pub max: Option<u32>,
    pub game: Settings,
}

impl Terms {
    /// `defaults` are the server's, for games.
    pub fn new(asked: &Asked, defaults: &Options) -> Result<Terms, TermsError> {
        let (format, mut options) = (asked.format, asked.options.clone());
        if options.rules.is_some_and(RuleSet::is_for_a_crowd) {
            return Err(TermsError::Crowd);
        }
        let entrants = match (format, options.seat_count()) {
            (Format::Mixer, Some(seats)) if asked.entrants.is_none_or(|it| it == seats) => seats,
            (Format::Mixer, Some(_)) => return Err(TermsError::MixerSeats),
            (_, None | Some(2)) => asked.entrants.unwrap_or(format.usual_entrants()),
            (_, Some(_)) => return Err(TermsError::Teams),
        };
        if !format.takes(entrants) {
            return Err(TermsError::Entrants(format));
        } else if let (Some(min), Some(max)) = (asked.min, asked.max)
            && min.rating() > max.rating()
        {
            return Err(TermsError::RanksCrossed { min, max });
        }

        let is_mixer = format == Format::Mixer;
        options.rules.get_or_insert(if is_mixer { RuleSet::Fractional } else { RuleSet::Classic });
        options.players = Some(if is_mixer { entrants } else { 2 });
        let mut game = Settings::new(&options, defaults)?;
        // One count or one vacation must not keep everyone waiting for days.
        if let Some(clock) = game.time_control.filter(|clock| clock.is_quick()) {
            let third = Period::minutes(clock.start.millis() / Period::minutes(3).millis());
            game.round = options.round.unwrap_or(third.max(SHORTEST_COUNTING));
            game.notice = game.round / 2;
            game.vacation = options.vacation.unwrap_or(false);
        }
        game.name = None;
        let length = match format {
            Format::Match => asked.games.unwrap_or(2),
            Format::Swiss => asked.rounds.unwrap_or(6),
            _ => 1,
        };
        let (min, max) = (asked.min.map(Rank::rating), asked.max.map(Rank::rating));
        let mut terms = Terms { format, name: options.name, entrants, length, min, max, game };
        terms.fit_to(entrants);
        Ok(terms)
    }

    /// Shrinks the terms to the actual field: fewer rounds in a Swiss, or fewer seats in a mixer.
    pub(super) fn fit_to(&mut self, entrants: usize) {
        self.entrants = entrants;
        match self.format {
            Format::Swiss => self.length = self.length.min(entrants.next_multiple_of(2) - 1),
            Format::Mixer => {
                let seats = self.game.seats.clone();
                let of = |team: Team| {
                    seats.iter().copied().filter(move |it| it.team() == team).take(entrants / 2)
                };
                self.game.seats = Team::BOTH.into_iter().flat_map(of).collect();
            }
            _ => {}
        }
    }

    pub fn is_for_same_title(&self, other: &Terms) -> bool {
        (self.format, other.format) == (Format::Championship, Format::Championship)
            && self.game.rules == other.game.rules
    }

    pub fn needs_ranks(&self) -> bool {
        self.min.or(self.max).is_some() || self.format == Format::Championship
    }

    pub fn admits(&self, rating: u32) -> bool {
        let rank = Rank::of(rating).rating();
        self.min.is_none_or(|min| rank >= min) && self.max.is_none_or(|max| rank <= max)
    }

    /// The most games that one entrant would have going together.
    pub fn games_each(&self) -> usize {
        match self.format {
            Format::RoundRobin => self.entrants - 1,
            Format::Swiss => 1,
            Format::Championship => (self.entrants.min(CANDIDATES) - 1).max(TITLE_GAMES),
            Format::Match | Format::Mixer => self.games_at_once(self.entrants),
        }
    }

    /// The most games that this many entrants would have going together.
    pub fn games_at_once(&self, entrants: usize) -> usize {
        let pairs = |players: usize| players * players.saturating_sub(1) / 2;
        match self.format {
            Format::RoundRobin => pairs(entrants),
            Format::Match => self.length,
            Format::Swiss => entrants / 2,
            Format::Championship => pairs(entrants.min(CANDIDATES)).max(TITLE_GAMES),
            Format::Mixer => schedule::mixer_splits(entrants).len(),
        }
    }
}
