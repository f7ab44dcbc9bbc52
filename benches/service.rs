//! A move, a resolution, `ratings` and `forget me` on a real file: beside a bare commit, among many
//! games, and late in one. Also a backup, and moves while it is made.

#[path = "../examples/common/service.rs"]
mod service;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::service::Clock;
use arbiter::store::Backups;
use game::time::{Period, Time};
use rules::{Colour, Move, Point, Position, Seat, Size, Team};
use service::{Outcome, SEATS, Service, median, most_memory, player};

/// How many rounds each median is taken over.
const SAMPLE: usize = 40;

/// One game that is being measured, among others that wait.
struct Subject {
    service: Service,
    folder: tempfile::TempDir,
    position: Position,
    random: fastrand::Rng,
    times: Times,
}

#[derive(Default)]
struct Times {
    moves: Vec<Duration>,
    commits: Vec<Duration>,
    resolutions: Vec<Duration>,
    ratings: Vec<Duration>,
    forgettings: Vec<Duration>,
}

impl Subject {
    async fn among(games: usize) -> Outcome<Subject> {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let service =
            Service::open(&folder.path().join("bench.db"), Clock::stopped(Time::MIN)).await?;
        service.start_games(0..1, "round=1m repeats=100").await?;
        service.start_games(1..2, "round=60d").await?;
        service.add_copies(games - 2).await?;
        service.store.execute("CREATE TABLE bare (n); INSERT INTO bare VALUES (0)").await?;
        let (position, random) = (Position::empty(Size::STANDARD), fastrand::Rng::with_seed(1));
        Ok(Subject { service, folder, position, random, times: Times::default() })
    }

    /// Someone looks at the ratings, takes a seat, moves, and is forgotten.
    async fn visit(&mut self) -> Outcome {
        let (service, visitor) = (&self.service, player(1, 0));
        for (game, text) in
            [(Some(1), "!ratings"), (None, "D4"), (None, "forget me"), (Some(1), "!join")]
        {
            let took = service.time(service.message(visitor.clone(), game, text.into())).await?;
            service.arbiter.settle().await;
            match text {
                "!ratings" => self.times.ratings.push(took),
                "forget me" => self.times.forgettings.push(took),
                _ => {}
            }
        }
        Ok(())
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
            self.times.moves.push(self.service.play(0, index, play.to_string()).await?);
            played.push((seat, play));
            arbiter.settle().await;

            let began = Instant::now();
            store.execute("UPDATE bare SET n = n + 1").await?;
            self.times.commits.push(began.elapsed());
        }
        self.position.resolve(&played).map_err(|(_, why)| why)?;
        arbiter.pass_time(clock.now() + Period::seconds(59)).await;
        clock.set(clock.now() + Period::seconds(1));
        let began = Instant::now();
        arbiter.settle().await;
        self.times.resolutions.push(began.elapsed());
        Ok(())
    }

    async fn back_up(&self, name: &str) -> Outcome {
        let (backups, began) =
            (Backups::usual(&self.folder.path().join("bench.db")), Instant::now());
        let making =
            tokio::spawn(
                async move { backups.make_if_due().await.map(|it| (it, began.elapsed())) },
            );
        let mut moves = Vec::new();
        while !making.is_finished() {
            moves.push(self.service.play(0, 0, "pass".into()).await?);
            self.service.arbiter.settle().await;
            tokio::time::sleep(Duration::from_millis(10)).await;
        }
        let ((backup, took), slowest) = (making.await??, moves.iter().max().copied());
        println!(
            "{name}: a backup of {} kB takes {took:.2?}",
            backup.path.metadata()?.len() / 1000
        );
        println!(
            "  moves meanwhile: median {:.2?}, slowest {:.2?}",
            median(moves),
            slowest.unwrap_or_default()
        );
        Ok(())
    }

    /// The medians of the last rounds.
    fn report(&self, name: &str) {
        let last = |times: &[Duration], count: usize| median(times[times.len() - count..].to_vec());
        let Times { moves, commits, resolutions, ratings, forgettings } = &self.times;
        let (play, commit) = (last(moves, SAMPLE * SEATS), last(commits, SAMPLE * SEATS));
        println!("{name}");
        println!(
            "  move {play:.2?}, {:.2} times a bare commit of {commit:.2?}",
            play.div_duration_f64(commit)
        );
        let [resolution, ratings, forgetting] =
            [resolutions, ratings, forgettings].map(|times| last(times, SAMPLE));
        println!(
            "  resolution {resolution:.2?}, ratings {ratings:.2?}, forget me {forgetting:.2?}"
        );
    }
}

#[tokio::main]
async fn main() -> Outcome {
    let (mut few, mut many) = (Subject::among(10).await?, Subject::among(100_000).await?);
    // In turn, so that whatever else the machine is doing falls on both alike.
    for _ in 0..100 {
        few.round().await?;
        many.round().await?;
    }
    for _ in 0..SAMPLE {
        few.visit().await?;
        many.visit().await?;
    }
    few.report("10 games, round 100");
    many.report("100,000 games, round 100");
    few.back_up("10 games").await?;
    many.back_up("100,000 games").await?;
    println!("most memory: {}", most_memory()?);
    for _ in 100..1000 {
        few.round().await?;
    }
    few.report("10 games, round 1,000");
    assert_eq!(few.service.platform.rounds.load(Ordering::Relaxed), 1000);
    few.service.close().await?;
    many.service.close().await
}
