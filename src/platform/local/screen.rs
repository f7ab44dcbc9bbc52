//! The local table's output: a [`Platform`] that writes messages as text or JSON.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use async_trait::async_trait;
use parking_lot::{Mutex, MutexGuard};
use serde::Serialize;

use super::{ME, MODERATOR, PLATFORM};
use crate::service::{
    Address, Attachment, Backlog, Clock, Directory, Fault, File, Outbound, Platform, Profile,
    Receipt, Watch,
};
use draw::{Scene, coloured_grid, text_grid};
use game::PersonId;
use game::time::Period;
use talk::identity::{ChannelId, ServerId, User, UserId};
use talk::wording::{Kind, Lane, Names};

pub const PROMPT: &str = "> ";

#[derive(Debug, Clone, Default)]
pub struct Style {
    /// One JSON object for each message.
    pub json: bool,
    /// Where files go. With none, boards are shown as text.
    pub folder: Option<PathBuf>,
    /// One person reads everything, so no message says whom it is for.
    pub alone: bool,
    /// Messages may come at any moment, so each one erases the [`PROMPT`] and writes it again.
    pub keeps_prompt: bool,
    /// Boards that are shown as text use terminal colours.
    pub coloured: bool,
}

/// Writes the arbiter's messages out.
pub struct Screen {
    profile: Profile,
    style: Style,
    clock: Clock,
    output: Mutex<Output>,
}

struct Output {
    writer: Box<dyn Write + Send>,
    failure: Option<io::Error>,
    /// How many times each file name has been used, for numbering the copies.
    copies: HashMap<String, u32>,
}

/// A line of `--json`.
#[derive(Serialize)]
struct Shown {
    to: String,
    kind: Kind,
    text: String,
    files: Vec<String>,
}

impl Screen {
    pub fn new(style: Style, writer: Box<dyn Write + Send>, clock: Clock) -> Screen {
        let profile = Profile {
            name: PLATFORM,
            me: UserId(ME.into()),
            home: None,
            private_files: true,
            // Whoever is at the terminal is the host, and a script sends everything at once.
            limits_rate: false,
            read_delay: Period::ZERO,
            overseers: "whoever hosts the arbiter",
            open_inbox: "",
            caveat: "",
            lost_in_restore: "Whatever was entered since then is lost.",
        };
        Screen {
            profile,
            style,
            clock,
            output: Mutex::new(Output { writer, failure: None, copies: HashMap::new() }),
        }
    }

    /// Returns the error, if a write has failed since the last check.
    pub(super) fn check(&self) -> io::Result<()> {
        self.output().failure.take().map_or(Ok(()), Err)
    }

    fn output(&self) -> MutexGuard<'_, Output> {
        self.output.lock()
    }

    fn show(&self, output: &mut Output, channel: &ChannelId, post: &Outbound) -> io::Result<()> {
        let mut files = Vec::new();
        if let Some(folder) = &self.style.folder {
            for file in &post.files {
                files.push(output.save(folder, file)?.display().to_string());
            }
        }
        let to = if channel.0.starts_with('@') { channel.0.clone() } else { format!("#{channel}") };
        let shown =
            Shown { to, kind: post.kind, text: post.text.plain(&Spoken(&post.directory)), files };
        if self.style.json {
            writeln!(output.writer, "{}", serde_json::to_string(&shown)?)?;
        } else if self.style.keeps_prompt {
            write!(output.writer, "\r{}\r{}\n\n{PROMPT}", " ".repeat(PROMPT.len()), shown.text)?;
        } else if self.style.alone {
            writeln!(output.writer, "\n{}", shown.text)?;
        } else {
            let files = shown.files.iter().map(|path| format!("[{path}]"));
            let lines = shown.text.lines().map(String::from).chain(files);
            for (to, line) in
                [shown.to.as_str()].into_iter().chain(std::iter::repeat("")).zip(lines)
            {
                writeln!(output.writer, "{}", format!("{to:>10} │ {line}").trim_end())?;
            }
            writeln!(output.writer)?;
        }
        output.writer.flush()
    }
}

impl Output {
    /// Saves a file, with a number in its name if need be, so that no earlier file is overwritten.
    fn save(&mut self, folder: &Path, file: &File) -> io::Result<PathBuf> {
        let copies = self.copies.entry(file.name.clone()).or_default();
        loop {
            *copies += 1;
            let name = if *copies == 1 {
                file.name.clone()
            } else {
                file.name.replacen('.', &format!("-{copies}."), 1)
            };
            let path = folder.join(name);
            match std::fs::File::create_new(&path) {
                Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {}
                created => return created?.write_all(&file.bytes).map(|()| path),
            }
        }
    }
}

#[async_trait]
impl Platform for Screen {
    fn profile(&self) -> &Profile {
        &self.profile
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        let channel = match &post.to {
            Address::Channel(channel) => channel.clone(),
            Address::Person { user, .. } => ChannelId(format!("@{}", user.name)),
            Address::Moderators { .. } => ChannelId(format!("@{MODERATOR}")),
            Address::NewThread { title, .. } => channel_for(title),
        };
        let mut output = self.output();
        if let Err(error) = self.show(&mut output, &channel, post) {
            output.failure = Some(error);
            return Err(Fault::transient("the output can't be written"));
        }
        Ok(Receipt { channel, sent: self.clock.now() })
    }

    /// Each line is handled as it is entered, so there is never a backlog.
    async fn read(&self, _: &Watch) -> Result<Backlog, Fault> {
        Ok(Backlog::default())
    }

    async fn is_moderator(&self, _: &ServerId, user: &User) -> Result<bool, Fault> {
        Ok(user.id.0 == MODERATOR)
    }

    async fn download(&self, file: &Attachment, _: usize) -> Result<Vec<u8>, Fault> {
        crate::input_file::read(Path::new(&file.source)).map_err(|it| Fault::Closed(it.to_string()))
    }

    fn is_open(&self) -> bool {
        true
    }

    fn board_as_text(&self, scene: &Scene) -> String {
        if self.style.coloured { coloured_grid(scene) } else { text_grid(scene) }
    }

    fn takes_files(&self) -> bool {
        self.style.folder.is_some()
    }
}

/// "Game 3 · Black team discussion" is in the channel `game-3-black`.
fn channel_for(title: &str) -> ChannelId {
    let title = title.to_lowercase();
    let words: Vec<&str> = title.split(' ').filter(|word| word.is_ascii()).collect();
    let named = if matches!(words[..], [_, _, _, "team", "discussion", ..]) { 3 } else { 2 };
    ChannelId(words.into_iter().take(named).collect::<Vec<_>>().join("-"))
}

/// Someone who is notified is written as a mention, and anyone else by name alone.
struct Spoken<'a>(&'a Directory);

impl Names for Spoken<'_> {
    fn person(&self, person: PersonId, pinged: bool) -> String {
        let at = if pinged && self.0.people.contains_key(&person) { "@" } else { "" };
        format!("{at}{}", self.0.person(person, pinged))
    }

    fn thread(&self, lane: &Lane) -> String {
        self.0.thread(lane)
    }
}
