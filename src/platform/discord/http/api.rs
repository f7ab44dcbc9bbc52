//! Every REST route that the arbiter uses.

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use reqwest::Method;
use serde::Deserialize;
use serde_json::value::RawValue;
use serde_json::{Value, json};
use serenity::model::application::ApplicationFlags;
use serenity::model::id::{ApplicationId, ChannelId, GuildId, InteractionId, MessageId, UserId};

use super::call::Call;
use super::failure::{Failure, optional};
use super::limiter::Bucket;
use super::rest::Rest;
use crate::platform::discord::gateway::Logins;
use crate::platform::discord::reading::wire::{
    Application, Channel, Emoji, Made, Member, Message, Server, Threads, User,
};
use crate::service::File;

/// The bot and the application that a token belongs to.
pub struct Account {
    pub bot: UserId,
    pub application: ApplicationId,
    pub message_content: bool,
    /// The people who can get the token, and so read the bot's messages.
    pub owners: Vec<UserId>,
}

#[derive(Deserialize)]
pub struct Gateway {
    pub url: String,
    #[serde(rename = "session_start_limit")]
    pub logins: Option<Logins>,
}

impl Rest {
    /// Either of the two routes is enough, as an application and its bot usually share an id.
    pub async fn account(&self) -> Result<Account, Failure> {
        let user = self.fetch::<User>(Call::get("users/@me", &[])).await;
        let bot = optional(user.clone())?.map(|user| user.id);
        let call = Call::get("oauth2/applications/@me", &[]);
        let Some(application) = optional(self.fetch::<Application>(call).await)? else {
            let bot = user?.id;
            let (application, owners) = (bot.get().into(), Vec::new());
            return Ok(Account { bot, application, message_content: false, owners });
        };
        let content = ApplicationFlags::GATEWAY_MESSAGE_CONTENT
            | ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
        let bot = bot.or(application.bot.map(|bot| bot.id));
        let team = application.team.into_iter().flat_map(|team| team.members).map(|it| it.user);
        Ok(Account {
            owners: application.owner.into_iter().chain(team).map(|user| user.id).collect(),
            bot: bot.unwrap_or(application.id.get().into()),
            application: application.id,
            message_content: application.flags.is_some_and(|flags| flags & content.bits() != 0),
        })
    }

    /// Switches on the Message Content intent, and leaves the others as they are.
    pub async fn ask_for_message_content(&self) -> Result<(), Failure> {
        let now: Application = self.fetch(Call::get("oauth2/applications/@me", &[])).await?;
        let others = ApplicationFlags::GATEWAY_PRESENCE_LIMITED
            | ApplicationFlags::GATEWAY_GUILD_MEMBERS_LIMITED;
        let wanted = ApplicationFlags::GATEWAY_MESSAGE_CONTENT_LIMITED;
        let flags = json!({ "flags": now.flags.unwrap_or(0) & others.bits() | wanted.bits() });
        self.perform(Call::write(Method::PATCH, "applications/@me", &[], flags)).await.map(drop)
    }

    /// A proxy may have only the plain route, which doesn't count logins.
    pub async fn gateway(&self) -> Result<Gateway, Failure> {
        match optional(self.fetch(Call::get("gateway/bot", &[])).await)? {
            Some(gateway) => Ok(gateway),
            None => self.fetch(Call::get("gateway", &[])).await,
        }
    }

    pub async fn set_commands(
        &self,
        application_id: ApplicationId,
        commands: Value,
    ) -> Result<(), Failure> {
        self.perform(Call::write(
            Method::PUT,
            "applications/{}/commands",
            &[&application_id],
            commands,
        ))
        .await
        .map(drop)
    }

    pub async fn emoji(&self, application_id: ApplicationId) -> Result<Vec<Emoji>, Failure> {
        #[derive(Deserialize)]
        struct List {
            items: Vec<Emoji>,
        }
        Ok(self.fetch::<List>(Call::get("applications/{}/emojis", &[&application_id])).await?.items)
    }

    pub async fn create_emoji(
        &self,
        application_id: ApplicationId,
        name: &str,
        png: &[u8],
    ) -> Result<Emoji, Failure> {
        let image = format!("data:image/png;base64,{}", BASE64_STANDARD.encode(png));
        self.fetch(Call::write(
            Method::POST,
            "applications/{}/emojis",
            &[&application_id],
            json!({ "name": name, "image": image }),
        ))
        .await
    }

    pub async fn user(&self, user_id: UserId) -> Result<User, Failure> {
        self.fetch(Call::get("users/{}", &[&user_id])).await
    }

    /// The first 200 servers that the bot is on.
    pub async fn own_servers(&self) -> Result<Vec<Made<GuildId>>, Failure> {
        self.fetch(Call::get("users/@me/guilds", &[])).await
    }

    pub async fn server(&self, guild_id: GuildId) -> Result<Server, Failure> {
        self.fetch(Call::get("guilds/{}", &[&guild_id])).await
    }

    pub async fn channels(&self, guild_id: GuildId) -> Result<Vec<Channel>, Failure> {
        self.fetch(Call::get("guilds/{}/channels", &[&guild_id])).await
    }

    pub async fn member(&self, guild_id: GuildId, user_id: UserId) -> Result<Member, Failure> {
        self.fetch(Call::get("guilds/{}/members/{}", &[&guild_id, &user_id])).await
    }

    pub async fn channel(&self, channel_id: ChannelId) -> Result<Channel, Failure> {
        self.fetch(Call::get("channels/{}", &[&channel_id])).await
    }

    /// The DM channel with someone, which is the same each time.
    pub async fn inbox(&self, user: UserId) -> Result<ChannelId, Failure> {
        let call =
            Call::write(Method::POST, "users/@me/channels", &[], json!({ "recipient_id": user }));
        Ok(self.fetch::<Made<_>>(call).await?.id)
    }

    /// The messages just after that id, or else the latest, oldest first.
    pub async fn messages(
        &self,
        channel_id: ChannelId,
        after: Option<u64>,
        limit: u8,
    ) -> Result<Vec<Message>, Failure> {
        let mut call = Call::get("channels/{}/messages", &[&channel_id]);
        call.query.push(("limit", limit.into()));
        call.query.extend(after.map(|id| ("after", id)));
        let page: Vec<Box<RawValue>> = self.fetch(call).await?;
        let read = |json: &RawValue| {
            if let Ok(message) = serde_json::from_str(json.get()) {
                return Ok(message);
            }
            let Made { id } = serde_json::from_str(json.get()).map_err(|_| Failure::Garbled)?;
            tracing::warn!(
                "message {id} in channel {channel_id} can't be read, so it counts for nothing"
            );
            Ok(Message::blank(id, channel_id))
        };
        let mut page =
            page.iter().map(|json| read(json)).collect::<Result<Vec<Message>, Failure>>()?;
        page.sort_by_key(|message| message.id);
        Ok(page)
    }

    pub async fn create_message(
        &self,
        channel_id: ChannelId,
        message: Value,
        files: &[File],
    ) -> Result<MessageId, Failure> {
        let call = Call::write(Method::POST, "channels/{}/messages", &[&channel_id], message);
        Ok(self.fetch::<Made<_>>(Call { files, ..call }).await?.id)
    }

    /// Creates a thread or, with a first message, a forum post.
    pub async fn create_thread(
        &self,
        channel_id: ChannelId,
        thread: Value,
        files: &[File],
    ) -> Result<ChannelId, Failure> {
        let call = Call::write(Method::POST, "channels/{}/threads", &[&channel_id], thread);
        Ok(self.fetch::<Made<_>>(Call { files, ..call }).await?.id)
    }

    pub async fn set_archived(&self, channel_id: ChannelId, archived: bool) -> Result<(), Failure> {
        let call = Call::write(
            Method::PATCH,
            "channels/{}",
            &[&channel_id],
            json!({ "archived": archived }),
        );
        self.perform(call).await.map(drop)
    }

    pub async fn delete_thread(&self, channel_id: ChannelId) -> Result<(), Failure> {
        self.perform(Call::new(Method::DELETE, "channels/{}", &[&channel_id])).await.map(drop)
    }

    pub async fn delete_message(
        &self,
        channel_id: ChannelId,
        message_id: MessageId,
    ) -> Result<(), Failure> {
        self.perform(Call::new(
            Method::DELETE,
            "channels/{}/messages/{}",
            &[&channel_id, &message_id],
        ))
        .await
        .map(drop)
    }

    pub async fn active_threads(&self, guild_id: GuildId) -> Result<Threads, Failure> {
        self.fetch(Call::get("guilds/{}/threads/active", &[&guild_id])).await
    }

    /// The hundred threads that were archived last.
    pub async fn archived_threads(&self, channel_id: ChannelId) -> Result<Threads, Failure> {
        self.fetch(Call {
            query: vec![("limit", 100)],
            ..Call::get("channels/{}/threads/archived/public", &[&channel_id])
        })
        .await
    }

    pub async fn respond(
        &self,
        interaction_id: InteractionId,
        token: &str,
        response: Value,
    ) -> Result<(), Failure> {
        let bucket = Bucket::Interaction(interaction_id.get());
        self.perform(Call {
            bucket,
            ..Call::write(
                Method::POST,
                "interactions/{}/{}/callback",
                &[&interaction_id, &token],
                response,
            )
        })
        .await
        .map(drop)
    }

    pub async fn edit_response(
        &self,
        application_id: ApplicationId,
        interaction: InteractionId,
        token: &str,
        message: Value,
        files: &[File],
    ) -> Result<(), Failure> {
        let bucket = Bucket::Interaction(interaction.get());
        self.perform(Call {
            bucket,
            files,
            ..Call::write(
                Method::PATCH,
                "webhooks/{}/{}/messages/@original",
                &[&application_id, &token],
                message,
            )
        })
        .await
        .map(drop)
    }
}
