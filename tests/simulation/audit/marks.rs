//! No timer chooses a winner against marks that nobody opposed, nor by marks that were unannounced.

use std::collections::BTreeSet;

use super::Checked;
use super::votes::{ACCEPT, PLAY_ON};
use crate::board::{Point, rival_of};
use crate::story::{Countdown, Fact, Stage, Story, game_named};
use crate::transcript::Audience;

/// What was said in one counting.
#[derive(Default)]
struct Counting<'s> {
    dead: BTreeSet<Point>,
    /// The teams that have ever unmarked a stone of their own, or voted to play on.
    objected: BTreeSet<&'s str>,
    /// Each player's vote, as it stands.
    votes: BTreeSet<(&'s str, &'s str)>,
}

impl<'s> Counting<'s> {
    /// Nothing if a list of marks was cut short.
    fn of(phase: &Countdown<'s>) -> Option<Counting<'s>> {
        let mut it = Counting::default();
        for step in phase.during {
            let game = &step.before;
            match &step.fact {
                Fact::Marked { by, is_dead, stones } => {
                    let stones = stones.as_ref()?;
                    it.votes.retain(|&(_, motion)| motion != ACCEPT);
                    it.dead.retain(|stone| !stones.contains(stone));
                    it.dead.extend(stones.iter().filter(|_| *is_dead));
                    let is_own = |team: &&str| stones.iter().any(|&it| game.board().has(it, team));
                    it.objected.extend(game.team_of(by).filter(|team| !is_dead && is_own(team)));
                }
                Fact::Voted { by, motion } if [ACCEPT, PLAY_ON].contains(&motion.as_str()) => {
                    it.votes.retain(|(voter, _)| voter != by);
                    it.votes.insert((by, motion));
                    it.objected.extend(game.team_of(by).filter(|_| motion == PLAY_ON));
                }
                Fact::Unvoted { by, motions } => {
                    it.votes.retain(|(voter, motion)| voter != by || !motions.contains(motion));
                }
                Fact::Reseated(..) => it.votes.clear(),
                _ => {}
            }
        }
        Some(it)
    }
}

pub fn no_timer_overrules_unopposed_marks(story: &Story, phase: &Countdown) -> Checked {
    let (history, game, step) = (phase.history, phase.game(), phase.closing);
    let is_timed_out = game.stage == Stage::Counting && phase.expired();
    let (Fact::Ended(ending), Some(counting), true) =
        (&step.fact, Counting::of(phase), is_timed_out)
    else {
        return Ok(());
    };
    // Its players chose that marks count only if all accept them.
    if history.has_setting("marks", "all") {
        return Ok(());
    }
    let winner =
        |dead: &BTreeSet<Point>| game.board().winner_without(dead, history.setting("komi"));
    let (by_marks, as_it_stands) = (winner(&counting.dead), winner(&BTreeSet::new()));
    let (actual, dead) = (ending.winner.as_deref(), &counting.dead);
    // The team that does worse by the marks, if they decide anything.
    let Some(loser) = by_marks.map(rival_of).or(as_it_stands).filter(|_| by_marks != as_it_stands)
    else {
        require!(actual == by_marks, step, "{by_marks:?} wins with or without {dead:?}");
        return Ok(());
    };
    if actual != by_marks {
        let is_losers = |stone: &Point| game.board().has(*stone, loser);
        let others = BTreeSet::from_iter(dead.iter().copied().filter(|it| !is_losers(it)));
        let both_objected = counting.objected.contains(rival_of(loser));
        let is_right = actual == winner(&others) || both_objected && actual == as_it_stands;
        require!(is_right, step, "{actual:?} doesn't win if the opposed stones count");
        require!(counting.objected.contains(loser), step, "{loser} never opposed {dead:?}");
        require!(phase.has(|it| *it == Fact::RefereeNeeded), step, "no referee was called");
        return Ok(());
    }

    let people = game.people_of(loser);
    let has_voted = |motion| people.iter().any(|it| counting.votes.contains(&(it, motion)));
    require!(!has_voted(PLAY_ON), step, "{loser} opposed the marks");
    let warnings = Vec::from_iter(phase.during.iter().filter(|it| it.fact == Fact::Warned));
    let is_told = |name: &str, at| {
        story.pages.iter().filter(|page| page.at == at).map(|page| page.post).any(|post| {
            (post.to == Audience::Person(name.into()) && post.text.contains("about to be decided"))
                && game_named(&post.text) == Some(game.number)
        })
    };
    let was_warned = warnings
        .iter()
        .any(|it| it.before.people_of(loser).iter().all(|name| is_told(name, it.at)));
    let is_excused = people.is_empty() || has_voted(ACCEPT);
    require!(was_warned || is_excused, step, "{loser} lost by its silence, and wasn't warned");
    Ok(())
}
