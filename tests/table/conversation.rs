//! How well private messages are understood, measured on the files in `tests/data/conversation/`.
//!
//! `MESSAGES=file.tsv cargo test --test table conversation -- --nocapture` measures another file.

use std::fs;
use std::path::{Path, PathBuf};

use crate::script::{FOUR, Said, Session, play};

/// For each topic, the words of which a fitting answer has one.
const FITTING: &[(&str, &str)] = &[
    ("deadline", "is open until"),
    ("my-move", "Your move is C3"),
    ("my-colours", "You play black-red"),
    ("my-team", "On your team: bob"),
    ("who-moved", "waiting · bob"),
    ("board", "the position after round 1"),
    ("score", "As the board stands"),
    ("why", "has been captured|Why "),
    (
        "rule",
        "The rules of|Moves.|Points are|Colours.|Collisions.|Captures.|Ko and|Counting.|Missing a|Secrecy.|Substitutes.",
    ),
    ("away", "More time."),
    ("leaving", "Leaving."),
    ("reminders", "Reminders"),
    ("help", "I referee|I am a bot|Fractional Go is"),
    ("greeting", "Hello!"),
    ("thanks", "You're welcome|good luck|All right|Hello!"),
];
const SHRUG: &str = "I don't know the answer";

#[derive(Default)]
struct Score {
    moves: usize,
    at_once: usize,
    after_yes: usize,
    questions: usize,
    answered: usize,
    remarks: usize,
    misread: Vec<String>,
    missed: Vec<String>,
}

/// What ann's move is now, as its label would be written.
async fn standing(session: &mut Session) -> String {
    let status = session.enter("ann> status").await.remove(0).text;
    match status.split_once("Your move is ") {
        Some((_, rest)) => rest.split('.').next().unwrap().to_owned(),
        None if status.contains("You have no move yet") => "withdraw".to_owned(),
        None => "no seat".to_owned(),
    }
}

fn fits(said: &[Said], label: &str) -> bool {
    let words = label
        .strip_prefix("answer:")
        .map(|topic| FITTING.iter().find(|it| it.0 == topic).unwrap().1);
    said.len() == 1
        && said[0].kind != "refused"
        && !said[0].text.contains(SHRUG)
        && words.is_none_or(|words| words.split('|').any(|it| said[0].text.contains(it)))
}

async fn measure(file: &Path) -> Score {
    let start = format!("mod: !new {FOUR}\nbob> K10\ncy> Q16\nwait 48h");
    let (mut session, mut score) = (play(&start).await, Score::default());
    let cases = fs::read_to_string(file).unwrap();
    for (message, label) in
        cases.lines().filter(|it| !it.starts_with("# ")).filter_map(|it| it.rsplit_once('\t'))
    {
        session.enter("ann> C3").await;
        let said = session.enter(&format!("ann> {message}")).await;
        let reply = said.first().map_or("", |it| it.text.lines().next().unwrap_or_default());
        let line = format!("{message} [{label}] => {}", reply.chars().take(70).collect::<String>());
        let (now, is_question) = (standing(&mut session).await, label.starts_with("answer"));
        let is_move = !is_question && label != "keep";
        let is_private = said.iter().all(|it| it.to == "@ann");
        if !is_private || now != "C3" && (now != label || !is_move) {
            score.misread.push(line.clone());
            session = play(&start).await;
        }
        score.moves += usize::from(is_move);
        score.questions += usize::from(is_question);
        score.remarks += usize::from(label == "keep");
        if is_move && now == label {
            score.at_once += 1;
        } else if is_move {
            session.enter("ann> yes").await;
            match standing(&mut session).await == label {
                true => score.after_yes += 1,
                false => score.missed.push(line),
            }
        } else if is_question && fits(&said, label) {
            score.answered += 1;
        } else if is_question {
            score.missed.push(line);
        }
    }
    score
}

#[tokio::test]
async fn none_is_misread_and_nearly_all_are_understood() {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/conversation");
    let mut files: Vec<PathBuf> = match std::env::var_os("MESSAGES") {
        Some(file) => vec![file.into()],
        None => fs::read_dir(folder).unwrap().map(|it| it.unwrap().path()).collect(),
    };
    files.sort();
    let mut all_met = !files.is_empty();
    for file in files {
        let it = measure(&file).await;
        println!(
            "{}: of {} moves, {} were taken at once and {} after a yes; {} of {} questions were answered; {} remarks\nmisread: {:#?}\nmissed: {:#?}",
            file.file_name().unwrap().display(),
            it.moves,
            it.at_once,
            it.after_yes,
            it.answered,
            it.questions,
            it.remarks,
            it.misread,
            it.missed
        );
        all_met &= it.misread.is_empty()
            && (it.at_once + it.after_yes) * 100 >= it.moves * 95
            && it.at_once * 2 >= it.moves
            && it.answered * 100 >= it.questions * 90;
    }
    assert!(all_met, "a target was missed");
}
