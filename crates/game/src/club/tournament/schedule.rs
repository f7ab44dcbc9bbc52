//! Who plays whom, where that is known from the start. Entrants are numbered from 0.

use rules::ByTeam;

/// One game's players, in the order of its seats.
pub type Teams = ByTeam<Vec<usize>>;

pub(super) fn one_on_one(black: usize, white: usize) -> Teams {
    ByTeam { black: vec![black], white: vec![white] }
}

/// Each entrant's colours alternate along the list of the others, so they differ by one at most.
pub fn round_robin(entrants: usize) -> Vec<Teams> {
    let mut games = Vec::new();
    for first in 0..entrants {
        for second in first + 1..entrants {
            let has_black = (second - first) % 2 == 1;
            games.push(if has_black {
                one_on_one(first, second)
            } else {
                one_on_one(second, first)
            });
        }
    }
    games
}

/// Entrant 0 has Black in the first game, and colours then alternate.
pub fn head_to_head(games: usize) -> Vec<Teams> {
    (0..games).map(|game| one_on_one(game % 2, 1 - game % 2)).collect()
}

/// A set of splits into two teams, over which every two entrants are teammates equally often. Each
/// split is given as one of its teams, as a bit set.
pub(super) fn mixer_splits(entrants: usize) -> Vec<u32> {
    let count = entrants as u32;
    if count.is_power_of_two() {
        // The rows of a Hadamard matrix, except the first: any two columns agree in half of its
        // rows.
        let half = |row: u32| {
            (0..count)
                .filter(|column| (row & column).count_ones().is_multiple_of(2))
                .map(|it| 1 << it)
                .sum()
        };
        (1..count).map(half).collect()
    } else {
        (0..1_u32 << count).filter(|half| half & 1 == 1 && half.count_ones() == count / 2).collect()
    }
}

/// The games of a mixer, in which 4, 6 or 8 entrants play in changing teams.
pub fn mixer(entrants: usize) -> Vec<Teams> {
    let (blacks, mut seats) = (fairest_sides(&mixer_splits(entrants), entrants), Vec::new());
    assert!(deal_seats(&blacks, entrants, &mut seats), "a bipartite graph has such a colouring");
    let teams = |(black, seats): (&u32, &[usize])| {
        let mut players: Vec<usize> = (0..entrants).collect();
        players.sort_by_key(|&player| seats[player]);
        let (black, white) = players.iter().partition(|&&player| has(*black, player));
        ByTeam { black, white }
    };
    blacks.iter().zip(seats.chunks(entrants)).map(teams).collect()
}

fn has(team: u32, player: usize) -> bool {
    team >> player & 1 == 1
}

/// Chooses which half of each split is Black, so that each entrant's sides are as even as possible.
fn fairest_sides(splits: &[u32], entrants: usize) -> Vec<u32> {
    let with_swaps = |swaps: u32| -> Vec<u32> {
        let side = |(game, &half): (usize, &u32)| if has(swaps, game) { !half } else { half };
        splits.iter().enumerate().map(side).collect()
    };
    let worst = |blacks: &Vec<u32>| {
        let times = |player: usize| blacks.iter().filter(|&&black| has(black, player)).count();
        (0..entrants).map(|player| (2 * times(player)).abs_diff(blacks.len())).max()
    };
    (0..1 << splits.len()).map(with_swaps).min_by_key(worst).unwrap_or_default()
}

/// Gives each player a seat on their team, game by game, so that they have every second colour
/// before they have any again. Backtracks from a choice that leaves someone with no seat.
fn deal_seats(blacks: &[u32], entrants: usize, seats: &mut Vec<usize>) -> bool {
    let (game, player, colours) = (seats.len() / entrants, seats.len() % entrants, entrants / 2);
    let Some(&black) = blacks.get(game) else { return true };
    let teammates = (0..player).filter(|&other| has(black, other) == has(black, player));
    let mut taken: Vec<usize> = teammates.map(|other| seats[game * entrants + other]).collect();
    taken.extend((game - game % colours..game).map(|earlier| seats[earlier * entrants + player]));
    for seat in (0..colours).filter(|seat| !taken.contains(seat)) {
        seats.push(seat);
        if deal_seats(blacks, entrants, seats) {
            return true;
        }
        seats.pop();
    }
    false
}
