//! Every command, once. Parsing, help and slash commands are all made from this list.

use Group::{Club, Ending, Looking, Moderating, Moves, Personal, Seats};

/// One command's name, uses and parameters.
#[derive(Debug)]
pub struct CommandSpec {
    pub name: &'static str,
    pub group: Group,
    /// How it is typed, after the name.
    pub usage: &'static str,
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
        KINDS.iter().copied().find(|kind| word.len() > 2 && is_near(kind.name()))
    }

    pub fn spec(self) -> &'static CommandSpec {
        &COMMANDS[self as usize]
    }

    pub fn name(self) -> &'static str {
        self.spec().name
    }
}

impl CommandSpec {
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
const POINTS: Param = required("points", "The stones' points, such as C3 C4 D4");
const REASON: Param =
    Param { prefix: "because ", ..optional("reason", "Why. It is announced and logged") };
const RULES: Param =
    Param { kind: ParamKind::OneOf(&["fractional", "classic"]), ..optional("rules", "Which game") };
const PLAYER: Param =
    Param { kind: ParamKind::Person, ..optional("player", "Whose, if not your own") };

const fn spec(
    group: Group,
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    params: &'static [Param],
) -> CommandSpec {
    CommandSpec { name, group, usage, summary, params, shared: false }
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
    Move => spec(Moves, "move", "D4", "Set or change your move. In private, the point alone will do",
        &[required("point", "A point such as D4, or pass"), GAME]),
    Pass => spec(Moves, "pass", "", "Play no stone this round", &[GAME]),
    Withdraw => spec(Moves, "withdraw", "", "Take back your secret move, in private", &[GAME]),
    Sub => spec(Moves, "sub", "[SEAT] D4", "Play a teammate's empty seat: in its thread, before the round's cut-off, and for good",
        &[required("move", "A point such as D4, after the seat if you cover several"), GAME]),

    New => shared(spec(Seats, "new", "[SIZE] [KEY=VALUE…] [black @a @b white @c @d]",
        "Open a lobby. A moderator can name the players and start at once", &[
        hinted(Hint::Settings, optional("settings", "Such as: 13x13 players=4 round=24h")),
        Param { prefix: "black ", ..optional("black", "Moderators: mention Black's players") },
        Param { prefix: "white ", ..optional("white", "Moderators: mention White's players") },
        Param { kind: ParamKind::File, ..optional("record", "Moderators: a game record to go on from") },
    ])),
    Join => spec(Seats, "join", "[TEAM or SEAT]", "Take a seat. Joining lets me write to you in private",
        &[hinted(Hint::FreeSeats, optional("seat", "A team or a seat, such as black or black-red")), GAME]),
    Leave => spec(Seats, "leave", "[SEAT]", "Give up your seat",
        &[hinted(Hint::OwnSeats, optional("seat", "Which, if you play several")), GAME]),
    Cancel => spec(Seats, "cancel", "", "Close a lobby that you opened", &[GAME]),

    Resign => spec(Ending, "resign", "", "Vote to resign. Your team resigns when all its players agree", &[GAME]),
    Tie => spec(Ending, "tie", "", "Vote for a tie. It needs every player", &[GAME]),
    Continue => spec(Ending, "continue", "", "When play has stopped, vote to play on. It needs every player", &[GAME]),
    Accept => spec(Ending, "accept", "", "When play has stopped, accept the count with the stones marked dead", &[GAME]),
    Unvote => spec(Ending, "unvote", "", "Take back your votes", &[GAME]),
    Dead => spec(Ending, "dead", "POINT…", "When play has stopped, mark stones as dead", &[POINTS, GAME]),
    Alive => spec(Ending, "alive", "POINT…", "Take the dead mark off stones", &[POINTS, GAME]),

    Status => shared(spec(Looking, "status", "", "The round, the deadline and who has moved", &[GAME])),
    Games => shared(spec(Looking, "games", "", "This server's games, or in private your own", &[])),
    Board => shared(spec(Looking, "board", "[ROUND] [COLOUR, POINT, teams or text]",
        "The board: now or after any round, whole or one colour's chains",
        &[hinted(Hint::Views, optional("view", "Such as: 12, red, D4, teams, text")), GAME])),
    Score => shared(spec(Looking, "score", "", "The count as the board stands", &[GAME])),
    Try => shared(spec(Looking, "try", "SEAT POINT… [then SEAT POINT…]",
        "See what some moves would do. It never reads or sets a real move",
        &[required("moves", "Such as: black-red D4 white-blue D4 then black-red D5"), GAME])),
    Log => shared(spec(Looking, "log", "", "What has happened in the game, moderators' acts included", &[GAME])),
    Export => shared(spec(Looking, "export", "", "The game's record, which anyone can replay", &[GAME])),
    Rules => shared(spec(Looking, "rules", "", "This game's rules and settings, in plain words", &[GAME])),
    Help => spec(Looking, "help", "[COMMAND]", "What I can do, or how one command works",
        &[hinted(Hint::Commands, optional("command", "A command's name"))]),

    Declare => spec(Moderating, "declare", "resign TEAM, tie, count or void [REASON]", "End the game", &[
        Param {
            kind: ParamKind::OneOf(&["resign black", "resign white", "tie", "count", "void"]),
            ..required("ending", "How it ends")
        },
        REASON, GAME,
    ]),
    Vacate => spec(Moderating, "vacate", "SEAT [because REASON]", "Empty a seat. Its secret move is discarded unseen",
        &[hinted(Hint::HeldSeats, SEAT), REASON, GAME]),
    Seat => spec(Moderating, "seat", "SEAT @user [because REASON]", "Give someone a seat",
        &[hinted(Hint::AllSeats, SEAT), Param { kind: ParamKind::Person, ..required("player", "Who takes it") }, REASON, GAME]),
    Extend => spec(Moderating, "extend", "12h [because REASON]", "Put the deadline off",
        &[required("by", "How long, such as 12h or 2d"), REASON, GAME]),
    Pause => spec(Moderating, "pause", "[3d] [because REASON]", "Stop the clock, for a week unless you say how long",
        &[optional("for", "How long, such as 3d"), REASON, GAME]),
    Resume => spec(Moderating, "resume", "[because REASON]", "End a pause, with the time that was left", &[REASON, GAME]),
    Undo => spec(Moderating, "undo", "[because REASON]", "Take back the ending, or else the last round", &[REASON, GAME]),
    Unrate => spec(Moderating, "unrate", "[because REASON]", "Leave a game out of the ratings, even after its end", &[REASON, GAME]),
    Relocate => spec(Moderating, "relocate", "GAME [because REASON]", "Move a game to this thread, or to a new one in this channel",
        &[Param { required: true, ..GAME }, REASON]),
    Calls => spec(Moderating, "calls", "", "The calls for a referee that nobody has answered", &[]),
    Answer => spec(Moderating, "answer", "TEXT", "Answer a game's calls for a referee, in its thread",
        &[required("text", "Your answer. It is announced and logged"), GAME]),

    Referee => spec(Club, "referee", "REASON", "Call the moderators to a game",
        &[required("reason", "What is wrong"), GAME]),
    Vacation => spec(Club, "vacation", "[5d]", "Stop your games' clocks for some of your 30 days a year",
        &[optional("for", "How long, such as 5d. It can't be taken back")]),
    Queue => spec(Club, "queue", "[classic]", "Wait in line for a new game, or for a seat that falls empty", &[RULES]),
    Unqueue => spec(Club, "unqueue", "", "Leave the waiting lists", &[]),
    Rating => shared(spec(Club, "rating", "[@user]", "Someone's rank, results and rounds missed", &[PLAYER])),
    Ratings => shared(spec(Club, "ratings", "[classic]", "This server's rating list", &[RULES])),
    Rank => shared(spec(Club, "rank", "15k [classic] [@user]", "Declare up to 10 kyu before your first rated game. A moderator can set any rank",
        &[required("rank", "Such as 15k or 2d"), RULES, PLAYER])),

    Reminders => spec(Personal, "reminders", "on or off", "Turn your private reminders on or off",
        &[Param { kind: ParamKind::OneOf(&["on", "off"]), ..required("state", "On or off") }]),
    Forget => spec(Personal, "forget", "me", "Erase who you are. Your games stay, without your name",
        &[Param { kind: ParamKind::OneOf(&["me"]), ..required("who", "This can't be undone") }]),
}
