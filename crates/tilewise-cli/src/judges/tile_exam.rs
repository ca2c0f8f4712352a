//! The judges of tiles with one blank, as exams.

use super::description::Judge;
use super::exam::{Exam, Facts, Tests};
use super::generator::Generator;
use super::grid::Case;
use super::oracle::Oracle;
use super::writer;
use crate::exit::Failure;

pub struct TileExam {
    pub judge: &'static Judge,
    pub oracle: Oracle,
}

impl TileExam {
    pub fn new(judge: &'static Judge) -> Self {
        TileExam { judge, oracle: Oracle::default() }
    }
}

impl Judge {
    pub fn facts(&self) -> Facts {
        let Judge { name, title, shape, seconds, mebibytes, .. } = *self;
        Facts { name, title, size: (shape.width, shape.height), seconds, mebibytes }
    }
}

impl Exam for TileExam {
    type Case = Case;

    fn facts(&self) -> Facts {
        self.judge.facts()
    }

    fn tests(&self, seed: u64) -> impl Tests<Case> {
        Generator::new(self.judge, &self.oracle, seed)
    }

    fn input(&self, cases: &[Case]) -> String {
        writer::input(self.judge, cases)
    }

    fn output(&self, cases: &[Case]) -> Result<String, Failure> {
        writer::output(self.judge, &self.oracle, cases)
    }
}
