//! Records as JSON Lines or CSV. Each takes exactly one line.

use csv::QuoteStyle;
use serde::Serialize;
use serde_json::Value;
use tilewise::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people; each command has its own.
    Text,
    Json,
    Csv {
        columns: &'static [&'static str],
        /// Whether a byte order mark comes first.
        has_mark: bool,
    },
}

impl Format {
    /// The line for `record`, or what `text` makes for people.
    pub fn line(self, record: &impl Serialize, text: impl FnOnce() -> String) -> String {
        match self {
            Format::Text => text(),
            Format::Json => json_line(record),
            Format::Csv { columns, .. } => {
                let record = serde_json::to_value(record).expect("a record is plain data");
                csv_line(columns.iter().map(|&column| csv_cell(&record[column])).collect())
            }
        }
    }

    pub fn header(self) -> String {
        match self {
            Format::Csv { columns, has_mark } => {
                format!("{}{}\n", if has_mark { "\u{feff}" } else { "" }, columns.join(","))
            }
            _ => String::new(),
        }
    }
}

/// `record` as a line of JSON with no raw control character.
pub fn json_line(record: &impl Serialize) -> String {
    json_line_by(|bytes| serde_json::to_writer(bytes, record))
}

/// As [`json_line`], for the JSON that `write` makes.
pub fn json_line_by(write: impl FnOnce(&mut Vec<u8>) -> serde_json::Result<()>) -> String {
    // Room for a small board's record, which would else be moved twice as it grows.
    let mut bytes = Vec::with_capacity(384);
    write(&mut bytes).expect("a record is plain data");
    let mut line = String::from_utf8(bytes).expect("JSON is text");
    if line.bytes().fold(0, u8::max) >= 0x7f {
        line = printable(&line).into_owned();
    }
    line + "\n"
}

/// A spreadsheet that splits at semicolons heeds only the quotes that open a line. They keep the first cell
/// whole, and the others need apostrophes.
fn csv_line(mut cells: Vec<String>) -> String {
    let is_exposed = cells[0].split(';').skip(1).any(is_formula);
    let quotes = if is_exposed { QuoteStyle::Always } else { QuoteStyle::Necessary };
    cells[1..].iter_mut().filter(|cell| cell.contains(';')).for_each(|cell| *cell = guard_semicolons(cell));
    let mut writer =
        csv::WriterBuilder::new().quote_style(quotes).buffer_capacity(256).from_writer(Vec::new());
    writer.write_record(cells).expect("memory takes any text");
    String::from_utf8(writer.into_inner().expect("memory takes any text")).expect("the cells are text")
}

/// A value as a spreadsheet should see it: an apostrophe keeps text from being run as a formula.
pub(super) fn csv_cell(value: &Value) -> String {
    let text = match value {
        Value::Null => return String::new(),
        Value::String(text) => printable(text).into_owned(),
        Value::Array(items) => items.iter().map(csv_cell).collect::<Vec<_>>().join(";"),
        other => return other.to_string(),
    };
    if is_formula(&text) { format!("'{text}") } else { text }
}

/// `cell` with an apostrophe after each semicolon where a formula or a quoted cell could begin.
pub(super) fn guard_semicolons(cell: &str) -> String {
    let mut guarded = String::new();
    let mut rest = cell;
    while let Some((before, after)) = rest.split_once(';') {
        let is_risky = after.is_empty() || after.trim_start().starts_with('"') || is_formula(after);
        guarded.extend([before, if is_risky { ";'" } else { ";" }]);
        rest = after;
    }
    guarded + rest
}

fn is_formula(text: &str) -> bool {
    text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠'])
}
