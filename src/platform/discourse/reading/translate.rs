//! Makes a message of a post, and charges its author for the requests that this leads to.

use super::parsed::{BY_NAME, ParsedPost};
use super::threads::Threads;
use super::waiting::{Outcome, WaitingPost};
use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::server;
use crate::platform::discourse::wire::{Company, Feed, Member};
use crate::service::{Content, Inbound, Place, hears};
use game::time::{Period, Stamp};
use talk::identity::User;

/// How long a post waits for its thread to load, and so the longest that it can hold up a round.
const LONGEST_WAIT_FOR_THREAD: Period = Period::hours(12);
/// One request for the answer, and one before it to check who is in the thread or to upload.
const REQUESTS_PER_ANSWER: u32 = 2;
/// The players of the largest game. Only a challenge or a moderator's command names more than one.
const MOST_NAMES: usize = 20;

pub async fn translate(
    forum: &Forum,
    threads: &mut Threads,
    parsed: &ParsedPost,
) -> Result<Outcome, Failure> {
    let WaitingPost { post, feed, seen, is_edit, overheard, .. } = &parsed.waiting;
    let (topic, author) = (post.topic_id, parsed.author.id);
    if *feed == Feed::Public {
        // The arbiter marks talk as seen only in private and in a game's topics. Anywhere else it
        // would take an edit for a new message, so edits there are dropped.
        if *is_edit && forum.topics.games.get(&topic).is_none() {
            return Ok(Outcome::Nothing);
        }
        // Never a `thread`: in someone else's topic, the arbiter may reply only thrice in a row.
        let server = server();
        let place = Place::Public { server, channel: topic.into(), thread: false };
        return message(forum, parsed, place).await;
    } else if threads.is_foreign(&parsed.waiting) {
        return Ok(Outcome::Nothing);
    }

    let Some(company) = threads.company(forum, topic, parsed.payer).await? else {
        let may_wait = forum.client.clock.now() - *seen < LONGEST_WAIT_FOR_THREAD;
        return Ok(if may_wait { Outcome::NotYet } else { Outcome::GivenUp });
    };
    if company == Company::Only(author) && !is_edit {
        forum.topics.inboxes.insert(author, topic);
    }
    // `Nobody` means that the author has since left the conversation, so the post is still private.
    let is_private = company == Company::Only(author) || company == Company::Nobody;
    if is_private && !overheard {
        message(forum, parsed, Place::Private { inbox: topic.into() }).await
    } else if company == Company::Absent || *is_edit {
        Ok(Outcome::Nothing)
    } else {
        message(forum, parsed, Place::Group { channel: topic.into() }).await
    }
}

async fn message(forum: &Forum, parsed: &ParsedPost, place: Place) -> Result<Outcome, Failure> {
    let post = &parsed.waiting.post;
    if post.user_deleted {
        return Ok(Outcome::Deletion);
    } else if post.raw.is_none() {
        return Ok(Outcome::Nothing);
    }
    let is_by_moderator = forum.members.is_by_moderator(post);
    let (text, mentions) = with_ids(forum, parsed).await?;
    let message = Inbound {
        id: post.id.into(),
        sent: Stamp { time: post.created_at, sequence: post.id.0.unsigned_abs() },
        edited: post.edited(),
        author: parsed.author.clone().into(),
        place,
        content: Content::Message(text),
        mentions,
        attachments: parsed.words.attachments.clone(),
        ticket: None,
        moderator: Some(is_by_moderator),
    };
    if hears(&message, &forum.members.me().into()) {
        forum.shares.charge(parsed.payer, REQUESTS_PER_ANSWER);
    }
    // A moderator who asks to resume has probably fixed whatever closed the topic.
    if is_by_moderator && parsed.purpose.resumes_game {
        forum.topics.retry_closed();
    }
    Ok(Outcome::Message(Box::new(message)))
}

/// A post's text with its mentions by id, and the people whom it mentions.
///
/// Only names that its command needs are looked up. One that isn't found stays as a mention of
/// nobody, which the arbiter refuses as such.
async fn with_ids(forum: &Forum, parsed: &ParsedPost) -> Result<(String, Vec<User>), Failure> {
    let names_many = parsed.purpose.invites || forum.members.is_by_moderator(&parsed.waiting.post);
    let most = if names_many { MOST_NAMES } else { 1 };
    let named = parsed.purpose.names.iter();
    let needed: Vec<&str> = named.filter_map(|id| id.0.strip_prefix(BY_NAME)).collect();
    let mut found = Vec::new();
    for &name in needed.iter().take(most) {
        let Some(member) = look_up(forum, name, parsed).await? else { break };
        found.push((name, member));
    }

    // A malformed command keeps its unresolved mentions. Otherwise the refusal would be about the
    // first name, and not about what is really wrong.
    let is_flawed = parsed.purpose.is_for_arbiter && !parsed.purpose.is_command;
    let opening = format!("<@{BY_NAME}");
    let mut parts = parsed.words.text.split(&opening);
    let (mut text, mut users) = (parts.next().unwrap_or_default().to_owned(), Vec::new());
    for (name, rest) in parts.filter_map(|part| part.split_once('>')) {
        let looked_up = found.iter().find(|(it, _)| *it == name).map(|(_, it)| it.clone());
        let member = looked_up.or_else(|| forum.members.recently_named(name));
        text += &match &member {
            Some(member) => format!("<@{}>{rest}", member.id.0),
            None if needed.contains(&name) || is_flawed => format!("{opening}{name}>{rest}"),
            None => format!("@{name}{rest}"),
        };
        users.extend(member.map(User::from));
    }
    Ok((text, users))
}

async fn look_up(
    forum: &Forum,
    name: &str,
    parsed: &ParsedPost,
) -> Result<Option<Member>, Failure> {
    if let Some(member) = forum.members.recently_named(name) {
        return Ok(Some(member));
    }
    forum.shares.charge(parsed.payer, 1);
    match forum.members.account_named(name).await {
        Ok(account) => Ok(account.map(|account| account.member)),
        Err(failure @ Failure::Limited { .. }) => Err(failure),
        // Some names under `/u/` are other pages, and failing on one would block the feed for good.
        Err(failure) => {
            tracing::debug!(%failure, "can't look up a mentioned name");
            Ok(None)
        }
    }
}
