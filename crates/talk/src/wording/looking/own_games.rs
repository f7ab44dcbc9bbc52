//! Answers about someone's own games. An answer may hold that person's move, so it is private.

use super::look::{self, damaged_line};
use crate::wording::phrases::{
    deadline_of, game_title, kind_of_game, list, occupant_name, thread, timing,
};
use crate::wording::play::question::{OwnGame, still_open};
use crate::wording::{Kind, Message, Private, Text, crowd, one_round, text};
use game::time::Time;
use game::{GameId, Occupant, PersonId, Phase, Resolved, Table};
use rules::{Seat, Team};

fn answer(reader: PersonId, games: &[OwnGame<'_>], each: impl Fn(&OwnGame<'_>) -> Text) -> Private {
    let mut text = Text::default();
    for game in games {
        text.paragraph(each(game));
    }
    text.line(still_open(games));
    Private::new(reader, Message::new(Kind::Info, text))
}

/// The deadline and the reader's move together, as whoever asks for one also wants the other.
pub fn my_round(reader: PersonId, games: &[OwnGame<'_>]) -> Private {
    answer(reader, games, |game| {
        let mut text = text!("**{title}**:", title = game_title(game.table));
        text.add(match game.table.phase {
            Phase::Lobby if game.table.is_crowd() => text!("It hasn't started yet."),
            Phase::Lobby => text!("It starts when its last seat is taken."),
            _ => timing(game.table),
        });
        text.line(own_move(game));
        text
    })
}

fn own_move(game: &OwnGame<'_>) -> Option<Text> {
    if let Some(locked) = game.locked() {
        return Some(locked);
    }
    // In a practice game, `timing` has already asked for a move.
    let is_asked = game.table.settings.practice && game.standing.is_none();
    (game.takes_their_move() && !is_asked).then(|| match game.standing {
        Some(play) => text!("Your move is **{play}**. To change it, send another.", play),
        None => text!("You have no move yet. Send me a point, or `>pass`."),
    })
}

pub fn my_seat(reader: PersonId, games: &[OwnGame<'_>]) -> Private {
    answer(reader, games, |&OwnGame { table, .. }| {
        let mut text = text!("**{title}**:", title = game_title(table));
        let Some(seat) = table.own_seat(reader).or(table.seats_of(reader).pop()) else {
            return text;
        };
        text.add(your_seat(seat));
        if table.is_crowd() {
            text.line(crowd::status(table, None));
            return text;
        }
        let players = |team: Team| {
            let roster = table.roster.iter().filter(|it| it.seat.team() == team && it.seat != seat);
            list(roster.map(|entry| match occupant_name(entry.occupant) {
                Some(who) => text!("{who} ({seat})", who, seat = entry.seat),
                None => text!("an empty seat ({seat})", seat = entry.seat),
            }))
        };
        let (mates, rivals) = (players(seat.team()), players(seat.team().other()));
        text.line((!mates.is_empty()).then(|| text!("On your team: {mates}.", mates)));
        text.line(text!("Against you: {rivals}.", rivals));
        text
    })
}

pub(crate) fn your_seat(seat: Seat) -> Text {
    let side = seat.team();
    match seat.second() {
        Some(colour) => text!(
            "You play **{seat}**: your stones are {side} for your team, and {colour}, which you share with {rival}.",
            seat,
            side,
            colour,
            rival = seat.opposite()
        ),
        None => text!("You play **{side}**.", side),
    }
}

/// `status`, asked in private. `last` is the last round.
pub fn status(
    game: OwnGame<'_>,
    moved: Option<&[Seat]>,
    last: Option<&Resolved>,
    now: Time,
) -> Private {
    let mut message = look::status(game.table, moved, now);
    let mut own = Text::from(last.and_then(|it| one_round::own_stone(game.table, it, game.person)));
    own.line(own_move(&game));
    let table = game.table;
    let is_inactive = table.is_under_way()
        && table.own_seat(game.person).is_some()
        && !table.active_people().contains(&game.person);
    own.line(is_inactive.then(|| crowd::is_inactive(table)));
    message.text.paragraph(own);
    message.text.line(still_open(&[game]));
    Private::new(game.person, message)
}

/// `games`, asked in private. The games that wait for the reader come first.
pub fn all(reader: PersonId, games: &[OwnGame<'_>], damaged: &[GameId]) -> Private {
    let mut text = match games.len() + damaged.len() {
        0 => text!(
            "You have no game going. Take a seat with `!join` in a game's thread, or open one with `!new`."
        ),
        _ => text!("**Your games**"),
    };
    let mut games: Vec<_> = games.iter().map(|game| (game, waits_for(game))).collect();
    games.sort_by_key(|(_, waits)| waits.is_none());
    for (game, waits) in games {
        let table = game.table;
        let (title, place, kind) = (game_title(table), thread(table.id), kind_of_game(table));
        let rivals =
            table.people().into_iter().filter(|&it| table.team_of(it) != table.team_of(reader));
        text.line(match list(rivals) {
            _ if table.settings.practice => text!("- {title}, {kind}.", title, kind),
            rivals if rivals.is_empty() || table.is_crowd() => {
                text!("- {title} in {place}, {kind}.", title, place, kind)
            }
            rivals => {
                text!("- {title} in {place}, {kind}, against {rivals}.", title, place, kind, rivals)
            }
        });
        text.add(state(table));
        text.add(game.standing.map(|play| text!("Your move is {play}.", play)));
        text.add(game.locked());
        text.add(waits.map(|what| text!("**It waits for {what}.**", what)));
    }
    for &game in damaged {
        text.line(damaged_line(game));
    }
    Private::new(reader, Message::new(Kind::Info, text))
}

fn state(table: &Table) -> Text {
    match table.phase {
        Phase::Lobby => text!("It is a lobby."),
        Phase::Playing(_) if !table.settings.rules.takes_turns() => {
            deadline_of(table, text!("Round {n}", n = table.round_number()))
        }
        _ => timing(table),
    }
}

/// What a game needs from its reader, if anything.
pub(crate) fn waits_for(game: &OwnGame<'_>) -> Option<Text> {
    let (table, person, mut wanted) = (game.table, game.person, Vec::new());
    let has_turn = table.to_move().is_some_and(|seat| {
        let is_free = table.occupant(seat) == Ok(Occupant::Empty);
        table.seats_of(person).contains(&seat)
            || is_free && table.team_of(person) == Some(seat.team())
    });
    let owes_a_move =
        table.round().is_some() && has_turn || game.takes_their_move() && game.standing.is_none();
    if game.question.is_some() {
        wanted.push(text!("your answer to my question"));
    } else if owes_a_move && !table.is_closed_to(person) {
        wanted.push(text!("your move"));
    }
    if table.cut_off().is_some_and(|time| time >= table.as_of) {
        let seats = table.covered_by(person).into_iter().filter(|&seat| table.lock(seat).is_none());
        wanted.extend(seats.map(|seat| text!("your move as substitute for {seat}", seat)));
    }
    let has_vote = table.ballots().iter().any(|ballot| {
        let has_chosen = ballot.motion.is_counting() && table.has_voted_on_count(person);
        table.electorate(ballot.motion).contains(&person)
            && !ballot.voters.contains_key(&person)
            && !has_chosen
    });
    wanted.extend(has_vote.then(|| text!("your vote")));
    (!wanted.is_empty()).then(|| list(wanted))
}
