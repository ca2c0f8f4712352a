//! The search tree of any algorithm, recorded by a graph that stands between it and the puzzle.

use std::cell::RefCell;
use std::cmp::Ordering;
use std::hash::{Hash, Hasher};

use super::graph::Graph;

/// The first boards that a search generated, in that order. Each iteration, and each goal that is searched from, has a root.
#[derive(Clone, Debug)]
#[doc(hidden)]
pub struct TreeNode<B> {
    pub board: B,
    pub parent: Option<usize>,
    /// The moves from its root, and the estimate of those left.
    pub made: usize,
    pub estimate: usize,
    /// Its turn among the boards expanded, from 1.
    pub expansion: Option<usize>,
}

impl<B> TreeNode<B> {
    /// No more are recorded.
    pub const MOST: usize = 2000;

    pub(crate) fn map<T>(self, convert: impl FnOnce(B) -> T) -> TreeNode<T> {
        let TreeNode { board, parent, made, estimate, expansion } = self;
        TreeNode { board: convert(board), parent, made, estimate, expansion }
    }
}

/// A board with its node, which no comparison sees.
#[derive(Clone)]
pub(super) struct Tagged<B>(B, Option<usize>);

impl<B: Eq> Eq for Tagged<B> {}

impl<B: Eq> PartialEq for Tagged<B> {
    fn eq(&self, other: &Self) -> bool {
        self.0 == other.0
    }
}

impl<B: Ord> Ord for Tagged<B> {
    fn cmp(&self, other: &Self) -> Ordering {
        self.0.cmp(&other.0)
    }
}

impl<B: Ord> PartialOrd for Tagged<B> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<B: Hash> Hash for Tagged<B> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.0.hash(hasher);
    }
}

pub(super) struct Recorder<'a, G: Graph> {
    graph: &'a G,
    start: Tagged<G::Board>,
    pub nodes: RefCell<Vec<TreeNode<G::Board>>>,
}

impl<'a, G: Graph> Recorder<'a, G> {
    pub fn new(graph: &'a G) -> Self {
        let recorder =
            Recorder { graph, start: Tagged(graph.start().clone(), Some(0)), nodes: RefCell::default() };
        recorder.add(graph.start().clone(), None);
        recorder
    }

    fn add(&self, board: G::Board, parent: Option<usize>) -> Tagged<G::Board> {
        let nodes = &mut *self.nodes.borrow_mut();
        if nodes.len() == TreeNode::<G::Board>::MOST {
            return Tagged(board, None);
        }
        let (made, estimate) =
            (parent.map_or(0, |parent| nodes[parent].made + 1), self.graph.estimate(&board));
        nodes.push(TreeNode { board: board.clone(), parent, made, estimate, expansion: None });
        Tagged(board, Some(nodes.len() - 1))
    }

    /// The start stands for the root of the latest iteration.
    fn node(&self, board: &Tagged<G::Board>) -> Option<usize> {
        let is_root = |node: &TreeNode<G::Board>| node.parent.is_none() && node.board == board.0;
        if board.1 == Some(0) { self.nodes.borrow().iter().rposition(is_root) } else { board.1 }
    }

    /// Depth-first searches ask for a board's successors again each time that they come back to it.
    fn child(&self, parent: Option<usize>, board: G::Board) -> Tagged<G::Board> {
        let Some(parent) = parent else { return Tagged(board, None) };
        let known =
            self.nodes.borrow().iter().rposition(|node| node.parent == Some(parent) && node.board == board);
        if known.is_some() { Tagged(board, known) } else { self.add(board, Some(parent)) }
    }
}

impl<G: Graph> Graph for Recorder<'_, G> {
    type Board = Tagged<G::Board>;
    type Move = G::Move;

    fn start(&self) -> &Self::Board {
        &self.start
    }

    fn is_goal(&self, board: &Self::Board) -> bool {
        self.graph.is_goal(&board.0)
    }

    fn goals(&self) -> impl Iterator<Item = Self::Board> {
        self.graph.goals().map(|goal| self.add(goal, None))
    }

    fn is_bipartite(&self) -> bool {
        self.graph.is_bipartite()
    }

    fn estimate(&self, board: &Self::Board) -> usize {
        self.graph.estimate(&board.0)
    }

    fn successors<'s>(
        &'s self,
        board: &'s Self::Board,
        last: Option<G::Move>,
    ) -> impl Iterator<Item = (G::Move, Self::Board)> {
        let parent = self.node(board).filter(|&node| self.nodes.borrow()[node].expansion.is_some());
        self.graph.successors(&board.0, last).map(move |(made, next)| (made, self.child(parent, next)))
    }

    fn note_expansion(&self, board: &Self::Board) {
        if self.nodes.borrow().len() == TreeNode::<G::Board>::MOST {
            return;
        }
        let Some(mut node) = self.node(board) else { return };
        if self.nodes.borrow()[node].expansion.is_some() {
            node = self.add(board.0.clone(), None).1.expect("there is room");
        }
        let nodes = &mut *self.nodes.borrow_mut();
        nodes[node].expansion = Some(1 + nodes.iter().filter(|node| node.expansion.is_some()).count());
    }

    fn reversed(made: G::Move) -> G::Move {
        G::reversed(made)
    }

    fn after(&self, board: &Self::Board, made: G::Move) -> Self::Board {
        Tagged(self.graph.after(&board.0, made), None)
    }
}
