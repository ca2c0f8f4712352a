//! Whether written moves solve a puzzle, and if not, what their writer may have meant.

use std::fmt::Display;

use serde::Serialize;

use super::error::{Wording, plain_wording};
use crate::model::{Board, Cell, Goal, ImpossibleMove, Metric, PieceMetric, Puzzle};
use crate::solver::Options;
use crate::text::{Notation, Problem, Slid, TextError, printable};

/// One line of `tilewise check --json`. A field that does not apply is `None`.
///
/// ```
/// use tilewise::{CheckRecord, Metric, Notation, ReadOptions};
/// let puzzle = ReadOptions::new().puzzle("123/456/.78", None)?;
/// let record = CheckRecord::new("1", &puzzle, "RD", Metric::SingleTile, Notation::Blank)?;
/// assert_eq!((record.solves, record.failed_at), (false, Some(2)));
/// # Ok::<(), tilewise::TextError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[non_exhaustive]
pub struct CheckRecord {
    /// The puzzle's name.
    pub id: String,
    /// Whether the puzzle and the moves could be read.
    pub valid: bool,
    /// Whether the moves lead to the goal.
    pub solves: bool,
    /// The number of moves in the metric.
    pub length: Option<usize>,
    /// The first impossible move, counting single tiles from 1.
    pub failed_at: Option<usize>,
    /// Why the moves do not solve the puzzle, and any other reading in which they would.
    pub reason: Option<String>,
    /// If they do not solve it: the board before the impossible move, or after the last, in canonical text.
    pub board: Option<String>,
    /// For a graded answer: the length of the shortest solution, if that is proved.
    pub shortest: Option<usize>,
    /// For a graded answer that solves the puzzle: how many moves longer than the shortest it is.
    pub excess: Option<usize>,
    /// For a review: the fewest moves left before the first move and after each, where proved.
    pub distances: Option<Vec<Option<usize>>>,
    /// For a review: a lower bound on each distance.
    pub lower_bounds: Option<Vec<Option<usize>>>,
    /// For a review: an upper bound on each distance.
    pub upper_bounds: Option<Vec<Option<usize>>>,
}

impl CheckRecord {
    /// Plays `moves`, which are written in `notation`. It fails only if they cannot be read. Pieces have
    /// their own notation, and the usual metric of their rules.
    pub fn new(
        id: impl Into<String>,
        puzzle: &Puzzle,
        moves: &str,
        metric: Metric,
        notation: Notation,
    ) -> Result<Self, TextError> {
        Self::worded(id, puzzle, moves, &Options { metric, ..Options::new() }, notation, plain_wording)
    }

    #[doc(hidden)]
    pub fn worded(
        id: impl Into<String>,
        puzzle: &Puzzle,
        moves: &str,
        options: &Options,
        notation: Notation,
        name: Wording,
    ) -> Result<Self, TextError> {
        if let Some(rules) = puzzle.start().rules() {
            let metric = options
                .metric_under(rules)
                .map_err(|_| Problem::unexpected("mtm", "a metric of pieces: give step, slide or piece"))?;
            return Ok(Self::of_slides(id.into(), puzzle, puzzle.slid(moves)?, metric));
        }
        let Played { board, tiles, runs, fault } = Played::new(puzzle, moves, notation)?;
        let length = if options.metric == Metric::SingleTile { Some(tiles) } else { runs };
        let record = CheckRecord { id: id.into(), valid: true, length, ..Self::default() };
        let (failed_at, mut reason) = match fault {
            Some((number, reason)) => (Some(number), reason),
            None if puzzle.goal().is_met_by(&board) => return Ok(CheckRecord { solves: true, ..record }),
            None => (None, misplaced(puzzle, &board)),
        };
        if !puzzle.is_solvable() {
            reason += "; no moves solve this puzzle";
        }
        if let Some(reading) = other_reading(puzzle, moves, notation, name) {
            reason += &format!("; they would solve it with {reading}");
        }
        Ok(CheckRecord { failed_at, reason: Some(reason), board: Some(board.to_string()), ..record })
    }

    fn of_slides(id: String, puzzle: &Puzzle, Slid { slides, stuck }: Slid, metric: PieceMetric) -> Self {
        let end = puzzle.after_slides(&slides).expect("they were played as they were read");
        let length = stuck.is_none().then(|| metric.regroup(puzzle.size(), &slides).len());
        let record = CheckRecord { id, valid: true, length, ..Self::default() };
        let (failed_at, reason) = match stuck {
            Some((number, error)) => (Some(number), printable(&error.problem.to_string()).into_owned()),
            None if end.is_solved() => return CheckRecord { solves: true, ..record },
            None => (None, "the moves end before the goal is met".into()),
        };
        CheckRecord { failed_at, reason: Some(reason), board: Some(end.start().to_string()), ..record }
    }

    /// The record of a puzzle or moves that could not be read.
    pub fn invalid(id: impl Into<String>, reason: impl Display) -> Self {
        CheckRecord { id: id.into(), reason: Some(reason.to_string()), ..Self::default() }
    }
}

/// Where written moves lead. They are played as they are read, and never held.
struct Played {
    /// The board after the last possible move.
    board: Board,
    /// The length in either metric. Labels do not tell their runs past one that cannot move.
    tiles: usize,
    runs: Option<usize>,
    /// The first impossible move, and why it is so.
    fault: Option<(usize, String)>,
}

impl Played {
    fn new(puzzle: &Puzzle, text: &str, notation: Notation) -> Result<Self, TextError> {
        let (mut board, mut tiles, mut runs, mut last, mut fault) =
            (puzzle.start().clone(), 0, 0, None, None);
        let stuck = notation.read_runs(text, puzzle, &mut |step, count| {
            if fault.is_none()
                && let Some(number) = (tiles + 1..tiles + count + 1).find(|_| board.slide(step).is_none())
            {
                fault = Some((number, ImpossibleMove { number, step, board: board.clone() }.to_string()));
            }
            tiles += count;
            runs += usize::from(last.replace(step) != Some(step));
        })?;
        let Some((labels, error)) = stuck else {
            return Ok(Played { board, tiles, runs: Some(runs), fault });
        };
        let fault = Some((tiles + 1, printable(&error.problem.to_string()).into_owned()));
        Ok(Played { board, tiles: labels, runs: None, fault })
    }
}

fn misplaced(puzzle: &Puzzle, board: &Board) -> String {
    let differs = |(found, wanted): &(&Cell, &Cell)| **wanted != Cell::Any && found != wanted;
    let count = board.cells().iter().zip(puzzle.goal().cells()).filter(differs).count();
    format!(
        "the moves end with {count} {} from the goal",
        if count == 1 { "cell differing" } else { "cells differing" }
    )
}

/// The options with which `text` would solve the puzzle, changing as few as possible.
fn other_reading(puzzle: &Puzzle, text: &str, given: Notation, name: Wording) -> Option<String> {
    let others = Notation::ALL.into_iter().filter(|&notation| notation != given);
    let ends: Vec<(Notation, Board)> = std::iter::once(given)
        .chain(others)
        .filter_map(|notation| {
            let played = Played::new(puzzle, text, notation).ok()?;
            played.fault.is_none().then_some((notation, played.board))
        })
        .collect();
    let option = |notation: Notation| name("notation", Some(notation.name()));
    if let Some((notation, _)) = ends.iter().find(|(_, end)| puzzle.goal().is_met_by(end)) {
        return Some(option(*notation));
    }
    ends.iter().find_map(|(notation, end)| {
        let is_met = |goal: &Goal| goal.for_board(end).is_ok_and(|target| target.is_met_by(end));
        let goal = name("goal", Goal::NAMED.into_iter().find(is_met)?.name());
        Some(if *notation == given { goal } else { format!("{} and {goal}", option(*notation)) })
    })
}
