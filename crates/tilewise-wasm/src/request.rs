//! A call from JavaScript. web/src/tilewise/types.ts documents the options.

use std::str::FromStr;
use std::time::Duration;

use serde::Deserialize;
use tilewise::{
    Demand, Difficulty, Goal, Metric, Notation, Options, Puzzle, ReadOptions, ScrambleKind, Size, Target,
    TextError,
};

use crate::failure::Failure;
use crate::host;

#[derive(Deserialize)]
pub struct Request {
    pub method: Method,
    #[serde(default)]
    pub board: String,
    #[serde(default)]
    pub moves: String,
    /// Whether anyone listens for progress.
    pub watched: bool,
    pub options: Given,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Method {
    Read,
    Solve,
    Hint,
    Check,
    Review,
    Convert,
    Scramble,
}

/// The options of every method.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase", deny_unknown_fields)]
pub struct Given {
    goal: Option<String>,
    size: Option<String>,
    blank: Option<String>,
    any_labels: bool,
    metric: Option<String>,
    notation: Option<String>,
    time_ms: Option<f64>,
    nodes: Option<u64>,
    memory: Option<u64>,
    optimal: bool,
    all: bool,
    max_solutions: Option<usize>,
    to: Option<String>,
    pub compact: bool,
    pub seed: u64,
    distance: Option<Distance>,
    difficulty: Option<String>,
    unsolvable: bool,
}

#[derive(Clone, Copy, Deserialize)]
#[serde(untagged, expecting = "a distance is a whole number, or [least, most]")]
enum Distance {
    Exact(usize),
    Range(usize, usize),
}

/// What decides how a search goes.
pub type Limits = (Metric, Demand, Option<Duration>, Option<u64>, Option<u64>);

pub fn limits_of(options: &Options) -> Limits {
    (options.metric, options.demand, options.time, options.nodes, options.memory)
}

impl Request {
    pub fn puzzle(&self) -> Result<Puzzle, Failure> {
        Ok(self.options.reading()?.puzzle(&self.board, None)?)
    }
}

impl Given {
    pub fn reading(&self) -> Result<ReadOptions, Failure> {
        let mut reading = ReadOptions::new();
        reading.size = parsed(&self.size)?;
        (reading.goal, reading.blank) = (self.goal.clone(), self.blank.clone());
        reading.any_labels = self.any_labels;
        Ok(reading)
    }

    pub fn metric(&self) -> Result<Metric, Failure> {
        Ok(parsed(&self.metric)?.unwrap_or_default())
    }

    pub fn notation(&self) -> Result<Notation, Failure> {
        Ok(parsed(&self.notation)?.unwrap_or_default())
    }

    /// The notation to convert to.
    pub fn to(&self) -> Result<Notation, Failure> {
        parsed(&self.to)?.map_or_else(|| self.notation(), Ok)
    }

    pub fn search(&self) -> Result<Options, Failure> {
        let time = self.time_ms.map(|time| Duration::try_from_secs_f64(time / 1e3)).transpose();
        let mut options = Options::new();
        options.metric = self.metric()?;
        options.time = time.map_err(|_| Failure::new("timeMs is negative, or too large"))?;
        (options.nodes, options.memory) = (self.nodes, self.memory);
        options.max_solutions = self.max_solutions.unwrap_or(options.max_solutions);
        options.threads = Some(1);
        options.cancel = Some(host::cancel_switch());
        options.demand = match (self.all, self.optimal) {
            (true, _) => Demand::All,
            (_, true) => Demand::Optimal,
            _ => Demand::Best,
        };
        Ok(options)
    }

    /// The goal of a scramble.
    pub fn target(&self) -> Result<Target, Failure> {
        let reading = self.reading()?;
        match reading.read_goal()? {
            Goal::Target(target) => Ok(target),
            named => {
                let size: Size =
                    reading.size.ok_or_else(|| Failure::new("a scramble needs the option size"))?;
                Ok(named.for_size(size).map_err(TextError::from)?)
            }
        }
    }

    pub fn scramble_kind(&self) -> Result<ScrambleKind, Failure> {
        match (self.distance, &self.difficulty, self.unsolvable) {
            (None, None, false) => Ok(ScrambleKind::Solvable),
            (None, None, true) => Ok(ScrambleKind::Unsolvable),
            (Some(Distance::Exact(distance)), None, false) => Ok(ScrambleKind::Distance(distance..=distance)),
            (Some(Distance::Range(least, most)), None, false) => Ok(ScrambleKind::Distance(least..=most)),
            (None, Some(name), false) => Difficulty::from_name(name)
                .map(ScrambleKind::Difficulty)
                .ok_or_else(|| Failure::new("a difficulty is easy, medium, hard or expert")),
            _ => Err(Failure::new("give only one of distance, difficulty and unsolvable")),
        }
    }
}

fn parsed<T: FromStr<Err = TextError>>(text: &Option<String>) -> Result<Option<T>, Failure> {
    Ok(text.as_deref().map(str::parse).transpose()?)
}
