//! Makes a board of a lattice: which part of it is one, what each cell holds, and how sure that is.

use std::collections::BTreeMap;

use super::lattice::{Lattice, Place};
use super::patch::Spot;
use super::reader::{Mark, marks};
use crate::assignment::Assignment;
use crate::raster::Pyramid;
use crate::sight::{MAX_SIDE, Sight};

/// A cell is doubtful unless every other reading of it is e to this power times less likely.
const LEAST_MARGIN: f32 = 5.0;
/// The network is never trusted further than this.
const LEAST_CHANCE: f32 = 1e-4;
const SURE: f32 = 0.9;

#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Window {
    corner: Place,
    height: i32,
    width: i32,
}

impl Window {
    fn places(self) -> impl Iterator<Item = Place> {
        (0..self.height * self.width)
            .map(move |cell| [self.corner[0] + cell / self.width, self.corner[1] + cell % self.width])
    }

    fn widened(self) -> Window {
        Window { corner: self.corner.map(|at| at - 1), height: self.height + 2, width: self.width + 2 }
    }

    /// The part of `lattice` that is most like a board, and by how many its right numbers outweigh its faults.
    pub fn best(lattice: &Lattice, size: Option<(usize, usize)>) -> Option<(i32, Window)> {
        let numbers =
            Vec::from_iter(lattice.marks.iter().map(|(&place, mark)| (place, mark.guess.likeliest())));
        let spans = |axis: usize| {
            let lines = || numbers.iter().map(move |(place, _)| place[axis]);
            let (first, last) = (lines().min().unwrap_or(0), lines().max().unwrap_or(0));
            (first..last).flat_map(move |start| {
                (2..=(last + 1 - start).min(MAX_SIDE as i32)).map(move |length| (start, length))
            })
        };
        let windows = spans(0).flat_map(|(top, height)| {
            spans(1).map(move |(left, width)| Window { corner: [top, left], height, width })
        });
        let score = |Window { corner, height, width }| {
            let is_within = |place: &Place| {
                (0..height).contains(&(place[0] - corner[0])) && (0..width).contains(&(place[1] - corner[1]))
            };
            let tiles = numbers.iter().filter(|(place, number)| {
                is_within(place) && (1..height * width).contains(&(*number as i32))
            });
            let found = tiles.fold(0u128, |found, (_, number)| found | 1 << number).count_ones() as i32;
            2 * found - (height * width - 1)
        };
        let fits =
            |window: &Window| size.is_none_or(|size| size == (window.width as usize, window.height as usize));
        windows
            .filter(fits)
            .map(|window| (score(window), window))
            .max_by_key(|&(score, window)| (score, window.width * window.height))
    }
}

pub struct Board {
    pub sight: Sight,
    /// The cells whose numbers are plain to see.
    pub clear: Vec<Spot>,
}

impl Board {
    /// `all` are the marks of the whole picture.
    pub fn read(
        picture: &Pyramid,
        all: &[Mark],
        mut lattice: Lattice,
        size: Option<(usize, usize)>,
    ) -> Option<Board> {
        let (mut window, mut seen) = (Window::best(&lattice, size)?.1, BTreeMap::new());
        // A closer look at the cells and round them may show that the board is larger.
        for _ in 0..MAX_SIDE {
            for place in window.widened().places() {
                let found = seen.entry(place).or_insert_with(|| look_at(picture, all, &lattice, place));
                let best =
                    found.iter().max_by(|one: &&Mark, other| one.certainty().total_cmp(&other.certainty()));
                if let Some(best) = best.filter(|best| best.certainty() > 0.5) {
                    lattice.marks.insert(place, best.clone());
                }
            }
            let next = Window::best(&lattice, size)?.1;
            if std::mem::replace(&mut window, next) == next {
                return Some(Board::assign(window, &lattice, &seen));
            }
        }
        None
    }

    fn assign(window: Window, lattice: &Lattice, seen: &BTreeMap<Place, Vec<Mark>>) -> Board {
        let (places, count) = (Vec::from_iter(window.places()), (window.width * window.height) as usize);
        let mut contrasts =
            Vec::from_iter(places.iter().filter_map(|place| Some(lattice.marks.get(place)?.contrast)));
        contrasts.sort_by(f32::total_cmp);
        // Some programs show a faint number where the blank is.
        let is_plain = |mark: &&Mark| mark.contrast > 0.3 * contrasts[contrasts.len() / 2];
        let chance = |place: &Place, number: usize| {
            let of = |number| seen[place].iter().map(|mark| mark.guess.chance(number)).fold(0.0, f32::max);
            let anything =
                seen[place].iter().filter(is_plain).map(|mark| mark.guess.presence()).fold(0.0, f32::max);
            if number == 0 { of(0).max(1.0 - anything).max(of(count) / 100.0) } else { of(number) }
        };
        let chances =
            Vec::from_iter(places.iter().flat_map(|place| (0..count).map(|number| chance(place, number))));
        let costs = Vec::from_iter(chances.iter().map(|chance| -chance.max(LEAST_CHANCE).ln()));
        let assignment = Assignment::new(count, &costs);
        let (margins, numbers) = (assignment.margins(&costs, |one, other| one == other), assignment.tiles);
        let own = |cell: usize| chances[cell * count + numbers[cell]];
        let surely_shows = |place: &Place| {
            lattice
                .marks
                .get(place)
                .filter(is_plain)
                .filter(|mark| mark.certainty() > SURE)
                .map(|mark| mark.guess.likeliest())
        };
        // The next numbers, just outside, may be a line of the board that could not all be read.
        let goes_on = |place: &Place| {
            surely_shows(place).is_some_and(|number| (count..count + MAX_SIDE).contains(&number))
        };
        let outside = Vec::from_iter(
            window.widened().places().filter(|place| !places.contains(place) && goes_on(place)),
        );
        let is_doubtful = |&cell: &usize| {
            let is_beside =
                |place: &Place| place[0].abs_diff(places[cell][0]) + place[1].abs_diff(places[cell][1]) == 1;
            margins[cell] < LEAST_MARGIN
                || own(cell) < 0.05 && (numbers[cell] == 0 || surely_shows(&places[cell]).is_some())
                || own(cell) < 0.001
                || (outside.len() > 1 || count <= 6) && outside.iter().any(is_beside)
        };
        let doubtful = (0..count).filter(is_doubtful).collect();
        let clear = (0..count)
            .filter(|&cell| numbers[cell] > 0 && own(cell) > 0.5)
            .map(|cell| lattice.frame(places[cell]).spot)
            .collect();
        Board { sight: Sight { width: window.width as usize, numbers, goal: None, doubtful }, clear }
    }
}

/// What may stand at `place`: the marks there, read again along the lattice's rows; or else whatever is about.
fn look_at(picture: &Pyramid, all: &[Mark], lattice: &Lattice, place: Place) -> Vec<Mark> {
    let frame = lattice.frame(place);
    let mut found = Vec::from_iter(all.iter().filter(|mark| frame.misfit(&mark.spot).is_some()).cloned());
    found.sort_by(|one, other| other.certainty().total_cmp(&one.certainty()));
    found.truncate(3);
    if frame.spot.along[1].abs() > 0.07 {
        found = marks(
            picture,
            &Vec::from_iter(found.iter().map(|mark| Spot { along: frame.spot.along, ..mark.spot })),
        );
    }
    if found.iter().all(|mark| mark.certainty() < SURE) {
        let shifts = [-0.4, -0.2, 0.0, 0.2, 0.4]
            .into_iter()
            .flat_map(|right| [-0.2, 0.0, 0.2].map(|down| frame.spot.offset(right, down)));
        found.extend(marks(picture, &Vec::from_iter(shifts.map(|centre| Spot { centre, ..frame.spot }))));
    }
    // One digit of two may look like a number, but less so than both.
    let most = found.iter().map(|mark| mark.guess.presence()).fold(0.0, f32::max);
    found.retain(|mark| mark.guess.presence() > 0.5 * most);
    found
}
