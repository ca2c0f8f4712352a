//! Tests someone's program against a judge's rules.

mod causes;
mod checker;
mod examiner;
pub mod process;
mod report;
mod show;
mod shrink;
pub mod source;

use std::time::{Duration, Instant};

pub use examiner::Examiner;
use process::{End, MOST_OUTPUT, Memory, Program, Run};
pub use report::Report;

use crate::exit::Failure;
use crate::judges::exam::{Test, Tests};

const LARGE_STACK: u64 = 256 << 20;

/// How other languages' runtimes announce that the stack ran out.
const OVERFLOW_WORDS: [&str; 7] = [
    "stack overflow",
    "stack-overflow",
    "stackoverflow",
    "overflowed its stack",
    "recursionerror",
    "call stack size exceeded",
    "stack level too deep",
];

pub struct Tester<'a, E> {
    pub exam: &'a E,
    pub program: Program,
    pub time_limit: Duration,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Fault {
    WrongAnswer,
    Crash,
    TimeOut,
    Flood,
    Memory,
}

struct Failed<C> {
    cases: Vec<C>,
    run: Run,
    fault: Fault,
    what: String,
    cause: Option<String>,
}

enum Verdict<C> {
    Passed(Duration, Memory),
    Failed(Box<Failed<C>>),
    Interrupted,
}

impl<E: Examiner> Tester<'_, E> {
    /// Runs the program on `count` inputs, or until it fails, and calls `tick` after each. Once `patience` has
    /// run out, only the traps are finished.
    pub fn test(
        &self,
        count: u64,
        patience: Duration,
        seed: u64,
        tick: impl Fn(),
    ) -> Result<Report<'_, E>, Failure> {
        let mut generator = self.exam.tests(seed);
        let mut report = Report::new(self, seed);
        let started = Instant::now();
        for _ in 0..count {
            let Test { purpose, cases } = match generator.trap()? {
                Some(trap) => trap,
                None if started.elapsed() < patience => generator.random()?,
                None => break,
            };
            match self.trial(&cases)? {
                Verdict::Passed(time, memory) => report.pass(cases, time, memory),
                Verdict::Interrupted => break,
                Verdict::Failed(failed) => {
                    let mut failed = shrink::shrink(self, *failed)?;
                    failed.cause = self.likely_cause(&failed)?;
                    report.fail(purpose, failed.cases != cases, failed)?;
                    break;
                }
            }
            tick();
        }
        Ok(report)
    }

    fn trial(&self, cases: &[E::Case]) -> Result<Verdict<E::Case>, Failure> {
        let run = self.run_fairly(&self.exam.input(cases))?;
        let memory_limit =
            self.exam.facts().memory_limit().filter(|&limit| run.memory.is_exact && run.memory.bytes > limit);
        let (fault, what, cause) = match run.end {
            End::Interrupted => return Ok(Verdict::Interrupted),
            End::TimedOut => {
                (Fault::TimeOut, format!("it still ran after {}", show::time(self.time_limit)), None)
            }
            End::Flooded => (Fault::Flood, format!("it wrote more than {}", show::memory(MOST_OUTPUT)), None),
            End::Exited(status) if !status.success() => (Fault::Crash, process::describe_end(status), None),
            End::Exited(_) => match (self.exam.check(cases, &run.stdout)?, memory_limit) {
                (Some(mistake), _) => (Fault::WrongAnswer, mistake.what, mistake.cause.map(String::from)),
                (None, Some(limit)) => {
                    let (used, limit) = (show::memory(run.memory.bytes), show::memory(limit));
                    (Fault::Memory, format!("it used {used}, and the judge allows {limit}"), None)
                }
                (None, None) => return Ok(Verdict::Passed(run.time, run.memory)),
            },
        };
        Ok(Verdict::Failed(Box::new(Failed { cases: cases.to_vec(), run, fault, what, cause })))
    }

    /// A program that was at work but had to share the processor gets a second run, timed by its own share.
    fn run_fairly(&self, input: &str) -> Result<Run, Failure> {
        let limit = self.time_limit;
        let run = self.program.run(input, limit)?;
        if run.end != End::TimedOut || !(limit / 20..limit / 20 * 19).contains(&run.cpu) {
            return Ok(run);
        }
        let again =
            self.program.run(input, limit.mul_f64((1.5 * limit.div_duration_f64(run.cpu)).min(6.0)))?;
        // One that sleeps for part of the time gets the same share of a longer run, and is no faster for it.
        let was_in_time =
            again.end != End::TimedOut && again.cpu <= limit && again.cpu > run.cpu.mul_f64(1.05);
        Ok(if was_in_time || again.time <= limit {
            Run { time: again.time.min(again.cpu), ..again }
        } else {
            run
        })
    }

    fn likely_cause(&self, failed: &Failed<E::Case>) -> Result<Option<String>, Failure> {
        if failed.fault == Fault::Crash
            && let Some(evidence) = self.overflow_evidence(failed)?
        {
            return Ok(Some(format!(
                "a stack overflow, from deep recursion or a huge local array: {evidence}"
            )));
        }
        if let [case] = &failed.cases[..]
            && let Some(cause) = self.exam.inquire(
                case,
                &failed.run,
                &|input, limit| self.program.run(input, limit),
                self.time_limit,
            )?
        {
            return Ok(Some(cause));
        } else if failed.cause.is_some() {
            return Ok(failed.cause.clone());
        }
        if !matches!(failed.fault, Fault::WrongAnswer | Fault::Crash) || failed.cases.len() != 2 {
            return Ok(None);
        }
        for case in &failed.cases {
            if !matches!(self.trial(std::slice::from_ref(case))?, Verdict::Passed(..)) {
                return Ok(None);
            }
        }
        Ok(Some("each case passes alone, so check what is reset, read and printed between cases".into()))
    }

    /// Tells a stack overflow from other crashes by what the program says, or by giving it a larger stack.
    fn overflow_evidence(&self, failed: &Failed<E::Case>) -> Result<Option<String>, Failure> {
        let said = format!("{} {}", failed.what, failed.run.stderr).to_lowercase();
        if OVERFLOW_WORDS.iter().any(|words| said.contains(words)) {
            return Ok(Some("its runtime says so".into()));
        }
        let crashed =
            |run: &Run| matches!(run.end, End::Exited(status) if process::may_be_stack_overflow(status));
        if !crashed(&failed.run) {
            return Ok(None);
        }
        let input = self.exam.input(&failed.cases);
        let rerun = || self.program.run(&input, self.time_limit.saturating_mul(2));
        let Some(run) = process::with_stack(LARGE_STACK, rerun).transpose()? else { return Ok(None) };
        let has_grown = run.memory.bytes > failed.run.memory.bytes + LARGE_STACK / 8;
        Ok(match run.end {
            End::Exited(status) if status.success() => {
                let mistake = self.exam.check(&failed.cases, &run.stdout)?;
                let then = mistake.map_or("and its answer is right".into(), |mistake| {
                    let cause = mistake.cause.map(|cause| format!(". That suggests {cause}"));
                    format!("but {}{}", mistake.what, cause.unwrap_or_default())
                });
                Some(format!("with a larger stack it does not crash, {then}"))
            }
            _ if has_grown && crashed(&run) => Some("it fills a far larger stack too".into()),
            End::TimedOut => Some("with a larger stack it runs on without crashing".into()),
            _ => None,
        })
    }
}
