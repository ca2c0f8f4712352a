//! A board with its place in each pattern database.

use std::sync::Arc;

use super::slack::Slack;
use crate::heuristic::MovePruning;
use crate::heuristic::catalogue::Catalogue;
use crate::heuristic::pattern_database::{Pattern, Placement};
use crate::store::Bytes;

#[derive(Clone, Copy)]
#[repr(C)]
pub(super) struct Node<const CELLS: usize, const SLOTS: usize, const WORDS: usize> {
    /// The home of each cell's content.
    pub tiles: [u8; CELLS],
    pub placements: [Placement; SLOTS],
    pub slack: Slack<WORDS>,
    /// The automaton's state.
    pub state: u32,
    pub depth: u16,
    pub moves_left: u16,
    pub blank: u8,
    /// Two bits a move.
    pub path: [[u8; CELLS]; 3],
}

pub(super) struct Additive<
    'a,
    const CELLS: usize,
    const HALVES: usize,
    const SLOTS: usize,
    const LANES: usize,
    const WORDS: usize,
> {
    pub catalogue: &'a Catalogue,
    pub patterns: [Pattern<'a, HALVES>; SLOTS],
    pub pruning: MovePruning<'a>,
    pub root: Node<CELLS, SLOTS, WORDS>,
    pub blank_home: u8,
    /// Each sum's bound at the root.
    pub bounds: Vec<usize>,
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    pub fn new(catalogue: &'a Catalogue, tables: &[&'a Arc<Bytes>], homes: &[usize], blank: usize) -> Self {
        let patterns: [Pattern<'a, HALVES>; SLOTS] = std::array::from_fn(|index| {
            let slot = catalogue.slots.get(index).unwrap_or(&catalogue.slots[0]);
            Pattern::new(slot.homes, tables[slot.regions], tables[slot.table])
        });
        let mut root = Node {
            tiles: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            placements: [Placement::NONE; SLOTS],
            slack: Slack::NONE,
            state: 0,
            depth: 0,
            moves_left: 0,
            blank: blank as u8,
            path: [[0; CELLS]; 3],
        };
        for (index, slot) in catalogue.slots.iter().enumerate() {
            let turned = &catalogue.views[slot.view].cells;
            let mut home_at = [0; CELLS];
            homes.iter().zip(turned).for_each(|(&home, &cell)| home_at[usize::from(cell)] = turned[home]);
            root.placements[index] = patterns[index].place(
                &catalogue.grid,
                slot.homes,
                &home_at[..homes.len()],
                turned[blank].into(),
            );
        }
        let distance = |&slot: &usize| usize::from(root.placements[slot].distance());
        let bounds =
            catalogue.sums.iter().take(8 * WORDS).map(|sum| sum.iter().map(distance).sum()).collect();
        Additive {
            catalogue,
            patterns,
            pruning: MovePruning::new(tables[0]),
            root,
            blank_home: homes[blank] as u8,
            bounds,
        }
    }
}
