//! Compresses a GIF's frame, which is mostly long runs of unchanged pixels. This steps over each
//! run. The gif crate looks up every pixel, which makes an animation several times as slow.

use super::paint::palette::UNCHANGED;

const PIXEL_BITS: u8 = 8;
/// The codes below these two stand for single pixels.
const CLEAR: u16 = 1 << PIXEL_BITS;
const END: u16 = CLEAR + 1;
const MOST_CODES: u16 = 1 << 12;

/// The pixels in the form that `gif::Encoder::write_lzw_pre_encoded_frame` takes.
pub fn compress(mut pixels: &[u8]) -> Vec<u8> {
    let (mut dictionary, mut output) = (Dictionary::new(), Output::new());
    output.push(CLEAR, dictionary.newest);
    while !pixels.is_empty() {
        let (code, length) = dictionary.longest_known(pixels);
        output.push(code, dictionary.newest);
        pixels = &pixels[length..];
        match pixels.first() {
            Some(_) if dictionary.newest + 1 == MOST_CODES => {
                output.push(CLEAR, dictionary.newest);
                dictionary.clear();
            }
            Some(&next) => dictionary.add(code, next),
            // A decoder expects a new code here too, and widens the end code to fit.
            None => dictionary.newest = (dictionary.newest + 1).min(MOST_CODES - 1),
        }
    }
    output.push(END, dictionary.newest);
    output.finish()
}

/// The strings of pixels that have codes.
struct Dictionary {
    /// For each code and pixel, the code of that string with that pixel after it, or 0.
    longer: Vec<[u16; 1 << PIXEL_BITS]>,
    /// The places in `longer` that are filled.
    filled: Vec<(usize, usize)>,
    /// The codes of one unchanged pixel, of two, and so on.
    runs: Vec<u16>,
    newest: u16,
}

impl Dictionary {
    fn new() -> Dictionary {
        let longer = vec![[0; _]; MOST_CODES.into()];
        Dictionary { longer, filled: Vec::new(), runs: vec![UNCHANGED.into()], newest: END }
    }

    /// The code and the length of the longest known string that these pixels start with.
    fn longest_known(&self, pixels: &[u8]) -> (u16, usize) {
        let run = pixels.iter().take(self.runs.len()).take_while(|&&it| it == UNCHANGED).count();
        let (mut code, mut length) =
            if run == 0 { (pixels[0].into(), 1) } else { (self.runs[run - 1], run) };
        for &pixel in &pixels[length..] {
            match self.longer[usize::from(code)][usize::from(pixel)] {
                0 => break,
                longer => (code, length) = (longer, length + 1),
            }
        }
        (code, length)
    }

    fn add(&mut self, code: u16, pixel: u8) {
        self.newest += 1;
        self.longer[usize::from(code)][usize::from(pixel)] = self.newest;
        self.filled.push((code.into(), pixel.into()));
        if pixel == UNCHANGED && self.runs.last() == Some(&code) {
            self.runs.push(self.newest);
        }
    }

    fn clear(&mut self) {
        for (code, pixel) in self.filled.drain(..) {
            self.longer[code][pixel] = 0;
        }
        self.runs.truncate(1);
        self.newest = END;
    }
}

/// Codes as bytes, the lowest bits first.
struct Output {
    bytes: Vec<u8>,
    bits: u32,
    bit_count: u32,
}

impl Output {
    fn new() -> Output {
        Output { bytes: vec![PIXEL_BITS], bits: 0, bit_count: 0 }
    }

    /// A code has as many bits as the dictionary's newest needs.
    fn push(&mut self, code: u16, newest: u16) {
        self.bits |= u32::from(code) << self.bit_count;
        self.bit_count += newest.ilog2() + 1;
        while self.bit_count >= 8 {
            self.bytes.push(self.bits as u8);
            (self.bits, self.bit_count) = (self.bits >> 8, self.bit_count - 8);
        }
    }

    fn finish(mut self) -> Vec<u8> {
        if self.bit_count > 0 {
            self.bytes.push(self.bits as u8);
        }
        self.bytes
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn frame(pixels: &[u8]) -> gif::Frame<'_> {
        gif::Frame { buffer: pixels.into(), ..gif::Frame::default() }
    }

    #[test]
    fn runs_and_noise_come_back_whole() {
        let mut random = fastrand::Rng::with_seed(1);
        for _ in 0..40 {
            let (mut pixels, colours, longest) = (Vec::new(), random.u8(..), random.usize(1..2000));
            for _ in 0..random.usize(1..400) {
                pixels.extend(vec![UNCHANGED; random.usize(..longest)]);
                pixels.extend((0..random.usize(1..60)).map(|_| random.u8(..=colours)));
            }
            let (width, height) = (100, pixels.len().div_ceil(100));
            pixels.resize(width * height, UNCHANGED);
            let (compressed, width, height) = (compress(&pixels), width as u16, height as u16);

            let mut file = gif::Encoder::new(Vec::new(), width, height, &[0; 3 * 256]).unwrap();
            file.write_lzw_pre_encoded_frame(&gif::Frame { width, height, ..frame(&compressed) })
                .unwrap();
            let file = file.into_inner().unwrap();
            let mut decoder = gif::Decoder::new(&file[..]).unwrap();
            assert!(*decoder.read_next_frame().unwrap().unwrap().buffer == pixels);
        }
    }

    /// A decoder may overlook an end code of the wrong width, so this compares the bytes.
    #[test]
    fn a_frame_can_end_just_as_codes_widen_or_run_out() {
        // No pair of neighbours comes twice, so each pixel takes a code.
        let row = |step: u32| (0..256).map(move |at| (255 + at * step) as u8);
        let pixels: Vec<u8> = (1..256).step_by(2).flat_map(row).collect();
        // Each clearing shifts the codes within their bytes, and only some shifts show a wrong width.
        let ends =
            (0..8).flat_map(|clearings| [255, 767, 1791, 3839].map(|it| 3839 * clearings + it));
        for end in ends {
            for length in end - 2..=end + 2 {
                let mut theirs = frame(&pixels[..length]);
                theirs.make_lzw_pre_encoded();
                assert!(compress(&pixels[..length]) == *theirs.buffer, "{length} pixels");
            }
        }
    }
}
