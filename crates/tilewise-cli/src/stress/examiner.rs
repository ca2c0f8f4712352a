//! What testing a program needs of a judge, beyond its tests.

use std::time::Duration;

use tilewise::Move;

use super::causes::{Inquiry, Rerun};
use super::checker::{self, Mistake};
use super::process::Run;
use super::show::excerpt;
use crate::exit::Failure;
use crate::judges::blocks::{self, BlockJudge};
use crate::judges::description::Goal;
use crate::judges::exam::Exam;
use crate::judges::generator::flipped;
use crate::judges::grid::{Case, Grid};
use crate::judges::tile_exam::TileExam;

pub trait Examiner: Exam {
    /// The first mistake in `output`.
    fn check(&self, cases: &[Self::Case], output: &str) -> Result<Option<Mistake>, Failure>;
    /// Cases like this one in which a fault is easier to see.
    fn simpler(&self, case: &Self::Case) -> Result<Vec<Self::Case>, Failure>;

    /// What further runs, of up to `limit` each, show of why `run` failed.
    fn inquire(
        &self,
        _case: &Self::Case,
        _run: &Run,
        _rerun: Rerun<'_>,
        _limit: Duration,
    ) -> Result<Option<String>, Failure> {
        Ok(None)
    }
}

impl Examiner for TileExam {
    fn check(&self, cases: &[Case], output: &str) -> Result<Option<Mistake>, Failure> {
        checker::check(self.judge, &self.oracle, cases, output)
    }

    fn inquire(
        &self,
        case: &Case,
        run: &Run,
        rerun: Rerun<'_>,
        limit: Duration,
    ) -> Result<Option<String>, Failure> {
        Inquiry { exam: self, rerun, limit }.cause(case, run)
    }

    /// Cases that need fewer moves; or, for an unsolvable one, the plainest such.
    fn simpler(&self, case: &Case) -> Result<Vec<Case>, Failure> {
        let TileExam { judge, oracle } = self;
        let Some(path) = oracle.path(case, Move::ALL)? else {
            let plainest = judge.case(flipped(judge.case(judge.ordered()).goal));
            return Ok(Vec::from_iter((plainest != *case).then_some(plainest)));
        };
        let mut boards: Vec<Grid> = vec![case.start];
        for step in path {
            boards.extend(boards[boards.len() - 1].after(step));
        }
        let (moves, mut simpler) = (boards.len() - 1, Vec::new());
        for kept in 0..moves {
            let start = boards[moves - kept];
            if judge.goal == Goal::Given {
                simpler.extend([Case { start, ..*case }, Case { goal: boards[kept], ..*case }]);
            } else if judge.case(start).goal == case.goal
                || oracle.distance(&judge.case(start))? < Some(moves)
            {
                simpler.push(judge.case(start));
            }
        }
        Ok(simpler)
    }
}

impl Examiner for BlockJudge {
    fn check(&self, cases: &[blocks::Case], output: &str) -> Result<Option<Mistake>, Failure> {
        let (expected, mut lines) =
            (self.output(cases)?, output.lines().map(str::trim).filter(|line| !line.is_empty()));
        for (number, wanted) in (1..).zip(expected.lines()) {
            let place = if expected.lines().nth(1).is_some() {
                format!("for answer {number}, ")
            } else {
                String::new()
            };
            let (what, cause) = match lines.next() {
                Some(found) if found == wanted => continue,
                Some(found) => {
                    let cause = wanted
                        .parse()
                        .ok()
                        .zip(found.parse().ok())
                        .and_then(|(wanted, found)| (self.cause)(wanted, found));
                    (format!("{place}it prints {} in place of {}", excerpt(found), excerpt(wanted)), cause)
                }
                None => (format!("{place}it prints no answer"), None),
            };
            return Ok(Some(Mistake { what, cause }));
        }
        Ok(lines.next().map(|line| Mistake {
            what: format!("it prints more after the answer: {}", excerpt(line)),
            cause: None,
        }))
    }

    fn simpler(&self, case: &blocks::Case) -> Result<Vec<blocks::Case>, Failure> {
        Ok(self.smaller(case))
    }
}
