use std::fmt;
use std::sync::Arc;

use super::scratch::with_scratch;

/// What is written on a tile. `7` and `07` are one label. Numbers sort by value, before words, which sort
/// by code point.
///
/// ```
/// use tilewise::Label;
/// assert_eq!(Label::new("07"), Label::from(7));
/// assert!(Label::new("9") < Label::new("10") && Label::new("10") < Label::new("A"));
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Label(Kind);

#[derive(Clone, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
enum Kind {
    Number(u32),
    /// The digit count comes first so that the derived order is by value.
    LongNumber(u32, Arc<str>),
    Word(Arc<str>),
}

impl Label {
    /// The label that reads `text`.
    pub fn new(text: &str) -> Self {
        if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
            return Label(Kind::Word(text.into()));
        }
        Label(text.parse().map(Kind::Number).unwrap_or_else(|_| {
            let digits = text.trim_start_matches('0');
            Kind::LongNumber(digits.len() as u32, digits.into())
        }))
    }

    pub(super) const fn of_number(number: u32) -> Self {
        Label(Kind::Number(number))
    }

    /// The label's value, if it is a number that fits.
    pub fn number(&self) -> Option<u32> {
        match self.0 {
            Kind::Number(number) => Some(number),
            _ => None,
        }
    }

    pub(crate) fn word(&self) -> Option<&str> {
        if let Kind::Word(word) = &self.0 { Some(word) } else { None }
    }

    pub(crate) fn is_numeric(&self) -> bool {
        !matches!(self.0, Kind::Word(_))
    }
}

/// Whether `labels` are each of 1 to `count` once.
pub(crate) fn are_numbered<'a>(mut labels: impl Iterator<Item = &'a Label>, count: usize) -> bool {
    with_scratch(count, |seen: &mut [bool]| {
        let mut found = 0;
        let is_new = |label: &Label| {
            found += 1;
            let place = label.number().and_then(|number| seen.get_mut((number as usize).wrapping_sub(1)));
            place.is_some_and(|seen| !std::mem::replace(seen, true))
        };
        labels.all(is_new) && found == count
    })
}

impl From<u32> for Label {
    fn from(number: u32) -> Self {
        Label::of_number(number)
    }
}

/// The bare text, with nothing quoted or escaped.
impl fmt::Display for Label {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Kind::Number(number) => number.fmt(out),
            Kind::LongNumber(_, text) | Kind::Word(text) => text.fmt(out),
        }
    }
}
