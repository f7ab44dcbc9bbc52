//! The many ways in which a komi is written.

use unicode_normalization::UnicodeNormalization;

use crate::game::Komi;
use rules::Size;

/// Chinese counting gives the komi in stones, of two points each. Such a komi is always below this.
const MOST_STONES: f64 = 5.0;
/// A number this large may be in hundredths, as the Fox server writes it, even if the file doesn't
/// name Fox.
const LEAST_HUNDREDTHS: f64 = 200.0;

/// The program that wrote a file, where that decides what its komi means.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Writer {
    #[default]
    Other,
    Arbiter,
    Fox,
}

impl Writer {
    pub fn named(program: &str) -> Writer {
        match program.trim().to_lowercase() {
            name if name.starts_with("foxwq") => Writer::Fox,
            name if name.starts_with("arbiter:") => Writer::Arbiter,
            _ => Writer::Other,
        }
    }
}

/// Returns `None` if the text is not a komi, or is ambiguous.
pub fn read(written: &str, writer: Writer, rules: &str, size: Size) -> Option<Komi> {
    let written = String::from_iter(written.nfkc()).replace(',', ".");
    let Ok(number) = written.parse::<f64>() else { return in_words(&written) };
    let is_chinese =
        ["chinese", "cn", "中国"].iter().any(|it| rules.to_lowercase().starts_with(it));
    let is_hundredths = match writer {
        _ if number % 25.0 != 0.0 => false,
        Writer::Fox => true,
        Writer::Other if number.abs() < LEAST_HUNDREDTHS => false,
        // A komi of the whole board would leave nothing to play for.
        Writer::Other if number.abs() > size.area() as f64 || is_chinese => true,
        Writer::Other => return None,
        Writer::Arbiter => false,
    };
    let number = if is_hundredths { number / 100.0 } else { number };
    // No komi has a quarter of a point, so such a number is in stones.
    let is_stones = (is_hundredths && is_chinese) || Komi::of(number).is_none();
    Komi::of(if is_stones && number.abs() < MOST_STONES { number * 2.0 } else { number })
}

/// `6目半` and `6집반` are six points and a half, and `3又3/4子` is three stones and three quarters.
fn in_words(written: &str) -> Option<Komi> {
    let written = written.trim_start_matches(['黑', '贴', '貼']);
    if let Some(stones) = written.strip_suffix('子') {
        let (whole, part) = stones.split_once('又').unwrap_or((stones, "0/1"));
        let (above, below) = part.split_once('/')?;
        let [whole, above, below] = [whole, above, below].map(|it| it.parse::<f64>().ok());
        return Komi::of((whole? + above? / below?) * 2.0);
    }
    let (points, half) = written.strip_suffix(['半', '반']).map_or((written, 0.0), |it| (it, 0.5));
    Komi::of(points.strip_suffix(['目', '집'])?.trim().parse::<f64>().ok()? + half)
}
