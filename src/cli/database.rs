//! Commands that read a database, which an arbiter may be running on.

use std::io::Write;
use std::path::Path;

use super::Failure;
use crate::service::{Records, tournament_results};
use crate::store::{KEY_VARIABLE, Store, key_file};
use game::{GameId, TournamentId};

pub async fn export(database: &Path, game: i64, as_sgf: bool) -> Result<(), Failure> {
    let store = Store::read_only(database).await?;
    let missing =
        || format!("{} has no game {game}. Games are numbered from 1", database.display());
    if !store.all_games().await?.contains(&GameId(game)) {
        return Err(missing().into());
    }
    let stored = store.begin("").await?.game(GameId(game)).await?;
    let records = Records::of(&store, stored.table()).await?;
    let text = match as_sgf {
        true => records.sgf.ok_or("SGF can hold only ordinary Go. Leave out --sgf")?,
        false => records.json,
    };
    Ok(std::io::stdout().write_all(text.as_bytes())?)
}

pub async fn export_tournament(database: &Path, id: i64) -> Result<(), Failure> {
    let store = Store::read_only(database).await?;
    let Some(json) = tournament_results(&store, TournamentId(id)).await? else {
        let file = database.display();
        return Err(
            format!("{file} has no tournament {id}. Tournaments are numbered from 1").into()
        );
    };
    Ok(std::io::stdout().write_all(json.as_bytes())?)
}

pub async fn back_up(database: &Path, to: &Path) -> Result<(), Failure> {
    Store::back_up(database, to).await?;
    let (from, to, key) = (database.display(), to.display(), key_file(database));
    Ok(writeln!(
        std::io::stdout(),
        "Copied {from} to {to}. It says who the players are, so keep it private. Its pending moves \
         open only with the key, in {KEY_VARIABLE} or {}, so keep a copy of that somewhere else.",
        key.display()
    )?)
}
