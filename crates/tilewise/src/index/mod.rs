//! Ranking and unranking: numbers for boards and for parts of boards, by which tables are read.

#[cfg(feature = "eight")]
pub(crate) mod eight;
pub(crate) mod numbering;
pub(crate) mod open_cells;
pub(crate) mod regions;
pub(crate) mod sequences;
