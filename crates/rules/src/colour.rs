//! The two teams, the colours that a stone can have, and sets of those colours.

use std::fmt;
use std::ops::{BitOr, BitOrAssign, Index, IndexMut};
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use crate::{UnknownName, serde_as_text};

/// One of the two sides.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Team {
    Black,
    White,
}

impl Team {
    pub const BOTH: [Team; 2] = [Team::Black, Team::White];

    #[must_use]
    pub fn other(self) -> Team {
        match self {
            Team::Black => Team::White,
            Team::White => Team::Black,
        }
    }

    pub fn colour(self) -> Colour {
        match self {
            Team::Black => Colour::Black,
            Team::White => Colour::White,
        }
    }
}

/// One value for each team.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct ByTeam<T> {
    pub black: T,
    pub white: T,
}

impl<T> ByTeam<T> {
    /// Calls `value` once for each team, Black first.
    pub fn from_fn(mut value: impl FnMut(Team) -> T) -> Self {
        ByTeam { black: value(Team::Black), white: value(Team::White) }
    }
}

impl<T> Index<Team> for ByTeam<T> {
    type Output = T;

    fn index(&self, team: Team) -> &T {
        match team {
            Team::Black => &self.black,
            Team::White => &self.white,
        }
    }
}

impl<T> IndexMut<Team> for ByTeam<T> {
    fn index_mut(&mut self, team: Team) -> &mut T {
        match team {
            Team::Black => &mut self.black,
            Team::White => &mut self.white,
        }
    }
}

/// A colour that a stone can have: a team's, or a second colour.
// Stored positions use the discriminants as bit numbers, so the order is fixed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Colour {
    Black,
    White,
    Red,
    Green,
    Blue,
    Yellow,
    Purple,
    Orange,
    Cyan,
    Pink,
    Brown,
    Magenta,
}

impl Colour {
    /// The team colours, then the second colours in their default order.
    pub const ALL: [Colour; 12] = {
        use Colour::*;
        [Black, White, Red, Green, Blue, Yellow, Purple, Orange, Cyan, Pink, Brown, Magenta]
    };

    /// The second colours, in the order in which seats get them by default.
    pub fn seconds() -> impl Iterator<Item = Colour> {
        Colour::ALL.into_iter().skip(Team::BOTH.len())
    }

    /// The team whose colour this is, or `None` for a second colour.
    pub fn team(self) -> Option<Team> {
        Team::BOTH.into_iter().find(|team| team.colour() == self)
    }

    /// The colour's English name, in lower case.
    pub fn name(self) -> &'static str {
        match self {
            Colour::Black => "black",
            Colour::White => "white",
            Colour::Red => "red",
            Colour::Green => "green",
            Colour::Blue => "blue",
            Colour::Yellow => "yellow",
            Colour::Purple => "purple",
            Colour::Orange => "orange",
            Colour::Cyan => "cyan",
            Colour::Pink => "pink",
            Colour::Brown => "brown",
            Colour::Magenta => "magenta",
        }
    }
}

/// The colours of one stone. An empty point has none.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(from = "Vec<Colour>", into = "Vec<Colour>")]
pub struct Colours(pub(super) u16);

impl Colours {
    pub const NONE: Colours = Colours(0);

    pub fn is_empty(self) -> bool {
        self == Colours::NONE
    }

    pub fn contains(self, colour: Colour) -> bool {
        self.0 & Colours::from(colour).0 != 0
    }

    /// Team colours first, then second colours in their default order.
    pub fn iter(self) -> impl Iterator<Item = Colour> {
        let mut bits = self.0;
        std::iter::from_fn(move || {
            let colour = Colour::ALL.get(bits.trailing_zeros() as usize)?;
            bits &= bits - 1;
            Some(*colour)
        })
    }

    /// The set as a bit mask, in which bit `n` stands for `Colour::ALL[n]`.
    #[doc(hidden)]
    pub fn bits(self) -> u16 {
        self.0
    }

    /// The teams whose colours are in the set. A collided stone can have both.
    pub fn teams(self) -> impl Iterator<Item = Team> {
        self.iter().filter_map(Colour::team)
    }

    /// The colours in the set other than black and white.
    pub fn seconds(self) -> impl Iterator<Item = Colour> {
        self.iter().filter(|colour| colour.team().is_none())
    }

    #[must_use]
    pub(super) fn without(self, other: Colours) -> Colours {
        Colours(self.0 & !other.0)
    }

    /// Whether every colour of `other` is in this set.
    pub fn includes(self, other: Colours) -> bool {
        self | other == self
    }
}

impl From<Colour> for Colours {
    fn from(colour: Colour) -> Colours {
        Colours(1 << colour as u16)
    }
}

impl From<Vec<Colour>> for Colours {
    fn from(colours: Vec<Colour>) -> Colours {
        colours.into_iter().collect()
    }
}

impl From<Colours> for Vec<Colour> {
    fn from(colours: Colours) -> Vec<Colour> {
        colours.iter().collect()
    }
}

impl FromIterator<Colour> for Colours {
    fn from_iter<I: IntoIterator<Item = Colour>>(colours: I) -> Colours {
        colours.into_iter().fold(Colours::NONE, |all, colour| all | colour.into())
    }
}

impl BitOr for Colours {
    type Output = Colours;

    fn bitor(self, other: Colours) -> Colours {
        Colours(self.0 | other.0)
    }
}

impl BitOrAssign for Colours {
    fn bitor_assign(&mut self, other: Colours) {
        self.0 |= other.0;
    }
}

impl fmt::Display for Colours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&self.iter().map(Colour::name).collect::<Vec<_>>().join("-"))
    }
}

impl fmt::Debug for Colours {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.iter()).finish()
    }
}

impl fmt::Display for Colour {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Team {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.colour().fmt(f)
    }
}

impl FromStr for Colour {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Colour, UnknownName> {
        let (mut all, word) = (Colour::ALL.into_iter(), word.trim());
        all.find(|colour| colour.name().eq_ignore_ascii_case(word)).ok_or(UnknownName::Colour)
    }
}

impl FromStr for Team {
    type Err = UnknownName;

    fn from_str(word: &str) -> Result<Team, UnknownName> {
        word.parse().ok().and_then(Colour::team).ok_or(UnknownName::Team)
    }
}

serde_as_text!(Team, Colour);
