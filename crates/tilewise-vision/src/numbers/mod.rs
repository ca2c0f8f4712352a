//! Numbered boards.

mod blobs;
mod board;
mod lattice;
mod network;
mod patch;
mod reader;

use self::board::{Board, Window};
use self::lattice::Lattice;
use self::patch::Spot;
use self::reader::Mark;
use crate::raster::Pyramid;
use crate::sight::{Error, Sight};

/// What the trainer of the weights needs.
pub mod training {
    pub use super::network::{CHOICES, Design, GATE, Guess, Layer, Network, READER, inputs_of};
    pub use super::patch::{Patch, Spot};
    pub use super::spots;
    pub use crate::raster::Pyramid;
}

/// The first look is at no more pixels than these.
const FIRST_PIXELS: usize = 1_200_000;
const MOST_SPOTS: usize = 20_000;
/// A second board may be missed if its numbers are smaller than this share of the first one's.
const LEAST_RIVAL: f32 = 0.35;
const MOST_LATTICES: usize = 8;

/// Where numbers may be, as seen at one level. The largest come first.
pub fn spots(picture: &Pyramid, level: usize) -> Vec<Spot> {
    let mut spots =
        Vec::from_iter(blobs::find(&picture.levels[level]).iter().map(|blob| Spot::of(blob, level)));
    spots.sort_by(|one, other| other.height.total_cmp(&one.height));
    spots.truncate(MOST_SPOTS);
    spots
}

pub fn read(picture: &Pyramid, size: Option<(usize, usize)>) -> Result<Sight, Error> {
    let (first, mut marks, mut best) = (picture.level_within(FIRST_PIXELS), Vec::new(), None);
    // Grain and broken strokes vanish at a coarser level, and small writing needs a finer one.
    'levels: for level in [first, first + 1, first + 2, first.wrapping_sub(1)]
        .into_iter()
        .filter(|&level| level < picture.levels.len())
    {
        let spots = spots(picture, level);
        let mut unread = &spots[..];
        // A busy backdrop has thousands of small spots, which a board with large numbers spares.
        for count in [500, 1500, MOST_SPOTS] {
            let Some(batch) = unread.split_off(..count.min(unread.len())).filter(|batch| !batch.is_empty())
            else {
                break;
            };
            marks.extend(reader::marks(picture, batch));
            let mut boards = boards(picture, &marks, size).into_iter();
            best = boards.next().or(best);
            // Three numbers in a corner may be chance. Parts of one board may look like several, until all of it is read.
            let is_small = |board: &Board| board.clear.len() < 5;
            let has_rival = boards.any(|other| {
                !is_small(&other) || best.as_ref().is_some_and(is_small) && other.sight.doubtful.is_empty()
            });
            let sure = best.as_ref().filter(|best| best.sight.doubtful.is_empty() && !is_small(best));
            if has_rival && unread.is_empty() {
                return Err(Error::Several);
            } else if !has_rival
                && sure.is_some_and(|best| {
                    unread.first().is_none_or(|next| next.height < LEAST_RIVAL * best.clear[0].height)
                })
            {
                break 'levels;
            }
        }
    }
    let Board { mut sight, clear } = best.ok_or(Error::NoBoard)?;
    // With more of its three numbers about, a 2x2 board may be made of the wrong ones.
    let is_spare = |mark: &Mark| {
        let is_like = clear.iter().any(|spot| lattice::are_alike(spot, &mark.spot));
        is_like
            && (1..=3).contains(&mark.guess.likeliest())
            && mark.certainty() > 0.9
            && !clear.iter().any(|spot| overlap(spot, &mark.spot))
    };
    if sight.numbers.len() == 4 && marks.iter().any(is_spare) {
        sight.doubtful = (0..4).collect();
    }
    Ok(sight)
}

fn overlap(one: &Spot, other: &Spot) -> bool {
    (0..2).all(|axis| (one.centre[axis] - other.centre[axis]).abs() < 0.6 * one.height.min(other.height))
}

/// Those that share no number, the clearest first.
fn boards(picture: &Pyramid, marks: &[Mark], size: Option<(usize, usize)>) -> Vec<Board> {
    let mut likely = Vec::from_iter(marks.iter().filter(|mark| mark.certainty() > 0.5));
    likely.sort_by(|one, other| other.certainty().total_cmp(&one.certainty()));
    let mut distinct = Vec::<Mark>::new();
    for mark in likely {
        if distinct.len() < 600 && !distinct.iter().any(|known| overlap(&known.spot, &mark.spot)) {
            distinct.push(mark.clone());
        }
    }
    let scored = Lattice::all(&distinct)
        .into_iter()
        .filter_map(|lattice| Some((Window::best(&lattice, size)?.0, lattice)));
    let mut lattices = Vec::from_iter(scored.filter(|(score, _)| *score > 0));
    lattices.sort_by_key(|(score, _)| -score);
    let read = lattices
        .into_iter()
        .take(MOST_LATTICES)
        .filter_map(|(_, lattice)| Board::read(picture, marks, lattice, size));
    let mut boards =
        Vec::from_iter(read.filter(|board| 3 * board.clear.len() > 2 * board.sight.numbers.len()));
    boards.sort_by_key(|board| (usize::MAX - board.clear.len(), board.sight.doubtful.len()));
    let mut apart = Vec::<Board>::new();
    for board in boards {
        if !apart
            .iter()
            .flat_map(|known| &known.clear)
            .any(|known| board.clear.iter().any(|spot| overlap(known, spot)))
        {
            apart.push(board);
        }
    }
    apart
}
