//! Named, versioned and checked bytes on disk. Nothing here knows what they mean.

mod bytes;
mod error;
#[cfg(all(feature = "store", not(target_family = "wasm")))]
pub(crate) mod file;
#[cfg_attr(not(all(feature = "store", not(target_family = "wasm"))), path = "no_folder.rs")]
pub(crate) mod folder;
#[cfg(feature = "store")]
mod format;
#[cfg(feature = "store")]
#[cfg_attr(not(feature = "text"), allow(dead_code, reason = "only the request layer names the host"))]
mod host;
mod stored_table;

use std::path::{Path, PathBuf};

pub(crate) use bytes::{Bytes, Words};
pub use error::TableError;
#[cfg(all(feature = "store", feature = "text"))]
pub use host::{HOST, Host};
pub use stored_table::StoredTable;

/// Where tables are kept between runs.
#[derive(Clone, Debug, Default)]
pub struct TableStore {
    folder: Option<PathBuf>,
    pub(crate) maps: bool,
}

impl TableStore {
    /// The most bytes that small tables take in all; the oldest make room for new ones.
    pub const SMALL_TABLES_TOTAL: u64 = stored_table::SMALL_TABLES_TOTAL;

    /// Nowhere: tables last as long as their solver.
    pub fn none() -> Self {
        Self::default()
    }

    /// In `folder`, which is made when the first table is saved.
    pub fn in_folder(folder: impl Into<PathBuf>) -> Self {
        TableStore { folder: Some(folder.into()), maps: false }
    }

    /// In `$TILEWISE_TABLES`, else in the system's cache folder.
    #[cfg(all(feature = "store", not(target_family = "wasm")))]
    pub fn system() -> Self {
        use etcetera::BaseStrategy;
        let chosen =
            std::env::var_os("TILEWISE_TABLES").filter(|folder| !folder.is_empty()).map(PathBuf::from);
        let cache =
            || Some(etcetera::base_strategy::choose_native_strategy().ok()?.cache_dir().join("tilewise"));
        TableStore { folder: chosen.or_else(cache), maps: false }
    }

    /// Maps its files in place of copying them. A file that is then truncated raises `SIGBUS`, which only a
    /// whole program can take on itself to handle.
    #[doc(hidden)]
    pub fn mapped(self) -> Self {
        TableStore { maps: true, ..self }
    }

    /// The folder, if there is one.
    pub fn folder(&self) -> Option<&Path> {
        self.folder.as_deref()
    }

    /// The stored tables, by name. Only their headers and lengths are checked.
    pub fn list(&self) -> Result<Vec<StoredTable>, TableError> {
        let Some(path) = self.folder() else { return Ok(Vec::new()) };
        folder::list(path).map_err(|source| TableError::Io { path: path.into(), source })
    }

    /// Removes `tables`, and what killed builds have left behind.
    pub fn remove(&self, tables: &[StoredTable]) -> Result<(), TableError> {
        self.folder().into_iter().for_each(folder::sweep);
        tables.iter().try_for_each(|table| {
            folder::remove(&table.path).map_err(|source| TableError::Io { path: table.path.clone(), source })
        })
    }
}
