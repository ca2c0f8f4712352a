//! Shares one deadline between many puzzles.
//!
//! All get a brief search, and those that it leaves open get ever longer ones, each going on from the solution and the
//! bound of the last. The time that easy puzzles do not need goes to the others.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::time::Duration;

use super::{Options, Outcome, SolveError, Solver, Status};
use crate::model::{Move, Puzzle, Slide};
use crate::search::{Cancel, Observer, lock, pool};

/// Rounds grow by this much, so that the last has most of the time; and none is worth making with less growth.
const GROWTH: [f64; 2] = [5.0, 2.5];
const BRIEFEST: f64 = 0.002;

/// A solution and a lower bound from an earlier run.
#[derive(Clone)]
pub struct Known {
    moves: Vec<Move>,
    slides: Vec<Slide>,
    bound: usize,
}

impl Known {
    /// `moves` are those of tiles, and `slides` those of pieces.
    pub fn new(moves: Vec<Move>, slides: Vec<Slide>, bound: usize) -> Self {
        Known { moves, slides, bound }
    }
}

/// A puzzle of a batch, and what is known of it.
pub struct Entrant<'a> {
    puzzle: &'a Puzzle,
    earlier: Option<Known>,
    answer: Mutex<Option<Result<Outcome, SolveError>>>,
}

impl<'a> Entrant<'a> {
    /// It has no answer before its first search.
    pub fn new(puzzle: &'a Puzzle, earlier: Option<Known>) -> Self {
        Entrant { puzzle, earlier, answer: None.into() }
    }

    /// The best answer so far, with the nodes and the time of all its searches.
    pub fn answer(&self) -> Option<Result<Outcome, SolveError>> {
        lock(&self.answer).clone()
    }

    /// Low if more time should gain much: a proof is near, or the solution is very poor.
    fn rank(&self) -> usize {
        let ends = |outcome: &Outcome| outcome.length.zip(outcome.lower_bound);
        let rank = |(length, bound): (usize, usize)| if 2 * length > 3 * bound { 0 } else { length - bound };
        lock(&self.answer).iter().flatten().find_map(ends).map_or(usize::MAX, rank)
    }
}

impl Solver {
    /// Answers all the `entrants` within `total`, or as soon after as first solutions allow. The limits of `options`
    /// hold for each in all. `closed` counts those that no further search would improve.
    #[doc(hidden)]
    pub fn solve_together(
        &self,
        entrants: &[Entrant<'_>],
        options: &Options,
        total: Duration,
        closed: &AtomicUsize,
        observer: Observer<'_>,
    ) {
        let end = self.clock.now().saturating_add(total);
        let seconds_left = || match options.cancel.as_ref().is_some_and(Cancel::is_cancelled) {
            true => 0.0,
            false => end.saturating_sub(self.clock.now()).as_secs_f64(),
        };
        let (mut open, mut last) = (Vec::from_iter(0..entrants.len()), None);
        while !open.is_empty() && (last.is_none() || seconds_left() > BRIEFEST) {
            let workers = options.thread_count().min(open.len());
            let fair = |count: usize| seconds_left() * workers as f64 / count.max(workers) as f64;
            let (mut slice, least) = (fair(open.len()), last.map_or(BRIEFEST, |last| last * GROWTH[1]));
            let serves_all = last.is_none() || slice >= least;
            // With threads of its own, a search divides its time best.
            while slice / GROWTH[0] >= least && open.len() > workers {
                slice /= GROWTH[0];
            }
            slice = if serves_all { slice } else { least };
            let (count, still_open) = (open.len(), Mutex::new(Vec::new()));
            let turns =
                open.into_iter().enumerate().take_while(|_| last.is_none() || seconds_left() > BRIEFEST);
            pool::for_each(workers, turns, |(turn, index)| {
                let seconds = slice.min(if serves_all { fair(count - turn) } else { seconds_left() });
                let time = Duration::try_from_secs_f64(seconds).unwrap_or(total);
                let threads = Some(options.thread_count() / workers);
                match self.go_on(
                    &entrants[index],
                    Options { threads, is_in_rounds: count > workers, ..options.clone() },
                    time,
                    observer,
                ) {
                    true => lock(&still_open).push((entrants[index].rank(), index)),
                    false => _ = closed.fetch_add(1, Relaxed),
                }
            });
            // The time may not serve all.
            let ranked = crate::model::sorted(std::mem::take(&mut *lock(&still_open)));
            (open, last) = (ranked.into_iter().map(|(_, index)| index).collect(), Some(slice));
        }
    }

    /// Searches for at most `time`, and says whether a longer search might do better.
    fn go_on(
        &self,
        entrant: &Entrant<'_>,
        mut options: Options,
        time: Duration,
        observer: Observer<'_>,
    ) -> bool {
        let before = entrant.answer().and_then(Result::ok);
        let (nodes, elapsed) =
            before.as_ref().map_or((0, Duration::ZERO), |before| (before.nodes, before.elapsed));
        let own_time = options.time.map(|limit| limit.saturating_sub(elapsed));
        options.time = Some(own_time.map_or(time, |own| own.min(time)));
        options.nodes = options.nodes.map(|limit| limit.saturating_sub(nodes));
        let (puzzle, earlier) = (entrant.puzzle, entrant.earlier.as_ref());
        let answer = match puzzle.tray() {
            Some(tray) => {
                let known = before.as_ref().and_then(|before| Some((before.slides(), before.lower_bound?)));
                let earlier = earlier.filter(|earlier| {
                    puzzle.after_slides(&earlier.slides).is_some_and(|end| end.is_solved())
                });
                let known = known.or(earlier.map(|earlier| (Some(&earlier.slides[..]), earlier.bound)));
                self.solve_pieces((puzzle, tray), &options, known, observer)
            }
            None => {
                let known =
                    before.as_ref().and_then(|before| Some((before.moves.as_deref()?, before.lower_bound?)));
                self.solve_from(
                    puzzle,
                    &options,
                    known.or(earlier.map(|earlier| (&earlier.moves[..], earlier.bound))),
                    observer,
                )
            }
        };
        let is_open = answer.as_ref().is_ok_and(|outcome| {
            let may_gain = match outcome.status {
                Status::Stopped => outcome.limit == Some(crate::Limit::Time),
                Status::Solved => !options.names_algorithm() && options.method.is_none(),
                _ => outcome.complete == Some(false) && outcome.elapsed >= time,
            };
            may_gain
                && own_time.is_none_or(|own| own > time)
                && options.nodes.is_none_or(|own| own > outcome.nodes)
        });
        let in_all = |outcome: Outcome| Outcome {
            nodes: nodes + outcome.nodes,
            elapsed: elapsed + outcome.elapsed,
            ..outcome
        };
        *lock(&entrant.answer) = Some(answer.map(in_all));
        is_open
    }
}
