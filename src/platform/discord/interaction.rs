//! Slash commands and buttons: deferred at once, and answered by editing that response.

use std::collections::HashSet;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::json;
use serenity::all::{
    ChannelId, ChannelType, CreateInteractionResponse, CreateInteractionResponseMessage,
    InteractionId, UserId,
};
use tokio::sync::watch;

use super::failure::Failure;
use super::layout::Layout;
use super::wire::{Act, Form, Interaction};
use super::{Discord, message, slash, snowflake};
use crate::command::CommandKind;
use crate::identity::{self, MessageId, User};
use crate::service::{Content, Inbound, Place, Receipt, Ticket};

/// Discord waits only three seconds, so a deferral that takes this long has failed.
const DEFERRAL_TIMEOUT: Duration = Duration::from_secs(10);
/// A full table. Each may cost a request.
const MOST_MENTIONS: usize = 20;

/// What a [`Ticket`] holds. It waits in the outbox, so this is a stored format.
#[derive(Serialize, Deserialize)]
struct ReplyTo {
    id: InteractionId,
    token: String,
    channel: ChannelId,
    /// Who alone may see the answer, if it isn't for all.
    only_for: Option<UserId>,
}

/// The interactions whose deferral is under way, and whose answer must wait for it.
#[derive(Default)]
pub struct Deferrals(watch::Sender<HashSet<InteractionId>>);

/// Whose DMs an answer must go to if it comes too late for its interaction.
pub fn sole_reader(ticket: &Ticket) -> Option<UserId> {
    serde_json::from_str::<ReplyTo>(&ticket.0).ok()?.only_for
}

impl Interaction {
    /// On a server, only a shared command's answer is for all to see. The command is shown with
    /// its answer, so that also keeps a `/move` made there out of sight.
    fn is_ephemeral(&self) -> bool {
        let shared =
            |form: &Form| CommandKind::named(&form.name).is_some_and(|it| it.spec().shared);
        !self.is_in_bots_dm() && !matches!(&self.data, Act::Command(form) if shared(form))
    }

    fn is_in_bots_dm(&self) -> bool {
        self.guild_id.is_none()
            && self.channel.as_ref().is_none_or(|channel| channel.kind == ChannelType::Private)
    }
}

impl Discord {
    /// Tells Discord that an answer is coming. Answers wait from this call on, not its first poll.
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

    /// `None` if it names no user.
    pub(super) async fn interaction_in(&self, interaction: &Interaction) -> Option<Inbound> {
        let Interaction { id, guild_id: server, channel_id: channel, .. } = *interaction;
        let member = interaction.member.as_ref();
        let author = member.and_then(|member| member.user.as_ref()).or(interaction.user.as_ref());
        if let Some(channel) = &interaction.channel {
            self.places.note_channel(channel);
        }
        let place = if server.is_some() || interaction.is_in_bots_dm() {
            self.place(server, channel).await
        } else {
            Place::Group { channel: identity::ChannelId(channel.to_string()) }
        };
        let (content, mentions, attachments) = match &interaction.data {
            Act::Press { custom_id } => (Content::Button(custom_id.clone()), vec![], vec![]),
            Act::Command(form) => {
                let line = self.with_plain_mentions(&slash::typed(form), &place).await;
                let mentions = self.people_in(&line, form).await;
                let files = form.resolved.attachments.values().map(Into::into).collect();
                (Content::Command(line), mentions, files)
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

    /// Discord doesn't promise to resolve a mention that is typed in a text field.
    async fn people_in(&self, line: &str, form: &Form) -> Vec<User> {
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

    /// `None` if it is too late. An edit can be repeated, so a lost answer needs no care.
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
            Err(Failure::Refused { status, .. }) if matches!(status.as_u16(), 401 | 403 | 404) => {
                Ok(None)
            }
            Err(failure) if failure.closes_the_place() => Ok(None),
            Err(failure) => Err(failure),
        }
    }
}
