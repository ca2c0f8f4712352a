use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

/// The seeded generator, and the only source of chance. It takes nothing from a library but the ChaCha8 stream itself.
pub(crate) struct Generator(ChaCha8Rng);

impl Generator {
    /// The key is the seed, lowest byte first, and then zeros. Each board has a stream of its own.
    pub fn new(seed: u64, board: u64) -> Self {
        let mut key = [0; 32];
        key[..8].copy_from_slice(&seed.to_le_bytes());
        let mut stream = ChaCha8Rng::from_seed(key);
        stream.set_stream(board);
        Generator(stream)
    }

    #[cfg(test)]
    pub fn from_u64(seed: u64) -> Self {
        Generator(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Each number below `end` is exactly as likely as any other.
    pub fn below(&mut self, end: usize) -> usize {
        let end = end as u64;
        let whole_rounds = u64::MAX - u64::MAX % end;
        loop {
            let drawn = self.0.next_u64();
            if drawn < whole_rounds {
                return (drawn % end) as usize;
            }
        }
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
