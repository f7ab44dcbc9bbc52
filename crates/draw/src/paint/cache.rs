use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Arc, LazyLock};

use parking_lot::Mutex;

use super::Sprite;

/// Sprites, keyed by what they show. A full cache is emptied: those in use are soon drawn again.
pub struct SpriteCache<K> {
    most_bytes: usize,
    held: LazyLock<Mutex<Held<K>>>,
}

struct Held<K> {
    sprites: HashMap<K, Arc<Sprite>>,
    bytes: usize,
}

impl<K: Eq + Hash> SpriteCache<K> {
    pub const fn new(most_bytes: usize) -> Self {
        let held = LazyLock::new((|| Mutex::new(Held { sprites: HashMap::new(), bytes: 0 })) as _);
        SpriteCache { most_bytes, held }
    }

    pub fn get(&self, key: K, draw: impl FnOnce() -> Sprite) -> Arc<Sprite> {
        if let Some(sprite) = self.held.lock().sprites.get(&key) {
            return Arc::clone(sprite);
        }
        // Drawn outside the lock, so that one new sprite holds up no other picture.
        let sprite = Arc::new(draw());
        let mut held = self.held.lock();
        if held.bytes + sprite.bytes() > self.most_bytes {
            held.sprites.clear();
            held.bytes = 0;
        }
        held.bytes += sprite.bytes();
        held.sprites.insert(key, Arc::clone(&sprite));
        sprite
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn keeps_sprites_up_to_its_limit() {
        let cache = SpriteCache::new(10 * Sprite::default().bytes());
        let first = cache.get(0, Sprite::default);
        assert!(Arc::ptr_eq(&first, &cache.get(0, Sprite::default)));
        for key in 1..100 {
            cache.get(key, Sprite::default);
            assert!(cache.held.lock().sprites.len() <= 10);
        }
    }
}
