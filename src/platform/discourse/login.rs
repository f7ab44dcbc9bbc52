//! The exchange by which a member gets a key: the forum encrypts it to a public key of ours.

use aws_lc_rs::encoding::AsDer;
use aws_lc_rs::rsa::{KeySize, Pkcs1PrivateDecryptingKey, PrivateDecryptingKey};
use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use reqwest::Url;
use secrecy::SecretString;
use serde::Deserialize;

use super::error::DiscourseError;
use super::http::Client;
use super::quota::Quota;
use crate::config::{DiscourseKey, ForumUrl};
use crate::service::Clock;

const KEY_BYTES: usize = 256;

/// One attempt. Its private key is never stored, and opens one answer only.
pub struct Login {
    private_key: Pkcs1PrivateDecryptingKey,
    nonce: String,
    page: Url,
}

#[derive(Debug, thiserror::Error)]
pub enum LoginError {
    #[error("can't make a key pair ({0}). Check the system's source of random numbers")]
    NoKeyPair(String),
    #[error("that is not all of the forum's text. Start again, and paste every line of it")]
    Incomplete,
    #[error(
        "that is not the forum's answer to this request. Start again, open the new address, and \
         paste the text that it shows"
    )]
    NotTheAnswer,
}

impl Login {
    /// The length of the forum's answer, without its line breaks.
    const ANSWER_CHARS: usize = KEY_BYTES.div_ceil(3) * 4;

    pub fn begin(forum: &ForumUrl) -> Result<Login, LoginError> {
        let pair = PrivateDecryptingKey::generate(KeySize::Rsa2048).map_err(no_key_pair)?;
        let public_key = as_pem(pair.public_key().as_der().map_err(no_key_pair)?.as_ref());
        let private_key = Pkcs1PrivateDecryptingKey::new(pair).map_err(no_key_pair)?;
        let nonce = random_word()?;
        let mut page = forum.page(["user-api-key", "new"]);
        page.query_pairs_mut()
            .append_pair("application_name", "Fractional Go arbiter")
            // A client id used again would revoke the key that a running arbiter holds.
            .append_pair("client_id", &random_word()?)
            .append_pair("scopes", "read,write")
            .append_pair("nonce", &nonce)
            .append_pair("public_key", &public_key);
        Ok(Login { private_key, nonce, page })
    }

    /// Where the account's owner approves the request.
    pub fn page(&self) -> &Url {
        &self.page
    }

    /// The key in the text that the page showed.
    pub fn finish(&self, pasted: &str) -> Result<SecretString, LoginError> {
        #[derive(Deserialize)]
        struct Answer {
            key: String,
            nonce: String,
        }
        let encoded: String = pasted.split_whitespace().collect();
        if encoded.len() < Login::ANSWER_CHARS {
            return Err(LoginError::Incomplete);
        }
        let (sealed, mut opened) = (BASE64_STANDARD.decode(encoded).ok(), [0; KEY_BYTES]);
        let json = sealed.and_then(|sealed| self.private_key.decrypt(&sealed, &mut opened).ok());
        let answer = json.and_then(|json| serde_json::from_slice::<Answer>(json).ok());
        let answer = answer.filter(|answer| answer.nonce == self.nonce);
        answer.map(|answer| SecretString::from(answer.key)).ok_or(LoginError::NotTheAnswer)
    }
}

/// The username of the account that a member's key acts as.
pub async fn owner_of(key: SecretString, forum: &ForumUrl) -> Result<String, DiscourseError> {
    let key = DiscourseKey::User(key);
    let client = Client::new(forum, &key, "", Quota::USER_KEY, Clock::running())?;
    let account = client.session().await.map_err(|failure| DiscourseError::new(forum, failure))?;
    Ok(account.member.username)
}

/// Fails unless the forum takes the key as that account's.
pub async fn test_key(
    forum: &ForumUrl,
    username: &str,
    key: &DiscourseKey,
) -> Result<(), DiscourseError> {
    let client = Client::new(forum, key, username, Quota::USER_KEY, Clock::running())?;
    client.sign_in(username).await.map(drop)
}

/// PEM has 64 characters to a line, which is 48 bytes.
fn as_pem(public_key: &[u8]) -> String {
    let lines: String =
        public_key.chunks(48).map(|line| BASE64_STANDARD.encode(line) + "\n").collect();
    format!("-----BEGIN PUBLIC KEY-----\n{lines}-----END PUBLIC KEY-----\n")
}

fn random_word() -> Result<String, LoginError> {
    let mut bytes = [0; 18];
    getrandom::fill(&mut bytes).map_err(no_key_pair)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

fn no_key_pair(cause: impl std::fmt::Display) -> LoginError {
    LoginError::NoKeyPair(cause.to_string())
}
