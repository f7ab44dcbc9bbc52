//! The error for an unknown name, and serialising a type as its text.

use std::fmt;

/// A word that names no team, colour or seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum UnknownName {
    Team,
    Colour,
    Seat,
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            UnknownName::Team => "the teams are black and white",
            UnknownName::Colour => {
                "the colours are black, white, red, green, blue, yellow, purple, orange, cyan, \
                 pink, brown and magenta"
            }
            UnknownName::Seat => "a seat is a team and a second colour, such as black-red",
        })
    }
}

impl std::error::Error for UnknownName {}

/// Implements serde's traits through `Display` and `FromStr`, so a value is stored as people write
/// it.
#[doc(hidden)]
#[macro_export]
macro_rules! serde_as_text {
    ($($name:ty),+) => {$(
        impl serde::Serialize for $name {
            fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                serializer.collect_str(self)
            }
        }

        impl<'de> serde::Deserialize<'de> for $name {
            fn deserialize<D: serde::Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
                String::deserialize(deserializer)?.parse().map_err(serde::de::Error::custom)
            }
        }
    )+};
}
