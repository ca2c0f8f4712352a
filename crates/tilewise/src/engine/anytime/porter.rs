//! Moves the blank and single tiles round walls.

use rustc_hash::FxHashMap;

use super::grid::Grid;
use super::point::Point;
use crate::model::{Geometry, Move, Shape};

/// A bypass is kept for so many moves made, so that all take about the room that the solution's copy will.
const MOVES_A_BYPASS: usize = 64;

/// A tile is named by its home.
pub(super) struct Porter<'a> {
    pub grid: &'a mut Grid,
    pub shape: Geometry,
    /// Where routes may lead. While a tile is carried, that is biconnected.
    pub is_open: Vec<bool>,
    /// More moves than this have no room in memory.
    most_moves: usize,
    points: Vec<Point>,
    /// For each cell: the last search that met it, and its next move on the route.
    marks: Vec<(u32, Move)>,
    search: u32,
    /// The cells to try with no more detours than so far, and with one more.
    pending: [Vec<(usize, Move)>; 2],
    /// The blank's ways round a tile, by its first cell, the tile's and its last: two bits a move, under a leading 1.
    bypasses: FxHashMap<[u16; 3], u128>,
}

impl<'a> Porter<'a> {
    pub fn new(grid: &'a mut Grid, most_moves: usize) -> Self {
        let (size, shape) = (grid.size, grid.shape.clone());
        Porter {
            is_open: (0..size.cells()).map(|cell| shape.is_open(cell)).collect(),
            points: (0..size.cells()).map(|cell| Point::of(cell, size)).collect(),
            marks: vec![(0, Move::Up); size.cells()],
            search: 0,
            pending: Default::default(),
            bypasses: FxHashMap::default(),
            most_moves,
            shape,
            grid,
        }
    }

    pub fn blank(&self) -> usize {
        self.grid.blank.index(self.grid.size)
    }

    pub fn place_of(&self, tile: usize) -> usize {
        self.grid.place_of(self.points[tile]).index(self.grid.size)
    }

    pub fn tile_on(&self, cell: usize) -> usize {
        self.grid.home_of(self.points[cell]).index(self.grid.size)
    }

    /// `None` once the moves have outgrown the memory.
    pub fn check_room(&self) -> Option<()> {
        (self.grid.moves.len() <= self.most_moves).then_some(())
    }

    /// Marks a shortest route that keeps off `obstacle`, by Hadlock's search for the fewest detours.
    fn mark_route(&mut self, from: usize, to: usize, obstacle: Option<usize>) {
        self.search += 1;
        obstacle.into_iter().for_each(|cell| self.marks[cell].0 = self.search);
        let ([now, later], start) = (&mut self.pending, self.points[from]);
        now.clear();
        later.clear();
        now.push((to, Move::Up));
        loop {
            if now.is_empty() {
                std::mem::swap(now, later);
            }
            let (cell, onwards) = now.pop().expect("no single cell cuts the way");
            if self.marks[cell].0 == self.search {
                continue;
            }
            self.marks[cell] = (self.search, onwards);
            if cell == from {
                return;
            }
            // The longer way comes first, which makes a zigzag: a tile takes that in fewer moves than a line.
            let way = self.points[cell].to(start);
            for step in (0..4).map(|step| Move::ALL[step ^ (2 * usize::from(way.y.abs() > way.x.abs()))]) {
                if let Some(next) = self.shape.neighbour(cell, step).filter(|&next| self.is_open[next]) {
                    let is_nearer = self.points[next].distance(start) < way.length();
                    if is_nearer { &mut *now } else { &mut *later }.push((next, step.opposite()));
                }
            }
        }
    }

    /// The cells of the route that was marked last, both ends included.
    fn marked(&self, from: usize, to: usize) -> impl Iterator<Item = usize> {
        let next = move |&cell: &usize| self.shape.neighbour(cell, self.marks[cell].1).filter(|_| cell != to);
        std::iter::successors(Some(from), next)
    }

    /// The cells of a shortest route, both ends included.
    pub fn route(&mut self, from: usize, to: usize) -> Vec<usize> {
        self.mark_route(from, to, None);
        self.marked(from, to).collect()
    }

    /// Takes the blank to `end`, keeping off `obstacle`.
    pub fn walk(&mut self, end: usize, obstacle: Option<usize>) {
        self.mark_route(self.blank(), end, obstacle);
        while self.blank() != end {
            self.grid.slide(self.marks[self.blank()].1);
        }
    }

    /// A [`walk`](Self::walk) round a tile that is carried. Among many walls, most tiles pass the same few places.
    fn bypass(&mut self, end: usize, tile: usize) {
        let (first, key) = (self.blank(), [self.blank(), tile, end].map(|cell| cell as u16));
        let moves =
            |way: u128| (0..way.ilog2() / 2).rev().map(move |at| Move::ALL[(way >> (2 * at)) as usize % 4]);
        let next =
            |cell: usize, step: Move| self.shape.neighbour(cell, step).filter(|&next| self.is_open[next]);
        if let Some(&way) = self.bypasses.get(&key).filter(|&&way| moves(way).try_fold(first, next).is_some())
        {
            return moves(way).for_each(|step| self.grid.slide(step));
        }
        self.walk(end, Some(tile));
        if self.shape.distance(first, tile) == 1
            && self.bypasses.len() < self.grid.moves.len() / MOVES_A_BYPASS
        {
            let way = self
                .marked(first, end)
                .take_while(|&cell| cell != end)
                .try_fold(1u128, |way, cell| Some(way.checked_mul(4)? | self.marks[cell].1 as u128));
            self.bypasses.extend(way.map(|way| (key, way)));
        }
    }

    /// Takes the blank through `cells`, each of which is where it is or beside that.
    pub fn follow<'b>(&mut self, cells: impl IntoIterator<Item = &'b usize>) {
        for &cell in cells {
            let step = self.shape.neighbours(self.blank()).find(|&(_, next)| next == cell);
            step.into_iter().for_each(|(step, _)| self.grid.slide(step));
        }
    }

    pub fn carry(&mut self, tile: usize, end: usize) -> Option<()> {
        for pair in self.route(self.place_of(tile), end).windows(2) {
            self.bypass(pair[1], pair[0]);
            self.follow(&pair[..1]);
            self.check_room()?;
        }
        Some(())
    }

    /// Pushes `tiles` one after another into the closed inner cells of `ear`, from its first end. The blank, which
    /// must not be among those, ends there.
    pub fn line_up(&mut self, ear: &[usize], tiles: &[usize]) -> Option<()> {
        let (first, last) = (ear[0], ear[ear.len() - 1]);
        for (inside, &tile) in tiles.iter().enumerate() {
            let place = self.place_of(tile);
            if !self.is_open[place] {
                // It leaves at the far end, and those that were behind it come back.
                let pushes = ear.iter().rev().take_while(|&&cell| cell != place).count();
                for _ in 0..pushes {
                    self.walk(last, None);
                    self.follow(ear.iter().rev());
                    self.check_room()?;
                }
                if inside > 0 {
                    let aside =
                        self.shape.neighbours(last).find(|&(_, next)| next != first && self.is_open[next]);
                    self.carry(tile, aside.expect("an open cell has two neighbours").1)?;
                    for _ in 0..pushes {
                        self.walk(first, Some(self.place_of(tile)));
                        self.follow(ear);
                    }
                }
            }
            self.carry(tile, first)?;
            self.walk(last, Some(first));
            self.follow(ear.iter().rev());
        }
        self.check_room()
    }
}
