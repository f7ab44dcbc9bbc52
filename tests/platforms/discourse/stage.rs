//! The real arbiter and client against the fake forum, on a stopped clock.

use std::cell::Cell;
use std::sync::{Arc, MutexGuard};

use arbiter::config::{Config, DiscourseKey};
use arbiter::platform::Finding;
use arbiter::platform::discourse::{Discourse, DiscourseError, Poller, check};
use arbiter::service::{Arbiter, Clock};
use arbiter::store::{Keying, Store};
use game::time::{Period, Time};
use tempfile::TempDir;

use super::fake::{ADMIN_KEY, BOT, CAFE, FakeForum, Forum, GAMES_CATEGORY, Post, Target, USER_KEY};
use crate::stage::{self, Hosted, START, Stage};

/// Makes any post long enough, as people do on forums.
const PADDING: &str = " <padding-for-the-forum>";

pub struct DiscourseStage {
    pub clock: Clock,
    pub fake: FakeForum,
    pub config: Config,
    pub key: DiscourseKey,
    folder: TempDir,
    running: Option<Running>,
    /// How many of the forum's posts have been looked at.
    taken: usize,
    next_poll: Cell<Time>,
}

struct Running {
    store: Store,
    arbiter: Arbiter,
    forum: Arc<Discourse>,
    poller: Poller,
}

pub fn user_key() -> DiscourseKey {
    DiscourseKey::User(USER_KEY.to_owned().into())
}

pub fn admin_key() -> DiscourseKey {
    DiscourseKey::Admin(ADMIN_KEY.to_owned().into())
}

pub fn config_file(forum: &FakeForum) -> String {
    format!("[discourse]\nurl = '{}'\nusername = '{BOT}'\ncategory = {GAMES_CATEGORY}\n", forum.url)
}

impl DiscourseStage {
    /// With the arbiter not yet started. `settings` are more lines for `[discourse]`.
    pub async fn prepare(settings: &str) -> DiscourseStage {
        let clock = Clock::stopped(START.parse().unwrap());
        let fake = FakeForum::start(clock.clone()).await;
        let config = Config::parse(&(config_file(&fake) + settings)).unwrap();
        let folder = TempDir::new().unwrap();
        DiscourseStage {
            clock,
            fake,
            config,
            key: user_key(),
            folder,
            running: None,
            taken: 0,
            next_poll: Cell::default(),
        }
    }

    /// Game 1 has begun, with ann as black-red and bob as white-red.
    pub async fn with_game() -> DiscourseStage {
        let mut stage = DiscourseStage::open().await;
        stage.begin("9x9 black @ann white @bob").await;
        stage
    }

    /// Has the moderator start a game, and passes over what the arbiter says to that.
    pub async fn begin(&mut self, game: &str) {
        self.write("mod", self.thread_of("mod"), &format!("new {game}"));
        self.poll().await;
        self.news();
    }

    /// Of six players, named like `player19x5`, who have all written first. Gives their deadline.
    pub async fn begin_twenty_games(&mut self) -> Time {
        for game in 0..20 {
            let names: Vec<_> = (0..6).map(|seat| format!("@player{game}x{seat}")).collect();
            for name in &names {
                self.write_privately(&name[1..], "reminders on");
            }
            let (black, white) = (names[..3].join(" "), names[3..].join(" "));
            self.begin(&format!("at=20:00 black {black} white {white}")).await;
            self.pass(Period::minutes(5)).await;
        }
        self.first_deadline()
    }

    pub fn forum(&self) -> MutexGuard<'_, Forum> {
        self.fake.lock()
    }

    /// The newest game's main topic.
    pub fn topic(&self) -> i64 {
        let forum = self.forum();
        let is_main = |&id: &i64| {
            let topic = forum.topic(id);
            let is_teams = topic.title.contains("team discussion");
            topic.opener == Forum::BOT_ID && topic.category.is_some() && !is_teams
        };
        (1..=forum.topics.len() as i64).rfind(is_main).unwrap_or(CAFE)
    }

    /// Their newest thread with the arbiter, or else a new one.
    pub fn thread_of(&self, user: &str) -> Target {
        let forum = self.forum();
        let open = forum.threads_with(user).into_iter().rfind(|&id| !forum.topic(id).closed);
        open.map_or(Target::message_to(&[BOT]), Target::Reply)
    }

    /// Posts exactly that, which the forum must accept. The arbiter doesn't see it until it polls.
    pub fn write(&self, user: &str, target: Target, raw: &str) -> Post {
        let mut forum = self.forum();
        let post = forum.post(user, target, raw).unwrap_or_else(|why| panic!("{raw:?}: {why:?}"));
        for name in post.mentions() {
            forum.sign_up(&name);
        }
        post
    }

    pub fn write_privately(&self, user: &str, raw: &str) -> Post {
        self.write(user, self.thread_of(user), raw)
    }

    pub fn write_publicly(&self, user: &str, raw: &str) -> Post {
        self.write(user, Target::Reply(self.topic()), raw)
    }

    /// One poll and all that follows from it, if the arbiter runs. Gives the time of the next.
    pub async fn poll(&self) -> Time {
        let Some(running) = &self.running else { return self.clock.now() };
        let next = running.poller.poll(false).await.unwrap();
        self.next_poll.set(next);
        running.arbiter.settle().await;
        next
    }

    /// The answers stay in the outbox.
    pub async fn poll_without_answering(&self) -> Result<Time, DiscourseError> {
        self.running.as_ref().expect("it is running").poller.poll(false).await
    }

    pub fn platform(&self) -> &Discourse {
        &self.running.as_ref().expect("it is running").forum
    }

    pub async fn check(&self) -> Vec<Finding> {
        let found = check(self.config.discourse.as_ref().unwrap(), &self.key, self.clock.clone());
        found.await.unwrap_or_else(|error| vec![Finding::Broken(error.to_string())])
    }

    /// Fires timers and retries on the way, but makes no poll.
    pub async fn pass_until(&self, time: Time) {
        match &self.running {
            Some(running) => running.arbiter.pass_time(time).await,
            None => self.clock.set(time),
        }
    }

    pub async fn pass(&self, period: Period) {
        self.pass_until(self.clock.now() + period).await;
    }

    /// Polls when the arbiter would.
    pub async fn run_for(&self, period: Period) {
        let end = self.clock.now() + period;
        let Running { poller, arbiter, .. } = self.running.as_ref().expect("it is running");
        while self.clock.now() < end {
            self.pass_until(self.next_poll.get().clamp(self.clock.now(), end)).await;
            if self.clock.now() >= self.next_poll.get() {
                self.next_poll.set(poller.poll_as_planned().await.unwrap());
                arbiter.settle().await;
            }
        }
    }

    /// The arbiter's posts since this was last asked.
    pub fn news(&mut self) -> Vec<Post> {
        let forum = self.fake.lock();
        let new = &forum.posts[std::mem::replace(&mut self.taken, forum.posts.len())..];
        let own = new.iter().filter(|post| post.author == Forum::BOT_ID);
        own.inspect(|post| assert_in_the_forums_words(&post.raw)).cloned().collect()
    }

    /// Polls, and gives the one post that the arbiter makes.
    pub async fn answer(&mut self) -> Post {
        self.poll().await;
        let mut news = self.news();
        assert_eq!(news.len(), 1, "{news:#?}");
        news.remove(0)
    }

    /// The arbiter's posts in the game's topic that hold that text.
    pub fn announcements(&self, text: &str) -> Vec<Post> {
        let topic = self.topic();
        let matches = |post: &&Post| post.author == Forum::BOT_ID && post.raw.contains(text);
        self.forum().posts_in(topic).filter(matches).cloned().collect()
    }

    /// The first date in the post with which the newest game began.
    pub fn first_deadline(&self) -> Time {
        let opening = self.announcements("has begun").remove(0).raw;
        let (_, date) = opening.split_once("[date=").unwrap();
        let (date, _) = date.split_once(" timezone").unwrap();
        format!("{}Z", date.replace(" time=", "T")).parse().unwrap()
    }

    /// Lets the first round run out, and gives its post.
    pub async fn first_round(&self) -> Post {
        self.pass(Period::hours(48) + Period::minutes(1)).await;
        let mut posts = self.announcements("· round 1");
        assert_eq!(posts.len(), 1, "{:#?}", self.announcements(""));
        posts.remove(0)
    }
}

/// Discord's words mean nothing on a forum. Code holds settings and people's own words.
fn assert_in_the_forums_words(raw: &str) {
    let prose = raw.split('`').step_by(2).collect::<String>().to_lowercase();
    let mut words = prose.split(|c: char| !c.is_alphabetic());
    assert!(!words.any(|word| ["server", "thread", "channel", "role"].contains(&word)), "{raw}");
}

impl Hosted for DiscourseStage {
    async fn with_live_board(public_url: &'static str) -> DiscourseStage {
        let mut stage = DiscourseStage::prepare("").await;
        stage.config.public_url = Some(public_url.to_owned().try_into().unwrap());
        stage.start().await;
        stage
    }

    fn arbiter(&self) -> Option<Arbiter> {
        self.running.as_ref().map(|it| it.arbiter.clone())
    }

    async fn say_elsewhere(&mut self, user: &str, text: &str) {
        self.write(user, Target::Reply(CAFE), text);
        self.poll().await;
    }

    fn database(&self) -> std::path::PathBuf {
        self.folder.path().join("arbiter.db")
    }

    async fn start_with(&mut self, keying: &Keying) {
        let (config, clock) = (self.config.discourse.as_ref().unwrap(), self.clock.clone());
        let store = Store::open(&self.database(), keying).await.unwrap();
        let forum = loop {
            let bookmarks = store.bookmarks(Discourse::NAME);
            match Discourse::connect(config, &self.key, clock.clone(), bookmarks).await {
                // The last run may have used up this minute's requests.
                Err(DiscourseError::Limited { wait, .. }) => clock.set(clock.now() + wait),
                connected => break connected.unwrap(),
            }
        };
        let defaults = self.config.for_discourse();
        let arbiter = Arbiter::open(store.clone(), forum.clone(), clock, defaults).await.unwrap();
        let poller = Poller::new(forum.clone(), arbiter.clone());
        self.running = Some(Running { store, arbiter, forum, poller });
        self.poll().await;
    }

    fn let_read_messages(&mut self, user: &str) {
        self.forum().member_named(user).admin = true;
    }
}

impl Stage for DiscourseStage {
    async fn open() -> DiscourseStage {
        let mut stage = DiscourseStage::prepare("").await;
        stage.start().await;
        stage
    }

    async fn say(&mut self, user: &str, text: &str) {
        self.write_publicly(user, &format!("{text}{PADDING}"));
        self.poll().await;
    }

    async fn tell(&mut self, user: &str, text: &str) {
        self.write_privately(user, &format!("{text}{PADDING}"));
        self.poll().await;
    }

    async fn wait(&mut self, period: Period) {
        self.pass(period).await;
    }

    async fn stop(&mut self) {
        let Running { store, arbiter, poller, .. } = self.running.take().expect("it is running");
        drop(poller);
        arbiter.close().await;
        store.close().await;
    }

    async fn start(&mut self) {
        self.start_with(&Keying::default()).await;
    }

    fn take(&mut self) -> Vec<stage::Post> {
        let news = self.news();
        let forum = self.forum();
        let as_seen = |post: Post| {
            let reader = forum.topic(post.topic).members.iter().find(|&&id| id != Forum::BOT_ID);
            stage::Post {
                to: reader.map(|&id| forum.member(id).name.clone()),
                pictures: post.raw.matches("](upload://").count(),
                text: post.raw,
            }
        };
        news.into_iter().map(as_seen).collect()
    }
}
