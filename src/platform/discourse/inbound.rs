//! From a post to what the arbiter is told.

use std::collections::hash_map::Entry;
use std::collections::{HashMap, HashSet};

use super::clean::{Cleaned, clean};
use super::failure::Failure;
use super::people::same_name;
use super::wire::{Member, Post, PostId, Topic, TopicId};
use super::{Discourse, mentions, server};
use crate::arbiter::{Content, Inbound, Place};
use crate::time::Stamp;

/// The players of the largest game.
const MOST_NAMES_LOOKED_UP: usize = 20;
const MOST_FOREIGN_THREADS: usize = 10_000;

pub enum Event {
    Message(Box<Inbound>),
    /// Its author took it back.
    Deletion,
    Nothing,
}

/// Who is in each message thread of one reading. A post doesn't say, so each costs a request.
pub struct Threads<'a> {
    fetched: HashMap<TopicId, Option<Topic>>,
    /// The latest notice in each thread that somebody has left it.
    departures: HashMap<TopicId, PostId>,
    foreign: &'a mut HashSet<TopicId>,
}

impl<'a> Threads<'a> {
    pub fn new<'p>(
        oldest_first: impl Iterator<Item = &'p Post>,
        foreign: &'a mut HashSet<TopicId>,
    ) -> Threads<'a> {
        if foreign.len() > MOST_FOREIGN_THREADS {
            foreign.clear();
        }
        let mut departures = HashMap::new();
        for post in oldest_first {
            if post.records_departure() {
                departures.insert(post.topic_id, post.id);
            } else if post.records_arrival() {
                foreign.remove(&post.topic_id);
            }
        }
        Threads { fetched: HashMap::new(), departures, foreign }
    }
}

impl Discourse {
    pub(super) async fn public_event(&self, post: &Post) -> Result<Event, Failure> {
        let Some(author) = self.speaker(post) else { return Ok(Event::Nothing) };
        // Never a `thread`: outside a topic of its own, the arbiter may reply only thrice in a row.
        let place =
            Place::Public { server: server(), channel: post.topic_id.into(), thread: false };
        self.event(post, author, place).await
    }

    pub(super) async fn private_event(
        &self,
        post: &Post,
        threads: &mut Threads<'_>,
    ) -> Result<Event, Failure> {
        let id = post.topic_id;
        let Some(author) = self.speaker(post).filter(|_| !threads.foreign.contains(&id)) else {
            return Ok(Event::Nothing);
        };
        let thread = match threads.fetched.entry(id) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(unknown) => unknown.insert(self.client.topic(id).await?),
        };
        let Some(thread) = thread else { return Ok(Event::Nothing) };
        if !thread.includes(self.me()) {
            threads.foreign.insert(id);
            return Ok(Event::Nothing);
        }
        // Whoever has left since the post was made could read it.
        let overheard = threads.departures.get(&id).is_some_and(|&notice| notice > post.id);
        let place = if thread.is_between([self.me(), author.id]) && !overheard {
            Place::Private { inbox: id.into() }
        } else {
            Place::Group { channel: id.into() }
        };
        self.event(post, author, place).await
    }

    /// The author, if the post is another person's words.
    fn speaker(&self, post: &Post) -> Option<Member> {
        let author = post.author().inspect(|author| self.learn(author));
        author.filter(|author| post.is_speech() && author.id != self.me())
    }

    async fn event(&self, post: &Post, author: Member, place: Place) -> Result<Event, Failure> {
        let Cleaned { text, attachments } = match &post.raw {
            _ if post.user_deleted => return Ok(Event::Deletion),
            Some(raw) => clean(raw),
            None => return Ok(Event::Nothing),
        };
        let moderator = post.staff || self.is_listed(author.id);
        let may_be_command = place.server().is_none() || self.is_addressed(&text);
        let may_ask = may_be_command && (moderator || !self.client.is_on_reserve());
        let mentioned = self.mentioned(&text, may_ask).await?;
        let text = mentions::replace(&text, |name| {
            let member = mentioned.iter().find(|member| same_name(&member.username, name))?;
            Some(format!("<@{}>", member.id.0))
        });
        Ok(Event::Message(Box::new(Inbound {
            id: post.id.into(),
            sent: Stamp { time: post.created_at, sequence: post.id.0.unsigned_abs() },
            edited: post.edited(),
            author: author.into(),
            place,
            content: Content::Message(text),
            mentions: mentioned.into_iter().map(Into::into).collect(),
            attachments,
            ticket: None,
            moderator: Some(moderator),
        })))
    }

    fn is_addressed(&self, text: &str) -> bool {
        let me = self.my_name();
        text.lines().any(|line| line.trim_start().starts_with('!'))
            || mentions::names(text).into_iter().any(|name| same_name(name, &me))
    }

    /// The members whom a text mentions. Unless it `may_ask` the forum, only those already known.
    async fn mentioned(&self, text: &str, may_ask: bool) -> Result<Vec<Member>, Failure> {
        let mut names: Vec<_> = mentions::names(text).into_iter().map(str::to_lowercase).collect();
        names.sort();
        names.dedup();
        let mut questions = if may_ask { MOST_NAMES_LOOKED_UP } else { 0 };
        let mut members = Vec::new();
        for name in names {
            if let Some(member) = self.recent_member(&name) {
                members.push(member);
            } else if questions > 0 {
                questions -= 1;
                match self.account_named(&name).await {
                    Ok(account) => members.extend(account.map(|account| account.member)),
                    Err(failure @ Failure::Limited { .. }) => return Err(failure),
                    // Some words after `/u/` are other pages, and would stop the feed for good.
                    Err(failure) => tracing::debug!(%failure, "can't look up a mentioned name"),
                }
            }
        }
        Ok(members)
    }
}
