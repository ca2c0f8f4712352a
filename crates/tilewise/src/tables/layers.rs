//! The breadth-first search that fills every distance table, and the reading of one.
//!
//! Entries come in equal blocks, and a move takes a whole block to another, permuting its entries. Blocks
//! lie on two sides, and every move changes side. So a layer is made by gathering, for each block of one
//! side, from the frontier of the other: threads share nothing that is written, and the block being
//! filled stays in the cache.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use super::bytes::{Bytes, Words};
use crate::search::{Budget, machine};

pub(super) trait BlockGraph: Sync {
    /// The blocks on each side. Those of side 0 are numbered first.
    fn sides(&self) -> [usize; 2];

    fn words_in_block(&self) -> usize;

    /// Names the entries at distance 0 as (block, entry). All are on one side.
    fn goals(&self, goal: &mut dyn FnMut(usize, usize));

    /// Sets in `reached` each entry of `block` that is one move from the frontier. `frontier` gives the
    /// frontier of a block of the other side, unless it is empty.
    fn gather<'a>(&self, block: usize, frontier: &impl Fn(usize) -> Option<&'a [u64]>, reached: &mut [u64]);
}

/// Calls `visit` with the index of each set bit, in order.
#[inline(always)]
pub(super) fn each_bit(words: &[u64], mut visit: impl FnMut(usize)) {
    for (index, &word) in words.iter().enumerate() {
        let mut rest = word;
        while rest != 0 {
            visit(index * 64 + rest.trailing_zeros() as usize);
            rest &= rest - 1;
        }
    }
}

#[inline(always)]
pub(super) fn set_bit(words: &mut [u64], index: usize) {
    words[index / 64] |= 1 << (index % 64);
}

#[inline(always)]
pub(super) fn merge(from: &[u64], into: &mut [u64]) {
    into.iter_mut().zip(from).for_each(|(into, from)| *into |= from);
}

/// The side being filled, then the other.
fn by_side<T>(items: &mut [T], boundary: usize, side: usize) -> (&mut [T], &mut [T]) {
    let (first, second) = items.split_at_mut(boundary);
    if side == 0 { (first, second) } else { (second, first) }
}

/// The second bit of every entry's distance; `None` if the budget or the memory ran out. It takes three
/// times the table's size meanwhile. `report` hears of the entries done and in all.
pub(super) fn fill(graph: &impl BlockGraph, budget: Budget<'_>, report: &dyn Fn(u64, u64)) -> Option<Bytes> {
    let (sides, width) = (graph.sides(), graph.words_in_block());
    let blocks = sides[0] + sides[1];
    let words = blocks.checked_mul(width)?;
    let (mut table, mut seen, mut frontier) =
        (Words::zeroed(words)?, Words::zeroed(words)?, Words::zeroed(words)?);
    let mut is_active = vec![false; blocks];
    let mut side = 0;
    graph.goals(&mut |block, entry| {
        set_bit(&mut frontier.get_mut()[block * width..], entry);
        set_bit(&mut seen.get_mut()[block * width..], entry);
        is_active[block] = true;
        side = usize::from(block >= sides[0]);
    });
    let blocks_in_job = (1 << 14) / width + 1;
    let job_words = blocks_in_job * width;
    let (done, gave_up) = (AtomicU64::new(0), AtomicBool::new(false));
    for distance in 1.. {
        side ^= 1;
        let (first_block, first_source) = if side == 0 { (0, sides[0]) } else { (sides[0], 0) };
        let (active, was_active) = by_side(&mut is_active, sides[0], side);
        let (reached, sources) = by_side(frontier.get_mut(), sides[0] * width, side);
        let (was_active, sources) = (&*was_active, &*sources);
        let source = |block: usize| {
            was_active[block - first_source].then(|| &sources[(block - first_source) * width..][..width])
        };
        let jobs = (active.chunks_mut(blocks_in_job).zip(reached.chunks_mut(job_words)))
            .zip(by_side(seen.get_mut(), sides[0] * width, side).0.chunks_mut(job_words))
            .zip(by_side(table.get_mut(), sides[0] * width, side).0.chunks_mut(job_words));
        let threads = budget.threads.min(sides[side].div_ceil(blocks_in_job));
        let before = done.load(Relaxed);
        machine::for_each(threads, jobs.enumerate(), |(job, (((active, reached), seen), table))| {
            if budget.is_spent() {
                return gave_up.store(true, Relaxed);
            }
            let mut found = 0;
            for (index, active) in active.iter_mut().enumerate() {
                let span = index * width..(index + 1) * width;
                let reached = &mut reached[span.clone()];
                // What is left here from two layers ago has been seen, and drops out below.
                let new = machine::with_best_instructions(
                    #[inline(always)]
                    || {
                        graph.gather(first_block + job * blocks_in_job + index, &source, reached);
                        keep_new(reached, &mut seen[span.clone()])
                    },
                );
                if new > 0 && distance & 2 != 0 {
                    merge(reached, &mut table[span]);
                }
                *active = new > 0;
                found += new;
            }
            done.fetch_add(found, Relaxed);
        });
        if gave_up.load(Relaxed) {
            return None;
        }
        if done.load(Relaxed) == before {
            break;
        }
        report(done.load(Relaxed), words as u64 * 64);
    }
    table.get_mut().iter_mut().for_each(|word| *word = word.to_le());
    Some(Bytes::Owned(table))
}

#[inline(always)]
fn keep_new(reached: &mut [u64], seen: &mut [u64]) -> u64 {
    let mut new = 0;
    for (reached, seen) in reached.iter_mut().zip(seen) {
        *reached &= !*seen;
        *seen |= *reached;
        new += u64::from(reached.count_ones());
    }
    new
}

/// A filled table.
#[derive(Clone, Copy)]
pub(crate) struct Distances<'a>(pub &'a [u8]);

impl<'a> Distances<'a> {
    /// Starts fetching an entry, so that a batch of lookups waits for memory once.
    #[inline(always)]
    pub fn entry(self, index: u64) -> Entry<'a> {
        let byte = &self.0[(index / 8) as usize];
        #[cfg(target_arch = "x86_64")]
        #[allow(unsafe_code, reason = "docs/architecture.md has the measured gain")]
        // SAFETY: a prefetch reads nothing and cannot fault; every x86-64 has SSE.
        unsafe {
            use std::arch::x86_64::{_MM_HINT_T0, _mm_prefetch};
            _mm_prefetch::<_MM_HINT_T0>(std::ptr::from_ref(byte).cast());
        }
        Entry { byte, bit: index as u8 % 8 }
    }
}

/// An entry that has been found but not yet read.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    byte: &'a u8,
    bit: u8,
}

impl Entry<'_> {
    pub const NONE: Entry<'static> = Entry { byte: &0, bit: 0 };

    /// Whether this entry is farther from the goal than a neighbour of it that is at `distance`.
    #[inline(always)]
    pub fn is_farther(self, distance: u8) -> bool {
        ((u32::from(*self.byte) >> self.bit) ^ ((u32::from(distance) + 1) >> 1)) & 1 == 0
    }
}

/// The whole distance of `state`, found by walking down to a goal. `is_odd` is that distance's parity, and
/// `descend` returns a neighbour whose entry passes the test that it is given.
pub(super) fn measure<S>(
    (mut state, entry): (S, Entry<'_>),
    is_odd: bool,
    mut descend: impl FnMut(&S, Nearer) -> Option<S>,
) -> u8 {
    let low_bits = u8::from(!entry.is_farther(0)) << 1 | u8::from(is_odd);
    let mut steps = 0;
    while steps < u8::MAX
        && let Some(nearer) = descend(&state, Nearer(low_bits.wrapping_sub(steps)))
    {
        state = nearer;
        steps += 1;
    }
    steps
}

/// Tells which neighbours of some entry are nearer to the goal.
#[derive(Clone, Copy)]
pub(super) struct Nearer(u8);

impl Nearer {
    pub fn holds_for(self, neighbour: Entry<'_>) -> bool {
        !neighbour.is_farther(self.0)
    }
}
