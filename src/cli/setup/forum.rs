//! `arbiter setup`'s questions about a forum.

use std::num::NonZeroU32;

use secrecy::ExposeSecret;
use toml_edit::Value;

use super::asking::{Asking, Question, choose, secret_in, unseen};
use super::files::Files;
use super::flags::ForumFlags;
use crate::cli::{Failure, discourse_login};
use crate::config::{DiscourseConfig, DiscourseKey, ForumUrl, Secrets, bare_name};
use crate::platform::{Finding, discourse};
use crate::service::Clock;

const TABLE: Option<&str> = Some("discourse");

const BEFORE_YOU_START: &str = "\
The bot needs an account of its own on the forum. Ask the staff whether it is welcome, make the
account, and ask them to set it to trust level 2.
";

pub async fn set_up(
    files: &mut Files,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<Vec<Finding>, Failure> {
    let old = files.config.discourse.clone();
    if old.is_none() && asking != Asking::Nothing {
        println!("\n{BEFORE_YOU_START}");
    }
    let (url, username) = account(old.as_ref(), flags, asking)?;
    // A key is never sent to another forum than the one that it was set up for.
    let is_same_forum = old.as_ref().map(|old| old.url == url);
    let saved = files.saved_secrets()?.discourse_key().filter(|_| is_same_forum == Some(true));
    let given = Secrets::in_environment().discourse_key().filter(|_| is_same_forum != Some(false));
    let known = saved.or(given);
    let key = working_key(&url, &username, known, flags, asking).await?;

    if files.saved_secrets()?.discourse_key().is_none_or(|saved| !is_same(&saved, &key)) {
        let both = [DiscourseKey::USER_VARIABLE, DiscourseKey::ADMIN_VARIABLE];
        files.save_secret(key.variable(), key.secret(), &both)?;
    }
    files
        .set(TABLE, [("url", Some(url.to_string().into())), ("username", Some(username.into()))])?;
    ask_about_games(files, old.as_ref(), flags, asking)?;

    let mut findings = Vec::new();
    if Secrets::in_environment().discourse_key().is_some_and(|other| !is_same(&other, &key)) {
        let mend = "The environment has another key for the forum, which wins over the saved one. Unset it.";
        findings.push(Finding::Advice(mend.into()));
    }
    if let Some(config) = &files.config.discourse {
        findings.extend(discourse::check(config, key, Clock::running()).await);
    }
    Ok(findings)
}

fn is_same(one: &DiscourseKey, other: &DiscourseKey) -> bool {
    one.variable() == other.variable()
        && one.secret().expose_secret() == other.secret().expose_secret()
}

fn account(
    old: Option<&DiscourseConfig>,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<(ForumUrl, String), Failure> {
    let address = Question {
        words: "The forum's address:",
        help: "Its front page, such as forums.example.com",
        flag: "--url",
        given: flags.url.as_deref(),
        current: old.map(|old| old.url.to_string()).unwrap_or_default(),
    };
    let username = Question {
        words: "The bot's username there:",
        help: "Its own account and not yours, as its mail and Chat will be turned off",
        flag: "--username",
        given: flags.username.as_deref(),
        current: old.map(|old| old.username.clone()).unwrap_or_default(),
    };
    let url = asking.text(address, |typed| {
        super::with_scheme(typed).parse::<ForumUrl>().map_err(|error| error.to_string())
    })?;
    Ok((url, asking.text(username, |typed| Ok(bare_name(typed)?))?))
}

async fn working_key(
    url: &ForumUrl,
    username: &str,
    known: Option<DiscourseKey>,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<DiscourseKey, Failure> {
    let test = async |key: DiscourseKey| -> Result<DiscourseKey, Failure> {
        discourse::test_key(url, username, &key).await?;
        Ok(key)
    };
    let log_in =
        async || test(DiscourseKey::User(discourse_login::log_in(url, Some(username))?)).await;
    match (&flags.key_file, &flags.admin_key_file, known.clone()) {
        (Some(file), ..) => return test(DiscourseKey::User(secret_in(file, "--key-file")?)).await,
        (_, Some(file), _) => {
            return test(DiscourseKey::Admin(secret_in(file, "--admin-key-file")?)).await;
        }
        _ if flags.login => return log_in().await,
        (.., Some(known)) if asking != Asking::Everything => return test(known).await,
        _ if asking == Asking::Nothing => {
            return Err("the bot needs a key. Give --login, --key-file or --admin-key-file".into());
        }
        _ => {}
    }
    loop {
        let tested = match choose("How shall the bot get its key?", sources(known.clone()))? {
            Source::Known(key) => test(key).await,
            Source::Login => log_in().await,
            Source::Admin => {
                match unseen("The key:", "Paste it and press Enter. It isn't shown")? {
                    Some(key) => test(DiscourseKey::Admin(key)).await,
                    None => continue,
                }
            }
        };
        match tested {
            Ok(key) => return Ok(key),
            Err(error) => eprintln!("  That didn't work: {error}."),
        }
    }
}

enum Source {
    Known(DiscourseKey),
    Login,
    Admin,
}

fn sources(known: Option<DiscourseKey>) -> Vec<(String, Source)> {
    let known = known.map(|key| ("Keep the key that it has", Source::Known(key)));
    let new = [
        ("I log in as the bot, in my browser", Source::Login),
        ("One of the forum's admins has given me a key", Source::Admin),
    ];
    known.into_iter().chain(new).map(|(label, source)| (label.to_owned(), source)).collect()
}

fn ask_about_games(
    files: &mut Files,
    old: Option<&DiscourseConfig>,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<(), Failure> {
    let category = Question {
        words: "The category for games:",
        help: "Paste its address. With none, a game's topic goes where the game was asked for",
        flag: "--category",
        given: flags.category.as_deref(),
        current: old.and_then(|old| old.category).map(|id| id.to_string()).unwrap_or_default(),
    };
    let moderators = Question {
        words: "Who may run games, besides the staff:",
        help: "Usernames with commas between, such as your own",
        flag: "--moderators",
        given: flags.moderators.as_deref(),
        current: old.map(|old| old.moderators.join(", ")).unwrap_or_default(),
    };
    let category = asking.text(category, category_number)?.map(|id| i64::from(id.get()).into());
    let names = asking.text(moderators, |typed| {
        let names = typed.split([',', ' ']).filter(|name| !name.is_empty());
        Ok(names.map(bare_name).collect::<Result<Vec<_>, _>>()?)
    })?;
    let names = (!names.is_empty()).then(|| Value::from_iter(names));
    files.set(TABLE, [("category", category), ("moderators", names)])
}

/// Reads a number, or an address such as `https://example.com/c/games/7/l/latest?page=2`.
pub fn category_number(typed: &str) -> Result<Option<NonZeroU32>, String> {
    if typed.is_empty() {
        return Ok(None);
    }
    let path = typed.split_once("/c/").and_then(|(_, path)| path.split(['?', '#']).next());
    let number = path.unwrap_or_default().rsplit('/').chain([typed]).find_map(|it| it.parse().ok());
    let how =
        "a category is given by its address, such as forums.example.com/c/games/7, or its number";
    number.map(Some).ok_or_else(|| how.to_owned())
}
