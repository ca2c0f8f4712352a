//! Pieces as courses list them, a line each, counting from 0.
//!
//! - A tray of CS 61B is `height width`, and then `top left bottom right`. Its goal has only the blocks.
//! - A jam is its side, then `column row h|v length` with the car to free first, and perhaps a last line `.`.

use std::ops::Range;

use super::drawing::{Drawing, letters};
use crate::model::{Cell, Size};
use crate::text::chars::is_number;
use crate::text::error::{Fault, Problem};
use crate::text::rows::rows;
use crate::text::scan::{Kind, Token, scan};

/// Its rows and columns.
type Block = (Range<usize>, Range<usize>);

fn number(word: &Token<'_>) -> Option<usize> {
    is_number(&word.text).then(|| word.text.parse::<u16>().unwrap_or(u16::MAX).into())
}

fn car(line: &[Token<'_>]) -> Option<Block> {
    let [column, row, way, length] = line else { return None };
    let (column, row, length) = (number(column)?, number(row)?, number(length)?);
    match &*way.text {
        "h" | "H" => Some((row..row + 1, column..column + length)),
        "v" | "V" => Some((row..row + length, column..column + 1)),
        _ => None,
    }
}

pub(in crate::text) fn is_car(line: &str) -> bool {
    scan(line).is_ok_and(|tokens| car(&Vec::from_iter(tokens.into_iter().filter(Token::is_word))).is_some())
}

fn corners(line: &[Token<'_>]) -> Option<Block> {
    let [top, left, bottom, right] = line else { return None };
    Some((number(top)?..number(bottom)? + 1, number(left)?..number(right)? + 1))
}

/// The start that `text` lists, or the goal for `start`; none if it is no list.
pub(super) fn read(text: &str, start: Option<&Drawing<'_>>) -> Result<Option<Drawing<'static>>, Fault> {
    let tokens = scan(text)?;
    if tokens.iter().any(|token| token.kind == Kind::Open) {
        return Ok(None);
    }
    let mut lines = rows(&tokens, text)?;
    lines.iter_mut().for_each(|line| line.retain(|word| !word.is_empty_cell()));
    let is_jam = lines.get(1).is_some_and(|line| car(line).is_some());
    lines.pop_if(|line| is_jam && line.len() == 1 && line[0].text == ".");
    let sides = lines.first().and_then(|line| line.iter().map(number).collect::<Option<Vec<_>>>());
    let (size, listed) = match (sides.as_deref(), start) {
        (Some(&[side]), _) if is_jam => (Size::new(side, side), &lines[1..]),
        (Some(&[height, width]), _) => (Size::new(width, height), &lines[1..]),
        (Some([_, _, _, _]), Some(start)) => (Ok(start.size), &lines[..]),
        _ => return Ok(None),
    };
    let block = if is_jam { car } else { corners };
    let Some(first) = listed.first().filter(|line| block(line).is_some()) else { return Ok(None) };
    let size = size.map_err(|error| Problem::from(error).at(lines[0][0].at))?;
    let (ground, mut labels) = (if start.is_some() { Cell::Any } else { Cell::Blank }, letters(start));
    let is_wall = |cell: usize| start.is_some_and(|start| start.cells.get(cell) == Some(&Cell::Wall));
    let mut cells =
        Vec::from_iter((0..size.cells()).map(|cell| if is_wall(cell) { Cell::Wall } else { ground.clone() }));
    let placed = listed.iter().try_for_each(|line| {
        let expected = if is_jam {
            "a car: write column, row, h or v, and length"
        } else {
            "a block: write top, left, bottom and right"
        };
        let words = || Vec::from_iter(line.iter().map(|word| &*word.text)).join(" ");
        let (rows, columns) =
            block(line).ok_or_else(|| Problem::unexpected(&words(), expected).at(line[0].at))?;
        let tile = Cell::Tile(labels.next().expect("letters never end"));
        let is_within = rows.end <= size.height()
            && columns.end <= size.width()
            && !rows.is_empty()
            && !columns.is_empty();
        let mut own = rows.flat_map(|row| columns.clone().map(move |column| row * size.width() + column));
        match is_within && own.all(|cell| std::mem::replace(&mut cells[cell], tile.clone()) == ground) {
            true => Ok(()),
            false => Err(Problem::Misplaced(size).at(line[0].at)),
        }
    });
    // Four columns of numbers may as well be a grid, unless the start has no such labels.
    let may_be_grid = !is_jam
        && start.is_none_or(|start| start.layout.is_some())
        && [size, size.transposed()]
            .iter()
            .any(|size| (size.width(), size.height()) == (first.len(), listed.len()));
    match placed {
        Err(_) if may_be_grid => Ok(None),
        placed => placed.map(|()| Some(Drawing { size, cells, layout: None, blank: None })),
    }
}
