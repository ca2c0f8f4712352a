//! The nodes that a batched search has still to expand, by rank.
//!
//! A node stays where it was made until its children are, and the place that was freed last is taken first. So
//! a node is copied once, to memory that is in the cache.

use std::ops::Index;

/// With more nodes waiting than this, the search goes depth first, so its memory stays bounded.
const MOST_WAITING: usize = 4096;
/// Promise is capped here, and depth-first nodes rank above it by their depth.
const GREATEST_PROMISE: usize = 255;
/// The rank of nodes with no moves left, which are never expanded.
const LEAVES: usize = 0;
const RANKS: usize = 1024;

pub(super) type Place = u32;
const NONE: Place = Place::MAX;

pub(super) struct Waiting<N> {
    nodes: Vec<N>,
    /// Each rank is a list: its first place, and for each place the next.
    firsts: [Place; RANKS],
    next: Vec<Place>,
    free: Vec<Place>,
    /// No rank above this has a node.
    top: usize,
    /// The nodes, leaves aside.
    count: usize,
    is_crowded: bool,
}

impl<N> Index<Place> for Waiting<N> {
    type Output = N;

    #[inline(always)]
    fn index(&self, place: Place) -> &N {
        &self.nodes[place as usize]
    }
}

impl<N: Copy> Waiting<N> {
    pub fn new() -> Self {
        Waiting {
            nodes: Vec::with_capacity(512),
            firsts: [NONE; RANKS],
            next: Vec::with_capacity(512),
            free: Vec::with_capacity(512),
            top: 0,
            count: 0,
            is_crowded: false,
        }
    }

    pub fn clear(&mut self) {
        self.firsts[..=self.top].fill(NONE);
        self.nodes.clear();
        self.next.clear();
        self.free.clear();
        (self.top, self.count, self.is_crowded) = (0, 0, false);
    }

    pub fn is_empty(&self) -> bool {
        self.count == 0 && self.firsts[LEAVES] == NONE
    }

    /// Gives `node` a place and no rank, as a parent has.
    pub fn hold(&mut self, node: N) -> Place {
        self.nodes.push(node);
        self.next.push(NONE);
        self.nodes.len() as Place - 1
    }

    pub fn start(&mut self, root: N, moves_left: usize) {
        let place = self.hold(root);
        self.link(place, moves_left.min(1));
    }

    #[inline(always)]
    fn link(&mut self, place: Place, rank: usize) {
        self.next[place as usize] = std::mem::replace(&mut self.firsts[rank], place);
        self.top = self.top.max(rank);
        self.count += usize::from(rank != LEAVES);
    }

    /// Adds a copy of `parent` for the caller to finish. `spare` is how far its bounds are below the limit.
    #[inline(always)]
    pub fn add(&mut self, parent: Place, depth: usize, moves_left: usize, spare: usize) -> &mut N {
        let place = self.free.pop().unwrap_or_else(|| self.hold(self[parent]));
        let rank =
            if self.is_crowded { GREATEST_PROMISE + depth } else { (depth + spare).min(GREATEST_PROMISE) };
        self.link(place, if moves_left == 0 { LEAVES } else { rank });
        let [parent, node] = self
            .nodes
            .get_disjoint_mut([parent as usize, place as usize])
            .expect("a parent's place is not free");
        *node = *parent;
        node
    }

    /// Lists up to `most` of the highest-ranking nodes in `batch`. They keep their places until they are released.
    pub fn take(&mut self, most: usize, batch: &mut Vec<Place>) {
        batch.clear();
        while batch.len() < most.min(self.count) {
            match self.firsts[self.top] {
                NONE => self.top -= 1,
                place => {
                    batch.push(place);
                    self.firsts[self.top] = self.next[place as usize];
                }
            }
        }
        // Children are made in this order, and the last made is the first taken.
        batch.reverse();
        self.is_crowded = self.count > MOST_WAITING;
        self.count -= batch.len();
    }

    pub fn release(&mut self, batch: &[Place]) {
        self.free.extend(batch);
    }

    /// Removes the node that comes after `before` in its rank, or else first.
    fn remove(&mut self, rank: usize, before: Option<Place>) -> Option<N> {
        let place = Some(before.map_or(self.firsts[rank], |before| self.next[before as usize]))
            .filter(|&place| place != NONE)?;
        let after = self.next[place as usize];
        *before.map_or(&mut self.firsts[rank], |before| &mut self.next[before as usize]) = after;
        self.free.push(place);
        self.count -= usize::from(rank != LEAVES);
        Some(self[place])
    }

    pub fn pop_leaf(&mut self) -> Option<N> {
        self.remove(LEAVES, None)
    }

    /// Removes any one node.
    pub fn pop(&mut self) -> Option<N> {
        (LEAVES..=self.top).find_map(|rank| self.remove(rank, None))
    }

    /// Removes the node of the greatest `size`, unless it is the only one.
    pub fn spare(&mut self, size: impl Fn(&N) -> usize) -> Option<N> {
        let list = |rank: usize| {
            let entries = std::iter::successors(Some((None, self.firsts[rank])), |&(_, place)| {
                Some((Some(place), *self.next.get(place as usize)?))
            });
            entries.take_while(|&(_, place)| place != NONE).map(move |(before, place)| (rank, before, place))
        };
        let (rank, before, _) = (LEAVES + 1..=self.top)
            .flat_map(list)
            .max_by_key(|&(.., place)| size(&self[place]))
            .filter(|_| self.count > 1)?;
        self.remove(rank, before)
    }
}
