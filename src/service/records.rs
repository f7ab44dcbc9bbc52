use std::collections::BTreeMap;

use crate::game::Table;
use crate::record;
use crate::rules::ByTeam;
use crate::store::{Store, StoreResult};

/// A game's record, in each form that can hold it.
pub struct Records {
    pub json: String,
    /// Only ordinary Go can be written as SGF.
    pub sgf: Option<String>,
}

impl Records {
    /// The game as it was at that table, or as it is now if some of its rounds have been taken back.
    pub async fn of(store: &Store, table: &Table) -> StoreResult<Records> {
        let mut table = table.clone();
        loop {
            let rounds = store.rounds(&table).await;
            let mut tx = store.begin("").await?;
            let last = tx.round(table.id, table.rounds_played).await;
            let present = tx.game(table.id).await?.game.table().clone();
            let still_fits =
                rounds.is_ok() && last.is_ok_and(|(position, _)| position == table.position);
            if !still_fits && !present.has_same_past(&table) {
                table = present;
                continue;
            }
            let mut names = BTreeMap::new();
            for person in table.people() {
                names.extend(tx.person(person).await?.map(|it| (person, it.user.name)));
            }
            let (start, _) = tx.round(table.id, 0).await?;
            drop(tx);

            let players = ByTeam::from_fn(|team| {
                let ours = names.iter().filter(|&(&person, _)| table.team_of(person) == Some(team));
                ours.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
            });
            let (rounds, is_plain) = (rounds?, !table.settings.has_second_colours());
            let sgf = is_plain.then(|| record::to_sgf(&table, &start, &rounds, &players));
            return Ok(Records { json: record::export(&table, &start, &rounds, &names), sgf });
        }
    }
}
