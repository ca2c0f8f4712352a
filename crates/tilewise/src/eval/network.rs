//! The learned estimate of the moves left.
//!
//! The estimate is a sum of local terms, so one set of weights serves every size and goal: a cost for each tile's
//! distance from home along either axis, and a small network on each window of three [`View`]s. The networks see a
//! tile as the offset to its home. Each filter is applied in all eight turns and reflections of its window.
//! Everything is in integers, so that every CPU ranks alike.
//!
//! A file of weights is the line [`ARCHITECTURE`], the slopes of the distance as little-endian 16-bit numbers, and
//! then a signed byte for each code, row and filter. Each code's are given as changes from the code before, which
//! compress better.

use std::sync::OnceLock;

use super::vectors::{LANES, Lanes, ZERO_LEVEL};
use crate::model::{Metric, Size};

pub(crate) const ARCHITECTURE: &str =
    "tilewise network 2: sight 3, slopes 8, 3x3 x8, homes 2x2 x8, diamond 3 x16\n";

/// What one move is worth in an estimate.
pub(crate) const UNIT: i32 = 128;

/// Offsets beyond this look alike to the network.
pub(crate) const SIGHT: i32 = 3;
const SPAN: i32 = 2 * SIGHT + 1;

/// What the network sees in a cell: a tile's offset from home, or one of the three below.
pub(crate) type Code = u8;
/// A tile that may end anywhere.
pub(crate) const SPARE: Code = (SPAN * SPAN) as Code;
pub(crate) const WALL: Code = SPARE + 1;
/// Its weights are all zero, which saves adding them when it moves.
pub(crate) const HOLE: Code = WALL + 1;
/// With a power of two, no look-up needs a check.
const CODES: usize = 64;

pub(crate) const fn code_of(across: i32, down: i32) -> Code {
    const fn place(steps: i32) -> i32 {
        SIGHT + if steps.abs() > SIGHT { SIGHT * steps.signum() } else { steps }
    }
    (place(down) * SPAN + place(across)) as Code
}

/// The offset that a tile's code stands for.
pub(crate) fn offset_of(code: Code) -> Option<[i32; 2]> {
    (code < SPARE).then(|| [i32::from(code) % SPAN - SIGHT, i32::from(code) / SPAN - SIGHT])
}

/// A kind of window. Its inputs are its cells, then the offset to the blank's home, then perhaps the last move.
pub(crate) struct View {
    /// Across and down from the cell that the window is at.
    pub cells: &'static [[i32; 2]],
    /// Whether a cell shows the tile whose home it is, and not the one on it.
    pub is_of_homes: bool,
    pub inputs: usize,
    /// How many times eight filters it has.
    pub blocks: usize,
    first_row: usize,
}

impl View {
    #[inline(always)]
    pub const fn row(&self, input: usize, block: usize) -> usize {
        self.first_row + input * self.blocks + block
    }
}

/// The tiles round each cell.
pub(crate) const PLACES: View = View {
    cells: &[[-1, -1], [0, -1], [1, -1], [-1, 0], [0, 0], [1, 0], [-1, 1], [0, 1], [1, 1]],
    is_of_homes: false,
    inputs: 10,
    blocks: 1,
    first_row: 0,
};
/// The tiles whose homes make a square, wherever they are.
pub(crate) const HOMES: View = View {
    cells: &[[0, 0], [1, 0], [0, 1], [1, 1]],
    is_of_homes: true,
    inputs: 5,
    blocks: 1,
    first_row: PLACES.row(10, 0),
};
/// The one window of the tiles that the blank can reach in three moves.
#[rustfmt::skip]
pub(crate) const REACH: View = View {
    cells: &[
                                   [0, -3],
                         [-1, -2], [0, -2], [1, -2],
               [-2, -1], [-1, -1], [0, -1], [1, -1], [2, -1],
      [-3, 0], [-2,  0], [-1,  0],          [1,  0], [2,  0], [3, 0],
               [-2,  1], [-1,  1], [0,  1], [1,  1], [2,  1],
                         [-1,  2], [0,  2], [1,  2],
                                   [0,  3],
    ],
    is_of_homes: false,
    inputs: 26,
    blocks: 2,
    first_row: HOMES.row(5, 0),
};
pub(crate) const VIEWS: [&View; 3] = [&PLACES, &HOMES, &REACH];

pub(crate) const ROWS: usize = REACH.row(REACH.inputs, 0);
pub(crate) const FILTERS: usize = LANES / 8;
pub(crate) const WEIGHTS: usize = HOLE as usize * ROWS * FILTERS;
pub(crate) const SLOPES: usize = 8;
/// Training meets no longer way along an axis. Beyond it the slope goes on rising, so that far tiles come first.
const FURTHEST_LEARNED: usize = 10;

/// The memory that a network takes.
pub(crate) const BYTES: u64 = (CODES * ROWS * size_of::<Lanes>()) as u64;

pub(crate) struct Network {
    /// The cost of each distance along one axis.
    pub costs: [i32; Size::MAX_SIDE],
    filters: Box<[[Lanes; ROWS]; CODES]>,
}

impl Network {
    pub fn trained(metric: Metric, has_walls: bool) -> &'static Network {
        static NETWORKS: [OnceLock<Network>; 3] = [const { OnceLock::new() }; 3];
        let (index, file): (usize, &[u8]) = match metric {
            Metric::SingleTile if has_walls => (2, include_bytes!("weights/walls.bin")),
            Metric::SingleTile => (0, include_bytes!("weights/stm.bin")),
            Metric::MultiTile => (1, include_bytes!("weights/mtm.bin")),
        };
        NETWORKS[index].get_or_init(|| Network::new(file).expect("the weights fit the architecture"))
    }

    /// `None` if `file` was trained for another network.
    pub fn new(file: &[u8]) -> Option<Self> {
        let (slopes, weights) = file.strip_prefix(ARCHITECTURE.as_bytes())?.split_at_checked(2 * SLOPES)?;
        let (slopes, weights) =
            (slopes.as_chunks().0, Some(weights).filter(|weights| weights.len() == WEIGHTS)?);
        let mut weights = weights.to_vec();
        for index in ROWS * FILTERS..WEIGHTS {
            weights[index] = weights[index].wrapping_add(weights[index - ROWS * FILTERS]);
        }
        let mut costs = [0; _];
        for steps in 1..costs.len() {
            costs[steps] = costs[steps - 1]
                + i32::from(i16::from_le_bytes(slopes[steps.min(SLOPES) - 1]))
                + steps.saturating_sub(FURTHEST_LEARNED).min(16) as i32 * UNIT * 3 / 8;
        }
        let mut filters = vec![[Lanes::ZERO; ROWS]; CODES];
        for_each_turn(|code, row, turn, first| {
            let lanes = filters[code][row].0.as_chunks_mut::<8>().0;
            lanes.iter_mut().zip(&weights[first..]).for_each(|(lanes, &weight)| lanes[turn] = weight);
        });
        // Every window has one anchor.
        for view in VIEWS {
            let rows = view.row(view.cells.len(), 0)..view.row(view.cells.len() + 1, 0);
            let anchors = filters.iter_mut().flat_map(|filters| &mut filters[rows.clone()]);
            anchors.for_each(|anchor| anchor.0 = anchor.0.map(|lane| lane.wrapping_add(ZERO_LEVEL)));
        }
        Some(Network { costs, filters: filters.try_into().ok()? })
    }

    /// What a code adds to the sums, by row.
    #[inline(always)]
    pub fn filters(&self, code: Code) -> &[Lanes; ROWS] {
        &self.filters[usize::from(code) % CODES]
    }
}

/// Tells `visit` of every code, row and orientation, and the first of the filters' weights that belong there.
pub(crate) fn for_each_turn(mut visit: impl FnMut(usize, usize, usize, usize)) {
    let (mut codes, mut rows) = ([[0; 8]; HOLE as usize], [[0; 8]; ROWS]);
    for turn in 0..8 {
        // Turns an offset about the point at half of `twice_centre` on both axes.
        let turned = |[x, y]: [i32; 2], twice_centre: i32| {
            let flip = |bit: usize, value: i32| if turn & bit == 0 { value } else { twice_centre - value };
            if turn & 4 == 0 { [flip(1, x), flip(2, y)] } else { [flip(2, y), flip(1, x)] }
        };
        for code in 0..HOLE {
            let image = offset_of(code).map(|offset| turned(offset, 0));
            codes[usize::from(code)][turn] = image.map_or(code, |[x, y]| code_of(x, y)).into();
        }
        for view in VIEWS {
            let twice_centre = view.cells[0][0] + view.cells[view.cells.len() - 1][0];
            for input in 0..view.inputs {
                let image = view.cells.get(input).map(|&cell| turned(cell, twice_centre));
                let image = view.cells.iter().position(|&cell| Some(cell) == image).unwrap_or(input);
                (0..view.blocks)
                    .for_each(|block| rows[view.row(input, block)][turn] = view.row(image, block));
            }
        }
    }
    for (code, codes) in codes.iter().enumerate() {
        for (row, rows) in rows.iter().enumerate() {
            (0..8).for_each(|turn| visit(code, row, turn, (codes[turn] * ROWS + rows[turn]) * FILTERS));
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn weights_for_another_architecture_are_refused() {
        let file = include_bytes!("weights/stm.bin");
        assert!(Network::new(file).is_some());
        assert!(Network::new(&file[..file.len() - 1]).is_none());
        let mut other = file.to_vec();
        other[ARCHITECTURE.len() - 2] ^= 1;
        assert!(Network::new(&other).is_none());
    }
}
