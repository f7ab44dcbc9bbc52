use fractional_go_game::record::{Record, Replay};

use crate::board::board;

fn replay(sgf: impl AsRef<[u8]>) -> Replay {
    Record::read(sgf.as_ref()).unwrap().replay().unwrap()
}

#[test]
fn the_main_line_is_read_with_setup_stones_and_both_passes() {
    let game = replay(
        "(;GM[1]SZ[4:3]AB[aa:ba]AW[dc];W[ab];B[];W[tt](;B[cc]C[a \\] ; ) b];W[bb])(;B[bb]))",
    );
    assert_eq!(game.rounds().len(), 5);
    assert_eq!(*game.position(), board("X X . . \n O O . . \n . . X O"));
}

#[test]
fn tt_is_a_point_on_a_board_that_has_it() {
    assert_eq!(replay("(;SZ[21];B[tt])").position().stones().next().unwrap().0.to_string(), "U2");
}

#[test]
fn stones_can_be_set_up_and_taken_off_in_mid_game() {
    let game = replay("(;SZ[2];B[aa];AE[aa]AW[bb];B[aa];AE[bb])");
    assert_eq!(*game.position(), board("X . \n . ."));
}

#[test]
fn half_a_character_is_not_taken_for_a_backslash() {
    // In Shift JIS these two bytes are one character, and the second is the code of a backslash.
    for header in ["CA[Shift_JIS]", ""] {
        let sgf =
            [format!("(;SZ[9]{header};B[aa]C[").as_bytes(), b"\x95\x5c];W[bb];B[cc])"].concat();
        assert_eq!(replay(sgf).rounds().len(), 3, "{header}");
    }
}

#[test]
fn a_stray_byte_in_a_name_or_a_comment_costs_no_move() {
    // Latin-1 before a closing and an escaped bracket, and GBK whose second half looks like one.
    let values: [&[u8]; 4] = [b"Andr\xe9", b"[Jos\xe9\\]: hi", b"\x81\x5d", b"\x81\x5d\xb0\xa1 ok"];
    for value in values {
        let sgf = [b"(;SZ[9]PB[", value, b"]PW[Cy];B[aa]C[", value, b"];W[bb];B[cc])"].concat();
        assert_eq!(replay(sgf).rounds().len(), 3, "{value:?}");
    }
}

#[test]
fn the_declared_encoding_settles_what_the_bytes_leave_open() {
    // Were these bytes one character, the comment would end at the first bracket.
    let moves = |charset: &str| {
        let comment = b"C[\xe9\\];W[bb\\]];W[cc])";
        let record = Record::read(&[format!("(;CA[{charset}];B[aa]").as_bytes(), comment].concat());
        record.map(|record| record.replay().unwrap().rounds().len()).ok()
    };
    assert_eq!((moves("ISO-8859-1"), moves("Shift_JIS")), (Some(2), None));
}

#[test]
fn a_node_is_set_up_before_its_move() {
    assert_eq!(*replay("(;B[aa]AE[aa:bb]SZ[2];W[bb]AE[bb])").position(), board("X . \n . O"));
}

#[test]
fn the_longest_game_of_passes_counts_every_repeat() {
    let game = replay(format!("(;SZ[25]{})", ";B[];W[]".repeat(Record::MAX_ROUNDS / 2)));
    let last = game.rounds().last().unwrap().repeat.unwrap();
    assert_eq!((last.round, last.time), (0, 5001));
    let longer = format!("(;{})", ";B[]".repeat(Record::MAX_ROUNDS + 1));
    assert!(Record::read(longer.as_bytes()).unwrap_err().to_string().contains("over 5000 moves"));
}

#[test]
fn of_overlapping_rectangles_the_last_counts() {
    let game = replay(format!("(;SZ[25]AB{}AE[ba:yy];B[yy])", "[aa:yy]".repeat(20_000)));
    assert_eq!(game.position().stones().count(), 26);
}

#[test]
fn a_bad_file_says_what_is_wrong() {
    for (sgf, message) in [
        ("(;SZ[9];B[aa];W[zz])", "round 2, seat white: W[zz] is not a point"),
        ("(;SZ[9];B[aa];W[aa])", "round 2, seat white: A9 already has a stone"),
        ("(;SZ[9];B[aa", "cut short"),
        ("(;GM[3])", "other than Go"),
        ("(;SZ[52])", "2x2 to 50x50"),
    ] {
        let error =
            Record::read(sgf.as_bytes()).and_then(|it| it.replay()).unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    assert_eq!(replay("(;".repeat(200_000) + ")").rounds().len(), 0);
}

/// These are Sabaki's test files (SabakiHQ/sgf, MIT), which this project doesn't include.
#[test]
#[ignore = "needs Sabaki's SGF samples: set SGF_SAMPLES to their folder"]
fn other_programs_files_are_read_in_their_encodings() {
    let folder = std::env::var("SGF_SAMPLES").expect("SGF_SAMPLES names the samples' folder");
    let counts = |name: &str| {
        let game = replay(std::fs::read(format!("{folder}/{name}.sgf")).unwrap());
        (game.rounds().len(), game.position().stones().count())
    };
    let names = ["chinese", "japanese", "korean", "no-ca", "utf16le", "utf8bom", "complex"];
    // Moves and stones, as sgfmill reads them.
    assert_eq!(
        names.map(counts),
        [(2, 2), (2, 2), (2, 2), (7, 29), (164, 154), (164, 154), (186, 179)]
    );
}
