//! The puzzles that were set, and who was dealt which.

use std::collections::HashMap;
use std::path::Path;

use tilewise::{Puzzle, ReadOptions};

use super::files::{failure, read_text};
use super::sheet::{STUDENT, Sheet, cell, spaced};
use crate::exit::Failure;
use crate::inputs::{Inputs, Invalid};

pub struct Problem {
    pub id: String,
    pub puzzle: Puzzle,
    pub student: Option<String>,
}

pub struct Assignment {
    pub reading: ReadOptions,
    /// Those of the file, and then those that came with the answers.
    pub problems: Vec<Problem>,
    pub set: usize,
    by_text: HashMap<(String, String), usize>,
}

/// The words that may stand before an id.
pub const HEADINGS: [&str; 11] =
    ["puzzle", "question", "problem", "exercise", "answer", "board", "task", "第", "题", "q", "p"];

pub fn is_same_student(one: &str, other: &str) -> bool {
    spaced(one) == spaced(other)
}

impl Assignment {
    pub fn read(path: Option<&Path>, reading: ReadOptions) -> Result<Self, Failure> {
        let mut problems = Vec::<Problem>::new();
        if let Some(path) = path {
            for job in Inputs::new(&[path.into()], None, reading.clone())?.jobs() {
                if problems.iter().any(|problem| problem.id == job.id) {
                    return Err(failure(path, format!("two puzzles have the id {}", job.id)));
                }
                problems.push(Problem {
                    id: job.id,
                    puzzle: job.puzzle.map_err(|invalid| Failure::new(invalid.report))?,
                    student: None,
                });
            }
            let students = |sheet: &Sheet| sheet.column(&STUDENT[..6], &[]);
            let text =
                if path.is_file() { read_text(path, reading.encoding.as_deref())? } else { String::new() };
            if let Some(sheet) =
                Sheet::find(&text, |sheet| sheet.names.len() > 1 && students(sheet).is_some())
                    .filter(|sheet| sheet.rows.len() == problems.len())
            {
                for (problem, (_, cells)) in problems.iter_mut().zip(&sheet.rows) {
                    problem.student =
                        Some(cell(cells, students(&sheet)).to_owned()).filter(|student| !student.is_empty());
                }
            }
        }
        Ok(Assignment { reading, set: problems.len(), problems, by_text: HashMap::new() })
    }

    /// By its id, as in `2`, `2.0`, `Q2` or `Puzzle 2`. A lone puzzle that has only its file's name is also `1`.
    pub fn named(&self, text: &str) -> Option<usize> {
        let bare = |text: &str| {
            let text = spaced(text.strip_suffix(".0").unwrap_or(text));
            let number = HEADINGS.iter().find_map(|word| {
                text.trim().strip_prefix(word)?.trim_end_matches('题').trim().parse::<u64>().ok()
            });
            number.or(text.trim().parse().ok()).map_or(text, |number| number.to_string())
        };
        let (set, wanted) = (&self.problems[..self.set], bare(text));
        let is_lone = self.set == 1 && wanted == "1" && set[0].id.contains('.');
        let without_heading = || {
            HEADINGS[..7]
                .iter()
                .find_map(|word| wanted.trim_start().strip_prefix(word).filter(|rest| rest.starts_with(' ')))
        };
        (set.iter().position(|problem| problem.id == text))
            .or_else(|| set.iter().position(|problem| bare(&problem.id) == wanted))
            .or_else(|| set.iter().position(|problem| Some(&*spaced(&problem.id)) == without_heading()))
            .or(is_lone.then_some(0))
    }

    /// The puzzles that `student` may be answering.
    pub fn open_to(&self, student: &str) -> Vec<usize> {
        (0..self.set)
            .filter(|&index| {
                self.problems[index].student.as_ref().is_none_or(|own| is_same_student(own, student))
            })
            .collect()
    }

    /// A puzzle that is written out beside its answer. Its id is that of its like among those set, or else its number.
    pub fn written(&mut self, board: &str, goal: &str) -> Result<usize, String> {
        let key = (board.to_owned(), goal.to_owned());
        if let Some(&index) = self.by_text.get(&key) {
            return Ok(index);
        }
        let puzzle = self.reading.puzzle(board, Some(goal).filter(|goal| !goal.is_empty()));
        let puzzle = puzzle.map_err(|error| Invalid::new(Some("the board"), &error).reason)?;
        let is_like = |known: &Problem| {
            known.puzzle.start() == puzzle.start()
                && (goal.is_empty() || known.puzzle.goal() == puzzle.goal())
        };
        let index = self.problems[..self.set].iter().position(is_like).unwrap_or_else(|| {
            self.problems.push(Problem { id: (self.problems.len() + 1).to_string(), puzzle, student: None });
            self.problems.len() - 1
        });
        self.by_text.insert(key, index);
        Ok(index)
    }
}
