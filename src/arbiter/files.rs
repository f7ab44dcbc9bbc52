//! Makes a message's files, away from the threads that handle moves.

use tokio::sync::Semaphore;

use super::{Arbiter, File};
use crate::notice::{self, Enclosure, Kind, Message, Span, Text};
use crate::record::{Record, Replay};
use crate::render::{self, DrawError, Scene};
use crate::rules::Seat;

/// A longer game skips rounds, so that its animation can still be uploaded.
const MOST_FRAMES: usize = 400;
const MOST_GIF_BYTES: usize = 5_000_000;
const MOST_MARKED_SEATS: usize = 6;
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
    /// A message's text and files. Where a file can't be sent, or wouldn't stay private, the text
    /// stands in for it.
    pub(super) async fn unpack(&self, message: &Message, private: bool) -> (Text, Vec<File>) {
        let (mut text, mut files) = (message.text.clone(), Vec::new());
        let as_files = self.platform.takes_files() && (!private || self.profile().private_files);
        for enclosure in &message.enclosures {
            if !as_files {
                text.line(inline(enclosure, message.kind));
            } else if let Some(file) = self.make(enclosure.clone()).await {
                files.push(file);
            } else {
                text.line(notice::service::file_left_out(false));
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
        Enclosure::Document { .. } => notice::service::file_left_out(true),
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

/// A GIF of a game. `progress` is told how many frames are done, and of how many.
pub fn animate(
    title: &str,
    seats: &[Seat],
    replay: &Replay,
    mut progress: impl FnMut(usize, usize),
) -> Result<Vec<u8>, DrawError> {
    let last = replay.rounds().len();
    let mut stride = last.div_ceil(MOST_FRAMES).max(1);
    loop {
        let rounds: Vec<usize> = (0..last).step_by(stride).chain([last]).collect();
        let frames = rounds.iter().map(|&round| match scene_after(title, seats, replay, round) {
            // A mark is drawn in one frame and rubbed out in the next, which doubles the size.
            scene if seats.len() > MOST_MARKED_SEATS => {
                Scene { moves: None, removed: Vec::new(), ..scene }
            }
            scene => scene,
        });
        let gif = render::gif(frames, |done| progress(done, rounds.len()))?;
        if gif.len() < MOST_GIF_BYTES || stride > last {
            return Ok(gif);
        }
        stride *= 2;
    }
}

/// The picture of a replayed game after one of its rounds.
pub fn scene_after(title: &str, seats: &[Seat], replay: &Replay, round: usize) -> Scene {
    let earlier = replay.history.after(round as u32).filter(|_| round < replay.rounds().len());
    let position = earlier.unwrap_or(replay.position()).clone();
    let played = round.checked_sub(1).and_then(|index| replay.rounds().get(index));
    let unit = if seats.iter().all(|seat| seat.second().is_none()) { "move" } else { "round" };
    Scene {
        moves: played.map(|round| round.moves.clone()),
        removed: played.map(|round| round.outcome.removed.clone()).unwrap_or_default(),
        ..Scene::new(format!("{title} · {unit} {round}"), position, seats.to_vec())
    }
}
