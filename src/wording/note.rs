//! What one person is told about a game, in private.

use super::phrases::{
    by, how_to_sub, list, open_until, picture, position_after, scene, team, thread, timing, unit,
};
use super::round::consequence;
use super::{Kind, Message, Span, Text, text};
use crate::game::{Caution, Holder, Note, PersonId, Progress, Reminder, Table};
use crate::render::Overlay;
use crate::rules::{Move, Seat};

/// What a private message depends on, beside the game.
#[derive(Debug, Clone, Copy)]
pub struct Reader {
    /// They must name the game when they write.
    pub has_other_games: bool,
    /// What else a new player needs to know on their platform.
    pub caveat: &'static str,
}

impl Reader {
    fn prefix(self, table: &Table) -> Text {
        if self.has_other_games { text!("#{} ", table.id) } else { Text::default() }
    }
}

pub fn write(table: &Table, note: &Note, reader: Reader) -> Message {
    let (game, round) = (table.id, table.round_number());
    let (kind, text) = match *note {
        Note::Stored { seat, play, replaces, missed_last, caution: warned } => {
            let mut text = Text::default();
            if missed_last {
                let late = table.rounds_played;
                text.line(text!(
                    "That was too late for round {}, so it is stored for round {}.",
                    late,
                    round
                ));
            }
            let instead =
                replaces.filter(|&old| old != play).map(|old| text!(", in place of {}", old));
            text.line(text!(
                "Game {}, round {}: your move for {} is **{}**{}.",
                game,
                round,
                seat,
                play,
                instead
            ));
            text.line(text!("The round {}", open_until(table)));
            text.add(text!(
                "To change your move, send another, or `>{}withdraw`.",
                reader.prefix(table)
            ));
            text.paragraph(caution(table, play, warned));
            let player = table.holder(seat).ok().and_then(Holder::person);
            let mut covered = player.map(|person| table.covered_by(person)).unwrap_or_default();
            covered.retain(|&seat| table.lock(seat).is_none());
            text.paragraph(covered.first().map(|&other| {
                text!(
                    "That is for your own seat, and locks nothing for {}. {}",
                    other,
                    how_to_sub(table, other)
                )
            }));
            let scene = scene(
                table,
                &format!("your move in round {round}"),
                Overlay::Pending { seat, play },
            );
            return Message::new(Kind::Accepted, text).with(picture(table, "your-move", scene));
        }
        Note::Waiting(seat) => {
            let seated = text!("You have {} in game {}, in {}.", seat, game, thread(game));
            (Kind::Lobby, text!("{} I'll write again when it starts.", seated))
        }
        Note::Unseated(seat) => (
            Kind::Seat,
            text!(
                "You no longer play {} in game {}. What happened is in {}.",
                seat,
                game,
                thread(game)
            ),
        ),
        Note::Welcome(seat) => (Kind::Started, welcome(table, seat, reader)),
        Note::Withdrawn(play) => {
            let gone = text!(
                "Game {}, round {}: {} is withdrawn, and you have no move.",
                game,
                round,
                play
            );
            (Kind::Withdrawn, text!("{} The round {}", gone, open_until(table)))
        }
        Note::NothingToWithdraw => {
            let none = text!("You have no move to withdraw in game {}.", game);
            (Kind::Refused, text!("{} {}", none, how_to_move(table, reader)))
        }
        Note::NothingToUnvote => {
            (Kind::Refused, text!("You have no vote to take back. `!status` shows the votes."))
        }
        Note::Discarded(seat) => {
            let text =
                text!("Your move for {} in game {} is discarded, and won't be played.", seat, game);
            (Kind::Withdrawn, text)
        }
        Note::Played(play) => {
            let number = table.rounds_played;
            (
                Kind::Accepted,
                text!(
                    "Game {}, move {}: you played **{}**. It is in {}.",
                    game,
                    number,
                    play,
                    thread(game)
                ),
            )
        }
        Note::Reminder(reminder) => (Kind::Reminder, remind(table, reminder, reader)),
    };
    Message::new(kind, text)
}

fn welcome(table: &Table, seat: Seat, reader: Reader) -> Text {
    let mut text = text!("Welcome to **game {}**, in {}.", table.id, thread(table.id));
    let example =
        if table.settings.size.width().min(table.settings.size.height()) < 4 { "A1" } else { "D4" };
    let (pass, example) =
        (text!("`>{}pass`", reader.prefix(table)), text!("`>{}{}`", reader.prefix(table), example));
    match seat.second() {
        Some(second) => {
            let (side, rival) = (team(seat.team()), seat.opposite());
            text.add(text!("You play **{}**: your stones are {} for your team, and {}, which you share with {}.", seat, side, second, rival));
            text.line(text!("Each round, send me a point here, such as {}, or {}.", example, pass));
            text.add(text!(
                "It stays secret until the deadline, and you can change it by sending another."
            ));
            text.add(text!("Editing or deleting a message changes nothing."));
        }
        None => {
            text.add(text!("You play **{}**.", team(seat.team())));
            text.line(text!(
                "On your turn, send me a point here, such as {}, or {}. It is played at once.",
                example,
                pass
            ));
        }
    }
    text.add(
        reader
            .has_other_games
            .then(|| text!("You have other games, so always name the game first.")),
    );
    text.add(reader.caveat);
    text.paragraph(timing(table));
    let locked = table
        .lock(seat)
        .map(|lock| text!("A substitute has locked {} for your seat this round.", lock.play));
    text.line(locked);
    text
}

fn how_to_move(table: &Table, reader: Reader) -> Text {
    text!(
        "Send me a point, as `>{}move POINT`, or `>{}pass`.",
        reader.prefix(table),
        reader.prefix(table)
    )
}

fn remind(table: &Table, reminder: Reminder, reader: Reader) -> Text {
    let mut text = text!("Game {}: {}", table.id, awaited(table, reminder));
    text.line(match reminder {
        Reminder::Move(_) => how_to_move(table, reader),
        Reminder::Sub { seat, .. } => {
            text!("Post it in {} with `!sub {} POINT`.", thread(table.id), seat)
        }
        Reminder::Count => text!("Say `!accept` or `!continue` in {}.", thread(table.id)),
    });
    text
}

fn awaited(table: &Table, reminder: Reminder) -> Text {
    let (unit, number) = (unit(table), table.round_number());
    match reminder {
        Reminder::Move(seat) => text!(
            "you haven't moved for {} yet, and {} {} {}",
            seat,
            unit,
            number,
            open_until(table)
        ),
        Reminder::Sub { seat, cut_off } => {
            text!("your move as substitute for {} is due by {}.", seat, by(cut_off))
        }
        Reminder::Count => {
            text!("you haven't voted on the count, and counting {}", open_until(table))
        }
    }
}

/// What a move could repeat.
pub(super) fn caution(table: &Table, play: Move, caution: Caution) -> Text {
    match (play, caution) {
        (_, Caution::None) => Text::default(),
        (Move::Pass, Caution::Unchanged(repeat) | Caution::Repeats(repeat)) => {
            let when = match table.stops_at(repeat) {
                true => text!("play stops"),
                false => text!(
                    "the position repeats. Once it has stood {} times, play stops",
                    table.settings.repeats
                ),
            };
            text!("If nobody changes the board, {}, and dead stones left on it will count.", when)
        }
        (Move::Play(point), Caution::Unchanged(repeat)) => {
            let then = consequence(table, repeat);
            text!(
                "**Take care:** by itself, {} is a suicide that leaves the board as it is, so the position could repeat. {}",
                point,
                then
            )
        }
        (Move::Play(point), Caution::Repeats(repeat)) => {
            let (back, then) = (position_after(table, repeat.round), consequence(table, repeat));
            text!(
                "**Take care:** {} is part of a repeat that would bring back {}. {}",
                point,
                back,
                then
            )
        }
    }
}

/// What the thread is told if a note can't be delivered. It says nothing of any move.
pub fn undelivered(
    table: &Table,
    person: PersonId,
    note: &Note,
    mend: &'static str,
) -> Option<Message> {
    let who = Span::Ping(person);
    let cannot = text!("I can't write to you in private. {}", mend);
    let shown = table.settings.progress == Progress::Shown;
    let (kind, text) = match note {
        Note::Waiting(_) | Note::Welcome(_) => (Kind::Trouble, text!("{}, {}", who, cannot)),
        Note::Reminder(Reminder::Move(_)) if !shown => return None,
        Note::Reminder(reminder) => {
            (Kind::Reminder, text!("{}, {} {}", who, awaited(table, *reminder), cannot))
        }
        Note::Stored { .. } if shown => {
            (Kind::Trouble, text!("{}, your move is stored, but {}", who, cannot))
        }
        _ => return None,
    };
    Some(Message::new(kind, text))
}

/// Reminds someone what still counts in each of their games, after a refusal or an edit.
pub fn standing(moves: &[(&Table, Option<Move>)]) -> Text {
    let in_game = |&(table, play): &(&Table, Option<Move>)| match play {
        Some(play) => text!("**{}** in game {}, round {}", play, table.id, table.round_number()),
        None => text!("none yet in game {}, round {}", table.id, table.round_number()),
    };
    match moves {
        [] => Text::default(),
        [(table, None)] => {
            text!("You have no move yet in game {}, round {}.", table.id, table.round_number())
        }
        _ if moves.iter().all(|(_, play)| play.is_none()) => {
            text!("You have no move yet in any of your games.")
        }
        [_] => text!("Your move is still {}.", list(moves.iter().map(in_game))),
        _ => text!("Your moves are still: {}.", list(moves.iter().map(in_game))),
    }
}
