//! The methods, and what is kept from one call to the next.

use std::sync::Mutex;

use serde::Serialize;
use tilewise::{
    Cancel, CheckRecord, Guide, HintRecord, Progress, ReviewRecord, ScrambleRecord, SolveRecord, Solver,
};

use crate::failure::Failure;
use crate::host::{self, HostClock, Message};
use crate::reading::PuzzleRecord;
use crate::request::{Limits, Method, Request, limits_of};

/// The id that the command line gives a single puzzle.
const ID: &str = "1";

pub struct Session {
    solver: Solver,
    /// The guide of the last hint, with the limits and the switch that it was given.
    guide: Option<(Guide, Limits, Cancel)>,
}

/// All that a running search knows.
#[derive(Default, Serialize)]
struct ProgressRecord {
    moves: Option<String>,
    length: Option<usize>,
    lower_bound: usize,
}

impl Session {
    pub fn new() -> Self {
        Session { solver: Solver::new().with_clock(HostClock), guide: None }
    }

    pub fn answer(&mut self, request: Request) -> Result<(), Failure> {
        match request.method {
            Method::Read => reply(PuzzleRecord::read(&request.board, &request.options.reading()?)?),
            Method::Solve => reply(self.solve(&request)?),
            Method::Hint => reply(self.hint(&request)?),
            Method::Check => reply(check(&request)?),
            Method::Review => reply(self.review(&request)?),
            Method::Convert => reply(convert(&request)?),
            Method::Scramble => reply(self.scramble(&request)?),
        }
        Ok(())
    }

    fn solve(&self, request: &Request) -> Result<SolveRecord, Failure> {
        let (puzzle, options) = (request.puzzle()?, request.options.search()?);
        let notation = request.options.notation()?;
        let known = Mutex::new(ProgressRecord::default());
        let outcome = self.solver.solve_watching(&puzzle, &options, |news| {
            let mut known = known.lock().expect("there is one thread");
            match news {
                Progress::Solution { moves, length, .. } if request.watched => {
                    (known.moves, known.length) = (Some(notation.write(moves, puzzle.start())), Some(length));
                }
                Progress::LowerBound { bound, .. } if request.watched => known.lower_bound = bound,
                _ => return,
            }
            host::send(Message::Progress, &*known);
        })?;
        Ok(SolveRecord::new(ID, &puzzle, &outcome, options.metric, notation))
    }

    fn hint(&mut self, request: &Request) -> Result<HintRecord, Failure> {
        let (puzzle, options) = (request.puzzle()?, request.options.search()?);
        let notation = request.options.notation()?;
        self.guide.take_if(|(_, limits, cancel)| *limits != limits_of(&options) || cancel.is_cancelled());
        let (guide, ..) = self.guide.get_or_insert_with(|| {
            (Guide::new(&self.solver, &options), limits_of(&options), host::cancel_switch())
        });
        Ok(HintRecord::new(ID, &puzzle, guide.hint(&puzzle)?.as_ref(), options.metric, notation))
    }

    fn review(&self, request: &Request) -> Result<ReviewRecord, Failure> {
        let (puzzle, notation) = (request.puzzle()?, request.options.notation()?);
        let check = check(request)?;
        // A label that cannot move leaves no moves to rate; the check names it.
        let review = match notation.read(&request.moves, &puzzle) {
            Ok(moves) => self.solver.review(&puzzle, &moves, &request.options.search()?)?,
            Err(_) => None,
        };
        Ok(ReviewRecord::new(check, &puzzle, review.as_ref(), notation))
    }

    fn scramble(&self, request: &Request) -> Result<ScrambleRecord, Failure> {
        let given = &request.options;
        let (goal, options) = (given.target()?, given.search()?);
        let mut boards = self.solver.scrambles(&goal, given.scramble_kind()?, given.seed, &options)?;
        let scramble = boards.next().expect("scrambles never run out")?;
        Ok(ScrambleRecord::new(ID, &scramble, &goal, options.metric, given.seed))
    }
}

fn reply(result: impl Serialize) {
    host::send(Message::Result, &result);
}

fn check(request: &Request) -> Result<CheckRecord, Failure> {
    let given = &request.options;
    Ok(CheckRecord::new(ID, &request.puzzle()?, &request.moves, given.metric()?, given.notation()?)?)
}

fn convert(request: &Request) -> Result<String, Failure> {
    let (puzzle, given) = (request.puzzle()?, &request.options);
    let (moves, to, start) = (given.notation()?.read(&request.moves, &puzzle)?, given.to()?, puzzle.start());
    start.after(&moves).map_err(Failure::new)?;
    Ok(if given.compact { to.write_compact(&moves, start) } else { to.write(&moves, start) })
}
