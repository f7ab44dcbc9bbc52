//! What a conversation test needs from a platform, so that one test can run on all of them.

use arbiter::internals::time::Period;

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

#[derive(Debug, Clone)]
pub struct Post {
    /// The user who got it in private, or `None` if it was public.
    pub to: Option<String>,
    /// In the platform's own markup.
    pub text: String,
    pub pictures: usize,
}
