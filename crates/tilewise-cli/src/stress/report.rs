//! What a test found, for people and as JSON.

use std::path::Path;
use std::time::Duration;

use serde_json::{Value, json};
use tilewise::printable;

use super::process::Memory;
use super::{Examiner, Failed, Fault, Tester, show};
use crate::exit::Failure;

pub struct Report<'a, E: Examiner> {
    tester: &'a Tester<'a, E>,
    seed: u64,
    passed: u64,
    slowest: Option<(Duration, Vec<E::Case>)>,
    memory: Memory,
    finding: Option<Finding<E::Case>>,
}

struct Finding<C> {
    failed: Failed<C>,
    purpose: &'static str,
    was_shrunk: bool,
    input: String,
    expected: String,
}

impl Fault {
    fn name(self) -> &'static str {
        match self {
            Fault::WrongAnswer => "wrong answer",
            Fault::Crash => "crash",
            Fault::TimeOut => "time limit exceeded",
            Fault::Flood => "output limit exceeded",
            Fault::Memory => "memory limit exceeded",
        }
    }
}

impl<'a, E: Examiner> Report<'a, E> {
    pub(super) fn new(tester: &'a Tester<'a, E>, seed: u64) -> Self {
        Report { tester, seed, passed: 0, slowest: None, memory: Memory::default(), finding: None }
    }

    pub(super) fn pass(&mut self, cases: Vec<E::Case>, time: Duration, memory: Memory) {
        self.passed += 1;
        self.memory = std::cmp::max_by_key(self.memory, memory, |memory| memory.bytes);
        if self.slowest.as_ref().is_none_or(|(slowest, _)| time > *slowest) {
            self.slowest = Some((time, cases));
        }
    }

    pub(super) fn fail(
        &mut self,
        purpose: &'static str,
        was_shrunk: bool,
        failed: Failed<E::Case>,
    ) -> Result<(), Failure> {
        let (input, expected) =
            (self.tester.exam.input(&failed.cases), self.tester.exam.output(&failed.cases)?);
        self.finding = Some(Finding { failed, purpose, was_shrunk, input, expected });
        Ok(())
    }

    pub fn failing_input(&self) -> Option<&str> {
        self.finding.as_ref().map(|finding| finding.input.as_str())
    }

    pub fn text(&self, saved: Option<&Path>) -> String {
        let Some(Finding { failed, purpose, was_shrunk, input, expected }) = &self.finding else {
            return self.text_of_pass();
        };
        let shrunk = if *was_shrunk { ", then shrunk" } else { "" };
        let mut text = format!("FAILED on case {} ({purpose}{shrunk})\n", self.passed + 1);
        text += &format!("Verdict: {}: {}\n", failed.fault.name(), failed.what);
        text += &show::block("Input", input);
        text += &show::block("Expected", expected);
        text += &show::block("Actual", &failed.run.stdout);
        if !failed.run.stderr.is_empty() {
            text += &show::block("Its standard error", &failed.run.stderr);
        }
        text.extend(failed.cause.iter().map(|cause| format!("Likely cause: {cause}\n")));
        text.extend(
            saved.map(|path| format!("The input is saved in {}\n", printable(&path.to_string_lossy()))),
        );
        text
    }

    fn text_of_pass(&self) -> String {
        let judge = self.tester.exam.facts();
        let verdict =
            if self.tester.program.interruption().is_some() { "Interrupted after" } else { "Passed" };
        let plural = if self.passed == 1 { "" } else { "s" };
        let mut text =
            format!("{verdict} {} case{plural} of {} (seed {})\n", self.passed, judge.name, self.seed);
        let Some((time, cases)) = &self.slowest else { return text };
        let allowed =
            |limit: Option<String>| limit.map_or("is not known".into(), |limit| format!("is {limit}"));
        let ceiling = if self.memory.is_exact { "" } else { "at most " };
        let (used, limit) =
            (show::memory(self.memory.bytes), allowed(judge.memory_limit().map(show::memory)));
        text += &format!("Peak memory: {ceiling}{used}; the judge's limit {limit}\n");
        let (time, limit) = (show::time(*time), allowed(judge.time_limit().map(show::time)));
        text += &format!("Slowest case: {time}; the judge's limit {limit}\n");
        text + &show::block("Its input", &self.tester.exam.input(cases))
    }

    pub fn json(&self, saved: Option<&Path>) -> Value {
        let judge = self.tester.exam.facts();
        let unfailed = if self.tester.program.interruption().is_some() { "interrupted" } else { "passed" };
        let finding = self.finding.as_ref();
        json!({
            "judge": judge.name,
            "seed": self.seed,
            "verdict": finding.map_or(unfailed, |finding| finding.failed.fault.name()),
            "passed": self.passed,
            "slowest_seconds": self.slowest.as_ref().map(|(time, _)| time.as_secs_f64()),
            "slowest_input": self.slowest.as_ref().map(|(_, cases)| self.tester.exam.input(cases)),
            "peak_bytes": self.slowest.as_ref().map(|_| self.memory.bytes),
            "reason": finding.map(|finding| &finding.failed.what),
            "cause": finding.and_then(|finding| finding.failed.cause.as_ref()),
            "input": self.failing_input(),
            "expected": finding.map(|finding| &finding.expected),
            "actual": finding.map(|finding| String::from_iter(finding.failed.run.stdout.chars().take(1 << 16))),
            "saved": saved.map(Path::to_string_lossy),
        })
    }
}
