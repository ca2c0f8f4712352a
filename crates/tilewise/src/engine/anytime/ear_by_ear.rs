//! Ear-by-ear construction, the sure way to the goal among walls: each component in turn, from the furthest to that of
//! the blank's home, and each of those from its outermost ear to its cycle.

use rustc_hash::{FxHashMap, FxHashSet};

use super::ears::Ears;
use super::grid::Grid;
use super::point::{Area, Point};
use super::porter::Porter;
use super::three_cycles;
use crate::model::{Component, Geometry, Shape, Tile, components};

/// So many cells round a home are looked at for a nearer tile of its kind.
const CELLS_TO_LOOK_AT: usize = 150;

/// Solves and closes cells until at most so many are open. `None` if that takes more than `most_moves`.
pub(super) fn shrink_to(grid: &mut Grid, cells: usize, most_moves: usize) -> Option<()> {
    let porter = Porter::new(grid, most_moves);
    let components = components(&porter.shape, porter.tile_on(porter.blank()));
    let mut site = Site { excess: porter.shape.open_cells().saturating_sub(cells), porter };
    for component in &components {
        if site.excess > 0 {
            site.solve(component)?;
        }
    }
    let Porter { grid, is_open, .. } = site.porter;
    grid.shape = Geometry::of_open(grid.size, &|cell| is_open[cell]);
    let open = grid.open.points().filter(|point| is_open[point.index(grid.size)]);
    grid.open = open.fold(Area::spanning(grid.blank, grid.blank), Area::including);
    Some(())
}

struct Site<'a> {
    porter: Porter<'a>,
    /// How many cells are still to be closed.
    excess: usize,
}

impl Site<'_> {
    fn solve(&mut self, component: &Component) -> Option<()> {
        let (entry, inner) = (component.cells[0], &component.cells[1..]);
        let is_solved = |porter: &Porter<'_>| inner.iter().all(|&cell| porter.tile_on(cell) == cell);
        if !is_solved(&self.porter) {
            if !inner.contains(&self.porter.blank()) || inner.len() == 1 {
                self.porter.walk(entry, None);
            }
            if inner.len() > 1 {
                let Porter { shape, is_open, .. } = &mut self.porter;
                let beside = shape.neighbours(entry).map(|(_, cell)| cell);
                let exits = Vec::from_iter(beside.filter(|cell| !inner.contains(cell) && is_open[*cell]));
                exits.iter().for_each(|&exit| is_open[exit] = false);
                let mut ears = Ears::new(shape, component);
                self.solve_outer_ears(&mut ears, entry)?;
                if self.excess > 0 {
                    self.solve_core(&ears, entry)?;
                }
                exits.iter().for_each(|&exit| self.porter.is_open[exit] = true);
            }
        }
        if is_solved(&self.porter) {
            self.close(inner);
        }
        Some(())
    }

    fn close(&mut self, cells: &[usize]) {
        let closed = cells.iter().filter(|&&cell| std::mem::take(&mut self.porter.is_open[cell])).count();
        self.excess = self.excess.saturating_sub(closed);
    }

    /// Leaves the *core*: the cycle, with the ears that it cannot be solved without or that lead to the `entry`.
    fn solve_outer_ears(&mut self, ears: &mut Ears, entry: usize) -> Option<()> {
        let inner = |ear: &[usize]| ear[1..ear.len() - 1].to_vec();
        let to_entry =
            ears.paths.iter().position(|ear| inner(ear).contains(&entry)).map_or(0, |last| last + 1);
        let core = to_entry.max(usize::from(ears.cycle.len() > 4));
        let mut first_of_kind: FxHashMap<Tile, usize> = FxHashMap::default();
        let mut homes = ears.cycle.iter().copied().chain(ears.paths.iter().flat_map(|ear| inner(ear)));
        let twins = homes.find_map(|home| {
            let kind = Some(self.porter.grid.goal[home]).filter(|_| home != entry)?;
            Some([first_of_kind.insert(kind, home)?, home])
        });
        while ears.paths.len() > core
            && self.excess > 0
            && let Some(ear) = ears.paths.pop()
        {
            let homes = inner(&ear);
            let is_spared = |home: &usize| self.porter.is_open[*home] && !homes.contains(home);
            if let Some(twins) = twins.filter(|twins| twins.iter().all(is_spared)) {
                (0..homes.len())
                    .for_each(|index| self.choose_tile(homes[index], &homes[..index], entry, twins));
            }
            self.fill(ear, homes)?;
        }
        Some(())
    }

    /// Gives `home` to the nearest tile of its kind in this component, other than those `taken`. The tiles with the
    /// homes of the `twins` then trade them too, which restores the parity.
    fn choose_tile(&mut self, home: usize, taken: &[usize], entry: usize, twins: [usize; 2]) {
        let porter = &mut self.porter;
        let (mut queue, mut seen, size) = (vec![home], FxHashSet::default(), porter.grid.size);
        for index in 0..CELLS_TO_LOOK_AT {
            let Some(&cell) = queue.get(index).filter(|&&cell| porter.tile_on(cell) != home) else { return };
            let tile = porter.tile_on(cell);
            if porter.grid.goal[tile] == porter.grid.goal[home]
                && cell != porter.blank()
                && !taken.contains(&tile)
            {
                for pair in [[tile, home], twins] {
                    let [first, second] = pair.map(|tile| Point::of(porter.place_of(tile), size));
                    porter.grid.trade(first, second);
                }
                return;
            }
            let beside = porter.shape.neighbours(cell).map(|(_, next)| next);
            queue.extend(beside.filter(|&next| porter.is_open[next] && next != entry && seen.insert(next)));
        }
    }

    /// Puts `tiles` on the inner cells of `ear`, and closes those.
    fn fill(&mut self, mut ear: Vec<usize>, mut tiles: Vec<usize>) -> Option<()> {
        let (porter, last) = (&mut self.porter, ear.len() - 1);
        let is_right = ear[1..].iter().zip(&tiles).all(|(&cell, &tile)| porter.tile_on(cell) == tile);
        if let ([tile], false) = (&tiles[..], is_right) {
            porter.carry(*tile, ear[1])?;
        }
        self.close(&ear[1..last]);
        let porter = &mut self.porter;
        if is_right || tiles.len() == 1 {
            return Some(());
        }
        // The first tile to be pushed in goes furthest.
        let way = |tile: usize, end: usize| porter.shape.distance(porter.place_of(tile), end);
        if way(tiles[0], ear[last]) < way(tiles[last - 2], ear[0]) {
            ear.reverse();
        } else {
            tiles.reverse();
        }
        if let Some(inside) = ear[1..last].iter().position(|&cell| cell == porter.blank()) {
            porter.follow(&ear[1 + inside..]);
        }
        porter.line_up(&ear, &tiles)
    }

    /// Solves the core as it would be if the blank then went from its `entry` to the cycle, and takes the blank back.
    fn solve_core(&mut self, Ears { cycle, paths }: &Ears, entry: usize) -> Option<()> {
        let way = self.porter.route(entry, cycle[0]);
        let shifted: FxHashMap<usize, usize> = way.windows(2).map(|pair| (pair[0], pair[1])).collect();
        let tiles_for =
            |cells: &[usize]| Vec::from_iter(cells.iter().map(|cell| *shifted.get(cell).unwrap_or(cell)));
        for ear in paths.iter().rev() {
            self.fill(ear.clone(), tiles_for(&ear[1..ear.len() - 1]))?;
        }
        let (porter, tiles) = (&mut self.porter, tiles_for(&cycle[1..]));
        porter.walk(cycle[0], None);
        match paths.first().filter(|_| cycle.len() > 4) {
            Some(ear) => three_cycles::sort(porter, cycle, ear, &tiles)?,
            None => turn(porter, cycle, tiles[0])?,
        }
        porter.follow(way.iter().rev());
        self.excess += usize::from(!std::mem::replace(&mut porter.is_open[entry], true));
        Some(())
    }
}

/// Turns a `ring`, whose first cell has the blank, the shorter way until the second has `tile`.
fn turn(porter: &mut Porter<'_>, ring: &[usize], tile: usize) -> Option<()> {
    let (place, mut round) = (porter.place_of(tile), [ring, &ring[..1]].concat());
    if 2 * ring[1..].iter().take_while(|&&cell| cell != place).count() >= ring.len() {
        round.reverse();
    }
    while porter.tile_on(ring[1]) != tile {
        porter.follow(&round);
        porter.check_room()?;
    }
    Some(())
}
