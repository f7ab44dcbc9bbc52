//! Twin runs, which differ only in one player's pending move.

use std::time::Duration;

use super::Served;
use super::browser::{Browser, Stream};
use crate::discord::DiscordStage;
use crate::stage::{Hosted, on_both_fakes};

/// Long enough for an update that shouldn't come to arrive.
const LULL: Duration = Duration::from_millis(150);

/// Every event since this was last asked, but for the ticks of the clock.
async fn updates(stream: &mut Stream) -> Vec<String> {
    let mut events = Vec::new();
    while let Some(event) = stream.next_within(LULL).await {
        events.extend((!event.starts_with("event: time")).then_some(event));
    }
    events
}

/// Each route's status, headers and body.
async fn answers(browser: &Browser) -> Vec<String> {
    let mut all = Vec::new();
    for route in ["", "/ready", "/act", "/move"] {
        let mut answer = browser.get(&format!("{}{route}", browser.path)).await;
        // The page names the fake forum's port, which differs from run to run.
        for name in ["date", "etag", "content-length"] {
            answer.headers.remove(name);
        }
        let is_given = |line: &&str| line.contains(r#"id="given""#);
        answer.body = answer.body.lines().filter(|line| !is_given(line)).collect();
        all.push(format!("{answer:?}"));
    }
    let mut stream = browser.watch().await;
    stream.response.headers_mut().remove("date");
    all.push(format!("{:?}", stream.response.headers()));
    all.push(format!("{} {}", stream.next("game").await, stream.next("me").await));
    all
}

/// All that each browser gets while Ann sends those lines: a spectator's, her teammate's, her
/// opponent's and her own.
async fn seen_while_ann_sends<S: Hosted>(game: &str, lines: &[&str]) -> Vec<Vec<String>> {
    let mut served = Served::<S>::with(&format!("9x9 {game} black @ann @bob white @cy @dee")).await;
    let mut browsers = vec![served.spectator()];
    for user in ["bob", "cy", "ann"] {
        browsers.push(served.signed_in(user).await);
    }
    let mut streams = Vec::new();
    for browser in &browsers {
        let mut stream = browser.watch().await;
        stream.next("me").await;
        streams.push(stream);
    }
    for line in lines {
        browsers[3].play(line).await;
    }
    let mut seen = Vec::new();
    for (browser, stream) in browsers.iter().zip(&mut streams) {
        let mut got = updates(stream).await;
        // Choosing Ann's point must be answered like any other move.
        got.push(browser.act("move D4").await.to_string());
        got.extend(answers(browser).await);
        seen.push(got);
    }
    served.stage.stop().await;
    seen
}

async fn nobody_else_gets_anything_that_depends_on_a_pending_move<S: Hosted>() {
    let first = seen_while_ann_sends::<S>("", &["move D4"]).await;
    for lines in [&["move J9"][..], &["move pass"], &["move D4", "move E5", "withdraw"], &[]] {
        let twin = seen_while_ann_sends::<S>("", lines).await;
        assert_eq!(first[..3], twin[..3], "{lines:?}");
        assert_ne!(first[3], twin[3], "Ann herself sees the difference");
    }
}

on_both_fakes!(nobody_else_gets_anything_that_depends_on_a_pending_move);

#[tokio::test]
async fn nor_do_they_under_other_settings() {
    for game in ["progress=hidden", "pace=early", "rules=community"] {
        let first = seen_while_ann_sends::<DiscordStage>(game, &["move D4"]).await;
        for lines in [&["move J9"][..], &[]] {
            let twin = seen_while_ann_sends::<DiscordStage>(game, lines).await;
            assert_eq!(first[..3], twin[..3], "{game}: {lines:?}");
        }
    }
}
