//! Distance tables, and the store that keeps them.
//!
//! Every distance table holds one bit an entry. Its graph is bipartite, so a move changes the distance by
//! exactly one, and the distance's second bit says which way.

mod bytes;
pub(crate) mod colours;
#[cfg(not(target_family = "wasm"))]
mod file;
#[cfg(not(target_family = "wasm"))]
mod folder;
#[cfg(target_family = "wasm")]
#[path = "no_folder.rs"]
mod folder;
mod layers;
mod library;
pub(crate) mod paths;
pub(crate) mod patterns;
pub(crate) mod ranks;
mod spec;
mod store;
pub(crate) mod zones;

pub(crate) use bytes::Bytes;
pub(crate) use layers::Entry;
pub(crate) use library::{Cost, Library};
pub(crate) use spec::Spec;
pub use store::{StoredTable, TableError, TableStore};
