//! Questions and amendments change what they say they change, and nothing else.

use std::collections::{BTreeMap, BTreeSet};

use super::Checked;
use crate::board::Play;
use crate::story::{Fact, GameHistory};
use crate::transcript::{Audience, Intent, Name};

/// A secret move that was never plainly sent is the one that its player was last asked about, in
/// this round and since their last move. The other checks see to it that there was a `yes`.
pub fn only_the_open_question_is_taken(history: &GameHistory) -> Checked {
    let mut open = BTreeMap::<&Name, Option<Play>>::new();
    for step in &history.steps {
        match (&step.fact, &step.post.to) {
            (Fact::Asked(play), Audience::Person(name)) => drop(open.insert(name, *play)),
            (Fact::Stored { play, .. }, Audience::Person(name)) => {
                let mut sent = history.asked_for(name, *play).filter(|(_, it)| it.at <= step.at);
                // A plain move can be older than the question, and then leaves it open.
                if sent.all(|(_, said)| said.words.intent == Intent::Yes) {
                    require!(open.remove(name) == Some(Some(*play)), step, "nobody asked about it");
                }
            }
            (fact, _) if fact.is_turning_point() => open.clear(),
            _ => {}
        }
    }
    Ok(())
}

/// Each move that an amendment changes was asked for, and none is a substitute's.
pub fn amendments_keep_the_other_moves(history: &GameHistory) -> Checked {
    let (mut covered, mut locked) = (Vec::<BTreeSet<&str>>::new(), BTreeSet::new());
    for step in &history.steps {
        let game = &step.before;
        match &step.fact {
            Fact::Locked { seat, .. } => drop(locked.insert(seat.as_str())),
            Fact::Resolved { .. } | Fact::Turn { .. } => {
                let by_substitute = game
                    .seats
                    .iter()
                    .filter(|(_, it)| it.as_ref().is_some_and(|it| it.is_substitute));
                locked.extend(
                    by_substitute.filter(|_| !game.is_classic).map(|(seat, _)| seat.as_str()),
                );
                covered.truncate(game.rounds.len());
                covered.push(std::mem::take(&mut locked));
            }
            Fact::Amended { round, moves } => {
                require!(*round == game.rounds.len(), step, "that isn't the last round");
                for (seat, _) in &game.seats {
                    let (old, new) = (game.rounds[round - 1].moves.get(seat), moves.get(seat));
                    let order = format!(
                        "amend {seat} {}",
                        new.map_or("miss".into(), |it| format!("{it:?}"))
                    );
                    let mut said = history.transcript.said.iter().filter(|it| it.at <= step.at);
                    require!(
                        old == new || said.any(|it| it.words.text.ends_with(&order)),
                        step,
                        "nobody said {order}"
                    );
                    require!(
                        old == new || !covered[round - 1].contains(&**seat),
                        step,
                        "{seat} had a substitute"
                    );
                }
                locked.clear();
            }
            Fact::Undone(_) | Fact::Ended(_) => locked.clear(),
            _ => {}
        }
    }
    Ok(())
}
