//! Writes a judge's inputs and answers.

use std::io::Write;

use super::description::{Answer, Cases, Goal, Judge, Layout};
use super::grid::{Case, Grid};
use super::oracle::Oracle;
use crate::exit::Failure;

/// An input that holds `cases`.
pub fn input(judge: &Judge, cases: &[Case]) -> String {
    let mut text = if judge.cases.are_counted() { format!("{}\n", cases.len()) } else { String::new() };
    for case in cases {
        if judge.cases == Cases::CountedApart {
            text.push('\n');
        }
        text += &board(judge, &case.start);
        if judge.goal == Goal::Given {
            text += &board(judge, &case.goal);
        }
    }
    text
}

fn board(judge: &Judge, board: &Grid) -> String {
    let (before, between_cells, between_rows, after) = match judge.layout {
        Layout::Word => ("", "", "", ""),
        Layout::Line => ("", " ", " ", ""),
        Layout::Rows => ("", " ", "\n", ""),
        Layout::Picture => ("", "", "\n", ""),
        Layout::List => ("[[", ",", "],[", "]]"),
    };
    let row = |tiles: &[u8]| Vec::from_iter(tiles.iter().map(|&tile| judge.symbol(tile))).join(between_cells);
    let rows = Vec::from_iter(board.tiles().chunks(board.shape.width).map(row));
    format!("{before}{}{after}\n", rows.join(between_rows))
}

/// The answers to an input that holds `cases`.
pub fn output(judge: &Judge, oracle: &Oracle, cases: &[Case]) -> Result<String, Failure> {
    let mut text = Vec::new();
    for (number, case) in (1..).zip(cases) {
        answer(judge, oracle, number, case, &mut text)?;
    }
    Ok(String::from_utf8_lossy(&text).into_owned())
}

/// Adds the answer to an input's case `number`, counted from 1, to `out`.
pub fn answer(
    judge: &Judge,
    oracle: &Oracle,
    number: u64,
    case: &Case,
    out: &mut Vec<u8>,
) -> Result<(), Failure> {
    if judge.cases == Cases::CountedApart && number > 1 {
        out.push(b'\n');
    }
    let unsolvable = judge.unsolvable.as_bytes();
    match judge.answer {
        Answer::Count => match oracle.distance(case)? {
            Some(distance) => out.extend(itoa::Buffer::new().format(distance).as_bytes()),
            None => out.extend(unsolvable),
        },
        Answer::Reachable => out.extend(if oracle.is_solvable(case)? { b"1" } else { unsolvable }),
        Answer::Moves(moves) => match oracle.path(case, moves.preference())? {
            Some(path) => {
                if moves.heading {
                    writeln!(out, "Case {number}: {}", path.len())?;
                }
                out.extend(path.iter().map(|&step| moves.letter(step) as u8));
            }
            None if moves.heading => writeln!(out, "Case {number}: {}", judge.unsolvable)?,
            None => out.extend(unsolvable),
        },
    }
    out.push(b'\n');
    Ok(())
}
