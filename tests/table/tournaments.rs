//! Tournaments as their players and moderators meet them.

use serde_json::{Value, json};

use crate::program::Folder;
use crate::script::{Session, play};

const PEOPLE: [&str; 10] = ["ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal", "ida", "jo"];

fn entries(terms: &str, count: usize) -> String {
    let joins = PEOPLE[..count].iter().map(|name| format!("{name}: !tournament join\n"));
    format!("mod: !tournament new {terms}\n{}", String::from_iter(joins))
}

/// A tournament that the first few have entered, and then the script.
async fn tournament(terms: &str, count: usize, script: &str) -> Session {
    play(&(entries(terms, count) + script)).await
}

/// Ann is Black against Bob in game 1 and White against Cy in game 2. Game 3 is Bob against Cy.
async fn three(script: &str) -> Session {
    tournament("round-robin 9x9 entrants=3", 3, script).await
}

#[tokio::test]
async fn seven_get_twenty_one_threads_and_one_message_each() {
    let mut session = tournament("round-robin", 6, "").await;
    let said = session.enter("gus> tournament join 1").await;
    for game in 1..=21 {
        let [post] = Vec::from_iter(said.iter().filter(|it| it.to == format!("#game-{game}")))[..]
        else {
            panic!("game {game} in {said:#?}")
        };
        assert!(post.text.contains("Go on 19x19") && !post.text.contains('@'), "{post:?}");
    }
    for name in &PEOPLE[..7] {
        let to = format!("@{name}");
        let [letter] =
            Vec::from_iter(said.iter().filter(|it| it.to == to || it.text.contains(&to)))[..]
        else {
            panic!("{name} in {said:#?}")
        };
        assert_eq!(
            [": Black against", ": White against"].map(|it| letter.text.matches(it).count()),
            [3, 3]
        );
    }
}

#[tokio::test]
async fn entries_are_open_to_anyone_within_the_ranks() {
    play(
        "
        ann: !tournament join
        < #table refused: no tournament here yet
        ann: !tournament new match
        < #table refused: Only a moderator
        mod: !tournament new round-robin min=10k max=1d
        < #tournament-1 tournament: a round-robin for 7 | It is for 10 kyu to 1 dan | a void game nothing
        < #table tournament: is in #tournament-1
        ann: !tournament join
        < #table refused: You are rated 0 in ordinary Go, which counts as 21 kyu | 10 kyu to 1 dan
        ann: !rank 10k
        ann@tournament-1: !join
        < #tournament-1 tournament: ann has entered. That makes 1 of 7
        ann: !tournament join 1
        < #table refused: You are already in
        mod: !rank 2d @bob
        bob: !tournament join 1
        < #table refused: counts as 2 dan
        mod: !tournament start 1
        < #table refused: takes 3 to 13 entrants, and tournament 1 has 1
        ann: !tournament start 1
        < #table refused: Only a moderator
        ann: !tournament cancel 1
        < #table refused: Only a moderator
        ann> leave the tournament
        < #tournament-1 tournament: ann has withdrawn
        < @ann tournament: You have withdrawn
        ann> tournament leave 1
        < @ann refused: You are not in
        ann: !standings 2
        < #table refused: no tournament 2
    ",
    )
    .await;
}

#[tokio::test]
async fn bad_terms_name_their_cause() {
    for (terms, cause) in [
        ("", "`round-robin`, `match`, `swiss`, `championship` or `mixer`"),
        ("knockout", "Say which format"),
        ("round-robin entrants=14", "takes 3 to 13 entrants"),
        ("mixer entrants=5", "takes 4, 6 or 8 entrants"),
        ("round-robin rounds=3", "rounds is a setting of a swiss only"),
        ("match games=0", "from 1 to 20"),
        ("swiss min=1d max=5k", "1 dan is stronger than 5 kyu"),
        ("swiss min=strong", "take a rank"),
        ("swiss min=99999999k", "take a rank"),
        ("match players=4", "choose a mixer"),
        ("match 99x99", "size=99x99"),
        ("match prize=cake", "a tournament takes entrants"),
    ] {
        play(&format!("mod: !tournament new {terms}\n< #table refused: {cause}")).await;
    }
}

#[tokio::test]
async fn the_number_is_needed_only_when_several_fit() {
    three(
        "
        mod: !tournament new match
        dee: !tournament join
        < #tournament-2 tournament: dee has entered
        < #table tournament
        ann: !standings
        < #table info: Tournament 1
        mod: !tournament new swiss
        eve: !tournament join
        < #table refused: `!tournament join 2` or `!tournament join 3`
        eve@tournament-3: !tournament join
        < #tournament-3 tournament: eve has entered
        eve@tournament-3: !status
        < #tournament-3 info: Entered: eve
        mod: !tournament cancel
        < #table refused: Which tournament?
        ann: !tournament leave?
        < #table refused
        ann: !tournaments
        < #table info: 0 of 3 games over | Tournament 2, a match of 2 games: open, with 1 entered
        ann@tournament-1: !new 9x9
        < #game-4 lobby
        < #tournament-1 info: Game 4 is in #game-4
    ",
    )
    .await;
}

#[tokio::test]
async fn results_come_in_and_undo_takes_them_back() {
    three(
        "
        bob@game-1: !resign
        < #tournament-1 tournament: Game 1: ann beat bob.
        < ...
        mod@game-2: !declare void
        < #tournament-1 tournament: Game 2 is void
        < ...
        mod@game-3: !declare tie
        < #tournament-1 tournament: bob and cy tied | @ann wins, with 1 point | `v` is void | bob and cy, so they share place 2
        < ...
        mod@game-1: !undo
        < #tournament-1 tournament: Game 1's result has been taken back | -pairings
        < ...
        ann: !tournaments
        < #table info: 2 of 3 games over
        ann@game-1: !resign
        < #tournament-1 tournament: bob beat ann | @bob wins, with 1.5 points
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn amending_the_last_move_reopens_a_result() {
    tournament(
        "match 9x9 games=1",
        2,
        "
        ann> C3
        bob> pass
        ann> pass
        ann: !#1 accept
        bob: !#1 accept
        < #tournament-1 tournament: ann beat bob | @ann wins
        < ...
        mod@game-1: !undo
        mod@game-1: !amend black D4
        ann: !standings
        < #table info: 0 of 1 game over
        ann@game-1: !resign
        < #tournament-1 tournament: @bob wins
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn one_loss_on_time_removes_nobody() {
    tournament(
        "swiss 9x9 entrants=4 clock=30m increment=10s",
        4,
        "
        wait 14m
        < nothing
        wait 1m
        < @ann reminder: 00:30 UTC
        < @dee reminder
        wait 12m
        < @ann reminder
        < @dee reminder
        wait 3m
        < #tournament-1 tournament: Round 2 of 3 has begun
        < @ann started: round 2 | against dee
        < ...
        wait 1h
        < #tournament-1 tournament: Round 3 of 3
        < #tournament-1 tournament: is over
        < ...
    ",
    )
    .await;
}

/// Each player uses nearly all their time, and nobody ever answers the count.
#[tokio::test]
async fn six_quick_swiss_rounds_fit_in_a_day() {
    let mut session = tournament("swiss 9x9 entrants=10 clock=30m increment=10s", 10, "").await;
    for round in 0..6 {
        let heard = Vec::from_iter(session.heard.iter().flat_map(|it| it.text.lines()));
        let fixture = |game: usize| {
            let line = heard.iter().find_map(|it| it.strip_prefix(&format!("- Game {game}: ")));
            let (black, rest) = line.unwrap().split_once(" against ").unwrap();
            [black, rest.split(',').next().unwrap()].map(|name| format!("{name}> pass"))
        };
        let passes = Vec::from_iter((1..=5).map(|game| fixture(5 * round + game)));
        for side in 0..2 {
            session.enter("wait 29m").await;
            for pass in &passes {
                session = session.and(&pass[side]).await;
            }
        }
        session.enter("wait 11m 10s").await;
    }
    assert!(session.heard.last().unwrap().text.contains("Tournament 1 is over"));
}

#[tokio::test]
async fn an_undo_after_the_next_round_was_paired_leaves_the_pairings() {
    tournament(
        "swiss 9x9 entrants=3",
        3,
        "
        bob@game-1: !resign
        < #tournament-1 tournament: Round 2 of 3 | Game 2: cy against ann | bob has the bye
        < @bob started: You have the bye
        < ...
        mod@game-1: !undo
        < #tournament-1 tournament: changes the standings, and not the pairings
        < #game-1 tournament: changes the standings, and not the pairings
        < ...
        ann@game-1: !resign
        ann: !standings
        < #table info: in round 2 | 1  W3 bye   2  bob | 3  L1  ?2   0  ann | A bye is 1 point
    ",
    )
    .await;
}

#[tokio::test]
async fn a_leaver_forfeits_unrated() {
    three(
        "
        ann@game-1: !move D4
        ann@game-1: !leave
        < #game-1 refused: `!tournament leave 1`
        mod@game-1: !vacate black
        < #game-1 refused: set by tournament 1
        ann: !tournament leave
        < #tournament-1 tournament: ann has left. | bob beat ann by forfeit | cy beat ann by forfeit | -take their place
        < ...
        dee: !tournament join
        < #table refused: already started
        mod: !tournament replace @ann @dee
        < #table refused: ann has moved
        bob: !rating
        < #table info: No rating here yet
        bob: !standings
        < #table info: ann (left) | `+` is a point by forfeit
        ann: !tournament join
        < #table refused: only a moderator can
        mod: !tournament add @ann
        < #tournament-1 tournament: ann is back | stands | By order of moderator mod
        < #table tournament
        mod@game-1: !undo
        bob@game-1: !move E5
        < #game-1 round
    ",
    )
    .await;
}

#[tokio::test]
async fn someone_who_never_moved_can_be_replaced() {
    three(
        "
        bob: !tournament leave
        < #tournament-1 tournament: anyone can take their place
        < ...
        dee: !tournament join
        < #tournament-1 tournament: dee takes the place of bob. Games 1 and 3 no longer count
        < @dee started: Game 4: White against ann | Game 5: Black against cy
        < ...
        ann: !standings
        < #table info: 0 of 3 games over | dee | -bob
        ann: !tournament replace @cy @eve
        < #table refused: Only a moderator
        mod: !tournament replace @stranger @eve
        < #table refused: stranger is not in
        mod: !tournament replace @cy @ann
        < #table refused: ann is already in
        mod: !tournament replace 1 @cy with @eve
        < #game-2 game_over: void
        < @eve started: Game 6: Black against ann | Game 7: White against dee
        < ...
        mod@game-2: !undo
        < #game-2 tournament: This game no longer counts in tournament 1
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn no_place_is_offered_when_leaving_ends_the_tournament() {
    let script = "
        bob: !tournament leave
        < #tournament-1 tournament: bob has left | -take their place
        < #table tournament: -take their place
        < #tournament-1 tournament: @ann wins, with 2 points
        < ...
    ";
    tournament("match", 2, script).await;
}

#[tokio::test]
async fn a_mixers_leaver_scores_nothing_and_the_teams_play_on() {
    tournament(
        "mixer 9x9 entrants=4",
        4,
        "
        dee: !tournament leave
        zed@game-1: !join
        eve: !tournament join
        < @eve started: Game 1: white-red with bob
        < ...
        eve> #1 D4
        < @eve accepted
        wait 48h
        eve: !tournament leave
        mod@game-1: !declare resign black
        < #tournament-1 tournament: bob beat ann and cy. eve had no seat at its end, and scored nothing
        < ...
        bob: !standings
        < #table info: 1 1 ? ?   1  bob | 4 - ? ?   0  eve (left) | -dee
        bob: !rating
        < #table info: No rating here yet
    ",
    )
    .await;
}

#[tokio::test]
async fn a_mixers_vacancy_is_not_for_someone_from_the_other_side() {
    tournament(
        "mixer 9x9 entrants=4",
        4,
        "
        ann: !tournament leave
        bob: !tournament leave
        gus@game-1: !join white-green
        cy> #1 E5
        wait 48h
        gus: !tournament join
        < #table refused: the other team in game 1
        mod: !tournament replace @bob @gus
        < #tournament-1 tournament: gus takes the place of bob
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn a_corrected_title_is_the_one_that_is_challenged() {
    tournament(
        "championship 9x9",
        2,
        "
        mod: !tournament start
        bob@game-1: !resign
        mod@game-1: !undo
        ann@game-1: !resign
        mod: !tournament new championship 9x9
        cy: !tournament join
        dee: !tournament join
        mod: !tournament start
        dee@game-2: !resign
        < #tournament-2 tournament: challenges @bob
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn cancelling_voids_the_unfinished_games() {
    three(
        "
        bob@game-1: !resign
        mod: !tournament cancel 1 because nobody came
        < #tournament-1 tournament: is cancelled | moderator mod. Reason: “nobody came” | -wins
        < #game-2 game_over: void
        < #game-3 game_over: void
        < ...
        ann: !rating
        < #table info: 1 won
        dee: !tournament join 1
        < #table refused: was cancelled
        ann@game-1: !rematch
        bob@game-1: !join
        bob@game-1: !leave
        < #game-1 seat
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn someone_who_is_forgotten_leaves_and_is_named_nowhere() {
    let mut session = three("bob> forget me").await;
    let said = session.enter("ann: !standings").await;
    assert!(said[0].text.contains("a former player (left)") && !said[0].text.contains("bob"));
    session
        .and("cy@game-2: !resign\n< #tournament-1 tournament: @ann wins, with 2 points\n< ...")
        .await;
}

#[tokio::test]
async fn someone_who_is_forgotten_gets_no_second_start() {
    for leaving in ["", "ann> tournament leave", "ann> #1 D4\ndee> tournament leave"] {
        let script = format!(
            "{leaving}
            ann> forget me
            ann: !tournament join 1
            < #table refused: You are out of tournament 1 for good
            ann> forget me
            mod: !tournament add 1 @ann
            < #table refused: ann is out of tournament 1 for good
            mod: !tournament replace 1 @cy @ann
            < #table refused: ann is out of tournament 1 for good"
        );
        tournament("round-robin 9x9 entrants=4", 4, &script).await;
    }
    three("ann> forget me\neve: !tournament join 1\n< #table tournament\n< ...").await;
}

#[tokio::test]
async fn a_reopened_tournament_no_longer_knows_who_was_forgotten() {
    for (before_the_end, after) in
        [("ann> forget me", ""), ("ann> tournament leave", "ann> forget me")]
    {
        three(&format!(
            "{before_the_end}
            bob@game-3: !resign
            {after}
            mod@game-3: !undo
            ann: !tournament join 1
            < #table refused: only a moderator can give out its places
            mod: !tournament add 1 @eve
            < #table tournament
            < ..."
        ))
        .await;
    }
}

#[tokio::test]
async fn a_forgotten_stand_in_keeps_their_side_in_a_mixer() {
    let script = "
        ann: !tournament leave
        bob: !tournament leave
        gus@game-1: !join white-green
        cy> #1 E5
        wait 48h
        gus> forget me
        gus: !tournament join
        < #table refused: the other team in game 1";
    tournament("mixer 9x9 entrants=4", 4, script).await;
}

/// Ann holds the title, and Bob has won the next championship's round-robin.
async fn challenged(script: &str) -> Session {
    let first = "
        mod: !tournament start
        bob@game-1: !resign
        < #tournament-1 tournament: @ann wins this championship of ordinary Go, and takes the title
        < ...
        mod: !tournament new championship 9x9
        < #tournament-2 tournament: meets ann, who holds the title
        < #table tournament
        mod: !tournament new championship 13x13
        < #table refused: Tournament 2 is already for the title
        bob: !tournament join
        cy: !tournament join
        mod: !tournament start
        cy@game-2: !resign
        < #tournament-2 tournament: challenges @ann | by 2027-01-08 00:00 UTC
        < @ann tournament: `!tournament join 2`
        < ...
    ";
    tournament("championship 9x9", 2, &format!("{first}{script}")).await
}

#[tokio::test]
async fn a_holder_who_answers_has_black_in_three_of_five() {
    let declared = String::from_iter((3..=6).map(|game| format!("mod: !#{game} declare tie\n")));
    challenged(&format!(
        "
        wait 6d
        ann> tournament join
        < @ann started: Game 3: Black | Game 4: White | Game 5: Black | Game 6: White | Game 7: Black
        < ...
        {declared}
        bob: !#7 resign
        < #tournament-2 tournament: @ann wins | keeps the title | The match for the title
        < ...
        bob: !rating @ann
        < #table info: ann is the champion of ordinary Go here, by tournament 2
        bob: !rating
        < #table info: -champion
    "
    ))
    .await;
}

#[tokio::test]
async fn a_holder_who_is_silent_for_a_week_of_uptime_loses_the_title() {
    challenged(
        "
        down 20d
        wait 6d 23h
        < nothing
        wait 1h
        < #tournament-2 tournament: @bob wins | takes the title | ann didn't defend the title
        bob: !rating
        < #table info: bob is the champion
        mod: !#2 undo
        bob: !rating @ann
        < #table info: ann is the champion of ordinary Go here, by tournament 1
    ",
    )
    .await;
}

#[tokio::test]
async fn a_holder_on_vacation_can_answer_after_it() {
    challenged("ann> vacation 10d\nwait 16d\nann> tournament join\n< @ann started: Game 3\n< ...")
        .await;
}

#[tokio::test]
async fn a_holder_who_left_and_came_back_has_their_own_rating() {
    let ties = String::from_iter((3..=7).map(|game| format!("mod: !#{game} declare tie\n")));
    challenged(&format!(
        "
        mod: !rank 5d @ann
        mod: !#2 undo
        ann: !tournament leave 2
        < #tournament-2 tournament: ann has left, and gives up the title
        < ...
        mod: !tournament add 2 @ann
        < #tournament-2 tournament: ann is back | -forfeited
        < ...
        cy@game-2: !resign
        {ties}
        < #tournament-2 tournament: keeps the title | ann 2500
        < ...
    "
    ))
    .await;
}

#[tokio::test]
async fn the_challenge_passes_down_the_table_as_people_leave() {
    challenged(
        "
        bob: !tournament leave
        < #tournament-2 tournament: cy, the best placed who is still in, challenges | -has won
        < ...
        cy: !tournament leave
        < #tournament-2 tournament: It has no winner | -didn't defend
        < ...
        cy: !rating @ann
        < #table info: ann is the champion
    ",
    )
    .await;
}

#[tokio::test]
async fn a_moderator_can_remove_someone_who_has_vanished() {
    three(
        "
        ann: !tournament remove @bob
        < #table refused: Only a moderator
        mod: !tournament remove 1 @bob because he has gone quiet
        < #tournament-1 tournament: bob has left | by forfeit | moderator mod. Reason: “he has gone quiet”
        < ...
        bob: !tournament join 1
        < #table refused: only a moderator can
        mod@game-1: !undo
        mod: !tournament remove 1 @bob
        < #game-1 game_over: by forfeit
        < ...
        mod: !tournament remove 1 @bob
        < #table refused: bob is not in
    ",
    )
    .await;
}

#[tokio::test]
async fn nothing_is_advised_that_would_be_refused() {
    tournament(
        "match 9x9 games=1 rules=fractional",
        2,
        "
        bob> I want to quit
        < @bob info: `!tournament leave 1` | -with a substitute
        bob@game-1: !rules
        < #game-1 info: -Drop-outs
        bob@game-1: !cancel
        < #game-1 refused: set by tournament 1
        bob> vacation 2d
        < @bob refused: I have taken no days | -leave
        ann> D4
        wait 48h
        ann> E5
        wait 48h
        ann> F6
        wait 48h
        < #game-1 round: -vacate
        < ...
        bob> forget me
        mod@game-1: !undo
        < #game-1 seat: -!join
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn people_are_understood_in_their_own_words() {
    play(
        "
        mod: !tournament create 9x9 round robin entrants=4
        ann: !tournament enter
        < #tournament-1 tournament: ann has entered
        < #table tournament
        ann: !tournament status 1
        < #table info: Entered: ann
        ann: !tournament list
        < #table info: open, with 1 entered
        ann@tournament-1: !rules
        < #tournament-1 info: Everyone plays everyone | Go on 9x9
        ann@tournament-1: !standing
        < #tournament-1 refused: standings
        ann> how do I join a tournament?
        < @ann info: `round-robin`
        ann: !tournament withdraw
        < #tournament-1 tournament: ann has withdrawn
        < #table tournament
        mod@tournament-1: !cancel
        < #tournament-1 tournament: is cancelled
    ",
    )
    .await;
}

#[tokio::test]
async fn a_championship_waits_to_be_started_and_takes_the_highest_rated() {
    play(&format!(
        "
        mod: !rank 5k @jo
        {}
        mod: !tournament start
        < #tournament-1 tournament: no place this time for @ida
        < #tournament-1 tournament: with 36 games
        < ...
    ",
        entries("championship 9x9 entrants=10", 10)
    ))
    .await;
}

#[tokio::test]
async fn a_damaged_tournament_holds_up_no_game() {
    let session = three("").await;
    session.store.execute("UPDATE tournaments SET state = 'x' || state").await.unwrap();
    let session = session
        .and(
            "
            bob@game-1: !resign
            < #game-1 game_over
            < #game-1 record
            ann: !standings 1
            < #table refused: tournaments
            wait 1h
            < @mod trouble: Tournament 1 is held up
        ",
        )
        .await;
    session.store.execute("UPDATE tournaments SET state = substr(state, 2)").await.unwrap();
    session.and("wait 10m\n< #tournament-1 tournament: ann beat bob").await;
}

#[test]
fn the_export_has_the_games_and_the_standings() {
    let folder = Folder::new();
    let script = "bob@game-1: !resign\nmod@game-2: !declare tie";
    folder.table("a.db", &(entries("round-robin entrants=3", 3) + script));
    let game = |game, black, white, winner: Value, outcome: Value| {
        json!({"game": game, "round": 1, "black": [black], "white": [white], "winner": winner,
               "over": !outcome.is_null(), "outcome": outcome, "unseated": []})
    };
    let place = |place, player, points, sb| json!({"place": place, "player": player, "points": points, "sonneborn_berger": sb});
    let run = folder.run("export --tournament 1 --db a.db", "");
    assert_eq!(
        serde_json::from_str::<Value>(&run.out).unwrap(),
        json!({
            "tournament": 1, "format": "round-robin", "state": "playing",
            "games": [
                game(1, "ann", "bob", json!("black"), json!("win")),
                game(2, "cy", "ann", json!(null), json!("tie")),
                game(3, "bob", "cy", json!(null), json!(null)),
            ],
            "standings": [place(1, "ann", 1.5, 0.25), place(2, "cy", 0.5, 0.75), place(3, "bob", 0.0, 0.0)],
        })
    );
    folder.write("old.db", include_bytes!("../data/database-1.db"));
    for database in ["a.db", "old.db"] {
        let run = folder.run(&format!("export --tournament 2 --db {database}"), "");
        assert!(!run.ok && run.err.contains("has no tournament 2"), "{run:?}");
    }
}
