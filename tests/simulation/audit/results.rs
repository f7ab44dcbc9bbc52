//! Each result is explained, and the record replays to it.

use std::cmp::Ordering;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::Checked;
use crate::board::{Board, Moves, Play, Point};
use crate::story::{DIAGRAM, Ending, Fact, Game, GameHistory, Stage, Step, scan};

/// No suicide, and no position twice.
pub(super) fn is_legal_turn(game: &Game, play: Play) -> bool {
    let mut after = game.board().clone();
    let captures = after.resolve(&[(game.seat_to_move().clone(), play)].into());
    let is_sound = captures.new.is_empty() && game.times_stood(&after) == 0;
    play == Play::Pass || (game.board().allows(play) && is_sound)
}

pub fn posts_agree_with_the_rules(history: &GameHistory) -> Checked {
    let mut passes = Vec::new();
    for (index, step) in history.steps.iter().enumerate() {
        let game = &step.before;
        let should_stop = match &step.fact {
            Fact::Resolved { moves, .. } => {
                let after = explained(step, game, moves)?;
                game.times_stood(&after) + 1 >= history.setting("repeats")
            }
            Fact::Turn { play, .. } => {
                require!(is_legal_turn(game, *play), step, "that move is illegal");
                explained(step, game, &[(game.seat_to_move().clone(), *play)].into())?;
                let in_a_row =
                    if *play == Play::Pass { passes.last().unwrap_or(&0) + 1 } else { 0 };
                passes.push(in_a_row);
                in_a_row >= 2
            }
            Fact::Amended { moves, .. } => {
                let mut then = game.clone();
                then.rounds.pop();
                let after = explained(step, &then, moves)?;
                if let (true, Some(&play)) = (game.is_classic, moves.values().next()) {
                    require!(is_legal_turn(&then, play), step, "that move was illegal");
                    passes.pop();
                    passes.push(if play == Play::Pass {
                        passes.last().unwrap_or(&0) + 1
                    } else {
                        0
                    });
                    passes.last() >= Some(&2)
                } else {
                    then.times_stood(&after) + 1 >= history.setting("repeats")
                }
            }
            Fact::Undone(Some(round)) => {
                passes.truncate(round - 1);
                continue;
            }
            Fact::Undone(None) | Fact::PlayOn { .. } => {
                passes.last_mut().into_iter().for_each(|in_a_row| *in_a_row = 0);
                continue;
            }
            _ => continue,
        };
        let next = history.steps[index + 1..]
            .iter()
            .find(|it| !matches!(it.fact, Fact::TieDeclined | Fact::ProposalDropped));
        let stops = next.is_some_and(|next| next.fact == Fact::Stopped);
        require!(stops == should_stop, step, "play should stop: {should_stop}");
    }
    Ok(())
}

/// Checks the collisions, captures and diagram of a round's post, and gives the board after it.
fn explained(step: &Step, before: &Game, moves: &Moves) -> Result<Board, String> {
    let mut board = before.board().clone();
    require!(moves.values().all(|&play| board.allows(play)), step, "a point was taken");
    let captures = board.resolve(moves);
    // An amendment shows the board as it was, and then as it is.
    let parts: Vec<&str> = step.post.text.split(DIAGRAM).collect();
    let (prose, diagram) = (parts[0], parts[parts.len() - 1]);

    let points: Vec<Point> = moves.values().filter_map(|play| play.point()).collect();
    let is_shared = |point: &Point| points.iter().filter(|&it| it == point).count() > 1;
    let collisions: BTreeSet<Point> = points.iter().copied().filter(is_shared).collect();
    let told =
        prose.lines().filter_map(|line| Point::read(scan::<1>(line, "Collision at {}:")?[0]));
    require!(collisions == told.collect(), step, "the collisions were {collisions:?}");

    let first = match prose.lines().find_map(|line| line.split_once(" and captures ")) {
        Some((_, taken)) => taken.into(),
        None => chains_after(prose, "Captured: "),
    };
    let mut steps = [captures.old, captures.new];
    steps.sort_by_key(BTreeSet::is_empty);
    for (list, removed) in [first, chains_after(prose, "Then captured")].into_iter().zip(steps) {
        let named: BTreeSet<Point> = Point::all_in(&list).collect();
        let is_cut_short = prose.contains(" more") && named.is_subset(&removed);
        require!(named == removed || is_cut_short, step, "the captures were {removed:?}");
    }

    require!(board.is_drawn_in(diagram), step, "the board is {}", board.symbols());
    Ok(board)
}

/// The first sentence of each line that starts so.
fn chains_after(prose: &str, heading: &str) -> String {
    let lines = prose.lines().filter(|line| line.starts_with(heading));
    lines.filter_map(|line| line.split('.').next()).collect::<Vec<_>>().join("\n")
}

/// Every record holds the rounds that had been posted by then, and no others, and their result.
pub fn records_replay(history: &GameHistory) -> Checked {
    let mut last_ending = None;
    for step in &history.steps {
        match &step.fact {
            Fact::Ended(ending) => last_ending = Some(ending),
            Fact::Record(record) => {
                let written =
                    |(seat, play): (&String, &Play)| (seat.clone(), json!(format!("{play:?}")));
                let rounds = step.before.rounds.iter();
                let posted: Value =
                    rounds.map(|it| Value::from_iter(it.moves.iter().map(written))).collect();
                require!(record["rounds"] == posted, step, "the rounds were {posted}");
                match last_ending.filter(|_| step.before.stage == Stage::Over) {
                    Some(ending) => result_follows(history, step, &record["result"], ending)?,
                    None => require!(record["result"].is_null(), step, "the game isn't over"),
                }
            }
            _ => {}
        }
    }
    Ok(())
}

fn result_follows(history: &GameHistory, step: &Step, result: &Value, ending: &Ending) -> Checked {
    let agrees = result["winner"] == json!(ending.winner) && result["reason"] == ending.reason;
    require!(agrees, step, "the thread was told {ending:?}");
    if ending.reason != "count" {
        return Ok(());
    }
    let mut board = step.before.board().clone();
    board.remove(&Point::all_in(&result["dead"].to_string()).collect());
    let black = board.score("black") as f64;
    let white = board.score("white") as f64 + history.setting::<f64>("komi");
    let winner = match black.total_cmp(&white) {
        Ordering::Greater => Some("black"),
        Ordering::Less => Some("white"),
        Ordering::Equal => None,
    };
    let is_right = result["score"] == json!({"black": black, "white": white});
    require!(is_right && ending.winner.as_deref() == winner, step, "it is {black} to {white}");
    Ok(())
}
