//! What the bot can do in channels, and how Discord refuses.

use game::time::Period;
use serde_json::{Value, json};

use super::limits::{self, Checked};
use super::permission::{
    ATTACH, CREATE_THREADS, EMBED, HISTORY, MANAGE_THREADS, SEND, SEND_IN_THREADS, VIEW,
};
use super::rest::{Answer, Call, Refusal};
use super::world::{Channel, time_of};
use super::{BOT, Id, Kind, Message, World};

/// Discord says only "a few minutes".
const NONCE_LIFE: Period = Period::minutes(3);
/// Discord doesn't publish this. One bot was quarantined after about so many.
const MOST_APPROACHES_A_MINUTE: usize = 29;

pub(super) fn refuse_if(wrong: bool, status: u16, code: u32) -> Answer<()> {
    if wrong { Err(Refusal(status, code)) } else { Ok(()) }
}

impl World {
    pub(super) fn within<T>(&mut self, checked: Checked<T>) -> Answer<T> {
        checked.map_err(|limit| {
            self.breaches.push(limit);
            Refusal(400, 50035)
        })
    }

    pub(super) fn age(&self, id: Id) -> Period {
        self.clock.now() - time_of(id)
    }

    pub(super) fn visible(&self, id: Id) -> Answer<Channel> {
        let channel = self.channels.get(&id).ok_or(Refusal(404, 10003))?;
        let is_shut_out = channel.without_bot && !self.bot_may(channel, MANAGE_THREADS);
        refuse_if(!self.bot_may(channel, VIEW) || is_shut_out, 403, 50001)?;
        Ok(channel.clone())
    }

    pub(super) fn open_dm(&mut self, call: &Call) -> Answer {
        let user = call.body["recipient_id"].as_str().unwrap().parse().unwrap();
        let name = self.users.get(&user).ok_or(Refusal(404, 10013))?.name.clone();
        let inbox = self.inbox(&name);
        self.approach(inbox)?;
        Ok(self.channel_json(inbox))
    }

    /// Counts against the bot if it is a DM channel in which nothing has been said.
    fn approach(&mut self, id: Id) -> Answer<()> {
        let (channel, now) = (&self.channels[&id], self.clock.now());
        if channel.kind != Kind::Dm || channel.last_message.is_some() {
            return Ok(());
        }
        self.approached.insert(channel.owner.unwrap(), now);
        let recent = self.approached.values().filter(|&&at| now - at < Period::minutes(1));
        if recent.count() >= MOST_APPROACHES_A_MINUTE && !self.quarantined {
            self.quarantined = true;
            self.breaches.push("first DMs in a minute".into());
        }
        refuse_if(self.quarantined, 403, 20026)
    }

    /// Only the flags of intents that need no review can be changed.
    pub(super) fn change_application(&mut self, call: &Call) -> Answer {
        self.message_content = call.body["flags"].as_u64().unwrap() & 1 << 19 != 0;
        Ok(self.application_json())
    }

    /// It lists even those that the bot can't see, and no threads.
    pub(super) fn list_channels(&self, server: Id) -> Value {
        let all = self.channels.iter();
        let listed = all.filter(|(_, it)| it.server == Some(server) && it.parent.is_none());
        listed.map(|(id, _)| self.channel_json(*id)).collect()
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
        let draft = self.draft(id, &call.body, call)?;
        self.approach(id)?;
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
            .then(|| self.draft(parent, &call.body["message"], call))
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

    pub(super) fn delete_thread(&mut self, id: Id) -> Answer {
        refuse_if(!self.bot_may(&self.visible(id)?, MANAGE_THREADS), 403, 50013)?;
        let thread = self.channel_json(id);
        self.channels.remove(&id);
        self.messages.retain(|_, message| message.channel != id);
        Ok(thread)
    }

    pub(super) fn delete_own(&mut self, id: Id) -> Answer {
        refuse_if(self.messages.get(&id).ok_or(Refusal(404, 10008))?.author != BOT, 403, 50013)?;
        self.delete(id);
        Ok(Value::Null)
    }

    pub(super) fn create_emoji(&mut self, call: &Call) -> Answer {
        let (name, picture) = self.within(limits::emoji(&call.body))?;
        refuse_if(self.emoji.contains_key(&name), 400, 50035)?;
        let id = self.new_id();
        self.emoji.insert(name.clone(), (id, picture));
        Ok(json!({ "id": id.to_string(), "name": name }))
    }

    /// A message as Discord would keep it in that channel.
    pub(super) fn draft(&mut self, channel: Id, body: &Value, call: &Call) -> Answer<Message> {
        let mut draft = self.within(limits::message(body, &call.files))?;
        let on_server = self.channels[&channel].server.is_some();
        refuse_if(self.limits_uploads && on_server && !draft.files.is_empty(), 403, 400_001)?;
        draft.content.retain(|c| !self.strips.contains(&c));
        draft.pinged_roles.retain(|role| !self.quiet_roles.contains(role));
        Ok(draft)
    }
}

fn needs(message: &Message) -> u64 {
    let attach = if message.files.is_empty() { 0 } else { ATTACH };
    let embed = if message.embeds.is_empty() { 0 } else { EMBED };
    attach | embed
}
