//! The real program, in real time.

use std::process::{Output, Stdio};
use std::time::Duration;

use arbiter::service::Clock;
use arbiter::store::{Keying, Store, key_file};
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use game::time::Period;
use serde_json::json;
use tempfile::TempDir;
use tokio::io::{AsyncBufReadExt, AsyncReadExt, AsyncWriteExt, BufReader};
use tokio::process::Command;
use tokio::time::{sleep, timeout};

use super::assert_has;
use super::fake::{ADMIN_KEY, BOT, FakeForum, Forum, Mishap, Post, Target, USER_KEY, approve};
use super::stage::config_file;

const PATIENCE: Duration = Duration::from_secs(120);

/// A folder with a config file for a fake forum, whose clock is years from the host's.
struct Host {
    folder: TempDir,
    fake: FakeForum,
}

impl Host {
    async fn new() -> Host {
        let clock = Clock::running();
        clock.set("2040-06-01T00:00:00Z".parse().unwrap());
        let (folder, fake) = (TempDir::new().unwrap(), FakeForum::start(clock).await);
        let config = config_file(&fake) + "poll = '1s'\nrequests_per_minute = 200\n";
        std::fs::write(folder.path().join("config.toml"), config).unwrap();
        Host { folder, fake }
    }

    /// With an empty environment, so that no real key or token can be picked up.
    fn arbiter(&self, command: &str) -> Command {
        let mut arbiter = Command::new(env!("CARGO_BIN_EXE_arbiter"));
        arbiter.arg(command).current_dir(&self.folder).env_clear().kill_on_drop(true);
        arbiter.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        arbiter
    }

    /// Runs it to its end with a sound key. Gives whether it succeeded, and all that it printed.
    async fn finish(&self, command: &str) -> (bool, String) {
        let run = self.arbiter(command).env("DISCOURSE_USER_API_KEY", USER_KEY).output();
        let output = timeout(PATIENCE, run).await.unwrap().unwrap();
        (output.status.success(), format!("{}{}", text(&output.stdout), text(&output.stderr)))
    }

    async fn wait_for<T>(&self, find: impl Fn(&Forum) -> Option<T>) -> T {
        let search = async {
            loop {
                if let Some(found) = find(&self.fake.lock()) {
                    return found;
                }
                sleep(Duration::from_millis(20)).await;
            }
        };
        timeout(PATIENCE, search).await.unwrap_or_else(|_| panic!("{:#?}", self.fake.lock().posts))
    }

    async fn post_with(&self, text: &str) -> Post {
        self.wait_for(|forum| forum.posts.iter().find(|post| post.raw.contains(text)).cloned())
            .await
    }

    /// Plays the browser's part, and pastes what `tamper` leaves of the forum's answer.
    async fn log_in(&self, tamper: impl Fn(String) -> String) -> Output {
        let mut login = self.arbiter("discourse-login").spawn().unwrap();
        let mut steps = BufReader::new(login.stderr.take().unwrap());
        let mut line = String::new();
        while !line.starts_with(&self.fake.url) {
            line.clear();
            assert!(steps.read_line(&mut line).await.unwrap() > 0, "no address was shown");
        }
        let answer = tamper(approve(&line.trim().parse().unwrap()));
        login.stdin.take().unwrap().write_all(answer.as_bytes()).await.unwrap();
        let mut output = timeout(PATIENCE, login.wait_with_output()).await.unwrap().unwrap();
        steps.read_to_end(&mut output.stderr).await.unwrap();
        output
    }
}

fn text(bytes: &[u8]) -> &str {
    std::str::from_utf8(bytes).unwrap()
}

#[tokio::test]
async fn the_key_exchange_gives_a_key_that_passes_the_check() {
    let host = Host::new().await;
    let login = host.log_in(|answer| answer).await;
    assert!(login.status.success());
    assert_has(text(&login.stderr), "acts as @arbiter");
    let (variable, key) = text(&login.stdout).trim().split_once('=').unwrap();
    assert_eq!((variable, key), ("DISCOURSE_USER_API_KEY", USER_KEY));

    let check = host.arbiter("check").env(variable, key).output().await.unwrap();
    assert!(check.status.success(), "{check:?}");
    assert_has(text(&check.stdout), "Forum Games");
}

#[tokio::test]
async fn a_wrong_paste_or_the_wrong_account_gives_no_key() {
    let host = Host::new().await;
    let cut_short = host.log_in(|answer| answer[..100].to_owned()).await;
    let garbled = host.log_in(|answer| answer.to_lowercase()).await;
    host.fake.lock().member_named(BOT).name = "martin".into();
    let organisers = host.log_in(|answer| answer).await;
    for (login, cause) in
        [(cut_short, "not all of"), (garbled, "not the forum's answer"), (organisers, "@martin's")]
    {
        assert!(!login.status.success() && login.stdout.is_empty());
        assert_has(text(&login.stderr), cause);
    }
}

#[tokio::test]
async fn with_no_key_or_a_wrong_one_the_arbiter_says_how_to_get_one() {
    let host = Host::new().await;
    for (command, key) in [("run", ""), ("check", ""), ("run", "wrong"), ("check", "wrong")] {
        let run = host.arbiter(command).env("DISCOURSE_USER_API_KEY", key).output();
        let output = timeout(PATIENCE, run).await.unwrap().unwrap();
        assert!(!output.status.success());
        assert_has(text(&output.stderr), "arbiter discourse-login");
    }
}

#[tokio::test]
async fn arbiter_run_serves_the_forum_on_its_clock_and_logs_no_secret() {
    let host = Host::new().await;
    // Staff are spared the pace, which would make this test slow.
    host.fake.lock().member_named(BOT).moderator = true;
    host.fake.lock().mishaps.push(("GET /session", Mishap::BadGateway));
    let mut run = host.arbiter("run");
    let mut run = run.env("DISCOURSE_API_KEY", ADMIN_KEY).env("RUST_LOG", "trace").spawn().unwrap();
    host.wait_for(|forum| forum.requests.iter().find(|it| it.line == "GET /posts.json").map(drop))
        .await;

    let post = |name, target, raw| host.fake.lock().post(name, target, raw).unwrap();
    host.fake.lock().sign_up("ann");
    host.fake.lock().sign_up("bob");
    post("mod", Target::message_to(&[BOT]), "new black @ann white @bob");
    assert_has(&host.post_with("has begun").await.raw, "[date=2040-06-03");
    host.fake.lock().mishaps.push(("POST /posts.json", Mishap::AnswerLost));
    post("ann", Target::message_to(&[BOT]), "Q16 thank you");
    host.post_with("is **Q16**").await;

    run.start_kill().unwrap();
    let output = run.wait_with_output().await.unwrap();
    let log = text(&output.stderr);
    assert_has(log, "polling Discourse");
    assert!(!log.contains("Q16") && !log.contains(ADMIN_KEY), "{log}");
}

#[tokio::test]
async fn an_unreadable_cursor_stops_the_start_and_fails_the_check_even_with_no_forum() {
    let host = Host::new().await;
    let store =
        Store::open(&host.folder.path().join("arbiter.db"), &Keying::default()).await.unwrap();
    let renamed = json!({ "flor": 1, "seen": {} });
    store.bookmarks("discourse").save("public feed", &renamed).await.unwrap();
    store.close().await;
    drop(store);

    let row = "'platform/public feed'";
    let check = host.arbiter("check").env("DISCOURSE_USER_API_KEY", USER_KEY).output().await;
    assert_has(text(&check.unwrap().stdout), row);
    let run = host.arbiter("run").env("DISCOURSE_USER_API_KEY", USER_KEY).output();
    let run = timeout(PATIENCE, run).await.unwrap().unwrap();
    assert!(!run.status.success());
    assert_has(text(&run.stderr), row);

    std::fs::write(host.folder.path().join("config.toml"), "").unwrap();
    assert_has(text(&host.arbiter("check").output().await.unwrap().stdout), row);
}

#[tokio::test]
async fn a_key_that_can_not_stop_the_forums_mail_is_refused_until_someone_has() {
    let host = Host::new().await;
    host.fake.lock().key_may_change_preferences = false;
    for command in ["check", "run"] {
        let (passed, printed) = host.finish(command).await;
        assert!(!passed, "{printed}");
        assert_has(&printed, "and with them every move");
        assert_has(&printed, &format!("{}/u/arbiter/preferences/emails", host.fake.url));
    }
    host.fake.lock().mail_for_messages = 2;
    // Those two have used most of this minute's requests.
    let clock = host.fake.lock().clock.clone();
    clock.set(clock.now() + Period::minutes(2));
    let (passed, printed) = host.finish("check").await;
    assert!(passed, "{printed}");
}

#[tokio::test]
async fn a_missing_or_wrong_database_key_stops_the_start_and_changes_nothing() {
    let host = Host::new().await;
    let database = host.folder.path().join("arbiter.db");
    Store::open(&database, &Keying::default()).await.unwrap().close().await;
    let (key, before) = (key_file(&database), std::fs::read(&database).unwrap());

    std::fs::remove_file(&key).unwrap();
    for (held, cause) in [(None, "key is missing"), (Some("0".repeat(64)), "isn't the one")] {
        if let Some(wrong) = &held {
            std::fs::write(&key, wrong).unwrap();
        }
        let (passed, printed) = host.finish("run").await;
        assert!(!passed, "{printed}");
        for words in [cause, "arbiter.db.key", "--without-key"] {
            assert_has(&printed, words);
        }
        assert!(std::fs::read(&database).unwrap() == before, "the database has changed");
        assert_eq!(std::fs::read_to_string(&key).ok(), held);
    }
    assert!(host.fake.lock().requests.is_empty());
    let (passed, printed) = host.finish("check").await;
    assert!(!passed && printed.contains("isn't the one"), "{printed}");

    let mut run = host.arbiter("run");
    let _run = run.arg("--without-key").env("DISCOURSE_USER_API_KEY", USER_KEY).spawn().unwrap();
    host.wait_for(|forum| forum.requests.iter().find(|it| it.line == "GET /posts.json").map(drop))
        .await;
}

#[cfg(target_os = "linux")]
#[tokio::test]
async fn a_forum_with_a_private_authority_is_trusted_once_the_system_is_told_of_it() {
    let (host, mut servers) = (Host::new().await, tokio::task::JoinSet::new());
    let back = host.fake.url.trim_start_matches("http://").parse().unwrap();
    let (front, certificate) = crate::tls::in_front_of(back, &["127.0.0.1"], &mut servers).await;
    let config = config_file(&host.fake).replace(&host.fake.url, &format!("https://{front}"));
    std::fs::write(host.folder.path().join("config.toml"), config).unwrap();
    let encoded = BASE64_STANDARD.encode(certificate);
    let pem = format!("-----BEGIN CERTIFICATE-----\n{encoded}\n-----END CERTIFICATE-----\n");
    std::fs::write(host.folder.path().join("ca.pem"), pem).unwrap();

    let mut check = host.arbiter("check");
    let check = check.env("DISCOURSE_USER_API_KEY", USER_KEY).env("SSL_CERT_FILE", "ca.pem");
    let trusting = check.output().await.unwrap();
    assert!(trusting.status.success(), "{trusting:?}");

    let (passed, printed) = host.finish("check").await;
    assert!(!passed && printed.contains("SSL_CERT_FILE"), "{printed}");
}

/// Rehearses with ann, who answers, on a forum whose clock is right.
async fn rehearse(host: &Host, category: &str) -> (bool, String) {
    host.fake.lock().clock.set(Clock::running().now());
    host.fake.lock().member_named(BOT).moderator = true;
    host.fake.lock().sign_up("ann");
    let mut check = host.arbiter("check");
    let check = check
        .args(["--live", "--user", "@ann", "--channel", category])
        .env("DISCOURSE_API_KEY", ADMIN_KEY);
    let check = check.spawn().unwrap();
    let asked = host.post_with("Please answer").await;
    host.fake.lock().post("ann", Target::Reply(asked.topic), "my secret is Q16").unwrap();
    let output = timeout(PATIENCE, check.wait_with_output()).await.unwrap().unwrap();
    let printed = format!("{}{}", text(&output.stdout), text(&output.stderr));
    println!("{printed}");
    assert!(!printed.contains("Q16") && !printed.contains(ADMIN_KEY), "{printed}");
    assert!(!host.folder.path().join("arbiter.db").exists());
    (output.status.success(), printed)
}

#[tokio::test]
async fn a_rehearsal_passes_on_a_sound_forum_and_deletes_its_topic() {
    let host = Host::new().await;
    host.fake.lock().mishaps.push(("POST /posts.json", Mishap::TooSoon(Period::seconds(1))));
    let (passed, output) = rehearse(&host, "4").await;
    assert!(passed, "{output}");
    for step in [
        "Opened a topic",
        "picture",
        "post back",
        "mark",
        "clock",
        "the answer",
        "Deleted the topic",
    ] {
        assert!(
            output.lines().any(|line| line.starts_with("ok") && line.contains(step)),
            "no {step}"
        );
    }
    let forum = host.fake.lock();
    assert!(
        forum.topic(2).deleted && forum.topic(2).category == Some(4) && !forum.uploads.is_empty()
    );
}

#[tokio::test]
async fn a_rehearsal_finds_the_wrong_tag_and_the_refused_picture_that_a_check_can_not() {
    let host = Host::new().await;
    let config = host.folder.path().join("config.toml");
    std::fs::write(&config, std::fs::read_to_string(&config).unwrap() + "tags = ['og']").unwrap();
    host.fake.lock().required_tags = vec!["go"];
    let (passed, output) = rehearse(&host, "7").await;
    assert!(!passed);
    assert_has(&output, "FAIL  Can't open a topic");
    assert_has(&output, "Kind of game tag");

    let host = Host::new().await;
    host.fake.lock().broken.push("POST /uploads.json".into());
    assert_has(&rehearse(&host, "7").await.1, "FAIL  Can't post a picture: the forum answered 500");
}

#[tokio::test]
async fn an_account_that_a_post_could_silence_rehearses_nothing() {
    let host = Host::new().await;
    host.fake.lock().member_named(BOT).trust_level = 0;
    let mut check = host.arbiter("check");
    let output = check.arg("--live").env("DISCOURSE_API_KEY", ADMIN_KEY).output().await.unwrap();
    assert!(!output.status.success());
    assert!(host.fake.lock().requests.iter().all(|request| !request.line.starts_with("POST")));
}
