//! Tables whose columns are found by the words in their names: CSV with any usual delimiter, or JSON.

use serde_json::{Map, Value};

/// The words that name each kind of column, the surest first.
pub const STUDENT: &[&str] = &[
    "student id",
    "student number",
    "学号",
    "student",
    "学生",
    "姓名",
    "full name",
    "your name",
    "name",
    "email",
    "e mail",
    "username",
    "user",
    "login",
    "netid",
    "sid",
    "pupil",
];
pub const ANSWER: &[&str] =
    &["answer", "答案", "solution", "moves", "解答", "path", "response", "submission"];
pub const ID: &[&str] = &[
    "puzzle id",
    "board id",
    "problem id",
    "question id",
    "题号",
    "puzzle",
    "question",
    "problem",
    "task",
    "题目",
    "id",
];
pub const BOARD: &[&str] = &["board", "start", "tiles", "initial", "棋盘", "初始", "scramble"];
pub const GOAL: &[&str] = &["goal", "target", "目标"];

pub struct Sheet {
    pub names: Vec<String>,
    /// Each with its line.
    pub rows: Vec<(u64, Vec<String>)>,
}

/// In lower case, with one space round each word.
pub fn spaced(name: &str) -> String {
    let name = name.to_lowercase();
    format!(
        " {} ",
        Vec::from_iter(name.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty())).join(" ")
    )
}

impl Sheet {
    /// The table in `text` whose header `is_wanted`. Titles may stand above it.
    pub fn find(text: &str, is_wanted: impl Fn(&Sheet) -> bool) -> Option<Sheet> {
        if let Some(sheet) = Self::of_json(text) {
            return Some(sheet).filter(is_wanted);
        }
        let of_delimiter = |delimiter: u8| {
            let mut builder = csv::ReaderBuilder::new();
            let records = builder
                .delimiter(delimiter)
                .has_headers(false)
                .flexible(true)
                .from_reader(text.as_bytes())
                .into_records();
            let row = |record: csv::StringRecord| {
                (
                    record.position().map_or(0, csv::Position::line),
                    Vec::from_iter(record.iter().map(|cell| cell.trim().to_owned())),
                )
            };
            let mut rows = records
                .map_while(Result::ok)
                .map(row)
                .filter(|(_, cells)| cells.iter().any(|cell| !cell.is_empty()));
            let header = rows
                .by_ref()
                .take(10)
                .map(|(_, names)| Sheet { names, rows: Vec::new() })
                .find(&is_wanted)?;
            let rows = rows
                .filter(|(_, cells)| {
                    *cells != header.names && !cells.concat().chars().all(|c| "-: ".contains(c))
                })
                .collect();
            Some(Sheet { rows, ..header })
        };
        let width = |sheet: &Sheet| sheet.names.len();
        b"|;,\t".iter().copied().filter_map(of_delimiter).max_by_key(width)
    }

    fn of_json(text: &str) -> Option<Sheet> {
        let values: Vec<Value> =
            serde_json::Deserializer::from_str(text).into_iter().collect::<Result<_, _>>().ok()?;
        let values = values
            .iter()
            .flat_map(|value| value.as_array().map_or(std::slice::from_ref(value), Vec::as_slice));
        let objects: Vec<&Map<String, Value>> = values.map(Value::as_object).collect::<Option<_>>()?;
        let names = Vec::from_iter(std::collections::BTreeSet::from_iter(
            objects.iter().flat_map(|object| object.keys().cloned()),
        ));
        let cell = |value: Option<&Value>| match value {
            None | Some(Value::Null) => String::new(),
            Some(Value::String(text)) => text.trim().into(),
            Some(other) => other.to_string(),
        };
        let rows = (1..)
            .zip(objects)
            .map(|(line, object)| (line, names.iter().map(|name| cell(object.get(name))).collect()))
            .collect();
        Some(Sheet { names, rows })
    }

    /// The column that is called one of `words`, or else has one in its name; but none that is `taken`.
    pub fn column(&self, words: &[&str], taken: &[Option<usize>]) -> Option<usize> {
        let free = || {
            (0..self.names.len())
                .filter(|&column| !taken.contains(&Some(column)))
                .map(|column| (column, spaced(&self.names[column])))
        };
        let is_aside =
            |name: &str| [" time ", " date ", " score ", " feedback "].iter().any(|word| name.contains(word));
        let has = |name: &str, word: &str| {
            !is_aside(name)
                && if word.is_ascii() { name.contains(&format!(" {word} ")) } else { name.contains(word) }
        };
        let named = words.iter().find_map(|word| free().find(|(_, name)| name.trim() == *word));
        named
            .or_else(|| words.iter().find_map(|word| free().find(|(_, name)| has(name, word))))
            .map(|(column, _)| column)
    }
}

/// The text of a cell that may be absent, less the apostrophe that guards it from a spreadsheet.
pub fn cell(cells: &[String], column: Option<usize>) -> &str {
    let text = column.and_then(|column| cells.get(column)).map_or("", String::as_str);
    text.strip_prefix('\'').filter(|rest| rest.starts_with(['=', '+', '-', '@'])).unwrap_or(text)
}
