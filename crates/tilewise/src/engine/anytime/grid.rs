//! A board on which every tile has one home, and the moves made on it so far.

use super::matching;
use super::point::{Area, Point};
use crate::model::{ANY, BLANK, Geometry, Move, Size, Task, Tile};

#[derive(Clone)]
pub(super) struct Grid {
    pub size: Size,
    pub shape: Geometry,
    /// The task's goal, with wildcards for a kind that is common and nearly the only one with equals. That is best
    /// ignored, being right once the others are.
    pub goal: Vec<Tile>,
    /// How many more tiles than kinds it names.
    pub equals: usize,
    /// For each home, the task's kind of the tile that is to end there.
    tiles: Vec<Tile>,
    /// For each cell, where its content must end. These homes can always be reached.
    homes: Vec<Point>,
    /// For each home, where its content is.
    places: Vec<Point>,
    pub blank: Point,
    /// Everything outside this area is home and stays there.
    pub open: Area,
    pub moves: Vec<Move>,
}

impl Grid {
    /// The task must be solvable.
    pub fn new(task: &Task) -> Self {
        let (size, homes) = (task.size(), matching::homes(task));
        let (mut equals, mut commonest) = (0, (0, ANY));
        for cells in matching::by_kind(
            &task.goal,
            (0..size.cells()).filter(|&cell| task.shape.is_open(cell)).collect(),
        )
        .chunk_by(|&first, &second| task.goal[first] == task.goal[second])
        {
            let kind = task.goal[cells[0]];
            equals += if kind == ANY { 0 } else { cells.len() - 1 };
            // Wildcards come last, and leave room for no others.
            commonest = if kind == ANY { (0, ANY) } else { commonest.max((cells.len() - 1, kind)) };
        }
        let (spares, spare) = if 5 * commonest.0 > 4 * equals && 10 * commonest.0 > task.shape.open_cells() {
            commonest
        } else {
            (0, ANY)
        };
        let mut grid = Grid {
            size,
            shape: task.shape.clone(),
            goal: task.goal.iter().map(|&kind| if kind == spare { ANY } else { kind }).collect(),
            equals: equals - spares,
            tiles: task.start.clone(),
            homes: homes.clone(),
            places: homes.clone(),
            blank: Point::of(task.blank(), size),
            open: Area::whole(size),
            moves: Vec::new(),
        };
        for ((point, home), &tile) in grid.open.points().zip(homes).zip(&task.start) {
            grid.put(point, home);
            grid.tiles[home.index(size)] = tile;
        }
        grid
    }

    /// The board as a task has it.
    pub fn tiles(&self) -> Vec<Tile> {
        self.homes.iter().map(|home| self.tiles[home.index(self.size)]).collect()
    }

    /// How many tiles have homes that matter.
    pub fn named(&self) -> usize {
        let is_named =
            |&(cell, &kind): &(usize, &Tile)| kind != ANY && kind != BLANK && self.shape.is_open(cell);
        self.goal.iter().enumerate().filter(is_named).count()
    }

    #[inline]
    pub fn home_of(&self, point: Point) -> Point {
        self.homes[point.index(self.size)]
    }

    #[inline]
    pub fn place_of(&self, home: Point) -> Point {
        self.places[home.index(self.size)]
    }

    /// What the goal calls the content of `point`.
    #[inline]
    pub fn kind_on(&self, point: Point) -> Tile {
        if point == self.blank { BLANK } else { self.goal[self.home_of(point).index(self.size)] }
    }

    /// The cells of the tiles that must move, each with its home.
    pub fn misplaced(&self) -> impl Iterator<Item = (Point, Point)> {
        let named = self.open.points().filter(|&point| ![ANY, BLANK].contains(&self.kind_on(point)));
        named.map(|point| (point, self.home_of(point))).filter(|(point, home)| point != home)
    }

    /// Their Manhattan distance.
    pub fn distance(&self) -> u64 {
        self.misplaced().map(|(point, home)| point.distance(home) as u64).sum()
    }

    #[inline]
    pub fn put(&mut self, point: Point, home: Point) {
        (self.homes[point.index(self.size)], self.places[home.index(self.size)]) = (home, point);
    }

    /// Has the tiles on two cells trade their homes, which changes the parity.
    pub fn trade(&mut self, first: Point, second: Point) {
        self.exchange(first, second);
        let [first, second] = [first, second].map(|point| self.home_of(point).index(self.size));
        self.tiles.swap(first, second);
    }

    #[inline]
    fn exchange(&mut self, first: Point, second: Point) {
        let homes = [self.home_of(first), self.home_of(second)];
        self.put(first, homes[1]);
        self.put(second, homes[0]);
    }

    /// Makes a move. One that undoes the last is struck out with it.
    #[inline]
    pub fn slide(&mut self, step: Move) {
        let next = self.blank.step(step);
        self.exchange(self.blank, next);
        self.blank = next;
        push_move(&mut self.moves, step);
    }
}

/// Appends `step`, or strikes out the last move if `step` undoes it.
#[inline]
pub(super) fn push_move(moves: &mut Vec<Move>, step: Move) {
    if moves.last() == Some(&step.opposite()) {
        moves.pop();
    } else {
        moves.push(step);
    }
}

/// The moves that take the board back again.
pub(super) fn undoing(moves: &[Move]) -> impl Iterator<Item = Move> {
    moves.iter().rev().map(|step| step.opposite())
}
