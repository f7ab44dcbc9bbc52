//! The settings that can change during a game, and what a change does to the others.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::declared::{Options, SETTINGS, Settings};
use super::options::SettingError;
use super::settle::{check_applies, settle_timing};

/// The others decide the board, the seats, the score or what is secret, which players rely on.
pub const CHANGEABLE: [&str; 9] =
    ["round", "at", "notice", "pace", "grace", "repeats", "vacation", "marks", "name"];

/// New values for some settings, as they are typed.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Changes(BTreeMap<String, String>);

impl Changes {
    pub fn set(&mut self, key: &str, value: &str) -> Result<(), SettingError> {
        let key = Options::default().set(key, value).map(|()| key.to_lowercase())?;
        if !CHANGEABLE.contains(&key.as_str()) {
            return Err(SettingError::Unchangeable);
        } else if key == "name" && value.contains('@') {
            // `forget me` couldn't take a name out of the log and the exported records.
            return Err(SettingError::NameMentions);
        }
        self.0.insert(key, value.to_owned());
        Ok(())
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The new name, which is a user's text.
    pub fn name(&self) -> Option<&str> {
        self.0.get("name").map(String::as_str)
    }

    /// Each other setting with its new value.
    pub fn typed(&self) -> Vec<(&'static str, String)> {
        let keys = CHANGEABLE.into_iter().filter(|&key| key != "name");
        keys.filter_map(|key| Some((key, self.0.get(key)?.clone()))).collect()
    }

    pub(crate) fn extend(&mut self, later: Changes) {
        self.0.extend(later.0);
    }

    /// The values of `new` that differ from `old`'s. A new round always comes with its notice, which
    /// would otherwise follow it.
    pub(crate) fn between(old: &Settings, new: &Settings) -> Changes {
        let differs = |key: &str| {
            old.value(key) != new.value(key) || key == "notice" && old.round != new.round
        };
        let keys = CHANGEABLE.into_iter().filter(|key| differs(key));
        Changes(keys.filter_map(|key| Some((key.to_owned(), new.value(key)?))).collect())
    }
}

impl Settings {
    /// These settings with some changed. A notice that was half the round stays so.
    pub(crate) fn with(&self, changes: &Changes) -> Result<Settings, SettingError> {
        let mut asked = Options::default();
        for (key, value) in &changes.0 {
            asked.set(key, value)?;
        }
        check_applies(self.rules, &asked)?;
        let mut new = asked.over(self);
        let kept = Some(self.notice).filter(|&notice| notice != self.round / 2);
        let asked = Options { progress: Some(self.progress), ..asked };
        settle_timing(&mut new, &asked, asked.notice.or(kept))?;
        Ok(new)
    }

    /// A changeable setting's value, as it would be typed, if these rules have that setting.
    fn value(&self, key: &str) -> Option<String> {
        let setting = SETTINGS.iter().find(|it| it.key == key && (it.applies)(self.rules))?;
        match key {
            "name" => self.name.clone(),
            // A record leaves the default out.
            "marks" => (setting.typed)(self).or(Some("unopposed".to_owned())),
            _ => (setting.typed)(self),
        }
    }
}
