//! Which commands stop waiting, when someone on whom no request can be spent keeps sending more.

use std::collections::{BTreeMap, BTreeSet};

use super::ParsedPost;
use crate::platform::discourse::wire::{Feed, MemberId, TopicId};
use game::GameId;

/// How many of a person's newest commands wait.
const MOST_COMMANDS: usize = 20;
/// For how many games a person's newest move waits as well.
const MOST_MOVES: usize = 50;

#[derive(Default)]
struct Kept {
    commands: usize,
    /// A move's game is the one that it names, or in public that of its topic.
    moves: BTreeSet<(Option<GameId>, Option<TopicId>)>,
}

/// Of these commands, oldest first, those that are too many. They come in the same order.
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
