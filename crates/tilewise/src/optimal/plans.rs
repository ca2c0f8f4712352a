//! The ways of bounding a puzzle with tables, from the cheapest to the strongest.

use std::sync::{Arc, Mutex};

use rustc_hash::FxHashMap;

use super::assignments::assignments;
use super::coloured::Coloured;
use super::paintings::{self, Ending};
use super::views::{Catalogue, enlist};
use super::{Space, additive};
use crate::puzzle::{Metric, Size, Task};
use crate::search::Budget;
use crate::tables::{Bytes, Spec, colours, zones};

/// With more ways to give the tiles homes, a painted board has few enough positions to be the better bound.
const MOST_ASSIGNMENTS: usize = 8000;

type Tiers = Arc<Vec<Catalogue>>;

/// A set of tables, and how a puzzle is searched with them.
pub(crate) struct Plan {
    pub specs: Vec<Spec>,
    method: Method,
}

enum Method {
    Additive { tier: usize, groups: Arc<Vec<Group>> },
    Coloured(Vec<Ending>),
}

/// The assignments that share a home for the blank.
struct Group {
    tiers: Tiers,
    assignments: Vec<Vec<usize>>,
}

impl Plan {
    /// Spaces that between them hold every solution. `tables` are those of `specs`. There can be
    /// thousands to look up, so this is `None` if the time runs out.
    pub(super) fn spaces<'a>(
        &'a self,
        task: &Task,
        tables: &'a [Arc<Bytes>],
        budget: Budget<'_>,
    ) -> Option<Vec<Box<dyn Space + 'a>>> {
        match &self.method {
            Method::Coloured(endings) => {
                let tables: Vec<&Arc<Bytes>> = tables.iter().collect();
                endings
                    .iter()
                    .map(|ending| Some(Box::new(Coloured::new(task, ending, &tables)) as Box<dyn Space>))
                    .collect()
            }
            Method::Additive { tier, groups } => {
                let table_of = |spec: &Spec| {
                    &tables[self.specs.iter().position(|listed| listed == spec).expect("all are listed")]
                };
                let spaces_of = |group: &'a Group| {
                    let catalogue = &group.tiers[*tier];
                    let tables: Vec<&Arc<Bytes>> = catalogue.specs.iter().map(table_of).collect();
                    group
                        .assignments
                        .iter()
                        .map(move |homes| additive::space(catalogue, &tables, homes, task.blank()))
                };
                let spaces = groups.iter().flat_map(spaces_of).enumerate();
                spaces.map(|(count, space)| (count == 0 || !budget.is_overdue()).then_some(space)).collect()
            }
        }
    }
}

/// Makes plans, and remembers the views of each size and home of the blank.
#[derive(Default)]
pub(crate) struct Plans(Mutex<FxHashMap<(Size, usize), Tiers>>);

impl Plans {
    /// The plans for a solvable task, weakest first; none where no table would help.
    pub fn for_task(&self, task: &Task, metric: Metric) -> Vec<Plan> {
        let cells = task.size.cells();
        if task.size.is_line() || cells > zones::MOST_CELLS {
            return Vec::new();
        }
        // On the smallest boards a painted table is built sooner than many assignments are looked up.
        let most = if cells <= 10 { 64 } else { MOST_ASSIGNMENTS };
        match (metric == Metric::SingleTile).then(|| assignments(task, most)).flatten() {
            Some(assignments) => self.additive(task, assignments),
            None if cells <= colours::MOST_CELLS => coloured(task, metric),
            None => Vec::new(),
        }
    }

    fn additive(&self, task: &Task, mut assignments: Vec<Vec<usize>>) -> Vec<Plan> {
        let blank = task.blank();
        let mut groups = Vec::new();
        while let Some(home) = assignments.first().map(|homes| homes[blank]) {
            let mut known = self.0.lock().unwrap_or_else(|poisoned| poisoned.into_inner());
            let tiers =
                known.entry((task.size, home)).or_insert_with(|| Catalogue::tiers(task.size, home).into());
            groups.push(Group {
                tiers: tiers.clone(),
                assignments: assignments.extract_if(.., |homes| homes[blank] == home).collect(),
            });
        }
        let groups = Arc::new(groups);
        let plan = |tier: usize| {
            let mut specs = groups[0].tiers[tier].specs.clone();
            for spec in groups[1..].iter().flat_map(|group| &group.tiers[tier].specs) {
                enlist(&mut specs, spec.clone());
            }
            Plan { specs, method: Method::Additive { tier, groups: groups.clone() } }
        };
        (0..groups.first().map_or(0, |group| group.tiers.len())).map(plan).collect()
    }
}

fn coloured(task: &Task, metric: Metric) -> Vec<Plan> {
    let plan = |colours: usize| {
        let mut specs = Vec::new();
        let endings = paintings::endings(task, metric, colours, &mut specs);
        Plan { specs, method: Method::Coloured(endings) }
    };
    (if task.size.cells() <= 12 { 4 } else { 3 }..=4).map(plan).collect()
}
