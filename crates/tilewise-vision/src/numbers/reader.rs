//! Reads the numbers at some spots.

use std::sync::LazyLock;

use super::network::{GATE, Guess, Network, READER};
use super::patch::{Patch, Spot};
use crate::raster::Pyramid;

/// Below this chance by the gate, a spot holds no number.
const LEAST_PRESENCE: f32 = 0.03;
/// Of a picture that is all writing, only so many spots are read: those that the gate likes best.
const MOST_READ: usize = 1500;

static NETWORKS: LazyLock<[Network; 2]> = LazyLock::new(|| {
    [(GATE, &include_bytes!("weights/gate.bin")[..]), (READER, include_bytes!("weights/reader.bin"))]
        .map(|(design, bytes)| Network::from_bytes(design, bytes).expect("the weights fit their design"))
});

#[derive(Clone)]
pub struct Mark {
    pub spot: Spot,
    pub guess: Guess,
    pub contrast: f32,
}

impl Mark {
    pub fn certainty(&self) -> f32 {
        self.guess.chance(self.guess.likeliest())
    }
}

/// Those of the `spots` that pass the gate.
pub fn marks(picture: &Pyramid, spots: &[Spot]) -> Vec<Mark> {
    let ([gate, reader], mut passed) = (&*NETWORKS, Vec::new());
    for spots in spots.chunks(64) {
        let patches = Vec::from_iter(spots.iter().map(|spot| Patch::new(picture, spot)));
        let presences = gate.guesses(&Vec::from_iter(&patches)).into_iter().map(|guess| guess.presence());
        passed.extend(
            presences.zip(patches.into_iter().zip(spots)).filter(|(presence, _)| *presence >= LEAST_PRESENCE),
        );
    }
    let mut order = Vec::from_iter(&passed);
    order.sort_by(|one, other| other.0.total_cmp(&one.0));
    order.truncate(MOST_READ);
    let guesses = reader.guesses(&Vec::from_iter(order.iter().map(|(_, (patch, _))| patch)));
    order
        .into_iter()
        .zip(guesses)
        .map(|((_, (patch, spot)), guess)| Mark { spot: **spot, guess, contrast: patch.contrast })
        .collect()
}
