//! The folder of web pages, and `arbiter setup`'s questions about them.

use std::path::{Path, PathBuf};

use super::asking::{Asking, Question};
use super::files::{Files, unwritable};
use super::flags::PageFlags;
use crate::cli::{Failure, page, privacy};
use crate::config::{BoardUrl, PublicUrl};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use game::text::on_one_line;

const MOST_CHARS: usize = 200;
/// Ends each page, so that nobody's own file is ever overwritten.
const MARK: &str = "<!-- `arbiter setup` replaces this file, unless you delete this line. -->";

pub fn ask_about_host(files: &mut Files, flags: &PageFlags, asking: Asking) -> Result<(), Failure> {
    let name = Question {
        words: "Your name, for the privacy notice:",
        help: "Players are told who keeps their data. The name that they know you by will do",
        flag: "--host-name",
        given: flags.host_name.as_deref(),
        current: files.config.host.name.clone(),
    };
    let contact = Question {
        words: "How players can reach you:",
        help: "Such as an email address, or your username",
        flag: "--host-contact",
        given: flags.host_contact.as_deref(),
        current: files.config.host.contact.clone(),
    };
    let read = |typed: &str| match on_one_line(typed) {
        long if long.chars().count() > MOST_CHARS => {
            Err(format!("use up to {MOST_CHARS} characters"))
        }
        garbled if garbled.contains(char::REPLACEMENT_CHARACTER) => {
            Err("type that again".to_owned())
        }
        words => Ok((!words.is_empty()).then(|| words.into())),
    };
    let (name, contact) = (asking.text(name, read)?, asking.text(contact, read)?);
    files.set(Some("host"), [("name", name), ("contact", contact)])
}

pub fn ask_about_board(
    files: &mut Files,
    flags: &PageFlags,
    asking: Asking,
) -> Result<(), Failure> {
    let question = Question {
        words: "The address of this machine on the web, if it has one:",
        help: "Such as go.example.com, with HTTPS in front. Players can then move there by touch. You can add this later",
        flag: "--public-url",
        given: flags.public_url.as_deref(),
        current: files
            .config
            .public_url
            .as_ref()
            .map(|url| url.origin().into())
            .unwrap_or_default(),
    };
    let live = asking.text(question, |typed| {
        let url = (!typed.is_empty()).then(|| PublicUrl::try_from(super::with_scheme(typed)));
        url.transpose().map_err(|why| why.replace("public_url", "the address"))
    })?;
    files.set(None, [("public_url", live.as_ref().map(|url| url.origin().into()))])?;

    // Posts then link to the live board, so no other copy of the page is needed.
    let asking = if live.is_some() { Asking::Nothing } else { asking };
    let question = Question {
        words: "The web address of the clickable board, if you have one:",
        help: "Where you will publish the folder \"site\", which I write next. You can add this later",
        flag: "--board-url",
        given: flags.board_url.as_deref(),
        current: files.config.board_url.as_ref().map(|url| url.as_str().into()).unwrap_or_default(),
    };
    let url = asking.text(question, |typed| {
        let url = (!typed.is_empty()).then(|| BoardUrl::try_from(super::with_scheme(typed)));
        url.transpose().map_err(|why| why.replace("board_url", "the address"))
    })?;
    files.set(None, [("board_url", url.map(|url| url.as_str().into()))])
}

pub fn folder(files: &Files) -> PathBuf {
    files.path.with_file_name("site")
}

pub async fn write(files: &Files) -> Result<Vec<Finding>, Failure> {
    let (folder, config) = (folder(files), &files.config);
    std::fs::create_dir_all(&folder).map_err(|cause| unwritable(&folder, &cause))?;
    let notice =
        write_page(&folder.join("privacy.html"), &privacy::html(config), "privacy notice")?;
    let board = match page::of_host(config).await {
        Ok(page) => write_page(&folder.join("index.html"), &page.html(), "clickable board")?,
        Err(error) => Broken(format!("The clickable board wasn't written: {error}.")),
    };
    let mut findings = vec![board, notice];
    let private = [config.database.clone(), config.backups_of(&config.database).folder];
    let site = std::path::absolute(&folder)?;
    if private.iter().any(|path| std::path::absolute(path).is_ok_and(|it| it.starts_with(&site))) {
        let name = folder.display();
        findings.push(Broken(format!("The database or its backups are in {name}, which is for the public. Keep them elsewhere.")));
    }
    if !config.host.is_filled_in() {
        let mend = "The privacy notice doesn't say who you are. Run this again, or give --host-name and --host-contact.";
        findings.push(Advice(mend.into()));
    }
    Ok(findings)
}

fn write_page(path: &Path, html: &str, what: &str) -> Result<Finding, Failure> {
    let (name, page) = (path.display(), format!("{html}{MARK}\n"));
    match std::fs::read(path).as_deref().map(game::text::decode) {
        Ok(old) if old == page => {}
        Ok(old) if !old.is_empty() && !old.contains(MARK) => {
            return Ok(Advice(format!(
                "{name} is your own, so I left it. For the {what}, move it away and run this again."
            )));
        }
        _ => replace(path, &page).map_err(|cause| unwritable(path, &cause))?,
    }
    Ok(Fine(format!("The {what} is in {name}.")))
}

/// A full disk leaves the old page whole.
fn replace(path: &Path, page: &str) -> std::io::Result<()> {
    let part = path.with_extension("part");
    let replaced = std::fs::write(&part, page).and_then(|()| std::fs::rename(&part, path));
    replaced.inspect_err(|_| drop(std::fs::remove_file(&part)))
}
