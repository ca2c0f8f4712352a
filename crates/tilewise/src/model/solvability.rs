//! Whether the goal can be reached, without a search.
//!
//! Every move exchanges two cells and takes the blank one step, so the permutation's parity always equals that of the
//! blank's distance from home. Within a [`Component`] nothing else is preserved, unless it is a ring, where the tiles
//! keep their order (Wilson, 1974; his one exception has a cycle of five cells, which no board has).

use std::ops::RangeInclusive;

use rustc_hash::FxHashMap;

use super::{ANY, BLANK, Component, Move, Shape, Size, Task, Tile, components};

impl Task {
    pub fn is_solvable(&self) -> bool {
        if self.shape.as_broad_rectangle().is_some() {
            if let Some(homes) = self.homes() {
                return is_even(self.size(), &homes, self.blank(), |cell| cell);
            }
            // Exchanging two equal tiles flips the parity and changes nothing to be seen.
            let mut seen = vec![false; self.kinds()];
            if self.start.iter().any(|&tile| std::mem::replace(&mut seen[tile as usize], true)) {
                return self.surplus().iter().all(|&surplus| surplus >= 0);
            }
        }
        !self.blank_ends(&components(&self.shape, self.blank())).is_empty()
    }

    /// The cells where a solution may leave the blank. The `components` are those from its start.
    pub fn blank_ends(&self, components: &[Component]) -> Vec<usize> {
        // For each cell, if the components on the way there can be solved: how many of them need the blank to pass.
        let (mut passed, mut needy) = (vec![None; self.start.len()], 0);
        passed[self.blank()] = Some(0);
        for component in components.iter().rev() {
            let holes = self.holes(component);
            let (before, is_needy) = (passed[component.cells[0]], usize::from(!holes[0]));
            for (&cell, fits) in component.cells.iter().zip(holes).skip(1) {
                passed[cell] = before.filter(|_| fits).map(|count| count + is_needy);
            }
            needy += is_needy;
        }
        let may_end = |&cell: &usize| passed[cell] == Some(needy) && accepts(self.goal[cell], BLANK);
        let cells = if self.wrong_beyond_reach(components).is_some() { 0 } else { passed.len() };
        (0..cells).filter(may_end).collect()
    }

    /// A cell that the blank never comes to, and that does not meet the goal.
    pub(super) fn wrong_beyond_reach(&self, components: &[Component]) -> Option<usize> {
        let mut is_reached = vec![false; self.start.len()];
        components.iter().flat_map(|component| &component.cells).for_each(|&cell| is_reached[cell] = true);
        (0..is_reached.len()).find(|&cell| !is_reached[cell] && !accepts(self.goal[cell], self.start[cell]))
    }

    /// For each cell of `component`: whether its tiles can meet the goal on all the others.
    pub(super) fn holes(&self, component: &Component) -> Vec<bool> {
        let cells = &component.cells[..];
        let mut holes = vec![false; cells.len()];
        if component.is_ring {
            let mut ends = vec![0; cells.len()];
            self.turns(component)
                .for_each(|(_, fit)| ends[*fit.start()] = ends[*fit.start()].max(fit.end() + 1));
            let mut end = 0;
            for (index, hole) in holes.iter_mut().enumerate() {
                end = ends[index].max(end);
                *hole = index < end;
            }
            return holes;
        }
        let Allotment { mut homes, lacking, has_twins } = self.allot(cells, NO_HOME);
        let wildcards = Vec::from_iter((0..cells.len()).filter(|&index| self.goal[cells[index]] == ANY));
        if lacking.len() > 1 {
            return holes;
        }
        // One way to meet the goal: the hole where a tile is lacking, and the tiles left over on the wildcards.
        let mut free = lacking.iter().chain(&wildcards);
        homes
            .iter_mut()
            .filter(|home| **home == NO_HOME)
            .zip(&mut free)
            .for_each(|(home, &free)| *home = free);
        let (hole, is_even) = (homes[0], is_even(self.size(), &homes, 0, |index| cells[index]));
        // Any other has that hole change places with a tile.
        for (tile, &home) in homes.iter().enumerate() {
            let is_free = has_twins || wildcards.len() >= 2 + usize::from(self.goal[cells[home]] == ANY);
            let flips = home != hole && self.shape.distance(cells[home], cells[hole]).is_multiple_of(2);
            holes[home] = (tile == 0 || accepts(self.goal[cells[hole]], self.start[cells[tile]]))
                && (is_free || is_even != flips);
        }
        holes
    }

    /// Gives the tiles of a component's `cells` to those of them that name their kinds, but for the `hole`.
    pub(super) fn allot(&self, cells: &[usize], hole: usize) -> Allotment {
        // The tiles of each kind are a list: its last, and for each the one before. The entry holds none of them.
        let mut last: FxHashMap<Tile, usize> = FxHashMap::default();
        let link =
            |index: usize| if index == 0 { None } else { last.insert(self.start[cells[index]], index) };
        let before: Vec<usize> = (0..cells.len()).map(link).map(Option::unwrap_or_default).collect();
        let (mut homes, mut lacking) = (vec![NO_HOME; cells.len()], Vec::new());
        for (index, kind) in
            cells.iter().map(|&cell| self.goal[cell]).enumerate().filter(|&(index, _)| index != hole)
        {
            match last.get_mut(&kind).filter(|tile| **tile > 0) {
                Some(tile) => homes[std::mem::replace(tile, before[*tile])] = index,
                None => lacking.extend((kind != ANY).then_some(index)),
            }
        }
        Allotment { homes, lacking, has_twins: last.len() + 1 < cells.len() }
    }

    /// Each turn of a `ring` that can meet the goal, with the indexes where the hole may then be. In turn `n` the
    /// tiles are laid out from the entry on, beginning with the one that is `n` after the first.
    pub fn turns<'a>(&'a self, ring: &'a Component) -> impl Iterator<Item = (usize, RangeInclusive<usize>)> {
        let (cells, tiles) = (&ring.cells, ring.cells.len() - 1);
        let named = Vec::from_iter((0..=tiles).filter(|&index| self.goal[cells[index]] != ANY));
        (0..tiles).filter_map(move |turn| {
            let is_wrong =
                |index: usize, place: usize| self.goal[cells[index]] != self.start[cells[1 + place % tiles]];
            let latest = named.iter().find(|&&index| is_wrong(index, turn + index));
            let earliest = named.iter().rfind(|&&index| is_wrong(index, turn + tiles + index - 1));
            Some((turn, *earliest.unwrap_or(&0)..=*latest.unwrap_or(&tiles)))
                .filter(|(_, fit)| !fit.is_empty())
        })
    }

    /// The shortest solution of a single row or column, where only the blank's place can change.
    pub fn line_solution(&self) -> Option<Vec<Move>> {
        let tiles: Vec<Tile> = self.start.iter().copied().filter(|&tile| tile != BLANK).collect();
        let fits = |&(&tile, &wanted): &(&Tile, &Tile)| wanted == tile || wanted == ANY;
        let latest = tiles.iter().zip(&self.goal).take_while(fits).count();
        let earliest = tiles.len() - tiles.iter().rev().zip(self.goal.iter().rev()).take_while(fits).count();
        let blank = self.blank();
        let end = (earliest..=latest)
            .filter(|&cell| self.goal[cell] == BLANK || self.goal[cell] == ANY)
            .min_by_key(|cell| cell.abs_diff(blank))?;
        let forward = if self.shape.height() == 1 { Move::Right } else { Move::Down };
        Some(vec![if end > blank { forward } else { forward.opposite() }; end.abs_diff(blank)])
    }
}

const NO_HOME: usize = usize::MAX;

/// All these are indexes among a component's cells.
pub(super) struct Allotment {
    /// For the content of each cell; the entry's stands for the hole.
    homes: Vec<usize>,
    /// The cells that name a kind of which no tile is left.
    pub lacking: Vec<usize>,
    has_twins: bool,
}

fn accepts(wanted: Tile, found: Tile) -> bool {
    wanted == found || wanted == ANY
}

/// Whether sending what is at each index to `homes[index]` keeps the invariant that moves keep. Each index stands for
/// a `cell`, and the blank is at one.
pub(crate) fn is_even(size: Size, homes: &[usize], blank: usize, cell: impl Fn(usize) -> usize) -> bool {
    let mut visited = vec![false; homes.len()];
    let mut exchanges = 0;
    for first in 0..homes.len() {
        let mut index = first;
        while !std::mem::replace(&mut visited[index], true) && homes[index] != first {
            index = homes[index];
            exchanges += 1;
        }
    }
    exchanges % 2 == size.distance(cell(blank), cell(homes[blank])) % 2
}

#[cfg(test)]
mod tests {
    use std::collections::HashSet;

    use super::*;
    use crate::testing::{Random, every_shape, neighbours, shortest_length};
    use crate::{Board, Metric, Puzzle};

    #[test]
    fn agrees_with_a_complete_search() {
        let mut random = Random::from_u64(1);
        let mut verdicts = [0; 2];
        for _ in 0..3000 {
            let size = random.size_up_to(6);
            let puzzle = random.any_puzzle(size);
            let shortest = shortest_length(&puzzle, Metric::SingleTile);
            assert_eq!(puzzle.is_solvable(), shortest.is_some(), "{puzzle:?}");
            if size.is_line() {
                assert_eq!(puzzle.task().line_solution().map(|moves| moves.len()), shortest, "{puzzle:?}");
            }
            verdicts[usize::from(puzzle.is_solvable())] += 1;
        }
        assert!(verdicts.iter().all(|&count| count > 500), "{verdicts:?}");
    }

    /// Holds the verdicts, and the blank's possible ends, to the list of all that a start can reach.
    fn check_every_shape(cells: RangeInclusive<usize>) {
        let (mut random, mut verdicts) = (Random::from_u64(2), [0; 2]);
        for shape in cells.flat_map(every_shape) {
            for kinds in [shape.cells(), 2 + random.below(4)] {
                let start = random.board_on(&shape, kinds);
                let (mut reached, mut pending) = (HashSet::from([start.clone()]), vec![start.clone()]);
                while let Some(board) = pending.pop() {
                    let next = neighbours(&board, Metric::SingleTile).into_iter();
                    pending.extend(next.filter(|next| reached.insert(next.clone())));
                }
                for _ in 0..8 {
                    let goal = random.goal_near(&start);
                    let meeting = reached.iter().filter(|board| goal.is_met_by(board));
                    let ends: HashSet<usize> = meeting.map(Board::blank).collect();
                    let puzzle = Puzzle::new(start.clone(), &goal.into()).unwrap();
                    let task = puzzle.task();
                    let found = task.blank_ends(&components(&task.shape, task.blank()));
                    assert_eq!(HashSet::from_iter(found), ends, "{} to {}", start, puzzle.goal());
                    assert_eq!(puzzle.is_solvable(), !ends.is_empty());
                    verdicts[usize::from(puzzle.is_solvable())] += 1;
                }
            }
        }
        assert!(verdicts[0] < 4 * verdicts[1] && verdicts[1] < 4 * verdicts[0], "{verdicts:?}");
    }

    #[test]
    fn agrees_with_a_complete_search_on_every_shape_of_up_to_8_cells() {
        check_every_shape(1..=8);
    }

    #[test]
    #[ignore = "long"]
    fn agrees_with_a_complete_search_on_every_shape_of_9_and_10_cells() {
        check_every_shape(9..=10);
    }
}
