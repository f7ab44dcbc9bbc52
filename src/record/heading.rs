//! What is said of a game beside its moves: whose it is, and how it stands.

use std::collections::BTreeMap;

use serde::Deserialize;

use super::bounded::Json;
use super::{COMPUTER, export, sgf};
use crate::game::{PersonId, Phase, Table};
use crate::rules::{MOST_ROUNDS_IN_A_GAME, Seat, Team};
use crate::text_file;
use crate::time::Time;

/// The largest whole number that every reader of JSON holds exactly.
const LARGEST_NUMBER: u64 = (1 << 53) - 1;

/// Whatever is unknown is empty, or 0.
#[derive(Debug, Clone, Default)]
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
    /// Play stops when a position has stood so often.
    pub stops_at: u32,
}

#[derive(Default, Deserialize)]
#[serde(default, bound(deserialize = "'de: 'a, 'a: 'de"))]
struct Written<'a> {
    game: Json<'a>,
    name: Json<'a>,
    players: Json<'a>,
    state: Json<'a>,
    deadline: Json<'a>,
    settings: Json<'a>,
    result: Json<'a>,
}

impl Heading {
    pub fn of_table(table: &Table, names: &BTreeMap<PersonId, String>) -> Heading {
        let players = table
            .chairs
            .iter()
            .filter_map(|chair| Some((chair.seat, names.get(&chair.holder.person()?)?.clone())));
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
            winner: table.ending().and_then(|ending| ending.winner(table.settings.komi)),
            deadline: table.deadline(),
            stops_at: table.settings.repeats,
        }
    }

    /// A record needs none of this, so what can't be read is left out.
    pub fn of_record(bytes: &[u8], seats: &[Seat]) -> Heading {
        let text = text_file::decode(bytes);
        let Ok(written) = serde_json::from_str::<Written>(&text) else {
            return Heading { players: sgf::players(bytes, &text), ..Heading::default() };
        };
        let up_to =
            |value: &Json, most: u64| value.whole_number().filter(|&it| it <= most).unwrap_or(0);
        let player = |seat: &Seat| {
            (*seat, written.players.get(&seat.to_string()).get("name").text().to_owned())
        };
        Heading {
            game: up_to(&written.game, LARGEST_NUMBER),
            name: written.name.text().to_owned(),
            players: seats.iter().map(player).collect(),
            stage: written.state.text().replace("paused", "playing"),
            ending: written.result.get("reason").text().to_owned(),
            winner: written.result.get("winner").text().parse().ok(),
            deadline: written.deadline.text().parse().ok(),
            stops_at: up_to(written.settings.get("repeats"), MOST_ROUNDS_IN_A_GAME as u64) as u32,
        }
    }
}
