//! Counting, and the last post.

use super::marks;
use crate::wording::phrases::{
    call, counted, game_title, list, margin, picture, points, position_after, rounds_played, scene,
    timing, unit, vote_buttons, who_plays,
};
use crate::wording::{Enclosure, Kind, Message, Text, text};
use draw::Overlay;
use game::{Compensation, Ending, Komi, Table};
use rules::{Count, MOST_ROUNDS_IN_A_GAME, Point, Repeat, Team};

/// Stones, territory and shared points by team.
fn breakdown(count: &Count, compensation: Compensation) -> Text {
    let mut text = Text::default();
    for side in Team::BOTH {
        let (tally, total) = (count.teams[side], compensation.totals(count)[side]);
        let territory = text!("{points} of territory", points = tally.territory);
        let mut parts = vec![counted(tally.stones, "stone"), territory];
        if let (Team::White, Compensation { komi, handicap }) = (side, compensation) {
            parts.extend((komi != Komi::default()).then(|| text!("{komi} komi", komi)));
            let handicap = u32::from(handicap);
            parts.extend((handicap > 0).then(|| text!("{handicap} for the handicap", handicap)));
        }
        text.line(text!("- {side}: **{total}**, from {parts}", side, total, parts = list(parts)));
    }
    if count.shared.points() > 0 {
        text.line(text!(
            "- Shared, and counted for both: {stones} and {points} of territory",
            stones = counted(count.shared.stones, "stone"),
            points = count.shared.territory
        ));
    }
    text
}

/// The count if the game ended now, with the stones that are marked dead.
pub fn provisional(table: &Table) -> Text {
    let dead = table.dead();
    count_so_far(&table.count_without(&dead), &dead, table.settings.compensation())
}

/// A count that was made without the `dead` stones.
pub fn count_so_far(count: &Count, dead: &[Point], compensation: Compensation) -> Text {
    let (by, dead) = (margin(count, compensation), points(dead));
    let mut text = match (compensation.leader(count), dead.is_empty()) {
        (None, true) => text!("As the board stands, with every stone alive, the teams are level:"),
        (None, _) => text!("Without the dead stones at {dead}, the teams are level:", dead),
        (Some(side), true) => {
            text!("As the board stands, with every stone alive, {side} leads by {by}:", side, by)
        }
        (Some(side), _) => {
            text!("Without the dead stones at {dead}, {side} leads by {by}:", dead, side, by)
        }
    };
    text.line(breakdown(count, compensation));
    text
}

pub fn territory(table: &Table, subtitle: &str, dead: Vec<Point>) -> Enclosure {
    picture(table, &subtitle.replace(' ', "-"), scene(table, subtitle, Overlay::Count { dead }))
}

pub fn stopped(table: &Table, repeat: Option<Repeat>) -> Text {
    let round = table.rounds_played;
    match repeat.map(|repeat| repeat.round) {
        None if table.is_at_its_limit() => {
            text!(
                "**Play has stopped**: {played} is the most that a game can have.",
                played = counted(MOST_ROUNDS_IN_A_GAME, unit(table))
            )
        }
        None if table.is_crowd() => {
            text!("**Play has stopped** after {played}.", played = rounds_played(table))
        }
        None if table.is_as_imported() => text!("**Play has stopped** where the record ends."),
        None => text!("**Play has stopped**: both sides passed."),
        Some(0) => text!(
            "**Play has stopped**: round {round} repeated the starting position (round 0).",
            round
        ),
        Some(earlier) => {
            let position = position_after(table, earlier);
            text!("**Play has stopped**: round {round} repeated {position}.", round, position)
        }
    }
}

pub fn counting(table: &Table, repeat: Option<Repeat>) -> Message {
    let mut text = stopped(table, repeat);
    text.add(call(table, table.people()).filter(|_| repeat.is_none() && !table.settings.practice));
    text.paragraph(provisional(table));
    text.paragraph(how_to_count(table));
    text.line(who_plays(table));
    let kind = if repeat.is_some() { Kind::Repetition } else { Kind::Counting };
    let picture = territory(table, "provisional count", table.dead());
    Message::new(kind, text).with(picture).with_buttons(vote_buttons(table))
}

pub fn how_to_count(table: &Table) -> Text {
    if table.settings.practice {
        return text!(
            "Say `>accept` to end the game with this count, or `>continue` to play on. If some stones are dead, mark them first, with `>dead` and their points or with `>dead suggest`."
        );
    }
    let mut text = text!(
        "Mark stones with `!dead` and their points, a whole group with `!dead group` and one, or ask the computer with `!dead suggest`. `!alive` unmarks them."
    );
    text.add(match table.is_crowd() {
        true => text!("If two thirds of each team's active players say `!accept`, the count stands. If as many say `!continue`, play goes on."),
        false => text!("If every player says `!accept`, the count stands. If every player says `!continue`, play goes on."),
    });
    text.line(timing(table));
    if table.deadline().is_some() {
        text.add(marks::after_the_deadline(table));
    }
    text
}

pub fn result(table: &Table, ending: &Ending) -> Text {
    let compensation = table.settings.compensation();
    match (ending, ending.winner(compensation)) {
        (Ending::Count { count, .. }, Some(side)) => {
            text!("**{side} wins** by {margin}.", side, margin = margin(count, compensation))
        }
        (Ending::Count { .. }, None) => text!("The count is level: **a tie**."),
        (Ending::Time(_), Some(side)) => {
            text!("**{side} wins**: {loser} ran out of time.", side, loser = side.other())
        }
        (Ending::Forfeit(_), Some(side)) => text!(
            "**{side} wins** by forfeit, as {loser} has left the tournament. It isn't rated.",
            side,
            loser = side.other()
        ),
        (_, Some(side)) => text!("**{side} wins** by resignation.", side),
        (Ending::Cancelled(_), _) if table.settings.practice => text!("It was stopped."),
        (&Ending::Cancelled(person), _) => text!("{person} closed the lobby.", person),
        (Ending::Void, _) => text!("It is **void**, and counts for nobody."),
        (_, None) => text!("It is **a tie**."),
    }
}

pub fn game_over(table: &Table, ending: &Ending) -> Message {
    let (game, result) = (table.id, result(table, ending));
    if let Ending::Cancelled(_) = ending {
        let text = text!("Game {game} is cancelled: {result} `!new` opens another.", game, result);
        return Message::new(Kind::GameOver, text);
    }
    let mut text = text!("**{title} is over.** {result}", title = game_title(table), result);
    let picture = match ending {
        Ending::Count { count, dead, agreed } => {
            let (at, who) =
                (points(dead), if table.is_crowd() { "Both teams" } else { "Everyone" });
            text.line(match (agreed, dead.is_empty()) {
                (true, true) => text!("{who} accepted the count, with every stone alive.", who),
                (true, _) => text!("{who} accepted the count, with {at} dead.", who, at),
                (_, true) => text!("The board was counted as it stands, with every stone alive."),
                _ => text!("The board was counted with {at} dead.", at),
            });
            if !table.marks_left_out.is_empty() {
                let marks = points(&table.marks_left_out);
                text.add(text!("That leaves out the marks on {marks}. A moderator can still make them stand, with `!declare marks`.", marks));
            }
            text.line(breakdown(count, table.settings.compensation()));
            territory(table, "final count", dead.clone())
        }
        _ => picture(table, "final", scene(table, "final position", Overlay::None)),
    };
    if !table.people().is_empty() && !table.settings.practice {
        let all = call(table, table.people()).unwrap_or(text!("everyone"));
        text.paragraph(text!("Thank you for playing, {all}.", all));
        text.line(who_plays(table));
    }
    Message::new(Kind::GameOver, text).with(picture)
}

/// How a game's record can be used.
pub fn record_note(table: &Table) -> Text {
    text!(
        "The record of game {game}. Anyone can check it with `arbiter replay game-{game}.json`.",
        game = table.id
    )
}
