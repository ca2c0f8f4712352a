//! All that the boards of one beam search share: the goal, and what steers the search there.
//!
//! Cells are numbered row by row, with three rows of wall above and below. There are more columns of wall than of
//! cells, so the difference of two numbers tells the offset between their cells.

use super::grid::Grid;
use super::point::{Area, Point};
use super::staircase::{self, Staircase};
use crate::eval::network::{Code, HOLE, Network, SPARE, UNIT, WALL, code_of};
use crate::model::{ANY, BLANK, Detours, Metric, Move, Shape, Size, Tile};

const RINGS: i16 = 3;
/// What each step round a wall adds to the estimate.
const DETOUR: i32 = UNIT * 3 / 2;
/// A row of codes is read as one word, with codes to spare.
pub(super) const ROW: usize = 8;

/// A cell, and the tile whose home it is.
#[derive(Clone, Copy)]
pub(super) struct Spot {
    /// A hash is the sum, over the tiles with homes and the blank, of their cells' keys times their kinds'.
    pub key: u64,
    pub kind_key: u64,
    /// What the goal names here.
    pub kind: Tile,
    /// What each step of the tile's distance costs beyond the usual.
    pub urgency: i16,
    /// Whether the search must put the right kind here.
    pub is_wanted: bool,
    pub is_in_zone: bool,
}

impl Spot {
    pub fn is_wall(&self) -> bool {
        self.key == 0
    }
}

/// The way from a cell to a home.
#[derive(Clone, Copy, Default)]
pub(super) struct Way {
    pub offset: Point,
    pub cost: i32,
}

pub(super) const BLANK_KEY: u64 = key(BLANK as u64);

const fn key(seed: u64) -> u64 {
    const fn stir(value: u64) -> u64 {
        (value ^ value >> 31).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
    stir(stir(stir(seed + 1)))
}

pub(super) struct Layout<'a> {
    pub size: Size,
    pub metric: Metric,
    pub network: &'a Network,
    pub stride: usize,
    /// How far each move takes the blank.
    pub strides: [isize; 4],
    /// The last is the home of all spare tiles.
    pub spots: Vec<Spot>,
    /// By [`Layout::way_index`].
    pub ways: Vec<Way>,
    pub way_codes: Vec<Code>,
    /// The code of the offset to the blank's home from each cell, and from its bottom right corner.
    pub anchors: [Vec<Code>; 2],
    /// The codes of a solved board, but for its blank.
    pub goal_codes: Vec<Code>,
    pub staircase: Staircase,
    pub has_walls: bool,
    /// Among walls, with the board's own number for each cell.
    detours: Option<Detours>,
    cells_of_board: Vec<u16>,
    /// Where the blank may go.
    zone: Area,
    /// Whether tiles trade homes with their equals as they move. That upsets the parity, which is only
    /// harmless where equals abound.
    pub trades_homes: bool,
}

impl<'a> Layout<'a> {
    /// For a search that meets the whole goal of `grid`.
    pub fn new(grid: &Grid, metric: Metric, network: &'a Network) -> Self {
        let (size, cells) = (grid.size, Self::cell_count(grid.size));
        let (stride, whole) = (Self::stride(size), Area::whole(size));
        let wall = Spot { key: 0, kind_key: 0, kind: ANY, urgency: 0, is_wanted: false, is_in_zone: false };
        let mut layout = Layout {
            size,
            metric,
            network,
            stride,
            strides: [-(stride as isize), stride as isize, -1, 1],
            spots: vec![wall; cells],
            ways: vec![Way::default(); 2 * cells],
            way_codes: vec![SPARE; 2 * cells],
            anchors: [vec![HOLE; cells], vec![HOLE; cells]],
            goal_codes: vec![WALL; cells],
            staircase: Staircase::default(),
            has_walls: grid.shape.as_rectangle().is_none(),
            detours: Detours::new(&grid.shape),
            cells_of_board: vec![0; cells],
            zone: whole,
            trades_homes: 3 * grid.equals > grid.named(),
        };
        for (point, &kind) in whole.points().zip(&grid.goal) {
            if !grid.shape.is_open(point.index(size)) {
                continue;
            }
            let (cell, is_wanted) = (layout.cell(point), kind != ANY);
            let (kind_key, key) = (if is_wanted { key(kind.into()) } else { 0 }, key((cell as u64) << 32));
            layout.spots[cell] = Spot { key, kind_key, kind, urgency: 0, is_wanted, is_in_zone: true };
            layout.cells_of_board[cell] = point.index(size) as u16;
            layout.goal_codes[cell] = if is_wanted { code_of(0, 0) } else { SPARE };
        }
        for offset in Area::spanning(whole.max.to(whole.min), whole.max).points() {
            let (index, [x, y]) = (layout.beside(cells, offset.pair()), offset.pair());
            let cost = network.costs[x.unsigned_abs() as usize] + network.costs[y.unsigned_abs() as usize];
            (layout.ways[index], layout.way_codes[index]) = (Way { offset, cost }, code_of(x, y));
        }
        layout.confine(whole, grid.home_of(grid.blank));
        layout
    }

    fn stride(size: Size) -> usize {
        2 * size.width() + 1
    }

    fn cell_count(size: Size) -> usize {
        Self::stride(size) * (size.height() + 2 * RINGS as usize) + staircase::SIDE
    }

    /// The home of the tiles that may end anywhere. It is like no other, and no window sees it.
    #[inline(always)]
    pub fn nowhere(&self) -> usize {
        self.spots.len() - 1
    }

    #[inline(always)]
    pub fn way_index(&self, cell: usize, home: usize) -> usize {
        if home == self.nowhere() { 0 } else { self.spots.len() + home - cell }
    }

    #[inline(always)]
    pub fn way(&self, cell: usize, home: usize) -> Way {
        self.ways[self.way_index(cell, home)]
    }

    pub fn spot_mut(&mut self, point: Point) -> &mut Spot {
        let cell = self.cell(point);
        &mut self.spots[cell]
    }

    pub fn zone(&self) -> Area {
        self.zone
    }

    pub fn point(&self, cell: usize) -> Point {
        let cell = cell - self.cell(Point::default());
        Point::new((cell % self.stride) as i16, (cell / self.stride) as i16)
    }

    /// Keeps the blank within `zone`, and has the network take `anchor` for its home.
    pub fn confine(&mut self, zone: Area, anchor: Point) {
        for (area, is_in_zone) in [(std::mem::replace(&mut self.zone, zone), false), (zone, true)] {
            for point in area.points() {
                let spot = self.spot_mut(point);
                spot.is_in_zone = is_in_zone && !spot.is_wall();
            }
        }
        for point in self.zone.with_ring().points() {
            let (cell, [across, down]) =
                (self.cell(point), [anchor.x - point.x, anchor.y - point.y].map(i32::from));
            self.anchors[0][cell] = code_of(across, down);
            self.anchors[1][cell] = code_of(across - i32::from(across <= 0), down - i32::from(down <= 0));
        }
    }

    #[inline(always)]
    pub fn cell(&self, point: Point) -> usize {
        (point.y + RINGS) as usize * self.stride + (point.x + RINGS) as usize
    }

    /// The cell so far across and down from `cell`.
    #[inline(always)]
    pub fn beside(&self, cell: usize, [across, down]: [i32; 2]) -> usize {
        cell.wrapping_add_signed(down as isize * self.stride as isize + across as isize)
    }

    #[inline(always)]
    pub fn after(&self, cell: usize, step: Move) -> usize {
        cell.wrapping_add_signed(self.strides[step as usize])
    }

    /// What it costs that the tile with this `home` is on `cell`.
    #[inline(always)]
    pub fn cost(&self, cell: usize, home: usize) -> i32 {
        let way = self.way(cell, home);
        let cost = way.cost + i32::from(self.spots[home].urgency) * way.offset.length();
        match &self.detours {
            Some(detours) if home != self.nowhere() => {
                let steps = detours.steps(self.cells_of_board[cell].into(), self.cells_of_board[home].into());
                cost + (DETOUR + i32::from(self.spots[home].urgency)) * steps as i32
            }
            _ => cost,
        }
    }
}
