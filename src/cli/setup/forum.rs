//! `arbiter setup`'s questions about a forum.

use std::num::{NonZeroU32, NonZeroU64};

use secrecy::ExposeSecret;
use toml_edit::Value;

use super::asking::{Asking, Question};
use super::files::Files;
use super::flags::ForumFlags;
use super::forum_account::working_account;
use crate::cli::check::forum::patiently;
use crate::cli::{Failure, check};
use crate::config::{DiscourseConfig, DiscourseKey, Secrets, bare_name};
use crate::platform::{Finding, discourse};
use game::text::capitalised;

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
    if files.config.discourse.is_none() && asking != Asking::Nothing {
        println!("\n{BEFORE_YOU_START}");
    }
    let (url, username, key) = working_account(files, flags, asking).await?;
    if files.saved_secrets()?.discourse_key().is_none_or(|saved| !is_same(&saved, &key)) {
        let both = [DiscourseKey::USER_VARIABLE, DiscourseKey::ADMIN_VARIABLE];
        files.save_secret(key.variable(), key.secret(), &both)?;
    }
    files
        .set(TABLE, [("url", Some(url.to_string().into())), ("username", Some(username.into()))])?;
    ask_about_games(files, &key, flags, asking).await?;

    let mut findings = Vec::new();
    if Secrets::in_environment().discourse_key().is_some_and(|other| !is_same(&other, &key)) {
        let mend = "The environment has another key for the forum, which wins over the saved one. Unset it.";
        findings.push(Finding::Advice(mend.into()));
    }
    if let Some(config) = &files.config.discourse {
        findings.extend(check::forum::findings(config, &key).await);
    }
    Ok(findings)
}

fn is_same(one: &DiscourseKey, other: &DiscourseKey) -> bool {
    one.variable() == other.variable()
        && one.secret().expose_secret() == other.secret().expose_secret()
}

async fn ask_about_games(
    files: &mut Files,
    key: &DiscourseKey,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<(), Failure> {
    let Some(forum) = &files.config.discourse else { return Ok(()) };
    let category = open_category(forum, key, flags, asking).await?;
    let moderators = Question {
        words: "Who may run games, besides the staff:",
        help: "Usernames with commas between, such as your own",
        flag: "--moderators",
        given: flags.moderators.as_deref(),
        current: forum.moderators.join(", "),
    };
    let names = asking.text(moderators, |typed| {
        let names = typed.split([',', ' ']).filter(|name| !name.is_empty());
        Ok(names.map(bare_name).collect::<Result<Vec<_>, _>>()?)
    })?;
    let names = (!names.is_empty()).then(|| Value::from_iter(names));
    files.set(
        TABLE,
        [("category", category.map(|id| i64::from(id.get()).into())), ("moderators", names)],
    )
}

/// A new category is tested before it takes the old one's place.
async fn open_category(
    forum: &DiscourseConfig,
    key: &DiscourseKey,
    flags: &ForumFlags,
    asking: Asking,
) -> Result<Option<NonZeroU32>, Failure> {
    loop {
        let question = Question {
            words: "The category for games:",
            help: "Paste its address. With none, a game's topic goes where the game was asked for",
            flag: "--category",
            given: flags.category.as_deref(),
            current: forum.category.map(|id| id.to_string()).unwrap_or_default(),
        };
        let category = asking.text(question, category_number)?;
        let Some(new) = category.map(NonZeroU64::from).filter(|&id| Some(id) != forum.category)
        else {
            return Ok(category);
        };
        match patiently(|| discourse::closed_category(forum, key, new.get())).await? {
            None => return Ok(category),
            Some(why) if flags.category.is_some() => {
                return Err(format!("--category: {why}").into());
            }
            Some(why) => eprintln!("  {}.", capitalised(why)),
        }
    }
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
