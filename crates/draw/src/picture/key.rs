//! The legend's key: what the marks in this picture mean.

use super::figure::Backing;
use super::pieces;
use crate::diagram::{Diagram, Spot, is_collision, owners};
use crate::paint::palette::{SOFT_INK, WOOD};
use crate::paint::{Area, Canvas, Style, Weight};
use crate::{Overlay, Scene};
use rules::{Colour, Colours};

pub const ROW_HEIGHT: i32 = 44;
const TEXT: Style = Style { size: 21, weight: Weight::Regular, colour: SOFT_INK };
const SWATCH: i32 = 38;
const PITCH: i32 = 32;
const INDENT: i32 = SWATCH + 10;
const GAP: i32 = 26;

enum Sample {
    Spot(Spot),
    LibertyCount(Colour, usize),
    /// The words are a remark, and explain no mark.
    None,
}

struct Label {
    sample: Sample,
    meaning: String,
    x: i32,
    row: i32,
}

pub struct Key(Vec<Label>);

impl Key {
    /// Explains the marks that this picture uses.
    pub fn new(scene: &Scene, diagram: &Diagram, width: i32) -> Key {
        let mut meanings = overlay_meanings(scene, diagram);
        meanings.extend(mark_meanings(|is_it| diagram.spots.values().any(|&spot| is_it(spot))));
        Key::flowed(meanings, width)
    }

    /// Explains the marks that most rounds use, so that the key doesn't flicker in an animation.
    pub fn steady(width: i32) -> Key {
        let usual = [Spot::Played, Spot::Captured].map(|spot| spot(Colour::Black.into()));
        Key::flowed(mark_meanings(|is_it| usual.into_iter().any(is_it)), width)
    }

    /// Labels flow like words, in rows of some width.
    fn flowed(meanings: Vec<(Sample, String)>, width: i32) -> Key {
        let (mut x, mut row) = (0, 0);
        let place = |(sample, meaning): (Sample, String)| {
            let needed = INDENT + TEXT.width(&meaning);
            if x > 0 && x + needed > width {
                (x, row) = (0, row + 1);
            }
            let label = Label { sample, meaning, x, row };
            x += needed + GAP;
            label
        };
        Key(meanings.into_iter().map(place).collect())
    }

    pub fn height(&self) -> i32 {
        self.0.last().map_or(0, |last| (last.row + 1) * ROW_HEIGHT)
    }

    /// Leaves out the rows that don't fit in `area`.
    pub fn draw(&self, canvas: &mut Canvas, area: Area) {
        for label in self.0.iter().filter(|label| (label.row + 1) * ROW_HEIGHT <= area.height) {
            let (x, y) = (area.x + label.x, area.y + label.row * ROW_HEIGHT + ROW_HEIGHT / 2);
            let centre = (x + SWATCH / 2, y);
            let has_swatch = !matches!(label.sample, Sample::None);
            if has_swatch {
                canvas.fill_rounded(Area::around(centre, SWATCH, SWATCH), 8, WOOD);
            }
            let x = if has_swatch { x + INDENT } else { x };
            match label.sample {
                Sample::Spot(spot) => {
                    let pitch = if Backing::of(spot).is_some() { PITCH * 3 / 4 } else { PITCH };
                    pieces::draw_spots(canvas, pitch, Backing::Halo, vec![(centre, spot)]);
                }
                Sample::LibertyCount(colour, count) => {
                    pieces::draw_badge(canvas, SWATCH + 8, centre, colour, count);
                }
                Sample::None => {}
            }
            TEXT.write(canvas, &label.meaning, (x, y));
        }
    }
}

fn overlay_meanings(scene: &Scene, diagram: &Diagram) -> Vec<(Sample, String)> {
    match (&scene.overlay, diagram.focus.first()) {
        (Overlay::Colour(colour), None) => vec![(Sample::None, format!("No stone has {colour}"))],
        (Overlay::Colour(colour), Some(first)) => {
            let sample = Sample::LibertyCount(*colour, first.liberties.len());
            vec![(sample, format!("liberties of each {colour} chain"))]
        }
        (Overlay::Stone(point) | Overlay::Chain(point, _), None) => {
            vec![(Sample::None, format!("No stone at {point}"))]
        }
        (Overlay::Stone(point) | Overlay::Chain(point, _), Some(_)) => {
            let chosen = Sample::Spot(Spot::Chosen(scene.position.at(*point)));
            let chains = diagram.focus.iter().map(|focus| {
                (Sample::Spot(Spot::Liberty(focus.chain.colour.into())), focus.to_string())
            });
            std::iter::once((chosen, format!("chains of {point}"))).chain(chains).collect()
        }
        (Overlay::Count { .. }, _) => {
            let territory = |(teams, name)| {
                let points = diagram.territory(teams).len();
                let meaning = format!("{name} territory: {points}");
                let is_shown = points > 0 || !is_collision(teams);
                is_shown.then_some((Sample::Spot(Spot::Territory(teams)), meaning))
            };
            owners().into_iter().filter_map(territory).collect()
        }
        (Overlay::Atari, None) => vec![(Sample::None, "Nothing is in atari".to_owned())],
        (Overlay::Atari, Some(first)) => {
            let sample = Sample::Spot(Spot::Liberty(first.chain.colour.into()));
            vec![(sample, "a chain's last liberty".to_owned())]
        }
        (Overlay::Teams, _) => vec![(Sample::None, "Teams only".to_owned())],
        (Overlay::None | Overlay::Pending { .. } | Overlay::Point(_), _) => Vec::new(),
    }
}

/// `in_use` says whether any spot passes a test.
fn mark_meanings(in_use: impl Fn(fn(Spot) -> bool) -> bool) -> Vec<(Sample, String)> {
    let mut key = Vec::new();
    let black = Colours::from(Colour::Black);
    let mut explain = |sample, meaning: &str, is_it: fn(Spot) -> bool| {
        if in_use(is_it) {
            key.push((Sample::Spot(sample), meaning.to_owned()));
        }
    };
    explain(Spot::Played(black), "this round", |spot| matches!(spot, Spot::Played(_)));
    explain(Spot::Stone(black | Colour::White.into()), "both teams", |spot| {
        spot.stone().teams().count() > 1 && !matches!(spot, Spot::Dimmed(_))
    });
    explain(Spot::Captured(black), "captured", |spot| matches!(spot, Spot::Captured(_)));
    explain(Spot::PlayedAndCaptured(black), "played and captured", |spot| {
        matches!(spot, Spot::PlayedAndCaptured(_))
    });
    explain(Spot::Dimmed(black), "other stones", |spot| matches!(spot, Spot::Dimmed(_)));
    explain(Spot::Dead { stone: black, owners: Colours::NONE }, "dead", Spot::is_dead);
    key
}
