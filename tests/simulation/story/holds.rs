//! When a game's clock stood still: as it was announced, and as it was asked for.

use std::collections::{BTreeMap, BTreeSet};
use std::ops::Range;
use std::rc::Rc;

use game::time::{Period, Time};

use super::{Fact, Hold, Page, Step, period, scan};
use crate::transcript::{Audience, Intent, Name, Post, Transcript};

/// Days that were granted, to start a vacation or to add to one.
pub struct Vacation<'a> {
    pub name: &'a Name,
    /// When they were granted.
    pub at: Time,
    pub post: &'a Post,
    /// When they should start: when they were asked for, or when the days before them end. It is
    /// `None` if no message asked for them.
    pub due: Option<Time>,
    pub days: Range<Time>,
    /// What is said to be left of this year's allowance.
    pub left: Period,
}

/// A pause or a vacation that the arbiter read some time after it was asked for.
pub struct LateHold {
    pub hold: Hold,
    pub asked: Time,
    pub read: Time,
    /// The part of the time between in which it must have stopped this game's clock.
    pub owed: Range<Time>,
}

pub fn vacations<'a>(transcript: &'a Transcript, pages: &[Page<'a>]) -> Vec<Vacation<'a>> {
    let (mut all, mut ends, mut answered) = (Vec::new(), BTreeMap::new(), BTreeSet::new());
    for &Page { at, post, .. } in pages {
        let granted = scan(&post.text, "{}You have {} left this year");
        let (Some([news, left]), Audience::Person(name)) = (granted, &post.to) else { continue };
        let until = scan(news, "{}<{}>").and_then(|[_, until]| until.parse().ok());
        let until: Time = until.unwrap_or_else(|| panic!("it must say when the days end: {post}"));
        let last_end = ends.insert(name, until).unwrap_or(Time::MIN);
        // The answer doesn't say which message it is for, so take the one that fits it best.
        let requests =
            transcript.said_by(name, Time::MIN..Time::MAX).filter_map(|(index, said)| {
                let Intent::Vacation(length) = said.words.intent else { return None };
                let (due, start) = (said.at.max(last_end), until - length);
                let fits = said.at <= at && (due..=at.max(last_end)).contains(&start);
                (fits && !answered.contains(&index)).then_some((start - due, index, due, start))
            });
        let request = requests.min();
        answered.extend(request.map(|(_, index, ..)| index));
        let (due, start) = request.map_or((None, at), |(.., due, start)| (Some(due), start));
        all.push(Vacation { name, at, post, due, days: start..until, left: period(left) });
    }
    all
}

pub fn announced(steps: &[Rc<Step>]) -> Vec<(Hold, Range<Time>)> {
    let mut holds: Vec<(Hold, Range<Time>)> = Vec::new();
    for step in steps {
        let mut standing = holds.iter_mut().filter(|(_, when)| when.end > step.at);
        match &step.fact {
            Fact::Held(hold, until) => match standing.find(|(it, _)| it == hold) {
                Some((_, when)) => when.end = *until,
                None => holds.push((hold.clone(), step.at..*until)),
            },
            Fact::Released(hold) => {
                standing.filter(|(it, _)| it == hold).for_each(|(_, when)| when.end = step.at);
            }
            Fact::Ended(_) => standing.for_each(|(_, when)| when.end = step.at),
            // A lobby has no clock, so nobody is told when its thread is back.
            Fact::Begun { .. } => standing
                .filter(|(it, _)| *it == Hold::Thread)
                .for_each(|(_, when)| when.end = step.at),
            _ => {}
        }
    }
    holds
}

pub fn read_late(
    transcript: &Transcript,
    steps: &[Rc<Step>],
    vacations: &[Vacation],
) -> Vec<LateHold> {
    let pauses = steps.iter().filter_map(|step| {
        let Fact::Ordered { act, message: Some(index), .. } = &step.fact else { return None };
        let [length] = scan(act, "paused the game for {}")?;
        let (asked, read) = (transcript.said[*index].at, step.at);
        let owed = asked..read.min(asked + period(length));
        Some(LateHold { hold: Hold::Pause, asked, read, owed })
    });
    let vacations = vacations.iter().filter_map(|vacation| late_vacation(steps, vacation));
    let agreed =
        steps.windows(2).filter_map(|pair| late_agreement(transcript, &pair[0], &pair[1], steps));
    pauses.chain(agreed).chain(vacations).filter(|hold| hold.asked < hold.read).collect()
}

/// A pause that the players agree runs from the last vote. The post doesn't say which of that
/// player's votes it was, so it was asked for with the first of them, and is owed from the last.
fn late_agreement(
    transcript: &Transcript,
    vote: &Step,
    step: &Step,
    steps: &[Rc<Step>],
) -> Option<LateHold> {
    let (Fact::Voted { by, .. }, Fact::Agreed(act)) = (&vote.fact, &step.fact) else { return None };
    let [length] = scan(act, "pause the game for {}")?;
    let opened = steps.iter().rfind(|it| it.at < step.at && it.fact.is_turning_point());
    let theirs = transcript
        .said_by(by, opened.map_or(Time::MIN, |it| it.at)..step.at + Period::from_millis(1));
    let is_vote = |text: &str| text.contains("agree") || text.contains("propose pause");
    let sent: Vec<Time> =
        theirs.filter(|(_, it)| is_vote(&it.words.text)).map(|(_, it)| it.at).collect();
    let (asked, last) = (*sent.first()?, *sent.last()?);
    Some(LateHold {
        hold: Hold::Pause,
        asked,
        read: step.at,
        owed: last..step.at.min(last + period(length)),
    })
}

fn late_vacation(steps: &[Rc<Step>], vacation: &Vacation) -> Option<LateHold> {
    let (hold, asked, read) = (Hold::Vacation(vacation.name.clone()), vacation.due?, vacation.at);
    let (earlier, later) = steps.split_at(steps.partition_point(|step| step.at < read));
    let is_seated = |step: &&Rc<Step>| step.before.seated().any(|(_, it)| it == vacation.name);
    let mut meanwhile = later.iter().take_while(|step| step.at == read);
    let first = meanwhile.clone().find(is_seated)?;
    // A game that goes on regardless says nothing of it.
    let stops = meanwhile
        .any(|step| matches!(&step.fact, Fact::Held(it, _) | Fact::Released(it) if *it == hold));
    let seated = match Rc::ptr_eq(first, &later[0]) {
        true => earlier.iter().rfind(|step| !is_seated(step)).map_or(read, |step| step.at),
        false => read,
    };
    let owed = asked.max(seated)..read.min(vacation.days.end);
    stops.then_some(LateHold { hold, asked, read, owed })
}
