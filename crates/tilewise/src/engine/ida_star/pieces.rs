//! An iteration in pieces, between which it can be saved. Without a checkpoint it is one piece.

use std::time::Duration;

use super::branches::one_move_longer;
use super::gauge::Gauge;
use super::iteration::Pass;
use crate::search::{Budget, Frontier, Incumbent};

/// The nodes of a piece for each thread: enough that starting the threads costs nothing.
const PIECE: f64 = 4e6;
const LEAST_PIECE: f64 = 1000.0;
/// A subtree's size is judged by an iteration of it that should be about this many times smaller.
const SAMPLING: f64 = 1000.0;
/// The longest that any work goes on without a chance to save.
pub(super) const LONGEST_UNSAVED: Duration = Duration::from_secs(15);

/// Is shown the frontier after each piece.
pub(crate) type Keeper<'a> = &'a dyn Fn(&Frontier);

pub(super) struct Pieces<'a> {
    pub incumbent: &'a Incumbent<'a>,
    pub keeper: Option<Keeper<'a>>,
    /// The step between thresholds, and how many times more nodes it costs.
    pub stride: usize,
    pub growth: f64,
    /// About how many nodes the budget has room for.
    pub capacity: f64,
    /// Whether a pass held no solution, and its nodes.
    pub refute: &'a dyn Fn(Pass<'_>, Budget<'_>) -> (bool, u64),
}

impl Pieces<'_> {
    /// Searches what is left of the iteration, and says whether that held no solution.
    pub fn exhaust(&self, frontier: &mut Frontier, budget: Budget<'_>) -> bool {
        let Incumbent { task, metric, observer, .. } = *self.incumbent;
        let gauge = Gauge::new(frontier, self.growth, observer, budget);
        let piece = (PIECE * budget.threads as f64).min(self.capacity / 8.0).max(LEAST_PIECE);
        while let Some(prefix) = frontier.subtrees.last() {
            let pass = Pass { gauge: gauge.as_ref(), ..Pass::whole(prefix, frontier.threshold) };
            let may_divide = self.keeper.is_some() && metric.length(prefix) < pass.threshold;
            let (is_refuted, nodes) = match may_divide {
                false => (self.refute)(pass, budget),
                true if self.is_larger(pass, piece, budget) => (false, 0),
                true => {
                    (self.refute)(pass, budget.at_most_time(LONGEST_UNSAVED).at_most_nodes(4 * piece as u64))
                }
            };
            if !is_refuted && (!may_divide || budget.is_spent() || self.incumbent.is_settled()) {
                return false;
            }
            let children =
                if is_refuted { Vec::new() } else { one_move_longer(task, metric, frontier, prefix) };
            frontier.subtrees.pop();
            frontier.subtrees.extend(children);
            frontier.nodes += nodes;
            self.keeper.inspect(|keeper| keeper(frontier));
            if budget.is_spent() {
                break;
            }
        }
        frontier.subtrees.is_empty()
    }

    /// Whether the subtree should take more than `nodes`.
    fn is_larger(&self, pass: Pass<'_>, nodes: f64, budget: Budget<'_>) -> bool {
        let steps = SAMPLING.min(nodes / 100.0).log(self.growth).round();
        let threshold = pass.threshold.saturating_sub(steps as usize * self.stride);
        let most = (nodes / self.growth.powf(steps)) as u64;
        threshold > self.incumbent.metric.length(pass.prefix)
            && !(self.refute)(Pass { threshold, ..pass }, budget.at_most_nodes(most)).0
    }
}
