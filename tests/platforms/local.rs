//! The local table as a stage.

use arbiter::platform::local::{LocalTable, Style};
use arbiter::store::Store;
use game::time::{Period, Time};
use serde_json::Value;
use tempfile::TempDir;

use crate::stage::{Post, START, Stage};

pub struct LocalStage {
    store: Store,
    folder: TempDir,
    table: Option<LocalTable>,
    now: Time,
    /// A terminal has no history, so what is typed while the arbiter is down waits here.
    typed_ahead: Vec<String>,
    taken: usize,
}

impl LocalStage {
    async fn enter(&mut self, line: String) {
        match &mut self.table {
            Some(table) => table.enter(&line).await.unwrap(),
            None => self.typed_ahead.push(line),
        }
    }
}

impl Stage for LocalStage {
    async fn open() -> LocalStage {
        let (store, folder) = (Store::in_memory().await.unwrap(), TempDir::new().unwrap());
        let now = START.parse().unwrap();
        let mut stage =
            LocalStage { store, folder, table: None, now, typed_ahead: Vec::new(), taken: 0 };
        stage.start().await;
        stage
    }

    async fn say(&mut self, user: &str, text: &str) {
        self.enter(format!("{user}: {text}")).await;
    }

    async fn tell(&mut self, user: &str, text: &str) {
        self.enter(format!("{user}> {text}")).await;
    }

    async fn wait(&mut self, period: Period) {
        self.now = self.now + period;
        if let Some(table) = &self.table {
            table.pass(period).await.unwrap();
        }
    }

    async fn stop(&mut self) {
        self.table.take().unwrap().close().await;
    }

    async fn start(&mut self) {
        let output = std::fs::File::options()
            .create(true)
            .append(true)
            .open(self.folder.path().join("said"));
        let style =
            Style { json: true, folder: Some(self.folder.path().into()), ..Style::default() };
        let table = LocalTable::open(
            self.store.clone(),
            self.now,
            Default::default(),
            style,
            Box::new(output.unwrap()),
        );
        self.table = Some(table.await.unwrap());
        for line in std::mem::take(&mut self.typed_ahead) {
            self.enter(line).await;
        }
    }

    fn take(&mut self) -> Vec<Post> {
        let said = std::fs::read_to_string(self.folder.path().join("said")).unwrap();
        let post = |line: &str| {
            let said: Value = serde_json::from_str(line).unwrap();
            let files = said["files"].as_array().unwrap().iter();
            Post {
                to: said["to"].as_str().unwrap().strip_prefix('@').map(String::from),
                text: said["text"].as_str().unwrap().to_owned(),
                pictures: files.filter(|it| it.as_str().unwrap().ends_with(".png")).count(),
            }
        };
        let posts: Vec<Post> = said.lines().skip(self.taken).map(post).collect();
        self.taken += posts.len();
        posts
    }
}
