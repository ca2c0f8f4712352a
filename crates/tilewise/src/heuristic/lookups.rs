//! A few partitions of a catalogue, laid out so that a search can follow a move in all their patterns.
//!
//! A move is looked up in one or two *stages*, each with a *lane* for each of its patterns that hold the tile.
//! Patterns in which the tile passes no others come first. Their entries lie beside the parent's, so a child that
//! they rule out seldom waits for memory.
//!
//! Any patterns that hold each tile once add up to a bound. So partitions that can trade patterns give more *sums*
//! than they cost lookups.

use super::catalogue::{Catalogue, SPAN, Slot};
use super::pattern_database::{Step, passing};
use super::spec::enlist;
use crate::index::regions::{Cells, members};
use crate::model::{Axis, Move, Shape, Symmetry, sort_cells};

pub(crate) const MOST_LANES: usize = 4;
pub(crate) const MOST_SUMS: usize = 16;

/// Something for each real cell of the blank, times four, plus its move.
pub(crate) type ByStep<T> = [T; 4 * SPAN];

/// The tiles that a moved one passes in a table's reading order.
#[derive(Clone, Copy, Default)]
#[repr(align(16))]
pub(crate) struct Passing {
    /// For each way of reading the board, their real cells, padded with the blank's.
    pub cells: [[u8; 4]; 2],
    /// 1 if the tile goes down or right, else -1.
    pub sign: i8,
}

pub(crate) struct Stage {
    /// For each tile and lane, the index of its pattern.
    pub slots: [[u8; MOST_LANES]; SPAN],
    /// How many ways of reading are in use: none if no tile passes another.
    pub ways: usize,
    pub passing: ByStep<Passing>,
    /// For each way, tile that goes down or right, and tile passed: the lanes' changes of order, each 16 bits above
    /// the last. They are summed as one number.
    pub reorder: [[[i64; SPAN]; SPAN]; 2],
    /// For each tile and set of lanes, a byte for each sum: 1 if it has the tile's pattern from one of those lanes.
    pub sums: [[[u64; MOST_SUMS / 8]; 1 << MOST_LANES]; SPAN],
}

pub(crate) struct Lookups {
    /// Each with the index of its steps.
    pub slots: Vec<(Slot, usize)>,
    pub steps: Vec<ByStep<Step>>,
    /// The slots of each sum.
    pub sums: Vec<Vec<usize>>,
    pub lanes: usize,
    /// For moves along each axis in turn.
    pub stages: Vec<Stage>,
    /// For each real cell and move, the next cell, or the same at an edge.
    pub neighbours: [[u8; 4]; SPAN],
}

impl Lookups {
    /// Those for a board that nothing is known of.
    pub fn usual(catalogue: &Catalogue) -> Self {
        Lookups::new(catalogue, &Vec::from_iter(0..catalogue.width.min(catalogue.partitions.len())))
    }

    /// No tile may be in more patterns of the `chosen` partitions than the catalogue's width.
    pub fn new(catalogue: &Catalogue, chosen: &[usize]) -> Self {
        let real = catalogue.real;
        let neighbour = |cell: usize, step| {
            (cell < real.cells()).then(|| real.neighbour(cell, step)).flatten().unwrap_or(cell) as u8
        };
        let mut lookups = Lookups {
            slots: Vec::new(),
            steps: Vec::new(),
            sums: Vec::new(),
            lanes: catalogue.width.div_ceil(2),
            stages: Vec::with_capacity(4),
            neighbours: std::array::from_fn(|cell| Move::ALL.map(|step| neighbour(cell, step))),
        };
        let mut turns = Vec::new();
        for &partition in chosen {
            let slots = catalogue.partitions[partition].iter().map(|&slot| catalogue.slots[slot]);
            let sum = slots.map(|slot| enlist(&mut lookups.slots, (slot, enlist(&mut turns, slot.turn))));
            lookups.sums.push(sum.collect());
        }
        lookups.add_sums(((1 << real.cells()) - 1) ^ 1 << catalogue.blank_home, &mut Vec::new());
        lookups.steps = turns.into_iter().map(|turn| lookups.steps_of(catalogue, turn)).collect();
        for first in (0..catalogue.width).step_by(lookups.lanes) {
            Axis::BOTH.into_iter().for_each(|axis| lookups.add_stage(catalogue, axis, first));
        }
        lookups
    }

    /// Adds the new sums that begin with the slots `chosen`, which leave `tiles` out.
    fn add_sums(&mut self, tiles: Cells, chosen: &mut Vec<usize>) {
        let Some(first) = members(tiles).next() else {
            let has = |sum: &[usize], slot: usize| {
                sum.iter().any(|&other| self.slots[other].0.tiles == self.slots[slot].0.tiles)
            };
            let is_new = !self.sums.iter().any(|sum| chosen.iter().all(|&slot| has(sum, slot)));
            return self.sums.extend((is_new && self.sums.len() < MOST_SUMS).then(|| chosen.clone()));
        };
        for slot in 0..self.slots.len() {
            let pattern = self.slots[slot].0.tiles;
            if pattern >> first & 1 == 1 && pattern & !tiles == 0 {
                chosen.push(slot);
                self.add_sums(tiles ^ pattern, chosen);
                chosen.pop();
            }
        }
    }

    fn steps_of(&self, catalogue: &Catalogue, turn: Symmetry) -> ByStep<Step> {
        std::array::from_fn(|index| {
            let (tile, blank) = (usize::from(self.neighbours[index / 4][index % 4]), index / 4);
            if tile == blank {
                return Step::default();
            }
            let [from, to] = [tile, blank].map(|cell| usize::from(catalogue.turned(turn)[cell]));
            Step::new(&catalogue.grid, from, to)
        })
    }

    /// Adds the stage that takes each tile's patterns from the `first` on.
    fn add_stage(&mut self, catalogue: &Catalogue, axis: Axis, first: usize) {
        let real = catalogue.real;
        let passes = |turn: Symmetry| turn.step(Move::Up).axis() == axis;
        let onwards = if axis == Axis::Vertical { Move::Down } else { Move::Right };
        self.stages.push(Stage {
            slots: [[0; _]; _],
            ways: 0,
            passing: [Passing::default(); _],
            reorder: [[[0; _]; _]; _],
            sums: [[[0; _]; _]; _],
        });
        let stage = self.stages.last_mut().expect("one was just added");
        // A symmetry stands for each way of reading: one that mirrors the board, and one that does not.
        let mut ways: Vec<Symmetry> = Vec::new();
        for tile in 0..real.cells() {
            let mut holders: Vec<usize> =
                (0..self.slots.len()).filter(|&slot| self.slots[slot].0.tiles >> tile & 1 == 1).collect();
            sort_cells(&mut holders, &|slot| passes(self.slots[slot].0.turn).into());
            let Some(&last) = holders.last() else { continue };
            for lane in 0..self.lanes {
                // A spare lane repeats the last pattern, and counts in no sum.
                let holder = holders.get(first + lane).copied();
                let Slot { tiles, turn, homes, .. } = self.slots[holder.unwrap_or(last)].0;
                stage.slots[tile][lane] = holder.unwrap_or(last) as u8;
                // Spare bytes repeat the sums, so that a search can treat all alike.
                for (byte, sum) in (0..MOST_SUMS).zip(self.sums.iter().cycle()) {
                    let is_in_sum = holder.is_some_and(|holder| sum.contains(&holder));
                    for lanes in (0..1 << self.lanes).filter(|lanes| is_in_sum && lanes >> lane & 1 == 1) {
                        stage.sums[tile][lanes][byte / 8] |= 1 << (byte % 8 * 8);
                    }
                }
                if !passes(turn) {
                    continue;
                }
                let way =
                    ways.iter().position(|way| way.flips_once() == turn.flips_once()).unwrap_or_else(|| {
                        ways.push(turn);
                        ways.len() - 1
                    });
                let rank =
                    |tile: usize| (homes & ((1 << catalogue.turned(turn)[tile]) - 1)).count_ones() as u8;
                for passed in members(tiles) {
                    let change = i64::from(passing(rank(tile), rank(passed)) as i16) << (16 * lane);
                    stage.reorder[way][tile][passed] +=
                        if turn.step(onwards) == Move::Down { change } else { -change };
                }
            }
        }
        stage.ways = ways.len();
        for (index, passing) in stage.passing.iter_mut().enumerate().take(4 * real.cells()) {
            let (blank, tile) = (index / 4, usize::from(self.neighbours[index / 4][index % 4]));
            *passing = Passing { cells: [[blank as u8; 4]; 2], sign: if blank < tile { -1 } else { 1 } };
            for (cells, turn) in passing.cells.iter_mut().zip(&ways) {
                let turned = catalogue.turned(*turn);
                let (from, to) = (turned[tile], turned[blank]);
                let is_between = |&cell: &usize| (from.min(to) + 1..from.max(to)).contains(&turned[cell]);
                cells
                    .iter_mut()
                    .zip((0..real.cells()).filter(is_between))
                    .for_each(|(passed, cell)| *passed = cell as u8);
            }
        }
    }
}
