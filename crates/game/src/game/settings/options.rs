//! Parsing a setting from `key=value`, and the reasons for refusing one.

use super::changes::CHANGEABLE;
use super::declared::{Options, SETTINGS, Settings};
use super::rule_set::RuleSet;
use crate::time::Period;
use rules::Size;

/// The settings that practice takes. The others are about time, threads or other people.
pub(crate) const PRACTICE_SETTINGS: [&str; 9] =
    ["size", "players", "level", "rules", "komi", "handicap", "colours", "repeats", "name"];

/// One `key=value` that a game can be opened with.
pub struct Setting {
    pub key: &'static str,
    /// The values that the setting takes, in words.
    pub takes: &'static str,
    /// Some values to suggest. The first is one that people often choose over the default.
    pub usual: &'static [&'static str],
    /// Whether the setting applies under a rule set.
    pub(super) applies: fn(RuleSet) -> bool,
    pub(super) is_given: fn(&Options) -> bool,
    /// Parses and stores a typed value. Returns `None` if the value is invalid.
    pub(super) set: fn(&mut Options, &str) -> Option<()>,
    pub(super) clear: fn(&mut Options),
    /// A game's value as it would be typed, if it is worth showing.
    pub(super) typed: fn(&Settings) -> Option<String>,
}

impl Setting {
    pub(crate) fn is_in(&self, options: &Options) -> bool {
        (self.is_given)(options)
    }
}

#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
pub enum SettingError {
    #[error("the settings are {}", Vec::from_iter(SETTINGS.iter().map(|it| it.key)).join(", "))]
    UnknownKey,
    #[error("{key} takes {takes}")]
    BadValue { key: &'static str, takes: &'static str },
    #[error("players takes an even number from 2 to 20. For any number, add rules=community")]
    UnevenOrTooMany,
    #[error("the computer plays on boards up to 25x25, and takes no seat in Community Go")]
    NotForComputer,
    #[error("the board, the seats, komi and the rules never change. These can: {}", CHANGEABLE.join(", "))]
    Unchangeable,
    #[error("a new name stays in the log, so it can't mention anyone. Leave the @ out")]
    NameMentions,
    #[error("at needs a round of whole days, such as round=48h")]
    AtNeedsWholeDays,
    #[error("notice must be less than the round, which is {round}")]
    NoticeTooLong { round: Period },
    #[error("progress=hidden can't go with grace or pace=early, which would show who has moved")]
    HiddenRevealed,
    #[error("each second colour seats two, so colours seats {}, not {players}", colours * 2)]
    ColoursDisagree { colours: usize, players: usize },
    #[error("{key} is a setting of rules={} only", Vec::from_iter(rules.iter().map(|it| it.name())).join(" or rules="))]
    OtherRules { key: &'static str, rules: Vec<RuleSet> },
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
    /// The number of seats, from `players` or else from the list of colours.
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

    /// Fills in the board, rules and seats that a record decides. Returns `false` if these options
    /// contradict the record.
    pub fn adopt(&mut self, record: Options) -> bool {
        // Players may override the record's komi and repeats.
        let (komi, repeats) = (self.komi.or(record.komi), self.repeats.or(record.repeats));
        let decided = Options { komi, repeats, ..record };
        *self = self.or(&decided);
        *self == decided.or(self)
    }
}
