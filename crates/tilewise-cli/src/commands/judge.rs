use std::fs;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

use clap::Args;
use tilewise::api::group::{BATCH, MACHINE, SAVING};
use tilewise::{Checkpoint, printable};

use crate::exit::{Exit, Failure};
use crate::judges::description::Judge;
use crate::judges::exam::{Exam, Facts, Tests};
use crate::judges::names::Names;
use crate::judges::tile_exam::TileExam;
use crate::judges::{self, blocks, catalogue, devquiz};
use crate::settings::Settings;

const EXAMPLES: &str = "Examples:
  tilewise judge prev19 < in.txt
  echo 2 3 4 1 5 x 7 6 8 | tilewise judge poj1077
  tilewise judge hdu3567 --make-tests tests
  tilewise judge devquiz --total-time 10m < problems.txt";

/// The random inputs that follow the traps.
const RANDOM_TESTS: usize = 10;

/// Answer standard input as an online judge expects, or write tests for that judge
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    /// The judge, by its name here or as people know it: PREV-19, 九宫重排, "POJ 1077"
    #[arg(value_name = "NAME", value_parser = any_judge(), ignore_case = true, required_unless_present = "list")]
    judge: Option<String>,

    /// List the judges and their limits
    #[arg(long, conflicts_with_all = ["judge", "make_tests"])]
    list: bool,

    /// Write numbered .in and .out files to this folder, traps first
    #[arg(long, value_name = "DIR")]
    make_tests: Option<PathBuf>,

    /// Chooses the random tests
    #[arg(long, value_name = "S", default_value_t = 1, requires = "make_tests")]
    seed: u64,

    #[command(flatten)]
    settings: Settings<{ BATCH | MACHINE | SAVING }>,
}

/// Of the judges that have tests.
fn all_facts() -> impl Iterator<Item = Facts> {
    catalogue::ALL.iter().map(Judge::facts).chain(blocks::ALL.iter().map(Exam::facts))
}

fn any_judge() -> Names {
    Names(all_facts().chain([devquiz::FACTS]).collect())
}

pub fn judge_parser() -> Names {
    Names(all_facts().collect())
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let Arguments { judge: Some(name), make_tests: folder, settings, seed, .. } = arguments else {
        return list();
    };
    let (options, total) = (settings.options(), settings.total_time);
    let has_limits = total.is_some()
        || options.memory.is_some()
        || options.threads.is_some()
        || options.checkpoint.is_some();
    match (catalogue::find(&name), blocks::find(&name), folder) {
        (None, None, None) => {
            options
                .checkpoint
                .iter()
                .try_for_each(Checkpoint::open)
                .map_err(|reason| Failure::new(printable(&reason)))?;
            devquiz::answer(options, total.unwrap_or(devquiz::DEFAULT_TIME))
        }
        (None, None, Some(_)) => Err(Failure::new("devquiz has one input, and no tests to make")),
        _ if has_limits => Err(Failure::new("only devquiz takes limits or a checkpoint")),
        (Some(judge), _, None) => judges::answer(judge),
        (Some(judge), _, Some(folder)) => make_tests(&TileExam::new(judge), &folder, seed),
        (_, Some(judge), None) => judge.answer_input(),
        (_, Some(judge), Some(folder)) => make_tests(judge, &folder, seed),
    }
}

fn list() -> Result<Exit, Failure> {
    let limit = |value: Option<u64>, unit| value.map_or("-".into(), |value| format!("{value} {unit}"));
    let mut out = io::stdout().lock();
    for Facts { name, title, size: (width, height), seconds, mebibytes } in
        all_facts().chain([devquiz::FACTS])
    {
        let (size, time, memory) = (format!("{width}x{height}"), limit(seconds, "s"), limit(mebibytes, "MB"));
        writeln!(out, "{name:<17}{size:<5}{time:>5}{memory:>9}  {title}")?;
    }
    Ok(Exit::Done)
}

fn make_tests(exam: &impl Exam, folder: &Path, seed: u64) -> Result<Exit, Failure> {
    let mut generator = exam.tests(seed);
    let mut tests = std::iter::from_fn(|| generator.trap().transpose()).collect::<Result<Vec<_>, _>>()?;
    for _ in 0..RANDOM_TESTS {
        tests.push(generator.random()?);
    }
    tests.extend(generator.long()?);
    let mut files = Vec::new();
    for (number, test) in (1..).zip(&tests) {
        files.push((folder.join(format!("{number}.in")), exam.input(&test.cases)));
        files.push((folder.join(format!("{number}.out")), exam.output(&test.cases)?));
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
