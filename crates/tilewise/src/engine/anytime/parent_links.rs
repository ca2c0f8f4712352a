//! How each board of a beam was reached, which is all that is stored of it. Neighbours in a layer are mostly close
//! kin, so a cursor gets from one to the next in a few moves, whatever the size of the board.

use super::layout::Layout;
use super::position::{Position, Sliding};
use super::trading::Trade;
use crate::model::{Move, Run};

/// A board's parent in the layer before, and the move from it.
#[derive(Clone, Copy, Debug)]
pub(super) struct Link {
    pub parent: u32,
    pub run: Run,
    pub trade: Trade,
}

impl Link {
    #[inline(always)]
    pub fn new(parent: usize, run: Run) -> Self {
        Link { parent: parent as u32, run, trade: Trade::default() }
    }

    #[inline(always)]
    pub fn play(self, layout: &Layout<'_>, sliding: &mut Sliding<'_>) {
        sliding.slide(self.run.step);
        for _ in 1..self.run.count {
            sliding.slide(self.run.step);
        }
        self.trade.toggle(layout, sliding, self.run);
    }

    #[inline(always)]
    pub fn take_back(self, layout: &Layout<'_>, sliding: &mut Sliding<'_>) {
        self.trade.toggle(layout, sliding, self.run);
        Link::new(0, self.run.reversed()).play(layout, sliding);
    }
}

/// The way to some board: the first `shared` links of the trunk, then the `rest`.
#[derive(Default)]
pub(super) struct Path {
    shared: usize,
    rest: Vec<Link>,
}

#[derive(Default)]
pub(super) struct ParentLinks {
    /// What all living boards begin with. It only grows.
    trunk: Vec<Link>,
    pub layers: Vec<Vec<Link>>,
    /// Each one gives the boards new indices.
    prunings: usize,
}

impl ParentLinks {
    /// Most lines die out within a few layers, so pruning this often keeps little more than these.
    pub const LAYERS_BETWEEN_PRUNINGS: usize = 12;

    /// Forgets the boards that have no descendant in the last layer.
    pub fn prune(&mut self) {
        self.prunings += 1;
        let mut new_index = Vec::new();
        for depth in (1..self.layers.len()).rev() {
            let [parents, children] = &mut self.layers[depth - 1..=depth] else { unreachable!() };
            new_index.clear();
            new_index.resize(parents.len(), 0u32);
            children.iter().for_each(|link| new_index[link.parent as usize] = 1);
            let mut kept = 0;
            for (index, slot) in new_index.iter_mut().enumerate() {
                parents[kept] = parents[index];
                kept += std::mem::replace(slot, kept as u32) as usize;
            }
            parents.truncate(kept);
            parents.shrink_to_fit();
            children.iter_mut().for_each(|link| link.parent = new_index[link.parent as usize]);
        }
        // The last layer stays, for its trades are still to be chosen.
        let shared =
            self.layers.iter().take_while(|layer| layer.len() == 1).count().min(self.layers.len() - 1);
        self.trunk.extend(self.layers.drain(..shared).map(|layer| layer[0]));
    }

    /// The way to a child of a board in the last layer.
    pub fn path(&self, mut link: Link) -> Path {
        let mut rest = Vec::with_capacity(self.layers.len() + 1);
        rest.push(link);
        for layer in self.layers.iter().rev() {
            link = layer[link.parent as usize];
            rest.push(link);
        }
        rest.reverse();
        Path { shared: self.trunk.len(), rest }
    }

    pub fn along(&self, path: &Path) -> Vec<Link> {
        [&self.trunk[..path.shared], &path.rest].concat()
    }
}

pub(super) fn moves_of(links: &[Link]) -> Vec<Move> {
    links.iter().flat_map(|link| link.run.steps()).collect()
}

/// A position that goes from one board of the tree to another.
pub(super) struct Cursor {
    pub position: Position,
    /// How much of the trunk has been played, and after how many prunings.
    shared: usize,
    prunings: usize,
    /// The boards from there on, by their indices in their layers.
    path: Vec<(u32, Link)>,
}

impl Cursor {
    pub fn new(start: Position) -> Self {
        Cursor { position: start, shared: 0, prunings: 0, path: Vec::new() }
    }

    /// Goes to the board with `index` in the last of so many `layers`.
    #[inline(always)]
    pub fn go_to(&mut self, layout: &Layout<'_>, links: &ParentLinks, layers: usize, mut index: u32) {
        if self.prunings != links.prunings || self.path.len() != layers {
            self.fit(layout, links, layers);
        }
        let (mut sliding, path) = (self.position.sliding(layout), &mut self.path[..]);
        let mut shared = layers;
        for (board, layer) in path.iter_mut().zip(&links.layers).rev() {
            if board.0 == index {
                break;
            } else if board.0 != u32::MAX {
                board.1.take_back(layout, &mut sliding);
            }
            *board = (index, layer[index as usize]);
            (index, shared) = (board.1.parent, shared - 1);
        }
        for (_, link) in &path[shared..] {
            link.play(layout, &mut sliding);
        }
        sliding.end(path.last().map(|(_, link)| link.run.step));
    }

    /// Notes a trade that has been made since the last move.
    pub fn note(&mut self, trade: Trade) {
        self.path.last_mut().into_iter().for_each(|(_, link)| link.trade = trade);
    }

    /// Takes back what no longer fits, and fills the path up to so many `layers` with boards that are not played.
    #[inline(never)]
    fn fit(&mut self, layout: &Layout<'_>, links: &ParentLinks, layers: usize) {
        let kept = if self.prunings == links.prunings { layers.min(self.path.len()) } else { 0 };
        let mut sliding = self.position.sliding(layout);
        self.path.drain(kept..).rev().for_each(|(_, link)| link.take_back(layout, &mut sliding));
        links.trunk[self.shared..].iter().for_each(|link| link.play(layout, &mut sliding));
        sliding.end(None);
        (self.shared, self.prunings) = (links.trunk.len(), links.prunings);
        self.path.resize(layers, (u32::MAX, Link::new(0, Run { step: Move::Up, count: 0 })));
    }
}
