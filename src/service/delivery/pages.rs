//! Puts a game on the board page as its message is sent: in a link, or in a copy of the page.

use crate::service::games::records;
use crate::service::{Arbiter, Directory, File};
use crate::store::StoreResult;
use draw::page::{LinkedGame, Page};
use game::Table;
use game::record::Heading;
use talk::wording::{Span, Text, page};

/// A link to go after `text`: to the live board, or else to the page, if the host has published it.
pub async fn link(
    arbiter: &Arbiter,
    table: &Table,
    text: &Text,
    directory: &Directory,
) -> StoreResult<Option<Span>> {
    if let Some(url) = &arbiter.config.public_url {
        let address = arbiter.begin().await?.address_of(table.id).await?;
        return Ok(Some(page::live_link(table.id, url.of_game(&address))));
    }
    let Some(url) = &arbiter.config.board_url else { return Ok(None) };
    let mut bare = text.clone();
    bare.line(page::link(table.id, String::new()));
    let room =
        arbiter.platform.room_for_link(&bare, directory).saturating_sub(url.as_str().len() + 1);
    let (rounds, heading) = (arbiter.store.rounds(table).await?, heading(arbiter, table).await?);
    let platform = arbiter.bot().map(|bot| bot.platform);
    let fragment = LinkedGame::fragment_within(room, table, &rounds, &heading, platform);
    Ok(Some(page::link(table.id, format!("{}#{fragment}", url.as_str()))))
}

/// The page, with the whole game in it.
pub async fn file(arbiter: &Arbiter, table: &Table) -> StoreResult<File> {
    let (bots, game) = (Vec::from_iter(arbiter.bot()), Some(whole_game(arbiter, table).await?));
    Ok(File {
        name: format!("game-{}.html", table.id),
        media_type: "text/html",
        description: page::label(table.id),
        bytes: Page { bots, game, ..Page::default() }.html().into_bytes(),
    })
}

/// A link's fragment with all of the game's rounds.
pub async fn whole_game(arbiter: &Arbiter, table: &Table) -> StoreResult<String> {
    let (rounds, heading) = (arbiter.store.rounds(table).await?, heading(arbiter, table).await?);
    let platform = arbiter.bot().map(|bot| bot.platform);
    Ok(LinkedGame::of_table(table, &rounds, heading, platform).fragment())
}

async fn heading(arbiter: &Arbiter, table: &Table) -> StoreResult<Heading> {
    let names = records::names(&mut arbiter.store.begin("").await?, table.people()).await?;
    Ok(Heading::of_table(table, &names))
}
