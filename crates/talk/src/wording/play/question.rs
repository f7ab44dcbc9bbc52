//! Asking what someone meant, and reminding them what stands. All of it is for one reader.

use crate::wording::looking::look::MOST_LINES;
use crate::wording::phrases::{
    button, deadline_of, either, picture, quote, round_name, scene, some,
};
use crate::wording::{Button, Kind, Message, Private, Text, Tone, text};
use draw::{Overlay, Scene, Window};
use game::{Game, GameId, Intent, OpenQuestion, PersonId, Stage, Table};
use rules::Move;

/// A game as one person may see it.
#[derive(Clone, Copy)]
pub struct OwnGame<'a> {
    pub table: &'a Table,
    pub(crate) person: PersonId,
    pub(crate) standing: Option<Move>,
    pub(crate) question: Option<OpenQuestion>,
}

impl OwnGame<'_> {
    pub fn of(game: &Game, person: PersonId) -> OwnGame<'_> {
        let (standing, question) = (game.standing_move(person), game.question_for(person));
        OwnGame { table: game.table(), person, standing, question }
    }

    /// Whether the person can make a secret move in this game.
    pub(crate) fn takes_their_move(&self) -> bool {
        let table = self.table;
        table.settings.rules.has_secret_moves()
            && table.round().is_some()
            && table.own_seat(self.person).is_some()
            && self.locked().is_none()
    }

    /// Says what a substitute locked for the person's seat in this round, before they took it.
    pub(crate) fn locked(&self) -> Option<Text> {
        let play = self.table.lock(self.table.own_seat(self.person)?)?.play;
        Some(text!("**{play}** is locked for your seat in this round.", play))
    }
}

/// Asks the question that is open in some of `games`, which are all the reader's games. `dropped`
/// are the games whose earlier question this one ends.
pub fn ask(reader: PersonId, games: &[OwnGame<'_>], dropped: &[GameId]) -> Option<Private> {
    let asked = Vec::from_iter(games.iter().copied().filter(|it| it.question.is_some()));
    let (game, question) = asked.iter().find_map(|it| Some((it, it.question?)))?;
    let (mut message, concerned) = match question.which_game {
        true => (which_game(&asked, question), games),
        false => (did_you_mean(game, question, games.len() > 1), &asked[..]),
    };
    message.text.line(standing(concerned));
    for &game in dropped {
        message.text.line(text!(
            "That ends my question about game {game}, where nothing has changed.",
            game
        ));
    }
    Some(Private::new(reader, message))
}

fn did_you_mean(game: &OwnGame<'_>, question: OpenQuestion, has_others: bool) -> Message {
    let (table, meant) = (game.table, meaning(question.intent, game.standing));
    let mut text = match has_others {
        true => text!("Did you mean {meant}, in game {game}?", meant, game = table.id),
        false => text!("Did you mean {meant}?", meant),
    };
    text.add(text!("Say `>yes` or `>no`."));
    text.add(
        table.settings.rules.takes_turns().then_some("A move in this game can't be taken back."),
    );
    let mut message = Message::new(Kind::Refused, text).with_buttons(yes_or_no(table, question));
    if let Intent::Move(Move::Play(point)) = question.intent {
        let scene = scene(table, &format!("is it {point}?"), Overlay::Point(point));
        let window = Window::on_large_board(table.settings.size, point);
        message =
            message.with(picture(table, "question", Scene { seats: Vec::new(), window, ..scene }));
    }
    message
}

fn yes_or_no(table: &Table, question: OpenQuestion) -> [Button; 2] {
    [("yes", "Yes", Tone::Inviting), ("no", "No", Tone::Neutral)]
        .map(|(line, label, tone)| button(table, question.number(), line, label, tone))
}

fn which_game(games: &[OwnGame<'_>], question: OpenQuestion) -> Message {
    let choices = either(games.iter().map(|it| {
        let mut choice = text!("`>#{game}`", game = it.table.id);
        choice.add(it.table.settings.name.as_deref().map(quote));
        choice
    }));
    let text = match question.intent {
        Intent::Move(play) => text!("Which game is **{play}** for? Say {choices}.", play, choices),
        Intent::Withdraw => {
            text!("Which game do you withdraw your move in? Say {choices}.", choices)
        }
    };
    let press = |it: &OwnGame<'_>| {
        button(it.table, question.number(), "yes", &format!("Game {}", it.table.id), Tone::Neutral)
    };
    Message::new(Kind::Refused, text).with_buttons(games.iter().map(press))
}

/// What follows "Did you mean".
fn meaning(intent: Intent, standing: Option<Move>) -> Text {
    match (intent, standing) {
        (Intent::Withdraw, None) => text!("to **withdraw**"),
        (Intent::Withdraw, old) => text!("to **withdraw** {old}", old),
        (Intent::Move(Move::Pass), Some(old @ Move::Play(_))) => {
            text!("to **pass**, in place of {old}", old)
        }
        (Intent::Move(Move::Pass), _) => text!("to **pass**"),
        (Intent::Move(play), Some(old)) if old != play => {
            text!("**{play}**, in place of {old}", play, old)
        }
        (Intent::Move(play), _) => text!("**{play}**", play),
    }
}

/// For someone who has left a question unanswered.
pub(crate) fn reminder(game: OwnGame<'_>) -> Message {
    let table = game.table;
    let mut text = text!("Game {game}:", game = table.id);
    text.add(still_open(&[game]));
    text.line(standing(&[game]));
    text.add(deadline_of(
        table,
        if table.settings.rules.takes_turns() { "Your turn" } else { "The round" },
    ));
    let buttons = game.question.into_iter().flat_map(|it| yes_or_no(table, it));
    Message::new(Kind::Reminder, text).with_buttons(buttons)
}

pub(crate) fn still_open(games: &[OwnGame<'_>]) -> Option<Text> {
    let (game, question) = games.iter().find_map(|it| Some((it, it.question?)))?;
    let (meant, id) = (meaning(question.intent, game.standing), game.table.id);
    Some(match question.which_game {
        true => text!(
            "I still need to know in which game you meant {meant}. Say its number, such as `>#{id}`, or `>no`.",
            meant = meaning(question.intent, None),
            id
        ),
        false => text!("I still need to know: did you mean {meant}? Say `>yes` or `>no`.", meant),
    })
}

/// Adds to a message what still counts in each of someone's games, and any open question.
pub fn with_standing(reader: PersonId, mut message: Message, games: &[OwnGame<'_>]) -> Private {
    message.text.line(standing(games));
    message.text.line(still_open(games));
    Private::new(reader, message)
}

/// Adds what is still needed from someone who says "ok" or "thanks", and may think they are done.
pub fn with_loose_ends(reader: PersonId, mut message: Message, games: &[OwnGame<'_>]) -> Private {
    let owes_a_move = games.iter().any(|it| it.takes_their_move() && it.standing.is_none());
    if games.iter().any(|it| it.question.is_some()) {
        message.text = standing(games);
    } else if owes_a_move {
        message.text.line(standing(games));
    }
    message.text.line(still_open(games));
    for OwnGame { table, .. } in games {
        let has_a_vote =
            table.stage() == Stage::Counting && table.active_people().contains(&reader);
        if has_a_vote && !table.has_voted_on_count(reader) {
            message.text.line(text!(
                "Game {game} still needs your vote: `!accept` or `!continue`.",
                game = table.id
            ));
        }
    }
    Private::new(reader, message)
}

fn standing(games: &[OwnGame<'_>]) -> Text {
    let has_locked = games.iter().any(|it| it.locked().is_some());
    let mut games: Vec<_> = games.iter().filter(|it| it.takes_their_move()).collect();
    // If the list is cut short, the games with no move are the ones left out.
    if games.len() > MOST_LINES {
        games.sort_by_key(|it| it.standing.is_none());
    }
    let place = |table: &Table| (table.id, round_name(table, table.round_number()));
    match games[..] {
        [] => Text::default(),
        [only] => {
            let (game, round) = place(only.table);
            match only.standing {
                Some(play) => text!(
                    "Your move is still **{play}** in game {game}, {round}.",
                    play,
                    game,
                    round
                ),
                None => text!("You have no move yet in game {game}, {round}.", game, round),
            }
        }
        _ if !has_locked && games.iter().all(|it| it.standing.is_none()) => {
            text!("You have no move yet in any of your games.")
        }
        _ => {
            let all = games.iter().map(|it| match (it.standing, place(it.table)) {
                (Some(play), (game, round)) => {
                    text!("**{play}** in game {game} ({round})", play, game, round)
                }
                (None, (game, round)) => text!("none yet in game {game} ({round})", game, round),
            });
            text!("Your moves are still: {all}.", all = some(all, MOST_LINES))
        }
    }
}

pub fn dismissed() -> Message {
    Message::new(Kind::Info, text!("All right, nothing has changed."))
}

pub fn nothing_asked() -> Text {
    text!(
        "I have no question open for you, so nothing has changed. A question ends with its round, or with your next move."
    )
}

pub fn answered_too_late() -> Text {
    text!("That came too late: the round had closed, and my question with it.")
}

pub fn answer_in_private() -> Text {
    text!(
        "`yes` and `no` answer a question that I asked in private, so they count only there. To vote for a proposal, say `!agree`."
    )
}
