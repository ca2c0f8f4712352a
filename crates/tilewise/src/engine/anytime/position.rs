//! A board as the beam search holds it: each thread has one, on which it makes moves and takes them back.

use super::grid::Grid;
use super::layout::{BLANK_KEY, Layout};
use super::point::{Area, Point};
use crate::eval::network::{Code, HOLE, HOMES, PLACES, REACH, View, WALL, code_of};
use crate::eval::vectors::Lanes;
use crate::model::{ANY, BLANK, Move};

/// What is known of a board without looking at it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) struct Summary {
    /// Equal tiles hash alike, and spare ones not at all.
    pub hash: u64,
    pub estimate: i32,
    /// The part of that which is from the window round the blank.
    pub reach: i16,
    /// How many wanted cells hold another kind.
    pub wrong: u16,
}

#[derive(Clone)]
pub(super) struct Position {
    /// Of the content of each cell.
    pub codes: Vec<Code>,
    /// Of the tile whose home each cell is.
    pub home_codes: Vec<Code>,
    /// Of the tile on each cell.
    pub homes: Vec<u32>,
    pub blank: usize,
    /// The code of the last move.
    pub heading: Code,
}

const HEADINGS: [Code; 4] = [code_of(0, -1), code_of(0, 1), code_of(-1, 0), code_of(1, 0)];

/// A position amid many moves, in a form that stays in registers. Only [`Sliding::end`] marks the blank.
pub(super) struct Sliding<'a> {
    layout: &'a Layout<'a>,
    way_codes: &'a [Code],
    codes: &'a mut [Code],
    home_codes: &'a mut [Code],
    homes: &'a mut [u32],
    pub blank: usize,
    ends: (&'a mut usize, &'a mut Code),
}

impl Sliding<'_> {
    #[inline(always)]
    pub fn slide(&mut self, step: Move) {
        let next = self.layout.after(self.blank, step);
        self.put(self.blank, self.homes[next]);
        self.blank = next;
    }

    #[inline(always)]
    fn put(&mut self, cell: usize, home: u32) {
        let (cells, home) = (self.homes.len(), home as usize);
        let code = self.way_codes[if home + 1 == cells { 0 } else { cells + home - cell }];
        (self.homes[cell], self.codes[cell], self.home_codes[home]) = (home as u32, code, code);
    }

    /// Has the tiles on two cells trade their homes.
    #[inline(always)]
    pub fn trade(&mut self, [first, second]: [usize; 2]) {
        let homes = [self.homes[first], self.homes[second]];
        self.put(first, homes[1]);
        self.put(second, homes[0]);
    }

    #[inline(always)]
    pub fn end(self, last: Option<Move>) {
        self.codes[self.blank] = HOLE;
        (*self.ends.0, *self.ends.1) =
            (self.blank, last.map_or(code_of(0, 0), |last| HEADINGS[last as usize]));
    }
}

impl Position {
    pub fn new(layout: &Layout<'_>, grid: &Grid) -> Self {
        let (cells, blank) = (layout.spots.len(), layout.cell(grid.blank));
        let mut position = Position {
            codes: vec![WALL; cells],
            home_codes: vec![WALL; cells],
            homes: vec![layout.nowhere() as u32; cells],
            blank,
            heading: HOLE,
        };
        let mut sliding = position.sliding(layout);
        for point in
            Area::whole(layout.size).points().filter(|point| grid.shape.is_open(point.index(grid.size)))
        {
            let (cell, home) = (layout.cell(point), layout.cell(grid.home_of(point)));
            let is_named = cell != blank && layout.spots[home].kind != ANY;
            sliding.put(cell, if is_named { home } else { layout.nowhere() } as u32);
            sliding.home_codes[home] = if cell == blank { HOLE } else { sliding.codes[cell] };
        }
        sliding.end(None);
        position
    }

    #[inline(always)]
    pub fn sliding<'a>(&'a mut self, layout: &'a Layout<'a>) -> Sliding<'a> {
        let cells = self.homes.len();
        Sliding {
            layout,
            way_codes: &layout.way_codes,
            codes: &mut self.codes[..cells],
            home_codes: &mut self.home_codes[..cells],
            homes: &mut self.homes,
            blank: self.blank,
            ends: (&mut self.blank, &mut self.heading),
        }
    }

    /// The home of the content of `cell`; for the blank, that of a spare tile.
    pub fn home(&self, layout: &Layout<'_>, cell: usize) -> usize {
        if cell == self.blank { layout.nowhere() } else { self.homes[cell] as usize }
    }

    pub fn offset(&self, layout: &Layout<'_>, cell: usize) -> Point {
        layout.way(cell, self.home(layout, cell)).offset
    }

    #[inline(always)]
    pub fn codes_for(&self, view: &View) -> &[Code] {
        if view.is_of_homes { &self.home_codes } else { &self.codes }
    }

    /// The rows and codes of one block of the window of `view` at `cell`.
    #[inline(always)]
    pub fn inputs(
        &self,
        layout: &Layout<'_>,
        view: &'static View,
        cell: usize,
        block: usize,
    ) -> impl Iterator<Item = (usize, Code)> + Clone {
        let codes = self.codes_for(view);
        let others = [layout.anchors[usize::from(view.is_of_homes)][cell], self.heading];
        (0..view.inputs).map(move |input| match view.cells.get(input) {
            Some(&offset) => (view.row(input, block), codes[layout.beside(cell, offset)]),
            None => (view.row(input, block), others[input - view.cells.len()]),
        })
    }

    /// The plain way to what a window adds to the estimate.
    pub fn output(&self, layout: &Layout<'_>, view: &'static View, cell: usize) -> i32 {
        let filter = |(row, code): (usize, Code)| &layout.network.filters(code)[row];
        (0..view.blocks).map(|block| Lanes::output(self.inputs(layout, view, cell, block).map(filter))).sum()
    }

    /// The terms of the estimate that each move changes as a whole.
    pub fn reach(&self, layout: &Layout<'_>) -> i32 {
        self.output(layout, &REACH, self.blank) + layout.staircase.estimate(&self.codes, &layout.goal_codes)
    }

    /// The Manhattan distance of the tiles in the zone.
    pub fn distance(&self, layout: &Layout<'_>) -> u64 {
        layout.zone().points().map(|point| self.offset(layout, layout.cell(point)).length() as u64).sum()
    }

    /// Of the zone. Moves keep it up exactly, if that holds the home of each of its tiles.
    pub fn summary(&self, layout: &Layout<'_>) -> Summary {
        let reach = self.reach(layout);
        let mut summary = Summary { estimate: reach, reach: reach as i16, ..Summary::default() };
        for cell in layout.zone().points().map(|point| layout.cell(point)) {
            let (spot, home) = (layout.spots[cell], self.home(layout, cell));
            let (kind, key) = if cell == self.blank {
                (BLANK, BLANK_KEY)
            } else {
                (layout.spots[home].kind, layout.spots[home].kind_key)
            };
            summary.hash = summary.hash.wrapping_add(spot.key.wrapping_mul(key));
            summary.estimate += layout.cost(cell, home);
            summary.wrong += u16::from(spot.is_wanted && spot.kind != kind);
        }
        let windows = windows(layout).map(|(view, cell)| self.output(layout, view, cell));
        Summary { estimate: summary.estimate + windows.sum::<i32>(), ..summary }
    }
}

/// The windows that have a cell in the zone, but for the one round the blank.
pub(super) fn windows(layout: &Layout<'_>) -> impl Iterator<Item = (&'static View, usize)> {
    let ring = layout.zone().with_ring();
    let places = ring.points().map(|point| (&PLACES, layout.cell(point)));
    places.chain(Area { max: layout.zone().max, ..ring }.points().map(|point| (&HOMES, layout.cell(point))))
}
