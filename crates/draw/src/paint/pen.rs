use tiny_skia::{
    Color, FillRule, GradientStop, LineCap, LineJoin, Paint, Path, PathBuilder, Pixmap,
    RadialGradient, Shader, SpreadMode, Stroke, Transform,
};

use super::Sprite;
use super::palette::Rgb;

type Place = (f32, f32);

/// Draws one sprite, in units of the caller's choice, with the origin in the middle and y down.
pub struct Pen {
    pixmap: Pixmap,
    transform: Transform,
}

impl Pen {
    /// What `draw` leaves within `reach` units of the origin, at `unit` pixels to the unit.
    pub fn sprite(unit: i32, reach: f32, draw: impl FnOnce(&mut Pen)) -> Sprite {
        let half = (unit as f32 * reach).ceil();
        let Some(pixmap) = Pen::square(unit as f32, half, draw) else { return Sprite::default() };
        Sprite::new(pixmap.data(), pixmap.width() as usize, (-half as i16, -half as i16))
    }

    /// What `draw` leaves on a clear ground, within `half` pixels of the origin.
    pub fn square(unit: f32, half: f32, draw: impl FnOnce(&mut Pen)) -> Option<Pixmap> {
        let pixmap = Pixmap::new(2 * half as u32, 2 * half as u32)?;
        let mut pen =
            Pen { pixmap, transform: Transform::from_row(unit, 0.0, 0.0, unit, half, half) };
        draw(&mut pen);
        Some(pen.pixmap)
    }

    /// Draws with the origin moved and the unit scaled.
    pub fn at(&mut self, (x, y): Place, scale: f32, draw: impl FnOnce(&mut Pen)) {
        self.transformed(Transform::from_row(scale, 0.0, 0.0, scale, x, y), draw);
    }

    /// Draws turned clockwise.
    pub fn turned(&mut self, degrees: f32, draw: impl FnOnce(&mut Pen)) {
        self.transformed(Transform::from_rotate(degrees), draw);
    }

    fn transformed(&mut self, by: Transform, draw: impl FnOnce(&mut Pen)) {
        let outer = self.transform;
        self.transform = outer.pre_concat(by);
        draw(self);
        self.transform = outer;
    }

    // Paths are optional because tiny-skia builds none from a shape with no extent.
    pub fn fill(&mut self, path: &Option<Path>, colour: Rgb) {
        self.shade(path, Shader::SolidColor(translucent(colour, 1.0)));
    }

    pub fn stroke(&mut self, path: &Option<Path>, width: f32, colour: Rgb) {
        let paint =
            Paint { shader: Shader::SolidColor(translucent(colour, 1.0)), ..Paint::default() };
        let stroke = Stroke {
            width,
            line_cap: LineCap::Round,
            line_join: LineJoin::Round,
            ..Stroke::default()
        };
        if let Some(path) = path {
            self.pixmap.stroke_path(path, &paint, &stroke, self.transform, None);
        }
    }

    /// Fills with a radial gradient. Each stop is a share of the radius, a colour and its opacity.
    pub fn glow(
        &mut self,
        path: &Option<Path>,
        from: Place,
        radius: f32,
        stops: &[(f32, Rgb, f32)],
    ) {
        let stop = |&(at, colour, opacity)| GradientStop::new(at, translucent(colour, opacity));
        let (from, stops) = (from.into(), stops.iter().map(stop).collect());
        let plain = Transform::identity();
        if let Some(shader) =
            RadialGradient::new(from, 0.0, from, radius, stops, SpreadMode::Pad, plain)
        {
            self.shade(path, shader);
        }
    }

    pub fn disc(&mut self, (x, y): Place, radius: f32, colour: Rgb) {
        self.fill(&PathBuilder::from_circle(x, y, radius), colour);
    }

    /// A circle around the origin.
    pub fn ring(&mut self, radius: f32, width: f32, colour: Rgb) {
        self.stroke(&PathBuilder::from_circle(0.0, 0.0, radius), width, colour);
    }

    pub fn line(&mut self, from: Place, to: Place, width: f32, colour: Rgb) {
        let mut path = PathBuilder::new();
        path.move_to(from.0, from.1);
        path.line_to(to.0, to.1);
        self.stroke(&path.finish(), width, colour);
    }

    fn shade(&mut self, path: &Option<Path>, shader: Shader) {
        if let Some(path) = path {
            let paint = Paint { shader, ..Paint::default() };
            self.pixmap.fill_path(path, &paint, FillRule::EvenOdd, self.transform, None);
        }
    }
}

fn translucent(image::Rgb([r, g, b]): Rgb, opacity: f32) -> Color {
    Color::from_rgba8(r, g, b, (255.0 * opacity).round() as u8)
}

/// The place at an angle from twelve o'clock.
pub fn clockwise(radians: f32, radius: f32) -> Place {
    (radius * radians.sin(), -radius * radians.cos())
}

pub fn polygon(corners: impl IntoIterator<Item = Place>) -> Option<Path> {
    let mut corners = corners.into_iter();
    let mut path = PathBuilder::new();
    let (x, y) = corners.next()?;
    path.move_to(x, y);
    corners.for_each(|(x, y)| path.line_to(x, y));
    path.close();
    path.finish()
}
