use std::ffi::OsString;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::time::Duration;

use clap::Args;
use indicatif::ProgressBar;

use super::judge::judge_parser;
use crate::batch::json_line;
use crate::exit::{Exit, Failure};
use crate::judges::tile_exam::TileExam;
use crate::judges::{blocks, catalogue};
use crate::overwriting::{self, Place};
use crate::stress::process::Program;
use crate::stress::{Examiner, Tester, source};

const EXAMPLES: &str = "Examples:
  tilewise stress mine.cpp --judge poj1077
  tilewise stress -- ./a.out
  tilewise stress --judge poj1077 --time 5s -- python3 eight.py";

/// A quick program gets this many cases, and a slow one this long.
const DEFAULT_EFFORT: (u64, Duration) = (300, Duration::from_secs(10));

/// For a judge whose limit is not known.
const DEFAULT_TIME: Duration = Duration::from_secs(10);

/// Run your own program on generated cases until it fails, and say why it did
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The judge whose format and rules apply
    #[arg(long, value_name = "NAME", value_parser = judge_parser(), ignore_case = true, default_value = "prev19")]
    judge: String,

    /// How many inputs to try: the traps first, then random ones [default: 300, or as many as fit in 10s]
    #[arg(long, value_name = "N",  value_parser = clap::value_parser!(u64).range(1..))]
    cases: Option<u64>,

    /// Chooses the random inputs
    #[arg(long, value_name = "S", default_value_t = 1)]
    seed: u64,

    /// The time limit of each run, such as 500ms [default: the judge's, else 10s]
    #[arg(long, value_name = "T", value_parser = humantime::parse_duration)]
    time: Option<Duration>,

    /// Where to save a failing input [default: the first free name of failed-1.in, failed-2.in, ...]
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,

    /// Print the result as one JSON object
    #[arg(long)]
    json: bool,

    /// A source file in C, C++, Java, Python or Rust; or a program and its arguments, which no shell reads
    #[arg(required = true, trailing_var_arg = true)]
    command: Vec<OsString>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    match (catalogue::find(&arguments.judge), blocks::find(&arguments.judge)) {
        (Some(judge), _) => test(&TileExam::new(judge), arguments),
        (_, judge) => test(judge.expect("the parser knows the judges"), arguments),
    }
}

fn test(exam: &impl Examiner, mut arguments: Arguments) -> Result<Exit, Failure> {
    if let Some(path) = &arguments.save {
        let words = arguments.command.iter().map(Path::new).filter(|word| word.is_file());
        let files = words.map(|path| ("a file of the program under test", Place::Path(path)));
        overwriting::refuse(&[("--save", Place::Path(path))], files)?;
    }
    let built = source::build(&mut arguments.command)?;
    let program = Program::new(arguments.command.remove(0), arguments.command)?;
    let time_limit = arguments.time.or(exam.facts().time_limit()).unwrap_or(DEFAULT_TIME);
    let tester = Tester { exam, program, time_limit };

    let (count, patience) = arguments.cases.map_or(DEFAULT_EFFORT, |count| (count, Duration::MAX));
    let bar = ProgressBar::new(count);
    let report = tester.test(count, patience, arguments.seed, || bar.inc(1));
    bar.finish_and_clear();
    drop(built);
    let report = report?;

    let saved = report.failing_input().and_then(|input| {
        let complain = |error| Failure::new(format!("cannot save the input: {error}")).report();
        save(input, arguments.save).map_err(complain).ok()
    });
    let text = if arguments.json {
        json_line(&report.json(saved.as_deref()))
    } else {
        report.text(saved.as_deref())
    };
    let written = io::stdout().write_all(text.as_bytes());
    if let Some(signal) = tester.program.interruption() {
        signal_hook::low_level::emulate_default_handler(signal)?;
    }
    match written {
        // The verdict stands even if nobody reads it.
        Err(error) if error.kind() != io::ErrorKind::BrokenPipe => Err(error.into()),
        _ => Ok(if report.failing_input().is_some() { Exit::No } else { Exit::Done }),
    }
}

fn save(input: &str, chosen: Option<PathBuf>) -> io::Result<PathBuf> {
    if let Some(path) = chosen {
        return fs::write(&path, input).map(|()| path);
    }
    let mut number = 0;
    loop {
        number += 1;
        let path = PathBuf::from(format!("failed-{number}.in"));
        match File::create_new(&path) {
            Ok(mut file) => return file.write_all(input.as_bytes()).map(|()| path),
            Err(error) if error.kind() != io::ErrorKind::AlreadyExists => return Err(error),
            Err(_) if fs::read(&path).is_ok_and(|saved| saved == input.as_bytes()) => return Ok(path),
            Err(_) => {}
        }
    }
}
