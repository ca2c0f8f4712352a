//! The common code of Klotski layouts, such as `1A9BF0C00`.
//!
//! The first digit is the top left cell of the 2x2 piece. Then two bits tell what begins at each cell that is still open,
//! in reading order: nothing, a lying piece, a standing piece or a single cell. Zeros at the end may be left out.

use super::drawing::{Drawing, letters};
use crate::model::{Cell, Size};
use crate::text::error::{Fault, Problem};
use crate::text::scan::{Token, scan};

const WIDTH: usize = 4;
const DIGITS: usize = 9;

pub(super) fn size() -> Size {
    Size::new(WIDTH, 5).expect("it is small")
}

/// The layout in `text`, if that is one short hexadecimal word.
pub(super) fn read(text: &str, start: Option<&Drawing<'_>>) -> Option<Result<Drawing<'static>, Fault>> {
    let [word] = &Vec::from_iter(scan(text).ok()?.into_iter().filter(Token::is_word))[..] else {
        return None;
    };
    let digits = word.text.strip_prefix("0x").or(word.text.strip_prefix("0X")).unwrap_or(&word.text);
    let code = u64::from_str_radix(digits, 16).ok()? << (4 * DIGITS.checked_sub(digits.len())?);
    let drawing = |cells| Drawing { size: size(), cells, layout: None, blank: None };
    let fault =
        || Problem::unexpected(&word.text, "the code of a Klotski layout: its pieces do not fit the tray");
    Some(cells(code, start).map(drawing).ok_or_else(|| fault().at(word.at)))
}

fn cells(code: u64, start: Option<&Drawing<'_>>) -> Option<Vec<Cell>> {
    let (mut cells, mut labels) = (vec![Cell::Any; size().cells()], letters(start));
    let mut put = |cells: &mut [Cell], first: usize, (width, height): (usize, usize)| {
        let tile = Cell::Tile(labels.next().filter(|_| first % WIDTH + width <= WIDTH)?);
        (0..width * height).try_for_each(|index| {
            let cell = cells.get_mut(first + index / width * WIDTH + index % width)?;
            (std::mem::replace(cell, tile.clone()) == Cell::Any).then_some(())
        })
    };
    put(&mut cells, (code >> 32) as usize, (2, 2))?;
    let mut rest = code as u32;
    while let Some(first) = cells.iter().position(|cell| *cell == Cell::Any) {
        match rest >> 30 {
            0 => cells[first] = Cell::Blank,
            bits => put(&mut cells, first, [(2, 1), (1, 2), (1, 1)][bits as usize - 1])?,
        }
        rest <<= 2;
    }
    (rest == 0).then_some(cells)
}
