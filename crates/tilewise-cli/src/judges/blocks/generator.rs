//! Test inputs for the judges of blocks.

use std::ops::RangeInclusive;

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{RngCore, SeedableRng};

use super::answers::{self, MOST_MOVES};
use super::format::{Case, Format, Reader};
use crate::exit::Failure;
use crate::judges::exam::{Test, Tests};

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Scale {
    Small,
    Middling,
    /// As large as the judge allows, with so many walls in a hundred cells.
    Largest(usize),
}

enum Trap {
    Written(&'static str),
    /// The first random case whose first answer passes; for Rush Hour, that is the moves to the edge.
    Drawn(Scale, fn(Option<usize>) -> bool),
}

use Scale::{Largest, Middling, Small};
use Trap::{Drawn, Written};

fn traps(format: Format) -> &'static [(&'static str, Trap)] {
    match format {
        Format::Queries => &[
            ("already on its target, with the blank cut off", Written("1 3 1\n1 0 1\n1 1 1 3 1 3")),
            ("one move", Written("1 2 1\n1 1\n1 1 1 2 1 1")),
            ("the blank cannot pass the tile", Written("1 4 2\n1 1 1 1\n1 1 1 2 1 4\n1 4 1 2 1 3")),
            (
                "the blank goes the long way round a ring",
                Written("3 4 1\n1 1 1 1\n1 0 0 1\n1 1 1 1\n1 1 1 2 3 4"),
            ),
            (
                "two rooms that share one cell",
                Written("3 3 2\n1 1 0\n1 1 1\n0 1 1\n1 2 1 1 3 3\n1 2 1 1 2 2"),
            ),
            ("the largest board, with no fixed cell", Drawn(Largest(0), |_| true)),
            ("the largest board, with few fixed cells", Drawn(Largest(10), |_| true)),
            ("the largest board, as a maze", Drawn(Largest(28), |moves| moves > Some(100))),
        ],
        Format::King => &[
            ("already in the corner", Written("3 3\nXXo\nXX.\no.o")),
            ("one move", Written("3 3\n.XX\n.XX\nooo")),
            ("an obstacle in the corner", Written("3 4\n*.XX\no.XX\noooo")),
            ("an empty cell that is cut off", Written("3 5\n.XX*.\noXXo*\nooooo")),
            ("the first empty cell goes to the second place", Written("4 4\nooo.\noXXo\noXXo\n.ooo")),
            ("a long way round", Drawn(Middling, |moves| moves > Some(150))),
            ("the largest board, with no obstacle", Drawn(Largest(0), |moves| moves > Some(400))),
            ("the largest board, with obstacles", Drawn(Largest(7), |moves| moves > Some(500))),
        ],
        Format::NumberedCars => &[
            ("at the edge already", Drawn(Small, |moves| moves == Some(0))),
            (
                "a clear road",
                Written("0 0 0 0 0 0\n0 0 0 0 0 0\n1 1 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0"),
            ),
            ("exactly 10 steps", Drawn(Middling, |moves| moves == Some(8))),
            ("11 steps, which is too many", Drawn(Middling, |moves| moves == Some(9))),
            (
                "a car in the way for good",
                Written("0 0 0 0 0 0\n0 0 0 0 0 0\n1 1 0 0 2 2\n0 0 0 0 0 0\n0 0 0 0 0 0\n0 0 0 0 0 0"),
            ),
            ("ten vehicles", Drawn(Largest(0), |moves| moves.is_some_and(|moves| (6..=8).contains(&moves)))),
        ],
        Format::LetteredCars => &[
            ("one long slide", Written("1\n6 6 3\nbb....\n......\naa....\n......\n......\ncc....")),
            ("a few moves", Drawn(Small, |moves| moves == Some(3))),
            ("the most moves", Drawn(Small, |moves| moves == Some(MOST_MOVES))),
            ("the largest board", Drawn(Largest(0), |moves| moves >= Some(6))),
        ],
    }
}

pub struct Generator {
    format: Format,
    random: ChaCha8Rng,
    /// Every trap so far.
    used: Vec<Case>,
    is_ended: bool,
}

impl Generator {
    pub fn new(format: Format, seed: u64) -> Self {
        Generator { format, random: ChaCha8Rng::seed_from_u64(seed), used: Vec::new(), is_ended: false }
    }

    fn takes_many(&self) -> bool {
        matches!(self.format, Format::King | Format::LetteredCars)
    }

    fn within(&mut self, least: usize, most: usize) -> usize {
        least + (self.random.next_u64() % (most + 1 - least) as u64) as usize
    }

    /// A case that keeps the judge's promises, and whose first answer passes.
    fn drawn(&mut self, scale: Scale, passes: fn(Option<usize>) -> bool) -> Result<Case, Failure> {
        loop {
            let is_lettered = self.format == Format::LetteredCars;
            let case = self.case(if is_lettered { Small } else { scale });
            let moves = match self.format {
                Format::Queries | Format::King => answers::of(self.format, &case)?[0],
                format => answers::to_the_edge(format, &case, MOST_MOVES)?,
            };
            if passes(moves) && !is_lettered {
                return Ok(case);
            } else if passes(moves) && moves > Some(0) {
                return Ok(self.widened(&case, scale));
            }
        }
    }

    /// `core` at the right edge of a larger board, with more cars round it. Its solution still works, which a search of a
    /// random large board could take hours to tell.
    fn widened(&mut self, core: &Case, scale: Scale) -> Case {
        let [width, height] = self.sides(scale);
        let (top, left) = (self.within(0, height - core.height()), width - core.width);
        let mut case = Case { width, cells: vec![0; width * height], queries: Vec::new() };
        for (row, cells) in (top..).zip(core.cells.chunks(core.width)) {
            case.cells[row * width + left..][..core.width].copy_from_slice(cells);
        }
        let next = core.cells.iter().max().map_or(b'a', |last| last + 1);
        self.park(&mut case, next..=b'z', None);
        case
    }

    fn sides(&mut self, scale: Scale) -> [usize; 2] {
        let (least, small, most) = match self.format {
            Format::Queries => (2, 6, 30),
            Format::King => (3, 6, 50),
            Format::NumberedCars => (6, 6, 6),
            Format::LetteredCars => (6, 6, 12),
        };
        [(); 2].map(|()| match scale {
            Small => self.within(least, small),
            Middling => self.within(small, small.max(most * 3 / 4)),
            Largest(_) => most,
        })
    }

    pub fn case(&mut self, scale: Scale) -> Case {
        let [width, height] = self.sides(scale);
        let walls = if let Largest(walls) = scale {
            walls
        } else {
            self.within(0, if self.format == Format::King { 10 } else { 30 })
        };
        let mut case = Case { width, cells: vec![0; width * height], queries: Vec::new() };
        match self.format {
            Format::Queries => self.add_queries(&mut case, walls, scale),
            Format::King => self.add_king(&mut case, walls),
            _ => self.add_cars(&mut case, scale),
        }
        case
    }

    fn add_queries(&mut self, case: &mut Case, walls: usize, scale: Scale) {
        while case.cells_with(1).len() < 2 {
            case.cells.fill_with(|| u8::from(self.within(0, 99) >= walls));
        }
        let (open, count) =
            (case.cells_with(1), if let Largest(_) = scale { 500 } else { self.within(1, 10) });
        while case.queries.len() < count {
            let query = [(); 3].map(|()| open[self.within(0, open.len() - 1)]);
            case.queries.extend((query[0] != query[1]).then_some(query));
        }
    }

    fn add_king(&mut self, case: &mut Case, walls: usize) {
        case.cells.fill_with(|| if self.within(0, 99) < walls { b'*' } else { b'o' });
        let corner = self.within(0, case.height() - 2) * case.width + self.within(0, case.width - 2);
        [0, 1, case.width, case.width + 1].into_iter().for_each(|offset| case.cells[corner + offset] = b'X');
        while case.cells_with(b'.').len() < 2 {
            let cell = self.within(0, case.cells.len() - 1);
            case.cells[cell] = if case.cells[cell] == b'X' { b'X' } else { b'.' };
        }
    }

    fn add_cars(&mut self, case: &mut Case, scale: Scale) {
        let (width, height, is_numbered) = (case.width, case.height(), self.format == Format::NumberedCars);
        let (first, row, most) = if is_numbered {
            (1, 2, 10)
        } else {
            (b'a', self.within(0, height - 1), (width * height / 3).min(26))
        };
        let count = if let Largest(_) = scale {
            most
        } else {
            self.within(if is_numbered { 1 } else { most * 2 / 3 }, most)
        };
        let column = self.within(0, if is_numbered { 4 } else { width / 3 });
        case.cells[row * width + column..][..2].fill(first);
        self.park(case, first + 1..=first + count as u8 - 1, Some(row));
    }

    /// Adds what it can of `cars` on cells that hold 0, with none along the `road`.
    fn park(&mut self, case: &mut Case, cars: RangeInclusive<u8>, road: Option<usize>) {
        let (width, height, mut next) = (case.width, case.height(), *cars.start());
        for _ in 0..20 * cars.len() {
            let (length, is_upright) = (2 + self.within(0, 2) / 2, self.within(0, 1) == 1);
            let (across, down) = if is_upright { (1, length) } else { (length, 1) };
            let (top, left) = (self.within(0, height - down), self.within(0, width - across));
            let cells = Vec::from_iter(
                (0..length).map(|index| top * width + left + index * if is_upright { width } else { 1 }),
            );
            if cars.contains(&next)
                && (is_upright || Some(top) != road)
                && cells.iter().all(|&cell| case.cells[cell] == 0)
            {
                cells.into_iter().for_each(|cell| case.cells[cell] = next);
                next += 1;
            }
        }
        let is_lettered = self.format == Format::LetteredCars;
        case.cells.iter_mut().filter(|cell| is_lettered && **cell == 0).for_each(|cell| *cell = b'.');
    }

    fn several(&mut self, purpose: &'static str, count: usize) -> Result<Test<Case>, Failure> {
        let case = |_| {
            let scale = [Small, Small, Middling][self.within(0, 2)];
            self.drawn(scale, |_| true)
        };
        Ok(Test { purpose, cases: (0..count).map(case).collect::<Result<_, _>>()? })
    }
}

impl Tests<Case> for Generator {
    fn trap(&mut self) -> Result<Option<Test<Case>>, Failure> {
        let Some((purpose, trap)) = traps(self.format).get(self.used.len()) else {
            let is_due = self.takes_many() && !std::mem::replace(&mut self.is_ended, true);
            return Ok(is_due.then(|| Test { purpose: "many cases in one input", cases: self.used.clone() }));
        };
        let case = match *trap {
            Written(text) => {
                Reader::new(self.format, text.as_bytes())?.next_case()?.expect("a trap holds a case")
            }
            Drawn(scale, passes) => self.drawn(scale, passes)?,
        };
        self.used.push(case.clone());
        Ok(Some(Test { purpose, cases: vec![case] }))
    }

    fn random(&mut self) -> Result<Test<Case>, Failure> {
        let count = if self.takes_many() { self.within(1, 4) } else { 1 };
        self.several("random", count)
    }

    fn long(&mut self) -> Result<Option<Test<Case>>, Failure> {
        self.takes_many().then(|| self.several("a long input", 10)).transpose()
    }
}

/// Cases with fewer queries, rows or vehicles, which still keep the judge's promises.
pub fn smaller(format: Format, case: &Case) -> Vec<Case> {
    let halves =
        case.queries.chunks(case.queries.len().div_ceil(2).max(1)).filter(|_| case.queries.len() > 1);
    let mut smaller = Vec::from_iter(halves.map(|half| Case { queries: half.to_vec(), ..case.clone() }));
    let (kept, last) = case.cells.split_at(case.cells.len() - case.width);
    let is_unused = case.queries.as_flattened().iter().all(|&cell| cell < kept.len())
        && !last.iter().any(|cell| b"X.".contains(cell));
    match (format, case.cars().as_slice()) {
        (Format::Queries | Format::King, _) => smaller
            .extend((is_unused && case.height() > 3).then(|| Case { cells: kept.to_vec(), ..case.clone() })),
        (_, [_, others @ ..]) if format == Format::NumberedCars || others.len() > 2 => {
            let empty = if format == Format::NumberedCars { 0 } else { b'.' };
            // The last vehicle takes the label of the one that goes, so that none is skipped.
            let without = |&gone: &u8| {
                let cell = |&cell: &u8| {
                    if cell == gone {
                        empty
                    } else if others.last() == Some(&cell) {
                        gone
                    } else {
                        cell
                    }
                };
                Case { cells: case.cells.iter().map(cell).collect(), ..case.clone() }
            };
            smaller.extend(others.iter().map(without));
        }
        _ => {}
    }
    smaller
}
