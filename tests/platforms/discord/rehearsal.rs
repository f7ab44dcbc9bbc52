//! `arbiter check --live`, as a host runs it.

use arbiter::service::Clock;
use game::time::Period;
use tempfile::TempDir;

use super::bench::Bench;
use super::binary::launch_as;
use super::fake::{BOT, Kind, PATIENCE, TOKEN, World, permission};

/// Rehearses with ann, who answers if she is asked to. Gives whether it passed, and its output.
async fn rehearse(bench: &Bench, channel: Option<u64>, answer: Option<&str>) -> (bool, String) {
    let (folder, ann) = (TempDir::new().unwrap(), bench.fake.world().user("ann").to_string());
    let channel = channel.map(|id| format!("--channel={id}"));
    let wait = if answer.is_some() { "1m" } else { "1s" };
    let command: Vec<_> = ["check", "--live", "--user", &ann, "--wait", wait]
        .into_iter()
        .chain(channel.as_deref())
        .collect();
    let mut program = launch_as(&command, bench, folder.path(), TOKEN);
    if let Some(answer) = answer {
        let inbox = bench.fake.world().inbox("ann");
        bench
            .fake
            .until("she is asked", |world| world.posts().iter().any(|it| it.channel == inbox))
            .await;
        bench.fake.world().tell("ann", answer);
    }
    let status = tokio::time::timeout(PATIENCE, program.wait()).await.unwrap().unwrap();
    assert!(!folder.path().join("arbiter.db").exists());
    let output = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(!output.contains(TOKEN), "{output}");
    println!("{output}");
    (status.success(), output)
}

fn failures(output: &str) -> Vec<&str> {
    output.lines().filter(|line| line.starts_with("FAIL")).collect()
}

#[tokio::test]
async fn a_sound_server_passes_every_step_and_is_left_without_the_bots_posts() {
    let bench = Bench::on(Clock::running()).await;
    let (passed, output) = rehearse(&bench, Some(bench.general), Some("my secret is Q16")).await;
    assert!(passed && !output.contains("Q16"), "{output}");
    for step in [
        "gateway",
        "Opened a thread",
        "picture",
        "post back",
        "mark",
        "clock",
        "Wrote in private",
        "the answer",
    ] {
        assert!(
            output.lines().any(|line| line.starts_with("ok") && line.contains(step)),
            "no {step}"
        );
    }
    let world = bench.fake.world();
    assert_eq!(
        world.posts().iter().map(|post| (post.deleted, post.pictures())).collect::<Vec<_>>(),
        [(true, 1), (true, 0)]
    );
    assert!(world.channels[&world.threads()[0]].archived && world.commands.is_empty());
}

#[tokio::test]
async fn it_uses_the_games_channel_and_deletes_its_thread_if_it_may() {
    let mut bench = Bench::on(Clock::running()).await;
    let forum = bench.configure_channel("games_channel", Kind::Forum);
    {
        let mut world = bench.fake.world();
        let server = world.servers.get_mut(&bench.server).unwrap();
        server.roles.insert(server.bot_role, permission::INVITED | permission::MANAGE_THREADS);
    }
    assert!(rehearse(&bench, None, Some("hello")).await.0);
    assert_eq!(bench.fake.world().requests_like(&format!("POST /channels/{forum}/threads")), 1);
    assert_eq!(bench.fake.world().threads(), [0; 0]);
}

#[tokio::test]
async fn each_flaw_fails_its_own_step_with_its_mend() {
    type Flaw = fn(&mut World, u64);
    let flaws: [(Flaw, &str, &str); 10] = [
        (|world, _| world.gateway.refuses_token = true, "gateway", "DISCORD_TOKEN.\n"),
        (
            |world, id| world.channel(id).denied = permission::EMBED,
            "Games would",
            "lack Embed Links in",
        ),
        (|world, _| world.gateway.down = true, "gateway", "502"),
        (
            |world, id| world.channel(id).denied = permission::CREATE_THREADS,
            "open a thread",
            "lack Create Public Threads in",
        ),
        (
            |world, id| world.channel(id).denied = permission::ATTACH,
            "picture",
            "lack Attach Files in",
        ),
        (|world, _| world.limits_uploads = true, "picture", "limited uploads"),
        (
            |world, id| world.channel(id).denied = permission::HISTORY,
            "post back",
            "Read Message History",
        ),
        (
            |world, _| world.strips = vec!['\u{200b}', '\u{200c}', '\u{200d}', '\u{2060}'],
            "mark",
            "report",
        ),
        (|world, _| world.clock.set(world.clock.now() + Period::hours(2)), "clock", "network time"),
        (|world, id| drop(world.channels.remove(&id)), "no channel", "Developer Mode"),
    ];
    let each = flaws.map(|(flaw, step, mend)| async move {
        let bench = Bench::on(Clock::running()).await;
        flaw(&mut bench.fake.world(), bench.general);
        let (passed, output) = rehearse(&bench, Some(bench.general), Some("hello")).await;
        assert!(!passed && matches!(failures(&output)[..], [only] if only.contains(step) && format!("{only}\n").contains(mend)), "{step}: {output}");
        assert!(bench.fake.world().threads().len() <= 1);
    });
    futures::future::join_all(each).await;
}

#[tokio::test]
async fn closed_dms_and_silence_are_told_apart() {
    let bench = Bench::on(Clock::running()).await;
    let (_, output) = rehearse(&bench, Some(bench.general), None).await;
    assert!(
        matches!(failures(&output)[..], [only] if only.contains("No answer came within 1s")),
        "{output}"
    );
    bench.fake.world().person("ann").dms_closed = true;
    let (_, output) = rehearse(&bench, Some(bench.general), None).await;
    assert!(
        matches!(failures(&output)[..], [only] if only.contains("Privacy Settings")),
        "{output}"
    );
}

#[tokio::test]
async fn plain_check_posts_nothing() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    assert!(launch_as(&["check"], &bench, folder.path(), TOKEN).wait().await.unwrap().success());
    let world = bench.fake.world();
    assert!(
        world.requests.iter().all(|line| line.starts_with("GET"))
            && world.messages.values().all(|it| it.author != BOT)
    );
}
