//! What people are told when the arbiter, its database or its platform fails them.

use crate::wording::phrases::{own, pings};
use crate::wording::{Kind, Message, Span, Text, text};
use game::time::Time;
use game::{GameId, PersonId, TournamentId};

fn trouble(text: Text) -> Message {
    Message::new(Kind::Trouble, text)
}

pub fn game_unreadable(game: GameId) -> Text {
    text!(
        "I can't read game {game} from my database, so it is set aside and nothing in it has changed. The host needs to run `arbiter check`.",
        game
    )
}

/// `cause` names the row.
pub fn unreadable(cause: &str) -> Text {
    text!(
        "I can't do that, as part of my database is damaged. The host needs to run `arbiter check`, and to know this: {cause}.",
        cause = own(cause)
    )
}

pub fn own_fault() -> Text {
    text!(
        "That ran into a fault of my own, so nothing has changed. Please tell my host, whose log has the details."
    )
}

pub fn not_saved() -> Message {
    let text = text!(
        "I couldn't save that, so it isn't confirmed. Until I do confirm it, don't rely on it: please send it again in a while."
    );
    Message::new(Kind::Refused, text)
}

pub fn cannot_save() -> Message {
    trouble(text!(
        "I have been unable to save anything for half an hour, so every game is waiting. My host needs to look at the disk. The time will be made up for."
    ))
}

pub fn backups_failing() -> Message {
    trouble(text!(
        "I can't back up my database. Games go on, but my host needs to run `arbiter check`."
    ))
}

/// `cause` is the platform's own description of the failure, with the fix.
pub fn thread_lost(game: GameId, cause: &str) -> Message {
    let mut text = text!("I can't use game {game}'s thread, so its clock is stopped.", game);
    text.add(own(cause));
    text.line(text!("It goes on by itself once that is mended. A moderator can also say `!relocate {game}` in another channel or thread.", game));
    trouble(text)
}

pub fn trying_thread(game: GameId) -> Message {
    let text = text!(
        "Game {game} is stopped because I can't use its thread. I am trying it again now, and it goes on if that works.",
        game
    );
    Message::new(Kind::Info, text)
}

pub fn post_stuck(game: GameId) -> Message {
    trouble(text!(
        "My posts to game {game}'s thread keep failing, and I am still trying. No round closes before its post is up. `!relocate {game}` in another channel may help.",
        game
    ))
}

pub fn reading_stuck(game: GameId, cause: &str) -> Message {
    trouble(text!(
        "I keep failing to read game {game}'s thread or a player's messages: {cause}. I am still trying, and no round closes meanwhile.",
        game,
        cause = own(cause)
    ))
}

pub fn job_stuck(game: GameId) -> Message {
    trouble(text!(
        "Game {game} is held up by a fault on my side that keeps coming back. I am still trying, and no move is lost. My host needs to look at my log.",
        game
    ))
}

pub fn post_dropped(game: GameId, cause: &str) -> Message {
    let mut text =
        text!("I couldn't make one of game {game}'s posts, and have set it aside.", game);
    text.add(own(cause));
    text.add(text!("Nothing else is lost: `!log #{game}` shows what happened.", game));
    trouble(text)
}

pub fn tournament_stuck(id: TournamentId) -> Message {
    trouble(text!(
        "Tournament {id} is held up by a fault on my side that keeps coming back. I am still trying, and its games go on. My host needs to look at my log.",
        id
    ))
}

pub fn venue_lost(id: TournamentId, cause: &str) -> Message {
    let mut text = text!("I can't post in tournament {id}'s thread.", id);
    text.add(own(cause));
    text.add(text!("Its games go on, and `!standings {id}` shows the results anywhere.", id));
    trouble(text)
}

pub fn inboxes_closed(people: &[PersonId], mend: &'static str) -> Message {
    let who = pings(people.iter().copied());
    trouble(text!(
        "{who}, I can no longer read your private messages, so only what I had already confirmed counts. {mend}",
        who,
        mend
    ))
}

/// `why` is the platform's own sentences.
pub fn barred(why: &'static str) -> Message {
    trouble(text!("I can't start private conversations. {why} Games go on meanwhile.", why))
}

pub fn not_the_players_fault() -> Text {
    text!(
        "That is a fault on my side, and the moderators know. You can play with the Move button on each round's post."
    )
}

pub fn letter_is_waiting(person: PersonId) -> Message {
    let text = text!(
        "{who}, your game has begun here. My private message to you is on its way.",
        who = Span::Ping(person)
    );
    Message::new(Kind::Started, text)
}

/// `cause` and `mend`, the fix, are the platform's own words.
pub fn silenced(cause: &'static str, until: Time, mend: &'static str) -> Message {
    let mut text =
        text!("My posts are waiting until {until}, as {cause}.", until = Span::Date(until), cause);
    text.add("Nothing is lost, and no round opens before its post is up.");
    text.add(mend);
    trouble(text)
}

pub fn too_long_for_private() -> Text {
    text!("That is too long to send in private here. Ask in the game's thread.")
}

pub fn picture_failed() -> Text {
    text!("I couldn't make the picture for this. `!board text` shows the position.")
}

/// Posted in the channels where games are opened, as the threads of games opened since the backup
/// are unknown.
pub fn restored(saved: Time) -> Message {
    trouble(text!(
        "My host has restored a backup from {date}. Games and tournaments that were opened after that are lost, unless I say that I have opened them again. `!games` and `!tournaments` list what there is.",
        date = Span::Date(saved)
    ))
}
