//! Which of the world's faults touched one game, and for how long.

use std::collections::BTreeSet;
use std::ops::Range;
use std::rc::Rc;

use game::time::Time;

use super::{Fact, Step, game_named};
use crate::transcript::{Audience, Transcript, Trouble};
use crate::world::{LONGEST_BACKOFF, LONGEST_RETRY};

pub struct Disturbance<'a> {
    pub trouble: &'a Trouble,
    /// From its start until the service must have tried again and succeeded.
    pub when: Range<Time>,
}

/// The troubles that could have held a game up during some of its steps. Those of other games'
/// threads and of bystanders' channels are not among them.
pub fn touching<'a>(transcript: &'a Transcript, steps: &[Rc<Step>]) -> Vec<Disturbance<'a>> {
    let (first, last) = (&steps[0], &steps[steps.len() - 1]);
    let games = || steps.iter().map(|step| &step.before);
    let people: BTreeSet<_> = games().flat_map(|game| game.seated()).map(|it| it.1).collect();
    let is_ours = |thread: &String| {
        games().any(|it| it.thread == *thread) || game_named(thread) == Some(last.before.number)
    };
    let disturbance = |(trouble, when): &'a (Trouble, Range<Time>)| {
        let touches = match trouble {
            Trouble::ThreadJammed(thread) | Trouble::ThreadLost(thread) => is_ours(thread),
            Trouble::InboxFailing(name) => people.contains(name),
            Trouble::InboxClosed(_) => false,
            _ => true,
        };
        if !touches || when.start > last.at {
            return None;
        }
        // After long trouble, each further failure costs a whole wait.
        let (mut end, calls) = (when.end + LONGEST_RETRY, &transcript.failed_calls);
        for (at, place) in &calls[calls.partition_point(|(at, _)| *at < when.end)..] {
            match place {
                _ if *at > end => break,
                Audience::Thread(thread) if is_ours(thread) => end = end.max(*at + LONGEST_BACKOFF),
                Audience::Person(name) if people.contains(name) => {
                    end = end.max(*at + LONGEST_BACKOFF);
                }
                _ => {}
            }
        }
        (end >= first.at).then_some(Disturbance { trouble, when: when.start..end })
    };
    transcript.troubles.iter().filter_map(disturbance).collect()
}

/// When a single call failed, to a game's thread or to one of its players, during some of its steps.
pub fn hiccups(transcript: &Transcript, steps: &[Rc<Step>]) -> Vec<Time> {
    let (first, last, calls) = (&steps[0], &steps[steps.len() - 1], &transcript.failed_calls);
    let is_ours = |place: &Audience| match place {
        Audience::Thread(thread) => steps.iter().any(|it| it.before.thread == *thread),
        Audience::Person(name) => steps.iter().any(|it| it.before.people().contains(name)),
        Audience::Moderators => false,
    };
    let since = calls[calls.partition_point(|(at, _)| *at < first.at)..].iter();
    since
        .take_while(|(at, _)| *at <= last.at)
        .filter(|(_, it)| is_ours(it))
        .map(|it| it.0)
        .collect()
}

/// From when each of a game's posts first failed until it appeared. Those are left out that the
/// service can't have kept account of, as it was down, couldn't write, or was given a new thread.
pub fn stuck_posts(transcript: &Transcript, steps: &[Rc<Step>]) -> Vec<Range<Time>> {
    let mut gaps = transcript.times_of(|it| it.is_downtime() || *it == Trouble::WritesFail);
    gaps.extend(steps.iter().filter(|it| it.fact == Fact::Relocated).map(|it| it.at..it.at));
    let stuck = |step: &Rc<Step>| {
        let post = step.post;
        let when = post.first_failed?..*post.shown.first()?;
        let is_ours = matches!(post.to, Audience::Thread(_))
            && !(post.is_answer || post.turned_down || matches!(step.fact, Fact::Record(_)));
        let is_whole = !gaps.iter().any(|it| it.start <= when.end && when.start <= it.end);
        (is_ours && is_whole && !when.is_empty()).then_some(when)
    };
    let mut all: Vec<_> = steps.iter().filter_map(stuck).collect();
    all.dedup();
    all
}
