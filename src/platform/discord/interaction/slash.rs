//! The list of commands as slash commands, and back.

use serde_json::{Value, json};
use serenity::all::{
    CommandOptionType, CreateCommand, CreateCommandOption, InstallationContext, InteractionContext,
};

use crate::platform::discord::reading::wire::{Data, Field};
use talk::command::{COMMANDS, CommandKind, CommandSpec, Group, Param, ParamKind};

pub fn definitions() -> Value {
    json!(COMMANDS.iter().map(command).collect::<Vec<_>>())
}

/// The name of the command that holds a field of [`definitions`] that Discord has refused.
pub fn command_at(field: &str) -> Option<&'static str> {
    Some(COMMANDS.get(field.split(['.', ' ']).next()?.parse::<usize>().ok()?)?.name)
}

/// No command is hidden by permission, as Discord can't know the configured moderator roles.
fn command(spec: &CommandSpec) -> CreateCommand {
    let mut contexts = vec![InteractionContext::Guild];
    if spec.group != Group::Moderating {
        contexts.push(InteractionContext::BotDm);
    }
    CreateCommand::new(spec.name)
        .description(spec.summary)
        // If a user could install the bot, they could ask for games on servers where it can't post.
        .integration_types(vec![InstallationContext::Guild])
        .contexts(contexts)
        .set_options(spec.params.iter().map(option).collect())
}

fn option(param: &Param) -> CreateCommandOption {
    let of = |kind| {
        let option =
            CreateCommandOption::new(kind, param.name, param.about).required(param.required);
        option.set_autocomplete(param.hint.is_some())
    };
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

impl Field {
    pub fn text(&self) -> Option<String> {
        match &self.value {
            Value::String(text) => Some(text.clone()),
            Value::Number(number) => Some(number.to_string()),
            _ => None,
        }
    }
}

/// The line that the user would have typed. An unknown command is left for the arbiter to refuse.
pub fn typed(form: &Data) -> String {
    let value_of = |param: &Param| {
        let value = form.options.iter().find(|field| field.name == param.name)?.text()?;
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
    if let Some(game) = game { format!("{slash} game:{game}") } else { slash }
}
