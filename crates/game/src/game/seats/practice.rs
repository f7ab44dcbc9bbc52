//! A practice game: one person, in private, with the computer in every other seat.

use crate::game::settings::options::PRACTICE_SETTINGS;
use crate::game::{
    Action, Ending, Game, Input, Options, Order, Past, Refusal, RuleSet, SETTINGS, SettingError,
    Settings, Stage,
};
use crate::time::{Period, Time};
use rules::Size;

/// A practice game with no move for this long ends by itself.
pub const ABANDONED_AFTER: Period = Period::days(7);

impl Settings {
    /// Settings for practice. A server's defaults are for its real games, so they are ignored.
    pub fn for_practice(asked: &Options) -> Result<Settings, SettingError> {
        // Practice is unrated anyway, so `rated=no` is allowed.
        let asked = Options { rated: asked.rated.filter(|&rated| rated), ..asked.clone() };
        let mut given = SETTINGS.iter().filter(|setting| setting.is_in(&asked));
        if let Some(setting) = given.find(|it| !PRACTICE_SETTINGS.contains(&it.key)) {
            return Err(SettingError::NotForPractice { key: setting.key });
        }
        let week = Some(ABANDONED_AFTER);
        let on_clock = if asked.rules.is_some_and(RuleSet::takes_turns) { week } else { None };
        let usual = Options { size: Size::new(9, 9).ok(), players: Some(4), ..Options::default() };
        let asked = Options {
            round: week,
            clock: on_clock,
            increment: on_clock,
            max_clock: on_clock,
            rated: Some(false),
            vacation: Some(false),
            ..asked
        };
        if asked.rules.is_some_and(RuleSet::is_for_a_crowd)
            || asked.size.is_some_and(Size::is_large)
        {
            return Err(SettingError::NotForComputer);
        }
        Ok(Settings { practice: true, ..Settings::new(&asked, &usual)? })
    }
}

impl Action {
    fn is_part_of_practice(&self) -> bool {
        matches!(
            self,
            Action::Move(_)
                | Action::Withdraw
                | Action::Leave(_)
                | Action::Cancel
                | Action::Ask { .. }
                | Action::CloseQuestion
                | Action::Vote(_)
                | Action::Unvote
                | Action::Mark(_)
                | Action::SuggestDead
                | Action::Order(Order::Undo)
        )
    }
}

impl Game {
    pub(crate) fn check_practice(&self, action: &Action) -> Result<(), Refusal> {
        let fits = !self.table.settings.practice || action.is_part_of_practice();
        if fits { Ok(()) } else { Err(Refusal::NotInPractice) }
    }

    pub(crate) fn stop_practice(&mut self, input: &Input) -> Result<(), Refusal> {
        self.table.require(Stage::UNDER_WAY)?;
        self.end(Ending::Cancelled(input.person));
        Ok(())
    }

    /// Closes a practice round once every seat has moved, as there is nobody else to wait for.
    pub(crate) fn close_if_all_practised(&mut self, past: Option<Past>, now: Time) {
        let settings = &self.table.settings;
        if let Some(past) = past
            && settings.practice
            && settings.seats.iter().all(|&seat| self.move_of(seat).is_some())
        {
            self.close_round(past, now, now);
        }
    }
}
