//! `arbiter check`: tests the config, the database, its backups, the live board and each platform.

mod backups;
mod database;
pub mod forum;
mod live_board;

use std::io::Write;

use super::{Failure, live};
use crate::config::Config;
use crate::platform::discourse::DiscourseError;
use crate::platform::{Finding, discord};
use crate::private_file;

/// Changes no game, so it can be run beside a live arbiter. Only a rehearsal posts anything.
pub async fn run(config: Config, rehearsal: &live::Arguments) -> Result<(), Failure> {
    let secrets = config.secrets.load()?;
    let (token, keying) = (secrets.discord_token(), secrets.keying(false));
    let mut findings = settings(&config);
    findings.extend(database::database(&config.database, &keying).await);
    findings.extend(backups::backups(&config, &keying).await);
    if let Some((url, http)) = config.public_url.as_ref().zip(config.http.as_ref()) {
        findings.push(live_board::finding(url, http).await);
    }
    if let Some(forum) = &config.discourse {
        findings.extend(match secrets.discourse_key() {
            Some(key) => forum::findings(forum, &key).await,
            None => vec![Finding::Broken(DiscourseError::NoKey.to_string())],
        });
    } else if token.is_none() {
        let mend = "No platform is set up. Run `arbiter setup`, or set DISCORD_TOKEN.";
        findings.push(Finding::Broken(mend.into()));
    }
    if let Some(token) = token {
        findings.extend(discord::check(&config.discord, token).await);
    }

    findings.iter().try_for_each(print)?;
    if rehearsal.live {
        findings.extend(live::run(&config, &rehearsal.request()).await?);
    }
    verdict(&findings)
}

fn settings(config: &Config) -> Vec<Finding> {
    let mut findings = vec![Finding::Fine("The config is valid.".into())];
    if private_file::is_readable_by_others(&config.secrets.path) {
        let name = config.secrets.path.display();
        findings
            .push(Finding::Advice(format!("Other users can read {name}. Run: chmod 600 {name}")));
    }
    if !config.host.is_filled_in() {
        let mend = "The privacy notice doesn't say who you are. Run `arbiter setup`.";
        findings.push(Finding::Advice(mend.into()));
    }
    findings
}

/// Fails if anything is broken.
fn verdict(findings: &[Finding]) -> Result<(), Failure> {
    let broken = findings
        .iter()
        .filter_map(|it| if let Finding::Broken(words) = it { Some(&**words) } else { None });
    match broken.collect::<Vec<_>>()[..] {
        [] => Ok(()),
        [only] => Err(only.into()),
        ref all => Err(format!("{} things need mending. The first: {}", all.len(), all[0]).into()),
    }
}

pub fn print(finding: &Finding) -> std::io::Result<()> {
    let (mark, words) = match finding {
        Finding::Fine(words) => ("ok", words),
        Finding::Advice(words) => ("note", words),
        Finding::Broken(words) => ("FAIL", words),
    };
    writeln!(std::io::stdout(), "{mark:4}  {words}")
}
