//! Games from the players' side: DMs, threads and ordinary messages.

use game::time::Period;
use serde_json::json;

use super::DiscordStage;
use super::bench::Bench;
use super::fake::{BOT, Kind};
use crate::stage::Stage;

const ROUND: Period = Period::hours(48);

#[tokio::test]
async fn a_round_is_played_by_dm_and_shown_in_the_games_thread() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    let (thread, inbox) = (stage.thread(), stage.fake.world().inbox("ann"));
    let posts = stage.posts();
    assert_eq!(posts.one("has begun").channel, thread);
    assert_eq!(posts.one("You play **black-red**").channel, inbox);

    stage.tell("ann", "D4").await;
    let [confirmation] = stage.take().try_into().unwrap();
    assert_eq!((confirmation.to.as_deref(), confirmation.pictures), (Some("ann"), 1));
    assert!(confirmation.text.contains("is **D4**"), "{confirmation:?}");

    let deadline = (stage.clock.now() + ROUND * 2).utc().timestamp();
    stage.wait(ROUND).await;
    let round = stage.posts().one("**black-red** **D4**");
    assert_eq!((round.channel, round.pictures(), round.pinged.len()), (thread, 1, 2));
    assert!(round.files[0].bytes.len() > 1000 && !round.files[0].alt_text.is_empty());
    assert!(round.text().contains(&format!("<t:{deadline}:F>")), "{}", round.text());
}

#[tokio::test]
async fn a_game_opened_in_a_thread_stays_there() {
    let mut stage = DiscordStage::open().await;
    let thread = stage.fake.world().add_thread(stage.general);
    stage.say("ann", "!new 9x9").await;
    assert_eq!(stage.posts().one("has opened a lobby").channel, thread);
    assert_eq!(stage.fake.world().threads(), [thread]);
}

#[tokio::test]
async fn each_team_can_have_a_public_thread_of_its_own() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new 9x9 threads=teams black @ann white @cy").await;
    let posts = stage.posts();
    assert_eq!(posts.one(&format!("is in <#{}>", stage.thread())).channel, stage.general);
    let blacks = posts.one("Black's discussion").channel;
    assert!(posts.one("has begun").text().contains(&format!("<#{blacks}>")));
    assert_eq!(stage.fake.world().channel(blacks).kind, Kind::PublicThread);
    stage.act(|world| world.say("cy", blacks, "!board")).await;
    assert_eq!(stage.posts().one("Game 1").channel, blacks);
}

#[tokio::test]
async fn games_go_to_the_configured_forum() {
    let mut bench = Bench::new().await;
    let forum = bench.configure_channel("games_channel", Kind::Forum);
    let mut stage = DiscordStage::on(bench).await;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    let (first, thread) = (stage.posts().one("has begun"), stage.thread());
    assert_eq!((first.id, first.pictures()), (thread, 1));
    assert_eq!(stage.fake.world().channel(thread).parent, Some(forum));
}

#[tokio::test]
async fn of_two_quick_dms_the_one_sent_last_counts_whichever_arrives_last() {
    let mut stage = DiscordStage::with_game().await;
    let inbox = stage.fake.world().inbox("ann");
    let [first, second] = ["C3", "G7"].map(|text| stage.fake.world().write("ann", inbox, text));
    stage.act(|world| [second, first].map(|id| world.announce(id))).await;
    stage.posts().one("the later one counts");
    stage.wait(ROUND).await;
    stage.posts().one("**black-red** **G7**");
}

#[tokio::test]
async fn a_burst_of_dms_keeps_its_order() {
    let mut stage = DiscordStage::with_game().await;
    let points = ["A1", "B2", "C3", "D4", "E5", "F6", "G7", "H8"];
    stage.act(|world| points.map(|point| world.tell("ann", point))).await;
    let replies = stage.posts().texts();
    assert_eq!(replies.len(), points.len());
    for (reply, point) in replies.iter().zip(points) {
        assert!(reply.contains(&format!("is **{point}**")), "{replies:#?}");
    }
}

#[tokio::test]
async fn an_edit_or_a_deletion_changes_nothing_and_the_player_is_told() {
    let mut stage = DiscordStage::with_game().await;
    let id = stage.act(|world| world.tell("ann", "D4")).await;
    stage.wait(Period::minutes(1)).await;
    stage.act(|world| world.edit(id, "E5")).await;
    stage.posts().one("changes nothing");
    let id = stage.act(|world| world.tell("cy", "C3")).await;
    stage.act(|world| world.delete(id)).await;
    stage.posts().one("changes nothing");
    stage.wait(ROUND).await;
    assert!(stage.posts().one("**black-red** **D4**").text().contains("**white-red** **C3**"));
}

#[tokio::test]
async fn with_message_content_a_public_move_is_refused_and_talk_is_left_alone() {
    let mut stage = DiscordStage::with_game().await;
    assert_eq!(stage.fake.world().gateway.identified, [4609 | 1 << 15]);
    for offer in ["!D4", "@arbiter D4", "D4"] {
        stage.say("ann", offer).await;
        stage.posts().one("Moves are secret");
    }
    stage.say("ann", "I think D4 is big").await;
    let reply =
        json!({ "type": 19, "mentions": [{ "id": BOT.to_string(), "username": "arbiter" }] });
    let thread = stage.thread();
    stage.act(|world| world.say_with("ann", thread, "resign", &reply)).await;
    assert_eq!(stage.posts().texts(), [""; 0]);
}

#[tokio::test]
async fn without_message_content_mentions_work_and_slash_forms_are_shown() {
    let bench = Bench::new().await;
    bench.fake.world().message_content = false;
    let mut stage = DiscordStage::on(bench).await;
    assert_eq!(stage.fake.world().gateway.identified, [4609]);
    stage.say("ann", "!new 9x9").await;
    assert_eq!(stage.posts().texts(), [""; 0]);

    stage.say("ann", "@arbiter new 9x9").await;
    stage.tell("ann", "help").await;
    let posts = stage.posts();
    posts.one("`/join seat:black`");
    posts.none("`!");
}

#[tokio::test]
async fn closed_dms_hold_up_nobody_and_the_player_learns_the_mend() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().person("cy").dms_closed = true;
    stage.say("mod", "!new 9x9 black @ann white @cy").await;
    let (notice, cy) = (stage.posts().one("Privacy Settings"), stage.fake.world().user("cy"));
    assert_eq!((notice.channel, notice.pinged), (stage.thread(), vec![cy]));

    stage.wait(Period::hours(37)).await;
    let reminded: Vec<_> = stage.take().into_iter().map(|post| post.to).collect();
    assert!(reminded.contains(&Some("ann".into())) && reminded.contains(&None), "{reminded:?}");
    stage.tell("ann", "D4").await;
    stage.wait(Period::hours(11)).await;
    stage.posts().one("**black-red** **D4**");
}

#[tokio::test]
async fn nothing_of_one_server_shows_on_another() {
    let mut stage = DiscordStage::with_game().await;
    let server = stage.fake.world().add_server("neighbour");
    let elsewhere = stage.fake.world().add_channel(server, Kind::Text);
    stage.act(|world| world.say("ann", elsewhere, "!status #1")).await;
    stage.posts().one("There is no game 1 here");
    stage.act(|world| world.say("ann", elsewhere, "!games")).await;
    let thread = stage.thread();
    stage.posts().none(&thread.to_string());

    stage.act(|world| world.say("mod", elsewhere, "!new black @ann white @cy")).await;
    stage.posts().one("Only a moderator");
    stage.say("neighbour", "!declare void").await;
    stage.posts().one("Only a moderator");
}

#[tokio::test]
async fn a_moderators_reason_pings_nobody() {
    let mut stage = DiscordStage::with_game().await;
    stage.say("mod", "!extend 1h because @everyone **look** https://example.com @mod").await;
    let post = stage.posts().one("extended the deadline");
    assert!(["@everyone", "**look**", "https://"].iter().all(|bad| !post.text().contains(bad)));
    assert!(!post.pinged.contains(&stage.fake.world().user("mod")));
}

#[tokio::test]
async fn a_button_takes_an_empty_seat_in_ordinary_go() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new rules=classic black @ann white @cy").await;
    stage.say("ann", "!leave").await;
    let offer = stage.posts().0.pop().unwrap();
    stage.press("eve", &offer, "take black").await;
    stage.tell("eve", "D4").await;
    stage.posts().one("plays **D4**");
}

#[tokio::test]
async fn a_button_takes_a_seat_that_a_moderator_gave_to_a_substitute() {
    let mut stage = DiscordStage::open().await;
    stage.say("mod", "!new 9x9 black @ann @bob white @cy @dee").await;
    stage.say("mod", "!seat black-red @bob").await;
    stage.say("eve", "!status").await;
    let status = stage.posts().0.pop().unwrap();
    stage.press("eve", &status, "take black-red").await;
    stage.tell("eve", "D4").await;
    stage.posts().one("is **D4**");
}

#[tokio::test]
async fn everyone_sees_a_moderator_set_a_rank() {
    let mut stage = DiscordStage::open().await;
    stage.slash("mod", "rank", &[("rank", "5d")]).await;
    assert_eq!(stage.posts().one("5 dan").only_for, None);
}
