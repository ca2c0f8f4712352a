//! Carries one tile at a time, with the blank going round it.

use super::frame::Frame;
use super::grid::Grid;
use super::point::{Area, Point};
use crate::model::{Axis, Metric, Move};

/// All points here are in the view of the `frame`.
pub(super) struct Carrier<'a> {
    pub grid: &'a mut Grid,
    metric: Metric,
    pub frame: Frame,
    pub blank: Point,
    /// How many cells of the top row the blank must keep out of, from the left.
    pub placed: i16,
    /// A further such cell.
    pub parked: Option<Point>,
}

impl<'a> Carrier<'a> {
    /// Within the open area, with `side` at the top.
    pub fn new(grid: &'a mut Grid, side: Move, metric: Metric) -> Self {
        let frame = Frame::new(grid.open, side, grid.blank);
        Carrier { blank: frame.seen(grid.blank), grid, metric, frame, placed: 0, parked: None }
    }

    /// Where the tile with this `home` is.
    pub fn tile(&self, home: Point) -> Point {
        self.frame.seen(self.grid.place_of(self.frame.real(home)))
    }

    #[inline(always)]
    pub fn slide(&mut self, step: Move) {
        self.grid.slide(self.frame.moves[step as usize]);
        self.blank = self.blank.step(step);
    }

    /// Takes the tile with this `home` into `target`.
    pub fn bring(&mut self, home: Point, target: Area) {
        let mut tile = self.tile(home);
        loop {
            let end = target.nearest(tile);
            let Some(heading) = self.heading(tile, end) else { return };
            if !self.go_round(tile, heading) {
                self.walk(tile.step(heading), tile);
            }
            self.slide(heading.opposite());
            tile = tile.step(heading);
        }
    }

    /// Takes the blank from beside or behind `tile` to the cell ahead of it, if nothing is in the way. This is
    /// what `walk` would do, in most of its calls.
    #[inline]
    fn go_round(&mut self, tile: Point, heading: Move) -> bool {
        if tile.y < 2 {
            return false;
        }
        let sides =
            if heading.axis() == Axis::Vertical { [Move::Left, Move::Right] } else { [Move::Up, Move::Down] };
        if let Some(side) = sides.into_iter().find(|&side| tile.step(side) == self.blank) {
            self.slide(heading);
            self.slide(side.opposite());
        } else if self.blank.step(heading) == tile {
            let side = sides[usize::from(!self.frame.view.contains(tile.step(sides[0])))];
            [side, heading, heading, side.opposite()].into_iter().for_each(|step| self.slide(step));
        } else {
            return false;
        }
        true
    }

    /// The tile's next step. A zigzag takes three moves a step and a straight line five, so it turns
    /// whenever it can.
    fn heading(&self, tile: Point, end: Point) -> Option<Move> {
        let [across, down] = legs(tile, end);
        let is_open = |(step, count): (Move, i16)| count > 0 && self.is_free(tile.step(step));
        let cost = |(step, count): (Move, i16)| {
            let ahead = tile.step(step);
            let is_behind = self.blank.step(step) == tile;
            (self.blank.distance(ahead) + 2 * i32::from(is_behind), -count)
        };
        match (is_open(across), is_open(down)) {
            (true, true) => Some(if cost(across) <= cost(down) { across.0 } else { down.0 }),
            (true, false) => Some(across.0),
            (false, true) => Some(down.0),
            (false, false) => None,
        }
    }

    pub fn is_free(&self, point: Point) -> bool {
        self.frame.view.contains(point)
            && (point.y > 0 || point.x >= self.placed)
            && Some(point) != self.parked
    }

    /// Takes the blank to `end` without moving `tile`: by two straight legs, after the fewest sidesteps.
    pub fn walk(&mut self, end: Point, tile: Point) {
        while !self.try_walk(end, tile, 0) {
            // Sidesteps only get round what is near.
            let is_open = |&(step, count): &(Move, i16)| count > 0 && self.is_free(self.blank.step(step));
            let is_far = self.blank.distance(end).min(self.blank.distance(tile)) > 2;
            match legs(self.blank, end).into_iter().find(is_open).filter(|_| is_far) {
                Some((step, _)) => self.slide(step),
                None => {
                    let has_arrived = (1..8).any(|sidesteps| self.try_walk(end, tile, sidesteps));
                    return assert!(has_arrived, "the blank is never walled in");
                }
            }
        }
    }

    fn try_walk(&mut self, end: Point, tile: Point, sidesteps: u32) -> bool {
        let Some((step, rest)) = self.route(self.blank, end, tile, sidesteps) else { return false };
        if let Some(step) = step {
            self.slide(step);
            return self.try_walk(end, tile, sidesteps - 1);
        }
        for (step, count) in rest {
            (0..count).for_each(|_| self.slide(step));
        }
        true
    }

    /// The first sidestep, if any, and the two last legs of a way from `from` to `end`.
    fn route(&self, from: Point, end: Point, tile: Point, sidesteps: u32) -> Option<(Option<Move>, Legs)> {
        if sidesteps > 0 {
            return Move::ALL.into_iter().find_map(|step| {
                let next = Some(from.step(step)).filter(|&next| next != tile && self.is_free(next))?;
                Some((Some(step), self.route(next, end, tile, sidesteps - 1)?.1))
            });
        }
        let is_clear = |corner: Point| {
            let touches = |point| {
                Area::spanning(from, corner).contains(point) || Area::spanning(corner, end).contains(point)
            };
            self.is_free(corner) && !touches(tile) && !self.parked.is_some_and(touches)
        };
        let [across, down] = legs(from, end);
        let mut ways =
            [(Point::new(from.x, end.y), [down, across]), (Point::new(end.x, from.y), [across, down])];
        if self.metric == Metric::MultiTile
            && self.grid.moves.last() == Some(&self.frame.moves[across.0 as usize])
        {
            ways.reverse();
        }
        ways.into_iter().find(|&(corner, _)| is_clear(corner)).map(|(_, legs)| (None, legs))
    }
}

type Legs = [(Move, i16); 2];

/// The horizontal and the vertical part of the way between two cells.
pub(super) fn legs(from: Point, to: Point) -> Legs {
    [
        (if to.x < from.x { Move::Left } else { Move::Right }, (to.x - from.x).abs()),
        (if to.y < from.y { Move::Up } else { Move::Down }, (to.y - from.y).abs()),
    ]
}
