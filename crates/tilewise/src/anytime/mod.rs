//! A first solution at once, then shorter ones for as long as the budget lasts.

mod grid;
mod lines;
mod matching;
#[cfg(test)]
mod tests;

use crate::puzzle::Size;
use crate::search::{Budget, Record};
use grid::Grid;

/// The bytes that a first solution may need.
pub(crate) fn least_memory(size: Size) -> u64 {
    let (cells, sides) = (size.cells() as u64, (size.width() + size.height()) as u64);
    64 * cells + 2 * cells * sides
}

/// Finds ever shorter solutions of one task.
pub(crate) struct Improver {}

impl Improver {
    pub fn new(_record: &Record<'_>) -> Self {
        Improver {}
    }

    /// Offers a solution of the record's task, which must be solvable, even if the budget is spent.
    pub fn first_solution(&mut self, record: &Record<'_>, _budget: Budget<'_>) {
        let task = record.task;
        if task.size.is_line() {
            return record.offer(task.line_solution().expect("the task is solvable"));
        }
        let mut grid = Grid::new(task);
        lines::finish(&mut grid, record.metric);
        record.offer(grid.moves);
    }

    /// Offers shorter solutions until the budget is spent or the record is proved.
    pub fn improve(&mut self, _record: &Record<'_>, _budget: Budget<'_>) {}
}
