use super::{Label, Rules, Size};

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
    ForbiddenShape { label: Label, row: usize, column: usize, rules: Rules },
    DoubtfulPiece { label: Label, row: usize, column: usize },
    ShapeInGoal { label: Label, row: usize, column: usize },
    NoGoal { rules: Rules },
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
            Self::ForbiddenShape { label, row, column, rules } => write!(
                out,
                "the cells labelled {label} from row {row}, column {column} make one piece, but {}; give pieces that \
                 touch different labels",
                match rules {
                    Rules::Klotski => "Klotski has only 1x1, 1x2, 2x1 and 2x2",
                    _ => "a car is a line of two or more cells",
                }
            ),
            Self::DoubtfulPiece { label, row, column } => write!(
                out,
                "{label} is a piece of one cell elsewhere, so its cells from row {row}, column {column} could be one piece \
                 or several; give each piece its own label, or write 卒 for each single cell"
            ),
            Self::ShapeInGoal { label, row, column } => write!(
                out,
                "the cells labelled {label} from row {row}, column {column} have the shape of no such piece; a goal shows \
                 every cell of a piece, and pieces that touch there need different labels"
            ),
            Self::NoGoal { rules } => out.write_str(match rules {
                Rules::Klotski => {
                    "the goal must be given as a board, unless exactly one piece is 2x2 and the width is even"
                }
                Rules::RushHour => {
                    "the goal must be given as a board, unless exactly one car is `A` and lies in a row"
                }
                _ => "the goal of blocks must be given as a board, with ? where anything will do",
            }),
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
