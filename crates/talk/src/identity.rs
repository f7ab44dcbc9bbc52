//! The names that a platform gives to people, places and messages.

use std::fmt;

use serde::{Deserialize, Serialize};

macro_rules! platform_id {
    ($($(#[$doc:meta])* $name:ident),+) => {$(
        $(#[$doc])*
        #[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
        pub struct $name(pub String);

        impl fmt::Display for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.0)
            }
        }
    )+};
}

platform_id!(
    /// Never changes, unlike a name.
    UserId,
    /// A Discord server or a forum. Nothing from one server shows on another.
    ServerId,
    /// A channel, thread or topic, public or private.
    ChannelId,
    /// Unique on its platform.
    MessageId
);

#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct User {
    pub id: UserId,
    /// Chosen by the user, so it must be escaped wherever it is written.
    pub name: String,
    pub bot: bool,
}
