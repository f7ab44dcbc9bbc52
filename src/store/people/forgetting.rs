//! Erasing who someone is, and recognising them if they return to a game or a tournament.

use aws_lc_rs::hmac;

use crate::store::error::to_json;
use crate::store::{StoreResult, Tx};
use game::text::on_one_line;
use game::{GameId, PersonId, TournamentId};
use talk::identity::{ServerId, User, UserId};
use talk::wording::Lane;

impl Tx {
    /// Erases who someone is, and everything they wrote. Their number stays in their games.
    /// `moderates` lists the servers on which they are a moderator.
    pub async fn forget(
        &mut self,
        person: PersonId,
        user: &User,
        moderates: &[ServerId],
    ) -> StoreResult<()> {
        let query = sqlx::query!(
            r#"SELECT id AS "id!", server, stage,
               (SELECT key FROM forgotten WHERE game = games.id LIMIT 1) AS "key?: Vec<u8>"
               FROM members JOIN games ON id = game WHERE person = ? AND stage != 'lobby'"#,
            person.0
        );
        for row in query.fetch_all(self.read()?).await? {
            let is_moderator = moderates.iter().any(|it| it.0 == row.server);
            if row.stage == "over" && !is_moderator {
                continue;
            }
            let key = row.key.unwrap_or_else(random_key);
            let query = sqlx::query!(
                "REPLACE INTO forgotten VALUES (?, ?, ?, ?, ?)",
                row.id,
                keyed_hash(&key, &user.id),
                key,
                person.0,
                is_moderator
            );
            self.execute(query).await?;
        }
        let query = sqlx::query_scalar!(
            "SELECT tournament FROM entrants WHERE person = ? AND has_left",
            person.0
        );
        for tournament in query.fetch_all(self.read()?).await? {
            let key = random_key();
            let hash = keyed_hash(&key, &user.id);
            let query = sqlx::query!(
                "INSERT INTO forgotten_entrants VALUES (?, ?, ?, ?)",
                tournament,
                person.0,
                hash,
                key
            );
            self.execute(query).await?;
        }
        let name = on_one_line(&user.name);
        self.erase_mentions(&name).await?;
        self.rewrite_mentions(|words| without(words, &format!("@{name}"))).await?;

        let (id, lane) = (person.0, to_json(&Lane::Person(person)));
        let query =
            sqlx::query!("DELETE FROM outbox WHERE platform = ? AND lane = ?", self.platform, lane);
        self.execute(query).await?;
        let query = sqlx::query!(
            "UPDATE people SET user = NULL, name = NULL, inbox = NULL, cursor = NULL, since = 0,
             reminders = 1, vacations = NULL WHERE id = ?",
            id
        );
        self.execute(query).await?;
        let query = sqlx::query!("UPDATE seen SET move = NULL, mover = NULL WHERE mover = ?", id);
        self.execute(query).await?;
        let query = sqlx::query!(
            "DELETE FROM mentions WHERE line IN (SELECT id FROM log WHERE author = ? AND words NOT NULL)",
            id
        );
        self.execute(query).await?;
        let query =
            sqlx::query!("UPDATE log SET words = NULL WHERE author = ? AND words NOT NULL", id);
        self.execute(query).await?;
        let key = random_key();
        let query = sqlx::query!(
            "UPDATE calls SET reason = NULL, hash = ?, key = ? WHERE person = ?",
            keyed_hash(&key, &user.id),
            key,
            id
        );
        self.execute(query).await?;
        self.execute(sqlx::query!("DELETE FROM held WHERE person = ?", id)).await?;
        self.execute(sqlx::query!("DELETE FROM waiting WHERE person = ?", id)).await?;
        self.execute(sqlx::query!("DELETE FROM leaders WHERE person = ?", id)).await?;
        let query = sqlx::query!(
            "UPDATE games SET state = json_remove(state, '$.table.settings.name')
             WHERE opener = ? AND server = '' AND json_valid(state)",
            id
        );
        self.execute(query).await?;
        self.end_lessons(person).await?;
        self.sign_out(person).await?;
        Ok(())
    }

    /// The servers on which someone has had a seat.
    pub async fn servers_of(&mut self, person: PersonId) -> StoreResult<Vec<ServerId>> {
        let query = sqlx::query_scalar!(
            "SELECT DISTINCT server FROM members JOIN games ON id = game WHERE person = ?",
            person.0
        );
        Ok(query.fetch_all(self.read()?).await?.into_iter().map(ServerId).collect())
    }

    /// The number under which someone played in a game before they were forgotten, if they did.
    pub async fn former_self(
        &mut self,
        game: GameId,
        person: PersonId,
    ) -> StoreResult<Option<PersonId>> {
        let Some(key) = self.key_of(game).await? else { return Ok(None) };
        let Some(known) = self.person(person).await? else { return Ok(None) };
        let query = sqlx::query_scalar!(
            "SELECT person FROM forgotten WHERE game = ? AND hash = ?",
            game.0,
            keyed_hash(&key, &known.user.id)
        );
        Ok(query.fetch_optional(self.read()?).await?.map(PersonId))
    }

    /// Someone's open calls in a game, with those that they made before they were forgotten.
    pub async fn calls_by(&mut self, game: GameId, person: PersonId) -> StoreResult<usize> {
        let Some(known) = self.person(person).await? else { return Ok(0) };
        let query = sqlx::query!("SELECT person, hash, key FROM calls WHERE game = ?", game.0);
        let theirs = query.fetch_all(self.read()?).await?.into_iter().filter(|row| {
            let hash = row.key.as_ref().map(|key| keyed_hash(key, &known.user.id));
            row.person == Some(person.0) || hash.is_some() && hash == row.hash
        });
        Ok(theirs.count())
    }

    /// Whether someone had a place in a tournament before they were forgotten.
    pub async fn was_entrant(
        &mut self,
        tournament: TournamentId,
        person: PersonId,
    ) -> StoreResult<bool> {
        let Some(known) = self.person(person).await? else { return Ok(false) };
        let query = sqlx::query!(
            "SELECT hash, key FROM forgotten_entrants WHERE tournament = ?",
            tournament.0
        );
        let rows = query.fetch_all(self.read()?).await?;
        Ok(rows.iter().any(|row| keyed_hash(&row.key, &known.user.id) == row.hash))
    }

    /// Whether a tournament has a forgotten entrant who can't be recognised, because their hash was
    /// deleted when the tournament ended, before it was reopened.
    pub async fn has_unknown_entrant(&mut self, tournament: TournamentId) -> StoreResult<bool> {
        let query = sqlx::query!(
            "SELECT person FROM entrants JOIN people ON id = person
             LEFT JOIN forgotten_entrants USING (tournament, person)
             WHERE tournament = ? AND user IS NULL AND hash IS NULL",
            tournament.0
        );
        Ok(query.fetch_optional(self.read()?).await?.is_some())
    }

    async fn key_of(&mut self, game: GameId) -> StoreResult<Option<Vec<u8>>> {
        let query = sqlx::query_scalar!("SELECT key FROM forgotten WHERE game = ? LIMIT 1", game.0);
        Ok(query.fetch_optional(self.read()?).await?)
    }

    /// Erases `@name` from other people's reasons in logs and calls, on this platform.
    async fn erase_mentions(&mut self, name: &str) -> StoreResult<()> {
        let (mention, word) = (format!("@{name}"), first_word(name));
        let query = sqlx::query!(
            r#"SELECT line, words AS "words!" FROM mentions
               CROSS JOIN log ON log.id = line CROSS JOIN games ON games.id = game
               WHERE word IN (?, '@') AND platform = ? AND instr(words, ?)"#,
            word,
            self.platform,
            mention
        );
        for row in query.fetch_all(self.read()?).await? {
            let words = without(&row.words, &mention);
            if !words.split('@').skip(1).any(|after| first_word(after) == word) {
                let query = sqlx::query!(
                    "DELETE FROM mentions WHERE word = ? AND line = ?",
                    word,
                    row.line
                );
                self.execute(query).await?;
            }
            let query = sqlx::query!("UPDATE log SET words = ? WHERE id = ?", words, row.line);
            self.execute(query).await?;
        }
        let query = sqlx::query!(
            r#"SELECT calls.id AS "id!", reason AS "reason!" FROM calls CROSS JOIN games ON games.id = game
               WHERE instr(reason, ?) AND platform = ?"#,
            mention,
            self.platform
        );
        for row in query.fetch_all(self.read()?).await? {
            let query = sqlx::query!(
                "UPDATE calls SET reason = ? WHERE id = ?",
                without(&row.reason, &mention),
                row.id
            );
            self.execute(query).await?;
        }
        Ok(())
    }
}

fn random_key() -> Vec<u8> {
    crate::store::file::key::random::<32>().to_vec()
}

fn keyed_hash(key: &[u8], user: &UserId) -> Vec<u8> {
    hmac::sign(&hmac::Key::new(hmac::HMAC_SHA256, key), user.0.as_bytes()).as_ref().to_vec()
}

/// What a name is indexed by: as much of its start as is letters, digits and underscores.
pub(in crate::store) fn first_word(name: &str) -> &str {
    name.split(|c: char| !c.is_alphanumeric() && c != '_').next().unwrap_or(name)
}

/// Replaces a whole mention with "…": erasing "@ann" leaves "@anna" alone.
fn without(words: &str, mention: &str) -> String {
    let mut parts = words.split(mention);
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |kept, after| {
        kept + if first_word(after).is_empty() { "…" } else { mention } + after
    })
}
