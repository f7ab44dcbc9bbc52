//! `arbiter check`: tests the config, the database and each platform.

use std::io::Write;
use std::path::Path;

use super::{Failure, live};
use crate::config::{self, Config, DiscourseKey};
use crate::platform::discourse::{self, Discourse, DiscourseError};
use crate::platform::{Finding, discord};
use crate::service::{Clock, Inbound};
use crate::store::{Store, StoreResult};
use game::GameId;

/// About what the write-ahead log grows to.
const ROOM_NEEDED: usize = 4 << 20;
const MOST_ROWS_NAMED: usize = 20;

/// Changes no game, so it can be run beside a live arbiter. Only a rehearsal posts anything.
pub async fn run(config: Config, rehearsal: &live::Arguments) -> Result<(), Failure> {
    let mut findings = vec![Finding::Fine("The config is valid.".into())];
    findings.extend(database(&config.database).await);
    let token = config::discord_token();
    if let Some(forum) = &config.discourse {
        findings.extend(match DiscourseKey::from_environment() {
            Some(key) => discourse::check(forum, key, Clock::running()).await,
            None => vec![Finding::Broken(DiscourseError::NoKey.to_string())],
        });
    } else if token.is_none() {
        let mend =
            "No platform is set up. Set DISCORD_TOKEN, or add [discourse] to the config file.";
        findings.push(Finding::Broken(mend.into()));
    }
    if let Some(token) = token {
        findings.extend(discord::check(&config.discord, token).await);
    }

    findings.iter().try_for_each(print)?;
    if rehearsal.live {
        // A closed output mustn't keep the rehearsal from cleaning up.
        let mut report = |finding: Finding| {
            print(&finding).ok();
            findings.push(finding);
        };
        live::run(&config, rehearsal, &mut report).await?;
    }
    let broken = findings
        .iter()
        .filter_map(|it| if let Finding::Broken(words) = it { Some(&**words) } else { None });
    match broken.collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [only] => Err(only.into()),
        ref all => Err(format!("{} things need mending. The first: {}", all.len(), all[0]).into()),
    }
}

fn print(finding: &Finding) -> std::io::Result<()> {
    let (mark, words) = match finding {
        Finding::Fine(words) => ("ok", words),
        Finding::Advice(words) => ("note", words),
        Finding::Broken(words) => ("FAIL", words),
    };
    writeln!(std::io::stdout(), "{mark:4}  {words}")
}

async fn database(path: &Path) -> Vec<Finding> {
    let name = path.display();
    if let Err(cause) = can_write_beside(path) {
        let mend =
            "Free some space, make its folder, let this user write there, or change `database`.";
        return vec![Finding::Broken(format!(
            "The database {name} can't be written: {cause}. {mend}"
        ))];
    }
    let mut findings = match Store::exists(path) {
        Ok(false) if Store::has_been_used(path) => {
            return vec![Finding::Advice(format!(
                "The database {name} is gone, though an arbiter has run here. The next start makes a new one, unless you restore a backup first."
            ))];
        }
        Ok(false) => {
            return vec![Finding::Fine(format!(
                "The database {name} will be made at the first start."
            ))];
        }
        Ok(true) => survey(path).await.unwrap_or_else(|error| {
            vec![Finding::Broken(format!("The database {name}: {error}."))]
        }),
        Err(error) => vec![Finding::Broken(format!("The database {error}."))],
    };
    #[cfg(unix)]
    if path.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o077 != 0) {
        findings.push(Finding::Advice(format!(
            "Other users can read {name}, and so who the players are. Run: chmod 600 {name}"
        )));
    }
    findings
}

/// Tests the folder as well as the file, as SQLite makes files of its own beside the database.
fn can_write_beside(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        std::fs::File::options().append(true).open(path)?;
    }
    let probe = path.with_extension(format!("check-{}", std::process::id()));
    let mut file = std::fs::File::create_new(&probe)?;
    let written = file.write_all(&vec![1; ROOM_NEEDED]).and_then(|()| file.sync_all());
    std::fs::remove_file(probe).and(written)
}

/// Reads every game and every stored value.
async fn survey(path: &Path) -> StoreResult<Vec<Finding>> {
    let (store, name) = (Store::read_only(path).await?, path.display());
    store.check_integrity().await?;
    let key = match store.unlock(path, &config::keying(false)).await {
        Ok(true) => Finding::Fine(format!("The key opens the secret moves in {name}.")),
        Ok(false) => {
            Finding::Advice(format!("The secret moves in {name} will be sealed at the next start."))
        }
        Err(error) => Finding::Broken(format!("The key: {error}.")),
    };
    let (games, mut damaged, mut errors) = (store.all_games().await?, Vec::new(), Vec::new());
    for &game in &games {
        // A game that is being played can change between two looks, so damage must show twice.
        if read_whole(&store, game).await.is_err()
            && let Err(error) = read_whole(&store, game).await
        {
            damaged.push(game.to_string());
            errors.push(error);
        }
    }
    errors.extend(store.unreadable_rows::<Inbound>().await?);
    errors.extend(discourse::unreadable_bookmarks(&store.bookmarks(Discourse::NAME)).await);

    let mut findings = Vec::new();
    if errors.is_empty() {
        let count = games.len();
        findings.push(Finding::Fine(format!(
            "The database {name} is sound, and all its games load: {count}."
        )));
    } else if !damaged.is_empty() {
        let games = damaged.join(", ");
        findings.push(Finding::Broken(format!(
            "These games in {name} can't be read: {games}. Restore a backup to get them back."
        )));
    }
    let more = errors.split_off(errors.len().min(MOST_ROWS_NAMED)).len();
    findings.extend(errors.iter().map(|error| Finding::Broken(format!("In {name}, {error}."))));
    if more > 0 {
        findings.push(Finding::Broken(format!("{more} more rows of {name} can't be read.")));
    }
    findings.push(key);
    Ok(findings)
}

async fn read_whole(store: &Store, game: GameId) -> StoreResult<()> {
    let stored = store.begin("").await?.game(game).await?;
    store.past(stored.table()).await?;
    store.rounds(stored.table()).await.map(drop)
}
