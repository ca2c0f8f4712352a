//! A bound that needs no table, for any size, goal and metric.
//!
//! Cut the board between two rows or two columns. Counting each kind of tile on either side gives the
//! crossings that must happen in each direction; with distinct tiles their sum over all cuts is the Manhattan
//! distance. Tiles cross only by changing places with the blank, so the directions alternate, and one
//! multi-tile move crosses a cut at most once.
//!
//! On a narrow board the tiles must also pass one another. Read it across, line by line: a move along it takes one
//! tile past a line's worth less one, and a move across it past none (Takahashi's invert distance).
//!
//! Among walls, each tile with a place must also go round them.

use std::sync::Arc;

use crate::model::{ANY, Axis, BLANK, Detours, Metric, Move, Size, Task, Tile};

/// What the goal asks of one kind of tile.
#[derive(Clone, Copy)]
enum Wish {
    Nothing,
    /// The only tile of its kind goes to this row and column.
    Place([u8; 2]),
    /// An index into `Crossings::groups`.
    Group(u32),
}

/// Tiles of one kind, of which the goal places some or all.
#[derive(Clone)]
struct Group {
    surplus: i32,
    /// For each axis and cut: tiles before the cut, less places before it.
    balance: [Vec<i32>; 2],
}

impl Group {
    /// The crossings needed towards the start and towards the end of the axis.
    fn needs(&self, axis: usize, cut: usize) -> [i32; 2] {
        let balance = self.balance[axis][cut];
        [(-balance).max(0), (balance - self.surplus).max(0)]
    }
}

/// A board, and its bound kept up to date move by move. Arrays of two are indexed by [`Axis`].
#[derive(Clone)]
pub(crate) struct Crossings<'a> {
    size: Size,
    goal: &'a [Tile],
    tiles: Vec<Tile>,
    blank: [usize; 2],
    wishes: Vec<Wish>,
    groups: Vec<Group>,
    /// For each axis and cut: the crossings needed in either direction.
    needs: [Vec<[i32; 2]>; 2],
    needs_along: [i32; 2],
    crossings_along: [i32; 2],
    /// For each row, then each column: the tiles that must leave it to let the others pass.
    conflicts: [Vec<i32>; 2],
    conflicts_along: [i32; 2],
    /// Cells where the goal names a tile that is not there.
    misplaced: i32,
    /// On a narrow board: its long axis, and the pairs of tiles with places that are in the wrong order.
    inversions: Option<(usize, i32)>,
    /// Among walls: the steps that they add to the ways of the tiles with places.
    detours: Option<(Arc<Detours>, i32)>,
}

impl<'a> Crossings<'a> {
    pub fn new(task: &'a Task) -> Self {
        let size = task.size();
        let place = |cell: usize| [size.row(cell), size.column(cell)];
        let sides = [size.height(), size.width()];
        let (wishes, mut groups) = wishes_of(task);
        let mut needs = sides.map(|side| vec![[0; 2]; side]);
        // Both are first filled with differences, then summed along the axis.
        for (cell, (&tile, &wanted)) in task.start.iter().zip(&task.goal).enumerate() {
            for (axis, at) in place(cell).into_iter().enumerate() {
                match wishes[tile as usize] {
                    Wish::Nothing => {}
                    Wish::Group(group) => groups[group as usize].balance[axis][at] += 1,
                    Wish::Place(home) => {
                        let home = usize::from(home[axis]);
                        needs[axis][at.min(home)][usize::from(home > at)] += 1;
                        needs[axis][at.max(home)][usize::from(home > at)] -= 1;
                    }
                }
                if let Some(&Wish::Group(group)) = wishes.get(wanted as usize) {
                    groups[group as usize].balance[axis][at] -= 1;
                }
            }
        }
        for (axis, needs) in needs.iter_mut().enumerate() {
            for cut in 1..needs.len() {
                needs[cut] = [0, 1].map(|way| needs[cut][way] + needs[cut - 1][way]);
                groups.iter_mut().for_each(|group| group.balance[axis][cut] += group.balance[axis][cut - 1]);
            }
            needs.pop();
            for group in &groups {
                for (cut, need) in needs.iter_mut().enumerate() {
                    *need = [0, 1].map(|way| need[way] + group.needs(axis, cut)[way]);
                }
            }
        }
        let mut board = Crossings {
            size,
            goal: &task.goal,
            tiles: task.start.clone(),
            blank: place(task.blank()),
            wishes,
            groups,
            needs_along: [0, 1].map(|axis| needs[axis].iter().flatten().sum()),
            needs,
            crossings_along: [0; 2],
            conflicts: sides.map(|side| vec![0; side]),
            conflicts_along: [0; 2],
            misplaced: 0,
            inversions: None,
            detours: None,
        };
        board.detours = Detours::new(&task.shape).map(|detours| {
            let steps = (0..size.cells()).map(|cell| board.detour(&detours, board.tiles[cell], cell)).sum();
            (detours.into(), steps)
        });
        board.misplaced = (0..size.cells()).map(|cell| board.is_misplaced(cell)).sum();
        for (axis, side) in sides.into_iter().enumerate() {
            board.crossings_along[axis] = (0..side - 1).map(|cut| board.crossings(axis, cut)).sum();
            (0..side).for_each(|line| board.recount_conflicts(axis, line));
        }
        let is_narrow =
            |&axis: &usize| (2..=3).contains(&sides[axis ^ 1]) && sides[axis] > 2 * sides[axis ^ 1];
        board.inversions = (0..2).find(is_narrow).map(|axis| {
            let ranks: Vec<usize> =
                (0..size.cells()).filter_map(|index| board.rank_at(axis, index)).collect();
            let greater_before = |(index, rank)| ranks[..index].iter().filter(|&other| other > rank).count();
            (axis, ranks.iter().enumerate().map(greater_before).sum::<usize>() as i32)
        });
        board
    }

    fn detour(&self, detours: &Detours, tile: Tile, cell: usize) -> i32 {
        let Wish::Place([row, column]) = self.wishes[tile as usize] else { return 0 };
        detours.steps(cell, usize::from(row) * self.size.width() + usize::from(column)) as i32
    }

    /// How many cells a line across `axis` has.
    fn breadth(&self, axis: usize) -> usize {
        [self.size.width(), self.size.height()][axis]
    }

    /// When the board is read in lines across `axis`: the index of the place of the tile at `index`, if it has one.
    fn rank_at(&self, axis: usize, index: usize) -> Option<usize> {
        let (breadth, strides) = (self.breadth(axis), [self.size.width(), 1]);
        let cell = index / breadth * strides[axis] + index % breadth * strides[axis ^ 1];
        let Wish::Place(home) = self.wishes[self.tiles[cell] as usize] else { return None };
        Some(usize::from(home[axis]) * breadth + usize::from(home[axis ^ 1]))
    }

    /// The inversions that are added as the blank goes along `axis` across `cut`.
    fn added_inversions(&self, axis: usize, cut: usize, is_forward: bool) -> i32 {
        let first = cut * self.breadth(axis) + self.blank[axis ^ 1];
        let last = first + self.breadth(axis);
        let Some(rank) = self.rank_at(axis, if is_forward { last } else { first }) else { return 0 };
        let passed = (first + 1..last).filter_map(|index| self.rank_at(axis, index));
        passed.map(|other| if (other < rank) == is_forward { 1 } else { -1 }).sum()
    }

    pub fn slide(&mut self, step: Move) {
        let axis = step.axis() as usize;
        let is_forward = matches!(step, Move::Down | Move::Right);
        let arrival = self.blank[axis];
        let departure = if is_forward { arrival + 1 } else { arrival - 1 };
        let cut = arrival.min(departure);
        self.crossings_along[axis] -= self.crossings(axis, cut);
        if let Some((_, inversions)) = self.inversions.filter(|&(long, _)| long == axis) {
            self.inversions = Some((axis, inversions + self.added_inversions(axis, cut, is_forward)));
        }

        let to = self.blank_cell();
        self.blank[axis] = departure;
        let from = self.blank_cell();
        let tile = self.tiles[from];
        self.misplaced += i32::from(self.goal[from] == tile) - i32::from(self.goal[to] == tile);
        self.tiles.swap(from, to);
        if let Some((detours, steps)) = self.detours.take() {
            let change = self.detour(&detours, tile, to) - self.detour(&detours, tile, from);
            self.detours = Some((detours, steps + change));
        }

        let mut change = [0; 2];
        match self.wishes[tile as usize] {
            Wish::Nothing => {}
            Wish::Place(home) => {
                let home = usize::from(home[axis]);
                change[usize::from(home > cut)] = if (home > cut) == is_forward { 1 } else { -1 };
                if home == arrival || home == departure {
                    self.recount_conflicts(axis, home);
                }
            }
            Wish::Group(group) => {
                let group = &mut self.groups[group as usize];
                let before = group.needs(axis, cut);
                group.balance[axis][cut] += if is_forward { 1 } else { -1 };
                change = [0, 1].map(|way| group.needs(axis, cut)[way] - before[way]);
            }
        }
        let need = &mut self.needs[axis][cut];
        *need = [need[0] + change[0], need[1] + change[1]];
        self.needs_along[axis] += change[0] + change[1];
        self.crossings_along[axis] += self.crossings(axis, cut);
    }

    /// No solution from here is shorter. In the multi-tile metric the axes take turns, and `next` is the
    /// first one if that is settled.
    pub fn bound(&self, metric: Metric, next: Option<Axis>) -> usize {
        let bound = match metric {
            Metric::SingleTile => {
                // A tile steps out of its row, and back, by two vertical moves.
                let moves = |axis: usize| {
                    self.crossings_along[axis].max(self.needs_along[axis] + 2 * self.conflicts_along[axis])
                };
                let mut along = [moves(0), moves(1)];
                if let Some((axis, inversions)) = self.inversions {
                    along[axis] =
                        along[axis].max((inversions as u32).div_ceil(self.breadth(axis) as u32 - 1) as i32);
                }
                let round_walls = self
                    .detours
                    .as_ref()
                    .map_or(0, |(_, steps)| self.needs_along[0] + self.needs_along[1] + steps);
                (along[0] + along[1]).max(self.misplaced).max(round_walls)
            }
            Metric::MultiTile => {
                let busiest_cut =
                    |axis: usize| (0..self.needs[axis].len()).map(|cut| self.crossings(axis, cut)).max();
                let runs = [0, 1].map(|axis| busiest_cut(axis).unwrap_or(0));
                let starting_with =
                    |first: Axis| (2 * runs[first as usize] - 1).max(2 * runs[first.other() as usize]);
                let either = || starting_with(Axis::Vertical).min(starting_with(Axis::Horizontal));
                next.map_or_else(either, starting_with).max(self.misplaced.min(1))
            }
        };
        bound as usize
    }

    pub fn blank_cell(&self) -> usize {
        self.blank[0] * self.size.width() + self.blank[1]
    }

    fn is_misplaced(&self, cell: usize) -> i32 {
        i32::from(![BLANK, ANY, self.tiles[cell]].contains(&self.goal[cell]))
    }

    /// The first tile to cross a cut moves to the blank's side.
    fn crossings(&self, axis: usize, cut: usize) -> i32 {
        let first = usize::from(self.blank[axis] > cut);
        let need = self.needs[axis][cut];
        (2 * need[first] - 1).max(2 * need[first ^ 1])
    }

    /// Of the tiles that are in their home line, all but a longest run in the right order must step out.
    fn recount_conflicts(&mut self, axis: usize, line: usize) {
        let width = self.size.width();
        let (first, stride, length) =
            if axis == 0 { (line * width, 1, width) } else { (line, width, self.size.height()) };
        let mut run_ends = [0u8; Size::MAX_SIDE];
        let (mut longest, mut at_home) = (0, 0);
        for &tile in self.tiles[first..].iter().step_by(stride).take(length) {
            if let Wish::Place(home) = self.wishes[tile as usize]
                && usize::from(home[axis]) == line
            {
                let run = run_ends[..longest].partition_point(|&end| end < home[axis ^ 1]);
                run_ends[run] = home[axis ^ 1];
                longest = longest.max(run + 1);
                at_home += 1;
            }
        }
        let conflicts = (at_home - longest) as i32;
        self.conflicts_along[axis] +=
            conflicts - std::mem::replace(&mut self.conflicts[axis][line], conflicts);
    }
}

fn wishes_of(task: &Task) -> (Vec<Wish>, Vec<Group>) {
    /// Beyond this many counters, further groups are left out, which only weakens the bound.
    const MOST_COUNTERS: usize = 1 << 20;
    let size = task.size();
    let surplus = task.surplus();
    let mut places = vec![0; surplus.len()];
    let named = || task.goal.iter().enumerate().filter(|&(_, &tile)| tile != BLANK && tile != ANY);
    named().for_each(|(_, &tile)| places[tile as usize] += 1);
    let mut wishes = vec![Wish::Nothing; surplus.len()];
    let mut groups = Vec::new();
    for (cell, &tile) in named() {
        let kind = tile as usize;
        if places[kind] == 1 && surplus[kind] == 0 {
            wishes[kind] = Wish::Place([size.row(cell) as u8, size.column(cell) as u8]);
        } else if matches!(wishes[kind], Wish::Nothing)
            && groups.len() * (size.width() + size.height()) < MOST_COUNTERS
        {
            wishes[kind] = Wish::Group(groups.len() as u32);
            groups.push(Group {
                surplus: surplus[kind],
                balance: [vec![0; size.height()], vec![0; size.width()]],
            });
        }
    }
    (wishes, groups)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::model::Shape;
    use crate::testing::{METRICS, Random, numbered, shortest_length};

    #[test]
    fn a_conflict_costs_two_moves_for_each_tile_that_steps_out() {
        let conflicts =
            |width, numbers: &[u32]| Crossings::new(numbered(width, numbers).task()).conflicts_along[0];
        assert_eq!(conflicts(3, &[3, 1, 2, 4, 5, 0]), 1);
        assert_eq!(conflicts(3, &[3, 2, 1, 4, 5, 0]), 2);
        assert_eq!(conflicts(4, &[2, 1, 4, 3, 5, 6, 7, 0]), 2);
    }

    #[test]
    fn never_overestimates() {
        let mut random = Random::from_u64(3);
        for _ in 0..600 {
            let size = random.size_up_to(6);
            let puzzle = if random.below(2) == 0 {
                random.solvable_puzzle(size)
            } else {
                random.solvable_walled_puzzle(9)
            };
            for metric in METRICS {
                let bound = Crossings::new(puzzle.task()).bound(metric, None);
                assert!(bound <= shortest_length(&puzzle, metric).unwrap(), "{puzzle:?}");
            }
        }
    }

    #[test]
    fn inversions_bound_a_narrow_board_beyond_its_crossings_but_never_too_far() {
        let (mut random, mut raised) = (Random::from_u64(5), 0);
        for round in 0..60 {
            let size =
                [(2, 5), (5, 2), (2, 6)].map(|(width, height)| Size::new(width, height).unwrap())[round % 3];
            let puzzle =
                if round % 4 == 0 { random.solvable_puzzle(size) } else { random.distinct_puzzle(size) };
            // Every board on a shortest way is held to its own distance.
            let moves = crate::Solver::new().solve(&puzzle, &crate::Options::new()).unwrap().moves.unwrap();
            let mut board = Crossings::new(puzzle.task());
            for (made, &step) in moves.iter().enumerate() {
                let [with, without] = [board.inversions, None].map(|inversions| {
                    Crossings { inversions, ..board.clone() }.bound(Metric::SingleTile, None)
                });
                assert!(with <= moves.len() - made, "{puzzle:?}");
                raised += usize::from(with > without);
                board.slide(step);
            }
        }
        assert!(raised > 50, "{raised}");
    }

    #[test]
    fn sliding_agrees_with_counting_afresh() {
        let mut random = Random::from_u64(4);
        for _ in 0..200 {
            let size = random.size_up_to(40);
            let puzzle = if random.below(2) == 0 {
                random.solvable_puzzle(size)
            } else {
                random.solvable_walled_puzzle(40)
            };
            let mut board = Crossings::new(puzzle.task());
            for _ in 0..60 {
                let step = Move::ALL[random.below(4)];
                if puzzle.task().shape.room(board.blank_cell(), step) > 0 {
                    board.slide(step);
                }
            }
            let task = Task { start: board.tiles.clone(), ..puzzle.task().clone() };
            let counts = |board: &Crossings| {
                (
                    board.needs.clone(),
                    board.crossings_along,
                    board.conflicts_along,
                    board.misplaced,
                    board.inversions,
                    board.detours.as_ref().map(|&(_, steps)| steps),
                )
            };
            assert_eq!(counts(&board), counts(&Crossings::new(&task)));
        }
    }
}
