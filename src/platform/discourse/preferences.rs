//! The account's preferences. A forum mails each personal message to its recipient unless told not
//! to, which would send every move to whoever owns the arbiter's account.

use super::error::DiscourseError;
use super::failure::Failure;
use super::http::Client;
use super::wire::Preferences;

/// Sets the preferences if the key may. Otherwise it fails until someone has turned off mail for
/// messages by hand, and after that returns advice on whatever else is left to change.
pub async fn set(client: &Client, username: &str) -> Result<Option<String>, DiscourseError> {
    let failed = |failure: Failure| DiscourseError::new(&client.url, failure);
    let look = async || {
        let account = client.account_named(username).await.map_err(failed)?;
        Ok::<_, DiscourseError>(account.and_then(|it| it.user_option).unwrap_or_default())
    };
    let (mut preferences, mut trouble) = (look().await?, None);
    if preferences.mails_messages() || !preferences.to_change().is_empty() {
        match client.set_preferences(username, Preferences::WANTED).await {
            Err(failure @ (Failure::Limited { .. } | Failure::Challenged)) => {
                return Err(failed(failure));
            }
            Err(Failure::Unavailable(cause)) => trouble = Some(cause),
            _ => {}
        }
        // The forum silently ignores a change that it doesn't allow, so read the preferences back.
        preferences = look().await?;
    }
    let page = |name: &str| client.url.page(["u", username, "preferences", name]).to_string();
    let mut changes = preferences.to_change();
    // The error about messages has the rest of that page.
    changes.retain(|&(name, _)| name != "emails" || !preferences.mails_messages());
    let by_hand =
        Vec::from_iter(changes.iter().map(|(name, it)| format!("at {}, {it}", page(name))));
    if preferences.mails_messages() {
        let also = by_hand.iter().map(|change| format!(". Also, {change}")).collect();
        let page = page("emails");
        // A transient failure says nothing of what the key may do, and is worth a retry.
        return Err(match trouble {
            Some(cause) => failed(Failure::Unavailable(format!(
                "{cause} when asked to stop mailing the account's messages, which you can also \
                 turn off at {page}"
            ))),
            None => DiscourseError::MailsMessages { page, also },
        });
    }
    let advice = || {
        format!(
            "this key can't change the account's preferences. Log in as it, and {}",
            by_hand.join("; and ")
        )
    };
    Ok((!by_hand.is_empty()).then(advice))
}
