//! Composes a whole post: its words, its files and the mark by which it is recognised.

use std::sync::Arc;
use std::sync::atomic::AtomicU32;
use std::sync::atomic::Ordering::Relaxed;

use crate::platform::discourse::failure::Failure;
use crate::platform::discourse::forum::Forum;
use crate::platform::discourse::text::markup::{Style, code, code_block, marked};
use crate::platform::discourse::text::padding;
use crate::platform::discourse::wire::{MemberId, Upload};
use crate::service::{Directory, File, Outbound};
use talk::wording::Span;

/// The forum's default limits on a post.
const MOST_CHARS: usize = 32_000;
const MOST_MENTIONS: usize = 10;
const MOST_MENTIONS_BY_NEW_USER: usize = 2;

/// After this many failed uploads in a row, a post goes without its picture.
const MOST_FAILED_UPLOADS: u32 = 3;

/// Kept free for the links to files and for the mark.
const SPARE_CHARS: usize = 2000;
/// A shorter post gets `PADDING`, an unknown tag that the forum counts but doesn't show.
const SHORT_CHARS: usize = 60;
const PADDING: &str = "<padding-that-brings-a-short-post-up-to-the-length-that-the-forum-asks-for>";

pub struct Composer {
    pub forum: Arc<Forum>,
    /// Failed uploads since the last that worked.
    pub failed_uploads: AtomicU32,
}

impl Composer {
    pub async fn compose(&self, post: &Outbound) -> Result<String, Failure> {
        let most_mentions = match post.plain {
            true => 0,
            false if self.forum.members.account.is_new_user() => MOST_MENTIONS_BY_NEW_USER,
            false => MOST_MENTIONS,
        };
        let style = Style {
            forum: &self.forum.client.url,
            me: &self.forum.members.my_name(),
            directory: &self.current_directory(post).await?,
            most_mentions,
            plain: post.plain,
        };
        let mut raw = style.write(&post.text);
        for file in &post.files {
            let room = (MOST_CHARS - SPARE_CHARS).saturating_sub(raw.chars().count());
            raw = format!("{raw}\n\n{}", self.enclose(file, room).await?);
        }
        if raw.chars().count() < SHORT_CHARS {
            raw = format!("{raw}\n\n{PADDING}");
        }
        Ok(marked(&raw, &post.key))
    }

    /// Refreshes usernames, as a mention by an old name would miss, or reach someone else.
    async fn current_directory(&self, post: &Outbound) -> Result<Directory, Failure> {
        let mut directory = post.directory.clone();
        let mentioned = post.text.spans().into_iter().filter_map(|span| match span {
            Span::Ping(person) => MemberId::of(&directory.people.get(person)?.id),
            _ => None,
        });
        let doubtful: Vec<_> =
            mentioned.filter(|&id| self.forum.members.recent_name(id).is_none()).collect();
        if !doubtful.is_empty() && !self.forum.client.is_on_reserve() {
            match self.forum.members.accounts(&doubtful).await {
                Err(failure @ Failure::Limited { .. }) => return Err(failure),
                Err(failure) => tracing::debug!(%failure, "can't check names before a mention"),
                Ok(_) => {}
            }
        }
        for user in directory.people.values_mut() {
            if let Some(name) =
                MemberId::of(&user.id).and_then(|id| self.forum.members.recent_name(id))
            {
                user.name = name;
            }
        }
        Ok(directory)
    }

    /// By default a forum takes only pictures, so a document goes in the post if there is `room`.
    async fn enclose(&self, file: &File, room: usize) -> Result<String, Failure> {
        let is_picture = file.media_type.starts_with("image/");
        if let Ok(content) = std::str::from_utf8(&file.bytes)
            && !is_picture
            && content.chars().count() <= room
        {
            let title = label(&file.name);
            return Ok(format!("[details=\"{title}\"]{}[/details]", code_block("text", content)));
        }
        let mut left_out = format!("The forum didn't take {}.", code(&file.name));
        if is_picture {
            let command = code(&padding::public("board text", &self.forum.members.my_name()));
            left_out += &format!(" {command} shows the position.");
        }
        let upload = self.forum.client.upload(file).await;
        match upload {
            Ok(_) => self.failed_uploads.store(0, Relaxed),
            Err(Failure::Limited { .. }) => {}
            Err(_) => _ = self.failed_uploads.fetch_add(1, Relaxed),
        }
        let may_work_soon = self.failed_uploads.load(Relaxed) < MOST_FAILED_UPLOADS;
        match upload {
            Ok(upload) if is_picture => Ok(picture(file, &upload)),
            Ok(upload) => Ok(format!("[{}|attachment]({})", label(&file.name), upload.short_url)),
            Err(failure @ Failure::Limited { .. }) => Err(failure),
            Err(failure @ (Failure::Unavailable(_) | Failure::Challenged)) if may_work_soon => {
                Err(failure)
            }
            Err(failure) => {
                tracing::warn!(file = file.name, %failure, "posting without a file");
                Ok(left_out)
            }
        }
    }
}

fn picture(file: &File, upload: &Upload) -> String {
    let size = upload.width.zip(upload.height).map(|(width, height)| format!("|{width}x{height}"));
    format!("![{}{}]({})", label(&file.description), size.unwrap_or_default(), upload.short_url)
}

/// Replaces whatever would end the brackets or quotes around a label.
fn label(words: &str) -> String {
    words.replace(|c: char| c.is_control() || "[]|\"`<\\".contains(c), " ")
}
