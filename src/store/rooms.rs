use super::{StoreResult, Tx};
use crate::game::{GameId, Room};
use crate::identity::ChannelId;
use crate::time::Time;

/// One of a game's threads.
#[derive(Debug, Clone)]
pub struct StoredRoom {
    pub id: i64,
    pub room: Room,
    pub title: String,
    /// Unless it has yet to be opened.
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

fn named(name: &str) -> Room {
    name.parse().map_or(Room::Main, Room::Team)
}

impl Tx {
    /// Puts a game's room in a channel, or with none, has a thread opened for it.
    pub async fn place_room(
        &mut self,
        (game, room): (GameId, Room),
        title: &str,
        channel: Option<&ChannelId>,
        since: Time,
    ) -> StoreResult<()> {
        let (db, platform) = self.parts();
        sqlx::query("REPLACE INTO rooms (game, room, platform, title, channel, since) VALUES (?, ?, ?, ?, ?, ?)")
            .bind(game.0)
            .bind(name(room))
            .bind(platform)
            .bind(title)
            .bind(channel.map(|channel| &channel.0))
            .bind(since.millis())
            .execute(db)
            .await?;
        Ok(())
    }

    pub async fn room_opened(&mut self, room: i64, channel: &ChannelId) -> StoreResult<()> {
        let query = sqlx::query("UPDATE rooms SET channel = ? WHERE id = ?");
        query.bind(&channel.0).bind(room).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn set_room_cursor(&mut self, room: i64, cursor: &str) -> StoreResult<()> {
        let query = sqlx::query("UPDATE rooms SET cursor = ? WHERE id = ?");
        query.bind(cursor).bind(room).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn rooms(&mut self, game: GameId) -> StoreResult<Vec<StoredRoom>> {
        type Row = (i64, String, String, Option<String>, Option<String>, i64);
        let query = "SELECT id, room, title, channel, cursor, since FROM rooms WHERE game = ?";
        let rows: Vec<Row> = sqlx::query_as(query).bind(game.0).fetch_all(self.parts().0).await?;
        let room = |(id, room, title, channel, cursor, since): Row| StoredRoom {
            id,
            room: named(&room),
            title,
            channel: channel.map(ChannelId),
            cursor,
            since: Time::from_millis(since),
        };
        Ok(rows.into_iter().map(room).collect())
    }

    pub async fn room(&mut self, game: GameId, room: Room) -> StoreResult<Option<StoredRoom>> {
        Ok(self.rooms(game).await?.into_iter().find(|stored| stored.room == room))
    }

    /// The game that was put in a channel last, which may be over.
    pub async fn game_in(&mut self, channel: &ChannelId) -> StoreResult<Option<(GameId, Room)>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT game, room FROM rooms WHERE platform = ? AND channel = ? ORDER BY id DESC LIMIT 1",
        );
        let row: Option<(i64, String)> =
            query.bind(platform).bind(&channel.0).fetch_optional(db).await?;
        Ok(row.map(|(game, room)| (GameId(game), named(&room))))
    }
}
