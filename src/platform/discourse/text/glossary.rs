//! The arbiter's sentences are written with Discord's words for places. A forum has its own.

/// Whole phrases are replaced first, where going word by word would make no sense.
const PHRASES: [(&str, &str); 4] = [
    ("a bot or a role", "a bot or a group"),
    ("channel or thread", "topic"),
    ("thread or channel", "topic"),
    ("to this thread, or to a new one in this channel", "to a new topic"),
];
const WORDS: [(&str, &str); 3] = [("server", "forum"), ("thread", "topic"), ("channel", "topic")];

/// For the arbiter's own words. An address stays as it is, and so does the setting `threads`.
pub fn in_forum_words(words: &str) -> String {
    let words = PHRASES.iter().fold(words.to_owned(), |words, (from, to)| words.replace(from, to));
    words.split_inclusive(char::is_whitespace).map(one_word).collect()
}

fn one_word(word: &str) -> String {
    for (from, to) in WORDS {
        if let Some(ending) = word.strip_prefix(from)
            && ending.trim_start_matches("'s").chars().all(|c| !c.is_alphanumeric())
        {
            return format!("{to}{ending}");
        }
    }
    word.to_owned()
}
