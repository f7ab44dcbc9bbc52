//! The live board in the real program, from `setup` and `check` to its log and its metrics.

use std::net::SocketAddr;

use axum::Router;
use axum::extract::Request;
use axum::http::StatusCode;
use reqwest::Method;
use tokio::net::TcpListener;

use super::Host;
use crate::discord::fake::PATIENCE;
use crate::discourse::assert_has;
use crate::live::browser::{Browser, ORIGIN, answer_to};
use crate::live::link_in;

impl Host {
    fn port(&self) -> SocketAddr {
        let log = self.read("log");
        log.split("metrics are at http://").nth(1).unwrap().lines().next().unwrap().parse().unwrap()
    }
}

#[tokio::test]
async fn setup_takes_only_an_address_that_is_safe() {
    let host = Host::on_discord().await;
    host.run("setup --public-url http://go.example.com", "").await.failed_with("https://");
    host.run("setup --public-url example.com/go", "").await.failed_with("can't have a path");
    host.run("setup --public-url *.example.com", "").await.failed_with("is written like");
    assert!(!host.read("config.toml").contains("public_url"));
    let said = host.run("setup --public-url go.example.com", "").await.passed();
    assert_has(&said, "pass https://go.example.com on to port 9190");
    assert_has(&said, "https://go.example.com/privacy");
    assert_has(&host.read("config.toml"), "public_url = \"https://go.example.com\"");
    host.run("setup --public-url=", "").await.passed();
    assert!(!host.read("config.toml").contains("public_url"));
}

#[tokio::test]
async fn check_tells_a_sound_proxy_from_one_that_publishes_the_metrics() {
    for (is_sound, passes_games, words) in [
        (true, true, "ok    The live board answers"),
        (false, true, "FAIL  Anyone can read"),
        (true, false, "FAIL  The live board doesn't answer"),
    ] {
        let (host, proxy) =
            (Host::on_discord().await, TcpListener::bind("127.0.0.1:0").await.unwrap());
        host.run(&format!("setup --public-url http://{}", proxy.local_addr().unwrap()), "")
            .await
            .passed();
        let _program = host.start().await;
        host.until_logged("connected to Discord").await;
        let browser = Browser::new(host.port(), "");
        let pass_on = async move |request: Request| {
            let path = request.uri().path();
            if path.starts_with("/g/") && !passes_games {
                return (StatusCode::NOT_FOUND, Default::default(), String::new());
            }
            let send = if is_sound { Browser::request } else { Browser::directly };
            let answer = answer_to(send(&browser, Method::GET, path)).await;
            (StatusCode::from_u16(answer.status).unwrap(), answer.headers, answer.body)
        };
        tokio::spawn(axum::serve(proxy, Router::new().fallback(pass_on)).into_future());
        assert_has(&host.run("check", "").await.printed, words);
    }
}

#[tokio::test]
async fn check_only_notes_an_address_that_it_cannot_reach() {
    let host = Host::on_discord().await;
    let closed = TcpListener::bind("127.0.0.1:0").await.unwrap().local_addr().unwrap();
    host.run(&format!("setup --public-url http://{closed}"), "").await.passed();
    assert_has(&host.run("check", "").await.passed(), "note  I can't reach the live board");
}

#[tokio::test]
async fn no_secret_reaches_the_log_or_the_metrics() {
    let host = Host::on_discord().await;
    host.run(&format!("setup --public-url {ORIGIN}"), "").await.passed();
    let log = std::fs::File::create(host.path("log")).unwrap();
    let mut run = host.command("run");
    let _program = run.env("ARBITER_HTTP_PORT", "0").env("RUST_LOG", "trace").stderr(log).spawn();
    host.begin_game().await;
    host.discord.fake.world().tell("ann", "page");
    host.until_posted("#sign-in=").await;
    let (path, secret) = link_in(&host.discord.texts().pop().unwrap());
    let mut ann = Browser::new(host.port(), &path);
    ann.sign_in(&secret).await;
    ann.play("move J7").await;
    ann.act("move J77").await;
    ann.clone().sign_in(&secret).await;

    for route in ["/metrics", "/health"] {
        assert_eq!((ann.get(route).await.status, host.get(route).await.0), (404, 200));
    }
    let shown = host.read("log") + &host.get("/metrics").await.1;
    let cookie = ann.cookie.split_once('=').unwrap().1;
    for secret in [&secret, cookie, "J7", &path[3..], &ann.network_address] {
        assert!(!shown.contains(secret), "{secret} is in {shown}");
    }
}

#[tokio::test]
async fn a_tab_on_a_practice_game_that_is_deleted_raises_no_alarm() {
    let host = Host::on_discord().await;
    host.run(&format!("setup --public-url {ORIGIN}"), "").await.passed();
    let _program = host.start().await;
    host.until_logged("connected to Discord").await;
    for line in ["practice 5x5 level=1", "page"] {
        host.discord.fake.world().tell("ann", line);
    }
    host.until_posted("#sign-in=").await;
    let (path, secret) = link_in(&host.discord.texts().pop().unwrap());
    let mut ann = Browser::new(host.port(), &path);
    ann.sign_in(&secret).await;
    let mut stream = ann.watch().await;
    stream.next("me").await;
    for line in ["practice new", "practice new", "page"] {
        host.discord.fake.world().tell("ann", line);
    }
    host.until_posted("Sign in to game 3").await;
    while stream.next_within(PATIENCE).await.is_some() {}
    assert_eq!(ann.get(&format!("{path}/ready")).await.status, 404);
    assert_has(&host.get("/metrics").await.1, "database_errors_total{platform=\"discord\"} 0");
}
