use super::words::{bare, is_number, normalise};

const ROWS: &str = "one two three four five six seven eight nine ten eleven twelve thirteen \
    fourteen fifteen sixteen seventeen eighteen nineteen twenty";

/// Someone's private words with everything that might be a move left out, so that they can be
/// shown to moderators, who often play.
pub fn without_moves(text: &str) -> String {
    let text = normalise(text);
    let words: Vec<&str> = text.split_whitespace().collect();
    let spelt = |at: usize| bare(words[at]).map(str::to_lowercase);
    let shown = |at: usize| {
        let before = (0..at).rev().find_map(spelt).unwrap_or_default();
        let after = (at + 1..words.len()).find_map(spelt).unwrap_or_default();
        if spelt(at).is_some_and(|word| might_be_a_move(&before, &word, &after)) {
            "…"
        } else {
            words[at]
        }
    };
    let mut kept: Vec<&str> = (0..words.len()).map(shown).collect();
    kept.dedup_by(|one, other| *one == "…" && *other == "…");
    kept.join(" ")
}

fn might_be_a_move(before: &str, word: &str, after: &str) -> bool {
    let is_row =
        |word: &str| word.starts_with(char::is_numeric) || ROWS.split(' ').any(|it| it == word);
    let is_column = |word: &str| word.len() == 1 && !is_number(word);
    let is_time =
        word.split_once(':').is_some_and(|(hours, rest)| is_number(hours) && is_number(rest));
    let is_count = matches!(before, "round" | "game") && is_number(word.trim_start_matches('#'));
    word.contains("pass")
        || (is_column(word) && (is_row(after) || !matches!(word, "a" | "i")))
        || (is_row(word) && is_column(before))
        || (word.contains(char::is_numeric) && !is_time && !is_count)
}
