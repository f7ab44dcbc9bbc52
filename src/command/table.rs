//! Every command, once. Parsing, help and slash commands are all made from this table.

/// One command's name, uses and parameters.
#[derive(Debug)]
pub struct Entry {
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
    pub input: Input,
    /// Goes before the value in the typed command.
    pub prefix: &'static str,
}

#[derive(Debug, Clone, Copy)]
pub enum Input {
    Text,
    Number,
    OneOf(&'static [&'static str]),
    /// Typed as a mention.
    Person,
    /// Comes as an attachment, and is not typed.
    File,
}

impl Entry {
    pub fn named(name: &str) -> Option<&'static Entry> {
        COMMANDS.iter().find(|entry| entry.name.eq_ignore_ascii_case(name))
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
    Param { name, about, required: false, input: Input::Text, prefix: "" }
}

const fn required(name: &'static str, about: &'static str) -> Param {
    Param { required: true, ..optional(name, about) }
}

const GAME: Param = Param {
    input: Input::Number,
    prefix: "#",
    ..optional("game", "The game's number, if it isn't plain which you mean")
};
const SEAT: Param = required("seat", "A seat, such as black-red");
const POINTS: Param = required("points", "The stones' points, such as C3 C4 D4");
const REASON: Param =
    Param { prefix: "because ", ..optional("reason", "Why. It is announced and logged") };
const RULES: Param =
    Param { input: Input::OneOf(&["fractional", "classic"]), ..optional("rules", "Which game") };
const PLAYER: Param =
    Param { input: Input::Person, ..optional("player", "Whose, if not your own") };

const fn entry(
    group: Group,
    name: &'static str,
    usage: &'static str,
    summary: &'static str,
    params: &'static [Param],
) -> Entry {
    Entry { name, group, usage, summary, params, shared: false }
}

const fn shared(entry: Entry) -> Entry {
    Entry { shared: true, ..entry }
}

#[rustfmt::skip]
pub static COMMANDS: &[Entry] = {
    use Group::*;
    &[
        entry(Moves, "move", "D4", "Set or change your move. In private, the point alone will do",
            &[required("point", "A point such as D4, or pass"), GAME]),
        entry(Moves, "pass", "", "Play no stone this round", &[GAME]),
        entry(Moves, "withdraw", "", "Take back your secret move, in private", &[GAME]),
        entry(Moves, "sub", "[SEAT] D4", "Play a teammate's empty seat: in its thread, before the round's cut-off, and for good",
            &[required("move", "A point such as D4, after the seat if you cover several"), GAME]),

        entry(Seats, "new", "[SIZE] [KEY=VALUE…] [black @a @b white @c @d]",
            "Open a lobby. A moderator can name the players and start at once", &[
            optional("settings", "Such as: 13x13 players=4 round=24h"),
            Param { prefix: "black ", ..optional("black", "Moderators: mention Black's players") },
            Param { prefix: "white ", ..optional("white", "Moderators: mention White's players") },
            Param { input: Input::File, ..optional("record", "Moderators: a game record to go on from") },
        ]),
        entry(Seats, "join", "[TEAM or SEAT]", "Take a seat. Joining lets me write to you in private",
            &[optional("seat", "A team or a seat, such as black or black-red"), GAME]),
        entry(Seats, "leave", "[SEAT]", "Give up your seat",
            &[optional("seat", "Which, if you play several"), GAME]),
        entry(Seats, "cancel", "", "Close a lobby that you opened", &[GAME]),

        entry(Ending, "resign", "", "Vote to resign. Your team resigns when all its players agree", &[GAME]),
        entry(Ending, "tie", "", "Vote for a tie. It needs every player", &[GAME]),
        entry(Ending, "continue", "", "When play has stopped, vote to play on. It needs every player", &[GAME]),
        entry(Ending, "accept", "", "When play has stopped, accept the count with the stones marked dead", &[GAME]),
        entry(Ending, "unvote", "", "Take back your votes", &[GAME]),
        entry(Ending, "dead", "POINT…", "When play has stopped, mark stones as dead", &[POINTS, GAME]),
        entry(Ending, "alive", "POINT…", "Take the dead mark off stones", &[POINTS, GAME]),

        shared(entry(Looking, "status", "", "The round, the deadline and who has moved", &[GAME])),
        shared(entry(Looking, "games", "", "This server's games, or in private your own", &[])),
        shared(entry(Looking, "board", "[ROUND] [COLOUR, POINT, teams or text]",
            "The board: now or after any round, whole or one colour's chains",
            &[optional("view", "Such as: 12, red, D4, teams, text"), GAME])),
        shared(entry(Looking, "score", "", "The count as the board stands", &[GAME])),
        shared(entry(Looking, "try", "SEAT POINT… [then SEAT POINT…]",
            "See what some moves would do. It never reads or sets a real move",
            &[required("moves", "Such as: black-red D4 white-blue D4 then black-red D5"), GAME])),
        shared(entry(Looking, "log", "", "What has happened in the game, moderators' acts included", &[GAME])),
        shared(entry(Looking, "export", "", "The game's record, which anyone can replay", &[GAME])),
        shared(entry(Looking, "rules", "", "This game's rules and settings, in plain words", &[GAME])),
        entry(Looking, "help", "[COMMAND]", "What I can do, or how one command works",
            &[optional("command", "A command's name")]),

        entry(Moderating, "declare", "resign TEAM, tie, count or void [REASON]", "End the game", &[
            Param {
                input: Input::OneOf(&["resign black", "resign white", "tie", "count", "void"]),
                ..required("ending", "How it ends")
            },
            REASON, GAME,
        ]),
        entry(Moderating, "vacate", "SEAT [because REASON]", "Empty a seat. Its secret move is discarded unseen",
            &[SEAT, REASON, GAME]),
        entry(Moderating, "seat", "SEAT @user [because REASON]", "Give someone a seat",
            &[SEAT, Param { input: Input::Person, ..required("player", "Who takes it") }, REASON, GAME]),
        entry(Moderating, "extend", "12h [because REASON]", "Put the deadline off",
            &[required("by", "How long, such as 12h or 2d"), REASON, GAME]),
        entry(Moderating, "pause", "[3d] [because REASON]", "Stop the clock, for a week unless you say how long",
            &[optional("for", "How long, such as 3d"), REASON, GAME]),
        entry(Moderating, "resume", "[because REASON]", "End a pause, with the time that was left", &[REASON, GAME]),
        entry(Moderating, "undo", "[because REASON]", "Take back the ending, or else the last round", &[REASON, GAME]),
        entry(Moderating, "relocate", "GAME [because REASON]", "Move a game to this thread, or to a new one in this channel",
            &[Param { required: true, ..GAME }, REASON]),
        entry(Moderating, "calls", "", "The calls for a referee that nobody has answered", &[]),
        entry(Moderating, "answer", "TEXT", "Answer a game's calls for a referee, in its thread",
            &[required("text", "Your answer. It is announced and logged"), GAME]),

        entry(Club, "referee", "REASON", "Call the moderators to a game",
            &[required("reason", "What is wrong"), GAME]),
        entry(Club, "vacation", "[5d]", "Stop your games' clocks for some of your 30 days a year",
            &[optional("for", "How long, such as 5d. It can't be taken back")]),
        entry(Club, "queue", "[classic]", "Wait in line for a new game, or for a seat that falls empty", &[RULES]),
        entry(Club, "unqueue", "", "Leave the waiting lists", &[]),
        shared(entry(Club, "rating", "[@user]", "Someone's rank, results and rounds missed", &[PLAYER])),
        shared(entry(Club, "ratings", "[classic]", "This server's rating list", &[RULES])),
        shared(entry(Club, "rank", "15k [classic] [@user]", "Declare up to 10 kyu before your first rated game. A moderator can set any rank",
            &[required("rank", "Such as 15k or 2d"), RULES, PLAYER])),

        entry(Personal, "reminders", "on or off", "Turn your private reminders on or off",
            &[Param { input: Input::OneOf(&["on", "off"]), ..required("state", "On or off") }]),
        entry(Personal, "forget", "me", "Erase who you are. Your games stay, without your name",
            &[Param { input: Input::OneOf(&["me"]), ..required("who", "This can't be undone") }]),
    ]
};
