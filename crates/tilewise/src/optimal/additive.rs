//! The search with additive pattern databases: single-tile moves, every tile with one home.

use std::sync::Arc;

use super::batch::{BatchExplorer, Expander};
use super::views::{Catalogue, SPAN, View};
use super::{Explorer, Space};
use crate::puzzle::Move;
use crate::tables::Bytes;
use crate::tables::paths::Paths;
use crate::tables::patterns::{Pattern, Placement};

/// The space of a board on which the content of each cell must go to `homes[cell]`.
pub(super) fn space<'a>(
    catalogue: &'a Catalogue,
    tables: &[&'a Arc<Bytes>],
    homes: &[usize],
    blank: usize,
) -> Box<dyn Space + 'a> {
    // Nodes are copied, so they come in a few sizes.
    match (homes.len(), catalogue.slots.len()) {
        (..=16, ..=6) if catalogue.views.len() <= 4 => {
            Box::new(Additive::<16, 6, 4>::new(catalogue, tables, homes, blank))
        }
        (_, ..=16) => Box::new(Additive::<32, 16, 8>::new(catalogue, tables, homes, blank)),
        _ => Box::new(Additive::<32, 32, 8>::new(catalogue, tables, homes, blank)),
    }
}

#[derive(Clone, Copy)]
#[repr(C)]
struct Node<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    /// The home of each cell's content.
    tiles: [u8; CELLS],
    placements: [Placement; SLOTS],
    /// For each view, how many more moves may lead away from the goal.
    slack: [u8; VIEWS],
    /// The automaton's state.
    state: u32,
    depth: u16,
    moves_left: u16,
    blank: u8,
    /// Two bits a move.
    path: [[u8; CELLS]; 3],
}

struct Additive<'a, const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    catalogue: &'a Catalogue,
    patterns: [Pattern<'a>; SLOTS],
    paths: Paths<'a>,
    root: Node<CELLS, SLOTS, VIEWS>,
    /// Each view's bound at the root.
    bounds: Vec<usize>,
}

impl<'a, const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Additive<'a, CELLS, SLOTS, VIEWS> {
    fn new(catalogue: &'a Catalogue, tables: &[&'a Arc<Bytes>], homes: &[usize], blank: usize) -> Self {
        let patterns: [Pattern<'a>; SLOTS] = std::array::from_fn(|index| {
            let slot = catalogue.slots.get(index).unwrap_or(&catalogue.slots[0]);
            Pattern::new(catalogue.size, slot.homes, tables[slot.zones], tables[slot.table])
        });
        let mut root = Node {
            tiles: std::array::from_fn(|cell| homes.get(cell).map_or(0, |&home| home as u8)),
            placements: [Placement::default(); SLOTS],
            slack: [0; VIEWS],
            state: 0,
            depth: 0,
            moves_left: 0,
            blank: blank as u8,
            path: [[0; CELLS]; 3],
        };
        let mut bounds = vec![0; catalogue.views.len()];
        for (index, slot) in catalogue.slots.iter().enumerate() {
            let turned = &catalogue.views[slot.view].cells;
            let mut home_at = [0; CELLS];
            homes.iter().zip(turned).for_each(|(&home, &cell)| home_at[usize::from(cell)] = turned[home]);
            root.placements[index] = patterns[index].place(
                &catalogue.grid,
                slot.homes,
                &home_at[..homes.len()],
                turned[blank].into(),
            );
            bounds[slot.view] += usize::from(root.placements[index].distance);
        }
        Additive { catalogue, patterns, paths: Paths::new(tables[0]), root, bounds }
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Space for Additive<'_, CELLS, SLOTS, VIEWS> {
    fn floor(&self) -> usize {
        self.bounds.iter().copied().max().unwrap_or(0)
    }

    fn reach(&self) -> usize {
        4 * 3 * CELLS
    }

    fn explorer(&self, every_path: bool) -> Box<dyn Explorer + '_> {
        let paths = if every_path { Paths::NO_REVERSAL } else { self.paths };
        Box::new(BatchExplorer::new(Lookups {
            space: self,
            paths,
            children: vec![],
            probes: vec![],
            placements: vec![],
        }))
    }
}

/// A child that is being looked up, before it is worth making a node of.
#[derive(Clone, Copy, Default)]
struct Child {
    state: u32,
    /// The blank's old cell times four, plus the move.
    step: u8,
    tile: u8,
    parent: u8,
    blank: u8,
}

/// One child's lookup in the current view.
#[derive(Clone, Copy, Default)]
struct Probe {
    entry: u64,
    child: u16,
    slot: u8,
    slack: u8,
}

struct Lookups<'a, const CELLS: usize, const SLOTS: usize, const VIEWS: usize> {
    space: &'a Additive<'a, CELLS, SLOTS, VIEWS>,
    paths: Paths<'a>,
    children: Vec<Child>,
    probes: Vec<Probe>,
    /// For each child and view, the moved tile's pattern and the slack.
    placements: Vec<([Placement; VIEWS], [u8; VIEWS])>,
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Lookups<'_, CELLS, SLOTS, VIEWS> {
    /// Lists the moves that the board and the automaton allow, without a branch to mispredict.
    fn list_children(&mut self, parents: &[Node<CELLS, SLOTS, VIEWS>]) -> usize {
        if self.children.len() < 4 * parents.len() {
            self.children.resize(4 * parents.len(), Child::default());
            self.probes.resize(4 * parents.len(), Probe::default());
            self.placements.resize(4 * parents.len(), ([Placement::default(); VIEWS], [0; VIEWS]));
        }
        let mut count = 0;
        for (index, parent) in parents.iter().enumerate() {
            let states = self.paths.next(parent.state);
            let neighbours = &self.space.catalogue.neighbours[usize::from(parent.blank) % SPAN];
            for step in 0..4 {
                let blank = neighbours[step].unwrap_or(0);
                let tile = parent.tiles[usize::from(blank) % CELLS];
                self.children[count] = Child {
                    state: states[step],
                    step: parent.blank * 4 + step as u8,
                    tile,
                    parent: index as u8,
                    blank,
                };
                count += usize::from(neighbours[step].is_some() & (states[step] != Paths::REFUSED));
            }
        }
        self.probes[..count].iter_mut().zip(0..).for_each(|(probe, child)| probe.child = child);
        count
    }

    /// Looks the first `alive` probes up in one view, and keeps those that it allows.
    #[inline(always)]
    fn sift(
        &mut self,
        parents: &[Node<CELLS, SLOTS, VIEWS>],
        index: usize,
        view: &View,
        alive: usize,
    ) -> usize {
        let (patterns, index) = (&self.space.patterns, index % VIEWS);
        let (probes, children, placements) =
            (&mut self.probes[..alive], &self.children[..], &mut self.placements[..]);
        for probe in probes.iter_mut() {
            let child = children[usize::from(probe.child)];
            let parent = &parents[usize::from(child.parent)];
            let step = &view.steps[usize::from(child.step) % (4 * SPAN)];
            let slot = view.slots[usize::from(child.tile) % SPAN];
            let reorder = &view.reorder[usize::from(step.is_backward) % 2][usize::from(child.tile) % SPAN];
            let mut placement = parent.placements[usize::from(slot)];
            placement.occupied ^= step.toggled;
            for &cell in &step.passed[..if CELLS <= 16 { 3 } else { 4 }] {
                let passed = parent.tiles[usize::from(cell) % CELLS];
                placement.order = placement.order.wrapping_add(reorder[usize::from(passed) % SPAN]);
            }
            let pattern = &patterns[usize::from(slot)];
            let entry = pattern.entry(placement.occupied, placement.order, step.blank.into());
            pattern.distances.prefetch(entry);
            placements[usize::from(probe.child)].0[index] = placement;
            *probe = Probe { entry, child: probe.child, slot, slack: parent.slack[index] };
        }
        let mut kept = 0;
        for next in 0..probes.len() {
            let probe = probes[next];
            let (placement, slack) = &mut placements[usize::from(probe.child)];
            let distance = &mut placement[index].distance;
            let is_farther =
                u8::from(patterns[usize::from(probe.slot)].distances.is_farther(probe.entry, *distance));
            *distance = (*distance + 2 * is_farther).wrapping_sub(1);
            slack[index] = probe.slack.wrapping_sub(is_farther);
            probes[kept].child = probe.child;
            kept += usize::from(is_farther <= probe.slack);
        }
        kept
    }

    /// Makes nodes of those of the first `alive` probes that every view allows.
    fn finish(
        &mut self,
        parents: &[Node<CELLS, SLOTS, VIEWS>],
        mut alive: usize,
        nodes: &mut Vec<Node<CELLS, SLOTS, VIEWS>>,
    ) {
        let views = &self.space.catalogue.views;
        for (index, view) in views.iter().enumerate() {
            alive = self.sift(parents, index, view, alive);
        }
        let probes = &self.probes[..alive];
        let first = nodes.len();
        nodes.extend(
            probes.iter().map(|probe| parents[usize::from(self.children[usize::from(probe.child)].parent)]),
        );
        for (node, probe) in nodes[first..].iter_mut().zip(probes) {
            let child = self.children[usize::from(probe.child)];
            let (placements, slack) = &self.placements[usize::from(probe.child)];
            for (view, &placement) in views.iter().zip(placements) {
                node.placements[usize::from(view.slots[usize::from(child.tile) % SPAN])] = placement;
            }
            node.tiles.swap(usize::from(node.blank) % CELLS, usize::from(child.blank) % CELLS);
            node.path.as_flattened_mut()[usize::from(node.depth / 4)] |=
                (child.step % 4) << (node.depth % 4 * 2);
            (node.slack, node.state, node.blank) = (*slack, child.state, child.blank);
            node.depth += 1;
            node.moves_left -= 1;
        }
    }
}

impl<const CELLS: usize, const SLOTS: usize, const VIEWS: usize> Expander
    for Lookups<'_, CELLS, SLOTS, VIEWS>
{
    type Node = Node<CELLS, SLOTS, VIEWS>;

    fn node_after(&mut self, prefix: &[Move], length: usize) -> Option<Self::Node> {
        let mut node = Node { moves_left: length as u16, ..self.space.root };
        for (slack, &bound) in node.slack.iter_mut().zip(&self.space.bounds) {
            *slack = (length.checked_sub(bound).filter(|spare| spare % 2 == 0)? / 2) as u8;
        }
        let mut next = Vec::new();
        for &step in prefix {
            let count = self.list_children(&[node]);
            self.probes[0].child =
                self.children[..count].iter().position(|child| child.step % 4 == step as u8)? as u16;
            self.finish(&[node], 1, &mut next);
            node = next.pop()?;
        }
        Some(node)
    }

    fn expand(&mut self, parents: &[Self::Node], children: &mut Vec<Self::Node>) -> u64 {
        let count = self.list_children(parents);
        self.finish(parents, count, children);
        count as u64
    }

    fn is_leaf(node: &Self::Node) -> bool {
        node.moves_left == 0
    }

    fn path(&self, node: &Self::Node) -> Vec<Move> {
        let bits = node.path.as_flattened();
        (0..usize::from(node.depth))
            .map(|depth| Move::ALL[usize::from(bits[depth / 4] >> (depth % 4 * 2) & 3)])
            .collect()
    }
}
