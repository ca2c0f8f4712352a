//! Expands a batch of nodes: one lookup after another rules children out, and only the rest become nodes.

use super::children::{CACHED_CELLS, Child, Children, MOST_CHILDREN};
use super::slack::Slack;
use super::state::{Additive, Node};
use crate::engine::ida_star::batch::Expander;
use crate::engine::ida_star::waiting::{Place, Waiting};
use crate::heuristic::MovePruning;
use crate::heuristic::catalogue::SPAN;
use crate::model::{Axis, Move};
use crate::search::cpu;

/// The depth that a move to spare in every sum is worth, in ranking nodes.
const SPARE_WORTH: usize = 8;

pub(super) struct Expansion<
    'a,
    const CELLS: usize,
    const HALVES: usize,
    const SLOTS: usize,
    const LANES: usize,
    const WORDS: usize,
> {
    heuristic: &'a Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>,
    pruning: MovePruning<'a>,
    batch: Box<[Children<'a, LANES, WORDS>; 2]>,
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Expansion<'a, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    pub fn new(
        heuristic: &'a Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>,
        pruning: MovePruning<'a>,
    ) -> Self {
        Expansion { heuristic, pruning, batch: Box::new([Children::NONE; 2]) }
    }

    /// Lists the moves that the board and the automaton allow.
    #[inline(always)]
    fn list_children(&mut self, parents: &[Place], nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>) -> usize {
        let mut counts = [0; 2];
        for &index in parents {
            let parent = &nodes[index];
            let states = self.pruning.next(parent.state);
            let neighbours = self.heuristic.catalogue.neighbours[usize::from(parent.blank) % SPAN];
            for step in 0..4 {
                let (blank, state, place) =
                    (neighbours[step], states[step], counts[step / 2] % MOST_CHILDREN);
                let tile = parent.tiles[usize::from(blank) % CELLS];
                let children = &mut self.batch[step / 2];
                children.all[place] =
                    Child { parent: index, step: parent.blank * 4 + step as u8, tile, blank };
                children.slack[place] = parent.slack;
                counts[step / 2] += usize::from((blank != parent.blank) & (state != MovePruning::REFUSED));
            }
        }
        for (children, count) in self.batch.iter_mut().zip(counts) {
            (children.alive, children.count) = (std::array::from_fn(|place| place as u8), count);
        }
        counts[0] + counts[1]
    }

    #[inline(always)]
    fn look_up(&mut self, nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>) {
        let Additive { catalogue, patterns, .. } = self.heuristic;
        let views = &catalogue.views;
        for turn in 0..views.len() {
            // A view in which the tiles pass no others comes first. Its entries lie beside the parent's, so a child
            // that they rule out never waits for memory.
            let views = Axis::BOTH.map(|axis| {
                let index = (turn ^ usize::from(views[0].passing_axis == axis)).min(views.len() - 1);
                (index, &views[index])
            });
            for ((children, view), axis) in self.batch.iter_mut().zip(views).zip(Axis::BOTH) {
                if view.1.passing_axis == axis {
                    children.place::<true, _, _, _>(nodes, patterns, view)
                } else {
                    children.place::<false, _, _, _>(nodes, patterns, view)
                }
            }
            if CELLS > CACHED_CELLS {
                for (children, view) in self.batch.iter_mut().zip(views) {
                    children.find(patterns, view);
                }
            }
            for (children, view) in self.batch.iter_mut().zip(views) {
                children.sift(view);
            }
        }
    }

    /// Makes nodes of the listed children that every lookup allows.
    #[inline(always)]
    fn finish(&mut self, nodes: &mut Waiting<Node<CELLS, SLOTS, WORDS>>) {
        self.look_up(nodes);
        let views = &self.heuristic.catalogue.views;
        for children in self.batch.iter() {
            for &place in &children.alive[..children.count] {
                let place = usize::from(place) % MOST_CHILDREN;
                let (child, slack) = (children.all[place], children.slack[place]);
                let parent = &nodes[child.parent];
                let state = self.pruning.next(parent.state)[usize::from(child.step % 4)];
                self.pruning.prefetch(state);
                let spare = slack.mean_times(SPARE_WORTH);
                let (depth, moves_left) = (usize::from(parent.depth), parent.moves_left - 1);
                let path = parent.path.as_flattened()[depth / 4] | (child.step % 4) << (depth % 4 * 2);
                let node = nodes.add(child.parent, depth + 1, moves_left.into(), spare);
                for (view, placements) in views.iter().zip(&children.placements) {
                    for (&slot, placement) in
                        view.slots[usize::from(child.tile) % SPAN].iter().zip(placements[place])
                    {
                        node.placements[usize::from(slot) % SLOTS] = placement;
                    }
                }
                node.tiles[usize::from(child.step / 4) % CELLS] = child.tile;
                node.tiles[usize::from(child.blank) % CELLS] = self.heuristic.blank_home;
                node.path.as_flattened_mut()[depth / 4] = path;
                (node.slack, node.state, node.blank) = (slack, state, child.blank);
                (node.depth, node.moves_left) = (depth as u16 + 1, moves_left);
            }
        }
    }
}

impl<const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Expander for Expansion<'_, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    type Node = Node<CELLS, SLOTS, WORDS>;

    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Self::Node> {
        let slack = Slack::of(length, &self.heuristic.bounds)?;
        let mut node = Node { moves_left: length as u16, slack, ..self.heuristic.root };
        let mut next = Waiting::new();
        for &step in prefix {
            let parent = next.hold(node);
            self.list_children(&[parent], &next);
            for children in self.batch.iter_mut() {
                let place =
                    children.all[..children.count].iter().position(|child| child.step % 4 == step as u8);
                (children.alive[0], children.count) = (place.unwrap_or(0) as u8, place.iter().len());
            }
            self.finish(&mut next);
            node = next.pop()?;
        }
        Some(node)
    }

    fn expand(&mut self, parents: &[Place], nodes: &mut Waiting<Self::Node>) -> u64 {
        cpu::with_best_instructions(
            #[inline(always)]
            || {
                let count = self.list_children(parents, nodes);
                self.finish(nodes);
                count as u64
            },
        )
    }

    fn moves_left(node: &Self::Node) -> usize {
        node.moves_left.into()
    }

    fn path(&self, node: &Self::Node) -> Vec<Move> {
        let bits = node.path.as_flattened();
        (0..usize::from(node.depth))
            .map(|depth| Move::ALL[usize::from(bits[depth / 4] >> (depth % 4 * 2) & 3)])
            .collect()
    }
}
