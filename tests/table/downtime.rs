//! An outage costs nobody time, however short it is.

use crate::script::{game, play};

#[tokio::test]
async fn a_turn_clock_gets_every_lost_second_back() {
    for outage in ["20s", "59s", "440s", "3h"] {
        let start = "mod: !new 9x9 rules=classic clock=30m increment=10s black @ann white @cy";
        let session = play(&format!("{start}\nann> C3\nwait 23m\ndown {outage}\nwait 419s")).await;
        assert!(session.heard.iter().all(|it| it.kind != "game_over"), "{outage}");
        session.and("wait 2m\n< ...\n< #table game_over: Black wins | time").await;
    }
}

#[tokio::test]
async fn an_outage_over_a_deadline_puts_it_off_and_the_next_round_keeps_its_time_of_day() {
    game(
        "",
        "
        ann> C3
        wait 47h47m
        down 14m
        < ...
        < #table clock: out of reach for 14 minutes
        wait 30m
        < nothing
        cy> D4
        < @cy accepted: round 1
        wait 2h
        < ...
        < #table round: C3 | D4 | 2027-01-05 00:00
    ",
    )
    .await;
}

#[tokio::test]
async fn a_short_outage_far_from_a_deadline_makes_no_noise() {
    game("", "ann> C3\nwait 1h\ndown 2m\n< nothing").await;
}

#[tokio::test]
async fn each_outage_near_a_deadline_leaves_time_to_try_again() {
    let outages = "ann> C3\nwait 47h59m\ndown 1s\nwait 4m\ndown 10m\nwait 59m";
    game("", outages).await.and("cy> D4\n< @cy accepted: round 1").await;
}

#[tokio::test]
async fn an_arbiter_that_keeps_restarting_still_reaches_the_deadline() {
    let script = "ann> C3\nwait 55m\n".to_owned() + &"down 5s\nwait 1m\n".repeat(60);
    let session = game("round=1h", &script).await;
    assert!(session.heard.iter().any(|it| it.kind == "round"));
}

#[tokio::test]
async fn an_outage_near_the_end_of_a_turn_is_told_and_on_a_slow_clock_leaves_an_hour() {
    let start =
        |clock| format!("mod: !new 9x9 rules=classic {clock} black @ann white @cy\nann> C3\n");
    let told = "< ...\n< #table clock: out of reach\n< @cy reminder\n";
    let slow = format!("wait 29d23h58m\ndown 12m\n{told}wait 59m\ncy> D4\n< @cy accepted\n< ...");
    play(&(start("") + &slow)).await;
    play(&format!("{}wait 23m\ndown 440s\n{told}", start("clock=30m increment=10s"))).await;
}
