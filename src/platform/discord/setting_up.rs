//! Discord's part in `arbiter setup`.

use serenity::model::channel::ChannelType;

use super::{Discord, DiscordError, permissions};
use game::text::on_one_line;
use talk::identity::User;

/// The most servers whose channels are offered, as each costs two requests.
const MOST_SERVERS: usize = 10;

impl Discord {
    pub fn invite(&self) -> String {
        permissions::invite(self.application)
    }

    /// Discord allows this only to a bot that is too small to need a review.
    pub async fn switch_on_message_content(&self) -> Result<(), String> {
        self.rest.ask_for_message_content().await.map_err(|failure| failure.to_string())
    }

    /// The person who owns the application, unless a team does.
    pub async fn sole_owner(&self) -> Option<User> {
        let &[owner] = &self.owners[..] else { return None };
        let owner = User::from(&self.rest.user(owner).await.ok()?);
        Some(User { name: on_one_line(&owner.name), ..owner })
    }

    /// The label and the id of each channel that can have threads.
    pub async fn channels_for_games(&self) -> Result<Vec<(String, String)>, DiscordError> {
        let mut all = Vec::new();
        for joined in self.rest.own_servers().await?.into_iter().take(MOST_SERVERS) {
            let server = self.rest.server(joined.id).await?;
            for channel in self.rest.channels(joined.id).await? {
                if channel.kind == ChannelType::Text || channel.is_forum() {
                    let label = format!("#{} on {}", channel.name.unwrap_or_default(), server.name);
                    all.push((on_one_line(&label), channel.id.to_string()));
                }
            }
        }
        Ok(all)
    }
}
