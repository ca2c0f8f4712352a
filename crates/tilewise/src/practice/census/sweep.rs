//! Breadth-first search of a whole puzzle at three bits a board: seen, in this layer, in the next.
//!
//! The boards with the blank in one cell form a plane of bits. A thread fills one plane of the next layer
//! from the planes of this one, so threads share nothing that is written.

use super::error::CensusError;
use super::tile_set::TileSet;
use crate::index::numbering::{Arrangements, FixedOrders, Numbering, Permutations};
use crate::model::{BLANK, Geometry, Metric, Shape, Tile};
use crate::search::{Budget, pool};

/// The boards at one distance, each with a key. Keys sort by the blank's cell and then by the tiles in
/// dictionary order, on the board turned so that it is no wider than high. Seeded scrambles rest on this order.
pub(crate) struct Layer<'a> {
    pub depth: usize,
    pub count: u64,
    pub is_last: bool,
    planes: &'a [Plane],
    plane_length: u64,
}

impl Layer<'_> {
    pub fn keys(&self) -> impl Iterator<Item = u64> + '_ {
        (0..).zip(self.planes).flat_map(move |(blank, plane)| {
            ones(&plane.words, 0).map(move |number| blank * self.plane_length + number)
        })
    }
}

/// Gives the tiles of the board with a key.
pub(crate) type Decoder = Box<dyn Fn(u64) -> Vec<Tile> + Send + Sync>;

/// How many boards a sweep keeps bits for, unless that is beyond counting.
pub(crate) fn board_count(set: &TileSet) -> Option<u64> {
    let frame = Frame::new(set);
    let cells = frame.cells.len() as u64;
    if set.size().is_line() {
        return Some(cells * cells);
    }
    let orders = Arrangements::count_of(&frame.split(&set.task.start).1)?;
    cells.checked_mul(if set.is_plain() { orders / 2 } else { orders })
}

/// Shows `visit` each layer in turn, from the goal outwards.
pub(crate) fn sweep(
    set: &TileSet,
    metric: Metric,
    budget: Budget<'_>,
    visit: &mut dyn FnMut(&Layer<'_>),
) -> Result<Decoder, CensusError> {
    let frame = Frame::new(set);
    let (blank, order) = frame.split(&set.task.start);
    let too_large = || {
        let halving = if set.is_plain() { 0.5 } else { 1.0 };
        let boards = Arrangements::magnitude(&order) + (frame.cells.len() as f64 * halving).log10();
        CensusError::Memory { log10_needed: boards + (3.0f64 / 8.0).log10(), cap: budget.memory }
    };
    board_count(set).filter(|boards| boards / 8 * 3 <= budget.memory).ok_or_else(too_large)?;
    let search = Search { set, frame: frame.clone(), metric, budget, too_large: &too_large };
    if set.size().is_line() {
        let mut orders = crate::model::sorted(set.goal_boards().map(|tiles| frame.split(&tiles).1).collect());
        orders.dedup();
        return search.run(FixedOrders(orders), visit);
    }
    let all = Arrangements::new(&order).ok_or_else(too_large)?;
    if set.is_plain() && order.len() > 1 {
        let colours = Vec::from_iter(frame.cells.iter().map(|&cell| set.size().distance(0, cell)));
        search.run(Permutations::new(&colours, all, &order, blank), visit)
    } else {
        search.run(all, visit)
    }
}

/// The order in which the open cells are read: by columns if they are shorter, since a move then disturbs fewer tiles.
#[derive(Clone)]
struct Frame {
    shape: Geometry,
    cells: Vec<usize>,
    /// A board to take the walls from.
    solved: Vec<Tile>,
}

impl Frame {
    fn new(set: &TileSet) -> Self {
        let (size, shape) = (set.size(), set.task.shape.clone());
        let by_columns = |index: usize| index % size.height() * size.width() + index / size.height();
        let cells = (0..size.cells())
            .map(|index| if size.width() > size.height() { by_columns(index) } else { index });
        let cells = cells.filter(|&cell| set.open.binary_search(&cell).is_ok()).collect();
        Frame { shape, cells, solved: set.task.start.clone() }
    }

    fn place(&self, cell: usize) -> usize {
        self.cells.iter().take_while(|&&other| other != cell).count()
    }

    fn split(&self, tiles: &[Tile]) -> (usize, Vec<Tile>) {
        let tiles = self.cells.iter().map(|&cell| tiles[cell]);
        (
            tiles.clone().take_while(|&tile| tile != BLANK).count(),
            tiles.filter(|&tile| tile != BLANK).collect(),
        )
    }

    fn join(&self, blank: usize, mut order: Vec<Tile>) -> Vec<Tile> {
        let mut tiles = self.solved.clone();
        order.insert(blank, BLANK);
        self.cells.iter().zip(order).for_each(|(&cell, tile)| tiles[cell] = tile);
        tiles
    }
}

struct Plane {
    words: Vec<u64>,
    count: u64,
}

impl Plane {
    fn new(length: u64) -> Option<Self> {
        let length = usize::try_from(length.div_ceil(64)).ok()?;
        let mut words = vec![];
        words.try_reserve_exact(length).ok()?;
        words.resize(length, 0);
        Some(Plane { words, count: 0 })
    }

    fn insert(&mut self, number: u64) {
        self.words[(number / 64) as usize] |= 1 << (number % 64);
    }

    /// Drops the boards that were seen before and marks the others as seen.
    fn keep_new(&mut self, seen: &mut Plane) {
        self.count = 0;
        for (word, seen) in self.words.iter_mut().zip(&mut seen.words).filter(|(word, _)| **word != 0) {
            *word &= !*seen;
            *seen |= *word;
            self.count += u64::from(word.count_ones());
        }
    }
}

fn ones(words: &[u64], first_word: u64) -> impl Iterator<Item = u64> + '_ {
    (first_word..).zip(words).flat_map(|(index, &word)| {
        let mut rest = word;
        std::iter::from_fn(move || {
            let bit = (rest != 0).then(|| rest.trailing_zeros())?;
            rest &= rest - 1;
            Some(index * 64 + u64::from(bit))
        })
    })
}

struct Search<'a> {
    set: &'a TileSet,
    frame: Frame,
    metric: Metric,
    budget: Budget<'a>,
    too_large: &'a (dyn Fn() -> CensusError + Sync),
}

/// The words of a plane between two looks at the clock.
const STRETCH: usize = 1024;

impl Search<'_> {
    fn run(
        &self,
        numbering: impl Numbering + Send + 'static,
        visit: &mut dyn FnMut(&Layer<'_>),
    ) -> Result<Decoder, CensusError> {
        let (frame, plane_length) = (self.frame.clone(), numbering.count());
        let planes = || {
            let planes: Option<Vec<_>> = (0..frame.cells.len()).map(|_| Plane::new(plane_length)).collect();
            planes.ok_or_else(self.too_large)
        };
        let (mut seen, mut layer, mut next) = (planes()?, planes()?, planes()?);
        for (blank, order) in self.set.goal_boards().map(|tiles| frame.split(&tiles)) {
            layer[blank].insert(numbering.number(&order));
            layer[blank].keep_new(&mut seen[blank]);
        }
        let threads = if plane_length < 100_000 { 1 } else { self.budget.threads.min(frame.cells.len()) };
        for depth in 0.. {
            pool::for_each(threads, next.iter_mut().zip(&mut seen).enumerate(), |(blank, (next, seen))| {
                self.fill(&numbering, &layer, blank, next, seen)
            });
            if self.budget.is_spent() {
                return Err(CensusError::Stopped);
            }
            let is_last = next.iter().all(|plane| plane.count == 0);
            let count = layer.iter().map(|plane| plane.count).sum();
            visit(&Layer { depth, count, is_last, planes: &layer, plane_length });
            if is_last {
                break;
            }
            std::mem::swap(&mut layer, &mut next);
        }
        Ok(Box::new(move |key| {
            let blank = (key / plane_length) as usize;
            frame.join(blank, numbering.order(blank, key % plane_length))
        }))
    }

    /// Makes `next` the new boards that have the blank in cell `to` and are one move from `layer`.
    fn fill(
        &self,
        numbering: &impl Numbering,
        layer: &[Plane],
        to: usize,
        next: &mut Plane,
        seen: &mut Plane,
    ) {
        if std::mem::take(&mut next.count) > 0 {
            next.words.fill(0);
        }
        let (frame, mut is_reached) = (&self.frame, false);
        for (run, cell) in frame.shape.moves(frame.cells[to], self.metric, None) {
            let from = frame.place(cell);
            if layer[from].count == 0 {
                continue;
            }
            is_reached = true;
            if from.abs_diff(to) == usize::from(run.count) {
                next.words.iter_mut().zip(&layer[from].words).for_each(|(next, word)| *next |= word);
                continue;
            }
            let passed = frame.shape.ray(cell, run.step.opposite()).take(run.count.into());
            let places = Vec::from_iter([cell].into_iter().chain(passed).map(|cell| frame.place(cell)));
            let mut moved = numbering.along_column(&places);
            let stretches = (0..).step_by(STRETCH).zip(layer[from].words.chunks(STRETCH));
            for (first_word, words) in stretches.take_while(|_| !self.budget.is_spent()) {
                ones(words, first_word).for_each(|number| next.insert(moved(number)));
            }
        }
        if is_reached {
            next.keep_new(seen);
        }
    }
}
