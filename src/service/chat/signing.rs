//! `page` where there is a live board, and `signout`.

use super::context::{Among, Context, Handled, Stop};
use super::reply::Reply;
use crate::config::PublicUrl;
use crate::service::games;
use crate::service::live::Subject;
use crate::service::work::Work;
use crate::store::{Credential, StoredGame};
use talk::wording::live::{shown, signing};
use talk::wording::question::OwnGame;

/// The game's address, which in private also signs in.
pub async fn page(work: &mut Work<'_>, cx: &Context<'_>, url: &PublicUrl) -> Handled<Reply> {
    let stored = game_to_open(work, cx).await?;
    let (table, now) = (stored.table(), work.now);
    let address = url.of_game(&work.tx.address_of(table.id).await?);
    if !cx.is_private() {
        let has_buttons = work.arbiter.platform.has_forms();
        return Ok(signing::for_anyone(table, address, has_buttons).into());
    }
    let secret = work.tx.issue(Credential::Link, cx.person, now).await?;
    Ok(signing::link(cx.person, table, &address, &secret.0).into())
}

/// One sign-in serves for all of someone's games, so they needn't say which. It opens one that
/// needs them.
async fn game_to_open(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<StoredGame> {
    let which = match cx.game(work, Among::UnderWay).await {
        Err(which @ Stop::WhichGame(_)) => which,
        found => return found,
    };
    let own = games::of_person(work, cx.person, |_| true).await?.sound;
    let rank = |it: &StoredGame| {
        (shown::need(&OwnGame::of(&it.game, cx.person)).is_none(), !it.table().is_under_way())
    };
    own.into_iter().min_by_key(rank).ok_or(which)
}

pub async fn sign_out(work: &mut Work<'_>, cx: &Context<'_>) -> Handled<Reply> {
    work.tx.sign_out(cx.person).await?;
    work.changed.insert(Subject::Person(cx.person));
    Ok(signing::signed_out().into())
}
