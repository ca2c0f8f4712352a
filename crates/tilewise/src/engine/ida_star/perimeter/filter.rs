//! A Bloom filter. It may hold a key that was never added, but loses none.

use crate::search::cpu;
use crate::store::Words;

pub(super) struct Filter(Words);

impl Filter {
    pub fn new(words: usize) -> Option<Self> {
        Words::zeroed(words).map(Filter)
    }

    pub fn words(&self) -> &[u64] {
        self.0.get()
    }

    pub fn add(&mut self, keys: &[u64]) {
        const AHEAD: usize = 24;
        let words = self.0.get_mut();
        for (index, &key) in keys.iter().enumerate() {
            keys.get(index + AHEAD).inspect(|&&later| cpu::prefetch(word_of(words, later)));
            words[place(words, key)] |= bits(key);
        }
    }
}

#[inline(always)]
fn place(words: &[u64], key: u64) -> usize {
    (((key >> 32) * words.len() as u64) >> 32) as usize
}

#[inline(always)]
pub(super) fn word_of(words: &[u64], key: u64) -> &u64 {
    &words[place(words, key)]
}

/// The bits that a key sets in its word.
#[inline(always)]
pub(super) fn bits(key: u64) -> u64 {
    1 << (key & 63) | 1 << (key >> 6 & 63) | 1 << (key >> 12 & 63)
}
