use rustc_hash::FxHashSet;

use crate::model::{ANY, Board, Component, Metric, Move, Run, Shape, Task, UNREACHED, components};
use crate::practice::census::TileSet;
use crate::search::Generator;

/// A board under construction: for each cell, where its content is on the solved board.
#[derive(Clone)]
pub(super) struct Position<'a> {
    set: &'a TileSet,
    homes: Vec<usize>,
    blank: usize,
}

impl<'a> Position<'a> {
    pub fn solved(set: &'a TileSet) -> Self {
        Position { set, homes: (0..set.size().cells()).collect(), blank: set.solved.blank() }
    }

    /// Any arrangement, each as likely as any other.
    pub fn shuffled(set: &'a TileSet, random: &mut Generator) -> Self {
        let mut position = Position { set, homes: set.open.clone(), blank: 0 };
        random.shuffle(&mut position.homes);
        if set.open.len() < set.size().cells() {
            let homes = std::mem::replace(&mut position, Position::solved(set)).homes;
            set.open.iter().zip(homes).for_each(|(&cell, home)| position.homes[cell] = home);
        }
        position.blank = position.homes.iter().take_while(|&&home| home != set.solved.blank()).count();
        position
    }

    /// Any solvable arrangement, each as likely as any other.
    pub fn solvable(set: &'a TileSet, random: &mut Generator) -> Self {
        match set.task.shape.as_rectangle() {
            None => Position::solvable_among_walls(set, random),
            Some(shape) if shape.is_line() => Position::solvable_line(set, random),
            Some(_) => Position::shuffled_until(set, random, true),
        }
    }

    /// A board that meets the goal, with the tiles of each component stirred as only moves can, and the blank led
    /// anywhere. Each step draws evenly from a group, so the whole is even if the blank has one home.
    fn solvable_among_walls(set: &'a TileSet, random: &mut Generator) -> Self {
        let (mut position, shape) = (Position::solved(set), &set.task.shape);
        position.stir(&set.wildcards(), random);
        for Component { cells, is_ring } in components(shape, position.blank) {
            let tiles = &cells[1..];
            if is_ring {
                let mut homes = Vec::from_iter(tiles.iter().map(|&cell| position.homes[cell]));
                homes.rotate_left(random.below(tiles.len()));
                tiles.iter().zip(homes).for_each(|(&cell, home)| position.homes[cell] = home);
            } else if position.stir(tiles, random) % 2 == 1 {
                position.swap(tiles[0], tiles[1]);
            }
        }
        let steps = shape.steps_to(&[position.blank]);
        let reached = Vec::from_iter((0..steps.len()).filter(|&cell| steps[cell] != UNREACHED));
        let steps = shape.steps_to(&[random.pick(&reached)]);
        let nearer = |blank: usize| shape.neighbours(blank).find(|&(_, cell)| steps[cell] < steps[blank]);
        while let Some((step, _)) = nearer(position.blank) {
            position.slide(step);
        }
        position
    }

    /// Shuffles the contents of `cells`, and counts the exchanges.
    fn stir(&mut self, cells: &[usize], random: &mut Generator) -> usize {
        let mut exchanges = 0;
        for last in (1..cells.len()).rev() {
            let other = random.pick(&cells[..=last]);
            self.swap(cells[last], other);
            exchanges += usize::from(other != cells[last]);
        }
        exchanges
    }

    pub fn shuffled_until(set: &'a TileSet, random: &mut Generator, is_solvable: bool) -> Self {
        loop {
            let position = Position::shuffled(set, random);
            if position.is_solvable() == is_solvable {
                return position;
            }
        }
    }

    /// Almost no shuffle of a line is solvable, so this draws a board that meets the goal and moves its blank.
    fn solvable_line(set: &'a TileSet, random: &mut Generator) -> Self {
        loop {
            let mut position = Position::solved(set);
            position.stir(&set.wildcards(), random);
            // One order of tiles may meet the goal with the blank in several cells. Only the first counts.
            let mut earlier = position.clone();
            let is_first = (0..position.blank).rev().all(|cell| {
                earlier.swap(cell, cell + 1);
                set.task.goal[cell] != ANY || !set.task.is_goal(&earlier.task().start)
            });
            if is_first {
                (0..random.below(set.size().cells())).for_each(|cell| earlier.swap(cell, cell + 1));
                return earlier;
            }
        }
    }

    /// Whether any arrangement is unsolvable. If so, one is a swap from the goal.
    pub fn can_be_unsolvable(set: &TileSet) -> bool {
        let (task, blank) = (&set.task, set.solved.blank());
        let tiles = set.open.iter().copied().filter(|&cell| cell != blank);
        let tiles: Vec<usize> = match task.shape.as_rectangle() {
            // Outside a line every swap has the same effect.
            Some(shape) => tiles.take(if shape.is_line() { usize::MAX } else { 2 }).collect(),
            None if set.open.len() <= 32 => set.open.clone(),
            // Among walls it depends on the tiles' kinds and components, so a few of each stand for all.
            None => {
                let (mut kinds, steps) = (FxHashSet::default(), task.shape.steps_to(&[blank]));
                let parts = components(&task.shape, blank).into_iter().take(4);
                let of_parts = parts.flat_map(|part| part.cells.into_iter().take(4));
                let walled_off = tiles.clone().filter(|&cell| steps[cell] == UNREACHED).take(2);
                let of_kinds = tiles.filter(|&cell| kinds.insert(task.start[cell])).take(4);
                of_kinds.chain(of_parts).chain(walled_off).chain([blank]).collect()
            }
        };
        let tiles = tiles.into_iter();
        let breaks = |first, second| {
            let mut position = Position::solved(set);
            position.swap(first, second);
            !position.is_solvable()
        };
        tiles.clone().any(|first| tiles.clone().any(|second| first < second && breaks(first, second)))
    }

    fn task(&self) -> Task {
        let start = self.homes.iter().map(|&home| self.set.task.start[home]).collect();
        Task { start, ..self.set.task.clone() }
    }

    pub fn is_solvable(&self) -> bool {
        self.task().is_solvable()
    }

    pub fn board(&self) -> Board {
        let cells = self.homes.iter().map(|&home| self.set.solved.cells()[home].clone()).collect();
        self.set.solved.rearranged(cells)
    }

    pub fn swap(&mut self, first: usize, second: usize) {
        self.homes.swap(first, second);
        if self.blank == first || self.blank == second {
            self.blank = first + second - self.blank;
        }
    }

    /// Every move of `metric` that does not undo or prolong `last`; in a dead end, those that do.
    pub fn moves(&self, metric: Metric, last: Option<Move>) -> Vec<Run> {
        let moves = Vec::from_iter(self.set.task.shape.moves(self.blank, metric, last).map(|(run, _)| run));
        if moves.is_empty() && last.is_some() { self.moves(metric, None) } else { moves }
    }

    pub fn slide(&mut self, step: Move) {
        self.swap(self.blank, self.set.task.shape.neighbour(self.blank, step).expect("a possible move"));
    }

    /// Whether `step` is possible and takes its tile further from home.
    pub fn leads_outwards(&self, step: Move) -> bool {
        let size = self.set.size();
        self.set.task.shape.neighbour(self.blank, step).is_some_and(|cell| {
            size.distance(self.blank, self.homes[cell]) > size.distance(cell, self.homes[cell])
        })
    }

    /// The sum of the squares of the straight distances from home, which is greatest on a board turned
    /// upside down. It is a cheap guess at which boards are deep.
    pub fn spread(&self) -> usize {
        let size = self.set.size();
        let square = |(cell, &home): (usize, &usize)| {
            size.row(cell).abs_diff(size.row(home)).pow(2)
                + size.column(cell).abs_diff(size.column(home)).pow(2)
        };
        self.homes.iter().enumerate().map(square).sum()
    }
}
