//! Files with no header: a board a line, or grids, perhaps under their sizes.

use std::collections::VecDeque;
use std::io::Read;
use std::ops::Range;

use super::super::chars::{brief, fold};
use super::super::error::{Problem, TextError};
use super::super::scan::{is_rule, scan};
use super::super::shape::{Declared, is_square, shape};
use super::super::{MAX_TEXT, ReadOptions};
use super::line::{Context, Outline};
use super::source::Source;
use super::table::Table;
use super::{Form, Found, Piece};
use crate::Size;

/// Lines that may turn out to be one board.
#[derive(Default)]
struct Block {
    text: String,
    first_line: usize,
    rows: Vec<(Range<usize>, Outline)>,
    /// What the first row says, for as long as it may be a size line.
    declared: Option<Declared>,
    open_brackets: isize,
}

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

#[derive(Default)]
pub(super) struct Grids {
    block: Block,
    after: After,
    is_numbered: bool,
    has_found: bool,
    /// The last lines that were passed over as a title.
    title: Option<Piece>,
    /// A lone `tiles`, `board` or `start`: a header if a whole board comes next.
    heading: Option<Table>,
    found: Vec<Found>,
}

impl Block {
    fn push(&mut self, line: &Piece, outline: Option<Outline>) {
        if self.rows.is_empty() {
            let Some(outline) = &outline else { return };
            (self.first_line, self.declared) = (line.first_line, outline.declared);
        }
        let start = self.text.len();
        // Comments and empty lines are kept only as line ends, for the line numbers.
        if let Some(outline) = outline {
            self.text += line.text();
            self.open_brackets += outline.opened;
            self.rows.push((start..self.text.len(), outline));
        }
        self.text.push('\n');
    }

    fn is_prose(&self) -> bool {
        !self.rows.is_empty() && self.rows.iter().all(|(_, row)| row.is_prose)
    }

    /// Whether the first row is a size line and could not be a row: `3`, but not `123` above `456`.
    fn is_sized(&self) -> bool {
        match (self.declared, &self.rows[..]) {
            (Some(Declared::Side(_)), [(_, head), (_, row), ..]) => head.characters != row.characters,
            (Some(Declared::EitherWay(..)), [_, (_, row), ..]) => row.words != 2,
            (declared, _) => declared.is_some(),
        }
    }

    /// The width and height that the size line gives, if the first row under it agrees.
    fn expected(&self) -> Option<(usize, usize)> {
        let (declared, (_, row)) = (self.declared?, self.rows.get(1)?);
        let mut sizes =
            [row.words, row.characters, row.words + 1].into_iter().map(|width| declared.for_width(width));
        sizes.find(|&(width, _)| row.could_be_row_of(width))
    }
}

impl Grids {
    pub fn is_at_top(&self) -> bool {
        !self.has_found
            && (self.block.rows.is_empty() || self.block.is_prose() && self.block.open_brackets == 0)
    }

    /// Reads one line, and returns the file's form if that is now known to be another.
    pub fn read<R: Read>(
        &mut self,
        source: &mut Source<R>,
        options: &ReadOptions,
        found: &mut VecDeque<Found>,
    ) -> Option<Form> {
        let form = match source.read_line() {
            Some(Ok(line)) => self.line(line, options).map(Form::Table),
            Some(Err(error)) => {
                self.refuse(error, options);
                None
            }
            None => {
                self.finish(options);
                if !self.has_found && self.found.is_empty() && self.heading.is_none() {
                    self.found.extend(self.title.take().map(Found::board));
                }
                Some(Form::Ended)
            }
        };
        if let Some(first) = self.found.first_mut() {
            self.has_found = true;
            first.title_line = self.title.take().map(|title| title.line());
        }
        found.extend(self.found.drain(..));
        form
    }

    fn line(&mut self, line: Piece, options: &ReadOptions) -> Option<Table> {
        let is_free = self.block.rows.is_empty()
            || !self.has_found
                && self.block.open_brackets == 0
                && !options.is_board(&self.block.text[..self.block.text.len().min(256)])
                && self.block.rows.len() < 8
                && self.block.declared.is_none();
        if let Some(table) =
            Table::under(&line).filter(|_| is_free && !line.text().trim_start().starts_with("# "))
        {
            if !table.has_one_column() {
                return Some(table);
            }
            self.heading = Some(table);
            self.title = Some(line);
            self.block = Block::default();
            return None;
        }
        let outline = match scan(line.text()) {
            Ok(tokens) if tokens.is_empty() && !is_blank(line.text()) => None,
            Ok(tokens) => Some(Outline::new(&tokens)),
            Err(_) if self.heading.is_some() => {
                return self.heading.take().map(|table| table.starting_with(line));
            }
            Err(_) if self.block.is_sized() && line.text().len() < MAX_TEXT / Size::MAX_SIDE => {
                Some(Outline { words: 2, ..Outline::default() })
            }
            Err(fault) => {
                self.refuse(line.span().error(fault), options);
                return None;
            }
        };
        match outline {
            None => self.block.push(&line, None),
            Some(outline) if outline.words == 0 && is_blank(line.text()) => self.gap(&line, options),
            Some(outline) => {
                let is_board = || outline.has_rows || outline.cells() >= 9 || options.is_board(line.text());
                if let Some(table) = self.heading.take().filter(|_| is_board()) {
                    return Some(table.starting_with(line));
                }
                self.content(&line, outline, options);
            }
        }
        if self.block.text.len() > MAX_TEXT {
            let start = Piece::new(brief(&self.block.text), self.block.first_line);
            self.block = Block::default();
            self.refuse(start.error(Problem::TooLong), options);
            self.after = After::Refusal;
        }
        None
    }

    fn refuse(&mut self, error: TextError, options: &ReadOptions) {
        if error.problem == Problem::Binary && !self.has_found {
            self.block = Block::default();
        }
        self.finish(options);
        self.found.push(Found::error(error));
    }

    fn gap(&mut self, line: &Piece, options: &ReadOptions) {
        let block = &self.block;
        let awaits_first_row =
            block.rows.len() == 1 && self.after != After::FullGrid && !options.is_board(&block.text);
        if block.open_brackets > 0 || block.is_sized() && (awaits_first_row || block.expected().is_some()) {
            return self.block.push(line, None);
        }
        self.finish(options);
        self.after = After::Gap;
    }

    fn content(&mut self, line: &Piece, outline: Outline, options: &ReadOptions) {
        if self.block.open_brackets > 0 && !self.abandons_brackets(line, &outline, options) {
            self.block.push(line, Some(outline));
            return if self.block.open_brackets <= 0 {
                self.finish(options)
            };
        }
        if self.ends_block(&outline, options) {
            self.finish(options);
        }
        if self.block.is_sized()
            && (self.block.rows.len() == 1 || self.block.expected().is_some() && !outline.has_rows)
        {
            return self.row(line, outline, options);
        }
        let is_in_grid = !self.block.rows.is_empty() && !self.block.is_prose();
        let context = Context { is_numbered: self.is_numbered, is_in_grid, is_alone: false };
        let is_title =
            || outline.is_prose && !self.has_found && !outline.has_mark && shape(line.text(), None).is_err();
        let found = match options.whole_line(line, &outline, context) {
            Some(found) => vec![found],
            None if outline.has_rows && outline.opened <= 0 && !is_title()
                || !is_in_grid && options.is_mistyped_board(line) =>
            {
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
        self.found.extend(found);
        self.after = After::Line;
    }

    /// Whether `line` is a new board, and the one before it lacks a closing bracket.
    fn abandons_brackets(&self, line: &Piece, outline: &Outline, options: &ReadOptions) -> bool {
        self.block.rows.last().is_some_and(|(_, last)| !last.ends_with_comma)
            && !line.text().starts_with(char::is_whitespace)
            && options.whole_line(line, outline, Context::default()).is_some()
    }

    /// Whether the next line starts something new although no empty line says so.
    fn ends_block(&self, next: &Outline, options: &ReadOptions) -> bool {
        let block = &self.block;
        let Some((_, last)) = block.rows.last() else { return false };
        let is_size = matches!(next.declared, Some(Declared::Side(_) | Declared::WidthHeight(..)));
        let is_cut_short = block.is_sized()
            && is_size
            && last.words > 1
            && block.rows.len() > 1
            && !(last.words == 2 && next.has_empty_cell);
        let is_after_title = block.is_prose()
            && (next.declared.is_some() || next.opened > 0)
            && (last.words != next.words || next.words == 1 && options.size.is_none());
        let is_stray_number = block.rows.len() == 1
            && self.after == After::FullGrid
            && block.declared.is_some()
            && is_size
            && next.characters == 1;
        block.open_brackets > 0 || is_cut_short || is_after_title || is_stray_number
    }

    /// Adds a row to the block, and ends the block if it has reached its size.
    fn row(&mut self, line: &Piece, outline: Outline, options: &ReadOptions) {
        let holds_board =
            self.block.rows.len() == 1 && self.block.declared.is_some() && outline.opened <= 0 && {
                let cells = self
                    .block
                    .declared
                    .map(|declared| declared.for_width(0))
                    .map_or(0, |(width, height)| width.saturating_mul(height));
                outline.has_rows
                    || cells > 1 && outline.cells() == cells
                    || outline.cells() >= 9
                        && !self.block.declared.is_some_and(|declared| {
                            outline.could_be_row_of(declared.for_width(outline.cells()).0)
                        })
                        && options.is_board(line.text())
            };
        self.block.push(line, Some(outline));
        let block = &mut self.block;
        let rows = block.rows.len();
        let is_at_height = block.expected().is_some_and(|(_, height)| rows == height.saturating_add(1));
        let mut is_full = holds_board || is_at_height;
        if is_full && !block.is_sized() && !shape(&block.text, options.size).is_ok_and(|shape| shape.is_sized)
        {
            (is_full, block.declared) = (false, None);
        }
        if let Some(size) = options.size.filter(|_| rows > 1 && !block.is_sized() || block.declared.is_none())
        {
            let titles = block
                .rows
                .iter()
                .take_while(|(_, row)| row.is_prose && !row.could_be_row_of(size.width()))
                .count();
            let is_grid = block.rows[titles..].iter().any(|(_, row)| row.could_be_row_of(size.width()));
            is_full |= rows - titles == size.height()
                && is_grid
                && (block.declared.is_none() || options.is_board(&block.text));
        }
        if block.open_brackets > 0 {
            return;
        }
        if is_full || rows > Size::MAX_SIDE + 1 {
            let count = self.found.len();
            self.finish(options);
            self.after = if is_full {
                After::FullGrid
            } else if self.found.len() == count + 1 {
                After::Refusal
            } else {
                After::Line
            };
        }
    }

    /// Ends the block. It is one board if it can be; otherwise it is read in the way that explains most.
    fn finish(&mut self, options: &ReadOptions) {
        let block = std::mem::take(&mut self.block);
        let Some((_, first)) = block.rows.first() else { return };
        let lines = Piece::new(&*block.text, block.first_line);
        let is_left_over =
            self.after == After::FullGrid && block.rows.len() == 1 && !first.is_prose && first.opened == 0;
        let found = if is_left_over {
            vec![Found::error(lines.error(Problem::LeftOver(brief(block.text.trim()))))]
        } else if block.is_sized() && block.rows.len() > 1 || options.is_board(&block.text) {
            vec![Found::board(lines)]
        } else if let Some(declared) = block.declared.filter(|_| {
            block.rows.len() == 1 && first.characters < 4
                || matches!(first.declared, Some(Declared::WidthHeight(..)))
        }) {
            let (width, height) = declared.for_width(0);
            vec![Found::error(
                lines.error(Size::new(width, height).map_or_else(Problem::from, Problem::SizeAlone)),
            )]
        } else if block.is_prose()
            && !self.has_found
            && self.found.is_empty()
            && !block.rows.iter().any(|(_, row)| row.has_mark && block.rows.len() > 1)
        {
            self.title = Some(lines);
            return;
        } else {
            self.rescue(&lines, &block.rows, options)
        };
        self.found.extend(found);
    }

    /// Reads rows that do not make one board: a grid under a title, a list, or a puzzle on each row.
    fn rescue(
        &mut self,
        lines: &Piece,
        rows: &[(Range<usize>, Outline)],
        options: &ReadOptions,
    ) -> Vec<Found> {
        let titles = rows.iter().take_while(|(_, row)| row.is_prose && row.opened == 0).count();
        if let Some((range, _)) = rows.get(titles).filter(|_| titles > 0) {
            let rest = lines.part(range.start..lines.text().len());
            let has_letters =
                lines.text()[range.clone()].chars().any(|c| c.is_alphabetic() && !"xX".contains(c));
            if !has_letters || rows[titles - 1].1.words != rows[titles].1.words && rows.len() - titles > 2 {
                self.title = Some(lines.clone());
                if options.is_board(rest.text()) {
                    return vec![Found::board(rest)];
                }
                let shifted = |(row, outline): &(Range<usize>, Outline)| {
                    (row.start - range.start..row.end - range.start, outline.clone())
                };
                return self.rescue(&rest, &rows[titles..].iter().map(shifted).collect::<Vec<_>>(), options);
            }
        }
        if rows.iter().any(|(_, row)| row.opened != 0) {
            return options.list(lines).unwrap_or_else(|| vec![Found::board(lines.clone())]);
        }
        let each = || rows.iter().map(|(range, outline)| (lines.part(range.clone()), outline));
        let valid = |is_numbered: bool| {
            let context = Context { is_numbered, is_in_grid: true, is_alone: true };
            each().filter_map(move |(line, outline)| options.whole_line(&line, outline, context))
        };
        let is_numbered = self.is_numbered || valid(true).filter(|found| found.id.is_some()).nth(1).is_some();
        let width = rows[0].1.cells();
        let is_even = rows.iter().all(|(_, row)| row.cells() == width);
        let are_flat_boards = is_even
            && width >= 9
            && is_square(width)
            && width != rows.len()
            && rows.iter().filter(|(_, row)| row.has_mark || row.words == 1).nth(1).is_some();
        let is_among_lines = self.after == After::Line && !(is_even && width < 8);
        if rows.len() == 1 || are_flat_boards || is_among_lines || valid(is_numbered).next().is_some() {
            let context = Context { is_numbered, ..Context::default() };
            return each()
                .flat_map(|(line, outline)| options.line_as_puzzles(&line, outline, context))
                .collect();
        }
        if is_even && each().all(|(line, _)| options.is_board(line.text())) {
            return vec![Found::error(lines.error(Problem::RowsOrBoards(width.isqrt())))];
        }
        vec![Found::board(lines.clone())]
    }
}

/// Whether `line` is empty, or a spreadsheet's empty row.
fn is_blank(line: &str) -> bool {
    line.chars().map(fold).all(|c| c.is_whitespace() || ",;|\"\x1a".contains(c)) && !is_rule(line)
}
