//! From a post to what the arbiter is told.

use super::api::Feed;
use super::failure::Failure;
use super::gist::Gist;
use super::threads::{Thread, Threads};
use super::waiting::Sighting;
use super::wire::{Member, Post};
use super::{Discourse, lock, server};
use crate::service::{Content, Inbound, Place};
use crate::time::Stamp;

pub enum Event {
    Message(Box<Inbound>),
    /// Its author took it back.
    Deletion,
    Nothing,
    /// Its thread can't be read, so nobody knows who else is there.
    NotYet,
}

impl Discourse {
    /// The arbiter remembers talk only in private and in a game's topics. Anywhere else it would
    /// take an edit for the text first seen, so it isn't told of one.
    pub(super) async fn event(
        &self,
        sighting: &Sighting,
        gist: &Gist,
        threads: &mut Threads,
    ) -> Result<Event, Failure> {
        let Sighting { post, feed, is_edit, .. } = sighting;
        match feed {
            Feed::Private => self.private_event(sighting, gist, threads).await,
            Feed::Public if *is_edit && !self.is_game_topic(post.topic_id) => Ok(Event::Nothing),
            Feed::Public => self.public_event(post, gist).await,
        }
    }

    pub(super) async fn public_event(&self, post: &Post, gist: &Gist) -> Result<Event, Failure> {
        let Some(author) = self.speaker(post) else { return Ok(Event::Nothing) };
        // Never a `thread`: outside a topic of its own, the arbiter may reply only thrice in a row.
        let place =
            Place::Public { server: server(), channel: post.topic_id.into(), thread: false };
        self.translate(post, gist, author, place).await
    }

    async fn private_event(
        &self,
        sighting: &Sighting,
        gist: &Gist,
        threads: &mut Threads,
    ) -> Result<Event, Failure> {
        let (post, id) = (&sighting.post, sighting.post.topic_id);
        let Some(author) = self.speaker(post).filter(|_| !threads.is_foreign(id)) else {
            return Ok(Event::Nothing);
        };
        let thread = match threads.of(post, self).await? {
            Thread::Mine(thread) => thread,
            Thread::NotMine => return Ok(Event::Nothing),
            Thread::Unreadable => return Ok(Event::NotYet),
        };
        let is_theirs = thread.is_between(&[self.me(), author.id]);
        if is_theirs && !sighting.is_edit {
            lock(&self.inboxes).insert(author.id, id);
        }
        let author_has_left = thread.is_between(&[self.me()]);
        let place = if (is_theirs || author_has_left) && !sighting.overheard {
            Place::Private { inbox: id.into() }
        } else if sighting.is_edit {
            return Ok(Event::Nothing);
        } else {
            Place::Group { channel: id.into() }
        };
        self.translate(post, gist, author, place).await
    }

    /// The author, if the post is another person's words.
    pub(super) fn speaker(&self, post: &Post) -> Option<Member> {
        post.author().filter(|author| post.is_speech() && author.id != self.me())
    }

    async fn translate(
        &self,
        post: &Post,
        gist: &Gist,
        author: Member,
        place: Place,
    ) -> Result<Event, Failure> {
        if post.user_deleted {
            return Ok(Event::Deletion);
        } else if post.raw.is_none() {
            return Ok(Event::Nothing);
        }
        let (text, mentioned) = self.with_members(post, gist).await?;
        Ok(Event::Message(Box::new(Inbound {
            id: post.id.into(),
            sent: Stamp { time: post.created_at, sequence: post.id.0.unsigned_abs() },
            edited: post.edited(),
            author: author.into(),
            place,
            content: Content::Message(text),
            mentions: mentioned.into_iter().map(Into::into).collect(),
            attachments: gist.attachments.clone(),
            ticket: None,
            moderator: Some(self.is_by_moderator(post)),
        })))
    }
}
