//! The search with domain abstractions: any goal and either metric, up to 16 cells. One heuristic holds
//! the solutions of one ending.

use std::sync::Arc;

use super::batch::{BatchWorker, Expander};
use super::waiting::{Place, Waiting};
use super::worker::{HeuristicState, Worker};
use crate::heuristic::abstraction::{self, AbstractState, AbstractionTable, Slide};
use crate::heuristic::distances::Entry;
use crate::heuristic::mappings::{Ending, MAPPINGS};
use crate::model::{Axis, Metric, Move, Task};
use crate::search::cpu;
use crate::store::Bytes;

const LONGEST_PATH: usize = 160;
/// The moves to spare, over all mappings, that are worth one of depth in ranking nodes.
const SPARE_IN_DEPTH: usize = 2;

#[derive(Clone, Copy)]
struct Node {
    colours: [AbstractState; MAPPINGS],
    distances: [u8; MAPPINGS],
    /// The blank's cell times two, plus the next move's axis.
    place: u8,
    /// The move that would undo the last, if there is one.
    came_from: u8,
    depth: u8,
    moves_left: u8,
    /// Four bits a move: its index among its place's slides.
    path: [u8; LONGEST_PATH / 2],
}

pub(super) struct Abstractions<'a> {
    metric: Metric,
    mappings: Vec<AbstractionTable<'a>>,
    /// For each place, in the tables' orientation but with the real direction.
    slides: Vec<Vec<Slide>>,
    /// For each parity of the moves left, the start if a solution can have that parity.
    roots: [Option<Node>; 2],
}

impl<'a> Abstractions<'a> {
    pub fn new(task: &Task, ending: &Ending, tables: &[&'a Arc<Bytes>]) -> Self {
        let first = &ending.mappings[0].abstraction;
        let (shape, metric) = (first.shape, first.metric);
        let mappings: Vec<AbstractionTable<'a>> = ending
            .mappings
            .iter()
            .map(|mapping| {
                AbstractionTable::new(&mapping.abstraction, tables[mapping.ranks], tables[mapping.table])
            })
            .collect();
        let real = |step: Move| {
            Move::ALL.into_iter().find(|&real| ending.turn.step(real) == step).expect("a symmetry is onto")
        };
        let slides_of = |place: usize| {
            let slides =
                Slide::all(shape, metric, place / 2, Axis::BOTH[place % 2]).filter(|slide| slide.run > 0);
            slides.map(|slide| slide.named(real(slide.step))).collect()
        };
        let (start, blank) =
            (ending.turn.turn(ending.real, &task.start), ending.turn.cell(ending.real, task.blank()));
        let root = |parity: usize| {
            // Multi-tile solutions end along a row, so those of odd length begin along one.
            let next = Axis::BOTH[parity];
            let place = (2 * blank + next as usize) as u8;
            let mut node = Node {
                colours: [[0; 2]; MAPPINGS],
                distances: [0; MAPPINGS],
                place,
                came_from: u8::MAX,
                depth: 0,
                moves_left: 0,
                path: [0; _],
            };
            for (index, (mapping, table)) in ending.mappings.iter().zip(&mappings).enumerate() {
                node.colours[index] = abstraction::pack(shape, |cell| mapping.colours[start[cell] as usize]);
                node.distances[index] =
                    table.distance(&mapping.abstraction, node.colours[index], blank, next);
            }
            node
        };
        let is_possible = |parity: usize| {
            metric == Metric::MultiTile || (shape.distance(0, blank) + parity) % 2 == first.ending
        };
        let roots = [0, 1].map(|parity| is_possible(parity).then(|| root(parity)));
        Abstractions { metric, slides: (0..2 * shape.cells()).map(slides_of).collect(), mappings, roots }
    }

    /// The moves that a table's distance leaves out.
    fn last_moves(&self) -> u8 {
        u8::from(self.metric == Metric::MultiTile)
    }

    fn bound(&self, node: &Node) -> usize {
        usize::from(node.distances.into_iter().max().unwrap_or(0)) + usize::from(self.last_moves())
    }
}

impl HeuristicState for Abstractions<'_> {
    fn lower_bound(&self) -> usize {
        let lower_bound = self.roots.iter().flatten().map(|root| self.bound(root)).min().unwrap_or(0);
        // A solved board has no last move.
        if lower_bound == 1 { usize::from(1 - self.last_moves()) } else { lower_bound }
    }

    fn longest_path(&self) -> usize {
        LONGEST_PATH
    }

    fn worker(&self, _every_path: bool) -> Box<dyn Worker + '_> {
        Box::new(BatchWorker::new(Expansion { heuristic: self, probes: Vec::new() }))
    }
}

/// A child that is being looked up, before it is worth making a node of.
#[derive(Clone, Copy)]
struct Probe<'a> {
    slide: &'a Slide,
    entry: Entry<'a>,
    parent: Place,
    choice: u8,
    distances: [u8; MAPPINGS],
}

struct Expansion<'a> {
    heuristic: &'a Abstractions<'a>,
    probes: Vec<Probe<'a>>,
}

fn choice_at(node: &Node, depth: u8) -> usize {
    usize::from(node.path[usize::from(depth / 2)] >> (depth % 2 * 4) & 15)
}

fn place_after(place: u8, slide: &Slide) -> u8 {
    2 * slide.to + (place + 1) % 2
}

impl Expansion<'_> {
    #[inline(always)]
    fn list_children(
        &mut self,
        parents: &[Place],
        nodes: &Waiting<Node>,
        is_wanted: impl Fn(&Node, &Slide) -> bool,
    ) {
        self.probes.clear();
        for &parent in parents {
            let node = &nodes[parent];
            let slides = (0..)
                .zip(&self.heuristic.slides[usize::from(node.place)])
                .filter(|(_, slide)| is_wanted(node, slide));
            self.probes.extend(slides.map(|(choice, slide)| Probe {
                slide,
                entry: Entry::NONE,
                parent,
                choice,
                distances: node.distances,
            }));
        }
    }

    /// Makes nodes of the probes that every mapping allows.
    #[inline(always)]
    fn finish(&mut self, nodes: &mut Waiting<Node>) {
        let last_moves = self.heuristic.last_moves();
        for (index, &mapping) in self.heuristic.mappings.iter().enumerate().take(MAPPINGS) {
            for probe in &mut self.probes {
                let colours = probe.slide.apply(nodes[probe.parent].colours[index]);
                probe.entry = mapping.entry(&probe.slide.indexer, colours);
            }
            let (probes, mut kept) = (&mut self.probes[..], 0);
            for next in 0..probes.len() {
                let probe = probes[next];
                let is_farther = probe.entry.is_farther(probe.distances[index]);
                let distance = (probe.distances[index] + 2 * u8::from(is_farther)).wrapping_sub(1);
                // A copy that came after the byte's store would wait for it.
                probes[kept] = probe;
                probes[kept].distances[index] = distance;
                // The tables say nothing about the board after the last multi-tile move.
                let moves_left = nodes[probe.parent].moves_left;
                kept += usize::from((distance < moves_left - last_moves) | (moves_left == last_moves));
            }
            self.probes.truncate(kept);
        }
        for probe in &self.probes {
            let parent = &nodes[probe.parent];
            let distances = &probe.distances[..self.heuristic.mappings.len()];
            let moves_left = parent.moves_left - 1;
            let spare: usize = distances
                .iter()
                .map(|&distance| usize::from(moves_left.saturating_sub(distance + last_moves)))
                .sum();
            let node = nodes.add(
                probe.parent,
                usize::from(parent.depth) + 1,
                moves_left.into(),
                spare / SPARE_IN_DEPTH,
            );
            for colours in &mut node.colours {
                *colours = probe.slide.apply(*colours);
            }
            node.distances = probe.distances;
            node.place = place_after(node.place, probe.slide);
            node.path[usize::from(node.depth / 2)] |= probe.choice << (node.depth % 2 * 4);
            node.came_from = probe.slide.step.opposite() as u8;
            node.depth += 1;
            node.moves_left -= 1;
        }
    }
}

impl Expander for Expansion<'_> {
    type Node = Node;

    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Node> {
        let mut node = Node { moves_left: length as u8, ..self.heuristic.roots[length % 2]? };
        if length > 0 && self.heuristic.bound(&node) > length {
            return None;
        }
        let mut next = Waiting::new();
        for run in self.heuristic.metric.split(prefix) {
            let parent = next.hold(node);
            self.list_children(&[parent], &next, |node, slide| {
                node.moves_left > 0 && slide.step == run[0] && usize::from(slide.run) == run.len()
            });
            self.finish(&mut next);
            node = next.pop()?;
        }
        Some(node)
    }

    fn expand(&mut self, parents: &[Place], nodes: &mut Waiting<Node>) -> u64 {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                self.list_children(parents, nodes, |node, slide| slide.step as u8 != node.came_from);
                let generated = self.probes.len() as u64;
                self.finish(nodes);
                generated
            },
        )
    }

    fn moves_left(node: &Node) -> usize {
        node.moves_left.into()
    }

    fn path(&self, node: &Node) -> Vec<Move> {
        let root =
            self.heuristic.roots[usize::from(node.depth + node.moves_left) % 2].expect("a node has a root");
        let (mut place, mut moves) = (root.place, Vec::new());
        for depth in 0..node.depth {
            let slide = &self.heuristic.slides[usize::from(place)][choice_at(node, depth)];
            moves.extend(std::iter::repeat_n(slide.step, slide.run.into()));
            place = place_after(place, slide);
        }
        moves
    }
}
