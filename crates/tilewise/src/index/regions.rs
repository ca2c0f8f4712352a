//! Numbers the ways that a pattern's tiles and the blank can lie, leaving the tiles' order aside.
//!
//! The tiles cut the other cells into regions, and the blank roams its region without moving any of them.
//! A zero-aware pattern database tells those regions apart, so each region of each set of occupied cells has a
//! number. Sets with as many tiles in each row are numbered together, so a sideways move stays close by.
//!
//! The table holds a record for each set, in numeric order, after what finds a set's rank: the rank of each
//! low half among those with as many cells, and the sets before each high half.
//!
//! ```text
//! | low ranks, u32 each | sets before, u32 each | records, u64 each |
//!
//! a record:  | first region, 22 bits | region of pair 13 | ... | region of pair 0, 3 bits |
//! ```
//! Cells are paired along a snake through the rows. Two free neighbours are in one region, so a pair needs
//! only one number.

use crate::model::{Move, Rectangle, Shape};

pub(crate) const MOST_CELLS: usize = 28;

/// A set of cells, one bit each.
pub(crate) type Cells = u32;

pub(crate) fn members(cells: Cells) -> impl Iterator<Item = usize> + Clone {
    let rests = std::iter::successors(Some(cells), |&rest| Some(rest & rest.wrapping_sub(1)));
    rests.take_while(|&rest| rest != 0).map(|rest| rest.trailing_zeros() as usize)
}

/// Moves of whole sets of cells at once.
#[derive(Clone, Copy)]
pub(crate) struct BitGrid {
    width: usize,
    all: Cells,
    /// The cells from which each move stays on the board.
    open: [Cells; 4],
    black: Cells,
    regions_at: [u8; MOST_CELLS],
}

impl BitGrid {
    pub fn new(shape: Rectangle) -> Self {
        let set = |is_in: &dyn Fn(usize) -> bool| {
            (0..shape.cells()).filter(|&cell| is_in(cell)).map(|cell| 1 << cell).sum()
        };
        BitGrid {
            width: shape.width(),
            all: set(&|_| true),
            open: Move::ALL.map(|step| set(&|cell| shape.neighbour(cell, step).is_some())),
            black: set(&|cell| shape.distance(0, cell) % 2 == 1),
            regions_at: std::array::from_fn(|cell| region_at(shape, cell)),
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

    /// For each move, the cells from which it leads towards `home`.
    pub fn towards(&self, home: usize) -> [Cells; 4] {
        let (row_start, first_column) =
            (home - home % self.width, self.all & !self.open[Move::Left as usize]);
        let (above, left) = ((1 << row_start) - 1, first_column * ((1 << (home - row_start)) - 1));
        let (row, column) = (((1 << self.width) - 1) << row_start, first_column << (home - row_start));
        [self.all & !above & !row, above, self.all & !left & !column, left]
    }

    /// Where a record keeps the region of `cell`.
    pub fn region_at(&self, cell: usize) -> u8 {
        self.regions_at[cell]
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

pub(crate) fn choose(from: usize, taken: usize) -> u64 {
    (0..taken as u64).fold(1, |count, index| count * (from as u64).saturating_sub(index) / (index + 1))
}

const FIRST_REGION_AT: u32 = 42;

/// The cells in each half of a set.
const fn half(cells: usize) -> usize {
    if cells <= 16 { 8 } else { MOST_CELLS / 2 }
}

fn region_at(shape: Rectangle, cell: usize) -> u8 {
    let (row, column) = (shape.row(cell), shape.column(cell));
    let along_snake = row * shape.width() + if row % 2 == 0 { column } else { shape.width() - 1 - column };
    3 * (along_snake / 2) as u8
}

pub(crate) fn bytes(shape: Rectangle, tiles: usize) -> u64 {
    (8 << half(shape.cells())) + 8 * choose(shape.cells(), tiles)
}

/// `None` if a set makes more than eight regions, as none in use does.
pub(crate) fn build(shape: Rectangle, tiles: usize) -> Option<Vec<u32>> {
    let (grid, half) = (BitGrid::new(shape), half(shape.cells()));
    let mut with_as_many = [0; Cells::BITS as usize];
    let next_rank = |low: u32| {
        with_as_many[low.count_ones() as usize] += 1;
        with_as_many[low.count_ones() as usize] - 1
    };
    let low_ranks: Vec<u32> = (0..1 << half).map(next_rank).collect();
    let (mut sets_before, mut records, mut by_rows) = (vec![0; 1 << half], Vec::new(), Vec::new());
    for (rank, set) in (0..).zip(grid.sets(tiles)) {
        sets_before[set as usize >> half] = rank - low_ranks[set as usize % (1 << half)];
        let (mut record, mut regions) = (0u64, 0);
        for region in grid.regions(set) {
            (regions < 8).then_some(())?;
            members(region).for_each(|cell| record |= regions << grid.region_at(cell));
            regions += 1;
        }
        records.push(record);
        let tiles_in_rows: u64 = members(set).map(|cell| 1 << (4 * shape.row(cell))).sum();
        by_rows.push((tiles_in_rows, rank, regions as u8));
    }
    let mut numbered = 0;
    for (_, rank, regions) in crate::model::sorted(by_rows) {
        records[rank as usize] |= numbered << FIRST_REGION_AT;
        numbered += u64::from(regions);
    }
    let halves = records.into_iter().flat_map(|record| [record as u32, (record >> 32) as u32]);
    Some(low_ranks.into_iter().chain(sets_before).chain(halves).collect())
}

/// `HALVES` for boards of up to 16 cells, and for the rest.
pub(crate) const SMALL: usize = 1 << half(16);
pub(crate) const LARGE: usize = 1 << half(MOST_CELLS);

/// A built index of regions. `HALVES` is how many halves there are, fixed so that lookups check no bounds.
#[derive(Clone, Copy)]
pub(crate) struct BlankRegions<'a, const HALVES: usize> {
    ranks: &'a [[[u8; 4]; HALVES]; 2],
    records: &'a [[u8; 8]],
}

impl<'a, const HALVES: usize> BlankRegions<'a, HALVES> {
    pub fn new(table: &'a [u8]) -> Self {
        let (ranks, records) = table.split_at(8 * HALVES);
        let ranks = ranks.as_chunks().0.as_chunks().0.first_chunk().expect("two halves were split off");
        BlankRegions { ranks, records: records.as_chunks().0 }
    }

    #[inline(always)]
    pub fn record(&self, occupied: Cells) -> &'a [u8; 8] {
        let rank = u32::from_le_bytes(self.ranks[0][occupied as usize % HALVES])
            + u32::from_le_bytes(self.ranks[1][occupied as usize / HALVES % HALVES]);
        &self.records[rank as usize]
    }

    #[inline(always)]
    pub fn rank(&self, occupied: Cells, region_at: u8) -> u64 {
        region_rank(u64::from_le_bytes(*self.record(occupied)), region_at.into())
    }
}

/// The number of the region of a blank whose cell gives `region_at`.
#[inline(always)]
pub(crate) fn region_rank(record: u64, region_at: u64) -> u64 {
    (record >> FIRST_REGION_AT) + (record >> region_at & 7)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn more_than_there_are_cannot_be_chosen() {
        assert_eq!(Vec::from_iter((0..8).map(|taken| choose(4, taken))), [1, 4, 6, 4, 1, 0, 0, 0]);
    }
}
