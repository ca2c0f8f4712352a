//! Lets equal tiles trade homes as the beam moves them.

use super::layout::Layout;
use super::point::{Area, Point};
use super::position::{Position, Sliding, Summary};
use crate::eval::network::{HOMES, PLACES, View};
use crate::model::Run;

/// How far apart the two tiles may be, across and down.
const RANGE: i16 = 3;

/// A tile that has just moved, and an equal near it.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Trade {
    /// How far the first is behind the blank; 0 if there is no trade.
    behind: u8,
    /// The offset to the second, each part of it in four bits.
    partner: u8,
}

impl Trade {
    /// The trade after `run` that brings its tiles nearest to home, and the `summary` with it made.
    pub fn make_best(layout: &Layout<'_>, position: &mut Position, run: Run, summary: &mut Summary) -> Self {
        let (mut best, mut point) = ((0, Trade::default()), layout.point(position.blank));
        let tile_on = |point: Point| {
            let (cell, home) = (layout.cell(point), position.home(layout, layout.cell(point)));
            (home != layout.nowhere())
                .then(|| (&layout.spots[home], point.plus(layout.way(cell, home).offset)))
        };
        for behind in 1..=run.count {
            point = point.step(run.step.opposite());
            let Some((spot, home)) = tile_on(point).filter(|&(_, home)| home != point) else { continue };
            for place in Area::spanning(point, point)
                .widened(RANGE, layout.size)
                .points()
                .filter(|&place| layout.zone().contains(place))
            {
                let Some((_, other)) = tile_on(place).filter(|(other, _)| other.kind == spot.kind) else {
                    continue;
                };
                let cost = |here, there| point.squared_distance(here) + place.squared_distance(there);
                let Point { x, y } = point.to(place);
                if cost(home, other) - cost(other, home) > best.0 {
                    let partner = ((x + RANGE) << 4 | (y + RANGE)) as u8;
                    best = (cost(home, other) - cost(other, home), Trade { behind, partner });
                }
            }
        }
        if let Some(cells) = best.1.cells(layout, position.blank, run) {
            summary.estimate -= estimate_around(layout, position, cells) + i32::from(summary.reach);
            let mut sliding = position.sliding(layout);
            sliding.trade(cells);
            sliding.end(Some(run.step));
            summary.reach = position.reach(layout) as i16;
            summary.estimate += estimate_around(layout, position, cells) + i32::from(summary.reach);
        }
        best.1
    }

    /// Makes this trade on a board that `run` has just led to, or takes it back.
    #[inline(always)]
    pub fn toggle(self, layout: &Layout<'_>, sliding: &mut Sliding<'_>, run: Run) {
        if let Some(cells) = self.cells(layout, sliding.blank, run) {
            sliding.trade(cells);
        }
    }

    #[inline(always)]
    fn cells(self, layout: &Layout<'_>, blank: usize, run: Run) -> Option<[usize; 2]> {
        (self.behind > 0).then(|| {
            let first =
                blank.wrapping_add_signed(-isize::from(self.behind) * layout.strides[run.step as usize]);
            let part = |bits: u8| i32::from(bits) - i32::from(RANGE);
            [first, layout.beside(first, [part(self.partner >> 4), part(self.partner & 15)])]
        })
    }
}

/// The terms of the estimate that hold the tile on either cell, but for the window round the blank.
fn estimate_around(layout: &Layout<'_>, position: &Position, cells: [usize; 2]) -> i32 {
    let outputs = |view: &'static View, cells: [usize; 2]| {
        let holding = |cell| view.cells.iter().map(move |&[x, y]| layout.beside(cell, [-x, -y]));
        let others = holding(cells[1]).filter(|&window| holding(cells[0]).all(|seen| seen != window));
        holding(cells[0]).chain(others).map(|window| position.output(layout, view, window)).sum::<i32>()
    };
    let homes = cells.map(|cell| position.home(layout, cell));
    outputs(&PLACES, cells)
        + outputs(&HOMES, homes)
        + layout.cost(cells[0], homes[0])
        + layout.cost(cells[1], homes[1])
}
