//! Boards whose tiles are cut from a known picture.

mod fit;
mod outline;
mod sums;

use self::fit::{Fit, Looks, distance};
use self::sums::{Area, Sums, difference};
use crate::assignment::Assignment;
use crate::raster::Pyramid;
use crate::sight::{Error, MAX_SIDE, Sight};

/// Above the first mismatch every cell is doubtful, and above the second there is no board.
const MISMATCH: [f32; 2] = [0.4, 0.55];
/// A grid of another size must cost so much more.
const LEAST_LEAD: f32 = 0.04;
/// Pieces look alike if no part of them differs by more.
const ALIKE: f32 = 5.0;

pub fn read(shot: &Pyramid, whole: &Pyramid, size: Option<(usize, usize)>) -> Result<Sight, Error> {
    let areas = outline::likely_areas(&Sums::new(shot, 400.0), &Sums::new(whole, 160.0));
    let scale = |[left, top, right, bottom]: Area, by: f32| [left, top, right, bottom].map(|at| at * by);
    let longer = shot.size()[0].max(shot.size()[1]);
    let (shot, whole, by) =
        (&Sums::new(shot, 800.0), &Sums::new(whole, 320.0), longer.min(800.0) / longer.min(400.0));
    let mut fits =
        Vec::from_iter(areas.into_iter().flat_map(|area| first_fits(scale(area, by), whole, size)));
    // Ever fewer get an ever closer look. A fine grid matches sooner than the true one, so it has a handicap,
    // and no size may take all the places.
    let mut scored = Vec::new();
    let rounds = [
        (30, 5, 0.13, 12, &[][..]),
        (7, 2, 0.07, 16, &[0.1, 0.05]),
        (2, 1, 0.035, 24, &[0.05, 0.025, 0.012]),
    ];
    for (kept, of_a_size, handicap, detail, steps) in rounds {
        scored.clear();
        for fit in fits.drain(..).map(|fit| fit.refined(shot, whole, detail, steps)) {
            let looks = fit.looks(shot, whole, detail);
            scored.push((cost(&fit, &looks, whole) + handicap * (looks.count as f32).ln(), fit));
        }
        scored.sort_by(|one, other| one.0.total_cmp(&other.0));
        let mut places = [[0; MAX_SIDE + 1]; MAX_SIDE + 1];
        scored.retain(|(_, fit)| {
            places[fit.columns][fit.rows] += 1;
            places[fit.columns][fit.rows] <= of_a_size
        });
        fits.extend(scored.iter().take(kept).map(|(_, fit)| fit));
    }
    let has_rival = scored.get(1).is_some_and(|(rival, _)| rival - scored[0].0 < LEAST_LEAD);
    let fit = fits.first().ok_or(Error::NoPieces)?.refined(shot, whole, 32, &[0.012, 0.006]);
    let looks = fit.looks(shot, whole, 8 * fit.columns.max(fit.rows));
    match looks.mismatch().0 {
        mismatch if mismatch > MISMATCH[1] => Err(Error::NoPieces),
        mismatch => Ok(sight(&fit, &looks, has_rival || mismatch > MISMATCH[0])),
    }
}

/// The mismatch, and more for what makes a match cheap: a picture that is cropped, or a busy cell left
/// out as the blank.
fn cost(fit: &Fit, looks: &Looks, whole: &Sums) -> f32 {
    let (area, (mismatch, blank)) =
        (|[left, top, right, bottom]: Area| (right - left) * (bottom - top), looks.mismatch());
    let blank = looks.of(&looks.cells, blank);
    let grain = distance(blank, &vec![blank[blank.len() / 2]; blank.len()]);
    mismatch + 0.25 * (1.0 - area(fit.crop) / area(whole.all())) + 0.01 * grain.min(8.0)
}

/// The grids that `board` may have, on the whole picture as it is or cropped to the board's shape.
fn first_fits(board: Area, whole: &Sums, size: Option<(usize, usize)>) -> Vec<Fit> {
    let ([.., width, height], shape) = (whole.all(), (board[2] - board[0]) / (board[3] - board[1]));
    let (kept, mut crops) = ([width.min(height * shape), height.min(width / shape)], vec![whole.all()]);
    let spare = [width - kept[0], height - kept[1]];
    if spare[0] / width + spare[1] / height > 0.08 {
        crops.extend([0.5, 0.0].map(|share| {
            [share * spare[0], share * spare[1], kept[0] + share * spare[0], kept[1] + share * spare[1]]
        }));
    }
    let sizes = (2..=MAX_SIDE).flat_map(|columns| (2..=MAX_SIDE).map(move |rows| (columns, rows)));
    let is_usual = |&(columns, rows): &(usize, usize)| {
        let has_squares = (0.88..1.14).contains(&(shape * rows as f32 / columns as f32));
        size.map_or(columns == rows || has_squares || columns.abs_diff(rows) == 1 && columns < 6, |size| {
            size == (columns, rows)
        })
    };
    sizes
        .filter(is_usual)
        .flat_map(|(columns, rows)| crops.iter().map(move |&crop| Fit::new(columns, rows, board, crop)))
        .collect()
}

fn sight(fit: &Fit, looks: &Looks, is_poor: bool) -> Sight {
    let (count, mut costs) = (looks.count, looks.costs());
    let piece = |index: usize| looks.of(&looks.pieces, index);
    let is_like = |one: usize, other: usize| {
        piece(one).iter().zip(piece(other)).all(|(one, other)| difference(one, other) < ALIKE)
    };
    let mut labels = Vec::from_iter(0..=count);
    for index in 0..count {
        labels[index] =
            (0..index).find(|&first| labels[first] == first && is_like(first, index)).unwrap_or(index);
    }
    // The missing piece is nearly always the last.
    costs[count * (count + 1)..][..count - 1].fill(1.0);
    let assignment = Assignment::new(count + 1, &costs);
    let (margins, tiles) =
        (assignment.margins(&costs, |one, other| labels[one] == labels[other]), assignment.tiles);
    let own = |cell: usize| costs[cell * (count + 1) + tiles[cell]];
    let mut matched = Vec::from_iter((0..count).filter(|&cell| tiles[cell] < count).map(own));
    matched.sort_by(f32::total_cmp);
    let usual = matched[matched.len() / 2];
    let is_doubtful = |&cell: &usize| {
        // A blank that shows its piece is no sure blank.
        let shows_piece = tiles[cell] == count
            && distance(looks.of(&looks.cells, cell), piece(tiles[count])) < 1.5 * usual + 2.0;
        is_poor || shows_piece || margins[cell] < 0.3 + 0.25 * usual || own(cell) > 3.0 * usual + 10.0
    };
    // Of pieces that look alike, the last is the missing one.
    let missing = (0..count).rfind(|&piece| labels[piece] == labels[tiles[count]]);
    let number = |piece: usize| if piece == count { 0 } else { labels[piece] + 1 };
    Sight {
        width: fit.columns,
        numbers: tiles[..count].iter().copied().map(number).collect(),
        goal: Some((0..count).map(|piece| if Some(piece) == missing { 0 } else { number(piece) }).collect()),
        doubtful: (0..count).filter(is_doubtful).collect(),
    }
}
