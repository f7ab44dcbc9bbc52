//! Slash commands and buttons.

use game::time::Period;
use talk::command::COMMANDS;

use super::DiscordStage;
use super::bench::Bench;
use super::fake::Trouble;
use crate::stage::Stage;

#[tokio::test]
async fn every_command_is_registered() {
    let stage = DiscordStage::open().await;
    let world = stage.fake.world();
    let registered = world.commands.iter().map(|command| command["name"].as_str().unwrap());
    assert!(registered.eq(COMMANDS.iter().map(|entry| entry.name)));
}

#[tokio::test]
async fn a_slash_move_counts_in_a_dm_and_is_refused_unseen_on_a_server() {
    let mut stage = DiscordStage::with_game().await;
    let inbox = stage.fake.world().inbox("ann");
    stage.act(|world| world.slash("ann", inbox, "move", &[("point", "D4"), ("game", "1")])).await;
    let confirmation = stage.posts().one("is **D4**");
    assert_eq!((confirmation.only_for, confirmation.pictures()), (None, 1));

    stage.slash("ann", "move", &[("point", "E5")]).await;
    let [refusal] = stage.posts().0.try_into().unwrap();
    assert_eq!(refusal.only_for, Some(stage.fake.world().user("ann")));
    stage.wait(Period::hours(48)).await;
    stage.posts().one("**black-red** **D4**");
}

#[tokio::test]
async fn a_shared_commands_answer_is_for_everyone() {
    let mut stage = DiscordStage::with_game().await;
    stage.slash("bob", "board", &[]).await;
    let [board] = stage.posts().0.try_into().unwrap();
    assert_eq!((board.channel, board.only_for, board.pictures()), (stage.thread(), None, 1));
    assert_eq!(stage.fake.world().requests_like("PATCH /webhooks/*/*/messages/@original"), 1);
}

#[tokio::test]
async fn mentions_in_a_form_seat_people_and_never_bots() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().person("robot").bot = true;
    stage.slash("mod", "new", &[("black", "@ann"), ("white", "@robot")]).await;
    stage.posts().one("not a bot");
    stage.slash("mod", "new", &[("settings", "9x9"), ("black", "@ann"), ("white", "@cy")]).await;
    stage.posts().one("has begun");

    stage.slash("mod", "vacate", &[("seat", "white-red")]).await;
    stage.slash("mod", "seat", &[("seat", "white-red"), ("player", "dee")]).await;
    assert_eq!(
        stage.posts().one("You play **white-red**").channel,
        stage.fake.world().inbox("dee")
    );
}

#[tokio::test]
async fn a_game_goes_on_from_an_attached_record() {
    let mut stage = DiscordStage::open().await;
    let record = r#"{"version": 1, "board": {"width": 5, "height": 5},
        "seats": ["black-red", "white-red"], "rounds": [{"black-red": "C3"}]}"#;
    stage.slash("mod", "new", &[("black", "@ann"), ("white", "@cy"), ("record", record)]).await;
    stage.tell("cy", "C3").await;
    stage.posts().one("C3 is occupied");
}

#[tokio::test]
async fn only_a_moderator_of_the_moment_can_use_a_moderators_command() {
    let mut bench = Bench::new().await;
    let role = bench.fake.world().add_role(bench.server, 0, "referee");
    bench.settings = format!("moderator_roles = [{role}]");
    let mut stage = DiscordStage::on(bench).await;
    stage.say("referee", "!new 9x9 black @ann white @cy").await;
    for user in ["owner", "mod", "referee"] {
        stage.slash(user, "extend", &[("by", "1h")]).await;
        stage.posts().one("extended the deadline");
    }
    stage.fake.world().person("referee").roles.clear();
    stage.slash("referee", "extend", &[("by", "1h")]).await;
    stage.say("referee", "!extend 1h").await;
    assert_eq!(stage.posts().all("Only a moderator").len(), 2);
}

#[tokio::test]
async fn an_old_button_never_answers_a_newer_question() {
    let mut stage = DiscordStage::with_game().await;
    stage.tell("ann", "pass").await;
    stage.wait(Period::hours(48)).await;
    let first_stop = stage.posts().one("Play has stopped");
    stage.press("ann", &first_stop, "play on").await;
    stage.press("cy", &first_stop, "play on").await;
    stage.tell("ann", "pass").await;
    stage.wait(Period::hours(48)).await;
    stage.posts().one("Play has stopped");

    stage.press("ann", &first_stop, "play on").await;
    let refusal = stage.posts().one("an earlier question");
    assert_eq!(refusal.only_for, Some(stage.fake.world().user("ann")));
}

#[tokio::test]
async fn an_answer_that_comes_too_late_for_its_interaction_is_posted() {
    let mut stage = DiscordStage::with_game().await;
    let inbox = stage.fake.world().inbox("ann");
    let edit = "PATCH /webhooks/*/*/messages/@original";
    stage.fake.world().faults.once(edit, Trouble::Status(502));
    stage.act(|world| world.slash("ann", inbox, "move", &[("point", "D4")])).await;
    stage.stop().await;
    stage.wait(Period::minutes(16)).await;
    stage.start().await;
    assert!(stage.posts().one("is **D4**").nonce.is_some());
}

#[tokio::test]
async fn an_interaction_that_could_not_be_deferred_is_answered_without_its_move() {
    let mut stage = DiscordStage::with_game().await;
    stage.fake.world().faults.once("POST /interactions/*/*/callback", Trouble::Error(404, 10062));
    stage.slash("ann", "move", &[("point", "E5")]).await;
    let posts = stage.posts();
    posts.one("Moves are secret");
    posts.none("E5");
}

#[tokio::test]
async fn no_game_is_opened_in_a_thread_that_the_bot_can_not_post_in() {
    let mut stage = DiscordStage::open().await;
    let thread = stage.fake.world().add_private_thread(stage.general);
    for (command, fields) in [("new", &[][..]), ("tournament", &[("what", "new match")])] {
        stage.slash("mod", command, fields).await;
        stage.posts().one("Mention me here");
    }
    stage.say("ann", "@arbiter hello").await;
    stage.fake.world().channel(thread).locked = true;
    stage.slash("mod", "new", &[]).await;
    stage.posts().one("I can't hold a game here. The thread is locked");

    stage.fake.world().channel(thread).locked = false;
    stage.slash("ann", "new", &[]).await;
    assert_eq!(stage.posts().one("Take a seat").channel, thread);
}
