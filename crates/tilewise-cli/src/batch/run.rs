//! What a worker takes and delivers at once. A turn at the input and a write each cost more than a small board,
//! so such boards go in runs. No run waits for input or holds a long search, so no answer is kept back.

use tilewise::api::Numbered;
use tilewise::{Demand, Goal, Options, Puzzle};

use crate::inputs::{Invalid, Job, Jobs};

const MOST_BOARDS: u64 = 256;
/// A small board in a run, with its answer.
const BYTES_A_BOARD: u64 = 1_000;

#[allow(clippy::large_enum_variant, reason = "few exist at once")]
pub enum Run {
    One(Job),
    /// Boards that become puzzles only when their turn comes, on the worker's own time.
    Usual {
        first_id: u64,
        boards: Vec<Numbered>,
        goal: Goal,
    },
}

pub fn runs(mut jobs: Jobs, options: &Options) -> impl Iterator<Item = Run> + use<> {
    let threads = options.thread_count() as u64;
    let most = MOST_BOARDS.min(options.memory_cap() / 32 / BYTES_A_BOARD / threads);
    let most_cells = if options.demand == Demand::All { 0 } else { options.brief_cells() };
    std::iter::from_fn(move || {
        // Runs grow with the batch, so that a short one still keeps every thread busy.
        let (first_id, most) = (jobs.taken() + 1, most.min(jobs.taken() / 16 / threads));
        match jobs.usual_boards(most as usize, most_cells) {
            Some((boards, goal)) => Some(Run::Usual { first_id, boards, goal }),
            None => jobs.next().map(Run::One),
        }
    })
}

impl Run {
    pub fn len(&self) -> usize {
        match self {
            Run::One(_) => 1,
            Run::Usual { boards, .. } => boards.len(),
        }
    }

    pub fn cells(&self) -> usize {
        match self {
            Run::One(job) => job.puzzle.as_ref().map_or(0, |puzzle| puzzle.size().cells()),
            Run::Usual { boards, .. } => boards.iter().map(|board| board.size().cells()).sum(),
        }
    }

    /// About the least memory in which it can be answered.
    pub fn weight(&self, options: &Options) -> u64 {
        let of_job = |job: &Job| {
            let moves = job.moves.as_ref().map_or(0, String::len) as u64;
            let answer = job.puzzle.as_ref().map_or(0, |puzzle| options.memory_to_answer(puzzle));
            answer + moves * tilewise::Solver::BYTES_A_REVIEWED_MOVE
        };
        match self {
            Run::One(job) => of_job(job),
            Run::Usual { first_id, boards, goal } => {
                of_job(&usual_job(*first_id, &boards[0], goal)) + boards.len() as u64 * BYTES_A_BOARD
            }
        }
    }

    pub fn for_each(self, mut work: impl FnMut(Job)) {
        match self {
            Run::One(job) => work(job),
            Run::Usual { first_id, boards, goal } => {
                (first_id..).zip(&boards).for_each(|(id, board)| work(usual_job(id, board, &goal)))
            }
        }
    }
}

fn usual_job(id: u64, board: &Numbered, goal: &Goal) -> Job {
    let puzzle = Puzzle::new(board.board(), goal).map_err(|error| Invalid::plain(error.to_string()));
    Job::new(itoa::Buffer::new().format(id).into(), puzzle)
}
