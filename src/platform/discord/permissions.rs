//! Who may do what on a server: its moderators, and the bot itself.

use serenity::model::Permissions;
use serenity::model::id::{ApplicationId, GuildId, RoleId, UserId};

use super::Discord;
use super::http::failure::{Failure, code};
use super::reading::wire::{Channel, Server};

/// What the bot needs to report to moderators.
pub const TO_REPORT: Permissions = Permissions::VIEW_CHANNEL
    .union(Permissions::SEND_MESSAGES)
    .union(Permissions::EMBED_LINKS)
    .union(Permissions::READ_MESSAGE_HISTORY);

/// What the bot needs to hold games.
pub const TO_PLAY: Permissions = TO_REPORT
    .union(Permissions::ATTACH_FILES)
    .union(Permissions::CREATE_PUBLIC_THREADS)
    .union(Permissions::SEND_MESSAGES_IN_THREADS);
/// A post in a forum channel opens its own thread.
pub const TO_PLAY_IN_FORUM: Permissions = TO_PLAY.difference(Permissions::CREATE_PUBLIC_THREADS);

/// What the bot needs to hold a game in a thread that already exists.
pub const TO_PLAY_IN_THREAD: Permissions =
    TO_PLAY.difference(Permissions::SEND_MESSAGES).difference(Permissions::CREATE_PUBLIC_THREADS);

/// The permissions in [`TO_PLAY`], as Discord's settings name them.
const NAMES: [(Permissions, &str); 7] = [
    (Permissions::ATTACH_FILES, "Attach Files"),
    (Permissions::CREATE_PUBLIC_THREADS, "Create Public Threads"),
    (Permissions::EMBED_LINKS, "Embed Links"),
    (Permissions::READ_MESSAGE_HISTORY, "Read Message History"),
    (Permissions::SEND_MESSAGES, "Send Messages"),
    (Permissions::SEND_MESSAGES_IN_THREADS, "Send Messages in Threads"),
    (Permissions::VIEW_CHANNEL, "View Channel"),
];

/// The role that every member has, whose id is the server's.
pub fn everyone(server: GuildId) -> RoleId {
    RoleId::new(server.get())
}

/// The permissions' names as an English list, or `None` if there are none.
pub fn names(permissions: Permissions) -> Option<String> {
    let names: Vec<_> =
        NAMES.iter().filter(|(it, _)| permissions.contains(*it)).map(|(_, name)| *name).collect();
    match names.split_last()? {
        (only, []) => Some((*only).to_owned()),
        (last, others) => Some(format!("{} and {last}", others.join(", "))),
    }
}

pub fn invite(application: ApplicationId) -> String {
    format!(
        "https://discord.com/oauth2/authorize?client_id={application}\
         &scope=bot+applications.commands&permissions={}",
        TO_PLAY.bits()
    )
}

/// A member of a server.
pub struct Membership<'a> {
    pub server: &'a Server,
    pub user: UserId,
    pub roles: &'a [RoleId],
}

impl Membership<'_> {
    pub fn on_server(&self) -> Permissions {
        let everyone = everyone(self.server.id);
        let held = self.server.roles.iter();
        let held = held.filter(|role| role.id == everyone || self.roles.contains(&role.id));
        let granted: Permissions = held.map(|role| role.permissions).collect();
        if granted.administrator() || self.server.owner_id == Some(self.user) {
            Permissions::all()
        } else {
            granted
        }
    }

    /// The overwrites apply in three layers: everyone's, the roles' together, the member's own.
    pub fn in_channel(&self, channel: &Channel) -> Permissions {
        let granted = self.on_server();
        if granted.administrator() {
            return granted;
        }
        let roles: Vec<u64> = self.roles.iter().map(|role| role.get()).collect();
        let layers: [&[u64]; 3] = [&[self.server.id.get()], &roles, &[self.user.get()]];
        layers.into_iter().fold(granted, |granted, ids| {
            let all = channel.permission_overwrites.iter();
            let layer = all.filter(|overwrite| ids.contains(&overwrite.id.get()));
            let denied: Permissions = layer.clone().map(|overwrite| overwrite.deny).collect();
            (granted - denied) | layer.map(|overwrite| overwrite.allow).collect()
        })
    }
}

impl Discord {
    /// Asks Discord each time, so that a role that was taken away counts at once.
    pub(super) async fn moderates(&self, id: GuildId, user: UserId) -> Result<bool, Failure> {
        let server = self.rest.server(id).await?;
        if server.owner_id == Some(user) {
            return Ok(true);
        }
        let roles = match self.rest.member(id, user).await {
            Ok(member) => member.roles,
            Err(failure) => match failure.code() {
                Some(code::UNKNOWN_MEMBER | code::UNKNOWN_USER) => return Ok(false),
                _ => return Err(failure),
            },
        };
        let granted = Membership { server: &server, user, roles: &roles }.on_server();
        Ok(self.grants_moderation(id, granted, &roles))
    }

    pub(super) fn grants_moderation(
        &self,
        server: GuildId,
        granted: Permissions,
        roles: &[RoleId],
    ) -> bool {
        let mut configured = self.config.moderator_roles.iter().map(|role| RoleId::from(role.0));
        granted.intersects(Permissions::ADMINISTRATOR | Permissions::MANAGE_GUILD)
            || configured.any(|role| role == everyone(server) || roles.contains(&role))
    }
}
