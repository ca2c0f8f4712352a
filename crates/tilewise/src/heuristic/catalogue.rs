//! How a real board is read by pattern tables.
//!
//! Tables exist for one orientation of a board. A *view* is one of the symmetries that take the blank's home to the
//! tables' own, so any goal and its reflection are served by the same files. It has a *lane* for each partition
//! that is looked up through it. Tiles are known by their home cells.
//!
//! Any patterns that hold each tile once add up to a bound, whichever lanes they come from. So partitions that
//! can trade patterns give more *sums* than they cost lookups.

use super::partitions::{self, CatalogueSpec};
use super::pattern_database::passing;
use super::spec::{Spec, enlist};
use crate::index::regions::{BitGrid, Cells, members};
use crate::model::{Axis, Move, Rectangle, Shape, Symmetry};

/// Cells and tiles index arrays of this length.
pub(crate) const SPAN: usize = 32;
pub(crate) const MOST_LANES: usize = 4;
pub(crate) const MOST_SUMS: usize = 16;

/// One move of the blank, as a view's tables see it.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Step {
    /// The two cells that change.
    pub toggled: Cells,
    /// Finds the blank's new region.
    pub region_at: u8,
    /// 1 if the tile goes forwards in reading order, else -1.
    pub sign: u16,
    /// The real cells whose tiles it passes, padded with the blank's.
    pub passed: [u8; 4],
}

pub(crate) struct View {
    /// For each real cell, the tables' cell.
    pub cells: Vec<u8>,
    /// The real axis along which tiles pass others in reading order.
    pub passing_axis: Axis,
    /// For each real cell of the blank and each move.
    pub steps: [Step; 4 * SPAN],
    /// For each tile and lane, the index of its pattern among those of the catalogue.
    pub slots: [[u8; MOST_LANES]; SPAN],
    /// For each tile, tile passed forwards and lane: the change of order.
    pub reorder: [[[u16; MOST_LANES]; SPAN]; SPAN],
    /// For each tile and set of lanes, a byte for each sum: 1 if it has the tile's pattern from one of those lanes.
    pub sums: [[[u64; MOST_SUMS / 8]; 1 << MOST_LANES]; SPAN],
}

/// One pattern of one lane.
pub(crate) struct Slot {
    pub view: usize,
    pub lane: usize,
    pub homes: Cells,
    /// The same cells on the real board.
    pub tiles: Cells,
    /// Indexes into the specs.
    pub regions: usize,
    pub table: usize,
}

/// One tier's lookups of a board.
pub(crate) struct Catalogue {
    /// The size in the tables' orientation.
    shape: Rectangle,
    pub grid: BitGrid,
    /// One or two.
    pub views: Vec<View>,
    pub lanes: usize,
    pub slots: Vec<Slot>,
    /// The slots of each sum.
    pub sums: Vec<Vec<usize>>,
    /// The automaton comes first.
    pub specs: Vec<Spec>,
    /// For each real cell and move, the next cell, or the same at an edge.
    pub neighbours: [[u8; 4]; SPAN],
}

impl Catalogue {
    /// Every tier's catalogue for a real board.
    pub fn tiers(shape: Rectangle, blank_home: usize) -> Vec<Catalogue> {
        let upright = Symmetry::all().filter(|turn| turn.shape(shape).width() <= turn.shape(shape).height());
        let home = upright
            .clone()
            .map(|turn| turn.cell(shape, blank_home))
            .min()
            .expect("one orientation is upright");
        // More than two lookups of a partition cost more than they save.
        let first = |transposes| {
            upright.clone().find(|turn| turn.cell(shape, blank_home) == home && turn.transposes == transposes)
        };
        let turns: Vec<Symmetry> = [false, true].into_iter().filter_map(first).collect();
        let tiers = partitions::tiers(turns[0].shape(shape), home, turns.len() > 1);
        tiers.into_iter().map(|tier| Catalogue::new(shape, blank_home, &turns, tier)).collect()
    }

    fn new(real: Rectangle, blank_home: usize, turns: &[Symmetry], tier: CatalogueSpec) -> Self {
        let shape = turns[0].shape(real);
        let neighbour = |cell: usize, step| {
            (cell < real.cells()).then(|| real.neighbour(cell, step)).flatten().unwrap_or(cell) as u8
        };
        let mut catalogue = Catalogue {
            shape,
            grid: BitGrid::new(shape),
            views: Vec::with_capacity(2),
            lanes: tier.views[0].len(),
            slots: Vec::new(),
            sums: Vec::new(),
            specs: vec![Spec::MovePruning { shape: real, depth: tier.pruning_depth }],
            neighbours: std::array::from_fn(|cell| Move::ALL.map(|step| neighbour(cell, step))),
        };
        for (partitions, turn) in tier.views.iter().zip(turns.iter().cycle()) {
            let cells = (0..real.cells()).map(|cell| turn.cell(real, cell) as u8).collect();
            catalogue.add_view(cells, turn.step(Move::Up).axis(), partitions, turn.cell(real, blank_home));
        }
        catalogue.add_sums(((1 << real.cells()) - 1) ^ 1 << blank_home, &mut Vec::new());
        // The partitions as drawn come first.
        let lane = |&slot: &usize| (catalogue.slots[slot].view, catalogue.slots[slot].lane);
        catalogue.sums.sort_by_key(|sum| sum.iter().any(|slot| lane(slot) != lane(&sum[0])));
        catalogue.sums.truncate(MOST_SUMS);
        catalogue.mark_sums();
        catalogue
    }

    fn add_view(&mut self, cells: Vec<u8>, passing_axis: Axis, partitions: &[Vec<Cells>], blank_home: usize) {
        let real = |cell: usize| {
            cells.iter().position(|&turned| usize::from(turned) == cell).expect("a symmetry is onto")
        };
        let (mut slots, mut reorder) = ([[0; MOST_LANES]; SPAN], [[[0; MOST_LANES]; SPAN]; SPAN]);
        for (lane, partition) in partitions.iter().enumerate() {
            for &homes in partition {
                for (tile, home) in (0..).zip(members(homes)) {
                    slots[real(home)][lane] = self.slots.len() as u8;
                    for (passed, other) in (0..).zip(members(homes)) {
                        reorder[real(home)][real(other)][lane] = passing(tile, passed);
                    }
                }
                let (shape, blank) =
                    (self.shape, self.grid.region(homes, blank_home).trailing_zeros() as usize);
                self.slots.push(Slot {
                    view: self.views.len(),
                    lane,
                    homes,
                    tiles: members(homes).map(|home| 1 << real(home)).sum(),
                    regions: enlist(
                        &mut self.specs,
                        Spec::Regions { shape, tiles: homes.count_ones() as usize },
                    ),
                    table: enlist(&mut self.specs, Spec::Pattern { shape, homes, blank }),
                });
            }
        }
        let steps = std::array::from_fn(|index| {
            let blank = index / 4;
            let tile = self.neighbours[blank][index % 4];
            if usize::from(tile) == blank {
                return Step::default();
            }
            let (from, to) = (cells[usize::from(tile)], cells[blank]);
            let mut passed = [blank as u8; 4];
            passed
                .iter_mut()
                .zip(from.min(to) + 1..from.max(to))
                .for_each(|(passed, cell)| *passed = real(cell.into()) as u8);
            Step {
                toggled: 1 << from | 1 << to,
                region_at: self.grid.region_at(from.into()),
                sign: if to < from { u16::MAX } else { 1 },
                passed,
            }
        });
        self.views.push(View { cells, passing_axis, steps, slots, reorder, sums: [[[0; _]; _]; _] });
    }

    /// Adds every sum that begins with the slots `chosen`, which leave `tiles` out.
    fn add_sums(&mut self, tiles: Cells, chosen: &mut Vec<usize>) {
        let Some(first) = members(tiles).next() else { return self.sums.push(chosen.clone()) };
        for slot in 0..self.slots.len() {
            let pattern = self.slots[slot].tiles;
            let is_new = self.slots[..slot].iter().all(|earlier| earlier.tiles != pattern);
            if pattern >> first & 1 == 1 && pattern & !tiles == 0 && is_new {
                chosen.push(slot);
                self.add_sums(tiles ^ pattern, chosen);
                chosen.pop();
            }
        }
    }

    /// Spare bytes repeat the sums, so that a search can treat all alike.
    fn mark_sums(&mut self) {
        for (byte, sum) in (0..MOST_SUMS).zip(self.sums.iter().cycle()) {
            for slot in sum.iter().map(|&slot| &self.slots[slot]) {
                for tile in members(slot.tiles) {
                    for lanes in (0..1 << self.lanes).filter(|lanes| lanes >> slot.lane & 1 == 1) {
                        self.views[slot.view].sums[tile][lanes][byte / 8] |= 1 << (byte % 8 * 8);
                    }
                }
            }
        }
    }
}
