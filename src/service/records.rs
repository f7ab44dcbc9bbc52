use std::collections::BTreeMap;

use crate::game::{PersonId, Resolved, Table};
use crate::record;
use crate::rules::{ByTeam, Position};
use crate::store::{StoreResult, Tx};

/// All that a game's records are made from.
pub struct Records<'a> {
    table: &'a Table,
    start: Position,
    pub(super) rounds: Vec<Resolved>,
    names: BTreeMap<PersonId, String>,
}

impl<'a> Records<'a> {
    pub async fn of(tx: &mut Tx, table: &'a Table) -> StoreResult<Records<'a>> {
        let mut names = BTreeMap::new();
        for person in table.people() {
            names.extend(tx.person(person).await?.map(|it| (person, it.user.name)));
        }
        let (start, _) = tx.round(table.id, 0).await?;
        Ok(Records { table, start, rounds: tx.rounds(table).await?, names })
    }

    pub fn json(&self) -> String {
        record::export(self.table, &self.start, &self.rounds, &self.names)
    }

    /// Only ordinary Go can be written as SGF.
    pub fn sgf(&self) -> Option<String> {
        let players = ByTeam::from_fn(|team| {
            let ours =
                self.names.iter().filter(|&(&person, _)| self.table.team_of(person) == Some(team));
            ours.map(|(_, name)| name.as_str()).collect::<Vec<_>>().join(", ")
        });
        self.table.turns.map(|_| record::to_sgf(self.table, &self.start, &self.rounds, &players))
    }
}
