use crate::script::{Session, play};

/// Starts a game on 9x9 in which `b1`, `w1`, `b2`, `w2` and so on have joined, in that order.
pub async fn crowd(settings: &str, players: usize, script: &str) -> Session {
    let joins = (0..players).map(|it| format!("{}{}: !join\n", ["b", "w"][it % 2], it / 2 + 1));
    let size = if settings.contains("size=") { "" } else { "9x9" };
    play(&format!(
        "org: !new community {size} {settings}\n{}org: !start\n{script}",
        String::from_iter(joins)
    ))
    .await
}

#[tokio::test]
async fn a_lobby_starts_with_any_number_on_a_board_to_suit_it() {
    for (players, size) in [(2, "19x19"), (9, "25x25"), (31, "37x37"), (100, "50x50")] {
        let joins = String::from_iter((0..players).map(|it| format!("p{it}: !join\n")));
        play(&format!(
            "org: !new rules=community
            < #table lobby: a board to suit the number | `!start` | -19x19
            {joins}
            org: !start
            < #table started: Community Go on {size} | -@p1
            < ...
            p0> A1
            wait 48h
            < #table round: 1 of {players} moved
            p0: !board 0
            < #table info: the starting position"
        ))
        .await;
    }
    play(
        "
        org: !new community 9x9 players=3
        ann: !join
        org: !start
        < #table refused: Each team needs a player
        bob: !join
        cy: !join
        < #table started: Black has 2 players and White has 1 player
        < ...
        mod@side: !new community black @a white @b @c
        < #side started: 19x19 | Black has 1 player and White has 2 players
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_newcomer_goes_to_the_team_with_fewer_active_players_and_stays_there() {
    let round = |row: u8| format!("b1> A{row}\nb2> B{row}\nw1> J{row}\nwait 48h\n");
    crowd(
        "",
        4,
        &format!(
            "{}{}{}
        w1: !status
        < #table info: White has 2 players (1 active)
        eve: !join black
        < #table refused: White has fewer active players
        eve: !join
        < #table seat: eve joins White, as white-3
        < @eve started
        eve> E5
        b2> C3
        b2: !leave
        < #table seat: b2 left black-2 | -empty
        < @b2 withdrawn: discarded
        fay: !join
        < #table seat: fay joins Black, as black-3
        < @fay started
        gus: !join black
        b2: !join white
        < #table refused: has played for Black
        b2: !join
        < #table seat: b2 joins Black, as black-2
        < @b2 started
        b1: !sub black-2 D4
        < #table refused: no empty seats and no substitutes
        b1: !away 3d
        < #table refused: just passes
        mod: !seat black-2 @zed
        < #table refused: no empty seats
        mod: !seat black-2 computer
        < #table refused: takes no seat
        wait 48h
        < #table round: 1 of 7 moved | -On offer",
            round(1),
            round(2),
            round(3)
        ),
    )
    .await;
}

#[tokio::test]
async fn a_hundred_is_the_most_until_someone_leaves() {
    crowd("", 100, "eve: !join\n< #table refused: 100 players\nw7: !leave\neve: !join\n< #table seat: white-51\n< ...").await;
}

#[tokio::test]
async fn three_misses_make_a_player_inactive_until_they_move() {
    let round = |row: u8| format!("b1> A{row}\nw1> J{row}\nwait 37h\n< @b2 reminder\nwait 11h\n");
    crowd(
        "",
        3,
        &format!(
            "{}{}{}
        b1> A4
        w1> J4
        b2: !tie
        < #table refused: you are inactive
        wait 47h
        < nothing
        wait 1h
        b2> pass
        b2: !tie
        < #table vote: Black 1 of the 2 needed",
            round(1),
            round(2),
            round(3)
        ),
    )
    .await;
}

#[tokio::test]
async fn a_vote_needs_two_thirds_of_each_team_and_outlasts_comings_and_goings() {
    crowd(
        "",
        8,
        "
        b1> E5
        b1: !propose count
        < #table vote: Black 1 of the 3 needed and White 0 of the 3 needed | -@
        b2: !agree
        b3: !accept
        b4: !agree
        w1: !disagree
        < #table vote: w1 is against
        w2: !propose extend 1h
        < #table refused: already a proposal
        w2: !agree
        eve: !join
        wait 48h
        < #table round: Black 4 of the 4 needed and White 1 of the 3 needed
        w3: !agree
        w4: !agree
        < #table vote: agreed to stop play and count
        < #table counting: Play has stopped | two thirds | -@
        b1: !accept
        b2: !accept
        b3: !accept
        w1: !accept
        w2: !accept
        w3: !accept
        b4: !leave
        < #table game_over: Black wins | Both teams accepted | -@
        < #table record
    ",
    )
    .await;
}

#[tokio::test]
async fn over_a_third_of_a_team_can_turn_a_proposal_down_and_one_player_cannot() {
    crowd(
        "",
        6,
        "
        b1: !propose set round=24h
        b2: !agree
        w1: !propose set round=1m
        < #table refused: already a proposal
        w1: !disagree
        < #table vote: is against
        w1: !disagree
        < #table refused: already know
        w2: !disagree
        < #table vote: turns down
        w1: !resign
        w2: !resign
        < #table game_over: Black wins by resignation
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn one_team_cannot_tie_or_change_settings_while_the_other_is_inactive() {
    let round = |row: u8| format!("b1> A{row}\nwait 48h\n");
    let script = format!(
        "{}b1: !tie\n< #table vote: also needs an active player on each team
        b1: !propose count\n< #table vote\n< #table counting
        b1: !accept\n< #table vote: also needs an active player",
        String::from_iter((1..=3).map(round))
    );
    crowd("", 2, &script).await;
}

#[tokio::test]
async fn a_playing_moderators_order_needs_two_thirds_of_the_other_team() {
    play(
        "
        mod: !new community 9x9 black @mod white @w1 @w2 @w3
        mod> E5
        wait 48h
        mod: !undo
        < #table vote: needs `!agree` from 2 of White's players | -@w1
        w1: !disagree
        w2: !agree
        w3: !agree
        < #table started: takes back round 1
    ",
    )
    .await;
}

const COLLIDING: &str = "b1> C3\nw1> C3\nb2> G7\nb3> G7\nw2> G7\nwait 48h";

#[tokio::test]
async fn each_rule_for_collisions_is_told_tried_and_explained() {
    for (rule, post, own, stones) in [
        (
            "merge",
            "G7 and C3, making black-white stones",
            "the point was black-white",
            "Black-white: C3, G7",
        ),
        ("cancel", "G7 and C3, left empty", "the point was left empty", "Empty 9 by 9"),
        (
            "majority",
            "G7 (Black's by 2 to 1) and C3 (black-white)",
            "Black's by 2 to 1",
            "Black: G7",
        ),
    ] {
        crowd(
            &format!("collision={rule}"),
            6,
            &format!(
                "
            w3> try black C3 white C3 black-3 G7 black G7 white G7
            < @w3 info: {post}
            {COLLIDING}
            < #table round: 5 of 6 moved | {post} | Round 2 is open until | -@ | -b1
            w2> status
            < @w2 info: you played G7 | {own}
            w2: !log 1
            < #table info: black C3 (b1), black-2 G7 (b2) | white-3 missed (w3) | -you played
            w2: !board text
            < #table info: {stones}"
            ),
        )
        .await;
    }
    let nothing_lands = "b1> C3\nw1> C3\nwait 48h\n< #table round: left empty | Round 2 is open";
    crowd("collision=cancel", 6, nothing_lands).await;
    let script = format!("{COLLIDING}\nb1: !why C3\n< #table info: Both teams chose C3 in round 1");
    crowd("collision=cancel", 6, &script).await;
}

#[tokio::test]
async fn a_capture_is_short_in_the_post_and_explained_by_why() {
    crowd(
        "",
        6,
        "
        b1> A1
        b2> B1
        w1> A2
        w2> B2
        wait 48h
        w3> C1
        wait 48h
        < #table round: Captured: 2 black stones, at A1 (2 black) | -w3
        b1: !why A1
        < #table info: belonged to Black. | White (w3) played C1 | Black lost 2 stones to White (w3)
        b1: !log
        < #table info: Round 2: 1 of 6 moved. `!log 2`
        b1: !log 3
        < #table refused: from round 1 to 2
    ",
    )
    .await;
}

#[tokio::test]
async fn a_shared_stone_can_be_marked_and_the_computer_suggests_on_the_largest_board() {
    crowd(
        "size=50x50",
        2,
        "
        b1> az 50
        w1> I'll play AZ50, thanks
        wait 48h
        b1> AI3
        < @b1 refused: no column I
        b1> pass
        wait 48h
        b1: !dead AZ50
        < #table counting: marked AZ50 dead
    ",
    )
    .await;
    let wall = |row: u8| format!("b1> B{row}\nw1> C{row}\nwait 48h\n");
    let walls = String::from_iter((1..=3).map(wall));
    let script = format!(
        "{walls}w1> A1\nwait 48h\nb1> pass\nwait 48h\nb1: !dead suggest\n< #table counting: asked the computer"
    );
    crowd("size=30x3", 2, &script).await;
}

#[tokio::test]
async fn a_crowd_is_not_for_practice_ratings_queues_or_tournaments() {
    play(
        "
        ann> practice community
        < @ann refused: takes no seat in Community Go
        ann: !queue community
        < #table refused: `!new community`
        ann: !challenge @bob community
        < #table refused: `!new community`
        ann: !rank 15k community
        < #table refused: unrated
        mod: !tournament new swiss rules=community
        < #table refused: no tournaments
        ann: !new collision=cancel
        < #table refused: rules=community only
        ann: !new players=40
        < #table refused: add rules=community
        ann: !new community players=101
        < #table refused: 2 to 100
        ann: !new 30x30 players=2
        ann: !join
        ann: !fill
        < #table refused: up to 25x25
    ",
    )
    .await;
}

#[tokio::test]
async fn try_takes_a_list_of_stones_for_each_team() {
    let script = "w1: !try black A1 A2 A3 A4 A5 A6 A7 A8 A9 B1 B2 white E3 E4 then J9
        < #table info: black-11 B2 | white-2 E4 | In round 2: white J9";
    crowd("", 4, script).await;
}

#[tokio::test]
async fn why_says_who_took_a_point_that_both_teams_chose() {
    let script = format!("{COLLIDING}\nw2: !why G7\n< #table info: it was Black's by 2 to 1");
    crowd("collision=majority", 6, &script).await;
    play("org: !new Community Go\n< #table lobby: Community Go").await;
}
