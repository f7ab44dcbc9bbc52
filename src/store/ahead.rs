//! Reads in one trip what a private message is about to ask for in four.

use super::rows::{Ahead, GameRow, PersonRow};
use super::{StoreResult, Tx, listed};
use crate::game::{GameId, PersonId};
use crate::identity::{MessageId, UserId};

impl Tx {
    /// Whether the message is new, its author, their games, and the one that is named or newest.
    pub async fn read_ahead(&mut self, message: &MessageId, author: &UserId, game: Option<GameId>) {
        // Any failure comes again from the single read, which knows whose damage it is.
        self.writes.ahead = self.all_at_once(message, author, game).await.unwrap_or_default();
    }

    async fn all_at_once(
        &mut self,
        message: &MessageId,
        author: &UserId,
        game: Option<GameId>,
    ) -> StoreResult<Ahead> {
        let query = sqlx::query!(
            r#"SELECT EXISTS (SELECT 1 FROM seen WHERE platform = ?1 AND id = ?2) AS "is_seen!: bool",
                 people.id AS "person!", name, inbox,
                 (SELECT json_group_array(json_array(game, it.server, it.stage))
                  FROM members INDEXED BY live_seats JOIN games AS it ON it.id = game
                  WHERE person = people.id AND live) AS "listed!: String",
                 games.id AS "game!", server, origin, excused, set_aside, state
               FROM people CROSS JOIN games ON games.id = coalesce(?4,
                 (SELECT max(game) FROM members INDEXED BY live_seats WHERE person = people.id AND live))
               WHERE people.platform = ?1 AND user = ?3"#,
            self.platform,
            message.0,
            author.0,
            game.map(|game| game.0)
        );
        let Some(row) = query.fetch_optional(self.read().await?).await? else {
            return Ok(Ahead::default());
        };
        let person = PersonId(row.person);
        self.live_games = Some((person, listed::from_rows(&row.listed, person)?));
        let (server, origin, excused, set_aside) =
            (row.server, row.origin, row.excused, row.set_aside);
        Ok(Ahead {
            unseen: (!row.is_seen).then(|| message.clone()),
            person: Some((
                author.clone(),
                PersonRow { id: row.person, name: row.name, inbox: row.inbox },
            )),
            game: Some((
                GameId(row.game),
                GameRow { server, origin, excused, set_aside, state: row.state },
            )),
        })
    }
}
