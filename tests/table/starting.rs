use arbiter::store::Store;

use crate::script::{FOUR, Session, game, play};

#[tokio::test]
async fn a_lobby_starts_when_its_last_seat_is_taken() {
    play(
        "
        ann: !new 9x9 players=4 colours=blue,pink
        < #table lobby: Game 1 | 9x9 | `!join`
        ann: !join
        < #table lobby: ann takes black-blue | 3 seats left
        < @ann lobby: black-blue
        bob: !join
        < #table lobby: bob takes white-blue
        < @bob lobby
        ann: !join Pink | White
        < #table lobby: ann takes white-pink | black-blue and black-pink
        < @ann lobby
        ann: !join
        < #table refused: already play white-pink
        cy: !join white
        < #table refused: White has no seat free | black-blue
        cy: !join white-pink
        < #table refused: ann already plays white-pink
        cy: !join black-red
        < #table refused: no seat black-red | black-blue
        ann> D4
        < @ann refused: hasn't started
        cy: !join black
        eve: !join
        < #table started: has begun | @ann | @bob | @cy | @eve | 2027-01-03 00:00 UTC
        < @cy started: black-blue | `D4` | 2027-01-03 00:00 UTC
        < @eve started: black-pink | share with white-pink
        < @bob started
        < @ann started
    ",
    )
    .await;
}

#[tokio::test]
async fn the_opener_runs_the_lobby() {
    play(
        "
        ann: !new
        bob: !join
        bob: !leave
        < #table lobby: bob left black-red | 6 seats left
        bob: !join
        bob: !cancel
        < #table refused: Only ann
        cy: !vacate black-red
        < #table refused: Only a moderator
        ann: !vacate black-red
        < #table moderator: ann vacated black-red | @bob no longer plays | -Moderator
        < @bob seat
        ann: !cancel
        < #table game_over: cancelled
        mod: !undo
        < #table refused: can't be brought back
        bob: !new
        < #table lobby: Game 2
    ",
    )
    .await;
}

#[tokio::test]
async fn only_a_moderator_seats_players_and_the_names_must_make_two_teams() {
    play(
        "
        ann: !new black @ann white @bob
        < #table refused: Only a moderator
        mod: !new black @ann @bob white @cy
        < #table refused: 2 for Black and 1 for White
        mod: !new black @ann white @ann
        < #table refused: ann is named twice
        mod: !new black @ann white @arbiter
        < #table refused: not a bot
        mod: !new players=4 black @ann white @bob
        < #table refused: names 2 players for a game of 4
        mod: !new black ann white bob
        < #table refused: “ann”
        mod> new
        < @mod refused: in a channel
        mod: !new black @ann white @bob
        < #table started: Game 1 | 19x19
        < ...
        mod: !new
        < #table refused: one game at a time
    ",
    )
    .await;
}

#[tokio::test]
async fn twenty_seats_get_the_colours_in_order() {
    let team = |letter| (1..=10).map(|n| format!("@{letter}{n} ")).collect::<String>();
    play(&format!(
        "
        mod: !new 25x2 black {} white {}
        b10> Z2
        < @b10 accepted: black-magenta
        w4> A1
        < @w4 accepted: white-yellow
    ",
        team('b'),
        team('w')
    ))
    .await;
}

#[tokio::test]
async fn a_wrong_setting_gets_its_range() {
    let mut session = play("").await;
    for (setting, range) in [
        ("51x51", "2x2 to 50x50"),
        ("1x9", "2x2 to 50x50"),
        ("players=5", "even number from 2 to 20"),
        ("players=22", "even number from 2 to 20"),
        ("colours=red,red", "different second colours"),
        ("colours=red,black", "different second colours"),
        ("colours=red,blue players=6", "seats 4, not 6"),
        ("round=30s", "1 minute to 60 days"),
        ("round=61d", "1 minute to 60 days"),
        ("at=24:00", "00:00 to 23:59"),
        ("at=20:00 round=36h", "whole days"),
        ("notice=48h", "less than the round, which is 48h"),
        ("pace=fast", "fixed or early"),
        ("grace=-1", "0 to 100"),
        ("repeats=1", "2 to 100"),
        ("komi=0.3", "whole or half points"),
        ("komi=nan", "whole or half points"),
        ("progress=hidden grace=1", "who has moved"),
        ("progress=hidden pace=early", "who has moved"),
        ("threads=two", "one or teams"),
        ("speed=9", "the settings are rules, size, players"),
        ("clock=3d", "rules=classic or rules=turns only"),
        ("rules=classic grace=1", "rules=fractional only"),
        ("rules=classic clock=9d maxclock=5d", "more than maxclock"),
    ] {
        session = session.and(&format!("ann: !new {setting}\n< #table refused: {range}")).await;
    }
}

#[tokio::test]
async fn rules_shows_every_setting() {
    game("round=3d at=20:00 notice=1d 6h pace=early grace=2 repeats=3 komi=6.5 colours=cyan, brown", "
        ann> rules
        < @ann info: 3 days, put off to 20:00 UTC | 30 hours before | Up to 2 | stood 3 times | 6.5 komi | cyan and brown | a minute later | whoever hosts the arbiter could look | size=5x5 players=4 round=3d colours=cyan,brown at=20:00 notice=30h pace=early grace=2 repeats=3 progress=shown komi=6.5 threads=one
    ").await;
}

#[tokio::test]
async fn the_servers_defaults_apply_and_give_way() {
    let config = "[defaults]\nsize = '9x9'\nround = '3d'\nnotice = '2d'\nat = '20:00'\ngrace = 1\nplayers = 4";
    Session::on(Store::in_memory().await.unwrap(), config)
        .await
        .and(
            "
        ann: !rules
        < #table info: a new game | size=9x9 players=4 round=3d | at=20:00 notice=48h | grace=1
        ann: !new round=1h progress=hidden
        ann: !rules
        < #table info: game 1 | size=9x9 | at=none notice=30m | grace=0
        ann@side: !new classic
        ann@side: !rules
        < #side info: size=9x9 players=2 | komi=7.5
    ",
        )
        .await;
}

#[tokio::test]
async fn a_player_with_several_games_is_asked_which() {
    game(
        "",
        &format!(
            "
        ann@lounge: !new
        ann@lounge: !join
        ann> B2
        < @ann accepted: Game 1
        mod@side: !new 9x9 {FOUR}
        ann> C3
        < @ann refused: `#1` or `#3` | B2 in game 1 | none yet in game 3
        ann> #3 C3
        < @ann accepted: Game 3 | `#3 withdraw`
        ann> game 1 pass
        < @ann accepted: Game 1 | in place of B2
        ann> D4 in game 3, please
        < @ann accepted: Game 3 | D4
        ann> #1 D4 #3
        < @ann refused: more than one game
        ann> #9 D4
        < @ann refused: aren't in a game 9
        ann> games
        < @ann info: Game 1 in #table | Game 2 in #lounge | Game 3 in #side
        bob@elsewhere: !status
        < #elsewhere refused: no game here
        bob@elsewhere: !status #3
        < #elsewhere info: Game 3
    "
        ),
    )
    .await;
}

#[tokio::test]
async fn one_person_can_have_only_so_many_lobbies_open() {
    let ten: String = (1..=10).map(|n| format!("ann@c{n}: !new\n")).collect();
    play(&format!(
        "{ten}
        ann: !new
        < #table refused: 10 lobbies | `!cancel #1`
        ann: !cancel #1
        ann: !new
        < #table lobby: Game 11
    "
    ))
    .await;
}

#[tokio::test]
async fn a_moderator_can_bring_a_game_here_with_its_history() {
    let folder = tempfile::tempdir().unwrap();
    let record = folder.path().join("ko.json");
    let ko = include_str!("../data/ko.json").replace("[]", r#"[{"black-red": "c2"}]"#);
    std::fs::write(&record, format!("\u{feff}{}", ko.replace('\n', "\r\n"))).unwrap();
    let record = record.display();
    play(&format!(
        "
        ann: !new attach:{record}
        < #table refused: Only a moderator
        mod: !new 9x9 {FOUR} attach:{record}
        < #table refused: The record decides
        mod: !new {FOUR} attach:Cargo.toml.json
        < #table refused: couldn't
        mod: !new {FOUR} attach:{record}
        < #table started: 5x5 | Round 2 is open
        < #table repetition_warning: white-green plays B2 | starting position
        < ...
        ann: !board 1
        < #table info: after round 1
        dee> B2
        wait 48h
        < #table round: round 2
        < #table repetition: round 0
    "
    ))
    .await;
}

#[tokio::test]
async fn a_default_clock_gives_way_to_the_one_that_is_asked_for() {
    Session::on(Store::in_memory().await.unwrap(), "[defaults]\nclock = '30d'\nmaxclock = '40d'")
        .await
        .and("ann: !new rules=classic maxclock=10d\nann@other: !new rules=classic clock=50d")
        .await;
}
