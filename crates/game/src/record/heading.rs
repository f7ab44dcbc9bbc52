//! A game's metadata in a record: its name, players, stage and result.

use std::collections::BTreeMap;

use super::{COMPUTER, export};
use crate::game::{Changed, PersonId, Phase, Table};
use crate::time::Time;
use rules::{Seat, Team};

/// An unknown field is empty, `None` or 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Heading {
    pub game: u64,
    pub name: String,
    pub players: BTreeMap<Seat, String>,
    /// `lobby`, `playing`, `counting` or `over`.
    pub stage: String,
    /// A result's `reason`.
    pub ending: String,
    pub winner: Option<Team>,
    pub deadline: Option<Time>,
    pub changes: Vec<Changed>,
}

impl Heading {
    pub fn of_table(table: &Table, names: &BTreeMap<PersonId, String>) -> Heading {
        let players = table
            .roster
            .iter()
            .filter_map(|entry| Some((entry.seat, names.get(&entry.occupant.person()?)?.clone())));
        let computers = table.computer_seats().into_iter().map(|seat| (seat, COMPUTER.to_owned()));
        let stage = match table.phase {
            Phase::Lobby => "lobby",
            Phase::Playing(_) => "playing",
            Phase::Counting(_) => "counting",
            Phase::Over(_) => "over",
        };
        Heading {
            game: table.id.0.unsigned_abs(),
            name: table.settings.name.clone().unwrap_or_default(),
            players: players.chain(computers).collect(),
            stage: stage.to_owned(),
            ending: table.ending().map_or("", export::reason).to_owned(),
            winner: table.ending().and_then(|ending| ending.winner(table.settings.compensation())),
            deadline: table.deadline(),
            changes: table.changed.clone(),
        }
    }
}
