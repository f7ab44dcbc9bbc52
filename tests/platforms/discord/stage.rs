//! The whole arbiter, with its real store and gateway client, on the fake Discord.

use std::ops::Deref;
use std::sync::Arc;

use arbiter::config::Config;
use arbiter::platform::discord::{Discord, DiscordError};
use arbiter::service::{Arbiter, Platform};
use arbiter::store::{Keying, Store};
use game::time::Period;
use tempfile::TempDir;
use tokio::task::JoinHandle;

use super::bench::Bench;
use super::fake::{Id, Kind, Message, PATIENCE, World};
use crate::stage::{Hosted, Post, Stage};

pub struct DiscordStage {
    bench: Bench,
    folder: TempDir,
    running: Option<Running>,
    posts_taken: usize,
}

struct Running {
    discord: Arc<Discord>,
    arbiter: Arbiter,
    store: Store,
    serving: JoinHandle<Result<(), DiscordError>>,
}

impl Deref for DiscordStage {
    type Target = Bench;

    fn deref(&self) -> &Bench {
        &self.bench
    }
}

impl DiscordStage {
    pub async fn on(bench: Bench) -> DiscordStage {
        let folder = TempDir::new().unwrap();
        let mut stage = DiscordStage { bench, folder, running: None, posts_taken: 0 };
        stage.start().await;
        stage
    }

    /// Ann plays black-red and Cy white-red, in round 1 on a 9x9 board.
    pub async fn with_game() -> DiscordStage {
        let mut stage = DiscordStage::open().await;
        stage.begin().await;
        stage
    }

    /// Starts that game, and gives its first post.
    pub async fn begin(&mut self) -> Message {
        self.say("mod", "!new 9x9 black @ann white @cy").await;
        self.posts().one("has begun")
    }

    /// Does something on Discord, and returns when the arbiter has dealt with all it has heard.
    pub async fn act<T>(&mut self, action: impl FnOnce(&mut World) -> T) -> T {
        let outcome = action(&mut self.fake.world());
        self.settle().await;
        outcome
    }

    /// Uses a slash command in the newest game's thread, or in an ordinary channel.
    pub async fn slash(&mut self, user: &str, command: &str, fields: &[(&str, &str)]) {
        let channel = self.thread();
        self.act(|world| world.slash(user, channel, command, fields)).await;
    }

    pub async fn press(&mut self, user: &str, post: &Message, label: &str) {
        self.act(|world| world.press(user, post, label)).await;
    }

    /// Presses a post's Move button, and sends the form that opens.
    pub async fn move_by_form(&mut self, user: &str, post: &Message, text: &str) {
        self.press(user, post, "move").await;
        self.fake.until("it is answered", |world| world.callback().is_some()).await;
        self.act(|world| world.fill_in(user, text)).await;
    }

    /// The values that are offered for the last of those fields.
    pub async fn suggested(
        &mut self,
        user: &str,
        channel: Id,
        command: &str,
        fields: &[(&str, &str)],
    ) -> Vec<String> {
        self.act(|world| world.start_typing(user, channel, command, fields)).await;
        assert_eq!(self.posts().texts(), [""; 0], "typing was taken for a command");
        self.fake.until("it is answered", |world| world.suggestions().is_some()).await;
        self.fake.world().suggestions().unwrap().into_iter().map(|(_, value)| value).collect()
    }

    /// Waits until the gateway has a connection again, and the arbiter has caught up.
    pub async fn reconnect(&mut self) {
        self.fake.world().gateway.down = false;
        self.fake
            .until("the bot is connected", |world| world.gateway.events_sent().is_some())
            .await;
        self.settle().await;
    }

    /// Takes the gateway away, and returns once the bot has found that out.
    pub async fn cut_off(&mut self) {
        let asked = {
            let mut world = self.fake.world();
            world.gateway.down = true;
            world.gateway.end_session();
            world.requests_like("GET /gateway/bot")
        };
        self.fake
            .until("it tries again", |world| world.requests_like("GET /gateway/bot") > asked)
            .await;
    }

    async fn settle(&self) {
        let Some(Running { discord, arbiter, .. }) = &self.running else { return };
        let handled = discord.events_handled();
        let all_heard = |world: &World| {
            world.gateway.events_sent().is_none_or(|sent| sent == *handled.borrow())
        };
        self.fake.until("the bot has had every event", all_heard).await;
        tokio::time::timeout(PATIENCE, arbiter.settle()).await.expect("the arbiter is stuck");
        assert_eq!(self.fake.world().breaches, [""; 0], "the bot broke a limit");
    }

    /// The newest game's main thread, or an ordinary channel if there is no game yet.
    pub fn thread(&self) -> Id {
        let world = self.fake.world();
        let is_main = |id: &Id| !world.channels[id].name.contains("team discussion");
        world.threads().into_iter().rfind(is_main).unwrap_or(self.general)
    }

    /// What the bot has posted since the last call.
    pub fn posts(&mut self) -> Posts {
        let new = self.fake.world().posts().split_off(self.posts_taken);
        self.posts_taken += new.len();
        Posts(new)
    }

    pub async fn is_healthy(&self) -> bool {
        self.running.as_ref().unwrap().arbiter.health().await.unwrap().working
    }

    /// Why `serve` has returned.
    pub async fn fatal_error(mut self) -> DiscordError {
        let serving = self.running.take().unwrap().serving;
        tokio::time::timeout(PATIENCE, serving).await.unwrap().unwrap().unwrap_err()
    }
}

impl Hosted for DiscordStage {
    async fn with_live_board(public_url: &'static str) -> DiscordStage {
        DiscordStage::on(Bench { public_url: Some(public_url), ..Bench::new().await }).await
    }

    fn arbiter(&self) -> Option<Arbiter> {
        self.running.as_ref().map(|it| it.arbiter.clone())
    }

    async fn say_elsewhere(&mut self, user: &str, text: &str) {
        let channel = self.fake.world().add_channel(self.server, Kind::Text);
        self.act(|world| world.say(user, channel, text)).await;
    }

    fn database(&self) -> std::path::PathBuf {
        self.folder.path().join("arbiter.db")
    }

    async fn start_with(&mut self, keying: &Keying) {
        let store = Store::open(&self.database(), keying).await.unwrap();
        let discord = self.connect().await;
        let defaults = Config::parse(&self.config_file()).unwrap().for_discord();
        let opened = Arbiter::open(store.clone(), discord.clone(), self.clock.clone(), defaults);
        let arbiter = opened.await.unwrap();
        let serving = tokio::spawn(discord.clone().serve(arbiter.clone()));
        self.running = Some(Running { discord, arbiter, store, serving });
        self.fake.until("commands are registered", |world| !world.commands.is_empty()).await;
        self.reconnect().await;
    }

    fn let_read_messages(&mut self, user: &str) {
        let mut world = self.fake.world();
        let owner = world.user(user);
        world.owners.push(owner);
    }
}

impl Stage for DiscordStage {
    async fn open() -> DiscordStage {
        DiscordStage::on(Bench::new().await).await
    }

    async fn say(&mut self, user: &str, text: &str) {
        let channel = self.thread();
        self.act(|world| world.say(user, channel, text)).await;
    }

    async fn tell(&mut self, user: &str, text: &str) {
        self.act(|world| world.tell(user, text)).await;
    }

    async fn wait(&mut self, period: Period) {
        match &self.running {
            Some(Running { arbiter, discord, .. }) => {
                arbiter.pass_time(self.clock.now() + period).await;
                // A deadline that falls just then is seen through.
                if arbiter.next_wake() == self.clock.now() + discord.profile().read_delay {
                    arbiter.pass_time(arbiter.next_wake()).await;
                }
            }
            None => self.skip(period),
        }
        self.settle().await;
    }

    async fn stop(&mut self) {
        let Running { arbiter, store, serving, .. } = self.running.take().unwrap();
        serving.abort();
        assert!(serving.await.unwrap_err().is_cancelled());
        self.fake.until("the gateway is left", |world| world.gateway.open_sockets == 0).await;
        arbiter.close().await;
        store.close().await;
    }

    async fn start(&mut self) {
        self.start_with(&Keying::default()).await;
    }

    fn take(&mut self) -> Vec<Post> {
        let posts = self.posts();
        let world = self.fake.world();
        let post = |message: &Message| {
            let channel = &world.channels[&message.channel];
            let reader = channel.owner.filter(|_| channel.kind == Kind::Dm).or(message.only_for);
            let to = reader.map(|user| world.users[&user].name.clone());
            Post { to, text: message.text(), pictures: message.pictures() }
        };
        posts.0.iter().map(post).collect()
    }
}

#[derive(Debug)]
pub struct Posts(pub Vec<Message>);

impl Posts {
    /// The one post that has those words.
    #[track_caller]
    pub fn one(&self, words: &str) -> Message {
        let found = self.all(words);
        assert_eq!(found.len(), 1, "expected one post with {words:?} in {:#?}", self.texts());
        found[0].clone()
    }

    #[track_caller]
    pub fn none(&self, words: &str) {
        assert!(self.all(words).is_empty(), "expected no {words:?} in {:#?}", self.texts());
    }

    pub fn all(&self, words: &str) -> Vec<&Message> {
        self.0.iter().filter(|post| post.text().contains(words)).collect()
    }

    pub fn texts(&self) -> Vec<String> {
        self.0.iter().map(Message::text).collect()
    }
}
