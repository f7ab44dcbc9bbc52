//! Anyone can join a crowd, so strangers and single players mustn't be able to spoil its game.

use crate::community::crowd;
use crate::script::play;

const ROUND: &str = "b1> D4\nw1> E5\nb2> F6\nw2> G7\nwait 48h";
const COUNT: &str = "b1: !propose count\nb2: !agree\nw1: !agree";

/// Three rounds in which all but `absent` move.
fn without(absent: &str) -> String {
    let round = |row: u8| {
        let movers = ["b1", "b2", "w1", "w2"].into_iter().zip("ABHJ".chars());
        let moves =
            movers.filter(|it| it.0 != absent).map(|(who, at)| format!("{who}> {at}{row}\n"));
        String::from_iter(moves) + "wait 48h\n"
    };
    (1..=3).map(round).collect()
}

#[tokio::test]
async fn strangers_who_join_cannot_resign_a_team() {
    let script = "b1> D4\nw1> E5\nwait 48h
        x: !join black\ny: !join white\nz: !join black
        x: !resign
        z: !resign
        < #table vote: Black 2 of the 3 needed | -is over
        b1: !resign
        < #table game_over: White wins by resignation
        < ...";
    crowd("", 2, script).await;
}

#[tokio::test]
async fn friends_cannot_stack_a_team_by_leaving_and_coming_back() {
    let script = format!(
        "{ROUND}
        x: !join black\nx: !leave\ny: !join black\ny: !leave\nx: !join
        y: !join
        < #table refused: You joined Black earlier | the larger team
        z: !join
        y: !join
        < #table seat: y joins Black
        < ..."
    );
    crowd("", 4, &script).await;
}

#[tokio::test]
async fn nobody_has_a_side_before_the_start() {
    play(
        "org: !new community
        a: !join\nb: !join\nc: !join\nb: !leave\na: !leave
        a: !join
        < #table lobby: a joins White
        < ...
        org: !start
        < #table started: Black has 1 player and White has 1 player
        < ...",
    )
    .await;
}

#[tokio::test]
async fn a_passer_by_cannot_dispute_the_count() {
    let script = format!(
        "{ROUND}\n{COUNT}\nw2: !agree\nb1: !dead E5\nb1: !accept\nx: !join white
        x: !disagree
        < #table refused: your teammates say which stones are dead
        x: !continue\nx: !leave\nwait 48h"
    );
    let said = crowd("", 4, &script).await.enter("wait 48h").await;
    assert!(said.iter().any(|it| it.text.contains("Black wins by 1")), "{said:?}");
}

#[tokio::test]
async fn one_player_cannot_keep_clearing_the_acceptances() {
    let script = format!(
        "{ROUND}\n{}{COUNT}
        b1: !accept
        w2: !dead D4
        < #table refused: you are inactive | only if play goes on
        w1: !dead D4\nb1: !accept\nw1: !alive D4
        w1: !dead F6\nb1: !accept
        w1: !alive F6
        < #table refused: cleared the others' acceptances twice",
        without("w2")
    );
    crowd("", 4, &script).await;
}

#[tokio::test]
async fn everyone_can_see_who_is_inactive_and_what_follows_from_it() {
    let script = format!(
        "{ROUND}\n{}
        b1: !status
        < #table info: Inactive: w2 (white-2)
        w2> status
        < @w2 info: you are inactive | A move or a pass",
        without("w2")
    );
    crowd("", 4, &script).await;
    let mut game = crowd("", 4, &format!("{ROUND}\nb1: !resign")).await;
    let said = game.enter("b2: !leave").await;
    assert!(said[0].text.contains("there are now enough votes to resign"), "{said:?}");
}

#[tokio::test]
async fn a_round_cannot_be_amended_for_someone_who_came_after_it() {
    let script = format!(
        "{ROUND}\nx: !join black
        mod: !amend black-3 A1
        < #table refused: black-3 had no player in the last round"
    );
    crowd("", 4, &script).await;
}
