//! How the tiles are divided into patterns, from the cheapest tables to the dearest.

use crate::puzzle::Size;
use crate::tables::patterns::{self, MOST_TILES};
use crate::tables::zones::Cells;

/// One set of tables. Each layout gives a bound, and the search takes the greatest.
pub(super) struct Tier {
    pub layouts: Vec<Vec<Cells>>,
    /// The depth of the automaton against duplicate paths.
    pub path_depth: u8,
}

/// A letter for each cell's pattern, with the blank's home at the top left.
fn drawn(size: Size) -> &'static [&'static [&'static str]] {
    match (size.width(), size.height()) {
        (4, 4) => &[&[".aaa abbb acbb cccc"], &[".aaa bbcc bbcc bbcc"], &[".aaa aaaa bbbb bbbb"]],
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

/// Bands of the largest patterns that fit each table size, for boards that have no drawn layouts.
fn banded(size: Size) -> Vec<Vec<u8>> {
    let fits = |bytes: u64| {
        (1..=MOST_TILES.min(size.cells() - 1)).rfind(|&tiles| patterns::bytes(size, tiles) <= bytes)
    };
    let mut pattern_sizes: Vec<usize> =
        [200_000, 3_000_000, 30_000_000, 700_000_000].into_iter().filter_map(fits).collect();
    pattern_sizes.dedup();
    let bands =
        |tiles: usize| (0..size.cells()).map(|cell| ((size.cells() - 1 - cell) / tiles) as u8).collect();
    pattern_sizes.into_iter().map(bands).collect()
}

/// The patterns of a drawing, after the blank has gone along the top row and down to `blank_home`.
fn patterns_of(size: Size, mut letters: Vec<u8>, blank_home: usize) -> Vec<Cells> {
    let corner = size.column(blank_home);
    let route: Vec<usize> = (0..corner).chain((corner..=blank_home).step_by(size.width())).collect();
    route.windows(2).for_each(|step| letters.swap(step[0], step[1]));
    let tiles = || (0..size.cells()).filter(|&cell| cell != blank_home);
    let mut patterns: Vec<Cells> = tiles()
        .map(|first| tiles().filter(|&cell| letters[cell] == letters[first]).map(|cell| 1 << cell).sum())
        .collect();
    patterns.sort_unstable();
    patterns.dedup();
    patterns
}

/// The tiers of a board no wider than it is high.
pub(super) fn tiers(size: Size, blank_home: usize) -> Vec<Tier> {
    let letters = |drawing: &&str| drawing.bytes().filter(|&letter| letter != b' ').collect();
    let mut drawings: Vec<Vec<Vec<u8>>> =
        drawn(size).iter().map(|tier| tier.iter().map(letters).collect()).collect();
    if drawings.is_empty() {
        drawings = banded(size).into_iter().map(|bands| vec![bands]).collect();
    }
    let tier = |drawings: Vec<Vec<u8>>| {
        let layouts: Vec<Vec<Cells>> =
            drawings.into_iter().map(|letters| patterns_of(size, letters, blank_home)).collect();
        let bytes: u64 =
            layouts.iter().flatten().map(|homes| patterns::bytes(size, homes.count_ones() as usize)).sum();
        let path_depth = match bytes {
            0..1_000_000 => 6,
            1_000_000..50_000_000 => 10,
            _ => 14,
        };
        Tier { layouts, path_depth }
    };
    drawings.into_iter().map(tier).collect()
}
