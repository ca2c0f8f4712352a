//! Breadth-first frontier search (Korf and others, 2005) with delayed duplicate detection.
//!
//! Every move can be undone, so a child that is not new lies in its parent's layer or the one before. Older layers
//! serve only to trace the path, and all but a few relays are dropped when memory is short.

use std::sync::Mutex;

use super::layer::{Layer, Sieve, bucket_of};
use super::space::{Expander, Key, Space};
use crate::search::{Budget, Limit, Loan, lock, pool};

/// Most puzzles that people play are settled within so many nodes, before anything else is tried.
pub(crate) const FIRST_NODES: u64 = 400_000;

/// A layer has buckets of about so many keys, up to a number that the processor can still write to in turn.
const KEYS_A_BUCKET: usize = 1024;
const MOST_BITS: u32 = 11;
/// Beyond so many bytes, only every fourth layer is kept: such gaps are traced in no time.
const ROOMY: usize = 128 << 20;
const CHEAP_GAP: usize = 4;

pub(super) struct Sweep<'a, K> {
    layers: Vec<Option<Layer<'a, K>>>,
    /// Of the old layers, each whose depth is a multiple of this is kept.
    stride: usize,
    pub keeps_all: bool,
    pub seeks_goal: bool,
    /// One of the last layer.
    pub goal: Option<K>,
    /// Positions whose depth and bound add up to more are dropped (Zhou and Hansen, 2006).
    pub limit: Option<u32>,
    /// The least such sum.
    pub least_dropped: u32,
    /// In all the layers so far.
    pub positions: u64,
}

impl<'a, K: Key> Sweep<'a, K> {
    pub fn depth(&self) -> usize {
        self.layers.len() - 1
    }

    pub fn layer(&self, depth: usize) -> Option<&Layer<'a, K>> {
        self.layers[depth].as_ref()
    }

    pub fn last(&self) -> &Layer<'a, K> {
        self.layer(self.depth()).expect("the last layer is kept")
    }

    pub fn last_mut(&mut self) -> &mut Layer<'a, K> {
        self.layers.last_mut().and_then(Option::as_mut).expect("the last layer is kept")
    }

    /// Keeps no layer but the first and the last two.
    pub fn forget(&mut self) {
        self.stride = usize::MAX;
    }

    /// Halves the old layers that are kept, and says whether there were any to drop.
    fn thin(&mut self) -> bool {
        let old = self.layers.len().saturating_sub(2);
        if self.keeps_all || self.stride >= old {
            return false;
        }
        self.stride *= 2;
        (0..old).filter(|depth| depth % self.stride > 0).for_each(|depth| self.layers[depth] = None);
        true
    }
}

/// The means of a search, which its sweeps share.
pub(super) struct Sweeper<'a, K> {
    pub space: &'a dyn Space<K>,
    workers: Vec<Worker<'a, K>>,
    /// Each worker's children, by bucket.
    bins: Vec<Vec<Vec<K>>>,
    loan: Loan<'a>,
    key_bytes: usize,
}

/// Apart in memory, so that no two threads write to one line of the cache.
#[repr(align(128))]
struct Worker<'a, K> {
    expander: Box<dyn Expander<K> + 'a>,
    sieve: Sieve<K>,
    keys: Vec<K>,
    least_dropped: u32,
    goal: Option<K>,
    stop: Option<Limit>,
}

impl<'a, K: Key> Sweeper<'a, K> {
    pub fn new(space: &'a dyn Space<K>, budget: Budget<'a>) -> Self {
        let key_bytes = size_of::<K>() + space.heap_bytes();
        Sweeper { space, workers: Vec::new(), bins: Vec::new(), loan: budget.loan(), key_bytes }
    }

    pub fn begin(&self, sources: Vec<K>, budget: Budget<'a>) -> Sweep<'a, K> {
        let (mut first, mut sieve) = (Layer::new(0, budget), Sieve::default());
        sieve.reset(sources.len(), 0);
        sieve.add(&sources, |key| first.buckets[0].push(key.clone()));
        self.settle(&mut first);
        Sweep {
            positions: first.len() as u64,
            layers: vec![Some(first)],
            stride: 1,
            keeps_all: false,
            seeks_goal: false,
            goal: None,
            limit: None,
            least_dropped: u32::MAX,
        }
    }

    pub fn settle(&self, layer: &mut Layer<'_, K>) {
        layer.settle(self.key_bytes);
    }

    fn hire(&mut self, count: usize) {
        let worker = || Worker {
            expander: self.space.expander(),
            sieve: Sieve::default(),
            keys: Vec::new(),
            least_dropped: u32::MAX,
            goal: None,
            stop: None,
        };
        self.workers.resize_with(count.max(self.workers.len()), worker);
        self.bins.resize_with(self.workers.len(), Vec::new);
    }

    /// Adds the next layer, which is empty if there are no more positions. After an error it can be tried again.
    pub fn advance(&mut self, sweep: &mut Sweep<'a, K>, budget: Budget<'a>) -> Result<(), Limit> {
        let (depth, width) = (sweep.depth(), sweep.last().len());
        let weight = width * (1 + self.key_bytes / 64);
        let wanted =
            if weight < 2 * KEYS_A_BUCKET { 0 } else { (weight / KEYS_A_BUCKET).ilog2().clamp(4, MOST_BITS) };
        let bits = wanted.max(sweep.last().bits);
        sweep.layers.iter_mut().rev().take(2).flatten().for_each(|layer| layer.split(bits));
        let threads = if wanted == 0 { 1 } else { budget.threads.min(weight / KEYS_A_BUCKET) };
        self.hire(threads);
        if sweep.stride < CHEAP_GAP && sweep.positions.saturating_mul(self.key_bytes as u64) > ROOMY as u64 {
            sweep.thin();
        }
        // The next bucket to expand, and how much of it is done.
        let (mut next, mut cursor) = (Layer::new(bits, budget), (0, 0));
        sweep.goal = None;
        while cursor.0 < 1 << bits {
            let quota = self.make_room(sweep, width)?;
            self.scatter(sweep, &mut cursor, quota / threads, threads, budget)?;
            self.sift(sweep, &mut next, threads, budget)?;
            self.settle(&mut next);
        }
        sweep.positions += next.len() as u64;
        sweep.layers.push(Some(next));
        if depth.checked_sub(1).is_some_and(|old| old % sweep.stride > 0) {
            sweep.layers[depth - 1] = None;
        }
        Ok(())
    }

    /// How many children may wait for their turn in the sieve.
    fn make_room(&mut self, sweep: &mut Sweep<'a, K>, width: usize) -> Result<usize, Limit> {
        // In a bin that is half empty, and then in a layer.
        let each = (2 * size_of::<K>() + self.key_bytes) as u64;
        let least = if self.space.heap_bytes() > 0 { (16 << 20) / self.key_bytes } else { 4096 };
        let wanted = width.saturating_mul(8).min((2 * width).max(4 << 20)).max(least) as u64 * each;
        loop {
            let bins: usize = self.bins.iter().flatten().map(Vec::capacity).sum();
            let held = (bins * size_of::<K>()) as u64;
            let own = self.workers.iter().map(|worker| 2 * worker.sieve.bytes() as u64).sum::<u64>();
            self.loan.settle(0);
            let granted = self.loan.grow(wanted.max(held + wanted / 3) + own).saturating_sub(own);
            if granted >= wanted.max(held + wanted / 3) {
                return Ok((wanted / each) as usize);
            }
            if granted < wanted.min(width as u64 * each) && sweep.thin() {
                continue;
            }
            // The last pass may have had more.
            if held + granted / 3 > granted {
                self.bins.iter_mut().for_each(Vec::clear);
            }
            let quota = (granted.min(wanted) / each) as usize;
            return if quota < (width / 8).max(16) { Err(Limit::Memory) } else { Ok(quota) };
        }
    }

    /// Expands the last layer from `cursor` on, until each thread has `quota` children.
    fn scatter(
        &mut self,
        sweep: &mut Sweep<'a, K>,
        cursor: &mut (usize, usize),
        quota: usize,
        threads: usize,
        budget: Budget<'_>,
    ) -> Result<(), Limit> {
        let (space, last, depth, cursor) =
            (self.space, sweep.last(), sweep.layers.len() as u32, Mutex::new(cursor));
        let most = sweep.limit.map(|limit| limit.saturating_sub(depth));
        let take = |count: usize| {
            let (bucket, done) = &mut **lock(&cursor);
            while last.buckets.get(*bucket)?.len() == *done {
                (*bucket, *done) = (*bucket + 1, 0);
            }
            let rest = &last.buckets[*bucket][*done..];
            *done += count.min(rest.len());
            Some(&rest[..count.min(rest.len())])
        };
        for bins in &mut self.bins {
            bins.resize_with(bins.len().max(last.buckets.len()), Vec::new);
            bins.iter_mut().for_each(Vec::clear);
        }
        pool::for_each(
            threads,
            self.workers.iter_mut().zip(&mut self.bins).take(threads),
            |(worker, bins)| {
                let (batch, mut count) = (worker.expander.batch(), 0);
                while count <= quota
                    && worker.stop.is_none()
                    && let Some(keys) = take(if threads > 1 { 4 * batch } else { batch })
                {
                    let mut nodes = 0;
                    for keys in keys.chunks(batch) {
                        worker.keys.clear();
                        if !worker.expander.expand(keys, &mut worker.keys, quota) {
                            worker.stop = Some(Limit::Memory);
                        }
                        nodes += worker.keys.len() as u64;
                        if let Some(most) = most {
                            worker.least_dropped =
                                worker.least_dropped.min(space.prune(&mut worker.keys, most));
                        }
                        count += worker.keys.len();
                        match last.bits {
                            0 => bins[0].append(&mut worker.keys),
                            bits => {
                                worker.keys.drain(..).for_each(|key| bins[bucket_of(&key, bits)].push(key))
                            }
                        }
                    }
                    budget.count(nodes);
                    worker.stop = worker.stop.or(Limit::check(budget).err());
                }
            },
        );
        self.gather(sweep)
    }

    /// Adds the children that are new to `next`.
    fn sift(
        &mut self,
        sweep: &mut Sweep<'a, K>,
        next: &mut Layer<'a, K>,
        threads: usize,
        budget: Budget<'_>,
    ) -> Result<(), Limit> {
        let (space, bins, bits, seeks_goal) = (self.space, &self.bins, next.bits, sweep.seeks_goal);
        let recent = &sweep.layers[sweep.layers.len().saturating_sub(2)..];
        let jobs = Mutex::new(next.buckets.iter_mut().enumerate());
        let take = || lock(&jobs).next();
        pool::for_each(threads, self.workers.iter_mut().take(threads), |worker| {
            for (number, bucket) in std::iter::from_fn(take) {
                let old = recent.iter().flatten().map(|layer| &layer.buckets[number]).chain([&*bucket]);
                let children = bins.iter().map(|bins| &bins[number]);
                let count: usize = children.clone().map(Vec::len).sum();
                if count == 0 {
                    continue;
                }
                worker.sieve.reset(count + old.clone().map(Vec::len).sum::<usize>(), bits);
                old.for_each(|keys| worker.sieve.add(keys, |_| {}));
                let new = &mut worker.keys;
                new.clear();
                children.for_each(|keys| worker.sieve.add(keys, |key| new.push(key.clone())));
                if seeks_goal && worker.goal.is_none() {
                    worker.goal = space.find_goal(new).cloned();
                }
                bucket.reserve_exact(new.len());
                bucket.append(new);
                if count > 4096 && budget.is_overdue() {
                    return worker.stop = Some(Limit::of(budget));
                }
            }
        });
        self.gather(sweep)
    }

    /// Takes in what the workers have found.
    fn gather(&mut self, sweep: &mut Sweep<'a, K>) -> Result<(), Limit> {
        let mut stop = None;
        for worker in &mut self.workers {
            let dropped = std::mem::replace(&mut worker.least_dropped, u32::MAX);
            sweep.least_dropped = sweep.least_dropped.min(dropped.saturating_add(sweep.layers.len() as u32));
            sweep.goal = sweep.goal.take().or(worker.goal.take());
            stop = stop.or(worker.stop.take());
        }
        stop.map_or(Ok(()), Err)
    }

    /// The positions one move from `key`.
    pub fn neighbours(&mut self, key: &K) -> &[K] {
        self.hire(1);
        let Worker { expander, keys, .. } = &mut self.workers[0];
        keys.clear();
        expander.expand(std::slice::from_ref(key), keys, usize::MAX);
        keys
    }

    /// A position that both layers have.
    pub fn meeting(&mut self, one: &Layer<'_, K>, other: &Layer<'_, K>, budget: Budget<'_>) -> Option<K> {
        let (coarse, fine) = if one.bits <= other.bits { (one, other) } else { (other, one) };
        let threads = if coarse.bits > 0 { budget.threads } else { 1 };
        self.hire(threads);
        let jobs = Mutex::new(coarse.buckets.iter().zip(fine.buckets.chunks(1 << (fine.bits - coarse.bits))));
        let take = || lock(&jobs).next();
        pool::for_each(threads, self.workers.iter_mut().take(threads), |Worker { sieve, goal, .. }| {
            for (keys, others) in std::iter::from_fn(take) {
                sieve.reset(2 * keys.len(), coarse.bits);
                sieve.add(keys, |_| {});
                *goal =
                    goal.take().or_else(|| others.iter().flatten().find(|key| sieve.contains(key)).cloned());
            }
        });
        self.workers.iter_mut().filter_map(|worker| worker.goal.take()).last()
    }

    /// The positions from `end`, which is in the last layer, back to the first. A gap between two relays is crossed
    /// by a search of its own.
    pub fn trace(&mut self, mut sweep: Sweep<'a, K>, end: K, budget: Budget<'a>) -> Result<Vec<K>, Limit> {
        self.bins.iter_mut().for_each(Vec::clear);
        let (mut path, mut gap) = (vec![end], 0);
        sweep.layers.pop();
        while let Some(layer) = sweep.layers.pop() {
            gap += 1;
            let (Some(relay), here) = (layer, path[path.len() - 1].clone()) else { continue };
            if gap == 1 {
                let parent = self.neighbours(&here).iter().find(|key| relay.contains(key));
                path.push(parent.expect("each position was reached from the layer before").clone());
            } else {
                let budget = if gap <= CHEAP_GAP { budget.unending() } else { budget };
                let mut ball = self.begin(vec![here], budget);
                (0..gap).try_for_each(|_| self.advance(&mut ball, budget))?;
                let met = self
                    .meeting(ball.last(), &relay, budget)
                    .expect("each position was reached from the relay");
                drop(relay);
                path.extend(self.trace(ball, met, budget)?.into_iter().rev().skip(1));
            }
            gap = 0;
        }
        Ok(path)
    }
}
