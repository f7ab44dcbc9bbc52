//! The legend's seats: each one's stone, name and move, with black above the white that faces it.

use super::figure::Figure;
use crate::render::Scene;
use crate::render::diagram::Spot;
use crate::render::paint::palette::{INK, SOFT_INK};
use crate::render::paint::{Canvas, Style, Weight};
use crate::rules::Seat;

const NAME: Style = Style { size: 25, weight: Weight::Regular, colour: INK };
const MOVE: Style = Style { weight: Weight::Bold, ..NAME };
const NO_MOVE: Style = Style { colour: SOFT_INK, ..NAME };
const STONE: i32 = 40;
const INDENT: i32 = STONE + 10;
const GAP: i32 = 14;
const BAND_GAP: i32 = 8;

/// Its size depends on the seats alone, not on their moves, so that an animation holds still.
pub struct Roster {
    seats: Vec<Seat>,
    columns: i32,
    column_width: i32,
    /// Each move is under its seat's name, for want of room beside it.
    stacked: bool,
}

impl Roster {
    pub fn new(scene: &Scene, width: i32) -> Roster {
        let seats = scene.distinct_seats();
        let pairs = seats.len().div_ceil(2).max(1);
        let name = INDENT + widest_name(&seats) + GAP;
        let stacked = pairs as i32 * (name + NO_MOVE.width("missed") + GAP) > width + GAP;
        let fitting = ((width + GAP) / name).max(1) as usize;
        let columns = pairs.div_ceil(pairs.div_ceil(fitting)) as i32;
        Roster { seats, columns, column_width: (width + GAP) / columns, stacked }
    }

    fn row_height(&self) -> i32 {
        if self.stacked { 60 } else { 48 }
    }

    /// The top left corner of the entry at some place in the list.
    fn corner(&self, place: usize) -> (i32, i32) {
        let (pair, lower) = (place as i32 / 2, place as i32 % 2);
        if self.seats.len() == 2 {
            return (lower * self.column_width / 2, 0);
        }
        let (band, column) = (pair / self.columns, pair % self.columns);
        (column * self.column_width, (2 * band + lower) * self.row_height() + band * BAND_GAP)
    }

    pub fn height(&self) -> i32 {
        let bottoms = (0..self.seats.len()).map(|place| self.corner(place).1 + self.row_height());
        bottoms.max().unwrap_or(0)
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene, (left, top): (i32, i32)) {
        for (place, &seat) in self.seats.iter().enumerate() {
            let (x, y) = self.corner(place);
            let (x, y) = (left + x, top + y + self.row_height() / 2);
            Figure::Spot(Spot::Stone(seat.colours())).stamp(canvas, STONE, (x + STONE / 2, y));

            let (x, name) = (x + INDENT, seat.to_string());
            let Some(deed) = scene.deed(seat) else {
                NAME.write(canvas, &name, (x, y));
                continue;
            };
            let style = if deed.starts_with(char::is_uppercase) { MOVE } else { NO_MOVE };
            if self.stacked {
                NAME.write(canvas, &name, (x, y - 14));
                style.write(canvas, &deed, (x, y + 13));
            } else {
                NAME.write(canvas, &name, (x, y));
                style.write(canvas, &deed, (x + widest_name(&[seat, seat.opposite()]) + GAP, y));
            }
        }
    }
}

fn widest_name(seats: &[Seat]) -> i32 {
    seats.iter().map(|seat| NAME.width(&seat.to_string())).max().unwrap_or(0)
}
