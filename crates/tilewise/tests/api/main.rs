//! The library, used as its users use it: a module a topic.

mod architecture;
mod files;
mod fuzz;
mod moves;
mod pieces;
mod readings;
mod text;
