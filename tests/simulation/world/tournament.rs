//! People who play one tournament to its end. They know of it only what has been posted.

use super::crowd::Deed;
use super::host::{TOURNAMENT_FAULTS, WRITE_FAULTS};
use super::wire::HALL;
use super::{LONGEST_SILENCE, World};
use crate::tournament::{GameSeen, games_seen, has_ended};
use crate::transcript::{Audience, Form, Intent, Words};

const PEOPLE: [&str; 8] = ["ann", "bob", "cy", "dee", "eve", "fay", "gus", "hal"];
/// Taken in turn by the seeds, each with how many enter.
const TERMS: [(&str, usize); 6] = [
    ("round-robin entrants=3", 3),
    ("swiss entrants=5 rounds=3", 5),
    ("mixer entrants=4", 4),
    ("championship", 3),
    ("match games=3", 2),
    ("round-robin entrants=5", 5),
];

pub(super) fn say(author: &str, channel: &str, text: String) -> Deed {
    let words = Words { text, game: None, intent: Intent::Other };
    Deed::Say { author: author.into(), channel: Some(channel.into()), form: Form::Message, words }
}

impl World<'_> {
    pub(super) async fn hold_a_tournament(&mut self) -> String {
        let ((terms, entrants), tempo) =
            (TERMS[self.plan.seed as usize % TERMS.len()], self.plan.tempo);
        let clock = format!("clock={} increment={}", tempo * 4, tempo / 2);
        let pace = if terms.starts_with("mixer") { format!("round={tempo}") } else { clock };
        // A second try at opening it, were the first only late, would open another.
        self.chat.state().calmed = true;
        self.host.start(&self.chat, &self.clock).await;
        self.chat.state().has_moderators = true;
        self.perform(vec![say("mod", HALL, format!("!tournament new {terms} 5x5 {pace}"))]).await;
        self.wait_for_calm().await;
        // Only a moderator can open one. From here on, the plan may have none.
        self.chat.state().has_moderators = self.plan.has_moderators;
        self.chat.state().calmed = false;

        for _ in 0..self.plan.steps * 3 {
            self.take_a_step(entrants).await;
        }
        self.chat.state().calmed = true;
        self.wait_for_calm().await;
        if !self.plan.has_moderators {
            return self.let_time_run_out().await;
        }
        // Enough to start it, and to end each of its rounds.
        for _ in 0..6 {
            let mut deeds = self.entries(entrants);
            let unfinished = self.games().into_iter().filter(|game| game.result.is_none());
            deeds.extend(unfinished.map(|game| say("mod", &game.thread, "!declare tie".into())));
            self.perform(deeds).await;
            self.wait_for_calm().await;
        }
        self.host.export().await
    }

    /// Everyone falls silent, for longer than its entries and all its rounds can last.
    async fn let_time_run_out(&mut self) -> String {
        let (start, mut period) = (self.clock.now(), self.plan.tempo);
        loop {
            self.host.meddle().await;
            self.wait(period).await;
            period = period * 2;
            let export = self.host.export().await;
            if has_ended(&export) || self.clock.now() - start > LONGEST_SILENCE {
                return export;
            }
        }
    }

    fn games(&self) -> Vec<GameSeen> {
        games_seen(&self.chat.state().transcript).into_values().collect()
    }

    /// They keep asking until games have begun, as a message outside a game's thread can be lost.
    fn entries(&self, entrants: usize) -> Vec<Deed> {
        if !self.games().is_empty() {
            return Vec::new();
        }
        let joins =
            PEOPLE[..entrants].iter().map(|name| say(name, HALL, "!tournament join 1".into()));
        let start = say("mod", HALL, "!tournament start 1".into());
        joins.chain(self.plan.has_moderators.then_some(start)).collect()
    }

    async fn take_a_step(&mut self, entrants: usize) {
        let (odds, games) = (self.plan.odds, self.games());
        if self.dice.chance(odds.trouble) {
            let posts =
                Vec::from_iter(self.chat.state().transcript.posts.iter().map(|it| it.to.clone()));
            let threads = posts.into_iter().filter_map(|to| match to {
                Audience::Thread(thread) => Some(thread),
                _ => None,
            });
            let victims = (self.dice.any(threads).expect("a post"), self.dice.pick(PEOPLE).into());
            self.make_trouble(victims, &[&WRITE_FAULTS[..], &TOURNAMENT_FAULTS].concat()).await;
        }
        let mut deeds = self.entries(entrants);
        for game in &games {
            let player = self.dice.any(&game.players).expect("a player");
            let point =
                format!("{}{}", self.dice.pick(["A", "B", "C", "D"]), 1 + self.dice.below(5));
            let (author, line) = match (&game.result, self.dice.below(12)) {
                (None, 0 | 1) => (player.as_str(), "!resign".to_owned()),
                (None, 2) if self.plan.has_moderators => {
                    ("mod", format!("!declare {}", self.dice.pick(["tie", "void", "resign white"])))
                }
                (None, 3..=7) => (player.as_str(), format!("!move {point}")),
                (Some(_), 0) if self.plan.has_moderators && self.dice.chance(odds.moderating) => {
                    ("mod", "!undo".to_owned())
                }
                _ => continue,
            };
            deeds.push(say(author, &game.thread, line));
        }
        if !games.is_empty() && self.dice.chance(odds.reseating) {
            let [one, other] = [(); 2].map(|()| self.dice.pick(PEOPLE));
            deeds.push(match self.dice.below(if self.plan.has_moderators { 3 } else { 2 }) {
                0 => say(one, HALL, "!tournament leave 1".into()),
                1 => say(one, HALL, "!tournament join 1".into()),
                _ => say("mod", HALL, format!("!tournament replace 1 <@{one}> <@{other}>")),
            });
        }
        self.perform(deeds).await;
        self.host.meddle().await;
        let pause = self.dice.up_to(self.plan.tempo);
        self.wait(pause).await;
    }
}
