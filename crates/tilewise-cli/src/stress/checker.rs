//! Judges a program's output by the judge's rules, and says what the evidence shows about a wrong one.

use std::collections::HashSet;

use tilewise::Move;

use super::show::excerpt;
use crate::exit::Failure;
use crate::judges::description::{Accepts, Answer, Cases, Judge, Moves};
use crate::judges::grid::{Case, RowEnds};
use crate::judges::oracle::Oracle;
use crate::judges::writer;

const WRAPS: &str = "a move wraps round a row's end: the blank cannot go from the last cell of one row to the first of the next, or back";
const LONGER: &str =
    "a valid but longer path: a depth-first search, or a heuristic that overestimates, misses the shortest";

/// The search for a short cut round a row's end gives up after this many boards.
const MOST_BOARDS: usize = 400_000;

pub struct Mistake {
    pub what: String,
    pub cause: Option<&'static str>,
}

fn mistake(what: String, cause: Option<&'static str>) -> Option<Mistake> {
    Some(Mistake { what, cause })
}

/// The first mistake in `output`. White space round a line, and empty lines at the end, do not matter.
pub fn check(
    judge: &Judge,
    oracle: &Oracle,
    cases: &[Case],
    output: &str,
) -> Result<Option<Mistake>, Failure> {
    // An empty line means something only where it may be a list of no moves.
    let keeps_empty = matches!(judge.answer, Answer::Moves(_));
    let mut lines = output.trim_end().lines().map(str::trim).filter(|line| keeps_empty || !line.is_empty());
    for (number, case) in (1..).zip(cases) {
        let mut expected = Vec::new();
        writer::answer(judge, oracle, number, case, &mut expected)?;
        let expected = String::from_utf8_lossy(&expected);
        let pairs = Vec::from_iter(expected.lines().map(|wanted| (wanted, lines.next().unwrap_or_default())));
        if let Some(Mistake { what, cause }) = check_case(judge, case, oracle.distance(case)?, &pairs) {
            return Ok(mistake(
                if cases.len() > 1 { format!("in case {number}, {what}") } else { what },
                cause,
            ));
        }
    }
    let extra = lines.find(|line| !line.is_empty());
    Ok(extra.and_then(|line| mistake(format!("it prints more after the answer: {}", excerpt(line)), None)))
}

/// `pairs` are the case's lines as we write them, and as the program did.
fn check_case(
    judge: &Judge,
    case: &Case,
    distance: Option<usize>,
    pairs: &[(&str, &str)],
) -> Option<Mistake> {
    let (&(wanted, found), before) = pairs.split_last()?;
    let frame = before.iter().find(|(wanted, found)| wanted != found);
    if judge.cases == Cases::CountedApart && frame.is_some() {
        return mistake("an empty line must come between two answers".into(), None);
    }
    let in_answer = match (judge.answer, distance) {
        _ if wanted == found => None,
        _ if found.is_empty() && frame.is_none() => mistake("it prints no answer".into(), None),
        (_, Some(_)) if found == judge.unsolvable => {
            mistake(format!("it prints {}, but the goal can be reached", excerpt(found)), None)
        }
        (Answer::Moves(rules), Some(fewest)) if !found.is_empty() => check_moves(rules, case, fewest, found),
        (Answer::Count, Some(fewest)) => differs(wanted, found, count_cause(case, fewest, found)),
        _ => differs(wanted, found, None),
    };
    let in_frame = frame.and_then(|(wanted, found)| differs(wanted, found, None));
    // The moves show more than the count above them does.
    if in_answer.as_ref().is_some_and(|mistake| mistake.cause.is_some()) {
        in_answer
    } else {
        in_frame.or(in_answer)
    }
}

fn differs(wanted: &str, found: &str, cause: Option<&'static str>) -> Option<Mistake> {
    mistake(format!("it prints {} in place of {}", excerpt(found), excerpt(wanted)), cause)
}

fn count_cause(case: &Case, fewest: usize, found: &str) -> Option<&'static str> {
    let count: usize = found.parse().ok()?;
    if count > fewest {
        // Every path between two boards has the parity of the shortest.
        (fewest > 0 && (count - fewest).is_multiple_of(2)).then_some(LONGER)
    } else {
        (wrapped_distance(case, count) == Some(count)).then_some(WRAPS)
    }
}

/// The fewest moves for a blank that wraps, if that is at most `limit`.
fn wrapped_distance(case: &Case, limit: usize) -> Option<usize> {
    let (mut seen, mut level) = (HashSet::from([case.start.cells]), vec![case.start]);
    for depth in 0..=limit {
        if level.iter().any(|board| board.meets(&case.goal)) {
            return Some(depth);
        } else if seen.len() > MOST_BOARDS {
            break;
        }
        let next =
            level.iter().flat_map(|board| Move::ALL.map(|step| board.after_with(step, RowEnds::Joined)));
        level = next.flatten().filter(|board| seen.insert(board.cells)).collect();
    }
    None
}

/// Replays moves that differ from ours.
fn check_moves(rules: Moves, case: &Case, fewest: usize, text: &str) -> Option<Mistake> {
    let parse = |letter| Move::ALL.into_iter().find(|&step| rules.letter(step) == letter).ok_or(letter);
    let path = match text.chars().map(parse).collect::<Result<Vec<_>, _>>() {
        Ok(path) => path,
        Err(letter) => {
            let letters = String::from_iter(Move::ALL.map(|step| rules.letter(step)));
            let (text, letter) = (excerpt(text), letter.escape_debug());
            return mistake(format!("it prints {text}, but '{letter}' is none of the moves {letters}"), None);
        }
    };
    let length = path.len();
    match (replay(case, path.iter().copied(), RowEnds::Closed), rules.accepts) {
        (Err(what), _) => mistake(what, path_cause(case, &path)),
        (_, Accepts::AtMost(most)) if length > most => mistake(
            format!("its {length} moves reach the goal, but at most {most} are allowed"),
            Some(LONGER),
        ),
        (_, Accepts::AnyShortest | Accepts::FirstShortest) if length > fewest => {
            mistake(format!("its {length} moves reach the goal, but the fewest is {fewest}"), Some(LONGER))
        }
        (_, Accepts::FirstShortest) => mistake(
            "its moves are a shortest solution, but not the alphabetically first".into(),
            Some("a tie is broken the wrong way: from the start, prefer d, then l, then r, then u"),
        ),
        _ => None,
    }
}

fn replay(case: &Case, path: impl Iterator<Item = Move>, row_ends: RowEnds) -> Result<(), String> {
    let mut board = case.start;
    for (number, step) in (1..).zip(path) {
        board = board
            .after_with(step, row_ends)
            .ok_or_else(|| format!("move {number} takes the blank off the board"))?;
    }
    if board.meets(&case.goal) { Ok(()) } else { Err("its moves do not reach the goal".into()) }
}

/// The misunderstanding under which `path` would be a solution.
fn path_cause(case: &Case, path: &[Move]) -> Option<&'static str> {
    let (forwards, backwards) = (|| path.iter().copied(), || path.iter().copied().rev());
    if replay(case, forwards().map(Move::opposite), RowEnds::Closed).is_ok() {
        Some(
            "the letters name the tile's direction in place of the blank's: with each one's opposite, they solve it",
        )
    } else if replay(case, forwards(), RowEnds::Joined).is_ok() {
        Some(WRAPS)
    } else if replay(case, backwards(), RowEnds::Closed).is_ok() {
        Some("the moves are in reverse order: read backwards, they solve it")
    } else if replay(case, backwards().map(Move::opposite), RowEnds::Closed).is_ok() {
        Some("the moves lead from the goal to the start: reverse them, and use each one's opposite")
    } else {
        None
    }
}
