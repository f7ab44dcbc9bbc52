//! SGF as real programs write it, and what surrounds the moves of any record.

use serde_json::{Value, json};

use crate::program::Folder;

const NEW: &str = "mod: !new black @ann white @cy attach:game";

/// What `arbiter import` makes of a file.
#[track_caller]
pub fn imported(file: impl AsRef<[u8]>) -> Value {
    let run = Folder::new().run("import -", file);
    assert!(run.ok, "{run:?}");
    serde_json::from_str(&run.out).unwrap()
}

#[track_caller]
pub fn refusal(file: &str) -> String {
    let run = Folder::new().run("import -", file);
    assert!(!run.ok && run.out.is_empty() && !run.err.contains("panicked"), "{file}: {run:?}");
    run.err
}

/// All that the thread is told, and the folder with the database `db`.
pub fn thread(file: &str, script: &str) -> (String, Folder) {
    let folder = Folder::new();
    folder.write("game", file);
    let said = folder.table("db", script);
    (
        said.iter().filter(|it| it.to == "#table").map(|it| format!("{}\n", it.text)).collect(),
        folder,
    )
}

#[test]
fn komi_is_read_in_each_servers_units() {
    for (header, komi) in [
        ("KM[375]RU[Chinese]AP[GNU Go:3.8]AP[foxwq]", "7.5"),
        ("KM[350]RU[Chinese]AP[foxwq]", "7"),
        ("KM[-275]RU[Chinese]AP[foxwq]", "-5.5"),
        ("KM[650]RU[Japanese]AP[foxwq]", "6.5"),
        ("KM[650]RU[Chinese]AP[foxwq]", "6.5"),
        ("KM[50]RU[Japanese]AP[foxwq]", "0.5"),
        ("KM[6.5]AP[foxwq]", "6.5"),
        ("KM[650]", "6.5"),
        ("KM[325]RU[Chinese]", "6.5"),
        ("KM[100]", "100"),
        ("KM[375]AP[arbiter:0.1.0]", "375"),
        ("km[3.75]", "7.5"),
        ("KM[3又3/4子]", "7.5"),
        ("KM[６目半]", "6.5"),
        ("KM[6집반]", "6.5"),
        ("KM[6,5]", "6.5"),
        ("KM[ 0.50 ]RU[Japanese]AP[CGoban:3]", "0.5"),
        ("KM[]KO[5.5]", "5.5"),
        ("C[about];KM[4]", "4"),
    ] {
        assert_eq!(
            imported(format!("(;{header};B[pd];W[dp])"))["settings"]["komi"],
            komi,
            "{header}"
        );
    }
}

#[test]
fn a_value_that_cannot_be_read_is_never_replaced_in_silence() {
    for (header, named) in [
        ("KM[six]", "komi can't be read from KM[six]"),
        ("KM[5.8]", "KM[5.8]"),
        ("KM[300]", "KM[300]"),
        ("HA[many]", "handicap can't be read from HA[many]"),
        ("HA[3]", "HA[3]"),
        ("HA[4]AB[aa][bb]", "HA[4]"),
        ("PL[x]", "side to move"),
        ("TB[zz]", "dead stones"),
    ] {
        let file = format!("(;{header};B[pd];W[dp])");
        assert!(refusal(&file).contains(named), "{header}");
        let (said, folder) = thread(&file, NEW);
        assert!(said.contains(named) && !said.contains("has begun"), "{said}");
        let run = folder.run("replay game --json", "");
        assert!(run.ok && run.err.contains(named), "{run:?}");
    }
    assert!(thread("(;KM[six];B[pd])", &format!("{NEW} komi=6")).0.contains("Komi is 6,"));
    let record = json!({"version": 1, "board": {"width": 9, "height": 9}, "seats": ["black", "white"], "rounds": []});
    for (key, value) in [
        ("settings", json!({"komi": "lots"})),
        ("settings", json!({"rules": "chess"})),
        ("to_move", json!("red")),
        ("result", json!({"reason": "count", "dead": ["A1", "Z99"]})),
    ] {
        let mut record = record.clone();
        record[key] = value;
        assert!(refusal(&record.to_string()).contains("can't be read from"), "{record}");
    }
}

#[test]
fn the_start_post_says_what_was_read() {
    for (file, words) in [
        (
            "(;SZ[19]KM[375]RU[Chinese]AP[foxwq];B[pd];W[dp])",
            "2 moves. Komi is 7.5, with no handicap. Black is to move",
        ),
        ("(;SZ[9]AB[cc]AW[gg]PL[W])", "White to play"),
        ("(;SZ[9]AB[cc][gg]PL[B])", "Black to play"),
        ("(;SZ[9]PL[W];W[cc];B[gg])", "White to play"),
        ("(;SZ[9];B[cc];PL[B])", "Black to play"),
        (
            "(;SZ[9]HA[2];W[ee])",
            "Komi is 0.5, and White gets a point for each of Black's handicap of 2 stones",
        ),
        ("(;SZ[9];B[cc];W[gg];B[];W[])", "Counting is open"),
        ("(;SZ[9];B[cc];W[gg];B[])", "White to play"),
        ("(;SZ[9];B[cc];AB[ee];W[gg])", "after move 1 it adds a black stone at E5"),
        ("(;SZ[9];B[cc];W[gg];AE[cc])", "takes the stone at C7 off"),
        ("(;SZ[9];B[cc];AB[cc]AE[aa];W[gg])", "Black to play"),
    ] {
        let (said, _) = thread(file, NEW);
        assert!(said.contains(words), "{file}: {said}");
    }
}

#[test]
fn slips_of_syntax_cost_no_move() {
    for (file, size, moves) in [
        ("(SZ[9]KM[6.5];B[cc](;W[gg])(;W[ee]))", 9, json!([{"black": "C7"}, {"white": "G3"}])),
        ("(;SZ[9]HA[0]AB[];B[cc];W[gg])", 9, json!([{"black": "C7"}, {"white": "G3"}])),
        (
            "(;SZ[9];B[ee]C[(ann [3k]) played well];W[cc])",
            9,
            json!([{"black": "E5"}, {"white": "C7"}]),
        ),
        (
            "(;PB[ann [3k]]SZ[9];B[ee]C[a [ b];W[cc]C[[])\nbye",
            9,
            json!([{"black": "E5"}, {"white": "C7"}]),
        ),
        (
            "From (a site): (;;SZ[5](;B[aa](;W[bb]))) [sic] (;B[cc])",
            5,
            json!([{"black": "A5"}, {"white": "B4"}]),
        ),
    ] {
        let record = imported(file);
        assert_eq!(
            (&record["board"]["width"], &record["rounds"]),
            (&json!(size), &moves),
            "{file}"
        );
    }
    for file in ["(;B[ee]C[hello;W[cc];B[gg])", "(;B[ee]C[:]) ok];W[cc])", "(;B[ee]);W[cc];B[gg])"]
    {
        assert!(refusal(file).contains("stray bracket"), "{file}");
    }
}

#[test]
fn a_handicap_is_set_up_or_played_or_on_the_usual_points() {
    let black = json!(["black"]);
    let usual = imported("(;SZ[9]HA[2]KM[0.5];W[ee])");
    assert_eq!(
        (&usual["setup"], &usual["version"]),
        (&json!({"C3": black, "G7": black}), &json!(2))
    );
    let free = imported("(;SZ[9]HA[2];AB[aa][bb];W[ee])");
    assert_eq!(free["setup"], json!({"A9": black, "B8": black}));
    for file in ["(;HA[3];B[pd];B[dp];B[pp];W[dd])", "(;HA[0]AP[foxwq];B[pd];B[dp];B[pp];W[dd])"] {
        let played = imported(file);
        assert_eq!(
            (&played["setup"], &played["settings"]["handicap"]),
            (&Value::Null, &json!("3"))
        );
        assert_eq!(imported(played.to_string()), played);
    }
    let (said, _) =
        thread("(;HA[2];B[pd];W[];B[dp];W[dd])", &format!("{NEW}\nmod: !undo\nmod: !undo"));
    assert!(said.contains("takes back move 4") && said.contains("nothing to undo"), "{said}");
    assert_eq!(imported("(;HA[1];B[pd])")["version"], 1);
    assert!(refusal("(;SZ[5]HA[2];W[aa])").contains("no usual points"));
}

#[test]
fn white_gets_a_point_for_each_handicap_stone_and_the_export_says_so() {
    let file = "(;SZ[5]HA[2]KM[4.5]RU[Chinese]AB[cb][cd];W[da];B[ca];W[db];B[cc];W[dc];B[ce];W[dd];B[];W[de])";
    let (said, folder) =
        thread(file, &format!("{NEW}\nann> pass\ncy> pass\nann: !accept\ncy: !accept"));
    assert!(
        said.contains("White wins by 1.5 points") && said.contains("2 for the handicap"),
        "{said}"
    );
    for form in ["", "--sgf"] {
        let record = folder.run(&format!("export 1 --db db {form}"), "").out;
        assert!(
            form.is_empty() || (record.contains("HA[2]") && record.contains("RE[W+1.5]")),
            "{record}"
        );
        assert_eq!(imported(record)["result"]["score"], json!({"black": 15.0, "white": 16.5}));
    }
}

#[test]
fn an_export_holds_its_dead_stones() {
    // A1 is in Black's territory, and D3 in nobody's.
    let file = "(;SZ[6:5]KM[0]AB[ba:be]AW[fa:fe][ae][dc]PL[B];B[];W[])";
    let (_, folder) = thread(file, &format!("{NEW}\nann: !dead A1 D3\nann: !accept\ncy: !accept"));
    let [json, sgf] = ["", "--sgf"].map(|it| folder.run(&format!("export 1 --db db {it}"), "").out);
    assert!(sgf.contains("TB[ae][ad][ac][ab][aa]TW[]XD[dc]"), "{sgf}");
    assert_eq!(imported(&sgf)["result"], serde_json::from_str::<Value>(&json).unwrap()["result"]);
    assert_eq!(imported(&sgf)["result"]["dead"], json!(["A1", "D3"]));
    let (said, _) = thread(&sgf, NEW);
    assert!(said.contains("Without the dead stones at A1 and D3"), "{said}");
    // Play went on, so those marks are void.
    assert_eq!(imported(sgf.replace(")\n", ";B[cc])"))["result"], Value::Null);
}

#[test]
fn an_export_keeps_the_side_to_move_and_the_move_number() {
    for file in
        ["(;SZ[9]AB[cc]AW[gg]PL[W])", "(;SZ[9];B[cc];PL[B])", "(;SZ[9]AB[cc]AW[gg];W[aa]MN[40])"]
    {
        let (_, folder) = thread(file, NEW);
        for form in ["", "--sgf"] {
            let [before, after] =
                [imported(file), imported(folder.run(&format!("export 1 --db db {form}"), "").out)];
            for key in ["version", "to_move", "first_round", "setup", "rounds"] {
                assert_eq!(after[key], before[key], "{key} of {file} {form}");
            }
        }
    }
    assert_eq!(imported("(;SZ[9]AB[cc]AW[gg];W[aa]MN[40])")["first_round"], 40);
}

#[test]
fn a_file_with_edits_can_start_from_its_position() {
    let run = Folder::new().run("import - --from-position", "(;SZ[9];B[cc];AB[ee];W[gg])");
    let record: Value = serde_json::from_str(&run.out).unwrap();
    assert_eq!(record["setup"], json!({"C7": ["black"], "E5": ["black"]}));
    assert_eq!((&record["first_round"], &record["rounds"]), (&json!(2), &json!([{"white": "G3"}])));
}

#[test]
fn json_reads_the_same_in_any_letter_case() {
    let record = json!({
        "version": 2, "board": {"width": 5, "height": 5}, "seats": ["black", "white"], "to_move": "white",
        "setup": {"A1": ["white"]}, "first_round": 3, "rounds": [{"black": "pass"}, {"white": "c3"}],
        "settings": {"komi": "2.5", "rules": "classic"}, "result": {"reason": "count", "dead": ["a1"]},
    });
    let lower = imported(record.to_string());
    assert_eq!(
        (&lower["result"]["dead"], &lower["settings"]["komi"]),
        (&json!(["A1"]), &json!("2.5"))
    );
    assert_eq!(imported(record.to_string().to_uppercase()), lower);
    assert!(
        refusal(&record.to_string().replace("\"seats\"", "\"Rounds\": [], \"seats\""))
            .contains("duplicate")
    );
}
