//! A game of Community Go with 100 players on 50x50, beside one of six players on 19x19: a move, and
//! a round with its picture. Both are on a real file.

#[path = "../examples/common/service.rs"]
mod service;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::service::Clock;
use game::MOST_IN_A_CROWD;
use game::time::{Period, Time};
use rules::{Move, Point, Size};
use service::{Outcome, SEATS, Service, median, player};

/// By then the crowd has covered most of its board.
const ROUNDS: usize = 21;
const TERMS: &str = "round=1h repeats=100";

struct Subject {
    service: Service,
    _folder: tempfile::TempDir,
    players: usize,
    /// The points that nobody has played yet, in a random order.
    unplayed: Vec<Point>,
    moves: Vec<Duration>,
    rounds: Vec<Duration>,
}

impl Subject {
    async fn open(players: usize, size: &str) -> Outcome<Subject> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let service =
            Service::open(&folder.path().join("bench.db"), Clock::stopped(Time::MIN)).await?;
        service.platform.takes_files.store(true, Ordering::Relaxed);
        let mut unplayed = Vec::from_iter(size.parse::<Size>()?.points());
        fastrand::Rng::with_seed(1).shuffle(&mut unplayed);
        Ok(Subject {
            service,
            _folder: folder,
            players,
            unplayed,
            moves: Vec::new(),
            rounds: Vec::new(),
        })
    }

    async fn say(&self, seat: usize, text: String) -> Outcome {
        self.service.time(self.service.message(player(0, seat), Some(0), text)).await?;
        self.service.arbiter.settle().await;
        Ok(())
    }

    async fn round(&mut self) -> Outcome {
        let Service { arbiter, clock, .. } = &self.service;
        for seat in 0..self.players {
            let play = self.unplayed.pop().map_or(Move::Pass, Move::Play);
            self.moves.push(self.service.play(0, seat, play.to_string()).await?);
            arbiter.settle().await;
        }
        arbiter.pass_time(clock.now() + Period::seconds(3599)).await;
        clock.set(clock.now() + Period::seconds(1));
        let began = Instant::now();
        arbiter.settle().await;
        self.rounds.push(began.elapsed());
        Ok(())
    }
}

#[tokio::main]
async fn main() -> Outcome {
    let mut six = Subject::open(SEATS, "19x19").await?;
    six.service.start_games(0..1, TERMS).await?;
    let mut crowd = Subject::open(MOST_IN_A_CROWD, "50x50").await?;
    crowd.say(0, format!("!new rules=community players={MOST_IN_A_CROWD} {TERMS}")).await?;
    for seat in 0..MOST_IN_A_CROWD {
        crowd.say(seat, "!join".into()).await?;
    }
    // In turn, so that whatever else the machine is doing falls on both alike.
    for _ in 0..ROUNDS {
        six.round().await?;
        crowd.round().await?;
    }
    for (work, few, many) in [
        ("a move, to its commit", six.moves, crowd.moves),
        ("a round, from its deadline to its post", six.rounds, crowd.rounds),
    ] {
        let (few, many) = (median(few), median(many));
        println!(
            "{work}: {few:.2?} for six, {many:.2?} for the crowd, {:.1} times",
            many.div_duration_f64(few)
        );
    }
    for service in [six.service, crowd.service] {
        assert_eq!(service.platform.rounds.load(Ordering::Relaxed), ROUNDS as u64);
        service.close().await?;
    }
    Ok(())
}
