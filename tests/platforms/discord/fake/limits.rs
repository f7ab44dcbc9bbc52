//! The limits that Discord documents for what a bot sends. An error names the one that is broken.

use std::collections::BTreeSet;

use base64::Engine;
use serde_json::Value;

use super::Message;
use super::interactions::Form;
use super::world::{Menu, Upload, mentions};

pub const REQUEST_BYTES: usize = 25 << 20;
const FILE_BYTES: usize = 10 << 20;
const MENU: u8 = 3;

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
    let roles = list(&allowed["roles"], 100, "allowed roles")?.iter().filter_map(Value::as_str);
    let roles = roles.filter(|role| content.contains(&format!("<@&{role}>")));
    let allowed = list(&allowed["users"], 100, "allowed mentions")?;
    let pinged = mentions(&content).filter(|id| allowed.contains(&id.to_string().into()));
    Ok(Message {
        pinged: pinged.collect::<BTreeSet<_>>().into_iter().collect(),
        pinged_roles: roles.map(|role| role.parse().unwrap()).collect(),
        menu: menu(&body["components"])?,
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
        require(
            about["id"].as_str() == Some(&index.to_string()) && file.bytes.len() <= FILE_BYTES,
            "a file's id and size",
        )?;
        Ok(Upload { alt_text: text(&about["description"], 0, 1024, "alt text")?, ..file.clone() })
    };
    files.iter().zip(attachments).enumerate().map(describe).collect()
}

fn buttons(components: &Value) -> Checked<Vec<(String, String)>> {
    let mut buttons: Vec<(String, String)> = Vec::new();
    for row in list(components, 5, "rows")? {
        let row = list(&row["components"], 5, "buttons in a row")?;
        require(row.len() == 1 || row.iter().all(|it| it["type"] != MENU), "a menu with company")?;
        for button in row.iter().filter(|it| it["type"] != MENU) {
            let id = text(&button["custom_id"], 1, 100, "a button's id")?;
            require(buttons.iter().all(|(_, other)| *other != id), "two buttons with one id")?;
            buttons.push((text(&button["label"], 1, 80, "a label")?, id));
        }
    }
    Ok(buttons)
}

/// The menu's id, and each option's label and value.
fn menu(components: &Value) -> Checked<Option<Menu>> {
    let rows = list(components, 5, "rows")?.iter();
    let Some(menu) = rows.map(|row| &row["components"][0]).find(|it| it["type"] == MENU) else {
        return Ok(None);
    };
    let option = |it: &Value| {
        Ok((text(&it["label"], 1, 100, "an option")?, text(&it["value"], 1, 100, "a value")?))
    };
    let options = list(&menu["options"], 25, "options")?.iter().map(option);
    let options = options.collect::<Checked<Vec<_>>>()?;
    require(!options.is_empty(), "an empty menu")?;
    Ok(Some(Menu { id: text(&menu["custom_id"], 1, 100, "a menu's id")?, options }))
}

pub fn form(data: &Value) -> Checked<Form> {
    let [row] = list(&data["components"], 5, "fields")? else { return Err("one field".into()) };
    let field = &row["components"][0];
    text(&field["label"], 1, 45, "a field's label")?;
    text(&field["placeholder"], 0, 100, "a placeholder")?;
    Ok(Form {
        id: text(&data["custom_id"], 1, 100, "a form's id")?,
        title: text(&data["title"], 1, 45, "a form's title")?,
        field: text(&field["custom_id"], 1, 100, "a field's id")?,
    })
}

/// Each as its name and its value, which must be of the field's type.
pub fn suggestions(data: &Value, is_number: bool) -> Checked<Vec<(String, String)>> {
    require(data["choices"].is_array(), "a list of choices")?;
    let choice = |it: &Value| {
        let value = match it["value"].as_i64() {
            Some(number) if is_number => number.to_string(),
            _ if is_number => return Err("a choice that is no number".to_owned()),
            _ => text(&it["value"], 1, 100, "a choice's value")?,
        };
        Ok((text(&it["name"], 1, 100, "a choice")?, value))
    };
    list(&data["choices"], 25, "choices")?.iter().map(choice).collect()
}

/// Gives its name and its PNG.
pub fn emoji(body: &Value) -> Checked<(String, Vec<u8>)> {
    let name = text(&body["name"], 2, 32, "an emoji's name")?;
    require(name.chars().all(|c| c.is_ascii_alphanumeric() || c == '_'), "an emoji's name")?;
    let encoded = body["image"].as_str().and_then(|it| it.strip_prefix("data:image/png;base64,"));
    let picture = encoded.and_then(|it| base64::prelude::BASE64_STANDARD.decode(it).ok());
    Ok((name, picture.filter(|it| it.len() <= 256 << 10).ok_or("an emoji's picture")?))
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
            let choices = list(&option["choices"], 25, "choices")?;
            require(
                choices.is_empty() || option["autocomplete"] != true,
                "choices and autocomplete",
            )?;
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
