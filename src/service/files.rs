//! Makes a message's files, away from the threads that handle moves.

use tokio::sync::Semaphore;

use super::{Arbiter, File};
use crate::record::Record;
use crate::render::{self, DrawError, animate};
use crate::wording::{self, Enclosure, Kind, Message, Span, Text};

/// The longest document that is put in a post itself.
const MOST_INLINE_CHARS: usize = 25_000;

/// Bounds the memory and the cores that drawing takes. An animation holds up no picture.
pub struct Easels {
    pictures: Semaphore,
    animations: Semaphore,
}

impl Default for Easels {
    fn default() -> Easels {
        Easels { pictures: Semaphore::new(1), animations: Semaphore::new(1) }
    }
}

impl Arbiter {
    /// A message's text and files. Unless they can go `as_files`, the text stands in for them.
    pub(super) async fn unpack(&self, message: &Message, as_files: bool) -> (Text, Vec<File>) {
        let (mut text, mut files) = (message.text.clone(), Vec::new());
        for enclosure in &message.enclosures {
            if !as_files {
                text.line(inline(enclosure, message.kind));
            } else if let Some(file) = self.make(enclosure.clone()).await {
                files.push(file);
            } else {
                text.line(wording::service::file_left_out(false));
            }
        }
        (text, files)
    }

    async fn make(&self, enclosure: Enclosure) -> Option<File> {
        let is_animation = matches!(enclosure, Enclosure::Animation { .. });
        let easel = if is_animation { &self.easels.animations } else { &self.easels.pictures };
        let _turn = easel.acquire().await.ok()?;
        tokio::task::spawn_blocking(|| make(enclosure)).await.ok()?
    }
}

fn inline(enclosure: &Enclosure, kind: Kind) -> Text {
    match enclosure {
        Enclosure::Picture { .. } if kind == Kind::Accepted => Text::default(),
        Enclosure::Picture { scene, .. } => Span::Block(render::text_grid(scene)).into(),
        Enclosure::Document { content, .. } if content.len() <= MOST_INLINE_CHARS => {
            // It may hold names, which must not be able to end the block.
            Span::Block(content.replace('`', "'")).into()
        }
        Enclosure::Document { .. } => wording::service::file_left_out(true),
        Enclosure::Animation { .. } => Text::default(),
    }
}

fn make(enclosure: Enclosure) -> Option<File> {
    let failed = |error: &DrawError| tracing::error!("a picture could not be made: {error}");
    Some(match enclosure {
        Enclosure::Picture { name, scene } => {
            let bytes = render::png(&scene).inspect_err(failed).ok()?;
            File { name, media_type: "image/png", description: render::alt_text(&scene), bytes }
        }
        Enclosure::Document { name, content } => File {
            description: name.clone(),
            name,
            media_type: "text/plain",
            bytes: content.into_bytes(),
        },
        Enclosure::Animation { name, title, record } => {
            let record = Record::read(record.as_bytes()).ok()?;
            let replay = record.replay().ok()?;
            let bytes =
                animate(&title, record.seats(), &replay, |_, _| {}).inspect_err(failed).ok()?;
            let description = format!("{title}: all {} rounds, animated", replay.rounds().len());
            File { name, media_type: "image/gif", description, bytes }
        }
    })
}
