use fractional_go_game::RuleSet;
use fractional_go_game::record::{Record, split_off_record};

const FICGS: &str = "[Event \"FICGS__GO__TOURNAMENT\"]\n[Site \"FICGS\"]\n[White \"Ann\"]\n\
    [Black \"Bob [5k]\"]\n[Result \"*\"]\n\n1.k13 c8 2.j3 c16\n3.g10 h12 4.*\n";

#[test]
fn ficgs_exports_are_ordinary_go_with_black_first() {
    let typed = Record::read(b"19x19: black white\n1. K13 C8 2. J3 C16 3. G10 H12").unwrap();
    assert_eq!((typed.rules(), typed.rounds.len()), (RuleSet::Classic, 6));
    for export in [
        FICGS.to_owned(),
        FICGS.replace("4.*", "1-0"),
        FICGS.replace("4.*", "4. 1/2-1/2").replace("1.k13", "1. k13"),
        FICGS.replace('\n', "\r\n"),
        FICGS.replace('\n', " "),
        format!("\u{feff}\n```\n{FICGS}```"),
    ] {
        assert_eq!(Record::read(export.as_bytes()).as_ref(), Ok(&typed), "{export}");
    }
    let message = format!("!new komi=6.5\n{FICGS}");
    assert_eq!(split_off_record(&message), Some(("!new komi=6.5\n".to_owned(), FICGS)));
}

#[test]
fn a_mistake_in_a_ficgs_export_is_named_with_its_line() {
    for (wrong, words) in
        [("k13", "line 8: K13 already has a stone"), ("Nf3", "line 8: NF3 can't be read")]
    {
        let error = Record::read(FICGS.replace("h12", wrong).as_bytes()).unwrap_err().to_string();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn another_servers_format_is_named() {
    for (file, format) in [
        (&b"\\HS\r\n\\[GAMEBLACKNAME=\xb1\xe8 (3D)\\]\r\n\\HE\r\n\\GS\r\nSTO 0 2 1 15 3\r\n\\GE"[..], "GIB"),
        (b"Rated game\n19\nann 3D*\nbob 3D*\nwww.cyberoro.com\n0\n0\n6\n20270101 [12:00]\n5\nWhite wins\n2\nPMABBQEEQ\nPMACWEQQE\n", "NGF"),
        (b"[Header]\nLang=JP\nSize=19\n[Data]\nQD,B1,1,0\n", "UGF"),
        (br#"{"id": 7, "gamedata": {"width": 19, "moves": [[3, 3, 10]]}}"#, "OGS"),
        (br#"{"game_id": 7, "initial_player": "black", "moves": [[3, 3, 10]]}"#, "OGS"),
    ] {
        let error = Record::read(file).unwrap_err().to_string();
        assert!(error.contains(format) && error.contains("Get the game as SGF"), "{error}");
    }
}

#[test]
fn two_games_in_one_export_are_not_joined() {
    let file = "[Event \"x\"]\n\n1.k13 c8 1-0\n\n[Event \"y\"]\n\n1.d4 q16 *";
    let refusal = Record::read(file.as_bytes()).expect_err("it is refused").to_string();
    assert!(refusal.contains("more than one game"), "{refusal}");
}
