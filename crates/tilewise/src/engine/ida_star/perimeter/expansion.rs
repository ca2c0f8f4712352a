//! The nodes of a search with a puzzle's own patterns, from either end.

use std::sync::Mutex;

use super::filter::{self, Filter};
use crate::engine::ida_star::batch::{BatchWorker, Expander};
use crate::engine::ida_star::waiting::{Place, Waiting};
use crate::engine::ida_star::worker::{HeuristicState, Worker};
use crate::heuristic::MovePruning;
use crate::heuristic::own_patterns::{GOAL, OwnPatterns, START};
use crate::heuristic::pattern_database::two_way::{Bank, Lie, arrangement, follow};
use crate::index::open_cells::{MOST_CELLS, NO_CELL, Zone};
use crate::model::{Metric, Move};
use crate::search::{cpu, lock};

const PATH_WORDS: usize = 7;
/// Keys are added so many at a time, so that threads seldom wait for the filter.
const KEYS_AT_ONCE: usize = 2048;

/// What a search does with the perimeter.
#[derive(Clone, Copy)]
pub(super) enum Role<'a> {
    /// From the goal: adds every board within the radius.
    Fills(&'a Mutex<Filter>),
    /// From the start: drops a board that would have to be in it, and is not.
    Probes(&'a [u64]),
}

#[derive(Clone, Copy)]
pub(super) struct Search<'a> {
    pub own: &'a OwnPatterns,
    pub metric: Metric,
    pub pruning: MovePruning<'a>,
    pub role: Role<'a>,
    pub radius: usize,
}

/// The bits of a move in a path: a direction, and in the multi-tile metric the length of the run.
fn move_bits(metric: Metric) -> usize {
    if metric == Metric::SingleTile { 2 } else { 8 }
}

pub(super) fn longest_path(metric: Metric) -> usize {
    PATH_WORDS * 64 / move_bits(metric)
}

impl HeuristicState for Search<'_> {
    fn lower_bound(&self) -> usize {
        self.own.distance
    }

    fn is_backward(&self) -> bool {
        matches!(self.role, Role::Fills(_))
    }

    fn longest_path(&self) -> usize {
        longest_path(self.metric)
    }

    fn worker(&self, every_path: bool) -> Box<dyn Worker + '_> {
        let pruning = match self.metric {
            Metric::SingleTile if every_path => MovePruning::NO_REVERSAL,
            Metric::SingleTile => self.pruning,
            Metric::MultiTile => MovePruning::BY_TURNS,
        };
        Box::new(BatchWorker::new(Expansion::new(Search { pruning, ..*self })))
    }
}

#[derive(Clone, Copy)]
#[repr(align(64))]
pub(super) struct Node {
    /// The tile in each cell but the blank's, and the cell of each tile.
    tiles: [u8; MOST_CELLS],
    cells: [u8; MOST_CELLS],
    path: [u64; PATH_WORDS],
    /// A [`Bearing`](crate::heuristic::pattern_database::two_way::Bearing) for each pattern.
    bearings: [u8; 16],
    hash: u64,
    pruning: u32,
    /// Twice the depth, plus the bound towards the far end, less that towards the near one.
    priority: u16,
    bound: u8,
    blank: u8,
    depth: u8,
    moves_left: u8,
}

/// How a tile's pattern is looked up.
#[derive(Clone, Copy)]
struct Lookup<'a> {
    bank: &'a Bank,
    first: u8,
    count: u8,
    pattern: u8,
    place: u8,
}

/// A node in the making.
#[derive(Clone, Copy)]
struct Child<'a> {
    parent: Place,
    pruning: u32,
    hash: u64,
    /// The first zone of its pattern's set, then its entry, then its word of the filter: each is fetched ahead.
    zone: Option<&'a Zone>,
    entry: &'a u8,
    order: u16,
    step: u8,
    run: u8,
    blank: u8,
    tile: u8,
}

struct Expansion<'a> {
    search: Search<'a>,
    lookups: [Option<Lookup<'a>>; 64],
    /// What each tile adds to the hash in each cell. Equal tiles add the same.
    hashes: Vec<[u64; 64]>,
    /// The priority from which a node is looked for in the perimeter, or is too far out to be added.
    limit: u16,
    children: Vec<Child<'a>>,
    keys: Vec<u64>,
}

/// The finisher of SplitMix64.
fn mixed(seed: u64) -> u64 {
    let seed = (seed ^ seed >> 30).wrapping_mul(0xbf58_476d_1ce4_e5b9);
    let seed = (seed ^ seed >> 27).wrapping_mul(0x94d0_49bb_1331_11eb);
    seed ^ seed >> 31
}

/// A board at a distance from the goal.
#[inline(always)]
fn key(hash: u64, distance: u8) -> u64 {
    hash.wrapping_add(u64::from(distance).wrapping_mul(0x9e37_79b9_7f4a_7c15))
}

impl<'a> Expansion<'a> {
    fn new(search: Search<'a>) -> Self {
        let mut lookups = [None; 64];
        for (pattern, (tiles, bank, place)) in (0..).zip(&search.own.patterns) {
            let (bank, first, count) = (&search.own.banks[*bank], tiles.start as u8, tiles.len() as u8);
            lookups[tiles.clone()].fill(Some(Lookup { bank, first, count, pattern, place: *place as u8 }));
        }
        let of_kind = |&kind: &u32| std::array::from_fn(|cell| mixed(u64::from(kind) << 6 | cell as u64));
        let hashes = search.own.kinds.iter().map(of_kind).collect();
        Expansion { search, lookups, hashes, limit: 0, children: Vec::new(), keys: Vec::new() }
    }

    fn root(&self, length: usize) -> Node {
        let (own, end) = (self.search.own, if self.search.is_backward() { GOAL } else { START });
        let (distance, blank) = (own.distance as u8, own.blanks[end]);
        let mut root = Node {
            tiles: [0; _],
            cells: [0; _],
            path: [0; _],
            bearings: [0; _],
            hash: 0,
            pruning: 0,
            priority: distance.into(),
            bound: distance,
            blank,
            depth: 0,
            moves_left: length as u8,
        };
        for (tile, &cell) in own.cells[end].iter().enumerate() {
            (root.tiles[usize::from(cell)], root.cells[tile]) = (tile as u8, cell);
            root.hash ^= self.hashes[tile][usize::from(cell)];
        }
        for (bearing, (tiles, bank, place)) in root.bearings.iter_mut().zip(&own.patterns) {
            *bearing = own.banks[*bank].bearing(
                &own.open,
                Lie { cells: &own.cells[end][tiles.clone()], blank },
                *place,
            );
        }
        root
    }

    /// Lists the moves of `node`, and starts fetching their zones.
    #[inline(always)]
    fn list_children(&mut self, parent: Place, node: &Node) {
        let next = &self.search.own.open.next;
        for (step, pruning) in self.search.pruning.next(node.pruning).into_iter().enumerate() {
            let (mut to, mut hash, mut run) = (usize::from(node.blank), node.hash, 0);
            while pruning != MovePruning::REFUSED && next[to % 64][step] != NO_CELL {
                let blank = next[to % 64][step];
                let tile = node.tiles[usize::from(blank)];
                let hashes = &self.hashes[usize::from(tile)];
                hash ^= hashes[to % 64] ^ hashes[usize::from(blank % 64)];
                let (mut zone, mut order) = (None, 0);
                if let Some(Lookup { bank, first, count, .. }) = self.lookups[usize::from(tile % 64)] {
                    let cells = node.cells[usize::from(first)..][..usize::from(count)].iter();
                    let occupied;
                    (occupied, order) =
                        arrangement(cells.map(|&cell| if cell == blank { node.blank } else { cell }));
                    zone = Some(bank.zones.first(occupied)).inspect(|zone| cpu::prefetch(*zone));
                }
                self.children.push(Child {
                    parent,
                    pruning,
                    hash,
                    zone,
                    entry: &0,
                    order,
                    step: step as u8,
                    run,
                    blank,
                    tile,
                });
                if self.search.metric == Metric::SingleTile {
                    break;
                }
                (to, run) = (blank.into(), run + 1);
            }
        }
    }

    #[inline(always)]
    fn fetch_entries(&mut self, nodes: &Waiting<Node>) {
        for child in &mut self.children {
            if let Some((zone, lookup)) = child.zone.zip(self.lookups[usize::from(child.tile % 64)]) {
                child.entry = lookup.bank.entry(zone, child.blank, child.order, lookup.place.into());
            }
            if let Role::Probes(words) = self.search.role {
                cpu::prefetch(filter::word_of(words, key(child.hash, nodes[child.parent].moves_left - 1)));
            }
        }
    }

    /// Adds the listed children that the bounds and the perimeter allow.
    #[inline(always)]
    fn add_children(&mut self, nodes: &mut Waiting<Node>) {
        let (bits, far) =
            (move_bits(self.search.metric), if self.search.is_backward() { START } else { GOAL });
        for child in &self.children {
            let parent = &nodes[child.parent];
            let (depth, moves_left) = (parent.depth + 1, parent.moves_left - 1);
            let (mut priority, mut bound, mut turned) = (parent.priority + 2, parent.bound, None);
            if let Some(Lookup { pattern, place, .. }) = self.lookups[usize::from(child.tile % 64)] {
                let (bearing, towards) =
                    follow(parent.bearings[usize::from(pattern % 16)], *child.entry, place.into());
                let [nearer_far, nearer_near] = [towards >> far & 1, towards >> (far ^ 1) & 1];
                priority = priority + 2 * u16::from(nearer_near) - 2 * u16::from(nearer_far);
                (bound, turned) = (bound + 1 - 2 * nearer_far, Some((pattern, bearing)));
            }
            let is_dropped = match self.search.role {
                Role::Fills(_) => priority >= self.limit,
                Role::Probes(words) => {
                    let key = key(child.hash, moves_left);
                    (priority >= self.limit) & (filter::bits(key) & !filter::word_of(words, key) != 0)
                }
            };
            if is_dropped | (bound > moves_left) {
                continue;
            }
            if self.search.is_backward() {
                self.keys.push(key(child.hash, depth));
            }
            self.search.pruning.prefetch(child.pruning);
            let node = nodes.add(child.parent, depth.into(), moves_left.into(), (moves_left - bound).into());
            for _ in 0..=child.run {
                let from =
                    self.search.own.open.next[usize::from(node.blank % 64)][usize::from(child.step % 4)];
                let tile = node.tiles[usize::from(from)];
                (node.tiles[usize::from(node.blank)], node.cells[usize::from(tile)]) = (tile, node.blank);
                node.blank = from;
            }
            turned.inspect(|&(pattern, bearing)| node.bearings[usize::from(pattern % 16)] = bearing);
            let at = usize::from(depth - 1) * bits;
            node.path[at / 64] |= u64::from(child.step | child.run << 2) << (at % 64);
            (node.hash, node.pruning, node.priority) = (child.hash, child.pruning, priority);
            (node.bound, node.depth, node.moves_left) = (bound, depth, moves_left);
        }
        self.children.clear();
    }

    fn hand_in_keys(&mut self) {
        if let Role::Fills(filter) = self.search.role {
            lock(filter).add(&self.keys);
        }
        self.keys.clear();
    }
}

impl Expander for Expansion<'_> {
    type Node = Node;

    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Node> {
        let Search { radius, metric, .. } = self.search;
        self.limit =
            if self.search.is_backward() { radius + 1 } else { (2 * length).saturating_sub(radius) } as u16;
        let mut node = Some(self.root(length)).filter(|root| root.bound <= root.moves_left)?;
        self.keys.extend(self.search.is_backward().then(|| key(node.hash, 0)));
        let mut nodes = Waiting::new();
        for run in prefix.chunk_by(|first, second| metric == Metric::MultiTile && first == second) {
            (node.moves_left > 0).then_some(())?;
            let parent = nodes.hold(node);
            self.list_children(parent, &node);
            self.children
                .retain(|child| (child.step, usize::from(child.run) + 1) == (run[0] as u8, run.len()));
            self.fetch_entries(&nodes);
            self.add_children(&mut nodes);
            node = nodes.pop()?;
        }
        Some(node)
    }

    fn expand(&mut self, parents: &[Place], nodes: &mut Waiting<Node>) -> u64 {
        if self.keys.len() >= KEYS_AT_ONCE {
            self.hand_in_keys();
        }
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                parents.iter().for_each(
                    #[inline(always)]
                    |&parent| self.list_children(parent, &nodes[parent]),
                );
                let count = self.children.len();
                self.fetch_entries(nodes);
                self.add_children(nodes);
                count as u64
            },
        )
    }

    fn moves_left(node: &Node) -> usize {
        node.moves_left.into()
    }

    fn path(&self, node: &Node) -> Vec<Move> {
        let bits = move_bits(self.search.metric);
        let code =
            |index: usize| (node.path[index * bits / 64] >> (index * bits % 64)) as usize & ((1 << bits) - 1);
        (0..node.depth.into())
            .map(code)
            .flat_map(|code| std::iter::repeat_n(Move::ALL[code % 4], 1 + code / 4))
            .collect()
    }
}

impl Drop for Expansion<'_> {
    fn drop(&mut self) {
        self.hand_in_keys();
    }
}
