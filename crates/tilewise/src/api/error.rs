//! Why a request has no answer. The cause is the library's; a front end names its own options in the advice.

use crate::model::{ImpossibleMove, PuzzleError};
use crate::practice::ScrambleError;
use crate::solver::SolveError;
use crate::text::{A_MOVE, Problem, TextError};
use crate::text::{Entry, printable};

/// How a front end's user gives an option, perhaps with a value: `--size WxH`, or `size="WxH"`.
pub type Wording = fn(option: &str, value: Option<&str>) -> String;

/// The wording that suits any front end.
pub fn plain_wording(option: &str, value: Option<&str>) -> String {
    value.map_or_else(|| format!("the option {option}"), |value| format!("the {option} `{value}`"))
}

#[derive(Debug, thiserror::Error)]
pub enum Error {
    #[error(transparent)]
    Text(#[from] TextError),
    #[error(transparent)]
    Solve(#[from] SolveError),
    #[error(transparent)]
    Scramble(#[from] ScrambleError),
    #[error("{option} is one of {}, not `{found}`", names.join(", "))]
    Choice { option: &'static str, found: String, names: &'static [&'static str] },
    #[error(transparent)]
    Move(#[from] ImpossibleMove),
    #[error("the size is missing")]
    NoSize,
    #[error("the pieces are missing")]
    NoPieces,
    #[error("a board is made at a distance, at a difficulty, hardest, or unsolvable: ask for just one")]
    SeveralKinds,
}

pub fn guess_note(encoding: &str, name: Wording) -> String {
    format!("this is not UTF-8, and is taken as {encoding}; {} names another", name("encoding", None))
}

/// What the user should be told of how `entry` was read.
pub fn notes_of(entry: &Entry, name: Wording) -> Vec<String> {
    let title = entry.title_line.map(|line| format!("line {line} is not a board, and was taken as a title"));
    let guess = entry.guessed_encoding.map(|guess| guess_note(guess, name));
    let notes = entry.notes.iter().map(|note| format!("line {}: {}", entry.line, printable(note)));
    let seen = entry
        .puzzle
        .as_ref()
        .ok()
        .filter(|_| entry.sighting.is_some())
        .map(|puzzle| format!("the picture is read as {}", puzzle.start()));
    guess.into_iter().chain(seen).chain(title).chain(notes).collect()
}

impl Error {
    /// The cause and the advice, in one line.
    pub fn explain(&self, name: Wording) -> String {
        let problem = match self {
            Error::Text(error) => &error.problem,
            Error::NoSize => {
                return format!("{self}: give {}, or the goal as a board", name("size", Some("4x4")));
            }
            Error::NoPieces => {
                return format!("{self}: give {}, or a goal that shows them all", name("board", None));
            }
            _ => return self.to_string(),
        };
        let advice = match problem {
            Problem::Numbering(PuzzleError::StrayLabel { label, greatest, missing: Some(missing) })
                if label.number() == Some(*greatest as u32 + 1) =>
            {
                format!(
                    "; if the blank belongs where {missing} would, give {}; if these labels are meant, use {}",
                    name("goal", Some("gap")),
                    name("any_labels", None)
                )
            }
            Problem::Numbering(_) => {
                format!(
                    "; if these labels are meant, use {} or give the goal as a board",
                    name("any_labels", None)
                )
            }
            Problem::NoBlank => format!(", or name it with {}", name("blank", None)),
            Problem::Puzzle(PuzzleError::SecondBlank { .. }) => {
                format!(
                    "; for several blanks give {}, and for blocks {}",
                    name("blanks", None),
                    name("rules", None)
                )
            }
            Problem::NoBoardInPicture => {
                format!("; for tiles without numbers, give the finished picture with {}", name("whole", None))
            }
            Problem::BlankCount { .. } => format!(" by {}", name("blanks", None)),
            Problem::Puzzle(PuzzleError::NoGoal { .. }) => format!(" ({})", name("goal", None)),
            Problem::BlankAbsent(_) => format!(" by {}", name("blank", None)),
            Problem::AmbiguousBlank(..) => format!(": choose one with {}", name("blank", None)),
            Problem::NotSquare(_) | Problem::AmbiguousSize(..) => {
                format!(", or give {}", name("size", Some("WxH")))
            }
            Problem::RowsOrBoards(side) => {
                format!("; if so, give {}", name("size", Some(&format!("{side}x{side}"))))
            }
            Problem::TwoReadings(..) => format!(": write it in rows, or give {}", name("size", Some("WxH"))),
            Problem::Unpaired => format!(" ({})", name("pairs", None)),
            Problem::AmbiguousLabels => format!(": use {}", name("notation", Some("blank"))),
            Problem::Unexpected { expected: A_MOVE, .. } => {
                format!(", or {}", name("notation", Some("labels")))
            }
            _ => String::new(),
        };
        format!("{self}{advice}")
    }
}
