//! What `arbiter check` looks at in the database.

use std::io::Write;
use std::path::Path;

use crate::platform::Finding;
use crate::platform::discourse::{self, Discourse};
use crate::private_file;
use crate::service::Inbound;
use crate::store::{Keying, Store, StoreResult};
use game::GameId;

/// About what the write-ahead log grows to.
const ROOM_NEEDED: usize = 4 << 20;
const MOST_ROWS_NAMED: usize = 20;

pub async fn database(path: &Path, keying: &Keying) -> Vec<Finding> {
    let name = path.display();
    if let Err(cause) = can_write_beside(path) {
        let mend =
            "Free some space, make its folder, let this user write there, or change `database`.";
        return vec![Finding::Broken(format!(
            "The database {name} can't be written: {cause}. {mend}"
        ))];
    }
    let mut findings = match Store::exists(path) {
        Ok(false) if Store::has_been_used(path) => {
            return vec![Finding::Advice(format!(
                "The database {name} is gone, though an arbiter has run here. The next start makes a new one, unless you restore a backup first."
            ))];
        }
        Ok(false) => {
            return vec![Finding::Fine(format!(
                "The database {name} will be made at the first start."
            ))];
        }
        Ok(true) => survey(path, keying).await.unwrap_or_else(|error| {
            vec![Finding::Broken(format!("The database {name}: {error}."))]
        }),
        Err(error) => vec![Finding::Broken(format!("The database {error}."))],
    };
    if private_file::is_readable_by_others(path) {
        findings.push(Finding::Advice(format!(
            "Other users can read {name}, and so who the players are. Run: chmod 600 {name}"
        )));
    }
    findings
}

/// Tests the folder as well as the file, as SQLite makes files of its own beside the database.
fn can_write_beside(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        std::fs::File::options().append(true).open(path)?;
    }
    let mut probe = tempfile::tempfile_in(std::path::absolute(path)?.with_file_name(""))?;
    probe.write_all(&vec![1; ROOM_NEEDED]).and_then(|()| probe.sync_all())
}

/// Reads every game and every stored value.
async fn survey(path: &Path, keying: &Keying) -> StoreResult<Vec<Finding>> {
    let (store, name) = (Store::read_only(path).await?, path.display());
    store.check_integrity().await?;
    let key = match store.unlock(path, keying).await {
        Ok(true) => Finding::Fine(format!("The key opens the secret moves in {name}.")),
        Ok(false) => {
            Finding::Advice(format!("The secret moves in {name} will be sealed at the next start."))
        }
        Err(error) => Finding::Broken(format!("The key: {error}.")),
    };
    let (games, mut damaged, mut errors) = (store.all_games().await?, Vec::new(), Vec::new());
    for &game in &games {
        // A game that is being played can change between two looks, so damage must show twice.
        if read_whole(&store, game).await.is_err()
            && let Err(error) = read_whole(&store, game).await
        {
            damaged.push(game.to_string());
            errors.push(error);
        }
    }
    errors.extend(store.unreadable_rows::<Inbound>().await?);
    errors.extend(discourse::unreadable_bookmarks(&store.bookmarks(Discourse::NAME)).await);

    let mut findings = Vec::new();
    if errors.is_empty() {
        let count = games.len();
        findings.push(Finding::Fine(format!(
            "The database {name} is sound, and all its games load: {count}."
        )));
    } else if !damaged.is_empty() {
        let games = damaged.join(", ");
        findings.push(Finding::Broken(format!(
            "These games in {name} can't be read: {games}. Restore a backup to get them back."
        )));
    }
    let more = errors.split_off(errors.len().min(MOST_ROWS_NAMED)).len();
    findings.extend(errors.iter().map(|error| Finding::Broken(format!("In {name}, {error}."))));
    if more > 0 {
        findings.push(Finding::Broken(format!("{more} more rows of {name} can't be read.")));
    }
    findings.push(key);
    Ok(findings)
}

async fn read_whole(store: &Store, game: GameId) -> StoreResult<()> {
    let stored = store.begin("").await?.game(game).await?;
    store.past(stored.table()).await?;
    store.rounds(stored.table()).await.map(drop)
}
