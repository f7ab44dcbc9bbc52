//! Pictures as PNG and GIF files. Boards use the one fixed palette.

use std::ops::Range;

use crate::paint::{Canvas, Pen, palette};
use crate::{Scene, picture};
use rules::Seat;

/// One level higher takes half as long again, to save 2% of the file.
const DEFLATE_LEVEL: u8 = 5;
const FRAME_CENTISECONDS: u16 = 60;
const LAST_FRAME_CENTISECONDS: u16 = 500;

/// Why no picture was made.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum DrawError {
    #[error("an animation needs at least one frame")]
    NoFrames,
    #[error("the frames of an animation must all be of one board size")]
    MixedSizes,
    #[error("could not encode the PNG: {0}")]
    Png(#[from] png::EncodingError),
    #[error("could not encode the GIF: {0}")]
    Gif(#[from] gif::EncodingError),
}

/// A seat's stone on a transparent background, as a PNG of 128 pixels a side.
pub fn stone_png(seat: Seat) -> Result<Vec<u8>, DrawError> {
    let pixmap = Pen::square(63.0, 64.0, |pen| picture::icon(pen, seat.colours()));
    let pixmap = pixmap.expect("it has a size");
    let colours = pixmap.pixels().iter().map(|pixel| pixel.demultiply());
    let rgba: Vec<u8> =
        colours.flat_map(|it| [it.red(), it.green(), it.blue(), it.alpha()]).collect();
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixmap.width(), pixmap.height());
    encoder.set_color(png::ColorType::Rgba);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(&rgba)?;
    writer.finish()?;
    Ok(file)
}

pub fn png(scene: &Scene) -> Result<Vec<u8>, DrawError> {
    let canvas = picture::still(scene);
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, canvas.width(), canvas.height());
    encoder.set_color(png::ColorType::Indexed);
    encoder.set_palette(palette::table());
    encoder.set_deflate_compression(png::DeflateCompression::Level(DEFLATE_LEVEL));
    // Filters subtract neighbours, which means nothing for palette indices.
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(canvas.indices())?;
    writer.finish()?;
    Ok(file)
}

/// A looping animation that lingers on its last frame. `progress` gets the number of frames done.
///
/// Only two frames are in memory at once. The first frame sets the picture's size, so every frame
/// should have the same seats.
pub fn gif(
    frames: impl ExactSizeIterator<Item = Scene>,
    mut progress: impl FnMut(usize),
) -> Result<Vec<u8>, DrawError> {
    let total = frames.len();
    let mut frames = frames.peekable();
    let first = frames.peek().ok_or(DrawError::NoFrames)?;
    let board = first.position.size();
    let (width, height) = picture::frame_size(first);
    let mut encoder = gif::Encoder::new(Vec::new(), width as u16, height as u16, palette::table())?;
    encoder.set_repeat(gif::Repeat::Infinite)?;

    let mut shown = Canvas::new(width, height, palette::UNCHANGED);
    for (done, scene) in (1..).zip(frames) {
        if scene.position.size() != board {
            return Err(DrawError::MixedSizes);
        }
        let next = picture::frame(&scene, (width, height));
        let delay = if done == total { LAST_FRAME_CENTISECONDS } else { FRAME_CENTISECONDS };
        encoder.write_frame(&gif::Frame { delay, ..changes(&shown, &next) })?;
        shown = next;
        progress(done);
    }
    Ok(encoder.into_inner()?)
}

/// A frame of only the band of rows that differ. Unchanged pixels are transparent, so the old
/// picture shows through.
fn changes(old: &Canvas, new: &Canvas) -> gif::Frame<'static> {
    let width = new.width() as usize;
    let rows = changed_rows(old, new);
    let band = rows.start * width..rows.end * width;
    let pairs = old.indices()[band.clone()].iter().zip(&new.indices()[band]);
    let pixels: Vec<u8> =
        pairs.map(|(old, &new)| if *old == new { palette::UNCHANGED } else { new }).collect();
    gif::Frame {
        top: rows.start as u16,
        width: width as u16,
        height: rows.len() as u16,
        transparent: Some(palette::UNCHANGED),
        dispose: gif::DisposalMethod::Keep,
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

/// Never empty, since a frame with no change must still take its time.
fn changed_rows(old: &Canvas, new: &Canvas) -> Range<usize> {
    let width = new.width() as usize;
    let differ =
        || old.indices().chunks(width).zip(new.indices().chunks(width)).map(|(a, b)| a != b);
    differ().position(|row| row).unwrap_or(0)..differ().rposition(|row| row).unwrap_or(0) + 1
}
