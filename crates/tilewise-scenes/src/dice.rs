//! Seeded chance.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

pub struct Dice(ChaCha8Rng);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(ChaCha8Rng::seed_from_u64(seed))
    }

    pub fn between(&mut self, least: f32, most: f32) -> f32 {
        least + (most - least) * (self.0.next_u32() >> 8) as f32 / (1 << 24) as f32
    }

    /// Each ratio is as likely as any other.
    pub fn scale(&mut self, least: f32, most: f32) -> f32 {
        self.between(least.ln(), most.ln()).exp()
    }

    pub fn chance(&mut self, share: f32) -> bool {
        self.between(0.0, 1.0) < share
    }

    pub fn below(&mut self, end: usize) -> usize {
        (self.0.next_u64() % end as u64) as usize
    }

    pub fn pick<T: Copy>(&mut self, choices: &[T]) -> T {
        choices[self.below(choices.len())]
    }

    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        (1..items.len()).rev().for_each(|last| items.swap(last, self.below(last + 1)));
    }

    /// Often a grey, as interfaces have.
    pub fn colour(&mut self) -> [f32; 3] {
        let (grey, tint) =
            (self.between(-0.15, 1.25).clamp(0.0, 1.0), self.pick(&[0.0, 0.05, 0.2, 0.5, 0.8]));
        [(); 3].map(|()| (grey + self.between(-tint, tint)).clamp(0.0, 1.0))
    }

    /// One that can be read on `ground`.
    pub fn ink_on(&mut self, ground: [f32; 3]) -> [f32; 3] {
        let least = self.pick(&[0.15, 0.3, 0.3, 0.45]);
        loop {
            let ink = self.colour();
            if (0..3)
                .map(|channel| (ink[channel] - ground[channel]).abs() * [0.3, 0.5, 0.2][channel])
                .sum::<f32>()
                > least
            {
                return ink;
            }
        }
    }
}
