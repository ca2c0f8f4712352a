//! A board with its place in each pattern database.

use super::slack::Slack;
use crate::heuristic::catalogue::SPAN;
use crate::heuristic::catalogue::{Catalogue, Slot};
use crate::heuristic::lookups::{ByStep, Lookups};
use crate::heuristic::pattern_database::{Pattern, Placement, Step};
use crate::heuristic::{MovePruning, Shelf};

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

/// A pattern database, and each move as it sees it.
#[repr(align(64))]
pub(super) struct Lookup<'a, const HALVES: usize> {
    pub pattern: Pattern<'a, HALVES>,
    pub steps: &'a ByStep<Step>,
}

/// A board on which the content of each cell must go to `homes[cell]`, and the tables that serve it.
#[derive(Clone, Copy)]
pub(in crate::engine::ida_star) struct Start<'a, 'b> {
    pub catalogue: &'a Catalogue,
    pub shelf: Shelf<'a>,
    pub homes: &'b [usize],
}

impl<'a> Start<'a, '_> {
    pub(super) fn blank(&self) -> usize {
        self.homes.iter().position(|&home| home == self.catalogue.blank_home).expect("every home is taken")
    }

    pub(super) fn pruning(&self) -> MovePruning<'a> {
        MovePruning::new(self.shelf.get(&self.catalogue.pruning))
    }

    pub(super) fn pattern<const HALVES: usize>(&self, slot: &Slot) -> Pattern<'a, HALVES> {
        let [regions, table] = slot.specs(self.catalogue.real).map(|spec| self.shelf.get(&spec));
        Pattern::new(slot.homes, regions, table)
    }

    pub(super) fn place<const HALVES: usize>(&self, slot: &Slot, pattern: &Pattern<'_, HALVES>) -> Placement {
        let turned = self.catalogue.turned(slot.turn);
        let mut home_at = [0; SPAN];
        self.homes.iter().zip(turned).for_each(|(&home, &cell)| home_at[usize::from(cell)] = turned[home]);
        let home_at = &home_at[..self.homes.len()];
        pattern.place(&self.catalogue.grid, slot.homes, home_at, turned[self.blank()].into())
    }
}

pub(super) struct Additive<
    'a,
    const CELLS: usize,
    const HALVES: usize,
    const SLOTS: usize,
    const LANES: usize,
    const WORDS: usize,
> {
    pub lookups: &'a Lookups,
    pub slots: [Lookup<'a, HALVES>; SLOTS],
    pub pruning: MovePruning<'a>,
    pub root: Node<CELLS, SLOTS, WORDS>,
    pub blank_home: u8,
    pub is_backward: bool,
    /// Each sum's bound at the root.
    pub bounds: Vec<usize>,
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    pub fn new(start: Start<'a, '_>, lookups: &'a Lookups, is_backward: bool) -> Self {
        let slots: [Lookup<'a, HALVES>; SLOTS] = std::array::from_fn(|index| {
            let (slot, steps) = lookups.slots.get(index).unwrap_or(&lookups.slots[0]);
            Lookup { pattern: start.pattern(slot), steps: &lookups.steps[*steps] }
        });
        let mut root = Node {
            tiles: std::array::from_fn(|cell| start.homes.get(cell).map_or(0, |&home| home as u8)),
            placements: [Placement::NONE; SLOTS],
            slack: Slack::NONE,
            state: 0,
            depth: 0,
            moves_left: 0,
            blank: start.blank() as u8,
            path: [[0; CELLS]; 3],
        };
        for (index, (slot, _)) in lookups.slots.iter().enumerate() {
            root.placements[index] = start.place(slot, &slots[index].pattern);
        }
        let distance = |&slot: &usize| usize::from(root.placements[slot].distance());
        let bounds = lookups.sums.iter().take(8 * WORDS).map(|sum| sum.iter().map(distance).sum()).collect();
        Additive {
            lookups,
            slots,
            pruning: start.pruning(),
            root,
            blank_home: start.catalogue.blank_home as u8,
            is_backward,
            bounds,
        }
    }
}
