//! Messages that can't be judged yet.

use super::context::{Context, Handled};
use super::reply::Reply;
use crate::service::work::Work;
use crate::store::StoredGame;
use game::{Action, Refusal};
use talk::wording::refusal;

/// How many of one person's messages to one game can wait to be judged.
const MOST_HELD: usize = 10;

/// Refuses an action, or holds its message if it may yet prove to be in time. That isn't known
/// while the round's post is still being sent, nor after a deadline that a grace period or lost
/// time may yet extend.
pub async fn hold_or_refuse(
    work: &mut Work<'_>,
    cx: &Context<'_>,
    stored: &StoredGame,
    action: &Action,
    why: &Refusal,
) -> Handled<Reply> {
    let table = stored.table();
    let is_open =
        matches!(why, Refusal::Late { .. } | Refusal::NotOpenYet) && !table.is_post_blocked();
    if is_open && work.tx.count_held(table.id, cx.person).await? < MOST_HELD {
        work.tx.hold_message(table.id, cx.person, &cx.inbound.id, cx.inbound).await?;
        return Ok(Reply::later());
    }
    Err(refusal::explain(table, why, Some(action), cx.person).into())
}
