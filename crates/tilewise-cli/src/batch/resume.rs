//! Continues a batch from the answers in its output file. The file is all the state there is.

use std::collections::HashMap;
use std::fs::File;
use std::io::{BufRead, BufReader};

use serde_json::Value;
use tilewise::{Demand, Metric, Notation, SolveRecord, printable};

use super::Format;
use super::format::csv_cell;
use crate::exit::Exit;
use crate::inputs::{Job, Jobs};

/// The options that earlier answers of `solve` must share with this run.
pub struct Resume {
    pub metric: Metric,
    pub notation: Notation,
    pub demand: Demand,
}

/// An answer's fields, written as CSV cells whichever format they came from.
type Cells = HashMap<String, String>;

impl Resume {
    /// Takes from `jobs` those that `file` answers. Returns the bytes of the file to keep, which end before
    /// any line that was cut off, and the answers' number and exit status.
    pub(super) fn skip_answered(
        &self,
        file: &File,
        format: Format,
        jobs: &mut Jobs,
    ) -> Result<(u64, (u64, Exit)), String> {
        let refusal = |number: usize, cause: &str| {
            format!("line {number} {cause}, so this run cannot be resumed from it")
        };
        let (mut file, mut line) = (BufReader::new(file), Vec::new());
        let (mut kept, mut count, mut exit) = (0, 0, Exit::Done);
        let header = format.header();
        for number in 1.. {
            line.clear();
            file.read_until(b'\n', &mut line).map_err(|error| error.to_string())?;
            let is_header = number == 1 && !header.is_empty();
            let opening: &[u8] = if is_header {
                header.as_bytes()
            } else if header.is_empty() {
                b"{\"id\":"
            } else {
                b""
            };
            if line.iter().zip(opening).any(|(found, expected)| found != expected) && line[0] != 0 {
                return Err(refusal(number, "is not in this run's format"));
            }
            if !line.ends_with(b"\n") {
                break;
            }
            kept += line.len() as u64;
            if !is_header {
                let cells = cells(&line, format).ok_or_else(|| refusal(number, "is not an answer"))?;
                let job = jobs.next().ok_or_else(|| refusal(number, "is past the end of the input"))?;
                exit = exit.max(self.earned(&cells, &job).map_err(|cause| refusal(number, &cause))?);
                count += 1;
            }
        }
        Ok((kept, (count, exit)))
    }

    /// The exit status that an earlier answer earned, if it is the answer to `job`.
    fn earned(&self, cells: &Cells, job: &Job) -> Result<Exit, String> {
        let cell = |name: &str| cells.get(name).map_or("", String::as_str);
        let mut expected = vec![
            ("version", SolveRecord::VERSION.to_string()),
            ("id", job.id.clone()),
            ("metric", self.metric.name().into()),
            ("notation", self.notation.name().into()),
        ];
        match &job.puzzle {
            Ok(puzzle) => {
                expected.extend([("start", puzzle.start().to_string()), ("goal", puzzle.goal().to_string())])
            }
            Err(_) => expected.push(("status", "invalid".into())),
        }
        if let Some((name, _)) =
            expected.into_iter().find(|(name, value)| cell(name) != csv_cell(&value.as_str().into()))
        {
            return Err(format!("has another `{name}` than puzzle {} of the input", printable(&job.id)));
        }
        Ok(match (cell("status"), self.demand) {
            ("invalid", _) => Exit::BadInput,
            ("unsolvable", _) => Exit::No,
            ("optimal", Demand::All) if cell("complete") != "true" => Exit::Limited,
            ("optimal", _) | ("solved", Demand::Best) => Exit::Done,
            _ => Exit::Limited,
        })
    }
}

fn cells(line: &[u8], format: Format) -> Option<Cells> {
    if let Format::Csv(columns) = format {
        let row = csv::ReaderBuilder::new().has_headers(false).from_reader(line).records().next()?.ok()?;
        let cells = columns.iter().zip(&row).map(|(&name, cell)| (name.into(), cell.into()));
        return (row.len() == columns.len()).then(|| cells.collect());
    }
    let fields: HashMap<String, Value> = serde_json::from_slice(line).ok()?;
    Some(fields.into_iter().map(|(name, value)| (name, csv_cell(&value))).collect())
}
