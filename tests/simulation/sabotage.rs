//! The checks can fail: each promise is broken on purpose, behind the service's back.

use crate::audit::{Promise, audit, twin_shows_the_same};
use crate::story::Story;
use crate::world::{self, Odds, Plan, Sabotage};

/// Tries one seed after another, with odds that give the sabotage its chance.
fn plans(sabotage: Sabotage, odds: Odds) -> impl Iterator<Item = Plan> {
    (0..40).map(move |seed| Plan { sabotage: Some(sabotage), odds, steps: 10, ..Plan::calm(seed) })
}

fn assert_breaks(promise: Promise, sabotage: Sabotage, odds: Odds) {
    let breaks = |plan: &Plan| {
        let transcript = world::run(plan).transcript;
        audit(&Story::of(&transcript)).iter().any(|&(broken, _)| broken == promise)
    };
    let plan = plans(sabotage, odds).find(breaks).expect("it is noticed");
    assert!(!breaks(&Plan { sabotage: None, ..plan }), "the sabotage wasn't the cause");
}

#[test]
fn deleted_moves_are_missed() {
    assert_breaks(Promise::NoConfirmedMoveIsLost, Sabotage::DeletePendingMoves, Odds::default());
}

#[test]
fn a_leak_tells_twins_apart() {
    let leaks =
        |plan: Plan| twin_shows_the_same(&plan, &Story::of(&world::run(&plan).transcript)).is_err();
    assert!(plans(Sabotage::LeakPrivateMessages, Odds::default()).any(leaks));
}

#[test]
fn a_double_post_is_seen() {
    let odds = Odds { hiccup: 0.3, ..Odds::default() };
    assert_breaks(Promise::EachRoundResolvesOnce, Sabotage::PostWithoutLooking, odds);
}

#[test]
fn moves_that_were_never_read_are_missed() {
    let odds = Odds { mishap: 0.8, ..Odds::default() };
    assert_breaks(Promise::EachRoundResolvesOnce, Sabotage::HideHistory, odds);
}

#[test]
fn a_rewritten_record_is_seen() {
    assert_breaks(Promise::ResultsAreExplained, Sabotage::RewriteRounds, Odds::default());
}

#[test]
fn a_wiped_outage_leaves_players_short() {
    let odds = Odds { crash: 0.05, ..Odds::default() };
    assert_breaks(Promise::DowntimeCostsNothing, Sabotage::WipeOutages, odds);
}

#[test]
fn a_dead_clock_is_seen() {
    assert_breaks(Promise::DowntimeCostsNothing, Sabotage::DeleteTimers, Odds::default());
}

#[test]
fn refunded_vacations_are_seen() {
    let odds = Odds { classic: 1.0, club: 1.0, ..Odds::default() };
    assert_breaks(Promise::ClubKeepsItsRules, Sabotage::RefundVacations, odds);
}

#[test]
fn a_result_that_outlives_its_undo_is_seen() {
    let odds = Odds { classic: 1.0, moderating: 1.0, ..Odds::default() };
    assert_breaks(Promise::ClubKeepsItsRules, Sabotage::KeepUndoneRatings, odds);
}
