//! Blank-aware additive pattern databases: how many moves of a pattern's own tiles bring them home.
//!
//! An entry is `order * stride + region`, so a move that keeps the order stays in the same page of memory, and
//! often in the same cache line.
//!
//! The pattern's tiles are numbered by their homes in reading order,
//! and `order` adds `t!` for each lesser tile that comes after tile `t` in reading order. A sideways move
//! keeps the order; a move between rows passes less than a row of tiles, each changing it by a factorial.

mod building;
pub(crate) mod two_way;

pub(super) use self::building::build;
use super::distances::{self, Distances, Entry};
use crate::index::regions::{BitGrid, BlankRegions, Cells, choose, members, region_rank};
use crate::model::{Move, Rectangle};

/// So that an order fits 16 bits.
pub(crate) const MOST_TILES: usize = 8;
const FACTORIALS: [u16; MOST_TILES + 1] = [1, 1, 2, 6, 24, 120, 720, 5040, 40320];

/// The change of order, modulo 2^16, when `tile` goes from before `passed` to after it.
pub(crate) fn passing(tile: u8, passed: u8) -> u16 {
    let weight = FACTORIALS[usize::from(tile.max(passed))];
    if tile < passed { weight } else { weight.wrapping_neg() }
}

/// At least the table's size: counting the regions exactly would take as long as building a small one.
pub(crate) fn bytes(shape: Rectangle, tiles: usize) -> u64 {
    let walls = (tiles * tiles) as f64 / (shape.cells() * shape.width().min(shape.height())) as f64;
    let regions_in_set = (1.0 + 2.2 * walls).min((shape.cells() - tiles) as f64);
    ((choose(shape.cells(), tiles) as f64 * regions_in_set) as u64).div_ceil(8) * u64::from(FACTORIALS[tiles])
}

/// A pattern's tiles in reading order, one byte each from the lowest.
#[derive(Clone, Copy)]
struct Sequence([u8; MOST_TILES]);

impl Sequence {
    fn from_order(tiles: usize, order: u16) -> Self {
        let mut sequence = [0; MOST_TILES];
        for tile in 1..tiles {
            let lesser_after = usize::from(order / FACTORIALS[tile]) % (tile + 1);
            sequence[tile] = tile as u8;
            sequence[tile - lesser_after..=tile].rotate_right(1);
        }
        Sequence(sequence)
    }

    fn moved(mut self, from: usize, to: usize) -> Self {
        let (tile, mut place) = (self.0[from], from);
        while place != to {
            let next = if to > from { place + 1 } else { place - 1 };
            (self.0[place], place) = (self.0[next], next);
        }
        self.0[to] = tile;
        self
    }

    /// The change of order when the tile at place `from` goes to place `to`.
    fn change(&self, from: usize, to: usize) -> u16 {
        let passed = &self.0[from.min(to)..=from.max(to)];
        let others = passed.iter().filter(|&&other| other != self.0[from]);
        let forward = others.fold(0u16, |sum, &other| sum.wrapping_add(passing(self.0[from], other)));
        if from < to { forward } else { forward.wrapping_neg() }
    }
}

/// For each place that a tile leaves and takes, as two digits of base [`MOST_TILES`]: the new order of every order.
/// Empty where the places are equal, or `width` or more apart.
fn reorderings(tiles: usize, width: usize) -> Vec<Vec<u16>> {
    let sequences = Vec::from_iter((0..FACTORIALS[tiles]).map(|order| Sequence::from_order(tiles, order)));
    let reordering = |places: usize| {
        let (from, to) = (places / MOST_TILES, places % MOST_TILES);
        let is_used = from.max(to) < tiles && (1..width).contains(&from.abs_diff(to));
        let orders = (0u16..).zip(&sequences).take_while(|_| is_used);
        orders.map(|(order, sequence)| order.wrapping_add(sequence.change(from, to))).collect()
    };
    (0..MOST_TILES * MOST_TILES).map(reordering).collect()
}

/// The set and the order of the tiles in `cells`, which are listed by their homes.
#[inline(always)]
fn arrangement(cells: impl Iterator<Item = u8>) -> (Cells, u16) {
    cells.zip(FACTORIALS).fold((0, 0), |(occupied, order): (Cells, u16), (cell, weight)| {
        (occupied | 1 << cell, order + weight * (occupied >> cell).count_ones() as u16)
    })
}

/// The set after a slide, and the moved tile's place in reading order before and after it.
fn slide(occupied: Cells, from: usize, to: usize) -> (Cells, usize, usize) {
    let moved = occupied ^ 1 << from ^ 1 << to;
    let place = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
    (moved, place(occupied, from), place(moved, to))
}

/// Where a pattern's tiles are, and how far that is from home. One word, so that it is stored and loaded whole.
///
/// ```text
/// | order, 16 bits | region_at, 6 bits | distance, 10 bits | occupied cells, 32 bits |
/// ```
/// A move is made in three parts. Only between them does it say where a record has the blank's region.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement(u64);

/// A tile's move, as the bits of a placement that it flips.
#[derive(Clone, Copy, Default)]
pub(crate) struct Step(u64);

impl Step {
    pub fn new(grid: &BitGrid, from: usize, to: usize) -> Self {
        Step(1 << from | 1 << to | u64::from(grid.region_at(from)) << 42)
    }
}

impl Placement {
    pub const NONE: Placement = Placement(0);

    #[inline(always)]
    pub fn moved(self, step: Step) -> Self {
        Placement(self.0 ^ step.0)
    }

    /// With the order changed, and the distance as if the move led away from the goal.
    #[inline(always)]
    pub fn reordered(self, change: u16) -> Self {
        Placement(self.0.wrapping_add(u64::from(change) << 48 | 1 << 32))
    }

    /// The index of its entry, given its set's record and its table's stride.
    #[inline(always)]
    pub fn index(self, record: u64, stride: u32) -> u64 {
        (self.0 >> 48) * u64::from(stride) + region_rank(record, self.0 >> 42 & 63)
    }

    /// Reads the entry at `index` from its `byte`, and says whether the move did lead away. From then on the distance
    /// is right modulo four, which is all that the next move needs.
    #[inline(always)]
    pub fn settle(&mut self, byte: u8, index: u64) -> bool {
        let is_nearer = (Distances::second_bit(byte, index) ^ self.0 >> 33) & 1;
        self.0 = self.0 & !(63 << 42) ^ is_nearer << 33;
        is_nearer == 0
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        (self.0 >> 32) as u8
    }
}

/// A built pattern database.
#[derive(Clone, Copy)]
pub(crate) struct Pattern<'a, const HALVES: usize> {
    regions: BlankRegions<'a, HALVES>,
    /// The entries of each order.
    pub stride: u32,
    distances: Distances<'a>,
}

impl<'a, const HALVES: usize> Pattern<'a, HALVES> {
    pub fn new(homes: Cells, regions: &'a [u8], table: &'a [u8]) -> Self {
        Pattern {
            regions: BlankRegions::new(regions),
            stride: (table.len() / usize::from(FACTORIALS[homes.count_ones() as usize]) * 8) as u32,
            distances: Distances(table),
        }
    }

    #[inline(always)]
    fn entry(&self, occupied: Cells, order: u16, region_at: u8) -> Entry<'a> {
        self.distances
            .entry(u64::from(order) * u64::from(self.stride) + self.regions.rank(occupied, region_at))
    }

    #[inline(always)]
    pub fn record_of(&self, placement: Placement) -> &'a [u8; 8] {
        self.regions.record(placement.0 as Cells)
    }

    /// The byte that holds the entry at `index`.
    #[inline(always)]
    pub fn byte_of(&self, index: u64) -> &'a u8 {
        self.distances.byte_of(index)
    }

    /// The entry of the tiles in `cells`, which are listed by their homes.
    #[inline(always)]
    pub fn entry_at(&self, cells: impl Iterator<Item = u8>, region_at: u8) -> Entry<'a> {
        let (occupied, order) = arrangement(cells);
        self.entry(occupied, order, region_at)
    }

    /// Looks the pattern up afresh. `home_at` gives the home of whatever is in each cell.
    pub fn place(&self, grid: &BitGrid, homes: Cells, home_at: &[u8], blank: usize) -> Placement {
        let mut cells = [0; MOST_TILES];
        for (cell, &home) in (0..).zip(home_at).filter(|&(_, home)| homes >> home & 1 == 1) {
            cells[(homes & ((1 << home) - 1)).count_ones() as usize] = cell;
        }
        let tiles = homes.count_ones() as usize;
        let (occupied, order) = arrangement(cells.into_iter().take(tiles));
        let mut sequence = Sequence([0; MOST_TILES]);
        for (tile, cell) in (0..).zip(cells).take(tiles) {
            sequence.0[(occupied & ((1 << cell) - 1)).count_ones() as usize] = tile;
        }
        let start = ((occupied, sequence, order, blank), self.entry(occupied, order, grid.region_at(blank)));
        let mut towards = [[0; 4]; MOST_TILES];
        towards.iter_mut().zip(members(homes)).for_each(|(cells, home)| *cells = grid.towards(home));
        let is_odd = grid.side(occupied) != grid.side(homes);
        let distance = distances::measure(start, is_odd, |&(occupied, sequence, order, blank), nearer| {
            let region = grid.region(occupied, blank);
            // A tile's step towards its home nearly always leads nearer, and one along a row reads a cached entry.
            let mut homeward = [0; 4];
            for (cell, tile) in members(occupied).zip(sequence.0) {
                homeward
                    .iter_mut()
                    .zip(towards[usize::from(tile)])
                    .for_each(|(tiles, cells)| *tiles |= cells & 1 << cell);
            }
            for attempt in 0..8 {
                let step = Move::ALL[3 - attempt % 4];
                let tiles =
                    if attempt < 4 { homeward[step as usize] } else { occupied & !homeward[step as usize] };
                for from in members(grid.shift(region, step.opposite()) & tiles) {
                    let (occupied, left, taken) =
                        slide(occupied, from, grid.shift(1 << from, step).trailing_zeros() as usize);
                    let order = order.wrapping_add(sequence.change(left, taken));
                    if nearer.holds_for(self.entry(occupied, order, grid.region_at(from))) {
                        return Some((occupied, sequence.moved(left, taken), order, from));
                    }
                }
            }
            None
        });
        Placement(u64::from(order) << 48 | u64::from(distance) << 32 | u64::from(occupied))
    }
}
