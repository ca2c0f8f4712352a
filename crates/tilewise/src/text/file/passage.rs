//! The lines since the last answer. What the plain rules find in them is held back while another reading of
//! them all may yet be the right one.

use std::collections::VecDeque;

use super::piece::{Found, Piece};
use crate::text::candidates::{self, Reading, Section};
use crate::text::error::{Problem, TextError};
use crate::text::layout::layout;
use crate::text::reading::{ReadOptions, named_goal};
use crate::text::roles::Role;

/// Enough for a start and a goal of the largest size, with their labels.
const MOST_BYTES: usize = 1 << 20;
const MOST_LINES: usize = 600;
const MOST_HELD: usize = 20_000;

/// What is known to come after a line, without waiting for it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Next {
    /// More of a grid, or a goal's label.
    SamePuzzle,
    Cells,
    Words,
    Unknown,
    End,
}

#[derive(Default)]
pub(super) struct Passage {
    text: String,
    first_line: usize,
    held: Vec<Found>,
    /// The roles that its labels name.
    roles: Vec<Role>,
    /// Whether the plain rules fail on some of it, or take for a comment what may be cells.
    has_fault: bool,
    hides_cells: bool,
    /// Whether `text` lacks some of its lines.
    is_cut: bool,
    /// Its lines that are not empty.
    lines: usize,
    /// Its lines of numbers since the last empty line, and the most together.
    paragraph: usize,
    longest_paragraph: usize,
    /// The puzzles that came before it.
    earlier: usize,
}

fn are_whole(puzzles: &[Found], options: &ReadOptions) -> bool {
    puzzles.iter().all(|found| found.read(options, &mut Vec::new()).is_ok())
}

impl Passage {
    pub fn add(&mut self, line: &Result<Piece, TextError>) {
        let Some(line) = line.as_ref().ok().filter(|line| self.text.len() + line.text().len() < MOST_BYTES)
        else {
            return self.is_cut = true;
        };
        if self.text.is_empty() {
            self.first_line = line.first_line;
        }
        self.text.extend([line.text(), "\n"]);
        self.roles.extend(candidates::roles_in(line.text()));
        self.hides_cells |= candidates::hides_cells(line.text());
        let digits = line.text().bytes().filter(u8::is_ascii_digit).take(8).count();
        let is_row = usize::from(digits == 8 || digits > 0 && !candidates::is_prose(line.text()));
        self.lines += usize::from(!line.text().trim().is_empty());
        self.paragraph = if line.text().trim().is_empty() { 0 } else { self.paragraph + is_row };
        self.longest_paragraph = self.longest_paragraph.max(self.paragraph);
    }

    /// Takes in what the plain rules have `found`, and gives `out` what is settled. Says whether that was read anew.
    pub fn settle(
        &mut self,
        found: impl Iterator<Item = Found>,
        next: Next,
        options: &ReadOptions,
        out: &mut VecDeque<Found>,
    ) -> bool {
        for mut found in found {
            found.is_checked =
                found.is_checked || found.start.as_ref().is_ok_and(|start| options.is_board(start.text()));
            self.has_fault |= !found.is_checked;
            self.held.push(found);
        }
        if next != Next::End && !self.is_cut && self.held.len() < MOST_HELD && self.may_go_on(next, options) {
            return false;
        }
        let reread = self.reread(options);
        let (is_reread, before) = (reread.is_some(), out.len());
        match reread {
            Some(found) => out.extend(found),
            None => out.extend(self.held.drain(..)),
        }
        let (mut text, mut held) = (std::mem::take(&mut self.text), std::mem::take(&mut self.held));
        text.clear();
        held.clear();
        *self = Passage { text, held, earlier: self.earlier + out.len() - before, ..Passage::default() };
        is_reread
    }

    /// Whether it holds nothing, and puzzles came before it.
    pub fn is_between_puzzles(&self) -> bool {
        self.earlier > 0 && self.text.is_empty() && self.held.is_empty() && !self.is_cut
    }

    fn names_goal(&self) -> bool {
        self.roles.contains(&Role::Goal)
            || self.roles.contains(&Role::End) && self.roles.contains(&Role::Start)
    }

    fn good_boards(&self) -> impl Iterator<Item = &Piece> {
        self.held.iter().filter(|found| found.is_checked).filter_map(|found| found.start.as_ref().ok())
    }

    /// Whether the lines to come may belong with these.
    fn may_go_on(&self, next: Next, options: &ReadOptions) -> bool {
        let Some(last) = self.held.last().filter(|_| next != Next::SamePuzzle) else { return true };
        let has_one_board = self.good_boards().nth(1).is_none();
        if self.names_goal() {
            let pairs = || self.labelled().filter(|pairs| are_whole(pairs, options));
            // A goal that comes first may be that of many starts.
            return self.roles[0] != Role::Start && self.roles.contains(&Role::Start)
                || self.lines < MOST_LINES
                    && pairs()
                        .is_none_or(|pairs| next == Next::Words && self.earlier == 0 && pairs.len() == 1);
        }
        // Rows with empty lines between them each look like a bad board, or by chance like one of 2x2.
        let is_lone_row = self.longest_paragraph == 1 && !last.is_line;
        let is_open = match next {
            Next::Unknown => {
                self.has_fault
                    && (is_lone_row || self.paragraph > 0 && !last.is_line || self.text.contains("(define"))
            }
            _ => self.has_fault || is_lone_row || next == Next::Words && self.earlier == 0 && has_one_board,
        };
        let is_under_count = || {
            self.earlier == 0
                && self
                    .text
                    .trim_start()
                    .lines()
                    .next()
                    .is_some_and(|line| line.trim().parse::<usize>().is_ok())
        };
        self.lines < MOST_LINES && (is_open || !self.roles.is_empty() && has_one_board)
            || self.has_fault && is_under_count()
    }

    fn labelled(&self) -> Option<Vec<Found>> {
        let piece = |section: &Section| Piece::new(&*section.text, self.first_line + section.line);
        let found = |(start, goal): &(Section, Section)| Found {
            goal: Some(piece(goal)),
            size: start.size,
            ..Found::board(piece(start))
        };
        let mut pairs: Vec<Found> = candidates::labelled_puzzles(&self.text)?.iter().map(found).collect();
        pairs[0].notes.extend((self.earlier == 0).then(|| candidates::BY_LABELS.into()));
        Some(pairs)
    }

    /// The puzzles of its only other reading, or the error that there is none; `None` if the plain one stands.
    fn reread(&self, options: &ReadOptions) -> Option<Vec<Found>> {
        let refusal =
            |problem| Some(vec![Found::error(Piece::new(&*self.text, self.first_line).error(problem))]);
        let has_labels = !self.roles.is_empty() || self.has_fault && self.text.contains("(:init");
        let pairs = (has_labels && !self.is_cut).then(|| self.labelled()).flatten();
        if let Some(pairs) = pairs.filter(|pairs| self.names_goal() || are_whole(pairs, options)) {
            return Some(pairs);
        }
        if !self.has_fault && !self.hides_cells || self.is_cut {
            let is_among_starts = (self.earlier > 0 || self.held.len() > 1)
                && self.held.iter().all(|found| found.goal.is_none());
            return (self.names_goal() && is_among_starts && !options.pairs)
                .then(|| refusal(Problem::LoneGoal))?;
        }
        match candidates::read(&self.text, options.hints(None)) {
            Err(problem) => refusal(problem),
            Ok(readings) if readings.is_empty() => None,
            Ok(readings) => {
                self.is_bettered_by(&readings, options).then(|| self.found_in(&readings, options))
            }
        }
    }

    fn is_bettered_by(&self, readings: &[Reading], options: &ReadOptions) -> bool {
        // A line of words among good boards is a bad puzzle, and a lettered board is no decoration.
        let are_words_above =
            self.held.iter().skip_while(|found| !found.is_checked).all(|found| found.is_checked);
        let is_heading_or_foot = self.earlier == 0 && (readings.len() == 1 || are_words_above);
        let adds_nothing =
            self.good_boards().count() == readings.len() && !self.hides_cells && !is_heading_or_foot;
        let is_lettered = |found: &Found| {
            found.start.as_ref().is_ok_and(|start| {
                let letters = || start.text().chars().filter(|c| !c.is_whitespace());
                let is_square = || {
                    letters().all(|c| c.is_ascii_alphabetic())
                        && layout(start.text(), None)
                            .is_ok_and(|board| board.size.cells() == letters().count().max(9))
                };
                !start.text().contains(char::is_numeric) && (found.is_checked || is_square())
            })
        };
        let drops_a_board = self.held.iter().any(is_lettered);
        let drops_a_goal = self.names_goal()
            && self.roles.len() > 1
            && readings.iter().any(|reading| reading.goal.is_none());
        let renames_half = readings.iter().any(|reading| reading.is_renamed)
            && options.goal.as_deref().is_some_and(|goal| named_goal(goal).is_none());
        !(adds_nothing || drops_a_board || drops_a_goal || renames_half)
    }

    fn found_in(&self, readings: &[Reading], options: &ReadOptions) -> Vec<Found> {
        let found = |reading: &Reading| {
            let piece = |tiles: &Vec<usize>| {
                Piece::new(reading.write(tiles, options.blank.as_deref()), self.first_line + reading.line)
            };
            Found { goal: reading.goal.as_ref().map(piece), ..Found::board(piece(&reading.tiles)) }
        };
        let mut found: Vec<Found> = readings.iter().map(found).collect();
        let others =
            if found.len() > 1 { format!(", the first of {} boards", found.len()) } else { String::new() };
        found[0].notes.push(readings[0].note() + &others);
        found
    }
}
