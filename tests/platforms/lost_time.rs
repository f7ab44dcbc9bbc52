//! What was sent in time counts however late it is read, and only a game's own faults delay it.

use arbiter::store::Store;
use game::time::Period;

use crate::discord::DiscordStage;
use crate::discord::bench::CREATE_MESSAGE;
use crate::discord::fake::{Trouble, permission};
use crate::discourse::DiscourseStage;
use crate::stage::{Hosted, Post, Stage};

fn count(posts: &[Post], words: &str) -> usize {
    posts.iter().filter(|post| post.text.contains(words)).count()
}

const SHORT_CLOCK: &str = "9x9 rules=classic clock=2d black @ann white @cy";

#[tokio::test]
async fn a_vacation_that_is_read_at_the_deadline_keeps_the_time_that_was_left() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", &format!("!new {SHORT_CLOCK}")).await;
    stage.wait(Period::days(2) - Period::seconds(57)).await;
    stage.fake.world().gateway.go_silent();
    stage.tell("ann", "vacation 1h").await;
    stage.wait(Period::hours(1) + Period::seconds(50)).await;
    stage.tell("ann", "D4").await;
    stage.wait(Period::minutes(1)).await;
    let posts = stage.take();
    assert_eq!(
        (count(&posts, "With 57 seconds left"), count(&posts, "plays **D4**")),
        (1, 1),
        "{posts:#?}"
    );
}

#[tokio::test]
async fn a_vacation_that_is_over_before_it_is_read_still_counts() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", &format!("!new {SHORT_CLOCK}")).await;
    stage.fake.world().gateway.go_silent();
    stage.tell("ann", "vacation 1d").await;
    stage.wait(Period::hours(71)).await;
    let posts = stage.take();
    assert_eq!((count(&posts, "already over"), count(&posts, "ran out")), (1, 0), "{posts:#?}");
    stage.wait(Period::hours(2)).await;
    assert_eq!(count(&stage.take(), "Game 1 is over"), 1);
}

#[tokio::test]
async fn on_a_forum_a_vacation_counts_from_its_post_and_not_from_the_poll() {
    let mut stage = DiscourseStage::open().await;
    stage.begin(SHORT_CLOCK).await;
    stage.pass_until(stage.first_deadline() - Period::seconds(57)).await;
    stage.write_privately("ann", "vacation 1h please");
    stage.pass(Period::minutes(5)).await;
    assert_eq!(
        stage.announcements("With 57 seconds left").len(),
        1,
        "{:#?}",
        stage.announcements("")
    );
}

#[tokio::test]
async fn a_newcomers_move_counts_when_their_joining_is_found_only_at_the_deadline() {
    let mut stage = DiscordStage::with_game().await;
    stage.say("cy", "!leave").await;
    stage.fake.world().gateway.go_silent();
    stage.say("eve", "!join").await;
    stage.wait(Period::minutes(1)).await;
    stage.tell("eve", "G7").await;
    stage.wait(Period::hours(49)).await;
    stage.posts().one("**white-red** **G7**");
}

#[tokio::test]
async fn bystanders_whose_channels_fail_move_no_deadline() {
    let mut stage = DiscordStage::with_game().await;
    for name in ["eve", "fay"] {
        let messages = format!("POST /channels/{}/messages", stage.fake.world().inbox(name));
        (0..100).for_each(|_| stage.fake.world().faults.once(&messages, Trouble::Status(500)));
        stage.tell(name, "help").await;
    }
    stage.wait(Period::hours(1)).await;
    stage.tell("ann", "D4").await;
    stage.wait(Period::hours(47) + Period::minutes(1)).await;
    let posts = stage.posts();
    posts.none("the deadline has moved");
    posts.one("**black-red** **D4**");
}

#[tokio::test]
async fn a_move_just_after_a_deadline_that_a_grace_extends_is_taken() {
    let mut stage = DiscourseStage::open().await;
    stage.begin("9x9 grace=1 black @ann white @bob").await;
    stage.pass_until(stage.first_deadline() + Period::seconds(4)).await;
    stage.tell("ann", "D4").await;
    stage.pass(Period::minutes(2)).await;
    let posts = stage.take();
    assert_eq!((count(&posts, "is **D4**"), count(&posts, "too late")), (1, 0), "{posts:#?}");
}

#[tokio::test]
async fn a_late_move_is_not_carried_into_a_round_whose_post_cannot_be_made() {
    let mut stage = DiscordStage::with_game().await;
    let thread = stage.thread();
    stage.tell("cy", "E5").await;
    stage.wait(Period::hours(47)).await;
    stage.fake.world().channel(thread).denied = permission::ATTACH;
    stage.wait(Period::hours(1) + Period::minutes(1)).await;
    stage.tell("ann", "D4").await;
    stage.fake.world().channel(thread).denied = 0;
    stage.wait(Period::hours(1)).await;
    stage.tell("cy", "F6").await;
    stage.wait(Period::hours(49)).await;
    let posts = stage.posts();
    posts.one("opens only with its post");
    posts.one("· round 2");
    posts.none("**D4**");
}

#[tokio::test]
async fn a_day_in_which_no_post_gets_through_brings_one_notice() {
    for in_counting in [false, true] {
        let mut stage = DiscordStage::open().await;
        stage.say("mod", "!new 9x9 round=1h black @ann white @cy").await;
        stage.wait(Period::minutes(if in_counting { 61 } else { 1 })).await;
        stage.take();
        // Each lane tries every five minutes.
        (0..2 * 290)
            .for_each(|_| stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::Status(500)));
        while !stage.fake.world().faults.all_happened() {
            stage.wait(Period::minutes(5)).await;
        }
        stage.wait(Period::minutes(10)).await;
        let posts = stage.take();
        assert_eq!((count(&posts, "out of reach"), count(&posts, "· round")), (1, 0), "{posts:#?}");
    }
}

#[tokio::test]
async fn after_a_restore_each_player_is_told_which_move_stands() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "D4").await;
    let (database, backup) = (stage.database(), stage.database().with_extension("backup"));
    Store::back_up(&database, &backup).await.unwrap();
    let inbox = stage.fake.world().inbox("ann");
    stage.act(|world| world.slash("ann", inbox, "move", &[("point", "E5")])).await;
    stage.stop().await;
    stage.posts().one("is **E5**");

    std::fs::rename(backup, database).unwrap();
    stage.start().await;
    let posts = stage.posts();
    assert_eq!(posts.one("is now **D4**").channel, inbox);
    assert_eq!(posts.all("slash commands, buttons and forms since then are lost").len(), 2);
}

#[tokio::test]
async fn a_message_that_was_missed_months_ago_is_obeyed_once() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new 9x9 round=60d black @ann white @cy").await;
    let old = stage.act(|world| world.tell("cy", "E5")).await;
    stage.tell("cy", "withdraw").await;
    let inbox = stage.fake.world().inbox("ann");
    stage.fake.world().write("ann", inbox, "D4");
    stage.wait(Period::days(100)).await;
    stage.posts().one("**black-red** **D4**");
    stage.act(|world| world.announce(old)).await;
    assert_eq!(stage.posts().texts(), [""; 0]);
}

#[tokio::test]
async fn a_vacation_sent_after_the_deadline_does_not_reopen_it() {
    for (settings, then) in
        [("rules=classic clock=2d", "Game 1 is over"), ("vacation=on", "· round 1")]
    {
        let mut stage = DiscourseStage::open().await;
        stage.begin(&format!("9x9 {settings} black @ann white @bob")).await;
        stage.tell("bob", "E5").await;
        stage.pass_until(stage.first_deadline() + Period::seconds(4)).await;
        stage.tell("ann", "vacation 30d").await;
        stage.pass(Period::minutes(5)).await;
        let posts = stage.take();
        assert_eq!(
            (count(&posts, then), count(&posts, "had already passed")),
            (1, 1),
            "{posts:#?}"
        );
    }
}

#[tokio::test]
async fn a_record_that_is_sent_after_an_undo_is_still_that_of_the_result() {
    let mut stage = DiscourseStage::with_game().await;
    stage.tell("ann", "D4").await;
    stage.first_round().await;
    for order in ["declare tie", "undo", "undo because again"] {
        stage.write_publicly("mod", &format!("@arbiter {order} <padding-for-the-forum>"));
    }
    stage.run_for(Period::minutes(10)).await;
    let record = stage.announcements("The record of game 1").remove(0).raw;
    assert!(record.contains("\"over\"") && record.contains("D4"), "{record}");
    assert_eq!(stage.announcements("takes back round 1").len(), 1);
}

#[tokio::test]
async fn a_game_waits_for_someone_on_vacation_whose_joining_is_found_only_at_the_deadline() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", &format!("!new {SHORT_CLOCK}")).await;
    stage.say("ann", "!leave").await;
    stage.tell("eve", "vacation 5d").await;
    stage.wait(Period::days(1)).await;
    stage.fake.world().gateway.go_silent();
    stage.say("eve", "!join").await;
    stage.wait(Period::days(2)).await;
    stage.posts().one("With 24 hours left");
}

#[tokio::test]
async fn two_vacations_that_are_read_out_of_order_stop_the_clock_for_their_sum() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", &format!("!new {SHORT_CLOCK}")).await;
    let inbox = stage.fake.world().inbox("ann");
    let first = stage.fake.world().write("ann", inbox, "vacation 1d");
    stage.wait(Period::hours(5)).await;
    stage.tell("ann", "vacation 1d").await;
    stage.act(|world| world.announce(first)).await;
    assert_eq!(stage.posts().all("With 43 hours left").len(), 2);
}

#[tokio::test]
async fn a_move_counts_if_the_rounds_post_was_up_before_its_thread_was_lost() {
    let mut stage = DiscordStage::with_game().await;
    let thread = stage.thread();
    stage.tell("cy", "E5").await;
    stage
        .fake
        .world()
        .faults
        .once(&format!("POST /channels/{thread}/messages"), Trouble::LoseAnswer);
    stage.wait(Period::hours(48)).await;
    stage.fake.world().channel(thread).denied = permission::HISTORY;
    stage.wait(Period::minutes(5)).await;
    stage.tell("ann", "D4").await;
    stage.fake.world().channel(thread).denied = 0;
    stage.wait(Period::hours(50)).await;
    stage.posts().one("**black-red** **D4**");
}
