//! The bare board: where its points are, and its lines, star points and coordinates.

use super::figure::Figure;
use super::wood;
use crate::Window;
use crate::paint::palette::{self, ACCENT, INK, LINE, WHITE, WOOD};
use crate::paint::{Area, Canvas, Style, Weight};
use rules::{Point, Size};

const COORDINATE: Style = Style { size: 20, weight: Weight::Bold, colour: LINE };
const SIGNPOST: Style = Style { size: 15, weight: Weight::Bold, colour: LINE };
/// A large board has a signpost in each square of this many lines.
const SIGNPOST_LINES: u8 = 6;
/// The band around the stones that holds the coordinates.
const BORDER: i32 = 40;

/// A board, placed in a picture.
#[derive(Clone, Copy)]
pub struct Board {
    size: Size,
    pub shown: Window,
    /// Pixels from one line to the next. Even, so that lines two pixels wide are centred and sharp.
    pub pitch: i32,
    /// The top of the wood.
    pub area: Area,
}

impl Board {
    /// About as large as a 19x19 board at `standard_pitch`, within limits on the size of a stone.
    pub fn new(size: Size, shown: Window, standard_pitch: i32) -> Board {
        let (columns, rows) = (shown.columns().count() as i32, shown.rows().count() as i32);
        let pitch = (19 * standard_pitch / columns.max(rows)).clamp(standard_pitch - 4, 88) & !1;
        let (width, height) = (columns * pitch + 2 * BORDER, rows * pitch + 2 * BORDER);
        Board { size, shown, pitch, area: Area { x: 0, y: 0, width, height } }
    }

    pub fn moved_to(self, x: i32, y: i32) -> Board {
        Board { area: Area { x, y, ..self.area }, ..self }
    }

    pub fn centre(self, point: Point) -> (i32, i32) {
        (self.x(point.column()), self.y(point.row()))
    }

    fn x(self, column: u8) -> i32 {
        self.area.x
            + BORDER
            + self.pitch / 2
            + (i32::from(column) - i32::from(self.shown.from.column())) * self.pitch
    }

    fn y(self, row: u8) -> i32 {
        self.area.bottom()
            - BORDER
            - self.pitch / 2
            - (i32::from(row) - i32::from(self.shown.from.row())) * self.pitch
    }

    pub fn draw(self, canvas: &mut Canvas) {
        wood::slab(canvas, self.area);
        self.draw_lines(canvas);
        for star in star_points(self.size).into_iter().filter(|&star| self.shown.contains(star)) {
            Figure::Star.stamp(canvas, self.pitch.min(64), self.centre(star));
        }
        let Window { from, .. } = self.shown;
        let is_labelled = |it: Point| it.row() == from.row() || it.column() == from.column();
        for point in self.size.points().filter(|&it| self.shown.contains(it) && is_labelled(it)) {
            let [top, bottom, left, right] = self.labels(point);
            let column = (point.row() == self.shown.from.row()).then_some([top, bottom]);
            let row = (point.column() == self.shown.from.column()).then_some([left, right]);
            for (text, centre) in column.into_iter().chain(row).flatten() {
                COORDINATE.write_centred(canvas, &text, centre);
            }
        }
    }

    /// Whether more than 25 lines are shown.
    pub fn is_large(self) -> bool {
        self.shown.columns().len().max(self.shown.rows().len()) > 25
    }

    /// Names some of a large board's bare points, as someone who zooms in on a phone can't see the
    /// coordinates at the edges.
    pub fn draw_signposts(self, canvas: &mut Canvas, is_bare: impl Fn(Point) -> bool) {
        if !self.is_large() {
            return;
        }
        let square = |it: Point| (it.column() / SIGNPOST_LINES, it.row() / SIGNPOST_LINES);
        let off_centre = |line: u8| (line % SIGNPOST_LINES).abs_diff(SIGNPOST_LINES / 2);
        let is_inland = |it: Point| {
            let (last, [column, row]) = (self.size.last_point(), [it.column(), it.row()]);
            column.min(row).min(last.column() - column).min(last.row() - row) >= 2
        };
        let mut bare = Vec::from_iter(
            self.size
                .points()
                .filter(|&it| self.shown.contains(it) && is_inland(it) && is_bare(it)),
        );
        bare.sort_by_key(|&it| (square(it), off_centre(it.column()) + off_centre(it.row())));
        bare.dedup_by_key(|it| square(*it));
        for point in bare {
            let (name, centre) = (point.to_string(), self.centre(point));
            let style = if name.len() > 3 { Style { size: 13, ..SIGNPOST } } else { SIGNPOST };
            canvas.fill(Area::around(centre, style.width(&name), 18), WOOD);
            style.write_centred(canvas, &name, centre);
        }
    }

    /// Traces a point's row and column out to its four coordinates.
    pub fn draw_guides(self, canvas: &mut Canvas, point: Point) {
        let [(x, top), (_, bottom), (left, y), (right, _)] = self.labels(point).map(|(_, at)| at);
        canvas.fill(Area { x: x - 3, y: top, width: 6, height: bottom - top }, ACCENT);
        canvas.fill(Area { x: left, y: y - 3, width: right - left, height: 6 }, ACCENT);
    }

    pub fn highlight_coordinates(self, canvas: &mut Canvas, point: Point) {
        for (text, centre) in self.labels(point) {
            canvas.fill_rounded(
                Area::around(centre, if point.column_name().len() > 1 { 44 } else { 36 }, 34),
                10,
                ACCENT,
            );
            Style { size: 22, colour: WHITE, ..COORDINATE }.write_centred(canvas, &text, centre);
        }
    }

    /// A point's coordinates and their places: above, below, left and right of the board.
    fn labels(self, point: Point) -> [(String, (i32, i32)); 4] {
        let (letter, number) = (point.column_name(), (point.row() + 1).to_string());
        let ((x, y), area, inset) = (self.centre(point), self.area, BORDER / 2 + 1);
        [
            (letter.clone(), (x, area.y + inset)),
            (letter, (x, area.bottom() - inset)),
            (number.clone(), (area.x + inset, y)),
            (number, (area.right() - inset, y)),
        ]
    }

    fn draw_lines(self, canvas: &mut Canvas) {
        let (Window { from, to }, last) = (self.shown, self.size.last_point());
        // Where the board goes on beyond a close-up, its lines run on, and have no edge.
        let beyond = |is_edge: bool| if is_edge { 0 } else { self.pitch / 2 };
        let [is_left, is_right] = [from.column() == 0, to.column() == last.column()];
        let [is_bottom, is_top] = [from.row() == 0, to.row() == last.row()];
        let (left, right) =
            (self.x(from.column()) - beyond(is_left), self.x(to.column()) + beyond(is_right));
        let (bottom, top) =
            (self.y(from.row()) + beyond(is_bottom), self.y(to.row()) - beyond(is_top));
        let (width, height) = (right - left, bottom - top);
        let inner = palette::mix(WOOD, INK, 0.5);
        for column in self.shown.columns() {
            canvas.fill(Area { x: self.x(column) - 1, y: top, width: 2, height }, inner);
        }
        for row in self.shown.rows() {
            canvas.fill(Area { x: left, y: self.y(row) - 1, width, height: 2 }, inner);
        }
        for (x, _) in [(left - 2, is_left), (right - 1, is_right)].into_iter().filter(|it| it.1) {
            canvas.fill(Area { x, y: top - 2, width: 3, height: height + 4 }, LINE);
        }
        for (y, _) in [(top - 2, is_top), (bottom - 1, is_bottom)].into_iter().filter(|it| it.1) {
            canvas.fill(Area { x: left, y, width, height: 3 }, LINE);
        }
    }
}

/// The star points: in the corners of a board of seven lines or more, at the centre if there is
/// one, and in the middles of long sides.
fn star_points(size: Size) -> Vec<Point> {
    let ends = |lines: u8| match lines {
        12.. => vec![3, lines - 4],
        7.. => vec![2, lines - 3],
        5 => vec![2],
        _ => Vec::new(),
    };
    let middle = |lines: u8, least: u8| (lines >= least && lines % 2 == 1).then_some(lines / 2);
    let lines = |lines: u8| ends(lines).into_iter().chain(middle(lines, 15));
    let (width, height) = (size.width(), size.height());
    let grid = lines(width).flat_map(|column| lines(height).map(move |row| (column, row)));
    let centre = middle(width, 9).zip(middle(height, 9));
    let mut stars: Vec<Point> =
        grid.chain(centre).filter_map(|(column, row)| Point::new(column, row)).collect();
    stars.sort_unstable();
    stars.dedup();
    stars
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn star_points_are_the_customary_ones() {
        let stars = |size: &str| format!("{:?}", star_points(size.parse().unwrap()));
        assert_eq!(stars("19x19"), "[D4, D10, D16, K4, K10, K16, Q4, Q10, Q16]");
        assert_eq!(stars("13x13"), "[D4, D10, G7, K4, K10]");
        assert_eq!(stars("9x9"), "[C3, C7, E5, G3, G7]");
        assert_eq!(stars("5x5"), "[C3]");
        assert_eq!(stars("5x19"), "[C4, C10, C16]");
        assert_eq!(stars("2x25"), "[]");
    }
}
