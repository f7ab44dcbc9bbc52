//! The limits that Discord documents for what a bot sends. An error names the one that is broken.

use std::collections::BTreeSet;

use serde_json::Value;

use super::Message;
use super::world::{Upload, mentions};

pub const REQUEST_BYTES: usize = 25 << 20;
const FILE_BYTES: usize = 10 << 20;

pub type Checked<T = ()> = Result<T, String>;

fn require(holds: bool, limit: &str) -> Checked {
    if holds { Ok(()) } else { Err(limit.to_owned()) }
}

fn text(value: &Value, least: usize, most: usize, what: &str) -> Checked<String> {
    let text = value.as_str().unwrap_or_default();
    require((least..=most).contains(&text.chars().count()), &format!("the length of {what}"))?;
    Ok(text.to_owned())
}

fn list<'a>(value: &'a Value, most: usize, what: &str) -> Checked<&'a [Value]> {
    let items = value.as_array().map_or(&[][..], Vec::as_slice);
    require(items.len() <= most, &format!("the number of {what}")).map(|()| items)
}

/// `files` are in the order of their `files[n]` names.
pub fn message(body: &Value, files: &[Upload]) -> Checked<Message> {
    let content = text(&body["content"], 0, 2000, "the content")?;
    let embeds = list(&body["embeds"], 10, "embeds")?.iter();
    let embeds = embeds.map(|embed| text(&embed["description"], 1, 4096, "an embed"));
    let embeds = embeds.collect::<Checked<Vec<_>>>()?;
    require(embeds.concat().chars().count() <= 6000, "the length of all embeds")?;
    require(!content.is_empty() || !embeds.is_empty() || !files.is_empty(), "an empty message")?;

    let allowed = &body["allowed_mentions"];
    require(allowed["parse"] == Value::Array(vec![]), "mentions that are parsed from the text")?;
    let allowed = list(&allowed["users"], 100, "allowed mentions")?;
    let pinged = mentions(&content).filter(|id| allowed.contains(&id.to_string().into()));
    Ok(Message {
        pinged: pinged.collect::<BTreeSet<_>>().into_iter().collect(),
        files: described(files, &body["attachments"])?,
        buttons: buttons(&body["components"])?,
        nonce: Some(text(&body["nonce"], 0, 25, "the nonce")?).filter(|nonce| !nonce.is_empty()),
        content,
        embeds,
        ..Message::default()
    })
}

fn described(files: &[Upload], attachments: &Value) -> Checked<Vec<Upload>> {
    let attachments = list(attachments, 10, "files")?;
    require(attachments.len() == files.len(), "one attachment for each file")?;
    let describe = |(index, (file, about)): (usize, (&Upload, &Value))| {
        require(about["id"] == index && file.bytes.len() <= FILE_BYTES, "a file's id and size")?;
        Ok(Upload { alt_text: text(&about["description"], 0, 1024, "alt text")?, ..file.clone() })
    };
    files.iter().zip(attachments).enumerate().map(describe).collect()
}

fn buttons(components: &Value) -> Checked<Vec<(String, String)>> {
    let mut buttons: Vec<(String, String)> = Vec::new();
    for row in list(components, 5, "rows")? {
        for button in list(&row["components"], 5, "buttons in a row")? {
            let id = text(&button["custom_id"], 1, 100, "a button's id")?;
            require(buttons.iter().all(|(_, other)| *other != id), "two buttons with one id")?;
            buttons.push((text(&button["label"], 1, 80, "a label")?, id));
        }
    }
    Ok(buttons)
}

/// Gives its name and how long it stays listed.
pub fn thread(body: &Value) -> Checked<(String, u64)> {
    let minutes = body["auto_archive_duration"].as_u64().unwrap_or(4320);
    require([60, 1440, 4320, 10_080].contains(&minutes), "the time until a thread is archived")?;
    Ok((text(&body["name"], 1, 100, "a thread's name")?, minutes))
}

pub fn commands(body: &Value) -> Checked<Vec<Value>> {
    let commands = list(body, 100, "commands")?;
    named(commands)?;
    for command in commands {
        let options = list(&command["options"], 25, "options")?;
        named(options)?;
        require(options.is_sorted_by_key(|option| option["required"] != true), "required first")?;
        for option in options {
            list(&option["choices"], 25, "choices")?;
        }
    }
    Ok(commands.to_vec())
}

fn named(items: &[Value]) -> Checked {
    let mut names = BTreeSet::new();
    for item in items {
        let name = text(&item["name"], 1, 32, "a name")?;
        text(&item["description"], 1, 100, &format!("the description of {name}"))?;
        let plain = name.chars().all(|c| c.is_lowercase() || c.is_numeric() || "-_".contains(c));
        require(plain && names.insert(name), "names that are unique and in lower case")?;
    }
    Ok(())
}
