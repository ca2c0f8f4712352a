//! The ways of bounding a puzzle with tables, from the cheapest to the strongest.

use super::abstraction;
use super::assignments::assignments;
use super::catalogue::Catalogue;
use super::collection::{ARE_ADDRESSABLE, Collection, CollectionSpec};
use super::lookups::Lookups;
use super::mappings::{self, Ending};
use super::spec::{Spec, enlist};
use crate::index::regions;
use crate::index::sequences::MOST_COLOURS;
use crate::model::{Metric, Rectangle, Shape, Task};
use crate::search::lock;
use crate::store::Bytes;

use std::collections::hash_map::Entry;
use std::sync::{Arc, Mutex, OnceLock};

use rustc_hash::FxHashMap;

/// With more ways to give the tiles homes, an abstract board has few enough positions to be the better bound.
const MOST_ASSIGNMENTS: usize = 8000;

/// A set of tables, and how a puzzle is searched with them.
pub(crate) struct TableSet {
    pub specs: Vec<Spec>,
    pub method: Method,
}

impl TableSet {
    /// Its forward search, if it has more partitions than that looks up.
    pub fn collection(&self) -> Option<&Group> {
        let Method::Additive { groups, .. } = &self.method else { return None };
        groups
            .first()
            .filter(|group| ARE_ADDRESSABLE && group.catalogue.partitions.len() > group.catalogue.width)
    }
}

pub(crate) enum Method {
    /// With the search from the goal to the start, if the same tables serve that.
    Additive {
        groups: Vec<Group>,
        backward: Option<Group>,
    },
    Abstractions(Vec<Ending>),
}

/// The assignments that share a home for the blank.
pub(crate) struct Group {
    pub catalogue: Arc<Catalogue>,
    pub assignments: Arc<[Vec<usize>]>,
    /// Shared by all the groups of the catalogue.
    usual: Arc<OnceLock<Lookups>>,
}

impl Group {
    fn empty(catalogue: Catalogue) -> Self {
        Group { catalogue: Arc::new(catalogue), assignments: Arc::new([]), usual: Arc::default() }
    }

    fn with(&self, assignments: Arc<[Vec<usize>]>) -> Self {
        Group { catalogue: self.catalogue.clone(), assignments, usual: self.usual.clone() }
    }

    pub fn usual_lookups(&self) -> &Lookups {
        self.usual.get_or_init(|| Lookups::usual(&self.catalogue))
    }
}

/// The tables of a set, once they are at hand.
#[derive(Clone, Copy)]
pub(crate) struct Shelf<'a> {
    pub set: &'a TableSet,
    pub tables: &'a [Arc<Bytes>],
}

impl<'a> Shelf<'a> {
    pub fn get(self, spec: &Spec) -> &'a [u8] {
        &self.tables[self.set.specs.iter().position(|listed| listed == spec).expect("all are listed")]
    }
}

type Catalogues = FxHashMap<(Rectangle, usize), Vec<Group>>;

/// Makes sets, and remembers the catalogues of each size and home of the blank.
#[derive(Default)]
pub(crate) struct TableSets {
    fixed: Mutex<Catalogues>,
    collections: Mutex<(FxHashMap<Rectangle, Collection>, Catalogues)>,
}

impl TableSets {
    /// With a collection that is small enough for a test.
    #[cfg(test)]
    pub fn with_collection(shape: Rectangle, tiles: usize, width: usize) -> Self {
        let (sets, spec) =
            (TableSets::default(), CollectionSpec { tiles, width, pruning_depth: 8, tiers: &[5_000_000] });
        lock(&sets.collections).0.insert(shape, Collection::new(shape, spec));
        sets
    }

    /// The sets for a solvable task, weakest first; none where no table would help.
    pub fn for_task(&self, task: &Task, metric: Metric) -> Vec<TableSet> {
        let cells = task.shape.cells();
        let has_tables = |shape: &Rectangle| !shape.is_line() && cells <= regions::MOST_CELLS;
        let Some(shape) = task.shape.as_rectangle().filter(has_tables) else { return Vec::new() };
        // On the smallest boards an abstraction's table is built sooner than many assignments are looked up.
        let most = if cells <= 10 { 64 } else { MOST_ASSIGNMENTS };
        match (metric == Metric::SingleTile).then(|| assignments(task, shape, most)).flatten() {
            Some(assignments) => self.additive(shape, task.blank(), assignments),
            None if cells <= abstraction::MOST_CELLS => abstractions(task, shape, metric),
            None => Vec::new(),
        }
    }

    fn additive(&self, shape: Rectangle, blank: usize, mut assignments: Vec<Vec<usize>>) -> Vec<TableSet> {
        let mut tiers: Vec<Vec<Group>> = Vec::new();
        while let Some(home) = assignments.first().map(|homes| homes[blank]) {
            let assignments: Arc<[_]> = assignments.extract_if(.., |homes| homes[blank] == home).collect();
            let mut known = lock(&self.fixed);
            let catalogues = known
                .entry((shape, home))
                .or_insert_with(|| Catalogue::tiers(shape, home).into_iter().map(Group::empty).collect());
            tiers.resize_with(catalogues.len(), Vec::new);
            for (groups, empty) in tiers.iter_mut().zip(catalogues) {
                groups.push(empty.with(assignments.clone()));
            }
        }
        let set = |groups: Vec<Group>| {
            let mut specs = Vec::new();
            for spec in groups.iter().flat_map(|group| group.catalogue.specs()) {
                enlist(&mut specs, spec);
            }
            TableSet { specs, method: Method::Additive { groups, backward: None } }
        };
        tiers.into_iter().map(set).collect()
    }

    /// The sets that are stronger than those of [`TableSets::for_task`]: collections, which take a while to list.
    pub fn collections(&self, task: &Task, metric: Metric) -> Vec<TableSet> {
        let shape = task.shape.as_rectangle().filter(|_| ARE_ADDRESSABLE && metric == Metric::SingleTile);
        shape.and_then(|shape| self.collected(task, shape)).unwrap_or_default()
    }

    /// `None` unless the size has a collection and each tile has one home.
    fn collected(&self, task: &Task, shape: Rectangle) -> Option<Vec<TableSet>> {
        let (collections, catalogues) = &mut *lock(&self.collections);
        let collection = match collections.entry(shape) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(Collection::new(shape, CollectionSpec::of(shape)?)),
        };
        let (spec, blank_home, homes) = (collection.spec, task.blank_home()?, task.homes()?);
        let mut starts = homes.clone();
        homes.iter().enumerate().for_each(|(cell, &home)| starts[home] = cell);
        let set = |(tier, specs): (usize, &Vec<Spec>)| {
            let mut group = |home: usize, homes: &[usize]| {
                let of_tier = |tier| Group::empty(collection.catalogue(tier, home));
                let tiers = catalogues
                    .entry((shape, home))
                    .or_insert_with(|| (0..spec.tiers.len()).map(of_tier).collect());
                let group = tiers[tier].with([homes.to_vec()].into());
                (group.catalogue.partitions.len() > spec.width).then_some(group)
            };
            let (groups, backward) = (vec![group(blank_home, &homes)?], group(task.blank(), &starts));
            Some(TableSet { specs: specs.clone(), method: Method::Additive { groups, backward } })
        };
        Some(collection.tiers.iter().enumerate().filter_map(set).collect())
    }
}

fn abstractions(task: &Task, shape: Rectangle, metric: Metric) -> Vec<TableSet> {
    let set = |colours: usize| {
        let mut specs = Vec::new();
        let endings = mappings::endings(task, shape, metric, colours, &mut specs);
        TableSet { specs, method: Method::Abstractions(endings) }
    };
    let colours = if shape.cells() <= 12 { 4..=4 } else { 3..=(task.kinds() - 1).clamp(4, MOST_COLOURS) };
    colours
        .map(set)
        .take_while(|set| set.specs.iter().all(|spec| spec.bytes() <= abstraction::MOST_BYTES))
        .collect()
}
