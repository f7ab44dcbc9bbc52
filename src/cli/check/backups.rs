//! What `arbiter check` says of the backups.

use crate::config::Config;
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::store::{Backups, KEY_VARIABLE, Keying, StoreError, StoreResult, key_file};
use game::text::capitalised;
use game::time::{Period, Time};

pub fn backups(config: &Config, keying: &Keying) -> Vec<Finding> {
    let backups = config.backups_of(&config.database);
    let key = match keying.given {
        Some(_) => KEY_VARIABLE.to_owned(),
        None => key_file(&config.database).display().to_string(),
    };
    let keep_the_key = Advice(format!(
        "No backup holds the key, and its pending moves open only with that. Keep a copy of {key} \
         too, apart from the backups."
    ));
    if backups.keep == 0 {
        let off = "Backups are off, as `keep` is 0. Make your own with `arbiter backup`.";
        return vec![Advice(off.into()), keep_the_key];
    }
    let broken = |error: StoreError| Broken(capitalised(format!("{error}.")));
    match newest(&backups) {
        Ok(newest) => {
            let trouble = can_make_one(&backups).err().map(broken);
            [newest].into_iter().chain(trouble).chain([keep_the_key]).collect()
        }
        Err(error) => vec![broken(error), keep_the_key],
    }
}

fn newest(backups: &Backups) -> StoreResult<Finding> {
    let Some(newest) = backups.newest()? else {
        return Ok(Fine(format!(
            "There is no backup in {} yet. `arbiter run` makes one at once, and then one a day.",
            backups.folder.display()
        )));
    };
    let age = Time::from(chrono::Utc::now()) - newest.made;
    let unit = if age < Period::hours(1) { Period::seconds(1) } else { Period::hours(1) };
    let (name, shown) = (newest.path.display(), unit * (age.millis() / unit.millis()).max(1));
    let words = format!("The newest backup is {shown} old: {name}.");
    Ok(match age <= Backups::GAP + Period::hours(2) {
        true => Fine(words),
        false => Advice(format!("{words} If the arbiter has been running, its log says why.")),
    })
}

fn can_make_one(backups: &Backups) -> StoreResult<()> {
    let unusable = |cause| StoreError::BackupFolder { folder: backups.folder.clone(), cause };
    tempfile::tempfile_in(backups.nearest_folder()).map_err(unusable)?;
    backups.check_room()
}
