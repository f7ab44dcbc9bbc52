//! `/health` and `/metrics`.

use std::fmt::Write;

use axum::extract::State as Shared;
use axum::http::{StatusCode, header};
use axum::response::IntoResponse;

use super::status::{BackupStatus, State, Status};
use crate::service::Health;

type Metric = (&'static str, &'static str, fn(&Health) -> i128);

const METRICS: [Metric; 8] = [
    ("live_games", "Games and lobbies that aren't over", |it| it.census.live_games.into()),
    ("overdue_games", "Games over five minutes past a timer", |it| it.census.overdue_games.into()),
    ("games_set_aside", "Games that can't be read", |it| it.census.games_set_aside.into()),
    ("outbox_letters", "Messages waiting to be sent", |it| it.census.letters_waiting.into()),
    ("rounds_total", "Rounds resolved", |it| it.rounds.into()),
    ("send_failures_total", "Posts that failed", |it| it.send_failures.into()),
    ("read_failures_total", "Readings that failed", |it| it.read_failures.into()),
    ("database_errors_total", "Database failures", |it| it.store_errors.into()),
];

/// Each platform's health, or why that can't be known.
async fn examine(status: &Status) -> Vec<(&'static str, Result<Health, String>)> {
    let mut all = Vec::new();
    for (platform, state) in status.platforms() {
        let health = match state {
            State::Connecting => Err("still connecting: see the log".to_owned()),
            State::Serving(arbiter) => arbiter.health().await.map_err(|error| error.to_string()),
            State::Stopped(why) => Err(why),
        };
        all.push((platform, health));
    }
    all
}

/// The first line is `ok`, or else there is a line for each platform that isn't working. Trouble that
/// stops no game follows as notes.
pub async fn health(Shared(status): Shared<Status>) -> impl IntoResponse {
    let (mut faults, mut notes) = (String::new(), String::new());
    for (platform, health) in examine(&status).await {
        match health {
            Ok(Health { working: true, barred: None, .. }) => Ok(()),
            Ok(Health { working: true, barred: Some(why), .. }) => writeln!(notes, "note: {why}"),
            Ok(_) => {
                writeln!(faults, "{platform}: it or the database is out of reach: see the log")
            }
            Err(why) => writeln!(faults, "{platform}: {why}"),
        }
        .ok();
    }
    if let Some(why) = &status.backups.lock().trouble {
        writeln!(notes, "note: the last backup failed: {why}").ok();
    }
    match faults.is_empty() {
        true => (StatusCode::OK, format!("ok\n{notes}")),
        false => (StatusCode::SERVICE_UNAVAILABLE, faults + &notes),
    }
}

pub async fn metrics(Shared(status): Shared<Status>) -> impl IntoResponse {
    let platforms = examine(&status).await;
    let label = |platform: &str| format!("{{platform=\"{platform}\"}}");
    let up = platforms.iter().map(|(platform, health)| {
        (label(platform), health.as_ref().is_ok_and(|health| health.working).into())
    });
    let mut text = metric("up", "Whether the arbiter can read, answer and save", up);
    for (name, about, value) in METRICS {
        let known = platforms.iter().filter_map(|(_, health)| health.as_ref().ok());
        text += &metric(name, about, known.map(|health| (label(health.platform), value(health))));
    }
    let BackupStatus { newest, failures, .. } = status.backups.lock().clone();
    let newest = newest.map(|time| (String::new(), (time.millis() / 1000).into()));
    text += &metric("backup_timestamp_seconds", "When the newest backup was made", newest);
    text += &metric("backup_failures_total", "Failed backups", [(String::new(), failures.into())]);
    ([(header::CONTENT_TYPE, "text/plain; version=0.0.4")], text)
}

/// Each sample is its labels and its value.
fn metric(name: &str, about: &str, samples: impl IntoIterator<Item = (String, i128)>) -> String {
    let kind = if name.ends_with("_total") { "counter" } else { "gauge" };
    let mut text = format!("# HELP arbiter_{name} {about}.\n# TYPE arbiter_{name} {kind}\n");
    for (labels, value) in samples {
        writeln!(text, "arbiter_{name}{labels} {value}").ok();
    }
    text
}
