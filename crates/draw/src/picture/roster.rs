//! The legend's seats: each one's stone, name and move, with black above the white that faces it.

use super::figure::Figure;
use crate::Scene;
use crate::diagram::{Deed, Spot};
use crate::paint::palette::{INK, SOFT_INK};
use crate::paint::{Canvas, Style, Weight};
use rules::{Move, Seat};

const GAP: i32 = 12;
/// With more seats than this, labels are set smaller to keep the picture short.
const MOST_AT_FULL_SIZE: usize = 8;

/// The layout depends on the seats and not on their moves, so that an animation holds still.
pub struct Roster {
    labels: Vec<Label>,
    name: Style,
    stone: i32,
    moves: Moves,
}

/// Where each seat's move is written.
#[derive(Clone, Copy, PartialEq)]
enum Moves {
    Nowhere,
    Beside,
    Below,
}

struct Label {
    seat: Seat,
    x: i32,
    y: i32,
    /// The width of the longest name in this label's column.
    name_width: i32,
}

impl Roster {
    pub fn new(seats: &[Seat], with_moves: bool, width: i32) -> Roster {
        let (size, stone) = if seats.len() > MOST_AT_FULL_SIZE { (19, 32) } else { (23, 38) };
        let name = Style { size, weight: Weight::Regular, colour: INK };
        let moves = if with_moves { Moves::Beside } else { Moves::Nowhere };
        let mut roster = Roster { labels: Vec::new(), name, stone, moves };

        // Seats that face each other share a column, unless they are the only two seats.
        let groups: Vec<&[Seat]> = seats.chunks(if seats.len() > 2 { 2 } else { 1 }).collect();
        let fits = |roster: &Roster, columns| {
            roster.spare(&roster.name_widths(&groups, columns), width) >= 0
        };
        if with_moves && !fits(&roster, groups.len()) {
            roster.moves = Moves::Below;
        }
        let mut choices = (1..=groups.len()).map(|bands| groups.len().div_ceil(bands));
        let columns = choices.find(|&columns| fits(&roster, columns)).unwrap_or(1);
        roster.place(&groups, columns, width);
        roster
    }

    fn name_widths(&self, groups: &[&[Seat]], columns: usize) -> Vec<i32> {
        let widest = |column| {
            let seats = groups.iter().skip(column).step_by(columns).copied().flatten();
            seats.map(|seat| self.name.width(&seat.to_string())).max().unwrap_or(0)
        };
        (0..columns).map(widest).collect()
    }

    fn column_width(&self, name_width: i32) -> i32 {
        let longest_move = self.name.width("missed");
        let text = match self.moves {
            Moves::Nowhere => name_width,
            Moves::Beside => name_width + GAP + longest_move,
            Moves::Below => name_width.max(longest_move),
        };
        self.indent() + text + GAP
    }

    fn spare(&self, name_widths: &[i32], width: i32) -> i32 {
        width + GAP - name_widths.iter().map(|&name| self.column_width(name)).sum::<i32>()
    }

    fn place(&mut self, groups: &[&[Seat]], columns: usize, width: i32) {
        let name_widths = self.name_widths(groups, columns);
        let spread = self.spare(&name_widths, width) / columns as i32;
        for (band, groups) in (0..).zip(groups.chunks(columns)) {
            let top = self.height() + if band > 0 { GAP } else { 0 };
            let mut x = 0;
            for (group, &name_width) in groups.iter().zip(&name_widths) {
                for (row, &seat) in (0..).zip(*group) {
                    self.labels.push(Label {
                        seat,
                        x,
                        y: top + row * self.row_height(),
                        name_width,
                    });
                }
                x += self.column_width(name_width) + spread;
            }
        }
    }

    fn indent(&self) -> i32 {
        self.stone * 5 / 4
    }

    fn row_height(&self) -> i32 {
        if self.moves == Moves::Below { 2 * self.name.size + 12 } else { self.stone + 8 }
    }

    pub fn height(&self) -> i32 {
        self.labels.iter().map(|label| label.y + self.row_height()).max().unwrap_or(0)
    }

    pub fn draw(&self, canvas: &mut Canvas, scene: &Scene, (left, top): (i32, i32)) {
        for &Label { seat, x, y, name_width } in &self.labels {
            let (x, y) = (left + x, top + y + self.row_height() / 2);
            let stone = Figure::Spot(Spot::Stone(seat.colours()));
            stone.stamp(canvas, self.stone, (x + self.stone / 2, y));

            let (x, deed, half_line) =
                (x + self.indent(), scene.deed(seat), self.name.size / 2 + 1);
            let (name_at, deed_at) = match (&deed, self.moves) {
                (Some(_), Moves::Below) => ((x, y - half_line), (x, y + half_line)),
                _ => ((x, y), (x + name_width + GAP, y)),
            };
            self.name.write(canvas, &seat.to_string(), name_at);
            if let Some(deed) = deed {
                let style = match deed {
                    Deed::Made(Move::Play(_)) => Style { weight: Weight::Bold, ..self.name },
                    _ => Style { weight: Weight::Italic, colour: SOFT_INK, ..self.name },
                };
                style.write(canvas, &deed.to_string(), deed_at);
            }
        }
    }
}
