//! The judges of walls and blocks, whose boards may have any size and whose answers are counts.

mod answers;
mod escort;
mod format;
mod generator;

use std::io::{self, Write};

pub use self::format::Case;
use self::format::{Format, Reader};
use self::generator::Generator;
use super::exam::{Exam, Facts, Tests};
use crate::exit::{Exit, Failure};

pub struct BlockJudge {
    facts: Facts,
    format: Format,
    /// What it suggests that a program prints the second number in place of the first.
    pub cause: fn(i64, i64) -> Option<&'static str>,
}

pub static ALL: [BlockJudge; 4] = [
    BlockJudge {
        facts: Facts {
            name: "p1979",
            title: "Luogu P1979, NOIP 2013 华容道",
            size: (30, 30),
            seconds: Some(1),
            mebibytes: Some(125),
        },
        format: Format::Queries,
        cause: |wanted, found| match wanted {
            0 => Some("a tile that is on its target needs no move, wherever the blank is"),
            _ => passes_through(wanted, found),
        },
    },
    BlockJudge {
        facts: Facts {
            name: "boj3829",
            title: "Baekjoon 3829, Sliding Block Puzzle",
            size: (50, 50),
            seconds: Some(5),
            mebibytes: Some(128),
        },
        format: Format::King,
        cause: |wanted, found| match wanted {
            0 => Some("a king that is in the corner needs no move"),
            1.. if found > wanted => {
                Some("either empty cell may go to either of the two cells before the king")
            }
            _ => passes_through(wanted, found),
        },
    },
    BlockJudge {
        facts: Facts {
            name: "boj18139",
            title: "Baekjoon 18139, Rush Hour Puzzle",
            size: (6, 6),
            seconds: Some(2),
            mebibytes: Some(1024),
        },
        format: Format::NumberedCars,
        cause: |wanted, found| match (wanted, found) {
            (-1, 11..) => Some("a solution of more than 10 steps counts as none"),
            (10, -1) => Some("a solution of exactly 10 steps counts"),
            (-1, 9..) => Some(LEAVES),
            _ => (found + 2 == wanted).then_some(LEAVES),
        },
    },
    BlockJudge {
        facts: Facts {
            name: "rushhour",
            title: "CodeChef RUSHHOUR",
            size: (12, 12),
            seconds: None,
            mebibytes: None,
        },
        format: Format::LetteredCars,
        cause: |wanted, found| (found > wanted).then_some("a slide of any distance is one move"),
    },
];

const LEAVES: &str = "the car must leave the board wholly, which takes two steps more than reaching its edge";

fn passes_through(wanted: i64, found: i64) -> Option<&'static str> {
    (found >= 0 && (wanted < 0 || found < wanted))
        .then_some("an empty cell must go round the piece that is being moved, never through it")
}

pub fn find(name: &str) -> Option<&'static BlockJudge> {
    ALL.iter().find(|judge| judge.facts.name.eq_ignore_ascii_case(name))
}

impl BlockJudge {
    /// Answers standard input, as far as it can be read.
    pub fn answer_input(&self) -> Result<Exit, Failure> {
        let mut reader = Reader::new(self.format, io::stdin())?;
        while let Some(case) = reader.next_case()? {
            io::stdout().write_all(self.output(&[case])?.as_bytes())?;
        }
        Ok(Exit::Done)
    }

    pub fn smaller(&self, case: &Case) -> Vec<Case> {
        generator::smaller(self.format, case)
    }
}

impl Exam for BlockJudge {
    type Case = Case;

    fn facts(&self) -> Facts {
        self.facts
    }

    fn tests(&self, seed: u64) -> impl Tests<Case> {
        Generator::new(self.format, seed)
    }

    fn input(&self, cases: &[Case]) -> String {
        self.format.write(cases)
    }

    fn output(&self, cases: &[Case]) -> Result<String, Failure> {
        let mut text = String::new();
        for case in cases {
            text.extend(
                answers::of(self.format, case)?
                    .into_iter()
                    .map(|moves| moves.map_or("-1\n".into(), |moves| format!("{moves}\n"))),
            );
        }
        Ok(text)
    }
}

#[cfg(test)]
mod tests {
    use tilewise::{Demand, Options, PieceMetric, ReadOptions, Rules, Solver};

    use super::answers;
    use super::format::Format;
    use super::generator::{Generator, Scale};

    /// Each `cell` is `X` for the piece, `o` for another tile, or as the solver reads it.
    fn by_the_solver(width: usize, cells: &[u8], goal: &[usize]) -> Option<usize> {
        let text = |word: &dyn Fn(usize) -> String| {
            format!(
                "{width}x{}: {}",
                cells.len() / width,
                Vec::from_iter((0..cells.len()).map(word)).join(" ")
            )
        };
        let start = text(&|cell| {
            if cells[cell] == b'o' { format!("p{cell}") } else { char::from(cells[cell]).into() }
        });
        let goal = text(&|cell| {
            if cells[cell] == b'=' {
                "="
            } else if goal.contains(&cell) {
                "X"
            } else {
                "?"
            }
            .into()
        });
        let (mut reading, mut options) = (ReadOptions::new(), Options::new());
        (reading.rules, options.piece_metric, options.demand) =
            (Rules::Blocks, Some(PieceMetric::Step), Demand::Optimal);
        Solver::new().solve(&reading.puzzle(&start, Some(&goal)).unwrap(), &options).unwrap().length
    }

    #[test]
    fn the_escort_agrees_with_the_solver() {
        let (mut tiles, mut kings, mut solved) =
            (Generator::new(Format::Queries, 1), Generator::new(Format::King, 1), [0; 2]);
        for _ in 0..150 {
            let case = tiles.case(Scale::Small);
            for (&[blank, tile, target], answer) in
                case.queries.iter().zip(answers::of(Format::Queries, &case).unwrap())
            {
                let mut cells = Vec::from_iter(case.cells.iter().map(|&cell| b"=o"[usize::from(cell)]));
                (cells[blank], cells[tile]) = (b'.', b'X');
                assert_eq!(
                    answer,
                    by_the_solver(case.width, &cells, &[target]),
                    "{}",
                    Format::Queries.write(std::slice::from_ref(&case))
                );
                solved[0] += usize::from(answer > Some(5));
            }
            let case = kings.case(Scale::Small);
            let cells = Vec::from_iter(case.cells.iter().map(|&cell| if cell == b'*' { b'=' } else { cell }));
            let corner = [0, 1, case.width, case.width + 1];
            let expected = corner
                .iter()
                .all(|&cell| cells[cell] != b'=')
                .then(|| by_the_solver(case.width, &cells, &corner))
                .flatten();
            assert_eq!(
                answers::of(Format::King, &case).unwrap(),
                [expected],
                "{}",
                Format::King.write(std::slice::from_ref(&case))
            );
            solved[1] += usize::from(expected > Some(5));
        }
        assert!(solved.iter().all(|&count| count > 20), "{solved:?}");
    }
}
