//! A confirmed move is never lost.

use super::Checked;
use crate::board::Moves;
use crate::story::{Fact, GameHistory};
use crate::transcript::Audience;

/// A round's moves are exactly those that stood confirmed, so nothing is confirmed and not saved,
/// and nothing is saved and not confirmed.
pub fn confirmed_moves_are_played(history: &GameHistory) -> Checked {
    let (mut secret, mut locked) = (Moves::new(), Moves::new());
    for (index, step) in history.steps.iter().enumerate() {
        let game = &step.before;
        let is_reader = |name: &String| step.post.to == Audience::Person(name.clone());
        let is_readers = |seat: &str| {
            game.holder(seat).is_some_and(|it| !it.is_substitute && is_reader(&it.name))
        };
        match &step.fact {
            Fact::Stored { round, seat, play } => {
                require!(*round == game.rounds.len() + 1, step, "that round isn't open");
                require!(is_readers(seat), step, "that seat isn't theirs");
                require!(!locked.contains_key(seat), step, "that seat's move is locked");
                secret.insert(seat.clone(), *play);
            }
            Fact::Withdrawn => secret.retain(|seat, _| !is_readers(seat)),
            Fact::Locked { seat, play, .. } => {
                let before = locked.insert(seat.clone(), *play);
                require!(before.is_none_or(|it| it == *play), step, "{before:?} was locked");
            }
            Fact::Reseated(seat, _) => drop(secret.remove(seat)),
            Fact::Undone(_) | Fact::Amended { .. } | Fact::Ended(_) => {
                (secret, locked) = Default::default()
            }
            Fact::Resolved { moves, .. } => {
                secret.append(&mut locked);
                let confirmed = std::mem::take(&mut secret);
                let mut moves = moves.clone();
                moves.retain(|seat, _| !game.is_computers(seat) || confirmed.contains_key(seat));
                require!(moves == confirmed, step, "the confirmed moves were {confirmed:?}");
            }
            Fact::NobodyMoved | Fact::Idle if !game.people().is_empty() => {
                require!(secret.is_empty() && locked.is_empty(), step, "a move was confirmed");
            }
            Fact::Played { round, play } => {
                let next = history.steps.get(index + 1).map(|step| &step.fact);
                let posted = next.and_then(|fact| match fact {
                    Fact::Turn { round, play, .. } => Some((round, play)),
                    _ => None,
                });
                require!(
                    posted == Some((round, play)),
                    step,
                    "the thread wasn't told of that move"
                );
            }
            _ => {}
        }
    }
    Ok(())
}
