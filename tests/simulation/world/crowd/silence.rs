//! People who stop answering, and counts that are left to their timers.

use game::time::Time;

use super::playing::move_in;
use super::{Crowd, Deed};
use crate::board::{Play, rival_of, team_of};
use crate::story::{Game, Stage};
use crate::transcript::Transcript;

impl Crowd<'_> {
    /// One player, or all of a game's, may say nothing for some steps.
    pub(super) fn fall_silent(&mut self, live: &[Game]) {
        self.silent.values_mut().for_each(|steps| *steps -= 1);
        self.silent.retain(|_, steps| *steps > 0);
        let Some(game) = self.dice.any(live) else { return };
        if self.dice.chance(self.plan.odds.silence / 2.0) {
            let (people, steps) = match self.dice.chance(0.3) {
                true => (game.people(), self.dice.pick([2, 4])),
                false => ([self.player(game)].into(), self.dice.pick([3, 6, 12])),
            };
            self.silent.extend(people.into_iter().map(|name| (name, steps)));
        }
    }

    pub fn last_passes(&mut self, transcript: &Transcript) -> Vec<Deed> {
        self.catch_up(transcript);
        self.silent.clear();
        for game in self.live_games().iter().filter(|it| it.stage == Stage::Playing) {
            if !game.rounds.is_empty() && self.dice.chance(0.8) {
                self.pass_out(game);
            }
        }
        std::mem::take(&mut self.deeds)
    }

    /// Nothing once a game is at its count, which mustn't run out meanwhile.
    pub fn next_round_to_close(&mut self, transcript: &Transcript) -> Option<Time> {
        self.catch_up(transcript);
        let live = self.live_games();
        let rounds = live.iter().filter(|it| !it.is_classic).filter_map(|it| it.deadline);
        rounds.min().filter(|_| live.iter().all(|it| it.stage != Stage::Counting))
    }

    /// Everyone passes, to get to the count.
    pub(super) fn pass_out(&mut self, game: &Game) {
        if !game.is_classic {
            return game.people().iter().for_each(|it| self.send_secret(it, game, Play::Pass));
        }
        let mut guess = game.clone();
        for _ in 0..2 {
            let seat = guess.seat_to_move().clone();
            let Some(holder) = game.holder(&seat).filter(|it| !it.is_computer()) else { return };
            self.send(&holder.name, None, move_in(game, Play::Pass));
            guess.add_round([(seat, Play::Pass)].into());
        }
    }

    /// One team marks the other's stones dead. That one may answer, and then both fall silent.
    pub(super) fn leave_to_the_timer(&mut self, game: &Game) {
        let Some((seat, marker)) = self.dice.any(game.seated()) else { return };
        let (board, rival) = (game.board(), rival_of(team_of(seat)));
        let stones = Vec::from_iter(board.points().filter(|&it| board.has(it, rival)).take(6));
        if stones.is_empty() || !self.left_alone.insert(game.progress()) {
            return;
        }
        let list = Vec::from_iter(stones.iter().map(|it| format!("{it:?}"))).join(" ");
        self.ask(marker, game, &format!("dead {list}"));
        if self.dice.chance(0.7) {
            self.ask(marker, game, "accept");
        }
        let unmark = format!("alive {:?}", stones[0]);
        if let (Some(name), true) = (self.dice.any(game.people_of(rival)), self.dice.chance(0.6)) {
            let answer = self.dice.pick([&unmark, "continue", "continue", "continue", "accept"]);
            self.ask(name, game, answer);
        }
    }
}
