//! The searches that the network learns from.

use std::sync::atomic::AtomicU64;

use super::gradient::Gradient;
use crate::engine::anytime::beam::Beam;
use crate::engine::anytime::beam_search::lay_out;
use crate::engine::anytime::parent_links::Cursor;
use crate::eval::network::Network;
use crate::model::{ANY, BLANK, Geometry, Metric, Size, Task, Tile, components};
use crate::search::{Budget, Generator, SystemClock};

/// The widths of the boards. Training begins with the first few, and takes in the others as it goes.
const SIDES: [usize; 20] = [4, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 7, 7, 7, 7, 8, 8, 9, 10, 11];
/// A search is given up after this many layers without progress, and as many before those teach nothing.
const PATIENCE: usize = 25;

/// Searches for the goal, and compares each board on the way with random `rivals` from its layer. Returns how many
/// layers it took.
pub(super) fn play(
    task: &Task,
    metric: Metric,
    network: &Network,
    [width, rivals]: [usize; 2],
    gradient: &mut Gradient,
    random: &mut Generator,
) -> usize {
    let ((layout, start), nodes) = (lay_out(task, metric, network), AtomicU64::new(0));
    let mut beam = Beam::new(&layout, &start, 1);
    let (mut estimates, mut batches): (Vec<Vec<i32>>, _) = (Vec::new(), 1);
    let (mut best, mut depth, mut winner, mut useful) = (i32::MAX, 0, 0, 0);
    while estimates.len() < depth + PATIENCE {
        (0..batches).for_each(|batch| beam.expand(0, batch, Budget::new(&SystemClock, None, &nodes)));
        let litter = beam.gather();
        if let Some(goal) = litter.goal {
            (depth, winner, useful) = (estimates.len(), goal.link.parent, estimates.len());
            break;
        }
        let Some(leader) = litter.leader else { break };
        if leader.summary.estimate < best {
            (best, depth, winner) = (leader.summary.estimate, estimates.len(), leader.link.parent);
            useful = depth.saturating_sub(PATIENCE);
        }
        batches = beam.advance(leader, width);
        estimates.push(beam.selection.kept.iter().map(|node| node.summary.estimate).collect());
    }
    let mut cursors = [start.clone(), start.clone()].map(Cursor::new);
    for (layer, estimates) in estimates[..depth].iter().enumerate().rev() {
        for _ in 0..rivals {
            let pair = [winner, random.below(estimates.len()) as u32];
            let lead = estimates[pair[1] as usize] - estimates[pair[0] as usize];
            if let Some(pull) =
                (layer < useful && pair[0] != pair[1]).then(|| gradient.pull(lead, random)).flatten()
            {
                cursors
                    .iter_mut()
                    .zip(pair)
                    .for_each(|(cursor, index)| cursor.go_to(&layout, &beam.links, layer + 1, index));
                gradient.add_pair(&layout, [&cursors[0].position, &cursors[1].position], pull);
            }
        }
        winner = beam.links.layers[layer][winner as usize].parent;
    }
    estimates.len()
}

/// Mostly a square with the blank's home in a corner, but also other shapes, homes, and wildcards.
pub(super) fn random_task(random: &mut Generator, step: u32, has_walls: bool) -> Task {
    let width = random.pick(&SIDES[..SIDES.len().min(7 + step as usize / 25)]);
    let height = if random.below(5) == 0 { 2 + random.below(7) } else { width };
    let size = Size::new(width, height).expect("the sides are small");
    let shape = if has_walls { random_shape(random, size) } else { Geometry::new(size) };
    let open = Vec::from_iter((0..size.cells()).filter(|&cell| shape.is_open(cell)));
    let cells = open.len();
    let mut goal: Vec<Tile> = (0..cells as Tile).collect();
    if random.below(3) == 0 {
        goal.swap(0, random.below(cells));
    }
    if random.below(10) == 0 {
        let (is_block, share) = (random.below(2) == 0, random.below(cells));
        for (cell, tile) in goal.iter_mut().enumerate() {
            if *tile != BLANK && (if is_block { cell } else { random.below(cells) }) < share {
                *tile = ANY;
            }
        }
    }
    let mut start = Vec::from_iter(goal.iter().map(|&tile| tile.min(cells as Tile)));
    let framed = |tiles: &[Tile]| {
        let mut framed = Vec::from_iter((1..=size.cells()).map(|wall| (cells + wall) as Tile));
        open.iter().zip(tiles).for_each(|(&cell, &tile)| framed[cell] = tile);
        framed
    };
    loop {
        random.shuffle(&mut start);
        let task = Task { shape: shape.clone(), start: framed(&start), goal: framed(&goal) };
        if task.is_solvable() && !task.is_goal(&task.start) {
            return task;
        }
    }
}

/// One component that is no ring, so that half of all shuffles can be solved.
fn random_shape(random: &mut Generator, size: Size) -> Geometry {
    loop {
        let percent = 4 + random.below(16);
        let is_open = Vec::from_iter((0..size.cells()).map(|_| random.below(100) >= percent));
        let parts = components(&Geometry::of_open(size, &|cell| is_open[cell]), random.below(size.cells()));
        if let Some(part) = parts.iter().find(|part| !part.is_ring && 2 * part.cells.len() > size.cells()) {
            return Geometry::of_open(size, &|cell| part.cells.contains(&cell));
        }
    }
}
