//! A batch's children, while stage after stage of lookups rules some out.
//!
//! A stage goes over all its lookups several times. All the reads of a table are asked for before any is
//! made, so they wait for memory together, and the passes that only compute compile to vector instructions.

use super::slack::Slack;
use super::state::{Lookup, Node};
use crate::engine::ida_star::batch::MOST_PARENTS;
use crate::engine::ida_star::waiting::{Place, Waiting};
use crate::heuristic::catalogue::SPAN;
use crate::heuristic::lookups::Stage;
use crate::heuristic::pattern_database::Placement;
use crate::search::cpu;

/// The children of moves along each axis.
pub(super) const MOST_ALONG_AXIS: usize = 2 * MOST_PARENTS;
pub(super) const MOST_CHILDREN: usize = 2 * MOST_ALONG_AXIS;

/// A child that is being looked up, before it is worth making a node of.
#[derive(Clone, Copy)]
#[repr(align(16))]
pub(super) struct Child {
    pub parent: Place,
    /// The automaton's.
    pub state: u32,
    /// The blank's old cell times four, plus the move.
    pub step: u8,
    pub tile: u8,
    pub blank: u8,
    /// Its place in the list of each stage.
    pub places: [u8; 2],
}

/// Something for each listed child and lane.
type Lanes<T, const LANES: usize> = [[T; LANES]; MOST_CHILDREN];

pub(super) struct Children<'a, const LANES: usize, const WORDS: usize> {
    /// Those of vertical moves, then from the middle on the others.
    pub all: [Child; MOST_CHILDREN],
    pub slack: [Slack<WORDS>; MOST_CHILDREN],
    /// The first `count` are the children that no stage has ruled out, in order.
    pub alive: [u8; MOST_CHILDREN],
    pub count: usize,
    /// For each stage, the moved tile's patterns.
    pub placements: [Lanes<Placement, LANES>; 2],
    slots: Lanes<u8, LANES>,
    changes: Lanes<u16, LANES>,
    records: Lanes<&'a [u8; 8], LANES>,
    entries: Lanes<&'a u8, LANES>,
    strides: Lanes<u32, LANES>,
    /// The record of each set, and later the index of each entry.
    words: Lanes<u64, LANES>,
    /// The byte that holds each entry, and later whether the move led away.
    bytes: Lanes<u8, LANES>,
}

impl<'a, const LANES: usize, const WORDS: usize> Children<'a, LANES, WORDS> {
    pub const NONE: Self = Children {
        all: [Child { parent: 0, state: 0, step: 0, tile: 0, blank: 0, places: [0; 2] }; _],
        slack: [Slack::NONE; _],
        alive: [0; _],
        count: 0,
        placements: [[[Placement::NONE; _]; _]; _],
        slots: [[0; _]; _],
        changes: [[0; _]; _],
        records: [[&[0; 8]; _]; _],
        entries: [[&0; _]; _],
        strides: [[0; _]; _],
        words: [[0; _]; _],
        bytes: [[0; _]; _],
    };

    /// Keeps the children that the stage `index` allows. It comes for each axis.
    #[inline(always)]
    pub fn look_up<const CELLS: usize, const HALVES: usize, const SLOTS: usize>(
        &mut self,
        nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>,
        slots: &[Lookup<'a, HALVES>; SLOTS],
        (index, stages): (usize, &[Stage; 2]),
    ) {
        let count = self.count.min(MOST_CHILDREN);
        let vertical = self.alive[..count].partition_point(|&child| usize::from(child) < MOST_ALONG_AXIS);
        for (range, stage) in [(0..vertical, &stages[0]), (vertical..count, &stages[1])] {
            match stage.ways {
                0 => self.list::<0, _, _, _>(range, nodes, slots, (index, stage)),
                1 => self.list::<1, _, _, _>(range, nodes, slots, (index, stage)),
                _ => self.list::<2, _, _, _>(range, nodes, slots, (index, stage)),
            }
        }
        self.read(slots, index);
        let mut kept = 0;
        // There is no branch to mispredict.
        for next in 0..count {
            let place = usize::from(self.alive[next]);
            let mut farther = [0; 4];
            farther[..LANES].copy_from_slice(&self.bytes[next]);
            // The product gathers the lowest bit of each byte.
            let lanes = u32::from_le_bytes(farther).wrapping_mul(0x1020_4080) >> 28;
            let losses = &stages[place / MOST_ALONG_AXIS].sums[usize::from(self.all[place].tile) % SPAN]
                [lanes as usize];
            self.alive[kept % MOST_CHILDREN] = place as u8;
            kept += usize::from(self.slack[place].spend(losses));
        }
        self.count = kept;
    }

    /// Lists the lookups of some children. `WAYS` is the stage's.
    #[inline(always)]
    fn list<const WAYS: usize, const CELLS: usize, const HALVES: usize, const SLOTS: usize>(
        &mut self,
        range: std::ops::Range<usize>,
        nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>,
        slots: &[Lookup<'a, HALVES>; SLOTS],
        (index, stage): (usize, &Stage),
    ) {
        for next in range.start..range.end.min(MOST_CHILDREN) {
            let child = &mut self.all[usize::from(self.alive[next])];
            child.places[index % 2] = next as u8;
            let (parent, tile) = (&nodes[child.parent], usize::from(child.tile) % SPAN);
            let step = usize::from(child.step) % (4 * SPAN);
            let mut reorder = 0;
            for way in 0..WAYS {
                for &cell in &stage.passing[step].cells[way][..if CELLS <= 16 { 3 } else { 4 }] {
                    reorder +=
                        stage.reorder[way][tile][usize::from(parent.tiles[usize::from(cell) % CELLS]) % SPAN];
                }
            }
            // Half of each lane's range keeps it from borrowing from the next.
            let changes =
                (reorder * i64::from(stage.passing[step].sign) + 0x8000_8000_8000) ^ 0x8000_8000_8000;
            self.changes[next] = std::array::from_fn(|lane| (changes >> (16 * lane)) as u16);
            self.slots[next].copy_from_slice(&stage.slots[tile][..LANES]);
            for lane in 0..LANES {
                let slot = usize::from(stage.slots[tile][lane]) % SLOTS;
                self.placements[index % 2][next][lane] =
                    parent.placements[slot].moved(slots[slot].steps[step]);
            }
        }
    }

    /// Settles the listed placements, and leaves in `bytes` which are farther from the goal.
    #[inline(always)]
    fn read<const HALVES: usize, const SLOTS: usize>(
        &mut self,
        slots: &[Lookup<'a, HALVES>; SLOTS],
        index: usize,
    ) {
        let count = self.count.min(MOST_CHILDREN) * LANES;
        let placements = &mut self.placements[index % 2].as_flattened_mut()[..count];
        let (words, bytes) =
            (&mut self.words.as_flattened_mut()[..count], &mut self.bytes.as_flattened_mut()[..count]);
        let (changes, strides) =
            (&self.changes.as_flattened()[..count], &mut self.strides.as_flattened_mut()[..count]);
        let (records, entries) =
            (&mut self.records.as_flattened_mut()[..count], &mut self.entries.as_flattened_mut()[..count]);
        let listed = &self.slots.as_flattened()[..count];
        let pattern = |lookup: usize| &slots[usize::from(listed[lookup]) % SLOTS].pattern;
        for lookup in 0..count {
            (records[lookup], strides[lookup]) =
                (pattern(lookup).record_of(placements[lookup]), pattern(lookup).stride);
            cpu::prefetch(records[lookup]);
        }
        for lookup in 0..count {
            words[lookup] = u64::from_le_bytes(*records[lookup]);
        }
        for lookup in 0..count {
            placements[lookup] = placements[lookup].reordered(changes[lookup]);
            words[lookup] = placements[lookup].index(words[lookup], strides[lookup]);
        }
        for lookup in 0..count {
            entries[lookup] = pattern(lookup).byte_of(words[lookup]);
            cpu::prefetch(entries[lookup]);
        }
        for lookup in 0..count {
            bytes[lookup] = *entries[lookup];
        }
        for lookup in 0..count {
            bytes[lookup] = placements[lookup].settle(bytes[lookup], words[lookup]).into();
        }
    }
}
