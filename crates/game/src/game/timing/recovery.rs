//! Going on after the host has restored a backup, or has lost the key to the secret moves.

use crate::game::{Game, Input, News, Note, Pace, Pending, PersonId, Phase, Refusal, Table};
use crate::time::{Period, Stamp, Time};
use rules::Move;

impl Table {
    /// Whether the open round's secret moves have to be read again from the players' messages.
    pub fn has_lost_its_moves(&self) -> bool {
        self.round().is_some_and(|round| round.lost_its_moves)
    }

    /// Whether a message is being read for the second time, after a restore.
    pub(crate) fn is_read_again(&self, input: &Input) -> bool {
        self.restored_at.is_some_and(|restored| input.sent.time < restored)
    }
}

impl Game {
    /// Handles a restore from a backup made at `saved`. If the round could have closed since, moves
    /// sent after that may be the next round's secrets, and must not be played in this one.
    pub fn restore(&mut self, saved: Time, now: Time) {
        let table = &mut self.table;
        if table.ending().is_some() {
            return;
        }
        table.restored_at = Some(now);
        let closed = match (table.deadline(), table.settings.pace) {
            (Some(deadline), Pace::Fixed) => deadline,
            _ => saved,
        };
        if let Phase::Playing(round) = &mut table.phase
            && table.settings.rules.has_secret_moves()
            && closed <= now
        {
            round.in_doubt = Some((closed, now));
        }
        // The computer's moves may have been published since, so it chooses again.
        for seat in table.computer_seats() {
            self.pending.remove(&seat);
        }
        self.announce(News::Restored(saved));
        for person in self.table.people() {
            self.tell(person, Note::Restored { saved, play: self.standing_move(person) });
        }
    }

    /// Returns whether a turn that is read again after a restore is rejected, and tells its sender.
    /// A turn that doesn't fit shows that an earlier one is lost. Those after it were made on
    /// another board, so none is played.
    pub(crate) fn turn_down_unrestorable(&mut self, play: Move, input: &Input) -> bool {
        use Refusal::{BetweenRounds, NotTheirTurn, RoundInDoubt};
        let table = &mut self.table;
        let is_lost = table.is_read_again(input)
            && matches!(table.turn_of(input), Err(NotTheirTurn(_) | BetweenRounds | RoundInDoubt));
        if let (true, Phase::Playing(round)) = (is_lost, &mut table.phase) {
            round.in_doubt = table.restored_at.map(|restored| (Time::MIN, restored));
            self.tell(input.person, Note::NotRestored(play));
        }
        is_lost
    }

    /// Records that the secrets can't be decrypted. No deadline falls until
    /// [`Game::recover_moves`].
    pub fn lose_secrets(&mut self) {
        if let Phase::Playing(round) = &mut self.table.phase {
            round.lost_its_moves = self.table.settings.rules.has_secret_moves();
        }
    }

    /// Puts back the recovered moves, unless their senders have moved since. Then tells each player
    /// which move stands, and leaves a full round to correct it.
    pub fn recover_moves(&mut self, found: Vec<(PersonId, Move, Stamp)>, now: Time) {
        let table = &mut self.table;
        let Phase::Playing(round) = &mut table.phase else { return };
        if !std::mem::take(&mut round.lost_its_moves) {
            return;
        }
        for (person, play, sent) in found {
            if let (Some(seat), Ok(())) = (table.own_seat(person), table.position.check(play)) {
                self.pending.entry(seat).or_insert(Pending { play: Some(play), sent });
            }
        }
        let left = table.deadline().map_or(table.clock.left(now), |deadline| deadline - now);
        table.clock.put_off((table.settings.round - left).max(Period::ZERO), now);
        if self.has_any_move() {
            self.end_idleness(now);
        }
        self.announce(News::KeyLost);
        for person in self.table.people() {
            self.tell(person, Note::Recovered(self.standing_move(person)));
        }
    }
}
