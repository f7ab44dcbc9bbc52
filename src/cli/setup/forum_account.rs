//! `arbiter setup`'s questions about the forum's address, the bot's account there, and its key.

use super::asking::{Asking, Question, choose, secret_in, unseen};
use super::files::Files;
use super::flags::ForumFlags;
use crate::cli::check::forum::patiently;
use crate::cli::{Failure, discourse_login};
use crate::config::{DiscourseKey, ForumUrl, Secrets, bare_name};
use crate::platform::discourse;

/// After a failure, the address and the username are asked for again too, as either may be its cause.
pub async fn working_account(
    files: &Files,
    flags: &ForumFlags,
    mut asking: Asking,
) -> Result<(ForumUrl, String, DiscourseKey), Failure> {
    let old = files.config.discourse.as_ref();
    let mut last = old.map(|old| (old.url.to_string(), old.username.clone())).unwrap_or_default();
    loop {
        let (url, username) = account(last, flags, asking)?;
        // A key is never sent to another address than the one that it was set up for.
        let has_moved = old.map(|old| old.url != url);
        if has_moved == Some(true) && files.config.database.exists() {
            confirm_move(flags, asking)?;
        }
        let saved = files.saved_secrets()?.discourse_key().filter(|_| has_moved == Some(false));
        let given = Secrets::in_environment().discourse_key().filter(|_| has_moved != Some(true));
        let source = source(saved.or(given), flags, asking)?;
        match tested_key(source, &url, &username).await {
            Ok(key) => return Ok((url, username, key)),
            Err(error) if asking == Asking::Nothing || flags.name_a_key() => return Err(error),
            Err(error) => eprintln!("  That didn't work: {error}."),
        }
        (last, asking) = ((url.to_string(), username), Asking::Everything);
    }
}

fn account(
    (url, username): (String, String),
    flags: &ForumFlags,
    asking: Asking,
) -> Result<(ForumUrl, String), Failure> {
    let address = Question {
        words: "The forum's address:",
        help: "Its front page, such as forums.example.com",
        flag: "--url",
        given: flags.url.as_deref(),
        current: url,
    };
    let username = Question {
        words: "The bot's username there:",
        help: "Its own account and not yours, as its mail and Chat will be turned off",
        flag: "--username",
        given: flags.username.as_deref(),
        current: username,
    };
    Ok((asking.text(address, front_page)?, asking.text(username, |typed| Ok(bare_name(typed)?))?))
}

/// People paste whichever of the forum's pages they are on.
fn front_page(typed: &str) -> Result<ForumUrl, String> {
    const PAGES: [&str; 9] = ["c", "t", "u", "my", "tag", "latest", "top", "unread", "categories"];
    let address = super::with_scheme(typed.split(['?', '#']).next().unwrap_or_default());
    // The first three parts are the scheme, the gap in `//` and the host.
    let parts = address.split('/').enumerate();
    let kept = parts.take_while(|(index, part)| *index < 3 || !PAGES.contains(part));
    let address = kept.map(|(_, part)| part).collect::<Vec<_>>().join("/");
    address.parse::<ForumUrl>().map_err(|error| error.to_string())
}

/// The database knows people by their numbers, which on another forum are other people's.
fn confirm_move(flags: &ForumFlags, asking: Asking) -> Result<(), Failure> {
    let asking = if asking == Asking::Nothing { asking } else { Asking::Everything };
    let (words, help) =
        ("Is that the same forum, at a new address?", "The games here belong to it");
    match asking.agrees(flags.same_forum.then_some(true), words, help)? {
        true => Ok(()),
        false => Err("the games here belong to the forum that is set up. For another forum, run \
                      this in a new folder. If the forum has only moved, give --same-forum"
            .into()),
    }
}

enum Source {
    Known(DiscourseKey),
    Login,
}

fn source(
    known: Option<DiscourseKey>,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<Source, Failure> {
    Ok(match (&flags.key_file, &flags.admin_key_file, known) {
        (Some(file), ..) => Source::Known(DiscourseKey::User(secret_in(file, "--key-file")?)),
        (_, Some(file), _) => {
            Source::Known(DiscourseKey::Admin(secret_in(file, "--admin-key-file")?))
        }
        _ if flags.login => Source::Login,
        (.., Some(known)) if asking != Asking::Everything => Source::Known(known),
        _ if asking == Asking::Nothing => {
            return Err("the bot needs a key. Give --login, --key-file or --admin-key-file".into());
        }
        (.., known) => choose_source(known)?,
    })
}

fn choose_source(known: Option<DiscourseKey>) -> Result<Source, Failure> {
    let known = known.map(|key| ("Keep the key that it has", Some(Source::Known(key))));
    let new = [
        ("I log in as the bot, in my browser", Some(Source::Login)),
        ("One of the forum's admins has given me a key", None),
    ];
    let choices = known.into_iter().chain(new).map(|(label, source)| (label.to_owned(), source));
    if let Some(source) = choose("How shall the bot get its key?", choices.collect())? {
        return Ok(source);
    }
    let key = unseen("The key:", "Paste it and press Enter. It isn't shown")?;
    Ok(Source::Known(DiscourseKey::Admin(key.unwrap_or_default())))
}

async fn tested_key(
    source: Source,
    url: &ForumUrl,
    username: &str,
) -> Result<DiscourseKey, Failure> {
    let key = match source {
        Source::Known(key) => key,
        Source::Login => DiscourseKey::User(discourse_login::log_in(url, Some(username))?),
    };
    patiently(|| discourse::test_key(url, username, &key)).await?;
    Ok(key)
}
