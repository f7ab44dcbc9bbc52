//! What the player of a practice game is told. Most of it is what a game's thread would be told.

use super::reworded::reword;
use crate::command::Press;
use crate::wording::counting::ending;
use crate::wording::hosting::form::round_button;
use crate::wording::looking::own_games::your_seat;
use crate::wording::phrases::{game_title, picture, roster, round_name, scene, timing, unit};
use crate::wording::play::news;
use crate::wording::seats::seating::summary;
use crate::wording::seats::{computer_seats, starting};
use crate::wording::{Button, Kind, Message, Private, Text, Tone, text};
use draw::Overlay;
use game::{
    ABANDONED_AFTER, Ending, Event, GameId, News, Note, Opening, PersonId, Serial, Stage, Table,
};

/// `has_real_game` is set if the player's bare moves go to a real game instead.
pub fn tell(table: &Table, events: &[Event], has_real_game: bool) -> Vec<Private> {
    let has_resolved = events.iter().any(|it| matches!(it, Event::Public(News::Resolved { .. })));
    let message = |event: &Event| match *event {
        Event::Public(ref news) => announce(table, news),
        Event::Private(_, Note::Stored { play, .. }) if !has_resolved => {
            let text = text!("Your move is **{play}**. The computer is still thinking.", play);
            Some(Message::new(Kind::Accepted, text))
        }
        Event::Private(_, Note::Withdrawn(play)) => {
            Some(Message::new(Kind::Withdrawn, text!("{play} is withdrawn.", play)))
        }
        Event::Private(_, Note::NothingToWithdraw) => {
            let text = text!("You have no move waiting. `>undo` takes back the last one played.");
            Some(Message::new(Kind::Refused, text))
        }
        Event::Private(_, Note::NotRestored(play)) => {
            let text = text!(
                "My host has restored a backup, and the computer's replies since then are lost, so I can't put your **{play}** back.",
                play
            );
            Some(Message::new(Kind::Trouble, text))
        }
        Event::Private(..) => None,
        Event::NothingToUnvote => Some(crate::wording::hosting::service::nothing_to_unvote()),
    };
    events.iter().filter_map(message).map(|it| to_player(table, it, has_real_game)).collect()
}

fn to_player(table: &Table, mut message: Message, has_real_game: bool) -> Private {
    reword(&mut message, has_real_game);
    Private::new(table.opener, message)
}

fn announce(table: &Table, news: &News) -> Option<Message> {
    Some(match news {
        News::RoundOpened { why: Opening::Start, .. } => with_board(table, introduction(table)),
        News::RoundOpened { why: Opening::Undone, .. } => {
            let round = round_name(table, table.round_number());
            with_board(table, text!("Taken back, so {round} is open.", round))
        }
        News::RoundOpened { .. } => with_board(table, text!("Play goes on.")),
        News::Ended(ending) => ended(table, ending),
        News::Resolved { .. }
        | News::Restored(_)
        | News::RepetitionWarning { .. }
        | News::CountingOpened(_)
        | News::Marked { .. }
        | News::Suggested { .. } => news::announce(table, news, None),
        _ => return None,
    })
}

fn introduction(table: &Table) -> Text {
    let mut text =
        text!("**{title}**: {about}.", title = game_title(table), about = summary(table));
    text.add(computer_seats::weakness(table));
    text.line(starting::how_it_starts(table));
    text.line(table.own_seat(table.opener).map(your_seat));
    text.line((table.roster.len() > 2).then(|| roster(table, false, |_| None)));
    text.paragraph(text!(
        "It is private and unrated. `>undo` takes a move back, and `>why` explains a capture. `>practice stop` ends the game, and so do {ABANDONED_AFTER} with no move.",
        ABANDONED_AFTER
    ));
    text
}

fn with_board(table: &Table, mut text: Text) -> Message {
    let name = format!("{} {}", unit(table), table.round_number());
    text.paragraph(timing(table));
    let board = picture(table, "practice", scene(table, &format!("before {name}"), Overlay::None));
    Message::new(Kind::Started, text).with(board).with_buttons(round_button(table))
}

fn ended(table: &Table, ending: &Ending) -> Message {
    let over = |text: Text| Message::new(Kind::GameOver, text);
    let mut message = match ending {
        Ending::Cancelled(_) => over(text!("Your practice game is stopped.")),
        Ending::Void => over(text!(
            "Your practice game has ended, after {ABANDONED_AFTER} with no move. `>practice undo` takes it up again.",
            ABANDONED_AFTER
        )),
        _ => ending::game_over(table, ending),
    };
    message
        .text
        .paragraph(text!("`>practice` starts another, and `>help practice` has its settings."));
    message.with_buttons([start_button("Play again")])
}

/// Shows a practice game that is still going, when its player comes back to it.
pub fn resumed(table: &Table, has_real_game: bool) -> Private {
    let (title, about) = (game_title(table), summary(table));
    let text =
        text!("**{title}** is still going: {about}. `>practice new` starts afresh.", title, about);
    let message = match table.stage() {
        Stage::Counting => {
            let mut message = ending::counting(table, None);
            message.text = text!(
                "{text}\n\n{count}\n\n{how}",
                text,
                count = ending::provisional(table),
                how = ending::how_to_count(table)
            );
            message
        }
        _ => with_board(table, text),
    };
    to_player(table, Message { kind: Kind::Info, ..message }, has_real_game)
}

/// A button for a command that needs no game.
pub(crate) fn button(line: &str, label: &str, tone: Tone) -> Button {
    let id = Press { game: GameId(0), question: Serial::LOBBY, line: line.to_owned() }.id();
    Button { label: label.to_owned(), id, tone, seat: None }
}

pub(crate) fn start_button(label: &str) -> Button {
    button("practice", label, Tone::Inviting)
}

pub fn look_in_private(person: PersonId) -> Message {
    let text = text!(
        "{person}, I'm writing to you in private. If nothing comes, send me a private message first.",
        person
    );
    Message::new(Kind::Info, text)
}

pub fn only_in_private() -> Text {
    text!("Practice is played in private, so send me that there.")
}

pub fn needs_the_prefix() -> Text {
    text!("I did nothing. To move in your practice game, put `practice` first, and then the point.")
}

pub fn note_replaced(start: &mut Private, game: GameId) {
    start.message.text.paragraph(text!("That ends practice game {game}.", game));
}

pub fn none_going() -> Text {
    text!("You have no practice game. `>practice` starts one.")
}

pub fn is_over() -> Text {
    text!("Your practice game is over. `>practice` starts another.")
}

pub fn not_part_of_it() -> Text {
    text!(
        "That has no part in a practice game. If it is for a real game, name that first, as in `#12`."
    )
}

pub fn no_room() -> Text {
    text!(
        "The forum limits my requests, and real games need those that are left. Try lessons and practice again later."
    )
}
