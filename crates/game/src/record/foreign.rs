//! Other servers' formats, which aren't read, but are named so that people know what to do.

use super::RecordError;

/// The refusal for a file in such a format, if it is in one.
pub(super) fn refusal(text: &str) -> Option<RecordError> {
    let format = if text.starts_with("\\HS") || text.contains("\\[GAMEBLACKNAME=") {
        "a GIB file, from Tygem"
    } else if text.get(..8).is_some_and(|it| it.eq_ignore_ascii_case("[Header]")) {
        "a UGF file, from Pandanet"
    } else if text.lines().take(20).any(is_ngf_move) {
        "an NGF file, from WBaduk"
    } else if is_ogs(text) {
        "OGS's JSON"
    } else {
        return None;
    };
    Some(RecordError::whole(format!(
        "it is {format}, which can't be read here. Get the game as SGF, from that server or by \
         saving it from a Go program"
    )))
}

/// Such as `PMABBQEEQ`: the move's number in two letters, its colour, and its point both ways round.
fn is_ngf_move(line: &str) -> bool {
    let is_capitals = line.trim().bytes().all(|it| it.is_ascii_uppercase());
    is_capitals && matches!(line.trim().as_bytes(), [b'P', b'M', _, _, b'B' | b'W', _, _, _, _])
}

fn is_ogs(text: &str) -> bool {
    let has = |key: &str| text.contains(&format!("\"{key}\""));
    text.starts_with('{')
        && !has("seats")
        && has("moves")
        && ["gamedata", "game_id", "initial_player"].into_iter().any(has)
}
