use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::exit::{Exit, Failure};
use crate::judges::description::Judge;
use crate::judges::generator::Generator;
use crate::judges::oracle::Oracle;
use crate::judges::{self, catalogue, writer};

const EXAMPLES: &str = "Examples:
  tilewise judge prev19 < in.txt
  echo 2 3 4 1 5 x 7 6 8 | tilewise judge poj1077
  tilewise judge hdu3567 --make-tests tests";

/// The random inputs that follow the traps.
const RANDOM_TESTS: usize = 10;

/// Answer standard input as an online judge expects, or write tests for that judge
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The judge
    #[arg(value_name = "NAME", value_parser = judge_parser(), ignore_case = true, required_unless_present = "list")]
    judge: Option<&'static Judge>,

    /// List the judges and their limits
    #[arg(long, conflicts_with_all = ["judge", "make_tests"])]
    list: bool,

    /// Write numbered .in and .out files to this folder, traps first
    #[arg(long, value_name = "DIR")]
    make_tests: Option<PathBuf>,

    /// Chooses the random tests
    #[arg(long, value_name = "S", default_value_t = 1, requires = "make_tests")]
    seed: u64,
}

pub fn judge_parser() -> impl TypedValueParser<Value = &'static Judge> {
    let names = catalogue::ALL.iter().map(|judge| PossibleValue::new(judge.name).help(judge.title));
    PossibleValuesParser::new(names).try_map(|name| catalogue::find(&name).ok_or("no such judge"))
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    match (arguments.judge, arguments.make_tests) {
        (None, _) => list(),
        (Some(judge), None) => judges::answer(judge),
        (Some(judge), Some(folder)) => make_tests(judge, &folder, arguments.seed),
    }
}

fn list() -> Result<Exit, Failure> {
    let limit = |value: Option<u64>, unit| value.map_or("-".into(), |value| format!("{value} {unit}"));
    let mut out = io::stdout().lock();
    for Judge { name, title, shape, seconds, mebibytes, .. } in &catalogue::ALL {
        let (time, memory) = (limit(*seconds, "s"), limit(*mebibytes, "MB"));
        writeln!(out, "{name:<17}{}x{}{time:>5}{memory:>8}  {title}", shape.width, shape.height)?;
    }
    Ok(Exit::Done)
}

fn make_tests(judge: &Judge, folder: &Path, seed: u64) -> Result<Exit, Failure> {
    let oracle = Oracle::default();
    let mut generator = Generator::new(judge, &oracle, seed);
    let mut tests = std::iter::from_fn(|| generator.trap().transpose()).collect::<Result<Vec<_>, _>>()?;
    for _ in 0..RANDOM_TESTS {
        tests.push(generator.random()?);
    }
    tests.extend(generator.long()?);
    let mut files = Vec::new();
    for (number, test) in (1..).zip(&tests) {
        files.push((folder.join(format!("{number}.in")), writer::input(judge, &test.cases)));
        files.push((folder.join(format!("{number}.out")), writer::output(judge, &oracle, &test.cases)?));
    }
    write_without_loss(folder, &files)?;
    let mut next = 1;
    for group in tests.chunk_by(|first, second| first.purpose == second.purpose) {
        let last = next + group.len() - 1;
        let numbers = if last == next { next.to_string() } else { format!("{next}-{last}") };
        writeln!(io::stdout(), "{numbers:<7}{}", group[0].purpose)?;
        next = last + 1;
    }
    Ok(Exit::Done)
}

/// Writes all of `files`, or none if that would change one that exists.
fn write_without_loss(folder: &Path, files: &[(PathBuf, String)]) -> Result<(), Failure> {
    let would_change = |(path, text): &&(PathBuf, String)| {
        path.exists() && fs::read_to_string(path).ok().as_ref() != Some(text)
    };
    if let Some((path, _)) = files.iter().find(would_change) {
        return Err(Failure::new(format!(
            "{} exists and holds something else; choose another folder",
            path.display()
        )));
    }
    let failure = |path: &Path, error| Failure::new(format!("cannot write {}: {error}", path.display()));
    fs::create_dir_all(folder).map_err(|error| failure(folder, error))?;
    files.iter().try_for_each(|(path, text)| fs::write(path, text).map_err(|error| failure(path, error)))
}
