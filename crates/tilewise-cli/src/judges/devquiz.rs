//! Google's DevQuiz of 2011: thousands of boards with walls, and a budget for each direction of move.

use std::io::{self, Read, Write};
use std::time::{Duration, Instant};

use tilewise::api::Decoded;
use tilewise::{Move, Options, Outcome, ReadOptions};

use super::exam::Facts;
use crate::batch::{Share, search_together};
use crate::exit::{Exit, Failure};
use crate::inputs::{Invalid, Job};
use crate::progress::say;

pub const FACTS: Facts = Facts {
    name: "devquiz",
    title: "Google Developer Day 2011 DevQuiz",
    size: (6, 6),
    seconds: None,
    mebibytes: None,
};
pub const DEFAULT_TIME: Duration = Duration::from_secs(300);

/// The order of the budgets on the first line.
const BUDGETED: [Move; 4] = [Move::Left, Move::Right, Move::Up, Move::Down];

/// Prints a line of moves for each board of standard input; an empty one skips a board.
pub fn answer(options: Options, total: Duration) -> Result<Exit, Failure> {
    let (started, mut input) = (Instant::now(), Vec::new());
    Decoded::new(io::stdin(), None).0.read_to_end(&mut input)?;
    let job = |entry: tilewise::Entry| {
        Job::new(entry.line.to_string(), entry.puzzle.map_err(|error| Invalid::new(None, &error)))
    };
    let jobs = Vec::from_iter(ReadOptions::new().entries(&input[..]).map(job));
    let share = Share::new(options, true, 1);
    let searched = search_together(&jobs, &share, total.saturating_sub(started.elapsed()), |_| Ok(()))?;
    let mut exit = if share.is_interrupted() { Exit::Limited } else { Exit::Done };
    let mut solutions = Vec::new();
    for (job, searched) in jobs.iter().zip(searched) {
        match &searched {
            Err(invalid) => exit = Failure::new(&invalid.report).report(),
            Ok(Outcome { reason: Some(reason), .. }) => say(&format!("note: line {}: {reason}", job.id)),
            Ok(_) => {}
        }
        solutions.push(searched.ok().and_then(|outcome| outcome.moves).unwrap_or_default());
    }
    let skipped = budgets(&input).map_or(0, |budgets| keep_within(budgets, &mut solutions));
    if skipped > 0 {
        say(&format!("note: the budgets of moves leave no room for {skipped} of the solutions"));
    }
    let line = |moves: &Vec<Move>| String::from_iter(moves.iter().map(|step| step.letter()).chain(['\n']));
    io::stdout().write_all(String::from_iter(solutions.iter().map(line)).as_bytes())?;
    Ok(exit)
}

fn budgets(input: &[u8]) -> Option<[usize; 4]> {
    let text = String::from_utf8_lossy(input);
    let first = text.lines().find(|line| line.contains(char::is_alphanumeric) && !line.starts_with('#'))?;
    let words = first.split(|c: char| !c.is_alphanumeric() && c != '=').filter(|word| !word.is_empty());
    words.map(|word| word.parse().ok()).collect::<Option<Vec<usize>>>()?.try_into().ok()
}

/// Empties the solutions that the budgets have no room for, and counts them. Every board scores the same, so the
/// shortest come first.
fn keep_within(mut budgets: [usize; 4], solutions: &mut [Vec<Move>]) -> usize {
    let mut by_length = Vec::from_iter(solutions);
    by_length.sort_by_key(|moves| moves.len());
    let mut skipped = 0;
    for moves in by_length {
        let needs = BUDGETED.map(|way| moves.iter().filter(|&&step| step == way).count());
        if budgets.iter().zip(needs).all(|(&left, need)| need <= left) {
            budgets.iter_mut().zip(needs).for_each(|(left, need)| *left -= need);
        } else {
            moves.clear();
            skipped += 1;
        }
    }
    skipped
}
