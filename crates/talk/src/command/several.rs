//! One message with a move for each of several games.

use super::certain;
use super::words::{Words, bare, is_listed};
use game::{GameId, SentMove};

/// As many games as one person can have.
const MOST_MOVES: usize = 50;

/// Reads `#1 D4 #2 E5` or `D4 in game 1, E5 in game 2`, if each part is plainly one game's move.
pub fn moves(text: &str) -> Option<Vec<(GameId, SentMove)>> {
    let words = Vec::from_iter(text.split_whitespace());
    // Where each game is named, and in how many words.
    let (mut names, mut at) = (Vec::new(), 0);
    while at < words.len() {
        let is_name = |length: usize| {
            let named = words.get(at..at + length).map(|it| it.join(" ")).unwrap_or_default();
            bare(words[at]).is_some() && Words::new(&named).take_game().is_some()
        };
        let length = [1, 2].into_iter().find(|&length| is_name(length));
        names.extend(length.map(|length| (at, length)));
        at += length.unwrap_or(1);
    }
    if !(2..=MOST_MOVES).contains(&names.len()) {
        return None;
    }
    let before_each = names[1..].iter().map(|&(at, _)| at);
    let after_each = names[..names.len() - 1].iter().map(|&(at, length)| at + length);
    cut(&words, before_each).or_else(|| cut(&words, after_each))
}

fn cut(words: &[&str], cuts: impl Iterator<Item = usize>) -> Option<Vec<(GameId, SentMove)>> {
    let (mut moves, mut start) = (Vec::new(), 0);
    for end in cuts.chain([words.len()]) {
        // These only join the parts, and would make an exact move look like a sentence.
        let part = words[start..end].iter().filter(|it| !is_listed("and in", &it.to_lowercase()));
        let (game, sent) = certain::read(&Vec::from_iter(part.copied()).join(" "));
        let game = game.filter(|game| moves.iter().all(|(earlier, _)| earlier != game))?;
        moves.push((game, sent.ok()?));
        start = end;
    }
    Some(moves)
}
