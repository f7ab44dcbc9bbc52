//! What a real server does that a tidy one doesn't.

use arbiter::config::DiscordConfig;
use arbiter::platform::discord::Discord;
use arbiter::service::Platform;
use game::time::Period;
use serde_json::json;

use super::DiscordStage;
use super::bench::{Bench, CREATE_MESSAGE, assert_passing, post, token};
use super::fake::{HALF_AN_EMOJI, Kind, OpenApi, Trouble, permission};
use crate::stage::Stage;

const CREATE_THREAD: &str = "POST /channels/*/threads";

#[tokio::test]
async fn a_slashed_new_names_what_the_channel_lacks_and_opens_no_game() {
    let mut stage = DiscordStage::open().await;
    let (server, general) = (stage.server, stage.general);
    let voice = stage.fake.world().add_channel(server, Kind::Voice);
    let thread = stage.fake.world().add_thread(general);
    for (channel, denied, missing) in [
        (
            general,
            permission::CREATE_THREADS | permission::ATTACH,
            "Attach Files and Create Public Threads",
        ),
        (general, permission::VIEW, "View Channel"),
        (
            thread,
            permission::SEND_IN_THREADS | permission::CREATE_THREADS,
            "lack Send Messages in Threads here",
        ),
        (voice, 0, "can't have threads"),
    ] {
        stage.fake.world().channel(general).denied = denied;
        stage.act(|world| world.slash("ann", channel, "new", &[])).await;
        let [refusal] = stage.posts().0.try_into().unwrap();
        assert!(refusal.text().contains(missing), "{}", refusal.text());
    }
    stage.fake.world().channel(general).denied = 0;
    stage.act(|world| world.slash("ann", general, "new", &[])).await;
    stage.posts().one("Game 1 is in <#");
}

#[tokio::test]
async fn a_games_channel_makes_up_for_the_channel_that_new_was_said_in() {
    let mut bench = Bench::new().await;
    bench.configure_channel("games_channel", Kind::Forum);
    bench.fake.world().channel(bench.general).denied = permission::INVITED;
    let mut stage = DiscordStage::on(bench).await;
    stage.slash("ann", "new", &[]).await;
    stage.posts().one("Game 1 is in <#");
}

#[tokio::test]
async fn a_thread_that_could_not_be_opened_is_not_pointed_to_until_it_is_there() {
    for (trouble, cause) in
        [(Trouble::Error(400, 160_006), "too many active"), (Trouble::Status(502), "502")]
    {
        let mut stage = DiscordStage::open().await;
        (0..5).for_each(|_| stage.fake.world().faults.once(CREATE_THREAD, trouble));
        stage.say("mod", "!new 9x9 black @ann white @cy").await;
        stage.wait(Period::seconds(5)).await;
        let posts = stage.posts();
        posts.none("the game's thread");
        posts.none("Game 1 is in ");
        assert!(
            posts.one("Game 1 has no thread yet").text().contains(cause),
            "{:#?}",
            posts.texts()
        );

        stage.wait(Period::minutes(30)).await;
        let link = format!("<#{}>", stage.thread());
        assert_eq!(stage.posts().one(&link).channel, stage.general);
    }
}

#[tokio::test]
async fn a_games_channel_that_can_not_be_used_is_named_with_what_it_lacks() {
    let mut bench = Bench::new().await;
    let games = bench.configure_channel("games_channel", Kind::Text);
    bench.fake.world().channel(games).denied = permission::CREATE_THREADS;
    let mut stage = DiscordStage::on(bench).await;
    stage.slash("ann", "new", &[]).await;
    let pointer = stage.posts().one("has no thread yet");
    assert!(
        pointer.text().contains(&format!("I lack Create Public Threads in <#{games}>")),
        "{pointer:?}"
    );
    stage.press("bob", &pointer, "join").await;
    stage.posts().none("It is announced");
}

#[tokio::test]
async fn a_message_that_can_not_be_read_holds_up_no_round_and_half_an_emoji_spoils_none() {
    let mut stage = DiscordStage::with_game().await;
    let thread = stage.thread();
    stage.act(|world| world.say_with("bob", thread, "hello", &json!({ "author": null }))).await;
    stage.say("bob", &format!("!status {HALF_AN_EMOJI}")).await;
    assert_eq!(stage.posts().0.len(), 1);
    stage.tell("ann", "D4").await;
    stage.wait(Period::hours(48)).await;
    stage.posts().one("Game 1 · round 1");
}

#[tokio::test]
async fn a_lobby_opened_by_slash_is_seen_by_the_whole_channel() {
    let mut stage = DiscordStage::open().await;
    stage.slash("ann", "new", &[("settings", "9x9 players=2")]).await;
    let pointer = stage.posts().one("Game 1 is in");
    assert_eq!((pointer.channel, pointer.only_for), (stage.general, None));
    stage.press("bob", &pointer, "join").await;
    stage.posts().one("bob takes black-red");

    let (general, thread) = (stage.general, stage.fake.world().add_thread(stage.general));
    stage.act(|world| world.slash("ann", thread, "new", &[])).await;
    let posts = stage.posts();
    let for_all: Vec<_> = posts.0.iter().filter(|post| post.only_for.is_none()).collect();
    assert!(
        matches!(for_all[..], [lobby] if lobby.text().contains("opened a lobby") && lobby.channel != general)
    );
}

#[tokio::test]
async fn commands_are_for_servers_that_have_installed_the_bot() {
    let stage = DiscordStage::open().await;
    let world = stage.fake.world();
    assert!(world.commands.iter().all(|command| command["integration_types"] == json!([0])));
}

#[tokio::test]
async fn a_block_by_cloudflare_delays_a_confirmation_and_blames_nobody() {
    let mut stage = DiscordStage::with_game().await;
    let (edit, inbox) = ("PATCH /webhooks/*/*/messages/@original", stage.fake.world().inbox("cy"));
    stage.fake.world().faults.once(CREATE_MESSAGE, Trouble::Error(403, 40333));
    stage.tell("ann", "D4").await;
    stage.fake.world().faults.once(edit, Trouble::Error(403, 40333));
    stage.act(|world| world.slash("cy", inbox, "move", &[("point", "E5")])).await;
    stage.wait(Period::minutes(5)).await;
    let posts = stage.posts();
    posts.one("is **D4**");
    assert_eq!(posts.one("is **E5**").nonce, None);
    posts.none("can't write to you");
}

#[tokio::test]
async fn a_server_that_takes_no_files_gets_text_boards_with_their_buttons() {
    let mut stage = DiscordStage::open().await;
    stage.fake.world().limits_uploads = true;
    stage.say("mod", "!new 25x25 black @ann @bob white @cy @dee").await;
    let opening = stage.posts().one("has begun");
    assert!(opening.text().contains("```") && opening.files.is_empty(), "{}", opening.text());
    stage.move_by_form("ann", &opening, "D4").await;
    assert_eq!(stage.posts().one("is **D4**").channel, opening.channel);
    stage.wait(Period::hours(48)).await;
    assert!(stage.posts().one("**black-red** **D4**").text().contains("```"));
}

#[tokio::test]
async fn a_text_too_long_for_a_server_that_takes_no_files_is_cut_short_and_says_so() {
    let bench = Bench::new().await;
    bench.fake.world().limits_uploads = true;
    let long = post(bench.to_general(), &"A line of a long text.\n".repeat(1000));
    bench.connect().await.send(&long).await.unwrap();
    assert!(bench.texts()[0].contains("takes no files"));
}

#[tokio::test]
async fn a_post_is_known_again_by_whatever_is_left_of_its_mark() {
    let all = ['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'];
    for stripped in 1..16_usize {
        let bench = Bench::new().await;
        bench.fake.world().strips =
            (0..4).filter(|bit| stripped >> bit & 1 == 1).map(|bit| all[bit]).collect();
        let hello = post(bench.to_general(), "Hello, a\u{200b}nn");
        let retry = bench.again(&hello);
        bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::LoseAnswer);
        assert_passing(bench.connect().await.send(&hello).await);
        bench.skip(Period::hours(5));
        bench.connect().await.send(&retry).await.unwrap();
        assert_eq!(bench.texts().len(), 1, "without {:?}", bench.fake.world().strips.clone());
    }
}

#[tokio::test]
async fn a_call_notifies_this_servers_moderator_roles_or_else_its_owner() {
    for (configured, mentionable) in [(true, true), (true, false), (false, true)] {
        let mut bench = Bench::new().await;
        let role = bench.fake.world().add_role(bench.server, 0, "referee");
        let other = bench.fake.world().add_server("neighbour");
        let foreign = bench.fake.world().add_role(other, 0, "neighbour");
        let own = if configured { role.to_string() } else { String::new() };
        bench.settings = format!("moderator_roles = [{foreign}, {own}]");
        bench.fake.world().quiet_roles.extend((!mentionable).then_some(role));
        let mut stage = DiscordStage::on(bench).await;
        stage.begin().await;
        stage.say("ann", "!referee someone is rude").await;

        let (posts, owner) = (stage.posts(), stage.fake.world().user("owner"));
        let call = posts.0.iter().find(|post| post.channel == stage.general).unwrap();
        let expected =
            if configured && mentionable { (vec![role], vec![]) } else { (vec![], vec![owner]) };
        assert_eq!((call.pinged_roles.clone(), call.pinged.clone()), expected);
        assert!(!call.content.contains(&foreign.to_string()));
    }
}

#[tokio::test]
async fn whoever_is_not_notified_is_written_by_name_and_as_text() {
    let mut stage = DiscordStage::open().await;
    let general = stage.general;
    stage.act(|world| world.say("**@everyone**", general, "!new 9x9")).await;
    let lobby = stage.posts().one("has opened a lobby");
    assert!(
        lobby.content.contains("\\*\\*@\u{200b}everyone\\*\\* has opened"),
        "{}",
        lobby.content
    );
    assert!(!lobby.content.contains("<@"));
}

#[tokio::test]
async fn an_interaction_of_an_unknown_type_is_left_alone() {
    let mut stage = DiscordStage::with_game().await;
    let (thread, event) =
        (stage.thread(), json!({ "type": 9, "data": { "id": "1", "name": "resign", "type": 1 } }));
    stage.act(|world| world.interact("ann", thread, event)).await;
    assert_eq!(stage.posts().texts(), [""; 0]);
}

#[tokio::test]
async fn a_failure_to_connect_names_its_kind() {
    let mut bench = Bench::new().await;
    let (hello, config) = (post(bench.to_general(), "Hello"), bench.config());
    let discord = bench.connect().await;
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::InvalidField("components.0.label"));
    let refused = discord.send(&hello).await.unwrap_err().to_string();
    assert!(
        refused.contains("components.0.label") && !refused.contains("must not repeat"),
        "{refused}"
    );

    let (client, clock) = (bench.fake.distrustful_client().await, bench.clock.clone());
    let distrusted =
        Discord::sign_in_with(&DiscordConfig::default(), token(), clock.clone(), client).await;
    let distrusted = distrusted.err().unwrap().to_string();
    assert!(distrusted.contains("certificate"), "{distrusted}");

    drop((bench, discord));
    tokio::task::yield_now().await;
    let client = arbiter::platform::http::client_builder().no_proxy().build().unwrap();
    let refused =
        Discord::sign_in_with(&config, token(), clock, client).await.err().unwrap().to_string();
    assert!(refused.contains("refused"), "{refused}");
}

#[tokio::test]
async fn seats_get_stones_of_their_own_once_and_discs_until_then() {
    let mut stage = DiscordStage::open().await;
    assert!(stage.begin().await.content.contains("⚫🔴 **black-red**"));
    stage.fake.world().has_emoji = true;
    for _ in 0..2 {
        stage.stop().await;
        stage.start().await;
        stage.fake.until("every stone is there", |world| world.emoji.len() == 20).await;
    }
    let (id, picture) = stage.fake.world().emoji["black_red"].clone();
    // Nothing waits for the list to come in, so the first answers may still have discs.
    for tries in 0.. {
        stage.say("ann", "!status").await;
        if stage.posts().all(&format!("<:black_red:{id}> **black-red**")).len() == 1 {
            break;
        }
        assert!(tries < 50, "the stones are never used");
    }
    let general = stage.general;
    stage.act(|world| world.say("ann", general, "!new players=20")).await;
    assert_eq!(stage.posts().one("opened a lobby").menu.unwrap().options.len(), 20);
    assert_eq!(stage.fake.world().requests_like("POST /applications/*/emojis"), 20);

    let picture = image::load_from_memory(&picture).unwrap().into_rgba8();
    let ([red, green, _, _], [.., corner]) =
        (picture.get_pixel(64, 64).0, picture.get_pixel(0, 0).0);
    assert!(red > 2 * green && corner == 0, "no red emblem on a clear ground");
}

#[test]
#[ignore = "needs Discord's OpenAPI file: set DISCORD_OPENAPI"]
fn the_openapi_file_finds_a_wrong_request() {
    let api = OpenApi::shared().expect("DISCORD_OPENAPI is not set");
    let check = |line: &str, body| api.check(line, &Default::default(), &body);
    assert_eq!(check("POST /channels/1/messages", json!({ "content": "Hello" })), Ok(()));
    assert!(check("POST /channels/1/messages", json!({ "content": 1 })).is_err());
    assert!(check("POST /channels/1/messages", json!({ "components": [{ "type": 1 }] })).is_err());
    assert!(check("PUT /channels/1/messages", json!({})).is_err());
}
