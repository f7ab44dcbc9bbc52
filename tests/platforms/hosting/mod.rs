//! The real program, from `arbiter setup` on, with both fakes.

mod backups;
mod live_board;
mod running;
mod setup;
#[cfg(target_os = "linux")]
mod terminal;

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use arbiter::service::Clock;
use tempfile::TempDir;
use tokio::io::AsyncWriteExt;
use tokio::process::{Child, Command};

use crate::discord::bench::Bench;
use crate::discord::fake::{PATIENCE, TOKEN};
use crate::discourse::fake::{ADMIN_KEY, BOT, FakeForum};

/// A folder whose config has only the fake Discord's address.
struct Host {
    folder: TempDir,
    discord: Bench,
    forum: FakeForum,
}

#[derive(Debug)]
struct Ran {
    ok: bool,
    printed: String,
}

impl Host {
    async fn new() -> Host {
        let discord = Bench::on(Clock::running()).await;
        let forum = FakeForum::start(Clock::running()).await;
        // Staff are spared the pace, which would make these tests slow.
        forum.lock().member_named(BOT).moderator = true;
        let host = Host { folder: TempDir::new().unwrap(), discord, forum };
        host.write("config.toml", host.discord.config_file());
        host
    }

    async fn on_discord() -> Host {
        let host = Host::new().await;
        host.run("setup --token-file -", TOKEN).await.passed();
        host
    }

    async fn add_forum(&self) {
        let url = &self.forum.url;
        let command = format!("setup --url {url} --username {BOT} --category 7 --admin-key-file -");
        self.run(&command, ADMIN_KEY).await.passed();
    }

    fn path(&self, name: &str) -> PathBuf {
        self.folder.path().join(name)
    }

    fn read(&self, name: &str) -> String {
        String::from_utf8_lossy(&std::fs::read(self.path(name)).unwrap()).into_owned()
    }

    fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        std::fs::write(self.path(name), content).unwrap();
    }

    fn add_to_config(&self, lines: &str) {
        self.write("config.toml", self.read("config.toml") + lines);
    }

    /// Every file in a folder and below it, by its path from there.
    fn files_in(&self, folder: &str) -> BTreeMap<String, Vec<u8>> {
        fn walk(path: &Path) -> Vec<PathBuf> {
            let Ok(entries) = path.read_dir() else { return vec![path.into()] };
            entries.flat_map(|entry| walk(&entry.unwrap().path())).collect()
        }
        let folder = self.path(folder);
        let file = |path: PathBuf| {
            let name = path.strip_prefix(&folder).unwrap().to_str().unwrap().to_owned();
            Some((name, std::fs::read(path).ok()?))
        };
        walk(&folder).into_iter().filter_map(file).collect()
    }

    /// With an empty environment, so that no real key or token can be picked up.
    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_arbiter"));
        command.args(arguments.split_whitespace()).current_dir(&self.folder).env_clear();
        command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.kill_on_drop(true);
        command
    }

    async fn run(&self, arguments: &str, input: &str) -> Ran {
        finish(&mut self.command(arguments), input).await
    }

    /// Starts `arbiter run`, with an HTTP port.
    async fn start(&self) -> Child {
        let log = File::create(self.path("log")).unwrap();
        let program = self.command("run").env("ARBITER_HTTP_PORT", "0").stderr(log).spawn();
        self.until_logged("metrics are at").await;
        program.unwrap()
    }

    async fn until_logged(&self, words: &str) {
        let what = format!("{words:?} is logged");
        self.discord.fake.until(&what, |_| self.read("log").contains(words)).await;
    }

    async fn until_posted(&self, words: &str) {
        let what = format!("{words:?} is posted");
        let fake = &self.discord.fake;
        fake.until(&what, |world| world.posts().iter().any(|it| it.text().contains(words))).await;
    }

    async fn begin_game(&self) {
        self.until_logged("connected to Discord").await;
        let general = self.discord.general;
        self.discord.fake.world().say("mod", general, "!new 9x9 black @ann white @cy");
        self.until_posted("has begun").await;
    }

    /// The status and the text of a page on the HTTP port.
    async fn get(&self, path: &str) -> (u16, String) {
        let log = self.read("log");
        let address = log.split("metrics are at ").nth(1).unwrap().lines().next().unwrap();
        let client = arbiter::platform::http::client_builder().no_proxy().build().unwrap();
        let answer = client.get(format!("{address}{path}")).send().await.unwrap();
        (answer.status().as_u16(), answer.text().await.unwrap())
    }
}

async fn finish(command: &mut Command, input: &str) -> Ran {
    let mut program = command.spawn().unwrap();
    // It may rightly stop before it has read that.
    program.stdin.take().unwrap().write_all(input.as_bytes()).await.ok();
    let output = tokio::time::timeout(PATIENCE, program.wait_with_output()).await.unwrap().unwrap();
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert!(![TOKEN, ADMIN_KEY].iter().any(|secret| printed.contains(secret)), "{printed}");
    Ran { ok: output.status.success(), printed }
}

impl Ran {
    #[track_caller]
    fn passed(self) -> String {
        assert!(self.ok, "{}", self.printed);
        self.printed
    }

    #[track_caller]
    fn failed_with(self, words: &str) {
        assert!(!self.ok && self.printed.contains(words), "no {words:?} in {self:?}");
    }
}
