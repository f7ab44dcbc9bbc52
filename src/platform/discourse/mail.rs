//! A forum mails each personal message to its recipient, unless told not to. For the arbiter's
//! account, that would send every move to whoever owns it.

use super::error::DiscourseError;
use super::failure::Failure;
use super::http::Client;
use super::wire::MailPreferences;

/// Turns that off where the key allows, and otherwise fails until someone has. Gives advice if
/// the forum may still mail some.
pub async fn turn_off(client: &Client, username: &str) -> Result<Option<String>, DiscourseError> {
    let failed = |failure: Failure| DiscourseError::new(&client.url, failure);
    let look = async || {
        let account = client.account_named(username).await.map_err(failed)?;
        Ok::<_, DiscourseError>(account.and_then(|it| it.user_option).unwrap_or_default())
    };
    let mut preferences = look().await?;
    if preferences != MailPreferences::NEVER {
        match client.set_mail_preferences(username, MailPreferences::NEVER).await {
            Err(failure @ (Failure::Limited { .. } | Failure::Challenged)) => {
                return Err(failed(failure));
            }
            // The forum ignores what it doesn't allow, so only another look can tell.
            _ => preferences = look().await?,
        }
    }
    let page = client.url.page(["u", username, "preferences", "emails"]).to_string();
    if preferences.mails_messages() {
        return Err(DiscourseError::MailsMessages { page });
    }
    Ok((preferences != MailPreferences::NEVER).then(|| {
        format!(
            "the forum may mail the account a move that replies to it or mentions it. Log in as it, \
             and at {page} choose never for messages, and for quotes, replies and mentions"
        )
    }))
}
