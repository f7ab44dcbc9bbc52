//! What people do on the fake Discord. They are known by name, and are on every server.

use serde_json::{Map, Value, json};

use super::world::{APPLICATION, Channel, Interaction, Server, User};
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
    fn with_mentions(&mut self, text: &str) -> String {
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

    /// Fills in a command as it was registered. Mentions in text fields are left unresolved.
    pub fn slash(&mut self, name: &str, channel: Id, command: &str, fields: &[(&str, &str)]) {
        let form = self.commands.iter().find(|form| form["name"] == command).unwrap().clone();
        let context = u8::from(self.channels[&channel].kind == Kind::Dm);
        assert!(form["contexts"].as_array().unwrap().contains(&json!(context)), "not offered here");
        let (mut options, mut users, mut attachments) = (Vec::new(), Map::new(), Map::new());
        for &(field, text) in fields {
            let mut params = form["options"].as_array().unwrap().iter();
            let kind = &params.find(|param| param["name"] == field).unwrap()["type"];
            let value = match kind.as_u64().unwrap() {
                4 => json!(text.parse::<i64>().unwrap()),
                6 => {
                    let user = self.user(text);
                    users.insert(user.to_string(), self.user_json(user));
                    json!(user.to_string())
                }
                11 => {
                    let file = self.upload("upload.json", text.as_bytes());
                    attachments.insert(file["id"].as_str().unwrap().to_owned(), file.clone());
                    file["id"].clone()
                }
                _ => json!(self.with_mentions(text)),
            };
            options.push(json!({ "name": field, "type": kind, "value": value }));
        }
        let data = json!({
            "id": "1", "name": command, "type": 1, "options": options,
            "resolved": { "users": users, "attachments": attachments },
        });
        self.interact(name, channel, json!({ "type": 2, "data": data }));
    }

    /// Presses the first button on that post whose label has those words.
    pub fn press(&mut self, name: &str, post: &Message, label: &str) {
        assert_eq!(post.author, BOT);
        let has_label = |(text, _): &&(String, String)| text.to_lowercase().contains(label);
        let Some((_, id)) = post.buttons.iter().find(has_label) else {
            panic!("no {label:?} among {:?}", post.buttons);
        };
        let data = json!({ "custom_id": id, "component_type": 2 });
        let event = json!({ "type": 3, "data": data, "message": self.message_json(post, true) });
        self.interact(name, post.channel, event);
    }

    fn interact(&mut self, name: &str, channel: Id, mut event: Value) {
        let (user, id) = (self.user(name), self.new_id());
        let token = format!("interaction-token-{id}");
        let common = json!({
            "id": id.to_string(), "application_id": APPLICATION.to_string(), "token": token,
            "channel_id": channel.to_string(), "channel": self.channel_json(channel),
            "version": 1, "locale": "en-GB", "entitlements": [], "attachment_size_limit": 10 << 20,
        });
        event.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        if let Some(server) = self.channels[&channel].server {
            event["guild_id"] = json!(server.to_string());
            event["member"] = self.member_json(server, user);
        } else {
            event["user"] = self.user_json(user);
        }
        let interaction = Interaction { id, user, channel, ephemeral: None, response: None };
        self.interactions.insert(token, interaction);
        self.gateway.dispatch("INTERACTION_CREATE", event);
    }
}
