//! The rule sets, and what each one means. Other code asks about a property, such as `takes_turns`,
//! rather than matching on the rule set.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::declared::Options;
use super::komi::Komi;
use rules::{Colour, Size};

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleSet {
    #[default]
    Fractional,
    /// Ordinary Go.
    Classic,
    /// Fractional Go's stones, played one at a time and in the open.
    Turns,
    /// Plain stones and secret moves, for as many as care to join.
    Community,
}

/// Which earlier positions a move may not bring back.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Superko {
    /// Every one.
    Positional,
    /// Those that had the same seat to move next.
    Situational,
}

struct Meaning {
    /// As it is typed.
    name: &'static str,
    /// At the head of a game's posts.
    title: &'static str,
    in_a_sentence: &'static str,
    takes_turns: bool,
    is_for_a_crowd: bool,
    has_second_colours: bool,
    has_handicaps: bool,
    allows_suicide: bool,
    /// With `None`, a position may be repeated, and repetition stops play.
    superko: Option<Superko>,
    komi: Komi,
    /// The rule set's defaults, where they differ from each setting's own.
    defaults: fn() -> Options,
}

impl RuleSet {
    pub const ALL: [RuleSet; 4] =
        [RuleSet::Fractional, RuleSet::Classic, RuleSet::Turns, RuleSet::Community];
    /// Those with a set number of seats, which alone have ratings and waiting lists.
    pub const SEATED: [RuleSet; 3] = [RuleSet::Fractional, RuleSet::Classic, RuleSet::Turns];
    pub const SEATED_NAMES: [&str; Self::SEATED.len()] =
        [Self::SEATED[0].name(), Self::SEATED[1].name(), Self::SEATED[2].name()];
    /// What `rules=` takes, in words.
    pub const CHOICES: &str = "fractional, turns for the same stones one at a time, classic for \
                               ordinary Go, or community for any number of players";

    const fn meaning(self) -> Meaning {
        match self {
            RuleSet::Fractional => Meaning {
                name: "fractional",
                title: "Fractional Go",
                in_a_sentence: "Fractional Go",
                takes_turns: false,
                is_for_a_crowd: false,
                has_second_colours: true,
                has_handicaps: false,
                allows_suicide: true,
                superko: None,
                komi: Komi { halves: 0 },
                defaults: Options::default,
            },
            RuleSet::Classic => Meaning {
                name: "classic",
                title: "Go",
                in_a_sentence: "ordinary Go",
                takes_turns: true,
                is_for_a_crowd: false,
                has_second_colours: false,
                has_handicaps: true,
                allows_suicide: false,
                superko: Some(Superko::Positional),
                komi: Komi { halves: 15 },
                defaults: || Options {
                    players: Some(2),
                    vacation: Some(true),
                    ..Options::default()
                },
            },
            RuleSet::Turns => Meaning {
                name: "turns",
                title: "Turn-based Fractional Go",
                in_a_sentence: "turn-based Fractional Go",
                takes_turns: true,
                is_for_a_crowd: false,
                has_second_colours: true,
                has_handicaps: false,
                allows_suicide: true,
                superko: Some(Superko::Situational),
                komi: Komi { halves: 12 },
                // As in the community's first game.
                defaults: || Options {
                    size: Size::new(9, 9).ok(),
                    colours: Some(vec![Colour::Red, Colour::Blue]),
                    vacation: Some(true),
                    ..Options::default()
                },
            },
            RuleSet::Community => Meaning {
                name: "community",
                title: "Community Go",
                in_a_sentence: "Community Go",
                takes_turns: false,
                is_for_a_crowd: true,
                has_second_colours: false,
                has_handicaps: false,
                allows_suicide: true,
                superko: None,
                komi: Komi { halves: 0 },
                defaults: || Options { rated: Some(false), ..Options::default() },
            },
        }
    }

    pub fn named(name: &str) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }

    pub const fn name(self) -> &'static str {
        self.meaning().name
    }

    pub fn title(self) -> &'static str {
        self.meaning().title
    }

    pub fn in_a_sentence(self) -> &'static str {
        self.meaning().in_a_sentence
    }

    /// Whether seats move one at a time and in the open, each side on its own clock.
    pub fn takes_turns(self) -> bool {
        self.meaning().takes_turns
    }

    /// Whether all seats move at once, and a move is kept secret until its round closes.
    pub fn has_secret_moves(self) -> bool {
        !self.takes_turns()
    }

    /// Whether people join and leave as they like, each with a seat that is made for them.
    pub fn is_for_a_crowd(self) -> bool {
        self.meaning().is_for_a_crowd
    }

    /// Whether the game has a set number of seats, which can fall empty and be taken over.
    pub fn has_set_seats(self) -> bool {
        !self.is_for_a_crowd()
    }

    /// Whether a teammate can play a seat in public, ahead of the secret moves.
    pub fn has_substitutes(self) -> bool {
        self.has_secret_moves() && self.has_set_seats()
    }

    /// Whether stones have a second colour, so that chains overlap.
    pub fn has_second_colours(self) -> bool {
        self.meaning().has_second_colours
    }

    pub fn has_handicaps(self) -> bool {
        self.meaning().has_handicaps
    }

    pub fn allows_suicide(self) -> bool {
        self.meaning().allows_suicide
    }

    pub(crate) fn superko(self) -> Option<Superko> {
        self.meaning().superko
    }

    /// The default komi.
    pub fn usual_komi(self, handicap: u8) -> Komi {
        if handicap > 0 && self.has_handicaps() { Komi { halves: 1 } } else { self.meaning().komi }
    }

    pub(super) fn defaults(self) -> Options {
        (self.meaning().defaults)()
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
