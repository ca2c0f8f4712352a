//! Raises the bound, a layer at a time, until it meets a solution or the positions run out.

use super::solution::slides_along;
use super::space::Key;
use super::sweep::{Sweep, Sweeper};
use crate::model::{Packings, Tray};
use crate::search::{Budget, Incumbent, Limit};

/// Up to so many goals, a search also sets out from them all.
const MOST_GOALS: usize = 1024;

pub(super) struct Proof<'a, K> {
    forward: Sweep<'a, K>,
    backward: Option<Sweep<'a, K>>,
    /// In breadth-first iterative deepening: the positions of the last iteration, and the rise of the limit after it.
    last: (u64, u32),
}

pub(super) enum Step<'a, K> {
    Open(Box<Proof<'a, K>>),
    Solved,
    /// After so many positions.
    Exhausted(u64),
}

impl<'a, K: Key> Proof<'a, K> {
    /// With a `limit`, it deepens iteratively from there.
    pub fn new(sweeper: &Sweeper<'a, K>, start: &K, limit: Option<u32>, budget: Budget<'a>) -> Box<Self> {
        let mut forward = sweeper.begin(vec![start.clone()], budget);
        (forward.seeks_goal, forward.limit) = (true, limit);
        Box::new(Proof { forward, backward: None, last: (0, 1) })
    }

    pub fn is_deepening(&self) -> bool {
        self.forward.limit.is_some()
    }

    /// Searches from the goal too, if few positions meet it.
    pub fn add_far_end(&mut self, sweeper: &Sweeper<'a, K>, tray: &Tray, budget: Budget<'a>) {
        let mut packings = Packings::new(tray, 200_000);
        let goals =
            Vec::from_iter(packings.by_ref().take(MOST_GOALS + 1).map(|goal| sweeper.space.key(&goal)));
        if goals.len() <= MOST_GOALS && packings.tries_left > 0 && !self.is_deepening() {
            self.backward = Some(sweeper.begin(goals, budget));
            self.forward.seeks_goal = false;
        }
    }

    pub fn step(
        mut self: Box<Self>,
        sweeper: &mut Sweeper<'a, K>,
        start: &K,
        incumbent: &Incumbent<'_, Tray>,
        budget: Budget<'a>,
    ) -> Result<Step<'a, K>, Limit> {
        let Proof { forward, backward, .. } = &mut *self;
        let narrower = backward.as_mut().filter(|backward| backward.last().len() < forward.last().len());
        sweeper.advance(narrower.unwrap_or(forward), budget)?;
        let length = forward.depth() + backward.as_ref().map_or(0, Sweep::depth);
        let met = match backward {
            Some(backward) => sweeper.meeting(forward.last(), backward.last(), budget),
            None => forward.goal.take(),
        };
        if let Some(met) = met {
            incumbent.raise(length, budget.nodes());
            let mut path = sweeper.trace(self.forward, met.clone(), budget)?;
            path.reverse();
            if let Some(backward) = self.backward {
                path.extend(sweeper.trace(backward, met, budget)?.into_iter().skip(1));
            }
            incumbent.offer(slides_along(path.iter(), sweeper.space, incumbent.task, incumbent.metric));
            return Ok(Step::Solved);
        }
        let is_dry =
            forward.last().len() == 0 || backward.as_ref().is_some_and(|sweep| sweep.last().len() == 0);
        if is_dry && forward.least_dropped == u32::MAX {
            return Ok(Step::Exhausted(
                forward.positions + backward.as_ref().map_or(0, |sweep| sweep.positions),
            ));
        }
        let Some(limit) = forward.limit else {
            incumbent.raise(length + 1, budget.nodes());
            return Ok(Step::Open(self));
        };
        if is_dry || length >= limit as usize {
            let bound = if is_dry { forward.least_dropped } else { limit + 1 };
            incumbent.raise(bound as usize, budget.nodes());
            // A limit above the length does no harm, since the search is breadth-first.
            let rise = if forward.positions < 2 * self.last.0 { 2 * self.last.1 } else { 1 };
            let longest = incumbent.length().map_or(u32::MAX, |length| length as u32 - 1);
            let (last, limit) = ((self.forward.positions, rise), bound.max(limit + rise).min(longest));
            drop(self);
            return Ok(Step::Open(Box::new(Proof {
                last,
                ..*Proof::new(sweeper, start, Some(limit), budget)
            })));
        }
        Ok(Step::Open(self))
    }
}
