//! Path refinement: shortens a solution by searching again between boards along it.

use std::ops::Range;
use std::sync::Mutex;

use super::beam_search::{self, End};
use super::grid::{push_move, undoing};
use super::point::Point;
use super::remainder::{cropped, replay};
use crate::model::{ANY, BLANK, Metric, Move, Task, Tile, sorted};
use crate::search::{Budget, lock, pool};

/// One pass over a solution. Lengths are in the metric.
#[derive(Clone, Copy)]
pub(super) struct Pass {
    /// The length of the segment at the solution's end, and of each before it.
    pub last: usize,
    pub span: usize,
    pub width: usize,
    /// Whether to search from each segment's end to its beginning.
    pub backwards: bool,
}

/// The solution with every segment replaced for which a shorter one is found, if there is any.
pub(super) fn refine(
    task: &Task,
    metric: Metric,
    moves: &[Move],
    pass: Pass,
    budget: Budget<'_>,
) -> Option<Vec<Move>> {
    let found = Mutex::new(Vec::new());
    let mut each = budget;
    let threads = budget.threads.min(metric.length(moves).div_ceil(pass.span) / 2).max(1);
    (each.threads, each.memory) = (budget.threads / threads, budget.memory / threads as u64);
    let segments = Segments::new(task, metric, moves, pass).take_while(|_| !budget.is_spent());
    pool::for_each(threads, segments, |(range, segment)| {
        let shorter = search(&segment, metric, pass, each);
        if let Some(new) = shorter.filter(|new| metric.length(new) < metric.length(&moves[range.clone()])) {
            lock(&found).push((range.start, range.end, new));
        }
    });
    let found = sorted(found.into_inner().expect("no thread panics while adding"));
    let (mut spliced, mut done) = (moves[..found.first()?.0].to_vec(), found[0].0);
    for (start, end, new) in &found {
        moves[done..*start].iter().chain(new).for_each(|&step| push_move(&mut spliced, step));
        done = *end;
    }
    moves[done..].iter().for_each(|&step| push_move(&mut spliced, step));
    Some(spliced)
}

fn search(segment: &Task, metric: Metric, pass: Pass, budget: Budget<'_>) -> Option<Vec<Move>> {
    if segment.is_goal(&segment.start) {
        return Some(Vec::new());
    }
    let (moves, end) = beam_search::solve(segment, metric, pass.width, budget);
    (end != End::Short).then(|| if pass.backwards { undoing(&moves).collect() } else { moves })
}

/// A solution's segments as tasks of their own, from the last to the first: the later moves, which put
/// the tiles exactly in place, have more to spare.
struct Segments<'a> {
    task: &'a Task,
    metric: Metric,
    pass: Pass,
    /// The moves before the segments given so far, and the board that they lead to, twice.
    moves: &'a [Move],
    boards: [Vec<Tile>; 2],
    blank: Point,
    /// The kind of the tiles that the goal does not name, if there are any.
    unnamed: Option<Tile>,
    is_last: bool,
}

impl<'a> Segments<'a> {
    fn new(task: &'a Task, metric: Metric, moves: &'a [Move], pass: Pass) -> Self {
        let end = if task.goal.contains(&ANY) {
            task.after(moves).expect("a solution is legal")
        } else {
            task.goal.clone()
        };
        let blank =
            Point::of(end.iter().position(|&tile| tile == BLANK).expect("a board has a blank"), task.size());
        let unnamed =
            task.start.iter().copied().max().filter(|&kind| kind != BLANK && !task.goal.contains(&kind));
        Segments { task, metric, pass, moves, boards: [end.clone(), end], blank, unnamed, is_last: true }
    }
}

impl Iterator for Segments<'_> {
    type Item = (Range<usize>, Task);

    fn next(&mut self) -> Option<Self::Item> {
        let (size, is_last) = (self.task.size(), std::mem::take(&mut self.is_last));
        let runs = self.moves.chunk_by(|first, second| self.metric == Metric::MultiTile && first == second);
        let count: usize =
            runs.rev().take(if is_last { self.pass.last } else { self.pass.span }).map(<[Move]>::len).sum();
        let range = Some(self.moves.len() - count..self.moves.len()).filter(|range| !range.is_empty())?;
        let back: Vec<Move> = undoing(&self.moves[range.clone()]).collect();
        let [start, end] = &mut self.boards;
        let area = replay(size, start, self.blank.index(size), &back).widened(1, size);
        let mut segment = match self.pass.backwards {
            true => cropped(&self.task.shape, end, start, area),
            false => cropped(&self.task.shape, start, if is_last { &self.task.goal } else { end }, area),
        };
        segment.goal.iter_mut().filter(|tile| Some(**tile) == self.unnamed).for_each(|tile| *tile = ANY);
        replay(size, end, self.blank.index(size), &back);
        self.blank = back.iter().fold(self.blank, |blank, &step| blank.step(step));
        self.moves = &self.moves[..range.start];
        Some((range, segment))
    }
}
