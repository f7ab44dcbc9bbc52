//! HTML and BBCode tags. A forum takes both among its Markdown, and they may enclose any of it.

/// A line break that a tag leaves in the middle of a line. Markdown doesn't take it for one, so it
/// can't end a quote.
pub const LINE_BREAK: &str = "\u{2028}";

const BBCODE: &str = "quote details spoiler code date date-range url wrap b i s u";
const BLOCKS: [&str; 9] =
    ["br", "p", "div", "li", "quote", "blockquote", "aside", "details", "summary"];

pub struct Tag<'a> {
    /// In lower case. A comment has none.
    name: String,
    closes: bool,
    source: &'a str,
}

impl Tag<'_> {
    /// Whether the tag quotes, elides or strikes out what it encloses.
    pub fn disowns(&self) -> bool {
        matches!(&*self.name, "quote" | "blockquote" | "aside" | "s" | "del" | "strike")
            || self.name == "details" && self.source.contains("elided")
    }

    pub fn hides(&self) -> bool {
        let source = self.source.to_lowercase();
        let packed: String = source.split_whitespace().collect();
        let mut attributes = source.split_whitespace().skip(1);
        let is_hidden = attributes.any(|it| it.split(['=', '/', '>']).next() == Some("hidden"))
            || packed.contains("display:none")
            || packed.contains("visibility:hidden");
        matches!(&*self.name, "details" | "script" | "style" | "template")
            || is_hidden && !matches!(&*self.name, "" | "img" | "br" | "hr" | "input")
    }

    fn is_code(&self) -> bool {
        matches!(&*self.name, "code" | "pre")
    }
}

/// Removes all tags except code tags and a command's date, and also the contents of the tags that `drops` picks.
pub fn strip(text: &str, drops: impl Fn(&Tag) -> bool) -> String {
    let (mut kept, mut pieces) = (String::new(), split(text).into_iter());
    while let Some((before, tag)) = pieces.next() {
        kept += before;
        let Some(tag) = tag else { break };
        // Anywhere else, a date's digits would only cast doubt on a move.
        let follows = |word: &str| {
            kept.trim_end().rsplit(' ').next().is_some_and(|it| it.eq_ignore_ascii_case(word))
        };
        let is_argument = tag.name == "date" && ["until", "till", "to"].into_iter().any(follows);
        if tag.is_code() || is_argument {
            kept += tag.source;
            continue;
        } else if BLOCKS.contains(&&*tag.name) {
            kept += if kept.is_empty() || kept.ends_with('\n') { "\n" } else { LINE_BREAK };
        }
        if !tag.closes && drops(&tag) {
            enclosed(&tag, &mut pieces);
        }
    }
    kept
}

/// Moves what code tags enclose to `code`, and returns the rest.
pub fn take_code(text: &str, code: &mut Vec<String>) -> String {
    let (mut kept, mut pieces) = (String::new(), split(text).into_iter());
    while let Some((before, tag)) = pieces.next() {
        kept += before;
        match tag {
            Some(tag) if tag.is_code() && !tag.closes => code.push(enclosed(&tag, &mut pieces)),
            Some(tag) if tag.name == "date" => kept += tag.source,
            _ => {}
        }
    }
    kept
}

/// Some text, and the tag that follows it unless it is the last.
type Piece<'a> = (&'a str, Option<Tag<'a>>);

/// Takes the text up to the tag that closes `opening`, or all of it if none does.
fn enclosed<'a>(opening: &Tag, pieces: &mut impl Iterator<Item = Piece<'a>>) -> String {
    let (mut text, mut depth) = (String::new(), 1);
    while depth > 0
        && let Some((before, tag)) = pieces.next()
    {
        text += before;
        if let Some(tag) = tag.filter(|tag| tag.name == opening.name) {
            depth += if tag.closes { -1 } else { 1 };
        }
    }
    text
}

fn split(text: &str) -> Vec<Piece<'_>> {
    let (mut pieces, mut taken) = (Vec::new(), 0);
    // The next `]` or line end. It is kept, so that a line of many `[` is searched only once.
    let mut stop = 0;
    for (at, opener) in text.match_indices(['<', '[']) {
        if at < taken {
            continue;
        } else if stop <= at {
            stop = text[at..].find([']', '\n']).map_or(text.len(), |length| at + length + 1);
        }
        if let Some(tag) = if opener == "<" { html(&text[at..]) } else { bbcode(&text[at..stop]) } {
            let end = at + tag.source.len();
            pieces.push((&text[taken..at], Some(tag)));
            taken = end;
        }
    }
    pieces.push((&text[taken..], None));
    pieces
}

/// The tag or comment that the text starts with.
fn html(text: &str) -> Option<Tag<'_>> {
    if let Some(comment) = text.strip_prefix("<!--") {
        let after = comment.split_once("-->").map_or("", |(_, after)| after);
        let source = &text[..text.len() - after.len()];
        return Some(Tag { name: String::new(), closes: false, source });
    }
    let source = &text[..text[1..].find(['<', '>'])? + 2];
    let (tag, _) = as_tag(source, |c| !c.is_whitespace() && c != '/' && c != '>');
    let has_name = tag.name.starts_with(|c: char| c.is_ascii_alphabetic());
    (has_name && source.ends_with('>')).then_some(tag)
}

/// Other words in square brackets are text, as in `[i play D4]`.
fn bbcode(source: &str) -> Option<Tag<'_>> {
    let (tag, rest) = as_tag(source, |c| c.is_ascii_alphabetic() || c == '-');
    let after_key = rest.strip_prefix(' ').map(|it| it.trim_start_matches(char::is_alphanumeric));
    let has_value = after_key.unwrap_or(rest).starts_with('=') && rest.ends_with(']');
    let is_known = BBCODE.split(' ').any(|name| name == tag.name);
    (is_known && (has_value || rest == "]")).then_some(tag)
}

/// Parses a tag, and also returns what follows its name.
fn as_tag(source: &str, is_name_char: impl Fn(char) -> bool) -> (Tag<'_>, &str) {
    let closing = source[1..].strip_prefix('/');
    let inner = closing.unwrap_or(&source[1..]);
    let (name, rest) = inner.split_at(inner.find(|c| !is_name_char(c)).unwrap_or(inner.len()));
    (Tag { name: name.to_lowercase(), closes: closing.is_some(), source }, rest)
}
