//! Makes a message's files as it is sent, without holding the database or blocking the runtime.

use tokio::sync::Semaphore;

use super::pages;
use crate::service::{Arbiter, Directory, File, Records};
use crate::store::{ROUNDS_AT_ONCE, StoreResult};
use draw::{DrawError, animate};
use game::record::{Record, RecordError};
use game::{GameId, Table};
use talk::wording::{self, Enclosure, Kind, Message, Span, Text, look};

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

/// How much of a message its destination accepts.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Form {
    Whole,
    /// Text stands in for the files.
    WithoutFiles,
    /// No files, and no link that wasn't asked for, as a link may be why the post was rejected.
    Plain,
}

/// A message's text and files.
pub async fn unpack(
    arbiter: &Arbiter,
    message: &Message,
    directory: &Directory,
    form: Form,
) -> StoreResult<(Text, Vec<File>)> {
    let mut post = Unpacked { text: message.text.clone(), files: Vec::new() };
    for enclosure in &message.enclosures {
        let added = match enclosure {
            Enclosure::Page { table } => post.add_page(arbiter, table, directory, form).await,
            Enclosure::PageLink { .. } if form == Form::Plain => Ok(()),
            Enclosure::PageLink { table } => pages::link(arbiter, table, &post.text, directory)
                .await
                .map(|it| post.text.line(it)),
            other => post.add_files(arbiter, other, message.kind, form).await,
        };
        match added {
            Err(error) if error.is_one_row() => {
                post.text.line(wording::trouble::unreadable(&error.to_string()));
                arbiter.monitor.report(error);
            }
            added => added?,
        }
    }
    Ok((post.text, post.files))
}

struct Unpacked {
    text: Text,
    files: Vec<File>,
}

impl Unpacked {
    async fn add_files(
        &mut self,
        arbiter: &Arbiter,
        enclosure: &Enclosure,
        kind: Kind,
        form: Form,
    ) -> StoreResult<()> {
        for enclosure in fetch(arbiter, enclosure).await? {
            if form != Form::Whole {
                self.text.line(inline(arbiter, &enclosure, kind));
            } else if let Some(file) = make_in_turn(&arbiter.drawing, enclosure).await {
                self.files.push(file);
            } else {
                self.text.line(wording::trouble::picture_failed());
            }
        }
        Ok(())
    }

    async fn add_page(
        &mut self,
        arbiter: &Arbiter,
        table: &Table,
        directory: &Directory,
        form: Form,
    ) -> StoreResult<()> {
        let mut introduced = self.text.clone();
        introduced.line(wording::page::linked());
        if let Some(link) = pages::link(arbiter, table, &introduced, directory).await? {
            self.text = introduced;
            self.text.line(link);
        } else if form == Form::Whole && arbiter.platform.takes_pages() {
            self.files.push(pages::file(arbiter, table).await?);
            self.text.line(wording::page::attached());
        } else {
            self.text.line(wording::page::unpublished());
        }
        Ok(())
    }
}

/// Replaces a reference to a record or a log with the documents themselves.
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
        let mut tx = arbiter.begin().await?;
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

fn inline(arbiter: &Arbiter, enclosure: &Enclosure, kind: Kind) -> Text {
    match enclosure {
        // A confirmation or a question names its point, and a whole board would bury that.
        Enclosure::Picture { scene, .. } if !matches!(kind, Kind::Accepted | Kind::Refused) => {
            Span::Block(arbiter.platform.board_as_text(scene)).into()
        }
        Enclosure::Document { content, .. } if content.len() <= MOST_INLINE_CHARS => {
            // A document may hold people's names, which must not be able to end the code block.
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
            let bytes = draw::png(&scene).inspect_err(failed).ok()?;
            File { name, media_type: "image/png", description: draw::alt_text(&scene), bytes }
        }
        Enclosure::Document { name, content } => File {
            description: name.clone(),
            name,
            media_type: "text/plain",
            bytes: content.into_bytes(),
        },
        Enclosure::Animation { name, title, record } => {
            let unreadable =
                |error: &RecordError| tracing::error!("{name} could not be made: {error}");
            let record = Record::read(record.as_bytes()).inspect_err(unreadable).ok()?;
            let replay = record.replay().inspect_err(unreadable).ok()?;
            let bytes =
                animate(&title, record.seats(), &replay, |_, _| {}).inspect_err(failed).ok()?;
            let description = format!("{title}: all {} rounds, animated", replay.rounds().len());
            File { name, media_type: "image/gif", description, bytes }
        }
        Enclosure::Record { .. }
        | Enclosure::Log { .. }
        | Enclosure::Page { .. }
        | Enclosure::PageLink { .. } => return None,
    })
}
