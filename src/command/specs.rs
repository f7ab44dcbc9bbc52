//! Every command, once. Parsing, help and slash commands are all made from this list.

use Group::{Alone, Answers, Club, Ending, Looking, Moderating, Moves, Personal, Seats};

/// One command's name, uses and parameters.
#[derive(Debug)]
pub struct CommandSpec {
    pub name: &'static str,
    pub group: Group,
    /// What may follow the name, with the commonest first.
    pub examples: &'static [&'static str],
    /// At most 100 characters.
    pub summary: &'static str,
    /// In the order in which they are typed, with the required ones first.
    pub params: &'static [Param],
    /// Asked in public, its answer is for everyone there, and not only for whoever asked.
    pub shared: bool,
}

/// Who a command is for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Group {
    Moves,
    /// The question explains them, so `help` needn't.
    Answers,
    /// These too have a sentence of their own in `help`.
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

    /// The command that a word is one slip away from.
    pub(super) fn nearest(word: &str) -> Option<CommandKind> {
        let length = word.chars().count();
        let is_near =
            |name: &str| name.len().abs_diff(length) <= 1 && strsim::osa_distance(name, word) <= 1;
        let mut kinds = KINDS.iter().copied();
        // Too many words are one slip from a name of three letters, and "kill" is one from `fill`.
        let is_distinct = |kind: CommandKind| kind.name().len() > 3 && kind != CommandKind::Fill;
        kinds.find(|&kind| word.len() > 2 && is_distinct(kind) && is_near(kind.name()))
    }

    /// Whether it loses something that can't simply be had back. Such a command is never guessed at.
    pub fn is_destructive(self) -> bool {
        use CommandKind::{Cancel, Declare, Forget, Leave, Resign, Tie, Undo, Unrate, Vacate};
        matches!(self, Leave | Cancel | Resign | Forget | Declare | Vacate | Undo | Unrate | Tie)
    }

    /// Whether a sentence about one's move often starts with its name.
    pub fn may_open_a_move(self) -> bool {
        use CommandKind::{Cancel, Fill, Forget, Leave, No, Undo, Withdraw, Yes};
        matches!(self, Yes | No | Withdraw | Cancel | Undo | Forget | Leave | Fill)
    }

    pub fn spec(self) -> &'static CommandSpec {
        &COMMANDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }
}

impl CommandSpec {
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

const fn optional(name: &'static str, about: &'static str) -> Param {
    Param { name, about, required: false, kind: ParamKind::Text, prefix: "", hint: None }
}

const fn required(name: &'static str, about: &'static str) -> Param {
    Param { required: true, ..optional(name, about) }
}

const fn hinted(hint: Hint, param: Param) -> Param {
    Param { hint: Some(hint), ..param }
}

const GAME: Param = Param {
    hint: Some(Hint::Games),
    kind: ParamKind::Number,
    prefix: "#",
    ..optional("game", "The game's number, if it isn't plain which you mean")
};
const SEAT: Param = required("seat", "A seat, such as black-red");
const POINTS: Param = required(
    "points",
    "The stones' points, such as C3 C4. For all that is joined to one: group C3",
);
const REASON: Param =
    Param { prefix: "because ", ..optional("reason", "Why. It is announced and logged") };
const RULES: Param = Param {
    kind: ParamKind::OneOf(&["fractional", "classic", "turns"]),
    ..optional("rules", "Which game")
};
const PLAYER: Param =
    Param { kind: ParamKind::Person, ..optional("player", "Whose, if not your own") };

const fn spec(
    group: Group,
    name: &'static str,
    examples: &'static [&'static str],
    summary: &'static str,
    params: &'static [Param],
) -> CommandSpec {
    CommandSpec { name, group, examples, summary, params, shared: false }
}

const fn shared(spec: CommandSpec) -> CommandSpec {
    CommandSpec { shared: true, ..spec }
}

/// Declares each kind and its spec together, so that neither can lack the other.
macro_rules! commands {
    ($($kind:ident => $spec:expr,)+) => {
        /// Which command something is, without its arguments.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum CommandKind { $($kind,)+ }

        const KINDS: &[CommandKind] = &[$(CommandKind::$kind,)+];
        pub static COMMANDS: &[CommandSpec] = &[$($spec,)+];
    };
}

commands! {
    Move => spec(Moves, "move", &["D4"], "Set or change your move. In private, the point alone will do",
        &[required("point", "A point such as D4, or pass"), GAME]),
    Pass => spec(Moves, "pass", &[""], "Play no stone this round", &[GAME]),
    Withdraw => spec(Moves, "withdraw", &[""], "Take back your secret move, in private", &[GAME]),
    Sub => spec(Moves, "sub", &["D4", "black-red D4"], "Play a teammate's empty seat: in its thread, before the round's cut-off, and for good",
        &[required("move", "A point such as D4, after the seat if you cover several"), GAME]),
    Yes => spec(Answers, "yes", &[""], "When I have asked what you meant, say that I got it right", &[]),
    No => spec(Answers, "no", &[""], "When I have asked what you meant, say that I got it wrong", &[]),

    Learn => spec(Alone, "learn", &["", "C3", "skip", "3", "stop"], "Six short lessons in private, each with one move to find",
        &[optional("what", "Your answer, such as C3. Or: skip, stop, or a lesson's number")]),
    Practice => spec(Alone, "practice", &["", "13x13 players=6 level=1", "D4", "undo", "stop"], "Play the computer, in private and unrated",
        &[optional("what", "Settings, such as 13x13 level=1. Or a move, or undo, board, new or stop")]),

    New => shared(spec(Seats, "new", &["", "13x13 players=4 round=24h", "black @ann @bob white @cy @dee"],
        "Open a lobby. A moderator can name the players and start at once", &[
        hinted(Hint::Settings, optional("settings", "Such as: 13x13 players=4 round=24h")),
        Param { prefix: "black ", ..optional("black", "Moderators: mention Black's players") },
        Param { prefix: "white ", ..optional("white", "Moderators: mention White's players") },
        Param { kind: ParamKind::File, ..optional("record", "Moderators: a game record to go on from") },
        Param { prefix: "\n", ..optional("moves", "Moderators: moves to go on from, as in 9x9: black-red white-red 1. C3 G7 2. D4 pass") },
    ])),
    Challenge => shared(spec(Seats, "challenge", &["@bob", "@bob classic 9x9 handicap=2 as white", "@bob @cy @dee"],
        "Open a lobby that is kept for you and those people", &[
        required("players", "Mention everyone whom you want to play with"),
        hinted(Hint::Settings, optional("settings", "Such as: classic 13x13 handicap=3")),
        Param { prefix: "as ", kind: ParamKind::OneOf(&["black", "white"]), ..optional("as", "Your own team. It is Black unless you say") },
    ])),
    Rematch => shared(spec(Seats, "rematch", &[""], "Ask the players of a finished game for another, with the colours changed over", &[GAME])),
    Join => spec(Seats, "join", &["", "black", "black-red"], "Take a seat. Joining lets me write to you in private",
        &[hinted(Hint::FreeSeats, optional("seat", "A team or a seat, such as black or black-red")), GAME]),
    Leave => spec(Seats, "leave", &["", "black-red"], "Give up your seat",
        &[hinted(Hint::OwnSeats, optional("seat", "Which, if you play several")), GAME]),
    Fill => spec(Seats, "fill", &[""], "Give the computer the free seats of a lobby that you opened. The game is then unrated", &[GAME]),
    Cancel => spec(Seats, "cancel", &[""], "Close a lobby that you opened", &[GAME]),

    Resign => spec(Ending, "resign", &[""], "Vote to resign. Your team resigns when all its players agree", &[GAME]),
    Tie => spec(Ending, "tie", &[""], "Vote for a tie. It needs every player", &[GAME]),
    Continue => spec(Ending, "continue", &[""], "When play has stopped, vote to play on. It needs every player", &[GAME]),
    Accept => spec(Ending, "accept", &[""], "When play has stopped, accept the count with the stones marked dead", &[GAME]),
    Propose => spec(Ending, "propose", &["extend 12h", "pause 3d"], "Ask the other players for more time. It needs every player",
        &[required("what", "Such as: extend 12h, pause 3d, pause until Monday"), REASON, GAME]),
    Agree => spec(Ending, "agree", &[""], "Vote for what has been proposed", &[GAME]),
    Disagree => spec(Ending, "disagree", &[""], "Turn down what has been proposed", &[GAME]),
    Unvote => spec(Ending, "unvote", &[""], "Take back your votes", &[GAME]),
    Dead => spec(Ending, "dead", &["C3 C4", "group C3", "suggest"], "When play has stopped, mark stones or whole groups as dead, or have the computer suggest them",
        &[Param { about: "Such as: C3 C4. For all that is joined to one: group C3. To ask the computer: suggest", ..POINTS }, GAME]),
    Alive => spec(Ending, "alive", &["C3", "group C3"], "Take the dead mark off stones", &[POINTS, GAME]),

    Status => shared(spec(Looking, "status", &[""], "The round, the deadline and who has moved", &[GAME])),
    Games => shared(spec(Looking, "games", &[""], "This server's games, or in private your own", &[])),
    Board => shared(spec(Looking, "board", &["", "12", "red", "D4", "zoom D4", "atari", "teams", "text"],
        "The board: now or after any round, whole or close up, or some of its chains",
        &[hinted(Hint::Views, optional("view", "Such as: 12, red, D4, zoom D4, atari, teams, text")), GAME])),
    Score => shared(spec(Looking, "score", &[""], "The count as the board stands", &[GAME])),
    Try => shared(spec(Looking, "try", &["D4", "D4 D5", "@ann D4 @bob D4", "black-red D4 white-blue D4 then black-red D5"],
        "See what some moves would do. It never reads or sets a real move",
        &[required("moves", "Such as: D4. Or: black-red D4 white-blue D4 then black-red D5"), GAME])),
    Why => shared(spec(Looking, "why", &["E16", "12 E16", ""], "Why a stone was captured or survived: the last time, or in a round that you name",
        &[optional("stone", "Its point, such as E16, after the round if you like"), GAME])),
    Page => shared(spec(Looking, "page", &[""], "The game on a clickable board: replay it, try variations, pick your move", &[GAME])),
    Log => shared(spec(Looking, "log", &[""], "What has happened in the game, moderators' acts included", &[GAME])),
    Export => shared(spec(Looking, "export", &[""], "The game's record, which anyone can replay", &[GAME])),
    Rules => shared(spec(Looking, "rules", &[""], "This game's rules and settings, in plain words", &[GAME])),
    Help => spec(Looking, "help", &["", "captures", "join"], "What I can do, how one command works, or one of the rules",
        &[hinted(Hint::Commands, optional("command", "A command's name, or a topic such as captures"))]),

    Declare => spec(Moderating, "declare", &["resign white", "tie", "count", "marks", "void"], "End the game. Count takes every stone as alive, and marks leaves out those marked dead", &[
        Param {
            kind: ParamKind::OneOf(&["resign black", "resign white", "tie", "count", "marks", "void"]),
            ..required("ending", "How it ends")
        },
        REASON, GAME,
    ]),
    Vacate => spec(Moderating, "vacate", &["black-red"], "Empty a seat. Its secret move is discarded unseen",
        &[hinted(Hint::HeldSeats, SEAT), REASON, GAME]),
    Seat => spec(Moderating, "seat", &["black-red @eve", "black-red computer"], "Give a seat to someone, or to the computer", &[
        hinted(Hint::AllSeats, SEAT),
        Param { kind: ParamKind::Person, ..optional("player", "Who takes it") },
        Param { kind: ParamKind::OneOf(&["computer"]), ..optional("instead", "The computer takes it, in place of a player") },
        REASON, GAME,
    ]),
    Extend => spec(Moderating, "extend", &["12h", "until 1 March 18:00"], "Put the deadline off",
        &[required("by", "How long, such as 12h. Or: until 1 March 18:00, in UTC"), REASON, GAME]),
    Pause => spec(Moderating, "pause", &["3d", "until Monday", ""], "Stop the clock, for a week unless you say how long",
        &[optional("for", "How long, such as 3d. Or: until 1 March, in UTC"), REASON, GAME]),
    Resume => spec(Moderating, "resume", &[""], "End a pause, with the time that was left", &[REASON, GAME]),
    Undo => spec(Moderating, "undo", &[""], "Take back the ending, or else the last round", &[REASON, GAME]),
    Amend => spec(Moderating, "amend", &["black-red D4", "black-red pass white-blue miss"], "Correct moves of the last round, and keep the others",
        &[required("moves", "Each seat with its point, pass or miss, such as: black-red D4"), REASON, GAME]),
    Unrate => spec(Moderating, "unrate", &[""], "Leave a game out of the ratings, even after its end", &[REASON, GAME]),
    Relocate => spec(Moderating, "relocate", &["12"], "Move a game to this thread, or to a new one in this channel",
        &[Param { required: true, ..GAME }, REASON]),
    Calls => spec(Moderating, "calls", &[""], "The calls for a referee that nobody has answered", &[]),
    Answer => spec(Moderating, "answer", &["the move stands"], "Answer a game's calls for a referee, in its thread",
        &[required("text", "Your answer. It is announced and logged"), GAME]),

    Referee => spec(Club, "referee", &["a player has gone quiet"], "Call the moderators to a game",
        &[required("reason", "What is wrong"), GAME]),
    Vacation => spec(Club, "vacation", &["5d", ""], "Stop your games' clocks for some of your 30 days a year",
        &[optional("for", "How long, such as 5d. It can't be taken back")]),
    Queue => spec(Club, "queue", &["", "classic"], "Wait in line for a new game, or for a seat that falls empty", &[RULES]),
    Unqueue => spec(Club, "unqueue", &[""], "Leave the waiting lists", &[]),
    Rating => shared(spec(Club, "rating", &["", "@ann"], "Someone's rank, results and rounds missed", &[PLAYER])),
    Ratings => shared(spec(Club, "ratings", &["", "classic"], "This server's rating list", &[RULES])),
    History => shared(spec(Club, "history", &["", "@ann"], "Someone's latest results", &[PLAYER])),
    Rank => shared(spec(Club, "rank", &["15k", "classic 15k", "2d @ann"], "Declare up to 10 kyu before your first rated game. A moderator can set any rank",
        &[required("rank", "Such as 15k or 2d"), RULES, PLAYER])),
    Tournament => spec(Club, "tournament", &["join 1", "leave 1", "new round-robin 9x9 entrants=5", "start 1", "remove 1 @ann @bob", "replace 1 @ann @bob"],
        "Enter or leave a tournament. A moderator opens one, and I run it",
        &[hinted(Hint::Tournament, required("what", "Such as: join 1, leave 1, new swiss 9x9 rounds=4, start 1, cancel 1"))]),
    Tournaments => shared(spec(Club, "tournaments", &[""], "This server's tournaments", &[])),
    Standings => shared(spec(Club, "standings", &["", "1"], "A tournament's table, and how its ties are broken",
        &[Param { kind: ParamKind::Number, ..optional("tournament", "Its number, if it isn't plain which you mean") }])),

    Reminders => spec(Personal, "reminders", &["off", "on"], "Turn your private reminders on or off",
        &[Param { kind: ParamKind::OneOf(&["on", "off"]), ..required("state", "On or off") }]),
    Forget => spec(Personal, "forget", &["me"], "Erase who you are. Your games stay, without your name",
        &[Param { kind: ParamKind::OneOf(&["me"]), ..required("who", "This can't be undone") }]),
}
