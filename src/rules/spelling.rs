/// A word that names no team, colour or seat.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum UnknownName {
    #[error("the teams are black and white")]
    Team,
    #[error(
        "the colours are black, white, red, green, blue, yellow, purple, orange, cyan, pink, \
         brown and magenta"
    )]
    Colour,
    #[error("a seat is a team and a second colour, such as black-red")]
    Seat,
}

/// Stores a type as people write it, through `Display` and `FromStr`.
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
pub(crate) use serde_as_text;
