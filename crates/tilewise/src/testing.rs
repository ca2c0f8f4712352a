//! Seeded puzzles and a plain breadth-first search, for the tests to judge the fast code by.

use crate::model::{Geometry, Rectangle, Shape};
use crate::search::{Budget, Generator, SystemClock};
use crate::{Board, Cell, Goal, Metric, Move, Puzzle, Size, Target};

use std::collections::{BTreeSet, HashMap, VecDeque};

pub const METRICS: [Metric; 2] = [Metric::SingleTile, Metric::MultiTile];

/// The puzzle of putting `numbers` in order, blank last.
pub fn numbered(width: usize, numbers: &[u32]) -> Puzzle {
    let size = Size::new(width, numbers.len() / width).unwrap();
    Puzzle::new(Board::from_numbers(size, numbers).unwrap(), &Goal::Last).unwrap()
}

pub fn rectangle(width: usize, height: usize) -> Rectangle {
    Geometry::new(Size::new(width, height).unwrap()).as_rectangle().unwrap()
}

pub type Random = Generator;

impl Generator {
    pub fn size_up_to(&mut self, cells: usize) -> Size {
        let width = 1 + self.below(cells.min(Size::MAX_SIDE));
        let size = Size::new(width, 1 + self.below((cells / width).min(Size::MAX_SIDE))).unwrap();
        let two_rows = Size::new((cells / 2).clamp(1, Size::MAX_SIDE), 2).unwrap();
        let size = if self.below(3) == 0 { two_rows } else { size };
        if self.below(2) == 0 { size } else { size.transposed() }
    }

    /// A shuffled board whose tiles take turns at `kinds` labels.
    pub fn board(&mut self, size: Size, kinds: usize) -> Board {
        let label = |cell: usize| if cell == 0 { 0 } else { 1 + ((cell - 1) % kinds) as u32 };
        let mut numbers: Vec<u32> = (0..size.cells()).map(label).collect();
        self.shuffle(&mut numbers);
        Board::from_numbers(size, &numbers).unwrap()
    }

    /// The same on any shape.
    pub fn board_on(&mut self, shape: &Geometry, kinds: usize) -> Board {
        let open = Vec::from_iter((0..shape.cells()).filter(|&cell| shape.is_open(cell)));
        let mut tiles = Vec::from_iter(
            (1..open.len()).map(|tile| Cell::Tile((1 + (tile - 1) as u32 % kinds as u32).into())),
        );
        tiles.push(Cell::Blank);
        self.shuffle(&mut tiles);
        let mut cells = vec![Cell::Wall; shape.cells()];
        open.into_iter().zip(tiles).for_each(|(cell, tile)| cells[cell] = tile);
        Board::new(**shape, cells).unwrap()
    }

    /// A frame in which about so many cells in a hundred are walls.
    pub fn shape(&mut self, size: Size, percent: usize) -> Geometry {
        let is_open = Vec::from_iter((0..size.cells()).map(|cell| cell < 2 || self.below(100) >= percent));
        Geometry::of_open(size, &|cell| is_open[cell])
    }

    /// A board that `start` can reach; perhaps with a few cells swapped, perhaps with wildcards.
    pub fn goal_near(&mut self, start: &Board) -> Target {
        let (size, steps) = (start.size(), self.below(40 * start.size().cells()));
        let mut cells = self.walk_from(start.clone(), steps).start().cells().to_vec();
        let open = Vec::from_iter((0..cells.len()).filter(|&cell| cells[cell] != Cell::Wall));
        (0..self.below(3)).for_each(|_| cells.swap(self.pick(&open), self.pick(&open)));
        let wildcards = if self.below(2) == 0 { 0 } else { 1 + self.below(open.len()) };
        (0..wildcards).for_each(|_| cells[self.pick(&open)] = Cell::Any);
        Target::new(size, cells).unwrap()
    }

    /// As [`Generator::any_puzzle`], in a frame of at most so many `cells`, some of them walls.
    pub fn walled_puzzle(&mut self, cells: usize) -> Puzzle {
        let width = 2 + self.below(cells.isqrt());
        let (size, percent) = (Size::new(width, cells / width).unwrap(), 10 + self.below(30));
        let shape = self.shape(size, percent);
        let kinds = if self.below(2) == 0 { cells } else { 1 + self.below(cells) };
        let start = self.board_on(&shape, kinds);
        let goal = self.goal_near(&start);
        Puzzle::new(start, &goal.into()).unwrap()
    }

    pub fn solvable_walled_puzzle(&mut self, cells: usize) -> Puzzle {
        std::iter::repeat_with(|| self.walled_puzzle(cells)).find(Puzzle::is_solvable).unwrap()
    }

    /// Any start and goal: perhaps with repeated labels or wildcards, perhaps unsolvable.
    pub fn any_puzzle(&mut self, size: Size) -> Puzzle {
        let kinds = if self.below(2) == 0 { size.cells() } else { 1 + self.below(size.cells()) };
        let goal_kinds = if self.below(10) == 0 { 1 + self.below(size.cells()) } else { kinds };
        let mut cells = self.board(size, goal_kinds).cells().to_vec();
        if self.below(2) == 0 {
            for _ in 0..=self.below(size.cells()) {
                cells[self.below(size.cells())] = Cell::Any;
            }
        }
        Puzzle::new(self.board(size, kinds), &Target::new(size, cells).unwrap().into()).unwrap()
    }

    pub fn solvable_puzzle(&mut self, size: Size) -> Puzzle {
        if size.is_line() {
            let goal = self.board(size, size.cells());
            return self.walk_from(goal, size.cells());
        }
        std::iter::repeat_with(|| self.any_puzzle(size)).find(Puzzle::is_solvable).unwrap()
    }

    /// Distinct tiles, both boards uniformly random.
    pub fn distinct_puzzle(&mut self, size: Size) -> Puzzle {
        let mut board = || self.board(size, size.cells());
        let pairs = std::iter::repeat_with(|| Puzzle::new(board(), &board().into()).unwrap());
        pairs.into_iter().find(Puzzle::is_solvable).unwrap()
    }

    /// A start at most `steps` single moves from `goal`.
    pub fn walk_from(&mut self, goal: Board, steps: usize) -> Puzzle {
        let mut start = goal.clone();
        let mut last = None;
        for _ in 0..steps {
            let mut choices = Move::ALL;
            self.shuffle(&mut choices);
            last = choices
                .into_iter()
                .find(|step| Some(step.opposite()) != last && start.slide(*step).is_some());
        }
        Puzzle::new(start, &goal.into()).unwrap()
    }
}

/// Every connected shape of so many `cells`, but for turns and reflections.
pub fn every_shape(cells: usize) -> Vec<Geometry> {
    let placed = |shape: Vec<[i32; 2]>| {
        let least = [0, 1].map(|axis| shape.iter().map(|cell| cell[axis]).min().unwrap());
        crate::model::sorted(shape.iter().map(|cell| [cell[0] - least[0], cell[1] - least[1]]).collect())
    };
    let least_turn = |shape: Vec<[i32; 2]>| {
        let turned = |turn: usize| {
            let sign = |bit: usize| if turn & bit == 0 { 1 } else { -1 };
            placed(
                shape.iter().map(|cell| [cell[turn / 4] * sign(1), cell[1 - turn / 4] * sign(2)]).collect(),
            )
        };
        (0..8).map(turned).min().unwrap()
    };
    let mut shapes = BTreeSet::from([vec![[0, 0]]]);
    for _ in 1..cells {
        let mut larger = BTreeSet::new();
        for shape in &shapes {
            let beside = shape.iter().flat_map(|&[x, y]| [[x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]]);
            larger.extend(
                beside
                    .filter(|cell| !shape.contains(cell))
                    .map(|cell| least_turn([&shape[..], &[cell]].concat())),
            );
        }
        shapes = larger;
    }
    let geometry = |shape: Vec<[i32; 2]>| {
        let [width, height] =
            [0, 1].map(|axis| shape.iter().map(|cell| cell[axis] as usize + 1).max().unwrap());
        let is_open = |cell: usize| shape.contains(&[(cell % width) as i32, (cell / width) as i32]);
        Geometry::of_open(Size::new(width, height).unwrap(), &is_open)
    };
    shapes.into_iter().map(geometry).collect()
}

/// Every board one move of `metric` away.
pub fn neighbours(board: &Board, metric: Metric) -> Vec<Board> {
    let longest_run = if metric == Metric::SingleTile { 1 } else { Size::MAX_SIDE };
    let run = |step| {
        let mut next = board.clone();
        (0..longest_run).map_while(move |_| next.slide(step).is_some().then(|| next.clone()))
    };
    Move::ALL.into_iter().flat_map(run).collect()
}

/// The shortest length and the number of solutions that have it.
pub fn shortest_solutions(puzzle: &Puzzle, metric: Metric) -> Option<(usize, usize)> {
    let mut found = HashMap::from([(puzzle.start().clone(), (0, 1))]);
    let mut queue = VecDeque::from([puzzle.start().clone()]);
    let mut best: Option<(usize, usize)> = None;
    while let Some(board) = queue.pop_front() {
        let (length, paths) = found[&board];
        if best.is_some_and(|(shortest, _)| length > shortest) {
            break;
        }
        if puzzle.goal().is_met_by(&board) {
            best = Some((length, paths + best.map_or(0, |(_, count)| count)));
        }
        for next in neighbours(&board, metric) {
            let entry = found.entry(next).or_insert_with_key(|next| {
                queue.push_back(next.clone());
                (length + 1, 0)
            });
            if entry.0 == length + 1 {
                entry.1 += paths;
            }
        }
    }
    best
}

pub fn shortest_length(puzzle: &Puzzle, metric: Metric) -> Option<usize> {
    shortest_solutions(puzzle, metric).map(|(length, _)| length)
}

/// One thread and no limit.
pub fn unlimited() -> Budget<'static> {
    Budget::new(&SystemClock, None, Box::leak(Box::default()))
}
