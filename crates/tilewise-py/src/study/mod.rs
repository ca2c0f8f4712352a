//! The native half of `tilewise.study`. A board is a row of bytes: its numbers, with 0 for the blank. A move is 0 to 3, as
//! the blank goes up, down, left or right.

mod algorithms;
mod arrays;
mod grid;
mod researcher;

pub use algorithms::search_with;
pub use arrays::{ball, rank_rows, step_rows, successor_rows};
