//! Checks what a table's entries mean.
//!
//! A bit gives a distance only modulo four, so no look at an entry's neighbours alone can prove it: a proof
//! has to go outwards from the goal, layer by layer, as building does. [`check`] is the cheap half. It shares
//! nothing with the builders: it plays the model's moves on plain boards, and reads the table as a search does.

use super::abstraction::{AbstractCell, Abstraction, AbstractionTable, pack};
use super::move_pruning::MovePruning;
use super::pattern_database::Pattern;
use super::spec::Spec;
use crate::index::numbering::{Arrangements, Numbering};
use crate::index::regions::{BitGrid, BlankRegions, Cells, LARGE, SMALL, members};
use crate::index::sequences::{Ranks, code};
use crate::model::{Metric, Move, Rectangle, Run, Shape, Tile};
use crate::search::Generator;

/// Whether a sample of entries, or all of a small index, mean what they should.
pub(super) fn check(spec: &Spec, index: &[u8], table: &[u8], samples: u64) -> bool {
    let random = &mut Generator::new(0, 0);
    match *spec {
        Spec::Regions { shape, tiles } if shape.cells() <= 16 => regions::<SMALL>(shape, tiles, table),
        Spec::Regions { shape, tiles } => regions::<LARGE>(shape, tiles, table),
        Spec::Pattern { shape, homes, blank } if shape.cells() <= 16 => {
            pattern(shape, homes, blank, Pattern::<SMALL>::new(homes, index, table), samples)
        }
        Spec::Pattern { shape, homes, blank } => {
            pattern(shape, homes, blank, Pattern::<LARGE>::new(homes, index, table), samples)
        }
        Spec::MovePruning { shape, depth, .. } => {
            (0..samples).all(|_| keeps_a_path(shape, depth.into(), MovePruning::new(table), random))
        }
        Spec::Ranks(counts) => {
            let mut tiles: Vec<u8> =
                (0..).zip(counts).flat_map(|(colour, count)| vec![colour; count.into()]).collect();
            let number = |plane: Vec<Tile>| {
                let plain = Arrangements::new(&plane).expect("the tiles are few");
                (plain.number(&plane), plain.count())
            };
            let ranks = Ranks::new(counts, table);
            (0..samples).all(|_| {
                random.shuffle(&mut tiles);
                let colours = || tiles.iter().map(|&colour| Tile::from(colour));
                let (outer, _) = number(colours().map(|colour| colour.saturating_sub(3)).collect());
                let (inner, count) = number(colours().filter(|&colour| colour < 4).collect());
                let sequence = tiles.iter().fold(0, |bits, &colour| bits << 2 | code(colour));
                outer * count + inner == u64::from(ranks.rank(sequence))
            })
        }
        Spec::Abstraction(ref rules) => {
            abstraction(rules, AbstractionTable::new(rules, index, table), samples)
        }
    }
}

/// Each region of each set has a number of its own, which all its cells give, and none is skipped.
fn regions<const HALVES: usize>(shape: Rectangle, tiles: usize, table: &[u8]) -> bool {
    let (grid, index, mut numbers) = (BitGrid::new(shape), BlankRegions::<HALVES>::new(table), Vec::new());
    for (set, region) in grid.sets(tiles).flat_map(|set| grid.regions(set).map(move |region| (set, region))) {
        let mut ranks = members(region).map(|cell| index.rank(set, grid.region_at(cell)));
        let first = ranks.next();
        numbers.extend(first.filter(|&first| ranks.all(|rank| rank == first)).or(Some(u64::MAX)));
    }
    let mut is_free = vec![true; numbers.len()];
    numbers.into_iter().all(|number| is_free.get_mut(number as usize).is_some_and(std::mem::take))
}

/// A plain board, and the move that led to it.
#[derive(Clone)]
struct Walk {
    tiles: Vec<u8>,
    blank: usize,
    last: Move,
}

impl Walk {
    fn next(&self, shape: Rectangle, metric: Metric) -> Vec<Walk> {
        let after = |(run, to): (Run, usize)| {
            let (mut tiles, mut blank) = (self.tiles.clone(), self.blank);
            for cell in shape.ray(blank, run.step).take(run.count.into()) {
                tiles.swap(std::mem::replace(&mut blank, cell), cell);
            }
            Walk { tiles, blank: to, last: run.step }
        };
        shape.moves(self.blank, metric, Some(self.last)).map(after).collect()
    }

    /// Walks away from this goal. At each sample, the distance may be 0 only `at_goal`, and must differ from
    /// each neighbour's by that move's `cost`.
    fn finds_distances_sound(
        mut self,
        (shape, metric, samples): (Rectangle, Metric, u64),
        distance: impl Fn(&Walk) -> u8,
        at_goal: impl Fn(&Walk) -> bool,
        cost: impl Fn(&Walk, &Walk) -> u8,
    ) -> bool {
        let mut random = Generator::new(0, 0);
        distance(&self) == 0
            && (0..samples).all(|_| {
                for _ in 0..8 + random.below(8) {
                    let mut next = self.next(shape, metric);
                    self = next.swap_remove(random.below(next.len()));
                }
                let here = distance(&self);
                (here > 0 || at_goal(&self))
                    && self
                        .next(shape, metric)
                        .iter()
                        .all(|next| distance(next).abs_diff(here) == cost(&self, next))
            })
    }
}

fn pattern<const HALVES: usize>(
    shape: Rectangle,
    homes: Cells,
    blank: usize,
    table: Pattern<'_, HALVES>,
    samples: u64,
) -> bool {
    let grid = BitGrid::new(shape);
    Walk { tiles: (0..shape.cells() as u8).collect(), blank, last: Move::Up }.finds_distances_sound(
        (shape, Metric::SingleTile, samples),
        |walk| table.place(&grid, homes, &walk.tiles, walk.blank).distance(),
        |walk| members(homes).all(|home| usize::from(walk.tiles[home]) == home),
        |walk, next| (homes >> walk.tiles[next.blank] & 1) as u8,
    )
}

fn abstraction(rules: &Abstraction, table: AbstractionTable<'_>, samples: u64) -> bool {
    let Abstraction { shape, metric, .. } = *rules;
    let blank = rules.blank_homes().next().expect("an abstraction has a goal");
    let mut spare = (0..).zip(rules.unplaced()).flat_map(|(colour, count)| vec![colour; count.into()]);
    let colour = |(cell, wanted): (usize, &AbstractCell)| match *wanted {
        AbstractCell::Colour(colour) => colour,
        _ if cell == blank => 0,
        _ => spare.next().expect("there is a tile for each wildcard"),
    };
    // The last multi-tile move, which the distance leaves out, keeps the tiles' reading order.
    let meets = |walk: &Walk, home: usize| {
        let [found, wanted] =
            [walk.blank, home].map(|blank| (0..shape.cells()).filter(move |&cell| cell != blank));
        let suits = |(found, wanted): (usize, usize)| {
            [AbstractCell::Any, AbstractCell::Colour(walk.tiles[found])].contains(&rules.goal[wanted])
        };
        (home == walk.blank || metric == Metric::MultiTile) && found.zip(wanted).all(suits)
    };
    Walk { tiles: rules.goal.iter().enumerate().map(colour).collect(), blank, last: Move::Up }
        .finds_distances_sound(
            (shape, metric, samples),
            |walk| {
                table.distance(
                    rules,
                    pack(shape, |cell| walk.tiles[cell]),
                    walk.blank,
                    walk.last.axis().other(),
                )
            },
            |walk| rules.blank_homes().any(|home| meets(walk, home)),
            |_, _| 1,
        )
}

/// Whether the automaton allows some way, no longer than a random walk, to the end of that walk.
fn keeps_a_path(shape: Rectangle, depth: usize, pruning: MovePruning<'_>, random: &mut Generator) -> bool {
    let start = Walk {
        tiles: (0..shape.cells() as u8).collect(),
        blank: random.below(shape.cells()),
        last: Move::Up,
    };
    let (mut end, mut homes) = (start.clone(), vec![0; shape.cells()]);
    for _ in 0..depth {
        let mut next = end.next(shape, Metric::SingleTile);
        end = next.swap_remove(random.below(next.len()));
    }
    end.tiles.iter().enumerate().for_each(|(cell, &tile)| homes[usize::from(tile)] = cell);
    let tiles = (0..shape.cells()).filter(|&cell| cell != start.blank);
    let manhattan: usize = tiles.map(|cell| shape.distance(cell, homes[cell])).sum();
    let mut stack = vec![(homes, start.blank, 0, manhattan, depth)];
    while let Some((homes, blank, state, manhattan, left)) = stack.pop() {
        if manhattan == 0 {
            return true;
        }
        for (run, to) in shape.moves(blank, Metric::SingleTile, None) {
            let state = pruning.next(state)[run.step as usize];
            let manhattan = manhattan + shape.distance(blank, homes[to]) - shape.distance(to, homes[to]);
            if state != MovePruning::REFUSED && manhattan < left {
                let mut homes = homes.clone();
                homes.swap(blank, to);
                stack.push((homes, to, state, manhattan, left - 1));
            }
        }
    }
    false
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::heuristic::spec::tests::{built, every_kind};

    /// As a builder's bug would leave them: whole stretches wrong, or every entry out of place.
    #[test]
    fn every_kind_of_table_passes_and_fails_when_it_is_spoilt() {
        for spec in every_kind() {
            let (index, table) = (spec.index().map_or(vec![], |index| built(&index).to_vec()), built(&spec));
            let passes = |table: &[u8]| check(&spec, &index, table, 300);
            assert!(passes(&table), "{spec:?}");
            assert!(!passes(&vec![0; table.len()]) || matches!(spec, Spec::MovePruning { .. }), "{spec:?}");
            let mut spoilt = table.to_vec();
            let half = spoilt.len() / 16 * 8;
            match spec {
                Spec::MovePruning { .. } => spoilt[half / 2..].fill(255),
                _ => spoilt[half..].rotate_left(8),
            }
            assert!(!passes(&spoilt), "{spec:?}");
        }
    }
}
