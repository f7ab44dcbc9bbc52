//! The list of commands as slash commands, and back.

use serde_json::{Value, json};
use serenity::all::{CommandOptionType, CreateCommand, CreateCommandOption, InteractionContext};

use super::wire::Form;
use crate::command::{COMMANDS, CommandKind, CommandSpec, Group, Param, ParamKind};

pub fn definitions() -> Value {
    json!(COMMANDS.iter().map(command).collect::<Vec<_>>())
}

/// No command is hidden by permission, as Discord can't know the configured moderator roles.
fn command(spec: &CommandSpec) -> CreateCommand {
    let mut contexts = vec![InteractionContext::Guild];
    if spec.group != Group::Moderating {
        contexts.push(InteractionContext::BotDm);
    }
    CreateCommand::new(spec.name)
        .description(spec.summary)
        .contexts(contexts)
        .set_options(spec.params.iter().map(option).collect())
}

fn option(param: &Param) -> CreateCommandOption {
    let of =
        |kind| CreateCommandOption::new(kind, param.name, param.about).required(param.required);
    match param.kind {
        ParamKind::Text => of(CommandOptionType::String),
        ParamKind::Number => of(CommandOptionType::Integer).min_int_value(1),
        ParamKind::OneOf(choices) => {
            let offer = |option: CreateCommandOption, &word| option.add_string_choice(word, word);
            choices.iter().fold(of(CommandOptionType::String), offer)
        }
        ParamKind::Person => of(CommandOptionType::User),
        ParamKind::File => of(CommandOptionType::Attachment),
    }
}

/// The line that the user would have typed. An unknown command is left for the arbiter to refuse.
pub fn typed(form: &Form) -> String {
    let value_of = |param: &Param| {
        let value = match &form.options.iter().find(|field| field.name == param.name)?.value {
            Value::String(text) => text.clone(),
            Value::Number(number) => number.to_string(),
            _ => return None,
        };
        match param.kind {
            ParamKind::Text | ParamKind::Number | ParamKind::OneOf(_) => Some(value),
            ParamKind::Person => Some(format!("<@{value}>")),
            ParamKind::File => None,
        }
    };
    CommandKind::named(&form.name).map_or_else(|| form.name.clone(), |it| it.spec().line(value_of))
}

/// A typed command as the slash command that does the same.
pub fn shown(line: &str) -> String {
    let numbered = line.strip_prefix('#').and_then(|line| line.split_once(' '));
    let (game, line) = numbered.map_or((None, line), |(game, line)| (Some(game), line));
    let (name, rest) = line.split_once(' ').unwrap_or((line, ""));
    let slash = match CommandKind::named(name).map(|kind| kind.spec().params.first()) {
        None => format!("/move {line}"),
        // Discord fills in a required field by itself, but an optional one has to be named.
        Some(Some(first))
            if !first.required && !rest.is_empty() && !rest.starts_with(['#', '[']) =>
        {
            format!("/{name} {}:{rest}", first.name)
        }
        Some(_) => format!("/{line}"),
    };
    game.map_or_else(|| slash.clone(), |game| format!("{slash} game:{game}"))
}
