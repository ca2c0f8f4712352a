use std::hash::{BuildHasher, RandomState};
use std::io::{self, BufWriter, IsTerminal, Write};

use clap::Args;

use tilewise::api::Error;
use tilewise::api::group::{DEADLINE, RULES, SCRAMBLE};
use tilewise::{ScrambleError, ScrambleRecord};

use crate::batch::json_line;
use crate::exit::{Exit, Failure};
use crate::progress::say;
use crate::settings::{Settings, WHOLE_PUZZLE};

const EXAMPLES: &str = "Examples:
  tilewise scramble --size 4x4 --count 5 --seed 1        the same five boards everywhere
  tilewise scramble --size 3x3 --distance 20             exactly 20 moves from the goal
  tilewise scramble --size 4x4 --distance 20..25 --metric mtm
  tilewise scramble --size 5x5 --difficulty easy --goal snail
  tilewise scramble --rules klotski --distance 40 -n 10  levels for the classic pieces
  tilewise scramble --rules rush-hour --board jam.txt --hardest";

/// Make random boards: solvable, unsolvable, or at a proved distance
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |time| time.help("Give up on a board at a distance after this long [default: 60s]")))]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings<{ WHOLE_PUZZLE | RULES | DEADLINE | SCRAMBLE }>,
    /// How many boards
    #[arg(long, short = 'n', value_name = "N", default_value_t = 1)]
    count: u64,
    /// Print a JSON object a line, with the goal, the distance and the seed
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (request, options) =
        (arguments.settings.with_board(arguments.settings.board.as_deref())?, arguments.settings.options());
    // Short enough to type, and to be read exactly from JSON in any language.
    let seed = arguments.settings.seed.unwrap_or_else(|| RandomState::new().hash_one(()) >> 24);
    let count = arguments.count.try_into().unwrap_or(usize::MAX);
    let (goal, scrambles) = match request.scrambles(&crate::store::solver(), seed, count, &options) {
        Err(Error::Scramble(error)) => return refuse(error),
        result => result?,
    };
    let out = &mut BufWriter::new(io::stdout().lock());
    for (number, scramble) in (1u64..).zip(scrambles) {
        let scramble = match scramble {
            Ok(scramble) => scramble,
            Err(error) => return refuse(error),
        };
        if arguments.json {
            let record = ScrambleRecord::under(number.to_string(), &scramble, &goal, &options, seed);
            write!(out, "{}", json_line(&record))?;
        } else {
            writeln!(out, "{}", scramble.board)?;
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

fn refuse(error: ScrambleError) -> Result<Exit, Failure> {
    if error != ScrambleError::Stopped {
        return Err(Failure::new(error));
    }
    say(
        "error: the time ran out before a board was proved to be at that distance; raise --time, or ask for less",
    );
    Ok(Exit::Limited)
}
