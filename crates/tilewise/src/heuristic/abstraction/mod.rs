//! A domain abstraction: exact distances once the tiles are mapped to a few colours, a bound for any goal and
//! metric.
//!
//! An entry is `block * stride + rank`, where `rank` numbers the colours in reading order, the blank left out.
//!
//! - Single-tile moves: the block is the blank's cell.
//! - Multi-tile moves take turns between the axes, and one along a row leaves the reading order as it is. So
//!   an entry stands for all the boards that differ by the next move: its block is the blank's row, or its
//!   column with the colours read by columns. The distance leaves out the last move.
//!
//! One bit an entry needs all goals on one side of the graph, so a table serves one *ending*: the last
//! multi-tile move is along a row, or the blank ends on one colour of the chessboard.

mod building;

pub(super) use self::building::build;
use super::distances::{self, Distances, Entry};
use crate::index::sequences::{BOTH_PLANES, Colours, Ranks, Sequence, code, planes, sequences};
use crate::model::{Axis, Metric, Move, Rectangle, Shape};

/// The largest table.
pub(super) const MOST_BYTES: u64 = 1_000_000_000;
pub(crate) const MOST_CELLS: usize = 16;

/// What a goal asks of one cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum AbstractCell {
    Colour(u8),
    Blank,
    Any,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Abstraction {
    pub shape: Rectangle,
    pub metric: Metric,
    pub counts: Colours,
    pub goal: Vec<AbstractCell>,
    /// With single-tile moves: the parity of the blank's last cell.
    pub ending: usize,
}

impl Abstraction {
    pub fn stride(&self) -> u64 {
        planes(self.counts).map(sequences).iter().product::<u64>().next_multiple_of(64)
    }

    pub fn bytes(&self) -> u64 {
        sides(self.shape, self.metric).iter().sum::<usize>() as u64 * self.stride() / 8
    }

    /// The tiles of each colour that end on wildcards. If the goal asks for more than there are, it wraps.
    pub fn unplaced(&self) -> Colours {
        let named = |colour| self.goal.iter().filter(|&&cell| cell == AbstractCell::Colour(colour)).count();
        std::array::from_fn(|colour| self.counts[colour].wrapping_sub(named(colour as u8) as u8))
    }

    /// The cells where the blank may end.
    pub fn blank_homes(&self) -> impl Iterator<Item = usize> {
        let home =
            if self.goal.contains(&AbstractCell::Blank) { AbstractCell::Blank } else { AbstractCell::Any };
        let suits =
            |cell: usize| self.metric == Metric::MultiTile || self.shape.distance(0, cell) % 2 == self.ending;
        (0..self.goal.len()).filter(move |&cell| self.goal[cell] == home && suits(cell))
    }
}

fn sides(shape: Rectangle, metric: Metric) -> [usize; 2] {
    match metric {
        Metric::SingleTile => [shape.cells().div_ceil(2), shape.cells() / 2],
        Metric::MultiTile => [shape.height(), shape.width()],
    }
}

/// A board's colours, with 0 for the blank: read by columns, then by rows, as [`Axis`] counts.
pub(crate) type AbstractState = [Sequence; 2];

fn position(shape: Rectangle, axis: Axis, cell: usize) -> usize {
    if axis == Axis::Horizontal { cell } else { shape.column(cell) * shape.height() + shape.row(cell) }
}

pub(crate) fn pack(shape: Rectangle, colour_at: impl Fn(usize) -> u8) -> AbstractState {
    Axis::BOTH.map(|axis| {
        (0..shape.cells()).map(|cell| code(colour_at(cell)) << (2 * position(shape, axis, cell))).sum()
    })
}

/// The blank's cell and the next move's axis, in the form that finds a board's entry.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Indexer {
    axis: Axis,
    before_blank: Sequence,
    block: u32,
}

impl Indexer {
    pub fn new(shape: Rectangle, metric: Metric, blank: usize, next: Axis) -> Self {
        let (axis, block) = match (metric, next) {
            (Metric::MultiTile, Axis::Horizontal) => (next, shape.row(blank)),
            (Metric::MultiTile, Axis::Vertical) => (next, shape.height() + shape.column(blank)),
            (Metric::SingleTile, _) => {
                (Axis::Horizontal, shape.distance(0, blank) % 2 * sides(shape, metric)[0] + blank / 2)
            }
        };
        Indexer {
            axis,
            before_blank: ((1 << (2 * position(shape, axis, blank))) - 1) * BOTH_PLANES,
            block: block as u32,
        }
    }

    #[inline(always)]
    fn sequence(&self, colours: AbstractState) -> Sequence {
        let line = colours[self.axis as usize];
        line & self.before_blank | (line & !self.before_blank) >> 2
    }
}

/// One move of the metric, or in the multi-tile metric perhaps none: a run of 0 only changes the axis.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Slide {
    pub step: Move,
    pub run: u8,
    pub to: u8,
    pub indexer: Indexer,
    moved: AbstractState,
    rotation: [u8; 2],
}

impl Slide {
    /// Every slide that a board with this blank and next axis has.
    pub fn all(shape: Rectangle, metric: Metric, blank: usize, next: Axis) -> impl Iterator<Item = Slide> {
        let is_multi = metric == Metric::MultiTile;
        let steps = Move::ALL.into_iter().filter(move |step| !is_multi || step.axis() == next);
        steps.flat_map(move |step| {
            let cells = std::iter::once(blank).chain(shape.ray(blank, step));
            let shortest = usize::from(!is_multi || step as usize % 2 == 1);
            let runs = cells.enumerate().take(if is_multi { usize::MAX } else { 2 }).skip(shortest);
            runs.scan([0; 2], move |moved: &mut AbstractState, (run, to)| {
                let at = |axis: Axis, cell: usize| 2 * position(shape, axis, cell) as u8;
                *moved = Axis::BOTH.map(|axis| {
                    moved[axis as usize] | (u64::from(run > 0) * 3 * BOTH_PLANES) << at(axis, to)
                });
                let behind = shape.neighbour(to, step.opposite()).unwrap_or(to);
                let rotation = Axis::BOTH.map(|axis| at(axis, behind).wrapping_sub(at(axis, to)) % 64);
                let indexer = Indexer::new(shape, metric, to, next.other());
                Some(Slide { step, run: run as u8, to: to as u8, indexer, moved: *moved, rotation })
            })
        })
    }

    /// The same slide under another direction's name, for a board that has been turned.
    pub fn named(self, step: Move) -> Slide {
        Slide { step, ..self }
    }

    #[inline(always)]
    pub fn apply(&self, colours: AbstractState) -> AbstractState {
        // Not `map`, which a build for size leaves as a call.
        let along = |axis: usize| {
            let moved = colours[axis] & self.moved[axis];
            (colours[axis] ^ moved) | moved.rotate_left(self.rotation[axis].into())
        };
        [along(0), along(1)]
    }
}

/// A built table of an abstraction.
#[derive(Clone, Copy)]
pub(crate) struct AbstractionTable<'a> {
    ranks: Ranks<'a>,
    stride: u64,
    distances: Distances<'a>,
}

impl<'a> AbstractionTable<'a> {
    pub fn new(abstraction: &Abstraction, ranks: &'a [u8], table: &'a [u8]) -> Self {
        AbstractionTable {
            ranks: Ranks::new(abstraction.counts, ranks),
            stride: abstraction.stride(),
            distances: Distances(table),
        }
    }

    #[inline(always)]
    pub fn entry(&self, indexer: &Indexer, colours: AbstractState) -> Entry<'a> {
        self.distances.entry(
            u64::from(indexer.block) * self.stride + u64::from(self.ranks.rank(indexer.sequence(colours))),
        )
    }

    /// Looks a board up afresh.
    pub fn distance(
        &self,
        abstraction: &Abstraction,
        colours: AbstractState,
        blank: usize,
        next: Axis,
    ) -> u8 {
        let Abstraction { shape, metric, .. } = *abstraction;
        let entry = self.entry(&Indexer::new(shape, metric, blank, next), colours);
        let is_odd = match metric {
            Metric::SingleTile => shape.distance(0, blank) % 2 != abstraction.ending,
            Metric::MultiTile => next == Axis::Vertical,
        };
        distances::measure(((colours, blank, next), entry), is_odd, |&(colours, blank, next), nearer| {
            Slide::all(shape, metric, blank, next).find_map(|slide| {
                let colours = slide.apply(colours);
                nearer.holds_for(self.entry(&slide.indexer, colours)).then_some((
                    colours,
                    slide.to.into(),
                    next.other(),
                ))
            })
        })
    }
}
