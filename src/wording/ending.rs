//! Counting, and the last post.

use super::phrases::{
    counted, list, own, picture, pings, points, position_after, scene, team, timing, vote_buttons,
};
use super::{Enclosure, Kind, Message, Text, text};
use crate::game::{Ending, Komi, Table};
use crate::render::Overlay;
use crate::rules::{Count, Point, Repeat, Team};

/// Stones, territory and shared points by team.
pub fn breakdown(count: &Count, komi: Komi) -> Text {
    let mut text = Text::default();
    for side in Team::BOTH {
        let tally = count.teams[side];
        let mut parts =
            vec![counted(tally.stones, "stone"), text!("{} of territory", tally.territory)];
        parts.extend(
            (side == Team::White && komi != Komi::default()).then(|| text!("{} komi", komi)),
        );
        text.line(text!(
            "- {}: **{}**, from {}",
            team(side),
            komi.totals(count)[side],
            list(parts)
        ));
    }
    if count.shared.points() > 0 {
        let stones = counted(count.shared.stones, "stone");
        text.line(text!(
            "- Shared, and counted for both: {} and {} of territory",
            stones,
            count.shared.territory
        ));
    }
    text
}

fn margin(count: &Count, komi: Komi) -> Text {
    let totals = komi.totals(count);
    let margin = (totals.black - totals.white).abs();
    text!("{} point{}", margin, if margin == 1.0 { "" } else { "s" })
}

/// The count if the game ended now, with the stones that are marked dead.
pub fn provisional(table: &Table) -> Text {
    let dead = table.dead();
    count_so_far(&table.count_without(&dead), &dead, table.settings.komi)
}

/// A count that was made without the `dead` stones.
pub fn count_so_far(count: &Count, dead: &[Point], komi: Komi) -> Text {
    let lead = match komi.leader(count) {
        Some(side) => text!("{} leads by {}", team(side), margin(count, komi)),
        None => "the teams are level".into(),
    };
    let mut text = match dead {
        [] => text!("As the board stands, with every stone alive, {}:", lead),
        _ => text!("Without the dead stones at {}, {}:", points(dead), lead),
    };
    text.line(breakdown(count, komi));
    text
}

pub fn territory(table: &Table, subtitle: &str, dead: Vec<Point>) -> Enclosure {
    picture(table, &subtitle.replace(' ', "-"), scene(table, subtitle, Overlay::Count { dead }))
}

pub fn stopped(table: &Table, repeat: Option<Repeat>) -> Text {
    match repeat {
        Some(repeat) => {
            let same = position_after(table, repeat.round);
            let round = if repeat.round == 0 { " (round 0)" } else { "" };
            text!("**Play has stopped**: round {} repeated {}{}.", table.rounds_played, same, round)
        }
        None => text!("**Play has stopped**: both sides passed."),
    }
}

pub fn counting(table: &Table, repeat: Option<Repeat>) -> Message {
    let mut text = stopped(table, repeat);
    text.add(repeat.is_none().then(|| pings(table.people())));
    text.paragraph(provisional(table));
    text.paragraph(how_to_count(table));
    let kind = if repeat.is_some() { Kind::Repetition } else { Kind::Counting };
    let picture = territory(table, "provisional count", Vec::new());
    Message::new(kind, text).with(picture).with_buttons(vote_buttons(table))
}

pub fn how_to_count(table: &Table) -> Text {
    let mut text =
        text!("Mark dead stones with `!dead POINT`, and unmark them with `!alive POINT`.");
    text.add(text!("If every player says `!accept`, the count stands. If every player says `!continue`, play goes on."));
    text.line(timing(table));
    text.add(table.deadline().map(|_| match table.turns {
        None => text!("After that the marks are dropped, and the board is counted as it stands."),
        Some(turns) if turns.resumed => text!("After that I call a referee."),
        Some(_) => text!("After that play resumes, once."),
    }));
    text
}

pub fn result(table: &Table, ending: &Ending) -> Text {
    let komi = table.settings.komi;
    match (ending, ending.winner(komi)) {
        (Ending::Count { count, .. }, Some(side)) => {
            text!("**{} wins** by {}.", team(side), margin(count, komi))
        }
        (Ending::Count { .. }, None) => text!("The count is level: **a tie**."),
        (Ending::Time(_), Some(side)) => {
            text!("**{} wins**: {} ran out of time.", team(side), team(side.other()))
        }
        (_, Some(side)) => text!("**{} wins** by resignation.", team(side)),
        (Ending::Cancelled(person), _) => text!("{} closed the lobby.", *person),
        (Ending::Void, _) => text!("It is **void**, and counts for nobody."),
        (_, None) => text!("It is **a tie**."),
    }
}

pub fn game_over(table: &Table, ending: &Ending) -> Message {
    if let Ending::Cancelled(_) = ending {
        let text = text!(
            "Game {} is cancelled: {} `!new` opens another.",
            table.id,
            result(table, ending)
        );
        return Message::new(Kind::GameOver, text);
    }
    let mut text = text!("**Game {} is over.** {}", table.id, result(table, ending));
    let picture = match ending {
        Ending::Count { count, dead, agreed } => {
            text.line(match (&dead[..], agreed) {
                ([], true) => text!("Everyone accepted the count, with every stone alive."),
                (_, true) => text!("Everyone accepted the count, with {} dead.", points(dead)),
                ([_, ..], false) => text!("The referee counted it with {} dead.", points(dead)),
                ([], false) => text!("The board was counted as it stands, with every stone alive."),
            });
            text.line(breakdown(count, table.settings.komi));
            territory(table, "final count", dead.clone())
        }
        _ => picture(table, "final", scene(table, "final position", Overlay::None)),
    };
    let people = table.people();
    text.paragraph(
        (!people.is_empty()).then(|| text!("Thank you for playing, {}.", pings(people))),
    );
    Message::new(Kind::GameOver, text).with(picture)
}

/// How a game's record can be used.
pub fn record_note(table: &Table) -> Text {
    let command = own(format!("arbiter replay game-{}.json", table.id));
    text!("The record of game {}. Anyone can check it with `{}`.", table.id, command)
}
