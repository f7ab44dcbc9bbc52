//! A game is decided by its clock, by a moderator, or by all who have a vote.

use std::collections::BTreeSet;

use super::Checked;
use crate::board::team_of;
use crate::story::{Fact, Game, GameHistory, Stage};
use crate::world::MODERATORS;

const ACCEPT: &str = "accept the count";
const COUNTING: [&str; 2] = [ACCEPT, "play on"];

/// A motion carries with its last vote: no sooner, and even if rounds have passed since its first.
pub fn decisions_have_authority(history: &GameHistory) -> Checked {
    let mut votes = BTreeSet::<(&str, &str)>::new();
    for (index, step) in history.steps.iter().enumerate() {
        match &step.fact {
            Fact::Voted { by, motion } => {
                let is_counting = COUNTING.contains(&motion.as_str());
                votes.retain(|(it, voter)| !(is_counting && voter == by && COUNTING.contains(it)));
                votes.insert((motion, by));
                let next = history.steps.get(index + 1).filter(|it| it.post.key == step.post.key);
                let carried =
                    next.is_some_and(|it| matches!(it.fact, Fact::Ended(_) | Fact::PlayOn { .. }));
                let should = is_unanimous(&step.before, motion, &votes);
                require!(carried == should, step, "the votes are {votes:?}");
            }
            Fact::Unvoted { by, motions } => {
                votes.retain(|(it, voter)| !(voter == by && motions.to_lowercase().contains(it)));
            }
            Fact::Marked => votes.retain(|&(motion, _)| motion != ACCEPT),
            Fact::PlayOn { .. } => votes.retain(|(motion, _)| !COUNTING.contains(motion)),
            Fact::Reseated(..) | Fact::Undone(_) | Fact::Ended(_) => votes.clear(),
            Fact::Ordered { by, .. } if step.before.stage != Stage::Lobby => {
                require!(MODERATORS.contains(&by.as_str()), step, "{by} is no moderator");
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_unanimous(game: &Game, motion: &str, votes: &BTreeSet<(&str, &str)>) -> bool {
    let teams = motion.strip_prefix("resign for ").map_or(vec!["black", "white"], |it| vec![it]);
    teams.into_iter().all(|team| {
        let mut players = game.seated().filter(|(seat, _)| team_of(seat) == team).peekable();
        players.peek().is_some() && players.all(|(_, name)| votes.contains(&(motion, name)))
    })
}
