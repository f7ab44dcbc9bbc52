use super::{Lane, Stored, Tx, from_json, to_json};
use crate::club::Vacations;
use crate::game::PersonId;
use crate::identity::{ChannelId, User, UserId};
use crate::time::Time;

/// Someone who has not been forgotten.
#[derive(Debug, Clone)]
pub struct Person {
    pub id: PersonId,
    pub user: User,
    pub inbox: Option<ChannelId>,
    pub cursor: Option<String>,
    /// When the arbiter first met them.
    pub since: Time,
    pub reminders: bool,
    pub vacations: Vacations,
}

type Row = (i64, String, String, Option<String>, Option<String>, i64, bool, Option<String>);

fn person((id, user, name, inbox, cursor, since, reminders, vacations): Row) -> Person {
    Person {
        id: PersonId(id),
        user: User { id: UserId(user), name, bot: false },
        inbox: inbox.map(ChannelId),
        cursor,
        since: Time::from_millis(since),
        reminders,
        vacations: vacations.as_deref().and_then(from_json).unwrap_or_default(),
    }
}

impl Tx {
    pub async fn person(&mut self, id: PersonId) -> Stored<Option<Person>> {
        let query = sqlx::query_as(
            "SELECT id, user, name, inbox, cursor, since, reminders, vacations FROM people
             WHERE id = ? AND user IS NOT NULL",
        );
        Ok(query.bind(id.0).fetch_optional(self.parts().0).await?.map(person))
    }

    pub async fn find_person(&mut self, user: &UserId) -> Stored<Option<Person>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT id, user, name, inbox, cursor, since, reminders, vacations FROM people
             WHERE platform = ? AND user = ?",
        );
        Ok(query.bind(platform).bind(&user.0).fetch_optional(db).await?.map(person))
    }

    /// Finds or adds a person, and keeps their name and inbox up to date.
    pub async fn meet(
        &mut self,
        user: &User,
        inbox: Option<&ChannelId>,
        at: Time,
    ) -> Stored<PersonId> {
        let (db, platform) = self.parts();
        let query = sqlx::query_scalar(
            "INSERT INTO people (platform, user, name, inbox, since) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET name = excluded.name, inbox = coalesce(excluded.inbox, inbox)
             RETURNING id",
        );
        let query = query.bind(platform).bind(&user.id.0).bind(&user.name);
        Ok(PersonId(query.bind(inbox.map(|it| &it.0)).bind(at.millis()).fetch_one(db).await?))
    }

    pub async fn set_inbox(&mut self, person: PersonId, inbox: &ChannelId) -> Stored<()> {
        let query = "UPDATE people SET inbox = ? WHERE id = ? AND user IS NOT NULL";
        self.set(query, person, &inbox.0).await
    }

    pub async fn set_inbox_cursor(&mut self, person: PersonId, cursor: &str) -> Stored<()> {
        self.set("UPDATE people SET cursor = ? WHERE id = ? AND user IS NOT NULL", person, cursor)
            .await
    }

    pub async fn set_reminders(&mut self, person: PersonId, on: bool) -> Stored<()> {
        self.set(
            "UPDATE people SET reminders = ? = 'on' WHERE id = ?",
            person,
            if on { "on" } else { "off" },
        )
        .await
    }

    pub async fn set_vacations(&mut self, person: PersonId, vacations: &Vacations) -> Stored<()> {
        self.set("UPDATE people SET vacations = ? WHERE id = ?", person, &to_json(vacations)?).await
    }

    async fn set(&mut self, query: &'static str, person: PersonId, value: &str) -> Stored<()> {
        sqlx::query(query).bind(value).bind(person.0).execute(self.parts().0).await?;
        Ok(())
    }

    /// Erases who someone is, and everything they wrote. Their number stays in their games.
    pub async fn forget(&mut self, person: PersonId) -> Stored<()> {
        self.clear_lane(&Lane::Person(person)).await?;
        for query in [
            "UPDATE seen SET channel = NULL, move = NULL
             WHERE channel = (SELECT inbox FROM people WHERE id = ?1) OR move ->> 'person' = ?1",
            "UPDATE log SET words = replace(words, (SELECT '@' || name FROM people WHERE id = ?1), '…')
             WHERE words IS NOT NULL",
            "UPDATE calls SET reason = replace(reason, (SELECT '@' || name FROM people WHERE id = ?1), '…')",
            "UPDATE people SET user = NULL, name = NULL, inbox = NULL, cursor = NULL, since = 0,
             vacations = NULL WHERE id = ?",
            "UPDATE log SET words = NULL WHERE author = ?",
            "UPDATE calls SET reason = NULL WHERE person = ?",
            "DELETE FROM held WHERE person = ?",
            "DELETE FROM waiting WHERE person = ?",
        ] {
            sqlx::query(query).bind(person.0).execute(self.parts().0).await?;
        }
        Ok(())
    }
}
