//! The local table: the same arbiter, with lines of text as its platform.

mod line;
mod screen;

use std::collections::HashMap;
use std::io::{self, Write};
use std::sync::Arc;

pub use line::{BadLine, Line};
pub use screen::{PROMPT, Screen, Style};

use crate::config::ServiceConfig;
use crate::service::{Arbiter, Attachment, Clock, Content, Inbound, Place, Redelivery};
use crate::store::{Store, StoreError};
use game::time::{Period, Time};
use talk::identity::{ChannelId, MessageId, ServerId, User, UserId};

const PLATFORM: &str = "local";
const ME: &str = "arbiter";
const MODERATOR: &str = "mod";

#[derive(Debug, thiserror::Error)]
pub enum LocalError {
    #[error(transparent)]
    Line(#[from] BadLine),
    #[error(transparent)]
    Store(#[from] StoreError),
    #[error("can't write the output: {0}")]
    Output(io::Error),
}

/// An arbiter whose clock moves only when it is told to.
pub struct LocalTable {
    arbiter: Arbiter,
    screen: Arc<Screen>,
    clock: Clock,
    /// Makes message ids unlike those of any earlier run on the same database.
    run: u128,
    messages: u64,
    /// Each user's name as it was first written, keyed by its lower-case form.
    names: HashMap<String, String>,
    latest: HashMap<UserId, Inbound>,
}

impl LocalTable {
    /// The clock starts at `start`, or where it last stopped on this database if that is later.
    pub async fn open(
        store: Store,
        start: Time,
        config: ServiceConfig,
        style: Style,
        output: Box<dyn Write + Send>,
    ) -> Result<LocalTable, LocalError> {
        let stopped = store.begin(PLATFORM).await?.last_alive().await?;
        let clock = Clock::stopped(stopped.map_or(start, |stopped| stopped.max(start)));
        let screen = Arc::new(Screen::new(style, output, clock.clone()));
        let arbiter = Arbiter::open(store, screen.clone(), clock.clone(), config).await?;
        arbiter.connected(Redelivery::None);
        arbiter.settle().await;
        let run = std::time::UNIX_EPOCH.elapsed().unwrap_or_default().as_nanos();
        let table = LocalTable {
            arbiter,
            screen,
            clock,
            run,
            messages: 0,
            names: HashMap::new(),
            latest: HashMap::new(),
        };
        table.screen.check().map_err(LocalError::Output)?;
        Ok(table)
    }

    /// Handles one line, and writes all that follows from it.
    pub async fn enter(&mut self, line: &str) -> Result<(), LocalError> {
        match line.parse()? {
            Line::Blank => {}
            Line::Wait(period) => return self.pass(period).await,
            Line::Message { user, channel, text } => {
                let inbound = self.compose(&user, channel, &text);
                self.latest.insert(inbound.author.id.clone(), inbound.clone());
                self.arbiter.receive(inbound).await?;
            }
            Line::Edit { user, text } => {
                let edited = self.compose(&user, None, &text);
                let original =
                    self.latest.get_mut(&edited.author.id).ok_or(BadLine::NothingSent)?;
                // Two edits at one instant must still have different timestamps.
                let again = original.edited.map(|last| last + Period::from_millis(1));
                original.edited = again.max(Some(self.clock.now()));
                (original.content, original.mentions) = (edited.content, edited.mentions);
                self.arbiter.receive(original.clone()).await?;
            }
            Line::Delete { user } => {
                let user = self.user(&user).id;
                self.arbiter
                    .submit_deletion(self.latest.remove(&user).ok_or(BadLine::NothingSent)?.id);
            }
        }
        self.pass(Period::ZERO).await
    }

    /// Handles a private message, whatever its text, and writes all that follows from it.
    pub async fn say_in_private(&mut self, user: &str, text: &str) -> Result<(), LocalError> {
        let inbound = self.compose(user, None, text);
        self.arbiter.receive(inbound).await?;
        self.pass(Period::ZERO).await
    }

    /// Takes a private message, and leaves the answer to [`LocalTable::work_in_background`].
    pub fn submit_in_private(&mut self, user: &str, text: &str) {
        let inbound = self.compose(user, None, text);
        self.arbiter.submit(inbound);
    }

    /// Answers messages and lets the computer think, until the runtime ends.
    pub fn work_in_background(&self) {
        let arbiter = self.arbiter.clone();
        tokio::spawn(async move { arbiter.run().await });
    }

    /// Moves the clock on, firing each timer at its own time.
    pub async fn pass(&self, period: Period) -> Result<(), LocalError> {
        let until = self.clock.now() + period;
        self.arbiter.settle().await;
        loop {
            self.arbiter.pass_time(self.arbiter.next_wake().min(until)).await;
            // Nobody here can wait for a full disk to be cleared, so the first failure ends the
            // run.
            if let Some(error) = self.arbiter.take_failure() {
                return Err(error.into());
            } else if self.clock.now() >= until {
                break;
            }
        }
        self.screen.check().map_err(LocalError::Output)
    }

    pub fn arbiter(&self) -> &Arbiter {
        &self.arbiter
    }

    pub fn until_next_timer(&self) -> Period {
        self.arbiter.next_wake() - self.clock.now()
    }

    pub async fn close(self) {
        self.arbiter.close().await;
    }

    fn user(&mut self, name: &str) -> User {
        let id = name.to_lowercase();
        let name = self.names.entry(id.clone()).or_insert_with(|| name.to_owned()).clone();
        User { bot: id == ME, id: UserId(id), name }
    }

    fn compose(&mut self, user: &str, channel: Option<String>, text: &str) -> Inbound {
        let author = self.user(user);
        let (text, files) = line::take_attachments(text);
        let mut mentions = Vec::new();
        let text = line::replace_mentions(&text, |name| {
            let user = self.user(name);
            let mention = format!("<@{}>", user.id);
            mentions.push(user);
            mention
        });
        self.messages += 1;
        Inbound {
            id: MessageId(format!("{:x}-{}", self.run, self.messages)),
            sent: self.clock.now().into(),
            edited: None,
            place: match channel {
                Some(name) => Place::Public {
                    server: ServerId(PLATFORM.into()),
                    channel: ChannelId(name),
                    thread: true,
                },
                None => Place::Private { inbox: ChannelId(format!("@{}", author.name)) },
            },
            author,
            content: Content::Message(text),
            mentions,
            attachments: files
                .into_iter()
                .map(|path| Attachment { name: path.clone(), source: path })
                .collect(),
            ticket: None,
            moderator: None,
        }
    }
}
