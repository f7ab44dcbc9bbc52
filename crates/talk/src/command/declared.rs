//! Every command, declared once. The parser, help and the slash commands all work from this list.

use super::arguments::Arguments;
use super::spec::{
    CommandSpec, GAME, Group, Hint, PLAYER, POINTS, Param, ParamKind, REASON, RULES, SEAT, hinted,
    optional, required,
};
use super::words::is_listed;
use super::{Club, Command, Look, Problem, TournamentCommand};
use crate::wording::help;
use game::{Action, Order, RuleSet, Vote};

/// Makes a [`CommandKind`] and its [`CommandSpec`] from each declaration. A field that is left out
/// is as in [`CommandSpec::USUAL`].
macro_rules! commands {
    ($($kind:ident { $($field:ident: $value:expr,)+ })+) => {
        /// Which command something is, without its arguments.
        #[derive(Debug, Clone, Copy, PartialEq, Eq)]
        pub enum CommandKind { $($kind,)+ }

        pub(super) const KINDS: &[CommandKind] = &[$(CommandKind::$kind,)+];
        pub static COMMANDS: &[CommandSpec] =
            &[$(CommandSpec { $($field: $value,)+ ..CommandSpec::USUAL },)+];
    };
}

fn act(action: Action) -> Result<Command, Problem> {
    Ok(Command::Act { action, reason: None })
}

fn club(command: Club) -> Result<Command, Problem> {
    Ok(Command::Club(command))
}

commands! {
    Move {
        name: "move",
        group: Group::Moves,
        summary: "Set or change your move. In private, the point alone will do",
        examples: &["D4"],
        params: &[required("point", "A point such as D4, or pass"), GAME],
        // Moves are parsed from the whole sentence elsewhere, so this is only a usage error.
        read: |it| Err(it.usage()),
    }
    Pass {
        name: "pass",
        group: Group::Moves,
        summary: "Play no stone this round",
        params: &[GAME],
        read: |it| Err(it.usage()),
    }
    Withdraw {
        name: "withdraw",
        group: Group::Moves,
        summary: "Take back your secret move, in private",
        params: &[GAME],
        read: |_| act(Action::Withdraw),
        harmless_words: "my move it this round",
        may_open_a_move: true,
    }
    Sub {
        name: "sub",
        group: Group::Moves,
        summary: "Play a teammate's seat, if it is empty or they are away: in its thread, by the cut-off, and for good",
        examples: &["D4", "black-red D4"],
        params: &[required("move", "A point such as D4, after the seat if you cover several"), GAME],
        read: |it| act(Action::Sub(it.sub()?)),
        harmless_words: "this round",
    }
    Yes {
        name: "yes",
        group: Group::Answers,
        summary: "When I have asked what you meant, say that I got it right",
        read: |_| Ok(Command::Yes),
        other_names: "yeah yep yup yea y ja oui sí si да はい",
        harmless_words: "yes yep yeah i do did that that's thats is it it's right correct exactly",
        may_open_a_move: true,
    }
    No {
        name: "no",
        group: Group::Answers,
        summary: "When I have asked what you meant, say that I got it wrong",
        read: |_| Ok(Command::No),
        other_names: "nope nah n nein non нет",
        harmless_words: "no nope sorry",
        may_open_a_move: true,
    }
    Learn {
        name: "learn",
        group: Group::Alone,
        summary: "Six short lessons in private, each with one move to find",
        examples: &["", "C3", "skip", "3", "stop"],
        params: &[optional("what", "Your answer, such as C3. Or: skip, stop, or a lesson's number")],
        read: |it| it.learn().map(Command::Learn),
        other_names: "lesson lessons tutorial",
        harmless_words: "how to play",
    }
    Practice {
        name: "practice",
        group: Group::Alone,
        summary: "Play the computer, in private and unrated",
        examples: &["", "13x13 players=6 level=1", "D4", "undo", "stop"],
        params: &[
            optional("what", "Settings, such as 13x13 level=1. Or a move, or undo, board, new or stop"),
        ],
        read: |it| it.practice(),
        more_help: help::practice,
        other_names: "practise",
    }
    New {
        name: "new",
        group: Group::Seats,
        summary: "Open a lobby. A moderator can name the players and start at once",
        examples: &["", "13x13 players=4 round=24h", "black @ann @bob white @cy @dee"],
        params: &[
            hinted(Hint::Settings, optional("settings", "Such as: 13x13 players=4 round=24h")),
            Param { prefix: "black ", ..optional("black", "Moderators: mention Black's players") },
            Param { prefix: "white ", ..optional("white", "Moderators: mention White's players") },
            Param { kind: ParamKind::File, ..optional("record", "Moderators: a game record to go on from") },
            Param { prefix: "\n", ..optional("moves", "Moderators: moves to go on from, as in 9x9: black-red white-red 1. C3 G7 2. D4 pass") },
        ],
        read: |it| it.new_game(),
        more_help: help::settings,
        shared: true,
    }
    Challenge {
        name: "challenge",
        group: Group::Seats,
        summary: "Open a lobby that is kept for you and those people",
        examples: &["@bob", "@bob classic 9x9 handicap=2 as white", "@bob @cy @dee"],
        params: &[
            required("players", "Mention everyone whom you want to play with"),
            hinted(Hint::Settings, optional("settings", "Such as: classic 13x13 handicap=3")),
            Param { prefix: "as ", kind: ParamKind::OneOf(&["black", "white"]), ..optional("as", "Your own team. It is Black unless you say") },
        ],
        read: |it| it.challenge(),
        shared: true,
    }
    Rematch {
        name: "rematch",
        group: Group::Seats,
        summary: "Ask the players of a finished game for another, with the colours changed over",
        params: &[GAME],
        read: |_| Ok(Command::Rematch),
        shared: true,
    }
    Join {
        name: "join",
        group: Group::Seats,
        summary: "Take a seat. Joining lets me write to you in private",
        examples: &["", "black", "black-red"],
        params: &[
            hinted(Hint::FreeSeats, optional("seat", "A team or a seat, such as black or black-red")),
            GAME,
        ],
        read: |it| act(Action::Join(it.wish())),
        takes_a_remark: true,
        harmless_words: "a any as seat team lobby this",
    }
    Leave {
        name: "leave",
        group: Group::Seats,
        summary: "Give up your seat",
        examples: &["", "black-red"],
        params: &[hinted(Hint::OwnSeats, optional("seat", "Which, if you play several")), GAME],
        read: |it| act(Action::Leave(it.leaving())),
        harmless_words: "my seat lobby",
        is_destructive: true,
        may_open_a_move: true,
    }
    Away {
        name: "away",
        group: Group::Seats,
        summary: "Keep your seat while you are away, and let a teammate play it in public",
        examples: &["7d", "until 10 January"],
        params: &[required("for", "How long, such as 7d. Or: until 10 January"), GAME],
        read: |it| it.length(None).map(Command::Away),
        takes_a_remark: true,
        may_open_a_move: true,
    }
    Back {
        name: "back",
        group: Group::Seats,
        summary: "Say that you are no longer away. Your own move does that too",
        params: &[GAME],
        read: |_| act(Action::Back),
        takes_a_remark: true,
        harmless_words: "again",
        may_open_a_move: true,
    }
    Start {
        name: "start",
        group: Group::Seats,
        summary: "Start a lobby that you opened, with those who are seated",
        params: &[GAME],
        read: |_| act(Action::Start),
        harmless_words: "it this lobby playing play with those who are we have here seated",
        may_open_a_move: true,
    }
    Fill {
        name: "fill",
        group: Group::Seats,
        summary: "Give the computer the free seats of a lobby that you opened. The game is then unrated",
        params: &[GAME],
        read: |_| act(Action::Fill),
        harmless_words: "it up this lobby seats with computer",
        may_open_a_move: true,
    }
    Cancel {
        name: "cancel",
        group: Group::Seats,
        summary: "Close a lobby that you opened",
        params: &[GAME],
        read: |_| act(Action::Cancel),
        harmless_words: "lobby this",
        is_destructive: true,
        may_open_a_move: true,
    }
    Resign {
        name: "resign",
        group: Group::Ending,
        summary: "Vote to resign. Your team resigns once its players agree",
        params: &[GAME],
        read: |_| act(Action::Vote(Vote::Resign)),
        is_destructive: true,
    }
    Tie {
        name: "tie",
        group: Group::Ending,
        summary: "Vote for a tie. Both teams must agree",
        params: &[GAME],
        read: |_| act(Action::Vote(Vote::Tie)),
        is_destructive: true,
    }
    Continue {
        name: "continue",
        group: Group::Ending,
        summary: "When play has stopped, vote to play on. Both teams must agree",
        params: &[GAME],
        read: |_| act(Action::Vote(Vote::Continue)),
        takes_a_remark: true,
        harmless_words: "playing play",
    }
    Accept {
        name: "accept",
        group: Group::Ending,
        summary: "When play has stopped, accept the count with the stones marked dead",
        params: &[GAME],
        read: |_| act(Action::Vote(Vote::Accept)),
        takes_a_remark: true,
        harmless_words: "count score result marks",
    }
    Propose {
        name: "propose",
        group: Group::Ending,
        summary: "Ask the other players for more time or new settings, or in Community Go to count",
        examples: &["extend 12h", "pause 3d", "set round=24h", "count"],
        params: &[
            required("what", "Such as: extend 12h, pause until Monday, set round=24h, count"),
            REASON,
            GAME,
        ],
        read: |it| it.proposal(),
        more_help: help::changeable,
    }
    Agree {
        name: "agree",
        group: Group::Ending,
        summary: "Vote for what has been proposed",
        params: &[GAME],
        read: |_| act(Action::Agree),
        takes_a_remark: true,
        harmless_words: "to proposal extension pause amendment",
    }
    Disagree {
        name: "disagree",
        group: Group::Ending,
        summary: "Turn down what has been proposed",
        params: &[GAME],
        read: |_| act(Action::Disagree),
        takes_a_remark: true,
    }
    Unvote {
        name: "unvote",
        group: Group::Ending,
        summary: "Take back your votes",
        params: &[GAME],
        read: |_| act(Action::Unvote),
        harmless_words: "my vote votes",
    }
    Dead {
        name: "dead",
        group: Group::Ending,
        summary: "When play has stopped, mark stones or whole groups as dead, or have the computer suggest them",
        examples: &["C3 C4", "group C3", "suggest"],
        params: &[
            Param { about: "Such as: C3 C4. For all that is joined to one: group C3. To ask the computer: suggest", ..POINTS },
            GAME,
        ],
        read: |it| match it.words.take_word("suggest") {
            true => act(Action::SuggestDead),
            false => act(Action::Mark(it.marking(true)?)),
        },
    }
    Alive {
        name: "alive",
        group: Group::Ending,
        summary: "Take the dead mark off stones",
        examples: &["C3", "group C3"],
        params: &[POINTS, GAME],
        read: |it| act(Action::Mark(it.marking(false)?)),
    }
    Status {
        name: "status",
        group: Group::Looking,
        summary: "The round, the deadline and who has moved",
        params: &[GAME],
        read: |_| Ok(Command::Look(Look::Status)),
        shared: true,
    }
    Games {
        name: "games",
        group: Group::Looking,
        summary: "This server's games, or in private your own",
        read: |_| Ok(Command::Games),
        shared: true,
    }
    Board {
        name: "board",
        group: Group::Looking,
        summary: "The board: now or after any round, whole or close up, or some of its chains",
        examples: &["", "12", "red", "D4", "zoom D4", "atari", "teams", "text"],
        params: &[
            hinted(Hint::Views, optional("view", "Such as: 12, red, D4, zoom D4, atari, teams, text")),
            GAME,
        ],
        read: |it| it.board().map(Command::Look),
        shared: true,
    }
    Score {
        name: "score",
        group: Group::Looking,
        summary: "The count as the board stands",
        params: &[GAME],
        read: |_| Ok(Command::Look(Look::Score)),
        shared: true,
    }
    Try {
        name: "try",
        group: Group::Looking,
        summary: "See what some moves would do. It never reads or sets a real move",
        examples: &["D4", "D4 D5", "@ann D4 @bob D4", "black-red D4 white-blue D4 then black-red D5"],
        params: &[
            required("moves", "Such as: D4. Or: black-red D4 white-blue D4 then black-red D5"),
            GAME,
        ],
        read: |it| it.rounds().map(Command::Look),
        shared: true,
    }
    Why {
        name: "why",
        group: Group::Looking,
        summary: "Why a stone was captured or survived: the last time, or in a round that you name",
        examples: &["E16", "12 E16", ""],
        params: &[optional("stone", "Its point, such as E16, after the round if you like"), GAME],
        read: |it| it.why().map(Command::Look),
        shared: true,
    }
    Page {
        name: "page",
        group: Group::Looking,
        summary: "The game on a clickable board: replay it, try variations, pick your move",
        params: &[GAME],
        read: |_| Ok(Command::Look(Look::Page)),
        other_names: "login signin sign-in log-in",
        shared: true,
    }
    Log {
        name: "log",
        group: Group::Looking,
        summary: "What has happened in the game, moderators' acts included, or every move of one round",
        examples: &["", "12"],
        params: &[optional("round", "A round's number, or: last"), GAME],
        read: |it| Ok(Command::Look(it.log())),
        shared: true,
    }
    Export {
        name: "export",
        group: Group::Looking,
        summary: "The game's record, which anyone can replay",
        params: &[GAME],
        read: |_| Ok(Command::Look(Look::Export)),
        shared: true,
    }
    Rules {
        name: "rules",
        group: Group::Looking,
        summary: "This game's rules and settings, in plain words",
        params: &[GAME],
        read: |_| Ok(Command::Look(Look::Rules)),
        shared: true,
    }
    Help {
        name: "help",
        group: Group::Looking,
        summary: "What I can do, how one command works, or one of the rules",
        examples: &["", "captures", "join"],
        params: &[
            hinted(Hint::Commands, optional("command", "A command's name, or a topic such as captures")),
        ],
        read: |it| it.help(),
        more_help: help::topics,
    }
    Declare {
        name: "declare",
        group: Group::Moderating,
        summary: "End the game. Count takes every stone as alive, and marks leaves out those marked dead",
        examples: &["resign white", "tie", "count", "marks", "void"],
        params: &[
            Param { kind: ParamKind::OneOf(&["resign black", "resign white", "tie", "count", "marks", "void"]), ..required("ending", "How it ends") },
            REASON,
            GAME,
        ],
        read: |it| it.declare(),
        is_destructive: true,
    }
    Vacate {
        name: "vacate",
        group: Group::Moderating,
        summary: "Empty a seat. Its secret move is discarded unseen",
        examples: &["black-red"],
        params: &[hinted(Hint::HeldSeats, SEAT), REASON, GAME],
        read: |it| it.order(|it| it.seat().map(Order::Vacate)),
        is_destructive: true,
    }
    Seat {
        name: "seat",
        group: Group::Moderating,
        summary: "Give a seat to someone, or to the computer",
        examples: &["black-red @eve", "black-red computer"],
        params: &[
            hinted(Hint::AllSeats, SEAT),
            Param { kind: ParamKind::Person, ..optional("player", "Who takes it") },
            Param { kind: ParamKind::OneOf(&["computer"]), ..optional("instead", "The computer takes it, in place of a player") },
            REASON,
            GAME,
        ],
        read: |it| it.seating(),
    }
    Extend {
        name: "extend",
        group: Group::Moderating,
        summary: "Put the deadline off",
        examples: &["12h", "until 1 March 18:00"],
        params: &[
            required("by", "How long, such as 12h. Or: until 1 March 18:00, in UTC"),
            REASON,
            GAME,
        ],
        read: |it| it.more_time(),
    }
    Pause {
        name: "pause",
        group: Group::Moderating,
        summary: "Stop the clock, for a week unless you say how long",
        examples: &["3d", "until Monday", ""],
        params: &[optional("for", "How long, such as 3d. Or: until 1 March, in UTC"), REASON, GAME],
        read: |it| it.more_time(),
    }
    Set {
        name: "set",
        group: Group::Moderating,
        summary: "Change a game's settings, from the next round",
        examples: &["round=24h", "round=3d at=20:00"],
        params: &[required("settings", "Such as: round=24h at=20:00"), REASON, GAME],
        read: |it| it.order(|it| it.changes().map(Order::Set)),
        more_help: help::changeable,
        may_open_a_move: true,
    }
    Resume {
        name: "resume",
        group: Group::Moderating,
        summary: "End a pause, with the time that was left",
        params: &[REASON, GAME],
        read: |it| it.order(|_| Ok(Order::Resume)),
    }
    Undo {
        name: "undo",
        group: Group::Moderating,
        summary: "Take back the ending, or else the last round",
        params: &[REASON, GAME],
        read: |it| it.order(|_| Ok(Order::Undo)),
        more_help: help::undo,
        harmless_words: "last round ending",
        is_destructive: true,
        may_open_a_move: true,
    }
    Amend {
        name: "amend",
        group: Group::Moderating,
        summary: "Correct moves of the last round, and keep the others",
        examples: &["black-red D4", "black-red pass white-blue miss"],
        params: &[
            required("moves", "Each seat with its point, pass or miss, such as: black-red D4"),
            REASON,
            GAME,
        ],
        read: |it| it.order(Arguments::amendment),
    }
    Unrate {
        name: "unrate",
        group: Group::Moderating,
        summary: "Leave a game out of the ratings, even after its end",
        params: &[REASON, GAME],
        read: |it| it.order(|_| Ok(Order::Unrate)),
        is_destructive: true,
    }
    Relocate {
        name: "relocate",
        group: Group::Moderating,
        summary: "Move a game to this thread, or to a new one in this channel",
        examples: &["12"],
        params: &[Param { required: true, ..GAME }, REASON],
        read: |it| it.relocate(),
    }
    Calls {
        name: "calls",
        group: Group::Moderating,
        summary: "The calls for a referee that nobody has answered",
        read: |_| club(Club::Calls),
    }
    Answer {
        name: "answer",
        group: Group::Moderating,
        summary: "Answer a game's calls for a referee, in its thread",
        examples: &["the move stands"],
        params: &[required("text", "Your answer. It is announced and logged"), GAME],
        read: |it| club(Club::Answer(it.need(|words| words.take_rest())?)),
    }
    Referee {
        name: "referee",
        group: Group::Club,
        summary: "Call the moderators to a game",
        examples: &["a player has gone quiet"],
        params: &[required("reason", "What is wrong"), GAME],
        read: |it| club(Club::Referee(it.need(|words| words.take_rest())?)),
    }
    Vacation {
        name: "vacation",
        group: Group::Club,
        summary: "Stop your games' clocks for some of your 30 days a year",
        examples: &["5d", "until 10 January", ""],
        params: &[optional("for", "How long, such as 5d. Or: until 10 January. It can't be taken back")],
        read: |it| club(Club::Vacation(it.length_if_any()?)),
    }
    Queue {
        name: "queue",
        group: Group::Club,
        summary: "Wait in line for a new game, or for a seat that falls empty",
        examples: &["", "classic"],
        params: &[RULES],
        read: |it| match it.words.take_if(|word| is_listed("leave off", word)) {
            true => club(Club::Unqueue),
            false => club(Club::Queue(it.words.take_as(RuleSet::named))),
        },
    }
    Unqueue {
        name: "unqueue",
        group: Group::Club,
        summary: "Leave the waiting lists",
        read: |_| club(Club::Unqueue),
    }
    Rating {
        name: "rating",
        group: Group::Club,
        summary: "Someone's rank, results and rounds missed",
        examples: &["", "@ann"],
        params: &[PLAYER],
        read: |it| club(Club::Rating(it.words.take_user())),
        shared: true,
    }
    Ratings {
        name: "ratings",
        group: Group::Club,
        summary: "This server's rating list",
        examples: &["", "classic"],
        params: &[RULES],
        read: |it| club(Club::Ratings(it.words.take_as(RuleSet::named))),
        shared: true,
    }
    History {
        name: "history",
        group: Group::Club,
        summary: "Someone's latest results",
        examples: &["", "@ann"],
        params: &[PLAYER],
        read: |it| club(Club::History(it.words.take_user())),
        shared: true,
    }
    Rank {
        name: "rank",
        group: Group::Club,
        summary: "Declare up to 10 kyu before your first rated game. A moderator can set any rank",
        examples: &["15k", "classic 15k", "2d @ann"],
        params: &[required("rank", "Such as 15k or 2d"), RULES, PLAYER],
        read: |it| club(it.rank()?),
        shared: true,
    }
    Tournament {
        name: "tournament",
        group: Group::Club,
        summary: "Enter or leave a tournament. A moderator opens one, and I run it",
        examples: &["join 1", "leave 1", "new round-robin 9x9 entrants=5", "start 1", "remove 1 @ann @bob", "replace 1 @ann @bob"],
        params: &[
            hinted(Hint::Tournament, required("what", "Such as: join 1, leave 1, new swiss 9x9 rounds=4, start 1, cancel 1")),
        ],
        read: |it| it.tournament(),
        more_help: help::tournament,
    }
    Tournaments {
        name: "tournaments",
        group: Group::Club,
        summary: "This server's tournaments",
        read: |_| Ok(Command::Tournament(TournamentCommand::List)),
        shared: true,
    }
    Standings {
        name: "standings",
        group: Group::Club,
        summary: "A tournament's table, and how its ties are broken",
        examples: &["", "1"],
        params: &[
            Param { kind: ParamKind::Number, ..optional("tournament", "Its number, if it isn't plain which you mean") },
        ],
        read: |it| it.standings(),
        shared: true,
    }
    Reminders {
        name: "reminders",
        group: Group::Personal,
        summary: "Turn your private reminders on or off",
        examples: &["off", "on"],
        params: &[
            Param { kind: ParamKind::OneOf(&["on", "off"]), ..required("state", "On or off") },
        ],
        read: |it| Ok(Command::Reminders(it.one_of(&["on", "off"])? == "on")),
    }
    SignOut {
        name: "signout",
        group: Group::Personal,
        summary: "Sign all your browsers out of the live board, and cancel your unused links",
        read: |_| Ok(Command::SignOut),
        other_names: "logout sign-out log-out",
        harmless_words: "all everywhere me",
    }
    Forget {
        name: "forget",
        group: Group::Personal,
        summary: "Erase who you are. Your games stay, without your name",
        examples: &["me"],
        params: &[
            Param { kind: ParamKind::OneOf(&["me"]), ..required("who", "This can't be undone") },
        ],
        read: |it| it.one_of(&["me"]).map(|_| Command::Forget),
        is_destructive: true,
        may_open_a_move: true,
    }
}
