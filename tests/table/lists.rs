//! Typed lists of moves, and games that start from a position.

use serde_json::json;

use crate::script::{FOUR, play};
use crate::sgf::{imported, refusal, thread};

const LIST: &str = "19x19: black-blue black-green white-blue white-green\n1. C16 Q3 C16 R15\n2. D4 pass - F16        (a dash is a miss)\n";

#[test]
fn a_list_reads_the_same_however_people_write_it() {
    let clean = imported(LIST);
    assert_eq!(
        clean["rounds"][1],
        json!({"black-blue": "D4", "black-green": "pass", "white-green": "F16"})
    );
    let utf16: Vec<u8> =
        format!("\u{feff}{LIST}").encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(imported(utf16), clean);
    for list in [
        "\u{feff}\r\n19 × 19: Blue | Black, Green | Black, Blue | White, Green | White\r\n\r\n1) c16, q3, c16, r15\r\n2) d4, Pass, –, f16\r\n",
        "Board: 19x19\rSeats: Black/Blue (ann) Black/Green (bob) vs white blue, white green\rRound 1: C16 Q3 C16 R15\rRound 2: D4 passed missed F16.",
        "19x19\n| Round | black-blue | black-green | white-blue | white-green |\n|---|---|:---:|---|---|\n| 1 | **C16** | Q3 | C16 | R15 |\n| 2 | `D4` | pass | — | F16 |",
        "```\n19x19: black_blue black_green white_blue white_green\nC16\tQ3\tC16\tR15\nＤ４ pass -- F-16 // at last\n```",
        "19x19: black-blue black-green white-blue white-green\nRound 1 - C16 Q3 C16 R15\nRound 2\n- Black/Blue - D4\n- Black/Green: pass\nWhite/Blue -\nWhite/Green - F16",
        "19x19: black-blue black-green white-blue white-green\n- C16 Q3 C16 R15\n- D4 pass - F16",
        "19x19: black-blue black-green white-blue white-green 1.C16 Q3 C16 R15; 2.D4 pass - F16",
        "19x19: black-blue black-green white-blue white-green\n- R0: C16 Q3 C16 R15\n#1\nwhite-green: F16\nBlack Blue: D4, black-green pass",
    ] {
        assert_eq!(imported(list), clean, "{list}");
    }
}

#[test]
fn a_mistake_is_named_with_its_line() {
    for (rest, words) in [
        ("\n1. C3 G7\n\n2. C4", "line 4, round 2: the 2 seats need a move each, and it has 1"),
        ("\n1. C3 G7\nC4", "line 3, round 1: the 2 seats need a move each, and it has 3"),
        ("\n1. C3 G7\n2. A1 C3", "line 3, round 2, seat white-red: C3 already has a stone"),
        ("\n1. C3 K7", "line 2, round 1, seat white-red: K7 is off"),
        ("\n1. C3 I7", "line 2: I7 can't be read: there is no column I"),
        ("\n1. C3 G7 nice", "line 2: NICE can't be read"),
        ("\n1. C3 G7\n3. C4 G6", "line 3: it is numbered 3, and 2 comes next"),
        ("\n1. C3 G7\n1. C4 G6", "line 3: it is numbered 1, and 2 comes next"),
        ("\n1 - C3\n2. C4 G6", "line 2, round 1: the 2 seats need a move each, and it has 1"),
        (" rules=classic\n1. C3 G7", "has no second colours"),
        ("\n7. C3 G7", "line 2: it starts at round 7"),
        ("\n1. black-blue C3", "line 2, round 1: black-blue is not among the seats"),
        ("\n1. black-red C3 G7", "name the seat before every move"),
        ("\n1. C3 black-red", "line 2: black-red needs its move"),
        (" red-black", "line 1: seat black-red is listed twice"),
        (" komi=some", "line 1: komi=some can't be read"),
        ("\nsetup black-red C3 white-red C3", "line 2: C3 is given twice"),
        ("\nsetup red C3", "line 2: the stone at C3 needs a team's colour"),
    ] {
        let error = refusal(&format!("9x9: black-red white-red{rest}"));
        assert!(error.contains(words), "{rest}: {error}");
    }
    assert!(refusal("1. C3 G7").contains("line 1: the board's size and the seats must come first"));
    assert!(refusal("51x51: black white").contains("line 1: 51X51 can't be read: a board is from"));
    assert!(
        refusal(&format!("9x9: black-red white-red\n{}", "- -\n".repeat(5001)))
            .contains("over 5000")
    );
    let endless = format!("9x9: black-red white-red\n{}", "- ".repeat(300_000));
    assert!(refusal(&endless).contains("more words than a whole game"));
}

#[test]
fn where_seats_take_turns_a_line_has_one_move_or_several() {
    let seats = "black-red black-blue white-red white-blue";
    let moves = json!([{"black-red": "C3"}, {"white-red": "G7"}, {"black-blue": "C7"}, {"white-blue": "G3"}, {"black-red": "E5"}]);
    for list in [
        format!("9x9: {seats}\n1. C3\n2. G7\n3. C7\n4. G3\n5. E5"),
        format!("9x9 rules=turns: {seats}\n1. C3 C7 G7 G3\n2. E5"),
        "9x9 rules=turns: black-red white-red black-blue white-blue\n1. C3 G7\n3. C7 G3\n5. E5"
            .to_owned(),
    ] {
        let record = imported(&list);
        assert_eq!(
            (&record["rounds"], &record["settings"]["rules"]),
            (&moves, &json!("turns")),
            "{list}"
        );
    }
    let record = imported("9x9 komi 5,5 handicap=2: black white\n1. - E5\n2. E4 D4");
    assert_eq!(record["rounds"], json!([{"white": "E5"}, {"black": "E4"}, {"white": "D4"}]));
    assert_eq!(record["settings"], json!({"rules": "classic", "komi": "5.5", "handicap": "2"}));
    let (said, _) = thread(
        &format!("9x9: {seats}\n1. C3 C7 G7 G3"),
        &format!("mod: !new turns {FOUR} attach:game"),
    );
    assert!(said.contains("record of 4 moves") && said.contains("black-red to play"), "{said}");
    let (said, _) = thread(
        &format!("9x9 rules=turns: {seats}\n1. black-red C3 white-blue G7"),
        "mod: !new attach:game",
    );
    assert!(said.contains("it is the turn of white-red"), "{said}");
}

#[test]
fn a_move_out_of_turn_or_against_the_rules_is_named() {
    for list in ["\n1 - D4\n2 - D5", "\n- D4\n- D5"] {
        assert_eq!(
            imported(format!("9x9: black white{list}"))["rounds"],
            json!([{"black": "D4"}, {"white": "D5"}])
        );
    }
    for (rest, words) in [
        (
            " handicap=2\n1. E5 D4",
            "line 2: E5 is in the place of black, and it is the turn of white",
        ),
        ("\n1. C3 D4\n2. E5\n3. F6 G7", "line 4: F6 is in the place of black"),
        ("\n1. C3\n2. -\n3. F6", "line 3: white has no move"),
        ("\nA2\nE5\nB1\nA1", "line 5: A1 is suicide"),
        ("\n1. B3 C3\n2. C4 D4\n3. C2 D2\n4. A5 E3\n5. D3 C3", "line 6: C3 is banned by ko"),
    ] {
        let error = refusal(&format!("9x9: black white{rest}"));
        assert!(error.contains(words), "{rest}: {error}");
    }
}

#[test]
fn a_game_that_starts_from_a_position_carries_its_round_number() {
    let list = "5x5: black-red white-red\nsetup black-white-red A1, white-red E5\n41. C3 C4";
    let script = "mod: !new black @ann white @cy attach:game\nann> B2\nwait 48h\nann: !board 39\nann: !board 40\nann: !why\n\
                  mod: !undo\nmod: !undo\nmod: !undo\nann> pass\nwait 48h";
    let (said, folder) = thread(list, script);
    for words in [
        "position after round 41",
        "Round 42 is open",
        "Game 1 · round 42",
        "only rounds 40 to 42",
        "position after round 40",
        "takes back round 41",
        "nothing to undo",
        "round 41 repeated the position after round 40",
    ] {
        assert!(said.contains(words), "{words}: {said}");
    }
    let export = folder.run("export 1 --db db", "").out;
    assert_eq!(
        (&imported(&export)["version"], &imported(&export)["first_round"]),
        (&json!(2), &json!(41))
    );
    folder.write("export.json", export);
    assert!(folder.run("replay export.json --json", "").out.contains(r#""repeats":40"#));
    assert!(
        folder.run("replay export.json --gif a.gif --html a.html", "").out.contains("Round 41:")
    );
    assert!(folder.run("suggest game --level 1", "").ok);
}

#[tokio::test]
async fn a_list_or_a_file_can_be_pasted_but_an_address_is_never_fetched() {
    play(
        "
        ann: !new 9x9: black-red white-red 1. C3 G7
        < #table refused: Only a moderator
        mod: !new https://www.govariants.com/game/66aa
        < #table refused: arbiter import
        mod: !new 9x9: black-red white-red 1. C3 G7 2. C3 -
        < #table refused: round 2 | C3 already
        mod: !new black @ann white @cy round=24h 9x9: black-red white-red 1. C3 G7 2. D4 -
        < #table started: record of 2 rounds | Round 3 | 24 hours
        < ...
        mod@b: !new 9x9: black @ann white @cy
        < #b started: -record
        < ...
        mod@c: !new (;SZ[9]KM[3];B[cc])
        < #c lobby: Komi is 3 | White is to move
        mod@d: !new black @ann white @cy 5x5: black-red white-red 1. C3 D4 2. pass pass
        < #d started: starts with the count
        < #d counting: where the record ends
        < ...
        ",
    )
    .await;
}

#[test]
fn a_record_saved_with_its_code_fence_reads_the_same_and_an_empty_file_is_named() {
    let record = imported(LIST);
    assert_eq!(imported(format!("```json\n{record}\n```\n")), record);
    assert!(refusal(" \n").contains("it is empty"));
}
