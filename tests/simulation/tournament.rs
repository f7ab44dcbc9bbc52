//! Whole tournaments under the same faults. What their games' threads say is held against what the
//! tournament makes of it.

use std::collections::{BTreeMap, BTreeSet};
use std::env;
use std::sync::Mutex;

use serde::Deserialize;
use talk::wording::Kind;

use crate::in_parallel;
use crate::transcript::{Audience, Channel, GameNumber, Name, Transcript};
use crate::world::{self, Plan, Sabotage};

/// A game, by the posts in its own thread.
pub struct GameSeen {
    pub thread: Channel,
    /// Black's first, as it began.
    pub players: Vec<Name>,
    /// "black", "white" or "neither", once it is over.
    pub result: Option<&'static str>,
}

#[derive(Deserialize)]
struct Export {
    format: String,
    state: String,
    games: Vec<Game>,
    standings: Vec<Place>,
}

#[derive(Deserialize)]
struct Game {
    game: GameNumber,
    round: usize,
    black: Vec<Name>,
    white: Vec<Name>,
    winner: Option<String>,
    outcome: Option<String>,
}

#[derive(Deserialize)]
struct Place {
    player: Name,
    points: f64,
}

pub fn games_seen(transcript: &Transcript) -> BTreeMap<GameNumber, GameSeen> {
    let mut games = BTreeMap::new();
    for post in transcript.decided() {
        let Audience::Thread(thread) = &post.to else { continue };
        let number = thread.strip_prefix("Game ").and_then(|it| it.split(' ').next()?.parse().ok());
        let Some(number) = number else { continue };
        let players = post.text.lines().filter_map(|line| line.split_once(" | "));
        let players = players.map(|(_, name)| name.to_owned()).collect();
        let game = games.entry(number).or_insert(GameSeen {
            thread: thread.clone(),
            players,
            result: None,
        });
        game.result = match post.kind {
            Kind::GameOver if post.text.contains("Black wins") => Some("black"),
            Kind::GameOver if post.text.contains("White wins") => Some("white"),
            Kind::GameOver => Some("neither"),
            Kind::Started => None,
            _ => game.result,
        };
    }
    games
}

pub fn has_ended(export: &str) -> bool {
    serde_json::from_str::<Export>(export).expect("the export is JSON").state == "over"
}

fn audit(transcript: &Transcript, export: &str) -> Result<(), String> {
    let export: Export = serde_json::from_str(export).expect("the export is JSON");
    let (seen, posts) = (games_seen(transcript), transcript.decided());
    let news =
        Vec::from_iter(posts.iter().filter(|it| it.kind == Kind::Tournament).map(|it| &it.text));
    let was_said = |words: &str| news.iter().any(|text| text.contains(words));
    let require = |holds: bool, promise: &str| holds.then_some(()).ok_or(promise.to_owned());

    require(export.state == "over", "it ends")?;
    require(posts.iter().all(|post| post.shown.len() <= 1), "each post appears once")?;
    let last_turn = news.iter().rfind(|it| it.contains(" is over.") || it.contains("taken back"));
    require(last_turn.is_some_and(|it| it.contains(" is over.")), "its end is announced")?;

    // Only a replacement leaves games behind, and only those of whoever was replaced.
    for (number, game) in &seen {
        let was_replaced =
            game.players.iter().any(|name| was_said(&format!("the place of {name}.")));
        let counts = export.games.iter().filter(|it| it.game == *number).count();
        require(game.result.is_some(), "no game is left running")?;
        require(counts == 1 || counts == 0 && was_replaced, "each game is opened once")?;
    }
    let players = export.standings.len();
    let meetings =
        export.games.iter().map(|it| BTreeSet::from_iter(it.black.iter().chain(&it.white)));
    let are_distinct = BTreeSet::from_iter(meetings).len() == export.games.len();
    let is_whole = match export.format.as_str() {
        "swiss" => are_distinct,
        "match" | "mixer" => export.games.len() == 3,
        _ => are_distinct && export.games.len() == players * (players - 1) / 2,
    };
    require(is_whole, "each pairing is played once")?;

    for game in &export.games {
        let result = seen.get(&game.game).and_then(|it| it.result);
        require(
            result == Some(game.winner.as_deref().unwrap_or("neither")),
            "each result is its game's",
        )?;
    }
    // A mixer's game can be won by a team that someone has walked out of.
    for Place { player, points } in export.standings.iter().filter(|_| !was_said("scored nothing"))
    {
        let score = |game: &Game| {
            let team = if game.black.contains(player) { "black" } else { "white" };
            match (game.winner.as_deref(), game.outcome.as_deref()) {
                (Some(winner), _) if winner == team => 1.0,
                (_, Some("tie")) => 0.5,
                _ => 0.0,
            }
        };
        let theirs =
            export.games.iter().filter(|it| it.black.contains(player) || it.white.contains(player));
        let bye = f64::from(u8::from(was_said(&format!("- {player} has the bye"))));
        require(theirs.map(score).sum::<f64>() + bye == *points, "the points add up")?;
    }

    let rounds = export.games.iter().map(|it| it.round).max().unwrap_or(0);
    let replacements = news.iter().filter(|it| it.contains("the place of")).count();
    for Place { player, .. } in &export.standings {
        let to = Audience::Person(player.clone());
        let letters = posts.iter().filter(|it| it.to == to && it.kind == Kind::Started).count();
        let is_enough =
            letters >= rounds || replacements > 0 || was_said(&format!("{player} has left"));
        require(
            is_enough && letters <= rounds + replacements,
            "each player gets one letter a round",
        )?;
    }
    Ok(())
}

/// `SEEDS=3000` runs that many.
#[test]
fn tournaments_keep_their_promises() {
    let seeds = env::var("SEEDS").map_or(30, |seeds| seeds.parse().expect("SEEDS is a number"));
    let unseen = Mutex::new(vec![
        "by forfeit",
        "taken back",
        "the place of",
        "has the bye",
        "is void",
        "killed",
    ]);
    in_parallel(0..seeds, |seed| {
        let (run, export) = world::run_tournament(&Plan::short(seed));
        let transcript = run.transcript.to_string();
        assert_eq!(audit(&run.transcript, &export), Ok(()), "{transcript}\n{export}\nseed {seed}");
        unseen.lock().unwrap().retain(|words| !transcript.contains(words));
    });
    assert_eq!(unseen.into_inner().unwrap(), [""; 0], "so nothing about them was checked");
}

/// Whoever opened it never comes back, and after some steps its players fall silent too.
#[test]
fn tournaments_end_with_no_moderator() {
    in_parallel(0..12, |seed| {
        let plan = Plan { has_moderators: false, steps: 2, ..Plan::short(seed) };
        let (run, export) = world::run_tournament(&plan);
        assert_eq!(audit(&run.transcript, &export), Ok(()), "{}\nseed {seed}", run.transcript);
    });
}

#[test]
fn a_tournament_that_waits_for_ever_is_noticed() {
    let sabotage = Some(Sabotage::DeleteTimers);
    let plan = Plan { has_moderators: false, sabotage, steps: 1, ..Plan::calm(0) };
    let (run, export) = world::run_tournament(&plan);
    assert_eq!(audit(&run.transcript, &export), Err("it ends".to_owned()));
}

#[test]
fn a_crash_at_any_boundary_opens_each_game_once() {
    let calm = Plan { steps: 1, ..Plan::calm(0) };
    in_parallel(1..world::run_tournament(&calm).0.boundaries as u64 + 1, |boundary| {
        let plan = Plan { crash_at: Some(boundary as usize), ..calm.clone() };
        let (run, export) = world::run_tournament(&plan);
        assert_eq!(run.transcript.troubles.len(), 1, "it crashes once");
        assert_eq!(audit(&run.transcript, &export), Ok(()), "at {boundary} of\n{}", run.transcript);
    });
}

#[test]
fn a_game_that_is_opened_twice_or_misread_is_noticed() {
    for (sabotage, promise) in [
        (Sabotage::ForgetOpenedGame, "each game is opened once"),
        (Sabotage::SwapWinners, "each result is its game's"),
    ] {
        let is_noticed = |seed: u64| {
            let (run, export) =
                world::run_tournament(&Plan { sabotage: Some(sabotage), ..Plan::calm(seed) });
            audit(&run.transcript, &export) == Err(promise.to_owned())
        };
        assert!((0..6).any(is_noticed), "{sabotage:?}");
    }
}
