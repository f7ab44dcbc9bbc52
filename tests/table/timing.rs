use crate::script::game;

#[tokio::test]
async fn reminders_go_in_private_to_those_who_have_not_moved() {
    game(
        "",
        "
        ann> B2
        bob> pass
        dee> reminders off
        wait 35h 59m
        < nothing
        wait 1m
        < @cy reminder: white-red | 2027-01-03 00:00 UTC
        ann> withdraw
        wait 9h 59m
        < nothing
        wait 1m
        < @ann reminder
        < @cy reminder
        wait 1h 59m
        < nothing
    ",
    )
    .await;
}

#[tokio::test]
async fn a_short_round_isnt_cut_to_get_back_to_its_usual_time() {
    game(
        "round=1h",
        "
        ann> A1
        wait 59m
        down 7m
        < #table clock: Round 1 is open until 2027-01-01 01:21 UTC
        wait 15m
        < #table round: Round 2 is open until 2027-01-01 02:21 UTC
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn at_puts_each_deadline_off_to_that_time() {
    game(
        "at=20:00",
        "
        ann> A1
        < @ann accepted: 2027-01-03 20:00 UTC
        wait 68h
        < #table round: Round 2 is open until 2027-01-05 20:00 UTC
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn early_pace_ends_the_round_a_minute_after_the_last_move() {
    game(
        "pace=early",
        "
        ann> A1
        bob> pass
        cy> A3
        wait 1h
        dee> A5
        < @dee accepted: 2027-01-01 01:01 UTC
        < #table clock: comes forward | 2027-01-01 01:01 UTC
        wait 30s
        dee> B5
        < @dee accepted
        wait 30s
        < #table round: B5 | 2027-01-03 01:01 UTC
    ",
    )
    .await;
}

#[tokio::test]
async fn a_change_of_seats_never_brings_the_deadline_forward() {
    game(
        "pace=early",
        "
        ann> A1
        bob> A2
        cy> A3
        mod: !vacate white-green
        < #table moderator: -forward
        < @dee seat: no longer play white-green
        ann> A1
        < @ann accepted
        wait 47h
        < nothing
    ",
    )
    .await;
}

#[tokio::test]
async fn grace_extends_a_round_once_and_is_spent() {
    game(
        "grace=1",
        "
        ann> A1
        bob> pass
        wait 48h
        < #table clock: @cy and @dee | grace | 2027-01-04 00:00 UTC
        cy> C3
        wait 24h
        < #table round: C3 · @cy | missed · @dee | 2027-01-06 00:00 UTC
        < ...
        ann> A2
        bob> B2
        wait 48h
        < #table round: round 2
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn hidden_progress_shows_nobody_who_has_moved() {
    game(
        "progress=hidden",
        "
        ann> A1
        mod: !status
        < #table info: secret too | -moved · | -waiting
    ",
    )
    .await;
}

#[tokio::test]
async fn a_short_gap_is_no_outage() {
    game(
        "",
        "
        wait 1h
        down 15m
        < nothing
        down 16m
        < #table clock: 16 minutes | 2027-01-03 00:16 UTC
    ",
    )
    .await;
}

#[tokio::test]
async fn an_outage_moves_the_cut_off_and_the_counting_too() {
    game(
        "",
        "
        dee: !leave
        cy: !join
        wait 20h
        down 10h
        < #table clock: Round 1 is open until 2027-01-03 10:00 UTC | by 2027-01-02 10:00 UTC
        cy: !sub pass
        wait 28h
        < #table repetition: 2027-01-06 00:00 UTC
        < ...
        down 30d
        < #table clock: Counting is open until 2027-02-04
    ",
    )
    .await;
}

#[tokio::test]
async fn time_in_a_pause_is_not_lost_twice() {
    game(
        "",
        "
        wait 24h
        mod: !pause 1d
        down 12h
        < nothing
        down 18h
        < #table clock: The pause is over | 6 hours | 2027-01-04 06:00 UTC
    ",
    )
    .await;
}

#[tokio::test]
async fn moving_again_cannot_cancel_an_extension() {
    game(
        "pace=early",
        "
        ann> A1
        bob> A2
        cy> A3
        dee> A4
        mod: !extend 12h
        ann> withdraw
        ann> B1
        < @ann accepted: 2027-01-01 12:01 UTC
    ",
    )
    .await;
}
