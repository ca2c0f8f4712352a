//! Numbers the ways that a pattern's tiles and the blank can lie, leaving the tiles' order aside.
//!
//! The tiles cut the other cells into regions, and the blank roams its region without moving any of them.
//! A *zone* is a set of occupied cells together with one such region.
//!
//! ```text
//! | rank of the low half of a set | sets before each high half | a record for each set |
//! |  u32 x 2^LOW_BITS             |  u32 x 2^(cells - LOW_BITS)|  region u8 x 28, first zone u32 |
//! ```

use super::bytes::Bytes;
use crate::puzzle::{Move, Size};

pub(crate) const MOST_CELLS: usize = 28;

/// A set of cells, one bit each.
pub(crate) type Cells = u32;

pub(crate) fn members(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Moves of whole sets of cells at once.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    width: usize,
    all: Cells,
    /// The cells from which each move stays on the board.
    open: [Cells; 4],
    black: Cells,
}

impl Grid {
    pub fn new(size: Size) -> Self {
        let set = |is_in: &dyn Fn(usize) -> bool| {
            (0..size.cells()).filter(|&cell| is_in(cell)).map(|cell| 1 << cell).sum()
        };
        Grid {
            width: size.width(),
            all: set(&|_| true),
            open: Move::ALL.map(|step| set(&|cell| size.neighbour(cell, step).is_some())),
            black: set(&|cell| size.distance(0, cell) % 2 == 1),
        }
    }

    #[inline(always)]
    pub fn shift(&self, cells: Cells, step: Move) -> Cells {
        let cells = cells & self.open[step as usize];
        match step {
            Move::Up => cells >> self.width,
            Move::Down => cells << self.width,
            Move::Left => cells >> 1,
            Move::Right => cells << 1,
        }
    }

    /// The cells that the blank reaches from `blank` without moving a tile of `occupied`.
    pub fn region(&self, occupied: Cells, blank: usize) -> Cells {
        let mut region = 1 << blank;
        loop {
            let grown =
                Move::ALL.iter().fold(region, |grown, &step| grown | self.shift(region, step)) & !occupied;
            if grown == region {
                return region;
            }
            region = grown;
        }
    }

    pub fn regions(&self, occupied: Cells) -> impl Iterator<Item = Cells> {
        let mut rest = self.all & !occupied;
        std::iter::from_fn(move || {
            let region = self.region(occupied, members(rest).next()?);
            rest &= !region;
            Some(region)
        })
    }

    /// Each move of a tile of `occupied` into `region`, as (from, to).
    pub fn slides(&self, occupied: Cells, region: Cells) -> impl Iterator<Item = (usize, usize)> {
        Move::ALL.into_iter().flat_map(move |step| {
            let back = move |from: usize| self.shift(1 << from, step.opposite()).trailing_zeros() as usize;
            members(self.shift(region, step) & occupied).map(move |from| (from, back(from)))
        })
    }

    /// Every move of a tile changes this.
    pub fn side(&self, occupied: Cells) -> usize {
        (occupied & self.black).count_ones() as usize % 2
    }

    /// Every set of `tiles` cells, in numeric order.
    pub fn sets(&self, tiles: usize) -> impl Iterator<Item = Cells> {
        let next = |&set: &Cells| {
            let carried = set + (set & set.wrapping_neg());
            Some(carried | (set ^ carried) >> (2 + set.trailing_zeros()))
        };
        std::iter::successors(Some((1 << tiles) - 1), next).take_while(|&set| set <= self.all)
    }
}

pub(super) fn choose(from: usize, taken: usize) -> u64 {
    (0..taken as u64).fold(1, |count, index| count * (from as u64 - index) / (index + 1))
}

/// Half of the cells, and enough that the records begin on a cache line.
fn low_bits(size: Size) -> usize {
    (size.cells() / 2).max(4)
}

fn high_bits(size: Size) -> usize {
    size.cells().saturating_sub(low_bits(size)).max(4)
}

pub(super) fn bytes(size: Size, tiles: usize) -> u64 {
    (4 << low_bits(size)) + (4 << high_bits(size)) + 32 * choose(size.cells(), tiles)
}

pub(super) fn build(size: Size, tiles: usize) -> Option<Bytes> {
    let grid = Grid::new(size);
    let mut with_as_many = [0; Cells::BITS as usize];
    let low_ranks = (0..1u32 << low_bits(size)).map(|low| {
        with_as_many[low.count_ones() as usize] += 1;
        with_as_many[low.count_ones() as usize] - 1
    });
    let mut table: Vec<u8> = low_ranks.flat_map(u32::to_le_bytes).collect();
    let mut sets_before = vec![0; 1 << high_bits(size)];
    let mut records = Vec::new();
    let mut zones = [0u32; 2];
    for (rank, set) in grid.sets(tiles).enumerate() {
        let low = set as usize & ((1 << low_bits(size)) - 1);
        let low_rank = u32::from_le_bytes(table.as_chunks().0[low]);
        sets_before[set as usize >> low_bits(size)] = rank as u32 - low_rank;
        let mut regions = [0; MOST_CELLS];
        records.push((regions, grid.side(set), zones[grid.side(set)]));
        for (index, region) in grid.regions(set).enumerate() {
            members(region).for_each(|cell| regions[cell] = index as u8);
            zones[grid.side(set)] += 1;
        }
        records[rank].0 = regions;
    }
    table.extend(sets_before.into_iter().flat_map(u32::to_le_bytes));
    for (regions, side, first_zone) in records {
        table.extend(regions);
        table.extend((first_zone + side as u32 * zones[0]).to_le_bytes());
    }
    Bytes::copy_of(&table)
}

/// A built index of zones.
#[derive(Clone, Copy)]
pub(crate) struct Zones<'a> {
    low_bits: u32,
    low_ranks: &'a [[u8; 4]],
    sets_before: &'a [[u8; 4]],
    records: &'a [[u8; 32]],
}

impl<'a> Zones<'a> {
    pub fn new(size: Size, table: &'a [u8]) -> Self {
        let (low_ranks, rest) = table.split_at(4 << low_bits(size));
        let (sets_before, records) = rest.split_at(4 << high_bits(size));
        Zones {
            low_bits: low_bits(size) as u32,
            low_ranks: low_ranks.as_chunks().0,
            sets_before: sets_before.as_chunks().0,
            records: records.as_chunks().0,
        }
    }

    #[inline(always)]
    pub fn zone(&self, occupied: Cells, blank: usize) -> u32 {
        let rank =
            u32::from_le_bytes(self.low_ranks[occupied as usize & self.low_ranks.len().wrapping_sub(1)])
                + u32::from_le_bytes(self.sets_before[(occupied >> self.low_bits) as usize]);
        let record = &self.records[rank as usize];
        u32::from_le_bytes([record[28], record[29], record[30], record[31]]) + u32::from(record[blank % 32])
    }
}
