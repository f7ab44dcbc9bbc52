//! The consistency checks on a game's state.

use std::collections::{BTreeMap, BTreeSet};

use super::{Game, Occupant, PersonId, RosterEntry};

impl Game {
    /// Returns the first invariant that the game breaks, in words that reveal no move. It is
    /// checked whenever a game is loaded or saved.
    pub fn broken_invariant(&self) -> Option<&'static str> {
        let (table, settings) = (&self.table, &self.table.settings);
        let seats = table.roster.iter().map(|entry| entry.seat);
        let (mut teams, mut owners, mut movers) = (BTreeMap::new(), Vec::new(), BTreeSet::new());
        let mut on_one_team = true;
        for &RosterEntry { seat, occupant, .. } in &table.roster {
            let other = occupant.person().and_then(|person| teams.insert(person, seat.team()));
            on_one_team &= other.is_none_or(|team| team == seat.team());
            if let Occupant::Player(person) = occupant {
                owners.push(person);
            }
            movers.extend(
                matches!(occupant, Occupant::Player(_) | Occupant::Computer).then_some(seat),
            );
        }
        let has_one_seat_each = BTreeSet::from_iter(&owners).len() == owners.len();
        let mut moves = settings.seats.iter().filter_map(|&seat| self.move_of(seat));
        let may_be_pending = |seat: &_| table.round().is_some() && movers.contains(seat);
        let may_be_asked = |it: &PersonId| table.round().is_some() && teams.contains_key(it);
        let is_held = !table.clock.holds().is_empty();

        let invariants = [
            (seats.eq(settings.seats.iter().copied()), "its seats aren't those of its settings"),
            (table.position.size() == settings.size, "its board has the wrong size"),
            (
                settings.time_control.is_some() == settings.rules.takes_turns(),
                "its clock doesn't fit its rules",
            ),
            (
                table.turns.is_some() == settings.rules.takes_turns(),
                "its turns don't fit its rules",
            ),
            (has_one_seat_each, "someone has two seats of their own"),
            (
                table.coming.is_empty() || settings.with(&table.coming).is_ok(),
                "its coming settings are invalid",
            ),
            (on_one_team, "someone is on both teams"),
            (self.pending.keys().all(may_be_pending), "a move is pending that nobody could make"),
            (self.questions.keys().all(may_be_asked), "a question is open that nobody can answer"),
            (moves.all(|play| table.position.check(play).is_ok()), "a stored move is illegal"),
            (table.deadline().is_some() != is_held || !table.is_under_way(), "its clock is stuck"),
        ];
        invariants.into_iter().find(|&(holds, _)| !holds).map(|(_, broken)| broken)
    }
}
