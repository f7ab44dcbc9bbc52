//! What the port lets in, and what its answers carry.

use reqwest::Method;
use serde_json::{Value, json};
use tokio::io::{AsyncReadExt, AsyncWriteExt};
use tokio::net::TcpStream;

use super::Served;
use super::browser::{ORIGIN, answer_to};
use crate::discord::DiscordStage;

async fn open() -> Served<DiscordStage> {
    Served::open().await
}

#[tokio::test]
async fn only_the_boards_own_origin_can_change_anything() {
    let mut served = open().await;
    let (ann, secret) = (served.signed_in("ann").await, served.secret_for("cy").await);
    let (game, _) = ann.look().await;
    let body =
        json!({"line": "move D4", "round": 1, "position": game["position"], "secret": secret});
    let near = [
        "http://go.example.com",
        "https://go.example.com:8443",
        "https://go.example.com.evil.test",
    ];
    for origin in near.map(Some).into_iter().chain([Some("null"), None]) {
        for route in ["act", "sign-in", "sign-out"] {
            let request = ann.request(Method::POST, &format!("{}/{route}", ann.path)).json(&body);
            let request = origin.into_iter().fold(request, |it, to| it.header("origin", to));
            assert_eq!(answer_to(request).await.status, 403, "{route} from {origin:?}");
        }
    }
    let events = ann.request(Method::GET, &format!("{}/events", ann.path));
    assert_eq!(answer_to(events.header("origin", near[2])).await.status, 403);
    let me = ann.me().await;
    assert_eq!((&me["name"], &me["standing"]), (&json!("ann"), &Value::Null));
    assert_eq!(served.spectator().sign_in(&secret).await.status, 204);
}

#[tokio::test]
async fn the_metrics_and_the_board_are_never_at_the_same_address() {
    let served = open().await;
    let browser = served.spectator();
    let public =
        [("host", "GO.example.com:443"), ("x-forwarded-for", "192.0.2.1"), ("forwarded", "for=x")];
    for (name, value) in public {
        let get = |path| answer_to(browser.directly(Method::GET, path).header(name, value));
        assert_eq!((get("/metrics").await.status, get(&served.path).await.status), (404, 200));
    }
    let get = |path| answer_to(browser.directly(Method::GET, path));
    assert_eq!((get("/metrics").await.status, get(&served.path).await.status), (200, 421));
}

#[tokio::test]
async fn no_game_can_be_found_without_its_address() {
    let served = open().await;
    let (browser, path) = (served.spectator(), &served.path);
    assert_eq!(path.len(), "/g/".len() + 24);
    let near = &path[..path.len() - 1];
    for wrong in ["/g", "/g/", "/g/1", "/g/%25", "/games", near, &format!("{near}/events")] {
        assert_eq!(browser.get(wrong).await.status, 404, "{wrong}");
    }
    assert!(!browser.get("/").await.body.contains(&path[3..]));
    assert_eq!(browser.get("/robots.txt").await.body, "User-agent: *\nDisallow: /\n");
    for mangled in [format!("{path})."), format!("{path}%23sign-in=abc"), format!("{path}?from=x")]
    {
        assert_eq!(browser.get(&mangled).await.status, 200, "{mangled}");
    }
}

#[tokio::test]
async fn nothing_private_can_be_cached_framed_or_indexed() {
    let mut served = open().await;
    let ann = served.signed_in("ann").await;
    let (page, stream) = (ann.get(&ann.path).await, ann.watch().await);
    let act = ann.post("act", json!({"line": "withdraw", "round": 1, "position": 0})).await;
    let missing = ann.get("/nothing").await;
    for headers in [&page.headers, stream.response.headers(), &act.headers, &missing.headers] {
        let policy = headers["content-security-policy"].to_str().unwrap();
        assert!(
            policy.starts_with("default-src 'none'") && policy.ends_with("frame-ancestors 'none'")
        );
        assert!(!policy.contains("unsafe"));
        assert_eq!(headers["x-robots-tag"], "noindex, nofollow");
        assert_eq!(headers["referrer-policy"], "no-referrer");
    }
    for headers in [stream.response.headers(), &act.headers] {
        assert_eq!(headers["cache-control"], "no-store");
    }
    // The page alone may be kept, as it is the same for everyone.
    assert_eq!(page.body, served.spectator().get(&ann.path).await.body);
    let again = ann.request(Method::GET, &ann.path).header("if-none-match", &page.headers["etag"]);
    assert_eq!(answer_to(again).await.status, 304);
}

#[tokio::test]
async fn bad_requests_are_turned_away_and_change_nothing() {
    let mut served = open().await;
    let ann = served.signed_in("ann").await;
    ann.play("move D4").await;
    let long = json!({"line": "x".repeat(20_000), "round": 1, "position": 0}).to_string();
    let negative = r#"{"line": "withdraw", "round": -1, "position": 0}"#;
    for (body, status) in
        [(&*long, 413), ("{", 400), (r#"{"line": "withdraw"}"#, 422), (negative, 422)]
    {
        let request = ann.request(Method::POST, &format!("{}/act", ann.path));
        let request = request.header("origin", ORIGIN).header("content-type", "application/json");
        assert_eq!(answer_to(request.body(body.to_owned())).await.status, status, "{body:.20}");
    }
    let padded = ann.request(Method::GET, "/").header("padding", "x".repeat(100_000));
    // The server may hang up before it has read all that.
    assert!(padded.send().await.map_or(true, |it| it.status() == 431));
    assert_eq!(ann.me().await["standing"], "D4");
}

#[tokio::test]
async fn one_client_cannot_guess_on_or_crowd_others_out() {
    let mut served = open().await;
    let (ann, mut pest) = (served.signed_in("ann").await, served.spectator());
    pest.network_address = "192.0.2.66".into();
    let mut guesses = 0;
    while pest.sign_in("guess").await.status == 403 {
        guesses += 1;
        assert!(guesses < 100);
    }
    let mut streams = Vec::new();
    for _ in 0..128 {
        streams.push(pest.watch().await);
    }
    assert_eq!(pest.get(&format!("{}/events", pest.path)).await.status, 429);
    let mut requests = 0;
    while pest.get("/").await.status == 200 {
        requests += 1;
        assert!(requests < 3000);
    }
    ann.play("move D4").await;
}

#[tokio::test]
async fn a_request_that_is_never_finished_is_ended() {
    let served = open().await;
    let head = format!("POST {}/act HTTP/1.1\r\nhost: go.example.com\r\n", served.path);
    let rest = format!(
        "origin: {ORIGIN}\r\ncontent-type: application/json\r\ncontent-length: 9\r\n\r\n{{"
    );
    let answer_to = async |sent: String| {
        let (mut socket, mut answer) =
            (TcpStream::connect(served.port).await.unwrap(), String::new());
        socket.write_all(sent.as_bytes()).await.unwrap();
        socket.read_to_string(&mut answer).await.ok();
        answer
    };
    let (no_head, no_body) = tokio::join!(answer_to(head.clone()), answer_to(head + &rest));
    assert!(no_head.is_empty() && no_body.starts_with("HTTP/1.1 408"), "{no_head}{no_body}");
}
