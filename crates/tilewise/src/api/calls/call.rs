//! One call. web/src/tilewise/types.ts documents the options.

use std::collections::BTreeMap;
use std::time::Duration;

use crate::api::{Request, SETTINGS, Setting, Takes, group};
use crate::{Notation, Puzzle, ScrambleKind};
use serde::Deserialize;
use serde_json::value::RawValue;

use super::failure::{Failure, spelling};

#[derive(Deserialize)]
pub struct Call<'a> {
    pub method: Job,
    #[serde(default)]
    pub board: String,
    #[serde(default)]
    pub moves: String,
    /// Whether anyone listens for progress.
    #[serde(default)]
    pub watched: bool,
    #[serde(borrow, default)]
    options: BTreeMap<String, &'a RawValue>,
}

#[derive(Clone, Copy, PartialEq, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Job {
    Read,
    Solve,
    Hint,
    Check,
    Review,
    Convert,
    Scramble,
}

impl Call<'_> {
    pub fn request(&self) -> Result<Request, Failure> {
        let mut request = Request::default();
        for (name, value) in self.options.iter().filter(|&(name, _)| name != "to" && name != "after") {
            let is_meant = |setting: &&Setting| {
                setting.group
                    & (group::FILE | group::TEXTBOOK | group::ORDER | group::ENCODING | group::SAVING)
                    == 0
                    && spelling(setting.name) == *name
            };
            let unknown = || Failure::new(format!("bad argument: unknown option `{name}`"));
            apply(SETTINGS.iter().find(is_meant).ok_or_else(unknown)?, value, &mut request)?;
        }
        request.style.is_compact &= self.method == Job::Convert;
        request.search.threads =
            request.search.threads.filter(|_| cfg!(not(target_family = "wasm"))).or(Some(1));
        Ok(request)
    }

    /// The puzzle, after any moves that are to be made first.
    pub fn puzzle(&self, request: &Request) -> Result<Puzzle, Failure> {
        let puzzle = request.reading.puzzle(&self.board, None)?;
        let Some(moves) = self.options.get("after").map(|moves| read::<String>(moves)).transpose()? else {
            return Ok(puzzle);
        };
        Ok(match puzzle.start().rules() {
            Some(_) => {
                puzzle.after_slides(&puzzle.read_slides(&moves)?).expect("they were played as they were read")
            }
            None => puzzle.after(&request.style.notation.read(&moves, &puzzle)?)?,
        })
    }

    /// The notation to convert to, if it is another.
    pub fn to(&self) -> Result<Option<Notation>, Failure> {
        self.options.get("to").map(|name| Ok(read::<String>(name)?.parse()?)).transpose()
    }
}

fn read<'a, T: Deserialize<'a>>(value: &'a RawValue) -> Result<T, Failure> {
    serde_json::from_str(value.get()).map_err(Failure::of_request)
}

fn apply(setting: &Setting, value: &RawValue, request: &mut Request) -> Result<(), Failure> {
    match setting.takes {
        Takes::Flag(set) if read(value)? => set(request),
        Takes::Flag(_) => {}
        Takes::Text(set) => set(request, read(value)?),
        Takes::File(set) => set(request, read(value)?),
        Takes::Choice(names, set) => set(request, setting.choose(names, &read::<String>(value)?)?),
        Takes::Count(_, set) | Takes::Bytes(set) => set(request, read(value)?),
        Takes::Number(_, set) => set(request, read(value)?),
        Takes::Sides(set) => set(request, read::<String>(value)?.parse()?),
        Takes::Time(set) => {
            let time = Duration::try_from_secs_f64(read::<f64>(value)? / 1e3);
            set(
                request,
                time.map_err(|_| Failure::new(spelling(setting.name) + " is negative, or too large"))?,
            );
        }
        Takes::Distance(set) => {
            let range = read::<u64>(value).map(|exact| (exact, exact)).or_else(|_| read(value)).ok();
            let range = range.and_then(|(least, most)| Some(least.try_into().ok()?..=most.try_into().ok()?));
            let wrong = || Failure::new("bad argument: a distance is a whole number, or [least, most]");
            set(request, ScrambleKind::Distance(range.ok_or_else(wrong)?));
        }
    }
    Ok(())
}
