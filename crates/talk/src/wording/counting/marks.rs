//! What is at stake in the marks, and what becomes of them if not everyone accepts.

use crate::wording::phrases::{deadline_of, list, margin, picture, pings, points, scene, thread};
use crate::wording::{Kind, Message, Text, text};
use draw::Overlay;
use game::{MarksNeed, Table};
use rules::{Point, Team};

/// "Black would win by 5 points", if those stones were dead.
fn outcome(table: &Table, dead: &[Point]) -> Text {
    let (count, compensation) = (table.count_without(dead), table.settings.compensation());
    match compensation.leader(&count) {
        Some(side) => text!("{side} would win by {by}", side, by = margin(&count, compensation)),
        None => text!("it would be a tie"),
    }
}

/// Tells someone who passes how the game would end if play stopped.
pub fn if_play_stops(table: &Table) -> Text {
    text!(
        "Stones left on the board count unless they are agreed dead. As it stands, {outcome}.",
        outcome = outcome(table, &[])
    )
}

/// The result with the stones that anyone says are dead, with each team's alone, and with none.
pub fn stakes(table: &Table) -> Text {
    let dead = Vec::from_iter(table.said_to_be_dead());
    let mut text = text!(
        "With {stones} dead, {by_marks}.",
        stones = points(&dead),
        by_marks = outcome(table, &dead)
    );
    let (black, white): (Vec<_>, _) =
        dead.iter().partition(|&&it| table.position.at(it).contains(Team::Black.colour()));
    if !black.is_empty() && !white.is_empty() {
        for theirs in [black, white] {
            let (stones, by_marks) = (points(&theirs), outcome(table, &theirs));
            text.add(text!("With only {stones} dead, {by_marks}.", stones, by_marks));
        }
    }
    text.add(text!("With every stone alive, {as_it_stands}.", as_it_stands = outcome(table, &[])));
    text
}

/// What becomes of a dispute that no moderator settles.
pub fn with_no_ruling(table: &Table) -> &'static str {
    match table.unopposed_marks().is_empty() {
        true => "With no ruling or agreement in time, every stone counts.",
        false => "With no ruling or agreement in time, only the marks that nobody opposes stand.",
    }
}

/// What happens when the time for counting runs out.
pub fn after_the_deadline(table: &Table) -> &'static str {
    match table.settings.marks {
        _ if table.awaits_referee() => with_no_ruling(table),
        _ if table.turns.is_some_and(|turns| !turns.resumed) => "After that play resumes, once.",
        MarksNeed::Unopposed => {
            "After that the marks stand, unless the team that they count against has opposed them."
        }
        MarksNeed::All if table.settings.rules.takes_turns() => "After that I call a referee.",
        MarksNeed::All => {
            "After that the marks are dropped, and the board is counted as it stands."
        }
    }
}

pub fn unanswered(teams: &[Team]) -> Text {
    text!(
        "Time ran out with no answer from {teams} to marks that decide the game, so counting stays open for one more round.",
        teams = list(teams.iter().copied())
    )
}

/// Follows [`unanswered`], in the thread.
pub fn last_call(table: &Table, teams: &[Team]) -> Text {
    let mut text = stakes(table);
    let people = teams.iter().flat_map(|&team| table.people_of(team));
    let people = if table.is_crowd() { list(teams.iter().copied()) } else { pings(people) };
    text.line((!people.is_empty()).then(|| {
        text!("{people}: say `!accept`, or oppose the marks with `!alive` and a point.", people)
    }));
    text.line(deadline_of(table, "Counting"));
    text.add(if table.awaits_referee() {
        with_no_ruling(table)
    } else {
        "After that the marks stand."
    });
    text
}

/// The private warning for each player of a team that would lose by its silence.
pub fn at_stake(table: &Table) -> Message {
    let (game, place) = (table.id, thread(table.id));
    let mut text = text!(
        "**Game {game} is about to be decided** by stones that are marked dead, and your team hasn't answered.",
        game
    );
    text.add(stakes(table));
    text.paragraph(text!(
        "If the marks are right, say `!accept` in {place}. If not, say `!alive` and a point there, or `!continue`.",
        place
    ));
    text.line(deadline_of(table, "Counting"));
    text.add("If your team says nothing by then, the marks stand.");
    let scene = scene(table, "provisional count", Overlay::Count { dead: table.dead() });
    Message::new(Kind::Reminder, text).with(picture(table, "provisional-count", scene))
}

/// Follows the news that a referee is called.
pub fn awaiting_ruling(table: &Table) -> Text {
    let mut text = stakes(table);
    text.line(text!("You can still agree, with `!accept`."));
    text.add(deadline_of(table, "Counting"));
    text.add(after_the_deadline(table));
    text
}
