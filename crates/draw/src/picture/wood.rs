//! The wood that every board is cut from.

use std::sync::LazyLock;

use crate::paint::{Area, Canvas, Pen, SpriteCache, palette};

/// Enough wood for a 25x25 board. A larger one has no grain, which keeps its file small.
const SIDE: usize = 984;
/// The grain runs across and changes tone only this often, so that rows compress well.
const STRIDE: usize = 24;
const CORNER_RADIUS: i32 = 12;
/// The board's front face, seen below its top.
pub const THICKNESS: i32 = 8;

/// Palette indices, row by row.
static PLANK: LazyLock<Vec<u8>> = LazyLock::new(|| {
    let tones = palette::GRAIN;
    let mut plank = Vec::with_capacity(SIDE * SIDE);
    for y in 0..SIDE {
        for x in (0..SIDE).step_by(STRIDE) {
            let tone = (darkness(x as f32, y as f32) * tones.len() as f32) as u8;
            plank.extend_from_slice(&[(tones.start + tone).min(tones.end - 1); STRIDE]);
        }
    }
    plank
});

/// From 0 to 1: broad bands and fine growth rings, which wander slowly along the plank.
fn darkness(x: f32, y: f32) -> f32 {
    let y = y + 100.0 + 7.0 * (x / 310.0 + y / 170.0).sin() + 2.0 * (x / 120.0 - y / 90.0).sin();
    0.3 * noise(y / 61.0) + 0.3 * noise(y / 8.3) + 0.4 * noise(y / 2.1)
}

/// From 0 to 1, changing smoothly about once in each unit.
fn noise(at: f32) -> f32 {
    let random = |knot: u32| {
        let mixed = knot.wrapping_mul(0x9e37_79b9);
        ((mixed ^ mixed >> 15).wrapping_mul(0x85eb_ca6b) >> 16) as f32 / 65536.0
    };
    let (knot, past) = (at as u32, at.fract());
    random(knot) + (random(knot + 1) - random(knot)) * past * past * (3.0 - 2.0 * past)
}

/// A slab with rounded corners whose top fills `area`.
pub fn slab(canvas: &mut Canvas, area: Area) {
    let face = palette::mix(palette::WOOD, palette::INK, 0.3);
    let front = area.bottom() - 2 * CORNER_RADIUS;
    let front = Area { y: front, height: 2 * CORNER_RADIUS + THICKNESS, ..area };
    canvas.fill_rounded(front, CORNER_RADIUS, face);

    if area.width.max(area.height) as usize > SIDE {
        canvas.fill(area, palette::WOOD);
    } else {
        for (y, row) in (area.y..area.bottom()).zip(PLANK.chunks(SIDE)) {
            canvas.copy_row(area.x, y, &row[..area.width as usize]);
        }
    }
    let (left, right) = (area.x + CORNER_RADIUS, area.right() - CORNER_RADIUS);
    let (top, bottom) = (area.y + CORNER_RADIUS, area.bottom() - CORNER_RADIUS);
    trim_corner(canvas, (right, bottom), 0, face);
    trim_corner(canvas, (left, bottom), 90, face);
    trim_corner(canvas, (left, top), 180, palette::PAPER);
    trim_corner(canvas, (right, top), 270, palette::PAPER);
}

/// Paints over what lies outside a corner's arc. Unturned, it is the bottom right corner.
fn trim_corner(canvas: &mut Canvas, centre: (i32, i32), degrees: u16, behind: palette::Rgb) {
    static CORNERS: SpriteCache<(u16, palette::Rgb)> = SpriteCache::new(16 << 10);

    let draw = |pen: &mut Pen| {
        let mut outside = tiny_skia::PathBuilder::new();
        outside.move_to(1.0, 0.0);
        outside.cubic_to(1.0, 0.55, 0.55, 1.0, 0.0, 1.0);
        outside.line_to(1.0, 1.0);
        outside.close();
        pen.turned(degrees.into(), |pen| pen.fill(&outside.finish(), behind));
    };
    CORNERS.get((degrees, behind), || Pen::sprite(CORNER_RADIUS, 1.0, draw)).stamp(canvas, centre);
}
