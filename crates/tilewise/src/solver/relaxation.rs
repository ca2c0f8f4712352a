//! On a roomy tray most pieces are never in the way, and only multiply the positions.
//!
//! Without them the puzzle is easier, so its length is a bound. If its solution also works among all the pieces, it
//! is the shortest; else the pieces that it runs into are put back, and it is solved again.

use crate::engine::layered::{self, Aim, Halt};
use crate::model::{Game, Slide, Tray};
use crate::search::{Budget, Incumbent};

pub(super) fn search(incumbent: &Incumbent<'_, Tray>, budget: Budget<'_>) -> Result<(), Halt> {
    let (tray, count) = (incumbent.task, incumbent.task.pieces.len());
    let is_wanted = |piece| {
        !tray.kind(piece).spots.is_empty() || !tray.is_aside(&tray.kind(piece).form, tray.start[piece])
    };
    let mut is_kept = Vec::from_iter((0..count).map(is_wanted));
    while is_kept.contains(&false) {
        let kept =
            (0..count).filter(|&piece| is_kept[piece]).map(|piece| tray.shown(piece, tray.start[piece]));
        let easier =
            Tray::of(&Vec::from_iter(kept), &tray.goal, tray.rules).expect("the goal's pieces are kept");
        let part = Incumbent::new(&easier, incumbent.metric, &|_| {});
        let searched = layered::search(&part, Aim::Proof, budget);
        incumbent.raise(part.lower_bound(), budget.nodes());
        let Some(slides) = part.best().take() else { return searched };
        let in_the_way = in_the_way(tray, &slides, &is_kept);
        if in_the_way.is_empty() {
            incumbent.offer(slides);
            return searched;
        }
        searched?;
        in_the_way.into_iter().for_each(|piece| is_kept[piece] = true);
    }
    Ok(())
}

/// The pieces that the first impossible step runs into.
fn in_the_way(tray: &Tray, slides: &[Slide], is_kept: &[bool]) -> Vec<usize> {
    let mut game = Game::new(tray, &tray.start);
    for slide in slides {
        let piece = game.piece_at(slide.cell).expect("the moves before it were made");
        let (made, end) = game.try_path(piece, &slide.path);
        if let Some((_, blocked)) = slide.steps(tray.size).nth(made) {
            let cells = tray.kind(piece).form.cells(blocked as u16);
            return cells.filter_map(|cell| game.piece_over(cell)).filter(|&other| !is_kept[other]).collect();
        }
        game.put(piece, end);
    }
    Vec::new()
}
