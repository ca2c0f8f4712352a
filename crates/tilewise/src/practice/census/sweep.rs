//! Breadth-first search of a whole puzzle at three bits a board: seen, in this layer, in the next.
//!
//! The boards with the blank in one cell form a plane of bits. A thread fills one plane of the next layer
//! from the planes of this one, so threads share nothing that is written.

use super::error::CensusError;
use super::tile_set::TileSet;
use crate::index::numbering::{Arrangements, FixedOrders, Numbering, Permutations};
use crate::model::{BLANK, Metric, Rectangle, Shape, Symmetry, Tile};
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
    let cells = set.size().cells() as u64;
    if set.size().is_line() {
        return Some(cells * cells);
    }
    let orders = Arrangements::count_of(&without_blank(&set.task.start))?;
    cells.checked_mul(if set.is_plain() { orders / 2 } else { orders })
}

/// Shows `visit` each layer in turn, from the goal outwards.
pub(crate) fn sweep(
    set: &TileSet,
    metric: Metric,
    budget: Budget<'_>,
    visit: &mut dyn FnMut(&Layer<'_>),
) -> Result<Decoder, CensusError> {
    let frame = Frame::new(set.task.shape);
    let (blank, order) = frame.split(&set.task.start);
    let too_large = || {
        let halving = if set.is_plain() { 0.5 } else { 1.0 };
        let boards = Arrangements::magnitude(&order) + (set.size().cells() as f64 * halving).log10();
        CensusError::Memory { log10_needed: boards + (3.0f64 / 8.0).log10(), cap: budget.memory }
    };
    board_count(set).filter(|boards| boards / 8 * 3 <= budget.memory).ok_or_else(too_large)?;
    let search = Search { set, frame, metric, budget, too_large: &too_large };
    if set.size().is_line() {
        let mut orders = crate::model::sorted(set.goal_boards().map(|tiles| without_blank(&tiles)).collect());
        orders.dedup();
        return search.run(FixedOrders(orders), visit);
    }
    let all = Arrangements::new(frame.shape.width(), &order).ok_or_else(too_large)?;
    if set.is_plain() {
        search.run(Permutations::new(frame.shape, all, &order, blank), visit)
    } else {
        search.run(all, visit)
    }
}

fn without_blank(tiles: &[Tile]) -> Vec<Tile> {
    tiles.iter().copied().filter(|&tile| tile != BLANK).collect()
}

/// The board, transposed if that makes its rows shorter: a move along a column then disturbs fewer tiles.
#[derive(Clone, Copy)]
struct Frame {
    shape: Rectangle,
    turn: Symmetry,
}

impl Frame {
    fn new(real: Rectangle) -> Self {
        let is_wide = real.width() > real.height();
        let turn = Symmetry::all().find(|turn| turn.transposes == is_wide).expect("half of them transpose");
        Frame { shape: turn.shape(real), turn }
    }

    fn split(self, tiles: &[Tile]) -> (usize, Vec<Tile>) {
        let tiles = self.turn.turn(self.turn.shape(self.shape), tiles);
        (tiles.iter().take_while(|&&tile| tile != BLANK).count(), without_blank(&tiles))
    }

    fn join(self, blank: usize, mut order: Vec<Tile>) -> Vec<Tile> {
        order.insert(blank, BLANK);
        self.turn.turn(self.shape, &order)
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
        let (frame, plane_length) = (self.frame, numbering.count());
        let planes = || {
            let planes: Option<Vec<_>> = (0..frame.shape.cells()).map(|_| Plane::new(plane_length)).collect();
            planes.ok_or_else(self.too_large)
        };
        let (mut seen, mut layer, mut next) = (planes()?, planes()?, planes()?);
        for (blank, order) in self.set.goal_boards().map(|tiles| frame.split(&tiles)) {
            layer[blank].insert(numbering.number(&order));
            layer[blank].keep_new(&mut seen[blank]);
        }
        let threads = if plane_length < 100_000 { 1 } else { self.budget.threads.min(frame.shape.cells()) };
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
        let shape = self.frame.shape;
        let mut is_reached = false;
        for (_, from) in shape.moves(to, self.metric, None).filter(|&(_, from)| layer[from].count > 0) {
            is_reached = true;
            if shape.row(from) == shape.row(to) {
                next.words.iter_mut().zip(&layer[from].words).for_each(|(next, word)| *next |= word);
                continue;
            }
            let mut moved = numbering.along_column(from, to);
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
