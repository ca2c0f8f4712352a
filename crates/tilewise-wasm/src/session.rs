//! The methods, and what is kept from one call to the next.

use std::sync::Mutex;
use std::time::Duration;

use serde::Serialize;
use tilewise::api::{Request, Snapshot, Style, lock};
use tilewise::{
    Cancel, CheckRecord, Demand, Guide, HintRecord, Metric, Options, PieceMetric, Progress, Puzzle,
    ReviewRecord, ScrambleRecord, SolveRecord, Solver,
};

use crate::call::{Call, Method};
use crate::failure::{Failure, wording};
use crate::host::{self, HostClock};
use crate::messages::{Message, send};
use crate::reading::PuzzleRecord;

/// The id that the command line gives a single puzzle.
const ID: &str = "1";

/// What decides how a search goes.
type Limits = (Metric, Option<PieceMetric>, Demand, Option<Duration>, Option<u64>, Option<u64>);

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
    pub fn new() -> Self {
        Session { solver: Solver::new().with_clock(HostClock), guide: None }
    }

    pub fn answer(&mut self, call: &Call<'_>) -> Result<(), Failure> {
        let request = &call.request()?;
        let Request { reading, search, style, .. } = request;
        let puzzle = || reading.puzzle(&call.board, None);
        let check = |puzzle| CheckRecord::worded(ID, puzzle, &call.moves, search, style.notation, wording);
        match call.method {
            Method::Read => reply(PuzzleRecord::read(&call.board, reading)?),
            Method::Solve => reply(self.solve(&puzzle()?, request, call.watched)?),
            Method::Hint => reply(self.hint(&puzzle()?, request)?),
            Method::Check => reply(check(&puzzle()?)?),
            Method::Review => {
                let puzzle = &puzzle()?;
                let check = check(puzzle)?;
                if puzzle.start().rules().is_some() {
                    reply(ReviewRecord::of_text(
                        check,
                        puzzle,
                        (&call.moves, style.notation),
                        &self.solver,
                        search,
                    )?);
                    return Ok(());
                }
                // A label that cannot move leaves no moves to rate; the check names it.
                let moves = style.notation.read(&call.moves, puzzle).ok();
                let review = moves.map(|moves| self.solver.review(puzzle, &moves, search)).transpose()?;
                reply(ReviewRecord::new(check, puzzle, review.flatten().as_ref(), style.notation));
            }
            Method::Convert => {
                let (puzzle, notation) = (puzzle()?, call.to()?.unwrap_or(style.notation));
                if puzzle.start().rules().is_some() {
                    reply(style.write_slides(&puzzle.read_slides(&call.moves)?, &puzzle));
                    return Ok(());
                }
                let moves = style.notation.read(&call.moves, &puzzle)?;
                puzzle.start().after(&moves).map_err(Failure::new)?;
                reply(Style { notation, ..*style }.write(&moves, puzzle.start()));
            }
            Method::Scramble => {
                let seed = request.seed.unwrap_or_default();
                let (goal, mut boards) = request.scrambles(&self.solver, seed, 1, search)?;
                let scramble = boards.next().expect("there is a board, or an error in its place")?;
                reply(ScrambleRecord::under(ID, &scramble, &goal, search, seed));
            }
        }
        Ok(())
    }

    fn solve(&self, puzzle: &Puzzle, request: &Request, is_watched: bool) -> Result<SolveRecord, Failure> {
        let known = Mutex::new((Snapshot::default(), None));
        let outcome = self.solver.solve_watching(puzzle, &request.search, |progress| {
            let (snapshot, written) = &mut *lock(&known);
            match progress {
                Progress::Solution { slides, .. } if is_watched && !slides.is_empty() => {
                    *written = Some(request.style.write_slides(slides, puzzle))
                }
                Progress::Solution { moves, .. } if is_watched => {
                    *written = Some(request.style.write(moves, puzzle.start()))
                }
                Progress::LowerBound { .. } if is_watched => {}
                _ => return,
            }
            snapshot.observe(progress);
            let (length, lower_bound) = (snapshot.length, snapshot.lower_bound.unwrap_or(0));
            send(Message::Progress, &ProgressRecord { moves: written, length, lower_bound });
        })?;
        Ok(SolveRecord::styled(ID, puzzle, &outcome, request.search.metric, request.style))
    }

    fn hint(&mut self, puzzle: &Puzzle, request: &Request) -> Result<HintRecord, Failure> {
        let Options { metric, piece_metric, demand, time, nodes, memory, .. } = request.search;
        let limits = (metric, piece_metric, demand, time, nodes, memory);
        self.guide.take_if(|(_, kept, cancel)| *kept != limits || cancel.is_cancelled());
        let new = || (Guide::new(&self.solver, &request.search), limits, host::cancel_switch());
        let (guide, ..) = self.guide.get_or_insert_with(new);
        Ok(HintRecord::styled(ID, puzzle, guide.hint(puzzle)?.as_ref(), &request.search, request.style))
    }
}

fn reply(result: impl Serialize) {
    send(Message::Result, &result);
}
