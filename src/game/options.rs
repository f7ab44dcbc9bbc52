use std::ops::RangeInclusive;

use super::{Komi, Pace, Progress, RuleSet, Threads};
use crate::rules::{Colour, Colours, Size};
use crate::time::Period;

/// Settings as someone gave them: any may be missing, and they may not fit together.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Options {
    pub size: Option<Size>,
    pub players: Option<usize>,
    pub colours: Option<Vec<Colour>>,
    pub round: Option<Period>,
    pub at: Option<Option<Period>>,
    pub notice: Option<Period>,
    pub pace: Option<Pace>,
    pub grace: Option<u32>,
    pub repeats: Option<u32>,
    pub komi: Option<Komi>,
    pub progress: Option<Progress>,
    pub threads: Option<Threads>,
    pub vacation: Option<bool>,
    pub rules: Option<RuleSet>,
    pub clock: Option<Period>,
    pub increment: Option<Period>,
    pub max_clock: Option<Period>,
    pub max_move: Option<Period>,
}

/// Each setting's key, and what it takes.
pub const SETTINGS: [(&str, &str); 18] = [
    ("size", "2x2 to 25x25, square or not"),
    ("players", "an even number from 2 to 20"),
    (
        "colours",
        "different second colours with commas between, from red, green, blue, yellow, purple, \
         orange, cyan, pink, brown and magenta",
    ),
    ("round", "1 minute to 60 days, such as 30m, 48h or 3d"),
    ("at", "a UTC time of day from 00:00 to 23:59, or none"),
    ("notice", "a time less than the round, such as 12h"),
    ("pace", "fixed or early"),
    ("grace", "a number from 0 to 100"),
    ("repeats", "a number from 2 to 100"),
    ("komi", "whole or half points from -625 to 625, such as 6.5"),
    ("progress", "shown or hidden"),
    ("threads", "one or teams"),
    ("vacation", "on or off"),
    ("rules", "fractional, or classic for ordinary Go"),
    ("clock", "1 minute to 365 days, such as 30d"),
    ("increment", "0s to 60 days, such as 1d"),
    ("maxclock", "1 minute to 365 days, such as 100d"),
    ("maxmove", "1 minute to 365 days, such as 60d"),
];

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("the settings are {}", SETTINGS.map(|(key, _)| key).join(", "))]
    UnknownKey,
    #[error("{key} takes {takes}")]
    BadValue { key: &'static str, takes: &'static str },
    #[error("at needs a round of whole days, such as round=48h")]
    AtNeedsWholeDays,
    #[error("notice must be less than the round, which is {round}")]
    NoticeTooLong { round: Period },
    #[error("progress=hidden can't go with grace or pace=early, which would show who has moved")]
    HiddenRevealed,
    #[error("each second colour seats two, so colours seats {}, not {players}", colours * 2)]
    ColoursDisagree { colours: usize, players: usize },
    #[error("{key} is a setting of rules={rules} only")]
    OtherRules { key: &'static str, rules: RuleSet },
    #[error("clock can't be more than maxclock, which is {most}")]
    ClockTooLong { most: Period },
}

const CLOCKS: RangeInclusive<Period> = Period::minutes(1)..=Period::days(365);

impl Options {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let key = key.to_lowercase().replace("colors", "colours");
        let known = SETTINGS.into_iter().find(|(known, _)| *known == key);
        let (key, takes) = known.ok_or(SettingError::UnknownKey)?;
        self.read(key, value.trim().to_lowercase().as_str())
            .ok_or(SettingError::BadValue { key, takes })
    }

    /// Takes on the board, rules and seats that a record decides. Says whether they agree.
    pub fn adopt(&mut self, record: Options) -> bool {
        fn adopt<T: PartialEq>(own: &mut Option<T>, decided: Option<T>) -> bool {
            let agrees = own.is_none() || decided.is_none() || *own == decided;
            *own = decided.or(own.take());
            agrees
        }
        self.komi = self.komi.or(record.komi);
        adopt(&mut self.size, record.size)
            && adopt(&mut self.rules, record.rules)
            && adopt(&mut self.players, record.players)
            && adopt(&mut self.colours, record.colours)
    }

    /// A setting that was given but means nothing under these rules.
    pub(super) fn foreign_to(&self, chosen: RuleSet) -> Option<SettingError> {
        use RuleSet::{Classic, Fractional};
        let given = [
            ("colours", Fractional, self.colours.is_some()),
            ("at", Fractional, self.at.is_some()),
            ("notice", Fractional, self.notice.is_some()),
            ("pace", Fractional, self.pace.is_some()),
            ("grace", Fractional, self.grace.is_some()),
            ("repeats", Fractional, self.repeats.is_some()),
            ("progress", Fractional, self.progress.is_some()),
            ("clock", Classic, self.clock.is_some()),
            ("increment", Classic, self.increment.is_some()),
            ("maxclock", Classic, self.max_clock.is_some()),
            ("maxmove", Classic, self.max_move.is_some()),
        ];
        let (key, rules, _) =
            given.into_iter().find(|&(_, rules, given)| given && rules != chosen)?;
        Some(SettingError::OtherRules { key, rules })
    }

    fn read(&mut self, key: &str, value: &str) -> Option<()> {
        match (key, value) {
            ("size", _) => self.size = Some(value.parse().ok()?),
            ("players", _) => self.players = Some(within(value, 2..=20).filter(|n| n % 2 == 0)?),
            ("colours", _) => self.colours = Some(colours(value)?),
            ("round", _) => {
                self.round = Some(within(value, Period::minutes(1)..=Period::days(60))?)
            }
            ("at", "none") => self.at = Some(None),
            ("at", _) => self.at = Some(Some(time_of_day(value)?)),
            ("notice", _) => self.notice = Some(value.parse().ok()?),
            ("pace", "fixed") => self.pace = Some(Pace::Fixed),
            ("pace", "early") => self.pace = Some(Pace::Early),
            ("grace", _) => self.grace = Some(within(value, 0..=100)?),
            ("repeats", _) => self.repeats = Some(within(value, 2..=100)?),
            ("komi", _) => self.komi = Some(Komi::named(value)?),
            ("progress", "shown") => self.progress = Some(Progress::Shown),
            ("progress", "hidden") => self.progress = Some(Progress::Hidden),
            ("threads", "one") => self.threads = Some(Threads::One),
            ("threads", "teams") => self.threads = Some(Threads::Teams),
            ("vacation", "on" | "off") => self.vacation = Some(value == "on"),
            ("rules", _) => self.rules = Some(RuleSet::named(value)?),
            ("clock", _) => self.clock = Some(within(value, CLOCKS)?),
            ("increment", _) => {
                self.increment = Some(within(value, Period::ZERO..=Period::days(60))?)
            }
            ("maxclock", _) => self.max_clock = Some(within(value, CLOCKS)?),
            ("maxmove", _) => self.max_move = Some(within(value, CLOCKS)?),
            _ => return None,
        }
        Some(())
    }
}

fn within<T: std::str::FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|value| range.contains(value))
}

fn colours(list: &str) -> Option<Vec<Colour>> {
    let names = list.split([',', ' ']).filter(|name| !name.is_empty());
    let colours: Vec<Colour> = names.map(|name| name.parse().ok()).collect::<Option<_>>()?;
    let distinct = colours.iter().copied().collect::<Colours>().seconds().count();
    (distinct > 0 && distinct == colours.len()).then_some(colours)
}

fn time_of_day(text: &str) -> Option<Period> {
    let (hours, minutes) = text.split_once(':').filter(|(_, minutes)| minutes.len() == 2)?;
    Some(Period::hours(within(hours, 0..=23)?) + Period::minutes(within(minutes, 0..=59)?))
}
