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
mod consent;
mod endings;
mod marks;
mod once;
mod ratings;
mod restores;
mod results;
mod second_thoughts;
mod secrecy;
mod time;
mod votes;

pub use secrecy::{Secret, look_the_same, twin_shows_the_same};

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
    SilenceDecidesNothing,
    PlayingModeratorsArePlayers,
    EveryGameEnds,
}

pub fn audit(story: &Story) -> Vec<(Promise, Breach)> {
    use Promise::*;
    let mut findings = vec![
        (NoSecretShows, secrecy::calls_give_nothing_away(story)),
        (EachRoundResolvesOnce, once::each_post_appears_once(story)),
        (ClubKeepsItsRules, club::vacations_keep_to_the_allowance(story)),
        (ClubKeepsItsRules, club::vacations_stop_their_games(story)),
        (ClubKeepsItsRules, club::waiting_lists_start_fair_games(story)),
        (ClubKeepsItsRules, club::calls_stay_listed(story)),
        (ClubKeepsItsRules, ratings::ratings_follow_from_results(story)),
    ];
    for history in &story.games {
        findings.extend([
            (NoConfirmedMoveIsLost, confirmed::confirmed_moves_are_played(history)),
            (EachRoundResolvesOnce, once::rounds_come_in_order(history)),
            (EachRoundResolvesOnce, second_thoughts::only_the_open_question_is_taken(history)),
            (ResultsAreExplained, second_thoughts::amendments_keep_the_other_moves(history)),
            (DowntimeCostsNothing, restores::a_restore_is_told(story, history)),
            (EveryGameEnds, endings::the_game_ends(history)),
            (SilenceDecidesNothing, endings::missed_rounds_are_not_played(story, history)),
            (PlayingModeratorsArePlayers, consent::no_order_stands_on_a_players_word(history)),
            (ClubKeepsItsRules, club::seats_keep_to_the_allowance(history)),
            (ResultsAreExplained, results::posts_agree_with_the_rules(history)),
            (ResultsAreExplained, results::records_replay(history)),
            (ResultsAreExplained, votes::decisions_have_authority(history)),
        ]);
        for phase in history.phases() {
            findings.extend([
                (EachRoundResolvesOnce, once::the_last_move_sent_counts(&phase)),
                (EachRoundResolvesOnce, once::turns_are_taken_as_sent(&phase)),
                (SilenceDecidesNothing, marks::no_timer_overrules_unopposed_marks(story, &phase)),
            ]);
        }
        for countdown in history.countdowns() {
            findings.extend([
                (DowntimeCostsNothing, time::late_outages_leave_time_to_retry(&countdown)),
                (DowntimeCostsNothing, time::nobody_is_short_of_time(&countdown)),
                (DowntimeCostsNothing, time::no_time_counts_twice(&countdown)),
                (DowntimeCostsNothing, time::holds_start_when_asked(&countdown)),
                (DowntimeCostsNothing, time::no_deadline_moves_without_cause(&countdown)),
                (DowntimeCostsNothing, time::no_deadline_falls_unannounced(&countdown)),
                (DowntimeCostsNothing, time::deadlines_come(&countdown)),
                (ClubKeepsItsRules, time::clocks_add_up(&countdown)),
            ]);
        }
    }
    findings.into_iter().filter_map(|(promise, checked)| Some((promise, checked.err()?))).collect()
}
