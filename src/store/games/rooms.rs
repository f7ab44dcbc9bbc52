//! Each game's threads, and how far they have been read.

use crate::store::{StoreError, StoreResult, Tx};
use game::time::Time;
use game::{GameId, Room};
use talk::identity::ChannelId;

/// One of a game's threads.
#[derive(Debug, Clone)]
pub struct StoredRoom {
    pub id: i64,
    pub room: Room,
    pub title: String,
    /// `None` until the thread has been opened.
    pub channel: Option<ChannelId>,
    pub cursor: Option<String>,
    pub since: Time,
}

fn name(room: Room) -> String {
    match room {
        Room::Main => "main".to_owned(),
        Room::Team(team) => team.to_string(),
    }
}

fn named(name: &str, row: i64) -> StoreResult<Room> {
    match name {
        "main" => Ok(Room::Main),
        team => team.parse().map(Room::Team).map_err(|_| StoreError::unreadable("rooms", row)),
    }
}

impl Tx {
    /// Puts a game's room in `channel`. With `None`, its first post will open a new thread.
    pub async fn place_room(
        &mut self,
        (game, room): (GameId, Room),
        title: &str,
        channel: Option<&ChannelId>,
        since: Time,
    ) -> StoreResult<()> {
        let channel = channel.map(|channel| channel.0.as_str());
        let query = sqlx::query!(
            "REPLACE INTO rooms (game, room, platform, title, channel, since) VALUES (?, ?, ?, ?, ?, ?)",
            game.0,
            name(room),
            self.platform,
            title,
            channel,
            since.millis()
        );
        self.execute(query).await
    }

    pub async fn room_opened(&mut self, room: i64, channel: &ChannelId) -> StoreResult<()> {
        let query = sqlx::query!("UPDATE rooms SET channel = ? WHERE id = ?", channel.0, room);
        self.execute(query).await
    }

    pub async fn set_room_cursor(&mut self, room: i64, cursor: &str) -> StoreResult<()> {
        self.execute(sqlx::query!("UPDATE rooms SET cursor = ? WHERE id = ?", cursor, room)).await
    }

    pub async fn rooms(&mut self, game: GameId) -> StoreResult<Vec<StoredRoom>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", room, title, channel, cursor, since FROM rooms WHERE game = ?"#,
            game.0
        );
        let mut rooms = Vec::new();
        for row in query.fetch_all(self.read()?).await? {
            let (id, title, cursor, since) = (row.id, row.title, row.cursor, row.since.into());
            let (room, channel) = (named(&row.room, id)?, row.channel.map(ChannelId));
            rooms.push(StoredRoom { id, room, title, channel, cursor, since });
        }
        Ok(rooms)
    }

    pub async fn room(&mut self, game: GameId, room: Room) -> StoreResult<Option<StoredRoom>> {
        Ok(self.rooms(game).await?.into_iter().find(|stored| stored.room == room))
    }

    /// The game that was put in a channel last, which may be over.
    pub async fn game_in(&mut self, channel: &ChannelId) -> StoreResult<Option<(GameId, Room)>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", game, room FROM rooms WHERE platform = ? AND channel = ?
               ORDER BY id DESC LIMIT 1"#,
            self.platform,
            channel.0
        );
        let row = query.fetch_optional(self.read()?).await?;
        row.map(|row| Ok((GameId(row.game), named(&row.room, row.id)?))).transpose()
    }
}
