//! Challenges, rematches and past results.

use super::seating::summary;
use crate::wording::looking::look::damaged_line;
use crate::wording::phrases::{few, game_title, kind_of_game, occupant_name, pings};
use crate::wording::{Kind, Message, Span, Text, text};
use game::{Ending, GameId, PersonId, Table};

/// Who a lobby is waiting for, and what they can say.
pub(crate) fn how_to_answer(table: &Table) -> Text {
    let who = pings(table.awaited());
    let mut text = text!("{who}: `!join` takes your seat, and `!leave` declines.", who);
    text.add("Joining lets me write to you in private. Play starts when the last seat is taken.");
    text.add((table.spare_seats() > 0).then_some("Anyone can take the rest."));
    text
}

pub(crate) fn kept_for(table: &Table) -> Text {
    text!("This lobby is waiting for {who}.", who = few(table.awaited()))
}

pub fn too_many(people: usize, seats: usize) -> Text {
    text!(
        "That is {people} people with you, for {seats} seats. Name fewer, or ask for more `players`, up to 20.",
        people,
        seats
    )
}

pub fn already_challenged(table: &Table) -> Text {
    let (who, about, game) = (table.opener, summary(table), table.id);
    text!(
        "{who} has already challenged you, to {about}. `!join #{game}` accepts that. For other settings, decline with `!leave #{game}`, and then challenge again.",
        who,
        about,
        game
    )
}

pub fn not_yourself() -> Text {
    text!(
        "You have a seat already, so mention only the others. To play alone, send me `>practice`."
    )
}

pub fn not_over(game: GameId) -> Text {
    text!("Game {game} isn't over yet. A rematch can follow when it is.", game)
}

pub fn not_their_game(game: GameId) -> Text {
    text!(
        "Only a player of game {game} can ask for a rematch. `!challenge` starts a game with anyone.",
        game
    )
}

pub fn nothing_to_repeat() -> Text {
    text!(
        "You have no finished game here to play again. `!challenge` and a mention starts a first one."
    )
}

pub fn no_usual_points(game: GameId) -> Text {
    text!(
        "Game {game}'s handicap has no usual points on its board. Use `!challenge` with a smaller one.",
        game
    )
}

pub fn no_history(is_own: bool) -> Message {
    let text = match is_own {
        true => text!("You haven't finished a game here yet. `>games` lists those that are going."),
        false => text!("They haven't finished a game here yet."),
    };
    Message::new(Kind::Info, text)
}

/// A person's past results, the newest first.
pub fn history(person: PersonId, tables: &[&Table], damaged: &[GameId], has_more: bool) -> Message {
    let mut text = match has_more {
        true => text!("**The latest results of {person}**", person),
        false => text!("**The results of {person}**", person),
    };
    for table in tables {
        text.line(result_line(table, person));
    }
    for &game in damaged {
        text.line(damaged_line(game));
    }
    Message::new(Kind::Info, text)
}

fn result_line(table: &Table, person: PersonId) -> Option<Text> {
    let (ending, side) = (table.ending()?, table.team_of(person)?);
    let mut rivals: Vec<Text> = Vec::new();
    for name in table
        .roster
        .iter()
        .filter(|it| it.seat.team() != side)
        .filter_map(|it| occupant_name(it.occupant))
    {
        if !rivals.contains(&name) {
            rivals.push(name);
        }
    }
    let rivals = if rivals.is_empty() { side.other().into() } else { few(rivals) };
    let compensation = table.settings.compensation();
    let outcome = match (ending, ending.winner(compensation) == Some(side)) {
        (Ending::Void | Ending::Cancelled(_), _) => text!("**void**"),
        (Ending::Tie, _) => text!("**tied**"),
        (Ending::Count { count, .. }, has_won) => {
            let margin = crate::wording::phrases::margin(count, compensation);
            match compensation.leader(count) {
                None => text!("**tied**"),
                Some(_) if has_won => text!("**won** by {margin}", margin),
                Some(_) => text!("**lost** by {margin}", margin),
            }
        }
        (Ending::Time(_), true) => text!("**won** on time"),
        (Ending::Time(_), false) => text!("**lost** on time"),
        (Ending::Forfeit(_), true) => text!("**won** by forfeit"),
        (Ending::Forfeit(_), false) => text!("**lost** by forfeit"),
        (Ending::Resignation(_), true) => text!("**won** by resignation"),
        (Ending::Resignation(_), false) => text!("**lost** by resignation"),
    };
    let (title, kind, date) = (game_title(table), kind_of_game(table), Span::Date(table.created));
    Some(text!(
        "- {title}: {outcome}, as {side} against {rivals}. {kind}, begun {date}.",
        title,
        outcome,
        side,
        rivals,
        kind,
        date
    ))
}
