//! The form and the suggestions that Discord shows while someone is still writing.

use serde_json::{Value, json};
use serenity::all::{
    AutocompleteChoice, ChannelId, CreateActionRow, CreateAutocompleteResponse, CreateInputText,
    CreateInteractionResponse, CreateModal, InputTextStyle,
};

use crate::platform::discord::Discord;
use crate::platform::discord::reading::wire::Interaction;
use crate::platform::discord::writing::layout::clipped;
use crate::service::{Arbiter, Suggestion, Typing};
use game::GameId;
use talk::command::{CommandKind, Hint, MoveForm};
use talk::identity::User;
use talk::wording::form::{FormWords, words_of};

const MOST_CHOICES: usize = 25;
const CHOICE_CHARS: usize = 100;
const TITLE_CHARS: usize = 45;
const MOVE_CHARS: u16 = 100;

impl Discord {
    pub(in crate::platform::discord) async fn open_form(
        &self,
        interaction: &Interaction,
        form: MoveForm,
    ) {
        let FormWords { title, label, example } = words_of(form);
        let field = CreateInputText::new(InputTextStyle::Short, label, "move");
        let field = field.placeholder(example).max_length(MOVE_CHARS);
        let modal = CreateModal::new(form.id(), clipped(&title, TITLE_CHARS));
        let modal = modal.components(vec![CreateActionRow::InputText(field)]);
        self.prompt(interaction, CreateInteractionResponse::Modal(modal)).await;
    }

    pub(in crate::platform::discord) async fn suggest(
        &self,
        channel: ChannelId,
        interaction: &Interaction,
        arbiter: &Arbiter,
    ) {
        let choices = self.choices(channel, interaction, arbiter).await.unwrap_or_default();
        let response = CreateAutocompleteResponse::new().set_choices(choices);
        self.prompt(interaction, CreateInteractionResponse::Autocomplete(response)).await;
    }

    async fn choices(
        &self,
        channel: ChannelId,
        interaction: &Interaction,
        arbiter: &Arbiter,
    ) -> Option<Vec<AutocompleteChoice>> {
        let (fields, spec) =
            (&interaction.data.options, CommandKind::named(&interaction.data.name)?.spec());
        let hint_of = |field: &str| spec.params.iter().find(|param| param.name == field)?.hint;
        let focused = fields.iter().find(|field| field.focused)?;
        let (hint, typed) = (hint_of(&focused.name)?, focused.text().unwrap_or_default());
        if typed.len() > CHOICE_CHARS {
            return None;
        }
        let game = fields.iter().find(|field| hint_of(&field.name) == Some(Hint::Games));
        let typing = Typing {
            author: User::from(interaction.author()?).id,
            place: self.place_of(channel, interaction).await,
            hint,
            typed: &typed,
            game: game.and_then(|field| field.text()?.parse().ok()).map(GameId),
            most: MOST_CHOICES,
        };
        let suggestions = arbiter.suggest(&typing).await;
        let suggestions =
            suggestions.inspect_err(|error| tracing::warn!("can't suggest: {error}")).ok()?;
        let choice = |Suggestion { label, value }: Suggestion| {
            let value: Value = match hint {
                Hint::Games => json!(value.parse::<i64>().ok()?),
                _ if value.len() > CHOICE_CHARS => return None,
                _ => json!(value),
            };
            Some(AutocompleteChoice::new(clipped(&label, CHOICE_CHARS), value))
        };
        Some(suggestions.into_iter().filter_map(choice).collect())
    }

    /// There is no time to retry. Discord tells the user that it failed, and they can ask again.
    async fn prompt(&self, interaction: &Interaction, response: CreateInteractionResponse) {
        if let Err(failure) =
            self.rest.respond(interaction.id, &interaction.token, json!(response)).await
        {
            tracing::warn!("can't show a form or suggestions: {failure}");
        }
    }
}
