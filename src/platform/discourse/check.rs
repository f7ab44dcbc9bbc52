//! What would keep the account from running games. It only reads.

use super::error::DiscourseError;
use super::failure::Failure;
use super::http::Client;
use super::notes::Notes;
use super::quota::{Plan, Quota, RequestCount};
use super::reading::{Cursor, Waiting};
use super::wire::{Account, Feed};
use crate::config::{DiscourseConfig, DiscourseKey, ForumUrl};
use crate::game::{Options, Settings};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::service::Clock;
use crate::store::{Bookmarks, StoreError};

/// A category's `permission` if the account may open topics in it.
const MAY_OPEN_TOPICS: u8 = 1;

/// An error for each of the forum's bookmarks that is there but can't be read.
pub async fn unreadable_bookmarks(bookmarks: &Bookmarks) -> Vec<StoreError> {
    let errors = [
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Private)).await.err(),
        bookmarks.load::<Cursor>(Cursor::bookmark(Feed::Public)).await.err(),
        bookmarks.load::<Waiting>(Waiting::BOOKMARK).await.err(),
        bookmarks.load::<RequestCount>(RequestCount::BOOKMARK).await.err(),
        bookmarks.load::<Notes>(Notes::BOOKMARK).await.err(),
    ];
    errors.into_iter().flatten().collect()
}

pub async fn check(config: &DiscourseConfig, key: DiscourseKey, clock: Clock) -> Vec<Finding> {
    findings(config, &key, clock).await.unwrap_or_else(|error| vec![Broken(error.to_string())])
}

async fn findings(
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
    findings.extend(check_plan(Plan::new(quota, config.poll), config));
    if let Err(failure) = check_pages(&client, config, &mut findings).await {
        findings.push(Broken(format!("the check was cut short: {failure}. Run it again")));
    }
    Ok(findings)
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
        "with {per_day} requests a day and a poll every {poll}, there is room for {room} games \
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
    if let Some(end) = profile.and_then(|profile| profile.silenced_till) {
        findings.push(Broken(format!("the account is silenced until {end}. Ask staff to lift it")));
    }
    findings.push(check_category(client, config).await?);
    for name in &config.moderators {
        if client.account_named(name).await?.is_none() {
            findings.push(Advice(format!("nobody is called @{name}. Correct `moderators`")));
        }
    }
    Ok(())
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
    } else if category.minimum_required_tags.is_some_and(|tags| tags > 0) {
        Broken(format!("topics in {name} need tags, and the arbiter sets none. Choose another"))
    } else {
        Fine(format!("games get their topics in {name}"))
    })
}
