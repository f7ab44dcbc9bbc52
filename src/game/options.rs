//! Every setting, declared once. `new`, the config file, help and records all work from this list.

mod settle;

use std::ops::RangeInclusive;

use super::RuleSet::{Classic, Fractional, Turns};
use super::{Komi, Level, MarksNeed, Pace, Progress, RuleSet, Settings, Threads};
use crate::invisible::on_one_line;
use crate::rules::{Colour, Colours, Size};
use crate::time::Period;

/// Those that practice takes. The others are about time, threads or other people.
pub(super) const PRACTICE_SETTINGS: [&str; 9] =
    ["size", "players", "level", "rules", "komi", "handicap", "colours", "repeats", "name"];

/// One `key=value` that a game can be opened with.
pub struct Setting {
    pub key: &'static str,
    /// Its values, in words.
    pub takes: &'static str,
    /// Some values to suggest. The first is one that people often choose over the default.
    pub usual: &'static [&'static str],
    /// The rules under which it means something.
    rules: &'static [RuleSet],
    is_given: fn(&Options) -> bool,
    set: fn(&mut Options, &str) -> Option<()>,
    typed: fn(&Settings) -> Option<String>,
}

impl Setting {
    pub(super) fn is_in(&self, options: &Options) -> bool {
        (self.is_given)(options)
    }
}

/// Makes a field of [`Options`] and a row of [`SETTINGS`] from each declaration. `read` turns what
/// was typed into a value, and `typed` turns a game's value back.
macro_rules! settings {
    ($($key:literal in $rules:expr => $field:ident: $type:ty {
        takes: $takes:expr, usual: $usual:expr, read: $read:expr, typed: $typed:expr,
    })+) => {
        /// Settings as someone gave them: any may be missing, and they may not fit together.
        #[derive(Debug, Clone, Default, PartialEq, Eq)]
        pub struct Options {
            $(pub $field: Option<$type>,)+
        }

        impl Options {
            /// These options, with the missing ones taken from `defaults`.
            pub fn or(&self, defaults: &Options) -> Options {
                Options { $($field: self.$field.as_ref().or(defaults.$field.as_ref()).cloned(),)+ }
            }
        }

        pub static SETTINGS: &[Setting] = &[$(Setting {
            key: $key,
            takes: $takes,
            usual: &$usual,
            rules: &$rules,
            is_given: |options| options.$field.is_some(),
            set: |options, text| Some(text).and_then($read).map(|it| options.$field = Some(it)),
            typed: $typed,
        },)+];
    };
}

settings! {
    "rules" in RuleSet::ALL => rules: RuleSet {
        takes: "fractional, turns for the same stones one at a time, or classic for ordinary Go",
        usual: ["classic", "turns", "fractional"],
        read: RuleSet::named,
        typed: |game| Some(game.rules().to_string()),
    }
    "size" in RuleSet::ALL => size: Size {
        takes: "2x2 to 25x25, square or not",
        usual: ["9x9", "13x13", "19x19"],
        read: |text| text.parse().ok(),
        typed: |game| Some(game.size.to_string()),
    }
    "players" in RuleSet::ALL => players: usize {
        takes: "an even number from 2 to 20",
        usual: ["4", "2", "6", "8", "10"],
        read: |text| within(text, 2..=20).filter(|players| players % 2 == 0),
        typed: |game| Some(game.seats.len().to_string()),
    }
    "round" in RuleSet::ALL => round: Period {
        takes: "1 minute to 60 days, such as 30m, 48h or 3d",
        usual: ["24h", "10m", "1h", "12h", "48h", "3d", "7d"],
        read: |text| within(text, Period::minutes(1)..=Period::days(60)),
        typed: |game| Some(unspaced(game.round)),
    }
    "colours" in [Fractional, Turns] => colours: Vec<Colour> {
        takes: "different second colours with commas between, from red, green, blue, yellow, \
                purple, orange, cyan, pink, brown and magenta",
        usual: ["red,green,blue", "red,blue", "yellow,purple,orange"],
        read: colours,
        typed: |game| Some(game.second_colours().map(Colour::name).collect::<Vec<_>>().join(",")),
    }
    "at" in [Fractional] => at: Option<Period> {
        takes: "a UTC time of day from 00:00 to 23:59, or none",
        usual: ["20:00", "12:00", "00:00", "none"],
        read: |text| if text == "none" { Some(None) } else { time_of_day(text).map(Some) },
        typed: |game| Some(game.time_of_day().unwrap_or("none".to_owned())),
    }
    "notice" in [Fractional] => notice: Period {
        takes: "a time less than the round, such as 12h",
        usual: ["6h", "12h", "24h"],
        read: |text| text.parse().ok(),
        typed: |game| Some(unspaced(game.notice)),
    }
    "pace" in [Fractional] => pace: Pace {
        takes: "fixed or early",
        usual: ["early", "fixed"],
        read: |text| value_of(text, PACES),
        typed: |game| word_for(game.pace, PACES),
    }
    "grace" in [Fractional] => grace: u32 {
        takes: "a number from 0 to 100",
        usual: ["1", "0", "2", "3"],
        read: |text| within(text, 0..=100),
        typed: |game| Some(game.grace.to_string()),
    }
    "repeats" in [Fractional] => repeats: u32 {
        takes: "a number from 2 to 100",
        usual: ["4", "2", "3", "5"],
        read: |text| within(text, 2..=100),
        typed: |game| Some(game.repeats.to_string()),
    }
    "progress" in [Fractional] => progress: Progress {
        takes: "shown or hidden",
        usual: ["hidden", "shown"],
        read: |text| value_of(text, PROGRESS),
        typed: |game| word_for(game.progress, PROGRESS),
    }
    "clock" in [Classic, Turns] => clock: Period {
        takes: "1 minute to 365 days, such as 30d",
        usual: ["7d", "1h", "30d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.start)),
    }
    "increment" in [Classic, Turns] => increment: Period {
        takes: "0s to 60 days, such as 1d",
        usual: ["12h", "30s", "1d"],
        read: |text| within(text, Period::ZERO..=Period::days(60)),
        typed: |game| Some(unspaced(game.time_control?.increment)),
    }
    "maxclock" in [Classic, Turns] => max_clock: Period {
        takes: "1 minute to 365 days, such as 100d",
        usual: ["30d", "100d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.max_saved)),
    }
    "maxmove" in [Classic, Turns] => max_move: Period {
        takes: "1 minute to 365 days, such as 60d",
        usual: ["7d", "30d", "60d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.max_move)),
    }
    "komi" in RuleSet::ALL => komi: Komi {
        takes: "whole or half points from -625 to 625, such as 6.5",
        usual: ["6.5", "0", "0.5", "7", "7.5"],
        read: Komi::named,
        typed: |game| Some(game.komi.to_string()),
    }
    "handicap" in [Classic] => handicap: u8 {
        takes: "2 to 9 stones for Black, in an unrated game of ordinary Go",
        usual: ["2", "3", "4", "6", "9"],
        read: |text| within(text, 2..=9),
        typed: |game| (game.handicap > 0).then(|| game.handicap.to_string()),
    }
    "threads" in RuleSet::ALL => threads: Threads {
        takes: "one or teams",
        usual: ["teams", "one"],
        read: |text| value_of(text, THREADS),
        typed: |game| word_for(game.threads, THREADS),
    }
    "vacation" in RuleSet::ALL => vacation: bool {
        takes: "on or off",
        usual: ["off", "on"],
        read: |text| value_of(text, SWITCH),
        typed: |game| word_for(game.vacation, SWITCH),
    }
    "rated" in RuleSet::ALL => rated: bool {
        takes: "yes or no. A board with a side under 9 is never rated",
        usual: ["no", "yes"],
        read: |text| value_of(text, SWITCH),
        // A rated game's record says nothing of it.
        typed: |game| game.unrated.then(|| "no".to_owned()),
    }
    "marks" in RuleSet::ALL => marks: MarksNeed {
        takes: "unopposed, or all if every player must accept dead stones for them to count",
        usual: ["all", "unopposed"],
        read: |text| value_of(text, MARKS),
        typed: |game| (game.marks_need() == MarksNeed::All).then(|| "all".to_owned()),
    }
    "level" in RuleSet::ALL => level: Level {
        takes: "1, 2 or 3: how well the computer plays, if it has a seat",
        usual: ["1", "2", "3"],
        read: Level::named,
        typed: |game| (!game.level.is_usual()).then(|| game.level.number().to_string()),
    }
    "name" in RuleSet::ALL => name: String {
        takes: "up to 60 characters, in quotes if it has spaces",
        usual: [],
        read: name,
        // It is a user's text, so it is never shown as something to type.
        typed: |_| None,
    }
}

type Choices<T> = &'static [(&'static str, T)];

const PACES: Choices<Pace> = &[("fixed", Pace::Fixed), ("early", Pace::Early)];
const PROGRESS: Choices<Progress> = &[("shown", Progress::Shown), ("hidden", Progress::Hidden)];
const THREADS: Choices<Threads> = &[("one", Threads::One), ("teams", Threads::Teams)];
const MARKS: Choices<MarksNeed> = &[("all", MarksNeed::All), ("unopposed", MarksNeed::Unopposed)];
const LONGEST_NAME: usize = 60;
const SWITCH: Choices<bool> = &[("on", true), ("off", false), ("yes", true), ("no", false)];
const CLOCKS: RangeInclusive<Period> = Period::minutes(1)..=Period::days(365);

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("the settings are {}", Vec::from_iter(SETTINGS.iter().map(|it| it.key)).join(", "))]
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
    #[error("{key} is a setting of rules={} only", Vec::from_iter(rules.iter().map(|it| it.name())).join(" or rules="))]
    OtherRules { key: &'static str, rules: &'static [RuleSet] },
    #[error("a handicap needs a board of 7x7 or more")]
    NoRoomForHandicap,
    #[error("{size} has points for a handicap of up to {}", size.most_handicap())]
    HandicapTooLarge { size: Size },
    #[error("a game with a handicap is never rated, so leave rated out")]
    RatedHandicap,
    #[error("clock can't be more than maxclock, which is {most}")]
    ClockTooLong { most: Period },
    #[error("{key} has no meaning in practice, whose settings are {}", PRACTICE_SETTINGS.join(", "))]
    NotForPractice { key: &'static str },
}

impl Options {
    /// By `players`, or else by the list of colours.
    pub fn seat_count(&self) -> Option<usize> {
        self.players.or(self.colours.as_ref().map(|colours| colours.len() * 2))
    }

    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let key = key.to_lowercase().replace("colors", "colours");
        let setting = SETTINGS.iter().find(|it| it.key == key).ok_or(SettingError::UnknownKey)?;
        let value = if key == "name" { value.to_owned() } else { value.to_lowercase() };
        (setting.set)(self, value.trim())
            .ok_or(SettingError::BadValue { key: setting.key, takes: setting.takes })
    }

    /// Takes on the board, rules and seats that a record decides. Says whether they agree.
    pub fn adopt(&mut self, record: Options) -> bool {
        // Players may choose other numbers than the record's.
        let (komi, repeats) = (self.komi.or(record.komi), self.repeats.or(record.repeats));
        let decided = Options { komi, repeats, ..record };
        *self = self.or(&decided);
        *self == decided.or(self)
    }
}

fn within<T: std::str::FromStr + PartialOrd>(text: &str, range: RangeInclusive<T>) -> Option<T> {
    text.parse().ok().filter(|value| range.contains(value))
}

fn value_of<T: Copy>(text: &str, choices: Choices<T>) -> Option<T> {
    choices.iter().find(|(word, _)| *word == text).map(|&(_, value)| value)
}

fn word_for<T: PartialEq>(value: T, choices: Choices<T>) -> Option<String> {
    choices.iter().find(|(_, choice)| *choice == value).map(|&(word, _)| word.to_owned())
}

fn unspaced(period: Period) -> String {
    period.to_string().replace(' ', "")
}

fn name(text: &str) -> Option<String> {
    let name = on_one_line(text);
    (1..=LONGEST_NAME).contains(&name.chars().count()).then_some(name)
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
