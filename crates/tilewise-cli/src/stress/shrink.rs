//! Looks for a simpler input that fails in the same way.

use std::time::{Duration, Instant};

use super::{Examiner, Failed, Tester, Verdict};
use crate::exit::Failure;

/// No new attempt begins after this long.
const PATIENCE: Duration = Duration::from_secs(3);

pub fn shrink<E: Examiner>(
    tester: &Tester<'_, E>,
    mut failed: Failed<E::Case>,
) -> Result<Failed<E::Case>, Failure> {
    let started = Instant::now();
    'smaller: loop {
        for cases in simpler_inputs(tester.exam, &failed.cases)? {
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
fn simpler_inputs<E: Examiner>(exam: &E, cases: &[E::Case]) -> Result<Vec<Vec<E::Case>>, Failure> {
    let mut inputs = Vec::new();
    let mut cut = cases.len() / 2;
    while cut > 0 {
        let without = |first: usize| [&cases[..first], &cases[cases.len().min(first + cut)..]].concat();
        inputs.extend((0..cases.len()).step_by(cut).map(without));
        cut /= 2;
    }
    for (at, case) in cases.iter().enumerate().take(4) {
        inputs.extend(
            exam.simpler(case)?.into_iter().map(|case| [&cases[..at], &[case], &cases[at + 1..]].concat()),
        );
    }
    Ok(inputs)
}
