//! Looks for typos among the numbers of a board.

use super::{Board, Cell, Goal, Label, PuzzleError, Rules};

impl Board {
    /// As [`Goal::check_numbering`], for [`Goal::Last`].
    pub fn check_numbering(&self) -> Result<(), PuzzleError> {
        Goal::Last.check_numbering(self)
    }
}

impl Goal {
    /// Looks for a typo: for a named goal, a board that holds any number should hold each from 1 to its last once.
    /// Beside walls, each tile may instead have the number of its own cell in the goal.
    pub fn check_numbering(&self, board: &Board) -> Result<(), PuzzleError> {
        let labels = || board.cells().iter().filter_map(Cell::label);
        let has_blocks = board.rules.is_some_and(|rules| rules != Rules::Tiles);
        if board.is_numbered || has_blocks || self.name().is_none() || !labels().any(Label::is_numeric) {
            return Ok(());
        }
        let order = self.order(board.size());
        let mut places =
            Vec::from_iter((0..order.len()).filter(|&place| board.cells()[order[place]] != Cell::Wall));
        let (has_walls, is_first) = (places.len() < order.len(), *self == Goal::First);
        places.rotate_left(if is_first { board.blanks() } else { 0 });
        places.truncate(labels().count());
        let from = |first: usize| places.iter().map(|place| place + first).collect();
        let mut numberings: Vec<Vec<usize>> = vec![(1..=places.len()).collect()];
        numberings.extend(has_walls.then(|| from(1)));
        numberings.extend((has_walls && is_first).then(|| from(0)));

        let mut counts = vec![0u32; order.len() + 1];
        let number =
            |label: &Label| label.number().map(|number| number as usize).filter(|&n| n <= order.len());
        labels().filter_map(number).for_each(|number| counts[number] += 1);
        let missing = |numbers: &[usize]| Vec::from_iter(numbers.iter().copied().filter(|&n| counts[n] == 0));
        if *self == Goal::Gap {
            let (mut all, gap) = (
                Vec::from_iter(1..=places.len() + board.blanks()),
                (1..counts.len()).find(|&n| counts[n] == 0),
            );
            all.retain(|number| gap.is_none_or(|gap| !(gap..gap + board.blanks()).contains(number)));
            numberings.push(all);
        }
        // The typo is judged by the numbering that it is nearest to.
        let numbers = numberings.iter().min_by_key(|numbers| missing(numbers).len()).expect("there is one");
        let (missing, greatest) =
            (missing(numbers).first().map(|&n| n as u32), *numbers.last().unwrap_or(&0));
        for label in labels() {
            match number(label) {
                Some(number) if numbers.binary_search(&number).is_ok() => {
                    if counts[number] > 1 {
                        return Err(PuzzleError::DoubledNumber { doubled: label.clone(), missing });
                    }
                }
                Some(1..) if number(label) < Some(greatest) => {
                    return Err(PuzzleError::NumberOfNoTile { label: label.clone(), missing });
                }
                _ => return Err(PuzzleError::StrayLabel { label: label.clone(), greatest, missing }),
            }
        }
        Ok(())
    }
}
