//! One board, goal or puzzle from text: by the plain rules if they explain it, else by the only other reading.

use std::str::FromStr;

use super::candidates::{self, Hints, Reading, Section};
use super::error::{Problem, TextError};
use super::reading::{ReadOptions, Span, named_goal};
use crate::{Board, Goal, Puzzle, Size, Target};

/// Whether another reading could overturn this result of the plain rules.
fn is_open<T>(plain: &Result<T, TextError>, texts: &[&str]) -> bool {
    let is_doubtful = match plain {
        Ok(_) => texts.iter().any(|text| candidates::hides_cells(text)),
        Err(error) => !matches!(error.problem, Problem::TwoReadings(..)),
    };
    is_doubtful && texts.iter().all(|text| text.len() <= candidates::MOST_BYTES)
}

impl ReadOptions {
    /// The board in `text`, whatever its labels.
    pub fn board(&self, text: &str) -> Result<Board, TextError> {
        if self.has_pieces() {
            return self.piece_board(Span::new(text, 1));
        }
        self.one(text, |text| Ok(self.start(text, None).map_err(|fault| fault.locate(text, 1))?.1.board))
    }

    /// The puzzle of taking the board `start` to `goal`, or else to [`ReadOptions::goal`].
    pub fn puzzle(&self, start: &str, goal: Option<&str>) -> Result<Puzzle, TextError> {
        self.puzzle_noting(start, goal, &mut Vec::new())
    }

    /// As [`ReadOptions::puzzle`], adding to `notes` how the text was read if it was not plain.
    pub fn puzzle_noting(
        &self,
        start: &str,
        goal: Option<&str>,
        notes: &mut Vec<String>,
    ) -> Result<Puzzle, TextError> {
        if let Some(goal) = goal {
            return ReadOptions { goal: Some(goal.into()), ..self.clone() }.puzzle_noting(start, None, notes);
        }
        self.puzzle_in(Span::new(start, 1), None, None, notes)
    }

    /// [`ReadOptions::goal`] on its own, for work that has no start.
    pub fn read_goal(&self) -> Result<Goal, TextError> {
        let text = self.goal.as_deref().unwrap_or("last");
        named_goal(text)
            .map_or_else(|| self.lone_target(text).map(Goal::from).map_err(TextError::of_goal), Ok)
    }

    fn lone_target(&self, text: &str) -> Result<Target, TextError> {
        if self.has_pieces() {
            return self.piece_target(text);
        }
        self.one(text, |text| self.target(text, self.size, None).map_err(|fault| fault.locate(text, 1)))
    }

    /// What `plainly` makes of `text`, or else of its only other reading.
    fn one<T>(&self, text: &str, plainly: impl Fn(&str) -> Result<T, TextError>) -> Result<T, TextError> {
        let plain = plainly(text);
        if !is_open(&plain, &[text]) {
            return plain;
        }
        match self.reread(Span::new(text, 1), None)?.filter(|reading| reading.goal.is_none()) {
            Some(reading) => plainly(&reading.write(&reading.tiles, self.blank.as_deref())).or(plain),
            None => plain,
        }
    }

    pub(super) fn hints(&self, flat_size: Option<Size>) -> Hints<'_> {
        Hints { size: self.size.or(flat_size), blank: self.blank.as_deref() }
    }

    /// The only reading of `text`, if that is one board or one start beside its goal.
    fn reread(&self, text: Span<'_>, flat_size: Option<Size>) -> Result<Option<Reading>, TextError> {
        let at =
            |problem: Problem| text.error(problem.at(text.text().len() - text.text().trim_start().len()));
        let mut readings = candidates::read(text.text(), self.hints(flat_size)).map_err(at)?;
        Ok(readings.pop().filter(|_| readings.is_empty()))
    }

    /// A flat start takes `flat_size` unless the options give a size.
    pub(super) fn puzzle_in(
        &self,
        start: Span<'_>,
        goal: Option<Span<'_>>,
        flat_size: Option<Size>,
        notes: &mut Vec<String>,
    ) -> Result<Puzzle, TextError> {
        if self.has_pieces() {
            return self.piece_puzzle(start, goal, flat_size, notes);
        }
        let plain = self.plain_puzzle(start, goal, flat_size);
        let given = goal.or_else(|| Some(Span::new(self.goal.as_deref()?, 1)));
        if !is_open(&plain, &[start.text(), given.map_or("", |goal| goal.text())]) {
            return plain;
        }
        if let Some([(first, second)]) =
            candidates::labelled_puzzles(start.text()).as_deref().filter(|_| goal.is_none())
        {
            let line = start.first_line + start.whole[..start.start].matches('\n').count();
            let [start, goal] =
                [first, second].map(|Section { text, line: offset, .. }| Span::new(text, line + offset));
            notes.push(candidates::BY_LABELS.into());
            return self.puzzle_in(start, Some(goal), first.size.or(flat_size), notes);
        }
        // Both are read again, so that a tile has one name in both.
        let new_start = self.reread(start, flat_size)?;
        let size = new_start.as_ref().map(|reading| reading.size).or(flat_size);
        let written = given.filter(|goal| named_goal(goal.text()).is_none());
        let new_goal = written.map(|text| self.reread(text, size)).transpose();
        let new_goal = new_goal
            .map_err(|error| TextError { in_goal: goal.is_none(), ..error })?
            .flatten()
            .filter(|reading| reading.goal.is_none());
        let readings = || new_start.iter().chain(&new_goal);
        let renamed = readings().filter(|reading| reading.is_renamed).count();
        let is_half_renamed = renamed > 0 && renamed <= usize::from(written.is_some());
        let beside = new_start
            .as_ref()
            .and_then(|reading| Some(reading.write(reading.goal.as_ref()?, self.blank.as_deref())));
        if readings().next().is_none() || is_half_renamed || beside.is_some() && goal.is_some() {
            return plain;
        }
        let write = |reading: &Option<Reading>| {
            reading.as_ref().map(|reading| reading.write(&reading.tiles, self.blank.as_deref()))
        };
        let (start_text, goal_text) = (write(&new_start), beside.or_else(|| write(&new_goal)));
        let span = |text| Span::new(text, 1);
        let puzzle = self.plain_puzzle(
            start_text.as_deref().map_or(start, span),
            goal_text.as_deref().map(span).or(goal),
            size,
        );
        match puzzle {
            Ok(puzzle) if plain.as_ref() != Ok(&puzzle) => {
                notes.extend(
                    new_start
                        .iter()
                        .map(Reading::note)
                        .chain(new_goal.iter().map(|goal| format!("the goal is {}", goal.note()))),
                );
                Ok(puzzle)
            }
            Err(error) if error.in_goal => Err(error),
            _ => plain,
        }
    }
}

/// Reads any of the forms of [`ReadOptions::board`].
impl FromStr for Board {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        ReadOptions::new().board(text)
    }
}

/// Reads a board in which `?` stands for any tile.
impl FromStr for Target {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        ReadOptions::new().lone_target(text)
    }
}

/// Reads `last`, `first`, `snail` or a [`Target`].
impl FromStr for Goal {
    type Err = TextError;

    fn from_str(text: &str) -> Result<Self, TextError> {
        named_goal(text).map_or_else(|| text.parse::<Target>().map(Goal::from), Ok)
    }
}
