//! Errors, with the fields of `TilewiseError` in JavaScript.

use std::fmt::Display;

use crate::{TextError, api};
use serde::Serialize;

#[derive(Default, Serialize)]
#[serde(rename_all = "camelCase")]
pub struct Failure {
    message: String,
    line: Option<usize>,
    column: Option<usize>,
    excerpt: Option<String>,
    in_goal: bool,
}

/// An option's name in a call.
pub fn spelling(option: &str) -> String {
    let mut words = if option == "time" { "time_ms" } else { option }.split('_');
    let first = words.next().unwrap_or_default().to_owned();
    words.fold(first, |name, word| name + &word[..1].to_ascii_uppercase() + &word[1..])
}

pub fn wording(option: &str, value: Option<&str>) -> String {
    api::plain_wording(&spelling(option), value)
}

impl Failure {
    pub fn new(message: impl Display) -> Self {
        Failure { message: message.to_string(), ..Self::default() }
    }

    /// The caller never sees the JSON, so the place in it is left out.
    pub fn of_request(error: serde_json::Error) -> Self {
        let message = error.to_string();
        let cause = message.rsplit_once(" at line ").map_or(&*message, |(cause, _)| cause);
        Failure::new(format!("bad argument: {cause}"))
    }
}

impl<E: Into<api::Error>> From<E> for Failure {
    fn from(error: E) -> Self {
        let error = error.into();
        let failure = Failure::new(error.explain(wording));
        let api::Error::Text(TextError { place, in_goal, .. }) = error else { return failure };
        Failure {
            line: place.as_ref().map(|place| place.line),
            column: place.as_ref().map(|place| place.column),
            excerpt: place.map(|place| place.excerpt),
            in_goal,
            ..failure
        }
    }
}
