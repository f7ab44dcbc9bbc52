//! Times drawing and encoding a crowded board.

#[path = "../tests/pictures/games.rs"]
mod games;

use std::error::Error;
use std::hint::black_box;
use std::time::{Duration, Instant};

use fractional_go_draw::Scene;

type Outcome<T = ()> = Result<T, Box<dyn Error>>;

fn main() -> Outcome {
    let scene = games::crowded("19x19", 6);
    let start = Instant::now();
    fractional_go_draw::png(&scene)?;
    println!("first PNG, nothing cached: {:.1?}", start.elapsed());

    for players in [6, 8, 20] {
        let scene = games::crowded("19x19", players);
        let (stones, bytes) =
            (scene.position.stones().count(), fractional_go_draw::png(&scene)?.len());
        let time = median(101, || Ok(fractional_go_draw::png(black_box(&scene))?))?;
        println!("PNG, {players} seats, {stones} stones: {time:.1?}, {bytes} bytes");
    }

    let frames: Vec<Scene> = games::game("19x19", games::seats(6), 300).collect();
    let start = Instant::now();
    let bytes = fractional_go_draw::gif(frames.into_iter(), |_| {})?.len();
    println!("GIF, 6 seats, 300 rounds: {:.1?}, {bytes} bytes", start.elapsed());
    Ok(())
}

fn median<T>(runs: usize, mut work: impl FnMut() -> Outcome<T>) -> Outcome<Duration> {
    let mut times = Vec::new();
    for _ in 0..runs {
        let start = Instant::now();
        black_box(work()?);
        times.push(start.elapsed());
    }
    times.sort_unstable();
    Ok(times[runs / 2])
}
