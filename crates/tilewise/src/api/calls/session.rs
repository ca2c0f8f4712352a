//! The methods, and what is kept from one call to the next.

use std::sync::Mutex;
use std::time::Duration;

use crate::api::{Request, Snapshot, Style, lock};
use crate::{
    Cancel, CheckRecord, Demand, Guide, HintRecord, Metric, Options, PieceMetric, Progress, Puzzle,
    ReviewRecord, ScrambleRecord, SolveRecord, Solver,
};
use serde::Serialize;

use super::call::{Call, Job};
use super::failure::{Failure, wording};
use super::reading::PuzzleRecord;

/// The id that the command line gives a single puzzle.
const ID: &str = "1";

/// What decides how a search goes.
type Limits = (Metric, Option<PieceMetric>, Demand, Option<Duration>, Option<u64>, Option<u64>);

type Listener<'a> = &'a (dyn Fn(&[u8]) + Sync);

pub struct Session {
    solver: Solver,
    /// The guide of the last hint, with the limits and the switch that it was given.
    guide: Option<(Guide, Limits, Cancel)>,
}

/// All that a running search knows.
#[derive(Serialize)]
struct ProgressRecord<'a> {
    moves: &'a Option<String>,
    length: Option<usize>,
    lower_bound: usize,
}

impl Session {
    pub fn new(solver: Solver) -> Self {
        Session { solver, guide: None }
    }

    /// The reply to `call`, which `cancel` may cut short. `progress` hears of a search that is watched.
    pub fn answer(
        &mut self,
        call: &[u8],
        cancel: Cancel,
        progress: Listener<'_>,
    ) -> Result<Vec<u8>, Failure> {
        let call: Call<'_> = serde_json::from_slice(call).map_err(Failure::of_request)?;
        let mut request = call.request()?;
        request.search.cancel = Some(cancel);
        let request = &request;
        let Request { reading, search, style, .. } = request;
        let check = |puzzle| CheckRecord::worded(ID, puzzle, &call.moves, search, style.notation, wording);
        Ok(match call.method {
            Job::Read => json(&PuzzleRecord::read(&call.board, reading)?),
            Job::Solve => {
                json(&self.solve(&call.puzzle(request)?, request, Some(progress).filter(|_| call.watched))?)
            }
            Job::Hint => json(&self.hint(&call.puzzle(request)?, request)?),
            Job::Check => json(&check(&call.puzzle(request)?)?),
            Job::Review => {
                let (puzzle, moves) = (&call.puzzle(request)?, (&*call.moves, style.notation));
                json(&ReviewRecord::of_text(check(puzzle)?, puzzle, moves, &self.solver, search)?)
            }
            Job::Convert => {
                let (puzzle, notation) = (call.puzzle(request)?, call.to()?.unwrap_or(style.notation));
                if puzzle.start().rules().is_some() {
                    return Ok(json(&style.write_slides(&puzzle.read_slides(&call.moves)?, &puzzle)));
                }
                let moves = style.notation.read(&call.moves, &puzzle)?;
                puzzle.start().after(&moves)?;
                json(&Style { notation, ..*style }.write(&moves, puzzle.start()))
            }
            Job::Scramble => {
                let seed = request.seed.unwrap_or_default();
                let (goal, mut boards) = request.scrambles(&self.solver, seed, 1, search)?;
                let scramble = boards.next().expect("there is a board, or an error in its place")?;
                json(&ScrambleRecord::under(ID, &scramble, &goal, search, seed))
            }
        })
    }

    fn solve(
        &self,
        puzzle: &Puzzle,
        request: &Request,
        listener: Option<Listener<'_>>,
    ) -> Result<SolveRecord, Failure> {
        let known = Mutex::new((Snapshot::default(), None));
        let outcome = self.solver.solve_watching(puzzle, &request.search, |progress| {
            let Some(listener) = listener else { return };
            let (snapshot, written) = &mut *lock(&known);
            match progress {
                Progress::Solution { slides, .. } if !slides.is_empty() => {
                    *written = Some(request.style.write_slides(slides, puzzle))
                }
                Progress::Solution { moves, .. } => {
                    *written = Some(request.style.write(moves, puzzle.start()))
                }
                Progress::LowerBound { .. } => {}
                _ => return,
            }
            snapshot.observe(progress);
            let (length, lower_bound) = (snapshot.length, snapshot.lower_bound.unwrap_or(0));
            listener(&json(&ProgressRecord { moves: written, length, lower_bound }));
        })?;
        Ok(SolveRecord::styled(ID, puzzle, &outcome, request.search.metric, request.style))
    }

    fn hint(&mut self, puzzle: &Puzzle, request: &Request) -> Result<HintRecord, Failure> {
        let Options { metric, piece_metric, demand, time, nodes, memory, .. } = request.search;
        let limits = (metric, piece_metric, demand, time, nodes, memory);
        self.guide.take_if(|(_, kept, cancel)| *kept != limits || cancel.is_cancelled());
        let new = || (Guide::new(&self.solver, &request.search), limits, Cancel::new());
        let (guide, _, cancel) = self.guide.get_or_insert_with(new);
        *cancel = request.search.cancel.clone().unwrap_or_default();
        guide.options.cancel = Some(cancel.clone());
        Ok(HintRecord::styled(ID, puzzle, guide.hint(puzzle)?.as_ref(), &request.search, request.style))
    }
}

fn json(content: &impl Serialize) -> Vec<u8> {
    serde_json::to_vec(content).expect("records are plain data")
}
