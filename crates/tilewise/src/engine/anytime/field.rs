//! A board as presorting sees it: each tile's way home, and how often the blank has been on each cell.

use super::directed_path::Gains;
use super::grid::{Grid, push_move};
use super::point::{Area, Point};
use crate::model::{ANY, Move, Shape};

/// What a path gains by going through a wall. A whole path of them still fits its sum.
const WALL: i32 = -1 << 19;

#[derive(Clone, Copy, Default)]
struct Spot {
    /// The way home for the tile here, down and across.
    offset: [i16; 2],
    /// 1 if the tile's home matters, else 0.
    weight: i16,
    /// Beyond the mean.
    visits: i16,
}

impl Spot {
    /// How much the blank's `step` to here lowers the tile's squared distance.
    #[inline(always)]
    fn progress(self, step: usize) -> i32 {
        (i32::from(self.offset[step / 2]) * [2, -2][step % 2] - 1) * i32::from(self.weight)
    }
}

/// What a path gains and pays.
#[derive(Clone, Copy, Default)]
pub(super) struct Prices {
    pub progress: i32,
    pub visit: i32,
    pub step: i32,
    pub turn: i32,
}

/// What some moves have come to.
#[derive(Clone, Copy, Default)]
pub(super) struct Tally {
    pub steps: usize,
    pub turns: usize,
    /// The fall in the sum of squared distances.
    pub progress: i64,
}

pub(super) struct Field<'a> {
    pub grid: &'a mut Grid,
    spots: Vec<Spot>,
    prices: Prices,
    pub gains: Gains,
    pub tally: Tally,
}

impl<'a> Field<'a> {
    /// The grid has its homes again after [`Field::close`].
    pub fn new(grid: &'a mut Grid) -> Self {
        let spot = |point: Point| {
            let Point { x, y } = point.to(grid.home_of(point));
            Spot {
                offset: [y, x],
                weight: (point != grid.blank
                    && grid.kind_on(point) != ANY
                    && grid.shape.is_open(point.index(grid.size)))
                .into(),
                visits: 0,
            }
        };
        let (size, blank) = (grid.size, grid.blank);
        Field {
            spots: Area::whole(size).points().map(spot).collect(),
            prices: Prices::default(),
            gains: Gains { size, cells: Vec::new(), turn: 0, blank, last: None, reach: 0 },
            tally: Tally::default(),
            grid,
        }
    }

    pub fn close(&mut self) {
        let (grid, blank) = (&mut *self.grid, self.gains.blank);
        let blank_home = grid.home_of(grid.blank);
        grid.blank = blank;
        for (point, &Spot { offset: [y, x], .. }) in Area::whole(grid.size).points().zip(&self.spots) {
            grid.put(point, if point == blank { blank_home } else { point.plus(Point::new(x, y)) });
        }
    }

    /// How many tiles have homes that matter, their Manhattan distance, and their squared distance.
    pub fn sums(&self) -> [u64; 3] {
        let named = self.spots.iter().filter(|spot| spot.weight > 0);
        named.fold([0; 3], |[tiles, distance, squares], spot| {
            let (down, across) =
                (u64::from(spot.offset[0].unsigned_abs()), u64::from(spot.offset[1].unsigned_abs()));
            [tiles + 1, distance + down + across, squares + down * down + across * across]
        })
    }

    /// For paths that may stray so far to either side; with no `reach`, for single moves.
    pub fn set_prices(&mut self, prices: Prices, reach: i16) {
        let mean =
            self.spots.iter().map(|spot| i64::from(spot.visits)).sum::<i64>() / self.spots.len() as i64;
        self.spots.iter_mut().for_each(|spot| spot.visits = spot.visits.saturating_sub(mean as i16));
        (self.prices, self.gains.turn, self.gains.reach) = (prices, prices.turn, reach);
        if reach > 0 {
            self.gains.cells = (0..self.spots.len()).map(|cell| self.gains_at(cell)).collect();
        }
    }

    #[inline(always)]
    fn gain(&self, cell: usize, step: usize) -> i32 {
        let (spot, prices) = (self.spots[cell], self.prices);
        spot.progress(step) * prices.progress - i32::from(spot.visits) * prices.visit - prices.step
    }

    #[inline(always)]
    fn gains_at(&self, cell: usize) -> [i32; 4] {
        if !self.grid.shape.is_open(cell) {
            return [WALL; 4];
        }
        [self.gain(cell, 0), self.gain(cell, 1), self.gain(cell, 2), self.gain(cell, 3)]
    }

    /// Makes the moves of a path as far as the walls allow, and at least one move.
    pub fn follow(&mut self, moves: impl Iterator<Item = Move>) {
        let steps = self.tally.steps;
        for step in moves {
            let cell = self.gains.blank.index(self.gains.size);
            if self.grid.shape.room(cell, step) == 0 {
                break;
            }
            self.slide(step);
            self.gains.cells[cell] = self.gains_at(cell);
        }
        if self.tally.steps == steps {
            let cell = self.gains.blank.index(self.gains.size);
            self.wander(1);
            self.gains.cells[cell] = self.gains_at(cell);
        }
    }

    /// Makes the best next move, so many times.
    pub fn wander(&mut self, steps: usize) {
        let width = self.gains.size.width();
        for _ in 0..steps {
            let last = self.gains.last.map_or(usize::MAX, |last| last as usize);
            let (cell, mut best) = (self.gains.blank.index(self.gains.size), i64::MIN);
            for (step, stride) in [width.wrapping_neg(), width, usize::MAX, 1].into_iter().enumerate() {
                if self.grid.shape.room(cell, Move::ALL[step]) > 0 {
                    let gain = self.gain(cell.wrapping_add(stride), step)
                        + i32::from(step == last) * self.prices.turn;
                    // It turns back only in a dead end.
                    best = best
                        .max(i64::from(if step == last ^ 1 { i32::MIN } else { gain }) << 2 | step as i64);
                }
            }
            self.slide(Move::ALL[best as usize & 3]);
        }
    }

    #[inline(always)]
    fn slide(&mut self, step: Move) {
        let (size, next) = (self.gains.size, self.gains.blank.step(step));
        let (to, from) = (self.gains.blank.index(size), next.index(size));
        let (spot, way) = (self.spots[from], self.gains.blank.to(next));
        self.tally.progress += i64::from(spot.progress(step as usize));
        self.tally.steps += 1;
        self.tally.turns += usize::from(self.gains.last != Some(step));
        (self.spots[to].offset, self.spots[to].weight) =
            ([spot.offset[0] + way.y, spot.offset[1] + way.x], spot.weight);
        (self.spots[from].weight, self.spots[from].visits) = (0, spot.visits.saturating_add(1));
        (self.gains.blank, self.gains.last) = (next, Some(step));
        push_move(&mut self.grid.moves, step);
    }
}
