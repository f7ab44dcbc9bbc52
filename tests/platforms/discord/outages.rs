//! Discord failing in each of its ways, at no cost to the players.

use arbiter::service::Clock;
use arbiter::store::Store;
use game::time::Period;

use super::DiscordStage;
use super::bench::{Bench, CREATE_MESSAGE};
use super::fake::{Id, Trouble, World, permission};
use crate::stage::{Hosted, Stage};

const ROUND: Period = Period::hours(48);

#[tokio::test]
async fn after_a_reconnect_with_no_replay_the_gap_is_read_and_made_up_for() {
    let mut stage = DiscordStage::with_game().await;
    stage.cut_off().await;
    stage.wait(Period::hours(50)).await;
    stage.tell("ann", "D4").await;
    assert_eq!(stage.posts().texts(), [""; 0]);

    stage.reconnect().await;
    let posts = stage.posts();
    posts.one("the deadline has moved");
    posts.one("is **D4**");
    stage.wait(ROUND).await;
    stage.posts().one("**black-red** **D4**");
}

#[tokio::test]
async fn a_move_sent_over_a_dead_connection_counts_at_the_deadline() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().gateway.go_silent();
    stage.tell("ann", "D4").await;
    stage.wait(ROUND).await;
    stage.posts().one("**black-red** **D4**");
}

#[tokio::test]
async fn a_repeated_event_has_one_effect() {
    let mut stage = DiscordStage::with_game().await;
    let id = stage.act(|world| world.tell("ann", "D4")).await;
    stage.act(|world| world.announce(id)).await;
    stage.wait(ROUND).await;
    stage.act(|world| world.announce(id)).await;
    let posts = stage.posts();
    posts.one("is **D4**");
    posts.none("occupied");
}

#[tokio::test]
async fn a_command_behind_hundreds_of_missed_messages_is_found() {
    let mut stage = DiscordStage::with_game().await;
    stage.stop().await;
    for _ in 0..230 {
        stage.say("bob", "What a game").await;
    }
    stage.say("ann", "!resign").await;
    stage.start().await;
    stage.posts().one("**White wins** by resignation");
}

#[tokio::test]
async fn an_edit_after_the_deadline_does_not_pass_for_a_punctual_move() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("cy", "C3").await;
    stage.wait(ROUND - Period::minutes(2)).await;
    // An outage that the arbiter knew of would move the deadline.
    stage.fake.world().gateway.go_silent();
    let id = stage.act(|world| world.tell("ann", "D4")).await;
    stage.wait(Period::minutes(2) + Period::seconds(1)).await;
    stage.act(|world| world.edit(id, "E5")).await;
    stage.wait(Period::minutes(1)).await;
    let posts = stage.posts();
    posts.one("edited after the time was up");
    posts.one("**white-red** **C3**");
    posts.none("**black-red** **E5**");
}

#[tokio::test]
async fn a_round_waits_until_its_players_can_be_read() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().gateway.go_silent();
    stage.tell("ann", "D4").await;
    stage.wait(ROUND - Period::minutes(1)).await;
    let history = format!("GET /channels/{}/messages", stage.fake.world().inbox("ann"));
    stage.fake.world().faults.once(&history, Trouble::Status(503));
    stage.wait(Period::minutes(1)).await;
    stage.posts().none("Game 1 · round");
    stage.wait(Period::minutes(5)).await;
    stage.posts().one("**black-red** **D4**");
}

#[tokio::test]
async fn a_confirmation_is_made_once_through_errors_and_a_lost_answer() {
    let mut stage = DiscordStage::with_game().await;
    for trouble in [Trouble::Status(502), Trouble::Limited(0.05), Trouble::LoseAnswer] {
        stage.fake.world().faults.once(CREATE_MESSAGE, trouble);
    }
    stage.tell("ann", "D4").await;
    stage.wait(Period::minutes(10)).await;
    assert!(stage.fake.world().faults.all_happened());
    stage.posts().one("is **D4**");
}

#[tokio::test]
async fn a_lost_answer_before_a_long_stop_makes_no_second_post() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::LoseAnswer);
    stage.tell("ann", "D4").await;
    stage.stop().await;
    stage.wait(Period::hours(2)).await;
    stage.start().await;
    stage.tell("ann", "E5").await;
    let posts = stage.posts();
    posts.one("is **D4**");
    posts.one("is **E5**");
}

#[tokio::test]
async fn a_round_is_posted_in_an_archived_thread() {
    let mut stage = DiscordStage::with_game().await;
    let thread = stage.thread();
    stage.fake.world().channel(thread).archived = true;
    stage.tell("ann", "D4").await;
    stage.wait(ROUND).await;
    assert_eq!(stage.posts().one("**black-red** **D4**").channel, thread);
}

/// Something done to a thread.
type Damage = fn(&mut World, Id);

/// Breaks the thread before the deadline, and checks that the game stops and people are told.
async fn stopped_by(trouble: Damage, mend: &str) -> DiscordStage {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "D4").await;
    let thread = stage.thread();
    trouble(&mut stage.fake.world(), thread);
    stage.wait(ROUND + Period::hours(1)).await;
    let posts = stage.posts();
    posts.none("**black-red** **D4**");
    let reports = posts.all(mend);
    let public = reports.iter().filter(|post| post.channel == stage.general);
    assert_eq!(public.count(), 1, "{:#?}", posts.texts());
    stage
}

#[tokio::test]
async fn a_game_waits_for_its_thread_to_be_mended() {
    let troubles: [(Damage, &str); 3] = [
        (|world, id| world.channel(id).locked = true, "unlock it"),
        (|world, id| world.channel(id).denied = permission::HISTORY, "Read Message History"),
        (|world, id| world.channel(id).denied = permission::ATTACH, "Attach Files"),
    ];
    for (trouble, mend) in troubles {
        let mut stage = stopped_by(trouble, mend).await;
        let thread = stage.thread();
        stage.fake.world().channel(thread).locked = false;
        stage.fake.world().channel(thread).denied = 0;
        stage.wait(ROUND + Period::hours(2)).await;
        assert_eq!(stage.posts().one("**black-red** **D4**").channel, thread);
    }
}

#[tokio::test]
async fn a_game_whose_thread_was_deleted_can_be_relocated() {
    let mut stage = stopped_by(|world, id| drop(world.channels.remove(&id)), "deleted").await;
    stage.slash("mod", "relocate", &[("game", "1")]).await;
    let thread = stage.thread();
    assert_ne!(thread, stage.general);
    stage.wait(ROUND).await;
    assert_eq!(stage.posts().one("**black-red** **D4**").channel, thread);
}

#[tokio::test]
async fn a_clock_that_jumps_skips_no_round_and_loses_no_move() {
    let mut stage = DiscordStage::on(Bench::on(Clock::running()).await).await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    stage.tell("ann", "D4").await;
    stage.posts();

    stage.clock.set(stage.clock.now() + Period::days(30));
    stage.tell("cy", "E5").await;
    let posts = stage.posts();
    posts.one("out of reach for 30 days");
    posts.one("round 1: your move for white-red is **E5**");

    stage.clock.set(stage.clock.now() - Period::hours(1));
    stage.tell("ann", "hello").await;
    let posts = stage.fake.world().posts();
    assert!(posts.iter().any(|post| post.text().contains("still **D4** in game 1, round 1")));
}

#[tokio::test]
async fn a_restored_backup_plays_no_later_rounds_secret_in_an_earlier_one() {
    let mut stage = DiscordStage::with_game().await;
    let (database, backup) = (stage.database(), stage.database().with_extension("backup"));
    Store::back_up(&database, &backup).await.unwrap();
    stage.tell("ann", "A1").await;
    stage.wait(ROUND + Period::hours(1)).await;
    stage.tell("ann", "H8").await;
    stage.wait(Period::hours(1)).await;
    stage.stop().await;
    stage.posts();

    for leftover in ["db-wal", "db-shm"] {
        std::fs::remove_file(database.with_extension(leftover)).ok();
    }
    std::fs::rename(backup, database).unwrap();
    stage.start().await;
    let posts = stage.posts();
    assert_eq!(posts.one("Anything that I posted after that is undone").channel, stage.thread());
    posts.one("may have been for a later round");
    stage.wait(ROUND).await;
    let round = stage.posts().one("round 1**").text();
    assert!(round.contains("A1") && !round.contains("H8"), "{round}");
}

#[tokio::test]
async fn a_thread_whose_posts_keep_failing_is_reported() {
    let mut stage = DiscordStage::with_game().await;
    let route = format!("POST /channels/{}/messages", stage.thread());
    (0..20).for_each(|_| stage.fake.world().faults.once(&route, Trouble::Status(500)));
    stage.say("ann", "!status").await;
    stage.wait(Period::hours(2)).await;
    assert_eq!(stage.posts().one("keep failing").channel, stage.general);
}

#[tokio::test]
async fn posts_that_fail_and_are_then_refused_for_good_leave_no_outage_behind() {
    let mut stage = DiscordStage::with_game().await;
    for name in ["eve", "fay"] {
        let messages = format!("POST /channels/{}/messages", stage.fake.world().inbox(name));
        stage.fake.world().faults.once(&messages, Trouble::Status(502));
        stage.fake.world().faults.once(&messages, Trouble::Error(403, 50007));
        stage.tell(name, "help").await;
    }
    stage.wait(Period::hours(20)).await;
    stage.tell("ann", "D4").await;
    stage.posts().none("the deadline has moved");
}

#[tokio::test]
async fn an_inbox_that_discord_calls_invalid_holds_up_no_round() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("cy", "E5").await;
    let history = format!("GET /channels/{}/messages", stage.fake.world().inbox("ann"));
    (0..9).for_each(|_| stage.fake.world().faults.once(&history, Trouble::Error(400, 50033)));
    stage.wait(ROUND).await;
    stage.posts().one("**white-red** **E5**");
}

#[tokio::test]
async fn moderators_hear_of_a_round_that_waits_long_to_be_read() {
    let mut stage = DiscordStage::with_game().await;
    let history = format!("GET /channels/{}/messages", stage.fake.world().inbox("ann"));
    (0..40).for_each(|_| stage.fake.world().faults.once(&history, Trouble::Status(500)));
    stage.wait(ROUND + Period::hours(1)).await;
    assert_eq!(stage.posts().one("I keep failing to read game 1").channel, stage.general);
}

#[tokio::test]
async fn a_missed_message_from_before_someone_took_a_seat_is_not_obeyed_later() {
    let mut stage = DiscordStage::open().await;
    stage.tell("ann", "help").await;
    let inbox = stage.fake.world().inbox("ann");
    stage.fake.world().write("ann", inbox, "forget me");
    stage.wait(Period::days(20)).await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    stage.tell("ann", "D4").await;
    stage.wait(ROUND).await;
    let posts = stage.posts();
    posts.one("**black-red** **D4**");
    posts.none("erased");
}

#[tokio::test]
async fn a_post_whose_picture_is_refused_shows_the_board_as_text() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::Error(413, 40005));
    stage.say("ann", "!board").await;
    let post = stage.posts().one("```");
    assert_eq!(post.pictures(), 0);
}

#[tokio::test]
async fn an_answer_for_one_person_that_comes_too_late_goes_to_their_dms() {
    let mut stage = DiscordStage::with_game().await;
    let edit = "PATCH /webhooks/*/*/messages/@original";
    stage.fake.world().faults.once(edit, Trouble::Error(401, 50027));
    stage.slash("ann", "move", &[("point", "D4")]).await;
    assert_eq!(stage.posts().one("private").channel, stage.fake.world().inbox("ann"));
}
