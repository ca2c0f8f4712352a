use std::path::{Path, PathBuf};

use crate::model::Size;

pub(super) const SMALL_TABLES_TOTAL: u64 = 600_000_000;

/// The empty file that marks a table as part of a large set.
pub(super) fn keeping(path: &Path) -> PathBuf {
    path.with_extension("kept")
}

/// A table's file.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct StoredTable {
    /// The table's name.
    pub name: String,
    /// Where it is.
    pub path: PathBuf,
    /// The file's length.
    pub bytes: u64,
    /// What is wrong with it, if anything was found.
    pub fault: Option<String>,
}

impl StoredTable {
    /// Whether the table counts towards [`SMALL_TABLES_TOTAL`](crate::TableStore::SMALL_TABLES_TOTAL). Others stay until removed.
    pub fn is_small(&self) -> bool {
        self.bytes < 40_000_000 && !keeping(&self.path).exists()
    }

    /// Whether the table serves boards of `size`, either way up.
    pub fn serves(&self, size: Size) -> bool {
        [size, size.transposed()].iter().any(|size| self.name.starts_with(&format!("{size}-")))
    }
}
