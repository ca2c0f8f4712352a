//! How the tiles are divided into patterns, from the cheapest tables to the dearest.

use super::pattern_database::{self, MOST_TILES};
use crate::index::regions::Cells;
use crate::model::Rectangle;

/// One set of tables. Each partition gives a bound, and the search takes the greatest.
pub(super) struct CatalogueSpec {
    /// The partitions of each view, equally many.
    pub views: Vec<Vec<Vec<Cells>>>,
    /// The depth of the automaton against duplicate paths.
    pub pruning_depth: u8,
}

/// A letter for each cell's pattern, with the blank's home at the top left.
fn drawn(shape: Rectangle) -> &'static [&'static [&'static str]] {
    match (shape.width(), shape.height()) {
        (4, 4) => &[
            &[".aaa abbb acbb cccc"],
            &[".abb aabb aaab cccb"],
            &[".aaa aaaa bbbb cbbb"],
            &[".aaa aaaa bbbb bbbb"],
        ],
        (5, 5) => &[
            &[".aabb aacbb ddcce ddcee fffff"],
            &[".abbb aabbb aaacc dddcc dddcc"],
            &[
                ".abbb aabbb aaacc dddcc dddcc",
                ".aabb aabbb aabcc ccccd ddddd",
                ".abbb aabbb accdd accdd accdd",
                ".aabb aaccb aaccb dddcb dddcb",
            ],
        ],
        _ => &[],
    }
}

pub(super) const MOST_BYTES: u64 = 700_000_000;

/// Whether a pattern of `tiles` has a table of at most `bytes`.
pub(super) fn fits(shape: Rectangle, tiles: usize, bytes: u64) -> bool {
    (1..=MOST_TILES.min(shape.cells() - 1)).contains(&tiles) && pattern_database::bytes(shape, tiles) <= bytes
}

/// For boards that have no drawn partitions: the most tiles in a pattern at each size of table.
fn band_sizes(shape: Rectangle) -> Vec<usize> {
    let largest = |bytes| (1..=MOST_TILES).rfind(|&tiles| fits(shape, tiles, bytes));
    let mut sizes: Vec<usize> =
        [200_000, 3_000_000, 30_000_000, MOST_BYTES].into_iter().filter_map(largest).collect();
    sizes.dedup();
    sizes
}

/// Each tier's partitions, as a letter for each cell.
fn drawings(shape: Rectangle) -> Vec<Vec<Vec<u8>>> {
    let letters = |drawing: &&str| drawing.bytes().filter(|&letter| letter != b' ').collect();
    let bands = |tiles: usize| {
        vec![(0..shape.cells()).map(|cell| ((shape.cells() - 1 - cell) / tiles) as u8).collect()]
    };
    match drawn(shape) {
        [] => band_sizes(shape).into_iter().map(bands).collect(),
        tiers => tiers.iter().map(|tier| tier.iter().map(letters).collect()).collect(),
    }
}

/// The patterns of a drawing, after the blank has gone along the top row and down to `blank_home`.
fn patterns_of(shape: Rectangle, mut letters: Vec<u8>, blank_home: usize) -> Vec<Cells> {
    let corner = shape.column(blank_home);
    let route: Vec<usize> = (0..corner).chain((corner..=blank_home).step_by(shape.width())).collect();
    route.windows(2).for_each(|step| letters.swap(step[0], step[1]));
    let tiles = || (0..shape.cells()).filter(|&cell| cell != blank_home);
    let mut patterns: Vec<Cells> = tiles()
        .map(|first| tiles().filter(|&cell| letters[cell] == letters[first]).map(|cell| 1 << cell).sum())
        .collect();
    patterns = crate::model::sorted(patterns);
    patterns.dedup();
    patterns
}

/// The tiers of a board no wider than it is high. Unless its goal `is_symmetric`, so that reflection gives a
/// second lookup for nothing, each partition is also laid down by columns.
pub(super) fn tiers(shape: Rectangle, blank_home: usize, is_symmetric: bool) -> Vec<CatalogueSpec> {
    let by_columns = |letters: &[u8]| {
        (0..shape.cells())
            .map(|cell| letters[shape.column(cell) * shape.height() + shape.row(cell)])
            .collect()
    };
    let tier = |drawings: Vec<Vec<u8>>| {
        let laid = |letters: Vec<u8>| patterns_of(shape, letters, blank_home);
        let by_rows: Vec<Vec<Cells>> = drawings.iter().cloned().map(laid).collect();
        let mut views = vec![by_rows.clone(), by_rows];
        if !is_symmetric {
            views[0] = drawings.iter().map(|letters| laid(by_columns(letters))).collect();
        }
        let bytes: u64 = views[usize::from(is_symmetric)..]
            .iter()
            .flatten()
            .flatten()
            .map(|homes| pattern_database::bytes(shape, homes.count_ones() as usize))
            .sum();
        // A single pattern is exact, and needs no second opinion.
        if views[0][0].len() == 1 || (!is_symmetric && views[0] == views[1]) {
            views.pop();
        }
        let pruning_depth = match bytes {
            0..1_000_000 => 6,
            1_000_000..80_000_000 => 10,
            // A short search gains less from a larger automaton than it loses in the cache.
            _ if shape.cells() <= 16 => 12,
            _ => 14,
        };
        CatalogueSpec { views, pruning_depth }
    };
    drawings(shape).into_iter().map(tier).collect()
}
