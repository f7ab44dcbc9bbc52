//! Referee calls, vacations, waiting lists and ratings.

pub mod tournament;

use super::counting::marks;
use super::phrases::{
    and_more, by, counted, list, own, pings, points, quote, rounds_played, some, tallies, thread,
    timing,
};
use super::seats::seating::offer_button;
use super::{Kind, Message, Span, Text, text};
use game::club::{Call, RESULTS_FOR_A_RANK, Rank, Standing};
use game::time::{Period, Time};
use game::{GameId, PersonId, RuleSet, Shortfall, Table, TournamentId, Wait};
use rules::Seat;

fn info(text: Text) -> Message {
    Message::new(Kind::Info, text)
}

fn call_line(call: &Call) -> Text {
    let (game, place) = (call.game, thread(call.game));
    let mut text = match call.person {
        Some(who) => text!("{who} calls a referee to game {game}, in {place}.", who, game, place),
        None => {
            text!("Game {game}, in {place}, needs a referee: its count isn't agreed.", game, place)
        }
    };
    text.add(call.reason.as_deref().map(quote));
    text
}

/// For the moderators.
pub fn call(table: &Table, call: &Call) -> Message {
    let (game, played, players) = (call.game, rounds_played(table), list(table.people()));
    let mut text = text!("**Moderators:** {call}", call = call_line(call));
    text.line(text!("It has had {played}, and its players are {players}.", played, players));
    text.line(if table.is_under_way() {
        timing(table)
    } else {
        "It isn't being played now.".into()
    });
    text.line(if table.awaits_referee() {
        text!("{stakes}\nTo rule: `!dead #{game}` and `!alive #{game}`, with points, change the marks, and `!declare marks #{game}` counts without the marked stones. {otherwise}", stakes = marks::stakes(table), otherwise = marks::with_no_ruling(table), game)
    } else if call.person.is_none() {
        let (marks, votes) = (points(&table.dead()), tallies(table));
        text!("Marked dead: {marks}. {votes}\nUnless everyone accepts in time, those stones count as alive. `!declare marks #{game}` makes the marks stand.", marks, votes, game)
    } else {
        text!("The call stays in `!calls` until one of you rules, or replies with `!answer #{game}`.", game)
    });
    Message::new(Kind::Trouble, text)
}

pub fn called(game: GameId, censored: bool) -> Message {
    let mut text =
        text!("I have called the moderators to game {game}. A call stops no clock.", game);
    if censored {
        text.add("I left out of your reason whatever might be a move, as moderators often play.");
    }
    info(text)
}

pub fn already_called(game: GameId) -> Text {
    text!(
        "Several calls of yours are already open in game {game}. They stay listed until a moderator answers.",
        game
    )
}

/// `calls` are the first of `total`.
pub fn calls(calls: &[Call], total: usize) -> Message {
    if calls.is_empty() {
        return info(text!("No call for a referee is open."));
    }
    let mut text = text!("**Open calls for a referee**");
    for call in calls {
        text.line(text!("- {date}: {call}", date = Span::Date(call.at), call = call_line(call)));
    }
    text.line(and_more(calls.len(), total));
    info(text)
}

pub fn no_call(game: GameId) -> Text {
    text!("Game {game} has no player's call to answer. `!calls` lists them.", game)
}

pub fn answered(moderator: PersonId) -> Text {
    text!("Moderator {moderator} answered the call for a referee.", moderator)
}

pub fn answer(moderator: PersonId, callers: Vec<PersonId>, words: &str) -> Message {
    let mut text = answered(moderator);
    text.add(quote(words));
    text.add(pings(callers));
    Message::new(Kind::Moderator, text)
}

fn on_vacation(until: Option<Time>, left: Period) -> Text {
    let mut text = match until {
        Some(until) => text!("You are on vacation until {end}.", end = by(until)),
        None => text!("You aren't on vacation."),
    };
    text.add(text!("You have {left} left this year.", left));
    text
}

pub fn vacation_left(until: Option<Time>, left: Period) -> Message {
    let mut text = on_vacation(until, left);
    text.line(text!("`>vacation 5d` takes five days. Days can be added, but not taken back."));
    info(text)
}

pub fn vacation_taken(until: Time, left: Period, waits: &[(GameId, Wait)], now: Time) -> Message {
    if until <= now {
        return info(text!(
            "That reached me late, so your vacation is already over, at {end}. It counts from when you sent it. You have {left} left this year.",
            end = Span::Date(until),
            left
        ));
    }
    let mut text = on_vacation(Some(until), left);
    let (stopped, others): (Vec<_>, Vec<_>) = waits.iter().partition(|it| it.1 == Wait::Whole);
    let games = some(stopped.iter().map(|&(game, _)| text!("game {game}", game)), 15);
    text.line(match stopped[..] {
        [] => text!("A game that starts meanwhile waits for you, unless it has `vacation=off`."),
        _ => text!("Standing still until then, with no moves from you: {games}. Games with `vacation=off` go on.", games),
    });
    for (game, wait) in others {
        text.line(match wait {
            Wait::Until(end) if end <= now => text!("Game {game} doesn't wait: your seat there has no days left this year.", game),
            Wait::Until(end) => text!("Game {game} goes on at {end}, when your seat there has used its 30 days for the year.", game, end = by(end)),
            _ => text!("Game {game}'s deadline had already passed. If it goes on, it waits for you.", game),
        });
    }
    info(text)
}

pub fn vacation_stops_nothing(first: Option<&(GameId, Wait)>, now: Time) -> Text {
    match first.copied() {
        Some((game, Wait::Until(end))) => text!(
            "A seat gets 30 days of vacation a year, whoever holds it, and yours in game {game} has {left} left. I have taken no days. Ask for less, or ask a moderator to `!pause` the game.",
            game,
            left = end - now
        ),
        Some((game, _)) => text!(
            "Game {game}'s deadline had already passed, so I have taken no days. If it goes on, ask again.",
            game
        ),
        None => text!(
            "None of your games stands still for a vacation, so I have taken no days. Ask the other players with `!propose pause 3d`, or a moderator for a `!pause`."
        ),
    }
}

pub fn vacation_too_short() -> Text {
    text!("A vacation lasts at least an hour, as in `>vacation 5d`.")
}

/// `start` is now, or the end of the vacation that this one would add to.
pub fn vacation_ends_too_soon(end: Time, start: Time) -> Text {
    let (end, start) = (Span::Date(end), Span::Date(start));
    text!(
        "{end} isn't an hour after {start}, so I have taken no days. Name a later date.",
        end,
        start
    )
}

pub fn vacation_too_long(Shortfall { year, left }: Shortfall) -> Text {
    text!(
        "That needs more vacation than you have: {left} left in {year}. Ask for less.",
        left,
        year = i64::from(year)
    )
}

pub fn queued(who: PersonId, rules: RuleSet, waiting: usize, needed: usize) -> Message {
    let rules = rules.in_a_sentence();
    info(text!(
        "{who} is in line for {rules}: {waiting} of {needed} players. I'll write in private when the game starts, or a seat falls empty. `!unqueue` leaves the line.",
        who,
        rules,
        waiting,
        needed
    ))
}

pub fn already_queued(rules: RuleSet, place: usize) -> Text {
    let rules = rules.in_a_sentence();
    text!("You are already number {place} in line for {rules}. `!unqueue` leaves it.", place, rules)
}

pub fn unqueued() -> Message {
    info(text!("You have left the waiting list. `!queue` joins it again."))
}

pub fn not_queued() -> Text {
    text!("You aren't on a waiting list. `!queue` joins one.")
}

/// For someone on the waiting list.
pub fn seat_offer(table: &Table, seat: Seat) -> Message {
    let (game, played, place) = (table.id, rounds_played(table), thread(table.id));
    let text = text!(
        "While you wait: {seat} is empty in game {game}, after {played}. If you'd like it, say `!join {seat}` in {place}. The first to ask gets it.",
        seat,
        game,
        played,
        place
    );
    Message::new(Kind::Seat, text).with_buttons(offer_button(table, seat))
}

fn rank(rating: u32) -> Text {
    text!("{rank} ({rating})", rank = own(Rank::of(rating)), rating)
}

fn rank_so_far(standing: Standing) -> Text {
    match standing.rank() {
        Some(_) => rank(standing.rating),
        None => text!("no rank yet ({rating})", rating = standing.rating),
    }
}

fn results(Standing { wins, losses, ties, .. }: Standing) -> Text {
    text!("{wins} won, {losses} lost, {ties} tied", wins, losses, ties)
}

pub fn rating(who: Option<PersonId>, is_own: bool, standings: &[(RuleSet, Standing)]) -> Message {
    let mut text = match who {
        Some(who) if !standings.is_empty() => text!("{who}:", who),
        _ if is_own => text!(
            "No rating here yet. Ratings start at 0, and before a first rated game `!rank 15k` declares up to 10 kyu."
        ),
        _ => text!("They have no rating here yet."),
    };
    for &(rules, standing) in standings {
        let (game, rank, results) =
            (rules.in_a_sentence(), rank_so_far(standing), results(standing));
        text.line(text!("- In {game}, **{rank}**: {results}.", game, rank, results));
        if rules.has_secret_moves() {
            let (missed, rounds) = (standing.missed, counted(standing.rounds, "round"));
            text.add(text!("Missed {missed} of {rounds}.", missed, rounds));
        }
    }
    let is_unranked = standings.iter().any(|(_, standing)| standing.rank().is_none());
    text.line(is_unranked.then(|| {
        text!(
            "A rank comes after {RESULTS_FOR_A_RANK} rated games, or from a moderator.",
            RESULTS_FOR_A_RANK
        )
    }));
    info(text)
}

/// The strongest players under one rule set, in order, and how many there are in all.
pub type Leaders = (RuleSet, Vec<(PersonId, Standing)>, usize);

pub fn ratings(lists: &[Leaders]) -> Message {
    let mut text = Text::default();
    for (rules, leaders, total) in lists.iter().filter(|(_, leaders, _)| !leaders.is_empty()) {
        text.paragraph(text!("**Ratings in {rules}**", rules = rules.in_a_sentence()));
        for &(who, standing) in leaders {
            let (rank, results) = (rank_so_far(standing), results(standing));
            text.line(text!("- {who}, {rank}: {results}", who, rank, results));
        }
        text.line(and_more(leaders.len(), *total));
    }
    if text.is_empty() {
        text = text!("Nobody has a rating here yet. They come with the first rated game.");
    }
    info(text)
}

pub fn still_rating() -> Text {
    text!("I am still working some results in, so ask again in a moment.")
}

pub fn noting_stale(mut ratings: Message, is_stale: bool) -> Message {
    if is_stale {
        ratings.text.paragraph(still_rating());
    }
    ratings
}

pub fn rank_set(
    moderator: Option<PersonId>,
    who: PersonId,
    rules: &[RuleSet],
    rating: u32,
) -> Message {
    let (rank, games) = (rank(rating), list(rules.iter().map(|&it| it.in_a_sentence())));
    info(match moderator {
        None => text!("{who} is now {rank} in {games}, by their own word.", who, rank, games),
        Some(by) => {
            let who = Span::Ping(who);
            text!("Moderator {by} made {who} {rank} in {games}.", by, who, rank, games)
        }
    })
}

pub fn rank_is_at_stake(tournament: TournamentId) -> Text {
    text!(
        "You have entered tournament {tournament}, which goes by its entrants' ranks. Until it has begun, a moderator who isn't playing must set them.",
        tournament
    )
}

pub fn rank_needs_moderator() -> Text {
    text!(
        "You can declare your own rank, up to {rank}, before your first rated game, unless a moderator has set it. Any other needs a moderator.",
        rank = own(Rank::DECLARABLE)
    )
}

pub fn say_it_in_public() -> Text {
    text!("A moderator sets a rank in public, so that everyone can see it. Say it in a channel.")
}
