//! The space of a small tray, whose cells and keys each fit a word.

use std::sync::OnceLock;

use super::guide::{Guide, STEP};
use super::links::Links;
use super::patterns::Pattern;
use super::places::Places;
use super::space::{Expander, Space, ones};
use super::word::Word;
use crate::heuristic::piece_distances::PieceDistances;
use crate::model::{Anchor, PieceMetric, Tray};
use crate::search::Budget;
use crate::search::cpu::with_best_instructions;

/// `K` holds a key, and `C` a set of cells.
pub(super) struct Bitboards<'a, K, C> {
    tray: &'a Tray,
    metric: PieceMetric,
    places: Places,
    links: Links<K, C>,
    has_mirror: bool,
    /// Some bits of a key, and what they are in every goal.
    goal: (K, K),
    /// For each place, and the same for each field.
    distances: Vec<u16>,
    plain_patterns: Vec<Pattern>,
    /// By rows, and by columns.
    partitions: [OnceLock<Vec<Pattern>>; 2],
}

impl<'a, K: Word, C: Word> Bitboards<'a, K, C> {
    pub fn new(tray: &'a Tray, metric: PieceMetric, places: Places, may_mirror: bool) -> Self {
        let (all, images) = (&places.all, may_mirror.then(|| places.mirror(tray)).flatten());
        let alone = PieceDistances::new(tray, metric);
        let distances = Vec::from_iter(all.iter().map(|place| alone.of(place.kind, place.anchor)));
        let plain_patterns = places.fields.iter().map(|field| {
            let own = &distances[places.of_kinds[field.kind].clone()];
            let mut moves = Vec::from_iter(own.iter().map(|&moves| moves.min(255) as u8));
            moves.resize(1 << field.bits, 0);
            Pattern { runs: vec![(field.shift, field.bits)], moves }
        });
        let mut goal = (0, 0);
        for spot in &tray.spots {
            let mut takers =
                (0..tray.kinds.len()).filter(|&kind| tray.kinds[kind].spots.contains(&spot.anchor));
            if let (Some(kind), None) = (takers.next(), takers.next())
                && let Some(place) = places.find(kind, spot.anchor)
            {
                let field = places.fields.iter().find(|field| field.kind == kind);
                goal.0 |= field.map_or(all[place].code, |field| !(!0 << field.bits) << field.shift);
                goal.1 |= all[place].code;
            }
        }
        Bitboards {
            tray,
            metric,
            links: Links::new(tray, &places, images.as_deref()),
            has_mirror: images.is_some(),
            goal: (K::of(goal.0), K::of(goal.1)),
            plain_patterns: plain_patterns.collect(),
            distances,
            partitions: Default::default(),
            places,
        }
    }

    fn partitions(&self) -> impl Iterator<Item = &Vec<Pattern>> {
        [self.partitions[0].get().unwrap_or(&self.plain_patterns)].into_iter().chain(self.partitions[1].get())
    }

    /// Adds the bounds of at most `N` keys to `sums`, a table at a time, so that the loads overlap.
    #[inline(always)]
    fn sum_up<const N: usize>(&self, patterns: &[Pattern], keys: &[K], sums: &mut [u32; N]) {
        for Pattern { runs, moves } in patterns {
            let mut indices = [0; N];
            for &(shift, bits) in runs {
                for (index, &key) in indices.iter_mut().zip(keys) {
                    *index = *index << bits | (key >> shift).low() & !(!0 << bits);
                }
            }
            for (sum, &index) in sums.iter_mut().zip(&indices[..keys.len()]) {
                *sum += u32::from(moves[index]);
            }
        }
        for (sum, &key) in sums.iter_mut().zip(keys) {
            self.links.each_set_place(key, |place| *sum += u32::from(self.distances[place]));
        }
    }
}

impl<K: Word, C: Word> Space<K> for Bitboards<'_, K, C> {
    fn key(&self, position: &[Anchor]) -> K {
        let place = |(piece, &anchor): (usize, _)| self.places.find(self.tray.pieces[piece].kind, anchor);
        let places = position.iter().enumerate().map(|piece| place(piece).expect("the piece fits there"));
        let key = places.fold(K::TOP, |key, place| key ^ self.links.all[place].code);
        self.mirrored(&key).map_or(key, |mirrored| mirrored.min(key))
    }

    fn decode(&self, key: &K, position: &mut Vec<Anchor>) {
        position.resize(self.tray.pieces.len(), 0);
        let (mut kind, mut piece) = (usize::MAX, 0);
        self.links.each_place(*key, |place| {
            let place = &self.places.all[place];
            piece = if place.kind == kind { piece + 1 } else { self.tray.kinds[place.kind].pieces.start };
            (kind, position[piece]) = (place.kind, place.anchor);
        });
    }

    fn mirrored(&self, key: &K) -> Option<K> {
        let mut image = K::TOP;
        self.has_mirror
            .then(|| self.links.each_place(*key, |place| image = image ^ self.links.all[place].mirror))?;
        Some(image)
    }

    fn heap_bytes(&self) -> usize {
        0
    }

    fn expander(&self) -> Box<dyn Expander<K> + '_> {
        Box::new(self.links.mover(self.metric))
    }

    fn find_goal<'k>(&self, keys: &'k [K]) -> Option<&'k K> {
        let mut position = Vec::new();
        keys.iter().filter(|&&key| key & self.goal.0 == self.goal.1).find(|key| {
            self.bound(key) == 0 && {
                self.decode(key, &mut position);
                self.tray.is_goal(&position)
            }
        })
    }

    fn bound(&self, &key: &K) -> u32 {
        let mut most = 0;
        for patterns in self.partitions() {
            let mut sum = [0];
            self.sum_up(patterns, &[key], &mut sum);
            most = most.max(sum[0]);
        }
        most
    }

    fn prune(&self, keys: &mut Vec<K>, most: u32) -> u32 {
        let mut least = u32::MAX;
        with_best_instructions(
            #[inline(always)]
            || {
                for patterns in self.partitions() {
                    let mut kept = 0;
                    for first in (0..keys.len()).step_by(64) {
                        let (count, mut sums, mut fit) = ((keys.len() - first).min(64), [0; 64], 0);
                        self.sum_up(patterns, &keys[first..][..count], &mut sums);
                        for &sum in sums[..count].iter().rev() {
                            fit = 2 * fit + u64::from(sum <= most);
                            least = least.min(if sum > most { sum } else { u32::MAX });
                        }
                        for at in ones(fit) {
                            keys[kept] = keys[first + at];
                            kept += 1;
                        }
                    }
                    keys.truncate(kept);
                }
            },
        );
        least
    }

    fn rank(&self, key: &K, guide: &Guide<'_>, scratch: &mut Vec<Anchor>) -> u32 {
        if self.partitions[0].get().is_some() && self.links.set_pieces == 0 {
            return self.bound(key);
        }
        self.decode(key, scratch);
        guide.rank(scratch) + STEP * self.bound(key)
    }

    fn strengthen(&self, budget: Budget<'_>) {
        let placed = self.places.fields.iter().filter(|field| !self.tray.kinds[field.kind].has_spare);
        if self.metric == PieceMetric::Step
            && placed.count() >= 4
            && let Some(next) = self.partitions.iter().position(|patterns| patterns.get().is_none())
            && let Some(patterns) = Pattern::all(&self.places, next == 1, self.tray, budget)
        {
            self.partitions[next].get_or_init(|| patterns);
        }
    }
}
