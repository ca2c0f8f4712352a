//! Stands in for the store's files in a build without them: the store is empty and cannot be written, unless a host
//! keeps them.

use std::io;
use std::path::Path;

use super::bytes::Bytes;
#[cfg(feature = "store")]
pub(crate) use super::host::files::{has, load, save};
use super::stored_table::StoredTable;

pub(crate) struct Claim {
    pub passes_over_another: bool,
}

impl Claim {
    pub fn take(_folder: &Path, _name: &str) -> Option<Claim> {
        Some(Claim { passes_over_another: false })
    }
}

#[cfg(not(feature = "store"))]
pub(crate) fn has(_folder: &Path, _name: &str) -> bool {
    false
}

#[cfg(not(feature = "store"))]
pub(crate) fn load(_folder: &Path, _name: &str, _maps: bool) -> Result<Option<Bytes>, String> {
    Ok(None)
}

#[cfg(not(feature = "store"))]
pub(crate) fn save(_folder: &Path, _name: &str, _contents: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(crate) fn keep(_folder: &Path, _name: &str) {}

pub(crate) fn list(_folder: &Path) -> io::Result<Vec<StoredTable>> {
    Ok(Vec::new())
}

pub(crate) fn read(_path: &Path, _name: &str) -> Result<Bytes, String> {
    Err("this build reads no files".into())
}

pub(crate) fn refute(_path: &Path, _contents: &[u8]) {}

pub(crate) use std::fs::remove_file as remove;

pub(crate) fn sweep(_folder: &Path) {}
