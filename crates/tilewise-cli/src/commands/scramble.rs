use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use tilewise::{Difficulty, ScrambleError, ScrambleKind, ScrambleRecord, Solver, TableStore};

use crate::arguments::parse_time;
use crate::batch::json_line;
use crate::exit::{Exit, Failure};
use crate::progress::say;
use crate::whole_puzzle::WholePuzzleArguments;

const EXAMPLES: &str = "Examples:
  tilewise scramble --size 4x4 --count 5 --seed 1        the same five boards everywhere
  tilewise scramble --size 3x3 --distance 20             exactly 20 moves from the goal
  tilewise scramble --size 4x4 --distance 20..25 --metric mtm
  tilewise scramble --size 5x5 --difficulty easy --goal snail";

/// Make random boards: solvable, unsolvable, or at a proved distance
#[derive(Args)]
#[command(after_help = EXAMPLES)]
pub struct Arguments {
    #[command(flatten)]
    puzzle: WholePuzzleArguments,
    /// How many boards
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Gives the same boards on every machine and in every release [default: a random one]
    #[arg(long, value_name = "S")]
    seed: Option<u64>,
    /// The length of the shortest solution: 20, a range such as 20..25, or a difficulty
    #[arg(long, value_name = "D", value_parser = parse_distance, group = "kind")]
    distance: Option<ScrambleKind>,
    /// A range of distances that suits the size
    #[arg(long, value_name = "NAME", group = "kind")]
    #[arg(value_parser = PossibleValuesParser::new(Difficulty::ALL.iter().map(|it| it.name())).try_map(|name| parse_distance(&name)))]
    difficulty: Option<ScrambleKind>,
    /// Boards that cannot reach the goal
    #[arg(long, group = "kind")]
    unsolvable: bool,
    /// Give up on a board at a distance after this long [default: 60s]
    #[arg(long, value_parser = parse_time)]
    time: Option<Duration>,
    /// Print a JSON object a line, with the goal, the distance and the seed
    #[arg(long)]
    json: bool,
}

fn parse_distance(text: &str) -> Result<ScrambleKind, &'static str> {
    if let Some(difficulty) = Difficulty::from_name(text) {
        return Ok(ScrambleKind::Difficulty(difficulty));
    }
    let (least, most) =
        ["..=", "..", "-"].iter().find_map(|mark| text.split_once(mark)).unwrap_or((text, text));
    match (least.trim().parse(), most.trim().parse()) {
        (Ok(least), Ok(most)) => Ok(ScrambleKind::Distance(least..=most)),
        _ => Err("write a number, a range such as 20..25, or easy, medium, hard or expert"),
    }
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (goal, options) = (arguments.puzzle.goal()?, arguments.puzzle.options(arguments.time));
    let plain = if arguments.unsolvable { ScrambleKind::Unsolvable } else { ScrambleKind::Solvable };
    let kind = arguments.distance.or(arguments.difficulty).unwrap_or(plain);
    // Short enough to type, and to be read exactly from JSON in any language.
    let seed = arguments.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 24);
    let scrambles = match Solver::with_store(TableStore::system()).scrambles(&goal, kind, seed, &options) {
        Ok(scrambles) => scrambles,
        Err(error) => return refuse(error),
    };
    let out = &mut BufWriter::new(io::stdout().lock());
    for (number, scramble) in (1..=arguments.count).zip(scrambles) {
        let scramble = match scramble {
            Ok(scramble) => scramble,
            Err(error) => return refuse(error),
        };
        if arguments.json {
            let record = ScrambleRecord::new(number.to_string(), &scramble, &goal, options.metric, seed);
            write!(out, "{}", json_line(&record))?;
        } else {
            writeln!(out, "{}", scramble.board)?;
        }
        if scramble.distance.is_some() {
            out.flush()?;
        }
    }
    out.flush()?;
    if arguments.seed.is_none() && io::stderr().is_terminal() && io::stdout().is_terminal() {
        say(&format!("hint: --seed {seed} gives this again"));
    }
    Ok(Exit::Done)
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
