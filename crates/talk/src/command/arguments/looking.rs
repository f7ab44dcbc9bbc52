//! What follows the names of the commands that only look at a game.

use super::Arguments;
use crate::command::words::{Words, as_point, is_listed};
use crate::command::{Lens, Look, Mover, Problem, Side};
use rules::Move;

/// The most rounds that one `try` can play.
pub const MOST_ROUNDS: usize = 10;

impl Arguments<'_> {
    pub(crate) fn board(&mut self) -> Result<Look, Problem> {
        let (mut round, mut lens, mut as_text) = (None, Lens::Whole, false);
        while let Some(word) = self.words.peek(0) {
            match (word.parse(), word.parse(), as_point(word), lens) {
                (Ok(number), ..) if round.is_none() => round = Some(number),
                (_, Ok(colour), _, Lens::Whole) => lens = Lens::Colour(colour),
                (_, _, Some(point), Lens::Whole) => {
                    lens = Lens::Point(point.map_err(Problem::Point)?)
                }
                (.., Lens::Point(point)) if word == "zoom" => lens = Lens::Zoom(point),
                (.., Lens::Whole) if word == "zoom" => {
                    self.words.take();
                    lens = self.zoom()?;
                    continue;
                }
                (.., Lens::Whole) if word == "teams" => lens = Lens::Teams,
                (.., Lens::Whole) if word == "atari" => lens = Lens::Atari,
                _ if word == "text" => as_text = true,
                _ if word == "round" || word == "move" => {}
                _ => break,
            }
            self.words.take();
        }
        Ok(Look::Board { round, lens, as_text })
    }

    fn zoom(&mut self) -> Result<Lens, Problem> {
        while self.words.take_if(|word| is_listed("in on at the", word)) {}
        if let Some(point) = self.words.take_as(as_point) {
            return point.map(Lens::Zoom).map_err(Problem::Point);
        }
        let mut sides = None;
        while let Some(word) =
            self.words.take_as(|it| it.split('-').all(is_side).then(|| it.to_owned()))
        {
            let named: &mut [Side; 2] = sides.get_or_insert([Side::Middle; 2]);
            for part in word.split('-') {
                narrow(named, part);
            }
        }
        sides.map(Lens::Area).ok_or(Problem::NeedsAPlace)
    }

    pub(crate) fn log(&mut self) -> Look {
        let is_labelled = self.words.take_if(|word| is_listed("round move", word));
        if let Some(round) = self.words.take_as(|word| word.parse().ok()) {
            return Look::Round(Some(round));
        }
        let is_last = self.words.take_word("last");
        self.words.take_if(|word| is_last && is_listed("round move", word));
        if is_last || is_labelled { Look::Round(None) } else { Look::Log }
    }

    pub(crate) fn why(&mut self) -> Result<Look, Problem> {
        let (mut round, mut point) = (None, None);
        while let Some(word) = self.words.peek(0) {
            match (word.parse(), as_point(word)) {
                (Ok(number), _) if round.is_none() => round = Some(number),
                (_, Some(at)) if point.is_none() => point = Some(at.map_err(Problem::Point)?),
                _ if is_listed("round move in at was did captured die survive saved", word) => {}
                _ => break,
            }
            self.words.take();
        }
        Ok(Look::Why { round, point })
    }

    /// A round ends at `then`. The game decides what a point with no name in front of it begins.
    pub(crate) fn rounds(&mut self) -> Result<Look, Problem> {
        let mut rounds: Vec<Vec<(Mover, Move)>> = vec![Vec::new()];
        loop {
            let named = self.words.take_seat().map(Mover::Seat);
            let mover = named.or_else(|| self.words.take_user().map(Mover::User));
            let round = rounds.last_mut().expect("there is always one");
            let unnamed = if round.is_empty() { Mover::Unnamed } else { Mover::Following };
            round.push((mover.unwrap_or(unnamed), self.play()?));
            if self.words.take_word("then") {
                rounds.push(Vec::new());
            } else if !goes_on(self.words.clone()) {
                break;
            }
        }
        Ok(Look::Try(rounds))
    }
}

fn goes_on(mut words: Words<'_>) -> bool {
    let is_move = |word: &str| word == "pass" || word.starts_with("<@") || as_point(word).is_some();
    words.take_if(is_move) || words.take_seat().is_some()
}

fn is_side(word: &str) -> bool {
    is_listed("left right top upper bottom lower centre center middle corner side", word)
}

/// Applies one word of an area's name, such as "bottom left".
pub(crate) fn narrow([across, up]: &mut [Side; 2], word: &str) {
    match word {
        "left" => *across = Side::Low,
        "right" => *across = Side::High,
        "bottom" | "lower" => *up = Side::Low,
        "top" | "upper" => *up = Side::High,
        _ => {}
    }
}
