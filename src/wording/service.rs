//! Refusals and reports that come from the service, and not from any game's rules.

use super::phrases::{either, list, own, pings, thread};
use super::{Kind, Message, Span, Text, text};
use crate::game::{GameId, PersonId, SettingError};
use crate::record::RecordError;
use crate::rules::{Move, Seat};
use crate::time::Time;

pub fn move_in_public() -> Text {
    text!(
        "Moves are secret, so that counts for nothing. Send your move to me in a private message."
    )
}

pub fn move_in_group() -> Text {
    text!(
        "Other people can read this thread, so I take no move here. Send it in a new private message to me alone."
    )
}

pub fn no_game_here() -> Text {
    text!(
        "There is no game here. `!games` lists this server's, which you can name as in `!status #1`, and `!new` opens one."
    )
}

pub fn no_such_game(game: GameId, public: bool) -> Text {
    match public {
        true => text!("There is no game {} here. `!games` lists them.", game),
        false => text!("You aren't in a game {}. `>games` lists yours.", game),
    }
}

pub fn not_in_a_game() -> Text {
    text!(
        "You aren't a player in any game that is under way: you have no seat, or no longer have one. Take a seat with `!join` in a game's thread, or open a game with `!new`."
    )
}

pub fn which_game(games: &[GameId]) -> Text {
    let choices = either(games.iter().map(|&game| text!("`#{}`", game)));
    let example = games.first().map(|&game| text!("`>#{} move POINT`", game));
    text!(
        "Which game is that for? Nothing has changed. Send it again with {} first, as in {}.",
        choices,
        example
    )
}

pub fn ask_on_the_server() -> Text {
    text!("That belongs to one server, so say it in a channel there.")
}

pub fn thread_is_taken(game: GameId) -> Text {
    text!(
        "Game {} is still going here, and a thread holds one game at a time. Use another channel.",
        game
    )
}

pub fn already_here(game: GameId) -> Text {
    text!(
        "Game {} is already here. Say this in the thread or channel that it should move to.",
        game
    )
}

pub fn nothing_to_relocate(game: GameId) -> Text {
    text!("Game {} is over, so it needs no thread. `!export #{}` gives its record.", game, game)
}

pub fn thread_has_newer_game(game: GameId, newer: GameId) -> Text {
    text!(
        "Game {}'s thread now holds game {}, so it can't be undone. A moderator can attach its record to `!new` to play on.",
        game,
        newer
    )
}

pub fn bad_settings(error: &SettingError) -> Text {
    text!("I can't open that game: {}.", own(error))
}

pub fn over_budget(why: &str) -> Text {
    text!("I can't open that game. {}", own(why))
}

pub fn too_many_lobbies(lobbies: &[GameId]) -> Text {
    let example = lobbies.first().map(|&game| text!("`!cancel #{}`", game));
    text!(
        "You already have {} lobbies open, which is the limit. Let one fill, or close one, as in {}.",
        lobbies.len(),
        example
    )
}

pub fn only_moderators_seat() -> Text {
    text!(
        "Only a moderator can name the players or start from a record. Plain `!new` opens a lobby that anyone can join."
    )
}

pub fn uneven_teams(black: usize, white: usize) -> Text {
    text!(
        "The teams must be the same size, from 1 to 10 players, and that has {} for Black and {} for White.",
        black,
        white
    )
}

pub fn players_disagree(named: usize, asked: usize) -> Text {
    text!(
        "That names {} players for a game of {}. Make them agree, or leave `players` out.",
        named,
        asked
    )
}

pub fn named_twice(name: &str) -> Text {
    text!("{} is named twice, and each seat needs its own player.", Span::quoted(name))
}

pub fn not_a_command() -> Text {
    text!(
        "That isn't played: in public a move must be a command, `!move POINT` or `!pass`. In private the point alone will do."
    )
}

pub fn not_a_person() -> Text {
    text!(
        "I need a person there, not a bot or a role. Mention them, picking their name from the list."
    )
}

pub fn bad_record(error: &RecordError) -> Text {
    text!("I can't start from that record: {}.", Span::quoted(&error.to_string()))
}

pub fn record_disagrees() -> Text {
    text!(
        "The record decides the board, the seats and the rules, and that asks for others. Leave `size`, `players`, `colours` and `rules` out."
    )
}

pub fn record_unplayable() -> Text {
    text!(
        "I can't seat that record. It needs two equal teams that share their second colours, or ordinary Go with one move a round."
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
        "The forum allows me only so many requests, and you have used your share until {}. Till then I still take moves and other commands that change something, but answer nothing else. After many more, they wait until then, or until your game's deadline.",
        Span::Date(until)
    );
    Message::new(Kind::Refused, text)
}

pub fn never_read(sent: Time) -> Message {
    let text = text!(
        "The thread in which you wrote to me at {} won't load, so that message counts for nothing. I'm sorry. Please send it again in another thread.",
        Span::Date(sent)
    );
    Message::new(Kind::Refused, text)
}

pub fn slow_down() -> Text {
    text!(
        "That is too many messages at once, so that one doesn't count, nor do more for now. Wait a minute, then send it again."
    )
}

pub fn too_many_pictures() -> Text {
    text!("That is a lot of pictures at once. Wait a minute, or use `!board text`.")
}

pub fn game_unreadable(game: GameId) -> Text {
    text!(
        "I can't read game {} from my database, so it is set aside and nothing in it has changed. The host needs to run `arbiter check`.",
        game
    )
}

pub fn not_saved() -> Message {
    let text = text!(
        "I couldn't save that, so it isn't confirmed. Until I do confirm it, don't rely on it: please send it again in a while."
    );
    Message::new(Kind::Refused, text)
}

pub fn announced(game: GameId) -> Message {
    Message::new(Kind::Info, text!("Done. It is announced in {}.", thread(game)))
}

pub fn done() -> Message {
    Message::new(Kind::Info, text!("Done."))
}

pub fn edit_ignored() -> Text {
    text!("Editing or deleting a message changes nothing. To change something, send a new message.")
}

pub fn lock_stands(person: PersonId, locks: &[(Seat, Move)]) -> Text {
    let locks = list(locks.iter().map(|&(seat, play)| text!("**{}** for {}", play, seat)));
    text!("{}, editing or deleting a post changes nothing. Still locked: {}.", person, locks)
}

pub fn reminders(on: bool) -> Message {
    Message::new(
        Kind::Info,
        match on {
            true => text!(
                "Reminders are on. I'll write when a quarter and a twenty-fourth of a round are left, if you haven't moved."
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

/// `cause` is the platform's own account of it, with the mend.
pub fn thread_lost(game: GameId, cause: &str) -> Message {
    let mut text =
        text!("I can't use game {}'s thread, so its clock is stopped. {}", game, own(cause));
    text.line(text!("It goes on by itself once that is mended. A moderator can also say `!relocate {}` in another channel or thread.", game));
    Message::new(Kind::Trouble, text)
}

pub fn post_stuck(game: GameId) -> Message {
    let text = text!(
        "My posts to game {}'s thread keep failing, and I am still trying. No round closes before its post is up. `!relocate {}` in another channel may help.",
        game,
        game
    );
    Message::new(Kind::Trouble, text)
}

pub fn reading_stuck(game: GameId, cause: &str) -> Message {
    let text = text!(
        "I keep failing to read game {}'s thread or a player's messages: {}. I am still trying, and no round closes meanwhile.",
        game,
        Span::Plain(cause.to_owned())
    );
    Message::new(Kind::Trouble, text)
}

pub fn trying_thread(game: GameId) -> Message {
    let text = text!(
        "Game {} is stopped because I can't use its thread. I am trying it again now, and it goes on if that works.",
        game
    );
    Message::new(Kind::Info, text)
}

pub fn post_dropped(game: GameId, cause: &str) -> Message {
    let text = text!(
        "I couldn't make one of game {}'s posts, and have set it aside. {} Nothing else is lost: `!log #{}` shows what happened.",
        game,
        own(cause),
        game
    );
    Message::new(Kind::Trouble, text)
}

pub fn inboxes_closed(people: &[PersonId], mend: &'static str) -> Message {
    let who = pings(people.iter().copied());
    Message::new(
        Kind::Trouble,
        text!(
            "{}, I can no longer read your private messages, so only what I had already confirmed counts. {}",
            who,
            mend
        ),
    )
}

/// Stands in for a file that can't be sent.
pub fn file_left_out(private: bool) -> Text {
    match private {
        true => text!("That is too long to send in private here. Ask in the game's thread."),
        false => text!("I couldn't make the picture for this. `!board text` shows the position."),
    }
}
