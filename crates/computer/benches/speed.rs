//! Playouts on one thread, and one seat's move at each level. Each figure is a mean, with its 95%
//! confidence interval.

mod common;

use std::hint::black_box;
use std::time::{Duration, Instant};

use fastrand::Rng;
use fractional_go_computer::{Method, PLAYOUTS, Playout, Situation, Style, choose};

const RUNS: u64 = 5;
/// Student's t for that many runs.
const T_95: f64 = 2.776;

fn mean_of(run: impl FnMut(u64) -> f64) -> String {
    let runs: Vec<f64> = (0..RUNS).map(run).collect();
    let mean = runs.iter().sum::<f64>() / RUNS as f64;
    let variance = runs.iter().map(|it| (it - mean).powi(2)).sum::<f64>() / (RUNS - 1) as f64;
    format!("{mean:.3} ± {:.3}", T_95 * (variance / RUNS as f64).sqrt())
}

fn million_stones_a_second(situation: &Situation, style: Style, seed: u64) -> f64 {
    let (mut playout, mut random) = (Playout::new(situation), Rng::with_seed(seed));
    let (began, mut stones) = (Instant::now(), 0);
    while began.elapsed() < Duration::from_millis(500) {
        playout.restart();
        black_box(playout.finish(style, &mut random));
        stones += playout.stones_placed();
    }
    stones as f64 / began.elapsed().as_secs_f64() / 1e6
}

fn main() {
    for (side, seats) in [(19, 6), (9, 4)] {
        let situation = common::start(side, seats);
        println!("{side}x{side}, {seats} seats, from an empty board");
        for style in [Style::Light, Style::Careful] {
            let rate = mean_of(|seed| million_stones_a_second(&situation, style, seed));
            println!("  {style:?} playouts: {rate} million stones a second");
        }
        for (level, playouts) in (1..).zip(PLAYOUTS) {
            let time = mean_of(|seed| {
                let began = Instant::now();
                black_box(choose(&situation, 0, (Method::DecoupledUct, playouts), seed));
                began.elapsed().as_secs_f64()
            });
            println!("  a move at level {level}: {time} s");
        }
    }
}
