//! The options of the commands that take a goal but no start.

use std::time::Duration;

use clap::Args;
use tilewise::{Goal, Metric, Options, Size, Target};

use crate::arguments::{LimitArguments, PuzzleArguments, metric_parser, parse_memory};
use crate::batch::PROCESS_MEMORY;
use crate::exit::Failure;

/// `--metric`, for the commands that print no moves.
#[derive(Args, Clone, Copy)]
pub struct MetricArgument {
    /// stm counts every tile moved; mtm counts a run in one direction once
    #[arg(long, default_value = "stm", ignore_case = true, value_parser = metric_parser())]
    pub metric: Metric,
}

#[derive(Args)]
pub struct WholePuzzleArguments {
    /// Columns x rows; needed unless --goal is a board
    #[arg(long, value_name = "WxH")]
    size: Option<Size>,
    /// last (tiles in order, then the blank; the default), first, snail, a board, or a file with one
    #[arg(long, value_name = "GOAL")]
    goal: Option<String>,
    /// The label that stands for the blank in --goal
    #[arg(long, value_name = "LABEL", allow_negative_numbers = true)]
    blank: Option<String>,
    #[command(flatten)]
    metric: MetricArgument,
    /// A cap on the process's memory, such as 2G [default: a quarter of what is available]
    #[arg(long, value_name = "BYTES", value_parser = parse_memory)]
    pub memory: Option<u64>,
    /// A cap on threads [default: every core]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u16).range(1..=1024))]
    threads: Option<u16>,
}

impl WholePuzzleArguments {
    pub fn goal(&self) -> Result<Target, Failure> {
        let (goal, blank) = (self.goal.clone(), self.blank.clone());
        let reading = PuzzleArguments { goal, blank, size: self.size, ..PuzzleArguments::default() };
        match (reading.read_options()?.read_goal()?, self.size) {
            (Goal::Target(target), None) => Ok(target),
            (goal, Some(size)) => goal.for_size(size).map_err(Failure::new),
            (_, None) => Err(Failure::new("the size is missing: give one such as --size 4x4")),
        }
    }

    pub fn options(&self, time: Option<Duration>) -> Options {
        let memory = self.memory.map(|memory| memory.saturating_sub(PROCESS_MEMORY));
        LimitArguments { time, memory, threads: self.threads, ..LimitArguments::default() }
            .options(self.metric.metric)
    }
}
