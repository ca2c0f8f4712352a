//! What making tests and testing a program need of any judge.

use std::time::Duration;

use crate::exit::Failure;

/// A judge's name, and the strictest limits known.
#[derive(Clone, Copy)]
pub struct Facts {
    pub name: &'static str,
    pub title: &'static str,
    /// The columns and rows of its largest boards.
    pub size: (usize, usize),
    pub seconds: Option<u64>,
    pub mebibytes: Option<u64>,
}

impl Facts {
    pub fn time_limit(&self) -> Option<Duration> {
        self.seconds.map(Duration::from_secs)
    }

    pub fn memory_limit(&self) -> Option<u64> {
        self.mebibytes.map(|mebibytes| mebibytes << 20)
    }
}

/// The cases of one input file, and what they are for.
pub struct Test<C> {
    pub purpose: &'static str,
    pub cases: Vec<C>,
}

/// Inputs that keep the judge's promises. A seed always gives the same ones.
pub trait Tests<C> {
    /// The next of those that catch most programs, easy ones first.
    fn trap(&mut self) -> Result<Option<Test<C>>, Failure>;
    /// Of a few cases, if the judge allows that.
    fn random(&mut self) -> Result<Test<C>, Failure>;
    /// A long input, if the judge's may hold many cases.
    fn long(&mut self) -> Result<Option<Test<C>>, Failure>;
}

pub trait Exam {
    type Case: Clone + PartialEq;

    fn facts(&self) -> Facts;
    fn tests(&self, seed: u64) -> impl Tests<Self::Case>;
    fn input(&self, cases: &[Self::Case]) -> String;
    fn output(&self, cases: &[Self::Case]) -> Result<String, Failure>;
}
