//! Where answers go, and in which format.

use std::fs::{File, OpenOptions, TryLockError};
use std::io::{self, IsTerminal, Write};
use std::path::{Path, PathBuf};

use clap::Args;

use super::Format;
use super::resume::Resume;
use crate::exit::{Exit, Failure};
use crate::inputs::{Inputs, Jobs};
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
}

impl OutputArguments {
    /// The format asked for. A file gets CSV if its name says so, and else JSON Lines.
    pub fn format(self, columns: &'static [&'static str], file: Option<&Path>) -> Format {
        let is_csv_file =
            file.and_then(Path::extension).is_some_and(|ending| ending.eq_ignore_ascii_case("csv"));
        match (self.json, self.csv || is_csv_file) {
            (false, true) => Format::Csv(columns),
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
    is_terminal: bool,
}

impl Output {
    /// Standard output, or else the file at `path`, which is not touched before the batch begins.
    pub fn new(format: Format, path: Option<PathBuf>) -> Self {
        let path = path.filter(|path| path.as_os_str() != "-");
        Output { format, path, file: None, resume: None, is_terminal: io::stdout().is_terminal() }
    }

    /// Keeps the answers that the file already holds.
    pub fn resuming(self, resume: Resume) -> Self {
        Output { resume: Some(resume), ..self }
    }

    pub(super) fn is_file(&self) -> bool {
        self.path.is_some()
    }

    /// Opens the output and passes over the jobs that it answers. Returns their number and exit status.
    pub(super) fn begin(&mut self, inputs: &Inputs, jobs: &mut Jobs) -> Result<(u64, Exit), Failure> {
        let (mut kept, mut earlier) = (0, (0, Exit::Done));
        if let Some(path) = &self.path {
            let failure =
                |cause: &dyn std::fmt::Display| Failure::new(format!("{}: {cause}", path.display()));
            if inputs.files().any(|input| is_same_file(input, path))
                || inputs.may_wait() && is_same_file(Path::new("/dev/stdin"), path)
            {
                return Err(failure(&"the output would replace an input"));
            }
            let mut open = OpenOptions::new();
            let mut file = open
                .read(self.resume.is_some())
                .write(true)
                .create(true)
                .open(path)
                .map_err(|error| failure(&error))?;
            if path.is_file() {
                if let Err(TryLockError::WouldBlock) = file.try_lock() {
                    return Err(failure(&"another run is writing to this file"));
                }
                if let Some(resume) = &self.resume {
                    (kept, earlier) =
                        resume.skip_answered(&file, self.format, jobs).map_err(|cause| failure(&cause))?;
                }
                let cut = file.set_len(kept).and_then(|()| io::Seek::seek(&mut file, io::SeekFrom::End(0)));
                cut.map_err(|error| failure(&error))?;
            }
            self.file = Some(file);
        }
        if kept == 0 {
            self.write(&self.format.header())?;
        }
        Ok(earlier)
    }

    /// Writes at once, so that a waiting program gets its answer and a killed run loses none.
    pub(super) fn write(&mut self, text: &str) -> Result<(), Failure> {
        let print = || io::stdout().write_all(text.as_bytes());
        match (&mut self.file, &self.path) {
            _ if text.is_empty() => Ok(()),
            (Some(file), Some(path)) => file
                .write_all(text.as_bytes())
                .map_err(|error| Failure::new(format!("{}: {error}", path.display()))),
            _ if self.is_terminal => Ok(above_bar(print)?),
            _ => Ok(print()?),
        }
    }
}

#[cfg(unix)]
fn is_same_file(first: &Path, second: &Path) -> bool {
    use std::os::unix::fs::MetadataExt;
    let identity =
        |path: &Path| path.metadata().ok().filter(|file| file.is_file()).map(|file| (file.dev(), file.ino()));
    identity(first).is_some() && identity(first) == identity(second)
}

#[cfg(not(unix))]
fn is_same_file(first: &Path, second: &Path) -> bool {
    first.canonicalize().is_ok_and(|first| second.canonicalize().is_ok_and(|second| first == second))
}
