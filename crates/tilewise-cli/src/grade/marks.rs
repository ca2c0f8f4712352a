//! The verdict on each answer.

use std::collections::HashMap;
use std::sync::OnceLock;

use serde::Serialize;
use tilewise::api::{for_each, share_threads};
use tilewise::{
    Board, CheckRecord, Move, MovesLeft, Notation, Options, Puzzle, Replay, SolveError, Solver, Verdict,
};

use super::answer::Answer;
use super::assignment::Assignment;
use super::sheet::spaced;
use super::submissions::Submission;
use super::{boards, slips};
use crate::exit::{Failure, wording};

/// Up to so many cells, each move of an answer can be rated at once.
const RATED_CELLS: usize = 10;

#[derive(Default, Serialize)]
pub struct Mark {
    student: String,
    id: Option<String>,
    pub verdict: &'static str,
    length: Option<usize>,
    shortest: Option<usize>,
    notation: Option<&'static str>,
    failed_at: Option<usize>,
    slip: Option<String>,
    reason: Option<String>,
}

impl Mark {
    fn new(verdict: &'static str, notation: Option<&'static str>, reason: Option<String>) -> Self {
        Mark { verdict, notation, reason, ..Mark::default() }
    }
}

pub struct Grader<'a> {
    assignment: &'a Assignment,
    solver: Solver,
    options: Options,
    convention: Option<Notation>,
}

fn of_blank(written: &[Move], whose: Notation) -> Vec<Move> {
    written.iter().map(|&step| if whose == Notation::Tile { step.opposite() } else { step }).collect()
}

impl<'a> Grader<'a> {
    pub fn new(assignment: &'a Assignment, options: Options, convention: Option<Notation>) -> Self {
        Grader { assignment, solver: crate::store::solver(), options, convention }
    }

    pub fn marks(&self, submissions: &[Submission]) -> Result<Vec<Mark>, Failure> {
        let (problems, mut options) = (&self.assignment.problems, self.options.clone());
        let asked = std::collections::BTreeSet::from_iter(
            submissions.iter().flat_map(|submission| &submission.problem),
        );
        let (distances, at_once) =
            (vec![OnceLock::new(); problems.len()], share_threads(&mut options, Some(asked.len())));
        for_each(at_once, asked.into_iter(), |&index| {
            _ = distances[index].set(self.solver.distance(&problems[index].puzzle, &options))
        });
        let read = |submission: &Submission| {
            Some((
                *submission.problem.as_ref().ok()?,
                Answer::read(&submission.text, &problems[*submission.problem.as_ref().ok()?].puzzle),
            ))
        };
        let answers = Vec::from_iter(submissions.iter().map(read));

        // For each student and each way of naming directions: the answers that solve, and the moves that are possible.
        let mut evidence = HashMap::<String, [(usize, usize); 2]>::new();
        for (submission, answer) in submissions.iter().zip(&answers) {
            let Some((index, Answer::Directions(written))) = answer else { continue };
            for (whose, score) in [Notation::Blank, Notation::Tile]
                .into_iter()
                .zip(evidence.entry(spaced(&submission.student)).or_default())
            {
                let replay = problems[*index].puzzle.replay(&of_blank(written, whose));
                score.0 += usize::from(replay == Replay::Solves);
                score.1 += if let Replay::Impossible(impossible) = replay {
                    impossible.number - 1
                } else {
                    written.len()
                };
            }
        }
        let mark = |(submission, answer): (&Submission, Option<(usize, Answer)>)| {
            let (student, id) = (submission.student.clone(), submission.id.clone());
            let Some((index, answer)) = answer else {
                return Ok(Mark {
                    student,
                    id,
                    ..Mark::new("unreadable", None, submission.problem.clone().err())
                });
            };
            let names_tiles = evidence.get(&spaced(&student)).is_some_and(|[blank, tile]| tile > blank);
            let whose = self.convention.unwrap_or(if names_tiles { Notation::Tile } else { Notation::Blank });
            let left = distances[index].get().expect("it was asked for").clone();
            let mark = left.and_then(|left| self.mark(&problems[index].puzzle, left, answer, whose));
            let id = id.unwrap_or_else(|| problems[index].id.clone());
            let mark =
                mark.map_err(|error| Failure::new(tilewise::printable(&format!("puzzle {id}: {error}"))))?;
            Ok(Mark { student, id: Some(id), ..mark })
        };
        submissions.iter().zip(answers).map(mark).collect()
    }

    /// `left` is none if the puzzle is unsolvable.
    fn mark(
        &self,
        puzzle: &Puzzle,
        left: Option<MovesLeft>,
        answer: Answer,
        whose: Notation,
    ) -> Result<Mark, SolveError> {
        let wrong = |notation, reason: &str| Mark::new("wrong", Some(notation), Some(reason.into()));
        let mark = match answer {
            Answer::Missing => Mark::new("missing", None, None),
            Answer::Unreadable(reason) => Mark::new("unreadable", None, Some(reason)),
            Answer::NoSolution if left.is_none() => Mark::new("shortest", Some("none"), None),
            Answer::NoSolution => wrong("none", "the puzzle has a solution"),
            Answer::Count(count) => Mark { length: Some(count), ..Self::of_count(count, left) },
            Answer::Boards(boards) => self.of_boards(puzzle, left, &boards)?,
            Answer::Directions(written) => {
                let text = Notation::Blank.write(&written, puzzle.start());
                self.of_moves(puzzle, left, &text, whose, whose.name())?
            }
            Answer::Labels(text) => self.of_moves(puzzle, left, &text, Notation::Labels, "labels")?,
            Answer::Pieces(text) => self.of_moves(puzzle, left, &text, whose, "pieces")?,
        };
        let is_misled = left.is_none() && mark.verdict == "wrong";
        let slip = if is_misled { Some("it misses that the puzzle is unsolvable".into()) } else { mark.slip };
        Ok(Mark { shortest: mark.shortest.or(left.and_then(MovesLeft::exact)), slip, ..mark })
    }

    fn of_count(count: usize, left: Option<MovesLeft>) -> Mark {
        let mark = |verdict, reason: Option<String>| Mark::new(verdict, Some("count"), reason);
        let Some(MovesLeft { least, most, .. }) = left else {
            return mark("wrong", Some("the puzzle has no solution".into()));
        };
        let reason = if least == most {
            format!("the shortest solution has {least} moves")
        } else {
            format!("the shortest solution has from {least} to {most} moves")
        };
        let slip = match count {
            _ if (least..=most).contains(&count) && least == most => return mark("shortest", None),
            _ if (least..=most).contains(&count) => {
                return mark("unreadable", Some(reason + "; raise --time to prove it"));
            }
            _ if count == most + 1 => {
                Some("off by one: it may count the boards, the start included, and not the moves")
            }
            _ if count + 1 == least => Some("off by one: it may leave out the first or the last move"),
            _ => None,
        };
        Mark { slip: slip.map(String::from), ..mark("wrong", Some(reason)) }
    }

    fn of_boards(
        &self,
        puzzle: &Puzzle,
        left: Option<MovesLeft>,
        boards: &[Board],
    ) -> Result<Mark, SolveError> {
        let (mut moves, mut last) = (Vec::new(), puzzle.start());
        for (number, board) in (1..).zip(boards) {
            let Some(slide) = boards::slide_between(last, board).or((board == last).then(Vec::new)) else {
                let is_reversed = boards.len() > 1 && boards.last() == Some(puzzle.start());
                let is_near = Move::ALL.into_iter().any(|step| {
                    last.after(&[step]).is_ok_and(|next| boards::slide_between(&next, board).is_some())
                });
                let slip =
                    [(is_reversed, "the boards are in reverse order"), (is_near, "a board is left out")]
                        .into_iter()
                        .find(|&(fits, _)| fits);
                let reason = format!("board {number} is not one move from the board before it");
                return Ok(Mark {
                    failed_at: Some(moves.len() + 1),
                    slip: slip.map(|(_, slip)| slip.into()),
                    ..Mark::new("wrong", Some("boards"), Some(reason))
                });
            };
            moves.extend(slide);
            last = board;
        }
        self.of_moves(puzzle, left, &Notation::Blank.write(&moves, puzzle.start()), Notation::Blank, "boards")
    }

    fn of_moves(
        &self,
        puzzle: &Puzzle,
        left: Option<MovesLeft>,
        text: &str,
        notation: Notation,
        name: &'static str,
    ) -> Result<Mark, SolveError> {
        let check = match CheckRecord::worded("", puzzle, text, &self.options, notation, wording) {
            Ok(check) => check,
            Err(error) => return Ok(Mark::new("unreadable", None, Some(error.to_string()))),
        };
        let mark =
            Mark { length: check.length, failed_at: check.failed_at, ..Mark::new("wrong", Some(name), None) };
        let moves = notation.read(text, puzzle).ok().filter(|_| puzzle.start().rules().is_none());
        let Some(length) = check.length.filter(|_| check.solves) else {
            let mut slip = moves.as_ref().and_then(|moves| {
                slips::of_wrong(puzzle, moves, name == notation.name() && notation != Notation::Labels)
            });
            if let (None, Some(moves), Some(_)) = (&slip, &moves, left) {
                slip = self
                    .first_waste(puzzle, moves)?
                    .or((check.failed_at.is_none() && puzzle.size().cells() <= RATED_CELLS)
                        .then(|| "it stops before the goal".into()));
            }
            // The advice on options is for someone who checks a single answer.
            let reason =
                check.reason.map(|reason| reason.split("; they would").next().unwrap_or_default().to_owned());
            return Ok(Mark { slip, reason, ..mark });
        };
        let (least, most) = left.map_or((usize::MAX, usize::MAX), |left| (left.least, left.most));
        SolveError::check_bound(least, length)?;
        if length == least {
            return Ok(Mark { verdict: "shortest", shortest: Some(length), ..mark });
        }
        let reason = match length > most {
            true => format!("it solves the puzzle, but {most} moves are enough"),
            false => format!(
                "it solves the puzzle, and may be the shortest: at least {least} moves are needed; raise --time to prove it"
            ),
        };
        let moves = moves.unwrap_or_default();
        Ok(Mark {
            verdict: "longer",
            slip: slips::of_longer(&moves).or(self.first_waste(puzzle, &moves)?),
            reason: Some(reason),
            ..mark
        })
    }

    fn first_waste(&self, puzzle: &Puzzle, moves: &[Move]) -> Result<Option<String>, SolveError> {
        if puzzle.size().cells() > RATED_CELLS || moves.is_empty() {
            return Ok(None);
        }
        let review = self.solver.review(puzzle, &moves[..moves.len().min(200)], &self.options)?;
        let wasted = review.and_then(|review| {
            review.moves.iter().position(|made| matches!(made.verdict, Verdict::Idle | Verdict::Lost))
        });
        Ok(wasted.map(|at| format!("move {} is the first that leaves every shortest way", at + 1)))
    }
}
