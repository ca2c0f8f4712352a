//! Expands a batch of nodes: one lookup after another rules children out, and only the rest become nodes.

use super::children::{Children, MOST_ALONG_AXIS};
use super::slack::Slack;
use super::state::{Additive, Node};
use crate::engine::ida_star::batch::Expander;
use crate::engine::ida_star::waiting::{Place, Waiting};
use crate::heuristic::MovePruning;
use crate::heuristic::catalogue::SPAN;
use crate::model::Move;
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
    children: Box<Children<'a, LANES, WORDS>>,
}

impl<'a, const CELLS: usize, const HALVES: usize, const SLOTS: usize, const LANES: usize, const WORDS: usize>
    Expansion<'a, CELLS, HALVES, SLOTS, LANES, WORDS>
{
    pub fn new(
        heuristic: &'a Additive<'a, CELLS, HALVES, SLOTS, LANES, WORDS>,
        pruning: MovePruning<'a>,
    ) -> Self {
        Expansion { heuristic, pruning, children: Box::new(Children::NONE) }
    }

    /// Lists the moves that the board and the automaton allow.
    #[inline(always)]
    fn list_children(&mut self, parents: &[Place], nodes: &Waiting<Node<CELLS, SLOTS, WORDS>>) -> usize {
        let (children, mut counts) = (&mut *self.children, [0; 2]);
        for &index in parents {
            let parent = &nodes[index];
            let states = self.pruning.next(parent.state);
            let neighbours = self.heuristic.lookups.neighbours[usize::from(parent.blank) % SPAN];
            for step in 0..4 {
                let (blank, state) = (neighbours[step], states[step]);
                let place = step / 2 * MOST_ALONG_AXIS + counts[step / 2] % MOST_ALONG_AXIS;
                let child = &mut children.all[place];
                (child.parent, child.state, child.step) = (index, state, parent.blank * 4 + step as u8);
                (child.tile, child.blank) = (parent.tiles[usize::from(blank) % CELLS], blank);
                children.slack[place] = parent.slack;
                counts[step / 2] += usize::from((blank != parent.blank) & (state != MovePruning::REFUSED));
            }
        }
        let places: [u8; 2 * MOST_ALONG_AXIS] = std::array::from_fn(|place| place as u8);
        children.alive[..MOST_ALONG_AXIS].copy_from_slice(&places[..MOST_ALONG_AXIS]);
        children.alive[counts[0]..][..MOST_ALONG_AXIS].copy_from_slice(&places[MOST_ALONG_AXIS..]);
        children.count = counts[0] + counts[1];
        children.count
    }

    /// Makes nodes of the listed children that every lookup allows.
    #[inline(always)]
    fn finish(&mut self, nodes: &mut Waiting<Node<CELLS, SLOTS, WORDS>>) {
        let (children, stages) = (&mut *self.children, self.heuristic.lookups.stages.as_chunks::<2>().0);
        for stage in stages.iter().enumerate() {
            children.look_up(nodes, &self.heuristic.slots, stage);
        }
        for &place in &children.alive[..children.count] {
            let (child, slack) = (children.all[usize::from(place)], children.slack[usize::from(place)]);
            let parent = &nodes[child.parent];
            self.pruning.prefetch(child.state);
            let spare = slack.mean_times(SPARE_WORTH);
            let (depth, moves_left) = (usize::from(parent.depth), parent.moves_left - 1);
            let path = parent.path.as_flattened()[depth / 4] | (child.step % 4) << (depth % 4 * 2);
            let node = nodes.add(child.parent, depth + 1, moves_left.into(), spare);
            for (index, stages) in stages.iter().enumerate().take(2) {
                let slots =
                    &stages[usize::from(place) / MOST_ALONG_AXIS].slots[usize::from(child.tile) % SPAN];
                for (&slot, placement) in
                    slots.iter().zip(children.placements[index][usize::from(child.places[index])])
                {
                    node.placements[usize::from(slot) % SLOTS] = placement;
                }
            }
            node.tiles[usize::from(child.step / 4) % CELLS] = child.tile;
            node.tiles[usize::from(child.blank) % CELLS] = self.heuristic.blank_home;
            node.path.as_flattened_mut()[depth / 4] = path;
            (node.slack, node.state, node.blank) = (slack, child.state, child.blank);
            (node.depth, node.moves_left) = (depth as u16 + 1, moves_left);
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
            let Children { all, alive, count, .. } = &mut *self.children;
            let place = alive[..*count].iter().find(|&&place| all[usize::from(place)].step % 4 == step as u8);
            (alive[0], *count) = (*place?, 1);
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
