//! Continues a batch from the answers in its output file. The file is all the state there is.

use std::fs::File;
use std::io::{BufRead, BufReader};

use tilewise::api::Request;
use tilewise::{Demand, SolveRecord, printable};

use super::Format;
use super::revision::Redo;
use super::saved::{STATUSES, Saved};
use crate::exit::Exit;
use crate::inputs::{Job, Jobs};

/// What this run asks for, which decides whether earlier answers of `solve` stand.
pub struct Resume(pub Request);

/// What the file holds.
#[derive(Default)]
pub(super) struct Earlier {
    /// The bytes before any line that was cut off.
    pub bytes: u64,
    pub lines: usize,
    /// The number of answers that stand, and their exit status.
    pub count: u64,
    pub exit: Exit,
    /// The puzzles whose answers fall short of what this run demands.
    pub redo: Redo,
    /// The puzzle whose line was cut off.
    pub torn: Option<Job>,
}

impl Resume {
    /// Whether solutions that are not proved shortest get more time.
    fn improves(&self) -> bool {
        self.0.total_time.is_some()
    }

    /// Takes from `jobs` those that `file` has a line for. Fails unless this run could have written all of it.
    pub(super) fn read(&self, file: &File, format: Format, jobs: &mut Jobs) -> Result<Earlier, String> {
        const FOREIGN: &str = "is not in this run's format";
        let refusal = |number: usize, cause: &str| {
            format!("line {number} {cause}, so this run cannot be resumed from it")
        };
        let (mut file, mut line, mut earlier) = (BufReader::new(file), Vec::new(), Earlier::default());
        let header = format.header();
        let opening = if header.is_empty() { "{\"id\":" } else { &header };
        if !agree(file.fill_buf().map_err(|error| error.to_string())?, opening.as_bytes()) {
            return Err(refusal(1, FOREIGN));
        }
        for number in 1.. {
            line.clear();
            file.read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
            let is_header = number == 1 && !header.is_empty();
            if !line.ends_with(b"\n") {
                // After a power cut, a file may end in zeros.
                let torn = &line[..line.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1)];
                if !is_header && !torn.is_empty() {
                    let job = jobs.next().filter(|job| self.may_open(torn, job, format));
                    earlier.torn = Some(job.ok_or_else(|| refusal(number, "is not the start of an answer"))?);
                }
                break;
            }
            (earlier.bytes, earlier.lines) = (earlier.bytes + line.len() as u64, number);
            if is_header {
                continue;
            }
            let saved = Saved::read(&line, format).ok_or_else(|| refusal(number, "is not an answer"))?;
            let job = jobs.next().ok_or_else(|| refusal(number, "is past the end of the input"))?;
            if let Some(name) = self.mismatch(&saved, &job) {
                let cause = format!("has another `{name}` than puzzle {} of the input", printable(&job.id));
                return Err(refusal(number, &cause));
            }
            match (self.standing(&saved), &job.puzzle) {
                (None, Ok(puzzle)) => {
                    let bound = saved.cell("lower_bound").parse().ok().filter(|_| self.improves());
                    let known = bound.map(|bound| (saved.cell("moves"), self.0.style.notation.name(), bound));
                    earlier.redo.add(number, &job.id, puzzle, known).map_err(|error| error.to_string())?
                }
                (exit, _) => {
                    earlier.exit = earlier.exit.max(exit.unwrap_or(Exit::BadInput));
                    earlier.count += 1;
                }
            }
        }
        Ok(earlier)
    }

    /// Whether `torn` could be the start of the answer to `job`.
    fn may_open(&self, torn: &[u8], job: &Job, format: Format) -> bool {
        if let Some(whole) = Saved::read(torn, format).filter(|_| format == Format::Json) {
            return self.mismatch(&whole, job).is_none();
        }
        // Releases differ in which cells they quote.
        let bare = |text: &[u8]| Vec::from_iter(text.iter().copied().filter(|&byte| byte != b'"'));
        let mut record = SolveRecord::refused(&job.id, "", None, &self.0);
        STATUSES.into_iter().any(|status| {
            record.status = status;
            let line = format.line(&record, String::new);
            let end = line.rfind(status).unwrap_or(0) + status.len();
            let next = if format == Format::Json { ",width:" } else { "," };
            agree(&bare(torn), &bare([&line[..end], next].concat().as_bytes()))
        })
    }

    /// A field which shows that `saved` is not an answer to `job`.
    fn mismatch(&self, saved: &Saved, job: &Job) -> Option<&'static str> {
        let rules = self.0.rules(job.puzzle.as_ref().ok());
        let mut expected = vec![
            ("version", SolveRecord::VERSION.to_string()),
            ("id", job.id.clone()),
            ("metric", self.0.search.metric_name(rules).into()),
            ("notation", self.0.style.name(rules).into()),
        ];
        expected.extend(
            rules.filter(|_| !saved.cell("rules").is_empty()).map(|rules| ("rules", rules.name().into())),
        );
        match &job.puzzle {
            // The input has been put right since.
            Ok(_) if saved.cell("status") == "invalid" && saved.cell("start").is_empty() => {}
            Ok(puzzle) => {
                expected.extend([("start", puzzle.start().to_string()), ("goal", puzzle.goal().to_string())])
            }
            Err(_) => expected.push(("status", "invalid".into())),
        }
        expected.into_iter().find(|(name, text)| !saved.holds(name, text)).map(|(name, _)| name)
    }

    /// The exit status that `saved` earns, unless another search might do better.
    fn standing(&self, saved: &Saved) -> Option<Exit> {
        match (saved.cell("status"), self.0.search.demand) {
            ("unsolvable", _) => Some(Exit::No),
            ("optimal", Demand::All) if saved.cell("complete") != "true" => {
                (saved.solutions() >= self.0.search.max_solutions).then_some(Exit::Limited)
            }
            ("optimal", _) => Some(Exit::Done),
            ("solved", Demand::Best) if !self.improves() => Some(Exit::Done),
            _ => None,
        }
    }
}

/// Whether one starts with the other.
fn agree(first: &[u8], second: &[u8]) -> bool {
    first.starts_with(second) || second.starts_with(first)
}
