//! No secret move shows anywhere before its round resolves.

use arbiter::internals::time::Time;

use super::Checked;
use crate::board::{Play, Point};
use crate::story::{Fact, GameHistory, Story, scan};
use crate::transcript::{Audience, JournalLine, Transcript};
use crate::world::{self, Dice, Plan, Twin};

/// A confirmed move, and the decision that was free to show it.
struct Secret<'s> {
    owner: &'s str,
    twin: Twin,
    revealed_by: Option<(i64, Time)>,
}

/// Runs the plan again with one pending move changed. Until its round resolves, everyone else
/// must see the same posts at the same times, and the host the same log. If it never does, as
/// when the move is replaced or discarded, that holds to the end.
pub fn twin_shows_the_same(plan: &Plan, story: &Story) -> Checked {
    let dice = &mut Dice::new(plan.seed);
    let secrets: Vec<_> = story.games.iter().flat_map(|history| secrets(history, dice)).collect();
    let Some(secret) = dice.any(secrets) else { return Ok(()) };
    let twin = world::run(&Plan { twin: Some(secret.twin), ..plan.clone() }).transcript;

    let [ours, theirs] = [story.transcript, &twin].map(|it| shown_to_others(it, &secret));
    let Twin { message, play, .. } = secret.twin;
    match (0..ours.len().max(theirs.len())).find(|&it| ours.get(it) != theirs.get(it)) {
        None => Ok(()),
        Some(it) => {
            let [ours, theirs] = [&ours, &theirs].map(|all| all.get(it).map_or("nothing", |it| it));
            Err(format!("if message {message} is {play:?}, then {ours}\nbecomes {theirs}"))
        }
    }
}

fn secrets<'s>(history: &'s GameHistory, dice: &mut Dice) -> Vec<Secret<'s>> {
    let mut secrets = Vec::new();
    for countdown in history.countdowns() {
        for step in countdown.during {
            let (Fact::Stored { play, seat, .. }, Audience::Person(owner)) =
                (&step.fact, &step.post.to)
            else {
                continue;
            };
            // The confirmation doesn't say which message it answers, so there must be only one.
            let mut asking = history.asked_for(owner, *play).filter(|(_, said)| said.at <= step.at);
            let (Some((message, said)), None) = (asking.next(), asking.next()) else { continue };
            let board = step.before.board();
            let plays = board.points().map(Play::At).chain([Play::Pass]);
            let other = dice.any(plays.filter(|it| it != play && board.allows(*it)));
            let (Some(other), None) = (other, &said.edit) else { continue };

            let is_played = match &countdown.closing.fact {
                Fact::Resolved { moves, .. } => moves.get(seat) == Some(play),
                _ => false,
            };
            let reveal = Some(countdown.closing).filter(|_| is_played);
            let twin = Twin { message, play: other, until: reveal.map_or(Time::MAX, |it| it.at) };
            secrets.push(Secret {
                owner,
                twin,
                revealed_by: reveal.and_then(|it| it.post.decided()),
            });
        }
    }
    secrets
}

fn shown_to_others(transcript: &Transcript, secret: &Secret) -> Vec<String> {
    let posts = &transcript.posts;
    let is_seen_by_others = |(at, line): &&(Time, JournalLine)| match line {
        JournalLine::Posted(index) if posts[*index].to == Audience::Person(secret.owner.into()) => {
            false
        }
        // At the moment of the reveal, only what was decided before it is compared.
        JournalLine::Posted(index) if *at == secret.twin.until => {
            posts[*index].decided().is_some_and(|decided| Some(decided) < secret.revealed_by)
        }
        JournalLine::Posted(_) | JournalLine::Logged(_) => *at < secret.twin.until,
        JournalLine::Said(_) | JournalLine::Aside(_) => false,
    };
    transcript.journal.iter().filter(is_seen_by_others).map(|it| transcript.describe(it)).collect()
}

/// Every call is sent in private and names a move, and moderators play too.
pub fn calls_give_nothing_away(story: &Story) -> Checked {
    for page in &story.pages {
        let calls = page.post.text.lines().filter(|line| line.contains(" calls a referee "));
        for [_, reason] in calls.filter_map(|line| scan(line, "{}“{}”")) {
            let has_move =
                reason.contains("pass") || Point::all_in(&reason.to_uppercase()).count() > 0;
            require!(!has_move, page, "the reason names a move");
        }
    }
    Ok(())
}
