//! What a private message probably means, when it is neither a command nor plainly a move.
//!
//! A guess here changes no move: it leads only to an answer, or to a question. So this reader is as
//! loose as it can be, where [`super::certain`] is as strict.

mod mentions;
mod pieces;
mod topics;

pub use topics::{Subject, Topic};

use super::words::filler::is_filler;
use super::words::{Words, is_listed, is_number, normalise};
use super::{Command, CommandKind, Problem, Request, parse};
use crate::identity::UserId;
use game::{GameId, Intent, Table};
use mentions::{Mention, Role, mentions, withdraws};
use pieces::{Clause, clauses};
use rules::{Colour, Move, PointError};

/// How many words and points are read. Real requests are shorter, and the limit bounds the work.
const MOST_PIECES: usize = 200;
/// Commands whose names also start ordinary questions, and ordinary sentences.
const QUERIES: &str =
    "status board score why rules help games log rating vacation reminders referee";
const VERBS: &str = "try continue accept agree resign tie pause extend join new answer amend";
const DECLINING: &str = "no nope nah not dont keep stay stays stick leave";
/// Words that a sentence has, and a command's arguments don't.
const SMALL_WORDS: &str = "i im me my we you it its that this the a of about on with to for in at \
    is are was were do does did didnt not so and but if out what how";

/// What a message seems to mean, from its words alone and without any game's state.
// No `Debug`: it may hold a secret move.
pub struct Impression {
    mentions: Vec<Mention>,
    /// "D4 or D5".
    offers_a_choice: bool,
    withdraws: bool,
    /// The message could take back a move, or only the message before: "never mind".
    pub is_vague: bool,
    /// The message would do as a "no" to a question.
    pub declines: bool,
    pub names_practice: bool,
    pub topic: Option<Topic>,
    /// A read-only command that the message would be if one typo were fixed.
    pub mistyped: Option<Command>,
    pub game: Option<GameId>,
    /// The message is a number and nothing else, which may answer "Which game?".
    pub number: Option<GameId>,
}

pub enum Likely {
    Intent(Intent),
    Several,
    BadPoint(PointError),
    /// The message speaks of the sender's standing move, and changes nothing about it.
    Standing,
    Nothing,
}

impl Impression {
    /// Returns `None` if the text is a command, or plainly a botched one, whose refusal says more.
    pub fn of(text: &str, parsed: &Request) -> Option<Impression> {
        let problem = parsed.command.as_ref().err()?;
        if *problem == Problem::TooLong {
            return None;
        }
        let text = normalise(text);
        let mut clauses = clauses(&text);
        if !is_talk(problem, &clauses) {
            return None;
        }
        let mut room = MOST_PIECES;
        clauses.retain_mut(|clause| {
            clause.pieces.truncate(room);
            room -= clause.pieces.len();
            !clause.pieces.is_empty()
        });
        let mut mentions = mentions(&clauses);
        let point = mentions.iter().find_map(|it| it.play.ok()?.point());
        // Text with no words is an emoji or punctuation.
        let is_sign = clauses.is_empty() && !text.trim().is_empty();
        let sign = if text.contains('?') { Topic::Commands } else { Topic::Nod };
        let topic = if is_sign { Some(sign) } else { topics::find(&clauses, point) };
        // A point that a question asks about isn't being played.
        mentions.retain(|it| !(topic.is_some() && only_asks(&clauses[it.clause])));
        let says =
            |wanted: &str| clauses.iter().flat_map(Clause::words).any(|it| is_listed(wanted, it));

        let game = Words::new(&text).first_game();
        let rest = clauses.iter().flat_map(Clause::words);
        let rest: Vec<&str> =
            rest.filter(|it| !is_filler(it) && !is_listed("in its number", it)).collect();
        let number = match rest[..] {
            [word] if is_number(word) && point.is_none() => word.parse().ok().map(GameId),
            _ => None,
        };
        let withdraws = clauses.iter().any(|it| withdraws(it) && !only_asks(it));
        Some(Impression {
            offers_a_choice: says("or either"),
            withdraws,
            names_practice: says("practice practise"),
            is_vague: !says("move stone withdraw") && mentions.is_empty(),
            declines: (says(DECLINING) || withdraws)
                && topic.is_none_or(|it| it == Topic::MyMove || !it.is_question())
                && !clauses.iter().any(|it| it.has_question_mark || only_asks(it)),
            mentions,
            topic,
            mistyped: mistyped(&text, problem),
            game,
            number,
        })
    }

    /// Whether the message could lead to a question about a move, in some game.
    pub fn may_be_a_move(&self) -> bool {
        self.withdraws || !self.mentions.is_empty()
    }

    /// The move that the message puts forward, if there is just one.
    pub fn only_move(&self) -> Option<Move> {
        let offered = self.mentions.iter().filter(|it| matches!(it.role, Role::Offered(_)));
        match Vec::from_iter(offered)[..] {
            [only] => only.play.ok(),
            _ => None,
        }
    }

    /// What the message would mean in one game, from someone whose move there is `standing`.
    pub fn in_game(&self, table: &Table, standing: Option<Move>) -> Likely {
        let is_standing = |it: &Mention| it.play.ok().is_some_and(|play| Some(play) == standing);
        let is_free = |it: &Mention| it.play.is_ok_and(|play| table.position.check(play).is_ok());
        let names_the_round =
            |it: &Mention| it.play == format!("R{}", table.round_number()).parse();
        let mut left: Vec<&Mention> = self.mentions.iter().collect();
        left.retain(|it| matches!(it.role, Role::Offered(_) | Role::Replaced) && !is_standing(it));
        // Each test narrows the choice, unless it would leave nothing.
        let tests: [&dyn Fn(&Mention) -> bool; 3] =
            [&is_free, &|it| it.role != Role::Replaced, &|it| !names_the_round(it)];
        for test in tests {
            if left.iter().any(|it| test(it)) {
                left.retain(|it| test(it));
            }
        }
        let weight = |it: &Mention| if let Role::Offered(weight) = it.role { weight } else { 0 };
        let heaviest = left.iter().map(|it| weight(it)).max();
        left.retain(|it| self.offers_a_choice || Some(weight(it)) == heaviest);

        let drops_it =
            |it: &Mention| is_standing(it) && matches!(it.role, Role::TakenBack | Role::Denied);
        match left.first() {
            Some(first) if left.iter().any(|it| it.play != first.play) => Likely::Several,
            Some(first) if !is_free(first) && self.topic.is_some_and(Topic::is_question) => {
                Likely::Nothing
            }
            Some(first) => {
                first.play.map_or_else(Likely::BadPoint, |it| Likely::Intent(Intent::Move(it)))
            }
            None if self.withdraws || self.mentions.iter().any(drops_it) => {
                Likely::Intent(Intent::Withdraw)
            }
            None if self.mentions.iter().any(is_standing) => Likely::Standing,
            None => Likely::Nothing,
        }
    }
}

/// Whether a message that is no command is better read as talk than refused.
fn is_talk(problem: &Problem, clauses: &[Clause]) -> bool {
    let mut words = clauses.iter().flat_map(Clause::words).skip(1);
    let is_sentence = words.clone().any(|word| is_listed(SMALL_WORDS, word));
    let is_argument =
        |word: &str| word.contains(char::is_numeric) || word.parse::<Colour>().is_ok();
    let has_point = clauses.iter().flat_map(|it| &it.pieces).any(|it| it.word().is_empty());
    match *problem {
        Problem::Usage { command, .. } | Problem::Extra { command, .. } => {
            command == CommandKind::Move
                || command.spec().may_open_a_move
                || is_listed(QUERIES, command.name()) && !has_point && !words.any(is_argument)
                || is_sentence
                    && (is_listed(QUERIES, command.name()) || is_listed(VERBS, command.name()))
        }
        Problem::BadDate => has_point,
        Problem::Unknown { .. } | Problem::Move(_) | Problem::Empty => true,
        _ => false,
    }
}

fn mistyped(text: &str, problem: &Problem) -> Option<Command> {
    let Problem::Unknown { like: Some(like) } = problem else { return None };
    let rest = text.trim().split_once(' ').map_or("", |(_, rest)| rest);
    let command = parse(&format!("{} {rest}", like.name()), &UserId(String::new())).command.ok()?;
    (!command.does_something()).then_some(command)
}

/// Whether a clause asks for a fact. "Can I play D4?" and "what about D4" ask for more.
fn only_asks(clause: &Clause) -> bool {
    match clause.opening()[..] {
        ["what" | "how", "about" | "bout", ..] | ["why", "not" | "dont", ..] => false,
        ["is" | "was" | "are" | "would" | "will", ref rest @ ..] => {
            rest.len() > 1
                && !rest
                    .iter()
                    .any(|word| is_listed("ok okay fine alright possible you late", word))
        }
        ["show" | "zoom" | "board" | "explain" | "did" | "does" | "has", ..] => true,
        ["do" | "have", "you", ..] => true,
        ["can" | "could", ref rest @ ..] => {
            rest.iter().any(|word| is_listed("show see explain tell zoom", word))
        }
        [first, ..] => topics::is_question_word(first),
        [] => false,
    }
}
