//! Which command holds the database for longest. Every command is tried as it is meant, and with
//! awkward text, in the longest and largest games that can be, in a club of 100,000 games.

#[path = "../examples/common/service.rs"]
mod service;

use std::collections::BTreeMap;
use std::sync::atomic::Ordering;
use std::time::{Duration, Instant};

use arbiter::service::{Attachment, Clock, Inbound};
use game::time::{Period, Time};
use rules::{Colour, Move, Point, Position, Seat, Size, Team};
use serde_json::json;
use service::{Outcome, Service, median, player};
use talk::command::{COMMANDS, MAX_CHARS};

const ROUNDS: usize = 4990;
const RUNS: usize = 3;
/// How many other games the busiest player has.
const OWN_GAMES: usize = 20;

/// Each is repeated up to the limit of a message's length.
const AWKWARD: [&str; 8] =
    ["¨", "ﷺ", "a", "D4 ", "@a ", "<@player-1-0> ", "#1 ", "e\u{301}\u{200b}"];

/// What one person says in the long game's thread, in order. `POINT` is an empty one, and a line
/// that starts with `>` is private.
const FRACTIONAL: &str = "status|board|board 2000|board text|board red|score|log|export|rules|games|>games|help new|\
    >#GAME move POINT|>#GAME pass|>#GAME withdraw|>hello|>#GAME maybe POINT|>yes|why STONE|why|board atari|propose extend 1h|amend white-red miss|disagree|TRY|referee look|calls|answer fine|rating|ratings|rank 3d|\
    reminders off|tie|unvote|resign|extend 1h|pause|resume|vacate white-red|seat white-red <@player-1-0>|\
    vacate black-green|sub POINT|leave black-green|join|undo|undo|WAIT|WAIT|dead STONE|alive STONE|accept|continue|\
    declare count|unrate|undo|vacation 1d|unqueue|relocate|cancel|>forget me";
const CLASSIC: &str = "move POINT|try black POINT|undo|export|resign|undo";

struct Search {
    service: Service,
    /// For each message, the longest hold in each run.
    holds: BTreeMap<String, Vec<Duration>>,
}

impl Search {
    /// It counts the work that follows, such as sending the answer and working out the ratings.
    async fn measure(&mut self, name: String, message: Inbound) -> Outcome {
        let Service { arbiter, store, .. } = &self.service;
        let mut longest = Duration::ZERO;
        let handle = async {
            arbiter.receive(message).await?;
            arbiter.settle().await;
            Outcome::Ok(())
        };
        // Another user of the database, who is always next in line.
        let wait_in_line = async {
            loop {
                let asked = Instant::now();
                drop(store.begin("").await);
                longest = longest.max(asked.elapsed());
                tokio::task::yield_now().await;
            }
        };
        tokio::select! {
            handled = handle => handled?,
            () = wait_in_line => {}
        }
        self.holds.entry(name).or_default().push(longest);
        Ok(())
    }

    async fn long_game(&mut self, thread: usize, seats: &[Seat], script: &str) -> Outcome {
        let (record, position) = record(seats);
        let players: Vec<_> = (0..seats.len()).map(|seat| player(thread, seat)).collect();
        let (speaker, kind) = (players[0].clone(), format!("{} seats", seats.len()));
        let attachments = vec![Attachment { name: "long.json".into(), source: record }];
        let settings = if script == CLASSIC { "" } else { "vacation=on round=1h" };
        let new = Inbound { attachments, ..self.service.new_game(thread, settings, players) };
        self.measure(format!("{kind}: new, with the record"), new).await?;
        let game = self.service.store.all_games().await?.pop().ok_or("no game")?;
        for other in 0..OWN_GAMES {
            let (other, pair) = (thread + 1 + other, vec![speaker.clone(), player(thread, 99)]);
            self.service
                .arbiter
                .receive(self.service.new_game(other, "vacation=on round=60d", pair))
                .await?;
        }
        self.service.arbiter.settle().await;

        for (command, text) in COMMANDS.iter().flat_map(|it| AWKWARD.map(|text| (it.name, text))) {
            for start in [format!("{command} "), format!("{command} because ")] {
                // These would take any words as a reason, and change the game for all that follows.
                if start.contains("because")
                    && ["undo", "unrate", "pause", "declare"].contains(&command)
                {
                    continue;
                }
                let filler = text.repeat((MAX_CHARS - 30) / text.chars().count());
                let message =
                    self.service.message(speaker.clone(), None, format!("#{game} {start}{filler}"));
                self.measure(format!("{kind}: {start}{text}…"), message).await?;
            }
        }
        let points = || position.size().points();
        let empty: Vec<Point> = points().filter(|&at| position.at(at).is_empty()).collect();
        let stone = points().find(|&at| !position.at(at).is_empty()).ok_or("no stone")?;
        let all_pass: String = seats.iter().map(|seat| format!("{seat} pass ")).collect();
        let filler = "@player-1-0 asked ".repeat(200);
        for (step, line) in script.split('|').enumerate() {
            if line == "WAIT" {
                self.service.arbiter.pass_time(self.service.clock.now() + Period::hours(1)).await;
                continue;
            }
            let text =
                line.replace("POINT", &empty[0].to_string()).replace("STONE", &stone.to_string());
            let text =
                text.replace("TRY", &format!("try {}", [all_pass.as_str(); 10].join("then ")));
            let text = text
                .replace("GAME", &game.to_string())
                .replace("undo", &format!("undo because {filler}"));
            let mut message = match text.strip_prefix('>') {
                Some(private) => self.service.message(speaker.clone(), None, private.into()),
                None => self.service.message(speaker.clone(), Some(thread), format!("!{text}")),
            };
            message.mentions.push(player(1, 0));
            self.measure(format!("{kind}: {line} (step {step})"), message).await?;
        }
        Ok(())
    }
}

/// The largest tournaments of two formats, from their entries to their cancelling.
async fn tournaments(search: &mut Search, thread: usize) -> Outcome {
    for (terms, entrants) in [("round-robin entrants=13", 13), ("swiss entrants=64", 64)] {
        let new = format!("tournament new {terms}");
        let joins = (0..entrants).map(|seat| (seat, "tournament join"));
        let later = ["standings", "tournaments", "tournament leave", "tournament cancel"];
        let lines = [(0, new.as_str())].into_iter().chain(joins).chain(later.map(|line| (0, line)));
        for (step, (seat, line)) in lines.enumerate() {
            let message =
                search.service.message(player(thread, seat), Some(thread), format!("!{line}"));
            search.measure(format!("{terms}: {line} (step {step})"), message).await?;
        }
    }
    Ok(())
}

/// Random moves on 25x25: by every seat in each round, or by two seats in turn.
fn record(seats: &[Seat]) -> (String, Position) {
    let size = Size::new(25, 25).expect("the largest board");
    let (mut position, mut random) = (Position::empty(size), fastrand::Rng::with_seed(1));
    let round = |number: usize| {
        let movers = if seats.len() == 2 { &seats[number % 2..][..1] } else { seats };
        let empty: Vec<Point> = size.points().filter(|&at| position.at(at).is_empty()).collect();
        let mut choose = || random.choice(&empty).map_or(Move::Pass, |&at| Move::Play(at));
        let moves: Vec<_> = movers.iter().map(|&seat| (seat, choose())).collect();
        position.resolve(&moves).expect("only empty points are chosen");
        BTreeMap::from_iter(moves)
    };
    let rounds: Vec<_> = (0..ROUNDS).map(round).collect();
    let record = json!({"version": 1, "board": {"width": 25, "height": 25}, "seats": seats, "rounds": rounds});
    (record.to_string(), position)
}

#[tokio::main]
async fn main() -> Outcome {
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let service = Service::open(&folder.path().join("bench.db"), Clock::stopped(Time::MIN)).await?;
    service.start_games(0..2, "round=60d").await?;
    service.add_copies(100_000).await?;
    let mut search = Search { service, holds: BTreeMap::new() };

    let of = |team| Colour::seconds().filter_map(move |colour| Seat::new(team, colour));
    let twenty: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
    let two: Vec<Seat> = vec!["black".parse()?, "white".parse()?];
    let mut moves = Vec::new();
    for run in 1..=RUNS {
        search.long_game(1000 * run, &twenty, FRACTIONAL).await?;
        search.long_game(1000 * run + 500, &two, CLASSIC).await?;
        tournaments(&mut search, 800 + run).await?;
        for seat in 0..6 {
            let queue =
                search.service.message(player(run, 50 + seat), Some(900 + run), "!queue".into());
            search.measure(format!("queue, as number {}", seat + 1), queue).await?;
        }
        for point in ["D4", "E5"].repeat(100) {
            moves.push(search.service.play(0, 0, point.into()).await?);
            search.service.arbiter.settle().await;
        }
    }

    let ordinary = median(moves);
    let mut holds: Vec<_> =
        search.holds.into_iter().map(|(name, all)| (median(all), name)).collect();
    holds.sort_unstable();
    let refused = search.service.platform.refusals.load(Ordering::Relaxed) as usize / RUNS;
    println!(
        "an ordinary move: {ordinary:.0?}; of {} messages, {refused} were refused",
        holds.len()
    );
    for (hold, name) in holds.iter().rev().take(12) {
        println!("{hold:>9.2?} {:>5.1} times  {name}", hold.div_duration_f64(ordinary));
    }
    Ok(())
}
