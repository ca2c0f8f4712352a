//! Admissible bounds on the moves left, each with its table's builder and its check.

pub(crate) mod abstraction;
mod assignments;
mod building;
mod cache;
pub(crate) mod catalogue;
mod collection;
mod crossings;
pub(crate) mod distances;
#[cfg(feature = "eight")]
pub mod eight;
pub(crate) mod lookups;
pub(crate) mod mappings;
mod move_pruning;
pub(crate) mod own_patterns;
mod partitions;
pub(crate) mod pattern_database;
pub(crate) mod piece_distances;
mod spec;
mod table_sets;
pub(crate) mod textbook;
mod verify;

pub(crate) use cache::{Cost, TableCache};
pub(crate) use collection::ARE_ADDRESSABLE;
pub(crate) use crossings::Crossings;
pub(crate) use move_pruning::MovePruning;
pub(crate) use spec::Spec;
pub(crate) use table_sets::{Group, Method, Shelf, TableSet, TableSets};
pub use textbook::Heuristic;
