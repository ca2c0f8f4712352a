//! Where answers go, and in which format.

use std::collections::VecDeque;
use std::fmt::Display;
use std::fs::File;
use std::io::{self, IsTerminal, Seek, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::{Options, Problem, printable};

use super::resume::{Earlier, Resume};
use super::revision::Revision;
use super::run::{Run, runs};
use super::{Format, Stream};
use crate::exit::{Exit, Failure};
use crate::inputs::{Inputs, Job, Jobs};
use crate::overwriting::{self, Place, Role};
use crate::progress::above_bar;

/// The options that choose a format.
#[derive(Args, Clone, Copy)]
#[command(next_help_heading = "Output")]
pub struct OutputArguments {
    /// Print a JSON object a line, one for each puzzle
    #[arg(long)]
    pub json: bool,
    /// Print a table that opens safely in a spreadsheet
    #[arg(long, conflicts_with = "json")]
    pub csv: bool,
    /// As --csv, after the byte order mark that Excel needs to read text beyond ASCII
    #[arg(long, conflicts_with = "json")]
    pub excel: bool,
}

impl OutputArguments {
    /// The format asked for. A file gets CSV if its name says so, and else JSON Lines.
    pub fn format(self, columns: &'static [&'static str], file: Option<&Path>) -> Format {
        let is_csv_file =
            file.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        match (self.json, self.csv || self.excel || is_csv_file) {
            (false, true) => Format::Csv { columns, has_mark: self.excel },
            (false, false) if file.is_none() => Format::Text,
            _ => Format::Json,
        }
    }
}

pub struct Output {
    format: Format,
    path: Option<PathBuf>,
    file: Option<File>,
    resume: Option<Resume>,
    revision: Option<Revision>,
    /// The lines of the file that this run has answered, and how many it had before.
    own_lines: VecDeque<usize>,
    lines: usize,
    is_terminal: bool,
}

impl Output {
    /// Standard output, or else the file at `path`, which is not touched before the batch begins.
    pub fn new(format: Format, path: Option<PathBuf>) -> Self {
        let path = path.filter(|path| path.as_os_str() != "-");
        let is_terminal = io::stdout().is_terminal();
        Output {
            format,
            path,
            file: None,
            resume: None,
            revision: None,
            own_lines: VecDeque::new(),
            lines: 0,
            is_terminal,
        }
    }

    /// Keeps the answers that the file already holds.
    pub fn resuming(self, resume: Resume) -> Self {
        Output { resume: Some(resume), ..self }
    }

    pub fn role(&self) -> Role<'_> {
        ("the output", self.path.as_deref().map_or(Place::Stdout, Place::Path))
    }

    pub(super) fn is_text(&self) -> bool {
        matches!(self.format, Format::Text)
    }

    pub(super) fn is_file(&self) -> bool {
        self.path.is_some()
    }

    /// Whether it is a file that can be read back, as a pipe or a device cannot.
    pub(super) fn can_be_revised(&self) -> bool {
        self.path.as_deref().is_some_and(Path::is_file)
    }

    /// Opens the output. Returns the jobs to do, and the number and exit status of the answers that it keeps.
    pub(super) fn begin(
        &mut self,
        inputs: &Inputs,
        search: &Options,
    ) -> Result<(Stream, u64, Exit), Failure> {
        overwriting::refuse(&[self.role()], overwriting::sources(inputs))?;
        let mut jobs = inputs.clone().jobs();
        let (mut first, mut earlier) = (Vec::new(), Earlier::default());
        let mut again: Stream = Box::new(std::iter::empty());
        if let Some(path) = &self.path {
            let io_failure = |error: io::Error| failure(path, error);
            let mut options = File::options();
            options
                .read(self.resume.is_some() || path.is_file() || !path.exists())
                .write(true)
                .create(true)
                .truncate(false);
            let mut file = tilewise::api::open_alone(&mut options, path).map_err(io_failure)?;
            if path.is_file() && file.metadata().map_err(io_failure)?.len() > 0 {
                match &self.resume {
                    Some(resume) => {
                        earlier = resume
                            .read(&file, self.format, &mut jobs)
                            .map_err(|cause| failure(path, cause))?
                    }
                    None => first = up_to_a_board(inputs, &mut jobs).map_err(|cause| failure(path, cause))?,
                }
                file.set_len(earlier.bytes)
                    .and_then(|()| file.seek(io::SeekFrom::End(0)))
                    .map_err(io_failure)?;
            }
            (self.own_lines, self.lines) = (earlier.redo.lines.clone(), earlier.lines);
            if let Some((puzzles, revision)) = earlier.redo.start(self.format).map_err(io_failure)? {
                (again, self.revision) = (puzzles, Some(revision));
            }
            self.file = Some(file);
        }
        if earlier.bytes == 0 {
            self.lines = self.format.header().lines().count();
            self.write(&self.format.header())?;
        }
        let first = earlier.torn.into_iter().chain(first).map(Run::One);
        Ok((Box::new(again.chain(first).chain(runs(jobs, search))), earlier.count, earlier.exit))
    }

    /// Writes the answers to all the jobs. In a file they replace those of the last call, where they are better.
    pub(super) fn write_again(&mut self, text: &str) -> Result<(), Failure> {
        self.write(text)?;
        let added = text.lines().count().saturating_sub(self.own_lines.len());
        self.own_lines.extend(self.lines + 1..=self.lines + added);
        self.revision = Some(Revision::new(self.format, self.own_lines.clone()));
        Ok(())
    }

    /// Writes at once, so that a waiting program gets its answer and a killed run loses none.
    pub(super) fn write(&mut self, text: &str) -> Result<(), Failure> {
        let print = || io::stdout().write_all(text.as_bytes());
        match (&mut self.file, &self.path) {
            (Some(file), Some(path)) => {
                let rest =
                    self.revision.as_mut().map_or(Ok(text), |revision| revision.take(text, file, path));
                rest.and_then(|rest| file.write_all(rest.as_bytes())).map_err(|error| failure(path, error))
            }
            _ if text.is_empty() => Ok(()),
            _ if self.is_terminal => Ok(above_bar(print)?),
            _ => Ok(print()?),
        }
    }
}

fn failure(path: &Path, cause: impl Display) -> Failure {
    Failure::new(printable(&format!("{}: {cause}", path.display())))
}

/// The jobs up to the first that has the text of a board, right or wrong. Without one, no file is replaced.
fn up_to_a_board(inputs: &Inputs, jobs: &mut Jobs) -> Result<Vec<Job>, String> {
    let is_unreadable =
        |path: &&Path| !path.exists() || path.is_dir() || path.is_file() && File::open(path).is_err();
    // Each of these gives one invalid job.
    let mut unreadable = inputs.files().filter(is_unreadable);
    let (empty, mut taken, mut cause) = (Problem::Empty.to_string(), Vec::new(), String::new());
    for job in jobs {
        let fault = job.puzzle.as_ref().err().map(|invalid| invalid.reason.clone());
        taken.push(job);
        match fault.filter(|reason| reason.contains(&empty) || unreadable.next().is_some()) {
            Some(reason) => cause = reason,
            None => return Ok(taken),
        }
    }
    Err(format!("left as it is, since the input has no puzzle ({cause})"))
}
