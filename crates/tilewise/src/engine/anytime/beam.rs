//! One layer of a beam search after another: keep the best new boards, and generate their children.

use std::sync::{Mutex, PoisonError};

use super::children::Parent;
use super::layout::Layout;
use super::parent_links::{Cursor, Link, ParentLinks};
use super::position::{Position, Summary};
use super::selection::{Node, Selection};
use super::trading::Trade;
use super::windows::Windows;
use crate::eval::vectors::{self, Vectors, Work};
use crate::model::{Metric, Size};
use crate::search::{Budget, lock};

/// The most boards that a thread takes at a time, between looks at the clock.
const BATCH: usize = 256;

/// The children of one batch of boards.
#[derive(Default)]
#[repr(align(128))]
struct Brood {
    nodes: Vec<Node>,
    /// One for each of the boards, if tiles trade homes.
    trades: Vec<Trade>,
    /// The child with the least estimate, and the same among those that meet the goal.
    leader: Option<Node>,
    goal: Option<Node>,
}

/// Apart from its neighbours in memory, which other threads write.
#[repr(align(128))]
struct Seat(Option<Cursor>);

pub(super) struct Beam<'a> {
    layout: &'a Layout<'a>,
    start: (&'a Position, Summary),
    /// One for each thread.
    seats: Vec<Mutex<Seat>>,
    broods: Vec<Mutex<Brood>>,
    /// How many of them are in use, and how many boards each has.
    batches: (usize, usize),
    pub selection: Selection,
    pub links: ParentLinks,
}

/// What a layer's children come to.
pub(super) struct Litter {
    pub count: usize,
    pub leader: Option<Node>,
    pub goal: Option<Node>,
}

fn better(first: Option<Node>, second: Option<Node>) -> Option<Node> {
    first.into_iter().chain(second).min_by_key(|node| node.summary.estimate)
}

impl<'a> Beam<'a> {
    /// A beam that holds only the start, as its one batch.
    pub fn new(layout: &'a Layout<'a>, start: &'a Position, threads: usize) -> Self {
        Beam {
            layout,
            start: (start, start.summary(layout)),
            seats: (0..threads).map(|_| Mutex::new(Seat(None))).collect(),
            broods: vec![Mutex::default()],
            batches: (1, 1),
            selection: Selection::default(),
            links: ParentLinks::default(),
        }
    }

    /// The widest beam that fits in `memory`.
    pub fn widest(size: Size, metric: Metric, memory: u64) -> usize {
        (memory / Self::bytes_a_board(size, metric)).min(1 << 22) as usize
    }

    /// With room for the lists to grow by doubling.
    pub fn bytes_a_board(size: Size, metric: Metric) -> u64 {
        let children = if metric == Metric::SingleTile { 3 } else { size.width().max(size.height()) };
        let history = (ParentLinks::LAYERS_BETWEEN_PRUNINGS + 16) * size_of::<Link>();
        (2 * (children + 2) * size_of::<Node>() + history + 16 * size_of::<u32>()) as u64
    }

    pub fn width(&self) -> usize {
        self.selection.kept.len().max(1)
    }

    /// Generates the children of one batch, on the thread with this `seat`; none if the budget is spent.
    pub fn expand(&self, seat: usize, batch: usize, budget: Budget<'_>) {
        let (seat, brood) = (&mut lock(&self.seats[seat]).0, &mut *lock(&self.broods[batch]));
        brood.nodes.clear();
        brood.trades.clear();
        (brood.leader, brood.goal) = (None, None);
        if batch + 1 == self.batches.0 || !budget.is_spent() {
            let cursor = seat.get_or_insert_with(|| Cursor::new(self.start.0.clone()));
            let boards = batch * self.batches.1..self.width().min((batch + 1) * self.batches.1);
            vectors::run_fastest(Batch { beam: self, boards, cursor, brood });
            budget.count(brood.nodes.len() as u64);
        }
    }

    fn broods(broods: &mut [Mutex<Brood>]) -> impl Iterator<Item = &Brood> {
        broods.iter_mut().map(|brood| &*brood.get_mut().unwrap_or_else(PoisonError::into_inner))
    }

    /// Takes in the batches, once all are expanded.
    pub fn gather(&mut self) -> Litter {
        let mut litter = Litter { count: 0, leader: None, goal: None };
        for (batch, brood) in Self::broods(&mut self.broods[..self.batches.0]).enumerate() {
            litter.count += brood.nodes.len();
            (litter.leader, litter.goal) =
                (better(litter.leader, brood.leader), better(litter.goal, brood.goal));
            if let Some(layer) = self.links.layers.last_mut() {
                layer[batch * self.batches.1..]
                    .iter_mut()
                    .zip(&brood.trades)
                    .for_each(|(link, &trade)| link.trade = trade);
            }
        }
        litter
    }

    #[cfg(test)]
    pub fn children(&mut self) -> Vec<Node> {
        Self::broods(&mut self.broods[..self.batches.0]).flat_map(|brood| brood.nodes.clone()).collect()
    }

    /// Makes a layer of about `width` of the children, of which `leader` is the best. Returns its batches.
    pub fn advance(&mut self, leader: Node, width: usize) -> usize {
        let broods = Self::broods(&mut self.broods[..self.batches.0]).map(|brood| &brood.nodes[..]);
        self.selection.keep_best(&Vec::from_iter(broods), leader.summary.estimate, width);
        let (kept, threads) = (&self.selection.kept, self.seats.len());
        self.links.layers.push(kept.iter().map(|node| node.link).collect());
        let each = if threads == 1 { BATCH } else { kept.len().div_ceil(4 * threads).clamp(4, BATCH) };
        self.batches = (kept.len().div_ceil(each), each);
        self.broods.resize_with(self.broods.len().max(self.batches.0), Mutex::default);
        self.batches.0
    }

    /// The Manhattan distance of a board that was expanded lately.
    pub fn distance(&self) -> u64 {
        lock(&self.seats[0]).0.as_ref().map_or(self.start.0, |cursor| &cursor.position).distance(self.layout)
    }
}

struct Batch<'a> {
    beam: &'a Beam<'a>,
    boards: std::ops::Range<usize>,
    cursor: &'a mut Cursor,
    brood: &'a mut Brood,
}

impl Work for Batch<'_> {
    #[inline(always)]
    fn run(self, cpu: impl Vectors) {
        let Batch { beam: Beam { layout, start, selection, links, .. }, boards, cursor, brood } = self;
        let mut windows = [Windows::new(cpu); 2];
        for index in boards {
            cursor.go_to(layout, links, links.layers.len(), index as u32);
            let node = selection.kept.get(index);
            let mut summary = node.map_or(start.1, |node| node.summary);
            if let Some(node) = node.filter(|_| layout.trades_homes) {
                let trade = Trade::make_best(layout, &mut cursor.position, node.link.run, &mut summary);
                cursor.note(trade);
                brood.trades.push(trade);
            }
            let last = node.map(|node| node.link.run.step);
            Parent { cpu, layout, position: &mut cursor.position, summary, last }
                .expand(&mut windows, &mut |run, summary| {
                    brood.nodes.push(Node { summary, link: Link::new(index, run) })
                });
        }
        let estimate = |node: &&Node| node.summary.estimate;
        brood.leader = brood.nodes.iter().min_by_key(estimate).copied();
        brood.goal = brood.nodes.iter().filter(|node| node.summary.wrong == 0).min_by_key(estimate).copied();
    }
}
