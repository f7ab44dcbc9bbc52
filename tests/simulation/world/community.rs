//! People who come and go in one game of Community Go, and play without looking at the board.

use super::crowd::Deed;
use super::host::WRITE_FAULTS;
use super::tournament::say;
use super::wire::HALL;
use super::{LONGEST_SILENCE, Plan, World};
use crate::board::Play;
use crate::tournament::games_seen;
use crate::transcript::{Form, Intent, Words};

const PEOPLE: [&str; 12] =
    ["bob", "cy", "dee", "eve", "fay", "gus", "hal", "ivy", "jo", "kit", "lee", "max"];
/// Nobody plays in the last column, so it always has room for a twin's move.
pub const COMMUNITY_SIZE: (usize, usize) = (5, 4);
pub const SPARE_POINT: &str = "E2";

pub fn collision_of(plan: &Plan) -> &'static str {
    ["merge", "cancel", "majority"][plan.seed as usize % 3]
}

impl World<'_> {
    pub(super) async fn play_community_go(&mut self) {
        let thread = self.open_community_go().await;
        for _ in 0..self.plan.steps * 3 {
            if self.plan.twin.is_some_and(|twin| self.clock.now() > twin.until) {
                return;
            } else if self.dice.chance(self.plan.odds.trouble / 2.0) {
                let victims = (thread.clone(), self.dice.pick(PEOPLE).into());
                self.make_trouble(victims, &WRITE_FAULTS).await;
            }
            let sent = self.chat.state().transcript.said.len();
            let mut deeds = Vec::new();
            for name in PEOPLE {
                deeds.extend(self.community_deed(name, &thread, sent + deeds.len()));
            }
            self.blacked_out = self.dice.chance(self.plan.odds.blackout);
            self.perform(deeds).await;
            self.blacked_out = false;
            let pause = self.dice.up_to(self.plan.tempo);
            self.wait(pause).await;
        }
        self.chat.state().calmed = true;
        self.wait_for_calm().await;
        self.host.meddle().await;
        let (start, mut period) = (self.clock.now(), self.plan.tempo);
        let is_over =
            |world: &Self| games_seen(&world.chat.state().transcript)[&1].result.is_some();
        while !is_over(self) && self.clock.now() - start < LONGEST_SILENCE {
            self.wait(period).await;
            period = period * 2;
        }
    }

    /// Starts with four players and no faults, and gives the game's thread.
    async fn open_community_go(&mut self) -> String {
        let ((width, height), collision) = (COMMUNITY_SIZE, collision_of(self.plan));
        let terms = format!("{width}x{height} collision={collision} round={}", self.plan.tempo);
        self.chat.state().calmed = true;
        self.host.start(&self.chat, &self.clock).await;
        self.perform(vec![say("mod", HALL, format!("!new rules=community {terms} repeats=6"))])
            .await;
        self.wait_for_calm().await;
        let thread = games_seen(&self.chat.state().transcript)[&1].thread.clone();
        let joins = PEOPLE[..4].iter().map(|name| say(name, &thread, "!join".into()));
        self.perform(joins.chain([say("mod", &thread, "!start".into())]).collect()).await;
        self.wait_for_calm().await;
        self.chat.state().calmed = false;
        thread
    }

    /// `message` is the number that the deed will have in the transcript.
    fn community_deed(&mut self, name: &str, thread: &str, message: usize) -> Option<Deed> {
        let point = format!("{}{}", self.dice.pick(["A", "B", "C", "D"]), 1 + self.dice.below(4));
        let moving = |word: &str| {
            let twin = self.plan.twin.filter(|twin| twin.message == message);
            let play = twin.map(|twin| twin.play).or(Play::read(word)).expect("a move");
            (format!("move {play:?}"), Intent::Move(play))
        };
        let (text, intent) = match self.dice.below(40) {
            0..=4 => return Some(say(name, thread, "!join".into())),
            5 => return Some(say(name, thread, "!leave".into())),
            6 => return Some(say(name, thread, format!("!{}", self.dice.pick(["status", "log"])))),
            7 => ("withdraw".into(), Intent::Withdraw),
            8 => ("status".into(), Intent::Other),
            9 => moving("pass"),
            10..=24 => moving(&point),
            _ => return None,
        };
        let words = Words { text: format!("#1 {text}"), game: Some(1), intent };
        Some(Deed::Say { author: name.into(), channel: None, form: Form::Message, words })
    }
}
