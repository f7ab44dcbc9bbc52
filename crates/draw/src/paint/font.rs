use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, GlyphId, ScaleFont};
use image::{Rgba, RgbaImage};

use super::palette::Rgb;
use super::{Canvas, Sprite, SpriteCache};

#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub enum Weight {
    Regular,
    Bold,
    Italic,
}

/// How a line of text looks.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Style {
    /// The em, in pixels.
    pub size: i32,
    pub weight: Weight,
    pub colour: Rgb,
}

/// The height of Noto Sans's capitals and digits, in ems.
const CAPITAL_HEIGHT: f32 = 0.714;

static GLYPHS: SpriteCache<(GlyphId, Style)> = SpriteCache::new(768 << 10);

impl Style {
    pub fn width(self, text: &str) -> i32 {
        self.glyphs(text).map(|(_, advance)| advance).sum::<f32>().round() as i32
    }

    /// Writes from `x` rightwards, with the capitals centred on `y`.
    pub fn write(self, canvas: &mut Canvas, text: &str, (x, y): (i32, i32)) {
        let baseline = y + (self.size as f32 * CAPITAL_HEIGHT / 2.0).round() as i32;
        let mut x = x as f32;
        for (glyph, advance) in self.glyphs(text) {
            let sprite = GLYPHS.get((glyph, self), || self.rasterise(glyph).unwrap_or_default());
            sprite.stamp(canvas, (x.round() as i32, baseline));
            x += advance;
        }
    }

    pub fn write_centred(self, canvas: &mut Canvas, text: &str, (x, y): (i32, i32)) {
        self.write(canvas, text, (x - self.width(text) / 2, y));
    }

    fn font(self) -> Option<impl ScaleFont<&'static FontRef<'static>> + Copy> {
        static FONTS: LazyLock<[Option<FontRef>; 3]> = LazyLock::new(|| {
            [notosans::REGULAR_TTF, notosans::BOLD_TTF, notosans::ITALIC_TTF]
                .map(|ttf| FontRef::try_from_slice(ttf).ok())
        });
        let font = FONTS[self.weight as usize].as_ref()?;
        Some(font.as_scaled(self.size as f32 * font.height_unscaled() / font.units_per_em()?))
    }

    fn glyphs(self, text: &str) -> impl Iterator<Item = (GlyphId, f32)> {
        self.font().into_iter().flat_map(move |font| {
            text.chars().map(move |c| font.glyph_id(c)).map(move |id| (id, font.h_advance(id)))
        })
    }

    /// Nothing for a glyph with no outline, such as a space.
    fn rasterise(self, glyph: GlyphId) -> Option<Sprite> {
        let font = self.font()?;
        let outline = font.outline_glyph(glyph.with_scale(font.scale()))?;
        let bounds = outline.px_bounds();
        let mut image = RgbaImage::new(bounds.width() as u32, bounds.height() as u32);
        let [r, g, b] = self.colour.0;
        outline.draw(|x, y, coverage| {
            let covered = |channel: u8| (f32::from(channel) * coverage.min(1.0) + 0.5) as u8;
            if let Some(pixel) = image.get_pixel_mut_checked(x, y) {
                *pixel = Rgba([covered(r), covered(g), covered(b), covered(u8::MAX)]);
            }
        });
        let corner = (bounds.min.x as i16, bounds.min.y as i16);
        Some(Sprite::new(&image, image.width() as usize, corner))
    }
}
