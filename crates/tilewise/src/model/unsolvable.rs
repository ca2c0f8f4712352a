//! Why a puzzle has no solution, and what would give it one.

use std::collections::BTreeMap;
use std::fmt;

use super::{Board, Cell, Goal, Label, Puzzle, Task};

/// What keeps a start from its goal.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Obstacle {
    /// The boards do not hold the same tiles.
    #[non_exhaustive]
    DifferentTiles {
        /// Tiles of the goal that the start lacks.
        missing: Vec<Label>,
        /// Tiles of the start that have no place in the goal; empty if the goal has wildcards.
        extra: Vec<Label>,
    },
    /// The start is an odd number of tile swaps from the goal.
    Parity,
    /// In a single row or column, tiles would have to pass each other.
    Order,
}

/// The reason that a puzzle has no solution. It displays as plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// The cause.
    pub obstacle: Obstacle,
    /// Two cells of the start whose tiles, if swapped, make the puzzle solvable; see [`Board::with_swap`].
    pub mend: Option<(usize, usize)>,
    /// The named goals that the start can reach.
    pub reachable_goals: Vec<Goal>,
    /// Boxed, since every outcome has room for this.
    start: Box<Board>,
}

impl Puzzle {
    /// Why the puzzle has no solution, or `None` if it has one.
    pub fn why_unsolvable(&self) -> Option<Unsolvable> {
        if self.is_solvable() {
            return None;
        }
        let (obstacle, mend) = match self.different_tiles() {
            Some(obstacle) => (obstacle, None),
            None if self.size().is_line() => (Obstacle::Order, mend_line(&self.task)),
            None => (Obstacle::Parity, Some(mend_parity(&self.task))),
        };
        let reaches =
            |goal: &Goal| Puzzle::new(self.start.clone(), goal).is_ok_and(|puzzle| puzzle.is_solvable());
        let reachable_goals = Goal::NAMED.into_iter().filter(reaches).collect();
        Some(Unsolvable { obstacle, mend, reachable_goals, start: self.start.clone().into() })
    }

    fn different_tiles(&self) -> Option<Obstacle> {
        let mut surplus: BTreeMap<&Label, isize> = BTreeMap::new();
        for (cells, change) in [(self.start.cells(), 1), (self.goal.cells(), -1)] {
            cells
                .iter()
                .filter_map(Cell::label)
                .for_each(|label| *surplus.entry(label).or_default() += change);
        }
        let list = |sign: isize| -> Vec<Label> {
            let copies = |count: isize| (count * sign).max(0) as usize;
            surplus.iter().flat_map(|(&label, &count)| vec![label.clone(); copies(count)]).collect()
        };
        let missing = list(-1);
        let extra = if self.goal.cells().contains(&Cell::Any) { Vec::new() } else { list(1) };
        (!missing.is_empty()).then_some(Obstacle::DifferentTiles { missing, extra })
    }
}

/// Any two tiles would do; two that are in each other's places are the likeliest slip.
fn mend_parity(task: &Task) -> (usize, usize) {
    let blank = task.blank();
    let mut tiles = (0..task.start.len()).rev().filter(|&cell| cell != blank);
    let exchanged = task.homes().and_then(|homes| {
        let cell = tiles
            .clone()
            .find(|&cell| homes[cell] < cell && homes[cell] != blank && homes[homes[cell]] == cell)?;
        Some((homes[cell], cell))
    });
    exchanged.unwrap_or_else(|| {
        let mut next = || tiles.next().expect("a board that is not a line has three tiles");
        let last = next();
        (next(), last)
    })
}

/// A line has at most 256 cells, so every swap can be tried.
fn mend_line(task: &Task) -> Option<(usize, usize)> {
    let blank = task.blank();
    let pairs = (0..task.start.len()).flat_map(|second| (0..second).map(move |first| (first, second)));
    pairs.filter(|&(first, second)| first != blank && second != blank).find(|&(first, second)| {
        let mut mended = task.clone();
        mended.start.swap(first, second);
        mended.line_solution().is_some()
    })
}

fn list_some(labels: &[Label]) -> String {
    const SHOWN: usize = 8;
    let shown: Vec<String> = labels.iter().take(SHOWN).map(shown).collect();
    let rest =
        if labels.len() > SHOWN { format!(" and {} more", labels.len() - SHOWN) } else { String::new() };
    shown.join(", ") + &rest
}

fn shown(label: &Label) -> String {
    label.to_string().escape_debug().to_string()
}

impl fmt::Display for Unsolvable {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.obstacle {
            Obstacle::DifferentTiles { missing, extra } => {
                write!(out, "the tiles differ: the start lacks {}", list_some(missing))?;
                if !extra.is_empty() {
                    write!(out, " and the goal lacks {}", list_some(extra))?;
                }
            }
            Obstacle::Parity => out.write_str(
                "the parity is wrong: with the blank in place, the start is an odd number of tile swaps \
                 from the goal, and sliding only ever makes an even number",
            )?,
            Obstacle::Order => {
                out.write_str(
                    "the tiles are in the wrong order, and cannot pass each other in a single line",
                )?;
            }
        }
        if let Some((first, second)) = self.mend {
            let size = self.start.size();
            let [first, second] = [first, second].map(|cell| {
                let label = self.start.cells()[cell].label().map(shown).unwrap_or_default();
                format!("{label} (row {}, column {})", size.row(cell) + 1, size.column(cell) + 1)
            });
            write!(out, "; swapping {first} and {second} would make it solvable")?;
        }
        let names: Vec<&str> = self.reachable_goals.iter().filter_map(Goal::name).collect();
        if !names.is_empty() {
            write!(out, "; as it is, it can reach the goal `{}`", names.join("` or `"))?;
        }
        Ok(())
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::testing::{Random, numbered};

    #[test]
    fn sam_loyds_board_is_explained() {
        let puzzle = numbered(4, &[1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 15, 14, 0]);
        let reason = puzzle.why_unsolvable().unwrap();
        assert_eq!(reason.obstacle, Obstacle::Parity);
        assert_eq!(reason.mend, Some((13, 14)));
        assert!(reason.reachable_goals.contains(&Goal::First));
        assert!(reason.to_string().contains("swapping 15 (row 4, column 2) and 14 (row 4, column 3)"));
    }

    #[test]
    fn a_mend_is_offered_exactly_when_one_exists() {
        let mut random = Random::from_u64(2);
        for _ in 0..2000 {
            let size = random.size_up_to(9);
            let puzzle = random.any_puzzle(size);
            let Some(reason) = puzzle.why_unsolvable() else { continue };
            let goal = Goal::from(puzzle.goal().clone());
            let mends = |(a, b)| Puzzle::new(puzzle.start().with_swap(a, b), &goal).unwrap().is_solvable();
            let tiles = || (0..size.cells()).filter(|&cell| cell != puzzle.start().blank());
            match reason.mend {
                Some(pair) => assert!(mends(pair), "{puzzle:?}"),
                None => assert!(!tiles().any(|a| tiles().any(|b| mends((a, b)))), "{puzzle:?}"),
            }
        }
    }
}
