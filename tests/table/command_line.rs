use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Write};

use game::record::Record;
use rules::{Colour, Seat, Team};
use serde_json::{Value, json};

use crate::program::Folder;
use crate::script::{FOUR, START};

fn lines(text: &str) -> Vec<Value> {
    text.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn the_example_game_plays_to_its_end_and_its_record_replays() {
    let folder = Folder::new();
    let run = folder
        .run("local --json --db game.db --out pictures", include_str!("../../examples/game.txt"));
    assert!(run.ok, "{}", run.err);
    let said = lines(&run.out);
    let of_kind = |kind: &'static str| said.iter().filter(move |it| it["kind"] == kind);
    assert_eq!(of_kind("round").count(), 7);
    assert_eq!(of_kind("refused").count(), 1);
    for post in of_kind("round").chain(of_kind("game_over")) {
        assert_eq!(post["to"], "#table");
        assert!(folder.read(post["files"][0].as_str().unwrap()).starts_with(b"\x89PNG"));
    }
    assert!(
        of_kind("accepted").filter(|it| it["to"] != "#table").all(|it| it["files"][0].is_string())
    );
    assert!(folder.read("pictures/game-1.gif").starts_with(b"GIF89a"));

    let record = folder.run("export 1 --db game.db", "").out;
    assert_eq!(record.as_bytes(), folder.read("pictures/game-1.json"));
    let exported: Value = serde_json::from_str(&record).unwrap();
    assert_eq!(
        (&exported["state"], &exported["result"]["winner"]),
        (&json!("over"), &json!("black"))
    );
    let replayed = lines(
        &folder.run("replay pictures/game-1.json --json --png last.png --gif all.gif", "").out,
    );
    assert_eq!(
        replayed[0]["rounds"][3],
        json!({"removed_old": ["E5"], "removed_new": [], "repeats": null})
    );
    assert_eq!(replayed[0]["rounds"][6]["repeats"], 6);
    assert_eq!(replayed[0]["stones"]["C3"], json!(["black", "red"]));
    assert!(
        folder.read("last.png").starts_with(b"\x89PNG")
            && folder.read("all.gif").starts_with(b"GIF")
    );
    let story = folder.run("replay pictures/game-1.json", "").out;
    assert!(
        story.contains("the blue chain at E5") && story.contains("at B2, Black leads by 1 point"),
        "{story}"
    );
}

#[test]
fn each_line_is_answered_before_the_next_is_read() {
    let folder = Folder::new();
    let mut child = folder.spawn("local --json");
    let (mut input, mut output) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, kind) in [("ann: !new", "lobby"), ("bob> D4", "refused")] {
        writeln!(input, "{line}").unwrap();
        assert_eq!(lines(&output.next().unwrap().unwrap())[0]["kind"], kind);
    }
    drop(input);
    assert!(child.wait().unwrap().success());
    assert_eq!(
        std::fs::read_dir(folder.path("")).unwrap().count(),
        0,
        "nothing is kept without --db"
    );
}

#[test]
fn a_database_goes_on_where_it_stopped() {
    let folder = Folder::new();
    folder.table("a.db", &format!("mod: !new {FOUR}\nann> D4\nwait 47h"));
    let exported = folder.run("export 1 --db a.db", "").out;
    assert!(exported.contains(r#""deadline": "2027-01-03T00:00:00Z""#) && !exported.contains("D4"));

    let earlier_clock = folder.table("a.db", "wait 1h");
    assert!(earlier_clock[0].kind == "round" && earlier_clock[0].text.contains("D4"));
    let later_clock = folder.run("local --json --db a.db --clock 2027-01-04T00:00:00Z", "").out;
    assert!(
        later_clock.contains("24 hours") && later_clock.contains("2027-01-06 00:00"),
        "{later_clock}"
    );
}

#[test]
fn a_bad_line_is_named_and_the_rest_are_played() {
    let input = b"\xef\xbb\xbf# a comment\r\n\r\nwhat\nwait soon\nann: !help \xff\nann: !games\r\n";
    let run = Folder::new().run(&format!("local --json --clock {START}"), input);
    assert!(!run.ok && run.err.contains("line 3") && run.err.contains("line 4"), "{run:?}");
    assert_eq!(lines(&run.out).len(), 2);
}

#[test]
fn replay_reports_a_bad_file_and_goes_on() {
    let folder = Folder::new();
    let ko = include_str!("../data/ko.json");
    folder.write("good.json", ko);
    folder.write("bad.json", ko.replace("[]", r#"[{}, {"white-red": "B2"}]"#));
    let run = folder.run("replay --json good.json bad.json good.json", "");
    assert!(
        !run.ok && run.err.contains("bad.json: round 2, seat white-red: B2 already has a stone")
    );
    assert_eq!(lines(&run.out).len(), 2);
}

#[test]
fn an_ordinary_game_exports_as_sgf_that_replays_to_the_same_board() {
    let folder = Folder::new();
    folder.table("a.db", "mod: !new 5x4 classic black @a]n\\n white @bob\na]n\\n> A2\nbob> A1\na]n\\n> B1\nbob> pass");
    let sgf = folder.run("export 1 --sgf --db a.db", "").out;
    assert!(sgf.contains(r"SZ[5:4]") && sgf.contains(r"PB[a\]n\\n]"), "{sgf}");
    folder.write("game.sgf", sgf);
    folder.write("game.json", folder.run("export 1 --db a.db", "").out);
    let both = lines(&folder.run("replay --json game.sgf game.json", "").out);
    assert_eq!(both[0], both[1]);
    assert_eq!(both[0]["stones"], json!({"A2": ["black"], "B1": ["black"]}));
}

#[test]
fn the_largest_game_exports_within_the_size_limit_and_replays() {
    let of = |team| Colour::seconds().filter_map(move |colour| Seat::new(team, colour));
    let seats: Vec<Seat> = Team::BOTH.into_iter().flat_map(of).collect();
    // A pass takes more room than any point.
    let round: BTreeMap<Seat, &str> = seats.iter().map(|&seat| (seat, "pass")).collect();
    let rounds = vec![round; Record::MAX_ROUNDS - 1];
    let board = json!({"width": 25, "height": 25});
    let folder = Folder::new();
    let record = json!({"version": 1, "board": board, "seats": seats, "rounds": rounds});
    folder.write("long.json", record.to_string());
    let team = |team: &str| (0..10).map(|n| format!("@{team}{n} ")).collect::<String>();
    let new = format!("mod: !new black {}white {}attach:long.json", team("b"), team("w"));
    folder.table("a.db", &format!("{new}\nb0> Z25\nwait 48h"));

    let exported = folder.run("export 1 --db a.db", "").out;
    // Rounds that were played here would each have a time as well.
    let times = Record::MAX_ROUNDS * r#""2027-01-01T00:00:00.000Z","#.len();
    assert!(exported.len() + times < 4 << 20, "{}", exported.len());
    let replay = Record::read(exported.as_bytes()).unwrap().replay().unwrap();
    assert_eq!((replay.rounds().len(), replay.position().stones().count()), (5000, 1));
}

#[test]
fn errors_name_the_cause_and_the_mend() {
    let folder = Folder::new();
    folder.table("a.db", "ann: !new");
    folder.write("empty.db", "");
    folder.write("notes.txt", "not a database, and long enough to be sure of that ".repeat(20));
    for (arguments, words) in [
        ("run", "run: arbiter setup"),
        ("run --config none.toml", "can't read the config file none.toml"),
        ("check", "Run `arbiter setup`, or set DISCORD_TOKEN"),
        ("check --health", "Add [http]"),
        ("export 1", "there is no database at arbiter.db"),
        ("export 2 --db a.db", "has no game 2"),
        ("export 1 --db a.db --sgf", "only ordinary Go"),
        ("replay none.json", "can't read none.json"),
        ("replay notes.txt", "neither a JSON record"),
        ("local --clock tomorrow", "2027-01-01T00:00:00Z"),
        ("local --db none/a.db", "folder exists"),
        ("local --db notes.txt", "no SQLite file"),
        ("backup b.db --db empty.db", "there is no database"),
        ("backup a.db --db a.db", "already exists"),
    ] {
        let error = folder.error(arguments);
        assert!(error.contains(words), "{arguments}: {error}");
    }
    assert!(!folder.path("arbiter.db").exists());
}
