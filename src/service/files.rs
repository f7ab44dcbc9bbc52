//! Makes a message's files as it is sent, while others use the database and the threads.

use tokio::sync::Semaphore;

use super::{Arbiter, Directory, File, Records};
use crate::game::GameId;
use crate::record::Record;
use crate::render::{self, DrawError, animate};
use crate::store::{ROUNDS_AT_ONCE, StoreError, StoreResult};
use crate::wording::{self, Enclosure, Kind, Message, Span, Text, look};

/// The longest document that is put in a post itself.
const MOST_INLINE_CHARS: usize = 25_000;

/// Bounds the memory and the cores that drawing takes. An animation holds up no picture.
pub struct Drawing {
    pictures: Semaphore,
    animations: Semaphore,
}

impl Default for Drawing {
    fn default() -> Drawing {
        Drawing { pictures: Semaphore::new(1), animations: Semaphore::new(1) }
    }
}

/// A message's text and files. Unless they can go `as_files`, the text stands in for them.
pub async fn unpack(
    arbiter: &Arbiter,
    message: &Message,
    as_files: bool,
) -> StoreResult<(Text, Vec<File>)> {
    let (mut text, mut files, mut enclosures) = (message.text.clone(), Vec::new(), Vec::new());
    for enclosure in &message.enclosures {
        match fetch(arbiter, enclosure).await {
            Err(error @ (StoreError::DamagedGame { .. } | StoreError::Unreadable { .. })) => {
                text.line(wording::trouble::unreadable(&error.to_string()));
                arbiter.monitor.report(error);
            }
            fetched => enclosures.extend(fetched?),
        }
    }
    for enclosure in enclosures {
        if !as_files {
            text.line(inline(&enclosure, message.kind));
        } else if let Some(file) = make_in_turn(&arbiter.drawing, enclosure).await {
            files.push(file);
        } else {
            text.line(wording::trouble::picture_failed());
        }
    }
    Ok((text, files))
}

/// Puts the documents in place of a record or a log that is only named.
async fn fetch(arbiter: &Arbiter, enclosure: &Enclosure) -> StoreResult<Vec<Enclosure>> {
    Ok(match enclosure {
        Enclosure::Record { table, animated } => {
            let Records { json, sgf } = Records::of(&arbiter.store, table).await?;
            look::record_files(table.id, json, sgf, *animated)
        }
        Enclosure::Log { game, last } => vec![whole_log(arbiter, *game, *last).await?],
        whole => vec![whole.clone()],
    })
}

async fn whole_log(arbiter: &Arbiter, game: GameId, last: i64) -> StoreResult<Enclosure> {
    let (mut lines, mut names, mut before) = (Vec::new(), Directory::default(), last + 1);
    loop {
        let mut tx = arbiter.store.begin(arbiter.profile().name).await?;
        let earlier = tx.log_before(game, before, ROUNDS_AT_ONCE).await?;
        let Some(first) = earlier.last() else { break };
        before = first.id;
        let more =
            Directory::of(&mut tx, earlier.iter().map(|line| &line.text).collect::<Vec<_>>())
                .await?;
        names.people.extend(more.people);
        lines.extend(earlier);
    }
    lines.reverse();
    Ok(look::log_file(game, &lines, &names))
}

fn inline(enclosure: &Enclosure, kind: Kind) -> Text {
    match enclosure {
        // A confirmation or a question names its point, and a whole board would bury that.
        Enclosure::Picture { scene, .. } if !matches!(kind, Kind::Accepted | Kind::Refused) => {
            Span::Block(render::text_grid(scene)).into()
        }
        Enclosure::Document { content, .. } if content.len() <= MOST_INLINE_CHARS => {
            // It may hold names, which must not be able to end the block.
            Span::Block(content.replace('`', "'")).into()
        }
        Enclosure::Document { .. } => wording::trouble::too_long_for_private(),
        _ => Text::default(),
    }
}

async fn make_in_turn(drawing: &Drawing, enclosure: Enclosure) -> Option<File> {
    let is_animation = matches!(enclosure, Enclosure::Animation { .. });
    let turns = if is_animation { &drawing.animations } else { &drawing.pictures };
    let _turn = turns.acquire().await.ok()?;
    tokio::task::spawn_blocking(|| make(enclosure)).await.ok()?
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
        Enclosure::Record { .. } | Enclosure::Log { .. } => return None,
    })
}
