//! Canonical text, which reads back as the same board.

use std::fmt::{self, Write};

use unicode_width::UnicodeWidthStr;

use super::chars::{composed, escape, fold, is_mark, is_unsafe};
use crate::model::{Board, Cell, Label, Size, Target, are_numbered};

/// Canonical text, such as `1 2 3/4 5 0`. The alternate form, `{:#}`, is a grid with aligned columns.
///
/// ```
/// let board: tilewise::Board = "AB/C.".parse()?;
/// assert_eq!(board.to_string(), "A B/C .");
/// assert_eq!(format!("{board:#}"), "A B\nC .");
/// # Ok::<(), tilewise::TextError>(())
/// ```
impl fmt::Display for Board {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(self.size(), self.cells(), out)
    }
}

/// As for [`Board`], with `?` for any tile.
impl fmt::Display for Target {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write_cells(self.size(), self.cells(), out)
    }
}

fn write_cells(size: Size, cells: &[Cell], out: &mut fmt::Formatter<'_>) -> fmt::Result {
    if !out.alternate() {
        return out.write_str(&canonical(size, cells));
    }
    let has_blank = cells.contains(&Cell::Blank);
    let word = |cell| {
        let mut word = String::new();
        write_cell(cell, has_blank.then_some('.'), &mut word);
        word
    };
    write_grid(size, &cells.iter().map(word).collect::<Vec<_>>(), out)
}

/// The canonical text of a board's or a goal's `cells`.
pub(crate) fn canonical(size: Size, cells: &[Cell]) -> String {
    let is_numbered = are_numbered(cells.iter().filter_map(Cell::label), cells.len() - 1);
    let has_blank = cells.iter().any(|cell| matches!(cell, Cell::Blank));
    let blank = has_blank.then_some(if is_numbered { '0' } else { '.' });
    let mut text = String::with_capacity(3 * cells.len());
    if size.is_line() {
        write!(text, "{size}: ").expect("a string takes any text");
    }
    let mut column = 0;
    for cell in cells {
        write_cell(cell, blank, &mut text);
        column = if column + 1 == size.width() { 0 } else { column + 1 };
        text.push(if column == 0 { '/' } else { ' ' });
    }
    text.pop();
    text
}

/// `blank` is the mark of the blank, if the board shows one.
#[inline]
fn write_cell(cell: &Cell, blank: Option<char>, text: &mut String) {
    match cell {
        Cell::Blank => text.push(blank.unwrap_or('.')),
        Cell::Any => text.push('?'),
        Cell::Wall => text.push('='),
        Cell::Tile(label) => write_label(label, blank.is_some(), text),
    }
}

fn write_grid(size: Size, words: &[String], out: &mut fmt::Formatter<'_>) -> fmt::Result {
    let width = words.iter().map(|word| word.width()).max().unwrap_or(0);
    for (index, word) in words.iter().enumerate() {
        if index > 0 {
            out.write_char(if size.column(index) == 0 { '\n' } else { ' ' })?;
        }
        write!(out, "{:1$}{word}", "", width - word.width())?;
    }
    Ok(())
}

/// Adds `label` to `text`, quoted if it could be misread. Beside a `.`, no other mark can be.
#[inline]
pub(super) fn write_label(label: &Label, has_blank: bool, text: &mut String) {
    // The usual labels go round the formatter, which would take longer than a small board's solution.
    let Some(number @ 1..100) = label.number() else { return write_any_label(label, has_blank, text) };
    let digit = |value: u32| char::from(b'0' + value as u8);
    if number >= 10 {
        text.push(digit(number / 10));
    }
    text.push(digit(number % 10));
}

fn write_any_label(label: &Label, has_blank: bool, text: &mut String) {
    let start = text.len();
    write!(text, "{label}").expect("a string takes any text");
    let bare = &text[start..];
    let is_plain = |c: char| match c {
        '\0'..='\x7f' => c.is_ascii_alphanumeric() || "_-+*".contains(c),
        _ => fold(c) == c && !is_unsafe(c) && !('\u{2500}'..='\u{257f}').contains(&c),
    };
    let is_composed = bare.is_ascii() || composed(bare) == bare;
    let is_dashes = bare.chars().all(|c| c == '-' || c == '+');
    if bare.chars().all(is_plain) && is_composed && !is_dashes && (has_blank || !is_mark(bare)) {
        return;
    }
    let bare = text.split_off(start);
    text.push('"');
    for c in bare.chars() {
        match c {
            '"' | '\\' => text.extend(['\\', c]),
            _ if is_unsafe(c) || fold(c) != c => text.push_str(&escape(c)),
            _ => text.push(c),
        }
    }
    text.push('"');
}
