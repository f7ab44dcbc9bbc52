//! `arbiter setup`'s questions about Discord.

use std::sync::Arc;

use secrecy::{ExposeSecret, SecretString};

use super::asking::{Asking, secret_in, unseen};
use super::files::Files;
use super::flags::DiscordFlags;
use crate::cli::Failure;
use crate::config::{DISCORD_TOKEN, Secrets};
use crate::platform::Finding;
use crate::platform::discord::{self, Discord, DiscordError};
use crate::service::Clock;

const WHERE_TO_GET_IT: &str = "\
To get a token for your bot:
  1. Open https://discord.com/developers/applications and press New Application.
  2. On its Bot page, press Reset Token, and then Copy.
";

const REFUSED: &str = "Discord doesn't accept that token. Copy it from the Bot page: the Public \
                       Key and the Client Secret are other things";

pub async fn set_up(
    files: &mut Files,
    flags: &DiscordFlags,
    asking: Asking,
) -> Result<Vec<Finding>, Failure> {
    let (token, discord) = working_token(files, flags, asking).await?;
    let saved = files.saved_secrets()?.discord_token();
    if saved.is_none_or(|saved| saved.expose_secret() != token.expose_secret()) {
        files.save_secret(DISCORD_TOKEN, &token, &[])?;
    }

    let words = "Switch on Message Content, so that typed commands such as !status work?";
    let help = "It lets the bot read the channels that it is in. Slash commands work either way";
    let mut findings = Vec::new();
    if !discord.has_message_content()
        && asking.agrees(flags.message_content, words, help)?
        && let Err(why) = discord.switch_on_message_content().await
    {
        findings.push(Finding::Advice(format!("Can't switch on Message Content: {why}.")));
    }
    let in_environment = Secrets::in_environment().discord_token();
    if in_environment.is_some_and(|other| other.expose_secret() != token.expose_secret()) {
        findings.push(Finding::Advice(format!(
            "{DISCORD_TOKEN} is set to another token, which wins over the saved one. Unset it."
        )));
    }
    println!("\nTo add the bot to your server, open this link:\n\n{}\n", discord.invite());
    findings.extend(discord::check(&files.config.discord, token).await);
    Ok(findings)
}

/// The environment's token is used only if none is saved, so that it can't replace one unasked.
async fn working_token(
    files: &Files,
    flags: &DiscordFlags,
    asking: Asking,
) -> Result<(SecretString, Arc<Discord>), Failure> {
    let known =
        files.saved_secrets()?.discord_token().or(Secrets::in_environment().discord_token());
    let mut token = match (&flags.token_file, asking) {
        (Some(file), _) => Some(secret_in(file, "--token-file")?),
        (None, Asking::Everything) => None,
        (None, _) => known.clone(),
    };
    if token.is_none() && asking == Asking::Nothing {
        return Err(format!("give the bot's token with --token-file.\n{WHERE_TO_GET_IT}").into());
    } else if token.is_none() {
        println!("\n{WHERE_TO_GET_IT}");
    }
    let help = match known {
        Some(_) => "Paste it and press Enter, or only press Enter to keep the one that I have",
        None => "Paste it and press Enter. It isn't shown",
    };
    loop {
        if let Some(token) = token {
            match Discord::sign_in(&files.config.discord, token.clone(), Clock::running()).await {
                Ok(discord) => return Ok((token, discord)),
                Err(DiscordError::BadToken)
                    if asking == Asking::Nothing || flags.token_file.is_some() =>
                {
                    return Err(format!("{REFUSED}. Nothing has been changed").into());
                }
                Err(DiscordError::BadToken) => eprintln!("  {REFUSED}."),
                Err(error) => return Err(error.into()),
            }
        }
        token = unseen("The bot's token:", help)?.or(known.clone());
    }
}
