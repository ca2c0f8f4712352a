//! Estimates of the moves left that are never too high, one a file.

mod hamming;
mod homes;
mod linear_conflict;
mod manhattan;
mod pattern_database;
mod walking_distance;

use std::sync::{Arc, Mutex};

use hamming::Hamming;
use linear_conflict::LinearConflict;
use manhattan::Manhattan;
use pattern_database::PatternDatabase;
use walking_distance::WalkingDistance;

use super::{Heuristic, Limit};
use crate::puzzle::{Metric, Size, Task, Tile};
use crate::search::Budget;

trait Estimate: Send + Sync {
    /// At least this many single tiles must move. One move changes the value by at most one.
    fn single_moves(&self, tiles: &[Tile]) -> usize;
}

/// A heuristic, prepared for one goal.
pub(super) struct Estimator {
    pub bytes: u64,
    size: Size,
    estimate: Box<dyn Estimate>,
}

impl Estimator {
    fn new(heuristic: Heuristic, task: &Task, budget: Budget<'_>) -> Result<Self, Limit> {
        let steps = task.kinds() * (task.size.width() + task.size.height());
        let bytes = match heuristic {
            Heuristic::Hamming => 0,
            Heuristic::Manhattan | Heuristic::LinearConflict => steps,
            Heuristic::WalkingDistance if task.size.cells() <= 9 => steps,
            Heuristic::WalkingDistance => steps + 2 * walking_distance::TABLE_BYTES,
            Heuristic::PatternDatabase => steps + PatternDatabase::bytes(task),
        } as u64;
        if bytes > budget.memory {
            return Err(Limit::Memory);
        }
        let estimate: Box<dyn Estimate> = match heuristic {
            Heuristic::Hamming => Box::new(Hamming::new(task)),
            Heuristic::Manhattan => Box::new(Manhattan::new(task)),
            Heuristic::LinearConflict => Box::new(LinearConflict::new(task)),
            Heuristic::WalkingDistance => Box::new(WalkingDistance::new(task, budget)?),
            Heuristic::PatternDatabase => Box::new(PatternDatabase::new(task, budget)?),
        };
        Ok(Estimator { bytes, size: task.size, estimate })
    }

    pub fn moves_left(&self, tiles: &[Tile], metric: Metric) -> usize {
        let single_moves = self.estimate.single_moves(tiles);
        match metric {
            Metric::SingleTile => single_moves,
            // One move slides at most a whole line but for the blank.
            Metric::MultiTile => single_moves.div_ceil(self.size.width().max(self.size.height()).max(2) - 1),
        }
    }
}

/// The estimators for the goal that was last used, so that a batch builds their tables once.
#[derive(Default)]
pub(crate) struct Estimators(Mutex<Prepared>);

#[derive(Default)]
struct Prepared {
    /// The size, the goal, and the tiles that it leaves over.
    purpose: Option<(Size, Vec<Tile>, Vec<i32>)>,
    estimators: Vec<(Heuristic, Arc<Estimator>)>,
}

impl Estimators {
    pub(super) fn get(
        &self,
        heuristic: Heuristic,
        task: &Task,
        budget: Budget<'_>,
    ) -> Result<Arc<Estimator>, Limit> {
        let mut prepared = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        let purpose = Some((task.size, task.goal.clone(), task.surplus()));
        if prepared.purpose != purpose {
            *prepared = Prepared { purpose, estimators: vec![] };
        }
        if let Some((_, estimator)) = prepared.estimators.iter().find(|(kept, _)| *kept == heuristic) {
            return Ok(estimator.clone());
        }
        let estimator = Arc::new(Estimator::new(heuristic, task, budget)?);
        prepared.estimators.push((heuristic, estimator.clone()));
        Ok(estimator)
    }

    /// The memory that the kept tables take.
    pub(super) fn bytes(&self) -> u64 {
        let prepared = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
        prepared.estimators.iter().map(|(_, estimator)| estimator.bytes).sum()
    }
}
