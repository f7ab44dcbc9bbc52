//! All that a browser on the live board can ask of the arbiter. Nothing here knows of HTTP.

mod views;
mod watchers;

use std::sync::Arc;

use serde::Serialize;
use tokio::sync::watch;

pub use views::{OwnView, PublicView};
pub use watchers::Subject;
pub(super) use watchers::{Watchers, changed_by};

use super::chat::touches;
use super::work::Work;
use super::{Arbiter, Content, Inbound, Place};
use crate::store::{Credential, Secret, StoreError, StoreResult};
use game::time::Time;
use game::{GameId, PersonId};
use talk::command::Touch;
use talk::identity::MessageId;
use talk::wording::Lane;
use talk::wording::live::signing;

/// One platform's games and people.
#[derive(Clone)]
pub struct LiveBoard(Arbiter);

/// What became of a touch, once that is committed.
#[derive(Serialize)]
#[serde(tag = "outcome", rename_all = "snake_case")]
pub enum Outcome<Words = String> {
    Taken,
    /// It is saved, and is judged once the round has opened or closed.
    Held,
    Refused {
        why: Words,
    },
    SignedOut,
}

impl LiveBoard {
    pub(super) fn of(arbiter: &Arbiter) -> LiveBoard {
        LiveBoard(arbiter.clone())
    }

    pub fn platform(&self) -> &'static str {
        self.0.profile().name
    }

    /// A platform that stops and starts again has a new arbiter.
    pub fn is_same_as(&self, other: &LiveBoard) -> bool {
        Arc::ptr_eq(&self.0.0, &other.0.0)
    }

    /// By the clock that decides deadlines.
    pub fn now(&self) -> Time {
        self.0.clock.now()
    }

    /// Logs and counts a failure.
    pub fn report(&self, error: StoreError) {
        self.0.monitor.report(error);
    }

    /// The receiver is woken by each commit that may have changed the subject.
    pub fn watch(&self, subject: Subject) -> watch::Receiver<()> {
        self.0.watchers.watch(subject)
    }

    pub async fn game_at(&self, address: &str) -> StoreResult<Option<GameId>> {
        let _queued = self.0.watchers.public_queue.lock().await;
        self.0.begin().await?.game_at(address).await
    }

    pub async fn public_view(&self, game: GameId) -> StoreResult<PublicView> {
        let queued = self.0.watchers.public_queue.lock().await;
        let table =
            views::current(&mut self.0.begin().await?, game, self.now()).await?.into_table();
        drop(queued);
        views::public(&self.0, &table).await
    }

    /// Whose browser has this cookie, if it is signed in.
    pub async fn owner_of(&self, cookie: &Secret) -> StoreResult<Option<PersonId>> {
        let _queued = self.0.watchers.own_queue.lock().await;
        Ok(self.as_owner_of(cookie).await?.map(|(_, person)| person))
    }

    /// `None` unless the browser is signed in.
    pub async fn own_view(&self, game: GameId, cookie: &Secret) -> StoreResult<Option<OwnView>> {
        let _queued = self.0.watchers.own_queue.lock().await;
        let Some((mut work, person)) = self.as_owner_of(cookie).await? else { return Ok(None) };
        views::own(&mut work.tx, game, person, self.now()).await
    }

    /// Spends a link, and returns the cookie that replaces `old`. It is `None` if the link is no good.
    pub async fn sign_in(
        &self,
        link: &Secret,
        old: Option<&Secret>,
    ) -> StoreResult<Option<Secret>> {
        let mut work = Work::begin(&self.0).await?;
        let now = work.now;
        let owner = work.tx.owner_of(Credential::Link, link, now).await?;
        let Some(person) = owner else { return Ok(None) };
        work.tx.revoke(link).await?;
        if let Some(old) = old {
            end_sign_in(&mut work, old).await?;
        }
        let cookie = work.tx.issue(Credential::Browser, person, now).await?;
        work.send(Lane::Person(person), signing::signed_in());
        // The person's oldest browser may have had to make room.
        work.changed.insert(Subject::Person(person));
        work.commit().await.map(|()| Some(cookie))
    }

    /// Signs out one browser.
    pub async fn sign_out(&self, cookie: &Secret) -> StoreResult<()> {
        let mut work = Work::begin(&self.0).await?;
        end_sign_in(&mut work, cookie).await?;
        work.commit().await
    }

    /// Handles `line` as a private message from whoever is signed in with `cookie`.
    pub async fn act(&self, cookie: Secret, touch: Touch, line: String) -> StoreResult<Outcome> {
        let sent = self.now().into();
        let Some((mut work, person)) = self.as_owner_of(&cookie).await? else {
            return Ok(Outcome::SignedOut);
        };
        let Some(known) = work.tx.person(person).await? else { return Ok(Outcome::SignedOut) };
        drop(work);
        let inbound = Inbound {
            id: MessageId(format!("board-{:016x}", fastrand::u64(..))),
            sent,
            edited: None,
            author: known.user,
            place: Place::Board(touch),
            content: Content::Command(line),
            mentions: Vec::new(),
            attachments: Vec::new(),
            ticket: None,
            moderator: None,
        };
        Ok(match touches::receive(&self.0, &inbound, cookie).await? {
            Outcome::Taken => Outcome::Taken,
            Outcome::Held => Outcome::Held,
            Outcome::SignedOut => Outcome::SignedOut,
            Outcome::Refused { why } => {
                Outcome::Refused { why: views::plain(&mut self.0.begin().await?, &why).await? }
            }
        })
    }

    /// `Work::begin` notices a restore, so a cookie from before it is never accepted.
    async fn as_owner_of(&self, cookie: &Secret) -> StoreResult<Option<(Work<'_>, PersonId)>> {
        let mut work = Work::begin(&self.0).await?;
        let owner = work.tx.owner_of(Credential::Browser, cookie, self.now()).await?;
        Ok(owner.map(|person| (work, person)))
    }
}

async fn end_sign_in(work: &mut Work<'_>, cookie: &Secret) -> StoreResult<()> {
    let now = work.now;
    let Some(person) = work.tx.owner_of(Credential::Browser, cookie, now).await? else {
        return Ok(());
    };
    work.changed.insert(Subject::Person(person));
    work.tx.revoke(cookie).await
}
