//! Slash commands, buttons, menus and forms, and the bot's answers to them.

use game::time::Period;
use serde_json::{Map, Value, json};

use super::bot::refuse_if;
use super::rest::{Answer, Call, Refusal};
use super::world::APPLICATION;
use super::{BOT, Id, Kind, Message, World, limits};

const TIME_TO_ANSWER: Period = Period::seconds(3);
const INTERACTION_LIFE: Period = Period::minutes(15);

pub(super) struct Interaction {
    id: Id,
    user: Id,
    channel: Id,
    event: Value,
    callback: Option<Callback>,
    response: Option<Id>,
}

pub enum Callback {
    Deferred { ephemeral: bool },
    Form(Form),
    Suggestions(Vec<(String, String)>),
}

#[derive(Clone)]
pub struct Form {
    pub id: String,
    pub title: String,
    pub field: String,
}

impl World {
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

    /// Picks the option with that label from the post's menu.
    pub fn choose(&mut self, name: &str, post: &Message, label: &str) {
        let menu = post.menu.as_ref().expect("the post has no menu");
        let (_, value) = menu.options.iter().find(|(text, _)| text == label).unwrap();
        let data = json!({ "custom_id": menu.id, "component_type": 3, "values": [value] });
        let event = json!({ "type": 3, "data": data, "message": self.message_json(post, true) });
        self.interact(name, post.channel, event);
    }

    /// Types in the form that the last interaction opened, and sends it.
    pub fn fill_in(&mut self, name: &str, text: &str) {
        let (form, channel) = (self.form().expect("no form is open"), self.latest().channel);
        let field = json!({ "type": 4, "custom_id": form.field, "value": text });
        let row = match self.newer_interactions {
            true => json!({ "type": 18, "id": 1, "component": field }),
            false => json!({ "type": 1, "components": [field] }),
        };
        let data = json!({ "custom_id": form.id, "components": [row] });
        self.interact(name, channel, json!({ "type": 5, "data": data }));
    }

    /// Is typing in the last of those fields. What is typed comes as text, whatever the field's type.
    pub fn start_typing(
        &mut self,
        name: &str,
        channel: Id,
        command: &str,
        fields: &[(&str, &str)],
    ) {
        let form = self.commands.iter().find(|form| form["name"] == command).unwrap();
        let option = |(index, (field, text)): (usize, &(&str, &str))| {
            let mut params = form["options"].as_array().unwrap().iter();
            let kind = &params.find(|param| param["name"] == *field).unwrap()["type"];
            json!({ "name": field, "type": kind, "value": text, "focused": index + 1 == fields.len() })
        };
        let options: Vec<_> = fields.iter().enumerate().map(option).collect();
        let data = json!({ "id": "1", "name": command, "type": 1, "options": options });
        self.interact(name, channel, json!({ "type": 4, "data": data }));
    }

    fn latest(&self) -> &Interaction {
        self.interactions.values().max_by_key(|interaction| interaction.id).unwrap()
    }

    /// How the last interaction was first answered.
    pub fn callback(&self) -> Option<&Callback> {
        self.latest().callback.as_ref()
    }

    pub fn form(&self) -> Option<Form> {
        if let Some(Callback::Form(form)) = self.callback() { Some(form.clone()) } else { None }
    }

    pub fn suggestions(&self) -> Option<Vec<(String, String)>> {
        if let Some(Callback::Suggestions(all)) = self.callback() {
            Some(all.clone())
        } else {
            None
        }
    }

    pub(super) fn call_back(&mut self, token: &str, call: &Call) -> Answer {
        const EPHEMERAL: u64 = 64;
        let (interaction, data) = (&self.interactions[token], &call.body["data"]);
        refuse_if(self.age(interaction.id) > TIME_TO_ANSWER, 404, 10062)?;
        refuse_if(interaction.callback.is_some(), 400, 40060)?;
        let event = &interaction.event;
        let callback = match (event["type"].as_u64().unwrap(), call.body["type"].as_u64().unwrap())
        {
            (2 | 3 | 5, 5) => Ok(Callback::Deferred {
                ephemeral: data["flags"].as_u64().unwrap_or(0) & EPHEMERAL != 0,
            }),
            (2 | 3, 9) => limits::form(data).map(Callback::Form),
            (4, 8) => {
                let typed_in = event["data"]["options"].as_array().unwrap().last().unwrap();
                limits::suggestions(data, typed_in["type"] == 4).map(Callback::Suggestions)
            }
            (asked, answered) => {
                Err(format!("callback {answered} to an interaction of type {asked}"))
            }
        };
        self.interactions.get_mut(token).unwrap().callback = Some(self.within(callback)?);
        Ok(Value::Null)
    }

    /// The response counts as a message from its first edit on. An edit notifies nobody.
    pub(super) fn edit_response(&mut self, token: &str, call: &Call) -> Answer {
        let interaction = &self.interactions[token];
        refuse_if(self.age(interaction.id) > INTERACTION_LIFE, 401, 50027)?;
        let Some(Callback::Deferred { ephemeral }) = interaction.callback else {
            return Err(Refusal(404, 10015));
        };
        let (channel, response) = (interaction.channel, interaction.response);
        let only_for = ephemeral.then_some(interaction.user);
        let draft = self.draft(channel, &call.body, call)?;
        let id = response.unwrap_or_else(|| self.new_id());
        self.interactions.get_mut(token).unwrap().response = Some(id);
        let message = Message { id, channel, author: BOT, only_for, pinged: vec![], ..draft };
        let json = self.message_json(&message, true);
        self.store(message);
        Ok(json)
    }

    pub fn interact(&mut self, name: &str, channel: Id, mut event: Value) {
        let (user, id) = (self.user(name), self.new_id());
        let token = format!("interaction-token-{id}");
        let common = json!({
            "id": id.to_string(), "application_id": APPLICATION.to_string(), "token": token,
            "channel_id": channel.to_string(), "channel": self.channel_json(channel),
            "app_permissions": self.bots_permissions(&self.channels[&channel]).to_string(),
            "version": 1, "locale": "en-GB", "entitlements": [], "attachment_size_limit": 10 << 20,
        });
        event.as_object_mut().unwrap().extend(common.as_object().unwrap().clone());
        if self.newer_interactions {
            event.as_object_mut().unwrap().remove("channel_id");
        }
        if let Some(server) = self.channels[&channel].server {
            event["guild_id"] = json!(server.to_string());
            event["member"] = self.member_json(server, user);
        } else {
            event["user"] = self.user_json(user);
        }
        let interaction =
            Interaction { id, user, channel, event: event.clone(), callback: None, response: None };
        self.interactions.insert(token, interaction);
        self.gateway.dispatch("INTERACTION_CREATE", event);
    }
}
