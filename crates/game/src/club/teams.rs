//! Splitting players into teams of even strength.

use std::collections::BTreeMap;

use crate::game::PersonId;

/// Splits an even number of rated players, at most 20, into the two equal teams whose total ratings
/// are closest. Returns Black's players and then White's; Black is the weaker, as in Go.
pub fn balance(players: &[(PersonId, u32)]) -> Vec<PersonId> {
    let is_in = |team: u32, index: usize| team >> index & 1 == 1;
    let strength = |team: u32| -> u32 {
        players.iter().enumerate().filter(|&(i, _)| is_in(team, i)).map(|(_, it)| it.1).sum()
    };
    let (half, total) = (players.len() as u32 / 2, strength(u32::MAX));
    // Meet in the middle: each subset of the list's second half is matched with the best of its
    // first half. For 20 players that is 2,000 subsets, where trying every team would be a million.
    let first_halves: BTreeMap<(u32, u32), u32> =
        (0..1_u32 << half).rev().map(|it| ((it.count_ones(), strength(it)), it)).collect();
    let completed = |second: u32| {
        let (needed, room) =
            (half - second.count_ones(), (total / 2).checked_sub(strength(second))?);
        let (&(_, added), &first) = first_halves.range((needed, 0)..=(needed, room)).next_back()?;
        Some((room - added, first | second))
    };
    let (_, black) =
        (0..1_u32 << half).filter_map(|it| completed(it << half)).min().unwrap_or_default();

    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by_key(|&index| !is_in(black, index));
    order.into_iter().map(|index| players[index].0).collect()
}
