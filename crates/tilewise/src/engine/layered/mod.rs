//! Searches of blocks, and of tiles among several blanks, a layer of positions at a time.

mod beam;
mod bitboards;
mod guide;
mod layer;
mod links;
mod listing;
mod lists;
mod patterns;
mod places;
mod proof;
mod solution;
mod space;
mod sweep;
mod word;

use self::bitboards::Bitboards;
use self::guide::Guide;
pub(crate) use self::listing::Depth;
use self::lists::Lists;
use self::places::Places;
use self::proof::{Proof, Step};
use self::space::{Key, Space};
pub(crate) use self::sweep::FIRST_NODES;
use self::sweep::Sweeper;
use crate::model::{Anchor, PieceMetric, Slide, Tray};
use crate::search::{Budget, Incumbent, Limit};

/// Evaluates `$work` with the fastest space that holds the tray. WebAssembly goes without the narrow ones, for size.
macro_rules! in_space {
    ($tray:expr, $metric:expr, $may_mirror:expr, |$space:ident| $work:expr) => {{
        let is_narrow = |bits: u32| bits < 64 && cfg!(not(target_family = "wasm"));
        match Places::new($tray) {
            Some(places) if is_narrow(places.key_bits.max(places.open_cells)) => {
                let $space = &Bitboards::<u64, u64>::new($tray, $metric, places, $may_mirror);
                $work
            }
            Some(places) if is_narrow(places.open_cells) => {
                let $space = &Bitboards::<u128, u64>::new($tray, $metric, places, $may_mirror);
                $work
            }
            Some(places) => {
                let $space = &Bitboards::<u128, u128>::new($tray, $metric, places, $may_mirror);
                $work
            }
            None => {
                let $space = &Lists::new($tray, $metric);
                $work
            }
        }
    }};
}

/// What a search is for.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Aim {
    /// To settle a small puzzle, and else to give up soon.
    Glance,
    /// The best solution within the limits.
    Best,
    Proof,
    /// Any solution, by narrow beams.
    First,
}

/// Why a search ended without settling its incumbent.
pub(crate) enum Halt {
    /// There is no solution among so many positions, which are all.
    Exhausted(u64),
    Limit(Limit),
}

impl From<Limit> for Halt {
    fn from(limit: Limit) -> Self {
        Halt::Limit(limit)
    }
}

/// Whether the tray's keys fit a word, which makes its searches many times faster.
pub(crate) fn is_small(tray: &Tray) -> bool {
    Places::new(tray).is_some()
}

/// Searches from a start that is no goal.
pub(crate) fn search(incumbent: &Incumbent<'_, Tray>, aim: Aim, budget: Budget<'_>) -> Result<(), Halt> {
    in_space!(incumbent.task, incumbent.metric, true, |space| take_turns(space, incumbent, aim, budget))
}

/// Up to `most` solutions of the shortest `length`, in order, and whether they are all.
pub(crate) fn all_solutions(
    (tray, metric): (&Tray, PieceMetric),
    (length, most): (usize, usize),
    budget: Budget<'_>,
) -> (Vec<Vec<Slide>>, bool) {
    let mut solutions = Vec::new();
    let is_whole = in_space!(tray, metric, false, |space| {
        listing::all_solutions(space, (tray, metric), (length, most), &mut solutions, budget)
    });
    (crate::model::sorted(solutions), is_whole == Ok(true))
}

/// Shows `visit` the positions at each depth from `sources`, for as long as it says true.
pub(crate) fn each_depth(
    (tray, metric): (&Tray, PieceMetric),
    sources: &mut dyn Iterator<Item = Vec<Anchor>>,
    budget: Budget<'_>,
    visit: &mut dyn FnMut(Depth<'_>) -> bool,
) -> Result<(), Limit> {
    in_space!(tray, metric, false, |space| listing::each_depth(space, sources, budget, visit))
}

/// A proof and beams take ever longer turns, for as long as memory lets them.
fn take_turns<K: Key>(
    space: &dyn Space<K>,
    incumbent: &Incumbent<'_, Tray>,
    aim: Aim,
    budget: Budget<'_>,
) -> Result<(), Halt> {
    let (tray, start, mut sweeper) =
        (incumbent.task, space.key(&incumbent.task.start), Sweeper::new(space, budget));
    let mut proof = (aim != Aim::First).then(|| Proof::new(&sweeper, &start, None, budget));
    let (mut beams, mut has_beams) = (None, true);
    let first = (FIRST_NODES / (1 + space.heap_bytes() as u64 / 16)).max(100);
    for nodes in std::iter::successors(Some(first), |nodes| nodes.checked_mul(2)) {
        let end = budget.nodes().saturating_add(nodes);
        while !incumbent.is_settled()
            && let Some(open) = proof.take_if(|_| budget.nodes() < end)
        {
            // A glance may end within a layer.
            match open.step(
                &mut sweeper,
                &start,
                incumbent,
                if aim == Aim::Glance { budget.at_most_nodes(nodes) } else { budget },
            ) {
                Ok(Step::Open(open)) => proof = Some(open),
                Ok(Step::Solved) | Err(Limit::Memory) => {}
                Ok(Step::Exhausted(positions)) => return Err(Halt::Exhausted(positions)),
                Err(limit) => return Err(limit.into()),
            }
        }
        if incumbent.is_settled() || aim == Aim::Glance {
            return Ok(());
        }
        if [first, 8 * first].contains(&nodes) && aim != Aim::First {
            space.strengthen(budget);
            incumbent.raise(space.bound(&start) as usize, budget.nodes());
        }
        if nodes == first {
            proof.iter_mut().for_each(|proof| proof.add_far_end(&sweeper, tray, budget));
        }
        let beams = beams.get_or_insert_with(|| Beams { guide: Guide::new(tray), width: 4, credit: 0 });
        let share = match (aim, &proof, incumbent.length()) {
            (_, None, _) | (Aim::Best, _, None) => 1,
            (Aim::Best, ..) => 3,
            // The shortest solution spares the last and longest iteration.
            (_, Some(proof), _) if proof.is_deepening() => 5,
            (_, _, None) => 8,
            _ => 32,
        };
        beams.credit += (nodes / share).max(first) as i64;
        while has_beams && beams.credit > 0 && !incumbent.is_settled() {
            match beams.run(&mut sweeper, &start, incumbent, nodes, budget) {
                Err(Limit::Memory) => has_beams = proof.is_some() && std::mem::take(&mut beams.credit) > 0,
                result => result?,
            }
            if aim == Aim::First && incumbent.length().is_some() {
                return Ok(());
            }
        }
        // Where the bound tells much of the length, few positions can lie on a shortest way.
        let bound = space.bound(&start);
        let is_telling = |length| 3 * bound as usize >= length && bound >= 8;
        if incumbent.length().is_some_and(is_telling)
            && proof.take_if(|proof| !proof.is_deepening()).is_some()
        {
            proof = Some(Proof::new(&sweeper, &start, Some(incumbent.lower_bound() as u32), budget));
        }
        if proof.is_none() && !has_beams {
            return Err(Limit::Memory.into());
        }
    }
    Ok(())
}

/// Ever wider beams, and the nodes that they may still spend in this turn.
struct Beams<'a> {
    guide: Guide<'a>,
    width: usize,
    credit: i64,
}

impl Beams<'_> {
    fn run<'a, K: Key>(
        &mut self,
        sweeper: &mut Sweeper<'a, K>,
        start: &K,
        incumbent: &Incumbent<'_, Tray>,
        turn: u64,
        budget: Budget<'a>,
    ) -> Result<(), Limit> {
        // A beam that is lost is given up, in favour of a wider one.
        let patience = (self.width as u64 * 4000).max(turn / 4).max(2000 * incumbent.lower_bound() as u64);
        let (before, longest) = (budget.nodes(), incumbent.length().map(|length| length - 1));
        let found =
            beam::search(sweeper, start, &self.guide, (self.width, longest), budget.at_most_nodes(patience));
        self.credit -= (budget.nodes() - before) as i64 + self.width as i64;
        match found {
            Ok(Some(path)) => incumbent.offer(solution::slides_along(
                path.iter().rev(),
                sweeper.space,
                incumbent.task,
                incumbent.metric,
            )),
            Err(Limit::Memory) => return Err(Limit::Memory),
            _ => Limit::check(budget)?,
        }
        self.width = self.width.saturating_mul(3).min(1 << 28);
        Ok(())
    }
}
