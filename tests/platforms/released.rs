//! The database that release 0.1 left after serving both platforms. It is read here in plain SQL.

use std::path::Path;

use sqlx::sqlite::{SqliteConnectOptions, SqliteRow};
use sqlx::{ConnectOptions, Connection, FromRow};

/// `tests/data/database-1-platforms.txt` says what is in it.
pub fn copy_to(path: &Path) {
    std::fs::write(path, include_bytes!("../data/database-1-platforms.db")).unwrap();
}

pub async fn rows<T>(database: &Path, query: &'static str) -> Vec<T>
where
    T: for<'r> FromRow<'r, SqliteRow> + Send + Unpin,
{
    let mut connection = SqliteConnectOptions::new().filename(database).connect().await.unwrap();
    let rows = sqlx::query_as(query).fetch_all(&mut connection).await.unwrap();
    connection.close().await.unwrap();
    rows
}

/// The platforms that still have something in the outbox.
pub async fn with_unsent_posts(database: &Path) -> Vec<String> {
    let platforms = rows(database, "SELECT DISTINCT platform FROM outbox").await;
    platforms.into_iter().map(|(platform,)| platform).collect()
}
