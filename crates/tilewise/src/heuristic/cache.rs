//! The tables that a solver has at hand. It loads or builds each once, for all threads.

use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use rustc_hash::{FxHashMap, FxHashSet};

use super::spec::Spec;
use crate::search::{Budget, Ledger, Observer, Progress, lock};
use crate::store::folder::{self, Claim};
use crate::store::{Bytes, TableError, TableStore};

/// Checking this many bytes of a file takes as long as generating a node.
const BYTES_IN_NODE: u64 = 250;
/// A set that lacks more bytes than this counts as large, however small each table.
const MOST_BUILT_UNASKED: u64 = 130_000_000;

pub(crate) struct TableCache {
    store: TableStore,
    contents: Mutex<Contents>,
    /// Told what the tables take.
    pub ledger: Ledger,
}

#[derive(Default)]
struct Contents {
    tables: FxHashMap<Spec, Arc<Bytes>>,
    /// Tables that some thread is fetching, and the memory set aside for each.
    underway: FxHashMap<Spec, u64>,
    /// Whether each table asked about has a file that is not known to be bad.
    on_disk: FxHashMap<Spec, bool>,
}

impl Contents {
    fn bytes(&self) -> u64 {
        self.tables.values().map(|table| table.len() as u64).sum::<u64>()
            + self.underway.values().sum::<u64>()
    }

    /// Drops tables that no search is using until `bytes` more fit under `cap`.
    fn make_room(&mut self, bytes: u64, cap: u64) -> bool {
        if self.bytes() + bytes > cap {
            self.tables.retain(|_, table| Arc::strong_count(table) > 1);
        }
        self.bytes() + bytes <= cap
    }
}

/// What it takes to have a set of tables at hand.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cost {
    /// In the time of as many nodes.
    pub building: u64,
    pub loading: u64,
    /// The most memory in use at once.
    pub bytes: u64,
    /// Whether what is missing is too large to build unasked.
    pub lacks_large_table: bool,
}

/// Ends a fetch, even by a panic, so that no other thread waits for ever.
struct Underway<'a>(&'a TableCache, &'a Spec);

impl Drop for Underway<'_> {
    fn drop(&mut self) {
        let mut contents = self.0.contents();
        contents.underway.remove(self.1);
        self.0.ledger.note_tables(contents.bytes());
    }
}

impl TableCache {
    pub fn new(store: TableStore) -> Self {
        TableCache { store, contents: Mutex::default(), ledger: Ledger::default() }
    }

    fn contents(&self) -> MutexGuard<'_, Contents> {
        lock(&self.contents)
    }

    /// The memory that tables take, once those not in use are dropped if they take more than `most`.
    pub fn bytes_within(&self, most: u64) -> u64 {
        let mut contents = self.contents();
        contents.make_room(0, most);
        self.ledger.note_tables(contents.bytes());
        contents.bytes()
    }

    /// The tables, if all are at hand.
    pub fn at_hand(&self, specs: &[Spec]) -> Option<Vec<Arc<Bytes>>> {
        let contents = self.contents();
        specs.iter().map(|spec| contents.tables.get(spec).cloned()).collect()
    }

    pub fn cost(&self, specs: &[Spec]) -> Cost {
        let mut contents = self.contents();
        let (mut cost, mut scratch, mut missing) = (Cost::default(), 0, 0);
        for spec in specs {
            cost.bytes += spec.bytes();
            if contents.tables.contains_key(spec) {
                continue;
            }
            let has_file = || self.store.folder().is_some_and(|path| folder::has(path, &spec.name()));
            if spec.is_worth_storing() && *contents.on_disk.entry(spec.clone()).or_insert_with(has_file) {
                cost.loading += spec.bytes() / BYTES_IN_NODE;
            } else {
                cost.building += spec.work();
                missing += spec.bytes();
                cost.lacks_large_table |= spec.is_large() || missing > MOST_BUILT_UNASKED;
                scratch = scratch.max(spec.bytes_to_build() - spec.bytes());
            }
        }
        Cost { bytes: cost.bytes + scratch, ..cost }
    }

    /// Loads or builds the tables, each listed after its index. `None` if they do not fit the budget.
    pub fn fetch(
        &self,
        specs: &[Spec],
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> Option<Vec<Arc<Bytes>>> {
        let mut fetched: Vec<Option<Arc<Bytes>>> =
            specs.iter().map(|spec| self.contents().tables.get(spec).cloned()).collect();
        // A table that another thread or process is building is left for the next round.
        while fetched.iter().any(Option::is_none) {
            let mut is_waiting = false;
            for (spec, table) in specs.iter().zip(&mut fetched).filter(|(_, table)| table.is_none()) {
                *table = match self.try_fetch(spec, budget, observer, &mut |error| {
                    observer(Progress::Notice(&format!("a table could not be stored: {error}")))
                }) {
                    Attempt::Fetched(table) => Some(table),
                    Attempt::Busy => None,
                    Attempt::Failed => return None,
                };
                is_waiting |= table.is_none();
                self.keep_file(spec, specs);
            }
            if is_waiting {
                std::thread::sleep(Duration::from_millis(1));
            }
        }
        fetched.into_iter().collect()
    }

    /// Sees that each table has a sound file, holding only one in memory at a time.
    pub fn prebuild(
        &self,
        specs: &[Spec],
        budget: Budget<'_>,
        observer: Observer<'_>,
    ) -> Result<(), TableError> {
        let mut indexes = Vec::new();
        let needed: FxHashSet<Spec> = specs.iter().filter_map(Spec::index).collect();
        for spec in specs {
            // A table at hand may have no file.
            self.contents().tables.remove(spec);
            let mut failure = None;
            let table = loop {
                match self.try_fetch(spec, budget, observer, &mut |error| failure = Some(error)) {
                    Attempt::Fetched(table) => break table,
                    Attempt::Busy => std::thread::sleep(Duration::from_millis(20)),
                    Attempt::Failed => return Err(failure.unwrap_or(TableError::Stopped)),
                }
            };
            failure.map_or(Ok(()), Err)?;
            self.keep_file(spec, specs);
            if needed.contains(spec) {
                indexes.push(table);
            } else if self.store.folder().is_some() {
                self.contents().tables.remove(spec);
            }
        }
        Ok(())
    }

    /// The small tables of a large set would otherwise push each other out of the store.
    fn keep_file(&self, spec: &Spec, set: &[Spec]) {
        let is_large = || set.iter().map(Spec::bytes).sum::<u64>() > TableStore::SMALL_TABLES_TOTAL;
        if let Some(path) = self.store.folder().filter(|_| !spec.is_large() && is_large()) {
            folder::keep(path, &spec.name());
        }
    }

    fn try_fetch(
        &self,
        spec: &Spec,
        budget: Budget<'_>,
        observer: Observer<'_>,
        unsaved: &mut dyn FnMut(TableError),
    ) -> Attempt {
        if budget.is_spent() {
            return Attempt::Failed;
        }
        let index = {
            let mut contents = self.contents();
            if let Some(table) = contents.tables.get(spec) {
                return Attempt::Fetched(table.clone());
            }
            let index = spec.index().map(|index| contents.tables.get(&index).cloned());
            if contents.underway.contains_key(spec) || matches!(index, Some(None)) {
                return Attempt::Busy;
            }
            contents.underway.insert(spec.clone(), 0);
            index.flatten()
        };
        let _underway = Underway(self, spec);
        let name = spec.name();
        let path = self.store.folder().filter(|_| spec.is_worth_storing());
        if let Some(path) = path.filter(|path| folder::has(path, &name)) {
            if let Err(attempt) = self.reserve(spec, spec.bytes(), budget) {
                return attempt;
            }
            match folder::load(path, &name, self.store.maps) {
                Ok(Some(table)) => return self.keep(spec, table),
                Ok(None) => {}
                Err(_) if self.contents().on_disk.get(spec) == Some(&false) => {}
                Err(fault) => {
                    observer(Progress::Notice(&fault));
                    // The caller counted on the file: let it weigh the cost of building afresh.
                    if self.contents().on_disk.insert(spec.clone(), false) == Some(true) {
                        return Attempt::Failed;
                    }
                }
            }
        }
        let claim = path.map(|path| Claim::take(path, &name));
        match &claim {
            Some(None) => {
                observer(Progress::Table { name: &name, done: 0, total: 1 });
                return Attempt::Busy;
            }
            Some(Some(claim)) if claim.passes_over_another => {
                observer(Progress::Notice(
                    "a process that was building a table has stopped, so it is built here",
                ));
            }
            _ => {}
        }
        if let Err(attempt) = self.reserve(spec, spec.bytes_to_build(), budget) {
            return attempt;
        }
        let report = |done, total| observer(Progress::Table { name: &name, done, total });
        let table = match spec.build(index.as_deref().map_or(&[], |index| index), budget, &report) {
            Ok(table) => table,
            Err(TableError::Stopped) => return Attempt::Failed,
            Err(error) => {
                unsaved(error);
                return Attempt::Failed;
            }
        };
        if let Some(path) = path {
            match folder::save(path, &name, &table) {
                Ok(()) => drop(self.contents().on_disk.insert(spec.clone(), true)),
                Err(source) => unsaved(TableError::Io { path: path.into(), source }),
            }
        }
        self.keep(spec, table)
    }

    fn reserve(&self, spec: &Spec, bytes: u64, budget: Budget<'_>) -> Result<(), Attempt> {
        let mut contents = self.contents();
        contents.underway.insert(spec.clone(), 0);
        if contents.make_room(bytes, budget.room_for_tables()) {
            contents.underway.insert(spec.clone(), bytes);
            self.ledger.note_tables(contents.bytes());
            Ok(())
        } else if contents.underway.values().any(|&reserved| reserved > 0) {
            Err(Attempt::Busy)
        } else {
            Err(Attempt::Failed)
        }
    }

    fn keep(&self, spec: &Spec, table: Bytes) -> Attempt {
        let table = Arc::new(table);
        self.contents().tables.insert(spec.clone(), table.clone());
        Attempt::Fetched(table)
    }

    /// Replaces a mapped file by a copy on huge pages, which files seldom get, if the memory allows.
    pub fn promote(&self, spec: &Spec, table: &mut Arc<Bytes>, budget: Budget<'_>) {
        {
            let mut contents = self.contents();
            *table = contents.tables.get(spec).unwrap_or(table).clone();
            // Other searches may hold on to every mapping for a while.
            let has_room = 2 * contents.bytes() <= budget.room_for_tables();
            // A copy cannot be interrupted, and goes at a byte a nanosecond or better.
            let has_time = budget.time_left().is_none_or(|time| time.as_nanos() > 4 * table.len() as u128);
            if !table.is_mapped() || contents.underway.contains_key(spec) || !has_room || !has_time {
                return;
            }
            contents.underway.insert(spec.clone(), table.len() as u64);
            self.ledger.note_tables(contents.bytes());
        }
        let _underway = Underway(self, spec);
        if let Some(copy) = Bytes::copy_of(table) {
            *table = Arc::new(copy);
            self.contents().tables.insert(spec.clone(), table.clone());
        }
    }
}

enum Attempt {
    Fetched(Arc<Bytes>),
    /// Another thread or process is at it.
    Busy,
    Failed,
}
