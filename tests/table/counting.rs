use crate::script::{FOUR, Session, game, play};

async fn ko(settings: &str, script: &str) -> Session {
    play(&format!("mod: !new {settings} {FOUR} attach:tests/data/ko.json\n{script}")).await
}

/// Black has A1 and White has E5, and everyone has passed.
const STOPPED: &str =
    "ann> A1\ndee> E5\nwait 48h\nann> pass\nbob> pass\ncy> pass\ndee> pass\nwait 48h";

#[tokio::test]
async fn a_ko_is_warned_of_in_public_and_in_private_and_stops_play() {
    ko("", "
        ann> C2
        wait 48h
        < #table round
        < #table repetition_warning: If white-green plays B2 and the other seats pass, the starting position comes back. Play would stop
        cy> B2
        < @cy accepted: -part of a repeat
        cy> withdraw
        dee> B2
        < @dee accepted: part of a repeat | Play would stop
        wait 48h
        < #table round: -is open
        < #table repetition: round 2 repeated the starting position (round 0) | White leads | Counting is open until 2027-01-07 00:00 UTC
        ann> E5
        < @ann refused: Play has stopped | `!continue`
    ").await;
}

#[tokio::test]
async fn with_three_repeats_the_first_return_only_warns() {
    ko("repeats=3", "
        ann> C2
        wait 48h
        < #table round
        < #table repetition_warning: B2 | Play would go on
        dee> B2
        wait 48h
        < #table round: has stood 2 times | Round 3 is open
        < #table repetition_warning: black-red plays C2 and the other seats pass, the position after round 1 comes back. Play would go on | this position repeats. Play would stop
        ann> pass
        wait 48h
        < #table round
        < #table repetition: round 0
    ").await;
}

#[tokio::test]
async fn a_lone_suicide_is_warned_of() {
    game("", "ann> A2\nbob> B1\nwait 48h\ndee> A1\n< @dee accepted: suicide | Play would stop")
        .await;
}

#[tokio::test]
async fn all_passing_is_mentioned_only_after_half_passed() {
    game("", "ann> A1\nbob> A2\ncy> A3\nwait 48h\n< #table round").await;
}

#[tokio::test]
async fn everyone_can_vote_to_play_on_and_a_later_repeat_stops_play_again() {
    game(
        "",
        &format!(
            "{STOPPED}
        ann: !continue
        < #table vote: 1 of 4 | bob, cy and dee
        bob: !continue playing please
        cy> continue
        < #table vote: 3 of 4
        < @cy info: announced
        zed: !continue
        < #table refused: don't have a seat
        wait 36h
        < @dee reminder: haven't voted
        dee: !continue
        < #table started: play on | Round 3 is open until 2027-01-08 12:00 UTC
        ann: !accept
        < #table refused: still being played
        ann> pass
        wait 48h
        < #table round: round 3
        < #table repetition: after round 1
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn dead_stones_need_everyone_to_accept_one_set_of_marks() {
    game("komi=0.5", &format!("{STOPPED}
        ann: !dead C3
        < #table refused: no stone at C3
        ann: !dead A1, E5
        < #table counting: A1 and E5 dead
        ann: !accept
        bob: !accept
        cy: !accept
        cy: !dead E5
        < #table refused: already marked
        dee: !alive A1
        < #table counting: clears the acceptances | Black leads by 24.5
        dee: !accept
        < #table vote: 1 of 4
        ann: !accept
        bob: !accept
        bob: !continue
        cy: !accept
        < #table vote: 3 of 4 | from bob
        bob: !accept
        < #table game_over: Black wins by 24.5 points | E5 dead | Black: 25, from 1 stone and 24 of territory | 0.5 komi | Territory
        < #table record: \"reason\":\"count\" | \"winner\":\"black\"
        ann> B2
        < @ann refused: is over
    ")).await;
}

#[tokio::test]
async fn where_marks_need_all_they_are_dropped_when_time_runs_out() {
    game(
        "marks=all",
        &format!(
            "{STOPPED}
        ann: !dead E5
        ann: !accept
        wait 48h
        < @mod trouble: Marked dead: E5
        < #table clock: called the moderators
        < #table game_over: Time ran out | marks are dropped | a tie | as it stands | Black: 1 | White: 1
        < #table record: \"winner\":null
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn the_score_shows_shared_points_at_any_time() {
    game(
        "",
        "
        ann> C3
        cy> C3
        wait 48h
        zed: !score
        < #table info: level | Shared, and counted for both: 1 stone and 24 of territory
    ",
    )
    .await;
}
