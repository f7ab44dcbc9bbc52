//! Puts a game on the board page as its message is sent: in a link, or in a copy of the page.

use crate::service::games::records;
use crate::service::{Arbiter, Directory, File};
use crate::store::StoreResult;
use draw::page::{LinkedGame, Page};
use game::Table;
use game::record::Heading;
use talk::wording::{Span, Text, page};

/// A link to go after `text`, if the host has published the page.
pub async fn link(
    arbiter: &Arbiter,
    table: &Table,
    text: &Text,
    directory: &Directory,
) -> StoreResult<Option<Span>> {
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
    let (rounds, heading) = (arbiter.store.rounds(table).await?, heading(arbiter, table).await?);
    let game = LinkedGame::of_table(table, &rounds, heading, arbiter.bot().map(|bot| bot.platform));
    let bots = Vec::from_iter(arbiter.bot());
    Ok(File {
        name: format!("game-{}.html", table.id),
        media_type: "text/html",
        description: page::label(table.id),
        bytes: Page { bots, address: None, game: Some(game.fragment()) }.html().into_bytes(),
    })
}

async fn heading(arbiter: &Arbiter, table: &Table) -> StoreResult<Heading> {
    let names = records::names(&mut arbiter.store.begin("").await?, table.people()).await?;
    Ok(Heading::of_table(table, &names))
}
