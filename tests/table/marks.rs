//! Marking whole groups, and marks that not everyone accepts.

use crate::script::{Session, game};

/// Black has a wall on column C. White has A1, A2 and B2 behind it, and a wall on column D.
async fn stopped(settings: &str) -> Session {
    let rounds = [
        ["C1", "C4", "A1", "A2"],
        ["C2", "C5", "B2", "D1"],
        ["C3", "pass", "D2", "D3"],
        ["pass", "pass", "D4", "D5"],
        ["pass"; 4],
    ];
    let rounds = rounds.map(|[ann, bob, cy, dee]| {
        format!("ann> {ann}\nbob> {bob}\ncy> {cy}\ndee> {dee}\nwait 48h\n")
    });
    game(settings, &(rounds.concat() + "< ...\n< #table repetition")).await
}

const MOST_ACCEPT: &str = "ann: !dead group A2\nann: !accept\nbob: !accept\ncy: !accept";

#[tokio::test]
async fn a_group_is_all_of_a_teams_stones_that_are_joined() {
    stopped("")
        .await
        .and(
            "
        ann: !dead group A2
        < #table counting: ann marked A1, A2 and B2 dead | Black leads by 5
        cy: !alive A1
        < #table counting: marked A1 alive
        cy: !alive group A1
        < #table counting: marked A2 and B2 alive
        cy: !dead group E5
        < #table refused: no stone at E5
    ",
        )
        .await;
    game(
        "",
        "
        ann> C3
        cy> C3
        wait 48h
        ann> pass
        wait 48h
        ann: !dead group C3
        < #table refused: C3 belongs to both teams
    ",
    )
    .await;
}

#[tokio::test]
async fn the_moderators_are_called_once_before_marks_lapse_and_can_make_them_stand() {
    stopped("marks=all").await.and(&format!("{MOST_ACCEPT}
        wait 36h
        < @mod trouble: Moderators | A1, A2 and B2 | 3 of 4 | `!declare marks #1`
        < #table clock: called the moderators
        mod: !calls
        < #table info: Game 1
        wait 11h
        < @dee reminder
        ann: !declare marks
        < #table refused: Only a moderator
        mod: !declare marks dee has gone quiet
        < #table game_over: the marks stand | dee has gone quiet | Black wins by 5 | with A1, A2 and B2 dead
        < #table record: \"dead\":[\"A1\",\"A2\",\"B2\"]
        mod: !calls
        < #table info: No call
    ")).await;
}

#[tokio::test]
async fn marks_that_are_made_late_bring_a_call_at_once() {
    stopped("marks=all")
        .await
        .and(
            "
        wait 47h
        ann: !dead group A2
        < @mod trouble: Moderators
        < #table counting
        < #table clock: called the moderators
        bob: !accept
        < #table vote: -moderators
    ",
        )
        .await;
}

#[tokio::test]
async fn marks_that_were_left_out_can_still_be_made_to_stand() {
    for end in ["wait 48h", "mod: !declare count"] {
        stopped("size=9x9 marks=all")
            .await
            .and(&format!(
                "ann: !dead group A2 D1\nann: !accept
            {end}
            < ...
            < #table game_over: White wins | leaves out the marks on A1, A2, B2
            mod: !declare marks
            < #table game_over: Black wins | -leaves out
            < #table record: \"dead\":[\"A1\"
            ann: !rating
            < #table info: 1 won, 0 lost
            mod: !declare marks
            < #table refused: no marks were left out
        "
            ))
            .await;
    }
}

#[tokio::test]
async fn unopposed_marks_stand_when_time_runs_out() {
    stopped("")
        .await
        .and(&format!(
            "{MOST_ACCEPT}
        wait 48h
        < #table game_over: hadn't opposed | Black wins by 5
        < #table record
    "
        ))
        .await;
}

#[tokio::test]
async fn marks_that_are_opposed_dont() {
    for votes in [
        format!("{MOST_ACCEPT}\ndee: !continue"),
        format!("{MOST_ACCEPT}\ndee: !alive A1"),
        format!("ann: !dead A1\ndee: !alive A1\n{MOST_ACCEPT}"),
    ] {
        stopped("")
            .await
            .and(&format!(
                "{votes}
            wait 48h
            < ...
            < #table clock: called a referee
            wait 7d
            < ...
            < #table game_over: no ruling | White wins
        "
            ))
            .await;
    }
}
