use super::{Canvas, palette};

/// A small drawing, ready to stamp. Its places are relative to its anchor.
#[derive(Default)]
pub struct Sprite {
    /// Opaque stretches of a row, which are simply copied.
    runs: Vec<Run>,
    /// The palette indices of each run in turn.
    solid: Vec<u8>,
    /// Edges and shadows, which are blended with what lies beneath.
    veils: Vec<Veil>,
}

struct Run {
    x: i16,
    y: i16,
    len: u16,
}

struct Veil {
    x: i16,
    y: i16,
    premultiplied: [u8; 4],
}

impl Sprite {
    /// Below this alpha a pixel makes no change that anyone would see.
    const FAINTEST: u8 = 12;
    /// Up to this width, shading shows no bands with half the greys, and compresses better.
    const WIDEST_COARSE: usize = 60;

    /// From rows of premultiplied RGBA whose top left corner is at `(left, top)`.
    pub fn new(rgba: &[u8], width: usize, (left, top): (i16, i16)) -> Sprite {
        let mut sprite = Sprite::default();
        for (y, row) in (top..).zip(rgba.as_chunks().0.chunks(width.max(1))) {
            for (x, &premultiplied) in (left..).zip(row) {
                match premultiplied {
                    [r, g, b, u8::MAX] if r == g && g == b && width <= Sprite::WIDEST_COARSE => {
                        sprite.add_solid(x, y, image::Rgb([r | 7; 3]));
                    }
                    [r, g, b, u8::MAX] => sprite.add_solid(x, y, image::Rgb([r, g, b])),
                    [.., Sprite::FAINTEST..u8::MAX] => {
                        sprite.veils.push(Veil { x, y, premultiplied })
                    }
                    _ => {}
                }
            }
        }
        sprite.runs.shrink_to_fit();
        sprite.solid.shrink_to_fit();
        sprite.veils.shrink_to_fit();
        sprite
    }

    fn add_solid(&mut self, x: i16, y: i16, colour: palette::Rgb) {
        self.solid.push(palette::nearest(colour));
        match self.runs.last_mut() {
            Some(run) if run.y == y && run.x + run.len as i16 == x => run.len += 1,
            _ => self.runs.push(Run { x, y, len: 1 }),
        }
    }

    pub(super) fn bytes(&self) -> usize {
        size_of::<Sprite>()
            + size_of_val(&self.runs[..])
            + self.solid.len()
            + size_of_val(&self.veils[..])
    }

    pub fn stamp(&self, canvas: &mut Canvas, (x, y): (i32, i32)) {
        let mut rest = &self.solid[..];
        for run in &self.runs {
            let indices;
            (indices, rest) = rest.split_at(run.len.into());
            canvas.copy_row(x + run.x as i32, y + run.y as i32, indices);
        }

        let (width, height) = (canvas.width() as i32, canvas.height() as i32);
        let (pixels, grounds) = (canvas.indices_mut(), palette::grounds());
        for veil in &self.veils {
            let (x, y) = (x + veil.x as i32, y + veil.y as i32);
            if x >= 0 && x < width && y >= 0 && y < height {
                let pixel = &mut pixels[(y * width + x) as usize];
                *pixel = palette::nearest(over(veil.premultiplied, grounds[*pixel as usize]));
            }
        }
    }
}

fn over([r, g, b, alpha]: [u8; 4], [under_r, under_g, under_b]: [u8; 3]) -> palette::Rgb {
    let through = 255 - alpha as u16;
    let channel = |top: u8, under: u8| top.saturating_add((under as u16 * through / 255) as u8);
    image::Rgb([channel(r, under_r), channel(g, under_g), channel(b, under_b)])
}
