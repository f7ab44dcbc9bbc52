//! Writes a JSON record, with one key or one round to a line.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use super::{COMPUTER, Claims, Record, Replay};
use crate::game::{Compensation, Ending, Occupant, PersonId, Phase, Resolved, Table};
use crate::text::on_one_line;
use rules::{Position, Seat, Team};

type Key = Option<(&'static str, Value)>;

impl Record {
    /// Built from the table and the resolved rounds, so no pending move can be in the record.
    pub(super) fn of_table(table: &Table, start: &Position, rounds: &[Resolved]) -> Record {
        let settings = &table.settings;
        let claims = Claims {
            rules: Some(settings.rules),
            collision: settings.rules.is_for_a_crowd().then_some(settings.collision),
            komi: Some(settings.komi),
            handicap: settings.handicap,
            to_move: table.turns.map(|turns| turns.team),
            ..Claims::default()
        };
        Record {
            rounds_before: table.rounds_before(),
            rounds: rounds.iter().map(|round| round.moves.clone()).collect(),
            claims,
            ..Record::new(settings.seats.clone(), start.clone())
        }
    }

    /// The team to move, if a reader wouldn't work that out.
    #[doc(hidden)]
    pub fn unusual_to_move(&self) -> Option<Team> {
        self.claims.to_move.filter(|&team| team != self.usual_to_move())
    }

    /// Writes everything that was read as JSON. The record must have no edits.
    #[doc(hidden)]
    pub fn to_json(&self, replay: &Replay) -> String {
        let (claims, heading) = (&self.claims, &self.heading);
        let named = heading.players.iter().map(|(seat, name)| (seat, on_one_line(name)));
        let named = named.filter(|(_, name)| !name.is_empty());
        let players = BTreeMap::from_iter(named.map(|(seat, name)| (seat, json!({"name": name}))));
        let settings = [
            Some(("rules", self.rules().to_string())),
            claims.collision.map(|rule| ("collision", rule.name().to_owned())),
            claims.komi.map(|komi| ("komi", komi.to_string())),
            (claims.handicap > 0).then(|| ("handicap", claims.handicap.to_string())),
            claims.repeats.map(|repeats| ("repeats", repeats.to_string())),
        ];
        let outcome = match claims.dead.clone() {
            Some(dead) => {
                let count = replay.position().without(dead.iter().copied()).count();
                Some(result(&Ending::Count { count, dead, agreed: true }, self.compensation()))
            }
            None if heading.ending.is_empty() => None,
            None => Some(json!({"winner": heading.winner, "reason": heading.ending})),
        };
        let state = if outcome.is_some() { "over" } else { &heading.stage };
        let about = [
            (!players.is_empty()).then(|| ("players", json!(players))),
            Some(("settings", json!(BTreeMap::from_iter(settings.into_iter().flatten())))),
            (!state.is_empty()).then(|| ("state", json!(state))),
            outcome.map(|outcome| ("result", outcome)),
            (!heading.changes.is_empty()).then(|| ("changes", json!(heading.changes))),
        ];
        self.written(&[(!heading.name.is_empty()).then(|| ("name", json!(heading.name)))], &about)
    }

    fn lowest_version(&self) -> u32 {
        let is_numbered_past_ten = |seat: &Seat| seat.number() > Some(Seat::MAX_PER_TEAM);
        let is_crowded =
            self.rules().is_for_a_crowd() || self.seats.iter().any(is_numbered_past_ten);
        if is_crowded || self.start.size().is_large() {
            3
        } else if self.claims.handicap > 0 || self.rounds_before > 0 {
            // A version 1 reader would count without the handicap's points, and number the rounds
            // from 1.
            2
        } else {
            1
        }
    }

    fn written(&self, title: &[Key], about: &[Key]) -> String {
        let (size, setup) = (self.start.size(), BTreeMap::from_iter(self.start.stones()));
        let table = [
            Some(("board", json!({"width": size.width(), "height": size.height()}))),
            Some(("seats", json!(self.seats))),
        ];
        let play = [
            (!setup.is_empty()).then(|| ("setup", json!(setup))),
            (self.rounds_before > 0).then(|| ("first_round", json!(self.rounds_before + 1))),
            self.unusual_to_move().map(|team| ("to_move", json!(team))),
        ];
        let keys =
            [&[Some(("version", json!(self.lowest_version())))], title, &table, about, &play]
                .concat();
        let lines =
            keys.into_iter().flatten().map(|(key, value)| format!("  \"{key}\": {value},\n"));
        let moves = self
            .rounds
            .iter()
            .map(|moves| format!("\n    {}", json!(BTreeMap::from_iter(moves.clone()))));
        let (lines, moves) = (lines.collect::<String>(), moves.collect::<Vec<_>>().join(","));
        format!("{{\n{lines}  \"rounds\": [{moves}\n  ]\n}}\n")
    }
}

/// The record of a game that is played here.
pub fn export(
    table: &Table,
    start: &Position,
    rounds: &[Resolved],
    names: &BTreeMap<PersonId, String>,
) -> String {
    let player = |occupant: Occupant| {
        if occupant == Occupant::Computer {
            return Some(json!({"name": COMPUTER, "substitute": false, "computer": true}));
        }
        let name = names.get(&occupant.person()?);
        Some(json!({"name": name, "substitute": matches!(occupant, Occupant::Substitute(_))}))
    };
    let players: BTreeMap<_, _> =
        table.roster.iter().map(|it| (it.seat, player(it.occupant))).collect();
    let closed: Vec<_> =
        rounds.iter().map(|round| round.closed.map(|time| time.rfc3339())).collect();
    let deadline = table.deadline().filter(|_| !table.is_idle());
    let state = match table.phase {
        Phase::Lobby => "lobby",
        Phase::Over(_) => "over",
        _ if deadline.is_none() => "paused",
        Phase::Playing(_) => "playing",
        Phase::Counting(_) => "counting",
    };
    let title = [
        Some(("game", json!(table.id))),
        table.settings.name.as_ref().map(|name| ("name", json!(name))),
    ];
    let outcome = table.ending().map(|ending| result(ending, table.settings.compensation()));
    let about = [
        ("players", json!(players)),
        ("settings", json!(BTreeMap::from_iter(table.settings.as_typed()))),
        ("state", json!(state)),
        ("deadline", json!(deadline.map(|time| time.rfc3339()))),
        ("result", json!(outcome)),
        ("opened", json!(table.created.rfc3339())),
        ("closed", json!(closed)),
    ];
    let changes = (!table.changed.is_empty()).then(|| ("changes", json!(table.changed)));
    let about = Vec::from_iter(about.map(Some).into_iter().chain([changes]));
    Record::of_table(table, start, rounds).written(&title, &about)
}

fn result(ending: &Ending, compensation: Compensation) -> Value {
    let winner = ending.winner(compensation);
    let mut result = json!({"winner": winner, "reason": reason(ending)});
    if let Ending::Count { count, dead, .. } = ending {
        (result["score"], result["dead"]) = (json!(compensation.totals(count)), json!(dead));
    } else if let Ending::Forfeit(_) = ending {
        // A key of its own, since programs that match on `reason` wouldn't know another value.
        result["forfeit"] = json!(true);
    }
    result
}

pub(super) fn reason(ending: &Ending) -> &'static str {
    match ending {
        Ending::Count { .. } => "count",
        Ending::Resignation(_) | Ending::Forfeit(_) => "resignation",
        Ending::Time(_) => "time",
        Ending::Tie => "tie",
        Ending::Void | Ending::Cancelled(_) => "void",
    }
}
