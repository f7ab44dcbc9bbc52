//! `arbiter setup`: asks what a host must decide, tests it, and writes the files.
//!
//! Each subject is saved as soon as it is settled, so that stopping halfway loses nothing.

mod asking;
mod discord;
mod files;
mod flags;
mod forum;
mod forum_account;
mod pages;
mod rehearsal;

use std::io::IsTerminal;

use self::asking::{Asking, choose};
use self::files::Files;
pub use self::flags::Flags;
use self::flags::Platform;
use super::{Failure, check};
use crate::config::{Secrets, USUAL_FILE};
use crate::platform::Finding;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Subject {
    Platform(Platform),
    Host,
    Board,
}

const DISCORD: Subject = Subject::Platform(Platform::Discord);
const FORUM: Subject = Subject::Platform(Platform::Forum);

pub async fn run(flags: Flags) -> Result<(), Failure> {
    let mut files = Files::open(&flags.config)?;
    let can_ask =
        !flags.no_input && std::io::stdin().is_terminal() && std::io::stderr().is_terminal();
    let (mut findings, mut platform) = (Vec::new(), None);
    for (subject, asking) in plan(&files, &flags, can_ask)? {
        let found = match subject {
            DISCORD => discord::set_up(&mut files, &flags.discord, asking).await?,
            FORUM => forum::set_up(&mut files, &flags.forum, asking).await?,
            Subject::Host => {
                pages::ask_about_host(&mut files, &flags.pages, asking).map(|()| vec![])?
            }
            Subject::Board => {
                pages::ask_about_board(&mut files, &flags.pages, asking).map(|()| vec![])?
            }
        };
        if let Subject::Platform(set_up) = subject {
            platform = Some(set_up);
        }
        report(found, &mut findings)?;
    }
    report(pages::write(&files).await?, &mut findings)?;

    let usual = if files.config.discourse.is_some() { Platform::Forum } else { Platform::Discord };
    let asking = if can_ask { Asking::Everything } else { Asking::Nothing };
    let rehearsed =
        rehearsal::offer(&files.config, platform.unwrap_or(usual), &flags.rehearsal, asking)
            .await?;
    let has_rehearsed = rehearsed.is_some();
    findings.extend(rehearsed.into_iter().flatten());
    if findings.iter().any(|finding| matches!(finding, Finding::Broken(_))) {
        return Err(
            "your answers are saved. Mend what is marked FAIL, and run `arbiter check`".into()
        );
    }
    say_what_is_next(&files, has_rehearsed)
}

/// The first run covers everything. A later one covers what its flags name, or else what the host
/// picks from a menu.
fn plan(files: &Files, flags: &Flags, can_ask: bool) -> Result<Vec<(Subject, Asking)>, Failure> {
    let flagged = [
        (DISCORD, flags.discord != Default::default()),
        (FORUM, flags.forum != Default::default()),
        (Subject::Host, flags.pages.host_name.is_some() || flags.pages.host_contact.is_some()),
        (Subject::Board, flags.pages.board_url.is_some() || flags.pages.public_url.is_some()),
    ];
    let is_flagged = |subject: Subject| flagged.contains(&(subject, true));
    let mut chosen = Vec::from_iter(flags.platform.map(Subject::Platform));

    let has_flags = !chosen.is_empty() || flagged.iter().any(|(_, is_flagged)| *is_flagged);
    // A host who keeps the token in the environment mustn't find it saved for changing their name.
    let has_token = files.saved_secrets()?.discord_token().is_some()
        || has_flags && chosen.is_empty() && Secrets::in_environment().discord_token().is_some();
    if files.config.discourse.is_none() && !has_token {
        chosen.extend([DISCORD, FORUM].into_iter().filter(|&it| is_flagged(it)));
        if chosen.is_empty() {
            chosen.push(first_platform(files, can_ask)?);
        }
        chosen.extend([Subject::Host, Subject::Board]);
    } else if can_ask && !has_flags && flags.rehearsal.rehearse != Some(true) {
        chosen = subjects_to_change(files)?;
    }
    let asking = |subject: Subject| match (can_ask, chosen.contains(&subject)) {
        (true, true) => Asking::Everything,
        (true, false) => Asking::WhatIsMissing,
        (false, _) => Asking::Nothing,
    };
    let covered = flagged.into_iter().filter(|(it, is_flagged)| *is_flagged || chosen.contains(it));
    Ok(covered.map(|(subject, _)| (subject, asking(subject))).collect())
}

fn first_platform(files: &Files, can_ask: bool) -> Result<Subject, Failure> {
    if can_ask {
        println!(
            "This sets up the arbiter in this folder. You can stop with Ctrl-C, and run it again.\n"
        );
        let choices = [("On Discord", DISCORD), ("On a Discourse forum", FORUM)];
        choose("Where will people play?", choices.map(|(label, it)| (label.into(), it)).into())
    } else if files.config.secrets.load()?.discord_token().is_some() {
        Ok(DISCORD)
    } else {
        Err("with no terminal to ask in, give --platform discord or --platform forum. \
             `arbiter setup --help` lists a flag for each question"
            .into())
    }
}

fn subjects_to_change(files: &Files) -> Result<Vec<Subject>, Failure> {
    let mut choices = vec![
        ("Nothing: write the web pages again, and offer the rehearsal", vec![]),
        ("Discord: the token, and the invite link", vec![DISCORD]),
        ("The forum: its account, key, category and moderators", vec![FORUM]),
        ("Your name and contact, in the privacy notice", vec![Subject::Host]),
        ("The web address of the live board, or of the clickable board", vec![Subject::Board]),
    ];
    if !files.config.host.is_filled_in() {
        let forum =
            files.config.discourse.as_ref().filter(|it| it.category.is_none()).map(|_| FORUM);
        let left = forum.into_iter().chain([Subject::Host, Subject::Board]);
        choices.insert(0, ("Go on with the questions that are left", left.collect()));
    }
    let choices = choices.into_iter().map(|(label, subjects)| (label.into(), subjects));
    choose("The arbiter is set up here. What do you want to change?", choices.collect())
}

fn report(found: Vec<Finding>, all: &mut Vec<Finding>) -> std::io::Result<()> {
    found.iter().try_for_each(check::print)?;
    all.extend(found);
    Ok(())
}

fn say_what_is_next(files: &Files, has_rehearsed: bool) -> Result<(), Failure> {
    // As it was started, since a program that has just been unpacked isn't on the PATH.
    let program = std::env::args_os().next().unwrap_or_else(|| "arbiter".into());
    let config = match files.path == std::path::Path::new(USUAL_FILE) {
        true => String::new(),
        false => format!(" --config \"{}\"", files.path.display()),
    };
    let (program, site) = (program.display(), pages::folder(files));
    println!(
        "\nStart the bot in this folder, and leave it running:\n\n  {program} run{config}\n\n\
         If it runs as a service or in Docker, start or restart that instead."
    );
    let has_discord = files.config.secrets.load()?.discord_token().is_some();
    if has_discord {
        println!("Then type /new in your server.");
    }
    if let Some(forum) = &files.config.discourse {
        println!("Then post on the forum: @{} new game please", forum.username);
    }
    let notice = match &files.config.public_url {
        Some(url) => {
            println!(
                "\nFor the live board, have a proxy pass {} on to port {}, as the one in compose.yaml does.\n\
                 Then test it: {program} check{config}",
                url.origin(),
                files.config.http.clone().unwrap_or_default().port
            );
            format!("{}/privacy", url.origin())
        }
        None => {
            println!("\nThe folder {} is ready for any host of static web pages.", site.display());
            "privacy.html's address".to_owned()
        }
    };
    if has_discord {
        println!("Discord asks for a privacy policy: in its portal, give {notice}.");
    }
    if !has_rehearsed {
        println!("To rehearse later, run: {program} setup{config} --rehearse");
    }
    Ok(())
}

/// People leave the `https://` out of an address.
fn with_scheme(typed: &str) -> String {
    if typed.contains("://") { typed.to_owned() } else { format!("https://{typed}") }
}
