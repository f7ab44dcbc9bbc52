use fractional_go_computer::{BLACK, Colours, Grid, Situation, WHITE};

/// An empty square board, with Black's seats and then White's.
pub fn start(side: u8, seats: u32) -> Situation {
    let of = |team: Colours| (0..seats / 2).map(move |second| team | 4 << second);
    Situation::at_start(Grid { width: side, height: side }, of(BLACK).chain(of(WHITE)).collect())
}
