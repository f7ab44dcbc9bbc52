//! A game is decided by its clock, by a moderator, or by all who have a vote.

use std::collections::BTreeSet;
use std::rc::Rc;

use super::Checked;
use super::consent::ALLOW;
use crate::board::team_of;
use crate::story::{COMPUTER, Fact, Game, GameHistory, Stage, Step};
use crate::world::MODERATORS;

pub(super) const ACCEPT: &str = "accept the count";
const TIE: &str = "agree a tie";
pub(super) const PLAY_ON: &str = "play on";
const PROPOSALS: [&str; 2] = ["extend", "pause"];
const COUNTING: [&str; 2] = [ACCEPT, PLAY_ON];

/// A motion carries with its last vote: no sooner, and even if rounds have passed since its first.
pub fn decisions_have_authority(history: &GameHistory) -> Checked {
    let mut votes = BTreeSet::<(&str, &str)>::new();
    for (index, step) in history.steps.iter().enumerate() {
        // A proposal lapses with its round.
        if step.fact.is_turning_point()
            || matches!(step.fact, Fact::Agreed(_) | Fact::ProposalDropped)
        {
            votes.retain(|(motion, _)| !PROPOSALS.iter().any(|it| motion.starts_with(it)));
        }
        match &step.fact {
            Fact::Voted { by, motion } if motion != ALLOW => {
                let is_counting = COUNTING.contains(&motion.as_str());
                votes.retain(|(it, voter)| !(is_counting && voter == by && COUNTING.contains(it)));
                votes.insert((motion, by));
                let next = history.steps.get(index + 1).filter(|it| it.post.key == step.post.key);
                let carried = next.is_some_and(|it| {
                    it.fact.is_turning_point() || matches!(it.fact, Fact::Agreed(_))
                });
                let (game, earlier) = (&step.before, &history.steps[..index]);
                // Misses can follow a person from seat to seat, which this doesn't trace.
                let may_be_absent = |seat: &str, name: &str| {
                    game.has_missed_two(seat)
                        || !game.is_classic && game.veterans.contains_key(name)
                };
                let is_absent = |seat: &str, _: &str| {
                    game.has_missed_two(seat) && has_always_held(earlier, seat)
                };
                let is_right = match carried {
                    true => is_unanimous(game, motion, &votes, may_be_absent),
                    false => !is_unanimous(game, motion, &votes, is_absent),
                };
                require!(is_right, step, "the votes are {votes:?}");
            }
            Fact::Unvoted { by, motions } => {
                votes.retain(|(it, voter)| !(voter == by && motions.to_lowercase().contains(it)));
            }
            Fact::Marked { .. } => votes.retain(|&(motion, _)| motion != ACCEPT),
            Fact::PlayOn { .. } => votes.retain(|(motion, _)| !COUNTING.contains(motion)),
            Fact::Reseated(..) | Fact::Undone(_) | Fact::Amended { .. } | Fact::Ended(_) => {
                votes.clear()
            }
            Fact::Turn { by, team, .. } if by != COMPUTER => {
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
            Fact::Ordered { by, .. } if step.before.stage != Stage::Lobby => {
                require!(MODERATORS.contains(&by.as_str()), step, "{by} is no moderator");
            }
            _ => {}
        }
    }
    Ok(())
}

/// Whether all have voted but those whom `is_excused` picks by their seats and names.
fn is_unanimous(
    game: &Game,
    motion: &str,
    votes: &BTreeSet<(&str, &str)>,
    is_excused: impl Fn(&str, &str) -> bool,
) -> bool {
    let teams = motion.strip_prefix("resign for ").map_or(vec!["black", "white"], |it| vec![it]);
    let spares_the_absent = motion == PLAY_ON || PROPOSALS.iter().any(|it| motion.starts_with(it));
    let mut players = game.seated().filter(|(seat, _)| teams.contains(&team_of(seat)));
    teams.iter().all(|team| game.is_manned(team))
        && players.all(|(seat, name)| {
            votes.contains(&(motion, name)) || spares_the_absent && is_excused(seat, name)
        })
}

/// Whether that is the seat's first holder, so that all its misses are theirs.
fn has_always_held(earlier: &[Rc<Step>], seat: &str) -> bool {
    let play = earlier.iter().skip_while(|it| it.before.stage == Stage::Lobby);
    !play.into_iter().any(|it| matches!(&it.fact, Fact::Reseated(moved, _) if moved == seat))
}
