//! Four people who play one game by touch and by message, some from tabs that have gone stale.

use arbiter::service::live::{LiveBoard, Outcome};
use arbiter::store::Secret;
use game::GameId;
use game::time::{Period, Time};
use talk::command::Touch;

use super::World;
use super::crowd::Deed;
use super::host::WRITE_FAULTS;
use super::tournament::say;
use super::wire::HALL;
use crate::board::Play;
use crate::tournament::games_seen;
use crate::transcript::{Audience, Form, Intent, JournalLine, Transcript, Trouble, Words};

pub const LIVE_BOARD: &str = "https://live.invalid";
const PLAYERS: [&str; 4] = ["bob", "cy", "dee", "eve"];
const GAME: GameId = GameId(1);

#[derive(Default)]
pub struct Browsing {
    pub touches: Vec<Touched>,
    /// What a player's browser was given, or with no name a spectator's.
    pub sights: Vec<(Time, &'static str, String)>,
}

#[derive(Clone)]
pub struct Touched {
    pub at: Time,
    pub by: &'static str,
    /// The round that its board showed.
    pub round: usize,
    /// `None` is a withdrawal.
    pub play: Option<Play>,
    /// As the page is told, or `failed`.
    pub outcome: &'static str,
}

struct Tab {
    owner: &'static str,
    cookie: Secret,
    shown: Option<Touch>,
}

impl World<'_> {
    pub(super) async fn play_on_the_live_board(&mut self) -> Browsing {
        let (mut browsing, mut tabs) = (Browsing::default(), self.open_and_sign_in().await);
        let thread = games_seen(&self.chat.state().transcript)[&1].thread.clone();
        for _ in 0..self.plan.steps * 4 {
            if self.dice.chance(self.plan.odds.trouble / 3.0) {
                let victims = (thread.clone(), self.dice.pick(PLAYERS).into());
                self.make_trouble(victims, &WRITE_FAULTS).await;
            }
            for tab in &mut tabs {
                self.take_a_turn(tab, &mut browsing).await;
                let pause = self.next_pause(&browsing);
                self.wait(pause).await;
            }
        }
        self.chat.state().calmed = true;
        self.wait_for_calm().await;
        self.wait(self.plan.tempo * 2).await;
        self.perform(vec![say("mod", &thread, "!export".into())]).await;
        self.wait_for_calm().await;
        self.host.meddle().await;
        self.wait_for_every_game().await;
        browsing
    }

    /// Starts with no faults.
    async fn open_and_sign_in(&mut self) -> Vec<Tab> {
        self.chat.state().calmed = true;
        self.host.start(&self.chat, &self.clock).await;
        let teams = "black <@bob> <@cy> white <@dee> <@eve>";
        let new = format!("!new 5x4 round={} repeats=20 {teams}", self.plan.tempo);
        self.perform(vec![say("mod", HALL, new)]).await;
        self.wait(Period::ZERO).await;
        let mut tabs = Vec::new();
        for owner in PLAYERS {
            self.enact(in_private(owner, "page".into(), Intent::Other));
            self.wait(Period::ZERO).await;
            let link = {
                let posts = &self.chat.state().transcript.posts;
                let own = posts.iter().rfind(|it| it.to == Audience::Person(owner.into()));
                let link = own.and_then(|it| it.text.lines().next()?.split_once("#sign-in="));
                Secret(link.expect("a link").1.to_owned())
            };
            let cookie = self.board().expect("it runs").sign_in(&link, None).await;
            tabs.push(Tab { owner, cookie: cookie.unwrap().expect("a cookie"), shown: None });
        }
        self.chat.state().calmed = false;
        tabs
    }

    fn board(&self) -> Option<LiveBoard> {
        self.host.arbiter.as_ref()?.live_board()
    }

    /// Often until just before or after the deadline that the board last showed.
    fn next_pause(&mut self, browsing: &Browsing) -> Period {
        let shown = browsing.sights.iter().rfind(|(_, viewer, _)| viewer.is_empty());
        let shown = shown.and_then(|it| serde_json::from_str::<serde_json::Value>(&it.2).ok());
        let deadline = shown.and_then(|it| it["deadline"].as_i64()).map(Time::from_millis);
        let near = Period::from_millis(self.dice.pick([-1, 0, 1, 1500]));
        let left = deadline.map(|it| it + near - self.clock.now());
        let left = left.filter(|it| *it > Period::ZERO && *it < self.plan.tempo / 3);
        left.unwrap_or(self.dice.up_to(self.plan.tempo / 5) + Period::from_millis(1))
    }

    async fn take_a_turn(&mut self, tab: &mut Tab, browsing: &mut Browsing) {
        // Nobody plays in the last column, so it always has room for a twin's move.
        let point = format!("{}{}", self.dice.pick(["A", "B", "C", "D"]), 1 + self.dice.below(4));
        let (choice, is_stale) = (self.dice.below(10), self.dice.chance(0.25));
        let play = Play::read(if choice == 1 { "pass" } else { &point }).expect("a move");
        if choice == 0 {
            return self.enact(in_private(
                tab.owner,
                format!("#1 move {play:?}"),
                Intent::Move(play),
            ));
        }
        let (Some(board), at) = (self.board(), self.clock.now()) else { return };
        if let (Ok(game), Ok(own)) =
            (board.public_view(GAME).await, board.own_view(GAME, &tab.cookie).await)
        {
            browsing.sights.push((at, "", serde_json::to_string(&game).unwrap()));
            browsing.sights.push((at, tab.owner, serde_json::to_string(&own).unwrap()));
            let now =
                Touch { game: GAME, round: game.round, position: game.position, question: None };
            tab.shown = tab.shown.filter(|_| is_stale).or(Some(now));
        }
        let Some(touch) = tab.shown else { return };
        let twin = self.plan.twin.filter(|twin| twin.message == browsing.touches.len());
        let play = (choice != 2).then(|| twin.map_or(play, |twin| twin.play));
        let line = play.map_or("withdraw".into(), |play| format!("move {play:?}"));
        let answer = board.act(tab.cookie.clone(), touch, line.clone()).await;
        let outcome = match &answer {
            Ok(Outcome::Taken) => "taken",
            Ok(Outcome::Held) => "held",
            Ok(Outcome::Refused { .. }) => "refused",
            // A slow game can outlast its sign-ins.
            Ok(Outcome::SignedOut) if at - self.plan.start >= Period::days(90) => "signed out",
            Ok(Outcome::SignedOut) => {
                panic!("seed {}: {} was signed out", self.plan.seed, tab.owner)
            }
            Err(_) if self.chat.suffers(&Trouble::WritesFail) => "failed",
            Err(error) => panic!("{error}"),
        };
        let (by, round, answer) =
            (tab.owner, touch.round as usize, serde_json::to_string(&answer.ok()).unwrap());
        self.chat
            .note(JournalLine::Aside(format!("{by} touches {line} in round {round}: {answer}")));
        browsing.sights.push((at, by, answer));
        browsing.touches.push(Touched { at, by, round, play, outcome });
    }
}

fn in_private(author: &str, text: String, intent: Intent) -> Deed {
    let words = Words { text, game: Some(1), intent };
    Deed::Say { author: author.into(), channel: None, form: Form::Message, words }
}

/// Addresses and secrets are truly random, so they differ between twin runs.
pub fn drop_addresses(transcript: &mut Transcript) {
    for post in &mut transcript.posts {
        let lines =
            post.text.split('\n').map(|line| line.split(LIVE_BOARD).next().unwrap_or_default());
        post.text = Vec::from_iter(lines).join("\n");
    }
}
