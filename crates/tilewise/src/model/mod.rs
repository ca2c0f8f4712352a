//! The rules as data: cells, tiles, moves, goals, and whether a start can reach its goal.  Nothing here searches.

mod board;
mod components;
mod detours;
mod error;
mod geometry;
mod goal;
mod label;
mod moves;
mod numbering;
mod puzzle;
mod replay;
mod scratch;
mod size;
mod solvability;
mod symmetry;
mod task;
mod unsolvable;

pub use board::{Board, Cell, ImpossibleMove};
pub(crate) use components::{Component, components};
pub(crate) use detours::Detours;
pub use error::PuzzleError;
pub(crate) use geometry::{Geometry, Rectangle, Shape, UNREACHED};
pub use goal::{Goal, Target};
pub use label::Label;
#[cfg(feature = "text")]
pub(crate) use label::are_numbered;
pub(crate) use moves::{Axis, Run};
pub use moves::{Metric, Move};
pub use puzzle::Puzzle;
pub use replay::Replay;
pub use size::Size;
pub(crate) use size::{sort_cells, sorted};
pub(crate) use solvability::is_even;
pub(crate) use symmetry::Symmetry;
pub(crate) use task::{ANY, BLANK, Task, Tile};
pub use unsolvable::{Obstacle, Unsolvable};
