use crate::script::{FOUR, game, play};

/// Dee has left, and her teammate Cy covers white-green.
const COVERED: &str = "dee: !leave\ncy: !join";

#[tokio::test]
async fn a_leavers_move_is_discarded_and_the_seat_is_offered() {
    game(
        "",
        "
        dee> E5
        dee: !leave
        < #table seat: white-green is empty | `!join white-green` | 2027-01-02 00:00 UTC | -E5
        < @dee withdrawn: discarded
        ann: !join white-green
        < #table refused: has played for Black
        ann> A1
        wait 48h
        < #table round: missed · empty seat | On offer: white-green | by 2027-01-04 00:00 UTC | -E5
        < ...
        eve: !join
        < #table seat: eve takes white-green
        < @eve started: white-green
        eve> E5
        < @eve accepted: round 2
    ",
    )
    .await;
}

#[tokio::test]
async fn nobody_changes_sides() {
    game(
        "",
        "
        ann: !leave
        dee: !leave
        dee: !join black-red
        < #table refused: has played for White
        mod: !seat black-red @dee
        < #table refused: has played for White
        dee: !join
        < #table seat: dee takes white-green
        < @dee started
    ",
    )
    .await;
}

#[tokio::test]
async fn a_substitutes_move_is_public_and_final() {
    game(
        "",
        &format!(
            "{COVERED}
        cy> sub D4
        < @cy refused: must be public
        cy> white-green D4
        < @cy refused: `!sub white-green`
        cy: D4
        < #table refused: locks nothing | `!sub white-green`
        cy: !D4
        < #table refused: `!sub white-green`
        cy@side: !sub D4 #1
        < #side refused: Post it in #table
        cy> C3
        < @cy accepted: for white-red | locks nothing for white-green | `!sub white-green`
        cy: !sub D4?
        < #table refused: question
        cy: !sub F9
        < #table refused: off the board
        cy: !sub D4 or E5
        < #table refused: “or”
        cy: !sub D4
        < #table accepted: cy locked D4 for white-green in round 1
        edit cy !sub E5
        < #table info: Still locked: D4 for white-green
        delete cy
        < #table info: Still locked
        cy: !sub E5
        < #table refused: D4 is locked
        cy> B2
        < @cy accepted: white-red
        cy> withdraw
        cy> A1
        wait 48h
        < #table round: A1 · @cy | D4 · cy (substitute)
        < ...
        cy: !sub pass
        < #table accepted: round 2
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn exactly_at_the_cut_off_is_in_time() {
    game("", &format!("{COVERED}\nwait 24h\ncy: !sub D4\n< #table accepted")).await;
    game(
        "",
        &format!(
            "{COVERED}
        wait 24h 1ms
        cy: !sub D4
        < #table refused: too late | 24 hours before | Nothing is locked
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn the_substitute_is_reminded_before_the_cut_off() {
    game(
        "",
        &format!(
            "{COVERED}
        wait 12h
        < @cy reminder: white-green | 2027-01-02 00:00 UTC
        cy: !sub D4
        wait 23h
        < nothing
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn only_a_teammate_may_substitute() {
    game(
        "",
        "
        cy: !sub D4
        < #table refused: no seat for you to cover
        cy: !sub white-green D4
        < #table refused: dee plays white-green
        dee: !leave
        ann: !sub white-green D4
        < #table refused: Only White's players
        ann: !sub D4
        < #table refused
        zed: !sub white-green D4
        < #table refused: don't have a seat
        cy: !sub F9
        < #table refused
        zed: !status
        < #table info: empty seat
        cy: !sub D4
        < #table seat: cy is the substitute
        < #table accepted: D4
    ",
    )
    .await;
}

#[tokio::test]
async fn one_person_can_cover_two_seats_and_must_name_them() {
    play(
        "
        mod: !new 5x5 black @ann @bob @cy white @dee @eve @fay
        bob: !leave
        cy: !leave
        ann: !join
        ann: !join
        ann: !sub D4
        < #table refused: `!sub black-green` or `!sub black-blue`
        ann: !sub black/blue D4
        ann: !sub green | black C3
        ann: !leave
        < #table refused: `!leave all`
        ann: !leave black-blue
        ann: !resign
        < #table game_over: White wins by resignation
        < #table record
    ",
    )
    .await;
}

#[tokio::test]
async fn a_replacement_may_move_until_the_deadline_unless_a_move_is_locked() {
    game(
        "",
        &format!(
            "{COVERED}
        wait 47h
        eve: !join
        < #table seat: eve takes white-green, in place of @cy
        < @cy seat: no longer play white-green
        < @eve started
        eve> E5
        wait 1h
        < #table round: E5 · @eve
        < ...
        eve: !leave
        cy: !sub D4
        dee: !join
        < #table seat: dee takes white-green
        < @cy seat
        < @dee started: locked D4
        dee> C3
        < @dee refused: D4 is locked
        dee> withdraw
        < @dee refused: D4 is locked
        mod: !vacate white-green
        wait 48h
        < #table round: D4 · empty seat
        < ...
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn the_cut_off_follows_an_extension_and_a_pause() {
    game(
        "",
        &format!(
            "{COVERED}
        wait 30h
        mod: !extend 12h
        < #table moderator: by 2027-01-02 12:00 UTC
        mod: !pause 1d
        cy: !sub D4
        < #table refused: pause
        wait 30h
        < #table clock: by 2027-01-03 12:00 UTC
        cy: !sub D4
        < #table accepted
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn early_pace_waits_for_the_substitute_and_gives_the_full_notice() {
    game(
        "pace=early",
        &format!(
            "{COVERED}
        ann> A1
        bob> A2
        cy> A3
        < @cy accepted
        wait 2h
        cy: !sub D4
        < #table accepted
        < #table clock: 2027-01-02 02:00 UTC
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn two_misses_in_a_row_are_told_with_the_command_to_vacate() {
    game("", "
        ann> A1
        bob> pass
        cy> A3
        wait 48h
        < #table round: -vacate
        < ...
        ann> B1
        bob> pass
        wait 48h
        < #table round: dee has missed 2 rounds in a row | `!vacate white-green` | -white-red` | -black-green`
        < ...
    ").await;
}

#[tokio::test]
async fn commands_work_in_a_teams_thread_and_a_locked_move_is_repeated() {
    play(
        "
        mod: !new 5x5 threads=teams black @ann @bob white @cy @dee
        < #game-1-black info: Everyone can read it
        < #game-1-white info
        < #table started: #game-1-black and #game-1-white
        < ...
        ann@game-1-white: !status
        < #game-1-white info: Game 1
        dee@game-1-white: !leave
        < #table seat
        < #game-1-white info: announced in #table
        cy@game-1-white: !sub D4
        < #table seat
        < #table accepted: D4
        < #game-1-white accepted: D4
        ann@game-1-black: B2
        < #game-1-black refused: private message
    ",
    )
    .await;
}

#[tokio::test]
async fn a_substitute_who_comes_after_the_cut_off_is_told_so_and_misses_nothing() {
    game(
        "",
        "
        ann> A1
        wait 25h
        dee: !leave
        < #table seat: too late for a substitute | -2027-01-02
        cy: !join
        < #table seat: cut-off has passed | -2027-01-02
        wait 23h
        ann> A2
        wait 48h
        < #table round: `!vacate white-red` | -vacate white-green
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_substitute_who_came_after_the_cut_off_has_missed_nothing() {
    game(
        "size=9x9",
        "
        bob: !leave
        ann> A1
        wait 30h
        ann: !join
        wait 18h
        ann> B2
        < @ann accepted: B2 | -too late
        mod: !declare tie
        ann: !rating
        < #table info: Missed 0 of 1
        ",
    )
    .await;
}

#[tokio::test]
async fn a_late_substitute_misses_only_if_the_clock_gave_them_a_chance() {
    for (orders, wait, missed) in [
        ("mod: !pause 3d\nann: !join", "90h", "Missed 0 of 1"),
        ("ann: !join\nmod: !extend 48h", "66h", "Missed 1 of 2"),
    ] {
        let script = format!(
            "bob: !leave\nann> A1\nwait 30h\n{orders}\nwait {wait}\nmod: !declare tie
             ann: !rating\n< #table info: {missed}"
        );
        game("size=9x9", &script).await;
    }
}

#[tokio::test]
async fn in_ordinary_go_there_is_no_cut_off_for_a_substitute() {
    play(&format!(
        "mod: !new 9x9 rules=classic clock=1h increment=0s {FOUR}
        bob: !leave
        ann> D4
        cy> E5
        ann: !join
        ann> C3
        mod: !seat black-2 @eve
        mod: !declare resign white
        eve: !rating
        < #table info: No rating here yet"
    ))
    .await;
}
