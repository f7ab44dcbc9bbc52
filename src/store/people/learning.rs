//! Each person's lesson, and their practice game.

use crate::store::{StoreError, StoreResult, Tx};
use game::lessons::Lesson;
use game::{GameId, PersonId};

#[derive(Debug, Clone, Copy)]
pub struct LessonReached {
    pub lesson: Lesson,
    /// False once the learner has stopped, or turned to practice.
    pub is_open: bool,
}

/// A person's latest practice game. Any earlier one is over for good.
#[derive(Debug, Clone, Copy)]
pub struct PracticeGame {
    pub id: GameId,
    pub is_live: bool,
}

impl Tx {
    pub async fn lesson_of(&mut self, person: PersonId) -> StoreResult<Option<LessonReached>> {
        let query = sqlx::query!("SELECT lesson, is_open FROM lessons WHERE person = ?", person.0);
        let Some(row) = query.fetch_optional(self.read()?).await? else { return Ok(None) };
        let lesson = u32::try_from(row.lesson).ok().and_then(Lesson::numbered);
        let lesson = lesson.ok_or_else(|| StoreError::unreadable("lessons", person.0))?;
        Ok(Some(LessonReached { lesson, is_open: row.is_open != 0 }))
    }

    pub async fn open_lesson(&mut self, person: PersonId, lesson: Lesson) -> StoreResult<()> {
        let query =
            sqlx::query!("REPLACE INTO lessons VALUES (?, ?, 1)", person.0, lesson.number());
        self.execute(query).await
    }

    pub async fn put_lesson_aside(&mut self, person: PersonId) -> StoreResult<()> {
        let query = sqlx::query!("UPDATE lessons SET is_open = 0 WHERE person = ?", person.0);
        self.execute(query).await
    }

    pub async fn end_lessons(&mut self, person: PersonId) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM lessons WHERE person = ?", person.0)).await
    }

    /// Deletes someone's practice games before the given one, which nothing leads to any more.
    pub async fn drop_practice_before(
        &mut self,
        person: PersonId,
        game: GameId,
    ) -> StoreResult<()> {
        let query = sqlx::query_scalar!(
            r#"SELECT id AS "id!" FROM games WHERE opener = ? AND server = '' AND id < ? AND stage = 'over' LIMIT 4"#,
            person.0,
            game.0
        );
        for id in query.fetch_all(self.read()?).await? {
            self.drop_practice(id).await?;
        }
        Ok(())
    }

    /// Deletes a batch of finished practice games that are a forgotten person's, or not their
    /// player's latest. Returns whether there were any. The newest game stays, so that its number
    /// isn't reused.
    pub async fn prune_practice(&mut self) -> StoreResult<bool> {
        let query = sqlx::query_scalar!(
            r#"SELECT old.id AS "id!" FROM games AS old INDEXED BY practice_games
               CROSS JOIN people ON people.id = old.opener
               WHERE old.server = '' AND old.platform = ? AND old.stage = 'over' AND old.excused >= 0
               AND old.id < iif(user IS NULL, (SELECT max(id) FROM games),
                 (SELECT max(id) FROM games WHERE opener = old.opener AND server = ''))
               LIMIT 16"#,
            self.platform
        );
        let old = query.fetch_all(self.read()?).await?;
        for &id in &old {
            self.drop_practice(id).await?;
        }
        Ok(!old.is_empty())
    }

    async fn drop_practice(&mut self, id: i64) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM rounds WHERE game = ?", id)).await?;
        self.execute(sqlx::query!("DELETE FROM log WHERE game = ?", id)).await?;
        self.execute(sqlx::query!("DELETE FROM held WHERE game = ?", id)).await?;
        self.execute(sqlx::query!("DELETE FROM games WHERE id = ?", id)).await
    }

    pub async fn practice_of(&mut self, person: PersonId) -> StoreResult<Option<PracticeGame>> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", stage FROM games WHERE opener = ? AND server = '' ORDER BY id DESC LIMIT 1"#,
            person.0
        );
        let row = query.fetch_optional(self.read()?).await?;
        Ok(row.map(|row| PracticeGame { id: GameId(row.id), is_live: row.stage != "over" }))
    }
}
