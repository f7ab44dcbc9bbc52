//! The checks can fail: each promise is broken on purpose, behind the service's back.

use game::time::Period;

use crate::audit::{Promise, audit, twin_shows_the_same};
use crate::story::Story;
use crate::transcript::{Transcript, Trouble};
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

/// Whether a breach is found that has those words.
fn says(transcript: &Transcript, words: &str) -> bool {
    audit(&Story::of(transcript)).iter().any(|(_, breach)| breach.contains(words))
}

/// For faults that no change to the database brings about.
fn assert_doctoring_shows(odds: Odds, words: &str, doctor: impl Fn(&mut Transcript)) {
    let is_noticed = |seed| {
        let mut transcript = world::run(&Plan { odds, steps: 10, ..Plan::calm(seed) }).transcript;
        assert!(!says(&transcript, words), "the doctoring wasn't the cause");
        doctor(&mut transcript);
        says(&transcript, words)
    };
    assert!((0..40).any(is_noticed), "it isn't noticed");
}

fn reword(transcript: &mut Transcript, old: &str, new: &str) {
    transcript.posts.iter_mut().for_each(|post| post.text = post.text.replace(old, new));
}

/// Pending moves are sealed, so the service would notice any change to them.
#[test]
fn lost_moves_are_missed() {
    assert_doctoring_shows(Odds::default(), "the confirmed moves were", |it| {
        reword(it, "| pass ·", "| missed ·");
    });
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
    assert_breaks(Promise::EveryGameEnds, Sabotage::DeleteTimers, Odds::default());
}

#[test]
fn marks_that_a_timer_drops_are_missed() {
    let odds = Odds { silence: 0.5, ..Odds::default() };
    assert_breaks(Promise::SilenceDecidesNothing, Sabotage::DropMarks, odds);
}

#[test]
fn a_playing_moderator_who_rules_alone_is_seen() {
    let odds = Odds { moderating: 1.0, ..Odds::default() };
    assert_breaks(Promise::PlayingModeratorsArePlayers, Sabotage::ForgetWhoPlays, odds);
}

#[test]
fn a_restore_that_nobody_hears_of_is_seen() {
    let plan = |seed| Plan { odds: Odds::default(), ..Plan::restored(seed) };
    let hidden = |seed| Plan { sabotage: Some(Sabotage::HideRestore), ..plan(seed) };
    let seed = (0..10).find(|&it| says(&world::run(&hidden(it)).transcript, "wasn't told"));
    assert!(!says(&world::run(&plan(seed.expect("it is noticed"))).transcript, "wasn't told"));
}

#[test]
fn a_loser_who_was_never_warned_is_seen() {
    assert_doctoring_shows(Odds { silence: 0.5, ..Odds::default() }, "wasn't warned", |it| {
        reword(it, "about to be decided", "going well");
    });
}

#[test]
fn a_pause_that_skips_the_extension_is_seen() {
    assert_doctoring_shows(Odds::default(), "hadn't been extended", |it| {
        reword(it, "Nobody moved in round", "Good luck in round");
    });
}

#[test]
fn a_late_outage_that_moved_no_deadline_is_seen() {
    assert_doctoring_shows(Odds::default(), "they should have until", |transcript| {
        let round = transcript.posts.iter().find(|it| it.text.contains("· round 1"));
        let closed = round.and_then(|it| it.decided()).map(|(_, at)| at);
        let outage = closed.map(|at| at - Period::seconds(20)..at - Period::seconds(10));
        transcript.troubles.extend(outage.map(|when| (Trouble::Crash, when)));
    });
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
