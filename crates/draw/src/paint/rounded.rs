use super::palette::Rgb;
use super::{Area, Canvas, Pen, SpriteCache};

impl Canvas {
    pub fn fill_rounded(&mut self, area: Area, radius: i32, colour: Rgb) {
        static DISCS: SpriteCache<(i32, Rgb)> = SpriteCache::new(64 << 10);

        let disc = DISCS.get((radius, colour), || {
            Pen::sprite(radius, 1.0, |pen| pen.disc((0.0, 0.0), 1.0, colour))
        });
        for x in [area.x + radius, area.right() - radius] {
            for y in [area.y + radius, area.bottom() - radius] {
                disc.stamp(self, (x, y));
            }
        }
        self.fill(Area { x: area.x + radius, width: area.width - 2 * radius, ..area }, colour);
        self.fill(Area { y: area.y + radius, height: area.height - 2 * radius, ..area }, colour);
    }
}
