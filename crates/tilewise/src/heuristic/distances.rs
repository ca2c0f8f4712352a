//! The breadth-first search that fills every distance table, and the reading of one.
//!
//! A table holds one bit an entry. Its graph is bipartite, so a move changes the distance by exactly one, and
//! the distance's second bit says which way.
//!
//! Entries come in equal blocks, and a move takes a whole block to another, permuting its entries. Blocks
//! lie on two sides, and every move changes side. So a layer is made by gathering, for each block of one
//! side, from the frontier of the other: threads share nothing that is written, and the block being
//! filled stays in the cache.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed};

use crate::search::{Budget, cpu, pool};
use crate::store::{Bytes, Words};

pub(super) trait BlockGraph: Sync {
    /// The blocks on each side. Those of side 0 are numbered first.
    fn sides(&self) -> [usize; 2];

    fn words_in_block(&self) -> usize;

    /// Names the entries at distance 0 as (block, entry). Any that is not on the side of the first counts as 1.
    fn goals(&self, goal: &mut dyn FnMut(usize, usize));

    /// Sets in `reached` each entry of `block` that is one move from the frontier. `frontier` gives the
    /// frontier of a block of the other side, unless it is empty.
    fn gather<'a>(&self, block: usize, frontier: &impl Fn(usize) -> Option<Layer<'a>>, reached: &mut [u64]);
}

/// The entries of a block that were reached last. While a table is filled, an entry has two bits:
///
/// ```text
/// closed 0, marked 0: not reached     closed 0, marked 1: in the frontier     closed 1: marked is final
/// ```
#[derive(Clone, Copy)]
pub(super) struct Layer<'a> {
    closed: &'a [u64],
    marked: &'a [u64],
}

impl Layer<'_> {
    #[inline(always)]
    fn words(self) -> impl Iterator<Item = u64> {
        self.closed.iter().zip(self.marked).map(|(closed, marked)| marked & !closed)
    }

    /// Calls `visit` with each entry, in order.
    #[inline(always)]
    pub fn each(self, mut visit: impl FnMut(usize)) {
        for (index, mut word) in self.words().enumerate() {
            while word != 0 {
                visit(index * 64 + word.trailing_zeros() as usize);
                word &= word - 1;
            }
        }
    }

    /// The same for those in `range`, which are counted from its start.
    #[inline(always)]
    pub fn each_in(self, range: Range<usize>, mut visit: impl FnMut(usize)) {
        for (index, mut word) in (range.start / 64..).zip(self.around(&range).words()) {
            let first = index * 64;
            word &= u64::MAX << range.start.saturating_sub(first)
                & u64::MAX >> (first + 64).saturating_sub(range.end);
            while word != 0 {
                visit(first + word.trailing_zeros() as usize - range.start);
                word &= word - 1;
            }
        }
    }

    /// False only if no entry is in `range`.
    #[inline(always)]
    pub fn may_have(self, range: Range<usize>) -> bool {
        self.around(&range).words().any(|word| word != 0)
    }

    #[inline(always)]
    fn around(self, range: &Range<usize>) -> Self {
        let words = range.start / 64..range.end.div_ceil(64);
        Layer { closed: &self.closed[words.clone()], marked: &self.marked[words] }
    }

    #[inline(always)]
    pub fn add_to(self, reached: &mut [u64]) {
        reached.iter_mut().zip(self.words()).for_each(|(reached, word)| *reached |= word);
    }

    /// The same in pieces of 16 entries: each takes those of the piece that `sources` names.
    #[inline(always)]
    pub fn add_pieces_to(self, sources: &[u16], reached: &mut [u64]) {
        let place = |piece: usize| piece ^ if cfg!(target_endian = "big") { 3 } else { 0 };
        let [closed, marked] = [self.closed, self.marked].map(bytemuck::cast_slice::<u64, u16>);
        let (marked, reached) = (&marked[..closed.len()], bytemuck::cast_slice_mut::<u64, u16>(reached));
        for (piece, source) in sources.iter().map(|&source| place(source.into())).enumerate() {
            reached[place(piece)] |= marked[source] & !closed[source];
        }
    }
}

#[inline(always)]
pub(super) fn set_bit(words: &mut [u64], index: usize) {
    words[index / 64] |= 1 << (index % 64);
}

/// The side being filled, then the other.
fn by_side<T>(items: &mut [T], boundary: usize, side: usize) -> (&mut [T], &mut [T]) {
    let (first, second) = items.split_at_mut(boundary);
    if side == 0 { (first, second) } else { (second, first) }
}

/// A table, and how many of its bits the layers have set: a count that any one flipped bit upsets.
pub(super) type Filled = (Bytes, u64);

/// The second bit of every entry's distance; `None` if the budget or the memory ran out. It takes twice the
/// table's size meanwhile. `report` hears of the entries done and in all.
pub(super) fn fill(graph: &impl BlockGraph, budget: Budget<'_>, report: &dyn Fn(u64, u64)) -> Option<Filled> {
    let (sides, width) = (graph.sides(), graph.words_in_block());
    let words = (sides[0] + sides[1]).checked_mul(width)?;
    let (mut marked, mut closed) = (Words::zeroed(words)?, Words::zeroed(words)?);
    let mut has_frontier = vec![false; sides[0] + sides[1]];
    let (mut first_side, mut late) = (None, Vec::new());
    graph.goals(&mut |block, entry| {
        if *first_side.get_or_insert(block >= sides[0]) != (block >= sides[0]) {
            return late.push((block, entry));
        }
        set_bit(&mut marked.get_mut()[block * width..], entry);
        has_frontier[block] = true;
    });
    let mut side = usize::from(first_side == Some(true));
    let blocks_in_job = (1 << 14) / width + 1;
    let (done, gave_up) = (AtomicU64::new(0), AtomicBool::new(false));
    let mut ones = 0;
    for distance in 1.. {
        let done_before = done.load(Relaxed);
        side ^= 1;
        let (first_block, first_source) = if side == 0 { (0, sides[0]) } else { (sides[0], 0) };
        let (has_frontier_here, has_frontier_there) = by_side(&mut has_frontier, sides[0], side);
        let (marked_here, marked_there) = by_side(marked.get_mut(), sides[0] * width, side);
        let (closed_here, closed_there) = by_side(closed.get_mut(), sides[0] * width, side);
        let source = |block: usize| {
            let span = (block - first_source) * width..(block - first_source + 1) * width;
            has_frontier_there[block - first_source]
                .then(|| Layer { closed: &closed_there[span.clone()], marked: &marked_there[span] })
        };
        let jobs = (has_frontier_here.chunks_mut(blocks_in_job)).zip(
            closed_here.chunks_mut(blocks_in_job * width).zip(marked_here.chunks_mut(blocks_in_job * width)),
        );
        pool::for_each(
            budget.threads.min(jobs.len()),
            jobs.enumerate(),
            |(job, (has_frontier, (closed, marked)))| {
                if budget.is_spent() {
                    return gave_up.store(true, Relaxed);
                }
                let (mut reached, mut found) = (vec![0; width], 0);
                let blocks =
                    has_frontier.iter_mut().zip(closed.chunks_mut(width).zip(marked.chunks_mut(width)));
                for (block, (has_frontier, (closed, marked))) in
                    (first_block + job * blocks_in_job..).zip(blocks)
                {
                    let new = cpu::with_best_instructions(
                        #[inline(always)]
                        || {
                            graph.gather(block, &source, &mut reached);
                            renew_frontier(closed, marked, &mut reached, distance)
                        },
                    );
                    *has_frontier = new > 0;
                    found += new;
                }
                done.fetch_add(found, Relaxed);
            },
        );
        if gave_up.load(Relaxed) {
            return None;
        }
        for (block, entry) in late.drain(..) {
            set_bit(&mut marked.get_mut()[block * width..], entry);
            has_frontier[block] = true;
        }
        if !has_frontier.contains(&true) {
            break;
        }
        ones += (done.load(Relaxed) - done_before) * u64::from(distance >> 1 & 1);
        report(done.load(Relaxed), words as u64 * 64);
    }
    marked.get_mut().iter_mut().for_each(|word| *word = word.to_le());
    Some((Bytes::Owned(marked, 8 * words), ones))
}

/// Closes a block's frontier of two layers ago, and moves what is new in `reached` to its place.
#[inline(always)]
fn renew_frontier(closed: &mut [u64], marked: &mut [u64], reached: &mut [u64], distance: u32) -> u64 {
    let old_bit = if distance & 2 == 0 { u64::MAX } else { 0 };
    let mut count = 0;
    for ((closed, marked), reached) in closed.iter_mut().zip(marked).zip(reached) {
        let new = std::mem::take(reached) & !(*closed | *marked);
        (*closed, *marked) = (*closed | *marked, (*marked & (*closed | old_bit)) | new);
        count += u64::from(new.count_ones());
    }
    count
}

/// A filled table.
#[derive(Clone, Copy)]
pub(crate) struct Distances<'a>(pub &'a [u8]);

impl<'a> Distances<'a> {
    /// Starts fetching an entry, so that a batch of lookups waits for memory once.
    #[inline(always)]
    pub fn entry(self, index: u64) -> Entry<'a> {
        let byte = self.byte_of(index);
        cpu::prefetch(byte);
        Entry { byte, bit: index as u8 % 8 }
    }

    /// The byte that holds the entry at `index`.
    #[inline(always)]
    pub fn byte_of(self, index: u64) -> &'a u8 {
        &self.0[(index / 8) as usize]
    }

    /// That entry, from that byte.
    #[inline(always)]
    pub fn second_bit(byte: u8, index: u64) -> u64 {
        u64::from(byte) >> (index % 8) & 1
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
        Distances::second_bit(*self.byte, self.bit.into()) == (u64::from(distance) + 1) >> 1 & 1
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
