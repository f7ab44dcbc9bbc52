//! The lessons: each a small position and one move to find. Any move is played out by the game's
//! own rules, and is right if it does what the lesson asks.

use rules::{
    Colour, History, IllegalMove, Move, Outcome, Point, Position, Repeat, Seat, Size, Step,
};

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Lesson {
    TwoColours,
    Collision,
    SecondColour,
    TwoSteps,
    Repetition,
    Counting,
}

/// What the learner's move did.
pub struct Attempt {
    pub moves: Vec<(Seat, Move)>,
    pub outcome: Outcome,
    pub repeat: Option<Repeat>,
    pub after: Position,
    pub is_right: bool,
}

/// The best score that Black can reach in the lesson on counting.
pub const BEST_COUNT: u32 = 15;

fn seat(name: &str) -> Seat {
    name.parse().expect("a lesson's seat")
}

fn point(name: &str) -> Point {
    name.parse().expect("a lesson's point")
}

impl Lesson {
    pub const ALL: [Lesson; 6] = {
        use Lesson::*;
        [TwoColours, Collision, SecondColour, TwoSteps, Repetition, Counting]
    };

    pub fn numbered(number: u32) -> Option<Lesson> {
        Lesson::ALL.into_iter().find(|lesson| lesson.number() == number)
    }

    pub fn number(self) -> u32 {
        self as u32 + 1
    }

    pub fn next(self) -> Option<Lesson> {
        Lesson::numbered(self.number() + 1)
    }

    /// The seats in every lesson. The first is the learner's.
    pub fn seats() -> [Seat; 4] {
        ["black-red", "black-green", "white-red", "white-green"].map(seat)
    }

    /// Each seat's stones, in the order of [`Lesson::seats`].
    fn stones(self) -> [&'static str; 4] {
        match self {
            Lesson::TwoColours => ["D3", "D4", "B3", "B2"],
            Lesson::Collision => ["C3", "", "", "B3 C4 D3"],
            Lesson::SecondColour => ["D3", "", "B3 B2 C2", "C3"],
            Lesson::TwoSteps => ["A3 B3 C2 C1", "", "", "A2 B2 B1"],
            Lesson::Repetition => ["B3 C4 C2 D3", "", "", "D4 D2 E3"],
            Lesson::Counting => ["C1 C2 C4 C5", "", "", "D1 D2 D3 D4 D5"],
        }
    }

    /// The round that has just been played, if the lesson is about one.
    pub fn last_round(self) -> Option<(Seat, Move)> {
        (self == Lesson::Repetition).then(|| (seat("white-green"), Move::Play(point("C3"))))
    }

    /// What another seat plays in the same round as the learner. The rest pass.
    fn other_move(self) -> Option<(Seat, Move)> {
        (self == Lesson::Collision).then(|| (seat("white-green"), Move::Play(point("C2"))))
    }

    pub fn history(self) -> History {
        let of = |(seat, points): (Seat, &'static str)| {
            points.split_whitespace().map(move |name| (point(name), seat.colours()))
        };
        let stones = Lesson::seats().into_iter().zip(self.stones()).flat_map(of);
        let size = Size::new(5, 5).expect("a lesson's board");
        let mut position = Position::with_stones(size, stones).expect("a lesson's stones");
        let mut history = History::new(position.clone());
        if let Some(last) = self.last_round() {
            position.resolve(&[last]).expect("a lesson's last round");
            history.push(position);
        }
        history
    }

    pub fn attempt(self, play: Move) -> Result<Attempt, IllegalMove> {
        let (history, mut moves) = (self.history(), vec![(Lesson::seats()[0], play)]);
        moves.extend(self.other_move());
        let mut after = history.present().clone();
        let outcome = after.resolve(&moves).map_err(|(_, why)| why)?;
        let repeat = history.repeat_of(&after);
        let is_right = match self {
            Lesson::TwoColours => after.chains(Colour::Red).len() == 1,
            Lesson::Collision => !after.at(point("C3")).is_empty(),
            Lesson::SecondColour => after.at(point("C3")).is_empty(),
            Lesson::TwoSteps => outcome.removed_in(Step::Old).next().is_some(),
            Lesson::Repetition => repeat.is_some() && play != Move::Pass,
            Lesson::Counting => after.count().teams.black.points() >= BEST_COUNT,
        };
        Ok(Attempt { moves, outcome, repeat, after, is_right })
    }
}
