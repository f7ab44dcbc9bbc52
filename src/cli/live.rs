//! `arbiter check --live`.

use super::check::forum::patiently;
use super::run::stop_signal;
use crate::config::{Config, DiscourseConfig};
use crate::platform::Finding;
use crate::platform::discord::Discord;
use crate::platform::discourse::Discourse;
use crate::platform::rehearsal::{Request, rehearse};
use crate::service::Clock;
use crate::store::Store;
use game::time::Period;

#[derive(clap::Args)]
pub struct Arguments {
    /// Then rehearse on the real platform: open a thread, post, write in private, and clean up
    #[arg(long, conflicts_with = "health")]
    pub live: bool,
    /// The Discord channel's id or the forum category's number [default: where the config has games go]
    #[arg(long, value_name = "ID", requires = "live")]
    channel: Option<String>,
    /// Whom to write to: a Discord user's id, or a forum member's username or id
    #[arg(long, value_name = "ID", requires = "live")]
    user: Option<String>,
    /// How long they have to answer
    #[arg(long, value_name = "TIME", default_value = "3m", requires = "live", value_parser = wait)]
    wait: Period,
}

fn wait(text: &str) -> Result<Period, &'static str> {
    let period = text.parse().ok().filter(|&it| Period::ZERO < it && it <= Period::minutes(15));
    period.ok_or("it takes a time like 90s, up to 15m")
}

impl Arguments {
    pub fn request(&self) -> Request<'_> {
        Request { channel: self.channel.as_deref(), user: self.user.as_deref(), wait: self.wait }
    }
}

/// Prints each finding as it comes. With both platforms set up, the ids that were given decide which
/// is meant.
pub async fn run(config: &Config, request: &Request<'_>) -> Result<Vec<Finding>, super::Failure> {
    let (Request { channel, user, .. }, mut findings) = (*request, Vec::new());
    // A closed output mustn't keep the rehearsal from cleaning up.
    let report = &mut |finding: Finding| {
        super::check::print(&finding).ok();
        findings.push(finding);
    };
    let secrets = config.secrets.load()?;
    let (mut token, mut forum) = (secrets.discord_token(), config.discourse.as_ref());
    if let (Some(id), Some(_), Some(_)) = (channel.or(user), &token, forum) {
        if is_snowflake(id) { forum = None } else { token = None }
    }
    if let Some(token) = token {
        let clock = Clock::running();
        let mut settings = config.discord.clone();
        // A channel given with `--channel` overrides the config's games channels.
        if channel.is_some() {
            settings.servers.clear();
        }
        match Discord::sign_in(&settings, token, clock.clone()).await {
            Ok(discord) => rehearse(&*discord, &clock, request, stop_signal()?, report).await,
            Err(error) => report(cannot_rehearse(&error)),
        }
    }
    if let (Some(forum), Some(key)) = (forum, secrets.discourse_key()) {
        let category = channel.map_or(forum.category, |id| id.parse().ok());
        let (forum, clock) = (DiscourseConfig { category, ..forum.clone() }, Clock::running());
        let bookmarks = Store::in_memory().await?.bookmarks(Discourse::NAME);
        match patiently(|| Discourse::connect(&forum, &key, clock.clone(), bookmarks.clone())).await
        {
            Ok(forum) => rehearse(&*forum, &clock, request, stop_signal()?, report).await,
            Err(error) => report(cannot_rehearse(&error)),
        }
    }
    Ok(findings)
}

fn cannot_rehearse(error: &dyn std::error::Error) -> Finding {
    Finding::Broken(format!("Can't rehearse: {error}."))
}

/// Discord's ids have seventeen digits or more, and no forum's ids are that long.
fn is_snowflake(id: &str) -> bool {
    id.chars().filter(char::is_ascii_digit).count() >= 17
}
