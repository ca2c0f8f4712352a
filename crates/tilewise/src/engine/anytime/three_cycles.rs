//! Sorts the tiles of a cycle that is longer than a square, with the help of an ear that is solved and stays so.
//!
//! The blank's rounds of two cycles that share a path, each made and then undone, disturb at most four tiles. Two
//! such sequences that have one cell in common, made and undone likewise, exchange exactly three. Any three tiles
//! can be brought there, exchanged, and taken back.

use super::grid::{push_move, undoing};
use super::porter::Porter;
use crate::model::Move;

/// Puts `tiles` on the cells of `cycle` after the first, which has the blank and begins the `ear`.
pub(super) fn sort(porter: &mut Porter<'_>, cycle: &[usize], ear: &[usize], tiles: &[usize]) -> Option<()> {
    let cells = [&cycle[1..], &ear[1..ear.len() - 1]].concat();
    let arc = cycle.iter().take_while(|&&cell| cell != ear[ear.len() - 1]);
    let paths =
        [Vec::from_iter(cycle.iter().chain(&cycle[..1])), Vec::from_iter(arc.chain(ear.iter().rev()))];
    let [first, second] = paths.map(|path| {
        rehearse(porter, |porter| {
            porter.follow(path);
            Some(())
        })
    });
    let rounds = [first?, second?];
    let four = commutator(&rounds[0], &rounds[1]);
    let disturbed = changes(porter, &cells, &four);
    let mut shifts = (0..cells.len()).flat_map(|second| (0..cycle.len()).map(move |first| [first, second]));
    let shifted = shifts.find_map(|[first, second]| {
        let shifted = conjugate(&[rounds[0].repeat(first), rounds[1].repeat(second)].concat(), &four);
        let is_shared = |(cell, _): &(usize, usize)| disturbed.iter().any(|(other, _)| other == cell);
        (changes(porter, &cells, &shifted).into_iter().filter(is_shared).count() == 1).then_some(shifted)
    });
    let three = commutator(&four, &shifted.expect("some turn leaves one cell in common"));
    let [(first, second), one, other] = changes(porter, &cells, &three)[..] else {
        unreachable!("three change")
    };
    let order =
        [first, second, if one.0 == second { other.0 } else { one.0 }].map(|cell| porter.tile_on(cell));
    let out_of_ear = Vec::from_iter(undoing(&rehearse(porter, |porter| porter.line_up(ear, &order))?));
    let in_ear = conjugate(&out_of_ear, &three);

    let is_wrong = |porter: &Porter<'_>, index: usize| porter.tile_on(cycle[1 + index]) != tiles[index];
    while let Some(index) = (0..tiles.len()).find(|&index| is_wrong(porter, index)) {
        let (tile, stranger) = (tiles[index], porter.tile_on(cycle[1 + index]));
        let mut wrong = (0..tiles.len()).filter(|&index| is_wrong(porter, index)).map(|index| tiles[index]);
        let third = wrong.rfind(|other| ![tile, stranger].contains(other)).expect("the parity is right");
        let into_ear = rehearse(porter, |porter| porter.line_up(ear, &[tile, stranger, third]))?;
        play(porter, &conjugate(&into_ear, &in_ear));
        porter.check_room()?;
    }
    Some(())
}

fn play(porter: &mut Porter<'_>, moves: &[Move]) {
    moves.iter().for_each(|&step| porter.grid.slide(step));
}

/// The moves that `work` makes, which are taken back.
fn rehearse(porter: &mut Porter<'_>, work: impl FnOnce(&mut Porter<'_>) -> Option<()>) -> Option<Vec<Move>> {
    let earlier = std::mem::take(&mut porter.grid.moves);
    let moves = work(porter).map(|()| porter.grid.moves.clone())?;
    play(porter, &Vec::from_iter(undoing(&moves)));
    porter.grid.moves = earlier;
    Some(moves)
}

/// Each of the `cells` whose tile `moves` would take elsewhere, and where to.
fn changes(porter: &mut Porter<'_>, cells: &[usize], moves: &[Move]) -> Vec<(usize, usize)> {
    let tiles = Vec::from_iter(cells.iter().map(|&cell| porter.tile_on(cell)));
    play(porter, moves);
    let places = cells.iter().zip(tiles).map(|(&cell, tile)| (cell, porter.place_of(tile)));
    let changes = places.filter(|(from, to)| from != to).collect();
    play(porter, &Vec::from_iter(undoing(moves)));
    changes
}

fn conjugate(setup: &[Move], moves: &[Move]) -> Vec<Move> {
    let mut all = setup.to_vec();
    moves.iter().copied().chain(undoing(setup)).for_each(|step| push_move(&mut all, step));
    all
}

fn commutator(first: &[Move], second: &[Move]) -> Vec<Move> {
    conjugate(first, second).into_iter().chain(undoing(second)).collect()
}
