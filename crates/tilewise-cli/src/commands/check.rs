use std::ffi::OsString;
use std::io::{self, Read};
use std::path::Path;

use clap::Args;
use tilewise::api::group::{BOARDS, LIMITS, METHOD, METRIC, STYLE};
use tilewise::api::{Decoded, guess_note};
use tilewise::{CheckRecord, Notation, Puzzle, ReviewRecord, SolveError, Status, printable};

use super::solve::count_moves;
use crate::arguments::StartArguments;
use crate::batch::{self, Answer, Format, Output, OutputArguments, Share};
use crate::exit::{Exit, Failure, wording};
use crate::inputs::{Inputs, Invalid, Job, looks_like_a_file};
use crate::progress::say;
use crate::review;
use crate::settings::Settings;

const EXAMPLES: &str = "Examples:
  tilewise check 123.46758 RDR
  tilewise check 123.46758 RRLDR --review        which moves were wasted?
  tilewise check 123.46758 \"4 5 8\" --moves labels
  ./my-solver < board.txt | tilewise check board.txt -
  tilewise check answers.csv --csv        grade a table with `board` and `moves` columns";

const COLUMNS: &[&str] =
    &["id", "valid", "solves", "length", "shortest", "excess", "failed_at", "reason", "board"];

/// The most bytes of moves that standard input may bring.
const MAX_INPUT: u64 = 512 << 20;

/// Replay moves and say whether they solve a puzzle, or grade a table of answers
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("method", |method| method.requires("review").help("Also cut the review into the stages of this method")))]
pub struct Arguments {
    /// START [GOAL] MOVES, where - reads the moves from standard input; or tables with a `moves` column
    #[arg(value_name = "START MOVES | FILE")]
    inputs: Vec<OsString>,
    #[command(flatten)]
    start: StartArguments,
    /// Rate each move: the moves left after it, and what was better
    #[arg(long)]
    review: bool,
    #[command(flatten)]
    settings: Settings<{ BOARDS | METRIC | STYLE | LIMITS | METHOD }>,
    #[command(flatten)]
    format: OutputArguments,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (boards, moves) = arguments.boards_and_moves()?;
    let inputs = Inputs::new(
        boards,
        arguments.start.text(&arguments.settings)?.as_deref(),
        arguments.settings.read_options()?,
    )?;
    if moves.is_none() && inputs.files().next().is_none() && !inputs.may_wait() {
        return Err(Failure::new(
            "the moves are missing: give START MOVES, or a table with a `moves` column",
        ));
    }
    let format = arguments.format.format(if arguments.review { review::COLUMNS } else { COLUMNS }, None);
    let mut options = arguments.settings.options();
    if arguments.review {
        options.bytes_a_move = arguments.settings.style.bytes_a_move(matches!(format, Format::Csv { .. }));
    }
    batch::run(inputs, options, Output::new(format, None), move |job, share| {
        arguments.answer(&job, moves.as_deref(), share, format)
    })
}

impl Arguments {
    /// The arguments that give puzzles, and the moves if the last one gives those.
    fn boards_and_moves(&self) -> Result<(&[OsString], Option<String>), Failure> {
        let is_file = |argument: &OsString| {
            Path::new(argument).is_file() || argument.to_str().is_some_and(looks_like_a_file)
        };
        match self.inputs.split_last().filter(|(_, boards)| !boards.is_empty() || self.start.is_given()) {
            Some((last, boards)) if last == "-" && boards.contains(last) => {
                Err(Failure::new("standard input cannot give both the board and the moves"))
            }
            Some((last, boards)) if last == "-" => Ok((boards, Some(self.read_moves()?))),
            Some((last, boards)) if is_file(last) && !boards.is_empty() && boards.iter().all(is_file) => {
                Ok((&self.inputs, None))
            }
            Some((last, boards)) => Ok((boards, Some(last.to_string_lossy().into_owned()))),
            None => Ok((&self.inputs, None)),
        }
    }

    fn read_moves(&self) -> Result<String, Failure> {
        let most = MAX_INPUT.min(self.settings.options().memory_cap() / 2);
        let (mut input, mut bytes) =
            (Decoded::new(io::stdin(), self.settings.reading.encoding.as_deref()).0, Vec::new());
        // Binary input is refused for its first bytes, without waiting for the rest.
        if input.by_ref().take(1 << 16).read_to_end(&mut bytes)? > 0 && !bytes.contains(&0) {
            input.by_ref().take(most).read_to_end(&mut bytes)?;
        }
        if bytes.len() as u64 > most.max(1 << 16) {
            let advice = if most < MAX_INPUT { ": raise --memory" } else { "" };
            return Err(Failure::new(format!("the moves take more than {} MiB{advice}", most >> 20)));
        }
        input
            .guess
            .into_iter()
            .for_each(|guess| say(&format!("note: the moves: {}", guess_note(guess, wording))));
        Ok(String::from_utf8(bytes)
            .unwrap_or_else(|error| String::from_utf8_lossy(error.as_bytes()).into_owned()))
    }

    fn answer(&self, job: &Job, typed_moves: Option<&str>, share: &Share, format: Format) -> Answer {
        let checked = self.check(job, typed_moves, share);
        let (reviewed, error) = match checked.and_then(|record| self.review(record, job, typed_moves, share))
        {
            Ok(record) => (record, None),
            Err(invalid) => (CheckRecord::invalid(&job.id, invalid.reason).into(), Some(invalid.report)),
        };
        let record = &reviewed.check;
        let (exit, verdict) = match (record.valid, record.solves) {
            (false, _) => (Exit::BadInput, "invalid"),
            (true, false) => (Exit::No, "wrong"),
            (true, true) => (Exit::Done, "right"),
        };
        let text = match self.review {
            true => format.line(&reviewed, || {
                review::words(&reviewed, &self.words(record, job, share), share.is_batch)
            }),
            false => format.line(record, || self.words(record, job, share)),
        };
        Answer { text, error, exit, verdict }
    }

    fn words(&self, record: &CheckRecord, job: &Job, share: &Share) -> String {
        match share.is_batch {
            true => format!("{}\t{}\n", printable(&record.id), self.headline(record, job)),
            false => self.report(record, job),
        }
    }

    fn review(
        &self,
        record: CheckRecord,
        job: &Job,
        typed_moves: Option<&str>,
        share: &Share,
    ) -> Result<ReviewRecord, Invalid> {
        let (Ok(puzzle), true) = (&job.puzzle, self.review) else { return Ok(record.into()) };
        let (moves, notation) = self.moves_of(job, typed_moves)?;
        ReviewRecord::of_text(record, puzzle, (moves, notation), &share.solver, &share.options)
            .map_err(|error| batch::refusal("this review", error))
    }

    fn check(&self, job: &Job, typed_moves: Option<&str>, share: &Share) -> Result<CheckRecord, Invalid> {
        let puzzle = job.puzzle.as_ref().map_err(Invalid::clone)?;
        let (moves, notation) = self.moves_of(job, typed_moves)?;
        let mut record =
            CheckRecord::worded(&job.id, puzzle, moves, &self.settings.search, notation, wording).map_err(
                |error| {
                    let origin = job.origin.as_ref().filter(|_| typed_moves.is_none());
                    let place = origin.map(|(file, line)| format!("{file}: the moves on line {line}"));
                    Invalid::new(Some(place.as_deref().unwrap_or("the moves")), &error)
                },
            )?;
        if typed_moves.is_none() && !self.review {
            grade(&mut record, puzzle, share)?;
        }
        Ok(record)
    }

    /// The moves to play, and their notation. A table that `solve` wrote names its own.
    fn moves_of<'a>(
        &self,
        job: &'a Job,
        typed_moves: Option<&'a str>,
    ) -> Result<(&'a str, Notation), Invalid> {
        match (typed_moves, &job.moves) {
            (Some(moves), _) => Ok((moves, self.settings.style.notation)),
            (None, Some(moves)) => Ok((moves, job.notation.unwrap_or(self.settings.style.notation))),
            (None, None) => {
                Err(Invalid::plain(format!("puzzle {} has no `moves` column or key to check", job.id)))
            }
        }
    }

    fn headline(&self, record: &CheckRecord, job: &Job) -> String {
        let metric = self.settings.search.metric_name(self.settings.rules(job.puzzle.as_ref().ok()));
        let moves = count_moves(record.length.unwrap_or(0), metric);
        match (record.solves, record.excess.zip(record.shortest)) {
            _ if !record.valid => "invalid".into(),
            (true, Some((0, _))) => format!("solves it in {moves}, the shortest"),
            (true, Some((excess, shortest))) => {
                format!("solves it in {moves}, {excess} more than the shortest, {shortest}")
            }
            (true, None) => format!("solves it in {moves}"),
            (false, _) => format!("does not solve it: {}", record.reason.as_deref().unwrap_or_default()),
        }
    }

    fn report(&self, record: &CheckRecord, job: &Job) -> String {
        let rules = self.settings.rules(job.puzzle.as_ref().ok()).unwrap_or_default();
        // As a goal, since pieces with one label may have come to touch.
        let read = |board: &str| {
            let mut options = tilewise::ReadOptions::new().of_result(rules, board);
            options.goal = Some(board.into());
            if let Ok(tilewise::Goal::Target(board)) = options.read_goal() { Some(board) } else { None }
        };
        let board = record.board.as_deref().and_then(read);
        let when = record.failed_at.map_or("at the end".into(), |number| format!("before move {number}"));
        let board = board.map(|board| format!("The board {when}:\n{board:#}\n")).unwrap_or_default();
        if record.valid { format!("{}\n{board}", self.headline(record, job)) } else { String::new() }
    }
}

/// Compares an answer with the shortest solution, if that can be proved within the limits.
fn grade(record: &mut CheckRecord, puzzle: &Puzzle, share: &Share) -> Result<(), Invalid> {
    let outcome = share.solve(puzzle)?;
    let length = record.length.filter(|_| record.solves);
    if let Some((bound, length)) = outcome.lower_bound.zip(length) {
        SolveError::check_bound(bound, length).map_err(|error| Invalid::plain(error.to_string()))?;
    }
    let is_proved = outcome.status == Status::Optimal || length.is_some() && length == outcome.lower_bound;
    record.shortest = outcome.lower_bound.filter(|_| is_proved);
    record.excess = length.zip(record.shortest).map(|(length, shortest)| length - shortest);
    Ok(())
}
