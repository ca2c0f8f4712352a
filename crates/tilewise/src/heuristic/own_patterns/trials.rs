//! Pairs of boards on which patterns are judged: the puzzle's ends, and boards like those that its searches will meet.

use super::detours::Detours;
use crate::index::open_cells::members;
use crate::search::Generator;

const BEAM_WIDTH: usize = 8;
/// Each move adds up to this much to a priority by chance, so that boards stray as far as a search does.
const NOISE: usize = 3;
/// Most nodes of a search lie within this many hundredths of the tiles' way from its end.
const REACH: usize = 45;

/// The cell of each tile, and the blank's.
#[derive(Clone)]
pub(super) struct Position {
    pub cells: Vec<u8>,
    pub blank: u8,
}

/// The `ends`, and `count` boards that each lie near one end, with the other.
pub(super) fn trials(
    detours: &Detours<'_>,
    ends: &[Position; 2],
    count: usize,
    random: &mut Generator,
) -> Vec<[Position; 2]> {
    let trial = |index: usize| {
        let (near, far) = (&ends[index % 2], &ends[1 - index % 2]);
        [stray(detours, near, far, random), far.clone()]
    };
    (0..count).map(trial).chain([ends.clone()]).collect()
}

/// A board part of the way from `near` to `far`, by a narrow and noisy beam.
fn stray(detours: &Detours<'_>, near: &Position, far: &Position, random: &mut Generator) -> Position {
    let way: usize =
        near.cells.iter().zip(&far.cells).map(|(&from, &to)| detours.steps(from, to) as usize).sum();
    let mut beam = vec![(0, near.clone(), near.blank)];
    for _ in 0..random.below(way * REACH / 100 + 1) {
        let mut children = Vec::new();
        for (priority, parent, last) in &beam {
            for cell in members(detours.open.neighbours[usize::from(parent.blank)] & !(1 << last)) {
                let mut child = Position { blank: cell as u8, ..parent.clone() };
                let mut priority = priority + random.below(4 * NOISE) as i32;
                if let Some(tile) = child.cells.iter().position(|&other| other == child.blank) {
                    let height =
                        |cell| detours.steps(far.cells[tile], cell) - detours.steps(near.cells[tile], cell);
                    priority += 4 * (height(parent.blank) - height(child.blank));
                    child.cells[tile] = parent.blank;
                }
                children.push((priority, child, parent.blank));
            }
        }
        if children.is_empty() {
            break;
        }
        beam.clear();
        while beam.len() < BEAM_WIDTH
            && let Some(best) = (0..children.len()).min_by_key(|&index| children[index].0)
        {
            beam.push(children.swap_remove(best));
        }
    }
    beam.swap_remove(0).1
}
