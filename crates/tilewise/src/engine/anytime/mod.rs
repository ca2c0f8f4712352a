//! Anytime search: a first solution at once, then shorter ones for as long as the budget lasts.
//!
//! | Part | Job |
//! |---|---|
//! | `matching`, `grid`, `frame`, `carrier`, `row_by_row`, `errands`, `remainder` | the constructive solver: a home for every tile, then line after line, or tile after tile |
//! | `ears`, `porter`, `ear_by_ear`, `three_cycles` | the same among walls |
//! | `presorting`, `field`, `directed_path` | on large boards, all the tiles brought near home together |
//! | `layout`, `position`, `windows`, `children`, `trading`, `staircase` | the estimate of the moves left, kept up move by move |
//! | `beam`, `selection`, `parent_links`, `beam_search`, `pace` | a beam search ranked by that estimate, sized to its budget |
//! | `sweep`, `rover`, `pockets` | that beam in a zone that moves across a large board |
//! | `attempt`, `refinement` | whole solutions from those parts, and their shortening |
//! | `training` | the making of the weights |

mod attempt;
mod beam;
mod beam_search;
mod carrier;
mod children;
mod directed_path;
mod ear_by_ear;
mod ears;
mod errands;
mod field;
mod frame;
mod grid;
mod layout;
mod matching;
mod pace;
mod parent_links;
mod pockets;
mod point;
mod porter;
mod position;
mod presorting;
mod refinement;
mod remainder;
mod rover;
mod row_by_row;
mod selection;
mod staircase;
mod sweep;
#[cfg(test)]
mod tests;
mod three_cycles;
mod trading;
#[cfg(any(test, feature = "train"))]
pub(crate) mod training;
mod windows;

use std::time::Duration;

use self::beam::Beam;
use self::pace::Pace;
use self::refinement::Pass;
use super::Engine;
use crate::eval::network;
use crate::model::{ANY, Metric, Size};
use crate::search::{Budget, Incumbent};

/// Each round has about this many times the nodes of the one before, so the last has most of the budget.
const GROWTH: u64 = 8;
/// How many passes in a row, as wide as memory allows, must fail before giving up.
const PATIENCE: u32 = 16;

/// The bytes that a first solution may need, with room to write it out.
pub(crate) fn least_memory(size: Size) -> u64 {
    let (cells, sides) = (size.cells() as u64, (size.width() + size.height()) as u64);
    64 * cells + 3 * cells * sides
}

/// Finds ever shorter solutions of one task.
pub(crate) struct Anytime<'a> {
    incumbent: &'a Incumbent<'a>,
    /// The most nodes given to an attempt from the start, and from the goal.
    efforts: [u64; 2],
    passes: usize,
    /// The passes since the last success that memory kept from being wider.
    fruitless: u32,
    /// Whether a search has seen all that there is to see.
    is_exhausted: bool,
    /// How long the first solution took: time enough to finish any other.
    reserve: Duration,
}

impl<'a> Engine<'a> for Anytime<'a> {
    /// The budget whose clock times the first solution.
    type Setup = Budget<'a>;

    /// Any shape. It offers a solution at once, even on a spent budget, unless that has no room in memory.
    fn if_supported(incumbent: &'a Incumbent<'a>, budget: Budget<'a>) -> Option<Self> {
        let started = budget.now();
        incumbent.offer(attempt::hasty(incumbent.task, incumbent.metric, budget.memory)?);
        let reserve = budget.now().saturating_sub(started);
        Some(Anytime { incumbent, efforts: [0; 2], passes: 0, fruitless: 0, is_exhausted: false, reserve })
    }

    /// Offers shorter solutions until the budget is spent, the incumbent is proved, or nothing is left to try.
    fn search(&mut self, mut budget: Budget<'_>) {
        let incumbent = self.incumbent;
        // Beside the incumbent's moves there are a copy, and a rival that grows by doubling.
        let held = 4 * incumbent.best().as_ref().map_or(0, Vec::len) as u64
            + 256 * incumbent.task.size().cells() as u64;
        let Some(memory) = budget.memory.checked_sub(held + network::BYTES) else { return };
        budget.memory = memory;
        budget = self.less_reserve(budget);
        let pace = Pace::start(budget);
        while !(self.is_exhausted
            || self.fruitless >= PATIENCE
            || incumbent.is_settled()
            || budget.is_spent())
        {
            let left = pace.nodes_left(budget);
            let effort = self.next_effort(left);
            self.round(effort, if effort < left { budget.at_most_nodes(effort) } else { budget });
        }
    }
}

impl Anytime<'_> {
    /// `budget` without the time that it takes to finish a solution and hand it over.
    pub fn less_reserve<'a>(&self, budget: Budget<'a>) -> Budget<'a> {
        budget.time_left().map_or(budget, |time| budget.at_most_time(time.saturating_sub(self.reserve)))
    }

    /// The nodes for the next round: more than before, and such that some later round ends with the budget.
    fn next_effort(&self, left: u64) -> u64 {
        let least = (self.efforts[0].saturating_mul(3)).max(4 * nodes_for_width(self.incumbent, 1));
        let mut effort = left;
        while effort / GROWTH >= least {
            effort /= GROWTH;
        }
        effort
    }

    fn round(&mut self, effort: u64, budget: Budget<'_>) {
        let incumbent = self.incumbent;
        let widest = Beam::widest(incumbent.task.size(), incumbent.metric, budget.memory) as u64;
        let directions = if incumbent.task.goal.contains(&ANY) { 1 } else { 2 };
        let is_large = attempt::is_large(incumbent.task.size());
        // A wide beam does worse than two of half the width, one from each end.
        let ends = if is_large || effort < nodes_for_width(incumbent, 64) { 1 } else { directions };
        let useful = (effort / ends as u64).min(nodes_for_width(incumbent, widest.max(64)));
        // Presorting beats the first solution only with about a node for each move.
        let least = nodes_for_width(incumbent, 1).max(incumbent.length().unwrap_or(0) as u64 * 3 / 4);
        // An attempt needs far more than the last in its direction, and not far less than the last forwards.
        let is_new = self.efforts.map(|last| last <= useful / 2 && least.max(self.efforts[0] / 2) <= useful);
        for direction in (0..directions).filter(|&direction| is_new[direction]).take(ends) {
            if self.is_exhausted || incumbent.is_settled() {
                return;
            }
            self.efforts[direction] = useful;
            // On a large board the stages leave seams, which segments smooth out.
            let share = if is_large {
                0.95
            } else if direction + 1 < ends {
                0.5
            } else {
                1.0
            };
            self.attempt(direction == 1, budget.share(share));
        }
        if !self.is_exhausted && !incumbent.is_settled() {
            self.refine(widest, budget);
        }
    }

    fn attempt(&mut self, backwards: bool, budget: Budget<'_>) {
        let (incumbent, turned) = (self.incumbent, backwards.then(|| self.incumbent.task.reversed()));
        let task = turned.as_ref().unwrap_or(incumbent.task);
        let (rest, is_shortest) = attempt::thorough(task, incumbent.metric, budget);
        self.is_exhausted = is_shortest && task.homes().is_some();
        if !budget.is_cancelled()
            && let Some(moves) = rest.finish(task)
        {
            incumbent.offer(if backwards { grid::undoing(&moves).collect() } else { moves });
        }
    }

    /// One pass over the best solution, with other segments than the passes before.
    fn refine(&mut self, widest: u64, budget: Budget<'_>) {
        let incumbent = self.incumbent;
        let (Some(moves), Some(length)) = (incumbent.best().clone(), incumbent.length()) else { return };
        self.passes += 1;
        let width = (Pace::start(budget).nodes_left(budget) / nodes_for_width(incumbent, 1)).max(32);
        // A wider beam manages longer segments.
        let span = 6 * width.min(widest).max(8).ilog2() as usize * (4 + self.passes % 3) / 5;
        let last = span / 2 + self.passes * 37 % span;
        let pass = Pass { last, span, width: width.min(1 << 22) as usize, backwards: self.passes % 2 == 1 };
        if let Some(shorter) = refinement::refine(incumbent.task, incumbent.metric, &moves, pass, budget) {
            incumbent.offer(shorter);
        }
        self.fruitless =
            if incumbent.length() < Some(length) { 0 } else { self.fruitless + u32::from(width >= widest) };
        // Even a pass that searched nothing must bring a limit on nodes nearer.
        budget.spend(1 + moves.len() as u64 / 16);
    }
}

/// Roughly what a beam of `width` spends on as many moves as the best solution has, but for those of presorting.
fn nodes_for_width(incumbent: &Incumbent<'_>, width: u64) -> u64 {
    let size = incumbent.task.size();
    let children =
        if incumbent.metric == Metric::SingleTile { 2 } else { (size.width() + size.height()).min(24) / 2 };
    (incumbent.length().unwrap_or(0).min(24 * size.cells()) as u64 + 1)
        .saturating_mul(width * children as u64)
}
