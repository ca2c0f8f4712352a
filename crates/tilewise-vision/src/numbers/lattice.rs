//! Numbers that stand in rows and columns, perhaps seen at a slant.

use std::collections::{BTreeMap, HashSet, VecDeque};

use super::patch::Spot;
use super::reader::Mark;
use crate::raster::Point;
use crate::sight::MAX_SIDE;

/// A row and a column.
pub type Place = [i32; 2];

/// How far from its place a number may stand, in columns and in rows. Lines of text are not centred.
const SLACK: Point = [0.34, 0.25];

/// The lattice near one place.
pub struct Frame {
    pub spot: Spot,
    across: Point,
    down: Point,
}

impl Frame {
    /// How far `spot` is from the place, if it may belong there: from 0 to 1.
    pub fn misfit(&self, spot: &Spot) -> Option<f32> {
        let (offset, area) = (less(spot.centre, self.spot.centre), cross(self.across, self.down));
        let misfit = (cross(offset, self.down) / area / SLACK[0])
            .abs()
            .max((cross(self.across, offset) / area / SLACK[1]).abs());
        (misfit < 1.0 && are_alike(spot, &self.spot)).then_some(misfit)
    }
}

fn less(one: Point, other: Point) -> Point {
    [one[0] - other[0], one[1] - other[1]]
}

fn cross(one: Point, other: Point) -> f32 {
    one[0] * other[1] - one[1] * other[0]
}

fn length(vector: Point) -> f32 {
    (vector[0] * vector[0] + vector[1] * vector[1]).sqrt()
}

pub fn are_alike(one: &Spot, other: &Spot) -> bool {
    one.height.max(other.height) < 1.5 * one.height.min(other.height) + 1.0
}

#[derive(Clone)]
pub struct Lattice {
    pub marks: BTreeMap<Place, Mark>,
}

impl Lattice {
    /// An affine fit in which near marks weigh most, so that it follows perspective.
    pub fn frame(&self, place: Place) -> Frame {
        // The normal equations for x, y and the height, in 1, the column and the row.
        let (mut matrix, mut sums) = ([[0.0f64; 3]; 3], [[0.0f64; 3]; 3]);
        for (at, Mark { spot, .. }) in &self.marks {
            let terms = [1, at[1] - place[1], at[0] - place[0]].map(f64::from);
            let weight = (3.0 + terms[1] * terms[1] + terms[2] * terms[2]).powi(-2);
            for (row, column) in (0..9).map(|at| (at / 3, at % 3)) {
                matrix[row][column] += weight * terms[row] * terms[column];
                sums[row][column] +=
                    weight * terms[column] * f64::from([spot.centre[0], spot.centre[1], spot.height][row]);
            }
        }
        let determinant = |[a, b, c]: [[f64; 3]; 3]| {
            (0..3)
                .map(|at| a[at] * (b[(at + 1) % 3] * c[(at + 2) % 3] - b[(at + 2) % 3] * c[(at + 1) % 3]))
                .sum::<f64>()
        };
        let solve = |term: usize| {
            [0, 1].map(|axis| {
                let mut replaced = matrix;
                replaced[term] = sums[axis];
                (determinant(replaced) / determinant(matrix)) as f32
            })
        };
        let (across, height) = (solve(1), (sums[2][0] / matrix[0][0]) as f32);
        Frame {
            spot: Spot { centre: solve(0), height, along: across.map(|part| part / length(across)) },
            across,
            down: solve(2),
        }
    }

    /// The lattice that grows from a mark, one beside it and one above or below. It also gives each mark's index.
    fn grow(marks: &[Mark], seeds: [(Place, usize); 3]) -> (Lattice, BTreeMap<Place, usize>) {
        let mut indices = BTreeMap::from(seeds);
        let mut lattice =
            Lattice { marks: seeds.iter().map(|&(place, index)| (place, marks[index].clone())).collect() };
        let mut open = VecDeque::from(seeds.map(|(place, _)| place));
        while let Some([row, column]) = open.pop_front() {
            // Corners too, to get round the blank.
            for step in [[0, 1], [1, 0], [0, -1], [-1, 0], [1, 1], [1, -1], [-1, 1], [-1, -1]] {
                let place = [row + step[0], column + step[1]];
                if indices.contains_key(&place)
                    || place.iter().any(|at| at.unsigned_abs() as usize > MAX_SIDE)
                {
                    continue;
                }
                let frame = lattice.frame(place);
                let fitting = marks
                    .iter()
                    .enumerate()
                    .filter_map(|(index, mark)| Some((frame.misfit(&mark.spot)?, index)));
                if let Some((_, index)) = fitting.min_by(|one, other| one.0.total_cmp(&other.0)) {
                    indices.insert(place, index);
                    lattice.marks.insert(place, marks[index].clone());
                    open.push_back(place);
                }
            }
        }
        (lattice, indices)
    }

    /// Whether most neighbours along an axis have one of `marks` between them: every other column of two boards may
    /// look like a third.
    fn skips(&self, marks: &[Mark]) -> bool {
        [[0, 1], [1, 0]].into_iter().any(|[rows, columns]| {
            let pairs = Vec::from_iter(self.marks.iter().filter_map(|([row, column], mark)| {
                Some((mark.spot, self.marks.get(&[row + rows, column + columns])?.spot))
            }));
            let is_parted = |(one, other): &&(Spot, Spot)| {
                let way = less(other.centre, one.centre);
                marks.iter().any(|Mark { spot, .. }| {
                    let offset = less(spot.centre, one.centre);
                    let (ahead, aside) =
                        (cross(offset, [-way[1], way[0]]) / length(way), cross(offset, way) / length(way));
                    are_alike(spot, one)
                        && aside.abs() < 0.3 * one.height
                        && (one.height..length(way) - one.height).contains(&ahead)
                })
            };
            2 * pairs.iter().filter(is_parted).count() > pairs.len()
        })
    }

    /// Those that the `marks` form, each once.
    pub fn all(marks: &[Mark]) -> Vec<Lattice> {
        let (mut lattices, mut known) = (Vec::new(), HashSet::new());
        for (index, Mark { spot, .. }) in marks.iter().enumerate() {
            let offset = |other: usize| less(marks[other].spot.centre, spot.centre);
            let nearest = |axis: usize, sign: f32| {
                let is_towards = |&other: &usize| {
                    let (ahead, aside) = (sign * offset(other)[axis], offset(other)[1 - axis].abs());
                    aside < 0.7 * ahead
                        && (0.9..16.0).contains(&(ahead / spot.height))
                        && are_alike(spot, &marks[other].spot)
                };
                (0..marks.len())
                    .filter(is_towards)
                    .min_by(|&one, &other| length(offset(one)).total_cmp(&length(offset(other))))
            };
            for (columns, rows) in [(1, 1), (-1, 1), (1, -1), (-1, -1)] {
                let Some((beside, below)) = nearest(0, columns as f32).zip(nearest(1, rows as f32)) else {
                    continue;
                };
                let (across, down) = (offset(beside), offset(below));
                let is_square = cross(across, down).abs() > 0.87 * length(across) * length(down);
                if !is_square
                    || !(0.3..5.0).contains(&(length(across) / length(down)))
                    || known.contains(&[index, beside, below])
                {
                    continue;
                }
                let (lattice, indices) =
                    Lattice::grow(marks, [([0, 0], index), ([0, columns], beside), ([rows, 0], below)]);
                for (&[row, column], &index) in &indices {
                    let corner = |[rows, columns]: Place| {
                        Some([
                            index,
                            *indices.get(&[row, column + columns])?,
                            *indices.get(&[row + rows, column])?,
                        ])
                    };
                    known.extend([[1, 1], [1, -1], [-1, 1], [-1, -1]].into_iter().filter_map(corner));
                }
                lattices.extend((!lattice.skips(marks)).then_some(lattice));
            }
        }
        lattices
    }
}
