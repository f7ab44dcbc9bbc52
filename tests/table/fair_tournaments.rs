//! Tournaments end, and their results name those who earned them.

use crate::script::{Session, play};

async fn entered(terms: &str, people: &[&str], script: &str) -> Session {
    let joins = String::from_iter(people.iter().map(|it| format!("{it}: !tournament join\n")));
    play(&format!("mod: !tournament new {terms}\n{joins}{script}")).await
}

const FOUR: [&str; 4] = ["ann", "bob", "cy", "dee"];

#[tokio::test]
async fn two_players_cant_hold_up_a_round() {
    let mut session = entered("swiss 9x9 vacation=off entrants=4", &FOUR, "").await;
    for name in FOUR {
        let said = session.enter(&format!("{name}@game-1: !propose pause 60d")).await;
        assert_eq!(said[0].kind, "refused", "{said:?}");
    }
    assert!(session.heard.iter().any(|it| it.text.contains("The tournament waits for this game")));
}

#[tokio::test]
async fn a_pause_that_they_may_have_is_told_to_the_tournament() {
    let script = "ann@game-1: !propose pause 3d\nbob@game-1: !agree\n< ...\n< #tournament-1 tournament: Game 1";
    entered("round-robin 9x9 entrants=3", &FOUR[..3], script).await;
}

#[tokio::test]
async fn a_cancelled_tournaments_games_stay_ended() {
    let script = "mod: !tournament cancel 1\nmod@game-1: !undo\n< #game-1 refused: was cancelled";
    entered("round-robin 9x9 entrants=3", &FOUR[..3], script).await;
}

const CHAMPIONSHIP: &str = "championship 9x9";

#[tokio::test]
async fn void_games_win_no_title() {
    let mut session = entered(CHAMPIONSHIP, &FOUR[..2], "mod: !tournament start").await;
    session.enter("mod: !declare void #1").await;
    let last = session.heard.iter().rfind(|it| it.kind == "tournament").unwrap();
    assert!(last.text.contains("is over") && !last.text.contains("@"), "{last:?}");
    let said = session.enter("ann: !rating").await;
    assert!(!said[0].text.contains("hampion"), "{said:?}");
}

#[tokio::test]
async fn an_old_championship_cant_reopen_beside_a_new_one() {
    let mut session = entered(CHAMPIONSHIP, &FOUR[..2], "mod: !tournament start").await;
    session.enter("ann@game-1: !resign").await;
    let script = format!("mod: !tournament new {CHAMPIONSHIP}\nmod@game-1: !undo");
    session.and(&(script + "\n< #game-1 refused: for the same title")).await;
}

#[tokio::test]
async fn several_are_removed_before_the_next_pairing() {
    let six = ["p1", "p2", "p3", "p4", "p5", "p6"];
    let script = "mod@game-1: !declare resign white\nmod@game-2: !declare resign white";
    let mut session = entered("swiss 9x9 entrants=6", &six, script).await;
    let said = session.enter("mod: !tournament remove 1 @p3 @p6").await;
    let pairing = said.iter().find(|it| it.text.contains("ound 2") && it.to == "#tournament-1");
    assert!(pairing.is_some(), "{said:#?}");
    let new_games = said.iter().filter(|it| ["#game-4", "#game-5", "#game-6"].contains(&&*it.to));
    let text = String::from_iter(new_games.map(|it| it.text.as_str()));
    assert!(text.contains("p1") && !text.contains("p3") && !text.contains("p6"), "{said:#?}");
}

#[tokio::test]
async fn a_mixers_results_name_the_newcomer_who_played() {
    let mut session = entered("mixer 5x5 entrants=4", &FOUR, "ann> #1 C3\nwait 48h").await;
    session.enter("ann: !tournament leave 1").await;
    for game in 1..=3 {
        session = session.and(&format!("zed@game-{game}: !join\nzed> #{game} A1")).await;
    }
    session.enter("wait 48h").await;
    for game in 1..=3 {
        let status = session.enter(&format!("zed@game-{game}: !status")).await.remove(0).text;
        let is_black = status.lines().any(|it| it.contains("zed") && it.contains("black"));
        let loser = if is_black { "white" } else { "black" };
        let said = session.enter(&format!("mod@game-{game}: !declare resign {loser}")).await;
        let result = &said.iter().find(|it| it.to == "#tournament-1").unwrap().text;
        let line = result.lines().find(|it| it.contains(&format!("Game {game}"))).unwrap();
        assert!(line.split_once(" beat ").is_some_and(|(won, _)| won.contains("zed")), "{result}");
    }
    session.and("zed: !standings 1\n< #table info: zed").await;
}

#[tokio::test]
async fn entries_close_by_themselves() {
    let cancelled = "wait 30d\n< ...\n< #tournament-1 tournament: too few to play";
    entered("round-robin 9x9", &FOUR[..1], cancelled).await;
    entered("round-robin 9x9", &FOUR, "wait 30d\n< ...\n< #game-6 started").await;
}
