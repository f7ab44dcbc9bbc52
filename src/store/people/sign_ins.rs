//! Who is signed in to the live board. Only the hashes of links' and cookies' secrets are kept.

use aws_lc_rs::digest::{SHA256, digest};
use base64::Engine;
use base64::engine::general_purpose::URL_SAFE_NO_PAD;

use crate::store::file::key::random;
use crate::store::{StoreResult, Tx};
use game::PersonId;
use game::time::{Period, Time};

/// How many links, and how many browsers, one person can have. One more ends the oldest.
const MOST_OF_A_KIND: i64 = 20;

/// What a link's fragment or a browser's cookie holds.
// No `Debug`, so that it can't reach a log.
#[derive(Clone)]
pub struct Secret(pub String);

impl Secret {
    fn random() -> Secret {
        Secret(URL_SAFE_NO_PAD.encode(random::<32>()))
    }

    /// A secret has 256 random bits, so its hash needs no salt and needn't be slow.
    fn hash(&self) -> Vec<u8> {
        digest(&SHA256, self.0.as_bytes()).as_ref().to_vec()
    }
}

/// What a secret stands for. Neither can pass for the other.
#[derive(Clone, Copy)]
pub enum Credential {
    /// It can be exchanged for a cookie, once.
    Link,
    Browser,
}

impl Credential {
    pub const fn lifetime(self) -> Period {
        match self {
            Credential::Link => Period::days(1),
            Credential::Browser => Period::days(90),
        }
    }

    fn name(self) -> &'static str {
        match self {
            Credential::Link => "link",
            Credential::Browser => "browser",
        }
    }
}

impl Tx {
    pub async fn issue(
        &mut self,
        kind: Credential,
        person: PersonId,
        now: Time,
    ) -> StoreResult<Secret> {
        let secret = Secret::random();
        let query = sqlx::query!(
            "INSERT INTO sign_ins (hash, kind, person, expires) VALUES (?, ?, ?, ?)",
            secret.hash(),
            kind.name(),
            person.0,
            (now + kind.lifetime()).millis()
        );
        self.execute(query).await?;
        let query = sqlx::query!(
            "DELETE FROM sign_ins WHERE id IN
             (SELECT id FROM sign_ins WHERE person = ? AND kind = ? ORDER BY id DESC LIMIT -1 OFFSET ?)",
            person.0,
            kind.name(),
            MOST_OF_A_KIND
        );
        self.execute(query).await.map(|()| secret)
    }

    /// Whose secret this is, if it is still good, and is for this platform.
    pub async fn owner_of(
        &mut self,
        kind: Credential,
        secret: &Secret,
        now: Time,
    ) -> StoreResult<Option<PersonId>> {
        let query = sqlx::query_scalar!(
            "SELECT person FROM sign_ins JOIN people ON people.id = person
             WHERE hash = ? AND kind = ? AND expires > ? AND platform = ?",
            secret.hash(),
            kind.name(),
            now.millis(),
            self.platform
        );
        Ok(query.fetch_optional(self.read()?).await?.map(PersonId))
    }

    pub async fn revoke(&mut self, secret: &Secret) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM sign_ins WHERE hash = ?", secret.hash())).await
    }

    /// Ends all of a person's links and sign-ins.
    pub async fn sign_out(&mut self, person: PersonId) -> StoreResult<()> {
        self.execute(sqlx::query!("DELETE FROM sign_ins WHERE person = ?", person.0)).await
    }

    /// Ends this platform's links and sign-ins that would expire by `time`.
    pub async fn end_sign_ins_until(&mut self, time: Time) -> StoreResult<()> {
        let query = sqlx::query!(
            "DELETE FROM sign_ins WHERE expires <= ?
             AND (SELECT platform FROM people WHERE id = person) = ?",
            time.millis(),
            self.platform
        );
        self.execute(query).await
    }
}
