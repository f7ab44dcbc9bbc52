use std::io::Write;
use std::path::Path;

use super::Failure;
use super::run::DISCORD_TOKEN;
use crate::config::{self, Config, DiscourseKey};
use crate::game::GameId;
use crate::platform::discourse::{self, Discourse, DiscourseError};
use crate::platform::{Finding, discord};
use crate::service::Clock;
use crate::store::{Store, StoreResult};

/// About what the write-ahead log grows to.
const ROOM_NEEDED: usize = 4 << 20;

/// Changes nothing, so it can be run beside a live arbiter.
pub async fn run(config: Config) -> Result<(), Failure> {
    let mut findings = vec![Finding::Fine("The config is valid.".into())];
    findings.extend(database(&config.database).await);
    let token = config::secret(DISCORD_TOKEN);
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

    for finding in &findings {
        let (mark, words) = match finding {
            Finding::Fine(words) => ("ok", words),
            Finding::Advice(words) => ("note", words),
            Finding::Broken(words) => ("FAIL", words),
        };
        writeln!(std::io::stdout(), "{mark:4}  {words}")?;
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

async fn database(path: &Path) -> Vec<Finding> {
    let name = path.display();
    if let Err(cause) = can_write_beside(path) {
        let mend =
            "Free some space, make its folder, let this user write there, or change `database`.";
        return vec![Finding::Broken(format!(
            "The database {name} can't be written: {cause}. {mend}"
        ))];
    } else if path.metadata().ok().is_none_or(|file| file.len() == 0) {
        return vec![Finding::Fine(format!(
            "The database {name} will be made at the first start."
        ))];
    }
    let mut findings = vec![match unreadable_games(path).await {
        Ok((games, damaged)) if damaged.is_empty() => {
            Finding::Fine(format!("The database {name} is sound, and all its games load: {games}."))
        }
        Ok((_, damaged)) => {
            let games = damaged.iter().map(GameId::to_string).collect::<Vec<_>>().join(", ");
            Finding::Broken(format!(
                "These games in {name} can't be read: {games}. Restore a backup to get them back."
            ))
        }
        Err(error) => Finding::Broken(format!("The database {name}: {error}.")),
    }];
    // If it can't be opened, that has just been reported.
    if let Ok(store) = Store::read_only(path).await {
        for error in discourse::unreadable_bookmarks(&store.bookmarks(Discourse::NAME)).await {
            findings.push(Finding::Broken(format!("The database {name}: {error}.")));
        }
    }
    #[cfg(unix)]
    if path.metadata().is_ok_and(|it| std::os::unix::fs::MetadataExt::mode(&it) & 0o077 != 0) {
        findings.push(Finding::Advice(format!(
            "Other users can read {name}, and so pending moves. Run: chmod 600 {name}"
        )));
    }
    findings
}

/// SQLite makes files of its own in the database's folder.
fn can_write_beside(path: &Path) -> std::io::Result<()> {
    if path.exists() {
        std::fs::File::options().append(true).open(path)?;
    }
    let probe = path.with_extension(format!("check-{}", std::process::id()));
    let mut file = std::fs::File::create_new(&probe)?;
    let written = file.write_all(&vec![1; ROOM_NEEDED]).and_then(|()| file.sync_all());
    std::fs::remove_file(probe).and(written)
}

/// How many games there are, and which of them don't load.
async fn unreadable_games(path: &Path) -> StoreResult<(usize, Vec<GameId>)> {
    let store = Store::read_only(path).await?;
    store.check_integrity().await?;
    let (games, mut damaged) = (store.all_games().await?, Vec::new());
    for (game, platform) in &games {
        let mut tx = store.begin(platform).await?;
        let whole = async {
            let stored = tx.game(*game).await?;
            tx.past(stored.game.table()).await?;
            tx.rounds(stored.game.table()).await
        };
        damaged.extend(whole.await.is_err().then_some(*game));
    }
    Ok((games.len(), damaged))
}
