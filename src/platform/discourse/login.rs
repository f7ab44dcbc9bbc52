//! The exchange by which a member gets a key: the forum encrypts it to a public key of ours.

use base64::Engine;
use base64::prelude::{BASE64_STANDARD, BASE64_URL_SAFE_NO_PAD};
use reqwest::Url;
use rsa::PrivateKey;
use rsa::pkcs8::{EncodePublicKey, LineEnding};
use secrecy::SecretString;
use serde::Deserialize;

use super::error::DiscourseError;
use super::http::Client;
use super::quota::Quota;
use crate::config::{DiscourseKey, ForumUrl};
use crate::service::Clock;

const KEY_BITS: usize = 2048;

/// One attempt. Its private key is never stored, and opens one answer only.
pub struct Login {
    private_key: PrivateKey,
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
    const ANSWER_CHARS: usize = (KEY_BITS / 8).div_ceil(3) * 4;

    pub fn begin(forum: &ForumUrl) -> Result<Login, LoginError> {
        let private_key = PrivateKey::new(&mut getrandom::SysRng, KEY_BITS).map_err(no_key_pair)?;
        let public_key = private_key.to_public_key().to_public_key_pem(LineEnding::LF);
        let nonce = random_word()?;
        let mut page = forum.page(["user-api-key", "new"]);
        page.query_pairs_mut()
            .append_pair("application_name", "Fractional Go arbiter")
            // A client id used again would revoke the key that a running arbiter holds.
            .append_pair("client_id", &random_word()?)
            .append_pair("scopes", "read,write")
            .append_pair("nonce", &nonce)
            .append_pair("public_key", &public_key.map_err(no_key_pair)?);
        Ok(Login { private_key, nonce, page })
    }

    /// Where the account's holder approves the request.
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
        let sealed = BASE64_STANDARD.decode(encoded).ok();
        let json = sealed.and_then(|sealed| self.private_key.pkcs1v15_decrypt(&sealed).ok());
        let answer = json.and_then(|json| serde_json::from_slice::<Answer>(&json).ok());
        let answer = answer.filter(|answer| answer.nonce == self.nonce);
        answer.map(|answer| SecretString::new(answer.key)).ok_or(LoginError::NotTheAnswer)
    }
}

/// The username of the account that a member's key acts as.
pub async fn owner_of(key: SecretString, forum: &ForumUrl) -> Result<String, DiscourseError> {
    let key = DiscourseKey::User(key);
    let client = Client::new(forum, &key, "", Quota::USER_KEY, Clock::running())?;
    let account = client.session().await.map_err(|failure| DiscourseError::new(forum, failure))?;
    Ok(account.member.username)
}

fn random_word() -> Result<String, LoginError> {
    let mut bytes = [0; 18];
    getrandom::fill(&mut bytes).map_err(no_key_pair)?;
    Ok(BASE64_URL_SAFE_NO_PAD.encode(bytes))
}

fn no_key_pair(cause: impl std::fmt::Display) -> LoginError {
    LoginError::NoKeyPair(cause.to_string())
}
