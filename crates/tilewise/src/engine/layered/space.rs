//! Positions as keys: all that a search in layers knows of a puzzle.

use super::guide::Guide;
use crate::model::Anchor;
use crate::search::Budget;

/// A position, exactly. The default is no position.
pub(super) trait Key: Clone + Default + Eq + std::hash::Hash + Send + Sync {
    /// Its high bits are even.
    fn mixed(&self) -> u64;
}

pub(super) const GOLDEN: u64 = 0x9e37_79b9_7f4a_7c15;

impl Key for u64 {
    #[inline(always)]
    fn mixed(&self) -> u64 {
        (self ^ self >> 29).wrapping_mul(GOLDEN)
    }
}

impl Key for u128 {
    #[inline(always)]
    fn mixed(&self) -> u64 {
        (*self as u64).wrapping_add(((self >> 64) as u64).wrapping_mul(GOLDEN.rotate_left(21) | 1)).mixed()
    }
}

/// The numbers of the bits that are set.
#[inline(always)]
pub(super) fn ones(mut bits: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lowest = (bits != 0).then(|| bits.trailing_zeros() as usize);
        bits &= bits.wrapping_sub(1);
        lowest
    })
}

/// Equal pieces have one key in any order. In a space that uses a mirror, so have a position and its image.
pub(super) trait Space<K>: Sync {
    fn key(&self, position: &[Anchor]) -> K;

    /// Equal pieces come in the order of their anchors.
    fn decode(&self, key: &K, position: &mut Vec<Anchor>);

    /// The other position that `key` stands for.
    fn mirrored(&self, key: &K) -> Option<K>;

    /// What a key holds outside itself.
    fn heap_bytes(&self) -> usize;

    fn expander(&self) -> Box<dyn Expander<K> + '_>;

    fn find_goal<'k>(&self, keys: &'k [K]) -> Option<&'k K>;

    /// No solution is shorter.
    fn bound(&self, key: &K) -> u32;

    /// Drops the keys whose bound is above `most`, and returns the least of those bounds.
    fn prune(&self, keys: &mut Vec<K>, most: u32) -> u32 {
        let (mut least, mut kept) = (u32::MAX, 0);
        for at in 0..keys.len() {
            let bound = self.bound(&keys[at]);
            least = least.min(if bound > most { bound } else { u32::MAX });
            keys.swap(kept, at);
            kept += usize::from(bound <= most);
        }
        keys.truncate(kept);
        least
    }

    /// Low for a position that looks near the goal.
    fn rank(&self, key: &K, guide: &Guide<'_>, scratch: &mut Vec<Anchor>) -> u32;

    /// Builds the tables of the next better bound, if there is one.
    fn strengthen(&self, _budget: Budget<'_>) {}
}

/// One thread's means of making moves.
pub(super) trait Expander<K>: Send {
    /// The most keys for one call.
    fn batch(&self) -> usize;

    /// Adds the positions that are one move from `keys`. It may give up, and say false, beyond `room` of them.
    fn expand(&mut self, keys: &[K], children: &mut Vec<K>, room: usize) -> bool;
}
