//! A puzzle as a graph: all that an algorithm needs to know of it.

use std::hash::Hash;

use rustc_hash::FxHashMap;

/// For each board reached, the move that reached it; `None` for a board where the search began.
pub(super) type ParentLinks<G> = FxHashMap<<G as Graph>::Board, Option<<G as Graph>::Move>>;

pub(super) trait Graph {
    type Board: Clone + Ord + Hash;
    type Move: Copy + Ord;

    fn start(&self) -> &Self::Board;

    fn is_goal(&self, board: &Self::Board) -> bool;

    /// Every board that meets the goal.
    fn goals(&self) -> impl Iterator<Item = Self::Board>;

    /// Whether no move joins two boards that are equally far from a third.
    fn is_bipartite(&self) -> bool;

    /// The heuristic: never more than the moves that `board` needs.
    fn estimate(&self, board: &Self::Board) -> usize;

    /// The boards one move away. Those that `last` could have reached in its place, the board before it
    /// among them, are left out.
    fn successors<'s>(
        &'s self,
        board: &'s Self::Board,
        last: Option<Self::Move>,
    ) -> impl Iterator<Item = (Self::Move, Self::Board)>;

    /// Hears that the successors of `board` are about to be tried.
    fn note_expansion(&self, _board: &Self::Board) {}

    fn reversed(made: Self::Move) -> Self::Move;

    fn after(&self, board: &Self::Board, made: Self::Move) -> Self::Board;

    /// The moves that led to `board`, found by undoing the one that `arrival` names for each board.
    fn path_to(
        &self,
        board: &Self::Board,
        arrival: impl Fn(&Self::Board) -> Option<Self::Move>,
    ) -> Vec<Self::Move> {
        let (mut path, mut board) = (vec![], board.clone());
        while let Some(made) = arrival(&board) {
            path.push(made);
            board = self.after(&board, Self::reversed(made));
        }
        path.reverse();
        path
    }
}
