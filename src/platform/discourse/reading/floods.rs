//! Which waiting commands to drop, when someone with no requests left keeps sending more.

use std::collections::{BTreeMap, BTreeSet};

use super::ParsedPost;
use crate::platform::discourse::wire::{Feed, MemberId, TopicId};
use game::GameId;

/// How many of a person's newest commands wait.
const MOST_COMMANDS: usize = 20;
/// A person's newest move is also kept in each of this many games.
const MOST_MOVES: usize = 50;

#[derive(Default)]
struct Kept {
    commands: usize,
    /// A move's game is the one that it names, or in public that of its topic.
    moves: BTreeSet<(Option<GameId>, Option<TopicId>)>,
}

/// The waiting commands that are over those limits. Both the input and the result are oldest first.
pub fn surplus(waiting: &[ParsedPost]) -> Vec<&ParsedPost> {
    let mut kept = BTreeMap::<MemberId, Kept>::new();
    let mut is_surplus = |it: &&ParsedPost| {
        let kept = kept.entry(it.author.id).or_default();
        let topic = (it.waiting.feed == Feed::Public).then_some(it.waiting.post.topic_id);
        let is_newest_move = it.purpose.sets_a_move
            && kept.moves.len() < MOST_MOVES
            && kept.moves.insert((it.purpose.game, topic));
        kept.commands += 1;
        kept.commands > MOST_COMMANDS && !is_newest_move
    };
    let mut surplus = Vec::from_iter(waiting.iter().rev().filter(&mut is_surplus));
    surplus.reverse();
    surplus
}
