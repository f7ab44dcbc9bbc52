//! Refusals and replies that come from the service, and not from any game's rules.

use crate::wording::looking::look::MOST_LINES;
use crate::wording::phrases::{either, list, own, thread};
use crate::wording::{Kind, Message, Span, Text, text};
use game::time::Time;
use game::{GameId, PersonId, SettingError};
use rules::{Move, Seat};

pub fn move_in_public() -> Text {
    text!(
        "Moves are secret, so that counts for nothing. Send your move to me in a private message."
    )
}

pub fn move_in_group() -> Text {
    text!(
        "Other people can read this conversation, so I take no move here. Send it in a private message with nobody else in it."
    )
}

pub fn no_game_here() -> Text {
    text!(
        "There is no game here. `!games` lists this server's, which you can name as in `!status #1`, and `!new` opens one."
    )
}

pub fn no_such_game(game: GameId, public: bool) -> Text {
    match public {
        true => text!("There is no game {game} here. `!games` lists them.", game),
        false => text!("You aren't in a game {game}. `>games` lists yours.", game),
    }
}

pub fn not_in_a_game() -> Text {
    text!(
        "You aren't a player in any game that is under way: you have no seat, or no longer have one. Take a seat with `!join` in a game's thread, or open a game with `!new`. `>practice` plays the computer."
    )
}

pub fn which_game(games: &[GameId]) -> Text {
    let choices = either(games.iter().take(MOST_LINES).map(|&game| text!("`#{game}`", game)));
    text!(
        "Which game is that for? Nothing has changed. Send it again with {choices} first.",
        choices
    )
}

pub fn ask_on_the_server() -> Text {
    text!("That belongs to one server, so say it in a channel there.")
}

pub fn thread_is_taken(game: GameId) -> Text {
    text!(
        "Game {game} is still going here, and a thread holds one game at a time. Use another channel.",
        game
    )
}

pub fn already_here(game: GameId) -> Text {
    text!(
        "Game {game} is already here. Say this in the thread or channel that it should move to.",
        game
    )
}

pub fn nothing_to_relocate(game: GameId) -> Text {
    text!("Game {game} is over, so it needs no thread. `!export #{game}` gives its record.", game)
}

pub fn thread_has_newer_game(game: GameId, newer: GameId) -> Text {
    text!(
        "Game {game}'s thread now holds game {newer}, so it can't be undone yet. Wait until game {newer} is over, or move that elsewhere with `!relocate {newer}`.",
        game,
        newer
    )
}

pub fn bad_settings(error: &SettingError) -> Text {
    text!("I can't open that game: {cause}.", cause = own(error))
}

/// `why` is the platform's own sentences.
pub fn cannot_open(why: &str) -> Text {
    text!("I can't open that game. {why}", why = own(why))
}

/// `why` is the platform's own sentences.
pub fn cannot_change(why: &str) -> Text {
    text!("I can't change that. {why}", why = own(why))
}

/// `why` is the platform's own sentences.
pub fn no_room_here(why: &str) -> Text {
    text!("I can't hold a game here. {why}", why = own(why))
}

pub fn too_many_lobbies(lobbies: &[GameId]) -> Text {
    let example = lobbies.first().map(|&game| text!("`!cancel #{game}`", game));
    text!(
        "You already have {count} lobbies open, which is the limit. Let one fill, or close one, as in {example}.",
        count = lobbies.len(),
        example
    )
}

pub fn not_a_command() -> Text {
    text!(
        "That isn't played: in public a move must be a command: `!move` and the point, or `!pass`. In private the point alone will do."
    )
}

pub fn not_a_person() -> Text {
    text!(
        "I need a person there, not a bot or a role. Mention them, picking their name from the list."
    )
}

pub fn cannot_check() -> Text {
    text!(
        "I couldn't reach the server to check that, so I did nothing. Please try again in a minute."
    )
}

pub fn unknown_person() -> Text {
    text!(
        "I can't find someone whom you named. Check the spelling, or if it is right, try again soon."
    )
}

pub fn share_used(until: Time) -> Message {
    let text = text!(
        "The forum allows me only so many requests, and you have used your share until {until}. Till then I still take moves and other commands that change something, but answer nothing else. After many more, they wait until then, or until your game's deadline.",
        until = Span::Date(until)
    );
    Message::new(Kind::Refused, text)
}

pub fn never_read(sent: Time) -> Message {
    let text = text!(
        "The conversation in which you wrote to me at {sent} won't load, so that message counts for nothing. I'm sorry. Please send it again here.",
        sent = Span::Date(sent)
    );
    Message::new(Kind::Refused, text)
}

/// `last` is when the newest of the unread messages was sent.
pub fn too_many_waited(last: Time) -> Message {
    let text = text!(
        "Too many of your messages were waiting, so I never read some of those that you sent up to {last}. I kept your newest move in each game. Please send again anything else that you still want.",
        last = Span::Date(last)
    );
    Message::new(Kind::Refused, text)
}

/// For someone who may reply in private, but not write first.
pub fn write_here() -> Message {
    Message::new(
        Kind::Info,
        text!("Only you and I are in this conversation, so send your moves here."),
    )
}

pub fn slow_down() -> Text {
    text!(
        "That is too many messages at once, so that one doesn't count, nor do more for now. Wait a minute, then send it again."
    )
}

pub fn too_many_pictures() -> Text {
    text!("That is a lot of pictures at once. Wait a minute, or use `!board text`.")
}

pub fn announced(game: GameId) -> Message {
    let text = text!("Done. It is announced in {place}.", place = thread(game));
    let without_link = text!("Done. It will be announced once game {game} has a thread.", game);
    Message { without_link: Some(without_link), ..Message::new(Kind::Info, text) }
}

pub fn done() -> Message {
    Message::new(Kind::Info, text!("Done."))
}

pub fn nothing_to_unvote() -> Message {
    Message::new(Kind::Refused, text!("You have no vote to take back. `!status` shows the votes."))
}

pub fn edit_ignored() -> Message {
    let text = text!(
        "Editing or deleting a message changes nothing. To change something, send a new message."
    );
    Message::new(Kind::Info, text)
}

pub fn lock_stands(who: PersonId, locks: &[(Seat, Move)]) -> Message {
    let locks = list(locks.iter().map(|&(seat, play)| text!("**{play}** for {seat}", play, seat)));
    let text = text!(
        "{who}, editing or deleting a post changes nothing. Still locked: {locks}.",
        who,
        locks
    );
    Message::new(Kind::Info, text)
}

pub fn reminders(on: bool) -> Message {
    Message::new(
        Kind::Info,
        match on {
            true => text!(
                "Reminders are on. I'll write when a quarter and a twenty-fourth of a round are left, if you haven't moved. On a quick clock, it is at a half and a tenth."
            ),
            false => {
                text!("Reminders are off, in all your games. `>reminders on` brings them back.")
            }
        },
    )
}

pub fn forgotten() -> Message {
    let text = text!(
        "Done: I have erased your name, your account's id and what you wrote to me, and given up your seats. The moves that were played stay in their games, under no name."
    );
    Message::new(Kind::Info, text)
}

/// One person's games, against the limit.
pub struct GameCount {
    pub live: usize,
    /// Games that the person's tournaments have yet to open.
    pub kept: usize,
    pub wanted: usize,
    pub most: usize,
}

/// `name` is the person at the limit, or `None` if that is the asker.
pub fn too_many_games(name: Option<&str>, games: GameCount) -> Text {
    let GameCount { live, kept, wanted, most } = games;
    let who = match name {
        Some(name) => text!("{name} already has", name = Span::quoted(name)),
        None => text!("You already have"),
    };
    let to_come = match kept {
        0 => text!(""),
        _ => text!(", counting {kept} to come in tournaments", kept),
    };
    let mut text = text!("{who} {all} games going{to_come}.", who, all = live + kept, to_come);
    text.add((wanted > 1).then(|| text!("This tournament needs room for {wanted} more.", wanted)));
    text.add(text!("The most for one person is {most}.", most));
    text.add(name.is_none().then(|| text!("Finish or leave some first. `>games` lists them.")));
    text
}

pub fn too_many_with_computer(games: &[GameId]) -> Text {
    text!(
        "You already have {count} games with the computer, which is the most for one person: {games}. Finish one first, so that it has time for everyone.",
        count = games.len(),
        games = crate::wording::phrases::few(games.iter().map(|&game| text!("game {game}", game)))
    )
}
