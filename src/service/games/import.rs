//! Imports a game that was begun elsewhere. Its record is read and stored outside the command's
//! transaction.

use crate::service::{Arbiter, Attachment};
use crate::store::{Home, StoreResult};
use game::record::{Record, Replay};
use game::text::MAX_FILE_BYTES;
use game::{GameId, Options, Past, Resolved, RuleSet, Settings, Start};
use rules::{MOST_ROUNDS_IN_A_GAME, Seat};
use talk::identity::User;
use talk::wording::{Text, service, starting, trouble};

/// Where a message's record is.
pub enum RecordSource {
    Attached(Attachment),
    Pasted(String),
}

pub struct Import {
    record: Record,
    replay: Replay,
    /// The settings that the record decides.
    options: Options,
}

/// Fetches and replays a record, or explains why play can't go on from it. `rules` is the rule set
/// that the command asked for.
pub async fn read(
    arbiter: &Arbiter,
    source: RecordSource,
    rules: Option<RuleSet>,
) -> Result<Import, Text> {
    let bytes = match source {
        RecordSource::Attached(file) => arbiter.platform.download(&file, MAX_FILE_BYTES).await,
        RecordSource::Pasted(text) => Ok(text.into_bytes()),
    };
    let bytes = bytes.map_err(|_| service::cannot_check())?;
    let read = tokio::task::spawn_blocking(move || {
        let record = Record::read_as(&bytes, rules).map_err(starting::bad_record)?;
        let replay = record.replay().map_err(starting::bad_record)?;
        if replay.history.rounds() as usize >= MOST_ROUNDS_IN_A_GAME {
            return Err(starting::record_is_full());
        }
        let options = record.options(&replay).map_err(starting::bad_record)?;
        Ok(Import { record, replay, options })
    });
    read.await.unwrap_or_else(|_| Err(trouble::own_fault()))
}

impl Import {
    pub fn seats(&self) -> &[Seat] {
        self.record.seats()
    }

    /// Adds the record's settings to those that were asked for, and returns its handicap. The
    /// handicap isn't passed as an option, as its stones are already on the board, in any number
    /// and place.
    pub fn decide(&self, asked: &mut Options) -> Result<u8, Text> {
        let claims = &self.record.claims;
        let is_mended = |what: &str| what == "komi" && asked.komi.is_some();
        if let Some(unreadable) = claims.unreadable.iter().find(|it| !is_mended(it.what)) {
            return Err(starting::unreadable(unreadable, unreadable.what == "komi"));
        }
        let same_handicap = asked.handicap.take().is_none_or(|it| it == claims.handicap);
        let agrees = asked.adopt(self.options.clone()) && same_handicap;
        if agrees { Ok(claims.handicap) } else { Err(starting::record_disagrees()) }
    }
}

/// Reserves a game's number, and stores the rounds under it.
pub async fn store(
    arbiter: &Arbiter,
    import: &Import,
    home: &Home,
    opener: &User,
    settings: &Settings,
) -> StoreResult<(GameId, Start)> {
    let mut tx = arbiter.begin().await?;
    let opener = tx.meet(opener, None).await?;
    let game = tx.reserve_game(home, opener).await?;
    tx.commit().await?;

    let Replay { history, rounds, .. } = import.replay.clone();
    let resolved = (history.rounds_before() + 1..).zip(rounds).map(|(number, round)| {
        Resolved::from_elsewhere(number, round.moves, round.outcome, round.repeat, settings)
    });
    let mut rounds: Vec<Resolved> = resolved.collect();
    arbiter.store.add_rounds(game, &history, &rounds).await?;
    let (past, imported) =
        (Past { history, last: rounds.pop() }, import.record.imported(&import.replay));
    Ok((game, Start { past, to_move: import.record.to_move(), imported: Some(imported) }))
}
