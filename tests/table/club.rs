use game::PersonId;
use game::club::{Finish, LedgerLine, balance};
use rules::{ByTeam, Team};

use crate::classic::{classic, turns};
use crate::script::{game, play};

#[tokio::test]
async fn a_vacation_stops_the_clock_and_the_player() {
    classic(
        "",
        "
        wait 1d
        ann> vacation 5d
        < #table clock: ann is on vacation | With 29 days left | 2027-01-07 00:00 UTC
        < @ann info: 25 days left this year | game 1
        ann: !C3
        < #table refused: on vacation
        ann> vacation 26d
        < @ann refused: 25 days left in 2027
        ann> vacation - 2d
        < @ann refused
        ann> vacation 1d
        < #table clock: 2027-01-08 00:00 UTC
        < @ann info: 24 days left
        wait 6d
        < #table clock: 2027-02-06 00:00 UTC
        ann: !C3
        < #table round: Black has 30 days
    ",
    )
    .await;
}

#[tokio::test]
async fn overlapping_vacations_pauses_and_outages_count_once() {
    classic(
        "",
        "
        ann> vacation 4d
        wait 1d
        bob> vacation 4d
        mod: !pause 2d
        wait 1d
        down 4d
        < #table clock: out of reach for 24 hours | Move 1 is open until 2027-02-06 00:00 UTC
    ",
    )
    .await;
}

#[tokio::test]
async fn each_day_of_vacation_is_charged_to_its_own_year() {
    play(
        "
        wait 355d
        ann> vacation 40d
        < @ann info: 20 days left this year
        ann> vacation 1d
        < @ann refused: no time left in 2028
        mod: !new classic black @ann white @bob
        < #table started
        < #table clock: ann is on vacation
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn fractional_go_waits_for_a_vacation_only_if_set_to() {
    game(
        "",
        "ann> vacation 5d\n< @ann refused: taken no days\nann> vacation\n< @ann info: 30 days left",
    )
    .await;
    game(
        "vacation=on",
        "
        ann> vacation 5d
        ann> A1
        < @ann refused: on vacation
        bob> A2
        wait 1d
        mod: !vacate black-red
        < #table moderator: no longer waits | 2027-01-04 00:00 UTC
        < @ann seat
    ",
    )
    .await;
}

#[tokio::test]
async fn a_call_stays_listed_until_it_is_answered_and_never_shows_a_private_move() {
    game("", "
        ann> referee my move (b2), or B 2, or b two, or a pass was misread in round 1 at 20:00
        < @ann info: left out
        < @mod trouble: ann calls a referee to game 1 | was misread in round 1 at 20:00 | -two | Round 1 is open | -b2 | -B 2 | -pass
        bob: !referee is C3 legal?
        < #table info
        < @mod trouble: “is C3 legal?”
        mod: !calls
        < #table info: ann calls | bob calls | -b2
        mod: !answer It is.
        < #table moderator: Moderator mod answered | “It is.” | @ann and @bob
        mod: !calls
        < #table info: No call
        bob: !referee
        < #table refused: `!referee a player has gone quiet`
    ").await;
}

#[tokio::test]
async fn a_queue_starts_a_game_with_balanced_teams() {
    play(
        "
        mod: !rank 3d @ann
        mod: !rank 2d @bob
        mod: !rank 1d @cy
        cy: !rank 20k
        < #table refused: unless a moderator has set it
        ann: !queue
        < #table info: 1 of 6
        ann: !queue
        < #table refused: number 1
        zed: !queue
        zed: !unqueue
        bob: !queue
        cy: !queue
        dee: !queue
        eve: !queue classic
        < #table info: ordinary Go: 1 of 2
        eve: !queue
        fay: !queue
        < #table started: black-red    @ann | white-red    @bob | white-green  @cy
        < ...
        fay: !queue classic
        < #game-2 started: Go on 19x19
        < #table info: #game-2
        < ...
    ",
    )
    .await;
}

#[tokio::test]
async fn the_waiting_list_is_offered_a_seat_that_falls_empty() {
    game(
        "",
        "
        eve: !queue
        ann: !queue
        dee: !leave
        < #table seat
        < @eve seat: white-green is empty in game 1
        fay: !queue
        < #table info
        < @fay seat: white-green is empty
        eve: !join
        eve: !unqueue
        < #table refused: aren't on a waiting list
    ",
    )
    .await;
}

#[tokio::test]
async fn a_rating_follows_the_result_and_undo_puts_it_right() {
    let twenty = turns("A1 A5 B1 B5 C1 C5 D1 D5 E1 E5 A2 A4 B2 B4 C2 C4 D2 D4 E2 E4");
    play(&format!(
        "
        mod: !new 9x9 rules=classic black @ann white @bob
        ann: !rank 5k
        < #table refused: up to 10 kyu
        ann: !rank 10 kyu
        < #table info: 10 kyu (1100)
        bob: !rank 12k
        {twenty}
        ann: !resign
        bob: !rating
        < #table info: ordinary Go, 11 kyu (1010): 1 won, 0 lost
        zed: !ratings classic
        < #table info: ann, 11 kyu (1045): 0 won, 1 lost | bob
        bob: !rank 10k classic
        < #table refused: first rated game
        mod: !undo
        zed: !rating @ann
        < #table info: ordinary Go, 10 kyu (1100): 0 won, 0 lost
        mod: !declare void
        zed: !rating @bob
        < #table info: ordinary Go, 12 kyu (900): 0 won, 0 lost
    "
    ))
    .await;
}

#[tokio::test]
async fn a_seats_result_goes_to_whoever_played_most_of_it() {
    game(
        "size=9x9",
        "
        dee> A1
        wait 48h
        dee> A2
        wait 48h
        mod: !seat white-green @eve
        eve> A3
        wait 48h
        mod: !declare resign black
        zed: !rating @dee
        < #table info: 1 won | Missed 0 of 2 rounds
        zed: !rating @eve
        < #table info: 0 won
        zed: !rating @ann
        < #table info: 1 lost | Missed 3 of 3 rounds
    ",
    )
    .await;
}

/// The ratings after Black beats White.
fn after_win(black: &[u32], white: &[u32], losers_moves: usize) -> Vec<u32> {
    let people: Vec<_> = (0..).map(PersonId).zip([black, white].concat()).collect();
    let (ours, theirs) = people.split_at(black.len());
    let ids = |team: &[(PersonId, u32)]| team.iter().map(|it| it.0).collect();
    let players = ByTeam { black: ids(ours), white: ids(theirs) };
    let (winner, attendance) = (Some(Team::Black), Default::default());
    let finish = Finish { players, winner, losers_moves, attendance, one_way: true };
    let set = people.iter().map(|&(person, rating)| LedgerLine::Set {
        person,
        rating,
        by_moderator: true,
    });
    let mut standings = Default::default();
    set.chain([LedgerLine::Game(finish)]).for_each(|line| line.apply(&mut standings));
    standings.values().map(|it| it.rating).collect()
}

#[test]
fn ratings_follow_the_formula() {
    assert_eq!(after_win(&[1000], &[1000], 10), [1070, 965]);
    assert_eq!(after_win(&[0], &[0], 10), [70, 0], "never below 0");
    assert_eq!(
        after_win(&[1350], &[1000], 10),
        [1350, 1000],
        "350 stronger gains nothing by the formula"
    );
    assert_eq!(after_win(&[1600], &[1000], 10), [1600, 1000], "over 350 stronger changes nothing");
    assert_eq!(
        after_win(&[1000], &[2000], 10),
        [1270, 1930],
        "the weaker winner counts as 350 below"
    );
    assert_eq!(
        after_win(&[1000], &[1000], 9),
        [1000, 965],
        "a short game gives the winner nothing"
    );
    assert_eq!(
        after_win(&[800, 1200], &[1000, 1200], 10),
        [930, 1250, 965, 1145],
        "teams face averages"
    );
}

#[test]
fn teams_are_balanced_with_black_the_weaker() {
    let players: Vec<_> = (1..).map(PersonId).zip([2000, 1900, 300, 100]).collect();
    assert_eq!(balance(&players), [1, 4, 2, 3].map(PersonId));
}

#[test]
fn no_other_teams_are_closer() {
    let mut random = fastrand::Rng::with_seed(7);
    for count in [2, 4, 6, 8, 10, 12].repeat(30) {
        let ratings: Vec<u32> = (0..count).map(|_| random.u32(..30) * random.u32(1..100)).collect();
        let players: Vec<_> = (0..).map(PersonId).zip(ratings.iter().copied()).collect();
        let total: u32 = ratings.iter().sum();
        let teams = (0..1_u32 << count).filter(|team| team.count_ones() == count / 2);
        let sums = teams.map(|team| {
            (0..count).filter(|it| team >> it & 1 == 1).map(|it| ratings[it as usize]).sum::<u32>()
        });
        let black: u32 =
            balance(&players)[..count as usize / 2].iter().map(|it| ratings[it.0 as usize]).sum();
        assert_eq!(Some(black), sums.filter(|sum| 2 * sum <= total).max(), "{ratings:?}");
    }
}

#[tokio::test]
async fn the_last_seat_of_a_lobby_costs_no_place_in_line() {
    play(
        "
        ann: !queue
        bob: !new players=2
        bob: !join
        ann: !join
        ann: !queue
        < #table refused: number 1
    ",
    )
    .await;
}

#[tokio::test]
async fn talk_about_the_arbiter_calls_no_referee() {
    play("mod: !new black @ann white @bob\nann: I think the @arbiter referee is doing great\n< nothing").await;
}

#[tokio::test]
async fn a_reason_that_starts_with_another_game_calls_for_this_one() {
    play(
        "
        mod: !new black @ann white @bob
        mod@other: !new black @cy white @dee
        ann: !referee Game 2 is distracting me
        mod: !calls
        < #table info: Game 2 is distracting me
        ",
    )
    .await;
}

#[tokio::test]
async fn in_ordinary_go_a_greeting_is_harmless_and_thanks_play_nothing() {
    play(
        "
        mod: !new 9x9 rules=classic black @ann white @bob
        ann> Thanks for E6
        < @ann refused: Did you mean E6?
        ann> Hello, move E6
        ",
    )
    .await;
}

#[tokio::test]
async fn being_forgotten_closes_all_of_a_moderators_empty_lobbies() {
    let lobbies = String::from_iter((0..12).map(|channel| format!("mod@side{channel}: !new\n")));
    play(&format!("{lobbies}mod> forget me\nann: !games\n< #table info: -Game")).await;
}
