//! Counting every position of a puzzle by its distance from the goal.

mod error;
mod sweep;
mod tile_set;

use std::sync::atomic::AtomicU64;

pub use error::CensusError;
pub(crate) use sweep::{Decoder, board_count, sweep};
pub(crate) use tile_set::TileSet;

use crate::model::{Board, Cell, Puzzle, Target};
use crate::search::Limit;
use crate::solver::{Demand, Options, SolveError, Solver};

/// How many positions of a puzzle lie at each distance from its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Census {
    /// The number of positions at distance 0, 1, 2 and so on. Boards that differ only in equal tiles, or in
    /// tiles that the goal does not name, are one position.
    pub counts: Vec<u64>,
    /// The positions at the greatest distance, in order.
    pub deepest: Vec<Board>,
}

impl Solver {
    /// Counts the positions that can reach `goal`, at three bits of memory each. There is no time limit
    /// unless `options` gives one.
    ///
    /// ```
    /// use tilewise::{Goal, Options, Size, Solver};
    ///
    /// let census = Solver::new().census(&Goal::Last.for_size(Size::new(3, 3)?)?, &Options::new())?;
    /// assert_eq!(census.counts.iter().sum::<u64>(), 181_440);
    /// assert_eq!((census.counts.len() - 1, census.deepest.len()), (31, 2));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn census(&self, goal: &Target, options: &Options) -> Result<Census, CensusError> {
        self.census_watching(goal, options, |_, _| {})
    }

    /// As [`Solver::census`], telling `observer` each distance and its count as soon as they are known.
    pub fn census_watching(
        &self,
        goal: &Target,
        options: &Options,
        mut observer: impl FnMut(usize, u64),
    ) -> Result<Census, CensusError> {
        goal.check_blank().map_err(|_| {
            CensusError::Solve(SolveError::OnlyForTiles { what: "a census from a goal alone" })
        })?;
        let options = Options { demand: Demand::Optimal, nodes: None, ..options.clone() };
        let (set, nodes) = (TileSet::new(goal), AtomicU64::new(0));
        let (mut counts, mut keys) = (vec![], vec![]);
        let decode = sweep(&set, options.metric, self.budget(goal.size(), &options, &nodes), &mut |layer| {
            observer(layer.depth, layer.count);
            counts.push(layer.count);
            if layer.is_last {
                keys.extend(layer.keys());
            }
        })?;
        let mut deepest: Vec<Board> = keys.into_iter().map(|key| set.board(&decode(key))).collect();
        deepest.sort_unstable_by(|first, second| first.cells().cmp(second.cells()));
        Ok(Census { counts, deepest })
    }

    /// Counts the positions that can be reached from the start of `puzzle`, by their distance from that. The goal only
    /// tells which pieces differ.
    pub fn census_from(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        mut observer: impl FnMut(usize, u64),
    ) -> Result<Census, CensusError> {
        let Some(tray) = puzzle.tray() else {
            let named = rustc_hash::FxHashSet::from_iter(puzzle.goal().cells());
            let told = |cell: &Cell| {
                if cell.label().is_none() || named.contains(cell) { cell.clone() } else { Cell::Any }
            };
            let start = Target::new(puzzle.size(), puzzle.start().cells().iter().map(told).collect());
            return self.census_watching(&start.expect("a board has a blank"), options, observer);
        };
        let options = Options { demand: Demand::Optimal, nodes: None, ..options.clone() };
        let (metric, nodes) =
            (options.metric_under(tray.rules).map_err(CensusError::Solve)?, AtomicU64::new(0));
        let (budget, mut census) =
            (self.budget(tray.size, &options, &nodes), Census { counts: vec![], deepest: vec![] });
        let swept =
            Solver::each_depth((tray, metric), &mut [tray.start.clone()].into_iter(), budget, &mut |layer| {
                observer(layer.depth, layer.count as u64);
                census.counts.push(layer.count as u64);
                if layer.is_last {
                    census.deepest.extend(
                        layer.positions.map(|position| puzzle.start().rearranged(tray.cells(&position))),
                    );
                }
                true
            });
        census.deepest.sort_unstable_by(|first, second| first.cells().cmp(second.cells()));
        match swept {
            Ok(()) => Ok(census),
            Err(Limit::Memory) => Err(CensusError::Full { counted: census.counts.iter().sum() }),
            Err(_) => Err(CensusError::Stopped),
        }
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::{METRICS, Random, neighbours, shortest_length};
    use crate::{Goal, Metric, Puzzle, Size};

    fn plain_counts(set: &TileSet, metric: Metric) -> Vec<u64> {
        let position = |board: &Board| crate::model::Task::new(board, &set.goal).start;
        let mut layer: Vec<Board> = set.goal_boards().map(|tiles| set.board(&tiles)).collect();
        let mut seen: HashSet<_> = layer.iter().map(position).collect();
        let mut counts = vec![];
        while !layer.is_empty() {
            counts.push(layer.len() as u64);
            let reached = layer.iter().flat_map(|board| neighbours(board, metric));
            layer = reached.filter(|board| seen.insert(position(board))).collect();
        }
        counts
    }

    #[test]
    fn agrees_with_a_plain_search_for_any_goal() {
        let mut random = Random::from_u64(6);
        for case in 0..300 {
            let size = random.size_up_to(if case % 30 == 0 { 8 } else { 6 });
            let goal =
                if case % 3 < 2 { random.any_puzzle(size) } else { random.walled_puzzle(8 + case % 2) }
                    .goal()
                    .clone();
            let metric = METRICS[case / 30 % 2];
            let census = Solver::new().census(&goal, &Options { metric, ..Options::new() }).unwrap();
            assert_eq!(census.counts, plain_counts(&TileSet::new(&goal), metric), "{goal:?}");
            assert_eq!(census.counts.last(), Some(&(census.deepest.len() as u64)));
            let deepest = Puzzle::new(census.deepest[0].clone(), &goal.into()).unwrap();
            assert_eq!(shortest_length(&deepest, metric), Some(census.counts.len() - 1), "{deepest:?}");
        }
    }

    #[test]
    fn names_the_memory_that_a_large_size_needs() {
        let options = Options { memory: Some(1_000_000_000), ..Options::new() };
        let refusal = |side| {
            let goal = Goal::Last.for_size(Size::new(side, side).unwrap()).unwrap();
            Solver::new().census(&goal, &options).unwrap_err().to_string()
        };
        assert_eq!(refusal(4), "counting these positions needs 4.0 TB of memory, but the cap is 1.0 GB");
        assert!(refusal(256).contains("about 10^287193 bytes"), "{}", refusal(256));
    }
}
