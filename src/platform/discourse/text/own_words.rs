//! A post's own words, without what the forum, its editor or a mail program put around them.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{signature, tags};
use crate::service::Attachment;
use game::record::{looks_like_record, split_off_record};
use game::text::is_invisible;

/// An attachment's source starts with this if the forum stores the file.
pub const UPLOADED: &str = "upload://";

pub struct OwnWords {
    pub text: String,
    pub attachments: Vec<Attachment>,
}

impl OwnWords {
    /// Hidden text doesn't count, but a game record in it does, as `export` folds its record away.
    pub fn of(raw: &str) -> OwnWords {
        let raw = raw.replace("\r\n", "\n");
        let text = read(&tags::strip(&raw, |tag| tag.disowns() || tag.hides())).text;
        OwnWords { text, attachments: read(&tags::strip(&raw, |tag| tag.disowns())).attachments }
    }
}

/// A block of code is an example, unless it is all that the post holds. It may also be a
/// game record, which can't be attached on a forum that takes only pictures.
fn read(markdown: &str) -> OwnWords {
    let mut code = Vec::new();
    let unquoted = without_blocks(markdown, &mut code).replace(tags::LINE_BREAK, "\n");
    let prose = tags::take_code(&unquoted, &mut code);
    let prose = match &code[..] {
        [only] if prose.trim().is_empty() && !only.trim().starts_with('{') => only.trim(),
        _ => &prose,
    };
    // Markdown would take a pasted list's numbers and dashes for its own.
    let prose = signature::without_mail_extras(prose);
    let (prose, pasted) =
        split_off_record(&prose).map_or((prose.to_string(), None), |(rest, it)| (rest, Some(it)));
    let records = code.iter().map(|code| code.trim()).filter(|code| looks_like_record(code));
    let attach = |text: &str| Attachment { name: "record.json".into(), source: text.into() };
    let mut attachments = records.chain(pasted).map(attach).collect();

    let shown = as_shown(&prose, &mut attachments);
    let words: String = shown.split_inclusive(char::is_whitespace).map(without_extras).collect();
    // Break up a typed `<@`, so that it can't pass for a mention that the arbiter has resolved.
    let text = words.replace(is_invisible, "").replace("<@", "< @");
    OwnWords { text: unwrapped(text.trim()).to_owned(), attachments }
}

/// Cuts quotes and blocks of code out of the source. The code that isn't quoted goes to `code`.
fn without_blocks(markdown: &str, code: &mut Vec<String>) -> String {
    let (mut kept, mut cut_to) = (String::new(), 0);
    let mut events = Parser::new(markdown).into_offset_iter();
    while let Some((event, range)) = events.next() {
        if let Event::Start(block @ (Tag::BlockQuote(_) | Tag::CodeBlock(_))) = event
            && range.start >= cut_to
        {
            kept.extend([&markdown[cut_to..range.start], "\n"]);
            cut_to = range.end;
            if let Tag::CodeBlock(_) = block {
                let text = |(event, _)| {
                    if let Event::Text(text) = event { Some(text.into_string()) } else { None }
                };
                code.push(events.by_ref().map_while(text).collect());
            }
        }
    }
    kept + &markdown[cut_to..]
}

/// The words that a reader sees, except those struck out and the names of pictures and files.
fn as_shown(markdown: &str, attachments: &mut Vec<Attachment>) -> String {
    // `open` holds where the words of each unfinished element start.
    let (mut text, mut open) = (String::new(), Vec::new());
    let (mut target, mut follows_file) = (String::new(), false);
    let events = Parser::new_ext(markdown, Options::ENABLE_STRIKETHROUGH).into_offset_iter();
    for (event, range) in events {
        match event {
            Event::Text(words) if std::mem::take(&mut follows_file) => text += without_size(&words),
            Event::Text(words) => text += &words,
            // Inline code keeps its backticks, so that an `@` inside isn't taken for a mention.
            Event::Code(words) => text += &format!("`{}`", words.replace('`', "'")),
            Event::SoftBreak | Event::HardBreak | Event::Rule => text.push('\n'),
            Event::Start(element) => {
                match element {
                    Tag::Link { dest_url, .. } => target = dest_url.into_string(),
                    Tag::Paragraph | Tag::Heading { .. } | Tag::Item => text.push('\n'),
                    _ => {}
                }
                open.push(text.len());
            }
            Event::End(element) => {
                let start = open.pop().unwrap_or(text.len());
                match (element, text[start..].strip_suffix("|attachment")) {
                    (TagEnd::Link, Some(name)) => {
                        if target.starts_with(UPLOADED) {
                            let file = Attachment { name: name.into(), source: target.clone() };
                            attachments.push(file);
                        }
                        text.truncate(start);
                        follows_file = true;
                    }
                    // A forum strikes out only between double tildes.
                    (TagEnd::Strikethrough, _) if !markdown[range].starts_with("~~") => {}
                    (TagEnd::Strikethrough | TagEnd::Image, _) => text.replace_range(start.., " "),
                    // A quote or code block survives to here if it followed a code tag, and so
                    // looked like HTML.
                    (TagEnd::BlockQuote(_) | TagEnd::CodeBlock, _) => text.truncate(start),
                    _ => {}
                }
            }
            _ => {}
        }
    }
    text
}

/// The editor writes a file's size after its link: ` (1.2 KB)`.
fn without_size(words: &str) -> &str {
    let Some(number) = words.strip_prefix(" (") else { return words };
    let unit = number.trim_start_matches(|c: char| c.is_ascii_digit() || c == '.' || c == ',');
    [" Bytes)", " KB)", " MB)", " GB)"].iter().find_map(|it| unit.strip_prefix(it)).unwrap_or(words)
}

/// Drops emoji such as `:+1:t2:` from the start of a word, and a web address from its end.
fn without_extras(word: &str) -> String {
    let is_emoji_char = |c: char| matches!(c, 'a'..='z' | '0'..='9' | '_' | '+' | '-' | ':');
    let run = word.split(|c| !is_emoji_char(c)).next().unwrap_or_default();
    let (emoji, rest) = word.split_at(run.rfind(':').map_or(0, |last| last + 1));
    let is_emoji =
        emoji.len() > 2 && emoji.starts_with(':') && !rest.starts_with(char::is_alphanumeric);
    let word = if is_emoji { rest } else { word };

    let lower = word.to_ascii_lowercase();
    let starts =
        ["http://", "https://", UPLOADED, "www."].into_iter().filter_map(|it| lower.find(it));
    match starts.filter(|&start| !word[..start].ends_with(char::is_alphanumeric)).min() {
        Some(start) => format!("{}{}", &word[..start], &word[word.trim_end().len()..]),
        None => word.to_owned(),
    }
}

/// A line copied from one of the arbiter's prompts may still be set as code.
fn unwrapped(text: &str) -> &str {
    let inner = text.strip_prefix('`').and_then(|text| text.strip_suffix('`'));
    inner.filter(|inner| !inner.contains('`')).unwrap_or(text)
}
