//! Times the library on the 3x3 boards of standard input, a line of nine numbers each. `cargo xtask bench batch`
//! runs it. It prints the seconds and the sum of the lengths, by `distance` and then by `solve`.

use std::error::Error;
use std::time::Instant;

use tilewise::{Board, Goal, Options, Puzzle, Size, Solver};

fn main() -> Result<(), Box<dyn Error>> {
    let text = std::io::read_to_string(std::io::stdin())?;
    let numbers = Vec::from_iter(text.chars().filter_map(|digit| digit.to_digit(10)));
    let (size, solver, options) = (Size::new(3, 3)?, Solver::new(), Options::new());
    for wants_moves in [false, true] {
        let (started, mut sum) = (Instant::now(), 0);
        for board in numbers.chunks(9) {
            let puzzle = Puzzle::new(Board::from_numbers(size, board)?, &Goal::Last)?;
            let length = match wants_moves {
                true => solver.solve(&puzzle, &options)?.length,
                false => solver.distance(&puzzle, &options)?.map(|left| left.most),
            };
            sum += length.unwrap_or(0);
        }
        println!("{} {sum}", started.elapsed().as_secs_f64());
    }
    Ok(())
}
