//! Warnings that a position could come back. They use public facts only.

use std::collections::BTreeSet;

use crate::wording::counting::marks::if_play_stops;
use crate::wording::phrases::{counted, either, few, list, position_after};
use crate::wording::{Kind, Message, Text, text};
use game::{Caution, Resolved, Table};
use rules::{Move, Point, Repeat};

/// The most positions that a warning names. Ten open kos can make a thousand.
const MOST_THREATS: usize = 5;

/// Says whether play would stop at such a repeat.
pub fn consequence(table: &Table, repeat: Repeat) -> Text {
    if table.stops_at(repeat) {
        return text!("Play would stop and counting would begin.");
    } else if table.is_in_last_round() {
        return text!("Play would stop, as it does anyway: this is a game's last round.");
    }
    let (n, limit) = (repeat.time, table.settings.repeats);
    text!("Play would go on: it would have stood {n} times, and play stops at {limit}.", n, limit)
}

pub fn warning(table: &Table, many_passed: bool, as_before: bool) -> Message {
    let text = if as_before {
        in_one_line(table, many_passed, ", as before")
    } else {
        in_full(table, many_passed)
    };
    Message::new(Kind::RepetitionWarning, text)
}

/// A crowd is warned only once so few play a stone that a repeat is likely.
pub fn for_a_crowd(table: &Table, round: &Resolved) -> Option<Text> {
    const FEW_STONES: usize = 4;
    let stones = round.moves.iter().filter(|(_, play)| *play != Move::Pass).count();
    let many_passed = table.many_passed(round);
    (many_passed || stones <= FEW_STONES && !table.threats.is_empty())
        .then(|| in_one_line(table, many_passed, ""))
}

fn in_one_line(table: &Table, many_passed: bool, aside: &'static str) -> Text {
    let points: BTreeSet<Point> =
        table.threats.iter().flat_map(|it| &it.moves).map(|it| it.1).collect();
    let playing = (!points.is_empty()).then(|| text!("moves at {points}", points = few(points)));
    let causes = either(playing.into_iter().chain(many_passed.then(|| text!("everyone passing"))));
    let stops = table.threats.iter().any(|it| table.would_stop_at(it.repeat))
        || many_passed && table.would_stop_at(table.if_unchanged);
    let round = table.round_number();
    match stops {
        true => text!(
            "**Repetition warning** for round {round}{aside}: {causes} could repeat a position, and stop play.",
            round,
            aside,
            causes
        ),
        false => text!(
            "**Repetition warning** for round {round}{aside}: {causes} could repeat a position. Play would go on.",
            round,
            aside,
            causes
        ),
    }
}

pub fn in_full(table: &Table, many_passed: bool) -> Text {
    let mut text = text!("**Repetition warning** for round {round}", round = table.round_number());
    let mut threats: Vec<_> = table.threats.iter().collect();
    let more = threats.len().saturating_sub(MOST_THREATS);
    if more > 0 {
        // Name those that would stop play, and of them the likeliest to happen by accident.
        threats.sort_by_key(|threat| (!table.stops_at(threat.repeat), threat.moves.len()));
    }
    for threat in threats.into_iter().take(MOST_THREATS) {
        let moves = threat.moves.iter().map(|&(seat, at)| text!("{seat} plays {at}", seat, at));
        let (moves, back) = (list(moves), position_after(table, threat.repeat.round));
        text.line(text!("- If {moves} and the other seats pass, {back} comes back.", moves, back));
        text.add(consequence(table, threat.repeat));
    }
    if more > 0 {
        text.line(text!("- {more} could come back.", more = counted(more, "more position")));
        text.add("When I confirm a move, I say if it is part of a repeat.");
    }
    if many_passed {
        text.line("- If everyone passes, this position repeats.");
        text.add(consequence(table, table.if_unchanged));
    }
    text
}

/// Says what one move could repeat.
pub fn caution(table: &Table, play: Move, caution: Caution) -> Option<Text> {
    let (Caution::Unchanged(repeat) | Caution::Repeats(repeat)) = caution else { return None };
    Some(match (play, caution) {
        (Move::Pass, _) if table.would_stop_at(repeat) => {
            text!("If nobody changes the board, play stops. {then}", then = if_play_stops(table))
        }
        (Move::Pass, _) => text!(
            "If nobody changes the board, the position repeats. Once it has stood {limit} times, play stops. {then}",
            limit = table.settings.repeats,
            then = if_play_stops(table)
        ),
        (_, Caution::Unchanged(_)) => text!(
            "**Take care:** by itself, {play} is a suicide that leaves the board as it is, so the position could repeat. {then}",
            play,
            then = consequence(table, repeat)
        ),
        _ => text!(
            "**Take care:** {play} is part of a repeat that would bring back {position}. {then}",
            play,
            position = position_after(table, repeat.round),
            then = consequence(table, repeat)
        ),
    })
}
