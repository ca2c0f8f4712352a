//! Every shortest solution, and every position by its depth.

use rustc_hash::FxHashMap;

use super::solution::slides_along;
use super::space::{Key, Space};
use super::sweep::{FIRST_NODES, Sweeper};
use crate::model::{Anchor, PieceMetric, Slide, Tray};
use crate::search::{Budget, Limit};

/// The positions at one depth.
pub(crate) struct Depth<'a> {
    pub depth: usize,
    pub count: usize,
    pub is_last: bool,
    pub positions: &'a mut dyn Iterator<Item = Vec<Anchor>>,
}

/// Shows `visit` each depth from `sources`, for as long as it says true.
pub(super) fn each_depth<K: Key>(
    space: &dyn Space<K>,
    sources: &mut dyn Iterator<Item = Vec<Anchor>>,
    budget: Budget<'_>,
    visit: &mut dyn FnMut(Depth<'_>) -> bool,
) -> Result<(), Limit> {
    let (mut sweeper, mut loan, mut keys) = (Sweeper::new(space, budget), budget.loan(), Vec::new());
    for source in sources {
        keys.push(space.key(&source));
        let bytes = (keys.len() * (6 * size_of::<K>() + space.heap_bytes())) as u64;
        if keys.len() % 256 == 0 {
            Limit::check(budget).and(if loan.grow(bytes) < bytes { Err(Limit::Memory) } else { Ok(()) })?;
        }
    }
    let mut sweep = sweeper.begin(keys, budget);
    sweep.forget();
    drop(loan);
    loop {
        let depth = sweep.depth();
        sweeper.advance(&mut sweep, budget)?;
        let (layer, is_last) = (sweep.layer(depth).expect("two layers are kept"), sweep.last().len() == 0);
        let positions = &mut layer.keys().map(|key| {
            let mut position = Vec::new();
            space.decode(key, &mut position);
            position
        });
        if !visit(Depth { depth, count: layer.len(), is_last, positions }) || is_last {
            return Ok(());
        }
    }
}

/// Adds to `solutions` those of `length` moves, which is the shortest, up to `most`. Says whether that is all.
pub(super) fn all_solutions<K: Key>(
    space: &dyn Space<K>,
    (tray, metric): (&Tray, PieceMetric),
    (length, most): (usize, usize),
    solutions: &mut Vec<Vec<Slide>>,
    budget: Budget<'_>,
) -> Result<bool, Limit> {
    let mut sweeper = Sweeper::new(space, budget);
    if budget.nodes() > FIRST_NODES {
        space.strengthen(budget);
    }
    let mut sweep = sweeper.begin(vec![space.key(&tray.start)], budget);
    (sweep.keeps_all, sweep.limit) = (true, Some(length as u32));
    (0..length).try_for_each(|_| sweeper.advance(&mut sweep, budget))?;
    let goals = sweep.last().keys().filter_map(|key| space.find_goal(std::slice::from_ref(key)));
    // Backwards, where no way is a dead end. Each entry has its place in the path.
    let mut stack = Vec::from_iter(goals.map(|goal| (goal.clone(), 0)));
    let (mut path, mut parents) = (Vec::new(), FxHashMap::default());
    while let Some((key, place)) = stack.pop() {
        path.truncate(place);
        path.push(key.clone());
        if let Some(layer) = length.checked_sub(place + 1).and_then(|depth| sweep.layer(depth)) {
            let find = |key: &K| {
                Vec::from_iter(sweeper.neighbours(key).iter().filter(|key| layer.contains(key)).cloned())
            };
            stack.extend(
                parents.entry(key).or_insert_with_key(find).iter().map(|parent| (parent.clone(), place + 1)),
            );
        } else if solutions.len() == most {
            return Ok(false);
        } else {
            Limit::check(budget)?;
            solutions.push(slides_along(path.iter().rev(), space, tray, metric));
        }
    }
    Ok(true)
}
