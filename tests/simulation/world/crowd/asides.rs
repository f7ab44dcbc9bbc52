//! All that goes on around the play: onlookers, second thoughts, moderators and the club.

use game::time::Period;

use super::playing::move_in;
use super::{Crowd, Deed, typed};
use crate::story::{Game, Stage};
use crate::transcript::{Audience, Form, Intent, Said, Transcript, Words};
use crate::world::MODERATORS;
use crate::world::wire::HALL;

const LOOKS: [&str; 10] = [
    "status",
    "status",
    "board",
    "board text",
    "board atari",
    "why",
    "score",
    "log",
    "export",
    "games",
];

impl Crowd<'_> {
    pub(super) fn chatter(&mut self, game: &Game, transcript: &Transcript) {
        match self.dice.below(5) {
            0 | 1 => self.revise(game, transcript),
            2 => self.press_a_button(transcript),
            _ => {
                let (person, look) = (self.anyone(), self.dice.pick(LOOKS));
                self.ask(person, game, look);
            }
        }
    }

    /// Edits or deletes a recent move.
    fn revise(&mut self, game: &Game, transcript: &Transcript) {
        let is_move = |(_, said): &(usize, &Said)| {
            said.is_on_record() && said.words.game == Some(game.number)
        };
        let recent = transcript.said.iter().enumerate().rev().filter(is_move).take(4);
        let Some((index, said)) = self.dice.any(recent) else { return };
        let deed = match said.channel.is_none() && self.dice.chance(0.6) {
            true => Deed::Edit(index, move_in(game, self.choose_play(game))),
            false => Deed::Delete(index),
        };
        self.deeds.push(deed);
    }

    fn press_a_button(&mut self, transcript: &Transcript) {
        let buttons = transcript.posts.iter().rev().flat_map(|post| {
            let thread = if let Audience::Thread(it) = &post.to { Some(it) } else { None };
            post.buttons.iter().filter_map(move |id| Some((thread?, id)))
        });
        let Some((thread, id)) = self.dice.any(buttons.take(8)) else { return };
        let (person, text) = (self.anyone(), id.clone());
        let words = Words { text, game: None, intent: Intent::Other };
        self.push(person, Some(thread), Form::Button, words);
    }

    pub(super) fn moderate(&mut self, game: &Game) {
        let author = match self.dice.below(10) {
            0 => self.anyone(),
            1..=3 if game.has_played(MODERATORS[1]) => MODERATORS[1],
            _ => self.dice.pick(MODERATORS),
        };
        let length = typed(self.plan.tempo / self.dice.pick([4, 2, 1]));
        let seat = self.dice.any(&game.seats).map_or("black", |(seat, _)| seat);
        // Theirs is a proposal, and a declaration is the one that silence lets through.
        let order = match self.dice.below(15) {
            _ if game.is_under_way() && game.has_played(author) && self.dice.chance(0.2) => {
                format!("declare {}", self.dice.pick(["resign black", "tie", "count"]))
            }
            _ if game.stage == Stage::Over => {
                self.dice.pick(["undo", "undo", "declare marks"]).into()
            }
            12.. => return self.amend(author, game, seat),
            0 | 1 => "undo".into(),
            // The reason lets the checks tell when it was sent.
            2..=4 => format!("pause {length} because message {}", self.messages),
            5 => "resume".into(),
            6 | 7 => format!("extend {length}"),
            8 => format!("vacate {seat}"),
            9 if game.start.width < 9 && self.dice.chance(self.plan.odds.computer) => {
                format!("seat {seat} computer")
            }
            9 => format!("seat {seat} <@{}>", self.anyone()),
            10 => format!(
                "declare {}",
                self.dice.pick(["resign white", "tie", "count", "marks", "void"])
            ),
            _ => {
                let thread = format!("Game {} · moved {}", game.number, self.messages);
                return self.say(author, Some(&thread), &format!("relocate {}", game.number));
            }
        };
        self.ask(author, game, &order);
        if game.has_played(author) && self.dice.chance(0.7) {
            self.campaign(game, "agree");
        }
    }

    fn amend(&mut self, author: &str, game: &Game, seat: &str) {
        if game.stage == Stage::Lobby {
            return;
        }
        let mut before = game.clone();
        before.rounds.pop();
        let seat = if game.is_classic { before.seat_to_move() } else { seat };
        let deed = match self.dice.chance(0.2) {
            true => "miss".to_owned(),
            false => format!("{:?}", self.choose_play(&before)),
        };
        self.ask(author, game, &format!("amend {seat} {deed}"));
        if game.has_played(author) {
            self.campaign(game, "agree");
        }
    }

    pub(super) fn use_club(&mut self, game: &Game, transcript: &Transcript) {
        let (person, player) = (self.anyone(), self.player(game));
        match self.dice.below(12) {
            0..=2 => {
                let (tempo, days) = (self.plan.tempo.max(Period::hours(2)), Period::days(18));
                // Eighteen days would use up a long run of short rounds.
                let longest = if self.plan.is_long { days.min(tempo * 9) } else { days };
                let length = self.dice.pick([tempo / 2, tempo / 2, tempo, longest, longest]);
                for _ in 0..self.dice.pick([1, 2, 2]) {
                    let text = format!("vacation {}", typed(length));
                    let intent = Intent::Vacation(length);
                    self.send(&player, None, Words { text, game: None, intent });
                }
            }
            3 | 4 => self.queue(),
            5 => self.say(person, None, "unqueue"),
            6 | 7 => self.call_referee(game, transcript),
            8 => self.ask(MODERATORS[0], game, "answer play on"),
            9 => {
                let rank = self.dice.pick(["20k", "12k", "3k"]);
                self.say(person, Some(HALL), &format!("rank {rank}"));
            }
            10 => {
                let rank = self.dice.pick(["15k", "13k", "5k", "2d"]);
                self.say(MODERATORS[0], Some(HALL), &format!("rank {rank} <@{player}>"));
            }
            _ => {
                let list = self.dice.pick(["ratings", "calls"]);
                self.say(MODERATORS[0], Some(HALL), list);
            }
        }
    }

    fn queue(&mut self) {
        let text = self.dice.pick(["queue", "queue", "queue classic"]);
        for _ in 0..=self.dice.below(4) {
            let words = Words { text: text.into(), game: None, intent: Intent::Queue };
            let person = self.anyone();
            self.send(person, Some(HALL), words);
        }
    }

    /// Whoever moved last in private gives the move away in the reason.
    fn call_referee(&mut self, game: &Game, transcript: &Transcript) {
        let mut private = transcript.said.iter().rev().filter(|said| said.channel.is_none());
        let last = private.find_map(|said| match said.words.intent {
            Intent::Move(play) => Some((&said.author, play)),
            _ => None,
        });
        let Some((author, play)) = last else { return };
        let reason = self.dice.pick(["I sent {}, was it taken?", "({}) is mine", "my move:{}"]);
        let reason = reason.replace("{}", &format!("{play:?}"));
        self.say(author, None, &format!("#{} referee {reason}", game.number));
    }
}
