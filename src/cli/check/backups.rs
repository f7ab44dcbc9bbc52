//! What `arbiter check` says of the backups.

use crate::config::Config;
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::store::{
    Backup, Backups, KEY_VARIABLE, Keying, Store, StoreError, StoreResult, key_file,
};
use game::time::{Period, Time};

pub async fn backups(config: &Config, keying: &Keying) -> Vec<Finding> {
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
    let mut findings = Vec::new();
    let looked = look(&backups, &mut findings).await;
    findings.extend(looked.err().map(|error| Broken(format!("Backups: {error}."))));
    findings.push(keep_the_key);
    findings
}

async fn look(backups: &Backups, findings: &mut Vec<Finding>) -> StoreResult<()> {
    let folder = backups.folder.display();
    findings.push(match backups.newest().await? {
        Some(newest) => examine(&newest).await,
        None => Fine(format!(
            "There is no backup of it in {folder} yet. `arbiter run` makes one at once, and then one a day."
        )),
    });
    if let others @ [newest, ..] = &backups.of_others().await?[..] {
        findings.push(Advice(format!(
            "Backups of another database are in {folder}, and are never deleted: {}. If your games \
             are missing, restore {}.",
            others.len(),
            newest.path.display()
        )));
    }
    let unusable = |cause| StoreError::BackupFolder { folder: backups.folder.clone(), cause };
    tempfile::tempfile_in(backups.nearest_folder()).map_err(unusable)?;
    backups.check_room()
}

async fn examine(newest: &Backup) -> Finding {
    let is_sound = async { Store::read_only(&newest.path).await?.check_integrity().await };
    if is_sound.await.is_err() {
        let name = newest.path.display();
        return Broken(format!(
            "The newest backup, {name}, can't be read. Delete it, and restart."
        ));
    }
    let age = Time::from(chrono::Utc::now()) - newest.made;
    let unit = if age < Period::hours(1) { Period::seconds(1) } else { Period::hours(1) };
    let (name, shown) = (newest.path.display(), unit * (age.millis() / unit.millis()).max(1));
    let words = format!("The newest backup is {shown} old: {name}.");
    match age <= Backups::GAP + Period::hours(2) {
        true => Fine(words),
        false => Advice(format!("{words} If the arbiter has been running, its log says why.")),
    }
}
