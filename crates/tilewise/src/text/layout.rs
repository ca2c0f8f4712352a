//! Lays words out as a rectangle: size lines, flat lists, one character a cell and empty cells.

use std::collections::HashSet;

use super::MAX_LABEL;
use super::chars::{glyphs, is_mark, is_number};
use super::error::{Fault, Problem};
use super::quiz;
use super::rows::{Row, rows};
use super::scan::{Kind, Token, scan};
use crate::model::{Label, PuzzleError, Size};

/// A board as it was written, before any word is known to be the blank.
#[derive(Debug)]
pub(super) struct Layout<'a> {
    pub size: Size,
    pub words: Row<'a>,
    /// Whether the text states its size.
    pub is_sized: bool,
}

impl Layout<'_> {
    pub fn into_owned(self) -> Layout<'static> {
        let own =
            |word: Token<'_>| Token { kind: word.kind, text: word.text.into_owned().into(), at: word.at };
        Layout { size: self.size, is_sized: self.is_sized, words: self.words.into_iter().map(own).collect() }
    }

    /// The same board, in a text that has `offset` more bytes in front.
    pub fn shifted(mut self, offset: usize) -> Self {
        self.words.iter_mut().for_each(|word| word.at += offset);
        self
    }
}

/// What a size line says.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Declared {
    Side(usize),
    WidthHeight(usize, usize),
    EitherWay(usize, usize),
}

impl Declared {
    /// Reads `3`, `4x3`, `4 x 3` or `3 4`.
    pub fn read(line: &[Token<'_>]) -> Option<Self> {
        let is_plain = |token: &Token<'_>| token.is_word() || matches!(token.kind, Kind::Delimiter(_));
        let words = line.iter().filter(|token| token.is_word() && !token.text.is_empty());
        let words: Vec<&str> = words.take(4).map(|word| &*word.text).collect();
        let number = |text: &str| is_number(text).then(|| text.parse().unwrap_or(usize::MAX));
        let crossed = |text: &str| {
            let (width, height) = text.split_once(['x', 'X', '×', '*'])?;
            Some(Declared::WidthHeight(number(width)?, number(height)?))
        };
        let declared = match words[..] {
            [word] => number(word).map(Declared::Side).or_else(|| crossed(word)),
            [first, second] => Some(Declared::EitherWay(number(first)?, number(second)?)),
            [_, "×", _] => crossed(&words.concat()),
            _ => None,
        };
        declared.filter(|_| line.iter().all(is_plain))
    }

    /// The width and height, for rows of `width` cells.
    pub fn for_width(self, width: usize) -> (usize, usize) {
        match self {
            Declared::Side(side) => (side, side),
            Declared::EitherWay(first, second) if first != width => (second, first),
            Declared::EitherWay(width, height) | Declared::WidthHeight(width, height) => (width, height),
        }
    }
}

/// The rectangle in `text`. A flat list takes `flat_size` if it has that many cells, else it is square.
pub(super) fn layout(text: &str, flat_size: Option<Size>) -> Result<Layout<'_>, Fault> {
    let tokens = scan(text)?;
    let start = tokens.iter().position(|token| token.kind == Kind::Open || token.is_word()).unwrap_or(0);
    let start =
        tokens[..start].iter().rposition(|token| token.kind == Kind::Newline).map_or(0, |end| end + 1);
    let tokens = &tokens[start..];
    let mut words = tokens.iter().filter(|token| token.is_word());
    let Some(first) = words.next() else { return Err(Problem::Empty.at(0)) };
    if first.kind == Kind::Quoted && words.next().is_none() && !first.text.contains(['"', '\'']) {
        return quoted_board(first, flat_size);
    }
    if let Some(fields) = quiz::fields(tokens).filter(|_| flat_size.is_none_or(|size| size.cells() != 3)) {
        return quiz::cells(fields).map(|(size, words)| Layout { size, words, is_sized: true });
    }
    if let Some((declared, board)) = size_prefix(tokens) {
        return sized(rows(&board, text)?, declared, flat_size, first.at);
    }
    let unsized_board = || lay_out(rows(tokens, text)?, flat_size);
    let Some(end) = tokens.iter().position(|token| token.kind == Kind::Newline) else {
        return unsized_board();
    };
    let (head, body) = tokens.split_at(end);
    let Some(declared) = Declared::read(head).filter(|_| body.iter().any(Token::is_word)) else {
        return unsized_board();
    };
    let body = rows(body, text)?;
    let head: Row<'_> = head.iter().filter(|token| token.is_word()).cloned().collect();
    if !could_be_row(&head, declared, &body, flat_size) {
        return sized(body, declared, flat_size, first.at);
    }
    let is_row = head.len() == 2 && are_distinct_numbers(head.iter().chain(body.iter().flatten()));
    let fits = |layout: &Layout<'_>| !is_row && flat_size.is_none_or(|size| size == layout.size);
    sized(body, declared, flat_size, first.at).ok().filter(fits).map_or_else(unsized_board, Ok)
}

/// A whole board in one pair of quotes, as a spreadsheet saves it.
fn quoted_board<'a>(token: &Token<'_>, flat_size: Option<Size>) -> Result<Layout<'a>, Fault> {
    let inner = layout(&token.text, flat_size).map_err(|fault| fault.shifted(token.at + 1))?;
    Ok(inner.into_owned().shifted(token.at + 1))
}

/// Splits `4x1: 1 2 3 0` at its colon.
pub(super) fn size_prefix<'a>(tokens: &[Token<'a>]) -> Option<(Declared, Vec<Token<'a>>)> {
    let first = tokens.first().filter(|first| first.kind == Kind::Bare)?;
    let (size, rest) = first.text.split_once(':')?;
    let declared = Declared::read(&[Token { text: size.into(), ..*first }]);
    let declared = declared.filter(|declared| matches!(declared, Declared::WidthHeight(..)))?;
    let rest = (!rest.is_empty()).then(|| Token {
        kind: Kind::Bare,
        text: rest.to_owned().into(),
        at: first.at + size.len() + 1,
    });
    Some((declared, rest.into_iter().chain(tokens[1..].iter().cloned()).collect()))
}

/// Whether a line that reads as a size, such as `123` or `1 2`, is as wide as the row under it.
fn could_be_row(head: &[Token<'_>], declared: Declared, body: &[Row<'_>], flat_size: Option<Size>) -> bool {
    let Some(row) = body.first() else { return false };
    let filled = row.iter().filter(|word| !word.is_empty_cell()).count();
    match declared {
        Declared::Side(_) if flat_size.is_some_and(|size| size.width() == 1) => true,
        Declared::Side(_) => filled == 1 && (row.len() == 2 || row[0].text.len() == head[0].text.len()),
        Declared::EitherWay(..) => filled == 2 || row.len() == 2,
        Declared::WidthHeight(..) => false,
    }
}

fn are_distinct_numbers<'t>(words: impl Iterator<Item = &'t Token<'t>>) -> bool {
    let mut seen = HashSet::new();
    let mut tiles = words.filter(|word| !word.text.is_empty() && !is_mark(&word.text));
    tiles.all(|word| is_number(&word.text) && seen.insert(Label::new(&word.text)))
}

fn sized(
    rows: Vec<Row<'_>>,
    declared: Declared,
    flat_size: Option<Size>,
    at: usize,
) -> Result<Layout<'_>, Fault> {
    let size_of = |(width, height)| Size::new(width, height).map_err(|error| Problem::from(error).at(at));
    let stated = size_of(declared.for_width(flat_size.map_or(0, Size::width)))?;
    let rows = cells(rows, Some(stated))?;
    let Some(first) = rows.first() else { return Err(Problem::SizeAlone(stated).at(at)) };
    let (width, height) = (first.len(), rows.len());
    let is_flat = height == 1 && width == stated.cells() && declared.for_width(width) != (width, 1);
    let size = if is_flat { stated } else { size_of(declared.for_width(width))? };
    if is_flat && matches!(declared, Declared::EitherWay(a, b) if a != b) && flat_size != Some(size) {
        return Err(Problem::AmbiguousSize(size.width(), size.height()).at(at));
    }
    if !is_flat {
        let is_even = rows.iter().all(|row| row.len() == width);
        check_rows(&rows, if is_even { width } else { size.width() })?;
        if (width, height) != (size.width(), size.height()) {
            return Err(Problem::SizeDisagrees { declared: size, width, height }.at(at));
        }
    }
    Ok(Layout { size, words: rows.into_iter().flatten().collect(), is_sized: true })
}

fn lay_out(rows: Vec<Row<'_>>, flat_size: Option<Size>) -> Result<Layout<'_>, Fault> {
    let rows = cells(rows, flat_size)?;
    let Some(first) = rows.first() else { return Err(Problem::Empty.at(0)) };
    let (count, at) = (first.len(), first[0].at);
    let size = match flat_size {
        _ if rows.len() > 1 => {
            // If the first row is the odd one out, blame it and not the others.
            let width = if rows.len() > 2 && rows[1].len() == rows[2].len() { rows[1].len() } else { count };
            check_rows(&rows, width)?;
            Size::new(width, rows.len())
        }
        Some(size) if size.cells() == count => Ok(size),
        _ if is_square(count) => Size::new(count.isqrt(), count.isqrt()),
        Some(size) => Err(PuzzleError::CellCount { size, found: count }),
        None => return Err(Problem::NotSquare(count).at(at)),
    };
    let size = size.map_err(|error| Problem::from(error).at(at))?;
    Ok(Layout { size, words: rows.into_iter().flatten().collect(), is_sized: false })
}

pub(super) fn is_square(count: usize) -> bool {
    count.isqrt().pow(2) == count
}

fn check_rows(rows: &[Row<'_>], expected: usize) -> Result<(), Fault> {
    let Some(index) = rows.iter().position(|row| row.len() != expected) else { return Ok(()) };
    let row = &rows[index];
    Err(Problem::Ragged { row: index + 1, found: row.len(), expected }
        .at(row.get(expected).unwrap_or(&row[0]).at))
}

/// Rows of words as rows of cells. No row is empty.
fn cells(mut rows: Vec<Row<'_>>, size: Option<Size>) -> Result<Vec<Row<'_>>, Fault> {
    drop_padding(&mut rows, size);
    if is_one_character_a_cell(&rows, size) {
        if let Some(word) = rows.iter().flatten().find(|word| word.text.len() > 4 * Size::MAX_SIDE.pow(2)) {
            return Err(Problem::TooManyCells.at(word.at));
        }
        rows = rows.into_iter().flatten().map(split_characters).collect();
    } else if are_floats(&rows) {
        for word in rows.iter_mut().flatten() {
            whole_float(word).into_iter().for_each(|number| word.text = number.to_string().into());
        }
    }
    match rows.iter().flatten().find(|word| word.text.chars().nth(MAX_LABEL).is_some()) {
        Some(word) => Err(Problem::LabelTooLong.at(word.at)),
        None => Ok(rows),
    }
}

/// Whether the numbers among the words are all whole floats, and too many to be names.
fn are_floats(rows: &[Row<'_>]) -> bool {
    let mut words = rows.iter().flatten().filter(|word| !word.text.is_empty());
    let is_numeric =
        |word: &&Token<'_>| !is_mark(&word.text) && word.text.contains(|c: char| c.is_ascii_digit());
    let numbers =
        words.clone().filter(is_numeric).try_fold(0, |count, word| whole_float(word).map(|_| count + 1));
    numbers.is_some_and(|count| count > 2 || words.all(|word| whole_float(word).is_some()))
}

/// The value of `3.`, `3.0` or `3.0e+00`, which is how NumPy prints a board of floats.
fn whole_float(word: &Token<'_>) -> Option<i32> {
    let text = Some(&word.text)
        .filter(|text| word.kind == Kind::Bare && text.contains('.') && !text.starts_with('.'))?;
    // Digit by digit, which is exact, and spares WebAssembly the tables of the parser of floats.
    let (mantissa, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
    let (whole, fraction) = mantissa.split_once('.')?;
    let digits = fraction.trim_end_matches('0');
    let shift = exponent.parse::<i16>().ok()?.checked_sub(digits.len().try_into().ok()?)?;
    let (number, scale) =
        ([whole, digits].concat().parse::<i64>().ok()?, 10i64.checked_pow(shift.unsigned_abs().into())?);
    let value =
        if shift < 0 { (number % scale == 0).then(|| number / scale)? } else { number.checked_mul(scale)? };
    (value.unsigned_abs() < 1_000_000_000).then_some(value as i32)
}

/// Drops the empty cells that trailing commas and spare columns make. One that is needed is the blank.
fn drop_padding(rows: &mut [Row<'_>], size: Option<Size>) {
    if !rows.iter().flatten().any(Token::is_empty_cell) {
        return;
    }
    let filled = |row: &Row<'_>| row.iter().filter(|word| !word.is_empty_cell()).count();
    let is_whole_without = match &*rows {
        [row] => {
            let fits = size.map_or(is_square(filled(row)), |size| size.cells() == filled(row));
            fits || filled(row) == 1 || row.iter().any(|word| is_mark(&word.text))
        }
        _ => rows.iter().all(|row| filled(row) == filled(&rows[0])),
    };
    if is_whole_without {
        return rows.iter_mut().for_each(|row| row.retain(|word| !word.is_empty_cell()));
    }
    if rows.len() > 1 {
        let is_filled = |word: &Token<'_>| !word.is_empty_cell();
        let left = rows.iter().filter_map(|row| row.iter().position(is_filled)).min().unwrap_or(0);
        let right = rows.iter().filter_map(|row| row.iter().rposition(is_filled)).max().unwrap_or(0);
        for row in rows {
            row.truncate(right + 1);
            row.drain(..left);
        }
    }
}

/// Whether each word is a whole row, as in `123/456/78.` and `123 456 78.`, or the whole board.
fn is_one_character_a_cell(rows: &[Row<'_>], size: Option<Size>) -> bool {
    let words = || rows.iter().flatten();
    let is_plain = |word: &Token<'_>| word.kind == Kind::Bare && !word.text.is_empty();
    if !words().all(is_plain) || words().any(|word| is_mark(&word.text) || ["?", "="].contains(&&*word.text))
    {
        return false;
    }
    if size.is_some_and(|size| size.cells() == words().count()) {
        return false;
    }
    match rows {
        [row] if row.len() > 1 => {
            let width = glyphs(&row[0].text).count();
            let fits =
                size.map_or(width == row.len(), |size| (size.width(), size.height()) == (width, row.len()));
            fits && row.iter().all(|word| glyphs(&word.text).count() == width)
                && !row.iter().all(|word| whole_float(word).is_some())
                && row.iter().any(|word| word.text.contains(['.', '0', '_', 'x', 'X', '*', '?']))
        }
        _ => rows.iter().all(|row| row.len() == 1),
    }
}

fn split_characters(word: Token<'_>) -> Row<'_> {
    let cell = |(offset, glyph): (usize, &str)| {
        let text = if glyph == " " { String::new() } else { glyph.to_owned() };
        Token { kind: Kind::Bare, text: text.into(), at: word.at + offset }
    };
    glyphs(&word.text).map(cell).collect()
}
