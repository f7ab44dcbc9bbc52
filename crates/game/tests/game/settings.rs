//! Settings as they are typed, stored and shown.

use fractional_go_game::{Options, SETTINGS, Settings};

fn options(typed: &str) -> Options {
    let mut options = Options::default();
    for (key, value) in typed.split_whitespace().map(|pair| pair.split_once('=').unwrap()) {
        options.set(key, value).unwrap();
    }
    options
}

fn settings(typed: &str) -> Settings {
    Settings::new(&options(typed), &Options::default()).unwrap()
}

fn line(pairs: Vec<(&str, String)>) -> String {
    pairs.iter().map(|(key, value)| format!("{key}={value}")).collect::<Vec<_>>().join(" ")
}

#[test]
fn every_setting_reads_back_as_it_was_typed() {
    let games = [
        "rules=fractional size=9x13 players=4 round=3d colours=pink,red at=20:00 notice=1h30m \
         pace=early grace=2 repeats=3 progress=shown komi=-6.5 threads=teams vacation=on rated=no \
         marks=all level=3",
        "rules=classic size=9x9 players=4 round=1h clock=3d increment=0s maxclock=4d maxmove=1m \
         komi=0 handicap=5 threads=one vacation=off",
        "rules=turns size=7x7 players=2 round=1h colours=pink clock=3d increment=0s maxclock=4d maxmove=1m \
         komi=0 threads=one vacation=off",
        "rules=community size=50x37 players=33 collision=majority round=1h at=none pace=fixed \
         repeats=2 progress=shown komi=0",
    ];
    for typed in games {
        assert_eq!(line(settings(typed).as_typed()), typed);
    }
    for setting in SETTINGS.iter().filter(|it| it.key != "name") {
        assert!(games.concat().contains(&format!("{}=", setting.key)), "{}", setting.key);
    }
}

#[test]
fn what_is_unusual_leaves_out_the_defaults_and_the_summary() {
    for (typed, unusual) in [
        ("", ""),
        ("size=9 players=20 round=1h notice=30m komi=0 rated=yes", ""),
        ("komi=625 notice=1h", "notice=1h komi=625"),
        ("colours=red,green", ""),
        (
            "colours=green,red progress=hidden rated=no",
            "colours=green,red progress=hidden rated=no",
        ),
        ("rules=classic players=4 clock=200d increment=1h komi=7.5", ""),
        ("rules=classic maxmove=1m round=1h vacation=off", "round=1h maxmove=1m vacation=off"),
    ] {
        assert_eq!(line(settings(typed).unusual()), unusual, "{typed}");
    }
}

#[test]
fn a_game_is_rated_unless_it_says_no_or_its_board_is_small() {
    let rated = ["", "size=9", "rated=no", "size=8x19", "size=19x8 rated=yes"].map(settings);
    assert_eq!(rated.map(|it| it.is_rated()), [true, true, false, false, false]);
    for (asked, is_rated) in [("", false), ("rules=classic", false), ("rated=yes", true)] {
        let game = Settings::new(&options(asked), &options("rated=no")).unwrap();
        assert_eq!(game.is_rated(), is_rated, "{asked}");
    }
}

#[test]
fn only_an_unrated_game_stores_that_it_is() {
    let stored = |typed: &str| serde_json::to_string(&settings(typed)).unwrap();
    assert!(!stored("").contains("rated"));
    assert!(serde_json::from_str::<Settings>(&stored("rated=no")).unwrap().unrated);
}
