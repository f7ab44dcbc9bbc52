//! Finds a round's secret moves again in its players' messages, after their key was lost.

use crate::service::games::reading::{self, Reading, Spot};
use crate::service::jobs::agenda::Setback;
use crate::service::work::Work;
use crate::service::{Arbiter, Inbound, chat, games};
use crate::store::{SeenMove, StoreResult, StoredGame};
use game::time::Stamp;
use game::{Intent, PersonId, Table};
use rules::Move;

pub async fn recover(arbiter: &Arbiter, stored: &StoredGame) -> Result<(), Setback> {
    let (table, mut work) = (stored.table(), Work::in_background(arbiter).await?);
    let Some(round) = table.round() else { return Ok(()) };
    let mut reading = Reading::again_up_to(work.now);
    let mut places = reading::unread_places(&mut work.tx, stored, &reading).await?;
    drop(work);
    places.retain(|(spot, _)| matches!(spot, Spot::Inbox(_)));
    for (_, watch) in &mut places {
        (watch.cursor, watch.since) = (None, round.opened);
    }
    reading.read(arbiter, places).await;
    let messages = reading.take_all();
    if let Some(fault) = reading.fault {
        return Err(Setback::Platform(fault));
    }
    // Handle any new messages first, so that each player is told only their final move.
    for message in &messages {
        chat::receive(arbiter, message).await?;
    }

    let (mut work, mut found) = (Work::in_background(arbiter).await?, Vec::new());
    for person in table.people() {
        let last = last_move(&mut work, table, person, &messages).await?;
        found.extend(last.map(|(play, sent)| (person, play, sent)));
    }
    let mut stored = games::load(&mut work, table.id).await?;
    stored.game.recover_moves(found, work.now);
    games::save(&mut work, &mut stored).await?;
    Ok(work.commit().await?)
}

/// Recovers a person's standing move. The store still knows which of their messages was accepted
/// last, but not what it said. If that message can't be read again, no earlier move takes its
/// place.
async fn last_move(
    work: &mut Work<'_>,
    table: &Table,
    person: PersonId,
    messages: &[Inbound],
) -> StoreResult<Option<(Move, Stamp)>> {
    let taken = SeenMove { person, game: table.id, round: table.round_number(), public: false };
    let last = work.tx.last_taken(taken).await?;
    let ids =
        |message: &Inbound| [message.id.clone(), chat::several::part_of(&message.id, table.id)];
    let Some(last) =
        messages.iter().find(|it| last.as_ref().is_some_and(|id| ids(it).contains(id)))
    else {
        return Ok(None);
    };
    let (mut meant, mut standing) = (None, None);
    let theirs = messages.iter().filter(|it| it.author.id == last.author.id && it.is_private());
    for message in theirs.filter(|it| it.sent <= last.sent) {
        // A `yes` names no move, and takes the one that was last asked about.
        meant = chat::intent_in(message, &work.arbiter.profile().me, table, standing).or(meant);
        for id in ids(message) {
            if work.tx.taken_as(&id).await? == Some(taken) {
                standing = if let Some(Intent::Move(play)) = meant { Some(play) } else { None };
            }
        }
    }
    Ok(standing.map(|play| (play, last.sent)))
}
