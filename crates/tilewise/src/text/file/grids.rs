//! Files with no header: a board a line, or grids, perhaps under their sizes.

use std::collections::VecDeque;
use std::io::Read;

use super::block::Block;
use super::json::Json;
use super::line::Context;
use super::outline::Outline;
use super::passage::{Next, Passage};
use super::piece::{Found, Piece};
use super::recovery::count_titles;
use super::source::Source;
use super::table::Table;
use crate::model::Size;
use crate::text::candidates::roles_in;
use crate::text::chars::{brief, fold};
use crate::text::error::{Problem, TextError};
use crate::text::layout::Declared;
use crate::text::quiz;
use crate::text::reading::ReadOptions;
use crate::text::roles::Role;
use crate::text::scan::{is_rule, scan};

/// What came just before, with no empty line since.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
enum After {
    #[default]
    Gap,
    Line,
    /// A grid that has reached its declared size.
    FullGrid,
    /// The first rows of a grid that is past the limits, and has had its error.
    Refusal,
}

/// How the rest of a file is written.
pub(super) enum Form {
    Grids(Grids),
    Table(Table),
    Json(Json),
    /// Pieces with no header.
    Trays,
    Ended,
}

#[derive(Default)]
pub(super) struct Grids {
    block: Block,
    after: After,
    /// Whether the last whole line had an id.
    is_numbered: bool,
    has_found: bool,
    /// The last lines that were passed over as a title.
    title: Option<Piece>,
    passage: Passage,
    found: Vec<Found>,
}

impl Grids {
    /// Reads one line, and returns the file's form if that is now known to be another.
    pub fn read<R: Read>(
        &mut self,
        source: &mut Source<R>,
        options: &ReadOptions,
        found: &mut VecDeque<Found>,
    ) -> Option<Form> {
        let mut next = Next::End;
        let form = if Json::starts(source) {
            self.finish(options);
            Some(Form::Json(Json::default()))
        } else if let Some(line) = source.read_line() {
            let is_first = self.is_at_top() && self.block.rows.is_empty();
            let is_heading = |line: &Piece| {
                (line.text().matches(char::is_numeric).count() == 1 || !options.is_board(line.text()))
                    && quiz::is_heading(line.text(), |skipped| source.upcoming(skipped, true))
            };
            if is_first && line.as_ref().is_ok_and(is_heading) {
                return None;
            }
            let header = line.as_ref().ok().filter(|_| self.may_precede_header(options));
            let table = header.and_then(|line| {
                Table::under(line, options, |skipped| source.upcoming(skipped, skipped == 0))
            });
            if table.is_none() {
                self.passage.add(&line);
                if let Err(error) = line.and_then(|line| self.line(line, options)) {
                    self.refuse(error, options);
                }
                next = self.next(source);
            }
            table.map(Form::Table)
        } else {
            self.finish(options);
            if self.is_at_top() {
                self.found.extend(self.title.take().map(Found::board));
            }
            Some(Form::Ended)
        };
        if let Some(first) = self.found.first_mut() {
            self.has_found = true;
            first.title_line = self.title.take().map(|title| title.line());
        }
        if self.passage.settle(self.found.drain(..), next, options, found) {
            (self.after, self.title) = (After::Gap, None);
        }
        form
    }

    fn next<R: Read>(&self, source: &mut Source<R>) -> Next {
        let is_goal = |line: String| roles_in(&line).first() == Some(&Role::Goal);
        match source.next_mark() {
            _ if !self.block.rows.is_empty() => Next::SamePuzzle,
            None => Next::Unknown,
            Some(b'0'..=b'9' | b'.') => Next::Cells,
            _ if source.upcoming(0, false).is_some_and(is_goal) => Next::SamePuzzle,
            _ => Next::Words,
        }
    }

    /// Whether the last line was a puzzle without an id, so that another such line changes nothing here.
    pub fn is_among_lines(&self) -> bool {
        self.after == After::Line
            && !self.is_numbered
            && self.block.rows.is_empty()
            && self.title.is_none()
            && self.passage.is_between_puzzles()
    }

    fn is_at_top(&self) -> bool {
        !self.has_found && self.found.is_empty()
    }

    fn line(&mut self, line: Piece, options: &ReadOptions) -> Result<(), TextError> {
        let outline = match scan(line.text()) {
            Ok(_) if is_blank(line.text()) => {
                self.gap(options);
                None
            }
            Ok(tokens) if tokens.is_empty() => {
                self.block.skip_line();
                None
            }
            Ok(tokens) => Some(Outline::new(&tokens)),
            // The row is still one of its grid's, which will report the fault.
            Err(_) if self.block.is_sized() => Some(Outline { words: 2, ..Outline::default() }),
            Err(fault) => return Err(line.span().error(fault)),
        };
        if let Some(outline) = outline {
            self.content(&line, outline, options);
        }
        let Some(problem) = self.block.excess() else { return Ok(()) };
        let block = std::mem::take(&mut self.block);
        self.after = After::Refusal;
        Err(Piece::new(brief(&block.text), block.first_line).error(problem))
    }

    /// Whether the open block is nothing, or a few lines of a title.
    fn may_precede_header(&self, options: &ReadOptions) -> bool {
        let block = &self.block;
        let is_title = block.rows.len() < 8 && block.open_brackets == 0 && self.is_at_top();
        block.rows.is_empty()
            || is_title
                && !block.rows.iter().any(|(_, row)| row.has_mark && !row.is_prose)
                && !options.is_board(&block.text)
    }

    fn refuse(&mut self, error: TextError, options: &ReadOptions) {
        if error.problem == Problem::Binary && self.is_at_top() && !options.is_board(&self.block.text) {
            self.block = Block::default();
        }
        self.finish(options);
        self.found.push(Found::error(error));
    }

    /// An empty line ends a grid, unless its size or its brackets say that there is more.
    fn gap(&mut self, options: &ReadOptions) {
        let block = &self.block;
        let awaits_first_row = || block.rows.len() == 1 && !options.is_board(&block.text);
        if block.open_brackets > 0
            || block.is_sized() && (block.expected_height().is_some() || awaits_first_row())
        {
            return self.block.skip_line();
        }
        self.finish(options);
        self.after = After::Gap;
    }

    fn content(&mut self, line: &Piece, outline: Outline, options: &ReadOptions) {
        if self.block.open_brackets > 0 && !self.abandons_brackets(line, &outline, options) {
            self.block.push(line, outline);
            if self.block.open_brackets <= 0 {
                self.finish(options);
            }
            return;
        }
        if self.block.open_brackets > 0
            || self.block.is_ended_by(&outline)
            || self.follows_stray_number(&outline)
        {
            self.finish(options);
        }
        let wants_row =
            self.block.rows.len() == 1 || self.block.expected_height().is_some() && !outline.has_rows;
        if self.block.is_sized() && wants_row {
            return self.row(line, outline, options);
        }
        let is_in_grid = !self.block.rows.is_empty() && !self.block.is_prose();
        let context = Context { is_numbered: self.is_numbered, is_in_grid, is_alone: false };
        let found = match options.whole_line(line, &outline, context) {
            Some(found) => vec![Found { is_checked: true, ..found }],
            None if self.cannot_be_row(line, &outline, context, options) => {
                options.line_as_puzzles(line, &outline, context)
            }
            None if self.after == After::Refusal && outline.declared.is_none() => return,
            None => return self.row(line, outline, options),
        };
        self.is_numbered = found[0].id.is_some();
        if self.after != After::FullGrid {
            self.after = After::Line;
        }
        self.finish(options);
        self.found.extend(found.into_iter().map(|found| Found { is_line: true, ..found }));
        self.after = After::Line;
    }

    /// Whether a line that is no valid puzzle is meant for one all the same.
    fn cannot_be_row(
        &self,
        line: &Piece,
        outline: &Outline,
        context: Context,
        options: &ReadOptions,
    ) -> bool {
        let is_sentence =
            outline.is_prose && !outline.has_mark && outline.words > 2 && line.text().trim().contains(' ');
        let has_rows = outline.has_rows && !(is_sentence && self.is_at_top());
        let has_all_cells =
            |size: Size| !size.is_line() && size.cells() == outline.cells() && !outline.is_prose;
        outline.opened <= 0
            && (has_rows
                || options.size.is_some_and(has_all_cells)
                || !context.is_in_grid && options.is_mistyped_board(line))
    }

    /// Whether `line` is a new board, and the one before it lacks a closing bracket.
    fn abandons_brackets(&self, line: &Piece, outline: &Outline, options: &ReadOptions) -> bool {
        self.block.rows.last().is_some_and(|(_, last)| !last.ends_with_comma)
            && !line.text().starts_with(char::is_whitespace)
            && options.whole_line(line, outline, Context::default()).is_some()
    }

    /// Whether a number after a full grid is followed by the next grid's true size line.
    fn follows_stray_number(&self, next: &Outline) -> bool {
        let is_number = self.after == After::FullGrid && self.block.rows.len() == 1 && self.block.is_sized();
        is_number && matches!(next.declared, Some(Declared::Side(2..=9)))
    }

    /// Adds a row to the block, and ends the block if it has reached its size or the limit.
    fn row(&mut self, line: &Piece, outline: Outline, options: &ReadOptions) {
        self.block.push(line, outline);
        if self.block.open_brackets > 0 {
            return;
        }
        if self.block.is_full(options) {
            self.finish(options);
            self.after = After::FullGrid;
        } else if self.block.rows.len() > Size::MAX_SIDE + 1 {
            self.finish(options);
            self.after = if self.found.len() > 2 { After::Line } else { After::Refusal };
        }
    }

    /// Ends the block, which is one board if it can be.
    fn finish(&mut self, options: &ReadOptions) {
        let block = std::mem::take(&mut self.block);
        let Some((_, first)) = block.rows.first() else { return };
        let lines = Piece::new(&*block.text, block.first_line);
        let is_one_row = block.rows.len() == 1;
        let is_whole = options.size.is_some_and(|size| size.height() == 1);
        if is_one_row && self.after == After::FullGrid && !first.is_prose && !is_whole {
            self.found.push(Found::error(lines.error(Problem::LeftOver(brief(block.text.trim())))));
        } else if block.is_sized() && !is_one_row {
            self.found.push(Found::board(lines));
        } else if options.is_board(&block.text) {
            self.found.push(Found { is_checked: true, ..Found::board(lines) });
        } else if let Some(declared) = block.declared.filter(|_| is_one_row && first.is_only_a_size()) {
            let (width, height) = declared.for_width(0);
            let problem = Size::new(width, height).map_or_else(Problem::from, Problem::SizeAlone);
            self.found.push(Found::error(lines.error(problem)));
        } else if self.is_at_top() && block.is_like_a_title() {
            self.title = Some(lines);
        } else {
            self.finish_bad_grid(&lines, &block, options);
        }
    }

    fn finish_bad_grid(&mut self, lines: &Piece, block: &Block, options: &ReadOptions) {
        let is_among_lines = self.after == After::Line && !self.is_at_top();
        let titles = if is_among_lines { 0 } else { count_titles(lines, &block.rows) };
        let rows = &block.rows[titles..];
        let rest = lines.part(rows[0].0.start..lines.text().len());
        if titles > 0 {
            self.title = Some(lines.clone());
        }
        if titles > 0 && options.is_board(rest.text()) {
            self.found.push(Found::board(rest));
        } else {
            self.found.extend(options.recover(lines, rows, self.is_numbered, self.after == After::Line));
        }
    }
}

/// Whether `line` is empty, or a spreadsheet's empty row.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().map(fold).all(|c| c.is_whitespace() || ",;|\"\x1a".contains(c)) && !is_rule(line)
}
