//! Discord's adapter, with serenity's gateway, against a fake on loopback.

pub mod bench;
pub mod fake;
mod stage;

// The adapter alone.
mod delivery;
mod formatting;
mod reading;
mod setting_up;
mod threads;

// The whole arbiter.
mod alone;
mod binary;
mod first_day;
mod first_messages;
mod forgetting;
mod forms;
mod gateway;
mod interactions;
mod markup;
mod outages;
mod page;
mod playing;
mod rehearsal;
mod releases;
mod suggestions;
mod tournaments;
mod whole_games;

pub use stage::DiscordStage;
