//! Chooses a home for every tile, where equal tiles and wildcards leave a choice.

use super::point::Point;
use crate::model::{ANY, Component, Shape, Size, Task, Tile, components, is_even, sort_cells};

/// How many tiles on either side of one, in an order that keeps neighbours close, are weighed against it.
const REACH: usize = 16;

/// For each cell of a solvable task's start, a home for its content: near by, and possible to reach.
pub(super) fn homes(task: &Task) -> Vec<Point> {
    let (size, blank) = (task.size(), task.blank());
    let mut homes = Vec::from_iter(0..size.cells());
    let components = match task.shape.as_broad_rectangle() {
        Some(_) => vec![Component { cells: [&homes[blank..], &homes[..blank]].concat(), is_ring: false }],
        None => components(&task.shape, blank),
    };
    let nearest = || task.blank_ends(&components).into_iter().min_by_key(|&cell| size.distance(blank, cell));
    let mut end = task.blank_home().or_else(nearest).expect("the task is solvable");
    homes[blank] = end;
    let mut indexes = vec![0; size.cells()];
    for component @ Component { cells, is_ring } in &components {
        let hole = component.hole_towards(&mut end);
        let places = [&cells[..hole], &cells[hole + 1..]].concat();
        if *is_ring {
            let turns = task.turns(component).filter(|(_, holes)| holes.contains(&hole));
            let turn = turns.map(|(turn, _)| turn).min_by_key(|&turn| turn.min(places.len() - turn));
            let tiles = cells[1..].iter().cycle().skip(turn.expect("the task is solvable"));
            places.iter().zip(tiles).for_each(|(&place, &tile)| homes[tile] = place);
            continue;
        }
        let tiles = by_kind(&task.start, cells[1..].to_vec());
        assign(task, tiles.clone(), by_kind(&task.goal, places), &mut homes);
        cells.iter().enumerate().for_each(|(index, &cell)| indexes[cell] = index);
        let ways =
            Vec::from_iter([hole].into_iter().chain(cells[1..].iter().map(|&cell| indexes[homes[cell]])));
        if !is_even(size, &ways, 0, |index| cells[index]) {
            make_even(task, &tiles, &mut homes);
        }
    }
    homes.into_iter().map(|home| Point::of(home, size)).collect()
}

/// The `cells`, sorted by what they hold.
pub(super) fn by_kind(tiles: &[Tile], mut cells: Vec<usize>) -> Vec<usize> {
    sort_cells(&mut cells, &|cell| tiles[cell] as usize);
    cells
}

/// Both the `sources` and the `targets` are sorted by kind.
fn assign(task: &Task, mut sources: Vec<usize>, mut targets: Vec<usize>, homes: &mut [usize]) {
    let mut targets = &mut targets[..];
    let mut spare = Vec::new();
    for tiles in sources.chunk_by_mut(|&first, &second| task.start[first] == task.start[second]) {
        let wanted = targets.iter().take_while(|&&cell| task.goal[cell] == task.start[tiles[0]]).count();
        let places;
        (places, targets) = targets.split_at_mut(wanted);
        if wanted < tiles.len() {
            put_nearest_first(task.size(), tiles, places);
            spare.extend_from_slice(&tiles[wanted..]);
        }
        pair_up(task.size(), &mut tiles[..wanted], places, homes);
    }
    pair_up(task.size(), &mut spare, targets, homes);
}

/// Reorders `tiles` so that they begin with one near each of `places`.
fn put_nearest_first(size: Size, tiles: &mut [usize], places: &mut [usize]) {
    let spread = |value: usize| (0..8).map(|bit| (value >> bit & 1) << (2 * bit)).sum::<usize>();
    let z_order = |cell: usize| spread(size.row(cell)) << 1 | spread(size.column(cell));
    sort_cells(tiles, &z_order);
    sort_cells(places, &z_order);
    // The tiles not yet chosen, up to a little beyond the place, and then the others.
    let (mut met, mut ahead) = (Vec::new(), Vec::from(&*tiles).into_iter());
    for (chosen, &place) in tiles.iter_mut().zip(&*places) {
        while met.len().checked_sub(REACH).is_none_or(|index| z_order(met[index]) < z_order(place))
            && let Some(cell) = ahead.next()
        {
            met.push(cell);
        }
        let near = met.len().saturating_sub(2 * REACH)..met.len();
        let nearest = near.min_by_key(|&index| size.distance(met[index], place));
        *chosen = met.remove(nearest.expect("tiles are left over"));
    }
    tiles[places.len()..].iter_mut().zip(met.into_iter().chain(ahead)).for_each(|(slot, cell)| *slot = cell);
}

/// Gives each of `tiles` one of `places`, keeping the sum of squared distances low.
fn pair_up(size: Size, tiles: &mut [usize], places: &mut [usize], homes: &mut [usize]) {
    halve_alike(size, tiles, places, size.width() > size.height());
    let cost = |tile, place| Point::of(tile, size).squared_distance(Point::of(place, size));
    let passes = if tiles.len() > 1000 { 0 } else { 3 };
    for first in (0..passes).flat_map(|_| 0..tiles.len()) {
        for second in first + 1..tiles.len().min(first + 2 * REACH) {
            let kept = cost(tiles[first], places[first]) + cost(tiles[second], places[second]);
            if cost(tiles[first], places[second]) + cost(tiles[second], places[first]) < kept {
                places.swap(first, second);
            }
        }
    }
    tiles.iter().zip(places).for_each(|(&tile, place)| homes[tile] = *place);
}

/// Sorts both lists by cutting them at their medians, across and down in turn.
fn halve_alike(size: Size, tiles: &mut [usize], places: &mut [usize], by_column: bool) {
    let middle = tiles.len() / 2;
    if middle == 0 {
        return;
    }
    let key = |&cell: &usize| (if by_column { size.column(cell) } else { 0 }, cell);
    tiles.select_nth_unstable_by_key(middle, key);
    places.select_nth_unstable_by_key(middle, key);
    halve_alike(size, &mut tiles[..middle], &mut places[..middle], !by_column);
    halve_alike(size, &mut tiles[middle..], &mut places[middle..], !by_column);
}

/// Mends the parity by the cheapest exchange of homes that the goal cannot see, among tiles that are `sorted` by kind.
fn make_even(task: &Task, sorted: &[usize], homes: &mut [usize]) {
    let size = task.size();
    let spare: Vec<usize> = sorted.iter().copied().filter(|&cell| task.goal[homes[cell]] == ANY).collect();
    let twins = sorted.windows(2).filter(|pair| task.start[pair[0]] == task.start[pair[1]]);
    let cost = |cell, home| if task.goal[home] == ANY { 0 } else { size.distance(cell, home) as isize };
    let pair = spare.windows(2).chain(twins).min_by_key(|pair| {
        let (first, second) = (pair[0], pair[1]);
        cost(first, homes[second]) + cost(second, homes[first])
            - cost(first, homes[first])
            - cost(second, homes[second])
    });
    let pair = pair.expect("the task is solvable");
    homes.swap(pair[0], pair[1]);
}
