//! The fewest moves for the cases of the judges of blocks.

use tilewise::{
    Board, Cancel, Cell, Demand, Goal, Label, Options, PieceMetric, Progress, Puzzle, Rules, Size, Solver,
    Status,
};

use super::escort::Escort;
use super::format::{Case, Format};
use crate::exit::Failure;

/// Both judges of Rush Hour end at this many moves.
pub const MOST_MOVES: usize = 10;

/// An answer for each query, or else one.
pub fn of(format: Format, case: &Case) -> Result<Vec<Option<usize>>, Failure> {
    Ok(match format {
        Format::Queries => {
            let mut escort = Escort::<1>::new(case.width, case.cells.iter().map(|&cell| cell != 0));
            case.queries
                .iter()
                .map(|&[blank, tile, target]| escort.fewest_moves([blank], tile, target))
                .collect()
        }
        Format::King => {
            let (blanks, mut escort) = (
                case.cells_with(b'.'),
                Escort::<2>::new(case.width, case.cells.iter().map(|&cell| cell != b'*')),
            );
            vec![escort.fewest_moves([blanks[0], blanks[1]], case.cells_with(b'X')[0], 0)]
        }
        Format::NumberedCars => {
            let length = case.cells_with(1).len();
            vec![to_the_edge(format, case, MOST_MOVES.saturating_sub(length))?.map(|steps| steps + length)]
        }
        Format::LetteredCars => vec![to_the_edge(format, case, usize::MAX)?],
    })
}

/// The fewest moves that take the first car to the right edge, if they are at most `most`.
pub fn to_the_edge(format: Format, case: &Case, most: usize) -> Result<Option<usize>, Failure> {
    let (first, metric) =
        if format == Format::NumberedCars { (1, PieceMetric::Step) } else { (b'a', PieceMetric::Slide) };
    let name = |car: u8| if first == 1 { car.to_string() } else { char::from(car).into() };
    let cell = |&cell: &u8| match cell {
        0 | b'.' => Cell::Blank,
        _ if cell == first => Cell::Tile(Label::new("A")),
        _ => Cell::Tile(Label::new(&name(cell))),
    };
    let size = Size::new(case.width, case.height()).map_err(Failure::new)?;
    let board = Board::of_pieces(size, case.cells.iter().map(cell).collect(), Rules::RushHour);
    let puzzle = board.and_then(|board| Puzzle::new(board, &Goal::Last)).map_err(|error| match error {
        tilewise::PuzzleError::NoGoal { .. } => {
            Failure::new(format!("the board needs one car `{}`, which lies in a row", name(first)))
        }
        error => Failure::new(error),
    })?;
    let (mut options, cancel) = (Options::new(), Cancel::new());
    (options.piece_metric, options.demand, options.threads) = (Some(metric), Demand::Optimal, Some(1));
    options.cancel = Some(cancel.clone());
    let outcome = Solver::new().solve_watching(&puzzle, &options, |progress| match progress {
        Progress::LowerBound { bound, .. } if bound > most => cancel.cancel(),
        _ => {}
    });
    match outcome.map_err(Failure::new)? {
        outcome if outcome.status == Status::Unsolvable || outcome.lower_bound > Some(most) => Ok(None),
        outcome if outcome.status == Status::Optimal => Ok(outcome.length),
        _ => Err(Failure::new("the memory ran out before the fewest moves were proved")),
    }
}
