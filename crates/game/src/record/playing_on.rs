//! What it takes for a game to go on from a record.

use super::{Record, RecordError, Replay};
use crate::game::{Imported, Options, RuleSet, seat_in_turn};
use rules::{Colour, Move, Position, Seat, Team};

#[doc(hidden)]
impl Record {
    /// The settings that a game must have to go on from this record, except the handicap.
    pub fn options(&self, replay: &Replay) -> Result<Options, RecordError> {
        self.check_edits(replay)?;
        let (rules, claims) = (self.rules(), &self.claims);
        let black = self.seats.iter().filter(|seat| seat.team() == Team::Black);
        let colours: Vec<Colour> = black.filter_map(|seat| seat.second()).collect();
        let is_even = self.seats.iter().all(|seat| self.seats.contains(&seat.opposite()));
        let is_paired = !rules.has_second_colours() || colours.len() * 2 == self.seats.len();
        let fits = is_even && is_paired && self.seats.len() <= 2 * usize::from(Seat::MAX_PER_TEAM);
        if rules.has_set_seats() && !fits {
            return Err(RecordError::whole(
                "a game needs two equal teams that share their second colours, or ordinary Go with \
                 one move a round, or else rules=community",
            ));
        } else if rules == RuleSet::Turns {
            self.check_turn_order()?;
        }
        Ok(Options {
            rules: Some(rules),
            size: Some(self.start.size()),
            // SGF knows only Black and White, however many people played them.
            players: Some(self.seats.len())
                .filter(|&it| rules.has_set_seats() && (it > 2 || rules.has_second_colours())),
            collision: rules.is_for_a_crowd().then(|| self.collision()),
            colours: rules.has_second_colours().then_some(colours),
            komi: claims.komi.or((claims.handicap > 0).then(|| rules.usual_komi(claims.handicap))),
            repeats: claims.repeats.filter(|_| rules.has_secret_moves()),
            ..Options::default()
        })
    }

    /// Refuses a record with edits in mid-game, as a game's history holds only moves.
    pub fn check_edits(&self, replay: &Replay) -> Result<(), RecordError> {
        let changes = self.changes_by_hand(replay);
        let Some((round, stones)) = changes.first() else { return Ok(()) };
        let (point, colours) = stones[0];
        let what = match colours.teams().next() {
            Some(team) => format!("adds a {team} stone at {point}"),
            None => format!("takes the stone at {point} off"),
        };
        Err(RecordError::whole(format!(
            "after move {round} it {what}, which no move did. Take that out of the file, or start \
             after it with `arbiter import --from-position`"
        )))
    }

    fn check_turn_order(&self) -> Result<(), RecordError> {
        let mut in_turn = self.seats.clone();
        in_turn.retain(|seat| seat.team() == Team::Black);
        in_turn.extend(in_turn.clone().into_iter().map(|seat| seat.opposite()));
        let mut team = None;
        for (number, &(seat, _)) in
            self.numbered().filter_map(|(it, moves)| Some((it, moves.first()?)))
        {
            let due = seat_in_turn(&in_turn, team.unwrap_or(seat.team()), number as u32 - 1);
            if let Some(due) = due.filter(|&due| due != seat) {
                return Err(RecordError::at(number, seat, format!("it is the turn of {due}")));
            }
            team = Some(seat.team().other());
        }
        Ok(())
    }

    /// What a game keeps of this record.
    pub fn imported(&self, replay: &Replay) -> Imported {
        let latest = self.rounds.iter().rev().flatten();
        let passes = latest.take_while(|(_, play)| *play == Move::Pass).count();
        let has_stopped = match self.heading.stage.as_str() {
            "playing" => false,
            "counting" => true,
            _ => self.claims.dead.is_some() || (replay.takes_turns && passes >= 2),
        };
        let mut marks = self.claims.dead.clone().unwrap_or_default();
        marks.retain(|&point| !replay.position().at(point).is_empty());
        Imported {
            rounds_before: self.rounds_before,
            rounds_played: self.rounds_played(),
            marks: has_stopped.then_some(marks),
        }
    }

    /// Drops the rounds up to and including `round`, and starts from `position` instead.
    pub fn start_after(&mut self, round: u32, position: Position) {
        self.claims.to_move = self.rules().takes_turns().then(|| self.to_move());
        self.rounds.drain(..(round - self.rounds_before) as usize);
        (self.rounds_before, self.start) = (round, position);
        self.edits.clear();
    }

    /// Starts the record after its last edit. Returns the round that the edit follows, if any.
    pub fn start_after_edits(&mut self, replay: &Replay) -> Option<u32> {
        let (round, _) = self.changes_by_hand(replay).pop()?;
        let played = replay.history.after(round as u32)?;
        self.start_after(round as u32, self.edited(played, round - self.rounds_before as usize)?);
        Some(round as u32)
    }
}
