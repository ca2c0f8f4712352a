//! In WebAssembly, the files of tables are kept by whoever runs the module. They are checked as on disk.

use std::sync::OnceLock;

/// Files by name. One that is absent has the length 0.
#[doc(hidden)]
pub struct Host {
    pub length: fn(&str) -> usize,
    /// Fills the buffer from an offset, and says whether it could.
    pub read: fn(&str, usize, &mut [u8]) -> bool,
    /// A header, and the contents after it.
    pub write: fn(&str, &[u8], &[u8]),
}

#[doc(hidden)]
pub static HOST: OnceLock<Host> = OnceLock::new();

#[cfg(target_family = "wasm")]
pub(super) mod files {
    use std::io;
    use std::path::Path;

    use super::HOST;
    use crate::store::bytes::Bytes;
    use crate::store::format::{Fault, HEADER_LENGTH, check_header, checked, header};

    pub(crate) fn has(_folder: &Path, name: &str) -> bool {
        HOST.get().is_some_and(|host| (host.length)(name) > 0)
    }

    pub(crate) fn load(_folder: &Path, name: &str, _maps: bool) -> Result<Option<Bytes>, String> {
        let Some(host) = HOST.get() else { return Ok(None) };
        let read = |offset: usize, buffer: &mut [u8]| {
            (host.read)(name, offset, buffer).then_some(()).ok_or(io::ErrorKind::UnexpectedEof.into())
        };
        let load = || -> Result<Bytes, Fault> {
            let (mut start, length) = ([0; HEADER_LENGTH], (host.length)(name) as u64);
            read(0, &mut start)?;
            checked(length, check_header(&start, name, length)?, |contents| read(HEADER_LENGTH, contents))
        };
        load().map(Some).map_err(|fault| format!("the table {name} is not used: {fault}"))
    }

    pub(crate) fn save(_folder: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
        let host = HOST.get().ok_or(io::ErrorKind::Unsupported)?;
        (host.write)(name, &header(name, contents), contents);
        Ok(())
    }
}
