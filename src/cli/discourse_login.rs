//! Gets a member's key for a forum. The steps go to standard error, and the key to standard output.

use std::io::{BufRead, Write};

use clap::Args;
use secrecy::{ExposeSecret, SecretString};

use super::{ConfigFile, Failure};
use crate::config::{DiscourseKey, ForumUrl};
use crate::platform::discourse::{Login, LoginError, owner_of};

#[derive(Args)]
pub struct Arguments {
    /// The forum's address [default: the config's]
    #[arg(long)]
    url: Option<ForumUrl>,
    #[command(flatten)]
    config: ConfigFile,
}

pub async fn run(arguments: Arguments) -> Result<(), Failure> {
    let (forum, username) = match arguments.url {
        Some(url) => (url, None),
        None => {
            let no_forum = "which forum? Give --url, or add [discourse] to the config file";
            let config = arguments.config.load()?.discourse.ok_or(no_forum)?;
            (config.url, Some(config.username))
        }
    };
    let key = log_in(&forum, username.as_deref())?;

    match (owner_of(key.clone(), &forum).await, username) {
        (Ok(owner), Some(wanted)) if owner.to_lowercase() != wanted.to_lowercase() => {
            return Err(format!(
                "that key is @{owner}'s. Revoke it in that account's security preferences, log in \
                 as {wanted}, and start again"
            )
            .into());
        }
        (Ok(owner), _) => eprintln!("\nThe key works, and acts as @{owner}."),
        // The forum shows a key only once, so it is worth having even if it can't be tried.
        (Err(error), _) => eprintln!("\nThe key couldn't be tried: {error}."),
    }
    eprintln!(
        "Keep it secret. Put this in secrets.env or the environment, then run `arbiter check`:\n"
    );
    writeln!(std::io::stdout(), "{}={}", DiscourseKey::USER_VARIABLE, key.expose_secret())?;
    Ok(())
}

/// Shows the steps, and reads the forum's answer from standard input.
pub fn log_in(forum: &ForumUrl, username: Option<&str>) -> Result<SecretString, Failure> {
    let login = Login::begin(forum)?;
    eprintln!(
        "1. In a browser, log in to {forum} as {}.\n\
         2. Open this address there, and choose Authorize:\n\n{}\n\n\
         3. Paste the text that the forum shows. If nothing happens, press Enter:",
        username.unwrap_or("the arbiter's own account"),
        login.page()
    );
    read_key(&login, std::io::stdin().lock())
}

/// The forum's text has several lines, and nothing marks its end but its length.
fn read_key(login: &Login, input: impl BufRead) -> Result<SecretString, Failure> {
    let mut pasted = String::new();
    for line in input.lines() {
        pasted += line?.trim();
        pasted.push('\n');
        // One empty line may come of pasting CRLF, but two are the host pressing Enter.
        if pasted.trim_start().ends_with("\n\n\n") {
            break;
        }
        match login.finish(&pasted) {
            Err(LoginError::Incomplete) => {}
            outcome => return Ok(outcome?),
        }
    }
    Err(LoginError::Incomplete.into())
}
