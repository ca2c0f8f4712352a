//! Divides a search's budget between proving and improving.

use crate::anytime::Improver;
use crate::optimal::Prover;
use crate::search::{Budget, Record};

/// Up to this size a proof is expected, and is tried before any other solution.
const PROVABLE_CELLS: usize = 16;
/// The part of the budget that goes to the lower bound when no proof is in sight.
const BOUND_SHARE: f64 = 0.03;
/// A solution found first spares the proof its last pass, which is worth trying for before a pass this long.
const LONG_PASS: u64 = 2_000_000;
/// The pass's nodes for each node of that try.
const PASS_TO_TRY: u64 = 60;
/// Beyond this lower bound no proof is ever in sight.
const PROVABLE_LENGTH: usize = 130;
/// Forecasts are rough, so a proof is tried on one that is this many times too large.
const OPTIMISM: f64 = 3.0;

pub(super) struct Strategy<'a, 'b> {
    pub record: &'a Record<'b>,
    pub prover: &'a mut Prover<'b>,
    pub budget: Budget<'a>,
    /// The memory that tables and other searches leave for improving.
    pub spare_memory: &'a dyn Fn() -> u64,
    /// Whether a proof was demanded, and so is tried whatever the forecast.
    pub insists: bool,
    pub improver: Option<Improver>,
}

impl Strategy<'_, '_> {
    /// Leaves a solution and a lower bound in the record, whatever the budget.
    pub fn run(mut self) {
        let (record, budget) = (self.record, self.budget);
        if record.task.size.is_line() {
            self.improver();
            return record.raise(record.length().unwrap_or(0), 0);
        }
        if record.task.size.cells() <= PROVABLE_CELLS {
            self.prove(budget.share(0.85), |_| true);
        } else {
            self.improver();
            self.prove(budget.share(BOUND_SHARE), |_| true);
            if record.lower_bound() <= PROVABLE_LENGTH {
                self.improve(budget.share(0.1));
                let insists = self.insists;
                let is_in_sight = |prover: &Prover<'_>| {
                    insists || prover.forecast_of_proof(record, budget) <= OPTIMISM * Prover::capacity(budget)
                };
                if !record.is_proved() && is_in_sight(self.prover) {
                    self.prove(budget.share(if insists { 0.9 } else { 0.7 }), is_in_sight);
                }
            }
        }
        self.improve(budget);
        // Improving ends early when memory allows nothing new.
        let budget = self.improver.as_ref().map_or(budget, |improver| improver.less_reserve(budget));
        if !budget.is_spent() {
            self.prove(budget, |_| true);
        }
    }

    /// Makes at least one step, which raises the lower bound to the start's even on a spent budget.
    fn prove(&mut self, budget: Budget<'_>, is_worthwhile: impl Fn(&Prover<'_>) -> bool) {
        while !self.record.is_proved() {
            self.prover.equip(budget, self.record.observer);
            self.prover.advance(self.record, budget);
            if budget.is_spent() {
                break;
            }
            if self.prover.forecast() >= LONG_PASS {
                self.improve(budget.at_most_nodes(self.prover.forecast() / PASS_TO_TRY));
            }
            if !is_worthwhile(self.prover) {
                break;
            }
        }
    }

    fn improve(&mut self, mut budget: Budget<'_>) {
        let record = self.record;
        if !record.is_proved() {
            budget.memory = (self.spare_memory)();
            self.improver().improve(record, budget);
        }
    }

    /// The improver, once it has offered its first solution.
    fn improver(&mut self) -> &mut Improver {
        self.improver.get_or_insert_with(|| {
            let mut improver = Improver::new(self.record);
            improver.first_solution(self.record, self.budget);
            improver
        })
    }
}
