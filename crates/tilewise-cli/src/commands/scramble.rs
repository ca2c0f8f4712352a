use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::path::PathBuf;

use clap::Args;
use serde::Serialize;
use tilewise::api::group::{DEADLINE, METHOD, RULES, SCRAMBLE, STYLE};
use tilewise::api::{Error, Request};
use tilewise::{
    Board, Cell, Move, Options, Puzzle, ScrambleError, ScrambleRecord, SolveRecord, Solver, Target, printable,
};

use crate::batch::OutputArguments;
use crate::exit::{Exit, Failure};
use crate::grade::read_text;
use crate::progress::say;
use crate::settings::{Settings, WHOLE_PUZZLE};

const EXAMPLES: &str = "Examples:
  tilewise scramble --size 4x4 --count 5 --seed 1        the same five boards everywhere
  tilewise scramble --size 3x3 --distance 20             exactly 20 moves from the goal
  tilewise scramble --size 4x4 --distance 20..25 --metric mtm
  tilewise scramble --size 5x5 --difficulty easy --goal snail
  tilewise scramble --size 4x4 --keep 2 --as-moves       the last two rows, as moves from the goal
  tilewise scramble --size 3x3 --distance 12 --students class.txt --key --csv
  tilewise scramble --rules klotski --distance 40 -n 10  levels for the classic pieces
  tilewise scramble --rules rush-hour --board jam.txt --hardest";

const COLUMNS: &[&str] =
    &["id", "student", "start", "goal", "metric", "distance", "seed", "rules", "scramble", "key", "length"];

/// Make random boards: solvable, unsolvable, or at a proved distance
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |time| time.help("Give up on a board at a distance after this long [default: 60s]")))]
#[command(mut_arg("method", |method| method.requires("keep").help("The method whose stages --keep counts")))]
#[command(mut_arg("json", |json| json.help("Print a JSON object a line, with the goal, the distance and the seed")))]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings<{ WHOLE_PUZZLE | RULES | DEADLINE | SCRAMBLE | METHOD | STYLE }>,
    /// How many boards; with --students, for each
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Deal distinct boards to the students in this file, who have a line each
    #[arg(long, value_name = "FILE")]
    students: Option<PathBuf>,
    /// Add each board's best solution
    #[arg(long)]
    key: bool,
    /// Print moves that make the board of the goal, as --scramble reads them
    #[arg(long, conflicts_with = "unsolvable")]
    as_moves: bool,
    #[command(flatten)]
    format: OutputArguments,
}

#[derive(Serialize)]
struct Record<'a> {
    #[serde(flatten)]
    board: ScrambleRecord,
    #[serde(skip_serializing_if = "Option::is_none")]
    student: Option<&'a str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    scramble: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    key: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    length: Option<usize>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (mut request, options) =
        (arguments.settings.with_board(arguments.settings.board.as_deref())?, arguments.settings.options());
    // Short enough to type, and to be read exactly from JSON in any language.
    let seed = arguments.settings.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 24);
    let roster = arguments
        .students
        .as_deref()
        .map(|path| read_text(path, request.reading.encoding.as_deref()))
        .transpose()?;
    let students = Vec::from_iter(
        roster
            .iter()
            .flat_map(|text| text.split(['\n', '\r']))
            .map(str::trim)
            .filter(|name| !name.is_empty()),
    );
    if roster.is_some() && students.is_empty() {
        return Err(Failure::new("--students: the file names nobody"));
    }
    request.is_distinct |= roster.is_some();
    let (each, solver) = (arguments.count.try_into().unwrap_or(usize::MAX), crate::store::solver());
    let (goal, scrambles) =
        match request.scrambles(&solver, seed, each.saturating_mul(students.len().max(1)), &options) {
            Err(Error::Scramble(error)) => return refuse(error),
            result => result?,
        };
    let (out, format) = (&mut BufWriter::new(io::stdout().lock()), arguments.format.format(COLUMNS, None));
    out.write_all(format.header().as_bytes())?;
    let is_plain =
        format == crate::batch::Format::Text && !arguments.key && !arguments.as_moves && roster.is_none();
    for (index, scramble) in scrambles.enumerate() {
        let scramble = match scramble {
            Ok(scramble) => scramble,
            Err(error) => return refuse(error),
        };
        if is_plain {
            writeln!(out, "{}", scramble.board)?;
        } else {
            let puzzle = || Puzzle::new(scramble.board.clone(), &goal.clone().into()).map_err(Failure::new);
            let solved = arguments.key.then(|| key(&solver, &puzzle()?, &request, &options)).transpose()?;
            let record = Record {
                board: ScrambleRecord::under((index + 1).to_string(), &scramble, &goal, &options, seed),
                student: students.get(index / each).copied(),
                scramble: arguments
                    .as_moves
                    .then(|| as_moves(&solver, &puzzle()?, &goal, &request))
                    .transpose()?,
                length: solved.as_ref().and_then(|solved| solved.length),
                key: solved.map(|solved| solved.moves.unwrap_or("no solution".into())),
            };
            out.write_all(format.line(&record, || record.words()).as_bytes())?;
        }
        if scramble.distance.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    if arguments.settings.seed.is_none() && io::stderr().is_terminal() && io::stdout().is_terminal() {
        say(&format!("hint: --seed {seed} gives this again"));
    }
    Ok(Exit::Done)
}

impl Record<'_> {
    fn words(&self) -> String {
        let cells =
            [self.student, Some(self.scramble.as_deref().unwrap_or(&self.board.start)), self.key.as_deref()];
        Vec::from_iter(cells.into_iter().flatten().map(printable)).join("\t") + "\n"
    }
}

fn key(
    solver: &Solver,
    puzzle: &Puzzle,
    request: &Request,
    options: &Options,
) -> Result<SolveRecord, Failure> {
    let outcome = solver.solve(puzzle, &options.tuned()).map_err(Failure::new)?;
    Ok(SolveRecord::styled("", puzzle, &outcome, options.metric, request.style))
}

/// A solution, backwards. Its search is brief, since it need not be the shortest.
fn as_moves(solver: &Solver, puzzle: &Puzzle, goal: &Target, request: &Request) -> Result<String, Failure> {
    if puzzle.start().rules().is_some() || goal.cells().contains(&Cell::Any) {
        return Err(Failure::new("--as-moves needs tiles with one blank, and a goal without ?"));
    }
    let mut options = request.search.tuned();
    (options.nodes, options.threads) = (Some(300_000), Some(1));
    let moves = solver.solve(puzzle, &options).map_err(Failure::new)?.moves.unwrap_or_default();
    let solved = Board::new(goal.size(), goal.cells().to_vec()).map_err(Failure::new)?;
    Ok(request.style.write(&Vec::from_iter(moves.into_iter().rev().map(Move::opposite)), &solved))
}

fn refuse(error: ScrambleError) -> Result<Exit, Failure> {
    if error != ScrambleError::Stopped {
        return Err(Failure::new(error));
    }
    say(
        "error: the time ran out before a board was proved to be at that distance; raise --time, or ask for less",
    );
    Ok(Exit::Limited)
}
