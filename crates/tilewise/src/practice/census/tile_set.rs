use rustc_hash::FxHashSet;

use crate::model::{ANY, BLANK, Board, Cell, Label, Size, Target, Task, Tile};

/// The tiles that a goal is played with.
#[derive(Clone, Debug)]
pub(crate) struct TileSet {
    pub goal: Target,
    /// A board that meets the goal. Wildcards hold the least numbers that the goal does not name.
    pub solved: Board,
    /// From `solved` to the goal.
    pub task: Task,
    /// The cells that are no walls.
    pub open: Vec<usize>,
}

impl TileSet {
    pub fn new(goal: &Target) -> Self {
        let mut cells = goal.cells().to_vec();
        if !cells.contains(&Cell::Blank) {
            *cells.iter_mut().rfind(|cell| **cell == Cell::Any).expect("a wildcard stands for the blank") =
                Cell::Blank;
        }
        let named: FxHashSet<&Label> = goal.cells().iter().filter_map(Cell::label).collect();
        let spare = (1..).map(Label::from).filter(|label| !named.contains(label));
        for (cell, label) in cells.iter_mut().filter(|cell| **cell == Cell::Any).zip(spare) {
            *cell = Cell::Tile(label);
        }
        let solved = Board::new(goal.size(), cells).expect("one blank and no wildcard");
        let task = Task::new(&solved, goal);
        let open = (0..goal.cells().len()).filter(|&cell| goal.cells()[cell] != Cell::Wall).collect();
        TileSet { task, goal: goal.clone(), solved, open }
    }

    pub fn wildcards(&self) -> Vec<usize> {
        self.open.iter().copied().filter(|&cell| self.goal.cells()[cell] == Cell::Any).collect()
    }

    pub fn size(&self) -> Size {
        self.goal.size()
    }

    /// Whether all tiles differ and just one board meets the goal.
    pub fn is_plain(&self) -> bool {
        self.task.homes().is_some()
    }

    /// Every board that meets the goal, where the tiles that it does not name count as equal.
    pub fn goal_boards(&self) -> impl Iterator<Item = Vec<Tile>> + '_ {
        let blank = self.solved.blank();
        let ends = (0..self.task.goal.len()).filter(|&cell| matches!(self.task.goal[cell], BLANK | ANY));
        ends.map(move |end| {
            let mut tiles = self.task.start.clone();
            tiles.swap(blank, end);
            tiles
        })
    }

    /// The labelled board for these kinds of tile.
    pub fn board(&self, tiles: &[Tile]) -> Board {
        let mut labels = vec![vec![]; self.task.kinds()];
        for (&kind, cell) in self.task.start.iter().zip(self.solved.cells()).rev() {
            labels[kind as usize].push(cell);
        }
        let cells = tiles.iter().filter_map(|&kind| labels[kind as usize].pop().cloned()).collect();
        self.solved.rearranged(cells)
    }
}
