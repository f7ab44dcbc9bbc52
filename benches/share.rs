//! How much slower the computer answers someone while another member is at every limit.

#[path = "../examples/common/service.rs"]
mod service;

use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::service::{Clock, Inbound};
use service::{Outcome, Service, median, player};

const SAMPLE: usize = 9;
const GAMES: usize = 50;
const WITH_COMPUTER: usize = 3;
/// The most thinking that one game can ask for.
const COSTLIEST: &str = "25x25 players=20 level=3";

/// The median time from a first move at practice to the post of its round.
async fn reply(service: &Service, settings: &str) -> Outcome<Duration> {
    let mut times = Vec::new();
    for _ in 0..SAMPLE {
        service.play(1, 0, format!("practice new {settings}")).await?;
        let rounds = || service.platform.rounds.load(Ordering::Relaxed);
        let (before, began) = (rounds(), Instant::now());
        service.play(1, 0, "C3".into()).await?;
        while rounds() == before {
            tokio::time::sleep(Duration::from_millis(1)).await;
        }
        times.push(began.elapsed());
    }
    Ok(median(times))
}

async fn take_every_share(service: &Service) -> Outcome {
    for game in 0..GAMES {
        let players = vec![player(0, 0), player(game + 2, 0)];
        if game >= WITH_COMPUTER {
            let new = service.new_game(game, "", players);
            service.time(Inbound { author: player(0, 0), ..new }).await?;
            continue;
        }
        for text in [&format!("!new {COSTLIEST}"), "!join", "!fill"] {
            service.time(service.message(player(0, 0), Some(game), text.into())).await?;
        }
    }
    service.play(0, 0, format!("practice {COSTLIEST}")).await?;
    Ok(())
}

#[tokio::main]
async fn main() -> Outcome {
    for settings in ["9x9 level=1", "9x9 level=2", "13x13 level=2"] {
        let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
        let service = Service::open(&folder.path().join("bench.db"), Clock::running()).await?;
        let arbiter = service.arbiter.clone();
        let running = tokio::spawn(async move { arbiter.run().await });
        let alone = reply(&service, settings).await?;
        take_every_share(&service).await?;
        let crowded = reply(&service, settings).await?;
        let times = crowded.div_duration_f64(alone);
        println!("{settings}: {alone:.0?} alone, {crowded:.0?} beside them, {times:.1} times");
        running.abort();
        service.close().await?;
        // Thinking can't be interrupted, and what is left of it would slow the next measurement.
        tokio::time::sleep(Duration::from_secs(10)).await;
    }
    Ok(())
}
