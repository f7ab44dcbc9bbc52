use super::palette::{self, Rgb};

/// A rectangle of pixels.
#[derive(Debug, Clone, Copy)]
pub struct Area {
    pub x: i32,
    pub y: i32,
    pub width: i32,
    pub height: i32,
}

impl Area {
    pub fn around((x, y): (i32, i32), width: i32, height: i32) -> Area {
        Area { x: x - width / 2, y: y - height / 2, width, height }
    }

    pub fn right(self) -> i32 {
        self.x + self.width
    }

    pub fn bottom(self) -> i32 {
        self.y + self.height
    }
}

/// A picture as palette indices. Whatever is drawn outside it is dropped.
pub struct Canvas {
    width: u32,
    height: u32,
    indices: Vec<u8>,
}

impl Canvas {
    pub fn new(width: u32, height: u32, index: u8) -> Canvas {
        Canvas { width, height, indices: vec![index; width as usize * height as usize] }
    }

    pub fn width(&self) -> u32 {
        self.width
    }

    pub fn height(&self) -> u32 {
        self.height
    }

    /// Row by row from the top.
    pub fn indices(&self) -> &[u8] {
        &self.indices
    }

    pub(super) fn indices_mut(&mut self) -> &mut [u8] {
        &mut self.indices
    }

    pub fn copy_row(&mut self, x: i32, y: i32, indices: &[u8]) {
        let width = self.width as i32;
        let (from, to) = (x.max(0), (x + indices.len() as i32).min(width));
        if y >= 0 && y < self.height as i32 && from < to {
            self.indices[(y * width + from) as usize..(y * width + to) as usize]
                .copy_from_slice(&indices[(from - x) as usize..(to - x) as usize]);
        }
    }

    pub fn fill(&mut self, area: Area, colour: Rgb) {
        let row = vec![palette::nearest(colour); area.width.max(0) as usize];
        (area.y..area.bottom()).for_each(|y| self.copy_row(area.x, y, &row));
    }
}
