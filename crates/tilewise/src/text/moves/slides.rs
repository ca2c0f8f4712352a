//! The moves of pieces: `G:DD B:L`, and `S@4,2:D` where several have one label.

use std::fmt::Write;

use rustc_hash::FxHashMap;

use super::decoration::number;
use super::{directions, words};
use crate::model::{Axis, Game, Label, Move, Puzzle, Slide, Tray};
use crate::text::cells::label;
use crate::text::chars::{brief, fold, folded, is_number};
use crate::text::error::{Fault, Problem, TextError};
use crate::text::print::write_label;
use crate::text::scan::{Kind, Token, quoted};

/// The most steps that are held.
const MAX_STEPS: usize = 10_000_000;
const A_SLIDE: &str = "a move: write a piece and its way, as in G:DD";

/// What written moves come to.
pub(crate) struct Slid {
    /// As far as they are possible.
    pub slides: Vec<Slide>,
    /// The first impossible step, counting from 1, and what is wrong with it.
    pub stuck: Option<(usize, TextError)>,
}

fn by_label(tray: &Tray) -> FxHashMap<&Label, Vec<usize>> {
    let mut pieces = FxHashMap::<_, Vec<_>>::default();
    tray.pieces
        .iter()
        .enumerate()
        .for_each(|(index, piece)| pieces.entry(&piece.label).or_default().push(index));
    pieces
}

impl Puzzle {
    /// The text of `slides`: each piece's label, its row and column if others share that, and its path.
    ///
    /// ```
    /// let mut options = tilewise::ReadOptions::new();
    /// options.rules = tilewise::Rules::Blocks;
    /// let puzzle = options.puzzle("A A ./S . S", Some("? A A/? ? ?"))?;
    /// let slides = puzzle.read_slides("A right, S@2,1:r")?;
    /// assert_eq!(puzzle.write_slides(&slides), "A:R S@2,1:R");
    /// # Ok::<(), tilewise::TextError>(())
    /// ```
    pub fn write_slides(&self, slides: &[Slide]) -> String {
        self.slide_writer(false)(slides)
    }

    /// If it `is_compact`, runs have counts.
    pub(crate) fn slide_writer(&self, is_compact: bool) -> impl Fn(&[Slide]) -> String {
        let pieces = self.tray().map(by_label).unwrap_or_default();
        move |slides| {
            let mut text = String::new();
            for Slide { piece, cell, path } in slides {
                write_label(piece, true, &mut text);
                if pieces.get(piece).is_none_or(|pieces| pieces.len() > 1) {
                    let (row, column) = self.size().place(*cell);
                    write!(text, "@{row},{column}").expect("a string takes any text");
                }
                let blank = super::Notation::Blank;
                let path = if is_compact {
                    blank.write_compact(path, self.start())
                } else {
                    blank.write(path, self.start())
                };
                text.extend([":", &path, " "]);
            }
            text.pop();
            text
        }
    }

    /// The slides in `text`, which must all be possible on this board [of pieces](crate::Board::of_pieces). A path may
    /// have words and counts, and a car may go by `+2` or `-1`.
    pub fn read_slides(&self, text: &str) -> Result<Vec<Slide>, TextError> {
        let Slid { slides, stuck } = self.slid(text)?;
        stuck.map_or(Ok(slides), |(_, error)| Err(error))
    }

    pub(crate) fn slid(&self, text: &str) -> Result<Slid, TextError> {
        let tray = self.tray().ok_or_else(|| Problem::unexpected(text, directions::A_MOVE))?;
        let (pieces, mut game) = (by_label(tray), Game::new(tray, &tray.start));
        let mut reader = Reader { text, at: 0, pieces: &pieces };
        let (mut slid, mut steps) = (Slid { slides: Vec::new(), stuck: None }, 0);
        while let Some(written) = reader.next(tray).map_err(|fault| fault.locate(text, 1))? {
            if steps + written.path.len() > MAX_STEPS {
                return Err(Problem::unexpected(
                    &text[written.at..],
                    "within the ten million steps that pieces may make",
                )
                .at(written.at)
                .locate(text, 1));
            }
            if slid.stuck.is_some() {
                continue;
            }
            let Written { label, place, path, at } = written;
            let named = pieces.get(&label).map_or(&[][..], Vec::as_slice);
            let mut meant = match place {
                Some((row, column)) => {
                    let is_within =
                        (1..=tray.size.height()).contains(&row) && (1..=tray.size.width()).contains(&column);
                    let piece = is_within
                        .then(|| game.piece_over((row - 1) * tray.size.width() + column - 1))
                        .flatten();
                    Vec::from_iter(piece.filter(|&piece| tray.pieces[piece].label == label))
                }
                None => named.to_vec(),
            };
            let name = brief(&label.to_string());
            if meant.len() > 1 {
                meant.retain(|&piece| game.try_path(piece, &path).0 == path.len());
            }
            let cause = match (&meant[..], place) {
                ([_, _, ..], _) => return Err(Problem::WhichPiece(name).at(at).locate(text, 1)),
                (&[piece], _) => {
                    let ((made, end), cell) = (game.try_path(piece, &path), game.position[piece].into());
                    slid.slides.extend((made > 0).then(|| Slide::new(label, cell, path[..made].to_vec())));
                    game.put(piece, end);
                    steps += made;
                    let Some(&way) = path.get(made) else { continue };
                    match tray.kind(piece).form.axis.filter(|&axis| axis != way.axis()) {
                        Some(_) => format!("{name} moves only along its length"),
                        None => format!(
                            "{name} has no room to go {}",
                            ["up", "down", "left", "right"][way as usize]
                        ),
                    }
                }
                ([], _) if named.is_empty() => format!("no piece is labelled {name}"),
                ([], Some((row, column))) => format!("no {name} is in row {row}, column {column}"),
                ([], None) => format!("no {name} has room for it"),
            };
            slid.stuck =
                Some((steps + 1, Problem::Blocked { number: steps + 1, cause }.at(at).locate(text, 1)));
        }
        Ok(slid)
    }
}

struct Written {
    label: Label,
    /// A row and a column, from 1.
    place: Option<(usize, usize)>,
    path: Vec<Move>,
    at: usize,
}

struct Reader<'a> {
    text: &'a str,
    at: usize,
    pieces: &'a FxHashMap<&'a Label, Vec<usize>>,
}

fn separates(c: char) -> bool {
    matches!(
        fold(c),
        ' ' | '\t' | '\n' | '\r' | '\x1a' | ',' | ';' | '|' | '[' | ']' | '(' | ')' | '"' | '\'' | '`'
    )
}

fn label_of(word: &str) -> Label {
    label(&Token { kind: Kind::Bare, text: folded(word), at: 0 })
}

impl<'a> Reader<'a> {
    fn rest(&self) -> &'a str {
        &self.text[self.at..]
    }

    fn take(&mut self, goes_on: impl Fn(char) -> bool) -> &'a str {
        let (rest, length) = (self.rest(), self.rest().find(|c| !goes_on(c)).unwrap_or(self.rest().len()));
        self.at += length;
        &rest[..length]
    }

    /// Takes `mark` and the spaces round it, if it is next.
    fn takes(&mut self, mark: char) -> bool {
        let is_space = |c| fold(c) == ' ';
        let Some(rest) = self.rest().trim_start_matches(is_space).strip_prefix(|c| fold(c) == mark) else {
            return false;
        };
        self.at = self.text.len() - rest.trim_start_matches(is_space).len();
        true
    }

    fn number(&mut self) -> Option<usize> {
        number(self.rest()).inspect(|(_, length)| self.at += length).map(|(value, _)| value)
    }

    /// The next label, past separators, comments, headings and the numbers of a list.
    fn label(&mut self) -> Option<(Label, usize)> {
        loop {
            self.take(|c| separates(c) && !matches!(fold(c), '"' | '\''));
            let (at, rest) = (self.at, Some(self.rest()).filter(|rest| !rest.is_empty())?);
            let is_label =
                |(_, length): &(String, usize)| rest[*length..].starts_with(|c| matches!(fold(c), ':' | '@'));
            if let Some((text, length)) = quoted(rest).filter(is_label) {
                self.at += length;
                return Some((Label::new(&text), at));
            }
            if !self.take(separates).is_empty() {
                continue;
            }
            if rest.starts_with('#') {
                self.take(|c| c != '\n' && c != '\r');
                continue;
            }
            let word = self.take(|c| !separates(c) && !matches!(fold(c), ':' | '@'));
            let (whole, is_marked) =
                (label_of(word), self.rest().starts_with(|c| matches!(fold(c), ':' | '@')));
            let is_count = is_number(&folded(word)) && self.rest().starts_with(')')
                || folded(word).strip_suffix('.').is_some_and(is_number);
            let is_heading = || {
                word.len() > 3
                    && self.rest().split_whitespace().next().is_some_and(|colon| folded(colon) == ":")
            };
            if self.pieces.contains_key(&whole) && !is_count {
                return Some((whole, at));
            } else if is_count || ["->", "=>", "→"].contains(&word) || is_heading() {
                self.takes(':');
                continue;
            }
            // With no colon, as in `XR3` and `A+1`, the label is the longest that the board has.
            let mut ends =
                word.char_indices().rev().map(|(end, _)| end).filter(|_| !is_marked && word.len() < 200);
            let Some(end) = ends.find(|&end| self.pieces.contains_key(&label_of(&word[..end]))) else {
                return Some((whole, at));
            };
            self.at = at + end;
            return Some((label_of(&word[..end]), at));
        }
    }

    fn next(&mut self, tray: &Tray) -> Result<Option<Written>, Fault> {
        let Some((label, at)) = self.label() else { return Ok(None) };
        let text = self.text;
        let unread =
            || Problem::unexpected(text[at..].split_whitespace().next().unwrap_or_default(), A_SLIDE).at(at);
        let place = match self.takes('@') {
            true => Some(self.number().filter(|_| self.takes(',')).zip(self.number()).ok_or_else(unread)?),
            false => None,
        };
        let _ = self.takes(':') || !self.take(|c| matches!(fold(c), ' ' | '\t' | ',')).is_empty();
        let (path_at, word) = (self.at, self.take(|c| !separates(c)).trim_end_matches('.'));
        let axis = self.pieces.get(&label).and_then(|pieces| tray.kind(pieces[0]).form.axis);
        let signed = |sign, ways: [Move; 2]| {
            let count = folded(word)
                .strip_prefix(sign)?
                .parse()
                .ok()
                .filter(|&count| count <= crate::Size::MAX_SIDE)?;
            Some(vec![ways[usize::from(axis? == Axis::Horizontal)]; count])
        };
        let mut path = signed('+', [Move::Down, Move::Right])
            .or(signed('-', [Move::Up, Move::Left]))
            .unwrap_or_default();
        if path.is_empty() {
            let mut add = |way, count: usize| path.resize((path.len() + count).min(MAX_STEPS + 1), way);
            directions::read(word, "piece", &mut add).map_err(|_| unread())?;
        }
        // `A right 2` has its count apart, unless that could be the next piece.
        let after = self.rest().trim_start_matches(' ');
        if let Some((count, length)) = number(after).filter(|_| path.len() == 1 && words::word(word) == word)
            && after[length..].chars().next().is_none_or(|c| separates(c) && c != ')')
            && !self.pieces.contains_key(&label_of(&after[..length]))
        {
            path = vec![
                path[0];
                Some(count)
                    .filter(|&count| count <= crate::Size::MAX_SIDE)
                    .ok_or(Problem::Count.at(path_at))?
            ];
            self.at = text.len() - after.len() + length;
        }
        if path.is_empty() { Err(unread()) } else { Ok(Some(Written { label, place, path, at })) }
    }
}
