use crate::game::PersonId;

/// Splits an even number of rated players, at most 20, into the two equal teams whose ratings add
/// up most nearly alike. Gives Black's players and then White's; Black is the weaker, as in Go.
pub fn balance(players: &[(PersonId, u32)]) -> Vec<PersonId> {
    let is_black = |split: u32, index: usize| split >> index & 1 == 1;
    let total: u32 = players.iter().map(|&(_, rating)| rating).sum();
    let black_total = |split: u32| -> u32 {
        players.iter().enumerate().filter(|&(i, _)| is_black(split, i)).map(|(_, it)| it.1).sum()
    };
    let splits =
        (0..1_u32 << players.len()).filter(|it| it.count_ones() as usize * 2 == players.len());
    let gap = |split: u32| Some((total.checked_sub(2 * black_total(split))?, split));
    let (_, best) = splits.filter_map(gap).min().unwrap_or_default();

    let mut order: Vec<usize> = (0..players.len()).collect();
    order.sort_by_key(|&index| !is_black(best, index));
    order.into_iter().map(|index| players[index].0).collect()
}
