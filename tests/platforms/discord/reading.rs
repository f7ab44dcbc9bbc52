//! Catching up on a channel, downloading a file, and asking who moderates.

use arbiter::service::{Content, Inbound, Place, Platform, Source, Watch};
use game::time::Period;
use serde_json::json;
use talk::identity::{User, UserId};

use super::bench::{Bench, assert_closed, channel_id};
use super::fake::{BOT, Id, permission};
use crate::stage::START;

fn watch(bench: &Bench, source: Source) -> Watch {
    Watch { source, cursor: None, since: START.parse().unwrap(), until: bench.clock.now() }
}

fn watch_thread(bench: &Bench, thread: Id) -> Watch {
    watch(
        bench,
        Source::Thread {
            server: bench.server_id(),
            channel: channel_id(thread),
            players: Vec::new(),
        },
    )
}

fn text(message: &Inbound) -> &str {
    let Content::Message(text) = &message.content else { panic!("not a message") };
    text
}

#[tokio::test]
async fn a_backlog_of_several_pages_is_read_whole_and_once() {
    let bench = Bench::new().await;
    let sent: Vec<String> = (0..250).map(|number| number.to_string()).collect();
    for text in &sent {
        bench.fake.world().tell("ann", text);
    }
    let discord = bench.connect().await;
    let mut watch = watch(&bench, Source::Inbox { user: bench.user("ann"), inbox: None });
    let mut read = Vec::new();
    for more in [true, true, false, false] {
        let backlog = discord.read(&watch).await.unwrap();
        assert_eq!(backlog.more, more);
        read.extend(backlog.messages);
        watch.cursor = backlog.cursor.or(watch.cursor);
    }
    assert_eq!(read.iter().map(text).collect::<Vec<_>>(), sent);
    assert!(read.is_sorted_by(|earlier, later| earlier.sent < later.sent));
    let inbox = channel_id(bench.fake.world().inbox("ann"));
    assert_eq!(read[0].place, Place::Private { inbox });
}

#[tokio::test]
async fn a_fetched_message_is_public_and_shows_its_edit() {
    let bench = Bench::new().await;
    let thread = bench.fake.world().add_thread(bench.general);
    let (id, sent) = (bench.fake.world().say("ann", thread, "!sub D4"), bench.clock.now());
    bench.skip(Period::hours(1));
    bench.fake.world().edit(id, "!sub E5");

    let backlog = bench.connect().await.read(&watch_thread(&bench, thread)).await.unwrap();
    let [message] = &backlog.messages[..] else { panic!("not exactly one message") };
    assert_eq!((message.sent.time, message.edited), (sent, Some(bench.clock.now())));
    let (server, channel) = (bench.server_id(), channel_id(thread));
    assert_eq!(message.place, Place::Public { server, channel, thread: true });
}

#[tokio::test]
async fn only_people_are_heard_and_only_their_text_makes_a_mention() {
    let bench = Bench::new().await;
    let thread = {
        let mut world = bench.fake.world();
        let (thread, role) =
            (world.add_thread(bench.general), world.servers[&bench.server].bot_role);
        world.person("robot").bot = true;
        world.say("robot", thread, "!status");
        world.say_with("hook", thread, "!status", &json!({ "webhook_id": "5" }));
        world.say_with("ann", thread, "!status", &json!({ "type": 4 }));
        let reply = json!({ "type": 19, "mentions": [{ "id": BOT.to_string(), "bot": true }] });
        world.say_with("ann", thread, "resign", &reply);
        world.say("ann", thread, &format!("<@&{role}> status"));
        world.say("ann", thread, &format!("<@!{BOT}> seat @robot @bob"));
        thread
    };
    let backlog = bench.connect().await.read(&watch_thread(&bench, thread)).await.unwrap();
    let bots = |message: &Inbound| message.mentions.iter().map(|user| user.bot).collect();
    let mentions: Vec<Vec<bool>> = backlog.messages.iter().map(bots).collect();
    assert_eq!(mentions, [vec![], vec![true], vec![true, true, false]]);
    assert_eq!(text(&backlog.messages[1]), format!("<@{BOT}> status"));
}

#[tokio::test]
async fn a_thread_that_can_not_be_used_is_not_taken_for_a_quiet_one() {
    let bench = Bench::new().await;
    let (discord, thread) = (bench.connect().await, bench.fake.world().add_thread(bench.general));
    let watch = watch_thread(&bench, thread);
    bench.fake.world().say("ann", thread, "!sub D4");

    bench.fake.world().channel(thread).denied = permission::HISTORY;
    assert_closed(discord.read(&watch).await, "Read Message History");
    bench.fake.world().channel(thread).locked = true;
    assert_closed(discord.read(&watch).await, "unlock it");
    bench.fake.world().channel(thread).denied = permission::VIEW;
    assert_closed(discord.read(&watch).await, "View Channel");
    bench.fake.world().channels.remove(&thread);
    assert_closed(discord.read(&watch).await, "deleted");
}

#[tokio::test]
async fn a_thread_whose_latest_message_was_deleted_is_only_quiet() {
    let bench = Bench::new().await;
    let thread = bench.fake.world().add_thread(bench.general);
    let cursor = Some(bench.fake.world().say("ann", thread, "Hello").to_string());
    let regretted = bench.fake.world().say("ann", thread, "Oops");
    bench.fake.world().delete(regretted);
    let watch = Watch { cursor, ..watch_thread(&bench, thread) };
    assert!(bench.connect().await.read(&watch).await.unwrap().messages.is_empty());
}

#[tokio::test]
async fn a_download_stops_soon_after_its_limit() {
    let bench = Bench::new().await;
    let (discord, thread) = (bench.connect().await, bench.fake.world().add_thread(bench.general));
    let bytes = vec![b'x'; 8 << 20];
    let file = bench.fake.world().upload("game.json", &bytes);
    bench.fake.world().say_with("ann", thread, "!new", &json!({ "attachments": [file] }));
    let backlog = discord.read(&watch_thread(&bench, thread)).await.unwrap();
    let file = &backlog.messages[0].attachments[0];

    assert!(discord.download(file, bytes.len()).await.unwrap() == bytes);
    assert!((1001..bytes.len()).contains(&discord.download(file, 1000).await.unwrap().len()));
}

#[tokio::test]
async fn moderators_are_known_by_what_they_hold_now_on_that_server() {
    let mut bench = Bench::new().await;
    let role = bench.fake.world().add_role(bench.server, 0, "referee");
    bench.fake.world().add_role(bench.server, permission::ADMINISTRATOR, "admin");
    bench.fake.world().add_server("neighbour");
    bench.settings = format!("moderator_roles = [{role}]");
    let (discord, server) = (bench.connect().await, bench.server_id());
    let moderates = async |user: User| discord.is_moderator(&server, &user).await.unwrap();

    for name in ["owner", "admin", "mod", "referee"] {
        assert!(moderates(bench.user(name)).await, "{name}");
    }
    bench.fake.world().person("referee").roles.clear();
    for name in ["referee", "neighbour", "ann"] {
        assert!(!moderates(bench.user(name)).await, "{name}");
    }
    assert!(!moderates(User { name: "mod".into(), ..bench.user("ann") }).await);
    assert!(!moderates(User { id: UserId("5".into()), ..bench.user("mod") }).await);
}
