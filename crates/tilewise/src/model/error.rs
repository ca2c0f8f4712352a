use super::{Label, Size};

/// Why something is not a board, a goal or a puzzle.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "their messages say it")]
pub enum PuzzleError {
    Size { width: usize, height: usize },
    CellCount { size: Size, found: usize },
    NoBlank,
    SecondBlank { row: usize, column: usize },
    WildcardInStart,
    DifferentSizes { start: Size, goal: Size },
    DoubledNumber { doubled: Label, missing: Option<u32> },
    StrayLabel { label: Label, greatest: usize, missing: Option<u32> },
    NumberOfNoTile { label: Label, missing: Option<u32> },
    DifferentWalls { row: usize, column: usize },
}

impl std::fmt::Display for PuzzleError {
    fn fmt(&self, out: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::Size { width, height } => write!(
                out,
                "a board of {width}x{height} is not supported: each side is from 1 to {}",
                Size::MAX_SIDE
            ),
            Self::CellCount { size, found } => {
                write!(out, "a {size} board has {} cells, not {found}", size.cells())
            }
            Self::NoBlank => write!(out, "the board has no blank"),
            Self::SecondBlank { row, column } => {
                write!(out, "the board has a second blank, in row {row}, column {column}")
            }
            Self::WildcardInStart => {
                write!(out, "`?` stands for any tile in a goal, and cannot be in a start")
            }
            Self::DifferentSizes { start, goal } => {
                write!(out, "the start is {start} but the goal is {goal}")
            }
            Self::DoubledNumber { doubled, missing } => {
                write!(out, "{doubled} is on the board twice{}", and_missing(*missing))
            }
            Self::StrayLabel { label, greatest, missing } => {
                write!(out, "{label} is not one of the tiles 1 to {greatest}{}", and_missing(*missing))
            }
            Self::NumberOfNoTile { label, missing } => {
                write!(
                    out,
                    "{label} is the number of a cell where the goal has no tile{}",
                    and_missing(*missing)
                )
            }
            Self::DifferentWalls { row, column } => {
                write!(out, "only one of the start and the goal has a wall in row {row}, column {column}")
            }
        }
    }
}

impl std::error::Error for PuzzleError {}

impl Size {
    /// A size of `width` columns and `height` rows, each from 1 to [`Size::MAX_SIDE`].
    pub fn new(width: usize, height: usize) -> Result<Self, PuzzleError> {
        let sides = 1..=Self::MAX_SIDE;
        if sides.contains(&width) && sides.contains(&height) {
            Ok(Size { width: width as u16, height: height as u16 })
        } else {
            Err(PuzzleError::Size { width, height })
        }
    }
}

fn and_missing(number: Option<u32>) -> String {
    number.map(|number| format!(", and {number} is missing")).unwrap_or_default()
}
