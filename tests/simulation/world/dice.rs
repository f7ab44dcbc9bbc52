use fastrand::Rng;
use game::time::Period;

/// A seeded source of choices. Each part of the world has its own.
pub struct Dice(Rng);

impl Dice {
    pub fn new(seed: u64) -> Dice {
        Dice(Rng::with_seed(seed))
    }

    pub fn fork(&mut self) -> Dice {
        Dice(self.0.fork())
    }

    pub fn chance(&mut self, odds: f64) -> bool {
        self.0.f64() < odds
    }

    pub fn below(&mut self, bound: usize) -> usize {
        self.0.usize(..bound)
    }

    pub fn any<T>(&mut self, items: impl IntoIterator<Item = T>) -> Option<T> {
        self.0.choice(items.into_iter().collect::<Vec<_>>())
    }

    pub fn pick<T, const N: usize>(&mut self, items: [T; N]) -> T {
        self.any(items).expect("something to pick")
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        self.0.shuffle(items);
    }

    pub fn up_to(&mut self, most: Period) -> Period {
        Period::from_millis(self.0.i64(0..=most.millis()))
    }
}
