//! A job that keeps failing is reported to the moderators, and not only to the log.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use arbiter::platform::local::{Screen, Style};
use arbiter::service::{
    Address, Arbiter, Attachment, Backlog, Clock, Fault, Outbound, Platform, Profile, Receipt,
    Redelivery, Watch,
};
use arbiter::store::Store;
use game::GameId;
use game::time::Period;
use talk::identity::{ServerId, User};

use crate::script::{START, play};

/// The local table's platform, but its readings can be made to panic.
struct Brittle {
    screen: Screen,
    panics: AtomicBool,
    to_moderators: Mutex<Vec<String>>,
}

#[async_trait::async_trait]
impl Platform for Brittle {
    fn profile(&self) -> &Profile {
        self.screen.profile()
    }

    async fn send(&self, post: &Outbound) -> Result<Receipt, Fault> {
        if let Address::Moderators { .. } = post.to {
            self.to_moderators.lock().unwrap().push(post.text.plain(&post.directory));
        }
        self.screen.send(post).await
    }

    async fn read(&self, _: &Watch) -> Result<Backlog, Fault> {
        if self.panics.load(Ordering::Relaxed) {
            std::panic::resume_unwind(Box::new("a fault in the code"));
        }
        Ok(Backlog::default())
    }

    async fn is_moderator(&self, _: &ServerId, _: &User) -> Result<bool, Fault> {
        Ok(false)
    }

    async fn download(&self, _: &Attachment, _: usize) -> Result<Vec<u8>, Fault> {
        Ok(Vec::new())
    }
}

async fn start(store: &Store) -> (Arbiter, Arc<Brittle>, Clock) {
    let clock = Clock::stopped(START.parse().unwrap());
    let style = Style { json: true, ..Style::default() };
    let screen = Screen::new(style, Box::new(std::io::sink()), clock.clone());
    let platform =
        Arc::new(Brittle { screen, panics: false.into(), to_moderators: Mutex::default() });
    let arbiter = Arbiter::open(store.clone(), platform.clone(), clock.clone(), Default::default());
    let arbiter = arbiter.await.unwrap();
    arbiter.connected(Redelivery::None);
    arbiter.settle().await;
    (arbiter, platform, clock)
}

#[tokio::test]
async fn the_moderators_are_told_once() {
    let refuse_rounds =
        "CREATE TRIGGER no BEFORE INSERT ON rounds BEGIN SELECT RAISE(FAIL, 'no'); END";
    for (panics, damage, words) in [
        (true, "SELECT 1", "Game 1 is held up by a fault on my side"),
        (false, refuse_rounds, "Game 1 is held up by a fault on my side"),
        (false, "PRAGMA query_only = on", "unable to save anything"),
    ] {
        let store = play("mod: !new round=1h black @ann white @cy\nann> D4").await.store;
        let (arbiter, platform, clock) = start(&store).await;
        platform.panics.store(panics, Ordering::Relaxed);
        store.execute(damage).await.unwrap();
        arbiter.pass_time(clock.now() + Period::hours(5)).await;
        let told = platform.to_moderators.lock().unwrap();
        assert!(matches!(&told[..], [report] if report.contains(words)), "{told:?}");
    }
}

#[tokio::test]
async fn a_game_gets_back_the_time_for_which_failing_writes_held_up_its_thread() {
    let store = play("mod: !new round=1h black @ann white @cy").await.store;
    let (arbiter, _, clock) = start(&store).await;
    let refuse = "CREATE TRIGGER no BEFORE DELETE ON outbox BEGIN SELECT RAISE(FAIL, 'no'); END";
    store.execute(refuse).await.unwrap();
    arbiter.pass_time(clock.now() + Period::hours(5)).await;
    store.execute("DROP TRIGGER no").await.unwrap();
    arbiter.pass_time(clock.now() + Period::minutes(10)).await;

    let game = store.begin("local").await.unwrap().game(GameId(1)).await.unwrap();
    let left = game.table().deadline().unwrap() - clock.now();
    assert!((Period::minutes(50)..=Period::hours(1)).contains(&left), "{left}");
}
