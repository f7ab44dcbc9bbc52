use super::{Lane, StoreResult, Tx, from_json, to_json};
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
    /// From when to read their inbox, if there is no cursor.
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
    pub async fn person(&mut self, id: PersonId) -> StoreResult<Option<Person>> {
        let query = sqlx::query_as(
            "SELECT id, user, name, inbox, cursor, since, reminders, vacations FROM people
             WHERE id = ? AND user IS NOT NULL",
        );
        Ok(query.bind(id.0).fetch_optional(self.parts().0).await?.map(person))
    }

    pub async fn find_person(&mut self, user: &UserId) -> StoreResult<Option<Person>> {
        let (db, platform) = self.parts();
        let query = sqlx::query_as(
            "SELECT id, user, name, inbox, cursor, since, reminders, vacations FROM people
             WHERE platform = ? AND user = ?",
        );
        Ok(query.bind(platform).bind(&user.0).fetch_optional(db).await?.map(person))
    }

    /// Finds or adds a person, and keeps their name and inbox up to date.
    ///
    /// Someone who is in no game is read only from `at` on. What they sent earlier and the arbiter
    /// missed must not be obeyed weeks later, in a game that it wasn't meant for.
    pub async fn meet(
        &mut self,
        user: &User,
        inbox: Option<&ChannelId>,
        at: Time,
    ) -> StoreResult<PersonId> {
        let (db, platform) = self.parts();
        let query = sqlx::query_scalar(
            "INSERT INTO people (platform, user, name, inbox, since) VALUES (?, ?, ?, ?, ?)
             ON CONFLICT DO UPDATE SET name = excluded.name, inbox = coalesce(excluded.inbox, inbox),
                 (cursor, since) = (
                     SELECT iif(count(*), people.cursor, NULL),
                            iif(count(*), people.since, max(people.since, excluded.since))
                     FROM members JOIN timers USING (game) WHERE person = people.id AND seated)
             RETURNING id",
        );
        let query = query.bind(platform).bind(&user.id.0).bind(&user.name);
        Ok(PersonId(query.bind(inbox.map(|it| &it.0)).bind(at.millis()).fetch_one(db).await?))
    }

    pub async fn set_inbox(&mut self, person: PersonId, inbox: &ChannelId) -> StoreResult<()> {
        let query = "UPDATE people SET inbox = ? WHERE id = ? AND user IS NOT NULL";
        self.set(query, person, &inbox.0).await
    }

    pub async fn set_inbox_cursor(&mut self, person: PersonId, cursor: &str) -> StoreResult<()> {
        self.set("UPDATE people SET cursor = ? WHERE id = ? AND user IS NOT NULL", person, cursor)
            .await
    }

    pub async fn set_reminders(&mut self, person: PersonId, on: bool) -> StoreResult<()> {
        let query = sqlx::query("UPDATE people SET reminders = ? WHERE id = ?");
        query.bind(on).bind(person.0).execute(self.parts().0).await?;
        Ok(())
    }

    pub async fn set_vacations(
        &mut self,
        person: PersonId,
        vacations: &Vacations,
    ) -> StoreResult<()> {
        self.set("UPDATE people SET vacations = ? WHERE id = ?", person, &to_json(vacations)?).await
    }

    async fn set(&mut self, query: &'static str, person: PersonId, value: &str) -> StoreResult<()> {
        sqlx::query(query).bind(value).bind(person.0).execute(self.parts().0).await?;
        Ok(())
    }

    /// Erases who someone is, and everything they wrote. Their number stays in their games.
    pub async fn forget(&mut self, person: PersonId) -> StoreResult<()> {
        self.clear_lane(&Lane::Person(person)).await?;
        if let Some(known) = self.person(person).await? {
            self.erase_mentions(&format!("@{}", known.user.name)).await?;
        }
        for query in [
            "UPDATE seen SET move = NULL WHERE move ->> 'person' = ?",
            "UPDATE people SET user = NULL, name = NULL, inbox = NULL, cursor = NULL, since = 0,
             reminders = 1, vacations = NULL WHERE id = ?",
            "UPDATE log SET words = NULL WHERE author = ?",
            "UPDATE calls SET reason = NULL WHERE person = ?",
            "DELETE FROM held WHERE person = ?",
            "DELETE FROM waiting WHERE person = ?",
        ] {
            sqlx::query(query).bind(person.0).execute(self.parts().0).await?;
        }
        Ok(())
    }

    /// From other people's reasons, on this platform.
    async fn erase_mentions(&mut self, mention: &str) -> StoreResult<()> {
        let (db, platform) = self.parts();
        for (find, update) in [
            (
                "SELECT log.id, words FROM log JOIN games ON games.id = game
                 WHERE platform = ? AND instr(words, ?)",
                "UPDATE log SET words = ? WHERE id = ?",
            ),
            (
                "SELECT calls.id, reason FROM calls JOIN games ON games.id = game
                 WHERE platform = ? AND instr(reason, ?)",
                "UPDATE calls SET reason = ? WHERE id = ?",
            ),
        ] {
            let found = sqlx::query_as(find).bind(platform).bind(mention);
            let rows: Vec<(i64, String)> = found.fetch_all(&mut *db).await?;
            for (id, words) in rows {
                sqlx::query(update)
                    .bind(without(&words, mention))
                    .bind(id)
                    .execute(&mut *db)
                    .await?;
            }
        }
        Ok(())
    }
}

/// "@ann" goes, and "@anna" stays.
fn without(words: &str, mention: &str) -> String {
    let mut parts = words.split(mention);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, after| {
        let goes_on = after.starts_with(|c: char| c.is_alphanumeric() || c == '_');
        kept + if goes_on { mention } else { "…" } + after
    })
}
