//! One rule or one part of playing, in a few sentences.

use crate::command::Subject;
use crate::wording::rules::crowds_collisions;
use crate::wording::{Text, text};
use game::{MISSES_UNTIL_INACTIVE, MarksNeed, Progress, Settings};

pub fn explain(subject: Subject, settings: &Settings) -> Text {
    if let (Subject::Leaving | Subject::Substitutes, true) = (subject, settings.has_fixed_seats()) {
        return text!(
            "**Leaving.** Nothing has changed. A tournament sets this game's players, so it has no substitutes. `!resign` gives up this game, and `!tournament leave {id}` forfeits all your unfinished ones.",
            id = settings.tournament
        );
    }
    let other = match settings.rules {
        rules if rules.takes_turns() => in_turns(subject, settings),
        rules if rules.is_for_a_crowd() => in_a_crowd(subject, settings),
        _ => None,
    };
    other.unwrap_or_else(|| in_fractional_go(subject, settings))
}

fn in_fractional_go(subject: Subject, settings: &Settings) -> Text {
    match subject {
        Subject::Game => text!(
            "**Fractional Go** is Go for two teams, in which each stone has two colours and everyone moves at once, in secret. I take the moves, keep the deadline and draw the board. `>rules` explains the game, and `>help` lists what I can do."
        ),
        Subject::Bot => text!(
            "I am a bot: the arbiter, which takes the moves, keeps the deadline and draws the board. `>help` lists what I can do. To reach a person, say `>referee` and what you need."
        ),
        Subject::Moves => text!(
            "**Moves.** Each round, send me a point in private, such as `>D4`, or `>pass`. Until the deadline you can change it by sending another, or take it back with `>withdraw`. Your move is the one that I last confirmed."
        ),
        Subject::Points => text!(
            "**Points** are a column's letter and a row's number, such as D4. Columns run from A on the left, with no I, and past Z from AA. Rows run from 1 at the bottom. `>board D4` shows where a point is."
        ),
        Subject::Times => text!(
            "**Times.** Discord and forums show my deadlines in your own time zone. Where I write UTC, it is UTC, and so is a time that you give me with no zone. `>status` has the deadline."
        ),
        Subject::Colours => text!(
            "**Colours.** A stone has its team's colour, black or white, and a second colour that its player shares with one opponent. It is in one chain for each, and each chain needs a liberty. Only black and white score. `>board red` shows one colour's chains."
        ),
        Subject::Collisions => text!(
            "**Collisions.** Moves on the same point make one stone, with all those players' colours. If they are on different teams, it counts for both. It is captured if any one of its chains is."
        ),
        Subject::Captures => text!(
            "**Captures.** A stone is in one chain for each of its colours, and a chain's liberties are the empty points next to it. With one left, it is in atari. Once all of a round's stones are placed, old chains with no liberty are captured, and then new chains that still have none. A stone goes whole, even if its other colour has liberties. Suicide is allowed. `>why` explains the last capture."
        ),
        Subject::Repetition => text!(
            "**Ko and repetition.** There is no ko ban, so you can retake at once. But when a position has stood {times} times, play stops and the game is counted, unless everyone votes to continue. I warn you when that could happen.",
            times = settings.repeats
        ),
        Subject::Counting => counting(settings),
        Subject::Misses => text!(
            "**Missing a round.** With no move by the deadline, your seat plays nothing that round, and the game goes on. I remind you before that. If nobody moves at all, the round waits. If you miss two in a row, a teammate may play your seat until you move again, or a moderator may give it to someone else."
        ),
        Subject::Secrecy => {
            let mut text = text!(
                "**Secrecy.** I show your move to nobody until the deadline, not even to your team or the moderators. The game may be discussed in public only, so talk to your team in the game's thread, and never in private."
            );
            text.add((settings.progress == Progress::Shown).then_some("Who has moved is public."));
            text
        }
        Subject::Substitutes => text!(
            "**Substitutes.** A newcomer can `!join` an empty seat. Until then, or while its player is `>away`, a teammate can play it, with `!sub` and a point in the game's thread, at least {notice} before the deadline. That move is public, and can't be changed.",
            notice = settings.notice
        ),
        Subject::Away => {
            let mut text = text!("**More time.**");
            text.add(settings.rules.has_substitutes().then(|| text!(
                "`>away 7d`, or `>away until 10 January`, keeps your seat, and a teammate may `!sub` for it until you move or say `>back`."
            )));
            text.add(
                settings.vacation.then(|| {
                    text!("`>vacation 5d` stops the clock for five of your 30 days a year.")
                }),
            );
            text.add(text!(
                "`!propose extend 24h` puts this deadline off, and `!propose pause 3d` stops the clock, once every player agrees. A moderator can do either at once: say `>referee` and what you need."
            ));
            text.add(
                settings
                    .rules
                    .has_secret_moves()
                    .then_some("If you miss a round, your seat just plays nothing."),
            );
            text
        }
        Subject::Leaving => text!(
            "**Leaving.** Nothing has changed. If you want to stop playing, `!leave` gives up your seat, and the game goes on with a substitute or a newcomer. `!resign` is a vote that ends the game if your whole team agrees. For a break, see `>help away`."
        ),
        Subject::Reminders => text!(
            "**Reminders.** If you haven't moved, I write when a quarter and a twenty-fourth of the round are left, or on a quick clock a half and a tenth. `>reminders off` stops that, and `>reminders on` brings it back."
        ),
        Subject::Starting => text!(
            "**Getting a game.** `!games` lists a server's games, and `!join` in one's thread takes a seat. `!new` opens another, `!challenge` and a mention asks a friend, and `!queue` waits in line for the next."
        ),
        Subject::Moderators => text!(
            "**Moderators** can mend a round, move a deadline or end a game, and see no secret move. One who plays needs the other team's consent for most of that. To call them, say `>referee` and what is wrong."
        ),
        Subject::Computer => text!(
            "**On your own.** `>learn` gives six short lessons, and `>practice` starts a private game against the computer, at `level=1`, 2 or 3. In a lobby that you opened, `!fill` gives it the free seats."
        ),
        Subject::Privacy => text!(
            "**Privacy.** I keep your name, your account's id and your moves. `>help forget` says how to have who you are erased."
        ),
    }
}

fn counting(settings: &Settings) -> Text {
    let mut text = text!(
        "**Counting.** Play stops when a position repeats, as it does when everyone passes. Then mark dead stones with `!dead`, and `!accept` the count. A team scores its stones and the empty areas that touch only them, and more points win. White gets {komi} komi.",
        komi = settings.komi
    );
    text.add(match settings.marks {
        MarksNeed::All => text!("Marks count only if every player accepts them, or a moderator does."),
        MarksNeed::Unopposed => text!(
            "Marks stand unless the team that they count against opposes them, with `!alive` or `!continue`."
        ),
    });
    text
}

/// The explanation for Community Go, if it differs.
fn in_a_crowd(subject: Subject, settings: &Settings) -> Option<Text> {
    Some(match subject {
        Subject::Game | Subject::Colours => text!(
            "**Community Go** is Go for two teams of any size, with plain black and white stones. Everyone moves at once, in secret. `>rules` explains the game."
        ),
        Subject::Collisions => {
            text!("**Collisions.** {rule}", rule = crowds_collisions(settings.collision))
        }
        Subject::Captures => text!(
            "**Captures.** A chain's liberties are the empty points next to it. Once all of a round's stones are placed, old chains with no liberty are captured, and then new chains that still have none. Suicide is allowed. `>why` explains the last capture."
        ),
        Subject::Misses | Subject::Away | Subject::Substitutes => text!(
            "**Missing a round.** With no move by the deadline you pass, and nobody plays for you. After {MISSES_UNTIL_INACTIVE} misses in a row you are inactive: not reminded and not counted, until you move again. You keep your seat.",
            MISSES_UNTIL_INACTIVE
        ),
        Subject::Leaving => text!(
            "**Leaving.** Nothing has changed. `!leave` takes you out of the game, and `!join` brings you back, on the same team."
        ),
        Subject::Counting => {
            let mut text = counting(settings);
            text.add(text!("`!propose count` stops play too. Each vote needs two thirds of each team's active players."));
            text
        }
        _ => return None,
    })
}

/// The explanation for a turn-based game, if it differs.
fn in_turns(subject: Subject, settings: &Settings) -> Option<Text> {
    Some(match subject {
        Subject::Captures if settings.rules.has_second_colours() => text!(
            "**Captures.** A stone is in one chain for each of its colours, and a chain's liberties are the empty points next to it. After a move, chains with no liberty are captured: first those without the new stone, and then those with it. A stone goes whole, even if its other colour has liberties. Suicide is allowed. `>why` explains the last capture."
        ),
        Subject::Repetition if settings.rules.has_second_colours() => {
            text!("**Ko.** No move may bring back an earlier position with the same seat to move.")
        }
        Subject::Moves | Subject::Secrecy => text!(
            "**Moves.** On your turn, send me a point, such as `>D4`, or `>pass`. It is played at once, for all to see, and can't be taken back."
        ),
        Subject::Captures => text!(
            "**Captures.** A chain's liberties are the empty points next to it. With one left, it is in atari, and with none it is captured. Suicide isn't allowed. `>why` explains the last capture."
        ),
        Subject::Repetition => text!(
            "**Ko.** No move may bring back an earlier position, so play elsewhere before you retake."
        ),
        Subject::Counting => {
            let mut text = text!(
                "**Counting.** Two passes stop play. Then mark dead stones with `!dead`, and `!accept` the count. Stones and territory score, and White gets {komi} komi.",
                komi = settings.komi
            );
            text.add(
                (settings.handicap > 0).then_some("It also gets a point for each handicap stone."),
            );
            text
        }
        Subject::Misses => text!(
            "**Time.** If your side's clock runs out, it loses. I remind you before that, and `>status` shows the clocks."
        ),
        _ => return None,
    })
}
