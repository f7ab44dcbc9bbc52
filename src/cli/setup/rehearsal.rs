//! `arbiter setup`'s last offer: to try everything once on the real platform.

use super::asking::{Asking, Question, choose};
use super::flags::{Platform, RehearsalFlags};
use super::forum;
use crate::cli::{Failure, live};
use crate::config::Config;
use crate::platform::Finding;
use crate::platform::discord::{Discord, DiscordError};
use crate::platform::rehearsal::Request;
use crate::service::Clock;
use game::time::Period;

const TIME_TO_ANSWER: Period = Period::minutes(3);

/// Where to post, and whom to write to.
type Targets = (String, Option<String>);

/// `None` if there was no rehearsal.
pub async fn offer(
    config: &Config,
    platform: Platform,
    flags: &RehearsalFlags,
    asking: Asking,
) -> Result<Option<Vec<Finding>>, Failure> {
    let help = "The bot posts a board and writes to you, to prove that it can, and then cleans up";
    if !asking.agrees(flags.rehearse, "Rehearse now?", help)? {
        return Ok(None);
    }
    let (channel, user) = match (asking, platform) {
        (Asking::Nothing, _) => (flags.channel.clone(), flags.user.clone()),
        (_, Platform::Discord) => match on_discord(config, flags).await? {
            Some((channel, user)) => (Some(channel), user),
            None => return Ok(None),
        },
        (_, Platform::Forum) => {
            on_forum(config, flags).map(|(channel, user)| (Some(channel), user))?
        }
    };
    let request =
        Request { channel: channel.as_deref(), user: user.as_deref(), wait: TIME_TO_ANSWER };
    live::run(config, &request).await.map(Some)
}

/// `None` if the host gives up.
async fn on_discord(config: &Config, flags: &RehearsalFlags) -> Result<Option<Targets>, Failure> {
    let token = config.secrets.load()?.discord_token().ok_or(DiscordError::BadToken)?;
    let discord = Discord::sign_in(&config.discord, token, Clock::running()).await?;
    let channel = match flags.channel.clone() {
        None => choose_channel(&discord).await?,
        given => given,
    };
    let Some(channel) = channel else { return Ok(None) };
    let mut user = flags.user.clone();
    if let (None, Some(owner)) = (&user, discord.sole_owner().await) {
        let words = format!("Write to you, {}, in private too?", owner.name);
        let help = "You answer with any word. You must be on that server";
        user = Asking::Everything.agrees(None, &words, help)?.then_some(owner.id.0);
    }
    Ok(Some((channel, user)))
}

async fn choose_channel(discord: &Discord) -> Result<Option<String>, Failure> {
    loop {
        let channels = discord.channels_for_games().await?;
        if !channels.is_empty() {
            return choose("In which channel?", channels).map(Some);
        }
        println!("\nThe bot is on no server yet. Open this link:\n\n{}\n", discord.invite());
        if !Asking::Everything.agrees(None, "Have you added it?", "No skips the rehearsal")? {
            return Ok(None);
        }
    }
}

fn on_forum(config: &Config, flags: &RehearsalFlags) -> Result<Targets, Failure> {
    let forum = config.discourse.as_ref();
    let category = Question {
        words: "In which category?",
        help: "Paste its address",
        flag: "--channel",
        given: flags.channel.as_deref(),
        current: forum.and_then(|it| it.category).map(|id| id.to_string()).unwrap_or_default(),
    };
    let user = Question {
        words: "Your own username, for the bot to write to:",
        help: "You answer with any sentence. With none, private messages aren't tried",
        flag: "--user",
        given: flags.user.as_deref(),
        current: forum.and_then(|it| it.moderators.first().cloned()).unwrap_or_default(),
    };
    let category = Asking::WhatIsMissing.text(category, |typed| {
        forum::category_number(typed)?.ok_or_else(|| "a rehearsal needs a category".to_owned())
    })?;
    let user =
        Asking::Everything.text(user, |typed| Ok((!typed.is_empty()).then(|| typed.into())))?;
    Ok((category.to_string(), user))
}
