//! Refutes one length after another, until a solution has the next.

use std::ops::ControlFlow::{Break, Continue};
use std::sync::Mutex;

use super::Space;
use super::sharing::{Pass, Sweep};
use crate::puzzle::{Metric, Move, Task};
use crate::search::{Budget, Record};

/// The least length from `length` on that parity allows. A single-tile move changes the blank's colour on
/// a chessboard, so if the blank must end on one cell, every other length is ruled out.
pub(super) fn next_possible(task: &Task, metric: Metric, length: usize) -> usize {
    match task.blank_home() {
        Some(home) if metric == Metric::SingleTile => {
            length + (length + task.size.distance(task.blank(), home)) % 2
        }
        _ => length,
    }
}

/// Raises the record's lower bound until it is proved or the budget is spent.
pub(crate) fn deepen(space: &dyn Space, record: &Record<'_>, budget: Budget<'_>) {
    let mut length = space.floor().max(record.lower_bound());
    loop {
        length = next_possible(record.task, record.metric, length);
        record.raise(length, budget.nodes());
        if record.is_proved() || budget.is_spent() {
            return;
        }
        let pass = Pass { space, task: record.task, prefix: &[], length, every_path: false };
        let sweep = pass.run(budget, &|moves| {
            record.offer(moves.to_vec());
            Break(())
        });
        if sweep != Sweep::Whole {
            return;
        }
        length += 1;
    }
}

/// Up to `most` solutions of the record's proved length, in order, and whether there are no others.
pub(crate) fn list_all(
    space: &dyn Space,
    record: &Record<'_>,
    budget: Budget<'_>,
    most: usize,
) -> (Vec<Vec<Move>>, bool) {
    let found = Mutex::new(Vec::new());
    let pass = Pass { space, task: record.task, prefix: &[], length: record.lower_bound(), every_path: true };
    let sweep = pass.run(budget, &|moves| {
        let mut found = found.lock().expect("no thread panics while adding a solution");
        if found.len() == most {
            return Break(());
        }
        found.push(moves.to_vec());
        Continue(())
    });
    let mut solutions = found.into_inner().expect("no thread panics while adding a solution");
    if solutions.is_empty() && most > 0 {
        solutions.extend(record.best().clone());
    }
    solutions.sort_unstable();
    (solutions, sweep == Sweep::Whole)
}
