//! No secret move shows anywhere before its round resolves.

use game::time::Time;

use super::Checked;
use crate::board::{Play, Point};
use crate::story::{Fact, GameHistory, Stage, Story, game_named, scan};
use crate::transcript::{Audience, Intent, JournalLine, Transcript};
use crate::world::{self, Dice, Plan, Twin};

/// A confirmed move, or one that was asked about, and the decision that was free to show it.
pub struct Secret<'s> {
    pub owner: &'s str,
    pub twin: Twin,
    pub revealed_by: Option<(i64, Time)>,
}

/// Runs the plan again with one pending move changed. Until its round resolves, everyone else
/// must see the same posts at the same times, and the host the same log. If it never does, as
/// when the move is replaced or discarded, that holds to the end.
pub fn twin_shows_the_same(plan: &Plan, story: &Story) -> Checked {
    let dice = &mut Dice::new(plan.seed);
    let secrets: Vec<_> = story.games.iter().flat_map(|history| secrets(history, dice)).collect();
    let Some(secret) = dice.any(secrets) else { return Ok(()) };
    let twin = world::run(&Plan { twin: Some(secret.twin), ..plan.clone() }).transcript;
    look_the_same([story.transcript, &twin], &secret)
}

pub fn look_the_same(runs: [&Transcript; 2], secret: &Secret) -> Checked {
    let [ours, theirs] = runs.map(|it| shown_to_others(it, secret));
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
    for countdown in history.phases() {
        for step in countdown.during {
            let Audience::Person(owner) = &step.post.to else { continue };
            let (play, asking): (Play, Vec<_>) = match step.fact {
                _ if step.before.is_classic => continue,
                Fact::Stored { play, .. } => (play, history.asked_for(owner, play).collect()),
                Fact::Asked(Some(play)) => (play, history.doubted(owner, play).collect()),
                _ => continue,
            };
            let is_question = matches!(step.fact, Fact::Asked(_));
            // The answer doesn't say which message it is for, so there must be only one.
            let mut asking = asking.into_iter().filter(|(_, said)| said.at <= step.at);
            let (Some((message, said)), None) = (asking.next(), asking.next()) else { continue };
            // Doubts about the move that stands raise no question, so the owner would get other
            // letters, and the posts' numbers would differ.
            let is_doubted = |play: Play| history.doubted(owner, play).any(|(it, _)| it != message);
            let may_stand =
                |play: Play| is_question && history.asked_for(owner, play).next().is_some();
            let board = step.before.board();
            let plays = board.points().map(Play::At).chain([Play::Pass]);
            let others = plays
                .filter(|&it| it != play && board.allows(it) && !is_doubted(it) && !may_stand(it));
            let (Some(other), None) = (dice.any(others), &said.edit) else { continue };
            if is_doubted(play) || said.words.intent == Intent::Yes || said.words.game.is_none() {
                continue;
            }

            let is_played = match &countdown.closing.fact {
                Fact::Resolved { moves, .. } => step
                    .before
                    .seated()
                    .any(|(seat, name)| name == owner && moves.get(seat) == Some(&play)),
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
pub fn calls_give_nothing_away<'s>(story: &'s Story) -> Checked {
    for page in story.pages.iter().filter(|page| page.post.to == Audience::Moderators) {
        let Some([_, _, reason]) = scan(&page.post.text, "{} calls a referee {}“{}”") else {
            continue;
        };
        let as_of_then = |history: &'s GameHistory| {
            let next = history.steps.iter().find(|step| step.post.decided() > page.post.decided());
            next.map_or(&history.end, |step| &step.before)
        };
        let game = game_named(&page.post.text).and_then(|game| story.history(game)).map(as_of_then);
        // A game that is over has no secret to give away.
        if game.is_some_and(|game| game.stage == Stage::Over) {
            continue;
        }
        // A point that is off this board may be a stone of the caller's other game.
        let is_free = |point: Point| match game {
            Some(game) if game.board().points().any(|it| it == point) => {
                game.board().is_empty(point)
            }
            _ => story.games.iter().map(as_of_then).all(|other| other.board().is_empty(point)),
        };
        let has_move =
            reason.contains("pass") || Point::all_in(&reason.to_uppercase()).any(is_free);
        require!(!has_move, page, "the reason names a move");
    }
    Ok(())
}
