//! The 256 colours that every picture is made of.
//!
//! They are ramps between the colours that meet at an edge, which keeps anti-aliasing smooth. One
//! fixed palette makes a PNG small, and spares a GIF both flicker and dithering.

use std::sync::LazyLock;
use std::sync::atomic::{AtomicU8, Ordering};

use rules::Colour;

pub type Rgb = image::Rgb<u8>;

pub const fn rgb(hex: u32) -> Rgb {
    image::Rgb([(hex >> 16) as u8, (hex >> 8) as u8, hex as u8])
}

pub const BLACK: Rgb = rgb(0x000000);
pub const WHITE: Rgb = rgb(0xffffff);
pub const PAPER: Rgb = rgb(0xf6f0e4);
pub const INK: Rgb = rgb(0x2a1c0e);
pub const SOFT_INK: Rgb = mix(INK, PAPER, 0.25);
pub const RULE: Rgb = mix(INK, PAPER, 5.0 / 6.0);
pub const WOOD: Rgb = mix(LIGHT_GRAIN, DARK_GRAIN, 0.5);
pub const LINE: Rgb = mix(WOOD, INK, 0.7);
/// For a pending move. Darker than any second colour, so that it isn't mistaken for one.
pub const ACCENT: Rgb = rgb(0x0e4f78);
/// For this round's stones and captures: the loudest hues that the usual game's stones don't have.
pub const HALO: Rgb = hue(Colour::Magenta);
pub const CAPTURE: Rgb = hue(Colour::Yellow);
const LIGHT_GRAIN: Rgb = rgb(0xecca8c);
const DARK_GRAIN: Rgb = rgb(0xdab06c);

/// Stands for no colour: in a GIF, a pixel that stays as it was.
pub const UNCHANGED: u8 = 0;
/// The indices of the wood's tones, from light to dark.
pub const GRAIN: std::ops::Range<u8> = 1..8;

pub const fn hue(colour: Colour) -> Rgb {
    rgb(match colour {
        Colour::Black => 0x1c1c1c,
        Colour::White => 0xf8f8f8,
        Colour::Red => 0xf63a2e,
        Colour::Green => 0x24bc52,
        Colour::Blue => 0x2c7cff,
        Colour::Yellow => 0xffde1a,
        Colour::Purple => 0x9552ec,
        Colour::Orange => 0xff8c0e,
        Colour::Cyan => 0x2ce0f0,
        Colour::Pink => 0xffaacb,
        Colour::Brown => 0xa26432,
        Colour::Magenta => 0xf424cc,
    })
}

/// The outline that sets a hue off against white or wood.
pub fn shade(colour: Colour) -> Rgb {
    // Without colour vision, a pale emblem on a white stone is only its outline.
    let is_pale = matches!(colour, Colour::Yellow | Colour::Cyan | Colour::Pink | Colour::White);
    mix(hue(colour), BLACK, if is_pale { 2.0 / 3.0 } else { 0.5 })
}

pub const fn mix(from: Rgb, to: Rgb, share: f32) -> Rgb {
    const fn channel(from: u8, to: u8, share: f32) -> u8 {
        (from as f32 + (to as f32 - from as f32) * share + 0.5) as u8
    }
    let ([r, g, b], [to_r, to_g, to_b]) = (from.0, to.0);
    image::Rgb([channel(r, to_r, share), channel(g, to_g, share), channel(b, to_b, share)])
}

static COLOURS: LazyLock<[[u8; 3]; 256]> = LazyLock::new(|| {
    let between = |from, to, steps: u8| {
        (1..=steps).map(move |step| mix(from, to, f32::from(step) / f32::from(steps + 1)))
    };
    let mut all = vec![BLACK];
    all.extend(between(LIGHT_GRAIN, DARK_GRAIN, GRAIN.len() as u8));
    all.extend([WHITE, PAPER, INK, ACCENT]);
    // The stones' shading needs fine steps at both ends of the greys.
    let greys = (6..=98).step_by(4).chain((110..=190).step_by(16)).chain((198..=250).step_by(4));
    all.extend(greys.map(|grey| image::Rgb([grey; 3])));
    all.extend(between(WOOD, INK, 9));
    all.extend(between(WOOD, WHITE, 7));
    all.extend(between(WOOD, rgb(0x505050), 5));
    all.extend(between(PAPER, INK, 11));
    all.extend(between(ACCENT, WHITE, 7));
    all.extend(between(ACCENT, WOOD, 5));
    for colour in Colour::seconds() {
        all.push(hue(colour));
        all.extend(between(hue(colour), BLACK, 5));
        all.extend(between(hue(colour), WHITE, 3));
        all.extend(between(shade(colour), WHITE, 3));
        all.extend(between(shade(colour), WOOD, 1));
        all.extend(between(hue(colour), WOOD, 1));
    }
    debug_assert!(all.len() <= 256, "{} colours", all.len());
    std::array::from_fn(|index| all.get(index).unwrap_or(&BLACK).0)
});

/// Red, green and blue of each index in turn, as PNG and GIF both want it.
pub fn table() -> &'static [u8] {
    COLOURS.as_flattened()
}

/// The colour that each index is taken to have when an edge or a shadow is blended over it.
///
/// All wood counts as one tone. The difference can't be seen, and identical stones then have
/// identical pixels, which compress well.
pub fn grounds() -> &'static [[u8; 3]; 256] {
    static GROUNDS: LazyLock<[[u8; 3]; 256]> = LazyLock::new(|| {
        std::array::from_fn(|at| if GRAIN.contains(&(at as u8)) { WOOD.0 } else { COLOURS[at] })
    });
    &GROUNDS
}

/// The index of the colour most like this one.
pub fn nearest(image::Rgb([r, g, b]): Rgb) -> u8 {
    /// Answers so far, keyed by the top six bits of each channel. `UNCHANGED` means no answer yet.
    static KNOWN: [AtomicU8; 1 << 18] = [const { AtomicU8::new(UNCHANGED) }; 1 << 18];

    let known = &KNOWN[(r as usize >> 2) << 12 | (g as usize >> 2) << 6 | b as usize >> 2];
    let mut index = known.load(Ordering::Relaxed);
    if index == UNCHANGED {
        // Search from the middle of the colours that share this key, so that the answer doesn't
        // depend on which of them came first.
        index = search([r, g, b].map(|channel| i32::from(channel & !3 | 2)));
        known.store(index, Ordering::Relaxed);
    }
    index
}

fn search([r, g, b]: [i32; 3]) -> u8 {
    let colours = &*COLOURS;
    let distance = |&index: &u8| {
        let [to_r, to_g, to_b] = colours[index as usize];
        let (r, g, b) = (r - to_r as i32, g - to_g as i32, b - to_b as i32);
        3 * r * r + 4 * g * g + 2 * b * b
    };
    (GRAIN.start..=u8::MAX).min_by_key(distance).unwrap_or(GRAIN.start)
}
