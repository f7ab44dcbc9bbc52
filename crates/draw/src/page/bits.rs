//! Numbers of any width, packed six bits to a letter that is safe in an address.

const LETTERS: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";
const BITS_PER_LETTER: usize = 6;

#[derive(Default)]
pub struct Bits {
    sixes: Vec<u8>,
    length: usize,
}

/// How many bits it takes to tell this many choices apart.
fn bits_for(choices: usize) -> usize {
    choices.next_power_of_two().ilog2() as usize
}

impl Bits {
    /// The highest bit comes first.
    pub fn put(&mut self, value: usize, width: usize) {
        for bit in (0..width).rev() {
            let (letter, place) = (self.length / BITS_PER_LETTER, self.length % BITS_PER_LETTER);
            self.sixes.resize(letter + 1, 0);
            self.sixes[letter] |= ((value >> bit & 1) as u8) << (BITS_PER_LETTER - 1 - place);
            self.length += 1;
        }
    }

    pub fn flag(&mut self, is_set: bool) {
        self.put(is_set.into(), 1);
    }

    pub fn choice(&mut self, value: usize, choices: usize) {
        self.put(value, bits_for(choices));
    }

    /// Four bits at a time from the lowest, each after a bit that says whether more follow.
    pub fn number(&mut self, mut value: u64) {
        while value > 15 {
            self.put(16 + (value % 16) as usize, 5);
            value /= 16;
        }
        self.put(value as usize, 5);
    }

    pub fn list<T>(&mut self, items: &[T], mut write: impl FnMut(&mut Bits, &T)) {
        self.number(items.len() as u64);
        for item in items {
            write(self, item);
        }
    }

    pub fn text(&mut self, words: &str) {
        self.list(words.as_bytes(), |bits, &byte| bits.put(byte.into(), 8));
    }

    pub fn letters(&self) -> String {
        self.sixes.iter().map(|&six| char::from(LETTERS[usize::from(six)])).collect()
    }
}
