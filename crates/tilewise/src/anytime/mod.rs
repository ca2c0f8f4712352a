//! A first solution at once, then shorter ones for as long as the budget lasts.
//!
//! | Part | Job |
//! |---|---|
//! | `matching`, `grid`, `lines`, `remainder` | the sure way: a home for every tile, then line after line |
//! | `drift` | on large boards, all the tiles brought near home together |
//! | `network`, `vectors`, `position`, `windows`, `children` | a learned estimate of the moves left, kept up move by move |
//! | `beam`, `trail`, `descent`, `pace` | a beam search ranked by that estimate, sized to its budget |
//! | `attempt`, `stretches` | whole solutions from those parts, and their shortening |
//! | `training` | the making of the weights |

mod attempt;
mod beam;
mod children;
mod descent;
mod drift;
mod grid;
mod lines;
mod matching;
mod network;
mod pace;
mod position;
mod remainder;
mod stretches;
#[cfg(test)]
mod tests;
mod trail;
#[cfg(any(test, feature = "train"))]
pub(crate) mod training;
mod vectors;
mod windows;

use std::time::Duration;

use crate::puzzle::{ANY, Metric, Size, Task};
use crate::search::{Budget, Record};
use beam::Beam;
use pace::Pace;
use stretches::Pass;

/// Each round has about this many times the nodes of the one before, so the last has most of the budget.
const GROWTH: u64 = 8;
/// How many passes in a row, as wide as memory allows, must fail before giving up.
const PATIENCE: u32 = 16;

/// The bytes that a first solution may need, with room to write it out.
pub(crate) fn least_memory(size: Size) -> u64 {
    let (cells, sides) = (size.cells() as u64, (size.width() + size.height()) as u64);
    64 * cells + 3 * cells * sides
}

/// Finds ever shorter solutions of one task.
pub(crate) struct Improver {
    /// The most nodes given to an attempt from the start, and from the goal.
    efforts: [u64; 2],
    passes: usize,
    /// The passes since the last success that memory kept from being wider.
    fruitless: u32,
    /// Whether a search has seen all that there is to see.
    is_exhausted: bool,
    /// How long the first solution took: time enough to finish any other.
    reserve: Duration,
}

impl Improver {
    pub fn new(record: &Record<'_>) -> Self {
        let is_exhausted = record.task.size.is_line();
        Improver { efforts: [0; 2], passes: 0, fruitless: 0, is_exhausted, reserve: Duration::ZERO }
    }

    /// Offers a solution of the record's task, which must be solvable, even if the budget is spent.
    pub fn first_solution(&mut self, record: &Record<'_>, budget: Budget<'_>) {
        let (task, started) = (record.task, budget.now());
        record.offer(match task.size.is_line() {
            true => task.line_solution().expect("the task is solvable"),
            false => attempt::hasty(task, record.metric),
        });
        self.reserve = budget.now().saturating_sub(started);
    }

    /// Offers shorter solutions until the budget is spent, the record is proved, or nothing is left to try.
    pub fn improve(&mut self, record: &Record<'_>, mut budget: Budget<'_>) {
        if record.length().is_none() {
            self.first_solution(record, budget);
        }
        // Beside the record's moves there are a copy, and a rival that grows by doubling.
        let held =
            4 * record.best().as_ref().map_or(0, Vec::len) as u64 + 128 * record.task.size.cells() as u64;
        let Some(memory) = budget.memory.checked_sub(held + network::BYTES) else { return };
        budget.memory = memory;
        budget = self.less_reserve(budget);
        let pace = Pace::start(budget);
        while !(self.is_exhausted || self.fruitless >= PATIENCE || record.is_proved() || budget.is_spent()) {
            let left = pace.nodes_left(budget);
            let effort = self.next_effort(record, left);
            self.round(record, effort, if effort < left { budget.at_most_nodes(effort) } else { budget });
        }
    }

    /// `budget` without the time that it takes to finish a solution and hand it over.
    pub fn less_reserve<'a>(&self, budget: Budget<'a>) -> Budget<'a> {
        budget.time_left().map_or(budget, |time| budget.at_most_time(time.saturating_sub(self.reserve)))
    }

    /// The nodes for the next round: more than before, and such that some later round ends with the budget.
    fn next_effort(&self, record: &Record<'_>, left: u64) -> u64 {
        let least = (self.efforts[0].saturating_mul(3)).max(4 * nodes_for_width(record, 1));
        let mut effort = left;
        while effort / GROWTH >= least {
            effort /= GROWTH;
        }
        effort
    }

    fn round(&mut self, record: &Record<'_>, effort: u64, budget: Budget<'_>) {
        let widest = Beam::widest(record.task.size, record.metric, budget.memory) as u64;
        let useful = effort.min(nodes_for_width(record, widest.max(64)));
        let directions = if record.task.goal.contains(&ANY) { 1 } else { 2 };
        // An attempt needs far more than the last in its direction, and not far less than the last forwards.
        let is_new =
            |direction: &usize| self.efforts[*direction] <= useful / 2 && self.efforts[0] / 2 <= useful;
        if let Some(direction) = (0..directions).find(is_new).filter(|_| useful >= nodes_for_width(record, 1))
        {
            self.efforts[direction] = useful;
            // A drifted board gains much from stretches, so some of the budget is kept for them.
            let is_drifted = record.task.size.cells() > attempt::MOST_CELLS_UNDRIFTED;
            self.attempt(record, direction == 1, if is_drifted { budget.share(0.8) } else { budget });
        }
        if !self.is_exhausted && !record.is_proved() {
            self.shorten(record, widest, budget);
        }
    }

    fn attempt(&mut self, record: &Record<'_>, backwards: bool, budget: Budget<'_>) {
        let turned;
        let mut task = record.task;
        if backwards {
            turned = Task { size: task.size, start: task.goal.clone(), goal: task.start.clone() };
            task = &turned;
        }
        let (rest, is_shortest) = attempt::thorough(task, record.metric, budget);
        self.is_exhausted = is_shortest && task.homes().is_some();
        if !budget.is_cancelled() {
            let moves = rest.finish(task);
            record.offer(if backwards { stretches::undoing(&moves).collect() } else { moves });
        }
    }

    /// One pass over the best solution, with other stretches than the passes before.
    fn shorten(&mut self, record: &Record<'_>, widest: u64, budget: Budget<'_>) {
        let (Some(moves), Some(length)) = (record.best().clone(), record.length()) else { return };
        self.passes += 1;
        let width = (Pace::start(budget).nodes_left(budget) / nodes_for_width(record, 1)).max(32);
        // A wider beam manages longer stretches.
        let span = 6 * width.min(widest).max(8).ilog2() as usize * (4 + self.passes % 3) / 5;
        let last = span / 2 + self.passes * 37 % span;
        let pass = Pass { last, span, width: width.min(1 << 22) as usize, backwards: self.passes % 2 == 1 };
        if let Some(shorter) = stretches::shorten(record.task, record.metric, &moves, pass, budget) {
            record.offer(shorter);
        }
        self.fruitless =
            if record.length() < Some(length) { 0 } else { self.fruitless + u32::from(width >= widest) };
        // Even a pass that searched nothing must bring a limit on nodes nearer.
        budget.spend(1 + moves.len() as u64 / 16);
    }
}

/// Roughly what a beam of `width` spends on as many moves as the best solution has.
fn nodes_for_width(record: &Record<'_>, width: u64) -> u64 {
    let size = record.task.size;
    let children =
        if record.metric == Metric::SingleTile { 2 } else { (size.width() + size.height()).min(24) / 2 };
    (record.length().unwrap_or(0) as u64 + 1).saturating_mul(width * children as u64)
}
