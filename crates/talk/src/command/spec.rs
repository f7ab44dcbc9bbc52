//! What is declared of each command, and the fields that many commands share.

use super::arguments::Arguments;
use super::declared::{COMMANDS, CommandKind, KINDS};
use super::words::is_listed;
use super::{Command, Problem};
use crate::wording::Text;
use game::RuleSet;

/// One command's name, uses and parameters.
pub struct CommandSpec {
    pub name: &'static str,
    pub group: Group,
    /// What may follow the name, with the commonest first.
    pub examples: &'static [&'static str],
    /// At most 100 characters.
    pub summary: &'static str,
    /// In the order in which they are typed, with the required ones first.
    pub params: &'static [Param],
    /// Parses what follows the command's name.
    pub(super) read: fn(&mut Arguments<'_>) -> Result<Command, Problem>,
    /// Adds to what `help` says of the command.
    pub(crate) more_help: fn(&mut Text),
    /// Space-separated aliases, recognised at the start of a message.
    pub(super) other_names: &'static str,
    /// Space-separated words that may follow the command, and only spell out what it already means.
    pub(super) harmless_words: &'static str,
    /// Any remark that sets no condition may follow. Without this, only thanks and the like may.
    pub(super) takes_a_remark: bool,
    /// The command is hard to reverse, so it is never guessed at.
    pub is_destructive: bool,
    /// A sentence about one's move often starts with this command's name.
    pub(super) may_open_a_move: bool,
    /// When the command is given in public, everyone there sees the reply, and not only the sender.
    pub shared: bool,
}

/// Who a command is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Moves,
    /// `yes` and `no`. The question explains them, so `help` needn't.
    Answers,
    /// `learn` and `practice`.
    Alone,
    Seats,
    Ending,
    Looking,
    Moderating,
    Club,
    Personal,
}

/// One field of a command, for platforms that show a form.
#[derive(Debug)]
pub struct Param {
    pub name: &'static str,
    /// At most 100 characters.
    pub about: &'static str,
    pub required: bool,
    pub kind: ParamKind,
    /// Goes before the value in the typed command.
    pub prefix: &'static str,
    pub hint: Option<Hint>,
}

/// What to suggest while a field is being typed.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Hint {
    Games,
    FreeSeats,
    OwnSeats,
    HeldSeats,
    AllSeats,
    Views,
    Settings,
    Commands,
    Tournament,
}

#[derive(Debug, Clone, Copy)]
pub enum ParamKind {
    Text,
    Number,
    OneOf(&'static [&'static str]),
    /// Typed as a mention.
    Person,
    /// Comes as an attachment, and is not typed.
    File,
}

impl CommandKind {
    pub fn named(word: &str) -> Option<CommandKind> {
        KINDS.iter().copied().find(|kind| kind.name().eq_ignore_ascii_case(word))
    }

    /// The command that a word is one typo away from.
    pub(super) fn nearest(word: &str) -> Option<CommandKind> {
        let length = word.chars().count();
        let is_near =
            |name: &str| name.len().abs_diff(length) <= 1 && strsim::osa_distance(name, word) <= 1;
        let mut kinds = KINDS.iter().copied();
        // Too many words are one typo from a name of three letters, or from these, as "black" is.
        let is_distinct = |kind: CommandKind| {
            kind.name().len() > 3 && !is_listed("fill start away back", kind.name())
        };
        kinds.find(|&kind| word.len() > 2 && is_distinct(kind) && is_near(kind.name()))
    }

    pub(super) fn also_named(word: &str) -> Option<CommandKind> {
        KINDS.iter().copied().find(|kind| is_listed(kind.spec().other_names, word))
    }

    pub fn spec(self) -> &'static CommandSpec {
        &COMMANDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }
}

impl CommandSpec {
    pub(super) const USUAL: CommandSpec = CommandSpec {
        name: "",
        group: Group::Looking,
        examples: &[""],
        summary: "",
        params: &[],
        read: |it| Err(it.usage()),
        more_help: |_| {},
        other_names: "",
        harmless_words: "",
        takes_a_remark: false,
        is_destructive: false,
        may_open_a_move: false,
        shared: false,
    };

    pub fn takes_a_reason(&self) -> bool {
        self.params.iter().any(|param| param.prefix == REASON.prefix)
    }

    /// The typed command that a filled-in form stands for.
    pub fn line(&self, value_of: impl Fn(&Param) -> Option<String>) -> String {
        let typed = |param: &Param| Some(format!("{}{}", param.prefix, value_of(param)?));
        let (game, rest): (Vec<&Param>, _) =
            self.params.iter().partition(|param| param.prefix == GAME.prefix);
        let game = game.into_iter().filter_map(typed);
        let words = game.chain([self.name.to_owned()]).chain(rest.into_iter().filter_map(typed));
        words.collect::<Vec<_>>().join(" ")
    }
}

pub(super) const fn optional(name: &'static str, about: &'static str) -> Param {
    Param { name, about, required: false, kind: ParamKind::Text, prefix: "", hint: None }
}

pub(super) const fn required(name: &'static str, about: &'static str) -> Param {
    Param { required: true, ..optional(name, about) }
}

pub(super) const fn hinted(hint: Hint, param: Param) -> Param {
    Param { hint: Some(hint), ..param }
}

pub(super) const GAME: Param = Param {
    hint: Some(Hint::Games),
    kind: ParamKind::Number,
    prefix: "#",
    ..optional("game", "The game's number, if it isn't plain which you mean")
};
pub(super) const SEAT: Param = required("seat", "A seat, such as black-red");
pub(super) const POINTS: Param = required(
    "points",
    "The stones' points, such as C3 C4. For all that is joined to one: group C3",
);
pub(super) const REASON: Param =
    Param { prefix: "because ", ..optional("reason", "Why. It is announced and logged") };
pub(super) const RULES: Param =
    Param { kind: ParamKind::OneOf(&RuleSet::SEATED_NAMES), ..optional("rules", "Which game") };
pub(super) const PLAYER: Param =
    Param { kind: ParamKind::Person, ..optional("player", "Whose, if not your own") };
