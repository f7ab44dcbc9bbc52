//! The checks. Each works from the transcript alone, and stops at the first breach that it finds.

/// Returns a [`Breach`] at a step or a page, unless something holds.
macro_rules! require {
    ($holds:expr, $at:expr, $($why:tt)+) => {
        if !$holds {
            return Err(format!("{}\nat {:?}: {}", format_args!($($why)+), $at.at, $at.post));
        }
    };
}

mod club;
mod confirmed;
mod once;
mod ratings;
mod results;
mod secrecy;
mod time;
mod votes;

pub use secrecy::twin_shows_the_same;

use crate::story::Story;

/// What went wrong, and the post that shows it.
type Breach = String;
type Checked = Result<(), Breach>;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Promise {
    NoConfirmedMoveIsLost,
    NoSecretShows,
    EachRoundResolvesOnce,
    ResultsAreExplained,
    DowntimeCostsNothing,
    ClubKeepsItsRules,
}

pub fn audit(story: &Story) -> Vec<(Promise, Breach)> {
    use Promise::*;
    let mut findings = vec![
        (NoSecretShows, secrecy::calls_give_nothing_away(story)),
        (EachRoundResolvesOnce, once::each_post_appears_once(story)),
        (ClubKeepsItsRules, club::vacations_keep_to_the_allowance(story)),
        (ClubKeepsItsRules, club::waiting_lists_start_fair_games(story)),
        (ClubKeepsItsRules, club::calls_stay_listed(story)),
        (ClubKeepsItsRules, ratings::ratings_follow_from_results(story)),
    ];
    for tale in &story.games {
        findings.extend([
            (NoConfirmedMoveIsLost, confirmed::confirmed_moves_are_played(tale)),
            (EachRoundResolvesOnce, once::rounds_come_in_order(tale)),
            (ResultsAreExplained, results::posts_agree_with_the_rules(tale)),
            (ResultsAreExplained, results::records_replay(tale)),
            (ResultsAreExplained, votes::decisions_have_authority(tale)),
        ]);
        for spell in tale.spells() {
            findings.extend([
                (EachRoundResolvesOnce, once::the_last_move_sent_counts(&spell)),
                (EachRoundResolvesOnce, once::turns_are_taken_as_sent(&spell)),
                (DowntimeCostsNothing, time::nobody_is_short_of_time(&spell)),
                (DowntimeCostsNothing, time::no_time_counts_twice(&spell)),
                (DowntimeCostsNothing, time::deadlines_come(&spell)),
                (ClubKeepsItsRules, time::clocks_add_up(&spell)),
            ]);
        }
    }
    findings.into_iter().filter_map(|(promise, checked)| Some((promise, checked.err()?))).collect()
}
