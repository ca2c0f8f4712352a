use std::io::{self, BufWriter, IsTerminal, Write};
use std::time::Duration;

use anstyle::AnsiColor;
use clap::Args;
use indicatif::{HumanCount, ProgressBar};
use serde::Serialize;
use tilewise::api::group::{DEADLINE, RULES};
use tilewise::{Census, CensusError, Solver};

use crate::batch::{PROCESS_MEMORY, json_line};
use crate::exit::{Exit, Failure};
use crate::progress::say;
use crate::settings::{Settings, WHOLE_PUZZLE};

const EXAMPLES: &str = "Examples:
  tilewise census --size 3x3
  tilewise census --size 3x4 --metric mtm
  tilewise census --size 3x3 --goal snail --deepest | tilewise solve --goal snail
  tilewise census --rules klotski --board BAAC/BAAC/DFFE/DGHE/I..J";

/// Count the positions at each distance from the goal
#[derive(Args)]
#[command(after_help = EXAMPLES)]
#[command(mut_arg("time", |time| time.help("Give up after this long [default: never]")))]
pub struct Arguments {
    #[command(flatten)]
    settings: Settings<{ WHOLE_PUZZLE | RULES | DEADLINE }>,
    /// Count the positions that can be reached from this board, by distance from it
    #[arg(long, value_name = "TEXT", help_heading = "Boards")]
    board: Option<String>,
    /// List the hardest boards; in a pipe or a file, only those
    #[arg(long)]
    deepest: bool,
    /// Print a JSON object a line, one for each depth
    #[arg(long)]
    json: bool,
}

#[derive(Serialize)]
struct Record {
    depth: usize,
    positions: u64,
    /// With `--deepest`, at the greatest depth.
    boards: Option<Vec<String>>,
}

pub fn run(arguments: Arguments) -> Result<Exit, Failure> {
    let (request, options) =
        (arguments.settings.with_board(arguments.board.as_deref())?, arguments.settings.options());
    let start = request.census_start()?;
    let goal = start.as_ref().map_or_else(|| request.target(), |start| Ok(start.goal().clone()))?;
    let (spinner, mut total) = (ProgressBar::new_spinner(), 0);
    let observer = |depth, count| {
        total += count;
        if spinner.elapsed() > Duration::from_millis(400) {
            spinner.set_message(format!("depth {depth}; {} positions", HumanCount(total)));
            spinner.tick();
        }
    };
    let counted = match &start {
        Some(start) => Solver::new().census_from(start, &options, observer),
        None => Solver::new().census_watching(&goal, &options, observer),
    };
    spinner.finish_and_clear();
    let census = match counted {
        Ok(census) => census,
        Err(CensusError::Stopped) => {
            say("error: the time ran out before the count was complete");
            return Ok(Exit::Limited);
        }
        Err(error @ CensusError::Full { .. }) => {
            say(&format!("error: {error} (--memory)"));
            return Ok(Exit::Limited);
        }
        Err(CensusError::Solve(error)) => return Err(Failure::new(error)),
        Err(mut error) => {
            // The library counts without the process's own memory, and --memory with it.
            if let CensusError::Memory { log10_needed, cap, .. } = &mut error {
                *log10_needed += (1.0 + PROCESS_MEMORY as f64 / 10f64.powf(*log10_needed)).log10();
                *cap = arguments.settings.search.memory.unwrap_or(*cap);
            }
            return Err(Failure::new(format!("{}: {error} (--memory)", goal.size())));
        }
    };
    let out = &mut BufWriter::new(anstream::stdout());
    let boards = || census.deepest.iter().map(ToString::to_string);
    if arguments.json {
        for (depth, &positions) in census.counts.iter().enumerate() {
            let boards = (arguments.deepest && depth + 1 == census.counts.len()).then(|| boards().collect());
            write!(out, "{}", json_line(&Record { depth, positions, boards }))?;
        }
    } else if io::stdout().is_terminal() {
        write_histogram(&census, console::Term::stdout().size().1.into(), out)?;
    } else if !arguments.deepest {
        writeln!(out, "depth\tpositions")?;
        census.counts.iter().enumerate().try_for_each(|(depth, count)| writeln!(out, "{depth}\t{count}"))?;
    }
    if arguments.deepest && !arguments.json {
        boards().try_for_each(|board| writeln!(out, "{board}"))?;
    }
    out.flush()?;
    Ok(Exit::Done)
}

fn write_histogram(census: &Census, columns: usize, out: &mut impl Write) -> io::Result<()> {
    const EIGHTHS: [&str; 8] = ["", "▏", "▎", "▍", "▌", "▋", "▊", "▉"];
    let colour = AnsiColor::Cyan.on_default();
    let most = census.counts.iter().copied().max().unwrap_or(1);
    let digits = most.to_string().len().max("positions".len());
    let room = columns.saturating_sub(digits + 11).clamp(1, 70);
    writeln!(out, "depth\tpositions")?;
    for (depth, &count) in census.counts.iter().enumerate() {
        let eighths = (count as f64 / most as f64 * (8 * room) as f64).ceil() as usize;
        let bar = "█".repeat(eighths / 8) + EIGHTHS[eighths % 8];
        writeln!(out, "{depth}\t{count:<digits$}  {colour}{bar}{colour:#}")?;
    }
    let total: u64 = census.counts.iter().sum();
    let moves: f64 =
        census.counts.iter().enumerate().map(|(depth, &count)| depth as f64 * count as f64).sum();
    writeln!(out, "{} positions, at a mean depth of {:.3}", HumanCount(total), moves / total as f64)
}
