//! Edits and deletions change nothing, and people are told so.

use super::context::{Context, Facts};
use super::meaning::hears;
use super::reply::{Reply, with_standing_moves};
use crate::service::chat::rates::Admission;
use crate::service::work::Work;
use crate::service::{Arbiter, Inbound, games};
use crate::store::{SeenMove, StoreResult, StoredGame};
use game::time::Time;
use talk::identity::MessageId;
use talk::wording::{Message, service};

/// Handles a message that was seen before. A redelivery is ignored, and an edit since `last_edit`
/// may get a notice.
pub async fn note_edit(
    work: &mut Work<'_>,
    inbound: &Inbound,
    last_edit: Option<Time>,
) -> StoreResult<()> {
    if inbound.edited <= last_edit {
        return Ok(());
    }
    let taken_as = work.tx.taken_as(&inbound.id).await?;
    work.tx.mark_seen(&inbound.id, inbound.sent.time, inbound.edited, taken_as).await?;
    let concerns_us = taken_as.is_some() || hears(inbound, &work.arbiter.profile().me);
    if !concerns_us || work.tx.find_person(&inbound.author.id).await?.is_none() {
        return Ok(());
    }
    let Some(channel) = inbound.place.channel() else { return Ok(()) };
    let (here, mut facts) = (work.tx.game_in(channel).await?, Facts::default());
    let mut cx = Context::new(work, inbound, &mut facts, here).await?;
    if cx.admission() != Admission::Admitted {
        return Ok(());
    }
    let ignored = service::edit_ignored();
    let reply = match taken_as {
        _ if cx.is_private() => {
            Reply::private(vec![with_standing_moves(work, cx.person, None, ignored).await?])
        }
        Some(taken) => lock_stands(work, taken).await?.unwrap_or(ignored).into(),
        None => ignored.into(),
    };
    reply.send(work, &mut cx);
    Ok(())
}

pub async fn receive_deletion(arbiter: &Arbiter, message: &MessageId) -> StoreResult<()> {
    let mut work = Work::begin(arbiter).await?;
    let Some(taken) = work.tx.taken_as(message).await? else { return Ok(()) };
    work.tx.mark_deleted(message).await?;
    if taken.public {
        if let Some(notice) = lock_stands(&mut work, taken).await? {
            work.tell_thread(taken.game, notice);
        }
    } else if still_in_round(&mut work, taken).await?.is_some() {
        let notice =
            with_standing_moves(&mut work, taken.person, Some(taken.game), service::edit_ignored())
                .await?;
        work.letters.push(notice.into());
    }
    work.commit().await
}

async fn still_in_round(work: &mut Work<'_>, taken: SeenMove) -> StoreResult<Option<StoredGame>> {
    let stored = games::load_if_sound(work, taken.game).await?;
    Ok(stored.filter(|it| it.table().round().is_some() && it.table().round_number() == taken.round))
}

async fn lock_stands(work: &mut Work<'_>, taken: SeenMove) -> StoreResult<Option<Message>> {
    let stored = still_in_round(work, taken).await?;
    let locks = stored.iter().filter_map(|it| it.table().round()).flat_map(|it| &it.locks);
    let theirs = locks.filter(|(_, lock)| lock.by == taken.person);
    let theirs: Vec<_> = theirs.map(|(&seat, lock)| (seat, lock.play)).collect();
    Ok((!theirs.is_empty()).then(|| service::lock_stands(taken.person, &theirs)))
}
