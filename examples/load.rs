//! The service under load: 10,000 live games, of which 1,000 fall due in the same second.
//!
//! `cargo run --release --example load`. Memory and CPU are read from `/proc`, so it needs Linux.

#[path = "common/service.rs"]
mod service;

use std::path::Path;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::service::Clock;
use game::time::Period;
use service::{Outcome, SEATS, Service, median, most_memory};

const GAMES: usize = 10_000;
const DUE: usize = 1000;

#[tokio::main]
async fn main() -> Outcome {
    if let Some(path) = std::env::args().nth(1) {
        return measure(Path::new(&path)).await;
    }
    let folder = tempfile::tempdir_in(".")?;
    let path = folder.path().join("load.db");
    let service = Service::open(&path, Clock::stopped(chrono::Utc::now().into())).await?;
    service.start_games(0..DUE, "round=48h").await?;
    service.start_games(DUE..GAMES, "round=60d").await?;
    for (game, seat) in (0..DUE).flat_map(|game| (0..SEATS).map(move |seat| (game, seat))) {
        service.play(game, seat, format!("K{}", 1 + 3 * seat)).await?;
    }
    service.arbiter.pass_time(service.clock.now() + Period::hours(47)).await;
    service.close().await?;
    // A new process, so that setting up leaves nothing in its memory.
    let measured = std::process::Command::new(std::env::current_exe()?).arg(&path).status()?;
    if measured.success() { Ok(()) } else { Err("the measurement failed".into()) }
}

async fn measure(path: &Path) -> Outcome {
    let began = Instant::now();
    let clock = Clock::running();
    clock.set(clock.now() + Period::hours(47));
    let service = Service::open(path, clock).await?;
    let arbiter = service.arbiter.clone();
    let running = tokio::spawn(async move { arbiter.run().await });
    service.play(GAMES - 1, 0, "D4".into()).await?;
    println!("start, to the first move's commit: {:.0?}", began.elapsed());
    service.arbiter.settle().await;
    println!("catching up on every game, in the background: {:.1?}", began.elapsed());

    let before = cpu_time()?;
    tokio::time::sleep(Duration::from_secs(60)).await;
    println!("CPU in an idle minute: {:?}", cpu_time()?.saturating_sub(before));

    let arbiter = service.arbiter.clone();
    let (began, deadline) = (Instant::now(), service.clock.now() + Period::hours(1));
    let passing = tokio::spawn(async move { arbiter.pass_time(deadline).await });
    let resolved = || service.platform.rounds.load(Ordering::Relaxed);
    let mut moves = Vec::new();
    while !passing.is_finished() {
        let time = service.play(DUE + moves.len() % DUE, 0, "Q16".into()).await?;
        moves.extend((resolved() > 0).then_some(time));
        tokio::time::sleep(Duration::from_millis(20)).await;
    }
    println!("{} of {DUE} games resolved and posted in {:.1?}", resolved(), began.elapsed());
    let (count, slowest) = (moves.len(), moves.iter().max().copied().unwrap_or_default());
    println!("{count} moves meanwhile: median {:.1?}, slowest {slowest:.1?}", median(moves));
    println!("most memory: {}", most_memory()?);
    running.abort();
    service.close().await
}

/// What all this process's threads have used.
fn cpu_time() -> Outcome<Duration> {
    let mut total = Duration::ZERO;
    for thread in std::fs::read_dir("/proc/self/task")? {
        let figures = std::fs::read_to_string(thread?.path().join("schedstat"))?;
        total += Duration::from_nanos(figures.split(' ').next().unwrap_or_default().parse()?);
    }
    Ok(total)
}
