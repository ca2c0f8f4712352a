//! Where puzzles come from: the command line, files or standard input.

use std::ffi::{OsStr, OsString};
use std::fs::File;
use std::io::{self, IsTerminal, Read};
use std::path::{Path, PathBuf};

use tilewise::api::{Known, Numbered};
use tilewise::{
    Entries, Entry, Goal, Notation, Problem, Puzzle, ReadOptions, Sighting, TextError, api, printable,
};

use crate::exit::{Failure, wording};
use crate::progress::say;

/// One puzzle to answer.
pub struct Job {
    pub id: String,
    pub puzzle: Result<Puzzle, Invalid>,
    pub moves: Option<String>,
    pub notation: Option<Notation>,
    /// The file and line, for errors found later.
    pub origin: Option<(String, usize)>,
    /// What a run that is resumed has found.
    pub earlier: Option<Known>,
    pub sighting: Option<Box<Sighting>>,
}

impl Job {
    pub fn new(id: String, puzzle: Result<Puzzle, Invalid>) -> Self {
        Job { id, puzzle, moves: None, notation: None, origin: None, earlier: None, sighting: None }
    }
}

/// Why input is not a puzzle.
#[derive(Clone)]
pub struct Invalid {
    /// One line, with the place.
    pub reason: String,
    /// The same with the text at that place, for standard error.
    pub report: String,
}

impl Invalid {
    pub fn new(file: Option<&str>, error: &TextError) -> Self {
        let file = file.filter(|_| !error.in_goal).map(|file| format!("{}: ", printable(file)));
        let reason = file.unwrap_or_default() + &api::Error::from(error.clone()).explain(wording);
        let excerpt = error.place.iter().flat_map(|place| place.excerpt.lines());
        let is_shown = error.place.as_ref().is_some_and(|place| place.excerpt.trim() != "^");
        let excerpt: String =
            excerpt.filter(|_| is_shown).map(|line| format!("\n  {}", line.trim_end())).collect();
        Invalid { report: format!("{reason}{excerpt}"), reason }
    }

    pub fn plain(reason: impl Into<String>) -> Self {
        let reason = printable(&reason.into()).into_owned();
        Invalid { report: reason.clone(), reason }
    }
}

/// An error with its file, line and column, and the text at that place.
pub fn describe(file: Option<&str>, error: &TextError) -> String {
    Invalid::new(file, error).report
}

impl From<TextError> for Failure {
    fn from(error: TextError) -> Self {
        Failure::new(describe(None, &error))
    }
}

#[derive(Clone)]
enum Input {
    Typed(String, Option<String>),
    File(PathBuf),
    Stdin,
}

/// The inputs that a command was given.
#[derive(Clone)]
pub struct Inputs {
    inputs: Vec<Input>,
    options: ReadOptions,
}

impl Inputs {
    /// Reads `START [GOAL]`, `FILE...`, `-` or nothing. `board` is a start that is never a file.
    pub fn new(arguments: &[OsString], board: Option<&str>, options: ReadOptions) -> Result<Self, Failure> {
        let typed = board.map(|board| Input::Typed(board.into(), None));
        let mut inputs: Vec<Input> =
            typed.into_iter().chain(arguments.iter().map(|argument| input(argument))).collect();
        let is_missing = |input: &Input| matches!(input, Input::File(path) if !path.exists());
        let is_readable = |input: &Input| !matches!(input, Input::Typed(..)) && !is_missing(input);
        if let Some(Input::File(path)) =
            inputs.iter().find(|input| is_missing(input)).filter(|_| !inputs.iter().any(is_readable))
        {
            let name = path.to_string_lossy();
            return Err(Failure::new(format!(
                "{}: there is no such file; if it is a board, use --board",
                printable(&name)
            )));
        }
        match &inputs[..] {
            [] => inputs.push(Input::Stdin),
            [Input::Typed(..), Input::Typed(..)] if options.goal.is_some() => {
                return Err(Failure::new("the goal is given twice: after the start, and with --goal"));
            }
            [Input::Typed(start, _), Input::Typed(goal, _)] => {
                inputs = vec![Input::Typed(start.clone(), Some(goal.clone()))]
            }
            [_, _, _, ..] if !inputs.iter().any(is_readable) => {
                return Err(Failure::new(
                    "there is more than a start and a goal: put a board with spaces in quotes",
                ));
            }
            _ => {}
        }
        Ok(Inputs { inputs, options })
    }

    /// The only puzzle, for a command that takes just one.
    pub fn single(self) -> Result<Puzzle, Failure> {
        let mut jobs = self.jobs();
        let puzzle = jobs.next().expect("even an empty file has an entry").puzzle;
        let puzzle = puzzle.map_err(|invalid| Failure::new(invalid.report))?;
        match jobs.next().map(|second| second.puzzle) {
            None => Ok(puzzle),
            Some(Ok(_)) => Err(Failure::new("this takes one puzzle, and the input has more")),
            Some(Err(invalid)) => Err(Failure::new(invalid.report)),
        }
    }

    pub fn files(&self) -> impl Iterator<Item = &Path> {
        self.inputs
            .iter()
            .filter_map(|input| if let Input::File(path) = input { Some(&**path) } else { None })
    }

    /// Whether reading may wait for another program or a person.
    pub fn may_wait(&self) -> bool {
        self.inputs.iter().any(|input| match input {
            Input::Typed(..) => false,
            Input::File(path) => path.exists() && !path.is_file(),
            Input::Stdin => true,
        })
    }

    /// The number of puzzles, if they can be read twice.
    pub fn count(&self) -> Option<u64> {
        let count = |input: &Input| match input {
            Input::File(path) => File::open(path).map_or(1, |file| self.options.entries(file).count() as u64),
            _ => 1,
        };
        (!self.may_wait()).then(|| self.inputs.iter().map(count).sum())
    }

    pub fn jobs(self) -> Jobs {
        Jobs { inputs: self.inputs.into_iter(), options: self.options, file: None, count: 0 }
    }
}

fn input(argument: &OsStr) -> Input {
    let path = Path::new(argument);
    // `.` and `./1` are boards before they are folders.
    let is_file = |text: &str| path.exists() && (!path.is_dir() || text.parse::<tilewise::Board>().is_err());
    match argument.to_str() {
        Some("-") => Input::Stdin,
        Some(text) if !is_file(text) && !looks_like_a_file(text) => Input::Typed(text.into(), None),
        _ => Input::File(path.into()),
    }
}

/// Whether `text` is more likely a file's name than a board: `input.txt` would read as a 3x3.
pub fn looks_like_a_file(text: &str) -> bool {
    const ENDINGS: &str = "txt text csv tsv tab json jsonl ndjson in inp input out dat data md log puz puzzle xls xlsx png jpg jpeg webp";
    let Some((stem, ending)) = text.rsplit_once('.') else { return false };
    let is_ending = ending.len() <= 8
        && ending.starts_with(|c: char| c.is_ascii_lowercase())
        && ending.chars().all(|c| c.is_ascii_alphanumeric());
    let has_shape = || {
        let error = text.parse::<tilewise::Target>().err().map(|error| error.problem);
        error.is_none() || matches!(error, Some(Problem::NotSquare(_))) && is_run_of_letters(text)
    };
    let is_known = ENDINGS.split(' ').any(|known| known.eq_ignore_ascii_case(ending));
    // Rows of one length are a board of blocks, whatever its blanks.
    let mut rows = text.split('/').map(str::len);
    let is_grid =
        rows.next().is_some_and(|width| rows.clone().count() > 1 && rows.all(|other| other == width));
    !stem.is_empty()
        && (is_known || !is_grid && text.matches('.').count() < 4)
        && (is_known || is_ending && !text.contains([' ', ',']) && !has_shape() && !is_run_of_letters(text))
}

/// Whether the letters of `text` are the start of the alphabet, as on a lettered board.
fn is_run_of_letters(text: &str) -> bool {
    let letters = || text.bytes().filter(u8::is_ascii_lowercase);
    letters().all(|letter| usize::from(letter - b'a') < letters().count())
}

/// The puzzles of the inputs, in order.
pub struct Jobs {
    inputs: std::vec::IntoIter<Input>,
    options: ReadOptions,
    file: Option<OpenFile>,
    count: u64,
}

/// So that a long file in an odd form does not bury its answers.
const MOST_NOTES: usize = 20;

struct OpenFile {
    entries: Entries<Box<dyn Read + Send>>,
    /// The entry that was read to tell whether the first is the only one.
    second: Option<Entry>,
    path: String,
    /// The id of its puzzle if it holds just one; none if looking ahead might mean waiting.
    name: Option<String>,
    count: u64,
    notes: usize,
    /// The sizes of its first boards that have no id and no goal.
    bare_sizes: Vec<tilewise::Size>,
}

impl Iterator for Jobs {
    type Item = Job;

    fn next(&mut self) -> Option<Job> {
        self.count += 1;
        let id = self.count.to_string();
        let job = |id, puzzle| Some(Job::new(id, puzzle));
        loop {
            if let Some(file) = &mut self.file {
                match file.second.take().or_else(|| file.entries.next()) {
                    Some(entry) => return Some(file.job(entry, id)),
                    None => file.hint_at_pairs(&self.options),
                }
                self.file = None;
            }
            match self.inputs.next()? {
                Input::Typed(start, goal) => return job(id, self.typed(&start, goal.as_deref())),
                Input::Stdin => {
                    if io::stdin().is_terminal() {
                        say(
                            "Type a board a line, such as 1 2 3/4 0 6/7 5 8. End with Ctrl-D (on Windows, Ctrl-Z).",
                        );
                    }
                    self.open(Box::new(io::stdin()), "standard input".into(), None);
                }
                Input::File(path) => {
                    let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
                    let shown = path.display().to_string();
                    match File::open(&path) {
                        _ if path.is_dir() => {
                            return job(
                                name,
                                Err(Invalid::plain(format!(
                                    "{shown}: this is a folder; name the files in it"
                                ))),
                            );
                        }
                        Ok(file) => self.open(Box::new(file), shown, path.is_file().then_some(name)),
                        Err(error) => return job(name, Err(Invalid::plain(format!("{shown}: {error}")))),
                    }
                }
            }
        }
    }
}

impl Jobs {
    /// The number of jobs so far.
    pub fn taken(&self) -> u64 {
        self.count
    }

    /// Takes up to `most` jobs that have come already, and are only usual boards of at most `most_cells`.
    pub fn usual_boards(&mut self, most: usize, most_cells: usize) -> Option<(Vec<Numbered>, Goal)> {
        // The first two entries may name the file or earn a hint.
        let file = self.file.as_mut().filter(|file| file.count >= 2 && most > 0)?;
        let (first, goal) = file.entries.next_usual(most_cells).map(|(board, goal)| (board, goal.clone()))?;
        let mut boards = Vec::with_capacity(most);
        boards.push(first);
        boards.extend((1..most).map_while(|_| Some(file.entries.next_usual(most_cells)?.0)));
        file.count += boards.len() as u64;
        self.count += boards.len() as u64;
        Some((boards, goal))
    }

    fn open(&mut self, file: Box<dyn Read + Send>, path: String, name: Option<String>) {
        let entries = self.options.entries(file);
        self.file =
            Some(OpenFile { entries, second: None, path, name, count: 0, notes: 0, bare_sizes: Vec::new() });
    }

    /// A start and a goal may also come in one argument, as on a line of a file.
    fn typed(&self, start: &str, goal: Option<&str>) -> Result<Puzzle, Invalid> {
        let mut notes = Vec::new();
        let puzzle = self.options.puzzle_noting(start, goal, &mut notes);
        notes.iter().for_each(|note| say(&format!("note: {note}")));
        puzzle.or_else(|error| {
            let entries: Vec<Entry> = self.options.entries(start.as_bytes()).take(2).collect();
            match &entries[..] {
                [Entry { puzzle: Ok(puzzle), has_goal: true, .. }]
                    if goal.is_none() && self.options.goal.is_none() =>
                {
                    Ok(puzzle.clone())
                }
                _ => Err(Invalid::new(None, &error)),
            }
        })
    }
}

impl OpenFile {
    fn job(&mut self, entry: Entry, number: String) -> Job {
        self.count += 1;
        for note in api::notes_of(&entry, wording).into_iter().take(MOST_NOTES - self.notes) {
            self.notes += 1;
            say(&format!(
                "note: {}: {note}{}",
                printable(&self.path),
                if self.notes == MOST_NOTES { " (the last note shown for this file)" } else { "" }
            ));
        }
        if self.count <= 2 && entry.id.is_none() && !entry.has_goal && entry.moves.is_none() {
            self.bare_sizes.extend(entry.puzzle.as_ref().map(Puzzle::size));
        }
        let name = self.name.take().filter(|_| {
            self.second = self.entries.next();
            self.second.is_none()
        });
        let marked = entry.sighting.as_deref().map(marked).unwrap_or_default();
        let invalid = |error| {
            let invalid = Invalid::new(Some(&self.path), &error);
            Invalid { report: invalid.report + &marked, ..invalid }
        };
        Job {
            id: entry.id.or(name).unwrap_or(number),
            puzzle: entry.puzzle.map_err(invalid),
            sighting: entry.sighting,
            origin: entry.moves.is_some().then(|| (self.path.clone(), entry.line)),
            moves: entry.moves,
            notation: entry.notation,
            earlier: None,
        }
    }

    fn hint_at_pairs(&self, options: &ReadOptions) {
        if self.count == 2
            && options.goal.is_none()
            && matches!(self.bare_sizes[..], [first, second] if first == second)
        {
            let path = printable(&self.path);
            say(&format!("hint: {path} is read as two puzzles; if it is a start and a goal, add --pairs"));
        }
    }
}

/// Lines for the board that was seen, with its doubtful cells in brackets.
fn marked(Sighting { puzzle, doubtful, .. }: &Sighting) -> String {
    let cell = |(index, cell): (usize, &tilewise::Cell)| {
        let text = cell.label().map_or(".".into(), |label| printable(&label.to_string()).into_owned());
        let text = if doubtful.contains(&index) { format!("[{text:>2}]") } else { format!(" {text:>2} ") };
        if index % puzzle.size().width() == 0 { format!("\n  {text}") } else { text }
    };
    puzzle.start().cells().iter().enumerate().map(cell).collect()
}
