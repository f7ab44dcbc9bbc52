//! The `people` table, which ties each `PersonId` to an account.

pub mod forgetting;
pub mod learning;
pub mod sign_ins;

use super::error::{from_json, to_json};
use super::{StoreResult, Tx};
use game::text::on_one_line;
use game::time::Time;
use game::{PersonId, Vacations};
use talk::identity::{ChannelId, User, UserId};

/// Someone who has not been forgotten.
#[derive(Debug, Clone)]
pub struct Person {
    pub user: User,
    pub inbox: Option<ChannelId>,
    pub cursor: Option<String>,
    /// From when to read their inbox, if there is no cursor.
    pub since: Time,
    pub reminders: bool,
}

struct PersonRow {
    id: i64,
    name: Option<String>,
    inbox: Option<String>,
}

impl Tx {
    pub async fn person(&mut self, id: PersonId) -> StoreResult<Option<Person>> {
        let query = sqlx::query!(
            r#"SELECT user AS "user!", name AS "name!", inbox, cursor, since, reminders FROM people
               WHERE id = ? AND user NOT NULL"#,
            id.0
        );
        Ok(query.fetch_optional(self.read()?).await?.map(|row| Person {
            user: User { id: UserId(row.user), name: row.name, bot: false },
            inbox: row.inbox.map(ChannelId),
            cursor: row.cursor,
            since: row.since.into(),
            reminders: row.reminders != 0,
        }))
    }

    pub async fn find_person(&mut self, user: &UserId) -> StoreResult<Option<PersonId>> {
        Ok(self.person_row(user).await?.map(|row| PersonId(row.id)))
    }

    async fn person_row(&mut self, user: &UserId) -> StoreResult<Option<PersonRow>> {
        let query = sqlx::query_as!(
            PersonRow,
            r#"SELECT id AS "id!", name, inbox FROM people WHERE platform = ? AND user = ?"#,
            self.platform,
            user.0
        );
        Ok(query.fetch_optional(self.read()?).await?)
    }

    /// Finds or adds a person, and keeps their name and inbox up to date.
    pub async fn meet(&mut self, user: &User, inbox: Option<&ChannelId>) -> StoreResult<PersonId> {
        let (platform, inbox) = (self.platform, inbox.map(|inbox| inbox.0.as_str()));
        let name = on_one_line(&user.name);
        let Some(known) = self.person_row(&user.id).await? else {
            let query = sqlx::query_scalar!(
                "INSERT INTO people (platform, user, name, inbox, since) VALUES (?, ?, ?, ?, 0)
                 RETURNING id",
                platform,
                user.id.0,
                name,
                inbox
            );
            return Ok(PersonId(query.fetch_one(self.write().await?).await?));
        };
        let inbox = inbox.or(known.inbox.as_deref());
        if known.name.as_ref() != Some(&name) || known.inbox.as_deref() != inbox {
            let query = sqlx::query!(
                "UPDATE people SET name = ?, inbox = ? WHERE id = ?",
                name,
                inbox,
                known.id
            );
            self.execute(query).await?;
        }
        Ok(PersonId(known.id))
    }

    /// Replaces the inbox `was`, unless the person has since written from another.
    pub async fn replace_inbox(
        &mut self,
        person: PersonId,
        was: Option<&ChannelId>,
        inbox: &ChannelId,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE people SET inbox = ? WHERE id = ? AND inbox IS ? AND user NOT NULL",
            inbox.0,
            person.0,
            was.map(|was| was.0.as_str())
        );
        self.execute(query).await
    }

    pub async fn set_inbox_cursor(&mut self, person: PersonId, cursor: &str) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE people SET cursor = ? WHERE id = ? AND user NOT NULL",
            cursor,
            person.0
        );
        self.execute(query).await
    }

    pub async fn set_reminders(&mut self, person: PersonId, on: bool) -> StoreResult<()> {
        let query = sqlx::query!("UPDATE people SET reminders = ? WHERE id = ?", on, person.0);
        self.execute(query).await
    }

    pub async fn vacations(&mut self, person: PersonId) -> StoreResult<Vacations> {
        let query = sqlx::query_scalar!("SELECT vacations FROM people WHERE id = ?", person.0);
        match query.fetch_one(self.read()?).await? {
            Some(json) => from_json(&json, "people", person.0),
            None => Ok(Vacations::default()),
        }
    }

    pub async fn set_vacations(
        &mut self,
        person: PersonId,
        vacations: &Vacations,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE people SET vacations = ? WHERE id = ?",
            to_json(vacations),
            person.0
        );
        self.execute(query).await
    }
}
