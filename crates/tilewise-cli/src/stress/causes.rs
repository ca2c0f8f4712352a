//! Suspicions about a program for tiles, each put to the test on further cases.

use std::time::Duration;

use super::process::{End, Run};
use super::show;
use crate::exit::Failure;
use crate::judges::description::{Answer, Goal};
use crate::judges::exam::{Exam, Tests};
use crate::judges::generator::flipped;
use crate::judges::grid::Case;
use crate::judges::tile_exam::TileExam;

/// Runs the program on an input, for at most so long.
pub type Rerun<'a> = &'a dyn Fn(&str, Duration) -> Result<Run, Failure>;

/// No way of remembering a board takes more.
const BYTES_A_BOARD: u64 = 1000;

pub struct Inquiry<'a> {
    pub exam: &'a TileExam,
    pub rerun: Rerun<'a>,
    pub limit: Duration,
}

impl Inquiry<'_> {
    /// What the evidence shows of why `run` failed on `case`.
    pub fn cause(&self, case: &Case, run: &Run) -> Result<Option<String>, Failure> {
        let has_succeeded = |run: &Run| matches!(run.end, End::Exited(status) if status.success());
        let (TileExam { judge, oracle }, has_ended) = (self.exam, has_succeeded(run));
        let (distance, printed) = (oracle.distance(case)?, run.stdout.trim());
        if (!has_ended || self.has_too_many(run))
            && let Some(cause) = self.forgets_boards(run)?
        {
            return Ok(Some(cause));
        }
        let (others, error) = (self.other_cases()?, |fewest: usize, printed: &str| {
            Some(printed.trim().parse::<i64>().ok()? - fewest as i64)
        });
        let all = |holds: &dyn Fn(&Case, usize, &Run) -> Result<bool, Failure>| {
            others.iter().try_fold(!others.is_empty(), |so_far, (other, fewest)| {
                Ok::<_, Failure>(
                    so_far && holds(other, *fewest, &(self.rerun)(&self.exam.input(&[*other]), self.limit)?)?,
                )
            })
        };
        let passes = |other: &Case, _, run: &Run| {
            let is_right = super::checker::check(judge, oracle, &[*other], &run.stdout)?.is_none();
            Ok(is_right && has_succeeded(run))
        };
        let counts = judge.answer == Answer::Count && has_ended;
        if let Some(by @ (1 | -1)) = distance.and_then(|fewest| error(fewest, printed)).filter(|_| counts)
            && all(&|_, fewest, run| Ok(error(fewest, &run.stdout) == Some(by)))?
        {
            let way = if by > 0 { "high, as if it counted boards and not moves" } else { "low" };
            return Ok(Some(format!("off by one: on other cases too, the count is one too {way}")));
        }
        let usual = judge.case(case.start);
        if judge.goal == Goal::Given
            && usual != *case
            && has_ended
            && passes(&usual, 0, run)?
            && all(&passes)?
        {
            return Ok(Some("a fixed goal is assumed: this is the answer for the tiles in order, but the input gives its own goal".into()));
        }
        Ok(match distance {
            _ if passes(case, 0, run)? => None,
            Some(0) if all(&passes)? => Some(
                "the start equals the goal, and other cases pass: test for the goal before the first move"
                    .into(),
            ),
            None if printed != judge.unsolvable && all(&passes)? => Some(format!(
                "no answer for the unsolvable case: solvable ones pass, but here it must print {}",
                judge.unsolvable
            )),
            _ => None,
        })
    }

    /// Solvable cases of the usual goal that need a few moves, with their distances.
    fn other_cases(&self) -> Result<Vec<(Case, usize)>, Failure> {
        let (judge, mut cases) = (self.exam.judge, Vec::new());
        let mut board = judge.case(judge.ordered()).goal;
        for step in [tilewise::Move::Up, tilewise::Move::Left, tilewise::Move::Down] {
            let Some(next) = board.after(step).filter(|_| !matches!(judge.goal, Goal::Exchange(..))) else {
                break;
            };
            board = next;
            cases.extend(
                self.exam.oracle.distance(&judge.case(board))?.map(|fewest| (judge.case(board), fewest)),
            );
        }
        Ok(cases)
    }

    /// The boards that can be reached, on a board that is small enough for a search to remember them all.
    fn boards(&self) -> Option<u64> {
        Some(self.exam.judge.shape.cells() as u64)
            .filter(|&cells| cells <= 9)
            .map(|cells| (3..=cells).product())
    }

    fn has_too_many(&self, run: &Run) -> bool {
        self.boards().is_some_and(|boards| run.memory.bytes > boards.max(150_000) * BYTES_A_BOARD)
    }

    /// Given ever more time for a case that takes a whole search, a program with a visited set ends before it is that large.
    fn forgets_boards(&self, failed: &Run) -> Result<Option<String>, Failure> {
        let (Some(boards), judge) = (self.boards(), self.exam.judge) else { return Ok(None) };
        let cause = |run: &Run| {
            let used = show::memory(run.memory.bytes);
            format!(
                "visited boards are not remembered: it grew to {used}, though only {boards} boards can be reached"
            )
        };
        if self.has_too_many(failed) || failed.end != End::TimedOut {
            return Ok(self.has_too_many(failed).then(|| cause(failed)));
        }
        let (mut cases, mut tests) =
            (vec![judge.case(flipped(judge.case(judge.ordered()).goal))], self.exam.tests(1));
        while !judge.asks_unsolvable
            && let Some(test) = tests.trap()?
        {
            cases = if test.purpose == "deepest" { test.cases } else { cases };
        }
        let (input, mut before) = (self.exam.input(&cases), 0);
        for times in [1, 3, 8] {
            let run = (self.rerun)(&input, self.limit.min(Duration::from_secs(1)) * times)?;
            if self.has_too_many(&run) {
                return Ok(Some(cause(&run)));
            } else if run.end != End::TimedOut
                || run.memory.bytes < std::mem::replace(&mut before, run.memory.bytes) / 4 * 5
            {
                break;
            }
        }
        Ok(None)
    }
}
