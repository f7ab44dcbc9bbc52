//! A restore is owned up to. The other checks see the games without the posts that it undid.

use super::Checked;
use crate::story::{GameHistory, Story};
use crate::transcript::{Audience, Trouble};

/// Each game that was under way at the backup says so in its thread, and to each of its players.
pub fn a_restore_is_told(story: &Story, history: &GameHistory) -> Checked {
    for restore in story.transcript.times_of(|it| *it == Trouble::Restore) {
        let next = history.steps.iter().find(|step| step.at > restore.start);
        let Some(step) = next.filter(|step| step.before.is_under_way()) else { continue };
        let was_said = |to: Audience, words: &str| {
            story.pages.iter().any(|page| page.post.to == to && page.post.text.contains(words))
        };
        let thread = Audience::Thread(step.before.thread.clone());
        require!(was_said(thread, "has restored a backup"), step, "the thread wasn't told");
        let words = format!("has put game {} back", history.end.number);
        for name in step.before.people() {
            require!(was_said(Audience::Person(name.clone()), &words), step, "{name} wasn't told");
        }
    }
    Ok(())
}
