//! Slash commands, buttons, menus and forms: deferred at once, then answered with an edit.

pub mod prompts;
pub mod slash;

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serenity::all::{
    ChannelId, ChannelType, CreateInteractionResponse, CreateInteractionResponseMessage,
    InteractionId, InteractionType, UserId,
};
use tokio::sync::watch;

use super::http::failure::{Failure, code};
use super::places::Access;
use super::reading::message;
use super::reading::wire::{self, Channel, Data, Interaction};
use super::writing::layout::Layout;
use super::{Discord, snowflake};
use crate::service::{Content, Inbound, Place, Receipt, Ticket};
use talk::command::{CommandKind, MoveForm};
use talk::identity::{self, MessageId, User};

/// Discord waits only three seconds, so a deferral that takes this long has failed.
const DEFERRAL_TIMEOUT: Duration = Duration::from_secs(10);
/// The players of the largest game. Each mention may cost a request.
const MOST_MENTIONS: usize = 20;

/// What a [`Ticket`] holds. It waits in the outbox, so this is a stored format.
#[derive(Serialize, Deserialize)]
struct ReplyTo {
    id: InteractionId,
    token: String,
    channel: ChannelId,
    /// The only user who may see the answer, if it is ephemeral.
    only_for: Option<UserId>,
}

/// The interactions whose deferral is under way, and whose answer must wait for it.
#[derive(Default)]
pub struct Deferrals(watch::Sender<HashSet<InteractionId>>);

/// Whose DMs an answer must go to if it comes too late for its interaction.
pub fn sole_reader(ticket: &Ticket) -> Option<UserId> {
    serde_json::from_str::<ReplyTo>(&ticket.0).ok()?.only_for
}

/// What an interaction asks of the bot.
pub enum Act {
    /// Goes to the arbiter, which answers it.
    Send,
    /// These two are answered at once, as neither can be deferred.
    OpenForm(MoveForm),
    Suggest,
}

impl Interaction {
    /// `None` for a type of interaction that the bot doesn't know.
    pub fn act(&self) -> Option<Act> {
        match self.kind {
            InteractionType::Command | InteractionType::Modal => Some(Act::Send),
            InteractionType::Component => {
                Some(MoveForm::from_id(&self.data.custom_id).map_or(Act::Send, Act::OpenForm))
            }
            InteractionType::Autocomplete => Some(Act::Suggest),
            _ => None,
        }
    }

    pub fn author(&self) -> Option<&wire::User> {
        self.member.as_ref().and_then(|member| member.user.as_ref()).or(self.user.as_ref())
    }

    /// On a server, only a shared command's answer is for all to see. The command is shown with
    /// its answer, so that also keeps a `/move` made there out of sight.
    fn is_ephemeral(&self) -> bool {
        let is_shared = match CommandKind::named(&self.data.name) {
            _ if self.kind != InteractionType::Command => false,
            // In a thread, the lobby's own post is there for all to see.
            Some(CommandKind::New) => !self.channel.as_ref().is_some_and(Channel::is_thread),
            Some(CommandKind::Tournament) => self.data.options.iter().any(|field| {
                field.text().is_some_and(|what| what.trim_start().to_lowercase().starts_with("new"))
            }),
            command => command.is_some_and(|it| it.spec().shared),
        };
        !self.is_in_bots_dm() && !is_shared
    }

    fn is_in_bots_dm(&self) -> bool {
        self.guild_id.is_none()
            && self.channel.as_ref().is_none_or(|channel| channel.kind == ChannelType::Private)
    }
}

impl Discord {
    /// Tells Discord that an answer is coming. Answers start to wait for the deferral when this is
    /// called, and not when the future is first polled.
    pub(super) fn defer<'a>(
        &'a self,
        interaction: &Interaction,
    ) -> impl Future<Output = ()> + use<'a> {
        let (id, token) = (interaction.id, interaction.token.clone());
        let message = CreateInteractionResponseMessage::new().ephemeral(interaction.is_ephemeral());
        let response = json!(CreateInteractionResponse::Defer(message));
        self.deferrals.0.send_modify(|pending| _ = pending.insert(id));
        async move {
            let respond = || self.rest.respond(id, &token, response.clone());
            let outcome = tokio::time::timeout(DEFERRAL_TIMEOUT, async {
                match respond().await {
                    Err(failure) if failure.is_transient() => respond().await,
                    outcome => outcome,
                }
            });
            if let Err(failure) = outcome.await.unwrap_or(Err(Failure::TimedOut)) {
                tracing::debug!("an interaction wasn't deferred: {failure}");
            }
            self.deferrals.0.send_modify(|pending| _ = pending.remove(&id));
        }
    }

    /// The interaction as an [`Inbound`], or `None` if it names no user.
    pub(super) async fn interaction_in(
        &self,
        channel: ChannelId,
        interaction: &Interaction,
    ) -> Option<Inbound> {
        let Interaction { id, guild_id: server, ref data, .. } = *interaction;
        let (member, author) = (interaction.member.as_ref(), interaction.author());
        let place = self.place_of(channel, interaction).await;
        self.places.access.set(channel, self.access_in(interaction).await);
        let (mut mentions, mut attachments) = (Vec::new(), Vec::new());
        let content = match interaction.kind {
            InteractionType::Component => {
                Content::Button(data.values.first().unwrap_or(&data.custom_id).clone())
            }
            InteractionType::Modal => {
                Content::Form { id: data.custom_id.clone(), text: data.typed_in_form().to_owned() }
            }
            _ => {
                let line = self.with_plain_mentions(&slash::typed(data), &place).await;
                mentions = self.people_in(&line, data).await;
                attachments = data.resolved.attachments.values().map(Into::into).collect();
                Content::Command(line)
            }
        };
        let only_for = interaction.is_ephemeral().then_some(author?.id);
        let reply_to = ReplyTo { id, token: interaction.token.clone(), channel, only_for };
        Some(Inbound {
            id: MessageId(id.to_string()),
            sent: snowflake::stamp(id),
            edited: None,
            author: User::from(author?),
            place,
            content,
            mentions,
            attachments,
            ticket: Some(Ticket(json!(reply_to).to_string())),
            moderator: server.zip(member).and_then(|(server, member)| {
                Some(self.grants_moderation(server, member.permissions?, &member.roles))
            }),
        })
    }

    /// What the bot may do in an interaction's channel, unless that is unknown or is everything.
    async fn access_in(&self, interaction: &Interaction) -> Option<Access> {
        let channel = interaction.channel.as_ref();
        if channel.is_some_and(Channel::is_locked) {
            return Some(Access::Locked);
        }
        // An interaction doesn't show whether the bot is a member of a private thread.
        if let Some(thread) = channel.filter(|it| it.kind == ChannelType::PrivateThread)
            && let Err(failure) = self.rest.channel(thread.id).await
            && failure.code() == Some(code::MISSING_ACCESS)
        {
            return Some(Access::NotAMember);
        }
        let granted = interaction.app_permissions.filter(|granted| !granted.administrator())?;
        Some(Access::Granted(granted))
    }

    pub(super) async fn place_of(&self, channel: ChannelId, interaction: &Interaction) -> Place {
        let server = interaction.guild_id;
        if let Some(channel) = &interaction.channel {
            self.places.note_channel(channel);
        }
        if server.is_some() || interaction.is_in_bots_dm() {
            self.place(server, channel).await
        } else {
            Place::Group { channel: identity::ChannelId(channel.to_string()) }
        }
    }

    /// Discord doesn't promise to resolve a mention that is typed in a text field.
    async fn people_in(&self, line: &str, form: &Data) -> Vec<User> {
        let mut people = Vec::new();
        for id in message::mentioned(line).into_iter().take(MOST_MENTIONS) {
            people.extend(match form.resolved.users.get(&id) {
                Some(user) => Some(User::from(user)),
                None if id == self.me => Some(self.own_user()),
                None => self.rest.user(id).await.ok().as_ref().map(User::from),
            });
        }
        people
    }

    /// Answers by editing the deferred response, or returns `None` if the interaction has expired.
    /// An edit is idempotent, so a retry is safe.
    pub(super) async fn answer(
        &self,
        ticket: &Ticket,
        layout: &Layout,
    ) -> Result<Option<Receipt>, Failure> {
        let Ok(ReplyTo { id, token, channel, .. }) = serde_json::from_str(&ticket.0) else {
            return Ok(None);
        };
        let mut deferrals = self.deferrals.0.subscribe();
        let deferred = deferrals.wait_for(|pending| !pending.contains(&id));
        drop(tokio::time::timeout(DEFERRAL_TIMEOUT, deferred).await);

        let (body, files) = (layout.body(), &layout.files);
        match self.rest.edit_response(self.application, id, &token, body, files).await {
            Ok(()) => Ok(Some(snowflake::receipt(channel, self.rest.now()))),
            Err(failure)
                if failure.is_transient() || failure.code() == Some(code::UPLOADS_LIMITED) =>
            {
                Err(failure)
            }
            Err(Failure::Refused { status, .. }) if matches!(status.as_u16(), 401 | 403 | 404) => {
                Ok(None)
            }
            Err(failure) if failure.closes_the_place() => Ok(None),
            Err(failure) => Err(failure),
        }
    }
}
