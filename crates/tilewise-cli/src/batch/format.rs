//! Records as JSON Lines or CSV. Each takes exactly one line.

use serde::Serialize;
use serde_json::Value;
use tilewise::printable;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Format {
    /// For people; each command has its own.
    Text,
    Json,
    /// With these columns.
    Csv(&'static [&'static str]),
}

impl Format {
    /// The line for `record`, or what `text` makes for people.
    pub fn line(self, record: &impl Serialize, text: impl FnOnce() -> String) -> String {
        match self {
            Format::Text => text(),
            Format::Json => json_line(record),
            Format::Csv(columns) => {
                let record = serde_json::to_value(record).expect("a record is plain data");
                csv_line(columns.iter().map(|&column| csv_cell(&record[column])))
            }
        }
    }

    pub fn header(self) -> String {
        match self {
            Format::Csv(columns) => csv_line(columns.iter()),
            _ => String::new(),
        }
    }
}

/// `record` as a line of JSON with no raw control character.
pub fn json_line(record: &impl Serialize) -> String {
    let mut line = serde_json::to_string(record).expect("a record is plain data");
    if !line.is_ascii() || line.contains('\x7f') {
        line = printable(&line).into_owned();
    }
    line + "\n"
}

fn csv_line(cells: impl Iterator<Item = impl AsRef<[u8]>>) -> String {
    let mut writer = csv::WriterBuilder::new().buffer_capacity(256).from_writer(Vec::new());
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
    let is_formula = text.trim_start().starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if is_formula { format!("'{text}") } else { text }
}
