//! Distance tables, and the store that keeps them.

mod store;

pub use store::TableStore;
