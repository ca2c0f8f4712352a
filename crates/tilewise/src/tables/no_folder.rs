//! Stands in for the store's files where there is no file system: the store is empty and cannot be written.

use std::io;
use std::path::Path;

use super::bytes::Bytes;
use super::store::StoredTable;

pub(super) struct Claim;

impl Claim {
    pub fn take(_folder: &Path, _name: &str) -> Option<Claim> {
        Some(Claim)
    }
}

pub(super) fn has(_folder: &Path, _name: &str) -> bool {
    false
}

pub(super) fn load(_folder: &Path, _name: &str) -> Result<Option<Bytes>, String> {
    Ok(None)
}

pub(super) fn save(_folder: &Path, _name: &str, _contents: &[u8]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}

pub(super) fn list(_folder: &Path) -> io::Result<Vec<StoredTable>> {
    Ok(Vec::new())
}

pub(super) fn fault_of(_table: &StoredTable) -> Option<String> {
    None
}

pub(super) fn sweep(_folder: &Path) {}
