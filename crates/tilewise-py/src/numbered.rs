//! A short cut for the usual boards: 0 to n - 1 once each, plainly written.
//!
//! The full reader costs more than the search of a 3x3 board. Whatever is not recognised here, errors
//! included, is left to it.

use pyo3::prelude::*;
use pyo3::types::{PyInt, PyList, PyString, PyTuple};
use tilewise::{Board, Size};

const MOST_CELLS: usize = u64::BITS as usize;

/// Distinct small numbers, in rows of one length.
pub struct Numbers {
    cells: [u32; MOST_CELLS],
    count: usize,
    seen: u64,
    width: usize,
    rows: usize,
}

impl Numbers {
    fn new() -> Self {
        Numbers { cells: [0; MOST_CELLS], count: 0, seen: 0, width: 0, rows: 0 }
    }

    pub fn from_object(source: &Bound<'_, PyAny>) -> Option<Self> {
        if let Ok(text) = source.cast_exact::<PyString>() {
            return Self::from_text(text.to_str().ok()?.as_bytes());
        }
        let mut numbers = Self::new();
        each_item(source, |item| {
            if item.is_exact_instance_of::<PyInt>() {
                return (numbers.rows == 0).then(|| numbers.push_object(item))?;
            }
            (numbers.count == numbers.rows * numbers.width).then_some(())?;
            each_item(item, |cell| numbers.push_object(cell))?;
            numbers.end_row()
        })?;
        // A single list inside a list is a line, not a flat square.
        (numbers.rows != 1).then_some(numbers)
    }

    pub fn from_cells(mut cells: impl Iterator<Item = i32>) -> Option<Self> {
        let mut numbers = Self::new();
        cells.try_for_each(|cell| numbers.push(cell.try_into().ok()?))?;
        Some(numbers)
    }

    fn from_text(text: &[u8]) -> Option<Self> {
        let mut numbers = Self::new();
        let is_spaced = text.iter().any(|byte| matches!(byte, b' ' | b','));
        let mut number = None;
        for &byte in text {
            match byte {
                b'0'..=b'9' if is_spaced => {
                    number = Some(number.unwrap_or(0).min(99) * 10 + u32::from(byte - b'0'));
                }
                b'0'..=b'9' => numbers.push(u32::from(byte - b'0'))?,
                b'.' if !is_spaced => numbers.push(0)?,
                b' ' | b',' | b'/' if is_spaced => numbers.push(number.take()?)?,
                b'/' => {}
                _ => return None,
            }
            if byte == b'/' {
                numbers.end_row()?;
            }
        }
        if is_spaced {
            numbers.push(number?)?;
        }
        if numbers.rows > 0 {
            numbers.end_row()?;
        }
        Some(numbers)
    }

    fn push_object(&mut self, cell: &Bound<'_, PyAny>) -> Option<()> {
        self.push(cell.cast_exact::<PyInt>().ok()?.extract().ok()?)
    }

    fn push(&mut self, number: u32) -> Option<()> {
        let bit = 1u64.checked_shl(number).filter(|bit| self.seen & bit == 0)?;
        self.seen |= bit;
        self.cells[self.count] = number;
        self.count += 1;
        Some(())
    }

    fn end_row(&mut self) -> Option<()> {
        if self.rows == 0 {
            self.width = self.count;
        }
        self.rows += 1;
        (self.count == self.rows * self.width).then_some(())
    }

    /// The board, if it has at least two rows and columns, and agrees with any `declared` size.
    pub fn board(&self, declared: Option<Size>) -> Option<Board> {
        let size = match (self.rows, declared) {
            (0, Some(size)) => size,
            (0, None) => Size::new(self.count.isqrt(), self.count.isqrt()).ok()?,
            (rows, _) => Size::new(self.width, rows).ok()?,
        };
        let is_usual = self.seen.trailing_ones() as usize == self.count
            && size.width().min(size.height()) > 1
            && declared.is_none_or(|declared| declared == size);
        is_usual.then(|| Board::from_numbers(size, &self.cells[..self.count]).ok())?
    }
}

fn each_item(items: &Bound<'_, PyAny>, mut visit: impl FnMut(&Bound<'_, PyAny>) -> Option<()>) -> Option<()> {
    match items.cast_exact::<PyList>() {
        Ok(list) => list.iter().try_for_each(|item| visit(&item)),
        Err(_) => items.cast_exact::<PyTuple>().ok()?.iter_borrowed().try_for_each(|item| visit(&item)),
    }
}
