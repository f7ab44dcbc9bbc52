//! Where a text names members with `@`.

use std::ops::Range;

/// Whether the forum allows it in a username. Some forums allow any script.
pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c, '_' | '-' | '.')
        || unicode_normalization::char::is_combining_mark(c)
}

/// The place of each mention, with its `@`. As on the forum, there are none in code.
fn places(text: &str) -> Vec<Range<usize>> {
    let mut places = Vec::new();
    let (mut in_code, mut previous) = (false, ' ');
    for (at, c) in text.char_indices() {
        let rest = &text[at + c.len_utf8()..];
        match c {
            '`' => in_code = !in_code && rest.contains('`'),
            '@' if !in_code && !previous.is_alphanumeric() => {
                let name = rest.split(|c| !is_name_char(c)).next().unwrap_or_default();
                let name = name.trim_end_matches(['_', '-', '.']);
                places.extend((!name.is_empty()).then(|| at..at + 1 + name.len()));
            }
            _ => {}
        }
        previous = c;
    }
    places
}

/// Rewrites each mention, given its name.
pub fn replace(text: &str, rewrite: impl Fn(&str) -> String) -> String {
    let mut rewritten = text.to_owned();
    for place in places(text).into_iter().rev() {
        rewritten.replace_range(place.clone(), &rewrite(&text[place][1..]));
    }
    rewritten
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(text: &str) -> Vec<&str> {
        places(text).into_iter().map(|place| &text[place][1..]).collect()
    }

    #[test]
    fn a_mention_ends_where_a_username_must() {
        assert_eq!(names("@ann, (@李建澔2) and @j.r_r-t. @ @@"), ["ann", "李建澔2", "j.r_r-t"]);
    }

    #[test]
    fn code_and_addresses_mention_nobody() {
        assert_eq!(names("type `@arbiter resign`, ann@example.com, it`s @bob"), ["bob"]);
    }

    #[test]
    fn each_mention_is_rewritten_whole() {
        assert_eq!(
            replace("@ann @annie, @ann", |name| format!("<{name}>")),
            "<ann> <annie>, <ann>"
        );
    }
}
