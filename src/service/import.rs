//! A game that was begun elsewhere. Its record is read and stored while others use the database.

use super::{Arbiter, Attachment};
use crate::game::{GameId, Options, Past, Resolved, Settings};
use crate::identity::User;
use crate::record::{Record, Replay};
use crate::rules::MOST_ROUNDS_IN_A_GAME;
use crate::store::{Home, StoreResult};
use crate::text_file;
use crate::wording::{Text, service, trouble};

pub struct Import {
    replay: Replay,
    /// The settings that the record decides.
    pub options: Options,
}

/// Fetches and replays a record, or says why it can't be played on from.
pub async fn download(arbiter: &Arbiter, file: &Attachment) -> Result<Import, Text> {
    let bytes = arbiter.platform.download(file, text_file::MAX_BYTES).await;
    let bytes = bytes.map_err(|_| service::cannot_check())?;
    let read = tokio::task::spawn_blocking(move || {
        let record = Record::read(&bytes).map_err(|error| service::bad_record(&error))?;
        let replay = record.replay().map_err(|error| service::bad_record(&error))?;
        if replay.rounds().len() >= MOST_ROUNDS_IN_A_GAME {
            return Err(service::record_is_full());
        }
        Ok(Import { replay, options: record.options().ok_or_else(service::record_unplayable)? })
    });
    read.await.unwrap_or_else(|_| Err(trouble::own_fault()))
}

/// Reserves a game's number, and stores the rounds under it.
pub async fn store(
    arbiter: &Arbiter,
    import: &Import,
    home: &Home,
    opener: &User,
    settings: &Settings,
) -> StoreResult<(GameId, Past)> {
    let mut tx = arbiter.store.begin(arbiter.profile().name).await?;
    let opener = tx.meet(opener, None).await?;
    let game = tx.reserve_game(home, opener).await?;
    tx.commit().await?;

    let Replay { history, rounds, .. } = import.replay.clone();
    let resolved = (1..).zip(rounds).map(|(number, round)| {
        Resolved::from_elsewhere(number, round.moves, round.outcome, round.repeat, settings)
    });
    let mut rounds: Vec<Resolved> = resolved.collect();
    arbiter.store.add_rounds(game, &history, &rounds).await?;
    Ok((game, Past { history, last: rounds.pop() }))
}
