//! Nothing waits for ever, and no round is played without its players.

use super::Checked;
use crate::story::{Fact, GameHistory, Stage, Story, game_named};
use crate::transcript::Audience;

/// Once everyone has fallen silent, moderators too, each game comes to an end by itself.
pub fn the_game_ends(history: &GameHistory) -> Checked {
    let last = history.steps.iter().rfind(|it| it.fact.restarts_clock()).expect("it has begun");
    require!(history.end.stage == Stage::Over, last, "the game never got beyond this");
    Ok(())
}

/// A round that every seat missed is extended once. Then the game pauses and the moderators are
/// told, and only from there does it become void.
pub fn missed_rounds_are_not_played(story: &Story, history: &GameHistory) -> Checked {
    for countdown in history.countdowns().iter().filter(|it| it.expired()) {
        let (opening, step) = (&countdown.opening.fact, countdown.closing);
        let was_extended = matches!(opening, Fact::NobodyMoved | Fact::Restarted);
        match &step.fact {
            Fact::Resolved { moves, .. } => require!(!moves.is_empty(), step, "nobody had moved"),
            Fact::NobodyMoved => {
                require!(opening.is_turning_point(), step, "it had been extended before");
            }
            Fact::Idle => {
                require!(was_extended, step, "it hadn't been extended");
                let mut then = story.pages.iter().filter(|it| it.at == step.at).map(|it| it.post);
                let number = Some(history.end.number);
                let is_told =
                    then.any(|it| it.to == Audience::Moderators && game_named(&it.text) == number);
                require!(is_told, step, "the moderators weren't told");
            }
            Fact::Ended(ending) if step.before.stage == Stage::Playing && !countdown.is_turn() => {
                let is_right = *opening == Fact::Idle && ending.reason == "void";
                require!(is_right, step, "a timer ends a round's game only as void, after a pause");
            }
            _ => {}
        }
    }
    Ok(())
}
