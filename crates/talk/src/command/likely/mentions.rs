//! Each move that a message mentions, and how it is spoken of.

use super::pieces::{Clause, Piece};
use crate::command::certain::{SLANG, fits_a_move};
use crate::command::words::filler::is_filler;
use crate::command::words::is_listed;
use rules::{Move, PointError};

/// These can stand between a point and the word that turns it down: "don't want to play at D4".
const BETWEEN: &str =
    "play playing at on my move the a do go going with want wanna pick stone put me about to";
const NEGATIONS: &str = "not dont never wont cant avoid except nicht kein не";
const TAKING_BACK: &str = "withdraw cancel delete remove undo retract revoke rescind scrap scratch \
    erase clear unsubmit discard void back forget ignore disregard nevermind mind nvm unplay \
    annul strike pull";
const REPLACING: &str = "of than from over was replace replaces replacing change swap switch no \
    statt anstatt de вместо said typed wrote sent";
const CORRECTING: &str = "meant mean actually wait rather instead correction make better prefer";
const PASSING: &str = "pass passing passes passe paso passo passen пас skip skipping abstain";

#[derive(Clone, Copy, PartialEq)]
pub enum Role {
    /// Put forward as the move, with a weight for how strongly.
    Offered(u8),
    /// Perhaps the move that another replaces.
    Replaced,
    TakenBack,
    Denied,
}

#[derive(Clone, Copy)]
pub struct Mention {
    pub play: Result<Move, PointError>,
    pub role: Role,
    /// The index of the mention's clause.
    pub clause: usize,
}

pub fn mentions(clauses: &[Clause]) -> Vec<Mention> {
    let (mut found, mut corrects) = (Vec::new(), false);
    for (index, clause) in clauses.iter().enumerate() {
        let is_alone = clause.words().all(fits_a_move);
        for (at, piece) in clause.pieces.iter().enumerate() {
            let (before, after) = (&clause.pieces[..at], &clause.pieces[at + 1..]);
            let (play, role) = match piece {
                Piece::StruckOut(point) => (Ok(Move::Play(*point)), Role::TakenBack),
                Piece::Point(Ok(point)) if is_slang(&point.to_string(), before, after) => continue,
                Piece::Point(point) => {
                    (point.map(Move::Play), role(before, after, is_alone, corrects))
                }
                Piece::Word(word) if is_pass(word, before, after) => {
                    (Ok(Move::Pass), role(before, after, is_alone, corrects))
                }
                Piece::Word(word) => {
                    corrects |= !found.is_empty() && is_listed(CORRECTING, word);
                    continue;
                }
            };
            found.push(Mention { play, role, clause: index });
        }
    }
    found
}

/// `corrects` is set if a word such as "actually" has come since an earlier mention.
fn role(before: &[Piece], after: &[Piece], is_alone: bool, corrects: bool) -> Role {
    let mut earlier = before.iter().rev().map(Piece::word);
    let governing = earlier.find(|word| !is_listed(BETWEEN, word)).unwrap_or_default();
    let last = before.last().map(Piece::word).unwrap_or_default();
    let is_invited =
        before.windows(2).any(|pair| [pair[0].word(), pair[1].word()] == ["why", "not"]);
    let leads_on =
        matches!(after, [link, Piece::Point(_), ..] if is_listed("to for with", link.word()));
    let is_taken_back = before.iter().rev().take(3).any(|it| it.word() == "take")
        && after.first().is_some_and(|it| is_listed("back off", it.word()));
    if is_listed(NEGATIONS, governing) && !is_invited {
        Role::Denied
    } else if is_listed(TAKING_BACK, governing) && last != "to" || is_taken_back {
        Role::TakenBack
    } else if leads_on || is_listed(REPLACING, governing) && last != "to" {
        Role::Replaced
    } else {
        let is_first = !before.iter().rev().take(4).any(|it| matches!(it, Piece::Point(_)));
        let is_led_to = before.is_empty() || fits_a_move(last) && last != "the";
        let is_own =
            before.iter().rev().take(6).any(|it| is_listed("i ill im id my me lets", it.word()));
        let marks = [is_alone, is_first, is_led_to, is_own].into_iter().filter(|&it| it).count();
        Role::Offered(marks as u8 + if corrects { 3 } else { 0 })
    }
}

/// "b4 I forget", "thanks m8".
fn is_slang(name: &str, before: &[Piece], after: &[Piece]) -> bool {
    let leads_on = after.first().is_some_and(|next| is_listed("i you u we the it", next.word()));
    name == "B4" && leads_on
        || is_listed(SLANG, name)
            && before.last().is_some_and(|it| is_listed("thanks thx cheers ty gg", it.word()))
}

fn is_pass(word: &str, before: &[Piece], after: &[Piece]) -> bool {
    let next = |ahead: usize| after.get(ahead).map(Piece::word).unwrap_or_default();
    let is_turn = |word: &str| is_listed("round turn move time one", word);
    let says =
        |wanted: &str| before.iter().chain(after).take(20).any(|it| is_listed(wanted, it.word()));
    let has_object = match (next(0), next(1), next(2)) {
        ("on", "this" | "my", what) | ("this" | "my" | "the", what, _) => {
            !is_turn(what) && !what.is_empty()
        }
        ("it", "is", _) => false,
        (next, _, _) => is_listed("on it that by through along a your", next),
    };
    // "past" and "mass" are one typo from "pass", so a typo counts only among harmless words.
    let is_slip = || {
        (3..=5).contains(&word.len())
            && strsim::osa_distance(word, "pass") == 1
            && before.iter().chain(after).all(|it| fits_a_move(it.word()))
    };
    let plays_nothing = match word {
        "no" => is_listed("move stone play", next(0)),
        "nothing" | "nowhere" => says("play playing do this me"),
        "sit" | "sitting" => says("out"),
        "not" | "wont" => {
            is_listed("play playing move moving place placing", next(0))
                && is_listed("this a any anything", next(1))
        }
        _ => false,
    };
    (is_listed(PASSING, word) || !is_filler(word) && is_slip()) && !has_object || plays_nothing
}

/// Whether a clause asks in its own words for the move to be taken back.
pub fn withdraws(clause: &Clause) -> bool {
    let says = |wanted: &str| clause.words().any(|word| is_listed(wanted, word));
    let is_verb = |word: &str| {
        is_listed(TAKING_BACK, word) && !is_listed("back mind", word)
            || word.len() > 5
                && ["withdraw", "withdrawing", "withdrawal"]
                    .iter()
                    .any(|it| strsim::osa_distance(word, it) <= 2)
    };
    let has_verb = clause.words().any(is_verb)
        || says("take taking") && says("back off away")
        || says("never") && says("mind");
    let has_object = says("move stone it that this one message submission last previous sent");
    let is_alone = !says("forget")
        && clause
            .words()
            .all(|it| fits_a_move(it) || is_verb(it) || is_listed("never mind back", it));
    has_verb
        && (has_object || is_alone)
        && !says("dont not from game account data if")
        && !clause.pieces.windows(2).any(|it| [it[0].word(), it[1].word()] == ["i", "forget"])
        && clause.words().skip_while(|word| !is_verb(word)).nth(1) != Some("me")
}
