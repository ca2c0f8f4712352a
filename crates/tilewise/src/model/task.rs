//! A puzzle as the engines see it: numbered tiles, with labels and conventions left at the door.

use rustc_hash::FxHashMap;

use super::scratch::with_scratch;
use super::{Board, Cell, Geometry, Label, Move, Shape, Size, Target};

/// A kind of tile. Tiles of one kind are interchangeable.
pub(crate) type Tile = u32;
pub(crate) const BLANK: Tile = 0;
/// In a goal only: whatever is left over, the blank too if the goal shows none.
pub(crate) const ANY: Tile = Tile::MAX;

/// Kinds are numbered from 1 as they first appear in the goal, so relabelled puzzles have equal goals.
/// Tiles that the goal does not name share the kind after the last named one. A wall is a kind of its own, which is
/// at home in a cell without neighbours.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(crate) struct Task {
    pub shape: Geometry,
    pub start: Vec<Tile>,
    pub goal: Vec<Tile>,
}

/// The kind of each label that a goal names. Usual numbers skip the hashing; there `BLANK` means unnamed.
struct Kinds<'a, 'b> {
    of_number: &'b mut [Tile],
    of_word: FxHashMap<&'a Label, Tile>,
    named: Tile,
}

impl<'a> Kinds<'a, '_> {
    #[inline]
    fn name(&mut self, cell: &'a Cell) -> Tile {
        let label = match cell {
            Cell::Blank => return BLANK,
            Cell::Any => return ANY,
            Cell::Wall => {
                self.named += 1;
                return self.named;
            }
            Cell::Tile(label) => label,
        };
        let numbered = label.number().and_then(|number| self.of_number.get_mut(number as usize));
        let kind = numbered.unwrap_or_else(|| self.of_word.entry(label).or_insert(BLANK));
        if *kind == BLANK {
            self.named += 1;
            *kind = self.named;
        }
        *kind
    }

    #[inline]
    fn get(&self, label: &Label) -> Tile {
        let numbered = label.number().and_then(|number| self.of_number.get(number as usize));
        numbered
            .or_else(|| self.of_word.get(label))
            .copied()
            .filter(|&kind| kind != BLANK)
            .unwrap_or(self.named + 1)
    }
}

impl Task {
    pub fn new(start: &Board, goal: &Target) -> Self {
        let mut task = with_scratch(goal.cells().len(), |of_number| {
            let mut kinds = Kinds { of_number, of_word: FxHashMap::default(), named: 0 };
            let goal: Vec<Tile> = goal.cells().iter().map(|cell| kinds.name(cell)).collect();
            let kind = |(cell, &wanted): (&Cell, &Tile)| match cell {
                Cell::Tile(label) => kinds.get(label),
                Cell::Wall => wanted,
                _ => BLANK,
            };
            Task {
                shape: start.shape.clone(),
                start: start.cells().iter().zip(&goal).map(kind).collect(),
                goal,
            }
        });
        task.fill_forced_wildcards();
        task
    }

    /// As [`Task::new`] for a numbered start and a goal with its tiles in order, where the numbers are the kinds.
    #[inline]
    pub(super) fn in_order(start: &Board, goal: &Target) -> Self {
        let kinds = |cells: &[Cell]| {
            cells.iter().map(|cell| cell.label().and_then(Label::number).unwrap_or(BLANK)).collect()
        };
        Task { shape: start.shape.clone(), start: kinds(start.cells()), goal: kinds(goal.cells()) }
    }

    /// Where only one kind is left over for the wildcards, they are not wild.
    fn fill_forced_wildcards(&mut self) {
        if !self.goal.contains(&ANY) {
            return;
        }
        let surplus = self.surplus();
        let mut left_over = (0..surplus.len()).filter(|&kind| surplus[kind] != 0);
        if let (Some(kind), None) = (left_over.next(), left_over.next()) {
            self.goal.iter_mut().filter(|tile| **tile == ANY).for_each(|tile| *tile = kind as Tile);
        }
    }

    pub fn size(&self) -> Size {
        *self.shape
    }

    /// One more than the greatest kind.
    pub fn kinds(&self) -> usize {
        self.start
            .iter()
            .chain(&self.goal)
            .filter(|&&tile| tile != ANY)
            .max()
            .map_or(0, |&tile| tile as usize + 1)
    }

    /// For each kind, the blank included: how many more the start has than the goal names.
    pub fn surplus(&self) -> Vec<i32> {
        let mut surplus = vec![0; self.kinds()];
        self.start.iter().for_each(|&tile| surplus[tile as usize] += 1);
        self.goal.iter().filter(|&&tile| tile != ANY).for_each(|&tile| surplus[tile as usize] -= 1);
        surplus
    }

    /// The task from the goal to the start. The goal must have no wildcard.
    pub fn reversed(&self) -> Task {
        Task { shape: self.shape.clone(), start: self.goal.clone(), goal: self.start.clone() }
    }

    /// The blank's cell in the start.
    pub fn blank(&self) -> usize {
        self.start.iter().position(|&tile| tile == BLANK).expect("a board has a blank")
    }

    /// The blank's cell in the goal, unless it may end on any wildcard.
    pub fn blank_home(&self) -> Option<usize> {
        self.goal.iter().position(|&tile| tile == BLANK)
    }

    /// For each cell of the start, the one cell where its content must end; `None` if the goal leaves a choice.
    pub fn homes(&self) -> Option<Vec<usize>> {
        let mut home_of_kind = vec![None; self.kinds()];
        for (cell, &tile) in self.goal.iter().enumerate() {
            if tile == ANY || home_of_kind[tile as usize].replace(cell).is_some() {
                return None;
            }
        }
        self.start.iter().map(|&tile| home_of_kind[tile as usize].take()).collect()
    }

    pub fn is_goal(&self, tiles: &[Tile]) -> bool {
        self.goal.iter().zip(tiles).all(|(&wanted, &found)| wanted == found || wanted == ANY)
    }

    /// The tiles after `moves`, unless one is impossible.
    pub fn after(&self, moves: &[Move]) -> Option<Vec<Tile>> {
        let mut tiles = self.start.clone();
        self.play(&mut tiles, moves).map(|()| tiles)
    }

    pub fn is_solved_by(&self, moves: &[Move]) -> bool {
        with_scratch(self.start.len(), |tiles| {
            tiles.copy_from_slice(&self.start);
            self.play(tiles, moves).is_some() && self.is_goal(tiles)
        })
    }

    /// Makes `moves` on `tiles`, which are the start's.
    fn play(&self, tiles: &mut [Tile], moves: &[Move]) -> Option<()> {
        let mut blank = self.blank();
        for &step in moves {
            let next = self.shape.neighbour(blank, step)?;
            tiles[blank] = tiles[next];
            blank = next;
        }
        tiles[blank] = BLANK;
        Some(())
    }
}
