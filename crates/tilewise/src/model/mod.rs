//! The rules as data: cells, tiles, moves, goals, and whether a start can reach its goal.  Nothing here searches.

mod board;
mod components;
mod detours;
mod error;
mod floor;
mod form;
mod geometry;
mod goal;
mod label;
mod method;
mod moves;
mod numbering;
mod packings;
mod puzzle;
mod replay;
mod rules;
mod scratch;
mod size;
mod solvability;
mod symmetry;
mod task;
mod tray;
mod unsolvable;

pub use board::{Board, Cell, ImpossibleMove};
pub(crate) use components::{Component, components};
pub(crate) use detours::Detours;
pub use error::PuzzleError;
pub(crate) use floor::{Floor, Game};
pub(crate) use form::{Anchor, Form, Shown};
pub(crate) use geometry::{Geometry, Rectangle, Shape, UNREACHED};
#[cfg(feature = "text")]
pub(crate) use goal::usual_goal;
pub use goal::{Goal, Target};
pub use label::Label;
#[cfg(feature = "text")]
pub(crate) use label::are_numbered;
pub use method::Method;
pub(crate) use method::{Part, StagePlan};
pub(crate) use moves::{Axis, Run};
pub use moves::{Metric, Move};
pub(crate) use packings::Packings;
pub use puzzle::Puzzle;
pub use replay::Replay;
pub use rules::{PieceMetric, Rules, Slide};
pub use size::Size;
pub(crate) use size::{sort_cells, sorted};
pub(crate) use solvability::is_even;
pub(crate) use symmetry::Symmetry;
pub(crate) use task::{ANY, BLANK, Task, Tile};
pub(crate) use tray::{Kind, Tray};
pub use unsolvable::{Obstacle, Unsolvable};
