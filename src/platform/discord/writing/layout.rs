//! Fits a post of any length into one Discord message.
//!
//! The text fills the content, then embeds. If that isn't enough it is attached whole.

use serde_json::{Value, json};
use serenity::all::{CreateActionRow, CreateEmbed, RoleId};

use super::markup::{FENCE, Markup};
use super::stones::Stones;
use super::{components, mark};
use crate::service::{Directory, File, Outbound};
use talk::identity::UserId;
use talk::wording::{Span, Text};

const CONTENT_CHARS: usize = 2000;
const EMBED_CHARS: usize = 4096;
const ALL_EMBEDS_CHARS: usize = 6000;
const MOST_FILES: usize = 10;
const ALT_TEXT_CHARS: usize = 1024;
/// The players of three full games, whose mentions still leave the content room for words.
const MOST_PINGS: usize = 60;

const SEE_FILE: &str = "The whole text is in the attached file.";
const CUT_SHORT: &str = "The rest doesn't fit, and this server takes no files.";

/// How a post is laid out, beside what the post itself says.
#[derive(Clone)]
pub struct Style {
    /// Whether a public command that starts with `!` would be seen.
    pub bang_commands: bool,
    pub stones: Stones,
    pub may_attach_text: bool,
    /// The roles, and any server owner, to mention ahead of the text.
    pub roles: Vec<RoleId>,
    pub owner: Option<UserId>,
}

pub struct Layout {
    /// Ends with the mark.
    pub content: String,
    pub mark: String,
    pub files: Vec<File>,
    embeds: Vec<String>,
    pings: Vec<UserId>,
    roles: Vec<RoleId>,
    rows: Vec<CreateActionRow>,
}

impl Layout {
    pub fn of(post: &Outbound, style: &Style) -> Layout {
        let stones = if post.plain { &Stones::default() } else { &style.stones };
        let markup =
            Markup { directory: &post.directory, stones, bang_commands: style.bang_commands };
        let called = style.roles.iter().map(|role| format!("<@&{role}> "));
        let called: String =
            called.chain(style.owner.iter().map(|user| format!("<@{user}> "))).collect();
        let markdown = format!("{called}\n{}", markup.markdown(&post.text));
        let pings = pings(post, style.owner.clone());
        let rows = if post.plain { vec![] } else { components::rows(&post.buttons, stones) };
        let mut files = post.files.clone();
        files.truncate(MOST_FILES - 1);

        let mut content = markdown.trim().to_owned();
        let mut embeds = Vec::new();
        if length(&content) > CONTENT_CHARS - mark::CHARS {
            let mentions = pings.iter().map(|user| format!("<@{user}>"));
            let kept_free = mentions.clone().map(|mention| mention.len() + 1).sum::<usize>()
                + (1 + CUT_SHORT.len().max(SEE_FILE.len()) + 1 + mark::CHARS);
            let mut rest = &pieces(markdown.trim())[..];
            content = take(&mut rest, CONTENT_CHARS.saturating_sub(kept_free));
            match embedded(rest) {
                Some(filled) if !post.plain => embeds = filled,
                _ if !style.may_attach_text => content = format!("{content}\n{CUT_SHORT}"),
                _ => {
                    content = format!("{content}\n{SEE_FILE}");
                    files.push(text_file(post.text.plain(&post.directory)));
                }
            }
            // A mention notifies only from the content.
            let left_out: Vec<_> = mentions.filter(|mention| !content.contains(mention)).collect();
            content = format!("{content}\n{}", left_out.join(" ")).trim().to_owned();
        }
        let mark = mark::of(&post.key);
        Layout {
            content: content + &mark,
            mark,
            files,
            embeds,
            pings,
            roles: style.roles.clone(),
            rows,
        }
    }

    /// The fields that a message, a forum post's first message and an edited response share.
    pub fn body(&self) -> Value {
        let embed = |text: &String| CreateEmbed::new().description(text);
        let attachment = |(id, file): (usize, &File)| {
            let alt_text = Some(clipped(&file.description, ALT_TEXT_CHARS));
            let alt_text = alt_text.filter(|text| !text.is_empty());
            json!({ "id": id.to_string(), "filename": file.name, "description": alt_text })
        };
        json!({
            "content": self.content,
            "embeds": self.embeds.iter().map(embed).collect::<Vec<_>>(),
            "attachments": self.files.iter().enumerate().map(attachment).collect::<Vec<_>>(),
            "components": self.rows,
            "allowed_mentions": { "parse": [], "users": self.pings, "roles": self.roles },
        })
    }
}

/// The room left in the content. If that is too little for a board, the link overflows into an
/// embed and has more.
pub fn room_for_link(text: &Text, directory: &Directory, style: &Style) -> usize {
    let markup = Markup { directory, stones: &style.stones, bang_commands: style.bang_commands };
    let left = (CONTENT_CHARS - mark::CHARS).saturating_sub(length(&markup.markdown(text)));
    if left >= CONTENT_CHARS / 2 { left } else { CONTENT_CHARS }
}

fn pings(post: &Outbound, owner: Option<UserId>) -> Vec<UserId> {
    let mut pings = Vec::from_iter(owner);
    for span in post.text.spans() {
        if let Span::Ping(person) = span
            && let Some(user) = post.directory.people.get(person)
            && !pings.contains(&user.id)
        {
            pings.push(user.id.clone());
        }
    }
    pings.truncate(MOST_PINGS);
    pings
}

fn text_file(text: String) -> File {
    File {
        name: "message.txt".to_owned(),
        media_type: "text/plain; charset=utf-8",
        description: "The whole text of this message".to_owned(),
        bytes: text.into_bytes(),
    }
}

/// The parts that can't be split without spoiling their markup: lines, and whole code blocks.
fn pieces(markdown: &str) -> Vec<String> {
    let mut pieces: Vec<String> = Vec::new();
    let mut in_block = false;
    for line in markdown.split_inclusive('\n') {
        match pieces.last_mut() {
            Some(block) if in_block => block.push_str(line),
            _ => pieces.push(line.to_owned()),
        }
        in_block ^= line.starts_with(FENCE);
    }
    pieces
}

/// Takes from the front as many pieces as fit.
fn take(pieces: &mut &[String], room: usize) -> String {
    let (mut taken, mut used) = (String::new(), 0);
    while let [piece, rest @ ..] = *pieces
        && used + length(piece) <= room
    {
        used += length(piece);
        taken.push_str(piece);
        *pieces = rest;
    }
    taken.trim().to_owned()
}

/// The pieces as up to two embeds, or `None` if they don't all fit.
fn embedded(mut pieces: &[String]) -> Option<Vec<String>> {
    let first = take(&mut pieces, EMBED_CHARS);
    let second = take(&mut pieces, EMBED_CHARS.min(ALL_EMBEDS_CHARS - length(&first)));
    pieces.is_empty().then(|| [first, second].into_iter().filter(|text| !text.is_empty()).collect())
}

/// In UTF-16 units, which is the most that Discord could mean by characters.
fn length(text: &str) -> usize {
    text.encode_utf16().count()
}

pub fn clipped(text: &str, room: usize) -> String {
    let mut used = 0;
    let fits = |c: &char| {
        used += c.len_utf16();
        used <= room
    };
    text.chars().take_while(fits).collect()
}
