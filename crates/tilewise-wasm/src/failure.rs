//! Errors, as `TilewiseError` in JavaScript shows them.

use std::fmt::Display;

use serde::Serialize;
use tilewise::{ScrambleError, SolveError, TextError};

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<String>,
    in_goal: bool,
}

/// The library's messages name the command line's flags.
const OPTION_NAMES: [(&str, &str); 5] = [
    ("--any-labels", "the option anyLabels"),
    ("--size WxH", "the option size"),
    ("--blank", "the option blank"),
    ("--moves labels", "the notation `labels`"),
    ("--moves blank", "the notation `blank`"),
];

impl Failure {
    pub fn new(message: impl Display) -> Self {
        let rename = |message: String, &(flag, name): &(&str, &str)| message.replace(flag, name);
        Failure { message: OPTION_NAMES.iter().fold(message.to_string(), rename), ..Self::default() }
    }

    /// The caller never sees the JSON, so the place in it is left out.
    pub fn of_request(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Failure::new(format!("bad argument: {}", cause.replace("unknown field", "unknown option")))
    }
}

impl From<TextError> for Failure {
    fn from(error: TextError) -> Self {
        let place = error.place.as_deref();
        Failure {
            line: place.map(|place| place.line),
            column: place.map(|place| place.column),
            excerpt: place.map(|place| place.excerpt.clone()),
            in_goal: error.in_goal,
            ..Failure::new(&error)
        }
    }
}

impl From<SolveError> for Failure {
    fn from(error: SolveError) -> Self {
        Failure::new(error)
    }
}

impl From<ScrambleError> for Failure {
    fn from(error: ScrambleError) -> Self {
        Failure::new(error)
    }
}
