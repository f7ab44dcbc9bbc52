//! The arbiter's sentences are written with Discord's words for places. A forum has its own.

/// Whole phrases come first, where a word for a word would make no sense.
const PHRASES: [(&str, &str); 3] = [
    ("channel or thread", "topic"),
    ("thread or channel", "topic"),
    ("to this thread, or to a new one in this channel", "to a new topic"),
];
const WORDS: [(&str, &str); 3] = [("server", "forum"), ("thread", "topic"), ("channel", "topic")];

/// For the arbiter's own words. An address among them stays as it is.
pub fn in_forum_words(words: &str) -> String {
    let words = PHRASES.iter().fold(words.to_owned(), |words, (from, to)| words.replace(from, to));
    words.split_inclusive(char::is_whitespace).map(one_word).collect()
}

fn one_word(word: &str) -> String {
    for (from, to) in WORDS {
        if let Some(ending) = word.strip_prefix(from)
            && ending.chars().all(|c| c == 's' || !c.is_alphanumeric())
        {
            return format!("{to}{ending}");
        }
    }
    word.to_owned()
}
