//! The online judges: their formats, their answers, and tests for them.

pub mod blocks;
pub mod catalogue;
pub mod description;
pub mod devquiz;
pub mod exam;
pub mod generator;
pub mod grid;
pub mod names;
pub mod oracle;
mod reader;
pub mod tile_exam;
mod words;
pub mod writer;

use std::cell::RefCell;
use std::io::{self, Read, Write};

use description::Judge;
use oracle::Oracle;
use reader::Reader;

use crate::exit::{Exit, Failure};

/// Answers standard input as `judge` expects. A bad case is reported, and the others are still answered.
pub fn answer(judge: &Judge) -> Result<Exit, Failure> {
    let pending = RefCell::new(Vec::new());
    let exit = answer_cases(judge, &pending);
    flush(&pending)?;
    exit
}

fn answer_cases(judge: &Judge, pending: &RefCell<Vec<u8>>) -> Result<Exit, Failure> {
    let mut reader = Reader::new(judge, Input { pending })?;
    let oracle = Oracle::default();
    let (mut exit, mut number) = (Exit::Done, 0);
    while let Some(case) = reader.next_case()? {
        number += 1;
        match case {
            Ok(case) => writer::answer(judge, &oracle, number, &case, &mut pending.borrow_mut())?,
            Err(fault) => {
                flush(pending)?;
                exit = Failure::Message(fault).report();
            }
        }
    }
    Ok(exit)
}

/// Standard input, which sends the answers so far before each read: whoever waits for one gets it, and a long
/// input costs few writes.
struct Input<'a> {
    pending: &'a RefCell<Vec<u8>>,
}

impl Read for Input<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        flush(self.pending)?;
        io::stdin().read(buffer)
    }
}

fn flush(pending: &RefCell<Vec<u8>>) -> io::Result<()> {
    let mut pending = pending.borrow_mut();
    let written = io::stdout().write_all(&pending);
    pending.clear();
    written
}
