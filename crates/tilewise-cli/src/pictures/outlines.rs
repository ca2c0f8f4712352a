//! Blocks on a terminal, each within its own lines.

use console::{Alignment, measure_text_width, pad_str};
use tilewise::{Board, Cell};

/// By the lines that leave a corner: up, down, left and right, from the lowest bit.
const CORNERS: [char; 16] = [' ', '│', '│', '│', '─', '┘', '┐', '┤', '─', '└', '┌', '├', '─', '┴', '┬', '┼'];

/// The lines for the walls of `board` and some pieces: the cells of each, and the text for its first.
pub fn draw(board: &Board, pieces: &[(Vec<usize>, String)], cell_width: usize) -> Vec<String> {
    let (width, height) = (board.size().width(), board.size().height());
    let (mut owners, mut texts) = (vec![None; width * height], vec![""; width * height]);
    for (cell, text) in board.cells().iter().zip(&mut texts) {
        *text = if *cell == Cell::Wall { "=" } else { "." };
    }
    for (piece, (cells, text)) in pieces.iter().enumerate() {
        cells.iter().for_each(|&cell| (owners[cell], texts[cell]) = (Some(piece), ""));
        texts[cells[0]] = text;
    }
    // Rows and columns count from 1 here, so that the frame has an outside.
    let owner = |row: usize, column: usize| {
        ((1..=height).contains(&row) && (1..=width).contains(&column))
            .then(|| owners[(row - 1) * width + column - 1])
    };
    let is_right = |row, column| owner(row, column) != owner(row, column + 1);
    let is_below = |row, column| owner(row, column) != owner(row + 1, column);
    let rule = |row: usize| {
        let part = |column: usize| {
            let ways = [
                is_right(row, column),
                is_right(row + 1, column),
                is_below(row, column),
                is_below(row, column + 1),
            ];
            let corner = CORNERS[ways.iter().rfold(0, |bits, &way| 2 * bits + usize::from(way))];
            format!(
                "{corner}{}",
                (if ways[3] { "─" } else { " " }).repeat(if column < width { cell_width } else { 0 })
            )
        };
        String::from_iter((0..=width).map(part))
    };
    let cells = |row: usize| {
        let part = |column: usize| {
            let text = if column < width { texts[(row - 1) * width + column] } else { "" };
            let room = if column < width { cell_width.max(measure_text_width(text)) } else { 0 };
            format!(
                "{}{}",
                if is_right(row, column) { '│' } else { ' ' },
                pad_str(text, room, Alignment::Center, None)
            )
        };
        String::from_iter((0..=width).map(part))
    };
    [rule(0)].into_iter().chain((1..=height).flat_map(|row| [cells(row), rule(row)])).collect()
}
