//! Exports game records and tournament results from the store.

use std::collections::{BTreeMap, BTreeSet};

use crate::service::Directory;
use crate::store::{Store, StoreResult, Tx};
use game::{PersonId, Table, TournamentId, record};
use rules::ByTeam;

/// A game's record, in each form that can hold it.
pub struct Records {
    pub json: String,
    /// Only ordinary Go can be written as SGF.
    pub sgf: Option<String>,
}

impl Records {
    /// The record as of `table`, even if rounds have been played or undone since.
    pub async fn of(store: &Store, table: &Table) -> StoreResult<Records> {
        let rounds = store.rounds(table).await?;
        let mut tx = store.begin("").await?;
        let names = names(&mut tx, table.people()).await?;
        let (start, _) = tx.round(table, table.rounds_before()).await?;
        drop(tx);

        let players = ByTeam::from_fn(|team| {
            let ours = names.iter().filter(|&(&person, _)| table.team_of(person) == Some(team));
            let has_computer = table.computer_seats().iter().any(|seat| seat.team() == team);
            let computer = has_computer.then_some(record::COMPUTER);
            ours.map(|(_, name)| name.as_str()).chain(computer).collect::<Vec<_>>().join(", ")
        });
        let rules = table.settings.rules;
        let is_plain = rules.takes_turns() && !rules.has_second_colours();
        let sgf = is_plain.then(|| record::to_sgf(table, &start, &rounds, &players));
        Ok(Records { json: record::export(table, &start, &rounds, &names), sgf })
    }
}

/// The results as JSON, or `None` if there is no such tournament.
pub async fn tournament_results(store: &Store, id: TournamentId) -> StoreResult<Option<String>> {
    let mut tx = store.begin("").await?;
    let Some(tournament) = tx.tournament_to_export(id).await? else { return Ok(None) };
    let stand_ins = tournament.pairings.iter().flat_map(|it| &it.stand_ins).map(|it| it.0);
    let people = tournament.entrants.iter().map(|it| it.person).chain(stand_ins).collect();
    let names = names(&mut tx, people).await?;
    let name = |person: &PersonId| names.get(person).map_or(Directory::NOBODY, String::as_str);
    Ok(Some(record::tournament_results(&tournament, name)))
}

/// The people's names, leaving out anyone who has been forgotten.
pub(in crate::service) async fn names(
    tx: &mut Tx,
    people: BTreeSet<PersonId>,
) -> StoreResult<BTreeMap<PersonId, String>> {
    let mut names = BTreeMap::new();
    for person in people {
        names.extend(tx.person(person).await?.map(|it| (person, it.user.name)));
    }
    Ok(names)
}
