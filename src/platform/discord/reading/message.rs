//! A Discord message as an [`Inbound`].

use serenity::model::id::{ChannelId, UserId};

use super::wire::{self, Message};
use crate::platform::discord::{Discord, snowflake};
use crate::service::{Content, Inbound, Place};
use talk::identity::{MessageId, User};

impl Message {
    /// A placeholder for an unreadable message, which keeps its place in a page and is from nobody.
    pub fn blank(id: serenity::all::MessageId, channel_id: ChannelId) -> Message {
        let author = wire::User { system: true, ..wire::User::default() };
        Message { id, channel_id, author, ..Message::default() }
    }

    /// Not a bot's, a webhook's, or a notice such as "pinned a message".
    pub fn is_from_a_person(&self) -> bool {
        const ORDINARY: u8 = 0;
        const REPLY: u8 = 19;
        matches!(self.kind, None | Some(ORDINARY | REPLY))
            && self.webhook_id.is_none()
            && !self.author.bot
            && !self.author.system
    }
}

impl Discord {
    pub(in crate::platform::discord) async fn message_in(
        &self,
        message: &Message,
        place: Place,
    ) -> Inbound {
        let text = self.with_plain_mentions(&message.content.0, &place).await;
        // Discord also lists whoever is replied to, but only the text makes a mention.
        let listed = |id: UserId| {
            let user = message.mentions.iter().find(|user| user.id == id);
            user.map(User::from).or_else(|| (id == self.me).then(|| self.own_user()))
        };
        Inbound {
            id: MessageId(message.id.to_string()),
            sent: snowflake::stamp(message.id),
            edited: message.edited_timestamp.as_ref().and_then(|time| time.parse().ok()),
            author: User::from(&message.author),
            place,
            mentions: mentioned(&text).into_iter().filter_map(listed).collect(),
            content: Content::Message(text),
            attachments: message.attachments.iter().map(Into::into).collect(),
            ticket: None,
            moderator: None,
        }
    }

    /// Writes each mention as `<@ID>`. A mention of the bot's own role becomes one of the bot.
    pub(in crate::platform::discord) async fn with_plain_mentions(
        &self,
        text: &str,
        place: &Place,
    ) -> String {
        let text = text.replace("<@!", "<@");
        if text.contains("<@&")
            && let Some(Ok(server)) = place.server().map(snowflake::parse)
            && let Some(role) = self.own_role(server).await
        {
            return text.replace(&format!("<@&{role}>"), &format!("<@{}>", self.me));
        }
        text
    }

    pub(in crate::platform::discord) fn own_user(&self) -> User {
        User { id: self.profile.me.clone(), name: "arbiter".to_owned(), bot: true }
    }
}

/// Everyone who is written as `<@ID>`, once each.
pub fn mentioned(text: &str) -> Vec<UserId> {
    let mut users = Vec::new();
    for rest in text.split("<@").skip(1) {
        if let Some((digits, _)) = rest.split_once('>')
            && let Ok(user) = digits.parse()
            && !users.contains(&user)
        {
            users.push(user);
        }
    }
    users
}
