//! What the bot can do in channels, and how Discord refuses.

use arbiter::internals::time::Period;
use serde_json::{Value, json};

use super::limits::{self, Checked};
use super::permission::{ATTACH, CREATE_THREADS, EMBED, HISTORY, SEND, SEND_IN_THREADS, VIEW};
use super::rest::{Answer, Call, Refusal};
use super::world::{Channel, time_of};
use super::{BOT, Id, Kind, Message, World};

/// Discord says only "a few minutes".
const NONCE_LIFE: Period = Period::minutes(3);
const TIME_TO_DEFER: Period = Period::seconds(3);
const INTERACTION_LIFE: Period = Period::minutes(15);

fn refuse_if(wrong: bool, status: u16, code: u32) -> Answer<()> {
    if wrong { Err(Refusal(status, code)) } else { Ok(()) }
}

impl World {
    pub(super) fn within<T>(&mut self, checked: Checked<T>) -> Answer<T> {
        checked.map_err(|limit| {
            self.breaches.push(limit);
            Refusal(400, 50035)
        })
    }

    fn age(&self, id: Id) -> Period {
        self.clock.now() - time_of(id)
    }

    pub(super) fn visible(&self, id: Id) -> Answer<Channel> {
        let channel = self.channels.get(&id).ok_or(Refusal(404, 10003))?;
        refuse_if(!self.bot_may(channel, VIEW), 403, 50001)?;
        Ok(channel.clone())
    }

    pub(super) fn history(&mut self, id: Id, call: &Call) -> Answer {
        let channel = self.visible(id)?;
        let limit = usize::try_from(*call.query.get("limit").unwrap_or(&50)).unwrap();
        self.within(if limit <= 100 { Ok(()) } else { Err("the size of a page".to_owned()) })?;
        if !self.bot_may(&channel, HISTORY) {
            return Ok(json!([]));
        }
        let all = self.messages.values().filter(|message| message.channel == id);
        let all = all.filter(|message| !message.deleted && message.only_for.is_none());
        let mut page: Vec<&Message> = match call.query.get("after") {
            Some(after) => all.filter(|message| message.id > *after).take(limit).collect(),
            None => all.rev().take(limit).collect(),
        };
        page.sort_by_key(|message| std::cmp::Reverse(message.id));
        Ok(page.iter().map(|message| self.message_json(message, self.message_content)).collect())
    }

    pub(super) fn create_message(&mut self, id: Id, call: &Call) -> Answer {
        let channel = self.visible(id)?;
        let draft = self.within(limits::message(&call.body, &call.files))?;
        let closed = |user| channel.kind == Kind::Dm && self.users[&user].dms_closed;
        refuse_if(channel.owner.is_some_and(closed), 403, 50007)?;
        refuse_if(channel.kind == Kind::Forum, 400, 40058)?;
        refuse_if(channel.locked, 403, 160_005)?;
        let send = if channel.parent.is_some() { SEND_IN_THREADS } else { SEND };
        refuse_if(!self.bot_may(&channel, send | needs(&draft)), 403, 50013)?;

        let repeated = |earlier: &&Message| {
            earlier.nonce.is_some()
                && earlier.nonce == draft.nonce
                && self.age(earlier.id) < NONCE_LIFE
        };
        if call.body["enforce_nonce"] == true
            && let Some(earlier) = self.messages.values().find(repeated)
        {
            refuse_if(earlier.deleted, 404, 10008)?;
            return Ok(self.message_json(earlier, true));
        }
        let message = Message { id: self.new_id(), channel: id, ..draft };
        Ok(self.publish(message))
    }

    fn publish(&mut self, message: Message) -> Value {
        let message = Message { author: BOT, ..message };
        let (id, json) = (message.id, self.message_json(&message, true));
        self.store(message);
        self.announce(id);
        json
    }

    pub(super) fn create_thread(&mut self, parent: Id, call: &Call) -> Answer {
        let above = self.visible(parent)?;
        let (name, archive_minutes) = self.within(limits::thread(&call.body))?;
        refuse_if(!matches!(above.kind, Kind::Text | Kind::Forum), 400, 50024)?;
        refuse_if(above.requires_tag, 400, 40067)?;
        let first = (above.kind == Kind::Forum)
            .then(|| self.within(limits::message(&call.body["message"], &call.files)))
            .transpose()?;
        let needed = first.as_ref().map_or(CREATE_THREADS, |first| SEND | needs(first));
        refuse_if(!self.bot_may(&above, needed), 403, 50013)?;

        let public = first.is_some() || call.body["type"] == Kind::PublicThread as u8;
        let id = self.add(Channel {
            kind: if public { Kind::PublicThread } else { Kind::PrivateThread },
            name,
            server: above.server,
            parent: Some(parent),
            owner: Some(BOT),
            archive_minutes,
            ..Channel::default()
        });
        let thread = self.channel_json(id);
        self.gateway.dispatch("THREAD_CREATE", thread.clone());
        if let Some(first) = first {
            self.publish(Message { id, channel: id, nonce: None, ..first });
        }
        Ok(thread)
    }

    pub(super) fn change_thread(&mut self, id: Id, call: &Call) -> Answer {
        refuse_if(self.visible(id)?.locked, 403, 160_005)?;
        self.channel(id).archived = call.body["archived"].as_bool().unwrap();
        Ok(self.channel_json(id))
    }

    pub(super) fn list_threads(&self, wanted: impl Fn(&Channel) -> bool) -> Value {
        let threads = self.threads().into_iter().filter(|id| wanted(&self.channels[id]));
        json!({ "threads": threads.map(|id| self.channel_json(id)).collect::<Vec<_>>() })
    }

    pub(super) fn defer(&mut self, token: &str, call: &Call) -> Answer {
        const DEFERRED_MESSAGE: u8 = 5;
        const EPHEMERAL: u64 = 64;
        assert_eq!(call.body["type"], DEFERRED_MESSAGE);
        refuse_if(self.age(self.interactions[token].id) > TIME_TO_DEFER, 404, 10062)?;
        let interaction = self.interactions.get_mut(token).unwrap();
        refuse_if(interaction.ephemeral.is_some(), 400, 40060)?;
        let flags = call.body["data"]["flags"].as_u64().unwrap_or(0);
        interaction.ephemeral = Some(flags & EPHEMERAL != 0);
        Ok(Value::Null)
    }

    /// The response counts as a message from its first edit on. An edit notifies nobody.
    pub(super) fn edit_response(&mut self, token: &str, call: &Call) -> Answer {
        let interaction = &self.interactions[token];
        refuse_if(self.age(interaction.id) > INTERACTION_LIFE, 401, 50027)?;
        let ephemeral = interaction.ephemeral.ok_or(Refusal(404, 10015))?;
        let (channel, response) = (interaction.channel, interaction.response);
        let only_for = ephemeral.then_some(interaction.user);
        let draft = self.within(limits::message(&call.body, &call.files))?;
        let id = response.unwrap_or_else(|| self.new_id());
        self.interactions.get_mut(token).unwrap().response = Some(id);
        let message = Message { id, channel, author: BOT, only_for, pinged: vec![], ..draft };
        let json = self.message_json(&message, true);
        self.store(message);
        Ok(json)
    }
}

fn needs(message: &Message) -> u64 {
    let attach = if message.files.is_empty() { 0 } else { ATTACH };
    let embed = if message.embeds.is_empty() { 0 } else { EMBED };
    attach | embed
}
