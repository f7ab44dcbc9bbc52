//! A forum mails each personal message to its recipient, unless told not to. For the arbiter's
//! account, that would send every move to whoever owns it. The account's Chat is turned off too.

use super::error::DiscourseError;
use super::failure::Failure;
use super::http::Client;
use super::wire::MailPreferences;

/// Turns mail off if the key may, and otherwise fails until someone has done so by hand. Returns
/// advice if the forum may still mail some posts, or Chat is still on.
pub async fn turn_off(client: &Client, username: &str) -> Result<Option<String>, DiscourseError> {
    let failed = |failure: Failure| DiscourseError::new(&client.url, failure);
    let look = async || {
        let account = client.account_named(username).await.map_err(failed)?;
        Ok::<_, DiscourseError>(account.and_then(|it| it.user_option).unwrap_or_default())
    };
    let (mut preferences, mut trouble) = (look().await?, None);
    if !preferences.mails_nothing() || preferences.takes_chat() {
        match client.set_mail_preferences(username, MailPreferences::NEVER).await {
            Err(failure @ (Failure::Limited { .. } | Failure::Challenged)) => {
                return Err(failed(failure));
            }
            Err(Failure::Unavailable(cause)) => trouble = Some(cause),
            _ => {}
        }
        // The forum silently ignores a change that it doesn't allow, so read the preferences back.
        preferences = look().await?;
    }
    let page = client.url.page(["u", username, "preferences", "emails"]).to_string();
    if preferences.mails_messages() {
        // A transient failure says nothing of what the key may do, and is worth a retry.
        return Err(match trouble {
            Some(cause) => failed(Failure::Unavailable(format!(
                "{cause} when asked to stop mailing the account's messages, which you can also \
                 turn off at {page}"
            ))),
            None => DiscourseError::MailsMessages { page },
        });
    }
    if preferences.mails_nothing() && preferences.takes_chat() {
        let advice = "the account takes Chat messages, which the arbiter doesn't read. Log in as it, \
                      and turn off Chat in its preferences";
        return Ok(Some(advice.to_owned()));
    }
    Ok((!preferences.mails_nothing()).then(|| {
        format!(
            "the forum may mail the account a move that replies to it or mentions it. Log in as it, \
             and at {page} choose never for messages, and for quotes, replies and mentions"
        )
    }))
}
