//! Searches for a heuristic that takes batches, gives floats and may overestimate. So they prove nothing, unlike the
//! library's textbook algorithms, whose ties and counts they share.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::time::{Duration, Instant};

use pyo3::prelude::*;
use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::researcher::{Researcher, Stop};
use crate::input_error;
use crate::settings::{Keywords, Settings};

type Board = Box<[u8]>;
/// For each board: the fewest moves that have reached it, and the last of those.
type Reached = FxHashMap<Board, (u32, Option<u8>)>;

const EXHAUSTED: Stop = Stop::Limit("exhausted");

struct Search<'a, 'py> {
    grid: Grid,
    start: &'a [u8],
    goal: &'a [u8],
    order: [u8; 4],
    weight: f64,
    researcher: Researcher<'py>,
}

/// A number that sorts as `value` does.
fn sortable(value: f64) -> i64 {
    let bits = (value + 0.0).to_bits() as i64;
    bits ^ ((bits >> 63) as u64 >> 1) as i64
}

impl Search<'_, '_> {
    fn path(&self, reached: &Reached) -> Vec<u8> {
        let (mut board, mut path) = (Board::from(self.goal), Vec::new());
        while let Some(step) = reached[&board].1 {
            let before =
                self.grid.successors(&board, [step ^ 1; 4], None).next().expect("the move was made").1;
            board = before;
            path.push(step);
        }
        path.reverse();
        path
    }

    /// The successors of `boards` that no path as short has reached, with their moves made and their estimates.
    fn expand(&mut self, boards: &[Board], reached: &mut Reached) -> Result<Vec<(Board, u32, f64)>, Stop> {
        let mut children = Vec::new();
        for board in boards {
            self.researcher.expanded += 1;
            let (made, last) = reached[board];
            for (step, next) in self.grid.successors(board, self.order, last) {
                self.researcher.generate(reached.len())?;
                if reached.get(&next).is_none_or(|&(fewest, _)| made + 1 < fewest) {
                    reached.insert(next.clone(), (made + 1, Some(step)));
                    children.push((next, made + 1));
                }
            }
        }
        let estimates = self.researcher.estimates(children.iter().map(|(board, _)| &**board))?;
        Ok(children
            .into_iter()
            .zip(estimates)
            .map(|((board, made), estimate)| (board, made, estimate))
            .collect())
    }

    /// It expands `batch` boards at a time, and reopens those that a shorter path reaches.
    fn astar(&mut self, batch: usize) -> Result<Vec<u8>, Stop> {
        let mut reached = Reached::from_iter([(self.start.into(), (0, None))]);
        let (mut open, mut age) =
            (BinaryHeap::from([(Reverse(0), 0, Reverse(0u64), Board::from(self.start))]), 0);
        while !open.is_empty() {
            let mut chosen = Vec::new();
            while chosen.len() < batch
                && let Some(entry) = open.pop()
            {
                if entry.1 > reached[&entry.3].0 {
                    continue;
                } else if *entry.3 != *self.goal {
                    chosen.push(entry.3);
                } else if chosen.is_empty() {
                    return Ok(self.path(&reached));
                } else {
                    // The boards before it may yet lead to a shorter path.
                    open.push(entry);
                    break;
                }
            }
            for (board, made, estimate) in self.expand(&chosen, &mut reached)? {
                age += 1;
                open.push((
                    Reverse(sortable(f64::from(made) + self.weight * estimate)),
                    made,
                    Reverse(age),
                    board,
                ));
            }
        }
        Err(EXHAUSTED)
    }

    fn beam(&mut self, width: usize) -> Result<Vec<u8>, Stop> {
        let (mut reached, mut layer) =
            (Reached::from_iter([(self.start.into(), (0, None))]), vec![Board::from(self.start)]);
        while !reached.contains_key(self.goal) {
            let mut children = Some(self.expand(&layer, &mut reached)?)
                .filter(|children| !children.is_empty())
                .ok_or(EXHAUSTED)?;
            children.sort_by_key(|&(.., estimate)| sortable(estimate));
            let dropped = children.split_off(width.min(children.len()));
            dropped
                .iter()
                .filter(|(board, ..)| **board != *self.goal)
                .for_each(|(board, ..)| _ = reached.remove(board));
            layer = children.into_iter().map(|(board, ..)| board).collect();
        }
        Ok(self.path(&reached))
    }

    /// A board's successors are estimated together, and counted one by one. Thresholds are whole numbers, as lengths are.
    fn idastar(&mut self) -> Result<Vec<u8>, Stop> {
        let whole = |sum: f64| (sum - 1e-6).ceil();
        let mut bound = whole(self.weight * self.researcher.estimates([self.start].into_iter())?[0]);
        while bound < f64::INFINITY {
            let (mut next_bound, mut path) = (f64::INFINITY, Vec::new());
            let mut stack = vec![(Board::from(self.start), 0, None, f64::MIN)];
            while let Some((board, before, last, sum)) = stack.pop() {
                last.into_iter().try_for_each(|_| self.researcher.generate(stack.len()))?;
                if sum > bound {
                    next_bound = next_bound.min(sum);
                    continue;
                }
                path.truncate(before);
                path.extend(last);
                if *board == *self.goal {
                    return Ok(path);
                }
                self.researcher.expanded += 1;
                let children = Vec::from_iter(self.grid.successors(&board, self.order, last));
                let estimates = self.researcher.estimates(children.iter().map(|(_, board)| &**board))?;
                for ((step, child), estimate) in children.into_iter().zip(estimates).rev() {
                    stack.push((
                        child,
                        path.len(),
                        Some(step),
                        whole((path.len() + 1) as f64 + self.weight * estimate),
                    ));
                }
            }
            bound = next_bound;
        }
        Err(EXHAUSTED)
    }
}

/// The moves, or else what stopped the search; and the boards generated, expanded and estimated.
type Found = (Option<String>, Option<&'static str>, [u64; 3]);

/// `breadth` is the batch of A*, or the width of the beam.
#[pyfunction]
#[pyo3(signature = (ends, size, heuristic, algorithm, weight, breadth, **options))]
pub fn search_with(
    ends: (Vec<u8>, Vec<u8>),
    size: (usize, usize),
    heuristic: Bound<'_, PyAny>,
    algorithm: &str,
    weight: f64,
    breadth: std::num::NonZeroUsize,
    options: Option<&Keywords<'_>>,
) -> PyResult<Found> {
    use tilewise::api::group::{DEADLINE, EFFORT, MACHINE, ORDER};
    let (grid, options, (start, goal)) = (
        Grid::new(size)?,
        Settings::new(DEADLINE | EFFORT | MACHINE | ORDER, None, options)?.request.search,
        &ends,
    );
    if [start, goal].iter().any(|board| board.len() != grid.cells || grid.blank(board).is_none()) {
        return Err(input_error("the start and the goal must have each number once"));
    }
    let researcher = Researcher {
        heuristic,
        most_nodes: options.nodes.unwrap_or(u64::MAX),
        most_stored: (options.memory_cap() / (2 * grid.cells as u64 + 200)).try_into().unwrap_or(usize::MAX),
        deadline: options.time.and_then(|time: Duration| Instant::now().checked_add(time)),
        nodes: 0,
        expanded: 0,
        evaluations: 0,
    };
    let order = options.order.map_or([0, 3, 1, 2], |order| order.map(|step| step as u8));
    let mut search = Search { grid, start, goal, order, weight, researcher };
    let found = match algorithm {
        "astar" | "weighted-astar" => search.astar(breadth.get()),
        "idastar" => search.idastar(),
        "beam" => search.beam(breadth.get()),
        _ => {
            return Err(input_error(format!(
                "algorithm is one of astar, weighted-astar, idastar, beam, not {algorithm:?}"
            )));
        }
    };
    let counts = [search.researcher.nodes, search.researcher.expanded, search.researcher.evaluations];
    match found {
        Ok(path) => Ok((
            Some(path.into_iter().map(|step| tilewise::Move::ALL[usize::from(step)].letter()).collect()),
            None,
            counts,
        )),
        Err(Stop::Limit(limit)) => Ok((None, Some(limit), counts)),
        Err(Stop::Error(error)) => Err(error),
    }
}
