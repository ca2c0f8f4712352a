//! Why a puzzle has no solution, and what would give it one.

use std::fmt;

use super::{ANY, Board, Cell, Component, Goal, Label, Puzzle, Shape, Task, components};

/// Up to so many cells, every swap is tried for a mend.
const CELLS_TO_TRY: usize = 64;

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
    /// Walls keep the blank from a cell that is not as the goal has it.
    #[non_exhaustive]
    WalledOff {
        /// Its index in [`Board::cells`].
        cell: usize,
    },
    /// A tile would have to go through a corridor or a door that is one cell wide, or come from beyond a wall.
    #[non_exhaustive]
    Bottleneck {
        /// The index of a cell that cannot get the tile that the goal names there.
        cell: usize,
    },
    /// Round a single loop of cells, tiles would have to pass each other.
    #[non_exhaustive]
    Ring {
        /// The index of a cell of the loop.
        cell: usize,
    },
    /// The start has too few pieces of a label or a shape that the goal shows.
    #[non_exhaustive]
    TooFewPieces {
        /// Their label in the goal.
        label: Label,
    },
    /// The goal shows more blanks than the start has.
    TooFewBlanks,
    /// A piece could not get to where it may end, even if it were alone.
    #[non_exhaustive]
    Confined {
        /// The piece.
        label: Label,
    },
    /// A search has run out of positions.
    #[non_exhaustive]
    Exhausted {
        /// How many it had. Mirror images may count as one, and pieces that cannot help may be left out.
        /// It is 0 where the rules for tiles with one blank decide without a search.
        positions: u64,
    },
}

/// The reason that a puzzle has no solution. It displays as plain words.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Unsolvable {
    /// The cause.
    pub obstacle: Obstacle,
    /// Two cells of the start whose tiles, if swapped, make the puzzle solvable; see [`Board::with_swap`]. Beyond 64
    /// cells, a board with walls may have such a pair and not get it.
    pub mend: Option<(usize, usize)>,
    /// The named goals that the start can reach.
    pub reachable_goals: Vec<Goal>,
    /// Boxed, since every outcome has room for this.
    start: Box<Board>,
}

impl Puzzle {
    pub(crate) fn unsolvable_by(&self, obstacle: Obstacle) -> Unsolvable {
        Unsolvable { obstacle, mend: None, reachable_goals: Vec::new(), start: self.start.clone().into() }
    }

    /// Why the puzzle has no solution, or `None` if it [is solvable](Puzzle::is_solvable).
    pub fn why_unsolvable(&self) -> Option<Unsolvable> {
        if self.is_solvable() {
            return None;
        }
        if let Some(tray) = self.tray() {
            let lacking = tray.lacking.clone().map(|label| Obstacle::TooFewPieces { label });
            return Some(self.unsolvable_by(lacking.unwrap_or(Obstacle::TooFewBlanks)));
        }
        let (obstacle, mend) = match self.different_tiles() {
            Some(obstacle) => (obstacle, None),
            None if self.task().shape.as_rectangle().is_some_and(|shape| shape.is_line()) => {
                (Obstacle::Order, self.any_mend(|task| task.line_solution().is_some()))
            }
            None if self.task().shape.as_rectangle().is_some() => {
                (Obstacle::Parity, Some(mend_parity(self.task(), 0..self.size().cells())))
            }
            None => self.among_walls(),
        };
        let reaches =
            |goal: &Goal| Puzzle::new(self.start.clone(), goal).is_ok_and(|puzzle| puzzle.is_solvable());
        let reachable_goals = Goal::NAMED.into_iter().filter(reaches).collect();
        Some(Unsolvable { obstacle, mend, reachable_goals, start: self.start.clone().into() })
    }

    fn different_tiles(&self) -> Option<Obstacle> {
        let [start, goal] = [self.start.cells(), self.goal.cells()].map(|cells| {
            let mut tiles = Vec::from_iter(cells.iter().filter(|cell| cell.label().is_some()).cloned());
            tiles.sort_unstable();
            tiles
        });
        let only_in = |these: &[Cell], those: &[Cell]| -> Vec<Label> {
            let mut those = those.iter().peekable();
            let is_unmatched = |tile: &&Cell| {
                while those.next_if(|other| other < tile).is_some() {}
                those.next_if_eq(tile).is_none()
            };
            these.iter().filter(is_unmatched).filter_map(Cell::label).cloned().collect()
        };
        let missing = only_in(&goal, &start);
        let extra = if self.goal.cells().contains(&Cell::Any) { Vec::new() } else { only_in(&start, &goal) };
        (!missing.is_empty()).then_some(Obstacle::DifferentTiles { missing, extra })
    }

    /// The first component that cannot be solved with the blank at its home, or else on its nearest wildcard.
    fn among_walls(&self) -> (Obstacle, Option<(usize, usize)>) {
        let task = self.task();
        let mend =
            || (self.size().cells() <= CELLS_TO_TRY).then(|| self.any_mend(Task::is_solvable)).flatten();
        let components = components(&task.shape, task.blank());
        if let Some(cell) = task.wrong_beyond_reach(&components) {
            return (Obstacle::WalledOff { cell }, mend());
        }
        let steps = task.shape.steps_to(&[task.blank()]);
        let nearest = (0..steps.len()).filter(|&cell| task.goal[cell] == ANY).min_by_key(|&cell| steps[cell]);
        let mut end = task.blank_home().or(nearest).expect("a goal has a place for the blank");
        let mut faults = Vec::new();
        for component @ Component { cells, .. } in &components {
            let hole = component.hole_towards(&mut end);
            let lacking = task.allot(cells, hole).lacking.first().map(|&index| cells[index]);
            if let Some(cell) = lacking {
                return (Obstacle::Bottleneck { cell }, mend());
            }
            faults.extend((!task.holes(component)[hole]).then_some(component));
        }
        match faults[..] {
            [ring, ..] if ring.is_ring && ring.cells.len() > 4 => {
                (Obstacle::Ring { cell: ring.cells[1] }, mend())
            }
            [only] => (Obstacle::Parity, Some(mend_parity(task, only.cells[1..].iter().copied()))),
            _ => (Obstacle::Parity, mend()),
        }
    }

    fn any_mend(&self, is_solvable: fn(&Task) -> bool) -> Option<(usize, usize)> {
        let tiles = || (0..self.size().cells()).filter(|&cell| self.start.cells()[cell].label().is_some());
        let mut pairs = tiles().flat_map(|second| {
            tiles().take_while(move |&first| first < second).zip([second].into_iter().cycle())
        });
        pairs.find(|&(first, second)| {
            let mut mended = self.task().clone();
            mended.start.swap(first, second);
            is_solvable(&mended)
        })
    }
}

/// Any two tiles of these `cells` would do; two that are in each other's places are the likeliest slip.
fn mend_parity(task: &Task, cells: impl DoubleEndedIterator<Item = usize> + Clone) -> (usize, usize) {
    let (blank, mut is_among) = (task.blank(), vec![false; task.start.len()]);
    let mut tiles = cells.rev().filter(|&cell| cell != blank);
    tiles.clone().for_each(|cell| is_among[cell] = true);
    let exchanged = task.homes().and_then(|homes| {
        let cell = tiles
            .clone()
            .find(|&cell| homes[cell] < cell && is_among[homes[cell]] && homes[homes[cell]] == cell)?;
        Some((homes[cell], cell))
    });
    exchanged.unwrap_or_else(|| {
        let mut next = || tiles.next().expect("where parity matters there are three tiles");
        let last = next();
        (next(), last)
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
        let size = self.start.size();
        let place = |cell: usize| format!("row {}, column {}", size.row(cell) + 1, size.column(cell) + 1);
        let swap = self.mend.map(|(first, second)| {
            let [first, second] = [first, second].map(|cell| {
                let label = self.start.cells()[cell].label().map(shown).unwrap_or_default();
                format!("{label} ({})", place(cell))
            });
            format!("swap {first} and {second}")
        });
        let names = Vec::from_iter(self.reachable_goals.iter().filter_map(Goal::name));
        let aim = (!names.is_empty()).then(|| format!("aim for the goal `{}`", names.join("` or `")));
        if let Some(mends) = swap.into_iter().chain(aim).reduce(|swap, aim| format!("{swap}, or {aim}")) {
            write!(out, "{mends}; as it is, ")?;
        }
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
            Obstacle::WalledOff { cell } => {
                write!(
                    out,
                    "walls keep the blank away from {}, which is not as the goal has it",
                    place(*cell)
                )?;
            }
            Obstacle::Bottleneck { cell } => write!(
                out,
                "the tile that belongs in {} cannot get there: no tile passes a wall, or a corridor or door that is \
                 one cell wide, since the blank pushes it back on its way out",
                place(*cell)
            )?,
            Obstacle::Ring { cell } => write!(
                out,
                "the tiles of the loop through {} are in the wrong order, and can go round but not pass each other",
                place(*cell)
            )?,
            Obstacle::TooFewPieces { label } => {
                write!(out, "the start has too few pieces like the goal's {}", shown(label))?
            }
            Obstacle::TooFewBlanks => out.write_str("the goal shows more empty cells than the start has")?,
            Obstacle::Confined { label } => write!(
                out,
                "{} cannot get to where the goal lets it end, even with every other piece taken away",
                shown(label)
            )?,
            Obstacle::Exhausted { positions: 0 } => {
                out.write_str("with one blank, the parity or the walls keep these tiles from their goal")?
            }
            Obstacle::Exhausted { positions } => write!(
                out,
                "no moves lead to the goal: a complete search ran out of positions after {positions}"
            )?,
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
        assert!(reason.to_string().starts_with("swap 15 (row 4, column 2) and 14 (row 4, column 3), or aim"));
    }

    #[test]
    fn each_kind_of_wall_has_its_reason() {
        let reason = |start: &str| {
            let puzzle = Puzzle::new(start.parse().unwrap(), &Goal::Last).unwrap();
            puzzle.why_unsolvable().unwrap().obstacle
        };
        assert_eq!(reason("BA=C/==DE/==F."), Obstacle::WalledOff { cell: 0 });
        assert_eq!(reason("AB=/ECD/=F."), Obstacle::Bottleneck { cell: 3 });
        assert!(matches!(reason("BAC/D=E/FG."), Obstacle::Ring { .. }));
        assert_eq!(reason("=BA/CDE/FG."), Obstacle::Parity);
    }

    #[test]
    fn a_mend_is_offered_exactly_when_one_exists() {
        let mut random = Random::from_u64(2);
        for round in 0..4000 {
            let size = random.size_up_to(9);
            let puzzle = if round % 2 == 0 { random.any_puzzle(size) } else { random.walled_puzzle(16) };
            let Some(reason) = puzzle.why_unsolvable() else { continue };
            let goal = Goal::from(puzzle.goal().clone());
            let mends = |(a, b)| Puzzle::new(puzzle.start().with_swap(a, b), &goal).unwrap().is_solvable();
            let tiles =
                || (0..puzzle.size().cells()).filter(|&cell| puzzle.start().cells()[cell].label().is_some());
            match reason.mend {
                Some(pair) => assert!(mends(pair), "{puzzle:?}"),
                None => assert!(!tiles().any(|a| tiles().any(|b| mends((a, b)))), "{puzzle:?}"),
            }
        }
    }
}
