//! An ordinary game as SGF, with all that its result depends on.

use super::ALSO_DEAD;
use crate::game::{Ending, Resolved, Table};
use crate::record::Record;
use rules::{ByTeam, Colours, Point, Position, Size, Team};

/// `players` are the users' own names.
pub fn to_sgf(
    table: &Table,
    start: &Position,
    rounds: &[Resolved],
    players: &ByTeam<String>,
) -> String {
    let (settings, size) = (&table.settings, table.settings.size);
    let square = size.width() == size.height();
    let side = if square { size.width().to_string() } else { size.to_string().replace('x', ":") };
    let mut sgf = format!(
        "(;GM[1]FF[4]CA[UTF-8]AP[arbiter:{}]SZ[{side}]KM[{}]RU[Chinese]GN[Game {}]DT[{}]",
        env!("CARGO_PKG_VERSION"),
        settings.komi,
        table.id,
        table.created.utc().date_naive(),
    );
    if settings.handicap > 0 {
        sgf += &format!("HA[{}]", settings.handicap);
    }
    for team in Team::BOTH {
        let (initial, name) =
            (initial(team), players[team].replace('\\', "\\\\").replace(']', "\\]"));
        let stones = start.stones().filter(|(_, colours)| colours.contains(team.colour()));
        sgf += &format!("P{initial}[{name}]");
        sgf += &points(&format!("A{initial}"), stones.map(|(point, _)| point), size);
    }
    if let Some(ending) = table.ending() {
        sgf += &format!("RE[{}]", result(table, ending));
    }

    let mut number =
        (table.rounds_before() > 0).then(|| format!("MN[{}]", table.rounds_before() + 1));
    for (seat, play) in rounds.iter().flat_map(|round| &round.moves) {
        let at = play.point().map(|point| letters(point, size)).unwrap_or_default();
        sgf += &format!("\n;{}[{at}]{}", initial(seat.team()), number.take().unwrap_or_default());
    }
    sgf += &number.unwrap_or_default();
    // Other programs don't infer the side to move from the stones, so write `PL`.
    let record = Record::of_table(table, start, rounds);
    if rounds.is_empty() && start.stones().next().is_some() {
        sgf += &format!("PL[{}]", initial(record.to_move()));
    } else if let Some(team) = record.unusual_to_move() {
        sgf += &format!("\n;PL[{}]", initial(team));
    }
    if let Some(Ending::Count { dead, .. }) = table.ending() {
        sgf += &territory(&table.position, dead);
    }
    sgf + ")\n"
}

fn result(table: &Table, ending: &Ending) -> String {
    let compensation = table.settings.compensation();
    match (ending, ending.winner(compensation).map(initial)) {
        (Ending::Count { count, .. }, Some(winner)) => {
            let totals = compensation.totals(count);
            format!("{winner}+{}", (totals.black - totals.white).abs())
        }
        (Ending::Time(_), Some(winner)) => format!("{winner}+T"),
        (Ending::Forfeit(_), Some(winner)) => format!("{winner}+F"),
        (_, Some(winner)) => format!("{winner}+R"),
        (Ending::Void | Ending::Cancelled(_), None) => "Void".to_owned(),
        (_, None) => "0".to_owned(),
    }
}

/// The `TB` and `TW` properties. SGF shows a dead stone by putting it in the other side's
/// territory.
fn territory(position: &Position, dead: &[Point]) -> String {
    let (size, mut sgf) = (position.size(), String::new());
    let mut scoring = position.without(dead.iter().copied()).territory();
    scoring.retain(|(_, owners)| owners.teams().count() == 1);
    scoring.sort_unstable_by_key(|&(point, _)| point);
    for team in Team::BOTH {
        let key = format!("T{}", initial(team));
        let own = scoring.iter().filter(|(_, owners)| *owners == Colours::from(team.colour()));
        let listed = points(&key, own.map(|&(point, _)| point), size);
        sgf += &if listed.is_empty() { key + "[]" } else { listed };
    }
    let is_shown = |point: &Point| {
        scoring.iter().any(|&(at, owners)| at == *point && owners != position.at(at))
    };
    sgf + &points(ALSO_DEAD, dead.iter().copied().filter(|point| !is_shown(point)), size)
}

/// A property that lists the points, or an empty string if there are none.
fn points(key: &str, points: impl Iterator<Item = Point>, size: Size) -> String {
    let values: String = points.map(|point| format!("[{}]", letters(point, size))).collect();
    if values.is_empty() { values } else { format!("{key}{values}") }
}

fn initial(team: Team) -> char {
    if team == Team::Black { 'B' } else { 'W' }
}

fn letters(point: Point, size: Size) -> String {
    [point.column(), size.height() - 1 - point.row()]
        .map(|at| char::from(super::SGF_LINES[usize::from(at)]))
        .iter()
        .collect()
}
