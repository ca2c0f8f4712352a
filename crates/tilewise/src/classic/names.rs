use crate::search::Budget;

/// A textbook search, for [`Options::algorithm`](crate::Options::algorithm).
///
/// ```
/// use tilewise::{Algorithm, Board, Goal, Heuristic, Options, Puzzle, Size, Solver};
///
/// let start = Board::from_numbers(Size::new(3, 3)?, &[8, 6, 7, 2, 5, 4, 3, 0, 1])?;
/// let mut options = Options::new();
/// options.algorithm = Some(Algorithm::AStar);
/// options.heuristic = Some(Heuristic::LinearConflict);
/// let outcome = Solver::new().solve(&Puzzle::new(start, &Goal::Last)?, &options)?;
/// assert_eq!(outcome.length, Some(31));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Algorithm {
    /// Depth-first search with a visited set. Its solutions are very long.
    DepthFirst,
    /// Breadth-first search.
    BreadthFirst,
    /// Breadth-first search from both ends.
    Bidirectional,
    /// Iterative deepening, with no heuristic.
    IterativeDeepening,
    /// Greedy best-first search. Its solutions are long.
    Greedy,
    /// A*.
    AStar,
    /// Weighted A*, whose solutions are at most [`Options::weight`](crate::Options::weight) times the shortest.
    WeightedAStar,
    /// Iterative-deepening A*.
    IdaStar,
}

impl Algorithm {
    /// Every algorithm, in the order of a course.
    pub const ALL: &[Algorithm] = &[
        Algorithm::DepthFirst,
        Algorithm::BreadthFirst,
        Algorithm::Bidirectional,
        Algorithm::IterativeDeepening,
        Algorithm::Greedy,
        Algorithm::AStar,
        Algorithm::WeightedAStar,
        Algorithm::IdaStar,
    ];

    /// `dfs`, `bfs`, `bidirectional`, `iddfs`, `greedy`, `astar`, `weighted-astar` or `idastar`.
    pub fn name(self) -> &'static str {
        ["dfs", "bfs", "bidirectional", "iddfs", "greedy", "astar", "weighted-astar", "idastar"]
            [self as usize]
    }

    /// The algorithm with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|algorithm| algorithm.name() == name)
    }

    /// Whether it is guided by a [`Heuristic`].
    pub fn uses_heuristic(self) -> bool {
        matches!(self, Algorithm::Greedy | Algorithm::AStar | Algorithm::WeightedAStar | Algorithm::IdaStar)
    }
}

/// A textbook estimate of the moves left. None is ever too high.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Heuristic {
    /// The tiles out of place.
    Hamming,
    /// The rows and columns between each tile and its home.
    #[default]
    Manhattan,
    /// Manhattan distance, plus two for each tile that must leave its line to let others pass.
    LinearConflict,
    /// The moves that sort the tiles into their rows, plus those that sort them into their columns.
    WalkingDistance,
    /// The stored cost of bringing each small group of tiles home, summed.
    PatternDatabase,
}

impl Heuristic {
    /// Every heuristic, roughly from the weakest.
    pub const ALL: &[Heuristic] = &[
        Heuristic::Hamming,
        Heuristic::Manhattan,
        Heuristic::LinearConflict,
        Heuristic::WalkingDistance,
        Heuristic::PatternDatabase,
    ];

    /// `hamming`, `manhattan`, `linear-conflict`, `walking-distance` or `pattern-database`.
    pub fn name(self) -> &'static str {
        ["hamming", "manhattan", "linear-conflict", "walking-distance", "pattern-database"][self as usize]
    }

    /// The heuristic with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|heuristic| heuristic.name() == name)
    }
}

/// What stopped a textbook algorithm.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Limit {
    /// [`Options::time`](crate::Options::time), or its default.
    Time,
    /// [`Options::nodes`](crate::Options::nodes).
    Nodes,
    /// [`Options::memory`](crate::Options::memory), or its default.
    Memory,
    /// [`Options::cancel`](crate::Options::cancel).
    Cancel,
}

impl Limit {
    /// `time`, `nodes`, `memory` or `cancel`.
    pub fn name(self) -> &'static str {
        ["time", "nodes", "memory", "cancel"][self as usize]
    }

    /// Why a budget that is spent is so.
    pub(super) fn of(budget: Budget<'_>) -> Limit {
        match budget.nodes_left() {
            _ if budget.is_cancelled() => Limit::Cancel,
            Some(0) => Limit::Nodes,
            _ => Limit::Time,
        }
    }

    pub(super) fn check(budget: Budget<'_>) -> Result<(), Limit> {
        if budget.is_spent() { Err(Limit::of(budget)) } else { Ok(()) }
    }
}
