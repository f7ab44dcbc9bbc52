//! The lessons' words.

use super::practice::{button, start_button};
use crate::wording::play::captures::Cast;
use crate::wording::play::refusal;
use crate::wording::play::round::explain;
use crate::wording::{Enclosure, Kind, Message, Private, Text, Tone, text};
use draw::{Overlay, Scene};
use game::PersonId;
use game::lessons::{Attempt, BEST_COUNT, Lesson};
use rules::{Colour, IllegalMove, Move, Position};

#[derive(Debug, Clone, Copy)]
pub struct Learner {
    pub person: PersonId,
    /// The learner has a seat in a real game, which is where a bare move would go.
    pub has_real_game: bool,
}

impl Learner {
    fn told(self, message: Message) -> Private {
        Private::new(self.person, message)
    }

    fn how_to_answer(self) -> Text {
        match self.has_real_game {
            true => text!(
                "Send `>learn` and the point, as in `>learn A5`. A point alone goes to your real game."
            ),
            false => text!("Send me the point, as in `>A5`."),
        }
    }
}

fn title(lesson: Lesson) -> &'static str {
    match lesson {
        Lesson::TwoColours => "two colours",
        Lesson::Collision => "a collision",
        Lesson::SecondColour => "the second colour captures",
        Lesson::TwoSteps => "the two steps",
        Lesson::Repetition => "repetition",
        Lesson::Counting => "counting",
    }
}

fn teaching(lesson: Lesson) -> Text {
    match lesson {
        Lesson::TwoColours => text!(
            "Each stone has its team's colour and a second, shared with one opponent. You are **black-red**. Stones of one colour that touch along a line are a **chain**, whichever team they are on."
        ),
        Lesson::Collision => text!(
            "A chain is captured when it has no **liberty**: no empty point next to it. Everyone moves at once, and moves on the same point **collide** into one stone with all their colours."
        ),
        Lesson::SecondColour => text!(
            "A stone is in one chain for each of its colours, and is captured if **either** has no liberty. Even its own teammates can shut it in."
        ),
        Lesson::TwoSteps => text!(
            "Captures come in two steps. **Old** chains with no liberty go first. Chains with a **new** stone go only if they still have none."
        ),
        Lesson::Repetition => text!(
            "There is no ko ban. When a round leaves a position that has stood before, **play stops** and the game is counted, unless everyone votes to play on."
        ),
        Lesson::Counting => text!(
            "A team scores each stone with its colour, and each empty area that touches **only** such stones. Second colours don't count."
        ),
    }
}

fn task(lesson: Lesson) -> Text {
    match lesson {
        Lesson::TwoColours => text!("Join the two red stones into one chain."),
        Lesson::Collision => text!("White-green is about to capture your stone at C3. Save it."),
        Lesson::SecondColour => text!("Capture the white-green stone at C3."),
        Lesson::TwoSteps => text!("Capture the three white stones."),
        Lesson::Repetition => text!(
            "White-green has just played C3, and captured your stone at D3. The others will pass. Stop the game with a stone."
        ),
        Lesson::Counting => {
            text!("Bring Black's count up to {BEST_COUNT} with one stone.", BEST_COUNT)
        }
    }
}

fn moral(lesson: Lesson) -> Text {
    match lesson {
        Lesson::TwoColours => {
            text!("White's stone and yours are now one red chain, and share its liberties.")
        }
        Lesson::Collision => {
            text!("The new stone is black and red too, so it joins yours and gives it liberties.")
        }
        Lesson::SecondColour => {
            text!("Its white chain had liberties to spare, but its green chain had none.")
        }
        Lesson::TwoSteps => text!(
            "Your stone had no liberty either, but it was new, so the white chain went first."
        ),
        Lesson::Repetition => text!(
            "That is the position from two rounds ago, so play stops. If everyone passes, it stops too."
        ),
        Lesson::Counting => {
            text!("Black has 5 stones and 10 empty points, and beats White's 5 and 5.")
        }
    }
}

fn hint(lesson: Lesson, attempt: &Attempt) -> Text {
    match lesson {
        Lesson::TwoColours => text!(
            "Red is still in more than one chain. Your stone is red too: which point touches both?"
        ),
        Lesson::Collision => {
            text!("White-green took your last liberty. What if you played there as well?")
        }
        Lesson::SecondColour => {
            text!("C3 still stands. Look only at green: which empty point does it touch?")
        }
        Lesson::TwoSteps => {
            text!("They still have a liberty. You may play there, even with none of your own.")
        }
        Lesson::Repetition if attempt.repeat.is_some() => {
            text!("With everyone passing the position does repeat. Now do it with a stone.")
        }
        Lesson::Repetition => {
            text!("That position is new. Can you take back what White-green did?")
        }
        Lesson::Counting => text!(
            "Black has {points}. An area that touches a white stone isn't Black's, so close the gap.",
            points = attempt.after.count().teams.black.points()
        ),
    }
}

fn scene(lesson: Lesson, subtitle: &str, position: &Position) -> Scene {
    let title = format!("Lesson {} · {subtitle}", lesson.number());
    Scene::new(title, position.clone(), Lesson::seats().into())
}

fn picture(lesson: Lesson, scene: Scene) -> Enclosure {
    Enclosure::Picture { name: format!("lesson-{}.png", lesson.number()), scene: Box::new(scene) }
}

pub fn pose(lesson: Lesson, learner: Learner) -> Private {
    let (number, all, name) = (lesson.number(), Lesson::ALL.len(), title(lesson));
    let mut text = text!("**Lesson {number} of {all}: {name}**", number, all, name);
    text.line(teaching(lesson));
    text.paragraph(text!("**{task}**", task = task(lesson)));
    if number == 1 || learner.has_real_game {
        text.add(learner.how_to_answer());
    }
    let board = picture(lesson, scene(lesson, name, lesson.history().present()));
    let skip = match lesson.next() {
        Some(next) => button(&format!("learn {}", next.number()), "Skip", Tone::Neutral),
        None => button("learn skip", "Skip", Tone::Neutral),
    };
    learner.told(Message::new(Kind::Info, text).with(board).with_buttons([skip]))
}

pub fn verdict(lesson: Lesson, attempt: &Attempt, learner: Learner) -> Private {
    let Attempt { moves, outcome, after, .. } = attempt;
    let (seats, play) = (Lesson::seats(), moves[0].1);
    let mut text = match attempt.is_right {
        true => text!("**{play} is right.** {moral}", play, moral = moral(lesson)),
        false => text!("**Not quite.** {hint}", hint = hint(lesson, attempt)),
    };
    text.line(explain(
        Cast { size: after.size(), seats: &seats, roster: &[], crowd: None },
        moves,
        outcome,
    ));
    if !attempt.is_right {
        text.paragraph(text!("Try again from the same position, or say `>learn skip`."));
        text.add(learner.has_real_game.then(|| learner.how_to_answer()));
    }
    let others_pass = seats.into_iter().filter(|&seat| moves.iter().all(|it| it.0 != seat));
    let scene = Scene {
        moves: Some(moves.iter().copied().chain(others_pass.map(|it| (it, Move::Pass))).collect()),
        removed: outcome.removed.clone(),
        ..scene(lesson, &format!("after {play}"), after)
    };
    let scene = match lesson {
        Lesson::TwoColours => Scene { overlay: Overlay::Colour(Colour::Red), moves: None, ..scene },
        Lesson::Counting => {
            Scene { overlay: Overlay::Count { dead: Vec::new() }, moves: None, ..scene }
        }
        _ => scene,
    };
    learner.told(Message::new(Kind::Info, text).with(picture(lesson, scene)))
}

pub fn finished(learner: Learner) -> Private {
    let text = text!(
        "**That is all of Fractional Go.** Try it against the computer with `>practice`. To play with people, say `!join` in a game's thread, or open a game with `!new`."
    );
    learner.told(Message::new(Kind::Info, text).with_buttons([start_button("Practise")]))
}

pub fn reminder(lesson: Lesson) -> Message {
    let text = text!(
        "You are in lesson {number}. **{task}** Send one point: a wrong one costs nothing, and shows what would happen. `>learn` shows the lesson again, `>skip` goes on and `>stop` leaves.",
        number = lesson.number(),
        task = task(lesson)
    );
    Message::new(Kind::Info, text)
}

pub fn stopped() -> Message {
    Message::new(Kind::Info, text!("All right. `>learn` goes on from where you are."))
}

pub fn none_open() -> Text {
    text!("You have no lesson open. `>learn` starts them.")
}

pub fn answer_in_private() -> Text {
    text!("The lessons are private, so send me your answer there.")
}

pub fn illegal(why: IllegalMove, learner: Learner) -> Text {
    let mut text = text!("In this lesson, {why}", why = refusal::illegal(why));
    text.add(learner.has_real_game.then(|| learner.how_to_answer()));
    text
}
