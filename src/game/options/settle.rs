//! From the options that were given to a game's settings, and back to what would be typed.

use super::{Options, SETTINGS, SettingError};
use crate::game::{MarksNeed, Pace, Progress, RuleSet, Settings, TimeControl};
use crate::rules::{Colour, Seat, Size, Team};
use crate::time::Period;

impl Settings {
    /// Settles what was `asked` for. A default that doesn't fit with it gives way.
    pub fn new(asked: &Options, defaults: &Options) -> Result<Settings, SettingError> {
        let rules = asked.rules.or(defaults.rules).unwrap_or_default();
        let mut given = SETTINGS.iter().filter(|setting| setting.is_in(asked));
        if let Some(foreign) = given.find(|setting| !setting.rules.contains(&rules)) {
            return Err(SettingError::OtherRules { key: foreign.key, rules: foreign.rules });
        }
        // These defaults were chosen with the server's usual game in mind.
        let mut defaults = defaults.clone();
        if rules != defaults.rules.unwrap_or_default() {
            (defaults.players, defaults.komi, defaults.vacation) = (None, None, None);
            if rules == RuleSet::Turns {
                (defaults.size, defaults.colours) = (None, None);
            }
        }
        match rules {
            RuleSet::Fractional => fractional(asked, defaults),
            RuleSet::Classic => classic(asked, defaults),
            RuleSet::Turns => turns(asked, defaults),
        }
    }

    /// Whether a server's defaults fit together. They may hold settings for every rule set.
    pub fn check_defaults(defaults: &Options) -> Result<(), SettingError> {
        fractional(defaults, Options::default())?;
        classic(defaults, Options::default()).map(drop)
    }

    /// Each setting that these rules have, as it would be typed.
    pub fn as_typed(&self) -> Vec<(&'static str, String)> {
        let own = SETTINGS.iter().filter(|setting| setting.rules.contains(&self.rules()));
        own.filter_map(|setting| Some((setting.key, (setting.typed)(self)?))).collect()
    }

    /// The settings that differ from the built-in defaults, but for those in a game's summary: the
    /// rules, the size, the players, and the round or else the clock and its increment.
    pub fn unusual(&self) -> Vec<(&'static str, String)> {
        let summary = Options {
            rules: Some(self.rules()),
            size: Some(self.size),
            players: Some(self.seats.len()),
            round: self.time_control.is_none().then_some(self.round),
            clock: self.time_control.map(|control| control.start),
            increment: self.time_control.map(|control| control.increment),
            ..Options::default()
        };
        let mut typed = self.as_typed();
        if let Ok(usual) = Settings::new(&summary, &Options::default()).map(|it| it.as_typed()) {
            typed.retain(|setting| !usual.contains(setting));
        }
        typed
    }
}

fn classic(asked: &Options, defaults: Options) -> Result<Settings, SettingError> {
    let (all, usual_handicap) = (asked.or(&defaults), defaults.handicap);
    let settings = on_clocks(asked, defaults)?;
    let (size, most) = (settings.size, settings.size.most_handicap());
    let handicap = match asked.handicap {
        Some(_) if most == 0 => return Err(SettingError::NoRoomForHandicap),
        Some(stones) if stones > most => return Err(SettingError::HandicapTooLarge { size }),
        Some(_) if asked.rated == Some(true) => return Err(SettingError::RatedHandicap),
        Some(stones) => stones,
        None => usual_handicap.filter(|&it| it <= most && asked.rated != Some(true)).unwrap_or(0),
    };
    // A server's komi is for even games.
    let komi = if handicap > 0 { asked.komi } else { all.komi };
    let komi = komi.unwrap_or(RuleSet::Classic.usual_komi(handicap));
    let turns = 1..=(all.players.unwrap_or(2) / 2) as u8;
    let of = |team: Team| turns.clone().filter_map(move |turn| Seat::plain(team, turn));
    Ok(Settings {
        seats: Team::BOTH.into_iter().flat_map(of).collect(),
        komi,
        handicap,
        ..settings
    })
}

/// Its defaults are those of the community's first game.
fn turns(asked: &Options, defaults: Options) -> Result<Settings, SettingError> {
    let first_game = Options {
        size: Size::new(9, 9).ok(),
        colours: Some(vec![Colour::Red, Colour::Blue]),
        komi: Some(RuleSet::Turns.usual_komi(0)),
        ..Options::default()
    };
    let defaults = defaults.or(&first_game);
    let (seats, komi) =
        (seats(asked, &defaults)?, asked.komi.or(defaults.komi).unwrap_or_default());
    Ok(Settings { seats, komi, ..on_clocks(asked, defaults)? })
}

/// What all games of turns share. The seats and the komi are left to each.
fn on_clocks(asked: &Options, mut defaults: Options) -> Result<Settings, SettingError> {
    defaults.clock.take_if(|start| asked.max_clock.is_some_and(|most| *start > most));
    let all = asked.or(&defaults);
    let usual_most = defaults.max_clock.unwrap_or(Period::days(100));
    let max_saved = asked.max_clock.unwrap_or(usual_most.max(all.clock.unwrap_or_default()));
    let control = TimeControl {
        start: all.clock.unwrap_or(Period::days(30).min(max_saved)),
        increment: all.increment.unwrap_or(Period::days(1)),
        max_saved,
        max_move: all.max_move.unwrap_or(Period::days(60)),
    };
    if control.start > max_saved {
        return Err(SettingError::ClockTooLong { most: max_saved });
    }
    let Options { size, threads, rated, marks, name, level, .. } = defaults;
    Ok(Settings {
        vacation: all.vacation.unwrap_or(true),
        time_control: Some(control),
        ..fractional(
            asked,
            Options { size, threads, rated, marks, name, level, ..Options::default() },
        )?
    })
}

fn fractional(asked: &Options, mut defaults: Options) -> Result<Settings, SettingError> {
    let round = asked.round.or(defaults.round).unwrap_or(Period::hours(48));
    let whole_days = round.is_multiple_of(Period::days(1));
    if !whole_days {
        defaults.at = None;
    }
    defaults.notice.take_if(|notice| *notice >= round);
    if asked.progress == Some(Progress::Hidden) {
        (defaults.pace, defaults.grace) = (None, None);
    }

    let all = asked.or(&defaults);
    let (at, notice) = (all.at.flatten(), all.notice.unwrap_or(round / 2));
    let (pace, grace) = (all.pace.unwrap_or_default(), all.grace.unwrap_or(0));
    let reveals = pace == Pace::Early || grace > 0;
    if at.is_some() && !whole_days {
        return Err(SettingError::AtNeedsWholeDays);
    } else if notice >= round {
        return Err(SettingError::NoticeTooLong { round });
    } else if reveals && asked.progress == Some(Progress::Hidden) {
        return Err(SettingError::HiddenRevealed);
    }
    Ok(Settings {
        size: all.size.unwrap_or(Size::STANDARD),
        seats: seats(asked, &defaults)?,
        round,
        at,
        notice,
        pace,
        grace,
        repeats: all.repeats.unwrap_or(2),
        komi: all.komi.unwrap_or_default(),
        progress: if reveals { Progress::Shown } else { all.progress.unwrap_or_default() },
        threads: all.threads.unwrap_or_default(),
        vacation: all.vacation.unwrap_or(false),
        handicap: 0,
        time_control: None,
        unrated: all.rated == Some(false),
        marks: all.marks.filter(|&need| need != MarksNeed::default()),
        name: all.name,
        level: all.level.unwrap_or_default(),
        practice: false,
        tournament: None,
    })
}

fn seats(asked: &Options, defaults: &Options) -> Result<Vec<Seat>, SettingError> {
    let players = asked.seat_count().or(defaults.seat_count()).unwrap_or(6);
    if let Some(colours) = asked.colours.as_ref().filter(|colours| colours.len() * 2 != players) {
        return Err(SettingError::ColoursDisagree { colours: colours.len(), players });
    }
    let mut colours = asked.colours.clone().or(defaults.colours.clone()).unwrap_or_default();
    let rest: Vec<Colour> = Colour::seconds().filter(|colour| !colours.contains(colour)).collect();
    colours.extend(rest);
    colours.truncate(players / 2);
    let of = |team: Team| colours.iter().filter_map(move |&colour| Seat::new(team, colour));
    Ok(Team::BOTH.into_iter().flat_map(of).collect())
}
