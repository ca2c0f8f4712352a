//! Pieces as they are drawn, a word or a character a cell.

use std::borrow::Cow;

use super::code;
use super::drawing::Drawing;
use crate::model::{Cell, Label, PuzzleError, Rules, Size};
use crate::text::cells::label;
use crate::text::chars::{brief, folded, glyphs, is_mark, is_number};
use crate::text::error::{Fault, Problem};
use crate::text::layout::{Layout, layout};
use crate::text::reading::ReadOptions;
use crate::text::scan::{Kind, Token, comment, scan};

/// What else people write for an empty cell. Among tiles, these are labels.
const OTHER_MARKS: [&str; 7] = ["-", "@", "空", "空格", "〇", "□", "·"];

/// Whether a board with no empty cell more likely has this for one.
pub(super) fn may_be_empty(label: &Label) -> bool {
    label.word().is_some_and(|word| ["o", "O"].contains(&word) || !word.chars().all(char::is_alphanumeric))
}

impl ReadOptions {
    pub(super) fn grid<'a>(
        &self,
        text: &'a str,
        size: Option<Size>,
        start: Option<&Drawing<'_>>,
        notes: &mut Vec<String>,
    ) -> Result<Drawing<'a>, Fault> {
        let layout = self.piece_layout(text, size)?;
        if let Some(start) = start.map(|start| start.size).filter(|&size| size != layout.size) {
            return Err(
                Problem::from(PuzzleError::DifferentSizes { start, goal: layout.size }).at(layout.at())
            );
        }
        let has_cars = self.rules == Rules::RushHour;
        let blank = self.empty_word(&layout, start)?;
        if let Some(word) =
            blank.as_ref().and_then(Label::word).filter(|_| self.blank.is_none() && start.is_none())
        {
            notes.extend(OTHER_MARKS.contains(&word).then(|| format!("`{word}` is taken as an empty cell")));
        }
        let cell = |word: &Token<'_>| match (&*word.text, word.kind) {
            ("x", _) if has_cars && blank != Some(label(word)) => Ok(Cell::Wall),
            ("o", _) if has_cars => Ok(Cell::Blank),
            (_, Kind::Quoted) => Ok(Cell::Tile(label(word))),
            _ if blank == Some(label(word)) => Ok(Cell::Blank),
            (".", _) => Ok(Cell::Blank),
            ("=", _) => Ok(Cell::Wall),
            ("?", _) => Ok(Cell::Any),
            ("#", _) => Err(Problem::HashCells.at(word.at)),
            ("", _) => Err(Problem::EmptyCell.at(word.at)),
            _ => Ok(Cell::Tile(label(word))),
        };
        let cells = layout.words.iter().map(cell).collect::<Result<_, _>>()?;
        Ok(Drawing { size: layout.size, cells, layout: Some(layout), blank })
    }

    /// The word for an empty cell: the one that was chosen, else `.`, else the only other mark.
    fn empty_word(&self, layout: &Layout<'_>, start: Option<&Drawing<'_>>) -> Result<Option<Label>, Fault> {
        let bare = || layout.words.iter().filter(|word| word.kind == Kind::Bare);
        let shows = |text: &str| bare().any(|word| word.text == text);
        if let Some(chosen) = &self.blank {
            let blank = label(&Token { kind: Kind::Bare, text: folded(chosen.trim()), at: 0 });
            let is_there = start.is_some() || shows(".") || bare().any(|word| label(word) == blank);
            return if is_there {
                Ok(Some(blank))
            } else {
                Err(Problem::BlankAbsent(brief(chosen)).at(layout.at()))
            };
        }
        if shows(".") || self.rules == Rules::RushHour && shows("o") {
            return Ok(None);
        }
        let is_empty = |word: &&Token<'_>| match (&*word.text, start) {
            (_, Some(start)) if start.has(&label(word)) => false,
            (_, Some(start)) if start.blank == Some(label(word)) => true,
            // In a goal of blocks these stand for any piece; in Rush Hour, for a wall and the red car.
            ("x" | "X" | "*", Some(_)) if self.rules != Rules::Tiles => false,
            ("x" | "X", _) if self.rules == Rules::RushHour => false,
            (text, _) => {
                is_mark(text) || text.is_empty() || self.rules != Rules::Tiles && OTHER_MARKS.contains(&text)
            }
        };
        let Some(first) = bare().find(is_empty) else { return Ok(None) };
        match bare().filter(is_empty).find(|other| label(other) != label(first)) {
            Some(other) if first.text.is_empty() || other.text.is_empty() => {
                Err(Problem::EmptyCell.at(if first.text.is_empty() { first.at } else { other.at }))
            }
            Some(other) => Err(Problem::AmbiguousBlank(brief(&first.text), brief(&other.text)).at(other.at)),
            None => Ok(Some(label(first))),
        }
    }

    fn piece_layout<'a>(&self, text: &'a str, size: Option<Size>) -> Result<Layout<'a>, Fault> {
        let read = |text: &str, size| layout(text, size).map(Layout::into_owned);
        let (shown, empty) = self.with_empty_rows(text);
        let result = match read(&shown, size) {
            Err(Fault { problem: Problem::NotSquare(20), .. }) if self.rules == Rules::Klotski => {
                read(&shown, Some(code::size()))
            }
            Err(Fault { problem: Problem::Empty, .. }) if text.matches('#').count() > 4 => {
                Err(Problem::HashCells.at(0))
            }
            Err(fault) if self.rules == Rules::RushHour => match between_numbers(&shown) {
                Some(word) => read(&word.text, size)
                    .map(|board| board.shifted(word.at))
                    .map_err(|fault| fault.shifted(word.at)),
                None => Err(fault),
            },
            result => result,
        };
        if let Some(at) = hash_cells(text, result.as_ref().ok()) {
            return Err(Problem::HashCells.at(at));
        }
        let mut layout = result?;
        for word in layout.words.iter_mut().filter(|word| word.text == STAND_IN) {
            word.text = empty.into();
        }
        Ok(layout)
    }

    /// `text` with a stand-in for each `-` or `0` of a row that has nothing else, which would be a rule or one number.
    fn with_empty_rows<'a>(&self, text: &'a str) -> (Cow<'a, str>, &'static str) {
        let rows = || text.split(['\n', '\r', '/']).map(str::trim).filter(|row| !row.is_empty());
        for (mark, word) in [('-', "-"), ('0', "0")] {
            let is_empty = |row: &&str| row.len() > 2 && row.chars().all(|c| c == mark);
            let Some(width) = rows().find(is_empty).map(str::len).filter(|_| !text.contains(STAND_IN)) else {
                continue;
            };
            // Dashes that stand only in whole lines, beside other empty cells, are a border.
            let is_cell =
                rows().any(|row| row.contains(mark) && !is_empty(&row)) || !text.contains(['.', '_']);
            if is_cell && rows().filter(|row| glyphs(row).count() != width).count() <= 1 {
                let rows = text.split_inclusive(['\n', '\r', '/']);
                let shown = |row: &str| {
                    if is_empty(&row.trim_matches(|c: char| c == '/' || c.is_whitespace())) {
                        row.replace(mark, STAND_IN)
                    } else {
                        row.into()
                    }
                };
                return (String::from_iter(rows.map(shown)).into(), word);
            }
        }
        (text.into(), STAND_IN)
    }
}

const STAND_IN: &str = "~";

/// The board of a line of Fogleman's database, which stands between its moves and its count of positions.
fn between_numbers(text: &str) -> Option<Token<'_>> {
    let words = Vec::from_iter(scan(text).ok()?.into_iter().filter(Token::is_word));
    let mut others = words.iter().filter(|word| !is_number(&word.text));
    others.next().filter(|word| word.text.len() >= 16 && words.len() <= 4 && others.next().is_none()).cloned()
}

/// Where a `#` begins a comment that seems to be cells of `board`, or of the board that could not be read.
fn hash_cells(text: &str, board: Option<&Layout<'_>>) -> Option<usize> {
    let is_cell = |word: &str| match glyphs(word).count() {
        1 if !word.starts_with(char::is_lowercase) && word.is_ascii() => true,
        _ => board.is_some_and(|board| board.words.iter().any(|cell| cell.text == word)),
    };
    text.split(['\n', '\r']).find_map(|line| {
        let dropped = Some(comment(line)).filter(|dropped| dropped.starts_with('#'))?;
        let words = Vec::from_iter(dropped.split([' ', '\t', ',', '/']).filter(|word| !word.is_empty()));
        let cells =
            if let [word] = words[..] { glyphs(word).map(|(_, glyph)| glyph).collect() } else { words };
        let (is_row, has_more) =
            (dropped.len() == line.trim_start().len(), cells.iter().any(|cell| *cell != "#"));
        let fits = board
            .map_or(!is_row || has_more, |board| !is_row || has_more && cells.len() >= board.size.width());
        (fits && cells.iter().all(|cell| is_cell(cell)))
            .then(|| dropped.as_ptr().addr() - text.as_ptr().addr())
    })
}
