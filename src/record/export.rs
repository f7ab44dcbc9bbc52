use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::COMPUTER;
use super::json::VERSION;
use crate::game::{Ending, Holder, PersonId, Phase, Resolved, Table};
use crate::rules::{Position, Team};

/// A game's record, with one key or one round to a line. It is made from the table and the
/// resolved rounds, so no pending move can be in it.
pub fn export(
    table: &Table,
    start: &Position,
    rounds: &[Resolved],
    names: &BTreeMap<PersonId, String>,
) -> String {
    let size = table.settings.size;
    let player = |holder: Holder| {
        if holder == Holder::Computer {
            return Some(json!({"name": COMPUTER, "substitute": false, "computer": true}));
        }
        let name = names.get(&holder.person()?);
        Some(json!({"name": name, "substitute": matches!(holder, Holder::Substitute(_))}))
    };
    let players: BTreeMap<_, _> =
        table.chairs.iter().map(|it| (it.seat, player(it.holder))).collect();
    let closed: Vec<_> =
        rounds.iter().map(|round| round.closed.map(|time| time.rfc3339())).collect();
    let setup: BTreeMap<_, _> = start.stones().collect();
    let state = match table.phase {
        Phase::Lobby => "lobby",
        Phase::Over(_) => "over",
        _ if table.deadline().is_none() => "paused",
        Phase::Playing(_) => "playing",
        Phase::Counting(_) => "counting",
    };
    let moves = rounds.iter().map(|round| {
        format!("\n    {}", json!(round.moves.iter().copied().collect::<BTreeMap<_, _>>()))
    });

    let keys = [
        Some(("version", json!(VERSION))),
        Some(("game", json!(table.id))),
        table.settings.name.as_ref().map(|name| ("name", json!(name))),
        Some(("board", json!({"width": size.width(), "height": size.height()}))),
        Some(("seats", json!(table.settings.seats))),
        Some(("players", json!(players))),
        Some(("settings", json!(BTreeMap::from_iter(table.settings.as_typed())))),
        Some(("state", json!(state))),
        Some(("deadline", json!(table.deadline().map(|time| time.rfc3339())))),
        Some(("result", json!(table.ending().map(|ending| result(table, ending))))),
        Some(("opened", json!(table.created.rfc3339()))),
        Some(("closed", json!(closed))),
        (!setup.is_empty()).then(|| ("setup", json!(setup))),
    ];
    let lines = keys.into_iter().flatten().map(|(key, value)| format!("  \"{key}\": {value},\n"));
    let (lines, moves) = (lines.collect::<String>(), moves.collect::<Vec<_>>().join(","));
    format!("{{\n{lines}  \"rounds\": [{moves}\n  ]\n}}\n")
}

fn result(table: &Table, ending: &Ending) -> Value {
    let komi = table.settings.komi;
    let winner: Option<Team> = ending.winner(komi);
    let Ending::Count { count, dead, .. } = ending else {
        return json!({"winner": winner, "reason": reason(ending)});
    };
    json!({"winner": winner, "reason": reason(ending), "score": komi.totals(count), "dead": dead})
}

pub(super) fn reason(ending: &Ending) -> &'static str {
    match ending {
        Ending::Count { .. } => "count",
        Ending::Resignation(_) => "resignation",
        Ending::Time(_) => "time",
        Ending::Tie => "tie",
        Ending::Void | Ending::Cancelled(_) => "void",
    }
}
