//! A solution in the making: the moves so far, and the part of the board that is still to be solved.

use super::grid::{Grid, push_move};
use super::point::{Area, Point};
use super::row_by_row;
use crate::model::{ANY, BLANK, Metric, Move, Rectangle, Size, Task, Tile};

pub(super) struct Remainder {
    pub task: Task<Rectangle>,
    pub metric: Metric,
    moves: Vec<Move>,
}

impl Remainder {
    pub fn new(task: &Task<Rectangle>, metric: Metric) -> Self {
        let mut rest = Remainder { task: task.clone(), metric, moves: Vec::new() };
        rest.narrow();
        rest
    }

    /// Leaves out the parts of a large board that are far from anything out of place.
    pub fn narrow(&mut self) {
        if self.task.size().cells() > 64 {
            let grid = Grid::new(&self.task);
            let blank = Area::spanning(grid.blank, grid.home_of(grid.blank));
            let busy =
                grid.misplaced().fold(blank, |area, (point, home)| area.including(point).including(home));
            self.keep_only(busy.widened(2, grid.size));
        }
    }

    /// Closes all but `area`, if that is right and leaves a task that can be solved.
    pub fn keep_only(&mut self, area: Area) -> bool {
        let (Task { shape, start, goal }, size) = (&self.task, self.task.size());
        let is_right = |cell: usize| start[cell] != BLANK && [ANY, start[cell]].contains(&goal[cell]);
        let rest =
            Area::whole(size).points().all(|point| area.contains(point) || is_right(point.index(size)));
        let rest = rest.then(|| cropped(*shape, start, goal, area)).filter(Task::is_solvable);
        rest.map(|rest| self.task = rest).is_some()
    }

    pub fn is_solved(&self) -> bool {
        self.task.is_goal(&self.task.start)
    }

    pub fn play(&mut self, moves: &[Move]) {
        let blank = self.task.blank();
        replay(self.task.size(), &mut self.task.start, blank, moves);
        moves.iter().for_each(|&step| push_move(&mut self.moves, step));
    }

    /// Lets `work` make moves on a grid, with homes chosen afresh, and drops the lines that it closes.
    pub fn on_grid(&mut self, work: impl FnOnce(&mut Grid)) {
        let mut grid = Grid::new(&self.task);
        grid.moves = std::mem::take(&mut self.moves);
        work(&mut grid);
        self.task = cropped(self.task.shape, &grid.tiles(), &self.task.goal, grid.open);
        self.moves = grid.moves;
    }

    /// Solves outer lines until at most `cells` are left, or none is out of place.
    pub fn shrink_to(&mut self, cells: usize) {
        let metric = self.metric;
        if self.task.size().cells() > cells && !self.is_solved() {
            self.on_grid(|grid| row_by_row::shrink_to(grid, metric, cells));
        }
    }

    /// Solves the first outer line that is not yet in place, if there is one.
    pub fn solve_a_line(&mut self) {
        let length = self.moves.len();
        while self.moves.len() == length && !self.is_solved() {
            self.shrink_to(self.task.size().cells() - 1);
        }
    }

    /// Solves the rest line by line, and gives the solution of `whole`, the task that this began as.
    pub fn finish(mut self, whole: &Task<Rectangle>) -> Vec<Move> {
        self.shrink_to(0);
        if whole.homes().is_none() {
            self.moves.truncate(moves_to_goal(whole, &self.moves));
        }
        self.moves
    }
}

/// The task of the cells in `area`.
pub(super) fn cropped(shape: Rectangle, start: &[Tile], goal: &[Tile], area: Area) -> Task<Rectangle> {
    let part = |tiles: &[Tile]| area.points().map(|point| tiles[point.index(*shape)]).collect();
    Task { shape: shape.part(area.size()), start: part(start), goal: part(goal) }
}

/// Makes legal `moves` with the blank on `blank`, and returns the area that they stay in.
pub(super) fn replay(size: Size, tiles: &mut [Tile], blank: usize, moves: &[Move]) -> Area {
    let mut blank = Point::of(blank, size);
    let mut area = Area::spanning(blank, blank);
    for &step in moves {
        tiles.swap(blank.index(size), blank.step(step).index(size));
        blank = blank.step(step);
        area = area.including(blank);
    }
    area
}

/// How many of a solution's moves it takes to meet the goal, which a goal with choices may be early.
fn moves_to_goal(task: &Task<Rectangle>, moves: &[Move]) -> usize {
    let (mut tiles, mut blank) = (task.start.clone(), Point::of(task.blank(), task.size()));
    let is_wrong =
        |tiles: &[Tile], cell: usize| usize::from(task.goal[cell] != ANY && task.goal[cell] != tiles[cell]);
    let mut wrong: usize = (0..tiles.len()).map(|cell| is_wrong(&tiles, cell)).sum();
    for (count, &step) in moves.iter().enumerate() {
        if wrong == 0 {
            return count;
        }
        let (from, to) = (blank.index(task.size()), blank.step(step).index(task.size()));
        wrong -= is_wrong(&tiles, from) + is_wrong(&tiles, to);
        tiles.swap(from, to);
        wrong += is_wrong(&tiles, from) + is_wrong(&tiles, to);
        blank = blank.step(step);
    }
    moves.len()
}
