//! Prebuilding tables, and verifying stored ones.

use std::sync::atomic::AtomicU64;

use super::{Options, Solver};
use crate::heuristic::{Spec, TableSet};
use crate::model::Puzzle;
use crate::search::Progress;
use crate::store::{StoredTable, TableError, folder};

impl Solver {
    /// Builds the strongest tables that fit [`Options::memory`] for the size, goal and metric of `puzzle`, and
    /// the small ones that easy boards begin with. Sound tables already in the store are kept, and damaged
    /// ones replaced. There is no time limit unless `options` has one.
    pub fn build_tables(
        &self,
        puzzle: &Puzzle,
        options: &Options,
        observer: impl Fn(Progress<'_>) + Sync,
    ) -> Result<(), TableError> {
        let nodes = AtomicU64::new(0);
        let budget = self.open_ended_budget(options, &nodes);
        let sets = self.sets(puzzle, options);
        let needed = need(&sets.first().ok_or(TableError::Unsupported)?.specs);
        let strongest = sets
            .iter()
            .rposition(|set| need(&set.specs) <= budget.memory)
            .ok_or(TableError::Memory { needed })?;
        // A collection does not serve repeated labels or a short limit.
        let fixed = sets[..=strongest].iter().rposition(|set| set.collection().is_none());
        let is_wanted = |&tier: &usize| {
            tier == strongest || Some(tier) == fixed || !sets[tier].specs.iter().any(Spec::is_large)
        };
        (0..=strongest)
            .filter(is_wanted)
            .try_for_each(|tier| self.shared.resources.cache.prebuild(&sets[tier].specs, budget, &observer))
    }

    /// The memory with which [`Solver::build_tables`] would build stronger tables, if there are any.
    #[doc(hidden)]
    pub fn memory_for_stronger_tables(&self, puzzle: &Puzzle, options: &Options) -> Option<u64> {
        let needs = self.sets(puzzle, options).into_iter().rev().map(|set| need(&set.specs));
        needs.take_while(|&bytes| bytes > options.memory_cap()).min()
    }

    fn sets(&self, puzzle: &Puzzle, options: &Options) -> Vec<TableSet> {
        if puzzle.tray().is_none() && puzzle.is_solvable() {
            let (sets, task) = (&self.shared.resources.sets, puzzle.task());
            sets.for_task(task, options.metric)
                .into_iter()
                .chain(sets.collections(task, options.metric))
                .collect()
        } else {
            Vec::new()
        }
    }
}

/// The memory to build these tables one by one, and then to use them together.
fn need(specs: &[Spec]) -> u64 {
    let indexes: u64 = specs.iter().filter(|spec| spec.index().is_none()).map(Spec::bytes).sum();
    let to_build = indexes + specs.iter().map(Spec::bytes_to_build).max().unwrap_or(0);
    to_build.max(specs.iter().map(Spec::bytes).sum())
}

impl Solver {
    /// The same table, with any fault found. Beyond its checksum, every entry is proved from its neighbours and
    /// the goal, which takes about the time and memory of building it. Only the limits in `options` apply.
    /// A table that fails is marked in its store, where no search then uses it.
    pub fn verify_table(
        &self,
        table: &StoredTable,
        options: &Options,
        observer: impl Fn(Progress<'_>) + Sync,
    ) -> Result<StoredTable, TableError> {
        let (nodes, name) = (AtomicU64::new(0), &*table.name);
        let fault = match (folder::read(&table.path, name), Spec::from_name(name)) {
            (Err(fault), _) => Some(fault),
            (Ok(_), None) => {
                observer(Progress::Notice(&format!(
                    "{name} is of a kind unknown to this release: only its checksum was checked"
                )));
                None
            }
            (_, Some(spec)) if options.memory.is_some_and(|cap| cap < spec.bytes_to_build()) => {
                return Err(TableError::Memory { needed: spec.bytes_to_build() });
            }
            (Ok(stored), Some(spec)) => {
                let report = |done, total| observer(Progress::Table { name, done, total });
                let fault = spec.prove(&stored, self.open_ended_budget(options, &nodes), &report)?;
                fault.inspect(|_| folder::refute(&table.path, &stored))
            }
        };
        Ok(StoredTable { fault, ..table.clone() })
    }
}

impl StoredTable {
    /// As [`Solver::verify_table`], with no limits. A proof that cannot be finished is a fault.
    pub fn verified(self) -> Self {
        let verified = Solver::new().verify_table(&self, &Options::new(), |_| {});
        verified.unwrap_or_else(|error| StoredTable { fault: Some(error.to_string()), ..self })
    }
}
