//! A post's own words, without what the forum, its editor or a mail program put around them.

use std::sync::LazyLock;

use regex_lite::{Captures, Regex};

use crate::service::Attachment;

/// An attachment's source starts with this if the forum stores the file.
pub const UPLOADED: &str = "upload://";

macro_rules! patterns {
    ($($name:ident = $pattern:literal;)+) => {$(
        static $name: LazyLock<Regex> =
            LazyLock::new(|| Regex::new($pattern).expect("the pattern is well formed"));
    )+};
}

patterns! {
    COMMENT = r"(?s)<!--.*?(?:-->|\z)";
    TAG = r"(?ix)
        < (?<html_end>/?) (?<html>[a-z][^\s<>/]*) [^<>]* >
        | \[ (?<bb_end>/?) (?<bb>quote|details|spoiler|code|date|date-range|url|wrap|[bisu])
            (?: (?:=|\x20\w+=) [^\]\n]* )? \]";
    CODE_BLOCK = r"(?imsx)
        ^\x20{0,3} (?:```|~~~) [^\n`]* \n (.*?) (?: ^\x20{0,3} (?:```|~~~) | \z )
        | \[code (?:[=\x20][^\]\n]*)? \] (.*?) (?: \[/code\] | \z )
        | <pre (?:\s[^<>]*)? > (.*?) (?: </pre\s*> | \z )
        | <code (?:\s[^<>]*)? > (.*?) (?: </code\s*> | \z )";
    INDENTED_BLOCK = r"(?x) (?: \A\n? | \n[\x20\t]*\n )
        ( (?:\x20{4}|\x20{0,3}\t) .* (?: \n (?:\x20{4}|\x20{0,3}\t) .* )* )";
    HIDING = r"(?i)\shidden[\s=/>]|display\s*:\s*none|visibility\s*:\s*hidden";
    SIGNATURE = r"(?imx) ^ [\x20\t]* (?:
        \\?--[\x20\t]*$ | _{8,} | -+\x20?original\x20message | sent\x20from\x20my\x20
        | get\x20outlook\x20for )";
    QUOTED_LINE = r"(?m)^[ \t]*(?:>.*|On .*wrote:[ \t]*)$";
    STRUCK_OUT = r"~~[^~\n]+~~";
    LINK = r"(?x) (?<image>!?) \[ (?<label>[^\]\n]*) \] \( (?<target>[^)\n]*) \)
        (?: \x20 \( [\d.,]+ \x20 (?:Bytes|[KMG]B) \) )?  # The editor adds a file's size.";
    ADDRESS = r"(?i)\b(?:https?://|upload://|www\.)\S+";
    EMOJI = r"(^|\s)(?::[a-z0-9_+-]+(?::t[1-6])?:)+\B";
    ESCAPE = r"\\([[:punct:]])";
    ENTITY = r"&#?[[:alnum:]]{1,8};";
}

pub struct Cleaned {
    pub text: String,
    pub attachments: Vec<Attachment>,
}

/// Whether to drop what is inside a tag, given its name and the whole tag.
type Drops = fn(&str, &str) -> bool;

/// Words that are out of sight don't count. A record there does, as `export` folds one away.
pub fn clean(raw: &str) -> Cleaned {
    let text = cleaned(raw, |name, tag| disowns(name, tag) || conceals(name, tag)).text;
    Cleaned { text, attachments: cleaned(raw, disowns).attachments }
}

fn cleaned(raw: &str, drops: Drops) -> Cleaned {
    let mut attachments = Vec::new();
    let text = without_tags(&COMMENT.replace_all(&raw.replace("\r\n", "\n"), ""), drops);
    let text = QUOTED_LINE.replace_all(&text, "");
    let text = without_code_blocks(&text, &mut attachments);
    let text = SIGNATURE.split(&text).next().unwrap_or_default();
    let text = STRUCK_OUT.replace_all(text, " ");
    let text = without_links(&text, &mut attachments);
    let text = ADDRESS.replace_all(&text, " ");
    let text = EMOJI.replace_all(&text, "$1");
    let text = ESCAPE.replace_all(&text, "$1");
    let text = ENTITY.replace_all(&text, " ");
    // Only the arbiter's own reading of a mention may look like one.
    let text = text.replace(is_invisible, "").replace("<@", "< @");
    Cleaned { text: unwrapped(text.trim()).to_owned(), attachments }
}

/// Drops every tag but those of code, and all that is inside those that `drops` picks.
fn without_tags(text: &str, drops: Drops) -> String {
    let mut kept = String::new();
    let mut rest = 0;
    // The tag whose content is being dropped, and how deep it is nested in itself.
    let mut inside: Option<(String, usize)> = None;
    for tag in TAG.captures_iter(text) {
        let Some(whole) = tag.get(0) else { continue };
        let part = |html, bb| tag.name(html).or(tag.name(bb)).map_or("", |part| part.as_str());
        let (name, ends) = (part("html", "bb").to_lowercase(), part("html_end", "bb_end") == "/");
        match &mut inside {
            Some((outer, depth)) if *outer == name => {
                *depth = if ends { *depth - 1 } else { *depth + 1 };
            }
            Some(_) => {}
            None => {
                kept.push_str(&text[rest..whole.start()]);
                let is_code = matches!(name.as_str(), "code" | "pre");
                kept.push_str(if is_code { whole.as_str() } else { gap_left_by(&name) });
                inside = (!ends && !is_code && drops(&name, whole.as_str())).then_some((name, 1));
            }
        }
        inside.take_if(|(_, depth)| *depth == 0);
        rest = whole.end();
    }
    if inside.is_none() {
        kept.push_str(&text[rest..]);
    }
    kept
}

/// Quotes, elides or strikes out.
fn disowns(name: &str, tag: &str) -> bool {
    matches!(name, "quote" | "blockquote" | "aside" | "s" | "del" | "strike")
        || name == "details" && tag.contains("elided")
}

fn conceals(name: &str, tag: &str) -> bool {
    let has_content = !matches!(name, "img" | "br" | "hr" | "input");
    matches!(name, "details" | "script" | "style" | "template")
        || has_content && HIDING.is_match(tag)
}

/// What a reader sees in a tag's place.
fn gap_left_by(name: &str) -> &'static str {
    match name {
        "br" | "p" | "div" | "li" | "quote" | "blockquote" | "aside" | "details" | "summary" => {
            "\n"
        }
        _ => "",
    }
}

/// A block of code is an example, unless it is all that the post holds. One that holds JSON is a
/// game record, which can't be attached on a forum that takes only pictures.
fn without_code_blocks(text: &str, attachments: &mut Vec<Attachment>) -> String {
    let mut replace = |block: &Captures| {
        let code = block.iter().skip(1).flatten().next().map_or("", |code| code.as_str()).trim();
        if code.starts_with('{') {
            attachments.push(Attachment { name: "record.json".into(), source: code.to_owned() });
        } else if block[0].trim() == text.trim() {
            return code.to_owned();
        }
        String::new()
    };
    let unfenced = CODE_BLOCK.replace_all(text, &mut replace);
    let prose = INDENTED_BLOCK.replace_all(&unfenced, &mut replace);
    TAG.replace_all(&prose, "").into_owned()
}

/// Keeps a link's words. The name of a picture or a file is not its author's words.
fn without_links(text: &str, attachments: &mut Vec<Attachment>) -> String {
    let replace = |link: &Captures| match link["label"].strip_suffix("|attachment") {
        Some(name) if link["target"].starts_with(UPLOADED) => {
            attachments.push(Attachment { name: name.into(), source: link["target"].into() });
            String::new()
        }
        None if link["image"].is_empty() => link["label"].to_owned(),
        _ => String::new(),
    };
    LINK.replace_all(text, replace).into_owned()
}

fn is_invisible(c: char) -> bool {
    matches!(
        c,
        '\u{ad}' | '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{2800}' | '\u{3164}' | '\u{feff}'
    )
}

/// A line copied from one of the arbiter's prompts may still be set as code.
fn unwrapped(text: &str) -> &str {
    let inner = text.strip_prefix('`').and_then(|text| text.strip_suffix('`'));
    inner.filter(|inner| !inner.contains('`')).unwrap_or(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn words(raw: &str) -> String {
        clean(raw).text.split_whitespace().collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn only_the_authors_own_words_are_left() {
        for raw in [
            "[quote=\"ann, post:3, topic:9\"]\nD4 please\n[/quote]\n\nE5 please",
            "[quote]\n[QUOTE=bob]\nC3\n[/quote]\nD4\n[/quote]\nE5 please",
            "E5 please\n[quote]\nD4, in a quote that is never closed",
            "<blockquote>D4</blockquote>E5 please",
            "> D4\n> > C3\n\nE5 please",
            "E5 please <aaaaaaaa D4> <!-- C3\nB2 -->",
            "E<padding>5&nbsp;please\u{200b}\u{200b}",
            "<b>E5</b><br>please",
            "[spoiler]E5[/spoiler] please",
            "[details=\"my old move\"]\nA3\n[/details]\nE5 please",
            "E5 please <div hidden>C8</div><span style='display: none'>C9</span>",
            "E5 please\n[code]\n!leave\n[/code]",
            "E5 please\n<pre><code>\n!leave\n</code></pre>",
            "E5 please\n<code>!leave</code>",
            "E5 please\n```\n<code>\n```\n> <code>D4</code>",
            "E5 please\n\n    !resign\n\n\t!leave\n    !tie\n",
            "<pre><code>E5 please</code></pre>",
            "    E5 please",
            "~~D4~~ <s>C3</s> E5 please",
            "E5 please :b1: :+1:t2::smile:",
            "E5 please ![D4|90x90](upload://a1.png) https://example.com/C3",
            "E5 please [D4.txt|attachment](upload://a1.txt) (1.2 KB)",
            "[E5](https://example.com/D4) please",
            "E5 please\n```\nD4\n```",
            "```text\nE5 please\n```",
            "`E5 please`",
            "E5 please\r\n\r\n-- \r\nAnn, Flat B2",
            "E5 please\n\nSent from my Galaxy S10",
            "E5 please\n\nGet Outlook for iOS\nB4",
            "E5 please\n\nOn Friday, A1 Arbiter wrote:\n> Your move is D4",
            "E5 please\n\n<details class='elided'>\n<summary>&#183;</summary>\nD4\n</details>",
        ] {
            assert_eq!(words(raw), "E5 please", "{raw:?}");
        }
    }

    #[test]
    fn commands_keep_their_punctuation() {
        for raw in [
            "!new 9x9 at=20:00 colours=red,blue",
            "black-red: D4",
            "#12 Red | Black",
            "[i play D4]",
        ] {
            assert_eq!(words(raw), raw);
        }
        assert_eq!(words(r"\#12 black\_red"), "#12 black_red");
    }

    #[test]
    fn a_mention_by_id_cannot_be_typed() {
        assert!(!words("<@1> <\u{200b}@1> \\<\\@1>").contains("<@"));
    }

    #[test]
    fn a_record_is_attached_or_pasted_but_not_quoted() {
        let sources =
            |raw| clean(raw).attachments.into_iter().map(|a| a.source).collect::<Vec<_>>();
        assert_eq!(sources("!new [g.json|attachment](upload://a1.json)"), ["upload://a1.json"]);
        assert_eq!(sources("!new\n```json\n{\"version\": 1}\n```"), ["{\"version\": 1}"]);
        assert_eq!(sources("!new\n[details=g]\n[code]{}[/code]\n[/details]"), ["{}"]);
        assert!(sources("[quote]\n```\n{}\n```\n[/quote]\n!new").is_empty());
    }

    proptest::proptest! {
        #[test]
        fn nothing_in_a_quote_gets_out(inner in r"(\[quote\]é\[/quote\]|</?s>|\[b\]|[<>`~\n 李]|D4)*") {
            proptest::prop_assert_eq!(words(&format!("E5\n[quote]\n{inner}\n[/quote]")), "E5");
        }
    }
}
