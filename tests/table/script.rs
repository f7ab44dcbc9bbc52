//! Conversations as scripts. A line is typed at the local table, unless it is one of these:
//!
//! - `< @ann accepted: D4 | round 1 | -pass`: the last input got this message, with these words
//!   and without those after a minus. An input's expectations list all that it got, in order.
//!   Reminders are left out unless one is expected.
//! - `< ...`: it may have got others too.
//! - `< nothing`: it got nothing at all. `< none but reminders` allows those.
//! - `down 103h`: the arbiter stops, and starts again that much later.
//!
//! An input with no expectation must not be refused.

use std::io::Write;
use std::sync::{Arc, Mutex};

use arbiter::config::{Config, ServiceConfig};
use arbiter::platform::local::{LocalTable, Style};
use arbiter::store::Store;
use game::time::{Period, Time};
use serde::Deserialize;

pub const START: &str = "2027-01-01T00:00:00Z";
/// Ann is black-red, Bob black-green, Cy white-red and Dee white-green.
pub const FOUR: &str = "black @ann @bob white @cy @dee";

#[derive(Debug, Clone, PartialEq, Deserialize)]
pub struct Said {
    pub to: String,
    pub kind: String,
    pub text: String,
}

#[derive(Clone, Default)]
struct Output(Arc<Mutex<Vec<u8>>>);

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}

pub struct Session {
    pub store: Store,
    pub table: LocalTable,
    /// Everything that the arbiter has said.
    pub heard: Vec<Said>,
    config: ServiceConfig,
    output: Output,
    now: Time,
}

pub async fn play(script: &str) -> Session {
    Session::on(Store::in_memory().await.unwrap(), "").await.and(script).await
}

/// A game of [`FOUR`] with these settings, on 5x5 unless they give a size, and then the script.
pub async fn game(settings: &str, script: &str) -> Session {
    let size = if settings.contains("size=") { "" } else { "5x5" };
    play(&format!("mod: !new {size} {settings} {FOUR}\n{script}")).await
}

impl Session {
    pub async fn on(store: Store, config: &str) -> Session {
        let config = Config::parse(config).unwrap().for_local_table();
        let (output, now) = (Output::default(), START.parse().unwrap());
        let table = Session::open(&store, now, &config, &output).await;
        Session { store, table, heard: Vec::new(), config, output, now }
    }

    async fn open(store: &Store, now: Time, config: &ServiceConfig, output: &Output) -> LocalTable {
        let style = Style { json: true, ..Style::default() };
        LocalTable::open(store.clone(), now, config.clone(), style, Box::new(output.clone()))
            .await
            .unwrap()
    }

    /// Enters one line, and gives what the arbiter said to it.
    pub async fn enter(&mut self, line: &str) -> Vec<Said> {
        let period =
            |verb: &str| line.strip_prefix(verb).map(|it| it.trim().parse::<Period>().unwrap());
        self.now = self.now + period("down ").or(period("wait ")).unwrap_or_default();
        match period("down ") {
            Some(_) => {
                self.table = Session::open(&self.store, self.now, &self.config, &self.output).await
            }
            None => self.table.enter(line).await.unwrap(),
        }
        let written =
            String::from_utf8(std::mem::take(&mut self.output.0.lock().unwrap())).unwrap();
        let said: Vec<Said> =
            written.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        self.heard.extend(said.clone());
        said
    }

    pub async fn and(mut self, script: &str) -> Session {
        let mut lines = script.lines().map(str::trim).filter(|line| !line.is_empty()).peekable();
        while let Some(input) = lines.next() {
            let said = self.enter(input).await;
            let expected = std::iter::from_fn(|| lines.next_if(|it| it.starts_with('<')));
            let expected: Vec<&str> = expected.map(|line| line[1..].trim()).collect();
            assert!(
                satisfies(&said, &expected),
                "after `{input}`\nexpected {expected:#?}\nbut got {said:#?}"
            );
        }
        self
    }
}

fn satisfies(said: &[Said], expected: &[&str]) -> bool {
    match expected {
        [] => return said.iter().all(|it| it.kind != "refused"),
        ["nothing"] => return said.is_empty(),
        ["none but reminders"] => return said.iter().all(|it| it.kind == "reminder"),
        _ => {}
    }
    let counts_reminders = expected.iter().any(|it| it.contains(" reminder"));
    let said: Vec<&Said> =
        said.iter().filter(|it| counts_reminders || it.kind != "reminder").collect();
    let wanted: Vec<&str> = expected.iter().copied().filter(|&it| it != "...").collect();
    let mut rest = said.iter();
    let all_found = wanted.iter().all(|pattern| rest.any(|it| matches(it, pattern)));
    all_found && (wanted.len() < expected.len() || wanted.len() == said.len())
}

fn matches(said: &Said, pattern: &str) -> bool {
    let (head, words) = pattern.split_once(": ").unwrap_or((pattern, ""));
    head == format!("{} {}", said.to, said.kind)
        && words.split(" | ").all(|words| match words.strip_prefix('-') {
            Some(absent) => !said.text.contains(absent),
            None => said.text.contains(words),
        })
}
