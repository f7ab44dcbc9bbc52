//! Pairing one round of a Swiss tournament, by maximum-weight matching.

use std::cmp::Ordering;

use super::Points;
use super::schedule::{Teams, one_on_one};
use rules::Team;

// The cost of each flaw in a pairing, worst first. Each outweighs the sum of all that come after
// it.
const UNPAIRED: i64 = 1 << 56;
const BYE_ONE_PLACE_HIGHER: i64 = 1 << 49;
const THREE_MORE_OF_ONE_COLOUR: i64 = 1 << 42;
const UNLIKE_SCORES: i64 = 1 << 21;
const UNEVEN_COLOURS: i64 = 1 << 12;

/// Someone who is still in. Players are numbered from 0, the best placed first.
#[derive(Debug, Clone, Default)]
pub struct Player {
    pub points: Points,
    pub met: Vec<usize>,
    /// Oldest first.
    pub colours: Vec<Team>,
    pub had_bye: bool,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Round {
    pub games: Vec<Teams>,
    pub bye: Option<usize>,
}

/// Pairs a round, or returns `None` unless everyone can have a new opponent or a first bye. In a
/// small field the best pairing can make the next round impossible. Then each of its games is
/// banned in turn, to find a pairing that doesn't.
pub fn pair(players: &[Player], is_last_round: bool) -> Option<Round> {
    let best = best_round(players)?;
    let leaves_another =
        |round: &Round| best_round(&after(players, &round.games, round.bye)).is_some();
    if is_last_round || leaves_another(&best) {
        return Some(best);
    }
    let mut others =
        best.games.rchunks(1).filter_map(|game| best_round(&after(players, game, None)));
    others.find(leaves_another).or(Some(best))
}

/// The players, as if they had had those games and that bye.
fn after(players: &[Player], games: &[Teams], bye: Option<usize>) -> Vec<Player> {
    let mut players = players.to_vec();
    for (black, white) in games.iter().map(|game| (game.black[0], game.white[0])) {
        players[black].met.push(white);
        players[white].met.push(black);
    }
    if let Some(bye) = bye {
        players[bye].had_bye = true;
    }
    players
}

fn best_round(players: &[Player]) -> Option<Round> {
    // The bye is one more player, who comes last.
    let (count, size) = (players.len(), players.len().next_multiple_of(2));
    let mut weights = vec![0; size * size];
    for (upper, player) in players.iter().enumerate() {
        for lower in (upper + 1..count).filter(|lower| !player.met.contains(lower)) {
            weights[upper * size + lower] = UNPAIRED - cost(players, upper, lower);
        }
        if size > count && !player.had_bye {
            let places_up = (count - 1 - upper) as i64;
            weights[upper * size + count] = UNPAIRED - places_up * BYE_ONE_PLACE_HIGHER;
        }
    }
    let mut round = Round { games: Vec::new(), bye: None };
    for (upper, mate) in
        integer_blossom::max_weight_matching(&weights, size).into_iter().enumerate()
    {
        match mate? {
            lower if lower == count => round.bye = Some(upper),
            lower if lower > upper => {
                let by_lot =
                    if round.games.len().is_multiple_of(2) { Team::Black } else { Team::White };
                round.games.push(
                    match colour(&players[upper], &players[lower]).unwrap_or(by_lot) {
                        Team::Black => one_on_one(upper, lower),
                        Team::White => one_on_one(lower, upper),
                    },
                );
            }
            _ => {}
        }
    }
    (!round.games.is_empty()).then_some(round)
}

fn cost(players: &[Player], upper: usize, lower: usize) -> i64 {
    let (one, other) = (&players[upper], &players[lower]);
    let side = colour(one, other).unwrap_or(Team::Black);
    let halves = i64::from(one.points.halves().abs_diff(other.points.halves()));
    // Among equals the top half meets the bottom half, which keeps the strongest apart until later.
    let equals = players.iter().filter(|it| it.points == one.points).count();
    let ideal_gap = if halves == 0 { equals / 2 } else { 0 };
    colour_cost(one, side)
        + colour_cost(other, side.other())
        + halves * halves * UNLIKE_SCORES
        + (lower - upper).abs_diff(ideal_gap) as i64
}

/// How many more games a player has had with Black than with White.
fn balance(colours: &[Team]) -> i64 {
    colours.iter().map(|&team| if team == Team::Black { 1 } else { -1 }).sum()
}

/// The colour for `one`. Black goes to whoever has had it less, or else to whoever had White when
/// their colours last differed. Failing that, `one` alternates.
fn colour(one: &Player, other: &Player) -> Option<Team> {
    match balance(&one.colours).cmp(&balance(&other.colours)) {
        Ordering::Less => Some(Team::Black),
        Ordering::Greater => Some(Team::White),
        Ordering::Equal => {
            let mut past = one.colours.iter().rev().zip(other.colours.iter().rev());
            let differed = past.find(|(mine, theirs)| mine != theirs).map(|(mine, _)| mine);
            differed.or(one.colours.last()).map(|last| last.other())
        }
    }
}

fn colour_cost(player: &Player, side: Team) -> i64 {
    let in_a_row = player.colours.iter().rev().take(2).take_while(|&&it| it == side).count() as i64;
    match (balance(&player.colours) + balance(&[side])).abs() {
        3.. => THREE_MORE_OF_ONE_COLOUR,
        2 => (2 + 2 * in_a_row) * UNEVEN_COLOURS,
        _ => in_a_row * in_a_row * UNEVEN_COLOURS,
    }
}
