//! Tables with a header: tabs, commas, semicolons, bars or aligned columns.

use std::collections::VecDeque;
use std::io::Read;

use super::columns::{CELL_NAMES, START_NAMES, rename};
use super::outline::Outline;
use super::piece::{Found, Piece};
use super::source::Source;
use crate::model::Size;
use crate::text::MAX_TEXT;
use crate::text::candidates::holds_numbered;
use crate::text::chars::{brief, fold, folded};
use crate::text::error::{Problem, TextError};
use crate::text::reading::ReadOptions;
use crate::text::roles::{Role, roles};
use crate::text::scan::{is_rule, scan};

pub(super) struct Table {
    delimiter: char,
    names: Vec<String>,
    /// For the first row.
    notes: Vec<String>,
    /// Lines that were read in search of a closing quote.
    unread: VecDeque<Result<Piece, TextError>>,
}

enum Broken {
    /// The record ends inside the quotes that open at this offset.
    Open(usize),
    /// The quotes that open at this offset close in the middle of a field.
    Stray(usize),
}

/// Whether `line` is all numbers, but for one word that may be a blank.
fn is_row_of_grid(line: &str) -> bool {
    let words = line.split(|c: char| !c.is_alphanumeric() && c != '_').filter(|word| !word.is_empty());
    let (numbers, others): (Vec<&str>, Vec<&str>) = words.partition(|word| word.parse::<u32>().is_ok());
    numbers.len() > 1 && others.len() <= 1
}

impl Table {
    /// The table whose header `line` is, if it is one. `below` gives the lines that come next, and may wait for them.
    pub fn under(
        line: &Piece,
        options: &ReadOptions,
        mut below: impl FnMut(usize) -> Option<String>,
    ) -> Option<Table> {
        let text = line.text();
        if text.len() > 1 << 16
            || text.trim_start().starts_with("# ")
            || !text.starts_with(',') && !text.contains(char::is_alphabetic)
        {
            return None;
        }
        ['\t', ',', ';', '|', ' '].into_iter().find_map(|delimiter| {
            let mut names = names(&split(line, delimiter).ok()?);
            let is_known =
                |name: &String| START_NAMES.contains(&&**name) || ["id", "goal", "moves"].contains(&&**name);
            // "Board 1" and "start of the list" are titles; a row of words with a blank is a board's.
            let is_header = match delimiter {
                ' ' => names.iter().filter(|name| is_known(name)).count() > 1,
                _ => !names.iter().any(|name| name == "." || name.contains('/') && name.contains(" .")),
            };
            let has_start = |names: &[String]| {
                names.iter().any(|name| START_NAMES.contains(&&**name) || name == CELL_NAMES[0])
            };
            let is_named = has_start(&names);
            let are_words = || {
                names.iter().all(|name| {
                    !name.contains([':', '=', '/', '[', '('])
                        && name.matches(char::is_numeric).count() < 3
                        && !matches!(&**name, "x" | "_" | "*")
                })
            };
            let counts_from_zero =
                || names[1..].iter().zip(0..).all(|(name, count)| name.parse() == Ok(count));
            let has_numbers = || names.iter().any(|name| name.parse::<u32>().is_ok()) || is_row_of_grid(text);
            let holds_board = || {
                names.iter().any(|name| holds_numbered(name))
                    || holds_numbered(&names[1..].join(",")) && !counts_from_zero()
            };
            (is_header
                && !names.is_empty()
                && !holds_board()
                && (is_named || names.len() > 1 && are_words() && (!has_numbers() || counts_from_zero())))
            .then_some(())?;

            let next = Piece::new(below(0).unwrap_or_default(), 0);
            let fields = split(&next, delimiter).unwrap_or_default();
            let values: Vec<&str> = fields.iter().map(|field| field.text().trim()).collect();
            let is_board = |text: &str| {
                scan(text).map_or(true, |tokens| {
                    Some(Outline::new(&tokens)).is_some_and(|line| line.has_rows || line.cells() >= 9)
                }) || options.is_board(text)
            };
            // A lone `Start`, or `Start  Goal`, may as well stand above a grid.
            let is_heading = match &names[..] {
                [_] => {
                    !is_board(next.text())
                        || below(1).is_some_and(|line| roles(&line).iter().any(|&role| role != Role::Start))
                }
                [one, other]
                    if " \t".contains(delimiter) && !roles(one).is_empty() && !roles(other).is_empty() =>
                {
                    values.len() != 2 || !is_board(values[0])
                }
                _ => !is_named && values.len() != names.len(),
            };
            let notes = rename(&mut names, &values);
            (!is_heading && has_start(&names)).then(|| Table {
                delimiter,
                names,
                notes,
                unread: VecDeque::new(),
            })
        })
    }

    /// Reads one record, and says whether there may be more.
    pub fn read<R: Read>(
        &mut self,
        source: &mut Source<R>,
        options: &ReadOptions,
        found: &mut VecDeque<Found>,
    ) -> bool {
        let Some(line) = self.unread.pop_front().or_else(|| source.read_line()) else { return false };
        let is_comment = line.as_ref().is_ok_and(|line| folded(line.text()).trim_start().starts_with('#'));
        if line.as_ref().is_ok_and(|line| is_rule(line.text()) || line.text().trim_start().starts_with("# "))
        {
            return true;
        }
        let row = line
            .and_then(|line| self.record(line, source))
            .and_then(|(record, fields)| self.row(&record, fields));
        // `#12` may be an id.
        let is_kept = |row: &Found| {
            !is_comment || row.start.as_ref().is_ok_and(|start| options.board(start.text()).is_ok())
        };
        found.extend(row.unwrap_or_else(|error| Some(Found::error(error))).filter(is_kept));
        true
    }

    /// The record that starts with `line`, and its fields. A quoted field may hold a board's rows.
    fn record<R: Read>(
        &mut self,
        line: Piece,
        source: &mut Source<R>,
    ) -> Result<(Piece, Vec<Piece>), TextError> {
        let mut record = line.clone();
        let mut more: Vec<Result<Piece, TextError>> = Vec::new();
        loop {
            let at = match split(&record, self.delimiter) {
                Ok(fields) => return Ok((record, fields)),
                Err(Broken::Open(at))
                    if more.len() <= 2 * Size::MAX_SIDE && record.text().len() < MAX_TEXT =>
                {
                    let next = self.unread.pop_front().or_else(|| source.read_line());
                    more.extend(next.clone());
                    if let Some(Ok(next)) = next {
                        record = Piece::new(format!("{}\n{}", record.text(), next.text()), line.first_line);
                        continue;
                    }
                    at
                }
                Err(Broken::Open(at) | Broken::Stray(at)) => at,
            };
            more.into_iter().rev().for_each(|line| self.unread.push_front(line));
            return Err(record.span().error(Problem::Unbalanced('"').at(at)));
        }
    }

    fn row(&mut self, record: &Piece, mut fields: Vec<Piece>) -> Result<Option<Found>, TextError> {
        let is_empty = |field: &Piece| folded(field.text()).trim_matches([' ', '\x1a']).is_empty();
        if fields.iter().all(is_empty) {
            return Ok(None);
        }
        let is_named =
            |field: &Piece| START_NAMES.iter().any(|name| name.eq_ignore_ascii_case(field.text().trim()));
        if fields.iter().any(is_named) && !fields.iter().any(|field| field.text().contains(['.', '0', '/'])) {
            self.names = names(&fields);
            return Ok(None);
        }
        let columns = |name: &str| {
            (0..self.names.len()).filter(|&column| self.names[column] == name).collect::<Vec<_>>()
        };
        let start_name = START_NAMES.into_iter().find(|name| self.names.iter().any(|found| found == name));
        let start_column = columns(start_name.unwrap_or(CELL_NAMES[0]))[0];
        let spare = fields.len().saturating_sub(self.names.len());
        if self.delimiter == ' ' && spare > 0 {
            // Between spaces, only the board can have more words than one.
            let end = fields[start_column + spare].range.end;
            fields[start_column].range.end = end;
            fields.drain(start_column + 1..=start_column + spare);
        }
        let end = record.text().len();
        let field = |name: &str| {
            let Some(column) = self.names.iter().position(|found| found == name) else {
                let cells = columns(CELL_NAMES[["start", "goal"].iter().position(|&whole| whole == name)?]);
                let cells = fields.get(*cells.first()?..=*cells.last()?)?;
                let words: Vec<&str> =
                    cells.iter().map(|cell| if is_empty(cell) { "." } else { cell.text() }).collect();
                return Some(cells[0].replaced(&words.join(",")));
            };
            let field = fields.get(column).cloned().unwrap_or_else(|| record.part(end..end));
            // The apostrophe that keeps a spreadsheet from running text as a formula is no part of it.
            let is_guarded = field
                .text()
                .strip_prefix('\'')
                .is_some_and(|text| folded(text).trim_start().starts_with(['=', '+', '-', '@']));
            Some(if is_guarded { field.part(1..field.text().len()) } else { field })
        };
        let mut row = Found::from_fields(record, field);
        if let Some(extra) = fields.iter().skip(self.names.len()).find(|field| !is_empty(field)) {
            row.start = Err(extra.error(Problem::ExtraField(brief(extra.text().trim()))));
        }
        for name in start_name.into_iter().chain(["goal", "moves"]) {
            let texts: Vec<&Piece> =
                columns(name).into_iter().filter_map(|column| fields.get(column)).collect();
            if let Some(other) = texts.iter().find(|other| other.text() != texts[0].text()) {
                row.start = Err(other.error(Problem::DoubledColumn(name.into())));
            }
        }
        row.notes = std::mem::take(&mut self.notes);
        Ok(Some(row))
    }
}

fn names(fields: &[Piece]) -> Vec<String> {
    fields.iter().map(|field| folded(field.text()).trim().to_lowercase()).collect()
}

/// The fields of `record`, without their quotes, each knowing its place.
fn split(record: &Piece, delimiter: char) -> Result<Vec<Piece>, Broken> {
    const MAX_FIELDS: usize = 1 << 17;
    let text = record.text();
    let is_padding = |c: char| fold(c) == ' ';
    // A full-width comma is text in a table of plain ones.
    let is_plain = text.contains(delimiter);
    let is_delimiter = |c: char| c == delimiter || !is_plain && fold(c) == delimiter;
    let mut fields = Vec::new();
    let mut start = 0;
    loop {
        start = text.len() - text[start..].trim_start_matches(is_padding).len();
        let length = |from: usize| text[from..].find(is_delimiter).unwrap_or(text.len() - from);
        let mut end = start + length(start);
        let mut field = record.part(start..end);
        if text[start..].starts_with('"') {
            let close = closing_quote(text, start + 1).ok_or(Broken::Open(start))?;
            let after = close + 1 + length(close + 1);
            if text[close + 1..after].chars().all(is_padding) {
                let inner = record.part(start + 1..close);
                end = after;
                field = if inner.text().contains('"') {
                    inner.replaced(&inner.text().replace("\"\"", "\""))
                } else {
                    inner
                };
            } else if close >= end || text[start..close].contains('\n') {
                return Err(Broken::Stray(start));
            }
        }
        if delimiter != ' ' || start < end {
            fields.push(field);
        }
        match text[end..].chars().next() {
            Some(delimiter) if fields.len() < MAX_FIELDS => start = end + delimiter.len_utf8(),
            _ => return Ok(fields),
        }
    }
}

fn closing_quote(text: &str, mut from: usize) -> Option<usize> {
    loop {
        let quote = from + text[from..].find('"')?;
        if !text[quote + 1..].starts_with('"') {
            return Some(quote);
        }
        from = quote + 2;
    }
}
