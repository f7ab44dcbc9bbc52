//! A game's rules and settings, in plain words.

use crate::wording::phrases::{counted, list, own};
use crate::wording::seats::seating::typed;
use crate::wording::{Kind, Message, Text, text};
use game::{
    GameId, MISSES_UNTIL_INACTIVE, MOST_IN_A_CROWD, MarksNeed, Pace, Progress, RuleSet, Settings,
    TIME_TO_RULE, Threads, TimeControl,
};
use rules::Collision;

/// `overseers` names the people outside the game who could look at a pending move.
pub fn explain(game: Option<GameId>, settings: &Settings, overseers: &'static str) -> Message {
    let mut text = match game {
        Some(game) => text!("**The rules of game {game}**", game),
        None => text!("**The rules of a new game**"),
    };
    let rules = match settings.rules {
        RuleSet::Fractional => fractional(settings, overseers),
        RuleSet::Classic => ordinary(settings),
        RuleSet::Turns => turn_based(settings),
        RuleSet::Community => community(settings, overseers),
    };
    for rule in rules {
        text.line(text!("- {rule}", rule));
    }
    if settings.practice {
        text.line(text!("- **Practice.** The computer has the other seats, and never sees your move. There is no clock and no rating, and `>undo` takes a move back."));
        return Message::new(Kind::Info, text);
    }
    if settings.vacation {
        text.line(text!(
            "- **Vacations.** The clock stands still while a player is on `>vacation`."
        ));
    }
    text.line(match settings.marks {
        MarksNeed::Unopposed => text!("- **Dead stones.** Marks stand unless the team that they count against opposes them. If that decides the game, a moderator has {TIME_TO_RULE} to rule, and then the opposed marks are dropped.", TIME_TO_RULE),
        MarksNeed::All => text!("- **Dead stones.** Marks stand only if every player accepts them, or a moderator does."),
    });
    if settings.rules.is_for_a_crowd() {
        text.line(text!("- **Unrated.** Community Go always is."));
    } else if settings.unrated {
        text.line(text!("- **Unrated.** It has `rated=no`, which `!unrate` or a seat for the computer also sets."));
    } else if settings.handicap > 0 {
        text.line(text!("- **Unrated.** Games with a handicap don't count."));
    } else if !settings.is_rated() {
        text.line(text!("- **Unrated.** Boards under 9x9 don't count."));
    }
    text.paragraph(text!("Settings: {all}", all = typed(settings.as_typed())));
    Message::new(Kind::Info, text)
}

fn fractional(settings: &Settings, overseers: &'static str) -> Vec<Text> {
    let each = settings.seats.len() / 2;
    let seats = text!(
        "**Seats.** Black and White have {each} each, on a {size} board. A stone has its team's colour and a second, shared with one opponent: {colours}.",
        each,
        size = settings.size,
        colours = list(settings.second_colours())
    );

    let (rounds, secrecy) = (rounds(settings), secrecy(settings, overseers));
    let captures = text!(
        "**Captures.** Moves on one point collide into one stone with all their colours. A stone is in one chain for each colour. Old chains with no liberty go first, then new ones, and a stone goes whole. Suicide is allowed, and there is no ko ban."
    );
    let end = text!(
        "**The end.** Play stops once a position has stood {repeats} times, unless everyone votes to continue. A team scores its stones and the empty areas that touch only them, so a point can score for both. White gets {komi} komi. A team can resign, or everyone agree a tie.",
        repeats = settings.repeats,
        komi = settings.komi
    );
    let drop_outs = text!(
        "**Drop-outs.** A newcomer can take an empty seat. Or a teammate substitutes, as they may for someone who is `>away`: in public, {notice} before the deadline, with no change.",
        notice = settings.notice
    );
    if settings.practice {
        return vec![seats, captures, end];
    } else if settings.has_fixed_seats() {
        return vec![seats, rounds, secrecy, captures, end];
    }
    vec![seats, rounds, secrecy, captures, end, drop_outs]
}

fn rounds(settings: &Settings) -> Text {
    let (length, grace) = (settings.round, settings.grace);
    let mut rounds = match settings.time_of_day().map(own) {
        Some(time) => text!("**Rounds** last {length}, put off to {time} UTC.", length, time),
        None => text!("**Rounds** last {length}.", length),
    };
    rounds.add("Send me a point or a pass in private, and change it until the deadline.");
    rounds.add("With no move, your seat plays nothing. If nobody moves, the round waits.");
    if settings.pace == Pace::Early {
        rounds.add("Once everyone has moved, the round ends a minute later.");
    }
    if grace > 0 {
        rounds.add(text!(
            "Up to {grace} of each player's misses extend the round by half instead.",
            grace
        ));
    }
    rounds
}

fn secrecy(settings: &Settings, overseers: &'static str) -> Text {
    let mut secrecy = text!(
        "**Secrecy.** I show a pending move to nobody else, moderators included, though {overseers} could look.",
        overseers
    );
    secrecy.add(match settings.progress {
        Progress::Shown if settings.rules.is_for_a_crowd() => "How many have moved is public.",
        Progress::Shown => "Who has moved is public.",
        Progress::Hidden => "Who has moved is secret too.",
    });
    secrecy.add(match settings.threads {
        Threads::One => "Discuss in public only.",
        Threads::Teams => "Discuss in public only, where each team has a thread.",
    });
    secrecy
}

fn community(settings: &Settings, overseers: &'static str) -> Vec<Text> {
    let teams = text!(
        "**Teams.** Up to {MOST_IN_A_CROWD} play, with plain black and white stones, and anyone can join or leave at any time. A newcomer goes to the team with fewer active players, and nobody changes sides. After {MISSES_UNTIL_INACTIVE} misses in a row you are inactive, and aren't reminded or counted until you move again.",
        MOST_IN_A_CROWD,
        MISSES_UNTIL_INACTIVE
    );
    let captures = text!(
        "**Captures.** {collisions} Old chains with no liberty go first, then new ones. Suicide is allowed, and there is no ko ban.",
        collisions = crowds_collisions(settings.collision)
    );
    let end = text!(
        "**The end.** Play stops once a position has stood {repeats} times, or by `!propose count`. A team scores its stones and the empty areas that touch only them. White gets {komi} komi.",
        repeats = settings.repeats,
        komi = settings.komi
    );
    let votes = text!("**Votes** need two thirds of the active players of each team concerned.");
    vec![teams, rounds(settings), secrecy(settings, overseers), captures, end, votes]
}

pub(crate) fn crowds_collisions(rule: Collision) -> Text {
    let both = match rule {
        Collision::Merge => "they make a black-white stone, which is in a chain of each colour",
        Collision::Cancel => "it stays empty",
        Collision::Majority => {
            "the team with more moves there gets it, and level teams make a black-white stone"
        }
    };
    text!("Teammates on one point make one stone. If both teams choose a point, {both}.", both)
}

fn ordinary(settings: &Settings) -> Vec<Text> {
    let mut play = text!("**Ordinary Go** on a {size} board.", size = settings.size);
    play.add(match settings.handicap {
        0 => text!("Black moves first."),
        stones => text!(
            "Black starts with {stones}, and White gets a point for each.",
            stones = counted(stones, "stone")
        ),
    });
    play.add((settings.seats.len() > 2).then_some("Teammates take turns."));
    in_turns(
        settings,
        play,
        text!("**No suicide**, and no move may bring back an earlier position."),
    )
}

fn turn_based(settings: &Settings) -> Vec<Text> {
    let order =
        settings.seats[..settings.seats.len() / 2].iter().flat_map(|&it| [it, it.opposite()]);
    let play = text!(
        "**Turn-based Fractional Go** on a {size} board. The seats move in this order: {order}.",
        size = settings.size,
        order = list(order)
    );
    let captures = text!(
        "**Captures.** A stone is in one chain for each colour. Chains with no liberty go, first those without the new stone and then those with it, and a stone goes whole. Suicide is allowed. No move may bring back a position with the same seat to move."
    );
    in_turns(settings, play, captures)
}

fn in_turns(settings: &Settings, mut play: Text, bans: Text) -> Vec<Text> {
    if settings.practice {
        let end = text!(
            "**The end.** Two passes open counting. Stones and territory score, and White gets {komi} komi.",
            komi = settings.komi
        );
        return vec![play, bans, end];
    }
    play.add("A move is played at once, in the thread or in private, and is final.");
    let end = text!(
        "**The end.** Two passes open counting for {length}, with dead stones by agreement. Failing that, play resumes once. Stones and territory score, and White gets {komi} komi.",
        length = settings.round,
        komi = settings.komi
    );
    [play, bans].into_iter().chain(settings.time_control.map(clock)).chain([end]).collect()
}

fn clock(TimeControl { start, increment, max_saved, max_move }: TimeControl) -> Text {
    text!(
        "**The clock.** Each side has {start} plus {increment} a move, with at most {max_saved} saved and {max_move} for one move. Running out loses.",
        start,
        increment,
        max_saved,
        max_move
    )
}
