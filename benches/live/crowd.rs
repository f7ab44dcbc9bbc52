//! The watchers and the other visitors. They have a process of their own, so that the arbiter's
//! memory can be told from theirs.

use std::cell::RefCell;
use std::collections::HashMap;
use std::time::{Duration, Instant, UNIX_EPOCH};

use futures::future::try_join_all;
use futures::{StreamExt, TryStreamExt};

use crate::browser::{Browser, Stream};
use crate::service::Outcome;

pub const WATCHERS: usize = 1000;
const BETWEEN_REQUESTS: Duration = Duration::from_millis(5);

/// Prints a line each time that all the watchers have a round: the time, in microseconds since
/// 1970, and how many other requests a second have been answered.
pub async fn run(address: &str, cookies: &[String]) -> Outcome {
    rlimit::increase_nofile_limit(4096)?;
    let (blank, mut streams) = (Browser::new(address)?, Vec::new());
    let browser = |number: usize| {
        let mut browser = blank.clone();
        (browser.number, browser.cookie) =
            (number, cookies.get(number).cloned().unwrap_or_default());
        browser
    };
    for number in 0..WATCHERS {
        streams.push(browser(number).watch().await?);
    }

    let (began, answered) = (Instant::now(), RefCell::new(0.0));
    let have_round = RefCell::new(HashMap::new());
    let watch = async |mut stream: Stream| -> Outcome {
        let mut last = None;
        loop {
            let round = stream.next("game").await?["round"].as_u64();
            if std::mem::replace(&mut last, round) != round
                && *have_round.borrow_mut().entry(round).and_modify(|it| *it += 1).or_insert(1)
                    == WATCHERS
            {
                let rate = *answered.borrow() / began.elapsed().as_secs_f64();
                println!("{} {rate:.0}", UNIX_EPOCH.elapsed()?.as_micros());
            }
        }
    };
    let mut clock = tokio::time::interval(BETWEEN_REQUESTS);
    let ticks = futures::stream::poll_fn(|cx| clock.poll_tick(cx).map(Some)).enumerate().map(Ok);
    let visits = ticks.try_for_each_concurrent(None, async |(count, _)| {
        visit(&browser(count % WATCHERS), count).await?;
        *answered.borrow_mut() += 1.0;
        Ok(())
    });
    tokio::try_join!(try_join_all(streams.into_iter().map(watch)), visits).map(drop)
}

/// In turn: the page, a new stream, the question before a move, and a game that doesn't exist.
async fn visit(browser: &Browser, count: usize) -> Outcome {
    match count % 4 {
        0 => drop(browser.get("").await?.error_for_status()?.bytes().await?),
        1 => drop(browser.watch().await?.next("me").await?),
        2 => drop(browser.get("/ready").await?.error_for_status()?),
        _ => assert_eq!(browser.get("0/ready").await?.status(), 404),
    }
    Ok(())
}
