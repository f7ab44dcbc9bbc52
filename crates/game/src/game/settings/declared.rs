//! Every setting, declared once. `new`, the config file, help, records and the stored game all
//! work from this list.

use std::ops::RangeInclusive;

use serde::{Deserialize, Serialize};

use super::komi::Komi;
use super::options::Setting;
use super::rule_set::RuleSet;
use super::{Level, MarksNeed, Pace, Progress, Threads, TimeControl};
use crate::game::{MOST_IN_A_CROWD, TournamentId, is_default};
use crate::text::on_one_line;
use crate::time::Period;
use rules::{Collision, Colour, Colours, Seat, Size};

/// Makes a row of [`SETTINGS`] and a field of [`Options`] from each declaration. A declaration that
/// ends in `stored: Type = default` makes a field of [`Settings`] too. `settle.rs` turns the others
/// into the seats, the clock and `unrated`.
macro_rules! settings {
    ($($key:literal if $applies:expr => $field:ident: $type:ty {
        takes: $takes:expr, usual: $usual:expr, read: $read:expr, typed: $typed:expr,
        $($(#[$attribute:meta])* stored: $stored:ty = $default:expr,)?
    })+) => {
        pub static SETTINGS: &[Setting] = &[$(Setting {
            key: $key,
            takes: $takes,
            usual: &$usual,
            applies: $applies,
            is_given: |options| options.$field.is_some(),
            set: |options, text| Some(text).and_then($read).map(|it| options.$field = Some(it)),
            clear: |options| options.$field = None,
            typed: $typed,
        },)+];

        /// Settings as someone gave them: any may be missing, and they may not fit together.
        #[derive(Debug, Clone, Default, PartialEq, Eq)]
        pub struct Options {
            $(pub $field: Option<$type>,)+
        }

        /// How one game is played. `changes.rs` has what players can change on the way.
        #[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
        // `game/upgrade.rs` wraps the derived code, to read what earlier releases stored.
        #[serde(remote = "Self")]
        pub struct Settings {
            $($($(#[$attribute])* pub $field: $stored,)?)+
            /// Black's, then White's. In a crowd, all that were ever made, in that order.
            pub seats: Vec<Seat>,
            /// A crowd's lobby starts by itself once it has this many players.
            #[serde(default, skip_serializing_if = "is_default")]
            pub starts_with: Option<usize>,
            /// No size was given for a crowd's board, so it is chosen at the start.
            #[serde(default, skip_serializing_if = "is_default")]
            pub fits_board: bool,
            /// Set if seats take turns.
            #[serde(rename = "classic")]
            pub time_control: Option<TimeControl>,
            /// Set by `rated=no`, `unrate`, a seat for the computer, or a player's leaving a mixer
            /// tournament.
            #[serde(default, skip_serializing_if = "is_default")]
            pub unrated: bool,
            /// The game is one person's, in private, against the computer.
            #[serde(default, skip_serializing_if = "is_default")]
            pub practice: bool,
            #[serde(default, skip_serializing_if = "is_default")]
            pub tournament: Option<TournamentId>,
        }

        impl Options {
            /// These options, with the missing ones taken from `defaults`.
            pub fn or(&self, defaults: &Options) -> Options {
                Options { $($field: self.$field.as_ref().or(defaults.$field.as_ref()).cloned(),)+ }
            }

            /// `settings`, with each stored one that is given here replaced. Nothing is checked.
            pub(super) fn over(&self, settings: &Settings) -> Settings {
                let mut new = settings.clone();
                $($(if let Some(given) = self.$field.clone() {
                    new.$field = <$stored>::from(given);
                })?)+
                new
            }

            /// Each stored setting as it was given, or else its default. Nothing is checked.
            pub(super) fn unsettled(&self, seats: Vec<Seat>) -> Settings {
                Settings {
                    $($($field: self.$field.clone().map_or($default, <$stored>::from),)?)+
                    seats,
                    starts_with: None,
                    fits_board: false,
                    time_control: None,
                    unrated: self.rated == Some(false),
                    practice: false,
                    tournament: None,
                }
            }
        }
    };
}

settings! {
    "rules" if any_rules => rules: RuleSet {
        takes: RuleSet::CHOICES,
        usual: ["classic", "turns", "community", "fractional"],
        read: RuleSet::named,
        typed: |game| Some(game.rules.to_string()),
        #[serde(default, skip_serializing_if = "is_default")]
        stored: RuleSet = RuleSet::Fractional,
    }

    "size" if any_rules => size: Size {
        takes: "2x2 to 50x50, square or not",
        usual: ["9x9", "13x13", "19x19"],
        read: |text| text.parse().ok(),
        typed: |game| Some(game.size.to_string()),
        stored: Size = Size::STANDARD,
    }

    "players" if any_rules => players: usize {
        takes: "an even number from 2 to 20. In Community Go, 2 to 100: how many it starts with",
        usual: ["4", "2", "6", "8", "10"],
        read: |text| within(text, 2..=MOST_IN_A_CROWD),
        typed: |game| game.players().map(|players| players.to_string()),
    }

    "collision" if RuleSet::is_for_a_crowd => collision: Collision {
        takes: "merge, cancel or majority: what becomes of a point that both teams choose",
        usual: ["cancel", "majority", "merge"],
        read: Collision::named,
        typed: |game| Some(game.collision.name().to_owned()),
        #[serde(default, skip_serializing_if = "is_default")]
        stored: Collision = Collision::Merge,
    }

    "round" if any_rules => round: Period {
        takes: "1 minute to 60 days, such as 30m, 48h or 3d",
        usual: ["24h", "10m", "1h", "12h", "48h", "3d", "7d"],
        read: |text| within(text, Period::minutes(1)..=Period::days(60)),
        typed: |game| Some(unspaced(game.round)),
        /// Where seats take turns, this is only the time for counting.
        stored: Period = Period::hours(48),
    }

    "colours" if RuleSet::has_second_colours => colours: Vec<Colour> {
        takes: "different second colours with commas between, from red, green, blue, yellow, \
                purple, orange, cyan, pink, brown and magenta",
        usual: ["red,green,blue", "red,blue", "yellow,purple,orange"],
        read: colours,
        typed: |game| Some(game.second_colours().map(Colour::name).collect::<Vec<_>>().join(",")),
    }

    "at" if RuleSet::has_secret_moves => at: Option<Period> {
        takes: "a UTC time of day from 00:00 to 23:59, or none",
        usual: ["20:00", "12:00", "00:00", "none"],
        read: |text| if text == "none" { Some(None) } else { time_of_day(text).map(Some) },
        typed: |game| Some(game.time_of_day().unwrap_or("none".to_owned())),
        /// The time of day, in UTC, that each round's deadline is put off to.
        stored: Option<Period> = None,
    }

    "notice" if RuleSet::has_substitutes => notice: Period {
        takes: "a time less than the round, such as 12h",
        usual: ["6h", "12h", "24h"],
        read: |text| text.parse().ok(),
        typed: |game| Some(unspaced(game.notice)),
        /// How long before the deadline a substitute must move. `settle` makes it half the round.
        stored: Period = Period::ZERO,
    }

    "pace" if RuleSet::has_secret_moves => pace: Pace {
        takes: "fixed or early",
        usual: ["early", "fixed"],
        read: |text| value_of(text, PACES),
        typed: |game| word_for(game.pace, PACES),
        stored: Pace = Pace::Fixed,
    }

    "grace" if RuleSet::has_substitutes => grace: u32 {
        takes: "a number from 0 to 100",
        usual: ["1", "0", "2", "3"],
        read: |text| within(text, 0..=100),
        typed: |game| Some(game.grace.to_string()),
        /// Misses per player that extend the round instead.
        stored: u32 = 0,
    }

    "repeats" if RuleSet::has_secret_moves => repeats: u32 {
        takes: "a number from 2 to 100",
        usual: ["4", "2", "3", "5"],
        read: |text| within(text, 2..=100),
        typed: |game| Some(game.repeats.to_string()),
        /// Play stops when a position has stood this many times.
        stored: u32 = 2,
    }

    "progress" if RuleSet::has_secret_moves => progress: Progress {
        takes: "shown or hidden",
        usual: ["hidden", "shown"],
        read: |text| value_of(text, PROGRESS),
        typed: |game| word_for(game.progress, PROGRESS),
        stored: Progress = Progress::Shown,
    }

    "clock" if RuleSet::takes_turns => clock: Period {
        takes: "1 minute to 365 days, such as 30d",
        usual: ["7d", "1h", "30d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.start)),
    }

    "increment" if RuleSet::takes_turns => increment: Period {
        takes: "0s to 60 days, such as 1d",
        usual: ["12h", "30s", "1d"],
        read: |text| within(text, Period::ZERO..=Period::days(60)),
        typed: |game| Some(unspaced(game.time_control?.increment)),
    }

    "maxclock" if RuleSet::takes_turns => max_clock: Period {
        takes: "1 minute to 365 days, such as 100d",
        usual: ["30d", "100d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.max_saved)),
    }

    "maxmove" if RuleSet::takes_turns => max_move: Period {
        takes: "1 minute to 365 days, such as 60d",
        usual: ["7d", "30d", "60d"],
        read: |text| within(text, CLOCKS),
        typed: |game| Some(unspaced(game.time_control?.max_move)),
    }

    "komi" if any_rules => komi: Komi {
        takes: "whole or half points from -625 to 625, such as 6.5",
        usual: ["6.5", "0", "0.5", "7", "7.5"],
        read: Komi::named,
        typed: |game| Some(game.komi.to_string()),
        /// `settle` gives it the rule set's default.
        stored: Komi = Komi::default(),
    }

    "handicap" if RuleSet::has_handicaps => handicap: u8 {
        takes: "2 to 9 stones for Black, in an unrated game of ordinary Go",
        usual: ["2", "3", "4", "6", "9"],
        read: |text| within(text, 2..=9),
        typed: |game| (game.handicap > 0).then(|| game.handicap.to_string()),
        /// Black's stones at the start. White gets a point for each.
        #[serde(default, skip_serializing_if = "is_default")]
        stored: u8 = 0,
    }

    "threads" if RuleSet::has_set_seats => threads: Threads {
        takes: "one or teams",
        usual: ["teams", "one"],
        read: |text| value_of(text, THREADS),
        typed: |game| word_for(game.threads, THREADS),
        stored: Threads = Threads::One,
    }

    "vacation" if RuleSet::has_set_seats => vacation: bool {
        takes: "on or off",
        usual: ["off", "on"],
        read: |text| value_of(text, SWITCH),
        typed: |game| word_for(game.vacation, SWITCH),
        /// Whether a player's vacation stops this game's clock.
        stored: bool = false,
    }

    "rated" if RuleSet::has_set_seats => rated: bool {
        takes: "yes or no. A board with a side under 9 is never rated",
        usual: ["no", "yes"],
        read: |text| value_of(text, SWITCH),
        // A rated game's record leaves this setting out.
        typed: |game| game.unrated.then(|| "no".to_owned()),
    }

    "marks" if any_rules => marks: MarksNeed {
        takes: "unopposed, or all if every player must accept dead stones for them to count",
        usual: ["all", "unopposed"],
        read: |text| value_of(text, MARKS),
        typed: |game| (game.marks == MarksNeed::All).then(|| "all".to_owned()),
        #[serde(default, skip_serializing_if = "is_default")]
        stored: MarksNeed = MarksNeed::Unopposed,
    }

    "level" if RuleSet::has_set_seats => level: Level {
        takes: "1, 2 or 3: how well the computer plays, if it has a seat",
        usual: ["1", "2", "3"],
        read: Level::named,
        typed: |game| (!is_default(&game.level)).then(|| game.level.number().to_string()),
        #[serde(default, skip_serializing_if = "is_default")]
        stored: Level = Level::Two,
    }

    "name" if any_rules => name: String {
        takes: "up to 60 characters, in quotes if it has spaces",
        usual: [],
        read: name,
        // A name is a user's text, so it is never shown as something to type.
        typed: |_| None,
        /// Free text from the game's opener.
        #[serde(default, skip_serializing_if = "is_default")]
        stored: Option<String> = None,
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

fn any_rules(_: RuleSet) -> bool {
    true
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
