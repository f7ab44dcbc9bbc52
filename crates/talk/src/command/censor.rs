//! Removing anything that might be a secret move from a user's private words.

use super::words::{self, as_point, bare, is_listed, is_number, normalise};
use rules::{Move, Point, Position};

const ROWS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// Someone's private words with everything that might be a move left out, so that they can be shown
/// to moderators, who often play. A point is kept if it has a stone, and can't be played on any of
/// the sender's `boards`.
pub fn without_moves(text: &str, boards: &[&Position]) -> String {
    let is_taken = |at: Point| {
        boards.iter().all(|board| board.check(Move::Play(at)).is_err())
            && boards.iter().any(|board| !board.at(at).is_empty())
    };
    let has_large_board = boards.iter().any(|board| board.size().is_large());
    let text = normalise(text);
    let mut kept: Vec<&str> = text.split_whitespace().collect();
    let spelt = |(at, raw): (usize, &&str)| Some((at, bare(raw)?.to_lowercase()));
    let words: Vec<(usize, String)> = kept.iter().enumerate().filter_map(spelt).collect();
    let word = |index: Option<usize>| words.get(index?).map(|(_, word)| word.as_str());
    for (index, (at, this)) in words.iter().enumerate() {
        let [before, after] = [index.checked_sub(1), Some(index + 1)].map(word);
        let is_stone = |word: &str| matches!(as_point(word), Some(Ok(at)) if is_taken(at));
        let around = [before.unwrap_or_default(), this, after.unwrap_or_default()];
        if !this.split([',', '/']).all(is_stone) && might_be_a_move(around, has_large_board) {
            kept[*at] = "…";
        }
    }
    kept.dedup_by(|one, other| *one == "…" && *other == "…");
    kept.join(" ")
}

fn might_be_a_move([before, word, after]: [&str; 3], has_large_board: bool) -> bool {
    let is_row = |word: &str| {
        word.starts_with(char::is_numeric) || (word.len() > 2 && is_listed(ROWS, word))
    };
    let is_column = |word: &str| {
        word.len() == 1 && !is_number(word) || has_large_board && words::is_column(word)
    };
    let is_time =
        word.split_once(':').is_some_and(|(hours, rest)| is_number(hours) && is_number(rest));
    let is_count = matches!(before, "round" | "game") && is_number(word.trim_start_matches('#'));
    word.contains("pass")
        || (is_column(word) && (!word.starts_with(['a', 'i']) || is_row(after)))
        || (is_column(before) && is_row(word))
        || (word.contains(char::is_numeric) && !is_time && !is_count)
}
