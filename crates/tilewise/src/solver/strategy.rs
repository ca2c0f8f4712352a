//! Divides a search's budget between proving and improving.

use crate::engine::Engine;
use crate::engine::anytime::Anytime;
use crate::engine::ida_star::IdaStar;
use crate::engine::line::Line;
use crate::search::{Budget, Incumbent};

/// Up to this size a proof is expected, and is tried before any other solution.
const PROVABLE_CELLS: usize = 16;
/// The part of the budget that goes to the lower bound when no proof is in sight.
const BOUND_SHARE: f64 = 0.03;
/// A solution found first spares the proof its last iteration, which is worth trying for before an iteration this long.
const LONG_ITERATION: u64 = 2_000_000;
/// The iteration's nodes for each node of that try.
const ITERATION_TO_TRY: u64 = 60;
/// Beyond this lower bound no proof is in sight, but through corridors.
const PROVABLE_LENGTH: usize = 130;
/// Forecasts are rough, so a proof is tried on one that is this many times too large.
const OPTIMISM: f64 = 3.0;

pub(super) struct Strategy<'a, 'b> {
    pub incumbent: &'b Incumbent<'b>,
    pub ida_star: &'a mut IdaStar<'b>,
    pub budget: Budget<'b>,
    /// The memory that tables and other searches leave for improving.
    pub spare_memory: &'a dyn Fn() -> u64,
    /// Whether a proof was demanded, and so is tried whatever the forecast.
    pub insists: bool,
    /// Whether other puzzles can use the time that is of little use here.
    pub is_in_rounds: bool,
    pub anytime: Option<Anytime<'b>>,
}

impl<'b> Strategy<'_, 'b> {
    /// Offers a first solution, unless the board is small enough for a proof to come first. False if that has no room
    /// in memory.
    pub fn begin(&mut self) -> bool {
        let is_direct = Line::if_supported(self.incumbent, ()).is_some();
        is_direct || self.incumbent.task.shape.open_cells() <= PROVABLE_CELLS || self.anytime().is_some()
    }

    /// Leaves a solution and a lower bound in the incumbent, whatever the budget.
    pub fn run(mut self) {
        let (incumbent, budget) = (self.incumbent, self.budget);
        if let Some(mut line) = Line::if_supported(incumbent, ()) {
            return line.search(budget);
        }
        if incumbent.task.shape.open_cells() <= PROVABLE_CELLS {
            self.prove(budget.share(0.85), |_| true);
        } else {
            self.prove(budget.share(BOUND_SHARE), |_| true);
            if incumbent.lower_bound() <= PROVABLE_LENGTH || self.ida_star.has_both_ends() {
                self.improve(self.ida_star.unsaved(budget.share(0.1)));
                let (insists, has_both_ends) = (self.insists, self.ida_star.has_both_ends());
                if has_both_ends {
                    // Their forecast is poor until the patterns have grown.
                    self.prove(budget.share(0.1), |_| true);
                }
                let is_in_sight = |ida_star: &IdaStar<'_>| {
                    insists || ida_star.forecast_of_proof(budget) <= OPTIMISM * IdaStar::capacity(budget)
                };
                if !incumbent.is_settled() && is_in_sight(self.ida_star) {
                    self.prove(budget.share(if insists || has_both_ends { 0.9 } else { 0.7 }), is_in_sight);
                }
                if has_both_ends && self.is_in_rounds {
                    let before = incumbent.length();
                    self.improve(budget.share(0.2));
                    if incumbent.length() == before {
                        return;
                    }
                }
            }
        }
        self.improve(budget);
        // Improving ends early when memory allows nothing new.
        let budget = self.anytime.as_ref().map_or(budget, |anytime| anytime.less_reserve(budget));
        if !budget.is_spent() {
            self.prove(budget, |_| true);
        }
    }

    /// Makes at least one step, which raises the lower bound to the start's even on a spent budget.
    fn prove(&mut self, budget: Budget<'_>, is_worthwhile: impl Fn(&IdaStar<'_>) -> bool) {
        while !self.incumbent.is_settled() {
            self.ida_star.search(budget);
            if budget.is_spent() {
                break;
            }
            if self.ida_star.forecast() >= LONG_ITERATION {
                self.improve(
                    self.ida_star.unsaved(budget).at_most_nodes(self.ida_star.forecast() / ITERATION_TO_TRY),
                );
            }
            if !is_worthwhile(self.ida_star) {
                break;
            }
        }
    }

    fn improve(&mut self, mut budget: Budget<'_>) {
        if !self.incumbent.is_settled() {
            budget.memory = (self.spare_memory)();
            self.anytime().into_iter().for_each(|anytime| anytime.search(budget));
        }
    }

    /// The anytime search, once it has offered its first solution.
    fn anytime(&mut self) -> Option<&mut Anytime<'b>> {
        self.anytime = self.anytime.take().or_else(|| Anytime::if_supported(self.incumbent, self.budget));
        self.anytime.as_mut()
    }
}
