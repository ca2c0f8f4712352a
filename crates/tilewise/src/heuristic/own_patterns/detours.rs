//! One entry of a pattern database without the database, to tell which patterns are worth one.

use rustc_hash::FxHashMap;

use crate::heuristic::pattern_database::two_way::Lie;
use crate::index::open_cells::{Cells, OpenCells, members};
use crate::model::Geometry;

/// A pattern's cells, six bits for each tile.
type Packed = u64;

pub(super) struct Detours<'a> {
    pub open: &'a OpenCells,
    /// The steps between any two cells. Some have no way between them.
    steps: Vec<Vec<u8>>,
    /// The positions that all searches have expanded.
    pub work: u64,
    /// Where the blank has been with each arrangement.
    seen: FxHashMap<Packed, Cells>,
}

impl<'a> Detours<'a> {
    pub fn new(open: &'a OpenCells, shape: &Geometry) -> Self {
        let to = |&cell: &usize| {
            let steps = shape.steps_to(&[cell]);
            open.in_frame.iter().map(|&other| steps[other].min(255) as u8).collect()
        };
        Detours { open, steps: open.in_frame.iter().map(to).collect(), work: 0, seen: FxHashMap::default() }
    }

    pub fn steps(&self, from: u8, to: u8) -> i32 {
        self.steps[usize::from(from)][usize::from(to)].into()
    }

    /// The fewest moves that lead a tile away from its end, on a way between two lies of a pattern. It is too low if
    /// finding out takes more than `most` positions.
    pub fn count(&mut self, from: Lie<'_>, to: Lie<'_>, most: u64) -> u32 {
        let pack = |lie: Lie<'_>| lie.cells.iter().rfold(0, |all, &cell| all << 6 | Packed::from(cell));
        let (end, last) = (pack(to), self.work + most);
        let (mut now, mut later, mut detours) = (vec![(pack(from), from.blank)], Vec::new(), 0);
        // Clearing takes as long as the table is large.
        self.seen.clear();
        self.seen.shrink_to(2048);
        while self.work < last {
            let Some((cells, blank)) = now.pop() else {
                if later.is_empty() {
                    break;
                }
                std::mem::swap(&mut now, &mut later);
                detours += 1;
                continue;
            };
            let seen = self.seen.entry(cells).or_default();
            if *seen >> blank & 1 == 1 {
                continue;
            }
            let cell_of = |tile: usize| (cells >> (6 * tile)) as usize % 64;
            let occupied = (0..to.cells.len()).fold(0, |set, tile| set | 1 << cell_of(tile));
            let region = self.open.region(occupied, 1 << blank);
            *seen |= region;
            self.work += 1;
            if cells == end && region >> to.blank & 1 == 1 {
                break;
            }
            for (tile, &home) in to.cells.iter().enumerate() {
                let (cell, steps) = (cell_of(tile), &self.steps[usize::from(home)]);
                for next in members(self.open.neighbours[cell] & region) {
                    let moved = (cells ^ ((cell ^ next) as Packed) << (6 * tile), cell as u8);
                    if steps[next] < steps[cell] { &mut now } else { &mut later }.push(moved);
                }
            }
        }
        detours
    }
}
