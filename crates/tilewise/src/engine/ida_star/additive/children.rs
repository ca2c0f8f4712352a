//! A batch's children along one axis, while lookup after lookup rules some out.
//!
//! A lookup takes three passes, so that no pass waits for what it has itself asked of memory.

use super::slack::Slack;
use super::state::Node;
use crate::engine::ida_star::batch::MOST_PARENTS;
use crate::engine::ida_star::waiting::{Place, Waiting};
use crate::heuristic::catalogue::{SPAN, View};
use crate::heuristic::distances::Entry;
use crate::heuristic::pattern_database::{Pattern, Placement};
use crate::index::regions::Record;
use crate::search::cpu;

pub(super) const MOST_CHILDREN: usize = 2 * MOST_PARENTS;
/// Up to this size the records of regions stay in the cache, so the first pass also does the work of the second.
pub(super) const CACHED_CELLS: usize = 16;

/// A child that is being looked up, before it is worth making a node of.
#[derive(Clone, Copy)]
#[repr(align(8))]
pub(super) struct Child {
    pub parent: Place,
    /// The blank's old cell times four, plus the move.
    pub step: u8,
    pub tile: u8,
    pub blank: u8,
}

/// Indexes are taken modulo the length, which spares the bounds checks.
pub(super) struct Children<'a, const LANES: usize, const WORDS: usize> {
    pub all: [Child; MOST_CHILDREN],
    /// For each view, child and lane, the moved tile's pattern.
    pub placements: [[[Placement; LANES]; MOST_CHILDREN]; 2],
    pub slack: [Slack<WORDS>; MOST_CHILDREN],
    /// The first `count` are the children that no view has ruled out, and how far the current one has got with each.
    pub alive: [u8; MOST_CHILDREN],
    records: [[Record<'a>; LANES]; MOST_CHILDREN],
    entries: [[Entry<'a>; LANES]; MOST_CHILDREN],
    pub count: usize,
}

impl<'a, const LANES: usize, const WORDS: usize> Children<'a, LANES, WORDS> {
    pub const NONE: Self = Children {
        all: [Child { parent: 0, step: 0, tile: 0, blank: 0 }; _],
        placements: [[[Placement::NONE; _]; _]; _],
        slack: [Slack::NONE; _],
        alive: [0; _],
        records: [[Record::NONE; _]; _],
        entries: [[Entry::NONE; _]; _],
        count: 0,
    };

    /// Moves each child's tile in its patterns. `PASSES` says whether tiles pass others in this view.
    #[inline(always)]
    pub fn place<const PASSES: bool, const CELLS: usize, const HALVES: usize, const SLOTS: usize>(
        &mut self,
        nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>,
        patterns: &[Pattern<'a, HALVES>; SLOTS],
        (index, view): (usize, &View),
    ) {
        for next in 0..self.count.min(MOST_CHILDREN) {
            let place = usize::from(self.alive[next]) % MOST_CHILDREN;
            let child = &self.all[place];
            let (parent, tile) = (&nodes[child.parent], usize::from(child.tile) % SPAN);
            let step = view.steps[usize::from(child.step) % (4 * SPAN)];
            let mut reorder = [0u16; LANES];
            for &cell in &step.passed[..usize::from(PASSES) * if CELLS <= 16 { 3 } else { 4 }] {
                let passing = view.reorder[tile][usize::from(parent.tiles[usize::from(cell) % CELLS]) % SPAN];
                reorder = std::array::from_fn(|lane| reorder[lane].wrapping_add(passing[lane]));
            }
            for (lane, change) in reorder.map(|change| change.wrapping_mul(step.sign)).into_iter().enumerate()
            {
                let slot = usize::from(view.slots[tile][lane]) % SLOTS;
                let placement = parent.placements[slot].moved(step.toggled, change);
                self.placements[index % 2][place][lane] = placement;
                let record = patterns[slot].record_of(placement);
                if CELLS <= CACHED_CELLS {
                    self.entries[next][lane] =
                        patterns[slot].entry_of(record, placement.order(), step.region_at);
                } else {
                    cpu::prefetch(record.0);
                    self.records[next][lane] = record;
                }
            }
        }
    }

    /// Finds and prefetches the entries.
    #[inline(always)]
    pub fn find<const HALVES: usize, const SLOTS: usize>(
        &mut self,
        patterns: &[Pattern<'a, HALVES>; SLOTS],
        (index, view): (usize, &View),
    ) {
        for next in 0..self.count.min(MOST_CHILDREN) {
            let place = usize::from(self.alive[next]) % MOST_CHILDREN;
            let child = self.all[place];
            let region_at = view.steps[usize::from(child.step) % (4 * SPAN)].region_at;
            for lane in 0..LANES {
                let slot = usize::from(view.slots[usize::from(child.tile) % SPAN][lane]) % SLOTS;
                let order = self.placements[index % 2][place][lane].order();
                self.entries[next][lane] =
                    patterns[slot].entry_of(self.records[next][lane], order, region_at);
            }
        }
    }

    /// Reads the entries, and keeps the children that `view` allows, without a branch to mispredict.
    #[inline(always)]
    pub fn sift(&mut self, (index, view): (usize, &View)) {
        let mut kept = 0;
        for next in 0..self.count.min(MOST_CHILDREN) {
            let child = usize::from(self.alive[next]) % MOST_CHILDREN;
            let mut farther = 0;
            for (lane, placement) in self.placements[index % 2][child].iter_mut().enumerate() {
                farther |= usize::from(placement.settle(self.entries[next][lane])) << lane;
            }
            self.alive[kept % MOST_CHILDREN] = child as u8;
            let losses = &view.sums[usize::from(self.all[child].tile) % SPAN][farther];
            kept += usize::from(self.slack[child].spend(losses));
        }
        self.count = kept;
    }
}
