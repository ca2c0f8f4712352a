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
    // Ever fewer get an ever closer look.
    for (kept, detail, steps) in [(24, 10, &[][..]), (6, 16, &[0.1, 0.05]), (1, 24, &[0.05, 0.025, 0.012])] {
        let refined = fits.into_iter().map(|fit| fit.refined(shot, whole, detail, steps));
        let mut scored = Vec::from_iter(refined.map(|fit| (fit.looks(shot, whole, detail).mismatch(), fit)));
        scored.sort_by(|one, other| one.0.total_cmp(&other.0));
        fits = scored.into_iter().take(kept).map(|(_, fit)| fit).collect();
    }
    let fit = fits.first().ok_or(Error::NoPieces)?.refined(shot, whole, 32, &[0.012, 0.006]);
    let looks = fit.looks(shot, whole, 8 * fit.columns.max(fit.rows));
    match looks.mismatch() {
        mismatch if mismatch > MISMATCH[1] => Err(Error::NoPieces),
        mismatch => Ok(sight(&fit, &looks, mismatch > MISMATCH[0])),
    }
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
    // Of pieces that look alike, the last is the missing one.
    (0..count).for_each(|piece| costs[count * (count + 1) + piece] = (count - piece) as f32 * 1e-4);
    (0..count * count).for_each(|pair| {
        costs[pair / count * (count + 1) + pair % count] = looks.distance(pair / count, labels[pair % count])
    });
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
    let number = |piece: usize| if piece == count { 0 } else { labels[piece] + 1 };
    Sight {
        width: fit.columns,
        numbers: tiles[..count].iter().copied().map(number).collect(),
        goal: Some((0..count).map(|piece| if piece == tiles[count] { 0 } else { number(piece) }).collect()),
        doubtful: (0..count).filter(is_doubtful).collect(),
    }
}
