//! One story on Discord, on a forum and at the local table. Each step is timed from its message
//! until the platform has the whole answer.

use std::time::{Duration, Instant};

use crate::discord::stage::DiscordStage;
use crate::discourse::stage::DiscourseStage;
use crate::games::RandomGame;
use crate::local::LocalStage;
use crate::median;
use crate::stage::{ROUND, Stage};
use game::time::Period;

const RUNS: u64 = 3;
/// The side, the seats and the rounds of a game, and the settings of a practice game.
type Load = (u8, usize, usize, &'static str);
const LOADS: [Load; 2] = [(9, 4, 8, "9x9 players=4"), (25, 20, 20, "19x19 players=6")];

type Times = Vec<(&'static str, Duration)>;

enum Step<'a> {
    Say(&'a str, &'a str),
    Tell(&'a str, &'a str),
    Deadline,
}

struct Story<S> {
    stage: S,
    times: Times,
}

impl<S: Stage> Story<S> {
    /// The answer must have those words, so that no refusal is timed in its place.
    async fn time(&mut self, name: &'static str, step: Step<'_>, words: &str) {
        // Keeps clear of the arbiter's rate limits, and of Discord's.
        self.stage.wait(Period::minutes(2)).await;
        tokio::time::sleep(Duration::from_millis(100)).await;
        self.stage.take();
        let began = Instant::now();
        match step {
            Step::Say(user, text) => self.stage.say(user, text).await,
            Step::Tell(user, text) => self.stage.tell(user, text).await,
            Step::Deadline => self.stage.wait(ROUND).await,
        }
        self.times.push((name, began.elapsed()));
        // A forum's pace may have put the answer off.
        self.stage.wait(Period::minutes(2)).await;
        let posts = self.stage.take();
        assert!(posts.iter().any(|post| post.text.contains(words)), "{name}: {posts:#?}");
    }
}

async fn story<S: Stage>((side, players, rounds, practice): Load, seed: u64) -> Times {
    use Step::{Deadline, Say, Tell};

    let mut game = RandomGame::new(side, players, rounds, seed);
    let mut it = Story { stage: S::open().await, times: Vec::new() };
    let stone = game.position.stones().next().expect("it has stones").0;
    // On a forum, the arbiter can write only to those who have written first.
    for seat in 0..players {
        it.stage.tell(&format!("p{seat}"), "reminders off").await;
    }
    let new = format!("!new {} {}", game.teams(), game.list.replace('\n', " "));
    it.time("`new`, from a list of moves", Say("mod", &new), "round").await;
    let play = game.any_move().to_string();
    it.time("A move, confirmed with its picture", Tell("p0", &play), &play).await;
    let doubtful = format!("maybe {}?", game.any_move());
    it.time("A doubtful move, and its question", Tell("p1", &doubtful), "mean").await;
    it.time("`status`", Say("p0", "!status"), "round").await;
    it.time("`board`", Say("p1", "!board"), "round").await;
    it.time("`try`", Tell("p2", &format!("try {}", game.any_move())), "What if").await;
    it.time("`why`", Say("p3", &format!("!why {stone}")), &stone.to_string()).await;
    it.time("`page`", Tell("p0", "page"), "Game 1").await;
    it.time("`help`", Tell("p0", "help"), "Fractional Go").await;
    for seat in 0..players {
        it.stage.tell(&format!("p{seat}"), &game.any_move().to_string()).await;
    }
    tokio::time::sleep(Duration::from_secs(1)).await;
    it.time("A deadline, to the round's post", Deadline, &format!("round {}", rounds + 1)).await;
    it.time("`export`", Say("p2", "!export"), "record").await;
    for seat in 0..players {
        it.stage.tell(&format!("p{seat}"), "pass").await;
    }
    it.stage.wait(ROUND).await;
    it.time("`dead suggest`", Say("p0", "!dead suggest"), "computer").await;
    it.time("The end, with its GIF", Say("mod", "!declare count"), "record").await;
    it.time("`ratings`", Say("p0", "!ratings"), "Ratings").await;
    it.time("`challenge`", Say("ann", "!challenge @p0 9x9"), "asks for a game").await;
    it.stage.say("p0", "!leave").await;
    it.time("`tournament new`", Say("mod", "!tournament new swiss 9x9 rounds=3"), "Swiss").await;
    it.time("`tournament join`", Say("p0", "!tournament join 1"), "enter").await;
    for seat in 1..players {
        it.stage.say(&format!("p{seat}"), "!tournament join 1").await;
    }
    it.time("`tournament start`", Say("mod", "!tournament start 1"), "round 1").await;
    it.time("`standings`", Say("p1", "!standings 1"), "Swiss").await;
    it.time("`games`", Tell("p0", "games"), "move").await;
    it.time("`vacation`", Tell("p2", "vacation 2d"), "vacation").await;
    it.time("`learn`", Tell("novice", "learn"), "Lesson 1").await;
    it.stage.tell("novice", &format!("practice {practice}")).await;
    it.time(
        "A practice game's first round, with all the thinking",
        Tell("novice", "C3"),
        "round 1",
    )
    .await;
    it.time("`forget me`", Tell("p1", "forget me"), "erased").await;
    it.times
}

async fn column<S: Stage>(load: Load) -> Vec<(&'static str, f64)> {
    let mut runs = Vec::new();
    for seed in 0..RUNS {
        runs.push(story::<S>(load, seed).await);
    }
    let of_step =
        |step: usize| (runs[0][step].0, median(runs.iter().map(|it| it[step].1).collect()));
    (0..runs[0].len()).map(of_step).collect()
}

pub async fn report() {
    let mut columns = Vec::new();
    for load in LOADS {
        columns.push(column::<DiscordStage>(load).await);
        columns.push(column::<DiscourseStage>(load).await);
        columns.push(column::<LocalStage>(load).await);
    }
    println!(
        "| ms | Discord, small | Forum, small | Local, small | Discord, large | Forum, large | Local, large |"
    );
    for (step, (name, _)) in columns[0].iter().enumerate() {
        let cells = String::from_iter(columns.iter().map(|it| format!(" {:.0} |", it[step].1)));
        println!("| {name} |{cells}");
    }
}
