//! The live board in round 100, over HTTP on loopback: a move, a first board, and a crowd's effect.

mod browser;
mod crowd;
#[path = "../../examples/common/service.rs"]
mod service;

use std::process::Stdio;
use std::sync::Arc;
use std::time::{Duration, Instant, UNIX_EPOCH};

use arbiter::config::{PublicUrl, ServiceConfig};
use arbiter::service::Clock;
use arbiter::web::{self, Site};
use browser::Browser;
use game::time::{Period, Time};
use rules::{Colour, Move, Position, Seat, Size, Team};
use serde_json::{Value, json};
use service::{Outcome, SEATS, Service, median, most_memory};
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::net::TcpListener;

/// How many moves each median is taken over.
const SAMPLE: usize = 300;
/// As many as one person can have.
const BROWSERS_EACH: usize = 20;
/// Moves come apart, so that each meets the arbiter as it then is.
const PAUSE: Duration = Duration::from_millis(11);

struct Subject {
    service: Service,
    position: Position,
    random: fastrand::Rng,
}

impl Subject {
    fn any_move(&mut self) -> Move {
        let empty = Size::STANDARD.points().filter(|&at| self.position.at(at).is_empty());
        self.random.choice(Vec::from_iter(empty)).map_or(Move::Pass, Move::Play)
    }

    /// Gives the time at which the deadline fell, since 1970.
    async fn play_round(&mut self) -> Outcome<Duration> {
        let of = |team| Colour::seconds().take(SEATS / 2).filter_map(move |it| Seat::new(team, it));
        let mut played = Vec::new();
        for (index, seat) in Team::BOTH.into_iter().flat_map(of).enumerate() {
            played.push((seat, self.any_move()));
            self.service.play(0, index, played[index].1.to_string()).await?;
        }
        self.position.resolve(&played).map_err(|(_, why)| why)?;
        let Service { arbiter, clock, .. } = &self.service;
        arbiter.pass_time(clock.now() + Period::seconds(59)).await;
        clock.set(clock.now() + Period::seconds(1));
        let fell = UNIX_EPOCH.elapsed()?;
        arbiter.settle().await;
        Ok(fell)
    }

    async fn sign_in(&self, seat: usize) -> Outcome<Browser> {
        self.service.play(0, seat, "page".into()).await?;
        self.service.arbiter.settle().await;
        let link = self.service.platform.last_link.lock().clone();
        let (address, secret) = link.split_once("#sign-in=").ok_or("no link came")?;
        let mut browser = Browser::new(address)?;
        let answer = browser.post("/sign-in", &json!({"secret": secret})).await?;
        browser.cookie = answer.headers()["set-cookie"].to_str()?.into();
        Ok(browser)
    }

    async fn time_chat_moves(&mut self) -> Outcome<Duration> {
        let mut times = Vec::new();
        for count in 0..SAMPLE {
            let play = self.any_move().to_string();
            times.push(self.service.play(0, count % SEATS, play).await?);
            self.service.arbiter.settle().await;
            tokio::time::sleep(PAUSE).await;
        }
        Ok(median(times))
    }

    async fn time_touches(&mut self, browsers: &[Browser]) -> Outcome {
        let game = browsers[0].watch().await?.next("game").await?;
        let (mut alone, mut whole) = (Vec::new(), Vec::new());
        for count in 0..SAMPLE {
            let line = format!("move {}", self.any_move());
            let body = json!({"line": line, "round": game["round"], "position": game["position"]});
            let (mut browser, began) = (browsers[count % SEATS].clone(), Instant::now());
            browser.number = count;
            browser.get("/ready").await?.error_for_status()?;
            let sent = Instant::now();
            let answer: Value = browser.post("/act", &body).await?.json().await?;
            alone.push(sent.elapsed());
            whole.push(began.elapsed());
            assert_eq!(answer["outcome"], "taken");
            tokio::time::sleep(PAUSE).await;
        }
        let (round, alone, whole) = (&game["round"], median(alone), median(whole));
        println!(
            "A touch in round {round}: {alone:.2?}, or {whole:.2?} with the question before it"
        );
        Ok(())
    }
}

async fn count_bytes(browser: &Browser) -> Outcome {
    let page = browser.get("").await?.error_for_status()?.bytes().await?.len();
    let mut stream = browser.watch().await?;
    stream.next("me").await?;
    println!("A first board: {page} bytes of page, and {} of game", stream.bytes);
    Ok(())
}

async fn time_with_a_crowd(subject: &mut Subject, browsers: &[Browser]) -> Outcome {
    let idle = subject.time_chat_moves().await?;
    let mut crowd = tokio::process::Command::new(std::env::current_exe()?);
    crowd.args(["crowd", &browsers[0].address]).args(browsers.iter().map(|it| &it.cookie));
    let mut crowd = crowd.stdout(Stdio::piped()).kill_on_drop(true).spawn()?;
    let mut lines = BufReader::new(crowd.stdout.take().ok_or("no pipe")?).lines();
    let mut all_have_it = async || -> Outcome<(Duration, String)> {
        let line = lines.next_line().await?.ok_or("the crowd has gone")?;
        let (time, rate) = line.split_once(' ').ok_or("a strange line")?;
        Ok((Duration::from_micros(time.parse()?), rate.into()))
    };
    all_have_it().await?;
    let busy = subject.time_chat_moves().await?;
    let (mut spreads, mut rate) = (Vec::new(), String::new());
    for _ in 0..11 {
        let (fell, arrived);
        (fell, (arrived, rate)) = (subject.play_round().await?, all_have_it().await?);
        spreads.push(arrived - fell);
        tokio::time::sleep(Duration::from_millis(500)).await;
    }
    let (watchers, slowest) = (crowd::WATCHERS, spreads.iter().max().copied().unwrap_or_default());
    println!(
        "A chat move: {idle:.2?} when idle, {busy:.2?} with {watchers} watchers and {rate} requests a second"
    );
    println!(
        "From a deadline to the last watcher: {:.0?}, at worst {slowest:.0?}",
        median(spreads)
    );
    println!("Most memory: {}", most_memory()?);
    Ok(())
}

#[tokio::main]
async fn main() -> Outcome {
    if let [_, role, address, cookies @ ..] = &Vec::from_iter(std::env::args())[..]
        && role == "crowd"
    {
        return crowd::run(address, cookies).await;
    }
    let folder = tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR"))?;
    let listener = TcpListener::bind("127.0.0.1:0").await?;
    let public_url = Some(PublicUrl::try_from(format!("http://{}", listener.local_addr()?))?);
    let config = ServiceConfig { public_url: public_url.clone(), ..ServiceConfig::default() };
    let (path, clock) = (folder.path().join("bench.db"), Clock::stopped(Time::MIN));
    let service = Service::open_with(&path, clock, config).await?;
    service.start_games(0..1, "round=1m repeats=100").await?;
    let arbiter = service.arbiter.clone();
    let site = Site {
        arbiters: Arc::new(move || vec![Some(arbiter.clone())]),
        public_url,
        page_address: None,
        notice: String::new(),
        monitoring: axum::Router::new(),
    };
    tokio::spawn(web::serve(listener, site));

    let (position, random) = (Position::empty(Size::STANDARD), fastrand::Rng::with_seed(1));
    let mut subject = Subject { service, position, random };
    for _ in 1..100 {
        subject.play_round().await?;
    }
    let mut browsers = Vec::new();
    for count in 0..SEATS * BROWSERS_EACH {
        browsers.push(subject.sign_in(count % SEATS).await?);
    }
    count_bytes(&browsers[0]).await?;
    subject.time_touches(&browsers).await?;
    time_with_a_crowd(&mut subject, &browsers).await?;
    subject.service.close().await
}
