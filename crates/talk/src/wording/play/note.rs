//! What one person is told about a game, in private.

use super::question::{self, OwnGame};
use super::{consent, repetition};
use crate::wording::counting::marks;
use crate::wording::live::signing;
use crate::wording::looking::own_games::your_seat;
use crate::wording::phrases::{
    by, deadline_of, example_point, how_to_sub, picture, round_name, scene, standstill_reasons,
    thread, timing,
};
use crate::wording::{Kind, Message, Private, Span, Text, away, club, text};
use draw::{Overlay, Scene, Window};
use game::{LONGEST_STANDSTILL, Note, PersonId, Progress, Reminder, Table};
use rules::{Move, Seat};

/// What a private message depends on, beside the game.
#[derive(Debug, Clone, Copy)]
pub struct Reader {
    pub person: PersonId,
    /// The reader must name the game in each command.
    pub has_other_games: bool,
    /// This and `lost_in_restore` are sentences supplied by the reader's platform.
    pub caveat: &'static str,
    pub lost_in_restore: &'static str,
    pub has_live_board: bool,
}

impl Reader {
    /// A private command as this reader must type it.
    fn command(self, table: &Table, line: &'static str) -> Text {
        match self.has_other_games {
            true => text!("`>#{game} {line}`", game = table.id, line),
            false => text!("`>{line}`", line),
        }
    }
}

pub fn write(table: &Table, note: &Note, reader: Reader) -> Private {
    let otherwise = undelivered(table, note, reader).map(|post| (table.id, post));
    Private { reader: reader.person, message: message(table, note, reader), otherwise }
}

fn message(table: &Table, note: &Note, reader: Reader) -> Message {
    let (game, round, place) = (table.id, table.round_number(), thread(table.id));
    let last = table.rounds_played;
    let (kind, text) = match *note {
        Note::Stored { seat, play, replaces, missed_last, caution } => {
            let late = text!(
                "That was too late for round {last}, so it is stored for round {round}.",
                last,
                round
            );
            let mut text = if missed_last { late } else { Text::default() };
            text.line(stored(table, seat, play, replaces));
            text.line(deadline_of(table, "The round"));
            let withdraw = reader.command(table, "withdraw");
            text.add(text!("To change your move, send another, or {withdraw}.", withdraw));
            text.paragraph(repetition::caution(table, play, caution));
            text.paragraph(still_to_cover(table, seat));
            text.paragraph(away::still_away(table, seat));
            let subtitle = format!("your move in round {round}");
            let scene = scene(table, &subtitle, Overlay::Pending { seat, play });
            // The banner names their seat, so it needs no legend.
            let window =
                play.point().and_then(|it| Window::on_large_board(table.settings.size, it));
            let scene = Scene { seats: Vec::new(), window, ..scene };
            return Message::new(Kind::Accepted, text).with(picture(table, "your-move", scene));
        }
        Note::Waiting(seat) => {
            let mut text = text!("You have {seat} in game {game}, in {place}.", seat, game, place);
            text.add("I'll write again when it starts.");
            (Kind::Lobby, text)
        }
        Note::Covered(seat) => (Kind::Refused, away::covered(table, seat)),
        Note::LeftOut => {
            let mut text = text!(
                "Game {game} has started without you, as the teams must be even, and you were the odd one out. I'm sorry.",
                game
            );
            text.add(text!(
                "I'll offer you the first seat that falls empty. You can follow it in {place}.",
                place
            ));
            (Kind::Seat, text)
        }
        Note::SeatIsFree(seat) => return club::seat_offer(table, seat),
        Note::Unseated(seat) => {
            let mut text = text!("You no longer play {seat} in game {game}.", seat, game);
            text.add(text!("What happened is in {place}.", place));
            (Kind::Seat, text)
        }
        Note::Welcome(seat) => (Kind::Started, welcome(table, seat, reader)),
        Note::Withdrawn(play) => {
            let mut text = text!(
                "Game {game}, round {round}: {play} is withdrawn, and you have no move.",
                game,
                round,
                play
            );
            text.add(deadline_of(table, "The round"));
            (Kind::Withdrawn, text)
        }
        Note::NothingToWithdraw => {
            let how = how_to_move(table, reader);
            (Kind::Refused, text!("You have no move to withdraw in game {game}. {how}", game, how))
        }
        Note::Restored { saved, play } => {
            let date = Span::Date(saved);
            let mut text =
                text!("My host has put game {game} back as it was at {date}.", game, date);
            text.add(reader.lost_in_restore);
            text.add(reader.has_live_board.then(signing::lost_in_restore));
            let moves_in_secret =
                table.settings.rules.has_secret_moves() && table.round().is_some();
            text.line(match play {
                Some(play) => text!("Your move for round {round} is now **{play}**. If you want another, send it again.", round, play),
                None if moves_in_secret => text!("You now have no move for round {round}. If I don't confirm one soon, send it again.", round),
                None => text!("`!status` in {place} shows how it stands.", place),
            });
            (Kind::Trouble, text)
        }
        Note::Discarded(seat)
            if table.round().is_some() && table.own_seat(reader.person) == Some(seat) =>
        {
            let mut text = text!(
                "Your move for {seat} in game {game} is discarded, as a moderator has reopened the round.",
                seat,
                game
            );
            text.add(text!("Look at {place}, and send your move again.", place));
            (Kind::Withdrawn, text)
        }
        Note::Discarded(seat) => (
            Kind::Withdrawn,
            text!(
                "Your move for {seat} in game {game} is discarded, and won't be played.",
                seat,
                game
            ),
        ),
        Note::Played(play) => {
            let text = text!("Game {game}, move {last}: you played **{play}**.", game, last, play);
            let mut text = text!("{text} It is in {place}.", text, place);
            text.line((play == Move::Pass).then(|| marks::if_play_stops(table)));
            (Kind::Accepted, text)
        }
        Note::NotRestored(play) => {
            let mut text = text!(
                "I can't put your **{play}** back in game {game}. It followed a move that the backup doesn't have and that I can't find again, such as the computer's.",
                play,
                game
            );
            text.add(text!("Play goes on from the board in {place}.", place));
            (Kind::Trouble, text)
        }
        Note::Recovered(play) => {
            let mut text = text!(
                "My host has lost the key to the secret moves of game {game}, so I have read your messages again.",
                game
            );
            text.line(match play {
                Some(play) => text!(
                    "Your move for round {round} is **{play}**. If you want another, send it.",
                    round,
                    play
                ),
                None => {
                    text!("I found no move of yours for round {round}, so please send one.", round)
                }
            });
            text.add(deadline_of(table, "The round"));
            (Kind::Trouble, text)
        }
        Note::MarksAtStake => return marks::at_stake(table),
        Note::DeclarationProposed => return consent::warning(table),
        Note::VoidForWantOfThread => {
            let text = text!(
                "Game {game} is **void**, as I haven't been able to use its thread for {LONGEST_STANDSTILL}. A moderator can still `!undo #{game}`, and then `!relocate {game}`.",
                game,
                LONGEST_STANDSTILL
            );
            (Kind::GameOver, text)
        }
        Note::Unanswered { question, standing, .. } => {
            let (person, question) = (reader.person, Some(question));
            return question::reminder(OwnGame { table, person, standing, question });
        }
        Note::Reminder(reminder) => {
            let mut text = remind(table, reminder, text!("Game {game}:", game));
            text.line(match reminder {
                Reminder::Move(_) => how_to_move(table, reader),
                Reminder::Sub { seat, .. } => {
                    text!("Post it in {place} with `!sub {seat}` and the point.", place, seat)
                }
                Reminder::EmptySeat(seat) => {
                    text!("To play it, say `!join {seat}` in {place}, and then move.", seat, place)
                }
                Reminder::Count if !table.dead().is_empty() => text!(
                    "Stones are marked dead. Say `!accept` in {place}, or oppose the marks there with `!alive` and a point, or `!continue`.",
                    place
                ),
                Reminder::Count => text!("Say `!accept` or `!continue` in {place}.", place),
            });
            (Kind::Reminder, text)
        }
    };
    Message::new(kind, text)
}

fn stored(table: &Table, seat: Seat, play: Move, old: Option<Move>) -> Text {
    let when = text!("Game {game}, round {round}", game = table.id, round = table.round_number());
    match old {
        Some(old) if old != play => text!(
            "{when}: your move for {seat} is **{play}**, in place of {old}.",
            when,
            seat,
            play,
            old
        ),
        _ => text!("{when}: your move for {seat} is **{play}**.", when, seat, play),
    }
}

/// Tells a seat's player, if they are also a substitute, that the other seat has no move yet.
fn still_to_cover(table: &Table, own: Seat) -> Option<Text> {
    let player = table.occupant(own).ok()?.person()?;
    let seat = table.covered_by(player).into_iter().find(|&seat| table.lock(seat).is_none())?;
    let how = how_to_sub(table, seat);
    Some(text!("That is for your own seat, and locks nothing for {seat}. {how}", seat, how))
}

fn welcome(table: &Table, seat: Seat, reader: Reader) -> Text {
    let (game, size) = (table.id, table.settings.size);
    let mut text = text!("Welcome to **game {game}**, in {place}.", game, place = thread(game));
    text.add(your_seat(seat));
    let point = example_point(size);
    let (point, pass) = (reader.command(table, point), reader.command(table, "pass"));
    text.line(match table.settings.rules.has_secret_moves() {
        true => text!(
            "Each round, send me a point here, such as {point}, or {pass}. It stays secret until the deadline, and you can change it by sending another. Editing or deleting a message changes nothing.",
            point, pass
        ),
        false => text!(
            "On your turn, send me a point here, such as {point}, or {pass}. It is played at once.",
            point, pass
        ),
    });
    if reader.has_other_games {
        text.add("You have other games, so always name the game first.");
    }
    text.add(reader.caveat);
    text.paragraph(timing(table));
    if let Some(play) = table.lock(seat).map(|lock| lock.play) {
        text.line(text!("A substitute has locked {play} for your seat this round.", play));
    }
    text
}

fn how_to_move(table: &Table, reader: Reader) -> Text {
    let pass = reader.command(table, "pass");
    match reader.has_other_games {
        true => text!("Send me a point after `#{game}`, or {pass}.", game = table.id, pass),
        false => text!("Send me a point, or {pass}.", pass),
    }
}

/// Says what a player has yet to do. `to` heads the sentence: the game in private, or the player's
/// name in public.
fn remind(table: &Table, reminder: Reminder, to: Text) -> Text {
    let (round, reasons) = (round_name(table, table.round_number()), standstill_reasons(table));
    match (reminder, table.deadline().map(by)) {
        _ if table.is_idle() => text!("{to} nobody has moved. {state}", to, state = timing(table)),
        (Reminder::Move(seat), Some(deadline)) => text!(
            "{to} you haven't moved for {seat} yet, and {round} is open until {deadline}.",
            to,
            seat,
            round,
            deadline
        ),
        (Reminder::Move(seat), None) => text!(
            "{to} you haven't moved for {seat} yet, and {round} is open, and the clock stands still {reasons}.",
            to,
            seat,
            round,
            reasons
        ),
        (Reminder::Sub { seat, cut_off }, _) => {
            let time = by(cut_off);
            text!("{to} your move as substitute for {seat} is due by {time}.", to, seat, time)
        }
        (Reminder::EmptySeat(seat), _) => text!(
            "{to} it is the turn of {seat}, on your team, and nobody has that seat. {until}",
            to,
            seat,
            until = deadline_of(table, "The turn")
        ),
        (Reminder::Count, Some(end)) => {
            text!("{to} you haven't voted on the count, and counting is open until {end}.", to, end)
        }
        (Reminder::Count, None) => text!(
            "{to} you haven't voted on the count, and counting is open, and the clock stands still {reasons}.",
            to,
            reasons
        ),
    }
}

/// What the thread is told if a note can't be delivered. It says nothing of any move.
fn undelivered(table: &Table, note: &Note, reader: Reader) -> Option<Message> {
    let (who, shown) = (Span::Ping(reader.person), table.settings.progress == Progress::Shown);
    let (kind, text) = match *note {
        // A crowd's thread would fill with these, and its players were told when they joined.
        Note::Reminder(_) | Note::Unanswered { .. } if table.is_crowd() => return None,
        Note::Welcome(_) if table.is_crowd() && !table.newcomers.contains(&reader.person) => {
            return None;
        }
        Note::Waiting(_) | Note::Welcome(_) => {
            (Kind::Trouble, text!("{who}, I can't write to you in private.", who))
        }
        // The thread mustn't be able to tell that a question is open.
        Note::Unanswered { covers, .. } => {
            return undelivered(table, &Note::Reminder(covers?), reader);
        }
        Note::Reminder(Reminder::Move(_)) if !shown => return None,
        Note::Reminder(reminder) => {
            let reminder = remind(table, reminder, text!("{who},", who));
            (Kind::Reminder, text!("{reminder} I can't write to you in private.", reminder))
        }
        Note::Stored { .. } if shown => (
            Kind::Trouble,
            text!("{who}, your move is stored, but I can't write to you in private.", who),
        ),
        _ => return None,
    };
    Some(Message::new(kind, text))
}
