//! Files of puzzles in any form, read as a stream.
//!
//! `source` yields lines; `json`, `table`, `grids` or `trays` cut them into the text of one puzzle each, a
//! [`Found`]; and [`Entries`] reads that text as typed boards are read.

mod block;
mod columns;
mod grids;
mod json;
mod line;
mod outline;
mod passage;
mod piece;
mod recovery;
mod screenshot;
mod short_cut;
mod source;
mod table;
mod trays;

use std::collections::VecDeque;
use std::io::Read;
use std::sync::{Arc, OnceLock};

use self::grids::{Form, Grids};
use self::piece::{Found, Piece};
use self::screenshot::Sorter;
use self::source::Source;
use super::MAX_TEXT;
use super::error::{Problem, TextError};
use super::moves::Notation;
use super::reading::ReadOptions;
use crate::model::{Goal, Puzzle};

/// One puzzle of a file.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Entry {
    /// The id that the file gives it.
    pub id: Option<String>,
    /// The line on which it starts, from 1.
    pub line: usize,
    /// The puzzle, or what is wrong with it.
    pub puzzle: Result<Puzzle, TextError>,
    /// Whether the file gives its goal.
    pub has_goal: bool,
    /// Its `moves`, if the file has that column or key.
    pub moves: Option<String>,
    /// Its `notation`, if the file has that column or key.
    pub notation: Option<Notation>,
    /// The number of a line above it that was passed over as a title, and so might be a mistyped board.
    pub title_line: Option<usize>,
    /// How it was read, where that was not by the plain rules. The user should see these.
    pub notes: Vec<String>,
    /// The encoding that was guessed for the file, in the first entry after the guess.
    pub guessed_encoding: Option<&'static str>,
    /// What was seen, if the file is a picture of a board. If any cell is doubtful, `puzzle` is an error.
    pub sighting: Option<Box<Sighting>>,
}

/// The best reading of a picture.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Sighting {
    /// The puzzle.
    pub puzzle: Puzzle,
    /// The indices of the cells that may be misread.
    pub doubtful: Vec<usize>,
}

impl Sighting {
    fn problem(&self) -> Option<Problem> {
        const NAMED: usize = 6;
        let (size, start, goal) = (self.puzzle.size(), self.puzzle.start(), self.puzzle.goal());
        let places = self
            .doubtful
            .iter()
            .take(NAMED)
            .map(|&cell| size.place(cell))
            .map(|(row, column)| format!("row {row} column {column}"));
        let more = self.doubtful.len().checked_sub(NAMED + 1).map(|more| format!("and {} more", more + 1));
        let is_usual = Goal::Last.for_board(start).as_ref() == Ok(goal);
        let reading = if is_usual { start.to_string() } else { format!("{start} -> {goal}") };
        (!self.doubtful.is_empty())
            .then(|| Problem::Doubtful { cells: Vec::from_iter(places.chain(more)).join(", "), reading })
    }
}

/// The puzzles of a file, from [`ReadOptions::entries`].
pub struct Entries<R> {
    options: ReadOptions,
    source: Source<Sorter<R>>,
    picture: Arc<OnceLock<Vec<u8>>>,
    form: Form,
    found: VecDeque<Found>,
    is_empty: bool,
    /// The goal of a usual board, if the options allow the short cut.
    usual_goal: Option<Goal>,
}

impl ReadOptions {
    /// The puzzles in `file`, whatever its form and encoding. Each comes as soon as its last line has been
    /// read, in memory that does not grow with the file. A bad puzzle is an entry with an error, and so is
    /// a file with no puzzle. A PNG, JPEG or WebP file is one puzzle.
    ///
    /// ```
    /// let file = "id,tiles\nfirst,1 2/0 3\nsecond,1 2/3 3\n";
    /// let entries: Vec<_> = tilewise::ReadOptions::new().entries(file.as_bytes()).collect();
    /// assert_eq!(entries[0].id.as_deref(), Some("first"));
    /// assert!(entries[0].puzzle.is_ok() && entries[1].puzzle.is_err());
    /// ```
    pub fn entries<R: Read>(&self, file: R) -> Entries<R> {
        let form = if self.has_pieces() { Form::Trays } else { Form::Grids(Grids::default()) };
        let picture = Arc::default();
        Entries {
            options: self.clone(),
            source: Source::new(Sorter::new(file, Arc::clone(&picture)), self.encoding.as_deref()),
            picture,
            form,
            found: VecDeque::new(),
            is_empty: true,
            usual_goal: self.usual_goal(),
        }
    }

    /// These options with the goal that `file` holds, in any form and encoding that a start may have.
    pub fn with_goal_file(self, file: impl Read) -> Result<Self, TextError> {
        let lenient = ReadOptions { goal: None, pairs: true, ..self.clone() };
        let mut entries = lenient.entries(file);
        let found = entries.next_found().ok_or(Problem::Empty)?;
        let goal = found.start?;
        if found.doubtful.is_some_and(|cells| !cells.is_empty()) {
            return Err(Problem::Doubtful { cells: "some cells".into(), reading: goal.text().into() }.into());
        }
        if let Some(second) = entries.next_found() {
            return Err(second.start?.error(Problem::SecondGoal));
        }
        // Empty lines in front keep the line numbers of later errors true.
        let lines = goal.line().min(MAX_TEXT / 2) - 1;
        Ok(ReadOptions { goal: Some("\n".repeat(lines) + goal.text()), ..self })
    }
}

impl<R: Read> Entries<R> {
    fn next_found(&mut self) -> Option<Found> {
        while self.found.is_empty() && !matches!(self.form, Form::Ended) {
            self.advance();
        }
        self.found
            .pop_front()
            .or_else(|| Some(self.options.seen_in(std::mem::take(&mut self.picture).get()?)))
    }

    /// Reads a line or a record.
    fn advance(&mut self) {
        let (options, source, found) = (&self.options, &mut self.source, &mut self.found);
        let next = match &mut self.form {
            Form::Json(json) => (!json.read(source, found)).then_some(Form::Ended),
            Form::Table(table) => (!table.read(source, options, found)).then_some(Form::Ended),
            Form::Grids(grids) => grids.read(source, options, found),
            Form::Trays => trays::read(source, options, found),
            Form::Ended => None,
        };
        if let Some(form) = next {
            self.form = form;
        }
    }

    /// Takes the next board as the goal of `first`.
    fn pair(&mut self, mut first: Found) -> Found {
        match self.next_found() {
            Some(second) if second.goal.is_none() => match second.start {
                Ok(goal) => first.goal = Some(goal),
                Err(error) => first.start = first.start.and(Err(error)),
            },
            second => {
                second.into_iter().for_each(|second| self.found.push_front(second));
                first.start = first.start.and_then(|start| Err(start.error(Problem::Unpaired)));
            }
        }
        first
    }
}

impl<R: Read> Iterator for Entries<R> {
    type Item = Entry;

    fn next(&mut self) -> Option<Entry> {
        let line = self.source.line;
        if let Some((board, goal)) = self.next_usual(usize::MAX) {
            return Some(Entry {
                id: None,
                line,
                puzzle: Puzzle::new(board.board(), goal).map_err(TextError::from),
                has_goal: false,
                moves: None,
                notation: None,
                title_line: None,
                notes: Vec::new(),
                guessed_encoding: None,
                sighting: None,
            });
        }
        let was_empty = std::mem::take(&mut self.is_empty);
        let nothing = || Found::error(Piece::new(String::new(), 1).error(Problem::Empty));
        let found = self.next_found().or_else(|| was_empty.then(nothing))?;
        let mut found = if self.options.pairs && found.goal.is_none() { self.pair(found) } else { found };
        let line = match &found.start {
            Ok(start) => start.line(),
            Err(error) => error.place.as_ref().map_or(1, |place| place.line),
        };
        let mut notes = std::mem::take(&mut found.notes);
        let puzzle = found.read(&self.options, &mut notes);
        let Found { id, goal, moves, notation, title_line, doubtful, .. } = found;
        let sighting =
            doubtful.and_then(|doubtful| Some(Box::new(Sighting { puzzle: puzzle.clone().ok()?, doubtful })));
        let puzzle = sighting
            .as_ref()
            .and_then(|sighting| sighting.problem())
            .map_or(puzzle, |problem| Err(problem.into()));
        Some(Entry {
            id,
            line,
            puzzle,
            has_goal: goal.is_some(),
            moves,
            notation,
            title_line,
            notes,
            guessed_encoding: self.source.take_guess(),
            sighting,
        })
    }

    /// A picture is counted without being read.
    fn count(mut self) -> usize {
        self.source.peek(0);
        if self.picture.get().is_some() { 1 } else { self.fold(0, |count, _| count + 1) }
    }
}
