//! Blank-aware additive pattern databases: how many moves of a pattern's own tiles bring them home.
//!
//! An entry is `order * stride + region`, so a move that keeps the order stays in the same page of memory, and
//! often in the same cache line.
//!
//! The pattern's tiles are numbered by their homes in reading order,
//! and `order` adds `t!` for each lesser tile that comes after tile `t` in reading order. A sideways move
//! keeps the order; a move between rows passes less than a row of tiles, each changing it by a factorial.

mod building;

pub(super) use self::building::build;
use super::distances::{self, Distances, Entry};
use crate::index::regions::{BitGrid, BlankRegions, Cells, Record, choose, members};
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

/// The set after a slide, and the moved tile's place in reading order before and after it.
fn slide(occupied: Cells, from: usize, to: usize) -> (Cells, usize, usize) {
    let moved = occupied ^ 1 << from ^ 1 << to;
    let place = |set: Cells, cell: usize| (set & ((1 << cell) - 1)).count_ones() as usize;
    (moved, place(occupied, from), place(moved, to))
}

/// Where a pattern's tiles are, and how far that is from home. One word, so that it is stored and loaded whole.
///
/// ```text
/// | order, 16 bits | distance, 16 bits | occupied cells, 32 bits |
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Placement(u64);

impl Placement {
    pub const NONE: Placement = Placement(0);

    /// After a tile's move, which toggles two cells, if that leads away from the goal.
    #[inline(always)]
    pub fn moved(self, toggled: Cells, reorder: u16) -> Self {
        Placement((self.0 ^ u64::from(toggled)).wrapping_add(u64::from(reorder) << 48 | 1 << 32))
    }

    /// Reads the entry of a placement that was just moved, and says whether the move did lead away. From then on
    /// the distance is right modulo four, which is all that the next move needs.
    #[inline(always)]
    pub fn settle(&mut self, entry: Entry<'_>) -> bool {
        let is_nearer = entry.second_bit() ^ (self.0 >> 33) & 1;
        self.0 ^= is_nearer << 33;
        is_nearer == 0
    }

    #[inline(always)]
    pub fn order(self) -> u16 {
        (self.0 >> 48) as u16
    }

    #[inline(always)]
    pub fn distance(self) -> u8 {
        (self.0 >> 32) as u8
    }
}

/// A built pattern database.
#[derive(Clone, Copy)]
#[repr(align(64))]
pub(crate) struct Pattern<'a, const HALVES: usize> {
    regions: BlankRegions<'a, HALVES>,
    stride: u64,
    distances: Distances<'a>,
}

impl<'a, const HALVES: usize> Pattern<'a, HALVES> {
    pub fn new(homes: Cells, regions: &'a [u8], table: &'a [u8]) -> Self {
        Pattern {
            regions: BlankRegions::new(regions),
            stride: table.len() as u64 / u64::from(FACTORIALS[homes.count_ones() as usize]) * 8,
            distances: Distances(table),
        }
    }

    #[inline(always)]
    fn entry(&self, occupied: Cells, order: u16, region_at: u8) -> Entry<'a> {
        self.entry_of(self.regions.record(occupied), order, region_at)
    }

    #[inline(always)]
    pub fn record_of(&self, placement: Placement) -> Record<'a> {
        self.regions.record(placement.0 as Cells)
    }

    #[inline(always)]
    pub fn entry_of(&self, record: Record<'_>, order: u16, region_at: u8) -> Entry<'a> {
        self.distances.entry(u64::from(order) * self.stride + record.rank(region_at))
    }

    /// Looks the pattern up afresh. `home_at` gives the home of whatever is in each cell.
    pub fn place(&self, grid: &BitGrid, homes: Cells, home_at: &[u8], blank: usize) -> Placement {
        let occupied =
            (0..home_at.len()).filter(|&cell| homes >> home_at[cell] & 1 == 1).map(|cell| 1 << cell).sum();
        let mut sequence = Sequence([0; MOST_TILES]);
        let mut order = 0;
        for (place, cell) in members(occupied).enumerate() {
            let tile = (homes & ((1 << home_at[cell]) - 1)).count_ones() as u8;
            let greater_before = sequence.0[..place].iter().filter(|&&earlier| earlier > tile);
            order += greater_before.map(|&earlier| FACTORIALS[usize::from(earlier)]).sum::<u16>();
            sequence.0[place] = tile;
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
