//! Seats, and the moves that they make.

use std::fmt;
use std::str::FromStr;

use crate::{Colour, Colours, Point, PointError, Team, UnknownName, serde_as_text};

/// A place at the table, named by the colours of its stones: `black-red`.
///
/// Ordinary Go and Community Go have no second colours. Their seats are `black` and `white`, and
/// then `black-2`, `white-2` and so on.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Seat {
    team: Team,
    kind: Kind,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
enum Kind {
    Second(Colour),
    /// The seat's number within its team, from 1.
    Plain(u8),
}

impl Seat {
    /// The two seats of ordinary Go.
    pub const ORDINARY: [Seat; 2] = [
        Seat { team: Team::Black, kind: Kind::Plain(1) },
        Seat { team: Team::White, kind: Kind::Plain(1) },
    ];

    /// The most seats that a team can have outside Community Go: one for each second colour.
    pub const MAX_PER_TEAM: u8 = 10;

    /// The seat with these colours, or `None` if `second` is black or white.
    pub fn new(team: Team, second: Colour) -> Option<Seat> {
        second.team().is_none().then_some(Seat { team, kind: Kind::Second(second) })
    }

    /// A seat with no second colour, or `None` if `number` is 0. In ordinary Go, `number` is its
    /// place in its team's order of play.
    pub fn plain(team: Team, number: u8) -> Option<Seat> {
        (number > 0).then_some(Seat { team, kind: Kind::Plain(number) })
    }

    /// The number of a seat that has no second colour.
    pub fn number(self) -> Option<u8> {
        if let Kind::Plain(number) = self.kind { Some(number) } else { None }
    }

    pub fn team(self) -> Team {
        self.team
    }

    /// The seat's second colour, or `None` in ordinary Go.
    pub fn second(self) -> Option<Colour> {
        match self.kind {
            Kind::Second(colour) => Some(colour),
            Kind::Plain(_) => None,
        }
    }

    /// The colours of the stones that this seat places.
    pub fn colours(self) -> Colours {
        Colours::from(self.team.colour()) | self.second().map_or(Colours::NONE, Colours::from)
    }

    /// The other team's seat with the same second colour, or the same place in the order of play.
    #[must_use]
    pub fn opposite(self) -> Seat {
        Seat { team: self.team.other(), kind: self.kind }
    }
}

impl FromStr for Seat {
    type Err = UnknownName;

    /// Reads `black-red`, `Red | Black`, `black+red`, `black/red` or `black_red`.
    fn from_str(text: &str) -> Result<Seat, UnknownName> {
        let (first, second) = text.split_once(['-', '|', '+', '/', '_']).unwrap_or((text, "1"));
        let read = |team: &str, rest: &str| {
            let team = team.parse().ok()?;
            match rest.parse() {
                Ok(colour) => Seat::new(team, colour),
                Err(_) => Seat::plain(team, rest.trim().parse().ok()?),
            }
        };
        read(first, second).or_else(|| read(second, first)).ok_or(UnknownName::Seat)
    }
}

impl fmt::Display for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.kind {
            Kind::Second(colour) => write!(f, "{}-{colour}", self.team),
            Kind::Plain(1) => write!(f, "{}", self.team),
            Kind::Plain(turn) => write!(f, "{}-{turn}", self.team),
        }
    }
}

impl fmt::Debug for Seat {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

/// What a seat does in a round. A seat that does neither has missed the round.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Move {
    Play(Point),
    Pass,
}

impl Move {
    /// The point played, or `None` for a pass.
    pub fn point(self) -> Option<Point> {
        match self {
            Move::Play(point) => Some(point),
            Move::Pass => None,
        }
    }
}

impl FromStr for Move {
    type Err = PointError;

    fn from_str(text: &str) -> Result<Move, PointError> {
        match text.parse() {
            Err(_) if text.trim().eq_ignore_ascii_case("pass") => Ok(Move::Pass),
            point => point.map(Move::Play),
        }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Move::Play(point) => point.fmt(f),
            Move::Pass => f.write_str("pass"),
        }
    }
}

serde_as_text!(Seat, Move);
