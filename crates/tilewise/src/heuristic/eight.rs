//! The distance between any two 3x3 boards, looked up in tables that are part of the program.
//!
//! Turning both boards brings the goal's blank to one of three cells, and renaming the tiles puts the goal's
//! in order. Three tables therefore answer every pair, and one question touches one page of them.

mod descent;
mod entry;

use self::descent::descend;
use self::entry::Entry;
#[cfg(feature = "text")]
use crate::index::eight::ORDERS;
use crate::index::eight::{BOARDS, GOAL_BLANKS, index};
use crate::model::{ANY, Metric, Move, Shape, Task, Tile};

/// A board row by row, with 0 for its one blank.
type Tiles = [u8; 9];
const BLANK: u8 = 0;

static TABLES: &[u8; 3 * BOARDS] = include_bytes!(concat!(env!("OUT_DIR"), "/eight.bin"));

/// The cell that a quarter turn brings to each cell.
const QUARTER_TURN: [usize; 9] = [6, 3, 0, 7, 4, 1, 8, 5, 2];

/// A way to turn the boards, and the table that then applies.
#[derive(Clone, Copy)]
struct Turn {
    sources: [usize; 9],
    table: usize,
}

/// The turn for each place of the goal's blank.
static TURNS: [Turn; 9] = {
    let mut sources = [0, 1, 2, 3, 4, 5, 6, 7, 8];
    let mut turns = [Turn { sources, table: 0 }; 9];
    let mut step = 0;
    while step < 4 * GOAL_BLANKS.len() {
        let table = step / 4;
        turns[sources[GOAL_BLANKS[table]]] = Turn { sources, table };
        let mut cell = 0;
        while cell < 9 {
            sources[cell] = QUARTER_TURN[sources[cell]];
            cell += 1;
        }
        step += 1;
    }
    turns
};

impl Turn {
    fn for_goal(goal: &Tiles) -> &'static Turn {
        &TURNS[(0..9).map(|cell| cell * usize::from(goal[cell] == BLANK)).sum::<usize>()]
    }

    /// The turned board's tiles in reading order, and its blank's cell.
    #[inline(always)]
    fn read(&self, board: &Tiles) -> ([u8; 8], usize) {
        let (mut tiles, mut blank) = (0, 0);
        for (cell, &source) in self.sources.iter().enumerate().rev() {
            let tile = board[source];
            tiles = tiles << (8 * u32::from(tile != BLANK)) | u64::from(tile);
            blank += cell * usize::from(tile == BLANK);
        }
        (u64::to_le_bytes(tiles), blank)
    }

    fn entries(&self) -> &'static [u8] {
        &TABLES[self.table * BOARDS..][..BOARDS]
    }

    /// The move of the board itself, for each of [`Move::ALL`] on the turned one.
    fn moves(&self) -> [Move; 4] {
        const TOWARDS: [Move; 4] = [Move::Up, Move::Left, Move::Right, Move::Down];
        [1, 7, 3, 5].map(|beside_centre| TOWARDS[self.sources[beside_centre] / 2])
    }
}

/// A start and its goal, turned to fit a table.
pub(crate) struct Turned {
    turn: &'static Turn,
    /// A bit for each home that each tile may take.
    homes: [u8; 8],
    blank: usize,
    goal_blank: usize,
}

impl Turned {
    #[inline]
    fn new(start: &Tiles, goal: &Tiles) -> Self {
        let turn = Turn::for_goal(goal);
        let ((tiles, blank), (goal_tiles, goal_blank)) = (turn.read(start), turn.read(goal));
        let mut homes_by_label = [0u8; 256];
        for (home, &tile) in goal_tiles.iter().enumerate() {
            homes_by_label[usize::from(tile)] |= 1 << home;
        }
        Turned { turn, homes: tiles.map(|tile| homes_by_label[usize::from(tile)]), blank, goal_blank }
    }

    /// `task`, if the tables serve it.
    #[inline]
    pub fn of(task: &Task, metric: Metric) -> Option<Self> {
        let shape = task.shape.as_rectangle()?;
        let tiles = |kinds: &[Tile]| Some(kinds.first_chunk()?.map(|kind| kind as u8));
        let is_served = (shape.width(), shape.height(), metric) == (3, 3, Metric::SingleTile)
            && !task.goal.contains(&ANY);
        if is_served { Some(Turned::new(&tiles(&task.start)?, &tiles(&task.goal)?)) } else { None }
    }

    /// Each tile's home, if no two share one and each has one: only then do the lowest bits fill a byte.
    #[inline]
    fn order(&self) -> Option<[u8; 8]> {
        let is_plain = self.homes.iter().fold(0, |all, &set| all | set & set.wrapping_neg()) == u8::MAX;
        is_plain.then(|| self.homes.map(|set| set.trailing_zeros() as u8))
    }

    /// The fewest moves, if there is a solution.
    #[inline]
    pub fn distance(&self) -> Option<u8> {
        let (entries, &Turned { homes, blank, goal_blank, .. }) = (self.turn.entries(), self);
        if let Some(order) = self.order() {
            return index(&order, blank).map(|at| Entry::from(entries[at]).distance);
        }
        let sharers = |set: u8| homes.iter().filter(|&&other| other == set).count();
        if homes.iter().any(|&set| sharers(set) != set.count_ones() as usize) {
            return None;
        }
        let mut twins = Twins { entries, homes, blank, goal_blank, order: [0; 8], best: u8::MAX };
        twins.assign(0, 0, 0);
        Some(twins.best)
    }

    /// A shortest solution, if there is one and the tiles all differ.
    pub fn solution(&self) -> Option<Vec<Move>> {
        descend(self.turn.entries(), self.order()?, self.blank, self.turn.moves())
    }
}

/// The fewest moves between two boards that have one blank each. Tiles may repeat, or differ.
#[inline]
#[cfg(feature = "text")]
pub fn distance(start: &Tiles, goal: &Tiles) -> Option<u8> {
    Turned::new(start, goal).distance()
}

/// The search for the best way to give equal tiles a home each. Half of the ways are solvable.
struct Twins {
    entries: &'static [u8],
    homes: [u8; 8],
    blank: usize,
    goal_blank: usize,
    order: [u8; 8],
    best: u8,
}

impl Twins {
    /// Tries every home not yet `taken` for `tile`; those before it need at least `bound` moves.
    fn assign(&mut self, tile: usize, taken: u8, bound: u8) {
        if bound >= self.best {
            return;
        }
        if tile == 8 {
            let distance = index(&self.order, self.blank).map(|at| Entry::from(self.entries[at]).distance);
            self.best = self.best.min(distance.unwrap_or(u8::MAX));
            return;
        }
        let from = tile + usize::from(tile >= self.blank);
        // Homes near the tile come first, which soon gives a low `best` to prune with.
        let mut free = (self.homes[tile] & !taken).rotate_right(tile as u32);
        while free != 0 {
            let home = (tile + free.trailing_zeros() as usize) % 8;
            free &= free - 1;
            let to = home + usize::from(home >= self.goal_blank);
            let steps = (from / 3).abs_diff(to / 3) + (from % 3).abs_diff(to % 3);
            self.order[tile] = home as u8;
            self.assign(tile + 1, taken | 1 << home, bound + steps as u8);
        }
    }
}

/// The boards that are the most moves from `goal`, whose tiles all differ.
#[cfg(feature = "text")]
pub fn farthest(goal: &Tiles) -> Vec<Tiles> {
    let turn = Turn::for_goal(goal);
    let (goal_tiles, _) = turn.read(goal);
    let distances = || turn.entries().iter().map(|&byte| Entry::from(byte).distance);
    let greatest = distances().max();
    let deepest = distances().enumerate().filter(|&(_, distance)| Some(distance) == greatest);
    let board_at = |(at, _)| {
        let mut cells = order_at(at).map(|home| goal_tiles[usize::from(home)]).to_vec();
        cells.insert(at / ORDERS, BLANK);
        let mut board = *goal;
        turn.sources.iter().zip(cells).for_each(|(&source, tile)| board[source] = tile);
        board
    };
    deepest.map(board_at).collect()
}

/// The order of tiles that [`index`] puts `at` this place.
#[cfg(feature = "text")]
fn order_at(at: usize) -> [u8; 8] {
    let (mut rest, mut rank, mut block) = (Vec::from_iter(0..8), at % ORDERS * 2, 2 * ORDERS);
    let mut order = [0; 8].map(|_| {
        block /= rest.len();
        let digit = rank / block;
        rank %= block;
        rest.remove(digit)
    });
    if index(&order, 0).is_none() {
        order.swap(6, 7);
    }
    order
}
