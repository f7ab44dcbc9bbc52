//! A crowd's round, told in a few lines however many moved.

use std::cmp::Reverse;

use crate::wording::phrases::{counted, list, some};
use crate::wording::{Text, text};
use game::Resolved;
use rules::{ByTeam, Collision, Colours, Move, Outcome, Point, Seat, Team};

/// The most collisions, and the most captures, that are named.
const MOST_NAMED: usize = 4;

/// "87 of 100 moved, and 3 of them passed."
pub fn turnout(round: &Resolved) -> Text {
    let (moved, all) = (round.moves.len(), round.asked.len());
    match round.moves.iter().filter(|(_, play)| *play == Move::Pass).count() {
        0 => text!("{moved} of {all} moved.", moved, all),
        passed => text!("{moved} of {all} moved, and {passed} of them passed.", moved, all, passed),
    }
}

/// The points that both teams chose, and the largest captures.
pub fn explain(rule: Collision, moves: &[(Seat, Move)], outcome: &Outcome) -> Text {
    let mut text = Text::from(collisions(rule, moves));
    text.line(captures(outcome));
    text
}

/// What became of a point that both teams chose, with these many moves.
pub fn fate_of_point(rule: Collision, chosen: ByTeam<usize>) -> Text {
    let (most, fewest) = (chosen.black.max(chosen.white), chosen.black.min(chosen.white));
    let winner = if chosen.black == most { Team::Black } else { Team::White };
    match rule {
        Collision::Cancel => text!("left empty"),
        Collision::Majority if most > fewest => {
            text!("{winner}'s by {most} to {fewest}", winner, most, fewest)
        }
        Collision::Merge | Collision::Majority => text!("black-white"),
    }
}

fn collisions(rule: Collision, moves: &[(Seat, Move)]) -> Option<Text> {
    let mut contested = Vec::from_iter(Collision::tally(moves));
    contested.retain(|(_, chosen)| chosen.black > 0 && chosen.white > 0);
    contested.sort_by_key(|(_, chosen)| Reverse(chosen.black + chosen.white));
    let points = some(contested.iter().map(|&(point, _)| point), MOST_NAMED);
    let each = contested.iter().map(|&(point, chosen)| {
        text!("{point} ({fate})", point, fate = fate_of_point(rule, chosen))
    });
    let fate = match rule {
        Collision::Merge => text!("{points}, making black-white stones", points),
        Collision::Cancel => text!("{points}, left empty", points),
        Collision::Majority => some(each, MOST_NAMED),
    };
    let fate = match (rule, contested.len()) {
        (_, 0) => return None,
        (Collision::Merge, 1) => {
            text!("{point}, making a black-white stone", point = contested[0].0)
        }
        _ => fate,
    };
    Some(text!("**Collisions**: both teams chose {fate}.", fate))
}

fn captures(outcome: &Outcome) -> Option<Text> {
    let stones_of =
        |colours: Colours| outcome.removed.iter().filter(move |it| it.colours == colours).count();
    let [black, white] = Seat::ORDINARY.map(Seat::colours);
    let losses = [
        (stones_of(black), "black stone"),
        (stones_of(white), "white stone"),
        (stones_of(black | white), "black-white stone"),
    ];
    let losses =
        list(losses.into_iter().filter(|it| it.0 > 0).map(|(count, noun)| counted(count, noun)));

    let mut chains = Vec::from_iter(outcome.captures.iter().map(|it| &it.chain));
    chains.sort_by_key(|chain| (Reverse(chain.stones.len()), chain.stones.first().copied()));
    // A black-white stone alone is a chain of each colour.
    chains.dedup_by_key(|chain| &chain.stones);
    let places = chains.iter().map(|chain| {
        let (at, count): (Option<Point>, usize) =
            (chain.stones.first().copied(), chain.stones.len());
        if count == 1 {
            at.into()
        } else {
            text!("{at} ({count} {colour})", at, count, colour = chain.colour)
        }
    });
    (!losses.is_empty()).then(|| {
        text!("**Captured**: {losses}, at {places}.", losses, places = some(places, MOST_NAMED))
    })
}
