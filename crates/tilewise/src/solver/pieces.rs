//! The order of work for blocks, and for tiles among several blanks.

use std::sync::atomic::AtomicU64;

use super::{Demand, Options, Outcome, SolveError, Solver, Status};
use crate::engine::layered::{self, Aim, Depth, FIRST_NODES, Halt};
use crate::engine::textbook::{self, Algorithm, Choice, Counts};
use crate::heuristic::piece_distances::{CONFINED, PieceDistances};
use crate::model::{Anchor, Obstacle, PieceMetric, Puzzle, Rules, Slide, Tray};
use crate::search::{Budget, Incumbent, Limit, Observer, Progress};

/// A slide, with its place in a record and in the line made of that.
const BYTES_A_SLIDE: u64 = 320;
const BYTES_A_CELL: u64 = 400;

/// A bound for any position that takes no search, and is 0 only at the goal.
pub(crate) fn piece_bound(tray: &Tray, metric: PieceMetric) -> impl Fn(&[Anchor]) -> usize {
    let alone = PieceDistances::new(tray, metric);
    move |position| (alone.sum(position) as usize).max(usize::from(!tray.is_goal(position)))
}

impl Solver {
    /// It goes on from a solution and a lower bound that are `known`.
    pub(super) fn solve_pieces(
        &self,
        (puzzle, tray): (&Puzzle, &Tray),
        options: &Options,
        known: Option<(Option<&[Slide]>, usize)>,
        observer: Observer<'_>,
    ) -> Result<Outcome, SolveError> {
        let (started, nodes, metric) =
            (self.clock.now(), AtomicU64::new(0), options.metric_under(tray.rules)?);
        let (budget, choice) = (self.budget(tray.size, options, &nodes), options.textbook_for_pieces()?);
        choice.iter().try_for_each(|choice| choice.check_size(tray.size))?;
        let mut loan = budget.loan();
        let mut afford = |slides: usize| {
            let needed = BYTES_A_CELL * tray.size.cells() as u64 + BYTES_A_SLIDE * slides as u64;
            loan.insist(needed);
            if needed > budget.memory {
                Err(SolveError::Memory { needed, cap: budget.memory })
            } else {
                Ok(())
            }
        };
        let alone = PieceDistances::new(tray, metric);
        let confined = alone.each(&tray.start).position(|moves| moves == CONFINED);
        let confined = confined.map(|piece| Obstacle::Confined { label: tray.pieces[piece].label.clone() });
        let finish = |outcome: Outcome| Outcome {
            nodes: budget.nodes(),
            elapsed: self.clock.now().saturating_sub(started),
            ..outcome
        };
        let unsolvable =
            |reason| Outcome { reason: Some(reason), ..Outcome::of_pieces(Status::Unsolvable, metric) };
        if let Some(reason) = puzzle.why_unsolvable().or_else(|| Some(puzzle.unsolvable_by(confined?))) {
            return Ok(finish(unsolvable(reason)));
        }
        let (incumbent, bound) = (&Incumbent::new(tray, metric, observer), alone.sum(&tray.start) as usize);
        afford(bound)?;
        self.shared.resources.cache.bytes_within(budget.memory / 4);
        let mut counts = Counts::default();
        let searched = match choice {
            _ if tray.is_goal(&tray.start) => {
                incumbent.offer(Vec::new());
                Ok(())
            }
            Some(choice) => run_textbook(incumbent, choice, &mut counts, budget),
            None => {
                incumbent.raise(known.map_or(0, |known| known.1).max(bound).max(1), 0);
                known
                    .and_then(|known| known.0)
                    .into_iter()
                    .for_each(|slides| incumbent.offer(slides.to_vec()));
                self.take_turns(incumbent, options.demand != Demand::Best, budget)
            }
        };
        let limit = match searched {
            Err(Halt::Exhausted(positions)) => {
                SolveError::check_bound(usize::MAX, incumbent.length().unwrap_or(usize::MAX))?;
                return Ok(finish(unsolvable(puzzle.unsolvable_by(Obstacle::Exhausted { positions }))));
            }
            Err(Halt::Limit(limit)) => Some(limit),
            Ok(()) => None,
        };
        let length = incumbent.length().unwrap_or(0);
        afford(length)?;
        if limit == Some(Limit::Memory) && incumbent.length().is_some() && !incumbent.is_settled() {
            observer(Progress::Notice("the cap on memory has no room for a proof"));
        }
        let all = || {
            let room = (budget.memory / 2 / (BYTES_A_SLIDE / 2 * length as u64 + 100)).max(1);
            let most = options.max_solutions.min(room.try_into().unwrap_or(usize::MAX));
            match incumbent.is_settled() {
                true => layered::all_solutions((tray, metric), (length, most), budget),
                false => (Vec::new(), false),
            }
        };
        let (solutions, complete) = (options.demand == Demand::All).then(all).unzip();
        let limit = limit.filter(|_| incumbent.length().is_none());
        let outcome = finish(Outcome { complete, limit, ..Outcome::of_slides(incumbent, solutions)? });
        let unpack = |cells: Vec<u32>| {
            puzzle.at(cells.into_iter().map(|cell| cell as Anchor).collect()).start().clone()
        };
        Ok(if choice.is_some() { outcome.counted(counts, &unpack) } else { outcome })
    }

    fn take_turns(
        &self,
        incumbent: &Incumbent<'_, Tray>,
        insists: bool,
        budget: Budget<'_>,
    ) -> Result<(), Halt> {
        let Incumbent { task: tray, metric, .. } = *incumbent;
        let is_roomy = tray.rules == Rules::RushHour || 4 * tray.blanks() >= tray.size.cells();
        let is_large = tray.size.cells() > 16;
        if is_roomy || tray.has_only_tiles() || tray.size.cells() >= 128 {
            go_on(layered::search(incumbent, Aim::Glance, budget.share(0.1)))?;
        }
        if !incumbent.is_settled() && tray.has_only_tiles() && (is_large || tray.blanks() == 1) {
            self.as_one_blank(incumbent, insists, budget)?;
        }
        if !incumbent.is_settled() && is_roomy {
            go_on(super::relaxation::search(incumbent, budget.share(0.4).at_most_nodes(500 * FIRST_NODES)))?;
        }
        // One position of a large tray may have millions of successors, but few that are a single step away.
        if incumbent.length().is_none() && metric != PieceMetric::Step && !layered::is_small(tray) {
            let by_steps = Incumbent::new(tray, PieceMetric::Step, &|_| {});
            by_steps.raise(PieceDistances::new(tray, PieceMetric::Step).sum(&tray.start) as usize, 0);
            go_on(layered::search(&by_steps, Aim::First, budget.share(0.5).at_most_nodes(50 * FIRST_NODES)))?;
            by_steps.best().take().into_iter().for_each(|slides| incumbent.offer(slides));
        }
        match incumbent.is_settled() {
            true => Ok(()),
            false => layered::search(incumbent, if insists { Aim::Proof } else { Aim::Best }, budget),
        }
    }

    /// Shows `visit` the positions at each depth from `sources`, for as long as it says true.
    pub(crate) fn each_depth(
        rules: (&Tray, PieceMetric),
        sources: &mut dyn Iterator<Item = Vec<Anchor>>,
        budget: Budget<'_>,
        visit: &mut dyn FnMut(Depth<'_>) -> bool,
    ) -> Result<(), Limit> {
        layered::each_depth(rules, sources, budget, visit)
    }
}

/// A limit ends only a part of the work.
fn go_on(searched: Result<(), Halt>) -> Result<(), Halt> {
    if let Err(Halt::Limit(_)) = searched { Ok(()) } else { searched }
}

fn run_textbook(
    incumbent: &Incumbent<'_, Tray>,
    choice: Choice,
    counts: &mut Counts,
    budget: Budget<'_>,
) -> Result<(), Halt> {
    // With no visited set, these would go round a small puzzle that has no solution for ever.
    if matches!(choice.algorithm, Algorithm::IdaStar | Algorithm::IterativeDeepening) {
        let (aside, nodes) = (Incumbent::new(incumbent.task, incumbent.metric, &|_| {}), AtomicU64::new(0));
        go_on(layered::search(&aside, Aim::Glance, budget.apart(&nodes)))?;
    }
    let searched;
    (*counts, searched) = textbook::search_pieces(incumbent, choice, budget);
    searched
        .map(|slides| incumbent.offer(slides))
        .map_err(|limit| limit.map_or(Halt::Exhausted(counts.peak_states), Halt::Limit))
}
