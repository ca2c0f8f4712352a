//! A board of pieces, as it was written.

use crate::model::{Cell, Label, PuzzleError, Size};
use crate::text::error::{Fault, Problem};
use crate::text::layout::Layout;

/// The cells of a start or a goal, and where they were written.
pub(super) struct Drawing<'a> {
    pub size: Size,
    pub cells: Vec<Cell>,
    /// None if they were listed or coded.
    pub layout: Option<Layout<'a>>,
    /// The word that stands for an empty cell.
    pub blank: Option<Label>,
}

impl Drawing<'_> {
    pub fn fault(&self, error: PuzzleError) -> Fault {
        match &self.layout {
            Some(layout) => layout.fault(error),
            None => Problem::from(error).at(0),
        }
    }

    pub fn has(&self, label: &Label) -> bool {
        self.cells.iter().any(|cell| cell.label() == Some(label))
    }
}

/// `A` to `Z`, `AA` and so on, for pieces that have no names. Those that `start` has are left out.
pub(super) fn letters(start: Option<&Drawing<'_>>) -> impl Iterator<Item = Label> + use<> {
    let labels = start.iter().flat_map(|start| &start.cells).filter_map(Cell::label);
    let taken = rustc_hash::FxHashSet::from_iter(labels.cloned());
    let letters = |number: usize| {
        let digits = std::iter::successors(Some(number), |rest| (rest / 26).checked_sub(1));
        let reversed = Vec::from_iter(digits.map(|rest| char::from(b'A' + (rest % 26) as u8)));
        Label::new(&String::from_iter(reversed.iter().rev()))
    };
    (0..).map(letters).filter(move |label| !taken.contains(label))
}
