//! Collections of far more pattern databases than a search looks up, so that each board can have those that suit it.
//!
//! Tiles hinder each other most when their homes adjoin. So the patterns are connected, and a collection takes those
//! that are in the most compact partitions for their size, wherever the blank's home is. A table serves each
//! symmetric image of its pattern.

use rustc_hash::{FxHashMap, FxHashSet};

use super::catalogue::{Catalogue, Slot, upright};
use super::spec::Spec;
use crate::index::regions::{BitGrid, Cells, members};
use crate::model::{Move, Rectangle};

/// A 32-bit program has no room for a collection, and is spared the code.
pub(crate) const ARE_ADDRESSABLE: bool = usize::BITS > 32;

#[derive(Clone, Copy)]
pub(crate) struct CollectionSpec {
    /// The most tiles in a pattern.
    pub tiles: usize,
    /// The patterns that a search looks up for each move.
    pub width: usize,
    pub pruning_depth: u8,
    /// The most bytes of each tier.
    pub tiers: &'static [u64],
}

impl CollectionSpec {
    /// On 4x4, the two large tables that a search can afford make too few partitions to choose from.
    pub(super) fn of(real: Rectangle) -> Option<Self> {
        let (tiles, width) = match (real.width().min(real.height()), real.cells()) {
            (4, 20) => (7, 4),
            (5, 25) => (6, 8),
            _ => return None,
        };
        Some(CollectionSpec { tiles, width, pruning_depth: 14, tiers: &[900_000_000, 3_800_000_000] })
    }
}

pub(crate) struct Collection {
    real: Rectangle,
    pub spec: CollectionSpec,
    /// The tables of each tier, each after its index.
    pub tiers: Vec<Vec<Spec>>,
}

impl Collection {
    pub fn new(real: Rectangle, spec: CollectionSpec) -> Self {
        let collection = Collection { real, spec, tiers: Vec::new() };
        let tables = collection.tables_by_worth();
        let tier = |&most: &u64| {
            let (mut specs, mut bytes) =
                (vec![Spec::MovePruning { shape: real, has_walls: false, depth: spec.pruning_depth }], 0);
            for table in &tables {
                bytes += table.bytes();
                if bytes > most {
                    break;
                }
                specs.extend(table.index().filter(|index| !specs.contains(index)));
                specs.push(table.clone());
            }
            specs
        };
        Collection { tiers: spec.tiers.iter().map(tier).collect(), ..collection }
    }

    /// Every table of any partition, from the most used for its bytes.
    fn tables_by_worth(&self) -> Vec<Spec> {
        let real = self.real;
        let mut homes: Vec<usize> = (0..real.cells()).collect();
        let image = |&home: &usize| upright(real).map(|turn| turn.cell(real, home)).min();
        homes.sort_by_key(image);
        let mut worth: FxHashMap<Spec, (u64, Cells, usize)> = FxHashMap::default();
        for homes in homes.chunk_by(|first, second| image(first) == image(second)) {
            let catalogue = self.catalogue_with(homes[0], |_| true);
            // Most goals have the blank in a corner; a search from the goal has it anywhere.
            let searches = (homes.len() + if homes[0] == 0 { real.cells() } else { 0 }) as u128;
            let (mut uses, mut all) = (vec![0u128; catalogue.slots.len()], 0);
            for partition in &catalogue.partitions {
                // Each bond makes a partition about twice as likely to be chosen.
                let chance = 1 << bonds(&catalogue, partition);
                partition.iter().for_each(|&slot| uses[slot] += chance);
                all += chance;
            }
            for (slot, uses) in catalogue.slots.iter().zip(uses) {
                let [_, table] = slot.specs(real);
                let for_a_byte = ((searches * uses) << 56) / (all * u128::from(table.bytes()));
                worth.entry(table).or_insert((0, slot.homes, slot.blank)).0 += for_a_byte as u64;
            }
        }
        let mut tables = Vec::from_iter(worth);
        tables.sort_unstable_by_key(|&(_, worth)| std::cmp::Reverse(worth));
        tables.into_iter().map(|(table, _)| table).collect()
    }

    /// Every partition that the tables of `tier` serve.
    pub fn catalogue(&self, tier: usize, blank_home: usize) -> Catalogue {
        let tables: FxHashSet<&Spec> = self.tiers[tier].iter().collect();
        self.catalogue_with(blank_home, |table| tables.contains(table))
    }

    /// The partitions into as few connected patterns as can be, the most compact first.
    fn catalogue_with(&self, blank_home: usize, has: impl Fn(&Spec) -> bool) -> Catalogue {
        let Collection { real, spec, .. } = *self;
        let mut catalogue = Catalogue::empty(real, blank_home, spec.pruning_depth, spec.width);
        let (tiles, count) = (real.cells() - 1, (real.cells() - 1).div_ceil(spec.tiles));
        let mut slots: FxHashMap<Cells, Slot> = FxHashMap::default();
        for pattern in patterns(real, blank_home, tiles - (count - 1) * spec.tiles..=spec.tiles) {
            let images = upright(real).map(|turn| catalogue.slot(pattern, turn));
            let slot = images.min_by_key(|slot| (slot.homes, slot.blank)).expect("one is upright");
            slots.extend(has(&slot.specs(real)[1]).then_some((pattern, slot)));
        }
        let mut by_first = vec![Vec::new(); real.cells()];
        slots.keys().for_each(|&pattern| by_first[pattern.trailing_zeros() as usize].push(pattern));
        by_first.iter_mut().for_each(|patterns| patterns.sort_unstable());
        let mut numbers: FxHashMap<Cells, usize> = FxHashMap::default();
        cover(
            ((1 << real.cells()) - 1) ^ 1 << blank_home,
            count,
            &by_first,
            &mut Vec::new(),
            &mut |partition| {
                let number = |pattern: &Cells| {
                    *numbers.entry(*pattern).or_insert_with(|| {
                        catalogue.slots.push(slots[pattern]);
                        catalogue.slots.len() - 1
                    })
                };
                let partition = partition.iter().map(number).collect();
                catalogue.partitions.push(partition);
            },
        );
        let mut partitions = std::mem::take(&mut catalogue.partitions);
        partitions.sort_by_cached_key(|partition| std::cmp::Reverse(bonds(&catalogue, partition)));
        catalogue.partitions = partitions;
        catalogue
    }
}

/// The pairs of adjoining homes that lie in one pattern.
fn bonds(catalogue: &Catalogue, partition: &[usize]) -> u32 {
    let patterns = partition.iter().map(|&slot| catalogue.slots[slot].homes);
    let within =
        |homes| [Move::Up, Move::Left].map(|step| (catalogue.grid.shift(homes, step) & homes).count_ones());
    patterns.flat_map(within).sum()
}

/// The sets of tiles whose homes are connected, if need be through the blank's.
fn patterns(real: Rectangle, blank_home: usize, sizes: std::ops::RangeInclusive<usize>) -> FxHashSet<Cells> {
    let grid = BitGrid::new(real);
    let mut layer: FxHashSet<Cells> = (0..real.cells()).map(|cell| 1 << cell).collect();
    let mut patterns = FxHashSet::default();
    while !layer.is_empty() {
        let tiles = |set: &Cells| set & !(1 << blank_home);
        patterns
            .extend(layer.iter().map(tiles).filter(|tiles| sizes.contains(&(tiles.count_ones() as usize))));
        let around = |set| Move::ALL.iter().fold(0, |around, &step| around | grid.shift(set, step)) & !set;
        let grown = layer.iter().flat_map(|&set| members(around(set)).map(move |cell| set | 1 << cell));
        layer = grown.filter(|set| tiles(set).count_ones() as usize <= *sizes.end()).collect();
    }
    patterns
}

/// Shows `found` each way to add `count` patterns to those `chosen`, which leave `tiles` out. The patterns are
/// sorted, and listed by their first tile.
fn cover(
    tiles: Cells,
    count: usize,
    by_first: &[Vec<Cells>],
    chosen: &mut Vec<Cells>,
    found: &mut impl FnMut(&[Cells]),
) {
    let Some(first) = members(tiles).next() else { return found(chosen) };
    let patterns = match (count, &by_first[first][..]) {
        (1, patterns) => patterns.binary_search(&tiles).map_or(&[][..], |place| &patterns[place..=place]),
        (_, patterns) => patterns,
    };
    for &pattern in patterns.iter().filter(|&&pattern| pattern & !tiles == 0) {
        chosen.push(pattern);
        cover(tiles ^ pattern, count - 1, by_first, chosen, found);
        chosen.pop();
    }
}
