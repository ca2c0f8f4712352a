//! Opens a file that no other run may write meanwhile, and that anyone may read.

use std::fs::{File, OpenOptions};
use std::io;
use std::path::Path;

fn busy() -> io::Error {
    io::Error::new(io::ErrorKind::ResourceBusy, "another run is writing to this file")
}

/// Where the file is taken, the error is [`io::ErrorKind::ResourceBusy`].
#[cfg(not(windows))]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    let file = options.open(path)?;
    // A file system without locks is no reason to stop.
    let is_taken = path.is_file() && matches!(file.try_lock(), Err(std::fs::TryLockError::WouldBlock));
    if is_taken { Err(busy()) } else { Ok(file) }
}

/// A lock on Windows bars readers too, so the share mode keeps writers out in its place.
#[cfg(windows)]
pub fn open_alone(options: &mut OpenOptions, path: &Path) -> io::Result<File> {
    use std::os::windows::fs::OpenOptionsExt;
    const FILE_SHARE_READ: u32 = 1;
    const FILE_SHARE_DELETE: u32 = 4;
    const ERROR_SHARING_VIOLATION: i32 = 32;
    let file = options.share_mode(FILE_SHARE_READ | FILE_SHARE_DELETE).open(path);
    file.map_err(|error| if error.raw_os_error() == Some(ERROR_SHARING_VIOLATION) { busy() } else { error })
}
