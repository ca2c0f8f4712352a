//! How near a position looks to its goal. It only ranks, so it may be wrong.

use crate::heuristic::piece_distances::{PieceDistances, distances_to};
use crate::model::{Anchor, Floor, PieceMetric, Shown, Tray};

/// About what one step is worth.
pub(super) const STEP: u32 = 64;
const MOST_PULLS: usize = 16;

pub(super) struct Guide<'a> {
    tray: &'a Tray,
    steps: PieceDistances<'a>,
    /// A spot that any of several pieces could fill draws the nearest: those pieces, and the steps to it.
    pulls: Vec<(Vec<usize>, Vec<u16>)>,
    /// Of so many steps. The last ones weigh most, so that a piece which has set out is brought home.
    weights: Vec<u32>,
}

impl<'a> Guide<'a> {
    pub fn new(tray: &'a Tray) -> Self {
        let (floor, mut pulls) = (Floor::new(tray), Vec::new());
        let spare = Vec::from_iter(tray.kinds.iter().filter(|kind| kind.has_spare && !kind.spots.is_empty()));
        for Shown { anchor, form, .. } in &tray.spots {
            let kinds = spare.iter().filter(|kind| kind.spots.binary_search(anchor).is_ok());
            if pulls.len() < MOST_PULLS && kinds.clone().next().is_some() {
                let pieces = kinds.flat_map(|kind| kind.pieces.clone()).collect();
                pulls.push((pieces, distances_to(vec![*anchor], form, &floor, PieceMetric::Step)));
            }
        }
        let weights = (0..=tray.size.cells() as u32).map(|steps| 12 * steps + (64 * steps).isqrt()).collect();
        Guide { tray, steps: PieceDistances::new(tray, PieceMetric::Step), pulls, weights }
    }

    pub fn rank(&self, position: &[Anchor]) -> u32 {
        let weight = |steps: u16| self.weights[usize::from(steps).min(self.weights.len() - 1)];
        let own = self.steps.each(position).enumerate();
        let own =
            own.map(|(piece, steps)| weight(steps) * if self.tray.kind(piece).has_spare { 1 } else { 4 });
        let pulled = self.pulls.iter().map(|(pieces, steps)| {
            4 * weight(pieces.iter().map(|&piece| steps[usize::from(position[piece])]).min().unwrap_or(0))
        });
        own.chain(pulled).fold(0, u32::saturating_add)
    }

    /// Where the first piece is that has yet to get home.
    pub fn straggler(&self, position: &[Anchor]) -> Option<Anchor> {
        self.steps.each(position).position(|steps| steps > 0).map(|piece| position[piece])
    }
}
