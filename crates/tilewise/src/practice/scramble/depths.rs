//! How deep each puzzle goes, and what counts as easy or hard in it.

use std::ops::RangeInclusive;

use crate::model::{Metric, Shape};
use crate::practice::census::TileSet;

/// A named range of distances, which grows with the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Difficulty {
    /// 6 to 10 moves on 3x3, and 16 to 26 on 4x4.
    Easy,
    /// 12 to 17 moves on 3x3, and 32 to 44 on 4x4.
    Medium,
    /// 19 to 23 moves on 3x3, and 50 to 58 on 4x4.
    Hard,
    /// 24 to 26 moves on 3x3, and 62 to 66 on 4x4.
    Expert,
}

impl Difficulty {
    pub(crate) const NAMES: [&str; 4] = ["easy", "medium", "hard", "expert"];
    /// Every difficulty, easiest first.
    pub const ALL: &[Difficulty] =
        &[Difficulty::Easy, Difficulty::Medium, Difficulty::Hard, Difficulty::Expert];

    /// `easy`, `medium`, `hard` or `expert`.
    pub fn name(self) -> &'static str {
        Self::NAMES[self as usize]
    }

    /// The difficulty with this name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|difficulty| difficulty.name() == name)
    }

    /// The distances with this name in a puzzle that goes `depth` moves deep.
    pub(super) fn range(self, depth: usize) -> RangeInclusive<usize> {
        let (least, most) = [(20, 33), (40, 55), (62, 73), (78, 83)][self as usize];
        let part = |percent: u64| ((depth as u64 * percent + 50) / 100).max(1).min(depth as u64) as usize;
        part(least)..=part(most)
    }
}

/// The published greatest distance, for distinct tiles and a goal with the blank in a corner.
fn corner_greatest(set: &TileSet, metric: Metric) -> Option<usize> {
    let size = set.task.shape.as_rectangle()?;
    let (single, multi) = match (size.width().min(size.height()), size.width().max(size.height())) {
        (2, 6) => (80, 41),
        (2, 7) => (108, 52),
        (2, 8) => (140, 57),
        (3, 4) => (53, 33),
        (3, 5) => (84, 44),
        (4, 4) => (80, 43),
        _ => return None,
    };
    Some(if metric == Metric::SingleTile { single } else { multi })
}

/// A distance that no board exceeds, and whether some board is known to have it.
pub(super) fn ceiling(set: &TileSet, metric: Metric) -> Option<(usize, bool)> {
    let (size, blank) = (set.size(), set.solved.blank());
    let to_edge = |place: usize, side: usize| place.min(side - 1 - place);
    // The 15-puzzle goes 80 deep wherever its blank belongs.
    let is_like_corner = size.width() == 4 && size.height() == 4 && metric == Metric::SingleTile;
    let to_corner = to_edge(size.row(blank), size.height()) + to_edge(size.column(blank), size.width());
    let extra = if is_like_corner { 0 } else { to_corner };
    Some((corner_greatest(set, metric)? + extra, extra == 0 && set.is_plain()))
}

/// The least distance at which boards are drawn from a census, if the puzzle is small enough for one.
pub(super) fn listed_from(set: &TileSet, metric: Metric) -> Option<usize> {
    let cells = set.open.len() as u64;
    if crate::practice::census::board_count(set).is_some_and(|boards| boards <= 40_000_000 / cells) {
        return Some(0);
    }
    // A census of 12 cells takes seconds, so it is kept for the distances that are too rare to look for.
    corner_greatest(set, metric).filter(|_| cells == 12 && set.is_plain()).map(|most| most * 7 / 8 + 1)
}

/// The depth that the difficulties divide, for a puzzle that is too large to list.
pub(super) fn nominal_depth(set: &TileSet, metric: Metric) -> usize {
    let size = set.size();
    let (width, height) = (size.width(), size.height());
    // An outward walk gets this far. On a small board, the mean Manhattan distance of a shuffle is less.
    let walked = (50 + size.cells() * 3 / 2).min(size.cells() * (width + height) / 3);
    // Walls cut such a walk short, and then a search must prove the distance.
    let walked = if set.open.len() < size.cells() { walked.min(48) } else { walked };
    match (metric, set.is_plain()) {
        (Metric::SingleTile, true) => corner_greatest(set, metric).unwrap_or(walked),
        (Metric::MultiTile, true) => {
            corner_greatest(set, metric).unwrap_or(if size.cells() <= 36 { 20 } else { 10 })
        }
        (Metric::SingleTile, false) => 24,
        (Metric::MultiTile, false) => 10,
    }
}
