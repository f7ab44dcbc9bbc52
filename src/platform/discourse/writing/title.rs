//! A topic's title, within a forum's default rules.

use unicode_properties::UnicodeEmoji;

use game::text::on_one_line;
use game::time::Time;
use talk::wording::threads::without_name;

const CHARS: std::ops::RangeInclusive<usize> = 15..=255;
const LONGEST_WORD: usize = 30;

/// A forum allows one emoji, or none if its admins say so, and no long word.
pub fn fitted(title: &str, now: Time) -> String {
    let (mut fitted, mut word) = (String::new(), 0);
    for c in title.chars().filter(|c| c.is_ascii() || !c.is_emoji_char_or_emoji_component()) {
        word = if c.is_alphanumeric() { word + 1 } else { 0 };
        if word > LONGEST_WORD {
            fitted.push(' ');
            word = 1;
        }
        fitted.push(c);
    }
    let fitted = on_one_line(&fitted);
    match fitted.trim_end_matches([' ', '·']) {
        short if short.chars().count() < *CHARS.start() => dated(short, now),
        title => title.chars().take(*CHARS.end()).collect(),
    }
}

/// For when the forum has refused a title. It may have been used before, as by an earlier database,
/// or the players' name for their game may break a rule of that forum's own.
pub fn safest(title: &str, now: Time) -> String {
    dated(without_name(title), now)
}

fn dated(title: &str, now: Time) -> String {
    format!("{title} (opened {})", now.utc().format("%Y-%m-%d %H:%M"))
}
