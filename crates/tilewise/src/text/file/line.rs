//! What a single line holds: a board, a start and a goal, either after an id, or a list of boards.

use super::outline::{FLAT_CELLS, Outline};
use super::piece::{Found, Piece};
use crate::model::Size;
use crate::text::cells::label;
use crate::text::chars::{brief, fold, folded, is_mark, is_number};
use crate::text::error::Problem;
use crate::text::layout::{Layout, layout, size_prefix};
use crate::text::reading::{ReadOptions, named_goal};
use crate::text::scan::{Kind, Token, scan};

/// A text that reads as a board.
pub(super) struct Glimpse {
    size: Size,
    shows_blank: bool,
    /// Whether its labels are words, or each number once.
    is_regular: bool,
    /// Whether it has a number too high for it, as a row of a larger board would.
    has_high_number: bool,
}

/// How the line or lines around a line are written.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Context {
    /// They start with an id.
    pub is_numbered: bool,
    /// The line would go on with an open grid.
    pub is_in_grid: bool,
    /// Reading it as a row of a grid has failed.
    pub is_alone: bool,
}

impl ReadOptions {
    fn sight(&self, text: &str) -> Option<Glimpse> {
        let layout =
            layout(text, self.size).ok().filter(|layout| self.size.is_none_or(|size| size == layout.size))?;
        let is_regular = match layout.start(self.blank.as_deref()) {
            Ok(start) => self
                .goal
                .as_deref()
                .and_then(named_goal)
                .unwrap_or_default()
                .check_numbering(&start.board)
                .is_ok(),
            Err(_) => {
                layout.target(self.blank.as_deref(), None).ok().filter(|_| self.pairs).map(|_| false)?
            }
        };
        let is_chosen = |word: &Token<'_>| self.blank.as_deref() == Some(&*word.text) || word.text == "?";
        Some(Glimpse {
            size: layout.size,
            shows_blank: layout.shows_blank() || layout.words.iter().any(is_chosen),
            is_regular,
            has_high_number: !is_regular && has_high_number(&layout),
        })
    }

    fn takes_any_labels(&self) -> bool {
        self.any_labels || self.pairs || self.goal.as_deref().is_some_and(|goal| named_goal(goal).is_none())
    }

    pub(super) fn is_board(&self, text: &str) -> bool {
        if self.has_pieces() {
            return self.is_flat_board(text);
        }
        self.sight(text).is_some_and(|board| board.is_regular || self.takes_any_labels())
    }

    /// The puzzle that `line` holds on its own, if it holds a valid one.
    pub(super) fn whole_line(&self, line: &Piece, outline: &Outline, context: Context) -> Option<Found> {
        let is_marked = outline.has_rows || self.size.is_some() && !context.is_in_grid;
        if !(is_marked || outline.has_mark || outline.words <= 3 || self.blank.is_some() || context.is_alone)
        {
            return None;
        }
        let stands_out = |board: &Glimpse| {
            is_marked || board.size.cells() >= FLAT_CELLS && (board.shows_blank || context.is_alone)
        };
        let unnumbered = |line: &Piece| match self.sight(line.text()) {
            Some(board) => {
                let could_be_row = board.has_high_number
                    && (context.is_in_grid || !self.any_labels)
                    && !is_marked
                    && !context.is_alone;
                let is_valid = board.is_regular || self.takes_any_labels() && !could_be_row;
                (is_valid && stands_out(&board)).then(|| Found::board(line.clone()))
            }
            None => {
                self.start_and_goal(line, |size| is_marked || context.is_alone || size.cells() >= FLAT_CELLS)
            }
        };
        unnumbered(line).or_else(|| {
            let (id, rest) = self.after_id(line, context)?;
            Some(Found { id: Some(id), ..unnumbered(&rest)? })
        })
    }

    /// `line` as one puzzle, valid or not, cut up so that an error names the true cause.
    pub(super) fn line_as_puzzles(&self, line: &Piece, outline: &Outline, context: Context) -> Vec<Found> {
        if let Some(found) = self.whole_line(line, outline, Context { is_alone: true, ..context }) {
            return vec![found];
        }
        let has_layout = |text: &str| layout(text, self.size).is_ok();
        if let Some(boards) = self.list(line) {
            return boards;
        }
        if has_layout(line.text()) {
            return vec![Found::board(line.clone())];
        }
        let numbered =
            self.after_id(line, context).filter(|(_, rest)| context.is_numbered || has_layout(rest.text()));
        let found = match (self.left_over(line), numbered) {
            (Some(found), _) if !context.is_numbered => found,
            (_, Some((id, rest))) if context.is_numbered => {
                Found { id: Some(id), ..self.left_over(&rest).unwrap_or(Found::board(rest)) }
            }
            _ => self
                .cut_in_two(line, |start, goal| {
                    has_layout(start)
                        && start.len() > 3
                        && goal.len().abs_diff(start.len()) <= 3
                        && start.contains(['.', '0'])
                        && layout(start, self.size).is_ok_and(|start| start.size.cells() >= FLAT_CELLS)
                })
                .unwrap_or_else(|| Found::board(line.clone())),
        };
        vec![found]
    }

    /// Whether `line` is a flat board with a label twice, which no row of a valid grid could be.
    pub(super) fn is_mistyped_board(&self, line: &Piece) -> bool {
        let Ok(layout) = layout(line.text(), self.size) else { return false };
        let is_numeric = layout.words.iter().all(|word| is_number(&word.text) || is_mark(&word.text));
        layout.size.cells() >= FLAT_CELLS
            && layout.shows_blank()
            && is_numeric
            && !has_high_number(&layout)
            && !self.takes_any_labels()
    }

    fn start_and_goal(&self, line: &Piece, is_large_enough: impl Fn(Size) -> bool) -> Option<Found> {
        self.cut_in_two(line, |start, goal| {
            let Ok((first, start)) = self.start(start, None) else { return false };
            let is_target = |goal: Layout<'_>| {
                goal.size == first.size && goal.target(self.blank.as_deref(), Some(&start)).is_ok()
            };
            // `13.0` is a number sooner than a goal of 2x2.
            first.size.cells() > 1
                && !(first.size.cells() == 4 && goal.trim_end().ends_with(".0"))
                && is_large_enough(first.size)
                && (named_goal(goal).is_some() || layout(goal, Some(first.size)).is_ok_and(is_target))
        })
    }

    /// Tries each place where a start could end and a goal begin.
    fn cut_in_two(&self, line: &Piece, fits: impl Fn(&str, &str) -> bool) -> Option<Found> {
        let text = line.text();
        let tokens = scan(text).ok()?;
        let words: Vec<&Token<'_>> = tokens.iter().filter(|token| token.is_word()).collect();
        let is_arrow = |word: &&&Token<'_>| matches!(&*word.text, "->" | "=>" | "→");
        let arrow = words.iter().find(is_arrow).map(|arrow| {
            (arrow.at, text[arrow.at..].find(char::is_whitespace).map_or(text.len(), |end| arrow.at + end))
        });
        let follows_space = |word: &&&Token<'_>| text[..word.at].ends_with(char::is_whitespace);
        let spaced = || words.iter().skip(1).filter(follows_space);
        let mut depth = 0;
        let after_brackets = tokens.windows(2).find(|pair| {
            depth += isize::from(pair[0].kind == Kind::Open) - isize::from(pair[0].kind == Kind::Close);
            pair[0].kind == Kind::Close && depth == 0
        });
        let marks = tokens
            .iter()
            .filter(|token| matches!(token.kind, Kind::Delimiter('\t' | ';' | '|') | Kind::Open))
            .take(1);
        let starts = [words.get(words.len() / 2), spaced().next(), spaced().next_back(), words.last()]
            .into_iter()
            .flatten()
            .copied();
        let cuts =
            starts.chain(after_brackets.map(|pair| &pair[1])).chain(marks).map(|token| (token.at, token.at));
        let is_between_boards = |&(end, _): &(usize, usize)| {
            let count =
                |kind: Kind| tokens.iter().filter(|token| token.at < end && token.kind == kind).count();
            count(Kind::Open) == count(Kind::Close) && !text[..end].trim_end().ends_with(|c| fold(c) == '/')
        };
        let mut cuts = arrow.into_iter().chain(cuts).filter(is_between_boards);
        let (end, start) = cuts.find(|&(end, start)| fits(&text[..end], &text[start..]))?;
        Some(Found { goal: Some(line.part(start..text.len())), ..Found::board(line.part(0..end)) })
    }

    /// Splits `12 ...`, `12. ...` or `name: ...` into the id and the rest.
    fn after_id(&self, line: &Piece, context: Context) -> Option<(String, Piece)> {
        let text = line.text();
        let start = text.find(|c| !fold(c).is_whitespace())?;
        let ends_id = |c: char| fold(c).is_whitespace() || matches!(fold(c), ',' | ';');
        let (length, separator) = text[start..].char_indices().find(|&(_, c)| ends_id(c))?;
        let (head, rest) = (
            folded(&text[start..start + length]),
            line.part(start + length + separator.len_utf8()..text.len()),
        );
        let id = head.strip_suffix(['.', ':', ')']).unwrap_or(&head);
        if id.is_empty()
            || id.contains(['/', '[', '(', '{', '"'])
            || size_prefix(&scan(&head).ok()?).is_some()
        {
            return None;
        }
        let is_set_apart = id.len() < head.len() && (is_number(id) || head.ends_with(':'))
            || separator == '\t' && !rest.text().contains('\t');
        let is_id = is_set_apart
            || match layout(rest.text(), self.size) {
                _ if context.is_numbered && is_number(id) => true,
                // A number that would also fit at the end of the board, or complete a larger one, may be a tile.
                Ok(board) if is_number(id) => {
                    let number = id.parse::<u32>().ok();
                    let is_last = board.words.last().is_some_and(|last| {
                        label(last).number() == number && rest.text().trim().contains([' ', ',', '\t', ';'])
                    });
                    !is_last
                        && number != Some(board.size.cells() as u32)
                        && self.sight(rest.text()).is_none_or(|board| board.is_regular)
                }
                Ok(board) => {
                    !is_mark(id)
                        && board.words.iter().all(|word| is_number(&word.text) || is_mark(&word.text))
                        && id.len() > 1
                }
                Err(_) => is_number(id),
            };
        is_id.then(|| (id.into(), rest))
    }

    /// The error for a flat board with more words after it.
    fn left_over(&self, line: &Piece) -> Option<Found> {
        let tokens = scan(line.text()).ok()?;
        let words: Vec<&Token<'_>> = tokens.iter().filter(|token| token.is_word()).collect();
        let counts =
            [self.size.map_or(words.len().isqrt().pow(2), Size::cells), words.len().saturating_sub(1)];
        let is_board = |text: &str| {
            self.sight(text).is_some_and(|board| {
                board.is_regular && board.shows_blank && board.size.cells() >= FLAT_CELLS
            })
        };
        let extra = counts
            .into_iter()
            .filter_map(|count| words.get(count))
            .find(|word| is_board(&line.text()[..word.at]))?;
        Some(Found::error(line.span().error(Problem::LeftOver(brief(&extra.text)).at(extra.at))))
    }

    /// The boards of a list of them: `[[[1,2],[3,0]], [[1,2],[0,3]]]` or `["123/45.", "123/4.5"]`.
    pub(super) fn list(&self, lines: &Piece) -> Option<Vec<Found>> {
        let text = lines.text();
        let tokens = scan(text).ok()?;
        let (mut depth, mut start, mut items) = (0, 0, Vec::new());
        for (index, token) in tokens.iter().enumerate() {
            let end = tokens.get(index + 1).map_or(text.len(), |next| next.at);
            depth += isize::from(token.kind == Kind::Open) - isize::from(token.kind == Kind::Close);
            match (token.kind, depth) {
                (Kind::Open, 2) => start = token.at,
                (Kind::Close, 1) => items.push(lines.part(start..end)),
                (Kind::Quoted | Kind::Bare, 1) => items.push(lines.part(token.at..end)),
                _ => {}
            }
        }
        let is_board = |item: &Piece| {
            let has_rows =
                scan(item.text()).is_ok_and(|tokens| Outline::new(&tokens).has_rows) || self.size.is_some();
            self.sight(item.text())
                .is_some_and(|board| has_rows || board.size.cells() >= FLAT_CELLS && !board.has_high_number)
        };
        (depth == 0 && items.iter().any(is_board)).then(|| items.into_iter().map(Found::board).collect())
    }
}

fn has_high_number(layout: &Layout<'_>) -> bool {
    layout
        .words
        .iter()
        .any(|word| label(word).number().is_some_and(|number| number as usize > layout.size.cells()))
}
