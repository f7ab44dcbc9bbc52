//! Each post is made exactly once, and each failure is named for what it is.

use std::time::Duration;

use arbiter::config::DiscordConfig;
use arbiter::platform::discord::Discord;
use arbiter::service::{Address, Fault, Outbound, Platform};
use game::time::Period;

use super::bench::{
    Bench, CREATE_MESSAGE, assert_closed, assert_passing, channel_id, picture, post, token,
};
use super::fake::{Kind, Trouble, permission};

#[tokio::test]
async fn a_dm_opens_the_channel_and_its_receipt_names_it() {
    let bench = Bench::new().await;
    let to = Address::Person { user: bench.user("ann"), inbox: None };
    let receipt = bench.connect().await.send(&post(to, "Hello")).await.unwrap();
    assert_eq!(receipt.channel, channel_id(bench.fake.world().inbox("ann")));
    assert_eq!(receipt.sent, bench.clock.now());
}

#[tokio::test]
async fn a_429_under_discords_own_name_is_waited_out() {
    let mut bench = Bench::new().await;
    let (client, config) = (bench.fake.client_over_tls().await, DiscordConfig::default());
    let discord = Discord::connect_with(&config, token(), bench.clock.clone(), client).await;
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::Limited(0.2));

    let board = Outbound { files: vec![picture("board.png")], ..post(bench.to_general(), "Look") };
    discord.unwrap().send(&board).await.unwrap();
    assert_eq!(bench.fake.world().requests_like(CREATE_MESSAGE), 2);
    assert_eq!(bench.texts(), ["Look"]);
    assert_eq!(bench.fake.world().posts()[0].pictures(), 1);
}

#[tokio::test]
async fn a_long_429_from_a_proxy_closes_only_that_route() {
    let bench = Bench::new().await;
    let discord = bench.connect().await;
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::Limited(3600.0));
    for _ in 0..2 {
        let fault = discord.send(&post(bench.to_general(), "Wait")).await.unwrap_err();
        let Fault::Transient { retry_after: Some(wait), .. } = fault else { panic!("{fault:?}") };
        assert!(wait > Period::minutes(30));
    }
    assert_eq!(bench.fake.world().requests_like(CREATE_MESSAGE), 1);

    let other = bench.fake.world().add_channel(bench.server, Kind::Text);
    discord.send(&post(Address::Channel(channel_id(other)), "Go")).await.unwrap();
    assert_eq!(bench.texts(), ["Go"]);
}

#[tokio::test]
async fn a_hung_request_is_given_up() {
    let bench = Bench::new().await;
    let client =
        arbiter::platform::http::client_builder().no_proxy().timeout(Duration::from_secs(2));
    let (config, clock) = (bench.config(), bench.clock.clone());
    let discord = Discord::connect_with(&config, token(), clock, client.build().unwrap()).await;
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::Hang);
    let outcome = discord.unwrap().send(&post(bench.to_general(), "Hello")).await;
    assert_eq!(outcome, Err(Fault::transient("Discord didn't answer in time")));
}

#[tokio::test]
async fn the_nonce_alone_stops_a_prompt_repeat() {
    let bench = Bench::new().await;
    let (discord, hello) = (bench.connect().await, post(bench.to_general(), "Hello"));
    assert_eq!(discord.send(&hello).await, discord.send(&hello).await);
    assert_eq!(bench.texts(), ["Hello"]);
}

#[tokio::test]
async fn a_lost_answer_makes_no_second_post_after_the_nonce_has_lapsed() {
    let bench = Bench::new().await;
    let hello = post(bench.to_general(), "Hello");
    let (retry, sent) = (bench.again(&hello), bench.clock.now());
    for _ in 0..150 {
        bench.fake.world().say("ann", bench.general, "chatter");
    }
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::LoseAnswer);
    assert_passing(bench.connect().await.send(&hello).await);

    bench.skip(Period::hours(5));
    assert_eq!(bench.connect().await.send(&retry).await.unwrap().sent, sent);
    assert_eq!(bench.texts(), ["Hello"]);
}

#[tokio::test]
async fn an_earlier_post_with_the_same_words_is_not_mistaken_for_it() {
    let bench = Bench::new().await;
    bench.connect().await.send(&post(bench.to_general(), "Stored")).await.unwrap();
    let second = bench.again(&post(bench.to_general(), "Stored"));
    bench.skip(Period::hours(5));
    bench.connect().await.send(&second).await.unwrap();
    assert_eq!(bench.texts(), ["Stored", "Stored"]);
}

#[tokio::test]
async fn a_post_that_got_through_and_was_deleted_counts_as_sent() {
    let bench = Bench::new().await;
    let (discord, hello) = (bench.connect().await, post(bench.to_general(), "Hello"));
    discord.send(&hello).await.unwrap();
    let id = bench.fake.world().posts()[0].id;
    bench.fake.world().delete(id);
    discord.send(&bench.again(&hello)).await.unwrap();
    assert_eq!(bench.texts(), ["Hello"]);
}

#[tokio::test]
async fn each_error_becomes_the_right_fault_without_discords_words() {
    use Trouble::{Error, Status};
    let bench = Bench::new().await;
    let discord = bench.connect().await;
    let cases = [
        (Status(500), "passing", "500"),
        (Status(502), "passing", "502"),
        (Status(403), "passing", "403"),
        (Status(200), "passing", "couldn't be read"),
        (Error(401, 0), "passing", "token"),
        (Error(400, 40003), "passing", "too quickly"),
        (Error(403, 20026), "barred", "quarantined"),
        (Error(403, 50007), "closed", "Privacy Settings"),
        (Error(403, 50278), "closed", "no server"),
        (Error(403, 50001), "closed", "View Channel"),
        (Error(403, 50013), "closed", "Send Messages in Threads"),
        (Error(404, 10003), "closed", "deleted"),
        (Error(403, 160_005), "closed", "unlock it"),
        (Error(400, 160_006), "closed", "too many active threads"),
        (Error(400, 40058), "closed", "text channel"),
        (Error(400, 40067), "closed", "tag"),
        (Error(403, 40333), "passing", "Cloudflare"),
        (Error(403, 400_001), "no files", "uploads"),
        (Error(400, 50035), "rejected", "50035"),
        (Error(413, 40005), "rejected", "too large"),
        (Error(400, 200_000), "rejected", "AutoMod"),
    ];
    for (trouble, expected, cause) in cases {
        bench.fake.world().faults.once(CREATE_MESSAGE, trouble);
        let hello =
            Outbound { files: vec![picture("board.png")], ..post(bench.to_general(), "Hello") };
        let fault = discord.send(&hello).await.unwrap_err();
        let kind = match fault {
            Fault::Transient { .. } => "passing",
            Fault::TooSoon { .. } => "too soon",
            Fault::Barred(_) => "barred",
            Fault::Closed(_) => "closed",
            Fault::NoFiles(_) => "no files",
            Fault::Rejected(_) => "rejected",
        };
        let words = fault.to_string();
        assert!(kind == expected && words.contains(cause), "{trouble:?} gave {fault:?}");
        assert!(!words.contains("must not repeat") && !words.contains("Oops"), "{words}");
    }
}

#[tokio::test]
async fn a_report_finds_the_moderators_whichever_channel_is_broken() {
    let mut bench = Bench::new().await;
    let theirs = bench.configure_channel("moderators_channel", Kind::Text);
    let (discord, inbox) = (bench.connect().await, bench.fake.world().inbox("owner"));
    let to = Address::Moderators { server: bench.server_id(), origin: channel_id(bench.general) };
    for expected in [theirs, bench.general, inbox] {
        let receipt = discord.send(&post(to.clone(), "Trouble")).await.unwrap();
        assert_eq!(receipt.channel, channel_id(expected));
        bench.fake.world().channel(expected).denied = permission::SEND;
    }
    bench.fake.world().person("owner").dms_closed = true;
    assert_closed(discord.send(&post(to, "Trouble")).await, "DMs are closed");
}
