//! Cuts a proof into branches that can be searched apart.

use crate::model::{Metric, Move, Shape, Task, components};
use crate::search::Frontier;

/// Every sensible path of the least length that gives `at_least` of them; or the empty path alone, if the
/// puzzle is solved within that length or its paths do not multiply.
///
/// A path ends with a whole move of the metric, and each length of that move has a path of its own. So no
/// solution has a run that crosses the cut.
pub(crate) fn branches(task: &Task, metric: Metric, at_least: usize) -> Vec<Vec<Move>> {
    let mut layer = vec![Vec::new()];
    let parts = components(&task.shape, task.blank());
    let cycles: usize =
        parts.iter().filter(|part| part.cells.len() > 2).map(|part| 2 - usize::from(part.is_ring)).sum();
    while layer.len() < at_least && cycles > 1 {
        if layer.is_empty() || layer.iter().any(|path| task.is_solved_by(path)) {
            return vec![Vec::new()];
        }
        // Round long corridors the paths multiply too slowly.
        if layer[0].len() > 8 * task.shape.cells() {
            break;
        }
        layer =
            layer.iter().flat_map(|path| one_move_longer(task, metric, &Frontier::default(), path)).collect();
    }
    layer
}

/// The sensible paths that add one whole move to `path`, in the direction of `frontier`.
pub(super) fn one_move_longer(
    task: &Task,
    metric: Metric,
    frontier: &Frontier,
    path: &[Move],
) -> Vec<Vec<Move>> {
    let blank = frontier.blank_after(task, path);
    let runs = task.shape.moves(blank.expect("a path stays on the board"), metric, path.last().copied());
    runs.map(|(run, _)| path.iter().copied().chain(run.steps()).collect()).collect()
}
