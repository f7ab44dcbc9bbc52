use crate::script::{FOUR, game, play};

const ALL_MOVE: &str = "ann> A1\nbob> A3\ncy> E1\ndee> E3";
const AGREE: &str = "bob: !agree\ncy: !agree\ndee: !agree";

#[tokio::test]
async fn start_begins_with_those_seated_and_evens_the_teams() {
    play(
        "
        org: !new 9x9 players=8
        ann: !join black-blue
        org: !start
        < #table refused: at least two players
        bob: !join black-red
        cy: !join black-green
        dee: !join white-blue
        eve: !join white-red
        ann: !start
        < #table refused: Only org
        org: !start
        < #table started: org starts the game | eve is the odd one out | 4 players | black-red | black-blue | white-red | white-blue | -green
        < @eve seat: started without you | first seat that falls empty
        < @bob started: You play black-red
        < @ann started: You play black-blue
        < @cy started: You play white-red
        < @dee started: You play white-blue
        eve> D4
        < @eve refused: no seat
        org: !start
        < #table refused: already begun
        dee: !leave
        < #table seat: white-blue is empty
        < @eve seat: white-blue is empty in game 1 | `!join white-blue`
        cy: !leave
        < #table seat: white-red is empty
        eve: !join white-blue
        < #table seat: eve takes white-blue
        < @eve started
    ",
    )
    .await;
}

#[tokio::test]
async fn the_opener_is_never_the_odd_one_out_and_teams_take_turns_in_order() {
    play(
        "
        org: !new classic 9x9 players=6
        ann: !join white-3
        bob: !join white-2
        org: !join
        mod: !start
        < #table started: bob is the odd one out | 2 players | Black to play (org)
        < @bob seat
        < @org started: You play Black
        < @ann started: You play White
        org> D4
        ann> E5
        < @ann accepted: move 2
        < #table round
    ",
    )
    .await;
}

#[tokio::test]
async fn agreed_settings_start_with_the_next_round_and_are_in_the_record() {
    game(
        "",
        &format!(
            "
        ann: !propose set round=1d at=20:00 name=\"Spring Cup\"
        < #table vote: change to `round=24h at=20:00 notice=12h` and the name “Spring Cup” | 1 of 4
        bob: !accept
        cy: !agree
        dee: !agree
        < #table vote: From round 2, the game has `round=24h at=20:00 notice=12h`
        ann: !status
        < #table info: 48 hours a round | until 2027-01-03 00:00 UTC | From round 2 | -Game 1 “
        {ALL_MOVE}
        wait 48h
        < #table round: Game 1 “Spring Cup” | Round 2 is open until 2027-01-04 20:00 UTC | From now on
        ann> B2
        wait 44h
        < #table round: Round 3 is open until 2027-01-05 20:00 UTC | -From now on
        < ...
        ann: !log
        < #table info: The players agreed to change the settings | From round 2, the game has `round=24h
        "
        ),
    )
    .await;
}

#[tokio::test]
async fn the_open_round_is_judged_by_the_settings_that_it_began_with() {
    game(
        "",
        "
        mod: !set repeats=3 because we keep passing
        < #table moderator: changed the settings | we keep passing | From round 2 | `repeats=3`
        ann> pass
        wait 48h
        < #table round
        < #table repetition: Play has stopped
    ",
    )
    .await;
}

#[tokio::test]
async fn a_proposal_to_change_settings_has_a_full_round() {
    let proposed = format!("{ALL_MOVE}\nwait 47h\nann: !propose set grace=1\nwait 1h\n");
    game("", &format!("{proposed}{AGREE}\n< #table vote: From round 3")).await;
    game(
        "",
        &format!("{proposed}ann> B2\nwait 48h\nbob: !agree\n< #table refused: Nothing is proposed"),
    )
    .await;
}

#[tokio::test]
async fn what_players_rely_on_never_changes() {
    game(
        "progress=hidden",
        "
        mod: !set komi=5
        < #table refused: never change | round, at, notice
        mod: !set 9x9
        < #table refused: never change
        ann: !propose set rules=classic
        < #table refused: never change
        ann: !propose set progress=shown
        < #table refused: never change
        ann: !set round=1h
        < #table refused: Only a moderator
        mod: !set round=2d
        < #table refused: has that already
        mod: !set pace=early
        < #table refused: progress=hidden
        mod: !set round=12h at=20:00
        < #table refused: whole days
        mod: !set round=1h notice=2h
        < #table refused: less than the round
        mod: !set name=\"For @bob\"
        < #table refused: can't mention anyone
        mod: !set round=24h would be better
        < #table refused: didn't expect
        ann: !propose count
        < #table refused: Only Community Go
    ",
    )
    .await;
    play(
        "
        mod: !tournament new match 5x5
        ann: !tournament join 1
        bob: !tournament join 1
        mod> #1 set round=1h
        < @mod refused: those of tournament 1
        ann> #1 propose set round=1h
        < @ann refused: those of tournament 1
    ",
    )
    .await;
}

#[tokio::test]
async fn a_notice_that_was_chosen_is_kept_while_it_fits() {
    game(
        "notice=6h",
        "
        mod: !set round=24h
        < #table moderator: `round=24h notice=6h`
        mod: !set round=4h
        < #table moderator: `round=4h notice=2h`
        mod: !set round=3d notice=2h
        < #table moderator: `round=3d notice=2h`
        ann> A1
        wait 48h
        < #table round: `round=3d notice=2h`
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_moderator_who_plays_and_a_lone_team_need_the_others_consent_to_set() {
    play(
        "
        mod: !new 5x5 black @mod white @cy
        mod: !set round=1m
        < #table vote: proposes to change to `round=1m notice=30s` | needs `!agree` from @cy
        cy: !disagree
        mod> A1
        wait 48h
        mod> B1
        wait 48h
        mod: !propose set round=1m
        < #table vote: 1 of 2
        cy: !agree
        < #table vote: From round 4
    ",
    )
    .await;
}

#[tokio::test]
async fn a_teammate_plays_for_someone_who_is_away() {
    game(
        "",
        "
        cy: !sub E3
        < #table refused: no seat for you to cover
        dee> away 5d
        < @dee info: away until 2027-01-06 00:00 UTC in game 1
        < #table seat: keeps white-green | `!sub white-green` | by 2027-01-02 00:00 UTC
        ann: !sub white-green E3
        < #table refused: Only White's players
        eve: !join white-green
        < #table refused: dee already plays
        cy: !sub E3
        < #table accepted: locked E3 for white-green
        ann> A1
        bob> A3
        cy> E1
        wait 48h
        < #table round: E3 by a substitute · dee | Away: dee until 2027-01-06 | -@dee
        ann> B1
        bob> B3
        cy> D1
        wait 25h
        cy: !sub D3
        < #table refused: too late
        wait 23h
        < #table round: away · dee | -missed
        dee: !back
        < #table seat: dee is back
        cy: !sub white-green D3
        < #table refused: isn't away | Nothing is locked
        dee: !back
        < #table refused: aren't away
    ",
    )
    .await;
}

#[tokio::test]
async fn someone_who_is_away_is_not_reminded() {
    game("", "ann> A1\nbob> A3\ndee: !away until 10 January\nwait 37h\n< @cy reminder").await;
}

#[tokio::test]
async fn the_owners_move_ends_an_absence_but_a_locked_move_stands() {
    game(
        "",
        "
        dee: !away 9d
        cy: !sub E3
        dee> C3
        < @dee refused: has locked E3 | isn't played
        < #table seat: dee is back | E3 stays locked
        wait 48h
        < #table round: E3 | -C3 | -Away
        < ...
        dee: !away 9d
        dee> C3
        < @dee accepted: C3
        < #table seat: dee is back | -C3
        cy: !sub white-green D4
        < #table refused: isn't away
        dee: !away 9d
        < #table seat: From the next round
        cy: !sub white-green D4
        < #table refused: already moved
        wait 48h
        < #table round: C3 | Away: dee
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn two_misses_running_count_as_being_away_until_the_player_moves() {
    let others = |row: u8| format!("ann> A{row}\nbob> B{row}\ncy> E{row}");
    let (one, two, three, four) = (others(1), others(2), others(3), others(4));
    game(
        "",
        &format!(
            "{one}
        wait 48h
        cy: !sub D1
        < #table refused: no seat
        {two}
        wait 48h
        < #table round: dee has missed 2 rounds | `!sub white-green`
        cy: !sub D1
        {three}
        wait 48h
        < #table round: D1 by a substitute | dee has missed 3 rounds
        dee> D2
        < @dee accepted
        cy: !sub white-green D3
        < #table refused: isn't away
        {four}
        wait 48h
        < #table round: D2 | -missed"
        ),
    )
    .await;
}

#[tokio::test]
async fn where_it_is_secret_who_has_moved_an_absence_does_not_tell() {
    let mut public = Vec::new();
    for own_move in ["dee> C3\n< @dee accepted: `back` stops that", ""] {
        let script = format!(
            "dee: !away 9d\n{own_move}\ncy: !status\ncy: !sub E3\n< #table accepted\n< ...\nwait 48h"
        );
        let heard = game("progress=hidden", &script).await.heard;
        public.push(Vec::from_iter(heard.into_iter().filter(|it| it.to != "@dee")));
    }
    assert_eq!(public[0], public[1]);
    game(
        "progress=hidden",
        "dee: !away 9d\nwait 1h\ndee> C3\nwait 47h\n< #table round: C3 | -Away\n< ...",
    )
    .await;
}

#[tokio::test]
async fn a_playing_moderator_cannot_take_a_seat_that_is_kept() {
    play(
        "
        mod: !new 5x5 black @mod @bob white @cy @dee
        mod> A1
        wait 48h
        mod> A2
        wait 48h
        dee: !away 7d
        mod: !vacate white-green
        < #table vote: proposes to vacate
    ",
    )
    .await;
}

#[tokio::test]
async fn away_in_private_is_for_every_game_that_can_take_it() {
    play(&format!(
        "
        mod@one: !new 5x5 {FOUR}
        mod@two: !new 5x5 classic black @ann white @cy
        mod@three: !new 5x5 {FOUR}
        ann> away for a week
        < @ann info: 2027-01-08 00:00 UTC in game 1 and game 3
        < #one seat
        < #three seat
        ann> #2 away 3d
        < @ann refused: nobody can play yours
        ann> away 61d
        < @ann refused: 60 days
        ann> away until 2026-12-25
        < @ann refused: already passed
        ann> back
        < @ann info: Welcome back to game 1 and game 3
        < #one seat
        < #three seat
        "
    ))
    .await;
}

#[tokio::test]
async fn agree_and_accept_both_answer_the_one_open_vote() {
    let accept = AGREE.replace("agree", "accept");
    game("", &format!("ann: !propose extend 1h\n{accept}\n< #table vote: agreed to extend")).await;
    game("", &format!("ann: !tie\n{accept}\n< #table game_over: a tie\n< ...")).await;
    game("", "ann: !resign\ncy: !agree\n< #table refused\nbob: !agree\n< #table game_over: White wins\n< ...").await;
    game("", &format!("ann> pass\nwait 48h\nann: !agree\n{AGREE}\n< #table game_over: accepted the count\n< ...")).await;
}

#[tokio::test]
async fn agree_decides_nothing_if_it_could_mean_something_else() {
    game(
        "",
        "
        ann: !resign
        cy: !propose extend 1h
        dee: !disagree
        bob: !agree
        < #table refused: can't be sure | `!resign`
        ann> pass
        wait 48h
        ann: !continue
        bob: !agree
        < #table refused: `!accept` | `!continue`
    ",
    )
    .await;
}

#[tokio::test]
async fn accept_asks_when_both_a_proposal_and_the_count_are_open() {
    let script = "ann> pass\nwait 48h\nann: !propose extend 1d
        cy: !accept
        < #table refused: could be for the count, or for the proposal
        cy: !disagree
        cy: !accept
        < #table vote: accept the count";
    game("", script).await;
}

#[tokio::test]
async fn someone_who_has_been_absent_can_still_stop_new_settings() {
    let absence = "ann> A1\ncy> E1\nwait 48h\nann> A2\ncy> E2\nwait 48h";
    let objects = "ann: !propose set round=1m\ndee: !disagree\ncy: !agree\n< #table refused: Nothing is proposed";
    game("", &format!("{absence}\n{objects}")).await;
    let is_back =
        "dee: !back\nann: !propose set round=1m\ncy: !agree\n< #table vote: dee | -From round";
    game("", &format!("{absence}\n{is_back}")).await;
}

#[tokio::test]
async fn back_is_understood_with_a_remark_and_in_a_sentence() {
    for line in ["ann: !back, thanks for covering", "ann: !back from holiday", "ann> I'm back"] {
        let said = game("", "ann: !away 7d").await.enter(line).await;
        assert!(said.iter().any(|it| it.text.contains("ann is back")), "{line}: {said:?}");
    }
}

#[tokio::test]
async fn a_seat_can_be_covered_once_its_absent_player_withdraws() {
    let script =
        "ann> A1\nann: !away 7d\nann> withdraw\nbob: !sub E5\n< #table accepted: bob locked E5";
    game("", script).await;
    let script = "ann: !away 3d\nbob> D4\nwait 48h\nann: !log 1\n< #table info: black-red away";
    game("", script).await;
}
