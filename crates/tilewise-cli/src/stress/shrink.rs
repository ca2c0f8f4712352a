//! Looks for a simpler input that fails in the same way.

use std::time::{Duration, Instant};

use tilewise::Move;

use super::{Failed, Tester, Verdict};
use crate::exit::Failure;
use crate::judges::description::Goal;
use crate::judges::generator::flipped;
use crate::judges::grid::{Case, Grid};

/// No new attempt begins after this long.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn shrink(tester: &Tester, mut failed: Failed) -> Result<Failed, Failure> {
    let started = Instant::now();
    'smaller: loop {
        for cases in simpler_inputs(tester, &failed.cases)? {
            if started.elapsed() > PATIENCE {
                break;
            }
            match tester.trial(&cases)? {
                Verdict::Failed(smaller) if smaller.fault == failed.fault => {
                    failed = *smaller;
                    continue 'smaller;
                }
                Verdict::Interrupted => break,
                _ => {}
            }
        }
        return Ok(failed);
    }
}

/// The boldest cuts come first.
fn simpler_inputs(tester: &Tester, cases: &[Case]) -> Result<Vec<Vec<Case>>, Failure> {
    let mut inputs = Vec::new();
    let mut cut = cases.len() / 2;
    while cut > 0 {
        let without = |first: usize| [&cases[..first], &cases[cases.len().min(first + cut)..]].concat();
        inputs.extend((0..cases.len()).step_by(cut).map(without));
        cut /= 2;
    }
    for (at, case) in cases.iter().enumerate().take(4) {
        inputs.extend(
            simpler_cases(tester, case)?
                .iter()
                .map(|&case| [&cases[..at], &[case], &cases[at + 1..]].concat()),
        );
    }
    Ok(inputs)
}

/// Cases that need fewer moves; or, for an unsolvable one, the plainest such.
fn simpler_cases(tester: &Tester, case: &Case) -> Result<Vec<Case>, Failure> {
    let Tester { judge, oracle, .. } = tester;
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
        } else if judge.case(start).goal == case.goal || oracle.distance(&judge.case(start))? < Some(moves) {
            simpler.push(judge.case(start));
        }
    }
    Ok(simpler)
}
