//! The likely mistake behind moves that do not solve a puzzle: the simplest change with which they would.

use tilewise::{Board, Goal, Move, Puzzle, Replay};

/// Beyond so many moves, single changes are not tried.
const MOST_MOVES: usize = 400;

fn solves(puzzle: &Puzzle, moves: impl Iterator<Item = Move>) -> bool {
    puzzle.replay(&Vec::from_iter(moves)) == Replay::Solves
}

/// `has_directions` says whether the student wrote the moves as such.
pub fn of_wrong(puzzle: &Puzzle, moves: &[Move], has_directions: bool) -> Option<String> {
    let (forwards, backwards) = (|| moves.iter().copied(), || moves.iter().copied().rev());
    let mirrored = |pair: [Move; 2]| {
        forwards().map(move |step| if pair.contains(&step) { step.opposite() } else { step })
    };
    let confusions = [
        (
            solves(puzzle, forwards().map(Move::opposite)),
            "mixes up the blank's way and the tile's: with each direction's opposite, it solves the puzzle",
        ),
        (solves(puzzle, backwards()), "the moves are in reverse order"),
        (solves(puzzle, backwards().map(Move::opposite)), "the moves lead from the goal to the start"),
        (solves(puzzle, mirrored([Move::Left, Move::Right])), "left and right are exchanged"),
        (solves(puzzle, mirrored([Move::Up, Move::Down])), "up and down are exchanged"),
    ];
    if let Some((_, slip)) = confusions.into_iter().find(|&(fits, _)| fits && has_directions) {
        return Some(slip.into());
    }
    let mut board = puzzle.start().clone();
    let passed = forwards()
        .map_while(|step| board.slide(step).is_some().then_some(()).map(|()| puzzle.goal().is_met_by(&board)))
        .position(|is_met| is_met);
    if let Some(last) = passed {
        return Some(format!("it reaches the goal at move {}, and goes on", last + 1));
    }
    let end = puzzle.start().after(moves).ok();
    let is_met = |end: &Board, goal: &Goal| goal.for_board(end).is_ok_and(|target| target.is_met_by(end));
    if let Some(goal) = [Goal::Last, Goal::First, Goal::Snail]
        .into_iter()
        .find(|goal| end.as_ref().is_some_and(|end| is_met(end, goal)))
    {
        return Some(format!("it reaches another goal, `{}`", goal.name().unwrap_or_default()));
    }
    (0..=moves.len()).rev().filter(|_| moves.len() <= MOST_MOVES).find_map(|at| one_change(puzzle, moves, at))
}

fn one_change(puzzle: &Puzzle, moves: &[Move], at: usize) -> Option<String> {
    let with = |new: &[Move], dropped: usize| {
        moves
            .get(at + dropped..)
            .is_some_and(|rest| solves(puzzle, moves[..at].iter().chain(new).chain(rest).copied()))
    };
    let (number, any) = (at + 1, |dropped| Move::ALL.into_iter().any(|step| with(&[step], dropped)));
    Some(match moves.get(at..at + 2) {
        _ if with(&[], 1) => format!("move {number} is one too many"),
        _ if any(0) && at == moves.len() => "the last move is missing".into(),
        _ if any(0) => format!("a move is missing before move {number}"),
        _ if any(1) => format!("move {number} goes the wrong way"),
        Some(&[first, second]) if with(&[second, first], 2) => {
            format!("moves {number} and {} are in the wrong order", number + 1)
        }
        _ => return None,
    })
}

/// For moves that solve the puzzle, but not by the shortest way.
pub fn of_longer(moves: &[Move]) -> Option<String> {
    moves
        .windows(2)
        .position(|pair| pair[1] == pair[0].opposite())
        .map(|at| format!("move {} undoes move {}", at + 2, at + 1))
}
