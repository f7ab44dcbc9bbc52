//! What players do to get on with a game.

use super::{Crowd, PEOPLE, typed};
use crate::board::{Play, team_of};
use crate::story::{Game, Holder, Stage};
use crate::transcript::{Intent, Words};

impl Crowd<'_> {
    /// Whether its players try to keep a game going for many rounds.
    fn is_long(&self, game: &Game) -> bool {
        self.plan.is_long && !game.is_classic && game.start.width >= 5
    }

    pub(super) fn play(&mut self, game: &Game) {
        let is_long = self.is_long(game);
        match game.stage {
            Stage::Lobby => self.fill_lobby(game),
            _ if self.left_alone.contains(&game.progress()) => {}
            Stage::Counting if !is_long && self.dice.chance(self.plan.odds.silence * 2.0) => {
                self.leave_to_the_timer(game);
            }
            Stage::Playing
                if !is_long
                    && !game.rounds.is_empty()
                    && self.dice.chance(self.plan.odds.silence) =>
            {
                self.pass_out(game);
            }
            Stage::Counting if is_long && self.dice.chance(0.95) => {
                for person in game.people() {
                    self.ask(&person, game, "continue");
                }
            }
            Stage::Counting => self.count(game),
            _ if self.dice.chance(if is_long { 0.002 } else { 0.1 }) => {
                let vote = self.dice.pick(["resign", "resign", "tie"]);
                self.campaign(game, vote);
            }
            _ if game.is_classic => self.take_turns(game),
            _ => self.move_in_secret(game),
        }
    }

    fn fill_lobby(&mut self, game: &Game) {
        for _ in 0..4 {
            let command = self.dice.pick(["join", "join", "join", "join white", "leave"]);
            let person = self.anyone();
            self.say(person, Some(&game.thread), command);
        }
    }

    fn move_in_secret(&mut self, game: &Game) {
        let missing = if self.is_long(game) { 0.1 } else { 0.2 };
        for (seat, holder) in &game.seats {
            let play = self.choose_play(game);
            match holder {
                _ if game.is_computers(seat) || self.dice.chance(missing) => {}
                Some(Holder { name, is_substitute: false }) => self.send_secret(name, game, play),
                Some(Holder { name, .. }) => self.substitute(name, game, seat, play),
                None => {
                    let mates = game.seated().filter(|(other, _)| team_of(other) == team_of(seat));
                    let mate = self.dice.any(mates).map(|(_, name)| name.clone());
                    let name = mate.unwrap_or_else(|| self.player(game));
                    self.substitute(&name, game, seat, play);
                }
            }
        }
    }

    pub(super) fn send_secret(&mut self, name: &str, game: &Game, play: Play) {
        let twin = self.plan.twin.filter(|twin| twin.message == self.messages);
        let mut words = move_in(game, twin.map_or(play, |twin| twin.play));
        if self.dice.chance(0.08) {
            (words.text, words.intent) = (format!("#{} withdraw", game.number), Intent::Withdraw);
        } else if self.dice.chance(0.15) {
            words = self.doubtfully(words);
        } else if self.dice.chance(0.05) {
            (words.text, words.game) =
                (words.text.replace(&format!("#{} ", game.number), ""), None);
        }
        self.send(name, None, words);
    }

    fn doubtfully(&mut self, plain: Words) -> Words {
        let Intent::Move(play) = plain.intent else { return plain };
        let text = plain.text.replace("move", self.dice.pick(["maybe", "sorry, I meant"]));
        Words { text, intent: Intent::Doubt(play), ..plain }
    }

    /// Most answer a question that they have seen, now or later. Some say `yes` to none.
    pub(super) fn answer_questions(&mut self) {
        let unasked = self.dice.chance(0.05).then(|| self.anyone().to_owned());
        for name in std::mem::take(&mut self.asked).into_iter().chain(unasked) {
            let (text, intent) = match self.dice.below(10) {
                0 | 1 => {
                    self.asked.insert(name);
                    continue;
                }
                2 => ("no", Intent::Other),
                3 => ("ok", Intent::Other),
                _ => ("yes", Intent::Yes),
            };
            self.send(&name, None, Words { text: text.into(), game: None, intent });
        }
    }

    pub(super) fn propose(&mut self, game: &Game) {
        let (player, what) = (self.player(game), self.dice.pick(["extend", "extend", "pause"]));
        let length = typed(self.plan.tempo / self.dice.pick([4, 2]));
        self.ask(&player, game, &format!("propose {what} {length}"));
        self.campaign(game, "agree");
    }

    fn substitute(&mut self, name: &str, game: &Game, seat: &str, play: Play) {
        let (text, intent) = (format!("sub {seat} {play:?}"), Intent::Sub(play));
        self.send(name, Some(&game.thread), Words { text, game: Some(game.number), intent });
    }

    /// Several turns, each on the guess that the one before was played.
    fn take_turns(&mut self, game: &Game) {
        let mut guess = game.clone();
        // Now and then there are enough for the result to be rated.
        for _ in 0..self.dice.pick([1, 1, 2, 2, 3, 3, 4, 26]) {
            let (seat, play) = (guess.seat_to_move().clone(), self.choose_play(&guess));
            let name = match guess.holder(&seat) {
                // Nobody can guess its reply.
                Some(holder) if holder.is_computer() => return,
                Some(holder) if self.dice.chance(0.98) => holder.name.clone(),
                _ => self.player(game),
            };
            let channel = self.dice.pick([None, Some(game.thread.as_str())]);
            let is_doubtful = channel.is_none() && self.dice.chance(0.1);
            let words = if is_doubtful {
                self.doubtfully(move_in(game, play))
            } else {
                move_in(game, play)
            };
            self.send(&name, channel, words);
            guess.add_round([(seat, play)].into());
        }
    }

    /// Now and then it is a pass, or a point that may be taken.
    pub(super) fn choose_play(&mut self, game: &Game) -> Play {
        let (board, careless) = (game.board(), self.dice.chance(0.05));
        let point = self.dice.any(board.points().filter(|&it| careless || board.is_empty(it)));
        let passes = self.dice.chance(if self.is_long(game) { 0.05 } else { 0.15 });
        if passes { Play::Pass } else { point.map_or(Play::Pass, Play::At) }
    }

    fn count(&mut self, game: &Game) {
        let board = game.board();
        let stone = self.dice.any(board.points().filter(|&it| !board.is_empty(it)));
        if let Some(stone) = stone.filter(|_| self.dice.chance(0.4)) {
            let (player, mark) =
                (self.player(game), self.dice.pick(["dead", "dead group", "alive"]));
            self.ask(&player, game, &format!("{mark} {stone:?}"));
        }
        let vote = self.dice.pick(["accept", "accept", "continue"]);
        self.campaign(game, vote);
    }

    /// Most of those whose vote is needed give it.
    pub(super) fn campaign(&mut self, game: &Game, vote: &str) {
        let team = self.dice.pick(["black", "white"]);
        for (seat, name) in game.seated() {
            if (vote != "resign" || team_of(seat) == team) && self.dice.chance(0.85) {
                let against =
                    if vote == "agree" { self.dice.pick(["unvote", "disagree"]) } else { "unvote" };
                let command = if self.dice.chance(0.05) { against } else { vote };
                self.ask(name, game, command);
            }
        }
    }

    pub(super) fn reseat(&mut self, game: &Game) {
        let free = game.seats.iter().filter(|(_, it)| it.as_ref().is_none_or(Holder::is_computer));
        match self.dice.any(free) {
            Some((seat, _)) => self.take_seat(game, seat),
            None if self.dice.chance(0.3) => {
                let person = self.anyone();
                self.say(person, Some(&game.thread), "join");
            }
            None => {
                let Some((seat, player)) = self.dice.any(game.seated()) else { return };
                self.ask(player, game, "leave all");
                if self.dice.chance(0.6) {
                    self.take_seat(game, seat);
                }
            }
        }
    }

    /// Someone asks for the seat, and often moves without waiting for the answer.
    fn take_seat(&mut self, game: &Game, seat: &str) {
        let may_take = |name: &&str| {
            let team = game.veterans.get(*name);
            !game.people().contains(*name) && team.is_none_or(|it| it == team_of(seat))
        };
        let person = match self.dice.any(PEOPLE.into_iter().filter(may_take)) {
            Some(outsider) if self.dice.chance(0.7) => outsider,
            _ => self.anyone(),
        };
        self.say(person, Some(&game.thread), &format!("join {seat}"));
        if self.dice.chance(0.8) {
            let play = self.choose_play(game);
            self.send_secret(person, game, play);
        }
    }
}

pub(super) fn move_in(game: &Game, play: Play) -> Words {
    let text = format!("#{} move {play:?}", game.number);
    Words { text, game: Some(game.number), intent: Intent::Move(play) }
}
