//! Reads a board back from its pixels.

use fractional_go_draw::Scene;
use image::{Rgb, RgbImage};

use crate::point;

pub fn decoded(scene: &Scene) -> RgbImage {
    image::load_from_memory(&fractional_go_draw::png(scene).unwrap()).unwrap().into_rgb8()
}

/// What someone would call a pixel.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Look {
    Black,
    White,
    Red,
    Green,
    Blue,
    Navy,
    Magenta,
    Yellow,
    Wood,
    Other,
}

pub fn look(&Rgb([r, g, b]): &Rgb<u8>) -> Look {
    match (r, g, b) {
        (..80, ..80, ..80) => Look::Black,
        (200.., 200.., 200..) => Look::White,
        (200.., ..90, ..90) => Look::Red,
        (..90, 160.., ..110) => Look::Green,
        (..90, ..150, 220..) => Look::Blue,
        (..40, 60..100, 100..140) => Look::Navy,
        (220.., ..70, 180..) => Look::Magenta,
        (240.., 200.., ..60) => Look::Yellow,
        (215..240, 170..205, 100..145) => Look::Wood,
        _ => Look::Other,
    }
}

/// A picture of a square board, in which points are found from the board's own outline.
pub struct Picture {
    image: RgbImage,
    a1: (f32, f32),
    pitch: f32,
}

impl Picture {
    pub fn of(scene: &Scene) -> Picture {
        const BORDER: u32 = 40;
        let image = decoded(scene);
        let is_wood = |x, y| look(image.get_pixel(x, y)) == Look::Wood;
        let top = (60..image.height()).find(|&y| is_wood(image.width() / 2, y)).unwrap();
        let left = (0..image.width()).find(|&x| is_wood(x, top + 20)).unwrap();
        let span = (image.width() - 2 * (left + BORDER)) as f32;
        let pitch = span / f32::from(scene.position.size().width());
        let a1 = ((left + BORDER) as f32 + pitch / 2.0, (top + BORDER) as f32 + span - pitch / 2.0);
        Picture { image, a1, pitch }
    }

    /// The offset is in pitches, rightwards and down.
    pub fn pixel(&self, at: &str, (right, down): (f32, f32)) -> &Rgb<u8> {
        let x = self.a1.0 + (f32::from(point(at).column()) + right) * self.pitch;
        let y = self.a1.1 - (f32::from(point(at).row()) - down) * self.pitch;
        self.image.get_pixel(x as u32, y as u32)
    }

    pub fn near(&self, at: &str, offset: (f32, f32)) -> Look {
        look(self.pixel(at, offset))
    }

    /// A stone's left side, middle and right side.
    pub fn across(&self, at: &str) -> [Look; 3] {
        [-0.36, 0.0, 0.36].map(|right| self.near(at, (right, 0.06)))
    }
}

pub const MIDDLE: (f32, f32) = (0.0, 0.0);
/// Outside a stone, and inside the halo or the tile that marks it.
pub const CORNER: (f32, f32) = (-0.42, -0.42);
