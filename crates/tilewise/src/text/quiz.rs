//! The form of Google's DevQuiz of 2011: `3,3,413205=86`, with letters for the tiles from 10.

use super::chars::is_number;
use super::error::{Fault, Problem};
use super::scan::{Kind, Token, scan};
use crate::model::{PuzzleError, Size};

/// The width, the height and the cells, if `tokens` are one line with just those.
pub(super) fn fields<'t, 'a>(tokens: &'t [Token<'a>]) -> Option<[&'t Token<'a>; 3]> {
    let mut words = tokens.iter().filter(|token| token.is_word());
    let [width, height, cells] = [words.next()?, words.next()?, words.next()?];
    let is_side = |word: &Token<'_>| word.text.len() == 1 && is_number(&word.text);
    let is_plain = |token: &Token<'_>| match token.kind {
        Kind::Newline => token.at < width.at || token.at > cells.at,
        kind => matches!(kind, Kind::Bare | Kind::Quoted | Kind::Delimiter(_)),
    };
    let is_cell = |byte: u8| byte.is_ascii_alphanumeric() || byte == b'=';
    let has_cells = cells.text.len() >= 4
        && cells.text.bytes().all(is_cell)
        && is_permutation_like(&cells.text, width, height);
    (has_cells && is_side(width) && is_side(height) && words.next().is_none() && tokens.iter().all(is_plain))
        .then_some([width, height, cells])
}

/// Whether `cells` have a blank, and either their number is right or they are too many for a tile's label.
fn is_permutation_like(cells: &str, width: &Token<'_>, height: &Token<'_>) -> bool {
    let count = side(width).saturating_mul(side(height));
    let differ = |(index, cell): (usize, char)| cell == '=' || !cells[..index].contains(cell);
    let is_whole = cells.len() == count && cells.contains('0') && cells.char_indices().all(differ);
    is_whole
        || cells.len() >= 8
            && cells.contains(|cell: char| cell.is_ascii_digit())
            && cells.len().abs_diff(count) <= count / 2
}

fn side(word: &Token<'_>) -> usize {
    word.text.parse().unwrap_or(0)
}

/// The size, and a word for each cell.
pub(super) fn cells<'a>([width, height, cells]: [&Token<'_>; 3]) -> Result<(Size, Vec<Token<'a>>), Fault> {
    let size = Size::new(side(width), side(height)).map_err(|error| Problem::from(error).at(width.at))?;
    if cells.text.len() != size.cells() {
        return Err(Problem::from(PuzzleError::CellCount { size, found: cells.text.len() }).at(cells.at));
    }
    let word = |(offset, cell): (usize, char)| {
        let text = cell.to_digit(36).map_or("=".into(), |number| number.to_string().into());
        Token { kind: Kind::Bare, text, at: cells.at + offset }
    };
    Ok((size, cells.text.char_indices().map(word).collect()))
}

/// Whether `line` is one of those above the first board, which hold four budgets and then the count of boards. `below`
/// gives the lines that follow.
pub(super) fn is_heading(line: &str, mut below: impl FnMut(usize) -> Option<String>) -> bool {
    let numbers = |line: &str| {
        let tokens = scan(line).unwrap_or_default();
        let are_numbers =
            tokens.iter().all(|token| is_number(&token.text) || matches!(token.kind, Kind::Delimiter(_)));
        if are_numbers { tokens.iter().filter(|token| token.is_word()).count() } else { 0 }
    };
    let skipped = match numbers(line) {
        1 => 0,
        4 => usize::from(below(0).is_some_and(|next| numbers(&next) == 1)),
        _ => return false,
    };
    below(skipped).is_some_and(|board| scan(&board).is_ok_and(|tokens| fields(&tokens).is_some()))
}
