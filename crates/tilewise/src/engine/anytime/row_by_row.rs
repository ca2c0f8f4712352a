//! Row-by-row construction, the sure way to the goal: put an outer line in place tile by tile, and go on with the rest.

use std::collections::VecDeque;

use super::carrier::Carrier;
use super::grid::Grid;
use super::matching;
use super::point::{Area, Point};
use crate::model::{Metric, Move, sort_cells};

/// Solves and closes outer lines of the open area, until it has at most `cells`. The last square is solved whole.
pub(super) fn shrink_to(grid: &mut Grid, metric: Metric, cells: usize) {
    let mut twins = last_twins(grid);
    while grid.open.size().cells() > cells {
        let Some(side) = next_side(grid) else { return turn_last_square(grid) };
        let rest = grid.open.without(side, 1);
        if twins.is_some_and(|twins| !twins.iter().all(|&home| rest.contains(home))) {
            twins = None;
        }
        Line { carrier: Carrier::new(grid, side, metric), twins }.place();
        grid.open = rest;
    }
}

/// Two homes for one kind, as near as can be to that of the blank, and so among the last to be closed.
fn last_twins(grid: &Grid) -> Option<[Point; 2]> {
    if grid.equals == 0 && grid.named() + 2 >= grid.goal.len() {
        return None;
    }
    let centre = grid.home_of(grid.blank).index(grid.size);
    let mut homes =
        matching::by_kind(&grid.goal, (0..grid.goal.len()).filter(|&home| home != centre).collect());
    let distance = |home: usize| grid.size.distance(home, centre);
    let nearest_two = |homes: &mut [usize]| {
        sort_cells(homes, &distance);
        homes.first_chunk::<2>().copied()
    };
    let pairs =
        homes.chunk_by_mut(|&first, &second| grid.goal[first] == grid.goal[second]).filter_map(nearest_two);
    Some(pairs.min_by_key(|pair| distance(pair[1]))?.map(|home| Point::of(home, grid.size)))
}

/// A shortest side of the open area, as far as can be from the blank's home, which must stay open.
fn next_side(grid: &Grid) -> Option<Move> {
    let (Area { min, max }, home) = (grid.open, grid.home_of(grid.blank));
    let (across, down) = (max.x - min.x, max.y - min.y);
    let sides = [
        (down, home.y - min.y, Move::Up),
        (down, max.y - home.y, Move::Down),
        (across, home.x - min.x, Move::Left),
        (across, max.x - home.x, Move::Right),
    ];
    sides.into_iter().max().filter(|&(depth, ..)| depth > 1).map(|(.., side)| side)
}

/// The twelve positions of a 2x2 square form a ring: goes round it the shorter way.
fn turn_last_square(grid: &mut Grid) {
    let turn = |grid: &mut Grid, vertical: bool| {
        let corner = grid.open.min;
        let step = if vertical { Move::Up } else { Move::Left };
        let at_edge = if vertical { grid.blank.y == corner.y } else { grid.blank.x == corner.x };
        grid.slide(if at_edge { step.opposite() } else { step });
    };
    // Six moves one way, then back through the start and six the other way.
    for count in (0..6).chain(1..13) {
        if grid.open.points().all(|point| grid.home_of(point) == point) {
            return;
        }
        turn(grid, count % 2 == 0);
    }
}

/// The top row of a carrier's view, to be filled from the left.
struct Line<'a> {
    carrier: Carrier<'a>,
    /// Two homes beyond the line whose tiles are equal. While there are such, any tiles may trade their homes.
    twins: Option<[Point; 2]>,
}

impl Line<'_> {
    fn place(&mut self) {
        while self.carrier.placed < self.carrier.frame.view.max.x - 1 {
            let home = Point::new(self.carrier.placed, 0);
            self.choose_tile(home, None);
            self.carrier.bring(home, Area::spanning(home, home));
            self.carrier.placed += 1;
        }
        self.place_last_two();
    }

    /// Gives `home` to the nearest tile of its kind, other than the one on `except`.
    fn choose_tile(&mut self, home: Point, except: Option<Point>) {
        /// Beyond this, the look costs more than the way.
        const FURTHEST: i32 = 12;
        let (Some(twins), carrier) = (self.twins, &mut self.carrier) else { return };
        let (frame, tile) = (carrier.frame, carrier.tile(home));
        let kind = carrier.grid.kind_on(frame.real(tile));
        for steps in 0..tile.distance(home).min(FURTHEST) as i16 {
            for place in
                (0..=steps).flat_map(|aside| [aside, -aside].map(|x| Point::new(home.x + x, steps - aside)))
            {
                if carrier.is_free(place)
                    && Some(place) != except
                    && carrier.grid.kind_on(frame.real(place)) == kind
                {
                    carrier.grid.trade(frame.real(tile), frame.real(place));
                    // The second trade restores the parity.
                    return carrier
                        .grid
                        .trade(carrier.grid.place_of(twins[0]), carrier.grid.place_of(twins[1]));
                }
            }
        }
    }

    /// The last two tiles go in together, from within the six cells at the end of the line.
    fn place_last_two(&mut self) {
        let (first, last) = (self.carrier.placed, self.carrier.placed + 1);
        let ends = [Point::new(first, 0), Point::new(last, 0)];
        self.choose_tile(ends[0], None);
        self.choose_tile(ends[1], Some(self.carrier.tile(ends[0])));
        let (window, carrier) = (Area::spanning(ends[0], Point::new(last, 2)), &mut self.carrier);
        let pieces = |carrier: &Carrier<'_>| [carrier.blank, carrier.tile(ends[0]), carrier.tile(ends[1])];
        if pieces(carrier)[1..] == ends {
            return;
        }
        if !pieces(carrier).iter().all(|&point| window.contains(point)) {
            carrier.bring(ends[0], Area::spanning(ends[1], ends[1]));
            carrier.parked = Some(ends[1]);
            carrier.bring(ends[1], window);
        }
        if !window.contains(carrier.blank) {
            let tile = carrier.tile(ends[1]);
            carrier.walk(Point::new(if tile == Point::new(first, 2) { last } else { first }, 2), tile);
        }
        shortest_in_window(window, pieces(carrier), ends).into_iter().for_each(|step| carrier.slide(step));
    }
}

/// The fewest moves within a 2x3 `window` that take two tiles to `ends`; `pieces` is the blank and the two.
fn shortest_in_window(window: Area, pieces: [Point; 3], ends: [Point; 2]) -> Vec<Move> {
    let key = |pieces: [Point; 3]| {
        pieces.iter().fold(0, |key, point| key * 6 + (2 * point.y + point.x - window.min.x) as usize)
    };
    let mut came_from = [None; 6 * 6 * 6];
    let mut queue = VecDeque::from([pieces]);
    let mut at = loop {
        let now = queue.pop_front().expect("two of five tiles can be put anywhere");
        if now[1..] == ends {
            break key(now);
        }
        for step in Move::ALL {
            let blank = now[0].step(step);
            let moved = |tile| if tile == blank { now[0] } else { tile };
            let next = [blank, moved(now[1]), moved(now[2])];
            if window.contains(blank) && came_from[key(next)].is_none() {
                came_from[key(next)] = Some((key(now) as u8, step));
                queue.push_back(next);
            }
        }
    };
    let mut moves = Vec::new();
    while let Some((before, step)) = came_from[at].filter(|_| at != key(pieces)) {
        moves.push(step);
        at = before.into();
    }
    moves.reverse();
    moves
}
