//! An automaton that refuses duplicate paths, after Taylor and Korf (1993).
//!
//! A run of moves is *redundant* if an earlier one (shorter, or as long and first in dictionary order) has
//! the same effect and keeps the blank inside the same rectangle, so that it is legal wherever the later one
//! is. The earliest shortest solution of a puzzle holds no redundant run, or replacing the run would give an
//! earlier one. So it survives, whatever depth the automaton was built to.
//!
//! Among walls the earlier run must keep to the very cells of the later one. That automaton serves every shape.

use rustc_hash::{FxBuildHasher, FxHashMap};
use std::hash::BuildHasher;

use crate::model::Rectangle;
use crate::search::{Budget, cpu};

const REFUSED: u32 = u32::MAX;

/// Moves, two bits each, below a leading 1.
type Path = u64;
const EMPTY: Path = 1;

fn moves_of(run: Path) -> impl Iterator<Item = usize> {
    (0..run.ilog2() / 2).rev().map(move |index| (run >> (2 * index) & 3) as usize)
}

fn without_first(run: Path) -> Path {
    let lead = 1 << (run.ilog2() - 2);
    run & (lead - 1) | lead
}

/// A field on which the blank can go a whole board in any direction; what a run makes of it.
type Field = [u8; 128];

/// Cells of a field, one bit each.
type Ground = u128;

/// With the cells that the blank visits, and those that must then be open. `None` if the run fits nowhere on the board.
fn effect(shape: Rectangle, has_walls: bool, run: Path) -> Option<(Field, Ground, Ground)> {
    let (width, height) = (shape.width() as i8, shape.height() as i8);
    let cell = |row: i8, column: i8| {
        (row + height - 1) as usize * (2 * shape.width() - 1) + (column + width - 1) as usize
    };
    let mut field: Field = std::array::from_fn(|cell| cell as u8);
    let (mut row, mut column, mut reach, mut visited) = (0, 0, [0; 4], 1 << cell(0, 0));
    for step in moves_of(run) {
        let from = cell(row, column);
        row += [-1, 1, 0, 0][step];
        column += [0, 0, -1, 1][step];
        reach[step] = reach[step].max([-row, row, -column, column][step]);
        if reach[0] + reach[1] >= height || reach[2] + reach[3] >= width {
            return None;
        }
        field.swap(from, cell(row, column));
        visited |= 1 << cell(row, column);
    }
    let line = |row: i8| (2 << cell(row, reach[3])) - (1 << cell(row, -reach[2]));
    Some((field, visited, if has_walls { visited } else { (-reach[0]..=reach[1]).map(line).sum() }))
}

/// The redundant runs of up to `depth` moves that hold no shorter one.
fn redundant_runs(shape: Rectangle, has_walls: bool, depth: u8, budget: Budget<'_>) -> Option<Vec<Path>> {
    let effect = |run: Path| effect(shape, has_walls, run);
    let key = |field: &Field| FxBuildHasher.hash_one(field);
    // Runs whose effects have one hash take the keys from it on.
    let mut kept: FxHashMap<u64, Path> = FxHashMap::default();
    kept.insert(key(&effect(EMPTY)?.0), EMPTY);
    let (mut layer, mut redundant) = (vec![EMPTY], Vec::new());
    for _ in 0..depth {
        let mut next = Vec::new();
        for (count, run) in layer.iter().flat_map(|run| (0..4).map(move |step| run << 2 | step)).enumerate() {
            if count % 4096 == 0 && budget.is_spent() {
                return None;
            }
            if layer.binary_search(&without_first(run)).is_err() {
                continue;
            }
            let Some((field, _, open)) = effect(run) else { continue };
            let replaces = |earlier: &Path| {
                effect(*earlier).is_some_and(|(same, visited, _)| same == field && visited & !open == 0)
            };
            let mut free = key(&field);
            while kept.get(&free).is_some_and(|earlier| !replaces(earlier)) {
                free = free.wrapping_add(1);
            }
            if *kept.entry(free).or_insert(run) == run { next.push(run) } else { redundant.push(run) }
        }
        layer = next;
    }
    Some(redundant)
}

/// A state is the longest end of the path so far that begins a redundant run.
pub(super) fn build(shape: Rectangle, has_walls: bool, depth: u8, budget: Budget<'_>) -> Option<Vec<u32>> {
    let redundant = redundant_runs(shape, has_walls, depth, budget)?;
    let beginnings = |&run: &Path| (1..=run.ilog2() / 2).map(move |dropped| run >> (2 * dropped));
    let mut states: Vec<Path> = redundant.iter().flat_map(beginnings).chain([EMPTY]).collect();
    states.sort_unstable();
    states.dedup();
    let mut numbers: FxHashMap<Path, u32> = states.iter().copied().zip(0..).collect();
    numbers.extend(redundant.iter().map(|&run| (run, REFUSED)));
    let follow = |mut run: Path| loop {
        match numbers.get(&run) {
            Some(&state) => break state,
            None => run = without_first(run),
        }
    };
    Some(states.iter().flat_map(|run| (0..4).map(move |step| follow(run << 2 | step))).collect())
}

/// A built automaton. Its first state is 0.
#[derive(Clone, Copy)]
pub(crate) struct MovePruning<'a>(&'a [[[u8; 4]; 4]]);

impl<'a> MovePruning<'a> {
    pub const REFUSED: u32 = REFUSED;

    /// Refuses only a move that undoes the last, and so keeps every shortest path.
    pub const NO_REVERSAL: MovePruning<'static> = MovePruning(&{
        let [up, down, left, right, no] = [[1, 0, 0, 0], [2, 0, 0, 0], [3, 0, 0, 0], [4, 0, 0, 0], [255; 4]];
        [
            [up, down, left, right],
            [up, no, left, right],
            [no, down, left, right],
            [up, down, left, no],
            [up, down, no, right],
        ]
    });

    /// Has the axes take turns, as runs do.
    pub const BY_TURNS: MovePruning<'static> = MovePruning(&{
        let [vertical, horizontal, no] = [[1, 0, 0, 0], [2, 0, 0, 0], [255; 4]];
        [
            [vertical, vertical, horizontal, horizontal],
            [no, no, horizontal, horizontal],
            [vertical, vertical, no, no],
        ]
    });

    pub fn new(table: &'a [u8]) -> Self {
        MovePruning(table.as_chunks().0.as_chunks().0)
    }

    #[inline(always)]
    pub fn prefetch(self, state: u32) {
        cpu::prefetch(&self.0[state as usize]);
    }

    /// The state after each of the four moves, or [`MovePruning::REFUSED`].
    #[inline(always)]
    pub fn next(self, state: u32) -> [u32; 4] {
        self.0[state as usize].map(u32::from_le_bytes)
    }
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::Move;
    use crate::model::Shape;
    use crate::store::Bytes;
    use crate::testing::{Random, rectangle, unlimited};

    #[test]
    fn every_board_is_still_reached_at_its_true_distance_by_fewer_paths() {
        let mut random = Random::from_u64(5);
        let table = |shape, has_walls| {
            build(shape, has_walls, 10, unlimited()).and_then(Bytes::from_numbers).unwrap()
        };
        let (among_walls, mut fewer) = (table(rectangle(5, 5), true), 0);
        let sides = [(2, 2), (2, 3), (4, 2), (3, 3), (3, 4), (4, 4), (5, 5)];
        for (round, (width, height)) in sides.into_iter().chain([(6, 6); 20]).enumerate() {
            let shape = random.shape(*rectangle(width, height), if round < sides.len() { 0 } else { 20 });
            let own = shape.as_rectangle().map(|shape| table(shape, false));
            let (table, start) =
                (own.as_ref().unwrap_or(&among_walls), random.board_on(&shape, shape.cells()));
            let walk = |pruning: MovePruning| {
                let (mut layer, mut seen, mut counts) = (vec![(start.clone(), 0)], HashSet::new(), vec![]);
                for _ in 0..12 {
                    let children = layer.iter().flat_map(|(board, state)| {
                        let allowed = Move::ALL
                            .into_iter()
                            .zip(pruning.next(*state))
                            .filter(|&(_, next)| next != REFUSED);
                        allowed.filter_map(|(step, next)| Some((board.after(&[step]).ok()?, next)))
                    });
                    layer = children.collect();
                    seen.extend(layer.iter().map(|(board, _)| board.clone()).filter(|board| *board != start));
                    counts.push(seen.len());
                }
                (counts, layer.len())
            };
            let (pruned, plain) = (walk(MovePruning::new(table)), walk(MovePruning::NO_REVERSAL));
            assert_eq!(pruned.0, plain.0, "{shape:?}");
            fewer += usize::from(pruned.1 < plain.1);
        }
        assert!(fewer >= 25, "{fewer}");
    }
}
