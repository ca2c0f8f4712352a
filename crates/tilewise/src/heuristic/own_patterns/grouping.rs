//! Chooses the tiles of each pattern: those that force one another into the most detours.
//!
//! Simulated annealing swaps tiles between patterns, first by the affinities of pairs, which are cheap, and then by the
//! detours of whole patterns. The weights were tuned on random walks among random walls.

use rustc_hash::FxHashMap;

use super::detours::Detours;
use super::trials::{Position, trials};
use crate::heuristic::pattern_database::two_way::Lie;
use crate::index::open_cells::{MOST_TILES, members};
use crate::search::{Budget, Generator};

/// What a pair's detours, and each step between its ways, add to its affinity.
const CONFLICT: f64 = 0.1;
const APART: f64 = -1.0 / 150.0;
/// The largest loss that a swap is allowed at first: by affinities, and by detours.
const HEAT: [f64; 2] = [0.08, 0.8];
/// A swap that loses more affinity than this is never worth judging.
const HOPELESS: f64 = 0.6;
const NODES_A_POSITION: u64 = 3;
/// Between looks at the clock.
const NODES_A_LOOK: u64 = 1000;
const MOST_TRIALS: u64 = 24;

/// A set of tiles, one bit each.
type Tiles = u64;

struct Judge<'a> {
    detours: Detours<'a>,
    trials: Vec<[Position; 2]>,
    known: FxHashMap<Tiles, f64>,
    /// The positions that one trial may take.
    most: u64,
}

impl Judge<'_> {
    /// The mean of a pattern's detours.
    fn worth(&mut self, tiles: Tiles) -> f64 {
        *self.known.entry(tiles).or_insert_with(|| {
            let count = |ends: &[Position; 2]| {
                let mut cells = [[0; MOST_TILES]; 2];
                for (place, tile) in members(tiles).enumerate() {
                    (cells[0][place], cells[1][place]) = (ends[0].cells[tile], ends[1].cells[tile]);
                }
                let size = tiles.count_ones() as usize;
                let [from, to] = [0, 1].map(|end| Lie { cells: &cells[end][..size], blank: ends[end].blank });
                f64::from(self.detours.count(from, to, self.most))
            };
            self.trials.iter().map(count).sum::<f64>() / self.trials.len() as f64
        })
    }

    /// High if two tiles are in conflict, or if their ways between the `ends` lie close.
    fn affinity(&mut self, ends: &[Position; 2], first: usize, second: usize) -> f64 {
        let [one, other] = [first, second].map(|tile| [ends[0].cells[tile], ends[1].cells[tile]]);
        let across: i32 = (0..4).map(|pair| self.detours.steps(one[pair / 2], other[pair % 2])).sum();
        let apart = across - self.detours.steps(one[0], one[1]) - self.detours.steps(other[0], other[1]);
        let conflict =
            self.worth(1 << first | 1 << second) - self.worth(1 << first) - self.worth(1 << second);
        CONFLICT * conflict + APART * f64::from(apart)
    }
}

struct Annealing<'a> {
    judge: Judge<'a>,
    affinities: Vec<Vec<f64>>,
    /// The tiles, pattern by pattern.
    order: Vec<usize>,
    patterns: Vec<Tiles>,
    size: usize,
    random: Generator,
}

/// The tiles of the `ends`, in patterns of `size`. It takes about the time of `care` nodes.
pub(super) fn order(
    detours: Detours<'_>,
    ends: [Position; 2],
    size: usize,
    care: u64,
    budget: Budget<'_>,
) -> Vec<usize> {
    let (count, mut random) = (ends[0].cells.len(), Generator::new(0, 0));
    let order = Vec::from_iter(0..count);
    if count <= size {
        return order;
    }
    // Each tile more makes a trial about eight times as long. Under four only add noise.
    let strays = (care / (200 << (3 * size))).min(MOST_TRIALS) / 4 * 4;
    let trials = trials(&detours, &ends, strays as usize, &mut random);
    let most = (care / 1000 / (strays + 1)).clamp(300, 30_000);
    let mut judge = Judge { detours, trials, known: FxHashMap::default(), most };
    let row = |first: usize| (0..count).map(|second| judge.affinity(&ends, first, second)).collect();
    let affinities = (0..count).map(row).collect();
    let patterns = order.chunks(size).map(|tiles| tiles.iter().map(|tile| 1 << tile).sum()).collect();
    let mut annealing = Annealing { judge, affinities, order, patterns, size, random };
    annealing.cool(false, (care / 60).clamp(2 * (count * count) as u64, 60_000), budget);
    annealing.cool(true, care, budget);
    annealing.order
}

impl Annealing<'_> {
    /// Tries swaps for the time of `nodes`, and allows ever smaller losses.
    fn cool(&mut self, is_judged: bool, nodes: u64, budget: Budget<'_>) {
        let (begun, mut next_look) = (self.judge.detours.work, 0);
        for step in 0.. {
            let spent = step + NODES_A_POSITION * (self.judge.detours.work - begun);
            if spent >= next_look {
                if spent >= nodes || budget.is_spent() {
                    return;
                }
                next_look = nodes.min(spent + NODES_A_LOOK);
            }
            self.try_swap(is_judged, HEAT[usize::from(is_judged)] * (1.0 - spent as f64 / nodes as f64));
        }
    }

    fn try_swap(&mut self, is_judged: bool, heat: f64) {
        let places = [(); 2].map(|()| self.random.below(self.order.len()));
        let ([first, second], [one, other]) =
            (places.map(|place| self.order[place]), places.map(|place| place / self.size));
        if one == other {
            return;
        }
        let change = |pattern: usize, old: usize, new: usize| {
            let kept = members(self.patterns[pattern] ^ 1 << old);
            kept.map(|tile| self.affinities[new][tile] - self.affinities[old][tile]).sum::<f64>()
        };
        let (mut gain, both) =
            (change(one, first, second) + change(other, second, first), 1 << first | 1 << second);
        let mut may_lose = |gain: f64, most: f64| gain >= -most * self.random.below(1024) as f64 / 1024.0;
        if is_judged {
            if !may_lose(gain, HOPELESS) {
                return;
            }
            for tiles in [self.patterns[one], self.patterns[other]] {
                gain += self.judge.worth(tiles ^ both) - self.judge.worth(tiles);
            }
        }
        if may_lose(gain, heat) {
            self.order.swap(places[0], places[1]);
            self.patterns[one] ^= both;
            self.patterns[other] ^= both;
        }
    }
}
