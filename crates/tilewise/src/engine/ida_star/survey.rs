//! Before a long iteration: chooses the partitions that suit the board, and the end to search from.

use std::sync::Mutex;

use super::additive::{Choice, Start};
use crate::heuristic::lookups::Lookups;
use crate::heuristic::{Group, Method, Shelf};
use crate::model::{Move, Shape};
use crate::search::{Budget, lock, pool};

/// A sample that is one node wider takes as long as searching this many nodes, for each pattern.
const NODES_FOR_A_PATTERN: u64 = 8;
/// A sample gets one part in this many of the iteration's time. Four times as much would save a tenth of the nodes.
const ITERATION_TO_SAMPLE: u64 = 25;
/// The nodes in a layer of a sample. Even the fewest halve the search.
const WIDTHS: std::ops::RangeInclusive<u64> = 16..=2000;

/// What a survey found.
pub(super) struct Plan {
    pub lookups: Lookups,
    pub is_backward: bool,
    /// That of its sample.
    width: u64,
}

/// The iteration that is about to begin.
pub(super) struct Survey<'a> {
    pub prefix: &'a [Move],
    pub threshold: usize,
    pub forecast: u64,
    /// Whether it must run backward or must not, if that is settled.
    pub is_backward: Option<bool>,
}

impl Survey<'_> {
    /// A plan that should repay its making, over the `last` if there was one.
    pub fn plan(&self, shelf: Shelf<'_>, last: Option<&Plan>, budget: Budget<'_>) -> Option<Plan> {
        let Method::Additive { backward, .. } = &shelf.set.method else { return None };
        let mut ends = vec![(false, shelf.set.collection()?)];
        ends.extend(backward.iter().map(|group| (true, group)));
        ends.retain(|&(is_backward, _)| self.is_backward.is_none_or(|settled| settled == is_backward));
        let patterns: usize = ends.iter().map(|(_, group)| group.catalogue.slots.len()).sum();
        // The ends are sampled side by side, but no more threads can help.
        let affordable = self.forecast * budget.threads.min(ends.len()) as u64
            / (budget.threads as u64 * NODES_FOR_A_PATTERN * patterns as u64).max(1);
        let width = (affordable / ITERATION_TO_SAMPLE).clamp(*WIDTHS.start(), *WIDTHS.end());
        if affordable < 2 * width || last.is_some_and(|last| width < 3 * last.width) {
            return None;
        }
        let choices = Mutex::new(Vec::new());
        pool::for_each(budget.threads.min(ends.len()), ends.iter(), |&(is_backward, group)| {
            let start = Start { catalogue: &group.catalogue, shelf, homes: &self.homes_of(group) };
            let choice =
                Choice::new(start, self.threshold.saturating_sub(self.prefix.len()), width as usize, budget);
            lock(&choices).extend(choice.map(|choice| (choice, is_backward)));
        });
        let choices = std::mem::take(&mut *lock(&choices));
        let (Choice { lookups, .. }, is_backward) = choices
            .into_iter()
            .min_by(|first, second| first.0.cost.total_cmp(&second.0.cost).then(first.1.cmp(&second.1)))?;
        Some(Plan { lookups, is_backward, width })
    }

    /// The home of each cell's content after the prefix.
    fn homes_of(&self, Group { catalogue, assignments, .. }: &Group) -> Vec<usize> {
        let mut homes = assignments[0].clone();
        let mut blank =
            homes.iter().position(|&home| home == catalogue.blank_home).expect("every home is taken");
        for &step in self.prefix {
            let next = catalogue.real.neighbour(blank, step).expect("a prefix stays on the board");
            homes.swap(std::mem::replace(&mut blank, next), next);
        }
        homes
    }
}
