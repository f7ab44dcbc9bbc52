//! A forum allows only three replies in a row in someone else's topic, so the answers that are
//! waiting for such a topic are joined into a single post.

use super::links;
use crate::service::interface::platform::LONGEST_LINK;
use crate::service::jobs::agenda::Job;
use crate::service::work::Work;
use crate::service::{Arbiter, Directory};
use crate::store::StoreResult;
use talk::wording::{self, Enclosure, Lane, Letter};

const MOST_ANSWERS: u32 = 50;
/// Half of what a forum's post can hold, which leaves room for its markup.
const MOST_CHARS: usize = 16_000;
/// About the length of a board as text.
const CHARS_PER_FILE: usize = 2000;

fn chars_of(enclosure: &Enclosure) -> usize {
    if matches!(enclosure, Enclosure::Page { .. }) { LONGEST_LINK } else { CHARS_PER_FILE }
}

pub fn applies(arbiter: &Arbiter, lane: &Lane) -> bool {
    matches!(lane, Lane::Channel(_)) && arbiter.platform.joins_answers()
}

/// Joins a lane's first letters in the outbox itself, so that every attempt sends the same post.
/// None of them may have been tried yet. Returns `true` if the caller must commit and send nothing,
/// as the lane has been rescheduled.
pub async fn join(work: &mut Work<'_>, lane: &Lane) -> StoreResult<bool> {
    let (arbiter, mut letters, mut chars) = (work.arbiter, Vec::new(), 0);
    for queued in work.tx.letters_in(lane, MOST_ANSWERS).await? {
        let Ok(letter) = queued.letter else { break };
        let directory = Directory::of(&mut work.tx, [&letter.message.text]).await?;
        chars += letter.message.text.plain(&directory).len()
            + letter.message.enclosures.iter().map(chars_of).sum::<usize>();
        if chars > MOST_CHARS {
            break;
        }
        letters.push((queued.id, letter, directory));
    }
    let [(first, ..), _, ..] = letters[..] else { return Ok(false) };
    if letters
        .iter()
        .any(|(_, it, directory)| links::waits(arbiter, (lane, first), &it.message, directory))
    {
        return Ok(true);
    }
    let (mut answers, mut as_text) = (Vec::new(), false);
    for (id, mut letter, directory) in letters {
        arbiter.unopened.leave_out_link(lane, &mut letter, &directory);
        as_text |= letter.as_text;
        answers.push((letter.asker, letter.message));
        if id != first {
            work.tx.dequeue(id).await?;
        }
    }
    work.tx.rewrite_letter(first, &Letter { as_text, ..wording::joined(answers).into() }).await?;
    work.hurry.push(Job::Deliver(lane.clone()));
    Ok(true)
}
