//! Finds what would keep the account from running games. It changes only the preferences.

use super::error::DiscourseError;
use super::failure::Failure;
use super::http::Client;
use super::notes::Notes;
use super::preferences;
use super::quota::{Plan, Quota, RequestCount};
use super::reading::{Cursor, Waiting};
use super::wire::{Account, Category, Feed, Group};
use crate::config::{DiscourseConfig, DiscourseKey, ForumUrl};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::service::Clock;
use crate::store::{Bookmarks, StoreError};
use game::time::{Period, Time};
use game::{Options, Settings};

/// A category's `permission` if the account may open topics in it.
const MAY_OPEN_TOPICS: u8 = 1;
/// Before this version, a feed's page covered a range of ids, so an empty one wasn't the end.
const OLDEST_VERSION: [u32; 2] = [3, 3];

/// An error for each of the forum's bookmarks that is there but can't be read.
pub async fn unreadable_bookmarks(bookmarks: &Bookmarks) -> Vec<StoreError> {
    let errors = [
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Private)).await.err(),
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Public)).await.err(),
        Waiting::load(bookmarks).await.err(),
        bookmarks.load::<RequestCount>(RequestCount::BOOKMARK).await.err(),
        bookmarks.load::<Notes>(Notes::BOOKMARK).await.err(),
    ];
    errors.into_iter().flatten().collect()
}

/// Fails if it can't sign in, or the key's limit is reached.
pub async fn check(
    config: &DiscourseConfig,
    key: &DiscourseKey,
    clock: Clock,
) -> Result<Vec<Finding>, DiscourseError> {
    let quota = Quota::new(config, key);
    let client = Client::new(&config.url, key, &config.username, quota, clock)?;
    let account = client.sign_in(&config.username).await?;
    let name = &account.member.username;
    let mut findings = vec![Fine(format!("{} knows the key as @{name}", config.url))];
    findings.extend(check_account(&account, &config.url));
    findings.push(match preferences::set(&client, name).await {
        Ok(None) => {
            Fine("the forum mails none of the account's messages, and its Chat is off".into())
        }
        Ok(Some(advice)) => Advice(advice),
        Err(error @ DiscourseError::Limited { .. }) => return Err(error),
        Err(error) => Broken(error.to_string()),
    });
    findings.extend(check_plan(Plan::new(quota, config.poll), config));
    match check_pages(&client, config, &account, &mut findings).await {
        Ok(()) => {}
        Err(limit @ Failure::Limited { .. }) => {
            return Err(DiscourseError::new(&config.url, limit));
        }
        Err(failure) => {
            findings.push(Broken(format!("the check was cut short: {failure}. Run it again")))
        }
    }
    Ok(findings)
}

/// Why the account can't open topics in that category, if it can't.
pub async fn closed_category(
    config: &DiscourseConfig,
    key: &DiscourseKey,
    id: u64,
) -> Result<Option<String>, DiscourseError> {
    let quota = Quota::new(config, key);
    let client = Client::new(&config.url, key, &config.username, quota, Clock::running())?;
    Ok(match client.category(id).await.map_err(|it| DiscourseError::new(&config.url, it))? {
        Some(category) if category.permission == Some(MAY_OPEN_TOPICS) => None,
        Some(_) => {
            Some(format!("the bot may not open topics in category {id}. Ask staff to let it"))
        }
        None => Some(format!("the bot can't see category {id}. Copy its address again")),
    })
}

pub fn check_account(account: &Account, url: &ForumUrl) -> Vec<Finding> {
    let mut findings = Vec::new();
    if account.is_new_user() {
        findings.push(Broken(
            "the account is at trust level 0, so it can't start messages, and its first post \
             could get it silenced. Log in as it and read 30 posts in 5 topics for 10 minutes, \
             or ask staff to raise it"
                .into(),
        ));
    } else if account.can_send_private_messages == Some(false) {
        findings.push(Broken(
            "the account may not send personal messages. Ask staff to add it to a group that may"
                .into(),
        ));
    }
    if account.admin {
        findings.push(Advice(
            "the account is an admin, so its key can read everyone's messages, and passing \
             over those costs requests. An ordinary account is safer"
                .into(),
        ));
    }
    if !url.is_encrypted() && !url.is_loopback() {
        findings.push(Advice("the key travels unencrypted. Use an https address".into()));
    }
    findings
}

fn check_plan(plan: Plan, config: &DiscourseConfig) -> Vec<Finding> {
    let (poll, per_day) = (plan.poll, plan.quota.per_day);
    let usual = Settings::new(&Options::default(), &Options::default());
    let room = usual.map_or(0, |game| plan.room_for(&game));
    let summary = format!(
        "with {per_day} requests a day and a poll every {poll} when idle, there is room for {room} games \
         of six players and 48h rounds"
    );
    let mut findings = vec![match room {
        0 => Broken(format!("{summary}. Lengthen `poll`, or ask for a key with wider limits")),
        _ => Fine(summary),
    }];
    if let Some(asked) = config.poll.filter(|&asked| asked < poll) {
        findings.push(Advice(format!(
            "the key can't afford a poll every {asked}, so it will be every {poll}. If the \
             forum allows more, set `requests_per_day` and `requests_per_minute`"
        )));
    }
    findings
}

async fn check_pages(
    client: &Client,
    config: &DiscourseConfig,
    account: &Account,
    findings: &mut Vec<Finding>,
) -> Result<(), Failure> {
    for (feed, what) in [(Feed::Private, "its messages"), (Feed::Public, "the latest posts")] {
        findings.push(match client.feed(feed, None).await {
            Ok(_) => Fine(format!("the account can read {what}")),
            Err(Failure::Forbidden | Failure::Missing) => Broken(format!(
                "the key can't read {what}. An admin-issued key needs the scopes global:read, \
                 topics:write and uploads:create"
            )),
            Err(failure) => return Err(failure),
        });
    }
    let profile = client.account_named(&config.username).await?;
    if !account.is_trusted() {
        findings.extend(check_first_day(profile.as_ref(), client.clock.now()));
    }
    if let Some(end) = profile.and_then(|profile| profile.silenced_till) {
        findings.push(Broken(format!("the account is silenced until {end}. Ask staff to lift it")));
    }
    findings.push(check_category(client, config).await?);
    findings.extend(unless_limited(client.version().await)?.as_deref().and_then(check_version));
    if config.moderators.is_empty() {
        findings.push(check_staff(unless_limited(client.group(Group::STAFF).await)?.flatten()));
    }
    for name in &config.moderators {
        if client.account_named(name).await?.is_none() {
            findings.push(Advice(format!("nobody is called @{name}. Correct `moderators`")));
        }
    }
    Ok(())
}

/// A forum may hide a page, but a limit on requests says nothing of whether it does.
fn unless_limited<T>(answer: Result<T, Failure>) -> Result<Option<T>, Failure> {
    match answer {
        Err(limit @ Failure::Limited { .. }) => Err(limit),
        answer => Ok(answer.ok()),
    }
}

/// The first day counts from the account's first post. A profile gives only the time of the
/// latest post, so the day is known to be over only if that post is over a day old.
fn check_first_day(profile: Option<&Account>, now: Time) -> Option<Finding> {
    let is_past =
        profile.and_then(Account::last_posted).is_some_and(|last| now - last > Period::days(1));
    (!is_past).then(|| {
        Advice(
            "below trust level 2, an account may make only 10 replies in the 24 hours from its first \
             post, private ones included, which stops a first game. Unless its first post is over a day \
             old, ask staff to raise it to trust level 2, or wait until then"
                .into(),
        )
    })
}

fn check_version(version: &str) -> Option<Finding> {
    let numbers: Vec<u32> =
        version.split('.').take(2).map(|it| it.parse().ok()).collect::<Option<_>>()?;
    let [major, minor] = OLDEST_VERSION;
    (numbers[..] < OLDEST_VERSION[..]).then(|| {
        Broken(format!(
            "this forum's Discourse is older than {major}.{minor}, so moves could be missed. Ask its admin to upgrade"
        ))
    })
}

fn check_staff(group: Option<Group>) -> Finding {
    let mend = "List some of them in `moderators`, or calls for a referee may reach nobody";
    match group {
        Some(Group { messageable: Some(false), .. }) => Broken(format!(
            "the account may not write to the forum's moderators as a group. {mend}"
        )),
        Some(group) => Fine(format!("trouble is reported to the group {:?}", group.name)),
        None => {
            Advice(format!("the account can't find the group of the forum's moderators. {mend}"))
        }
    }
}

/// Which tags a group holds is not shown to members, so only a rehearsal can prove them right.
fn missing_tags(category: &Category, tags: &[String]) -> Option<String> {
    let groups = category.required_tag_groups.as_deref().unwrap_or_default();
    let least =
        groups.iter().map(|group| group.min_count).chain(category.minimum_required_tags).max()?;
    let from = groups
        .iter()
        .filter_map(|it| Some(format!(", {} from {:?}", it.min_count, it.name.as_ref()?)));
    (tags.len() < least).then(|| format!("at least {least}{}", from.collect::<String>()))
}

async fn check_category(client: &Client, config: &DiscourseConfig) -> Result<Finding, Failure> {
    let Some(id) = config.category else {
        return Ok(Advice(
            "no `category` is set, so a game's topic goes beside the one it was asked for in, \
             and one asked for by message needs the forum to allow uncategorised topics"
                .into(),
        ));
    };
    let Some(category) = client.category(id.get()).await? else {
        return Ok(Broken(format!(
            "the account can't see category {id}. Set `category` to the number that ends the \
             category's address"
        )));
    };
    let name = category.name.replace(char::is_control, " ");
    Ok(if category.permission != Some(MAY_OPEN_TOPICS) {
        Broken(format!("the account can't open topics in {name}. Ask staff to let it"))
    } else if let Some(needed) = missing_tags(&category, &config.tags) {
        Broken(format!(
            "topics in {name} need tags: {needed}. List them in `tags`, as in tags = [\"go\"]"
        ))
    } else {
        Fine(format!("games get their topics in {name}"))
    })
}
