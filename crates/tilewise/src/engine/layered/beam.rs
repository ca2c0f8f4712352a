//! Beam search: a sweep that keeps only the most promising positions of each layer.

use rustc_hash::FxHashSet;

use super::guide::Guide;
use super::space::Key;
use super::sweep::Sweeper;
use crate::search::{Budget, Limit};

/// The keys from a goal back to `start`, at most `longest` moves apart. None if the beam runs dry.
pub(super) fn search<'a, K: Key>(
    sweeper: &mut Sweeper<'a, K>,
    start: &K,
    guide: &Guide<'_>,
    (width, longest): (usize, Option<usize>),
    budget: Budget<'a>,
) -> Result<Option<Vec<K>>, Limit> {
    let (space, mut sweep) = (sweeper.space, sweeper.begin(vec![start.clone()], budget));
    (sweep.keeps_all, sweep.seeks_goal, sweep.limit) = (true, true, longest.map(|length| length as u32));
    // Among blocks, the way on often leads uphill; only by remembering where it has been does a beam take it. A
    // false match of hashes merely loses a position.
    let (mut closed, mut loan) = (FxHashSet::default(), budget.loan());
    let (mut ranks, mut sorted, mut scratch) = (Vec::new(), Vec::new(), Vec::new());
    while sweep.last().len() > 0 && longest.is_none_or(|longest| sweep.depth() < longest) {
        let bytes = 32 * (closed.len() + 2 * sweep.last().len() + ranks.len()) as u64;
        if loan.grow(bytes) < bytes {
            return Err(Limit::Memory);
        }
        closed.extend(sweep.last().keys().map(Key::mixed));
        sweeper.advance(&mut sweep, budget)?;
        if let Some(goal) = sweep.goal.take() {
            return sweeper.trace(sweep, goal, budget).map(Some);
        }
        ranks.clear();
        for key in sweep.last().keys() {
            if ranks.len() % 4096 == 4095 {
                Limit::check(budget)?;
            }
            ranks.push(match closed.contains(&key.mixed()) {
                true => u64::MAX,
                false => {
                    u64::from(space.rank(key, guide, &mut scratch)) << 32 | key.mixed() >> 20 & 0x7fff_ffff
                }
            });
        }
        sorted.clone_from(&ranks);
        let too_far = if width < sorted.len() { *sorted.select_nth_unstable(width).1 } else { u64::MAX };
        let mut is_kept = ranks.iter().map(|&rank| rank < too_far);
        for bucket in &mut sweep.last_mut().buckets {
            bucket.retain(|_| is_kept.next() == Some(true));
            bucket.shrink_to_fit();
        }
        sweeper.settle(sweep.last_mut());
    }
    Ok(None)
}
