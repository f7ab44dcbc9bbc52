//! The words that the live board gets from the arbiter.

use crate::command::Touch;
use crate::wording::looking::own_games::waits_for;
use crate::wording::phrases::{
    deadline_of, game_title, how_to_sub, mover, round_name, standstill_reasons, tallies,
    vote_button, vote_command,
};
use crate::wording::play::{consent, repetition};
use crate::wording::question::OwnGame;
use crate::wording::{Text, Tone, text};
use game::{Ballot, Hold, Motion, PersonId, Serial, Stage, Table};
use rules::Move;

/// The open votes, and why the clock stands still if it does. Anyone may read this.
pub fn notes(table: &Table) -> Text {
    let is_unusual = table.is_under_way() && (table.deadline().is_none() || table.is_idle());
    let open = if table.round().is_some() { "The round" } else { "Counting" };
    let mut text = Text::default();
    text.line((is_unusual && !table.settings.practice).then(|| deadline_of(table, open)));
    text.line(waiting_clock(table));
    text.line(consent::awaited(table));
    text.line(tallies(table));
    text
}

/// The deadline is the other side's clock.
fn waiting_clock(table: &Table) -> Option<Text> {
    let side = table.to_move().filter(|_| !table.settings.practice)?.team().other();
    let saved = table.time_saved(side, table.as_of)?;
    Some(text!("{side} has {saved} on the clock.", side, saved))
}

/// What one person can do in a game, for their own browser alone.
pub struct Choices {
    pub standing: Option<Move>,
    /// Warnings about the standing move, and about seats that wait for them as a substitute.
    pub caution: Option<Text>,
    pub why_no_move: Option<Text>,
    pub may_mark: bool,
    pub votes: Vec<VoteChoice>,
}

pub struct VoteChoice {
    pub label: String,
    pub line: &'static str,
    pub question: Serial,
    /// The page asks before it sends this.
    pub is_grave: bool,
}

pub fn choices(game: OwnGame<'_>) -> Choices {
    let OwnGame { table, person, standing, .. } = game;
    let is_player = table.team_of(person).is_some() && table.is_under_way();
    let mut caution = Text::default();
    if let Some((seat, play)) = table.own_seat(person).zip(standing) {
        caution.line(repetition::caution(table, play, table.caution(seat, play)));
    }
    for seat in table.covered_by(person).into_iter().filter(|_| table.cut_off().is_some()) {
        caution.line(text!(
            "You also play {seat}, in the chat. {how}",
            seat,
            how = how_to_sub(table, seat)
        ));
    }
    // A button must keep its place, however its ballot is renewed.
    let mut ballots = Vec::from_iter(table.ballots().iter().filter(|_| is_player));
    ballots.sort_by_key(|it| (it.motion != Motion::Accept, it.motion != Motion::Continue));
    Choices {
        standing,
        caution: (!caution.0.is_empty()).then_some(caution),
        why_no_move: why_no_move(&game),
        may_mark: is_player && table.stage() == Stage::Counting,
        votes: ballots.into_iter().flat_map(|ballot| votes_on(table, ballot, person)).collect(),
    }
}

/// It is `None` where the page can tell by itself, from the game's stage.
fn why_no_move(game: &OwnGame<'_>) -> Option<Text> {
    let (table, person) = (game.table, game.person);
    table.round()?;
    if table.team_of(person).is_none() {
        return Some(text!("You have no seat in this game."));
    }
    match table.to_move() {
        Some(_) if table.clock.held_until(Hold::Pause).is_some() => Some(text!(
            "No move can be made while the clock stands still {reasons}.",
            reasons = standstill_reasons(table)
        )),
        Some(seat) if table.seats_of(person).contains(&seat) => None,
        Some(seat) => Some(text!("It is {side}'s turn, and not yours.", side = mover(seat))),
        None if game.takes_their_move() => None,
        None => game.locked().or(Some(text!("A substitute moves in the thread, with `!sub`."))),
    }
}

fn votes_on(table: &Table, ballot: &Ballot, person: PersonId) -> Vec<VoteChoice> {
    let Ballot { motion, question, .. } = *ballot;
    let choice =
        |label: &str, line| VoteChoice { label: label.to_owned(), line, question, is_grave: false };
    if ballot.voters.contains_key(&person) {
        let label = format!("Take back my vote to {}", vote_command(motion));
        return vec![choice(&label, "unvote")];
    }
    let has_a_say = table.electorate(motion).contains(&person)
        || matches!(motion, Motion::Continue | Motion::Respite(_) | Motion::Set);
    let Some(button) = vote_button(table, motion).filter(|_| has_a_say) else { return Vec::new() };
    let is_grave = button.tone == Tone::Grave || motion == Motion::Tie;
    let mut votes = vec![VoteChoice { is_grave, ..choice(&button.label, vote_command(motion)) }];
    if motion.is_proposal() && !ballot.against.contains(&person) {
        votes.push(choice("Disagree", "disagree"));
    }
    votes
}

/// "Game 3 waits for your move", if it needs anything.
pub fn need(game: &OwnGame<'_>) -> Option<Text> {
    let title = game_title(game.table);
    waits_for(game).map(|what| text!("{title} waits for {what}", title, what))
}

pub fn out_of_date(table: &Table, touch: Touch) -> Text {
    let (then, game) = (round_name(table, touch.round), table.id);
    let mut text = match touch.round == table.round_number() {
        true => text!("The stones of game {game} have been changed since that board.", game),
        false => text!(
            "That board showed {then}, and game {game} is at {now}.",
            then,
            game,
            now = round_name(table, table.round_number())
        ),
    };
    text.add("Nothing has changed. Look at the board again first.");
    text
}

/// Heads the refusal of a held touch, which goes to the chat, as its browser may be gone.
pub fn not_taken_after_all() -> Text {
    text!("I couldn't take what you sent from the live board.")
}

pub fn not_offered() -> Text {
    text!("The live board takes a move, a mark or a vote. Send anything else in the chat.")
}

pub fn too_many_posts() -> Text {
    text!(
        "That could lead to one more post, and this forum allows me only so many. Try again in a quarter of an hour, or send it in the chat."
    )
}
