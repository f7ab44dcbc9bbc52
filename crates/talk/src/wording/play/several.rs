//! One private message about several games: a receipt for moves, or a reminder.

use super::repetition;
use crate::wording::phrases::{deadline_of, example_point, game_title, own, round_name, thread};
use crate::wording::{Kind, Message, Private, Text, text};
use game::{Game, GameId, PersonId, Table};
use rules::Move;

/// What became of each of the moves in one message.
#[derive(Default)]
pub struct Receipt {
    text: Text,
    has_accepted: bool,
    has_refused: bool,
}

impl Receipt {
    /// `answers` are what the move would have got alone.
    pub fn add_move(
        &mut self,
        game: &Game,
        mover: PersonId,
        (round, play): (u32, Move),
        answers: Vec<Private>,
    ) {
        if let Some(other) = answers.into_iter().find(|it| it.message.kind != Kind::Accepted) {
            return self.add_refusal(None, other.message);
        }
        let (table, when) = (game.table(), round_name(game.table(), round));
        self.text.line(text!("- Game {game}, {when}: **{play}**.", game = table.id, when, play));
        self.text.add(match table.own_seat(mover) {
            Some(seat) if table.settings.rules.has_secret_moves() => {
                repetition::caution(table, play, table.caution(seat, play))
            }
            _ => Some(text!("It is played, in {place}.", place = thread(table.id))),
        });
        self.has_accepted = true;
    }

    pub fn add_refusal(&mut self, game: Option<GameId>, why: Message) {
        let game = game.map(|game| text!("Game {game}: ", game));
        self.text.line(text!("- **Not taken.** {game}{why}", game, why = why.text));
        self.has_refused = true;
    }

    pub fn add_held(&mut self, game: GameId) {
        self.text
            .line(text!("- Game {game} is between rounds, so I'll answer for it shortly.", game));
    }

    pub fn is_all_held(&self) -> bool {
        !self.has_accepted && !self.has_refused
    }

    pub fn addressed_to(self, reader: PersonId) -> Private {
        let mut text = text!("Your moves:");
        text.line(self.text);
        Private::new(
            reader,
            Message::new(if self.has_accepted { Kind::Accepted } else { Kind::Refused }, text),
        )
    }
}

/// Rewords a reminder to move, so that it is for all of `tables`.
pub fn remind_of_all(reminder: &mut Private, tables: &[&Table]) {
    let mut text = text!("You haven't moved yet in {count} games:", count = tables.len());
    for table in tables {
        let state = deadline_of(table, round_name(table, table.round_number()));
        text.line(text!(
            "- {title} in {place}: {state}",
            title = game_title(table),
            place = thread(table.id),
            state
        ));
    }
    let example =
        tables.iter().take(2).map(|it| format!("#{} {}", it.id, example_point(it.settings.size)));
    let example = own(Vec::from_iter(example).join(" "));
    text.line(text!("One message can have them all, as in `{example}`.", example));
    reminder.message.text = text;
}
