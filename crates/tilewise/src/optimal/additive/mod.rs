//! The search with additive pattern databases: single-tile moves, every tile with one home.

mod lookups;

use std::sync::Arc;

use self::lookups::Lookups;
use super::batch::BatchExplorer;
use super::views::Catalogue;
use super::{Explorer, Space};
use crate::tables::Bytes;
use crate::tables::paths::Paths;
use crate::tables::patterns::{Pattern, Placement};
use crate::tables::zones::{LARGE, SMALL};

/// The space of a board on which the content of each cell must go to `homes[cell]`.
pub(super) fn space<'a>(
    catalogue: &'a Catalogue,
    tables: &[&'a Arc<Bytes>],
    homes: &[usize],
    blank: usize,
) -> Box<dyn Space + 'a> {
    // Nodes are copied, so they come in a few sizes.
    match (homes.len(), catalogue.slots.len()) {
        (..=16, ..=4) => Box::new(Additive::<16, SMALL, 4, 2>::new(catalogue, tables, homes, blank)),
        (..=16, ..=8) => Box::new(Additive::<16, SMALL, 8, 2>::new(catalogue, tables, homes, blank)),
        (17.., ..=16) => Box::new(Additive::<32, LARGE, 16, 4>::new(catalogue, tables, homes, blank)),
        (17.., ..=32) => Box::new(Additive::<32, LARGE, 32, 8>::new(catalogue, tables, homes, blank)),
        _ => unreachable!("a test checks that every catalogue fits a node"),
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Node<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    /// The home of each cell's content.
    tiles: [u8; CELLS],
    placements: [Placement; SLOTS],
    /// For each view, how many more moves may lead away from the goal.
    slack: [u8; VIEWS],
    /// The automaton's state.
    state: u32,
    depth: u16,
    moves_left: u16,
    blank: u8,
    /// Two bits a move.
    path: [[u8; CELLS]; 3],
}

struct Additive<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const VIEWS: usize> {
    catalogue: &'a Catalogue,
    patterns: [Pattern<'a, HALVES>; SLOTS],
    paths: Paths<'a>,
    root: Node<CELLS, SLOTS, VIEWS>,
    blank_home: u8,
    /// Each view's bound at the root.
    bounds: Vec<usize>,
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const VIEWS: usize>
    Additive<'a, CELLS, HALVES, SLOTS, VIEWS>
{
    fn new(catalogue: &'a Catalogue, tables: &[&'a Arc<Bytes>], homes: &[usize], blank: usize) -> Self {
        let patterns: [Pattern<'a, HALVES>; SLOTS] = std::array::from_fn(|index| {
            let slot = catalogue.slots.get(index).unwrap_or(&catalogue.slots[0]);
            Pattern::new(slot.homes, tables[slot.zones], tables[slot.table])
        });
        let mut root = Node {
            tiles: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            placements: [Placement::NONE; SLOTS],
            slack: [0; VIEWS],
            state: 0,
            depth: 0,
            moves_left: 0,
            blank: blank as u8,
            path: [[0; CELLS]; 3],
        };
        let mut bounds = vec![0; catalogue.views.len()];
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
            bounds[slot.view] += usize::from(root.placements[index].distance());
        }
        Additive {
            catalogue,
            patterns,
            paths: Paths::new(tables[0]),
            root,
            blank_home: homes[blank] as u8,
            bounds,
        }
    }
}

impl<const CELLS: usize, const HALVES: usize, const SLOTS: usize, const VIEWS: usize> Space
    for Additive<'_, CELLS, HALVES, SLOTS, VIEWS>
{
    fn floor(&self) -> usize {
        self.bounds.iter().copied().max().unwrap_or(0)
    }

    fn reach(&self) -> usize {
        4 * 3 * CELLS
    }

    fn explorer(&self, every_path: bool) -> Box<dyn Explorer + '_> {
        let paths = if every_path { Paths::NO_REVERSAL } else { self.paths };
        Box::new(BatchExplorer::new(Lookups::new(self, paths)))
    }
}
