//! The pattern databases that can serve a real board, and the partitions of its tiles that they make.
//!
//! Tables exist for one orientation of a board. Each pattern is read through a symmetry that takes it to a table's
//! own, so any goal and its reflections are served by the same files. Tiles are known by their home cells.

use super::partitions;
use super::spec::{Spec, enlist};
use crate::index::regions::{BitGrid, Cells, members};
use crate::model::{Rectangle, Symmetry};

/// Cells and tiles index arrays of this length.
pub(crate) const SPAN: usize = 32;

/// One pattern of the real board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Slot {
    pub tiles: Cells,
    pub turn: Symmetry,
    /// The same cells, and the first of the region where the blank ends, as the table has them.
    pub homes: Cells,
    pub blank: usize,
}

impl Slot {
    /// The index, and the table.
    pub fn specs(&self, real: Rectangle) -> [Spec; 2] {
        let (shape, &Slot { homes, blank, .. }) = (self.turn.shape(real), self);
        [Spec::Regions { shape, tiles: homes.count_ones() as usize }, Spec::Pattern { shape, homes, blank }]
    }
}

pub(crate) struct Catalogue {
    pub real: Rectangle,
    pub blank_home: usize,
    /// The board in the tables' orientation.
    pub grid: BitGrid,
    pub pruning: Spec,
    pub slots: Vec<Slot>,
    /// The slots of each, the most promising first.
    pub partitions: Vec<Vec<usize>>,
    /// How many patterns a search looks up for each move.
    pub width: usize,
    /// For each symmetry, where each real cell lands.
    turned: [[u8; SPAN]; 8],
}

/// The symmetries that leave a board no wider than it is high, as tables have it.
pub(super) fn upright(real: Rectangle) -> impl Iterator<Item = Symmetry> + Clone {
    Symmetry::all().filter(move |turn| turn.shape(real).width() <= turn.shape(real).height())
}

impl Catalogue {
    pub(super) fn empty(real: Rectangle, blank_home: usize, pruning_depth: u8, width: usize) -> Self {
        let shape = if real.width() <= real.height() { real } else { real.transposed() };
        let mut turned = [[0; SPAN]; 8];
        for turn in upright(real) {
            (0..real.cells()).for_each(|cell| turned[turn.number()][cell] = turn.cell(real, cell) as u8);
        }
        Catalogue {
            turned,
            real,
            blank_home,
            grid: BitGrid::new(shape),
            pruning: Spec::MovePruning { shape: real, has_walls: false, depth: pruning_depth },
            slots: Vec::new(),
            partitions: Vec::new(),
            width,
        }
    }

    /// The catalogues whose partitions are the same for every board, from the weakest.
    pub fn tiers(real: Rectangle, blank_home: usize) -> Vec<Catalogue> {
        let home = upright(real).map(|turn| turn.cell(real, blank_home)).min();
        // More than two lookups of a partition cost more than they save.
        let first = |transposes| {
            upright(real)
                .find(|turn| Some(turn.cell(real, blank_home)) == home && turn.transposes == transposes)
        };
        let turns: Vec<Symmetry> = [false, true].into_iter().filter_map(first).collect();
        let tiers = partitions::tiers(turns[0].shape(real), turns[0].cell(real, blank_home), turns.len() > 1);
        let catalogue = |tier: partitions::CatalogueSpec| {
            let width = tier.views.iter().map(Vec::len).sum();
            let mut catalogue = Catalogue::empty(real, blank_home, tier.pruning_depth, width);
            for (partitions, &turn) in tier.views.iter().zip(turns.iter().cycle()) {
                partitions.iter().for_each(|partition| catalogue.add_turned(partition, turn));
            }
            catalogue
        };
        tiers.into_iter().map(catalogue).collect()
    }

    /// Where each real cell lands.
    pub fn turned(&self, turn: Symmetry) -> &[u8; SPAN] {
        &self.turned[turn.number()]
    }

    pub(super) fn slot(&self, tiles: Cells, turn: Symmetry) -> Slot {
        let turned = self.turned(turn);
        let homes = members(tiles).map(|tile| 1 << turned[tile]).sum();
        let blank = self.grid.region(homes, turned[self.blank_home].into()).trailing_zeros() as usize;
        Slot { tiles, turn, homes, blank }
    }

    /// Adds a partition that is given in the tables' orientation.
    fn add_turned(&mut self, partition: &[Cells], turn: Symmetry) {
        let slot = |&homes: &Cells| {
            let tiles = (0..self.real.cells()).filter(|&cell| homes >> self.turned(turn)[cell] & 1 == 1);
            let slot = self.slot(tiles.map(|cell| 1 << cell).sum(), turn);
            enlist(&mut self.slots, slot)
        };
        let slots = partition.iter().map(slot).collect();
        self.partitions.push(slots);
    }

    /// Its tables, each after its index.
    pub fn specs(&self) -> impl Iterator<Item = Spec> {
        [self.pruning.clone()].into_iter().chain(self.slots.iter().flat_map(|slot| slot.specs(self.real)))
    }
}
