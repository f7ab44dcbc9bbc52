//! A crowd's teams and votes, which are told in numbers and notify nobody.

use crate::wording::phrases::{button, counted, few, list, open_motion, vote_command};
use crate::wording::{Button, Text, Tone, text};
use game::{MISSES_UNTIL_INACTIVE, Motion, Serial, Stage, Table};
use rules::{Seat, Team};

/// "Black has 12 players and White has 11 players."
pub fn teams(table: &Table) -> Text {
    let of = |team: Team| {
        let (all, active) = (table.people_of(team).len(), table.active_people_of(team).len());
        let inactive = (active < all).then(|| text!(" ({active} active)", active));
        text!("{team} has {players}{inactive}", team, players = counted(all, "player"), inactive)
    };
    text!("{teams}.", teams = list(Team::BOTH.map(of)))
}

/// A line for each team, with its first few players. `moved` is who has moved, if that is shown.
pub fn status(table: &Table, moved: Option<&[Seat]>) -> Text {
    let mut text = teams(table);
    for team in Team::BOTH {
        let theirs = table.roster.iter().filter(|entry| entry.seat.team() == team);
        let who = few(theirs.filter_map(|entry| entry.occupant.person()));
        text.line((!who.is_empty()).then(|| text!("- {team}: {who}.", team, who)));
        let count = moved.map(|seats| seats.iter().filter(|seat| seat.team() == team).count());
        text.add(count.filter(|&it| it > 0).map(|count| text!("{count} moved so far.", count)));
    }
    let inactive = table.roster.iter().filter(|entry| !table.is_active(entry));
    let inactive = few(inactive.filter_map(|entry| {
        Some(text!("{who} ({seat})", who = entry.occupant.person()?, seat = entry.seat))
    }));
    text.line((!inactive.is_empty()).then(|| text!("Inactive: {inactive}.", inactive)));
    text
}

pub fn how_to_join(table: &Table) -> Text {
    let mut text = text!(
        "Anyone can `!join` or `!leave` at any time. A newcomer goes to the smaller team, and joining lets me write to you in private."
    );
    text.add(match table.settings.starts_with {
        Some(players) => text!(
            "Play starts once {players} have joined, or when {opener} says `!start`.",
            players,
            opener = table.opener
        ),
        None => text!("Play starts when {opener} says `!start`.", opener = table.opener),
    });
    text
}

/// It works on any post, for as long as the game lasts.
pub fn join_button(table: &Table) -> Option<Button> {
    let is_open = table.is_crowd() && table.ending().is_none();
    is_open.then(|| button(table, Serial::LOBBY, "join", "Join", Tone::Neutral))
}

/// "Black 3 of the 8 needed and White 5 of the 7 needed".
fn support(table: &Table, motion: Motion) -> Text {
    list(table.support(motion).into_iter().map(|it| {
        if it.votes > it.needed {
            return text!("{team} more than enough", team = it.team);
        }
        text!(
            "{team} {votes} of the {needed} needed",
            team = it.team,
            votes = it.votes,
            needed = it.needed
        )
    }))
}

pub fn tally(table: &Table, motion: Motion) -> Text {
    let (votes, vote) = (support(table, motion), vote_command(motion));
    text!(
        "Votes to {motion} (`!{vote}`): {votes}.",
        motion = open_motion(table, motion),
        vote,
        votes
    )
}

/// Follows the news of one vote.
pub fn so_far(table: &Table, motion: Motion) -> Text {
    let (votes, vote) = (support(table, motion), vote_command(motion));
    text!("So far: {votes}. `!{vote}` adds your vote.", votes, vote)
}

pub fn is_inactive(table: &Table) -> Text {
    let mut text = text!(
        "You have missed {MISSES_UNTIL_INACTIVE} rounds in a row, so you are inactive: you get no reminders, and have no vote.",
        MISSES_UNTIL_INACTIVE
    );
    text.add(match table.stage() {
        Stage::Counting => "That can change only if play goes on.",
        _ => "A move or a pass makes you active again.",
    });
    text
}

/// `most` is how many players the forum's limit on requests leaves room for.
pub fn capacity(most: usize) -> Text {
    text!("At this pace, the forum's limit on my requests can carry {most} players.", most)
}

pub fn over_capacity(most: usize) -> Text {
    text!(
        "{capacity} So I can't seat you yet. Try again when someone has left, or ask a moderator for longer rounds.",
        capacity = capacity(most)
    )
}

/// For a way of starting that gathers a set number of players.
pub fn opens_with_new() -> Text {
    text!(
        "Community Go is open to everyone, and unrated. `!new community` opens a game, and `!join` in its thread takes part."
    )
}
