use arbiter::config::Config;
use game::{Options, Settings};
use talk::identity::ServerId;

use crate::program::Folder;

const EXAMPLE: &str = include_str!("../../config.example.toml");

#[test]
fn the_example_shows_the_defaults() {
    let defaults = Config::parse(EXAMPLE).unwrap().for_discord().defaults;
    for rules in ["fractional", "classic"] {
        let mut asked = Options::default();
        asked.set("rules", rules).unwrap();
        assert_eq!(
            Settings::new(&asked, defaults.on(None)),
            Settings::new(&asked, &Options::default())
        );
    }
}

#[test]
fn the_examples_commented_keys_are_real() {
    let is_setting = |line: &str| line.starts_with('[') || line.split(' ').nth(1) == Some("=");
    let lines = EXAMPLE
        .lines()
        .map(|line| line.strip_prefix("# ").filter(|it| is_setting(it)).unwrap_or(line));
    let config = Config::parse(&lines.collect::<Vec<_>>().join("\n")).unwrap();
    assert_eq!(config.http.as_ref().unwrap().port, 9190);
    let defaults = config.for_discord().defaults;
    let round =
        |server: &str| defaults.on(Some(&ServerId(server.into()))).round.unwrap().to_string();
    assert_eq!([round("123456789012345678"), round("9")], ["24h", "48h"]);
}

#[test]
fn a_wrong_key_or_value_is_an_error_with_its_line() {
    for (text, line, words) in [
        ("\ndatabse = 'a.db'", 2, "unknown key `databse`"),
        ("database = 5", 1, "expected path"),
        ("[defaults]\nsize = '9x9'\nround = '5s'", 3, "1 minute to 60 days"),
        ("[defaults]\nsize = 9\nspeed = 1", 3, "unknown key `speed`"),
        ("\n[defaults]\nround = '1h'\nnotice = '2h'", 2, "less than the round"),
        ("[discord]\n\napi_url = 'localhost'", 3, "http://"),
        ("[discord]\nmoderator_roles = ['Mods']", 2, "Discord id"),
        ("[discord.servers.mine]\n", 1, "Discord id"),
        ("[discord]\ntoken = 'hunter2'", 2, "environment"),
        ("[http]\nport = 99999", 2, "99999"),
        ("\n\ndatabase = 'a.db", 3, "string"),
    ] {
        let error = Config::parse(text).unwrap_err();
        assert!(
            error.line == line && error.cause.contains(words) && !error.cause.contains("hunter2"),
            "{text}: {error}"
        );
    }
}

#[test]
fn a_config_saved_by_hand_reads_like_a_clean_one() {
    let folder = Folder::new();
    let text = "\u{feff}[defaults]\r\nsize = \"9X9\"\r\nround = \" 3 Days \"\r\n";
    for bytes in
        [text.as_bytes().to_vec(), text.encode_utf16().flat_map(u16::to_le_bytes).collect()]
    {
        folder.write("hand.toml", bytes);
        let run = folder.run("local --config hand.toml", "ann: !rules");
        assert!(run.out.contains("size=9x9 players=6 round=3d"), "{run:?}");
    }
}

#[test]
fn a_byte_that_is_not_utf8_is_an_error_in_a_value_and_harmless_in_a_comment() {
    let folder = Folder::new();
    for value in [
        &b"# Latin-1\ndatabase = \"caf\xe9.db\""[..],
        b"[discourse]\nmoderators = ['ann', 'andr\xe9']\nurl = 'https://a.example'\nusername = 'b'",
    ] {
        folder.write("latin.toml", value);
        let error = folder.error("local --config latin.toml");
        assert!(error.contains("line 2") && error.contains("save the file as UTF-8"), "{error}");
    }
    folder.write("latin.toml", b"# caf\xe9\n[defaults]\nsize = 9 # \xe9\nrated = false");
    let run = folder.run("local --config latin.toml", "ann: !rules");
    assert!(run.out.contains("size=9x9") && run.out.contains("rated=no"), "{run:?}");
}
