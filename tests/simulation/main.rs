//! The whole service under faults, from a seed. `docs/simulation.md` says how to use it.
//!
//! The [`world`] runs a plan and leaves a [`transcript`]. The [`story`] reads the games out of
//! that, with its own [`board`], and the [`audit`] holds them to the promises.

mod audit;
mod board;
mod community;
mod live;
mod sabotage;
mod story;
mod tally;
mod tournament;
mod transcript;
mod world;

use std::ops::Range;
use std::panic::catch_unwind;
use std::sync::Mutex;
use std::{env, thread};

use audit::{Promise, audit, twin_shows_the_same};
use story::{GameHistory, Stage, Story};
use tally::Tally;
use world::{Odds, Plan};

const USUAL_SEEDS: u64 = 120;

/// `SEEDS=5000` runs that many, `SEEDS=200..300` those, and `SEED=7` one with its transcript.
/// With `LONG=1`, every seed is a long one.
#[test]
fn seeds_keep_the_promises() {
    let (plan_of, switch): (fn(u64) -> Plan, _) = match env::var_os("LONG") {
        Some(_) => (Plan::long, "LONG=1 "),
        None => (Plan::from_seed, ""),
    };
    if let Ok(seed) = env::var("SEED") {
        let plan = plan_of(seed.parse().expect("SEED is a number"));
        let transcript = world::run(&plan).transcript;
        println!("{transcript}");
        let breaches = report(&plan, &Story::of(&transcript));
        return assert!(breaches.is_empty(), "{breaches}");
    }
    let seeds = chosen_seeds(USUAL_SEEDS);
    let (tally, failed) = (Mutex::new(Tally::default()), Mutex::new(Vec::new()));
    in_parallel(seeds.clone(), |seed| {
        let (counts, breaches) = try_seed(&plan_of(seed));
        tally.lock().unwrap().add(counts);
        if !breaches.is_empty() {
            println!(
                "{breaches}Replay it: {switch}SEED={seed} cargo test --test simulation seeds\n"
            );
            failed.lock().unwrap().push(seed);
        }
    });
    let (tally, failed) = (tally.into_inner().unwrap(), failed.into_inner().unwrap());
    println!("{tally}");
    assert!(failed.is_empty(), "these seeds failed: {failed:?}");
    assert!(tally.is_deep(), "too few games passed 20 rounds");
    if seeds.end - seeds.start >= USUAL_SEEDS {
        assert_eq!(tally.never_happened(), [""; 0], "so nothing about them was checked");
    }
}

#[test]
fn a_crash_at_any_boundary_breaks_no_promise() {
    let is_whole =
        |history: &GameHistory| history.end.stage == Stage::Over && history.end.rounds.len() > 1;
    let runs = (0..).map(Plan::calm).map(|plan| (world::run(&plan), plan));
    let mut whole = runs.filter(|(run, _)| Story::of(&run.transcript).games.iter().any(is_whole));
    let (run, calm) = whole.next().expect("some seed plays a game to its end");
    in_parallel(1..run.boundaries as u64 + 1, |boundary| {
        let plan = Plan { crash_at: Some(boundary as usize), ..calm.clone() };
        let transcript = world::run(&plan).transcript;
        assert_eq!(transcript.troubles.len(), 1, "it crashes once");
        assert_eq!(audit(&Story::of(&transcript)), [], "at boundary {boundary} of\n{transcript}");
    });
}

/// A pause that ends in the middle of an outage is too rare in the usual seeds.
#[test]
fn pauses_and_outages_that_overlap_count_once() {
    let odds = Odds { moderating: 1.0, classic: 0.3, ..Odds::default() };
    in_parallel(0..12, |seed| {
        let plan = Plan { odds, steps: 6, crash_in_pauses: true, ..Plan::calm(seed) };
        let transcript = world::run(&plan).transcript;
        assert_eq!(audit(&Story::of(&transcript)), [], "in\n{transcript}");
    });
}

/// Too rare in the usual seeds: a first turn's post waits behind a lobby's that is failing.
#[test]
fn a_game_that_begins_while_its_posts_fail_loses_no_time() {
    let odds = Odds { classic: 1.0, ..Odds::default() };
    in_parallel(0..8, |seed| {
        let plan =
            Plan { odds, steps: 4, has_moderators: false, jam_lobbies: true, ..Plan::calm(seed) };
        let transcript = world::run(&plan).transcript;
        assert_eq!(audit(&Story::of(&transcript)), [], "in\n{transcript}");
    });
}

/// Counts that are left to their timers, in each of the ways that they can end.
#[test]
fn counts_end_fairly_with_no_moderator() {
    let mut unseen =
        vec!["about to be decided", "so they stand", "with no ruling, so every stone counts"];
    for seed in 0..100 {
        let odds = Odds { silence: 0.2, classic: 0.2, ..Odds::default() };
        let plan = Plan { odds, steps: 8, has_moderators: false, ..Plan::calm(seed) };
        let transcript = world::run(&plan).transcript;
        assert_eq!(audit(&Story::of(&transcript)), [], "in\n{transcript}");
        unseen.retain(|words| !transcript.posts.iter().any(|post| post.text.contains(words)));
        if unseen.is_empty() {
            return;
        }
    }
    panic!("no post said {unseen:?}");
}

#[test]
fn a_seed_replays_exactly() {
    for plan in (0..3).map(Plan::from_seed) {
        let [once, again] = [&plan, &plan].map(|plan| world::run(plan).transcript.to_string());
        assert!(once == again, "seed {} ran in two ways", plan.seed);
    }
}

fn try_seed(plan: &Plan) -> (Tally, String) {
    let tried = catch_unwind(|| {
        let transcript = world::run(plan).transcript;
        let story = Story::of(&transcript);
        (Tally::of(plan, &story), report(plan, &story))
    });
    tried.unwrap_or_else(|_| (Tally::default(), format!("Seed {} panicked.\n", plan.seed)))
}

/// A paragraph for each breach.
fn report(plan: &Plan, story: &Story) -> String {
    let paragraph =
        |(promise, breach)| format!("Seed {} breaks {promise:?}: {breach}\n", plan.seed);
    // A twin run costs almost as much again, which only some of the long seeds can afford.
    // A round that a restore undoes has shown its moves.
    let has_twin = (!plan.is_long || plan.seed.is_multiple_of(3)) && plan.restore.is_none();
    let leak = if has_twin { twin_shows_the_same(plan, story).err() } else { None };
    let leak = leak.map(|it| (Promise::NoSecretShows, it));
    audit(story).into_iter().chain(leak).map(paragraph).collect()
}

fn chosen_seeds(usual: u64) -> Range<u64> {
    env::var("SEEDS").map_or(0..usual, |seeds| {
        let (first, end) = seeds.split_once("..").unwrap_or(("0", &seeds));
        let [first, end] = [first, end].map(|it| it.parse().expect("SEEDS is a number or a range"));
        first..end
    })
}

/// Runs a scenario on 24 seeds, or those that `SEEDS` names. `run` gives its transcript, and the first
/// breach or else whether it had a twin run. Each of `sights` must be in some transcript.
fn check_seeds(sights: &[&str], run: impl Fn(&Plan) -> (String, Result<bool, String>) + Sync) {
    let seeds = chosen_seeds(24);
    let (unseen, twins) = (Mutex::new(sights.to_vec()), Mutex::new(0));
    in_parallel(seeds.clone(), |seed| {
        let (transcript, checked) = run(&Plan::short(seed));
        let had_twin =
            checked.unwrap_or_else(|breach| panic!("{transcript}\nseed {seed}: {breach}"));
        *twins.lock().unwrap() += u64::from(had_twin);
        unseen.lock().unwrap().retain(|words| !transcript.contains(words));
    });
    assert_eq!(unseen.into_inner().unwrap(), [""; 0], "so nothing about them was checked");
    assert!(
        twins.into_inner().unwrap() > (seeds.end - seeds.start) / 2,
        "too few seeds had a twin run"
    );
}

fn in_parallel(jobs: Range<u64>, work: impl Fn(u64) + Sync) {
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().unwrap().next();
    thread::scope(|scope| {
        for _ in 0..thread::available_parallelism().map_or(1, usize::from) {
            scope.spawn(|| std::iter::from_fn(next).for_each(&work));
        }
    });
}
