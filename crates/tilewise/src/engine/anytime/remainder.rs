//! A solution in the making: the moves so far, and the part of the board that is still to be solved.

use super::grid::{Grid, push_move};
use super::point::{Area, Point};
use super::{ear_by_ear, row_by_row};
use crate::model::{ANY, BLANK, Geometry, Metric, Move, Shape, Size, Task, Tile};

pub(super) struct Remainder {
    pub task: Task,
    pub metric: Metric,
    moves: Vec<Move>,
    /// The most that have room in memory; `None` once a solution has needed more.
    most_moves: Option<usize>,
}

impl Remainder {
    pub fn new(task: &Task, metric: Metric, memory: u64) -> Self {
        // The list grows by doubling, and the incumbent holds another.
        let most_moves = Some(usize::try_from(memory / 3).unwrap_or(usize::MAX));
        let mut rest = Remainder { task: task.clone(), metric, moves: Vec::new(), most_moves };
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
        let rest = rest.then(|| cropped(shape, start, goal, area)).filter(Task::is_solvable);
        rest.map(|rest| self.task = rest).is_some()
    }

    /// Whether it is solved, or has been given up for want of memory.
    pub fn is_over(&self) -> bool {
        self.most_moves.is_none() || self.task.is_goal(&self.task.start)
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
        self.task = cropped(&grid.shape, &grid.tiles(), &self.task.goal, grid.open);
        self.moves = grid.moves;
    }

    /// Solves outer lines or ears until at most `cells` are left, or none is out of place.
    pub fn shrink_to(&mut self, cells: usize) {
        let (metric, mut most_moves) = (self.metric, self.most_moves);
        if self.task.shape.open_cells() > cells && !self.is_over() {
            self.on_grid(|grid| match grid.shape.as_broad_rectangle() {
                Some(_) => row_by_row::shrink_to(grid, metric, cells),
                None => {
                    most_moves = most_moves.filter(|&most| ear_by_ear::shrink_to(grid, cells, most).is_some())
                }
            });
        }
        self.most_moves = most_moves;
    }

    /// Solves the first outer line that is not yet in place, if there is one; among walls, about as many cells.
    pub fn solve_a_line(&mut self) {
        let length = self.moves.len();
        while self.moves.len() == length && !self.is_over() {
            let cells = self.task.shape.open_cells();
            self.shrink_to(cells - self.task.shape.as_rectangle().map_or(cells.isqrt(), |_| 1));
        }
    }

    /// Solves the rest the sure way, and gives the solution of `whole`, the task that this began as.
    pub fn finish(mut self, whole: &Task) -> Option<Vec<Move>> {
        self.shrink_to(0);
        self.most_moves?;
        if whole.homes().is_none() {
            self.moves.truncate(moves_to_goal(whole, &self.moves));
        }
        Some(self.moves)
    }
}

/// The task of the cells in `area`.
pub(super) fn cropped(shape: &Geometry, start: &[Tile], goal: &[Tile], area: Area) -> Task {
    let cells = Vec::from_iter(area.points().map(|point| point.index(**shape)));
    let part = |tiles: &[Tile]| cells.iter().map(|&cell| tiles[cell]).collect();
    let shape = match shape.as_rectangle() {
        Some(_) => Geometry::new(area.size()),
        None => Geometry::of_open(area.size(), &|cell| shape.is_open(cells[cell])),
    };
    Task { shape, start: part(start), goal: part(goal) }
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
fn moves_to_goal(task: &Task, moves: &[Move]) -> usize {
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
