//! What people do on the fake Discord. They are known by name, and are on every server.

use serde_json::{Value, json};

use super::world::{Channel, Server, User, mentions};
use super::{BOT, Id, Kind, Message, World, permission};

impl World {
    pub fn user(&mut self, name: &str) -> Id {
        if let Some((id, _)) = self.users.iter().find(|(_, user)| user.name == name) {
            return *id;
        }
        let id = self.new_id();
        self.users.insert(id, User { name: name.to_owned(), ..User::default() });
        id
    }

    pub fn person(&mut self, name: &str) -> &mut User {
        let id = self.user(name);
        self.users.get_mut(&id).unwrap()
    }

    /// Turns each `@name` into a mention, as Discord's app does.
    pub(super) fn with_mentions(&mut self, text: &str) -> String {
        let word = |word: &str| match word.strip_prefix('@') {
            Some(name) if name != "everyone" => format!("<@{}>", self.user(name)),
            _ => word.to_owned(),
        };
        text.split(' ').map(word).collect::<Vec<_>>().join(" ")
    }

    pub fn add_server(&mut self, owner: &str) -> Id {
        let (owner, id, bot_role) = (self.user(owner), self.new_id(), self.new_id());
        let roles = [(id, 0), (bot_role, permission::INVITED)].into();
        self.servers.insert(id, Server { owner, bot_role, roles });
        id
    }

    /// Makes a role with those permissions, and gives it to someone.
    pub fn add_role(&mut self, server: Id, granted: u64, holder: &str) -> Id {
        let role = self.new_id();
        self.servers.get_mut(&server).unwrap().roles.insert(role, granted);
        self.person(holder).roles.insert(role);
        role
    }

    pub(super) fn add(&mut self, channel: Channel) -> Id {
        let id = self.new_id();
        self.channels.insert(id, channel);
        id
    }

    pub fn add_channel(&mut self, server: Id, kind: Kind) -> Id {
        self.add(Channel { kind, server: Some(server), ..Channel::default() })
    }

    /// One that the bot is told nothing about.
    pub fn add_thread(&mut self, parent: Id) -> Id {
        let (server, parent) = (self.channels[&parent].server, Some(parent));
        let (kind, archive_minutes) = (Kind::PublicThread, 1440);
        self.add(Channel { kind, server, parent, archive_minutes, ..Channel::default() })
    }

    pub fn add_private_thread(&mut self, parent: Id) -> Id {
        let id = self.add_thread(parent);
        let thread = self.channel(id);
        (thread.kind, thread.without_bot) = (Kind::PrivateThread, true);
        id
    }

    pub fn inbox(&mut self, name: &str) -> Id {
        let owner = Some(self.user(name));
        let mut channels = self.channels.iter();
        match channels.find(|(_, channel)| channel.kind == Kind::Dm && channel.owner == owner) {
            Some((id, _)) => *id,
            None => self.add(Channel { kind: Kind::Dm, owner, ..Channel::default() }),
        }
    }

    pub(super) fn store(&mut self, message: Message) {
        if message.only_for.is_none() {
            let channel = self.channel(message.channel);
            channel.last_message = Some(message.id);
            channel.archived = false;
        }
        self.messages.insert(message.id, message);
    }

    /// Posts a message of which the gateway has yet to tell.
    pub fn write(&mut self, name: &str, channel: Id, text: &str) -> Id {
        let (author, content, id) = (self.user(name), self.with_mentions(text), self.new_id());
        self.channel(channel).without_bot &= mentions(&content).all(|user| user != BOT);
        self.store(Message { id, channel, author, content, ..Message::default() });
        id
    }

    pub fn announce(&mut self, message: Id) {
        self.dispatch_message("MESSAGE_CREATE", message);
    }

    pub fn say(&mut self, name: &str, channel: Id, text: &str) -> Id {
        self.say_with(name, channel, text, &json!({}))
    }

    /// With some of the message's fields replaced.
    pub fn say_with(&mut self, name: &str, channel: Id, text: &str, fields: &Value) -> Id {
        let id = self.write(name, channel, text);
        self.messages.get_mut(&id).unwrap().extra = fields.as_object().unwrap().clone();
        self.announce(id);
        id
    }

    pub fn tell(&mut self, name: &str, text: &str) -> Id {
        let inbox = self.inbox(name);
        self.say(name, inbox, text)
    }

    /// The attachment object for a file that someone has uploaded.
    pub fn upload(&mut self, name: &str, bytes: &[u8]) -> Value {
        self.uploads.insert(name.to_owned(), bytes.to_vec());
        let url = format!("http://{}/attachments/{name}", self.address);
        let id = self.new_id().to_string();
        json!({ "id": id, "filename": name, "size": bytes.len(), "url": url, "proxy_url": url })
    }

    pub fn edit(&mut self, id: Id, text: &str) {
        let message = self.messages.get_mut(&id).unwrap();
        message.content = text.to_owned();
        message.edited = Some(self.clock.now());
        self.dispatch_message("MESSAGE_UPDATE", id);
    }

    pub fn delete(&mut self, id: Id) {
        let message = self.messages.get_mut(&id).unwrap();
        message.deleted = true;
        let event = json!({ "id": id.to_string(), "channel_id": message.channel.to_string() });
        self.gateway.dispatch("MESSAGE_DELETE", event);
    }

    fn dispatch_message(&mut self, event: &str, id: Id) {
        let message = &self.messages[&id];
        let mut json = self.message_json(message, self.gateway.has_message_content());
        if let Some(server) = self.channels[&message.channel].server {
            json["guild_id"] = json!(server.to_string());
        }
        self.gateway.dispatch(event, json);
    }
}
