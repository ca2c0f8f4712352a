//! The subcommands, one a file.

mod bound;
mod census;
mod check;
mod compare;
mod completions;
mod grade;
mod hint;
mod judge;
mod read;
mod scramble;
mod solve;
mod stress;
mod tables;

use clap::{Parser, Subcommand};

use crate::exit::{Exit, Failure};

const EXAMPLES: &str = "Examples:
  tilewise solve 12345678. 123.46758           a start and a goal, with . for the blank
  tilewise solve \"4 1 2/5 0 3\"                 any size; the goal is the tiles in order
  tilewise solve boards.txt --json             every puzzle in a file
  tilewise check 123.46758 RDR                 do these moves solve it?
  tilewise scramble --size 4x4 --count 5       boards to practise on
  tilewise < in.txt                            answer Lanqiao PREV-19, as `judge prev19` does
  tilewise stress mine.cpp                     find a case that your own program fails

Exit status: 0 done, 1 the answer is no, 2 bad input, 3 a limit ended the search.
`tilewise COMMAND --help` has each command's options and examples.";

/// Solves sliding-tile puzzles: the shortest solution, proved, or a short one by a deadline.
#[derive(Parser)]
#[command(name = "tilewise", version, after_help = EXAMPLES, max_term_width = 120)]
pub struct Cli {
    #[command(subcommand)]
    pub command: Command,
}

#[derive(Subcommand)]
pub enum Command {
    Solve(solve::Arguments),
    Check(check::Arguments),
    Grade(grade::Arguments),
    Hint(hint::Arguments),
    Read(read::Arguments),
    Scramble(scramble::Arguments),
    Compare(compare::Arguments),
    Bound(bound::Arguments),
    Census(census::Arguments),
    Judge(judge::Arguments),
    Stress(stress::Arguments),
    Tables(tables::Arguments),
    Completions(completions::Arguments),
}

impl Command {
    pub fn run(self) -> Result<Exit, Failure> {
        match self {
            Command::Solve(arguments) => solve::run(arguments),
            Command::Check(arguments) => check::run(arguments),
            Command::Grade(arguments) => grade::run(arguments),
            Command::Hint(arguments) => hint::run(arguments),
            Command::Read(arguments) => read::run(arguments),
            Command::Scramble(arguments) => scramble::run(arguments),
            Command::Compare(arguments) => compare::run(arguments),
            Command::Bound(arguments) => bound::run(arguments),
            Command::Census(arguments) => census::run(arguments),

            Command::Judge(arguments) => judge::run(arguments),
            Command::Stress(arguments) => stress::run(arguments),
            Command::Tables(arguments) => tables::run(arguments),
            Command::Completions(arguments) => completions::run(arguments),
        }
    }
}
