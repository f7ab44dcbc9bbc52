//! What `arbiter check` looks at on Discord. It only reads.

use std::collections::BTreeSet;

use secrecy::SecretString;
use serenity::all::{ChannelId, ChannelType, GuildId, Permissions, RoleId};

use super::DiscordError;
use super::gateway::Logins;
use super::http::api::Account;
use super::http::failure::{Failure, code};
use super::http::rest::{self, Rest};
use super::permissions::{self, Membership, TO_PLAY, TO_PLAY_IN_FORUM, TO_REPORT};
use super::reading::wire::{Channel, Server};
use crate::config::{DiscordConfig, Snowflake};
use crate::platform::Finding::{self, Advice, Broken, Fine};
use crate::service::Clock;

pub async fn check(config: &DiscordConfig, token: SecretString) -> Vec<Finding> {
    let findings = async {
        let rest = Rest::new(config, &token, Clock::running(), rest::client(config)?)?;
        let account = rest.account().await?;
        Ok(Checkup { config, rest, account }.findings().await)
    };
    findings.await.unwrap_or_else(|error: DiscordError| vec![Broken(error.to_string())])
}

struct Checkup<'a> {
    config: &'a DiscordConfig,
    rest: Rest,
    account: Account,
}

#[derive(Clone, Copy)]
enum Purpose {
    Games,
    Moderators,
}

impl Checkup<'_> {
    async fn findings(&self) -> Vec<Finding> {
        let mut findings = vec![Fine("Discord accepts the token.".into()), self.message_content()];
        let logins = self.rest.gateway().await.ok().and_then(|gateway| gateway.logins);
        findings.extend(logins.and_then(Logins::warning).map(Advice));
        let mut ids: BTreeSet<GuildId> = self.config.servers.keys().map(|id| id.0.into()).collect();
        match self.rest.own_servers().await {
            Ok(joined) if joined.is_empty() => {
                findings.push(Advice(format!("The bot is on no server yet. {}", self.invite())));
            }
            Ok(joined) => ids.extend(joined.iter().map(|server| server.id)),
            Err(failure) => findings.push(unchecked("the bot's servers", failure)),
        }
        let mut servers = Vec::new();
        for id in ids {
            match self.rest.server(id).await {
                Ok(server) => {
                    findings.extend(self.server(&server).await);
                    servers.push(server);
                }
                Err(failure) if failure.closes_the_place() => findings.push(Broken(format!(
                    "The config names the server {id}, which the bot isn't on. Correct the id, \
                     or add the bot. {}",
                    self.invite()
                ))),
                Err(failure) => findings.push(unchecked(&format!("the server {id}"), failure)),
            }
        }
        let roles = self.config.moderator_roles.iter();
        findings.extend(roles.map(|role| moderator_role(role.0.into(), &servers)));
        findings
    }

    fn invite(&self) -> String {
        format!("Invite it with {}", permissions::invite(self.account.application))
    }

    fn message_content(&self) -> Finding {
        if self.account.message_content {
            return Fine("Message Content is on.".into());
        }
        Advice(
            "Message Content is off, so public commands need a slash or a mention. For ! commands, \
             switch on Message Content Intent on the Bot page of the developer portal."
                .into(),
        )
    }

    async fn server(&self, server: &Server) -> Vec<Finding> {
        let (name, user) = (format!("the server {:?}", server.name), self.account.bot);
        let roles = match self.rest.member(server.id, user).await {
            Ok(member) => member.roles,
            Err(failure) => return vec![unchecked(&name, failure)],
        };
        let standing = Membership { server, user, roles: &roles };
        let config = self.config.servers.get(&Snowflake(server.id.into()));
        let games = config.and_then(|config| config.games_channel);
        let moderators = config.and_then(|config| config.moderators_channel);

        let mend = "Grant that to its role in Server Settings.";
        let mut findings = vec![match lacking(TO_PLAY - standing.on_server()) {
            None => Fine(format!("On {name} the bot has the permissions that it needs.")),
            // The games channel may grant what the role lacks, and it is checked next.
            Some(lack) if games.is_some() => Advice(format!("On {name} {lack}. {mend}")),
            Some(lack) => Broken(format!("On {name} {lack}. {mend}")),
        }];
        for (purpose, id) in [(Purpose::Games, games), (Purpose::Moderators, moderators)] {
            if let Some(id) = id {
                findings.push(self.channel(purpose, id.0.into(), &standing).await);
            }
        }
        findings
    }

    async fn channel(&self, purpose: Purpose, id: ChannelId, standing: &Membership<'_>) -> Finding {
        let name = format!("the {} {id}", purpose.key());
        let channel = match self.rest.channel(id).await {
            Ok(channel) if channel.guild_id == Some(standing.server.id) => channel,
            Err(failure) if failure.code() == Some(code::MISSING_ACCESS) => {
                return Broken(format!("The bot can't see {name}. Give it View Channel there."));
            }
            Err(failure) if failure.code() != Some(code::UNKNOWN_CHANNEL) => {
                return unchecked(&name, failure);
            }
            _ => {
                let server = &standing.server.name;
                return Broken(format!("{server:?} doesn't have {name}. Copy its id again."));
            }
        };
        let needed = match purpose.needs(&channel) {
            Ok(needed) => needed,
            Err(unfit) => return Broken(format!("The bot can't use {name}, as it {unfit}.")),
        };
        match lacking(needed - standing.in_channel(&channel)) {
            None => Fine(format!("The bot can use {name}.")),
            Some(lack) => Broken(format!("In {name} {lack}. Grant that in its settings.")),
        }
    }
}

impl Purpose {
    fn key(self) -> &'static str {
        match self {
            Purpose::Games => "games_channel",
            Purpose::Moderators => "moderators_channel",
        }
    }

    /// The permissions that the bot needs there, or why the channel won't do.
    fn needs(self, channel: &Channel) -> Result<Permissions, &'static str> {
        const REQUIRES_TAG: u64 = 1 << 4;
        let is_text = matches!(channel.kind, ChannelType::Text | ChannelType::News);
        match self {
            Purpose::Games if is_text => Ok(TO_PLAY),
            Purpose::Games if !channel.is_forum() => {
                Err("can't have threads. Choose a text channel or a forum")
            }
            Purpose::Games if channel.flags.is_some_and(|flags| flags & REQUIRES_TAG != 0) => {
                Err("requires a tag on each post. Turn that off in the forum's settings")
            }
            Purpose::Games => Ok(TO_PLAY_IN_FORUM),
            Purpose::Moderators if is_text || channel.is_thread() => Ok(TO_REPORT),
            Purpose::Moderators => Err("takes no messages. Choose a text channel"),
        }
    }
}

fn moderator_role(id: RoleId, servers: &[Server]) -> Finding {
    match servers.iter().flat_map(|server| &server.roles).find(|role| role.id == id) {
        Some(role) if role.mentionable == Some(false) => Advice(format!(
            "The moderator role {:?} can't be mentioned, so the server's owner is notified in its \
             place. In the role's settings, allow anyone to @mention it.",
            role.name
        )),
        Some(role) => Fine(format!("The moderator role {id} is {:?}.", role.name)),
        None => Broken(format!(
            "The moderator role {id} is on none of the bot's servers. Copy its id again from \
             Server Settings, Roles."
        )),
    }
}

fn lacking(missing: Permissions) -> Option<String> {
    permissions::names(missing).map(|names| format!("the bot lacks {names}"))
}

fn unchecked(what: &str, failure: Failure) -> Finding {
    Broken(format!("Can't check {what}: {failure}. Try again in a minute."))
}
