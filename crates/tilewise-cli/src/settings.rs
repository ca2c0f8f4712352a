//! The library's options, as flags.

use std::fs::File;
use std::io::Read;
use std::ops::Deref;
use std::path::Path;
use std::sync::Arc;

use clap::builder::{PathBufValueParser, PossibleValuesParser, StringValueParser, TypedValueParser};
use clap::{Arg, ArgAction, ArgMatches, Args, Command, FromArgMatches};
use tilewise::api::{self, Request, SETTINGS, Setting, Takes, group};
use tilewise::{Board, Goal, Options, Problem, ReadOptions, Size, Target, printable};

use crate::batch::PROCESS_MEMORY;
use crate::exit::{Failure, flag, wording};
use crate::inputs::looks_like_a_file;
use crate::values::{parse_count, parse_distance, parse_memory, parse_time};

/// The options of the commands that take a goal but no start.
pub const WHOLE_PUZZLE: u32 = group::GOAL | group::ENCODING | group::METRIC | group::MACHINE;

/// The flags of the options in `GROUPS`, and the request that they make.
pub struct Settings<const GROUPS: u32>(Request);

/// What a flag's value does to the request.
type Change = Arc<dyn Fn(&mut Request) + Send + Sync>;

type Parser = Arc<dyn Fn(&str) -> Result<Change, String> + Send + Sync>;

fn change<T: Clone + Send + Sync + 'static>(set: fn(&mut Request, T), value: T) -> Change {
    Arc::new(move |request| set(request, value.clone()))
}

fn argument(setting: &'static Setting) -> Arg {
    let heading = match setting.group {
        group::GOAL | group::START | group::ENCODING | group::RULES => Some("Boards"),
        group::METRIC | group::STYLE => Some("Moves"),
        group::MACHINE | group::DEADLINE | group::EFFORT | group::BATCH => Some("Limits"),
        group::TEXTBOOK | group::ORDER => Some("Textbook algorithms"),
        _ => None,
    };
    let arg = Arg::new(setting.name).long(flag(setting.name)).help(setting.help.trim()).help_heading(heading);
    let typed = |name: &'static str, parse: Parser| {
        arg.clone().value_name(name).value_parser(move |text: &str| parse(text))
    };
    match setting.takes {
        Takes::Flag(_) => arg.action(ArgAction::SetTrue),
        Takes::Text(set) => (arg.value_name(setting.name.to_uppercase()).allow_negative_numbers(true))
            .value_parser(StringValueParser::new().map(move |text| change(set, text))),
        Takes::File(set) => {
            arg.value_name("FILE").value_parser(PathBufValueParser::new().map(move |path| change(set, path)))
        }
        Takes::Choice(names, set) => {
            arg.value_name("NAME").hide_possible_values(names.len() > 12).ignore_case(true).value_parser(
                PossibleValuesParser::new(names)
                    .try_map(move |name| setting.choose(names, &name).map(|index| change(set, index))),
            )
        }
        Takes::Count(least, set) => typed(
            "N",
            Arc::new(move |text| match parse_count(text)? {
                count if count < least => Err(format!("write a whole number from {least}")),
                count => Ok(change(set, count)),
            }),
        ),
        Takes::Number(ref range, set) => typed(
            "X",
            Arc::new(move |text| {
                let number = text.parse().ok().filter(|number| range.contains(number));
                Ok(change(
                    set,
                    number.ok_or(format!("write a number from {} to {}", range.start(), range.end()))?,
                ))
            }),
        ),
        Takes::Time(set) => typed("TIME", Arc::new(move |text| Ok(change(set, parse_time(text)?)))),
        Takes::Bytes(set) => typed("BYTES", Arc::new(move |text| Ok(change(set, parse_memory(text)?)))),
        Takes::Distance(set) => typed("D", Arc::new(move |text| Ok(change(set, parse_distance(text)?)))),
        Takes::Sides(set) => typed(
            "WxH",
            Arc::new(move |text| Ok(change(set, text.parse::<Size>().map_err(|error| error.to_string())?))),
        ),
    }
}

fn settings_in(groups: u32) -> impl Iterator<Item = &'static Setting> {
    SETTINGS.iter().filter(move |setting| setting.group & groups != 0)
}

impl<const GROUPS: u32> Args for Settings<GROUPS> {
    fn augment_args(command: Command) -> Command {
        command.args(settings_in(GROUPS).map(argument))
    }

    fn augment_args_for_update(command: Command) -> Command {
        Self::augment_args(command)
    }
}

impl<const GROUPS: u32> FromArgMatches for Settings<GROUPS> {
    fn from_arg_matches(matches: &ArgMatches) -> Result<Self, clap::Error> {
        let mut settings = Settings(Request::default());
        settings.update_from_arg_matches(matches).map(|()| settings)
    }

    fn update_from_arg_matches(&mut self, matches: &ArgMatches) -> Result<(), clap::Error> {
        for Setting { name, takes, .. } in settings_in(GROUPS) {
            match takes {
                Takes::Flag(set) if matches.get_flag(name) => set(&mut self.0),
                Takes::Flag(_) => {}
                _ => matches.get_one::<Change>(name).into_iter().for_each(|change| change(&mut self.0)),
            }
        }
        Ok(())
    }
}

impl<const GROUPS: u32> Deref for Settings<GROUPS> {
    type Target = Request;

    fn deref(&self) -> &Request {
        &self.0
    }
}

impl<const GROUPS: u32> Settings<GROUPS> {
    /// The options of a search. `--memory` is for the whole process.
    pub fn options(&self) -> Options {
        let mut options = self.search.clone();
        crate::allocator::return_freed_memory(options.memory);
        options.memory = options.memory.map(|memory| memory.saturating_sub(PROCESS_MEMORY));
        options
    }

    /// How boards are read, with the goal taken from its file if it names one.
    pub fn read_options(&self) -> Result<ReadOptions, Failure> {
        let mut options = self.reading.clone();
        if let Some(path) = &self.whole {
            let mut bytes = Vec::new();
            let read = File::open(path)
                .and_then(|file| file.take(ReadOptions::MAX_PICTURE as u64 + 1).read_to_end(&mut bytes));
            read.map_err(|error| Failure::new(printable(&format!("--whole {}: {error}", path.display()))))?;
            options.whole = Some(bytes.into());
        }
        if let (_, Some(problem)) = api::Decoded::new(std::io::empty(), options.encoding.as_deref()) {
            return Err(Failure::new(printable(&format!("--encoding: {problem}"))));
        }
        let Some(goal) = &self.reading.goal else { return Ok(options) };
        let is_named = goal.parse::<Goal>().is_ok_and(|goal| goal.name().is_some());
        if !is_named && Path::new(goal).exists() {
            let file = File::open(goal).map_err(|error| Failure::new(format!("--goal {goal}: {error}")))?;
            return options
                .with_goal_file(file)
                .map_err(|error| Failure::new(crate::inputs::describe(Some(goal), &error)));
        }
        if !is_named && looks_like_a_file(goal) {
            return Err(Failure::new(format!("--goal {}: there is no such file", printable(goal))));
        }
        // Other faults may depend on the start, and are reported with it.
        match options.read_goal() {
            _ if options.has_pieces() => Ok(options),
            Err(error) if matches!(error.problem, Problem::Empty | Problem::Ragged { .. }) => {
                Err(error.into())
            }
            _ => Ok(options),
        }
    }

    /// The board that `moves` make of the goal.
    pub fn scrambled(&self, moves: &str) -> Result<Board, Failure> {
        Ok(Request { reading: self.read_options()?, ..self.0.clone() }.scrambled(moves)?)
    }

    /// The request with its goal, and a `board`, each taken from its file if it names one.
    pub fn with_board(&self, board: Option<&str>) -> Result<Request, Failure> {
        let reading = self.read_options()?;
        let board = match board.filter(|board| Path::new(board).is_file() || looks_like_a_file(board)) {
            Some(path) => {
                let file = File::open(path)
                    .map_err(|error| Failure::new(printable(&format!("--board {path}: {error}"))))?;
                let read = reading.clone().with_goal_file(file);
                read.map_err(|error| Failure::new(crate::inputs::describe(Some(path), &error)))?.goal
            }
            None => board.map(String::from),
        };
        Ok(Request { reading, board, ..self.0.clone() })
    }

    /// The goal of a command that takes no start.
    pub fn goal(&self) -> Result<Target, Failure> {
        Ok(Request { reading: self.read_options()?, ..Request::default() }.target()?)
    }
}

impl From<api::Error> for Failure {
    fn from(error: api::Error) -> Self {
        match error {
            api::Error::Text(error) => error.into(),
            other => Failure::new(other.explain(wording)),
        }
    }
}
