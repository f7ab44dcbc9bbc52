//! Writes the board page, with the addresses of this host's bots in it.

use std::path::Path;

use super::{Failure, write_file};
use crate::config::{Config, DISCORD_TOKEN};
use crate::platform::discord::Discord;
use crate::platform::discourse;
use crate::service::{Clock, Platform};
use draw::page::Page;

pub async fn run(config: &Config, file: &Path) -> Result<(), Failure> {
    let page = of_host(config).await.map_err(|error| {
        format!("{error}. For a page without it, run this in an empty folder, with {DISCORD_TOKEN} unset")
    })?;
    write(&page, file)?;
    for bot in &page.bots {
        println!("The page sends moves to {}", bot.address);
    }
    if page.bots.is_empty() {
        println!(
            "The page names no bot, so players must carry their moves over by hand. To name yours, run `arbiter setup`, and write it again."
        );
    }
    match &page.address {
        Some(address) => println!("Publish {} at {address}", file.display()),
        None => println!("Publish {}, and set board_url to its address.", file.display()),
    }
    Ok(())
}

/// Refuses to overwrite anything but HTML, so that a slip can't destroy a record, a config or a
/// database.
pub fn write(page: &Page, file: &Path) -> Result<(), String> {
    let is_html = file.extension().is_some_and(|it| it.eq_ignore_ascii_case("html") || it == "htm");
    if !is_html && file.metadata().is_ok_and(|it| it.len() > 0) {
        return Err(format!(
            "{} exists and isn't an .html file. Give the page another name",
            file.display()
        ));
    }
    write_file(file, page.html().as_bytes())
}

/// Builds the page for this host. Only Discord knows which bot a token is for, so this signs in.
pub async fn of_host(config: &Config) -> Result<Page, Failure> {
    let mut bots = Vec::new();
    if let Some(token) = config.secrets.load()?.discord_token() {
        let signed_in = Discord::sign_in(&config.discord, token, Clock::running()).await;
        let failed = |cause| format!("can't learn the bot's address on Discord: {cause}");
        bots.extend(signed_in.map_err(failed)?.bot());
    }
    bots.extend(config.discourse.iter().map(|forum| discourse::bot(&forum.url, &forum.username)));
    Ok(Page { bots, address: config.page_address(), ..Page::default() })
}
