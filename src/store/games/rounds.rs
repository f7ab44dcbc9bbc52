//! The rounds that have been played. A long game's are read and written a few at a time, and
//! parsed while others use the database.

use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

use crate::store::error::to_json;
use crate::store::{Store, StoreError, StoreResult, Tx};
use game::{GameId, Past, Resolved, Table};
use rules::{History, Point, Position};

/// How many rounds are read in one transaction.
pub const ROUNDS_AT_ONCE: u32 = 128;
/// How many rounds are written in one transaction. Writing costs more than reading.
const WRITTEN_AT_ONCE: usize = 16;

impl Tx {
    pub async fn add_start(&mut self, game: GameId, history: &History) -> StoreResult<()> {
        self.add_position(game, history.rounds_before(), history.start(), None).await
    }

    /// Stores the board that was chosen at a game's start, in place of its lobby's.
    pub async fn replace_start(&mut self, table: &Table) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE rounds SET position = ? WHERE game = ? AND number = 0",
            table.position.pack(),
            table.id.0
        );
        self.execute(query).await
    }

    /// Stores a round and the position after it.
    pub async fn add_round(
        &mut self,
        game: GameId,
        round: &Resolved,
        after: &Position,
    ) -> StoreResult<()> {
        self.add_position(game, round.number, after, Some(to_json(round))).await
    }

    async fn add_position(
        &mut self,
        game: GameId,
        number: u32,
        after: &Position,
        details: Option<String>,
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            "INSERT INTO rounds VALUES (?, ?, ?, ?)",
            game.0,
            number,
            after.pack(),
            details
        );
        self.execute(query).await
    }

    /// Marks a round as undone, by giving its row a negative number. The row is kept, as a record
    /// from before the undo may have yet to be sent.
    pub async fn take_back_round(&mut self, table: &Table, number: u32) -> StoreResult<()> {
        let query = sqlx::query!(
            "UPDATE rounds SET number = -? WHERE game = ? AND number = ?",
            table.revision(),
            table.id.0,
            number
        );
        self.execute(query).await
    }

    /// The position after a round, and the round itself unless that position is the game's start.
    pub async fn round(
        &mut self,
        table: &Table,
        number: u32,
    ) -> StoreResult<(Position, Option<Resolved>)> {
        let game = table.id;
        let query = sqlx::query!(
            "SELECT position, details FROM rounds WHERE game = ? AND number = ?",
            game.0,
            number
        );
        let row = query.fetch_optional(self.read()?).await;
        let row = row
            .map_err(|error| StoreError::from(error).in_game(game))?
            .ok_or_else(|| damaged(game, number))?;
        let position = Position::unpack(&row.position).ok_or_else(|| damaged(game, number))?;
        let round = (number > table.rounds_before())
            .then(|| resolved(game, number.into(), row.details.as_deref()));
        Ok((position, round.transpose()?))
    }

    /// The last round in which the stone at `point`, or with `None` any stone, was captured or
    /// saved.
    pub async fn last_capture(
        &mut self,
        game: GameId,
        point: Option<Point>,
    ) -> StoreResult<Option<u32>> {
        let wanted = point.map_or("\"point\"".to_owned(), |point| format!("\"{point}\""));
        // Looking through the text first spares parsing nearly every row.
        let query = sqlx::query_scalar!(
            r#"SELECT number AS "number: u32" FROM rounds WHERE game = ?1 AND number > 0
               AND instr(details, ?2) AND json_valid(details) AND instr(details ->> 'outcome', ?2)
               ORDER BY number DESC LIMIT 1"#,
            game.0,
            wanted
        );
        Ok(query.fetch_optional(self.read()?).await?)
    }

    /// Reads all of a game's positions in this transaction. [`Store::past`] does so without holding
    /// up other work.
    pub async fn past(&mut self, table: &Table) -> StoreResult<Past> {
        let packed = self.positions(table.id, table.rounds_before()..table.round_number()).await?;
        Ok(Past {
            history: history(table, &packed)?,
            last: self.round(table, table.rounds_played).await?.1,
        })
    }

    /// The packed position after each of those rounds.
    async fn positions(&mut self, game: GameId, rounds: Range<u32>) -> StoreResult<Vec<String>> {
        let query = sqlx::query_scalar!(
            "SELECT position FROM rounds WHERE game = ? AND number >= ? AND number < ? ORDER BY number",
            game.0,
            rounds.start,
            rounds.end
        );
        query.fetch_all(self.read()?).await.map_err(|error| StoreError::from(error).in_game(game))
    }
}

impl Store {
    /// Reads a game's positions over several transactions, so an undo can come between them and
    /// look like damage. Callers must load the game again before they trust either the result or
    /// the error.
    pub async fn past(&self, table: &Table) -> StoreResult<Past> {
        let mut packed = Vec::new();
        for page in pages(table.rounds_before()..table.round_number()) {
            packed.extend(self.begin("").await?.positions(table.id, page).await?);
        }
        let (_, last) = self.begin("").await?.round(table, table.rounds_played).await?;
        Ok(Past { history: history(table, &packed)?, last })
    }

    /// A game's rounds as of `table`, even if some have been undone since.
    pub async fn rounds(&self, table: &Table) -> StoreResult<Vec<Resolved>> {
        let (game, mut stored) = (table.id, BTreeMap::new());
        let failed = |error: sqlx::Error| StoreError::from(error).in_game(game);
        let taken_back = -i64::from(u32::MAX)..-i64::from(table.revision());
        let played = pages(known_rounds(table)).map(|page| page.start.into()..page.end.into());
        // Later rows replace earlier ones, and the first undo since `table` sorts last.
        for rows in played.chain([taken_back]) {
            let query = sqlx::query!(
                "SELECT number, details FROM rounds WHERE game = ? AND number >= ? AND number < ? ORDER BY number",
                game.0,
                rows.start,
                rows.end
            );
            let rows = query.fetch_all(self.begin("").await?.read()?).await.map_err(failed)?;
            for row in rows {
                let round = resolved(game, row.number, row.details.as_deref())?;
                stored.insert(round.number, round);
            }
        }
        known_rounds(table)
            .map(|number| stored.remove(&number).ok_or_else(|| damaged(game, number)))
            .collect()
    }

    /// Stores the rounds of a game that was begun elsewhere, under a number that is reserved.
    pub async fn add_rounds(
        &self,
        game: GameId,
        history: &History,
        rounds: &[Resolved],
    ) -> StoreResult<()> {
        for some in rounds.chunks(WRITTEN_AT_ONCE) {
            let mut tx = self.begin("").await?;
            for round in some {
                let after = history.after(round.number).expect("a position follows each round");
                tx.add_round(game, round, after).await?;
            }
            tx.commit().await?;
        }
        Ok(())
    }
}

fn known_rounds(table: &Table) -> Range<u32> {
    table.rounds_before() + 1..table.round_number()
}

fn pages(rounds: Range<u32>) -> impl Iterator<Item = Range<u32>> {
    let end = rounds.end;
    rounds.step_by(ROUNDS_AT_ONCE as usize).map(move |first| first..end.min(first + ROUNDS_AT_ONCE))
}

fn history(table: &Table, packed: &[String]) -> StoreResult<History> {
    let mut positions = packed.iter().map(|it| Position::unpack(it));
    let mut next =
        |number: u32| positions.next().flatten().ok_or_else(|| damaged(table.id, number));
    let mut history = History::starting_after(table.rounds_before(), next(table.rounds_before())?);
    for number in known_rounds(table) {
        history.push(next(number)?);
    }
    let fits = *history.present() == table.position;
    if fits { Ok(history) } else { Err(damaged(table.id, table.rounds_played)) }
}

fn resolved(game: GameId, row: i64, json: Option<&str>) -> StoreResult<Resolved> {
    json.and_then(crate::store::read_json).ok_or_else(|| damaged(game, row))
}

fn damaged(game: GameId, number: impl Display) -> StoreError {
    StoreError::unreadable("rounds", format_args!("({game}, {number})")).in_game(game)
}
