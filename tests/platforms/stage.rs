//! What a conversation test needs from a platform, so that one test can run on all of them.

use std::path::PathBuf;

use arbiter::service::Arbiter;
use arbiter::store::Keying;
use game::time::Period;

/// Where each stage's clock starts.
pub const START: &str = "2027-01-01T00:00:00Z";

/// A running arbiter with a fresh database and a stopped clock. The user `mod` is a moderator.
///
/// Text is written as at the local table: `@ann` mentions a user, and a public command starts with
/// `!`. A stage pads it if its platform refuses short posts. Each call returns once the arbiter has
/// finished answering.
pub trait Stage: Sized {
    async fn open() -> Self;

    /// Posts in the newest game's main thread, or in an ordinary channel if there is no game yet.
    async fn say(&mut self, user: &str, text: &str);

    /// Writes to the arbiter in private.
    async fn tell(&mut self, user: &str, text: &str);

    /// Moves the clock on. Timers fire on the way, unless the arbiter is stopped.
    async fn wait(&mut self, period: Period);

    /// Stops the arbiter. People can go on posting.
    async fn stop(&mut self);

    /// Starts it again on the same database.
    async fn start(&mut self);

    /// What the arbiter has posted since the last call, in order for each audience.
    fn take(&mut self) -> Vec<Post>;
}

/// A stage on a fake platform, which keeps its history while the arbiter's files are meddled with.
pub trait Hosted: Stage {
    async fn with_live_board(public_url: &'static str) -> Self;

    fn arbiter(&self) -> Option<Arbiter>;

    /// Posts in a place that has no game.
    async fn say_elsewhere(&mut self, user: &str, text: &str);

    fn database(&self) -> PathBuf;

    async fn start_with(&mut self, keying: &Keying);

    /// Makes someone the bot's owner, or the forum's admin. The arbiter must be stopped.
    fn let_read_messages(&mut self, user: &str);
}

#[derive(Debug, Clone)]
pub struct Post {
    /// The user who got it in private, or `None` if it was public.
    pub to: Option<String>,
    /// In the platform's own markup.
    pub text: String,
    pub pictures: usize,
}

/// A round, and a little more: a forum's pace moves the clock on by itself.
pub const ROUND: Period = Period::minutes(48 * 60 + 10);
pub const THREAD: Option<&str> = None;

/// The one post to that audience which has all these words.
#[track_caller]
pub fn one<'a>(posts: &'a [Post], to: Option<&str>, words: &[&str]) -> &'a Post {
    let fits =
        |post: &&Post| post.to.as_deref() == to && words.iter().all(|it| post.text.contains(it));
    match posts.iter().filter(fits).collect::<Vec<_>>()[..] {
        [post] => post,
        _ => panic!("not exactly one post to {to:?} has {words:?}, in {posts:#?}"),
    }
}

#[track_caller]
pub fn none(posts: &[Post], words: &str) {
    assert!(posts.iter().all(|post| !post.text.contains(words)), "{words:?} is in {posts:#?}");
}

/// Runs each of those functions as a test on each stage that is named.
macro_rules! on_stages {
    ($stages:tt: $($test:ident),+) => {$(
        mod $test {
            $crate::stage::on_stages!($test on $stages);
        }
    )+};
    ($test:ident on [$($platform:ident::$stage:ident),+]) => {$(
        #[tokio::test]
        async fn $platform() {
            super::$test::<$crate::$platform::$stage>().await;
        }
    )+};
}

macro_rules! on_both_fakes {
    ($($test:ident),+) => {
        $crate::stage::on_stages!([discord::DiscordStage, discourse::DiscourseStage]: $($test),+);
    };
}

pub(crate) use {on_both_fakes, on_stages};
