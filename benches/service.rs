//! A move and a resolution, on a real file: beside a bare commit, among many games, and late in one.

#[path = "../examples/common/service.rs"]
mod service;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::internals::service::Clock;
use arbiter::internals::time::{Period, Time};
use arbiter::rules::{Colour, Move, Point, Position, Seat, Size, Team};
use service::{Outcome, SEATS, Service, median};

/// How many rounds each median is taken over.
const SAMPLE: usize = 40;

/// One game that is being measured, among others that wait.
struct Subject {
    service: Service,
    _folder: tempfile::TempDir,
    position: Position,
    random: fastrand::Rng,
    moves: Vec<Duration>,
    commits: Vec<Duration>,
    resolutions: Vec<Duration>,
}

impl Subject {
    async fn among(games: usize) -> Outcome<Subject> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let service =
            Service::open(&folder.path().join("bench.db"), Clock::stopped(Time::MIN)).await?;
        service.start_games(0..1, "round=1m repeats=100").await?;
        service.start_games(1..games, "round=60d").await?;
        sqlx::raw_sql("CREATE TABLE bare (n); INSERT INTO bare VALUES (0)")
            .execute(service.store.pool())
            .await?;
        let (position, random) = (Position::empty(Size::STANDARD), fastrand::Rng::with_seed(1));
        Ok(Subject {
            service,
            _folder: folder,
            position,
            random,
            moves: vec![],
            commits: vec![],
            resolutions: vec![],
        })
    }

    async fn round(&mut self) -> Outcome {
        let Service { arbiter, clock, store, .. } = &self.service;
        let of = |team: Team| {
            Colour::seconds().take(SEATS / 2).filter_map(move |it| Seat::new(team, it))
        };
        let empty: Vec<Point> =
            Size::STANDARD.points().filter(|&at| self.position.at(at).is_empty()).collect();
        let mut played = Vec::new();
        for (index, seat) in Team::BOTH.into_iter().flat_map(of).enumerate() {
            let play = self.random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at));
            self.moves.push(self.service.play(0, index, play.to_string()).await?);
            played.push((seat, play));
            arbiter.settle().await;

            let began = Instant::now();
            sqlx::query("UPDATE bare SET n = n + 1").execute(store.pool()).await?;
            self.commits.push(began.elapsed());
        }
        self.position.resolve(&played).map_err(|(_, why)| why)?;
        arbiter.pass_time(clock.now() + Period::seconds(59)).await;
        clock.set(clock.now() + Period::seconds(1));
        let began = Instant::now();
        arbiter.settle().await;
        self.resolutions.push(began.elapsed());
        Ok(())
    }

    /// The medians of the last rounds.
    fn report(&self, name: &str) {
        let last = |times: &[Duration], count: usize| median(times[times.len() - count..].to_vec());
        let (play, commit) =
            (last(&self.moves, SAMPLE * SEATS), last(&self.commits, SAMPLE * SEATS));
        let (ratio, resolution) = (play.div_duration_f64(commit), last(&self.resolutions, SAMPLE));
        println!(
            "{name:24} move {play:>9.0?}  bare commit {commit:>9.0?}  ({ratio:.1} times)  resolution {resolution:>9.1?}"
        );
    }
}

/// What each statement costs before it does anything.
async fn trip(service: &Service) -> Outcome<Duration> {
    let (mut connection, mut times) = (service.store.pool().acquire().await?, Vec::new());
    for _ in 0..1000 {
        let began = Instant::now();
        sqlx::query("SELECT 1").fetch_one(&mut *connection).await?;
        times.push(began.elapsed());
    }
    Ok(median(times))
}

#[tokio::main]
async fn main() -> Outcome {
    let (mut few, mut many) = (Subject::among(10).await?, Subject::among(10_000).await?);
    // In turn, so that whatever else the machine is doing falls on both alike.
    for _ in 0..100 {
        few.round().await?;
        many.round().await?;
    }
    few.report("10 games, round 100");
    many.report("10,000 games, round 100");
    for _ in 100..1000 {
        few.round().await?;
    }
    few.report("10 games, round 1,000");
    println!("one trip to SQLite's thread and back: {:.0?}", trip(&few.service).await?);
    assert_eq!(few.service.platform.rounds.load(Ordering::Relaxed), 1000);
    few.service.close().await?;
    many.service.close().await
}
