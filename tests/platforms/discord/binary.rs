//! The real program, as a host runs it.

use std::fs::File;
use std::path::Path;

use arbiter::service::Clock;
use serde_json::json;
use tempfile::TempDir;
use tokio::process::{Child, Command};

use super::bench::{Bench, CREATE_MESSAGE};
use super::fake::{PATIENCE, TOKEN, Trouble, World};

/// Runs `arbiter run` on the fake, with all that it prints going to the file `log`.
fn launch(bench: &Bench, folder: &Path, token: &str) -> Child {
    launch_as(&["run"], bench, folder, token)
}

pub fn launch_as(command: &[&str], bench: &Bench, folder: &Path, token: &str) -> Child {
    std::fs::write(folder.join("config.toml"), bench.config_file()).unwrap();
    let log = File::create(folder.join("log")).unwrap();
    Command::new(env!("CARGO_BIN_EXE_arbiter"))
        .args(command)
        .args(["--config", "config.toml"])
        .current_dir(folder)
        .env_clear()
        .envs([("DISCORD_TOKEN", token), ("RUST_LOG", "trace"), ("ARBITER_HTTP_PORT", "0")])
        .stdout(log.try_clone().unwrap())
        .stderr(log)
        .kill_on_drop(true)
        .spawn()
        .unwrap()
}

fn has_posted(words: &str) -> impl Fn(&World) -> bool {
    move |world| world.posts().iter().any(|post| post.text().contains(words))
}

#[tokio::test]
async fn the_fullest_log_holds_no_move_and_no_token() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    let (fake, mut program) = (&bench.fake, launch(&bench, folder.path(), TOKEN));
    let ready = |world: &World| world.gateway.events_sent().is_some() && !world.commands.is_empty();
    fake.until("the bot is ready", ready).await;
    fake.world().say("mod", bench.general, "!new black @ann white @cy");
    fake.until("the game has begun", has_posted("You play **white-red**")).await;
    fake.until("its thread is open", has_posted("has begun")).await;

    fake.world().faults.once(CREATE_MESSAGE, Trouble::Status(502));
    fake.world().tell("ann", "Q16");
    fake.until("a typed move is confirmed", has_posted("**Q16**")).await;

    let inbox = fake.world().inbox("cy");
    fake.world().faults.once("PATCH /webhooks/*/*/messages/@original", Trouble::Error(400, 50035));
    fake.world().slash("cy", inbox, "move", &[("point", "R17")]);
    fake.until("a slash move is confirmed", has_posted("**R17**")).await;

    let post = fake.world().posts().into_iter().find(|it| it.text().contains("has begun")).unwrap();
    fake.world().press("cy", &post, "move");
    fake.until("a form is open", |world| world.form().is_some()).await;
    fake.world().fill_in("cy", "O19");
    fake.until("a form's move is confirmed", has_posted("**O19**")).await;

    fake.world().gateway.dispatch_garbled(&json!({ "content": "S18" }));
    fake.world().gateway.hang_up();
    fake.world().tell("ann", "S18");
    fake.until("a replayed move is confirmed", has_posted("**S18**")).await;

    program.kill().await.unwrap();
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(log.contains("permissions=309237763072") && log.contains("502"), "{log}");
    assert!(log.contains("closed the connection with code 4000"), "{log}");
    for secret in ["Q16", "R17", "S18", "O19", TOKEN, "interaction-token"] {
        let as_bytes = format!("{:?}", secret.as_bytes());
        let leaked = log.contains(secret) || log.contains(as_bytes.trim_matches(['[', ']']));
        assert!(!leaked, "{secret} is in the log:\n{log}");
    }
}

#[tokio::test]
async fn a_rejected_command_list_is_logged_with_its_command_and_field() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    let refusal = Trouble::InvalidField("3.options.0.description");
    bench.fake.world().faults.once("PUT /applications/*/commands", refusal);
    let _program = launch(&bench, folder.path(), TOKEN);
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    bench.fake.until("it is logged", |_| log().contains("Typed ones still work")).await;
    let expected = "3.options.0.description (BASE_TYPE_BAD_LENGTH). That is in /sub.";
    assert!(log().contains(expected), "{}", log());
}

#[tokio::test]
async fn a_bad_token_stops_the_program_with_the_mend() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    let mut program = launch(&bench, folder.path(), "a-wrong-token");
    let status = tokio::time::timeout(PATIENCE, program.wait()).await.unwrap().unwrap();
    let log = std::fs::read_to_string(folder.path().join("log")).unwrap();
    assert!(!status.success() && log.contains("Reset Token"), "{log}");
    assert!(!log.contains("a-wrong-token"), "{log}");
}

#[tokio::test]
async fn the_days_last_logins_are_never_used() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    bench.fake.world().gateway.earlier_logins = 990;
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    for command in ["run", "run", "check"] {
        let mut program = launch_as(&[command], &bench, folder.path(), TOKEN);
        bench.fake.until("it says why", |_| log().contains("Only 10 of the bot's 1000")).await;
        program.kill().await.unwrap();
    }
    assert!(bench.fake.world().gateway.paths.is_empty());

    bench.fake.world().gateway.renewal_millis = Some(1);
    let _program = launch(&bench, folder.path(), TOKEN);
    bench
        .fake
        .until("it logs in once they are renewed", |it| it.gateway.identified.len() == 1)
        .await;
}

#[tokio::test]
async fn a_proxy_may_lack_the_route_that_counts_logins() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    bench.fake.world().faults.once("GET /gateway/bot", Trouble::Status(404));
    let _program = launch(&bench, folder.path(), TOKEN);
    bench.fake.until("it logs in", |world| world.gateway.identified.len() == 1).await;
    assert_eq!(bench.fake.world().requests_like("GET /gateway"), 1);
}

#[cfg(unix)]
#[tokio::test]
async fn it_serves_health_and_metrics_and_stops_cleanly_on_sigterm() {
    let (bench, folder) = (Bench::on(Clock::running()).await, TempDir::new().unwrap());
    let mut program = launch(&bench, folder.path(), TOKEN);
    let log = || std::fs::read_to_string(folder.path().join("log")).unwrap();
    bench.fake.until("the bot is ready", |world| world.gateway.events_sent().is_some()).await;
    bench.fake.world().say("mod", bench.general, "!new black @ann white @cy");
    bench.fake.until("the game has begun", has_posted("has begun")).await;

    let address = log().split("metrics are at ").nth(1).unwrap().lines().next().unwrap().to_owned();
    assert!(address.starts_with("http://127.0.0.1:"), "{address}");
    let client = arbiter::platform::http::client_builder().no_proxy().build().unwrap();
    let get = async |path: &str| client.get(format!("{address}/{path}")).send().await.unwrap();
    assert_eq!(get("health").await.status(), 200);
    let metrics = get("metrics").await.text().await.unwrap();
    assert!(metrics.contains("arbiter_live_games{platform=\"discord\"} 1\n"), "{metrics}");

    let board = get("board").await;
    assert_eq!(board.headers()["content-type"], "text/html; charset=utf-8");
    assert!(board.text().await.unwrap().contains("https://discord.com/users/"));
    assert_eq!(get("board%231.Sk_w-A.96aadf66").await.status(), 200, "a chat escaped the #");

    let asked = {
        let mut world = bench.fake.world();
        world.gateway.down = true;
        world.gateway.end_session();
        world.requests_like("GET /gateway/bot")
    };
    bench
        .fake
        .until("it tries again", |world| world.requests_like("GET /gateway/bot") > asked)
        .await;
    assert_eq!(get("health").await.status(), 503);

    let terminate = format!("kill -TERM {}", program.id().unwrap());
    assert!(Command::new("sh").args(["-c", &terminate]).status().await.unwrap().success());
    let status = tokio::time::timeout(PATIENCE, program.wait()).await.unwrap().unwrap();
    assert!(status.success() && log().contains("stopped"), "{}", log());
    assert!(!folder.path().join("arbiter.db-wal").exists(), "the database wasn't closed");
}
