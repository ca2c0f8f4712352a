//! The positions at one depth, in buckets by their hash, so that each bucket's duplicates are found within the cache.

use super::space::{Key, ones};
use crate::search::{Budget, Loan};

pub(super) struct Layer<'a, K> {
    /// There are 2 to this power of buckets.
    pub bits: u32,
    pub buckets: Vec<Vec<K>>,
    loan: Loan<'a>,
}

#[inline(always)]
pub(super) fn bucket_of(key: &impl Key, bits: u32) -> usize {
    (key.mixed() >> 32 << bits >> 32) as usize
}

impl<'a, K: Key> Layer<'a, K> {
    pub fn new(bits: u32, budget: Budget<'a>) -> Self {
        Layer { bits, buckets: vec![Vec::new(); 1 << bits], loan: budget.loan() }
    }

    pub fn len(&self) -> usize {
        self.buckets.iter().map(Vec::len).sum()
    }

    pub fn keys(&self) -> impl Iterator<Item = &K> {
        self.buckets.iter().flatten()
    }

    pub fn contains(&self, key: &K) -> bool {
        self.buckets[bucket_of(key, self.bits)].contains(key)
    }

    /// Books the memory of its keys.
    pub fn settle(&mut self, key_bytes: usize) {
        self.loan.settle((self.len() * key_bytes + 32 * self.buckets.len() + 100) as u64);
    }

    /// Cuts it into more buckets.
    pub fn split(&mut self, bits: u32) {
        if bits > self.bits {
            let coarse = std::mem::replace(&mut self.buckets, vec![Vec::new(); 1 << bits]);
            coarse.into_iter().flatten().for_each(|key| self.buckets[bucket_of(&key, bits)].push(key));
            self.buckets.iter_mut().for_each(Vec::shrink_to_fit);
            self.bits = bits;
        }
    }
}

/// A set of the keys of one bucket, with open addressing.
#[derive(Default)]
pub(super) struct Sieve<K> {
    slots: Vec<K>,
    /// The bits of the hash that chose the bucket.
    spent_bits: u32,
}

impl<K: Key> Sieve<K> {
    /// Empties it, for at most `count` keys.
    pub fn reset(&mut self, count: usize, spent_bits: u32) {
        let slots = if count < 2048 { 3 * count } else { count + count / 2 };
        self.slots.clear();
        self.slots.resize((slots + 2).next_power_of_two(), K::default());
        self.spent_bits = spent_bits;
    }

    pub fn bytes(&self) -> usize {
        self.slots.capacity() * size_of::<K>()
    }

    pub fn contains(&self, key: &K) -> bool {
        let first = (key.mixed() << self.spent_bits >> (64 - self.slots.len().ilog2())) as usize;
        let slots = (first..).map(|slot| &self.slots[slot & (self.slots.len() - 1)]);
        slots.take_while(|held| **held != K::default()).any(|held| held == key)
    }

    /// Adds `keys`, and shows `visit` those that are new.
    #[inline(always)]
    pub fn add(&mut self, keys: &[K], mut visit: impl FnMut(&K)) {
        let (slots, vacant) = (&mut self.slots[..], K::default());
        let (shift, last, mut homes) = (64 - slots.len().ilog2(), slots.len() - 1, [0; 64]);
        // In stages, since a load may have to wait until the address of each store before it is known.
        for keys in keys.chunks(64) {
            for (home, key) in homes.iter_mut().zip(keys) {
                *home = (key.mixed() << self.spent_bits >> shift) as usize;
            }
            let mut new = 0;
            for (key, &(mut slot)) in keys.iter().zip(&homes).rev() {
                // One branch, which is seldom taken, serves new keys and old.
                while std::hint::black_box((slots[slot & last] != vacant) & (slots[slot & last] != *key)) {
                    slot += 1;
                }
                new = 2 * new + u64::from(std::mem::replace(&mut slots[slot & last], key.clone()) == vacant);
            }
            ones(new).for_each(|at| visit(&keys[at]));
        }
    }
}
