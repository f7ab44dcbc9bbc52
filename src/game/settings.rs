use std::fmt;

use serde::{Deserialize, Serialize};

use super::{Komi, Options, Room, SettingError};
use crate::rules::{Colour, Seat, Size, Team};
use crate::time::{Period, Time};

/// How one game is played. Fixed when it is opened.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct Settings {
    pub size: Size,
    /// Black's, then White's.
    pub seats: Vec<Seat>,
    pub round: Period,
    /// The time of day, in UTC, that each round's deadline is put off to.
    pub at: Option<Period>,
    /// How long before the deadline a substitute must move.
    pub notice: Period,
    pub pace: Pace,
    /// Misses per player that extend the round instead.
    pub grace: u32,
    /// Play stops when a position stands for this time.
    pub repeats: u32,
    pub komi: Komi,
    pub progress: Progress,
    pub threads: Threads,
    /// Whether a player's vacation stops this game's clock.
    pub vacation: bool,
    /// Set in ordinary Go, where `round` is only the time for counting.
    #[serde(rename = "classic")]
    pub time_control: Option<TimeControl>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum RuleSet {
    #[default]
    Fractional,
    Classic,
}

impl RuleSet {
    pub const ALL: [RuleSet; 2] = [RuleSet::Fractional, RuleSet::Classic];

    pub fn name(self) -> &'static str {
        match self {
            RuleSet::Fractional => "fractional",
            RuleSet::Classic => "classic",
        }
    }

    pub fn named(name: &str) -> Option<RuleSet> {
        RuleSet::ALL.into_iter().find(|rules| rules.name().eq_ignore_ascii_case(name))
    }
}

impl fmt::Display for RuleSet {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}

/// Each side's clock in ordinary Go.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
pub struct TimeControl {
    pub start: Period,
    pub increment: Period,
    pub max_saved: Period,
    pub max_move: Period,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Pace {
    #[default]
    Fixed,
    /// The deadline comes forward once everyone has moved.
    Early,
}

/// Whether it is public who has moved.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Progress {
    #[default]
    Shown,
    Hidden,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Threads {
    #[default]
    One,
    Teams,
}

const DAY: Period = Period::days(1);

impl Settings {
    /// Settles what was `asked` for. A default that doesn't fit with it gives way.
    pub fn new(asked: &Options, defaults: &Options) -> Result<Settings, SettingError> {
        let rules = asked.rules.or(defaults.rules).unwrap_or_default();
        if let Some(error) = asked.foreign_to(rules) {
            return Err(error);
        }
        // These defaults were chosen with the server's usual game in mind.
        let mut defaults = defaults.clone();
        if rules != defaults.rules.unwrap_or_default() {
            (defaults.players, defaults.komi, defaults.vacation) = (None, None, None);
        }
        match rules {
            RuleSet::Fractional => Settings::fractional(asked, &defaults),
            RuleSet::Classic => Settings::classic(asked, &defaults),
        }
    }

    /// Whether a server's defaults fit together. They may hold settings for both rule sets.
    pub fn check_defaults(defaults: &Options) -> Result<(), SettingError> {
        Settings::fractional(defaults, &Options::default())?;
        Settings::classic(defaults, &Options::default()).map(drop)
    }

    fn classic(asked: &Options, defaults: &Options) -> Result<Settings, SettingError> {
        let usual_start =
            defaults.clock.filter(|&it| asked.max_clock.is_none_or(|most| it <= most));
        let start = asked.clock.or(usual_start);
        let usual_most = defaults.max_clock.unwrap_or(Period::days(100));
        let max_saved = asked.max_clock.unwrap_or(usual_most.max(start.unwrap_or_default()));
        let control = TimeControl {
            start: start.unwrap_or(Period::days(30).min(max_saved)),
            increment: asked.increment.or(defaults.increment).unwrap_or(DAY),
            max_saved,
            max_move: asked.max_move.or(defaults.max_move).unwrap_or(Period::days(60)),
        };
        if control.start > max_saved {
            return Err(SettingError::ClockTooLong { most: max_saved });
        }
        let turns = 1..=(asked.players.or(defaults.players).unwrap_or(2) / 2) as u8;
        let of = |team: Team| turns.clone().filter_map(move |turn| Seat::plain(team, turn));
        let shared =
            Options { size: defaults.size, threads: defaults.threads, ..Options::default() };
        Ok(Settings {
            seats: Team::BOTH.into_iter().flat_map(of).collect(),
            komi: asked.komi.or(defaults.komi).unwrap_or(Komi::CLASSIC),
            vacation: asked.vacation.or(defaults.vacation).unwrap_or(true),
            time_control: Some(control),
            ..Settings::fractional(asked, &shared)?
        })
    }

    fn fractional(asked: &Options, defaults: &Options) -> Result<Settings, SettingError> {
        let round = asked.round.or(defaults.round).unwrap_or(Period::hours(48));
        let whole_days = round.is_multiple_of(DAY);
        let at = asked.at.or(defaults.at.filter(|_| whole_days)).flatten();
        let notice = asked.notice.or(defaults.notice.filter(|&notice| notice < round));
        let notice = notice.unwrap_or(round / 2);
        if at.is_some() && !whole_days {
            return Err(SettingError::AtNeedsWholeDays);
        } else if notice >= round {
            return Err(SettingError::NoticeTooLong { round });
        }

        let asked_to_hide = asked.progress == Some(Progress::Hidden);
        let pace = asked.pace.or(defaults.pace.filter(|_| !asked_to_hide)).unwrap_or_default();
        let grace = asked.grace.or(defaults.grace.filter(|_| !asked_to_hide)).unwrap_or(0);
        let reveals = pace == Pace::Early || grace > 0;
        let progress =
            asked.progress.or(defaults.progress.filter(|_| !reveals)).unwrap_or_default();
        if reveals && progress == Progress::Hidden {
            return Err(SettingError::HiddenRevealed);
        }

        Ok(Settings {
            size: asked.size.or(defaults.size).unwrap_or(Size::STANDARD),
            seats: seats(asked, defaults)?,
            round,
            at,
            notice,
            pace,
            grace,
            repeats: asked.repeats.or(defaults.repeats).unwrap_or(2),
            komi: asked.komi.or(defaults.komi).unwrap_or_default(),
            progress,
            threads: asked.threads.or(defaults.threads).unwrap_or_default(),
            vacation: asked.vacation.or(defaults.vacation).unwrap_or(false),
            time_control: None,
        })
    }

    pub fn rules(&self) -> RuleSet {
        if self.time_control.is_some() { RuleSet::Classic } else { RuleSet::Fractional }
    }

    /// Whether seats move one at a time, and not all at once.
    pub fn takes_turns(&self) -> bool {
        self.rules() == RuleSet::Classic
    }

    /// Whether a move is kept secret until its round closes.
    pub fn has_secret_moves(&self) -> bool {
        !self.takes_turns()
    }

    /// Whether suicide, and bringing back an earlier position, are illegal.
    pub fn bans_repeats(&self) -> bool {
        self.rules() == RuleSet::Classic
    }

    /// Whether stones have a second colour, so that chains overlap.
    pub fn has_second_colours(&self) -> bool {
        self.seats.iter().any(|seat| seat.second().is_some())
    }

    /// `at`, as it is typed.
    pub fn time_of_day(&self) -> Option<String> {
        self.at.map(|at| (Time::MIN + at).utc().time().to_string().chars().take(5).collect())
    }

    /// Each setting that these rules have, as it would be typed.
    pub fn as_typed(&self) -> Vec<(&'static str, String)> {
        let time = |period: Period| period.to_string().replace(' ', "");
        let word = |first: bool, one: &str, other: &str| if first { one } else { other }.to_owned();
        let colours = self.seats.iter().flat_map(|seat| seat.second()).take(self.seats.len() / 2);
        let mut typed = vec![
            ("rules", self.rules().to_string()),
            ("size", self.size.to_string()),
            ("players", self.seats.len().to_string()),
            ("round", time(self.round)),
        ];
        typed.extend(match self.time_control {
            Some(control) => vec![
                ("clock", time(control.start)),
                ("increment", time(control.increment)),
                ("maxclock", time(control.max_saved)),
                ("maxmove", time(control.max_move)),
            ],
            None => vec![
                ("colours", colours.map(Colour::name).collect::<Vec<_>>().join(",")),
                ("at", self.time_of_day().unwrap_or("none".to_owned())),
                ("notice", time(self.notice)),
                ("pace", word(self.pace == Pace::Fixed, "fixed", "early")),
                ("grace", self.grace.to_string()),
                ("repeats", self.repeats.to_string()),
                ("progress", word(self.progress == Progress::Shown, "shown", "hidden")),
            ],
        });
        typed.extend([
            ("komi", self.komi.to_string()),
            ("threads", word(self.threads == Threads::One, "one", "teams")),
            ("vacation", word(self.vacation, "on", "off")),
        ]);
        typed
    }

    pub fn rooms(&self) -> Vec<Room> {
        let teams = Team::BOTH.map(Room::Team).into_iter();
        [Room::Main].into_iter().chain(teams.filter(|_| self.threads == Threads::Teams)).collect()
    }

    /// The deadline of a round that is timed from `start`.
    pub fn deadline_from(&self, start: Time) -> Time {
        let deadline = start + self.round;
        self.at.map_or(deadline, |at| deadline.rounded_up(DAY, at))
    }

    /// A round that opens within this of the last deadline is timed from it, so none drifts.
    pub fn allowed_drift(&self) -> Period {
        Period::minutes(15).min(self.round / 10)
    }
}

fn seats(asked: &Options, defaults: &Options) -> Result<Vec<Seat>, SettingError> {
    let count = |options: &Options| {
        options.players.or(options.colours.as_ref().map(|colours| colours.len() * 2))
    };
    let players = count(asked).or(count(defaults)).unwrap_or(6);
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
