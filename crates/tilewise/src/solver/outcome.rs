use std::time::Duration;

use super::SolveError;
use crate::engine::textbook::{Counts, TreeNode};
use crate::model::{Board, Move, PieceMetric, Slide, Tile, Tray, Unsolvable};
use crate::search::{Incumbent, Limit, Solvable};

/// How a search ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Status {
    /// With a solution that is proved shortest.
    Optimal,
    /// With a solution that is not proved shortest.
    Solved,
    /// There is no solution.
    Unsolvable,
    /// A limit ended a chosen textbook algorithm, or a search of pieces, before it had a solution.
    Stopped,
}

impl Status {
    /// `optimal`, `solved`, `unsolvable` or `stopped`.
    pub fn name(self) -> &'static str {
        match self {
            Status::Optimal => "optimal",
            Status::Solved => "solved",
            Status::Unsolvable => "unsolvable",
            Status::Stopped => "stopped",
        }
    }
}

/// What a search found.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Outcome {
    /// How it ended.
    pub status: Status,
    /// The best solution, one move for every tile moved in either metric. Pieces have [`Outcome::slides`] instead.
    pub moves: Option<Vec<Move>>,
    /// That solution's length in the search's metric.
    pub length: Option<usize>,
    /// No solution is shorter. It equals `length` exactly when the status is optimal.
    pub lower_bound: Option<usize>,
    /// With [`Demand::All`](crate::Demand::All): the shortest solutions found, in order.
    pub solutions: Option<Vec<Vec<Move>>>,
    /// With [`Demand::All`](crate::Demand::All): whether `solutions` is all of them.
    pub complete: Option<bool>,
    /// The boards generated.
    pub nodes: u64,
    /// The time taken.
    pub elapsed: Duration,
    /// Why there is no solution.
    pub reason: Option<Unsolvable>,
    /// With a textbook algorithm: the most boards stored at once.
    pub peak_states: Option<u64>,
    /// With a textbook algorithm: the boards whose successors it tried.
    pub expanded: Option<u64>,
    /// With [`Status::Stopped`]: the limit that was reached.
    pub limit: Option<Limit>,
    pub(crate) pieces: Option<Box<OfPieces>>,
    pub(crate) lesson: Option<Box<Lesson>>,
}

/// What is kept only for those who study a search.
#[derive(Clone, Debug)]
pub(crate) enum Lesson {
    Stages(Vec<Stage>),
    Tree(Vec<TreeNode<Board>>),
}

/// A part of a solution by a [`Method`](crate::Method).
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Stage {
    /// What it puts in place, such as `row 1`.
    pub name: String,
    /// They leave alone what earlier stages have put in place.
    pub moves: Vec<Move>,
    /// Whether no fewer such moves would do.
    pub is_shortest: bool,
}

#[derive(Clone, Debug)]
pub(crate) struct OfPieces {
    #[cfg_attr(not(feature = "text"), expect(dead_code, reason = "only records name it"))]
    pub metric: PieceMetric,
    best: Option<Vec<Slide>>,
    all: Option<Vec<Vec<Slide>>>,
}

impl Outcome {
    /// With [`Options::method`](crate::Options::method): the parts that make up `moves`.
    pub fn stages(&self) -> Option<&[Stage]> {
        if let Lesson::Stages(stages) = self.lesson.as_deref()? { Some(stages) } else { None }
    }

    #[doc(hidden)]
    pub fn tree(&self) -> Option<&[TreeNode<Board>]> {
        if let Lesson::Tree(nodes) = self.lesson.as_deref()? { Some(nodes) } else { None }
    }

    /// With what a textbook algorithm counted, whose boards `unpack` reads.
    pub(super) fn counted(
        self,
        Counts { peak_states, expanded, tree }: Counts,
        unpack: &dyn Fn(Vec<Tile>) -> Board,
    ) -> Self {
        let tree = Vec::from_iter(tree.into_iter().map(|node| node.map(unpack)));
        let lesson = (!tree.is_empty()).then(|| Lesson::Tree(tree).into());
        Outcome { peak_states: Some(peak_states), expanded: Some(expanded), lesson, ..self }
    }

    /// On a board of pieces: the best solution, with a slide for each move of the metric.
    pub fn slides(&self) -> Option<&[Slide]> {
        self.pieces.as_ref()?.best.as_deref()
    }

    /// On a board of pieces, with [`Demand::All`](crate::Demand::All): the shortest solutions found, in order.
    pub fn all_slides(&self) -> Option<&[Vec<Slide>]> {
        self.pieces.as_ref()?.all.as_deref()
    }

    /// What is known of the fewest moves; `None` if the puzzle is unsolvable.
    pub(crate) fn moves_left(&self) -> Result<Option<(usize, usize)>, SolveError> {
        match self.lower_bound {
            Some(bound) if self.length.is_none() => Err(SolveError::Stopped { bound }),
            bound => Ok(bound.zip(self.length)),
        }
    }

    pub(super) fn of_pieces(status: Status, metric: PieceMetric) -> Self {
        Outcome { pieces: Some(OfPieces { metric, best: None, all: None }.into()), ..Outcome::empty(status) }
    }

    pub(super) fn of_slides(
        incumbent: &Incumbent<'_, Tray>,
        all: Option<Vec<Vec<Slide>>>,
    ) -> Result<Self, SolveError> {
        let pieces = OfPieces { metric: incumbent.metric, best: incumbent.best().take(), all };
        Ok(Outcome { pieces: Some(pieces.into()), ..Outcome::measured(incumbent)? })
    }

    pub(super) fn of(incumbent: &Incumbent<'_>) -> Result<Self, SolveError> {
        Self::timed(incumbent, 0, Duration::ZERO)
    }

    pub(super) fn timed(
        incumbent: &Incumbent<'_>,
        nodes: u64,
        elapsed: Duration,
    ) -> Result<Self, SolveError> {
        Ok(Outcome { moves: incumbent.best().take(), nodes, elapsed, ..Outcome::measured(incumbent)? })
    }

    /// The status is derived here, and nowhere asserted.
    #[inline]
    fn measured(incumbent: &Incumbent<'_, impl Solvable>) -> Result<Self, SolveError> {
        let (length, bound) = (incumbent.length(), incumbent.lower_bound());
        SolveError::check_bound(bound, length.unwrap_or(usize::MAX))?;
        let status = match length {
            None => Status::Stopped,
            Some(length) if length == bound => Status::Optimal,
            Some(_) => Status::Solved,
        };
        Ok(Outcome { length, lower_bound: Some(bound), ..Outcome::empty(status) })
    }

    pub(crate) fn empty(status: Status) -> Self {
        Outcome {
            status,
            moves: None,
            length: None,
            lower_bound: None,
            solutions: None,
            complete: None,
            nodes: 0,
            elapsed: Duration::ZERO,
            reason: None,
            peak_states: None,
            expanded: None,
            limit: None,
            lesson: None,
            pieces: None,
        }
    }
}
