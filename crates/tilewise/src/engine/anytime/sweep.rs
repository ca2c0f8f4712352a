//! Sweeps a band of outer lines from end to end, on a board whose tiles are all near home.
//!
//! The beam looks some dozens of moves ahead, in a zone round the *head*, the first column that is not done. Most of
//! those moves are made, and the zone moves on. If the head stalls, the moves since it came there are taken back and
//! a wider beam tries again; after that a search mends it that has nothing else to do.
//!
//! Among walls the band takes in the cells below it that it would leave in a dead end.

use super::beam_search::{End, beam_search, look_ahead, nodes_a_width};
use super::frame::Frame;
use super::pace::Pace;
use super::parent_links::{Link, moves_of};
use super::pockets::Pockets;
use super::point::{Area, Point};
use super::remainder::Remainder;
use super::rover::Rover;
use super::staircase::Staircase;
use crate::eval::network::UNIT;
use crate::model::{Metric, Move, Run, Shape};
use crate::search::Budget;

/// The lines of a usual band.
const LINES: i16 = 4;
/// The lines that are left, either way, to a search of the whole.
const LINES_LEFT: i16 = 10;
/// Among walls sweeps stall often, so a search of the whole does better up to so many cells.
const CELLS_LEFT_AMONG_WALLS: usize = 600;
/// The searches in a row that may leave the head no better.
const PATIENCE: u32 = 2;

/// Solves and closes a band, or at least a line. Says whether the board had one to spare.
pub(super) fn sweep_a_band(rest: &mut Remainder, budget: Budget<'_>, pace: &Pace) -> bool {
    let size = rest.task.size();
    if size.is_line() || rest.task.shape.as_rectangle().is_none() && size.cells() <= CELLS_LEFT_AMONG_WALLS {
        return false;
    }
    let (whole, blank) = (Area::whole(size), Point::of(rest.task.blank(), size));
    let last = rest.task.blank_home().map_or(whole.max, |home| Point::of(home, size));
    let band = |side: Move| {
        let frame = Frame::new(whole, side, blank);
        let most = (frame.view.max.y + 1 - LINES_LEFT).min(frame.seen(last).y - 2);
        // The bands of a side are about alike.
        (most > 0).then(|| (frame, most / ((most + LINES / 2) / LINES).max(1)))
    };
    let cost = |(frame, _): &(Frame, i16)| (frame.origin.distance(blank) / 16, frame.view.max.x);
    let Some((frame, lines)) = Move::ALL.into_iter().filter_map(band).min_by_key(cost) else { return false };
    let shape = &rest.task.shape;
    let pockets = shape.as_rectangle().is_none().then(|| Pockets::new(shape, frame, lines));
    let mut sweep = Sweep { rover: Rover::new(&rest.task, rest.metric), frame, lines, pockets, budget };
    sweep.run(pace);
    rest.play(&moves_of(&sweep.rover.links));
    if !(1..=lines).rev().any(|lines| rest.keep_only(whole.without(frame.moves[0], lines)))
        && !budget.is_spent()
    {
        rest.solve_a_line();
    }
    true
}

/// The band is the top so many `lines` of the frame's view. All points here are in that view.
struct Sweep<'a> {
    rover: Rover,
    frame: Frame,
    lines: i16,
    pockets: Option<Pockets>,
    budget: Budget<'a>,
}

/// How a search is kept to the head.
struct Focus {
    /// The columns before the head, and after it, that must be right.
    behind: i16,
    ahead: i16,
    /// The further columns and lines that the blank may enter.
    margin: i16,
    /// What a step of a tile of the head costs beyond the usual, and the reward for a cell of the staircase.
    urgency: i32,
    reward: i32,
}

impl Sweep<'_> {
    /// Puts the band right, unless it gets stuck.
    fn run(&mut self, pace: &Pace) {
        let layout = &self.rover.layout;
        let (metric, cells, distance) =
            (layout.metric, layout.size.cells(), self.rover.position.distance(layout));
        let (depths, reward) =
            if metric == Metric::SingleTile { ([64, 8], UNIT * 4 / 5) } else { ([32, 4], UNIT * 2 / 5) };
        // The head and the moves made, at the beginning of each search.
        let mut stages: Vec<(i16, usize)> = Vec::new();
        let (mut best, mut fruitless, mut stalls, mut stuck) = ((-1, 0), 0, 0, 0);
        while let Some(progress @ (head, _)) = self.progress().filter(|_| !self.budget.is_spent()) {
            fruitless = if progress > best { 0 } else { fruitless + 1 };
            (best, stalls) = (best.max(progress), if head > stuck { 0 } else { stalls });
            let left = cells - (head * self.lines) as usize;
            let nodes = nodes_a_width(metric, left, distance * left as u64 / cells as u64);
            let width = (pace.nodes_left(self.budget) / nodes).clamp(4, 1 << 22) as usize;
            if fruitless < PATIENCE {
                stages.push((head, self.rover.links.len()));
                let urgency = UNIT * (1 + 2 * stalls.min(1)) * 3 / 20;
                self.focus(head, Focus { behind: 2, ahead: 4, margin: 3, urgency, reward });
                let Rover { layout, position, .. } = &self.rover;
                self.rover.play(&look_ahead(layout, position, width << stalls.min(1), depths, self.budget));
                continue;
            }
            (stalls, stuck, fruitless) = (stalls + 1, best.0.max(stuck), 0);
            if stalls == 1 && !stages.is_empty() {
                // The fault was made before the head came to it.
                let earlier = stages.iter().rposition(|&(first, _)| first < head).unwrap_or(0);
                self.rover.rewind(stages[earlier].1);
                stages.truncate(earlier);
                best = (-1, 0);
            } else if self.mend(head, stuck.min(head + 3), width) {
                stages.clear();
            } else {
                return;
            }
        }
    }

    /// The head, and its tiles' distance from home, negated. `None` once the band is done.
    fn progress(&self) -> Option<(i16, i32)> {
        let homes = |x: i16| self.wanted(self.columns(x, x)).map(|point| self.frame.real(point));
        let head = (0..=self.frame.view.max.x).find(|&x| !homes(x).all(|home| self.rover.is_done(home)))?;
        Some((
            head,
            -homes(head).filter_map(|home| Some(self.rover.place_of(home)?.distance(home))).sum::<i32>(),
        ))
    }

    fn columns(&self, first: i16, last: i16) -> Area {
        Area::spanning(Point::new(first.max(0), 0), self.frame.view.nearest(Point::new(last, self.lines - 1)))
    }

    /// The cells of `columns`, and those of the pockets below them.
    fn wanted(&self, columns: Area) -> impl Iterator<Item = Point> {
        let below = self.pockets.iter().flat_map(|pockets| &pockets.cells);
        columns
            .points()
            .chain(below.copied().filter(move |point| (columns.min.x..=columns.max.x).contains(&point.x)))
    }

    /// Puts right the columns from the `head` to the `last`, and says whether it did.
    fn mend(&mut self, head: i16, last: i16, width: usize) -> bool {
        let (urgency, reward) = (UNIT * 3 / 2, UNIT * 3 / 2);
        self.focus(last, Focus { behind: last - head + 1, ahead: 0, margin: 2, urgency, reward });
        // Walking into the zone may have done it.
        if self.rover.position.summary(&self.rover.layout).wrong == 0 {
            return self.progress().is_none_or(|(next, _)| next > head);
        }
        let search = |width| {
            let (links, end) =
                beam_search(&self.rover.layout, &self.rover.position, width, self.budget.share(0.2));
            (end != End::Short).then_some(links)
        };
        let Some(links) = [width.clamp(24, 256), 512, 4096].into_iter().find_map(search) else {
            return false;
        };
        self.rover.play(&links);
        self.progress().is_none_or(|(next, _)| next > head)
    }

    fn focus(&mut self, head: i16, focus: Focus) {
        // Walls leave less room to move in.
        let more = i16::from(self.pockets.is_some());
        let (frame, wanted) = (self.frame, self.columns(head - focus.behind - more, head + focus.ahead));
        for point in self.rover.layout.zone().points() {
            let spot = self.rover.layout.spot_mut(point);
            (spot.urgency, spot.is_wanted) = (0, false);
        }
        let beyond = |point: Point, margin| frame.view.nearest(point.plus(Point::new(margin, margin)));
        let mut zone = wanted.including(beyond(wanted.max, focus.margin + more));
        for point in Vec::from_iter(self.wanted(wanted)) {
            zone = zone.including(beyond(point, 2 * more));
            let (home, nearness) = (frame.real(point), focus.ahead + 1 - (point.x - head).max(0));
            let spot = self.rover.layout.spot_mut(home);
            (spot.urgency, spot.is_wanted) = (focus.urgency as i16 * nearness / (focus.ahead + 1), true);
            if let Some(place) = (point.x <= head + 1).then(|| self.rover.place_of(home)).flatten() {
                zone = zone.including(frame.seen(place)).including(beyond(frame.seen(place), 1));
            }
        }
        self.walk_into(zone.including(beyond(zone.max, 2)));
        let (zone, layout) = (zone.including(frame.seen(self.rover.blank())), &mut self.rover.layout);
        // The network finishes first what is furthest from the blank's home.
        let anchor = frame.real(Point::new(head + 12, self.lines + 8));
        layout.confine(Area::spanning(frame.real(zone.min), frame.real(zone.max)), anchor);
        let end = if focus.ahead == 0 { wanted.max } else { Point::new(zone.max.x, wanted.max.y) };
        layout.staircase =
            Staircase::new(frame.real(wanted.min), frame.real(end), focus.reward, |point| layout.cell(point));
    }

    /// Takes the blank into `area`, by way of the lines below the band.
    fn walk_into(&mut self, area: Area) {
        if let Some(pockets) = &self.pockets {
            let links =
                pockets.way_into(area, self.rover.blank()).map(|step| Link::new(0, Run { step, count: 1 }));
            return self.rover.play(&Vec::from_iter(links));
        }
        let mut blank = self.frame.seen(self.rover.blank());
        while !area.contains(blank) {
            let step = match blank {
                Point { y, .. } if y < self.lines => Move::Down,
                Point { y, .. } if y > area.max.y => Move::Up,
                Point { x, .. } if x < area.min.x => Move::Right,
                _ => Move::Left,
            };
            self.rover.play(&[Link::new(0, Run { step: self.frame.moves[step as usize], count: 1 })]);
            blank = blank.step(step);
        }
    }
}
