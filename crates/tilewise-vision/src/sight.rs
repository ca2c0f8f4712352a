//! What is seen in a picture.

/// The most columns, and the most rows.
pub const MAX_SIDE: usize = 10;

/// A board, as well as it could be read.
#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    pub width: usize,
    /// Row by row, with 0 for the blank.
    pub numbers: Vec<usize>,
    /// The finished picture, for a board that is cut from one.
    pub goal: Option<Vec<usize>>,
    /// The indices of the cells that may be misread.
    pub doubtful: Vec<usize>,
}

impl Sight {
    /// The text of its `numbers`, or of its goal.
    pub fn text(&self, numbers: &[usize]) -> String {
        let row = |row: &[usize]| Vec::from_iter(row.iter().map(usize::to_string)).join(" ");
        Vec::from_iter(numbers.chunks(self.width).map(row)).join("/")
    }
}

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    #[error("a picture has at most {} MiB and {} million pixels", .0 >> 20, .1 / 1_000_000)]
    TooLarge(usize, u64),
    #[error("the picture cannot be decoded: {0}")]
    Undecodable(String),
    #[error("no numbered board of 2x2 to {MAX_SIDE}x{MAX_SIDE} is found in the picture")]
    NoBoard,
    #[error("no board with the pieces of the whole picture is found")]
    NoPieces,
    #[error("the picture shows several boards: crop it to one")]
    Several,
    #[error("the whole picture: {0}")]
    Whole(Box<Error>),
}
