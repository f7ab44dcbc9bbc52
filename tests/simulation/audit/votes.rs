//! A game is decided by its clock, by a moderator, or by all who have a vote.

use std::collections::BTreeSet;

use super::Checked;
use crate::board::team_of;
use crate::story::{Fact, Game, GameHistory, Stage};
use crate::world::MODERATORS;

const ACCEPT: &str = "accept the count";
const TIE: &str = "agree a tie";
const AMEND: &str = "allow the amendment";
const PROPOSALS: [&str; 3] = ["extend", "pause", AMEND];
const COUNTING: [&str; 2] = [ACCEPT, "play on"];

/// A motion carries with its last vote: no sooner, and even if rounds have passed since its first.
pub fn decisions_have_authority(history: &GameHistory) -> Checked {
    let (mut votes, mut amender) = (BTreeSet::<(&str, &str)>::new(), "");
    for (index, step) in history.steps.iter().enumerate() {
        // A proposal lapses with its round. A call for a referee closes none.
        if step.fact.is_turning_point() && step.fact != Fact::RefereeNeeded
            || matches!(step.fact, Fact::Agreed(_) | Fact::ProposalDropped)
        {
            votes.retain(|(motion, _)| !PROPOSALS.iter().any(|it| motion.starts_with(it)));
        }
        match &step.fact {
            Fact::Voted { by, motion } => {
                let is_counting = COUNTING.contains(&motion.as_str());
                votes.retain(|(it, voter)| !(is_counting && voter == by && COUNTING.contains(it)));
                votes.insert((motion, by));
                let next = history.steps.get(index + 1).filter(|it| it.post.key == step.post.key);
                let carried = next.is_some_and(|it| {
                    it.fact.is_turning_point() || matches!(it.fact, Fact::Agreed(_))
                });
                let should = is_unanimous(&step.before, motion, amender, &votes);
                require!(carried == should, step, "the votes are {votes:?}");
            }
            Fact::Unvoted { by, motions } => {
                votes.retain(|(it, voter)| !(voter == by && motions.to_lowercase().contains(it)));
            }
            Fact::Marked => votes.retain(|&(motion, _)| motion != ACCEPT),
            Fact::PlayOn { .. } => votes.retain(|(motion, _)| !COUNTING.contains(motion)),
            Fact::Reseated(..) | Fact::Undone(_) | Fact::Amended { .. } | Fact::Ended(_) => {
                votes.clear()
            }
            Fact::Turn { by, team, .. } => {
                let is_rivals = |&(it, voter): &(&str, &str)| {
                    it == TIE && step.before.team_of(voter) != Some(team)
                };
                let should = votes.iter().any(is_rivals) && !votes.contains(&(TIE, by));
                let mut then =
                    history.steps[index + 1..].iter().take_while(|it| !it.fact.is_turning_point());
                require!(
                    then.any(|it| it.fact == Fact::TieDeclined) == should,
                    step,
                    "the votes are {votes:?}"
                );
            }
            Fact::TieDeclined => votes.retain(|&(motion, _)| motion != TIE),
            Fact::Ordered { by, act, .. } if step.before.stage != Stage::Lobby => {
                if act.ends_with(" an amendment") {
                    amender = by;
                    let is_done = matches!(history.steps[index + 1].fact, Fact::Amended { .. });
                    require!(
                        is_done != step.before.has_played(by),
                        step,
                        "only a player needs consent"
                    );
                }
                require!(MODERATORS.contains(&by.as_str()), step, "{by} is no moderator");
            }
            _ => {}
        }
    }
    Ok(())
}

fn is_unanimous(game: &Game, motion: &str, amender: &str, votes: &BTreeSet<(&str, &str)>) -> bool {
    let mut teams =
        motion.strip_prefix("resign for ").map_or(vec!["black", "white"], |it| vec![it]);
    teams.retain(|&team| motion != AMEND || game.team_of(amender) != Some(team));
    teams.into_iter().all(|team| {
        let mut players = game.seated().filter(|(seat, _)| team_of(seat) == team).peekable();
        players.peek().is_some() && players.all(|(_, name)| votes.contains(&(motion, name)))
    })
}
