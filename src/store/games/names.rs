//! The names that people give to games and tournaments, which may mention someone.

use crate::store::{StoreResult, Tx};
use game::text::on_one_line;

impl Tx {
    /// Rewrites each such name that has an `@` in it, and the titles of its threads.
    pub(in crate::store) async fn rewrite_mentions(
        &mut self,
        rewrite: impl Fn(&str) -> String,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", iif(json_valid(state), state ->> '$.table.settings.name', NULL) AS "name?: String"
               FROM games WHERE platform = ? AND instr(state, '@')"#,
            self.platform
        );
        for row in query.fetch_all(self.read()?).await? {
            let Some(old) = row.name else { continue };
            self.rename_game(row.id, &old, &rewrite(&old)).await?;
        }
        let query = sqlx::query!(
            r#"SELECT id AS "id!", iif(json_valid(state), state ->> '$.terms.name', NULL) AS "name?: String"
               FROM tournaments WHERE platform = ? AND instr(title, '@')"#,
            self.platform
        );
        for row in query.fetch_all(self.read()?).await? {
            let Some(old) = row.name else { continue };
            self.rename_tournament(row.id, &old, &rewrite(&old)).await?;
        }
        Ok(())
    }

    /// Cleans names from earlier releases, which kept a mention as the account's id, and kept
    /// characters that reverse the direction of text.
    pub(in crate::store) async fn clean_old_names(&mut self) -> StoreResult<()> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", platform, user AS "user!", name AS "name!" FROM people WHERE user NOT NULL"#
        );
        let people = query.fetch_all(self.read()?).await?;
        for person in people.iter().filter(|it| on_one_line(&it.name) != it.name) {
            let query = sqlx::query!(
                "UPDATE people SET name = ? WHERE id = ?",
                on_one_line(&person.name),
                person.id
            );
            self.execute(query).await?;
        }
        let clean = |platform: &str, name: &str| {
            let mut parts = name.split("<@");
            let first = parts.next().unwrap_or_default().to_owned();
            on_one_line(&parts.fold(first, |done, part| {
                // At the end of a name, the `>` was trimmed off.
                let (user, rest) = part.split_once('>').unwrap_or((part, ""));
                if user.contains(' ') {
                    return done + "<@" + part;
                }
                match people.iter().find(|it| it.platform == platform && it.user == user) {
                    Some(person) => format!("{done}@{}{rest}", person.name),
                    None => format!("{done}…{rest}"),
                }
            }))
        };
        let query = sqlx::query!(
            r#"SELECT id AS "id!", platform, state ->> '$.table.settings.name' AS "name!: String"
               FROM games WHERE json_valid(state) AND json_type(state, '$.table.settings.name') = 'text'"#
        );
        for row in query.fetch_all(self.read()?).await? {
            self.rename_game(row.id, &row.name, &clean(&row.platform, &row.name)).await?;
        }
        let query = sqlx::query!(
            r#"SELECT id AS "id!", platform, state ->> '$.terms.name' AS "name!: String"
               FROM tournaments WHERE json_valid(state) AND json_type(state, '$.terms.name') = 'text'"#
        );
        for row in query.fetch_all(self.read()?).await? {
            self.rename_tournament(row.id, &row.name, &clean(&row.platform, &row.name)).await?;
        }
        Ok(())
    }

    async fn rename_game(&mut self, id: i64, old: &str, new: &str) -> StoreResult<()> {
        if old != new {
            let query = sqlx::query!(
                "UPDATE games SET state = json_set(state, '$.table.settings.name', ?) WHERE id = ?",
                new,
                id
            );
            self.execute(query).await?;
            let query = sqlx::query!(
                "UPDATE rooms SET title = replace(title, ?, ?) WHERE game = ?",
                old,
                new,
                id
            );
            self.execute(query).await?;
        }
        Ok(())
    }

    async fn rename_tournament(&mut self, id: i64, old: &str, new: &str) -> StoreResult<()> {
        if old != new {
            let query = sqlx::query!(
                "UPDATE tournaments SET state = json_set(state, '$.terms.name', ?),
                 title = replace(title, ?, ?) WHERE id = ?",
                new,
                old,
                new,
                id
            );
            self.execute(query).await?;
        }
        Ok(())
    }
}
