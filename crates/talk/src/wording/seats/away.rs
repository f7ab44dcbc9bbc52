//! Players who are away, and keep their seats.

use crate::wording::phrases::{few, how_to_sub};
use crate::wording::{Kind, Message, Span, Text, text};
use game::time::Time;
use game::{GameId, PersonId, Table};
use rules::Seat;

pub fn headline(person: PersonId, seat: Seat, until: Time) -> Text {
    text!("{person} is away until {end}, and keeps {seat}.", person, end = Span::Date(until), seat)
}

/// Follows [`headline`].
pub fn terms(table: &Table, seat: Seat) -> Text {
    let mut text = match (table.has_teammate(seat), table.is_away(seat) && table.round().is_some())
    {
        (true, true) => {
            text!("A teammate may play it meanwhile. {how}", how = how_to_sub(table, seat))
        }
        (true, false) => text!(
            "From the next round a teammate may play it, with `!sub {seat}` and the point.",
            seat
        ),
        (false, _) => text!(
            "It has no teammate to play it, and the rounds go on. `!propose pause` asks to stop the clock."
        ),
    };
    text.add(text!("`!back`, or a move of their own, ends that."));
    text
}

pub fn back(table: &Table, person: PersonId, seat: Seat) -> Text {
    let mut text = text!("{person} is back, and plays {seat} again.", person, seat);
    text.add(
        table.lock(seat).map(|lock| text!("{play} stays locked for this round.", play = lock.play)),
    );
    text
}

/// A line for each seat whose player has said that they are away.
pub fn who_is_away(table: &Table) -> Text {
    let away = table.roster.iter().filter_map(|entry| {
        let (who, until) = (entry.occupant.person()?, table.away_until(entry.seat)?);
        Some(text!("{who} until {end}", who, end = Span::Date(until)))
    });
    match few(away) {
        who if who.is_empty() || !table.is_under_way() => Text::default(),
        who => text!("Away: {who}.", who),
    }
}

/// For a player whose own move can't be played.
pub fn covered(table: &Table, seat: Seat) -> Text {
    text!(
        "Game {game}: a teammate has locked **{play}** for {seat} while you were away. That stands in round {round}, so your own move isn't played. Send one for the next round once its post is up.",
        game = table.id,
        play = table.lock(seat).map(|lock| lock.play),
        seat,
        round = table.round_number()
    )
}

/// For a player whose move can't end their absence yet, as it is secret who has moved.
pub fn still_away(table: &Table, seat: Seat) -> Option<Text> {
    (table.is_away(seat) && table.has_teammate(seat)).then(|| {
        text!("Nobody may know that you have moved, so you still count as away, and a teammate could lock another move. `>back` stops that.")
    })
}

/// `until` is `None` for someone who is back.
pub fn in_private(games: &[GameId], until: Option<Time>) -> Message {
    let games = few(games.iter().map(|&game| text!("game {game}", game)));
    Message::new(
        Kind::Info,
        match until.map(Span::Date) {
            Some(end) => text!(
                "You are away until {end} in {games}. I have told the other players.",
                end,
                games
            ),
            None => text!("Welcome back to {games}. I have told the other players.", games),
        },
    )
}
