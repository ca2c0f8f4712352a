//! The ways of bounding a puzzle with tables, from the cheapest to the strongest.

use super::abstraction;
use super::assignments::assignments;
use super::catalogue::Catalogue;
use super::mappings::{self, Ending};
use super::spec::{Spec, enlist};
use crate::index::regions;
use crate::index::sequences::MOST_COLOURS;
use crate::model::{Metric, Rectangle, Shape, Task};
use crate::search::lock;

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

/// With more ways to give the tiles homes, an abstract board has few enough positions to be the better bound.
const MOST_ASSIGNMENTS: usize = 8000;

type Tiers = Arc<Vec<Catalogue>>;

/// A set of tables, and how a puzzle is searched with them.
pub(crate) struct TableSet {
    pub specs: Vec<Spec>,
    pub method: Method,
}

pub(crate) enum Method {
    Additive { tier: usize, groups: Arc<Vec<Group>> },
    Abstractions(Vec<Ending>),
}

/// The assignments that share a home for the blank.
pub(crate) struct Group {
    pub tiers: Tiers,
    pub assignments: Vec<Vec<usize>>,
}

/// Makes sets, and remembers the lookups of each size and home of the blank.
#[derive(Default)]
pub(crate) struct TableSets(Mutex<FxHashMap<(Rectangle, usize), Tiers>>);

impl TableSets {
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
        let mut groups = Vec::new();
        while let Some(home) = assignments.first().map(|homes| homes[blank]) {
            let mut known = lock(&self.0);
            let tiers = known.entry((shape, home)).or_insert_with(|| Catalogue::tiers(shape, home).into());
            groups.push(Group {
                tiers: tiers.clone(),
                assignments: assignments.extract_if(.., |homes| homes[blank] == home).collect(),
            });
        }
        let groups = Arc::new(groups);
        let set = |tier: usize| {
            let mut specs = groups[0].tiers[tier].specs.clone();
            for spec in groups[1..].iter().flat_map(|group| &group.tiers[tier].specs) {
                enlist(&mut specs, spec.clone());
            }
            TableSet { specs, method: Method::Additive { tier, groups: groups.clone() } }
        };
        (0..groups.first().map_or(0, |group| group.tiers.len())).map(set).collect()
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
