//! Reads and writes the inputs of the judges of blocks.

use std::io::Read;

use tilewise::{Size, printable};

use crate::exit::Failure;
use crate::judges::description::Layout;
use crate::judges::words::Words;

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Format {
    /// `n m q`, rows of `0` and `1`, and the queries.
    Queries,
    /// `H W` and rows of `X`, `o`, `*` and `.`, until `0 0`.
    King,
    /// Six rows of six numbers.
    NumberedCars,
    /// The number of cases; then for each `M N K` and rows of letters.
    LetteredCars,
}

#[derive(Clone, PartialEq, Eq)]
pub struct Case {
    pub width: usize,
    /// Each cell's number, or its character.
    pub cells: Vec<u8>,
    /// The cells of the blank, of the chosen tile and of its target.
    pub queries: Vec<[usize; 3]>,
}

impl Case {
    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    pub fn cells_with(&self, wanted: u8) -> Vec<usize> {
        (0..self.cells.len()).filter(|&cell| self.cells[cell] == wanted).collect()
    }

    /// The labels of the vehicles.
    pub fn cars(&self) -> Vec<u8> {
        let labels = self.cells.iter().copied().filter(|&cell| cell != 0 && cell != b'.');
        std::collections::BTreeSet::from_iter(labels).into_iter().collect()
    }
}

impl Format {
    pub fn write(self, cases: &[Case]) -> String {
        let mut text =
            if self == Format::LetteredCars { format!("{}\n", cases.len()) } else { String::new() };
        for case in cases {
            let (height, width) = (case.height(), case.width);
            text += &match self {
                Format::Queries => format!("{height} {width} {}\n", case.queries.len()),
                Format::King => format!("{height} {width}\n"),
                Format::NumberedCars => String::new(),
                Format::LetteredCars => format!("\n{height} {width} {}\n", case.cars().len()),
            };
            for row in case.cells.chunks(width) {
                let row = match self {
                    Format::Queries | Format::NumberedCars => {
                        Vec::from_iter(row.iter().map(u8::to_string)).join(" ")
                    }
                    _ => row.iter().copied().map(char::from).collect(),
                };
                text.extend([&row, "\n"]);
            }
            for query in &case.queries {
                text += &(query.map(|cell| format!("{} {}", cell / width + 1, cell % width + 1)).join(" ")
                    + "\n");
            }
        }
        text + if self == Format::King { "0 0\n" } else { "" }
    }
}

pub struct Reader<'a> {
    format: Format,
    words: Words<'a>,
    /// Of the cases that the first line announces.
    left: Option<usize>,
    is_first: bool,
}

impl<'a> Reader<'a> {
    pub fn new(format: Format, input: impl Read + 'a) -> Result<Self, Failure> {
        let mut reader =
            Reader { format, words: Words::new(input, Layout::Rows), left: None, is_first: true };
        if format == Format::LetteredCars {
            reader.left = Some(reader.number("the number of cases", 0, 1_000_000_000)?);
        }
        Ok(reader)
    }

    fn fault(&self, cause: impl std::fmt::Display) -> Failure {
        Failure::new(printable(&format!("line {}: {cause}", self.words.line)))
    }

    /// Whether another word comes. Some editors end a file with a substitute character.
    fn has_more(&mut self) -> Result<bool, Failure> {
        Ok(self.words.seek()? && self.words.peek()? != b"\x1a")
    }

    fn number(&mut self, what: &str, least: usize, most: usize) -> Result<usize, Failure> {
        if !self.has_more()? {
            return Err(self.fault(format_args!("the input ends before {what}")));
        }
        let word = self.words.peek()?;
        let (number, length) = (str::from_utf8(word).ok().and_then(|word| word.parse().ok()), word.len());
        let Some(number) = number.filter(|number| (least..=most).contains(number)) else {
            let word = String::from_utf8_lossy(&word[..length.min(24)]).into_owned();
            return Err(self.fault(format_args!("`{word}` is not {what}, which is from {least} to {most}")));
        };
        self.words.consume(length);
        Ok(number)
    }

    /// A row of characters, with or without spaces between them.
    fn row(&mut self, width: usize, is_cell: fn(u8) -> bool) -> Result<Vec<u8>, Failure> {
        let mut row = Vec::new();
        while row.len() < width && if row.is_empty() { self.has_more()? } else { self.words.seek_in_row()? } {
            let before = row.len();
            row.extend(self.words.peek()?);
            self.words.consume(row.len() - before);
        }
        match String::from_utf8_lossy(&row).chars().find(|&cell| !u8::try_from(cell).is_ok_and(is_cell)) {
            Some(cell) => Err(self.fault(format_args!("`{cell}` is not a cell of this judge's boards"))),
            None if row.len() != width => {
                Err(self.fault(format_args!("this row has {} cells, but {width} are expected", row.len())))
            }
            None => Ok(row),
        }
    }

    pub fn next_case(&mut self) -> Result<Option<Case>, Failure> {
        let is_due = self.left.map_or(std::mem::take(&mut self.is_first), |left| left > 0);
        if !is_due && !self.has_more()? {
            return Ok(None);
        } else if self.left == Some(0) {
            return Err(self.fault("there are more cases than the first line says"));
        }
        self.left = self.left.map(|left| left - 1);
        let (height, width) = match self.format {
            Format::NumberedCars => (6, 6),
            format => {
                let height =
                    self.number("the number of rows", usize::from(format != Format::King), Size::MAX_SIDE)?;
                (
                    height,
                    self.number(
                        "the number of columns",
                        height.min(1),
                        if height == 0 { 0 } else { Size::MAX_SIDE },
                    )?,
                )
            }
        };
        let count = match self.format {
            Format::Queries => self.number("the number of queries", 0, 10_000_000)?,
            Format::LetteredCars => self.number("the number of vehicles", 1, 26)?,
            _ if height == 0 => return Ok(None),
            _ => 0,
        };
        let mut case = Case { width, cells: Vec::new(), queries: Vec::new() };
        for _ in 0..height {
            case.cells.extend(match self.format {
                Format::Queries => {
                    self.row(width, |cell| b"01".contains(&cell))?.iter().map(|digit| digit - b'0').collect()
                }
                Format::King => self.row(width, |cell| b"Xo*.".contains(&cell))?,
                Format::LetteredCars => self.row(width, |cell| cell == b'.' || cell.is_ascii_lowercase())?,
                Format::NumberedCars => (0..width)
                    .map(|_| Ok(self.number("a vehicle", 0, 36)? as u8))
                    .collect::<Result<_, Failure>>()?,
            });
        }
        while self.format == Format::Queries && case.queries.len() < count {
            let mut cell = || {
                Ok::<_, Failure>(
                    (self.number("a row", 1, height)? - 1) * width + self.number("a column", 1, width)? - 1,
                )
            };
            let query @ [blank, tile, target] = [cell()?, cell()?, cell()?];
            if tile != target && (blank == tile || case.cells[blank] == 0 || case.cells[tile] == 0) {
                return Err(self.fault("the blank and the chosen tile need two cells that are not fixed"));
            }
            case.queries.push(query);
        }
        let king = case.cells_with(b'X');
        let is_king = matches!(king[..], [a, b, c, d] if [b, c, d] == [a + 1, a + width, a + width + 1] && b % width > 0);
        if self.format == Format::King && !(is_king && case.cells_with(b'.').len() == 2) {
            return Err(self.fault("the board that ends here needs one king of 2x2 and two empty cells"));
        }
        Ok(Some(case))
    }
}
