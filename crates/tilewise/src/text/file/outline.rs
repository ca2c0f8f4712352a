//! A first look at a line.

use crate::text::chars::{glyphs, is_mark, is_number};
use crate::text::layout::{Declared, is_square, size_prefix};
use crate::text::quiz;
use crate::text::rows::row_end;
use crate::text::scan::{Kind, Token};

/// The fewest cells that make a flat line a puzzle of its own.
pub(super) const FLAT_CELLS: usize = 9;

/// What the tokens of a line tell, before it is read as anything.
#[derive(Clone, Debug, Default)]
pub(super) struct Outline {
    pub words: usize,
    /// The characters of its word, if it has just one.
    pub characters: usize,
    /// Whether it could have an empty cell.
    pub has_delimiter: bool,
    pub declared: Option<Declared>,
    /// Whether it shows where a board's rows end, as a `/` does.
    pub has_rows: bool,
    pub has_mark: bool,
    /// Whether it has a word that no board of numbers or letters would have.
    pub is_prose: bool,
    /// The brackets that it opens, less those that it closes.
    pub opened: isize,
    pub ends_with_comma: bool,
}

impl Outline {
    pub fn new(tokens: &[Token<'_>]) -> Self {
        let words = || tokens.iter().filter(|token| token.is_word() && !token.text.is_empty());
        let count = |kind: Kind| tokens.iter().filter(|token| token.kind == kind).count();
        let characters = match (words().next(), words().nth(1)) {
            (Some(word), None) => glyphs(&word.text).count(),
            _ => 0,
        };
        let opened = count(Kind::Open) as isize - count(Kind::Close) as isize;
        let is_nested =
            opened == 0 && tokens.windows(2).any(|pair| pair.iter().all(|token| token.kind == Kind::Open));
        let letters = |word: &Token<'_>| {
            word.text.chars().filter(|c| c.is_alphabetic()).map(char::len_utf8).sum::<usize>()
        };
        let is_long = |word: &Token<'_>| letters(word) >= 3 && word.text.chars().nth(1).is_some();
        let is_flat_board =
            characters >= FLAT_CELLS && is_square(characters) && words().all(|word| word.text.is_ascii());
        Outline {
            words: words().count(),
            characters,
            has_delimiter: tokens
                .iter()
                .any(|token| matches!(token.kind, Kind::Delimiter(_)) || token.is_empty_cell()),
            declared: Declared::read(tokens)
                .filter(|_| characters < FLAT_CELLS || !words().all(|word| is_number(&word.text))),
            has_rows: count(row_end(tokens)) > 0
                || is_nested
                || quiz::fields(tokens).is_some()
                || size_prefix(tokens).is_some_and(|(_, rest)| !rest.is_empty())
                || words().any(|word| word.kind == Kind::Quoted && word.text.contains('/') && characters > 2),
            has_mark: words().any(|word| is_mark(&word.text) || word.text == "?"),
            is_prose: words().any(is_long)
                && !is_flat_board
                && quiz::fields(tokens).is_none()
                && tokens[0].kind != Kind::Open,
            opened,
            ends_with_comma: tokens
                .last()
                .is_some_and(|last| matches!(last.kind, Kind::Delimiter(',') | Kind::Open)),
        }
    }

    /// The cells that it has, if it is a row.
    pub fn cells(&self) -> usize {
        self.words.max(self.characters)
    }

    /// Whether it reads as a size, and is too short to be a board of digits.
    pub fn is_only_a_size(&self) -> bool {
        self.characters < 4 || matches!(self.declared, Some(Declared::WidthHeight(..)))
    }

    pub fn could_be_row_of(&self, width: usize) -> bool {
        self.words == width || self.characters == width || (self.has_delimiter && self.words + 1 == width)
    }
}
