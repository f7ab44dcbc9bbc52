//! Where a text names members with `@`.

/// Whether a username may hold this character. Some forums allow any script.
pub fn is_name_char(c: char) -> bool {
    c.is_alphanumeric()
        || matches!(c, '_' | '-' | '.')
        || unicode_normalization::char::is_combining_mark(c)
}

/// Rewrites each mention, given its name. As on the forum, there are none in code.
pub fn replace(text: &str, rewrite: impl Fn(&str) -> String) -> String {
    let (mut rewritten, mut taken, mut in_code) = (String::new(), 0, false);
    for (at, mark) in text.match_indices(['`', '@']) {
        let rest = &text[at + 1..];
        if mark == "`" {
            in_code = !in_code && rest.contains('`');
        } else if !in_code && !text[..at].ends_with(char::is_alphanumeric) {
            let name = rest.split(|c| !is_name_char(c)).next().unwrap_or_default();
            let name = name.trim_end_matches(['_', '-', '.']);
            if !name.is_empty() {
                rewritten.extend([&text[taken..at], &rewrite(name)]);
                taken = at + 1 + name.len();
            }
        }
    }
    rewritten + &text[taken..]
}
