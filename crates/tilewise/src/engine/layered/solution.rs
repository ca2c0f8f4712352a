//! Keys as the slides between them.

use super::space::Space;
use crate::model::{Anchor, Game, PieceMetric, Slide, Tray};

/// The moves along `path`, whose first key is the start's.
pub(super) fn slides_along<'k, K: 'k>(
    path: impl Iterator<Item = &'k K>,
    space: &dyn Space<K>,
    tray: &Tray,
    metric: PieceMetric,
) -> Vec<Slide> {
    let (mut game, mut here, mut there) = (Game::new(tray, &tray.start), tray.start.clone(), Vec::new());
    tray.normalize(&mut here);
    let mut go_to = |key: &K| {
        space.decode(key, &mut there);
        let (from, to) = only_change(tray, &here, &there)?;
        let slide = game.shift(from, to, metric)?;
        std::mem::swap(&mut here, &mut there);
        Some(slide)
    };
    let slide = |key| go_to(key).or_else(|| go_to(&space.mirrored(key)?));
    path.skip(1).map(slide).collect::<Option<_>>().expect("each key, or its image, is a move from the last")
}

/// Where a piece is before and after, if the two positions differ in just one.
fn only_change(tray: &Tray, before: &[Anchor], after: &[Anchor]) -> Option<(Anchor, Anchor)> {
    let differs = |&piece: &usize| before[piece] != after[piece];
    let (first, last) = ((0..before.len()).find(differs)?, (0..before.len()).rfind(differs)?);
    // Equal pieces are in order, so those that it has passed have moved up or down by one.
    match (&before[first..=last], &after[first..=last]) {
        _ if tray.pieces[first].kind != tray.pieces[last].kind => None,
        ([from, passed @ ..], [same @ .., to]) if passed == same => Some((*from, *to)),
        ([passed @ .., from], [to, same @ ..]) if passed == same => Some((*from, *to)),
        _ => None,
    }
}
