//! A scene as a page: the title, the board, then the legend.
//!
//! Sizes are in pixels, chosen so that text can still be read when a phone shows a 19x19 board at
//! two fifths of its size.

mod board;
mod emblem;
mod figure;
mod key;
mod pieces;
mod roster;
mod stone;
mod wood;

use self::board::Board;
use self::figure::Figure;
use self::key::Key;
use self::roster::Roster;
pub use self::stone::icon;
use crate::diagram::{Diagram, Spot, pending, shorten};
use crate::paint::palette::{self, ACCENT, INK, PAPER, RULE, WHITE};
use crate::paint::{Area, Canvas, Style, Weight};
use crate::{Overlay, Scene};
use rules::{Move, Point, Seat};

/// The legend needs this width, however narrow the board.
const LEAST_WIDTH: i32 = 640;
const BOARD_MARGIN: i32 = 12;
const TEXT_MARGIN: i32 = 20;
const SPACE: i32 = 10;
const TITLE: Style = Style { size: 30, weight: Weight::Bold, colour: INK };
const TITLE_HEIGHT: i32 = 60;
const BANNER_HEIGHT: i32 = 64;

#[derive(Clone, Copy, PartialEq)]
enum Medium {
    Still,
    /// Smaller, since there may be hundreds of frames, and with room for what later ones show.
    Animation,
}

pub fn still(scene: &Scene) -> Canvas {
    let page = Page::new(scene, Medium::Still);
    page.draw(page.size(page.key.height()))
}

/// The size of an animation that starts with this scene.
pub fn frame_size(first: &Scene) -> (u32, u32) {
    let page = Page::new(first, Medium::Animation);
    page.size(page.key.height().max(key::ROW_HEIGHT))
}

pub fn frame(scene: &Scene, size: (u32, u32)) -> Canvas {
    Page::new(scene, Medium::Animation).draw(size)
}

struct Page<'a> {
    scene: &'a Scene,
    diagram: Diagram,
    width: i32,
    board: Board,
    roster: Roster,
    key: Key,
}

impl Page<'_> {
    fn new(scene: &Scene, medium: Medium) -> Page<'_> {
        let diagram = Diagram::of(scene);
        let pitch = if medium == Medium::Still { 40 } else { 32 };
        let board = Board::new(scene.position.size(), scene.shown(), pitch);
        let with_moves = scene.moves.is_some() || medium == Medium::Animation;
        let width = (board.area.width + 2 * BOARD_MARGIN).max(LEAST_WIDTH);
        let has_banner = matches!(scene.overlay, Overlay::Pending { .. });
        let top = TITLE_HEIGHT + if has_banner { BANNER_HEIGHT + SPACE } else { 0 };
        Page {
            scene,
            width,
            board: board.moved_to((width - board.area.width) / 2, top),
            roster: Roster::new(&scene.distinct_seats(), with_moves, width - 2 * TEXT_MARGIN),
            key: match (medium, &scene.overlay) {
                (Medium::Animation, Overlay::None) if scene.moves.is_some() => {
                    Key::steady(width - 2 * TEXT_MARGIN)
                }
                _ => Key::new(scene, &diagram, width - 2 * TEXT_MARGIN),
            },
            diagram,
        }
    }

    fn roster_top(&self) -> i32 {
        self.board.area.bottom() + wood::THICKNESS + SPACE
    }

    fn roster_bottom(&self) -> i32 {
        self.roster_top() + self.roster.height() + SPACE
    }

    fn size(&self, key_height: i32) -> (u32, u32) {
        let key_height = if key_height > 0 { key_height + 2 * SPACE } else { 0 };
        (self.width as u32, (self.roster_bottom() + key_height) as u32)
    }

    fn draw(&self, (width, height): (u32, u32)) -> Canvas {
        let mut canvas = Canvas::new(width, height, palette::nearest(PAPER));
        self.draw_title(&mut canvas);
        self.board.draw(&mut canvas);
        self.board.draw_signposts(&mut canvas, |point| self.is_bare(point));
        pieces::draw(&mut canvas, self.board, &self.diagram);
        match self.scene.overlay {
            Overlay::Pending { seat, play } => self.draw_banner(&mut canvas, seat, play),
            Overlay::Colour(_) => {
                pieces::draw_liberty_counts(&mut canvas, self.board, &self.diagram.focus);
            }
            _ => {}
        }
        self.roster.draw(&mut canvas, self.scene, (TEXT_MARGIN, self.roster_top()));

        let width = self.width - 2 * TEXT_MARGIN;
        let rule = Area { x: TEXT_MARGIN, y: self.roster_bottom(), width, height: 2 };
        canvas.fill(rule, RULE);
        let y = rule.y + SPACE;
        self.key.draw(&mut canvas, Area { y, height: height as i32 - y, ..rule });
        canvas
    }

    /// Whether a point is empty, and no neighbour's mark reaches over it.
    fn is_bare(&self, point: Point) -> bool {
        let (spots, mut around) =
            (&self.diagram.spots, self.scene.position.size().neighbours(point));
        let is_marked = |spot: &Spot| matches!(spot, Spot::Played(_)) || spot.is_captured();
        !spots.contains_key(&point) && !around.any(|next| spots.get(&next).is_some_and(is_marked))
    }

    /// A long title is set smaller, and then cut short.
    fn draw_title(&self, canvas: &mut Canvas) {
        let (title, room) = (self.scene.heading(), self.width - 2 * TEXT_MARGIN);
        let style = if TITLE.width(&title) <= room { TITLE } else { Style { size: 23, ..TITLE } };
        let mut cuts = (0..=title.chars().count()).rev().map(|most| shorten(&title, most));
        let text = cuts.find(|text| style.width(text) <= room).unwrap_or_default();
        style.write(canvas, &text, (TEXT_MARGIN, TITLE_HEIGHT / 2 + 1));
    }

    fn draw_banner(&self, canvas: &mut Canvas, seat: Seat, play: Move) {
        let width = self.width - 2 * BOARD_MARGIN;
        let banner = Area { x: BOARD_MARGIN, y: TITLE_HEIGHT, width, height: BANNER_HEIGHT };
        canvas.fill_rounded(banner, 12, ACCENT);
        let middle = banner.y + BANNER_HEIGHT / 2;
        let stone = (TEXT_MARGIN + 26, middle);
        canvas.fill_rounded(Area::around(stone, 50, 50), 25, PAPER);
        Figure::Spot(Spot::Stone(seat.colours())).stamp(canvas, 42, stone);
        let text = pending(seat, play);
        Style { size: 28, colour: WHITE, ..TITLE }.write(canvas, &text, (stone.0 + 40, middle));
    }
}
