//! The config's `[backups]` table.

use std::path::PathBuf;

use serde::de::Error as _;
use serde::{Deserialize, Deserializer};

use crate::store::Backups;

const MOST_KEPT: usize = 1000;

#[derive(Debug, Clone, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct BackupsConfig {
    #[serde(deserialize_with = "folder")]
    pub folder: PathBuf,
    #[serde(deserialize_with = "keep")]
    pub keep: usize,
}

impl Default for BackupsConfig {
    fn default() -> BackupsConfig {
        BackupsConfig { folder: Backups::USUAL_FOLDER.into(), keep: Backups::USUAL_KEEP }
    }
}

fn folder<'de, D: Deserializer<'de>>(deserializer: D) -> Result<PathBuf, D::Error> {
    match PathBuf::deserialize(deserializer)? {
        folder if folder.starts_with("~") => {
            Err(D::Error::custom("write the whole path, without ~"))
        }
        folder => Ok(folder),
    }
}

fn keep<'de, D: Deserializer<'de>>(deserializer: D) -> Result<usize, D::Error> {
    usize::deserialize(deserializer).ok().filter(|&keep| keep <= MOST_KEPT).ok_or_else(|| {
        D::Error::custom(format!("keep takes a number of backups up to {MOST_KEPT}, or 0 for none"))
    })
}
