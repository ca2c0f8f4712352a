//! The lines of a journal.

use std::collections::BTreeMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::path::Path;

use serde::Deserialize;
use serde_json::value::RawValue;

use super::exclusive::open_alone;

const FORMAT: &str = "tilewise-cluster-journal";
const VERSION: u64 = 1;
const LONGEST_HEADER: u64 = 4096;
const DEEPEST_FACT: usize = 16;

/// Why a file cannot serve. Each message follows the file's name.
#[derive(Debug, thiserror::Error)]
#[allow(missing_docs, reason = "the messages say it")]
pub enum JournalError {
    #[error("is not a journal of tilewise")]
    Foreign,
    #[error("was written by a later release of tilewise")]
    Later,
    #[error(
        "belongs to a run with other puzzles or options: repeat those to resume it, or choose another file"
    )]
    OtherJob,
    #[error("cannot be used: {0}")]
    Io(#[from] io::Error),
}

#[derive(Deserialize)]
struct Header {
    format: String,
    version: u64,
    #[serde(default)]
    job: String,
}

#[derive(Deserialize)]
struct Line<'a> {
    #[serde(borrow)]
    fact: &'a RawValue,
    crc32: u32,
}

/// A journal that is open for more facts, and closed to other runs.
#[derive(Debug)]
pub struct Journal(File);

impl Journal {
    /// The journal of `job` at `path`, begun if there is none. The facts that it holds go to `each`, as JSON.
    pub fn open(path: &Path, job: &str, each: impl FnMut(&str)) -> Result<Journal, JournalError> {
        if path.exists() && !path.is_file() {
            return Err(JournalError::Foreign);
        }
        let mut file = open_alone(File::options().read(true).append(true).create(true), path)?;
        let job_text = serde_json::Value::from(job);
        let header = format!("{{\"format\": \"{FORMAT}\", \"version\": {VERSION}, \"job\": {job_text}}}\n");
        let mut lines = BufReader::new(&file);
        let first = first_line(&mut lines)?;
        let missing = match header.as_bytes().strip_prefix(&*first) {
            Some(rest) if !rest.is_empty() => rest,
            _ if job_of(&first)? != job => return Err(JournalError::OtherJob),
            _ if read_facts(lines, each)? && first.ends_with(b"\n") => b"",
            _ => b"\n",
        };
        file.write_all(missing)?;
        Ok(Journal(file))
    }

    /// Gives `each` the facts of a journal that a run may still be writing.
    pub fn read(path: &Path, each: impl FnMut(&str)) -> Result<(), JournalError> {
        let mut lines = BufReader::new(File::open(path)?);
        job_of(&first_line(&mut lines)?)?;
        Ok(read_facts(lines, each).map(drop)?)
    }

    /// Returns once `facts`, each a JSON object, are on disk.
    pub fn add(&mut self, facts: &[String]) -> io::Result<()> {
        let mut lines = String::new();
        for fact in facts {
            let fact = canonical(fact, DEEPEST_FACT).ok_or(io::ErrorKind::InvalidInput)?;
            lines += &format!("{{\"fact\": {fact}, \"crc32\": {}}}\n", crc32fast::hash(fact.as_bytes()));
        }
        self.0.write_all(lines.as_bytes())?;
        self.0.sync_data()
    }
}

fn first_line(lines: &mut impl BufRead) -> io::Result<Vec<u8>> {
    let mut line = Vec::new();
    lines.by_ref().take(LONGEST_HEADER).read_until(b'\n', &mut line).map(|_| line)
}

fn job_of(header: &[u8]) -> Result<String, JournalError> {
    match serde_json::from_slice(header) {
        Ok(Header { format, version: VERSION, job }) if format == FORMAT => Ok(job),
        Ok(Header { format, .. }) if format == FORMAT => Err(JournalError::Later),
        _ => Err(JournalError::Foreign),
    }
}

/// Says whether the last line is whole.
fn read_facts(mut lines: impl BufRead, mut each: impl FnMut(&str)) -> io::Result<bool> {
    let (mut line, mut is_whole) = (Vec::new(), true);
    while lines.read_until(b'\n', &mut line)? > 0 {
        if let Ok(Line { fact, crc32 }) = serde_json::from_slice(&line)
            && canonical(fact.get(), DEEPEST_FACT)
                .is_some_and(|text| crc32fast::hash(text.as_bytes()) == crc32)
        {
            each(fact.get());
        }
        is_whole = line.ends_with(b"\n");
        line.clear();
    }
    Ok(is_whole)
}

/// The text that a checksum is of: keys in order, and a space after each comma and colon.
fn canonical(json: &str, depth: usize) -> Option<String> {
    let inner = |value: &RawValue| canonical(value.get(), depth.checked_sub(1)?);
    if json.starts_with('{') {
        let fields: BTreeMap<&str, &RawValue> = serde_json::from_str(json).ok()?;
        let fields = fields.into_iter().map(|(key, value)| Some(format!("\"{key}\": {}", inner(value)?)));
        Some(format!("{{{}}}", fields.collect::<Option<Vec<_>>>()?.join(", ")))
    } else if json.starts_with('[') {
        let items: Vec<&RawValue> = serde_json::from_str(json).ok()?;
        Some(format!("[{}]", items.into_iter().map(inner).collect::<Option<Vec<_>>>()?.join(", ")))
    } else {
        Some(json.into())
    }
}
