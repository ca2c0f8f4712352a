//! Puts better answers in place of some lines of a results file, which is whole at every moment.

use std::collections::{BTreeMap, VecDeque};
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::Path;
use std::time::{Duration, Instant};

use tilewise::api::Known;
use tilewise::{Notation, Puzzle, ReadOptions};

use super::run::Run;
use super::saved::Saved;
use super::{Format, Stream, json_line};
use crate::inputs::{Invalid, Job};

/// Each save copies the file, so it waits for this many times as long as the last one took.
const PATIENCE: u32 = 10;
const MOST_UNSAVED: usize = 1 << 20;

/// Puzzles to answer again. They wait on disk, since the input may not be there to read twice.
#[derive(Default)]
pub(super) struct Redo {
    pub lines: VecDeque<usize>,
    puzzles: Option<File>,
}

/// Moves, the name of their notation, and a lower bound.
type Written<T> = (T, T, usize);

impl Redo {
    pub fn add(
        &mut self,
        line: usize,
        id: &str,
        puzzle: &Puzzle,
        known: Option<Written<&str>>,
    ) -> io::Result<()> {
        let file = self.puzzles.take().map_or_else(tempfile::tempfile, Ok)?;
        let rules = puzzle.start().rules().unwrap_or_default().name();
        let text = json_line(&([id, &puzzle.start().to_string(), &puzzle.goal().to_string(), rules], known));
        self.lines.push_back(line);
        self.puzzles.insert(file).write_all(text.as_bytes())
    }

    /// The puzzles, and what takes their answers in that order.
    pub fn start(self, format: Format) -> io::Result<Option<(Stream, Revision)>> {
        let Some(mut file) = self.puzzles else { return Ok(None) };
        file.rewind()?;
        let texts = serde_json::Deserializer::from_reader(BufReader::new(file)).into_iter();
        let jobs = texts.map(|texts| {
            let ([id, start, goal, rules], known): ([String; 4], Option<Written<String>>) =
                texts.unwrap_or_default();
            let options = ReadOptions::new().of_result(rules.parse().unwrap_or_default(), &start);
            let puzzle = options.puzzle(&start, Some(&goal)).map_err(|error| Invalid::new(None, &error));
            let read = |(moves, notation, bound): Written<String>| match puzzle.as_ref().ok()? {
                puzzle if options.has_pieces() => {
                    Some(Known::new(Vec::new(), puzzle.read_slides(&moves).ok()?, bound))
                }
                puzzle => Some(Known::new(
                    notation.parse::<Notation>().ok()?.read(&moves, puzzle).ok()?,
                    Vec::new(),
                    bound,
                )),
            };
            let earlier = known.and_then(read);
            Run::One(Job { earlier, ..Job::new(id, puzzle) })
        });
        Ok(Some((Box::new(jobs), Revision::new(format, self.lines))))
    }
}

pub(super) struct Revision {
    format: Format,
    /// The numbers of the lines whose new answers are still to come.
    lines: VecDeque<usize>,
    unsaved: BTreeMap<usize, String>,
    unsaved_bytes: usize,
    saved: Instant,
    wait: Duration,
}

impl Revision {
    pub fn new(format: Format, lines: VecDeque<usize>) -> Self {
        let (unsaved, saved) = (BTreeMap::new(), Instant::now());
        Revision { format, lines, unsaved, unsaved_bytes: 0, saved, wait: Duration::ZERO }
    }

    /// Takes the lines of `text` that answer a puzzle again, and returns the rest.
    pub fn take<'a>(&mut self, mut text: &'a str, file: &mut File, path: &Path) -> io::Result<&'a str> {
        while let Some(end) = text.find('\n')
            && let Some(number) = self.lines.pop_front()
        {
            self.unsaved.insert(number, text[..=end].into());
            self.unsaved_bytes += end;
            text = &text[end + 1..];
        }
        let is_due =
            self.lines.is_empty() || self.unsaved_bytes > MOST_UNSAVED || self.saved.elapsed() >= self.wait;
        if is_due && !self.unsaved.is_empty() {
            let started = Instant::now();
            *file = self.save(file, &path.canonicalize()?)?;
            (self.unsaved_bytes, self.saved, self.wait) = (0, Instant::now(), started.elapsed() * PATIENCE);
        }
        Ok(text)
    }

    fn save(&mut self, mut old: &File, path: &Path) -> io::Result<File> {
        let create = |path: &Path| {
            tilewise::api::open_alone(File::options().read(true).write(true).create_new(true), path)
        };
        let new =
            tempfile::Builder::new().prefix(".tilewise-").make_in(path.parent().unwrap_or(path), create)?;
        new.as_file().set_permissions(old.metadata()?.permissions())?;
        old.rewind()?;
        let merit = |line: &[u8]| Saved::read(line, self.format).map(|saved| saved.merit());
        let mut out = BufWriter::new(new.as_file());
        for (number, line) in (1..).zip(BufReader::new(old).split(b'\n')) {
            let mut line = line?;
            line.push(b'\n');
            let again = self.unsaved.remove(&number).map(String::into_bytes);
            out.write_all(again.as_ref().filter(|again| merit(again) > merit(&line)).unwrap_or(&line))?;
        }
        out.into_inner()?.sync_all()?;
        fs::rename(new.path(), path)?;
        Ok(new.into_file())
    }
}
