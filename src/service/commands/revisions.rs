//! Edits and deletions change nothing, and people are told so.

use super::hears;
use crate::game::{GameId, PersonId, Stage};
use crate::identity::MessageId;
use crate::service::limits::Admission;
use crate::service::work::Work;
use crate::service::{Inbound, Place};
use crate::store::{Lane, Seen, SeenMove, StoreError, StoreResult, StoredGame};
use crate::time::Time;
use crate::wording::{Kind, Message, Text, note, service};

impl Work<'_> {
    /// A message has come again: as it was, which is a redelivery, or edited.
    pub(super) async fn note_edit(&mut self, inbound: &Inbound, seen: Seen) -> StoreResult<()> {
        if inbound.edited <= seen.edited {
            return Ok(());
        }
        self.tx
            .mark_seen(&inbound.id, inbound.sent.time, Seen { edited: inbound.edited, ..seen })
            .await?;
        let concerns_us = seen.taken_as.is_some() || hears(inbound, &self.arbiter.profile().me);
        let known = self.tx.find_person(&inbound.author.id).await?.is_some();
        if !concerns_us || !known || self.admit(inbound) != Admission::Admitted {
            return Ok(());
        }
        let here = self.tx.game_in(inbound.place.channel()).await?;
        let person = self.listen_to(inbound, here).await?;
        let mut text = service::edit_ignored();
        if let Place::Private { .. } = inbound.place {
            text.line(self.standing(person, None).await?);
        } else if let Some(taken) = seen.taken_as {
            text = self.lock_stands(taken).await?.unwrap_or(text);
        }
        self.reply(Message::new(Kind::Info, text)).await
    }

    pub(in crate::service) async fn note_deletion(
        &mut self,
        message: &MessageId,
    ) -> StoreResult<()> {
        let Some(seen @ Seen { taken_as: Some(taken), .. }) = self.tx.seen(message).await? else {
            return Ok(());
        };
        self.tx.mark_seen(message, Time::MIN, Seen { taken_as: None, ..seen }).await?;
        if taken.public {
            let Some(text) = self.lock_stands(taken).await? else { return Ok(()) };
            return self.tell_thread(taken.game, Message::new(Kind::Info, text)).await;
        } else if self.still_in_round(taken).await?.is_none() {
            return Ok(());
        }
        let mut text = service::edit_ignored();
        text.line(self.standing(taken.person, Some(taken.game)).await?);
        self.send(Lane::Person(taken.person), Message::new(Kind::Info, text)).await
    }

    async fn still_in_round(&mut self, taken: SeenMove) -> StoreResult<Option<StoredGame>> {
        Ok(self.readable(taken.game).await?.filter(|stored| {
            let table = stored.game.table();
            table.round().is_some() && table.round_number() == taken.round
        }))
    }

    async fn lock_stands(&mut self, taken: SeenMove) -> StoreResult<Option<Text>> {
        let stored = self.still_in_round(taken).await?;
        let locks = stored.iter().filter_map(|it| it.game.table().round()).flat_map(|it| &it.locks);
        let theirs = locks.filter(|(_, lock)| lock.by == taken.person);
        let theirs: Vec<_> = theirs.map(|(&seat, lock)| (seat, lock.play)).collect();
        Ok((!theirs.is_empty()).then(|| service::lock_stands(taken.person, &theirs)))
    }

    /// A person's standing moves, for their eyes only: in one game if it is theirs, or else in all.
    pub(super) async fn standing(
        &mut self,
        person: PersonId,
        game: Option<GameId>,
    ) -> StoreResult<Text> {
        let mut listed = self.tx.games_of(person).await?;
        listed.retain(|it| it.stage == Stage::Playing);
        if listed.iter().any(|it| Some(it.id) == game) {
            listed.retain(|it| Some(it.id) == game);
        }
        let mut games = Vec::new();
        for it in listed.iter().rev().take(crate::wording::look::MOST_LINES) {
            games.extend(self.readable(it.id).await?.map(|stored| stored.game));
        }
        games.retain(|it| !it.table().is_classic() && it.table().own_seat(person).is_some());
        let moves: Vec<_> = games.iter().map(|it| (it.table(), it.standing_move(person))).collect();
        Ok(note::standing(&moves))
    }

    /// A game that is only mentioned in passing, and can be left out if it is damaged.
    pub(super) async fn readable(&mut self, game: GameId) -> StoreResult<Option<StoredGame>> {
        match self.load(game).await {
            Err(StoreError::DamagedGame(_)) => Ok(None),
            loaded => loaded.map(Some),
        }
    }
}
