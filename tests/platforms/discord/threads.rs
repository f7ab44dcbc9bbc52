//! Where a game's thread is opened, and that there is only ever one.

use arbiter::service::{Address, Outbound, Platform};
use game::time::Period;

use super::bench::{
    Bench, CREATE_MESSAGE, assert_closed, assert_passing, channel_id, picture, post,
};
use super::fake::{Id, Kind, Trouble, permission};

const CREATE_THREAD: &str = "POST /channels/*/threads";

fn opening(bench: &Bench, origin: Id) -> Outbound {
    let (server, origin) = (bench.server_id(), channel_id(origin));
    let to = Address::NewThread { server, origin, title: "Game 1".to_owned() };
    Outbound { files: vec![picture("board.png")], ..post(to, "Welcome") }
}

/// Checks that the bot has made one post, in a public thread below that channel.
#[track_caller]
fn assert_opened_once_in(bench: &Bench, parent: Id) {
    let world = bench.fake.world();
    let titled = world.channels.iter().filter(|(_, channel)| channel.name == "Game 1");
    let [(id, thread)] = titled.collect::<Vec<_>>()[..] else { panic!("not exactly one thread") };
    assert_eq!((thread.kind, thread.parent), (Kind::PublicThread, Some(parent)));
    assert_eq!(thread.archive_minutes, 10_080);
    let posts: Vec<_> = world.posts().iter().map(|post| (post.channel, post.pictures())).collect();
    assert_eq!(posts, [(*id, 1)]);
}

#[tokio::test]
async fn a_thread_opens_where_the_game_was_asked_for() {
    let bench = Bench::new().await;
    let receipt = bench.connect().await.send(&opening(&bench, bench.general)).await.unwrap();
    assert_opened_once_in(&bench, bench.general);
    assert_eq!(receipt.channel, channel_id(bench.fake.world().threads()[0]));
}

#[tokio::test]
async fn from_a_thread_it_opens_beside_that_thread() {
    let bench = Bench::new().await;
    let origin = bench.fake.world().add_thread(bench.general);
    bench.connect().await.send(&opening(&bench, origin)).await.unwrap();
    assert_opened_once_in(&bench, bench.general);
}

#[tokio::test]
async fn a_lost_answer_opens_no_second_thread_or_forum_post() {
    for (kind, lost, archived) in [
        (Kind::Text, CREATE_THREAD, false),
        (Kind::Text, CREATE_MESSAGE, true),
        (Kind::Forum, CREATE_THREAD, false),
        (Kind::Forum, CREATE_THREAD, true),
    ] {
        let mut bench = Bench::new().await;
        let games = bench.configure_channel("games_channel", kind);
        let first = opening(&bench, bench.general);
        let retry = bench.again(&first);
        bench.fake.world().faults.once(lost, Trouble::LoseAnswer);
        assert_passing(bench.connect().await.send(&first).await);

        bench.skip(Period::days(8));
        let thread = bench.fake.world().threads()[0];
        bench.fake.world().channel(thread).archived = archived;
        assert_eq!(bench.connect().await.send(&retry).await.unwrap().channel, channel_id(thread));
        assert_opened_once_in(&bench, games);
    }
}

#[tokio::test]
async fn a_thread_whose_first_post_was_refused_is_used_once_that_is_mended() {
    let bench = Bench::new().await;
    let (discord, first) = (bench.connect().await, opening(&bench, bench.general));
    bench.fake.world().channel(bench.general).denied = permission::SEND_IN_THREADS;
    assert_closed(discord.send(&first).await, "Send Messages in Threads");
    bench.fake.world().channel(bench.general).denied = 0;
    discord.send(&first).await.unwrap();
    assert_opened_once_in(&bench, bench.general);
}

#[tokio::test]
async fn a_channel_that_can_not_hold_the_game_says_why() {
    let bench = Bench::new().await;
    let discord = bench.connect().await;
    let voice = bench.fake.world().add_channel(bench.server, Kind::Voice);
    assert_closed(discord.send(&opening(&bench, voice)).await, "can't have threads");

    let forum = bench.fake.world().add_channel(bench.server, Kind::Forum);
    bench.fake.world().channel(forum).requires_tag = true;
    assert_closed(discord.send(&opening(&bench, forum)).await, "requires a tag");
}

#[tokio::test]
async fn a_thread_that_refuses_for_being_archived_is_opened_again() {
    let bench = Bench::new().await;
    let thread = bench.fake.world().add_thread(bench.general);
    bench.fake.world().channel(thread).archived = true;
    bench.fake.world().faults.once(CREATE_MESSAGE, Trouble::Error(400, 50083));
    bench.connect().await.send(&post(Address::Channel(channel_id(thread)), "Back")).await.unwrap();
    assert_eq!(bench.fake.world().requests_like("PATCH /channels/*"), 1);
    assert_eq!(bench.texts(), ["Back"]);
}

#[tokio::test]
async fn a_game_whose_first_post_was_refused_can_move_elsewhere() {
    let bench = Bench::new().await;
    let (discord, first) = (bench.connect().await, opening(&bench, bench.general));
    bench.fake.world().channel(bench.general).denied = permission::SEND_IN_THREADS;
    assert_closed(discord.send(&first).await, "Send Messages in Threads");
    let elsewhere = bench.fake.world().add_channel(bench.server, Kind::Text);
    discord.send(&Outbound { to: opening(&bench, elsewhere).to, ..first }).await.unwrap();
    let thread = bench.fake.world().posts()[0].channel;
    assert_eq!(bench.fake.world().channel(thread).parent, Some(elsewhere));
}
