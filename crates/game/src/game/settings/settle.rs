//! Turning the given options into a game's settings, and settings back into what would be typed.

use super::declared::{Options, SETTINGS, Settings};
use super::options::SettingError;
use super::rule_set::RuleSet;
use super::{Pace, Progress, TimeControl};
use crate::time::Period;
use rules::{Collision, Colour, Seat, Size, Team};

const USUAL_PLAYERS: usize = 6;

impl Settings {
    /// Builds settings from what was `asked` for. A server default that conflicts with it is
    /// ignored.
    pub fn new(asked: &Options, defaults: &Options) -> Result<Settings, SettingError> {
        let rules = asked.rules.or(defaults.rules).unwrap_or_default();
        let mut defaults = defaults.clone();
        check_applies(rules, asked)?;
        for setting in SETTINGS.iter().filter(|setting| !(setting.applies)(rules)) {
            (setting.clear)(&mut defaults);
        }
        // A server's `round` is for secret moves, and not for the count after a game of turns.
        defaults.round.take_if(|_| rules.takes_turns());
        if rules == defaults.rules.unwrap_or_default() {
            return settle(rules, asked, defaults.or(&rules.defaults()));
        }
        // The server's defaults for these three were chosen for its usual rule set.
        (defaults.players, defaults.komi, defaults.vacation) = (None, None, None);
        defaults.size.take_if(|_| rules.is_for_a_crowd());
        settle(rules, asked, rules.defaults().or(&defaults))
    }

    /// Whether a server's defaults fit together. They may hold settings for every rule set.
    pub fn check_defaults(defaults: &Options) -> Result<(), SettingError> {
        RuleSet::ALL.into_iter().try_for_each(|rules| {
            let is_usual = rules == defaults.rules.unwrap_or_default();
            let players = defaults.players.filter(|_| is_usual);
            settle(rules, &Options { players, ..defaults.clone() }, rules.defaults()).map(drop)
        })
    }

    /// Whether these settings are all that `asked` asks for.
    pub fn would_suit(&self, asked: &Options) -> bool {
        let wanted = Settings::new(
            &Options { rules: asked.rules.or(Some(self.rules)), ..asked.clone() },
            &Options::default(),
        );
        let mut given = SETTINGS.iter().filter(|setting| setting.is_in(asked));
        wanted.is_ok_and(|wanted| given.all(|it| (it.typed)(&wanted) == (it.typed)(self)))
    }

    /// Each setting that these rules have, as it would be typed.
    pub fn as_typed(&self) -> Vec<(&'static str, String)> {
        let own = SETTINGS.iter().filter(|setting| (setting.applies)(self.rules));
        own.filter_map(|setting| Some((setting.key, (setting.typed)(self)?))).collect()
    }

    /// The settings that differ from the built-in defaults, except those in a game's summary: the
    /// rules, the size, the players, and the round or else the clock and its increment.
    pub fn unusual(&self) -> Vec<(&'static str, String)> {
        let summary = Options {
            rules: Some(self.rules),
            size: Some(self.size),
            players: self.players(),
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

/// Works out the settings that depend on each other, and refuses those that clash.
fn settle(
    rules: RuleSet,
    asked: &Options,
    mut defaults: Options,
) -> Result<Settings, SettingError> {
    if asked.progress == Some(Progress::Hidden) {
        (defaults.pace, defaults.grace) = (None, None);
    }
    let time_control = rules.takes_turns().then(|| time_control(asked, &defaults)).transpose()?;
    let all = asked.or(&defaults);
    let mut game = Settings { rules, time_control, ..all.unsettled(Vec::new()) };

    settle_timing(&mut game, asked, all.notice)?;
    if rules.is_for_a_crowd() {
        (game.starts_with, game.fits_board) = (all.players, all.size.is_none());
        // One cancelled collision can leave the board as it was, and nobody meant that to stop play.
        if game.collision == Collision::Cancel && asked.repeats.is_none() {
            game.repeats = game.repeats.max(3);
        }
    } else if all.players.is_some_and(|it| it % 2 == 1 || it > 2 * usize::from(Seat::MAX_PER_TEAM))
    {
        return Err(SettingError::UnevenOrTooMany);
    } else if rules.has_second_colours() {
        game.seats = coloured_seats(asked, &defaults)?;
    } else {
        game.seats = plain_seats(all.players.unwrap_or(USUAL_PLAYERS));
    }
    game.handicap = if rules.has_handicaps() { handicap(asked, &defaults, game.size)? } else { 0 };
    // A server's komi is for even games.
    let komi = if game.handicap > 0 { asked.komi } else { all.komi };
    game.komi = komi.unwrap_or(rules.usual_komi(game.handicap));
    Ok(game)
}

/// Fits `at`, the wanted `notice` and `progress` to the round and the pace. Only what was `asked` for
/// is refused, and anything else gives way.
pub(super) fn settle_timing(
    game: &mut Settings,
    asked: &Options,
    notice: Option<Period>,
) -> Result<(), SettingError> {
    let round = game.round;
    if !round.is_multiple_of(Period::days(1)) && game.at.take().is_some() && asked.at.is_some() {
        return Err(SettingError::AtNeedsWholeDays);
    }
    game.notice = match notice {
        Some(notice) if notice < round => notice,
        Some(_) if asked.notice.is_some() => return Err(SettingError::NoticeTooLong { round }),
        _ => round / 2,
    };
    if game.pace == Pace::Early || game.grace > 0 {
        if asked.progress == Some(Progress::Hidden) {
            return Err(SettingError::HiddenRevealed);
        }
        game.progress = Progress::Shown;
    }
    Ok(())
}

/// Refuses a setting that these rules don't have.
pub(super) fn check_applies(rules: RuleSet, asked: &Options) -> Result<(), SettingError> {
    let Some(setting) = SETTINGS.iter().find(|it| !(it.applies)(rules) && it.is_in(asked)) else {
        return Ok(());
    };
    let rules = RuleSet::ALL.into_iter().filter(|&it| (setting.applies)(it)).collect();
    Err(SettingError::OtherRules { key: setting.key, rules })
}

fn handicap(asked: &Options, defaults: &Options, size: Size) -> Result<u8, SettingError> {
    let (most, must_be_rated) = (size.most_handicap(), asked.rated == Some(true));
    match asked.handicap {
        Some(_) if most == 0 => Err(SettingError::NoRoomForHandicap),
        Some(stones) if stones > most => Err(SettingError::HandicapTooLarge { size }),
        Some(_) if must_be_rated => Err(SettingError::RatedHandicap),
        Some(stones) => Ok(stones),
        None => Ok(defaults.handicap.filter(|&it| it <= most && !must_be_rated).unwrap_or(0)),
    }
}

fn time_control(asked: &Options, defaults: &Options) -> Result<TimeControl, SettingError> {
    let usual_start = defaults.clock.filter(|&it| asked.max_clock.is_none_or(|most| it <= most));
    let (start, all) = (asked.clock.or(usual_start), asked.or(defaults));
    let usual_most = defaults.max_clock.unwrap_or(Period::days(100));
    let max_saved = asked.max_clock.unwrap_or(usual_most.max(start.unwrap_or_default()));
    let start = start.unwrap_or(Period::days(30).min(max_saved));
    if start > max_saved {
        return Err(SettingError::ClockTooLong { most: max_saved });
    }
    let increment = all.increment.unwrap_or(Period::days(1));
    Ok(TimeControl {
        start,
        increment,
        max_saved,
        max_move: all.max_move.unwrap_or(Period::days(60)),
    })
}

fn plain_seats(players: usize) -> Vec<Seat> {
    let of = |team: Team| (1..=(players / 2) as u8).filter_map(move |turn| Seat::plain(team, turn));
    Team::BOTH.into_iter().flat_map(of).collect()
}

fn coloured_seats(asked: &Options, defaults: &Options) -> Result<Vec<Seat>, SettingError> {
    let players = asked.seat_count().or(defaults.seat_count()).unwrap_or(USUAL_PLAYERS);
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
