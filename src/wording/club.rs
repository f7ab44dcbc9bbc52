//! Referee calls, vacations, waiting lists and ratings.

use super::look::MOST_LINES;
use super::phrases::{by, counted, list, own, period, pings, quote, thread, timing, unit};
use super::seating::offer_button;
use super::{Kind, Message, Span, Text, text};
use crate::club::{Call, Rank, Shortfall, Standing};
use crate::game::{GameId, PersonId, RuleSet, Table};
use crate::rules::Seat;
use crate::time::{Period, Time};

fn info(text: Text) -> Message {
    Message::new(Kind::Info, text)
}

fn name(rules: RuleSet) -> &'static str {
    match rules {
        RuleSet::Fractional => "Fractional Go",
        RuleSet::Classic => "ordinary Go",
    }
}

fn call_line(call: &Call) -> Text {
    let mut text = match call.person {
        Some(person) => {
            text!("{} calls a referee to game {}, in {}.", person, call.game, thread(call.game))
        }
        None => text!(
            "Game {}, in {}, needs a referee: its count wasn't agreed twice.",
            call.game,
            thread(call.game)
        ),
    };
    text.add(call.reason.as_deref().map(quote));
    text
}

/// For the moderators.
pub fn call(table: &Table, call: &Call) -> Message {
    let mut text = text!("**Moderators:** {}", call_line(call));
    let played = counted(table.rounds_played, unit(table));
    text.line(text!("It has had {}, and its players are {}.", played, list(table.people())));
    text.line(if table.is_under_way() {
        timing(table)
    } else {
        text!("It isn't being played now.")
    });
    if table.awaits_referee() {
        let mark = text!(
            "`!dead #{} POINT` and `!alive #{} POINT` change the marks",
            call.game,
            call.game
        );
        text.line(text!(
            "To rule: {}, and `!declare count #{}` counts without the marked stones.",
            mark,
            call.game
        ));
        return Message::new(Kind::Trouble, text);
    }
    text.line(text!(
        "The call stays in `!calls` until one of you rules, or says `!answer #{} TEXT`.",
        call.game
    ));
    Message::new(Kind::Trouble, text)
}

pub fn called(game: GameId, censored: bool) -> Message {
    let mut text = text!("I have called the moderators to game {}. A call stops no clock.", game);
    text.add(censored.then(|| {
        text!("I left out of your reason whatever might be a move, as moderators often play.")
    }));
    info(text)
}

pub fn already_called(game: GameId) -> Text {
    text!(
        "You already have several calls open in game {}. They stay listed until a moderator answers.",
        game
    )
}

pub fn calls(calls: &[Call]) -> Message {
    let mut text = if calls.is_empty() {
        text!("No call for a referee is open.")
    } else {
        text!("**Open calls for a referee**")
    };
    for call in calls.iter().take(MOST_LINES) {
        text.line(text!("- {}: {}", Span::Date(call.at), call_line(call)));
    }
    text.line((calls.len() > MOST_LINES).then(|| text!("- and {} more", calls.len() - MOST_LINES)));
    info(text)
}

pub fn no_call(game: GameId) -> Text {
    text!("Game {} has no player's call to answer. `!calls` lists them.", game)
}

pub fn answered(moderator: PersonId) -> Text {
    text!("Moderator {} answered the call for a referee.", moderator)
}

pub fn answer(moderator: PersonId, callers: Vec<PersonId>, words: &str) -> Message {
    let mut text = text!("{} {}", answered(moderator), quote(words));
    text.add(pings(callers));
    Message::new(Kind::Moderator, text)
}

pub fn vacation(until: Option<Time>, left: Period, stopped: Option<&[GameId]>) -> Message {
    let mut text = match until {
        Some(until) => text!("You are on vacation until {}.", by(until)),
        None => text!("You aren't on vacation."),
    };
    text.add(text!("You have {} left this year.", period(left)));
    text.line(match stopped {
        None => text!("`>vacation 5d` takes five days. Days can be added, but not taken back."),
        Some([]) => text!("A game that starts meanwhile waits for you, unless it has `vacation=off`."),
        Some(games) => {
            let games = list(games.iter().map(|&game| text!("game {}", game)));
            text!("Standing still until then, with no moves from you: {}. Games with `vacation=off` go on.", games)
        }
    });
    info(text)
}

pub fn vacation_stops_nothing() -> Text {
    text!(
        "None of your games stands still for a vacation, so I have taken no days. Ask a moderator to `!pause` a game, or `!leave` it to a substitute."
    )
}

pub fn vacation_too_short() -> Text {
    text!("A vacation lasts at least an hour, as in `>vacation 5d`.")
}

pub fn vacation_too_long(shortfall: Shortfall) -> Text {
    let year = i64::from(shortfall.year);
    text!(
        "That needs more vacation than you have: {} left in {}. Ask for less.",
        period(shortfall.left),
        year
    )
}

pub fn queued(person: PersonId, rules: RuleSet, waiting: usize, needed: usize) -> Message {
    let line =
        text!("{} is in line for {}: {} of {} players.", person, name(rules), waiting, needed);
    info(text!(
        "{} I'll write in private when the game starts, or a seat falls empty. `!unqueue` leaves the line.",
        line
    ))
}

pub fn already_queued(rules: RuleSet, place: usize) -> Text {
    text!("You are already number {} in line for {}. `!unqueue` leaves it.", place, name(rules))
}

pub fn unqueued() -> Message {
    info(text!("You have left the waiting list. `!queue` joins it again."))
}

pub fn not_queued() -> Text {
    text!("You aren't on a waiting list. `!queue` joins one.")
}

/// For someone on the waiting list.
pub fn seat_offer(table: &Table, seat: Seat) -> Message {
    let played = counted(table.rounds_played, unit(table));
    let mut text =
        text!("While you wait: {} is empty in game {}, after {}.", seat, table.id, played);
    text.add(text!(
        "If you'd like it, say `!join {}` in {}. The first to ask gets it.",
        seat,
        thread(table.id)
    ));
    Message::new(Kind::Seat, text).with_buttons(offer_button(table, seat))
}

fn rank(standing: Standing) -> Text {
    text!("{} ({})", own(Rank::of(standing.rating)), standing.rating)
}

fn results(standing: Standing) -> Text {
    text!("{} won, {} lost, {} tied", standing.wins, standing.losses, standing.ties)
}

pub fn rating(
    person: Option<PersonId>,
    is_own: bool,
    standings: &[(RuleSet, Standing)],
) -> Message {
    if standings.is_empty() && !is_own {
        return info(text!("They have no rating here yet."));
    }
    let Some(person) = person.filter(|_| !standings.is_empty()) else {
        return info(text!(
            "No rating here yet. Ratings start at 0, and before a first rated game `!rank 15k` declares up to 10 kyu."
        ));
    };
    let mut text = text!("{}:", person);
    for &(rules, standing) in standings {
        text.line(text!("- In {}, **{}**: {}.", name(rules), rank(standing), results(standing)));
        let rounds = counted(standing.rounds, "round");
        text.add(
            (rules == RuleSet::Fractional)
                .then(|| text!("Missed {} of {}.", standing.missed, rounds)),
        );
    }
    info(text)
}

/// Each list is in order, the strongest first.
pub fn ratings(lists: &[(RuleSet, Vec<(PersonId, Standing)>)]) -> Message {
    const MOST_PLAYERS: usize = 25;
    let mut text = Text::default();
    for (rules, list) in lists.iter().filter(|(_, list)| !list.is_empty()) {
        text.paragraph(text!("**Ratings in {}**", name(*rules)));
        for &(person, standing) in list.iter().take(MOST_PLAYERS) {
            text.line(text!("- {}, {}: {}", person, rank(standing), results(standing)));
        }
        text.line(
            (list.len() > MOST_PLAYERS).then(|| text!("- and {} more", list.len() - MOST_PLAYERS)),
        );
    }
    info(if text.is_empty() {
        text!("Nobody has a rating here yet. They come with the first finished game.")
    } else {
        text
    })
}

pub fn rank_set(
    moderator: Option<PersonId>,
    person: PersonId,
    rules: &[RuleSet],
    rating: u32,
) -> Message {
    let rank = rank(Standing { rating, ..Standing::default() });
    let games = list(rules.iter().map(|&it| name(it)));
    info(match moderator {
        None => text!("{} is now {} in {}, by their own word.", person, rank, games),
        Some(by) => text!("Moderator {} made {} {} in {}.", by, Span::Ping(person), rank, games),
    })
}

pub fn rank_needs_moderator() -> Text {
    text!(
        "You can declare your own rank, up to {}, before your first rated game, unless a moderator has set it. Any other needs a moderator.",
        own(Rank::DECLARABLE)
    )
}

pub fn say_it_in_public() -> Text {
    text!("A moderator sets a rank in public, so that everyone can see it. Say it in a channel.")
}
