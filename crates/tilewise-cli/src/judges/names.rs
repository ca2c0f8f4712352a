//! A judge by any name that people know: ours, or a part of its title, however spaced.

use std::ffi::OsStr;

use clap::builder::{PossibleValue, StringValueParser, TypedValueParser};

use super::exam::Facts;

#[derive(Clone)]
pub struct Names(pub Vec<Facts>);

fn plain(name: &str) -> String {
    let sites = [
        ("蓝桥杯", "lanqiao"),
        ("洛谷", "luogu"),
        ("杭电", "hdu"),
        ("力扣", "leetcode"),
        ("aoj", "aizu"),
        ("boj", "baekjoon"),
        ("历届试题", ""),
    ];
    let name = String::from_iter(name.to_lowercase().chars().filter(|c| c.is_alphanumeric()));
    sites.into_iter().fold(name, |name, (known, ours)| name.replace(known, ours))
}

/// Its name, and every run of words of its title; also its site with its last words.
fn aliases(judge: &Facts) -> Vec<String> {
    let words = Vec::from_iter(judge.title.split(' '));
    let runs = (0..words.len()).flat_map(|first| (first..words.len()).map(move |last| first..=last));
    let runs = runs.map(|run| words[run].concat()).flat_map(|run| [format!("{}{run}", words[0]), run]);
    runs.chain([judge.name.into()]).map(|alias| plain(&alias)).collect()
}

impl Names {
    fn find(&self, text: &str) -> Result<String, String> {
        let (wanted, names) = (plain(text), |judges: &[&Facts]| {
            Vec::from_iter(judges.iter().map(|judge| judge.name)).join(", ")
        });
        let exact = self.0.iter().find(|judge| plain(judge.name) == wanted);
        match &exact.map_or_else(
            || self.0.iter().filter(|judge| aliases(judge).contains(&wanted)).collect(),
            |judge| vec![judge],
        )[..]
        {
            [judge] => Ok(judge.name.into()),
            [] => Err(format!("the judges are {}", names(&Vec::from_iter(&self.0)))),
            several => Err(format!("that may be any of {}", names(several))),
        }
    }
}

impl TypedValueParser for Names {
    type Value = String;

    fn parse_ref(
        &self,
        command: &clap::Command,
        arg: Option<&clap::Arg>,
        value: &OsStr,
    ) -> Result<String, clap::Error> {
        let names = self.clone();
        StringValueParser::new().try_map(move |text| names.find(&text)).parse_ref(command, arg, value)
    }

    fn possible_values(&self) -> Option<Box<dyn Iterator<Item = PossibleValue> + '_>> {
        Some(Box::new(self.0.iter().map(|judge| PossibleValue::new(judge.name).help(judge.title))))
    }
}
