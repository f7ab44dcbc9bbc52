//! The errors that stop the Discord bot.

use super::http::failure::Failure;

/// Why the bot can't run on Discord at all. Each error says how to fix it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum DiscordError {
    #[error(
        "Discord doesn't accept the token. At https://discord.com/developers/applications, open \
         your application's Bot page, press Reset Token, and give the new one to `arbiter \
         setup`, or put it in DISCORD_TOKEN"
    )]
    BadToken,
    #[error(
        "Discord's gateway refused the events that the bot asked for. Check the intents on the \
         Bot page of the developer portal, and start again"
    )]
    Intents,
    #[error("Discord's gateway closed with code {}, as {}", .0, why_refused(*.0))]
    Closed(u16),
    #[error("can't sign in: {0}. Check the network, and discord.api_url if it is set")]
    SignIn(String),
    #[error("can't set up the connection to Discord: {0}. Check this host's limits and proxy")]
    Host(String),
}

impl From<Failure> for DiscordError {
    fn from(failure: Failure) -> DiscordError {
        if failure.is_bad_token() {
            DiscordError::BadToken
        } else {
            DiscordError::SignIn(failure.to_string())
        }
    }
}

fn why_refused(code: u16) -> &'static str {
    match code {
        4011 => "the bot is on too many servers for one connection. Remove it from some",
        4012 => "it no longer speaks this version of its protocol. Upgrade the arbiter",
        _ => "it wants another shard. Check any gateway proxy, or upgrade the arbiter",
    }
}
