//! The files of a store. A table is written under another name and renamed when whole, so a killed build,
//! a full disk or a second builder never leaves a bad one.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::mpsc::Sender;
use std::time::{Duration, SystemTime};

use super::bytes::Bytes;
use super::file;
use super::format::Fault;
use super::stored_table::{SMALL_TABLES_TOTAL, StoredTable, keeping};
use crate::search::pool;

const EXTENSION: &str = ".table";
const UNFINISHED: &str = ".unfinished";
const LOCK: &str = ".lock";
/// A builder whose lock has an older date than this is taken to be suspended.
const SILENCE: Duration = Duration::from_secs(2);

fn path_of(folder: &Path, name: &str) -> PathBuf {
    folder.join(format!("{name}{EXTENSION}"))
}

pub(crate) fn has(folder: &Path, name: &str) -> bool {
    path_of(folder, name).exists()
}

/// `Ok(None)` if there is no such file; the error is a sentence for the user.
pub(crate) fn load(folder: &Path, name: &str, maps: bool) -> Result<Option<Bytes>, String> {
    let path = path_of(folder, name);
    match if maps { file::map(&path, name) } else { file::read(&path, name) } {
        Ok(bytes) => Ok(Some(bytes)),
        Err(Fault::Unreadable(_)) if !path.exists() => Ok(None),
        Err(fault) => Err(format!("the table {} is not used: {fault}", path.display())),
    }
}

/// The right to build one table. It only saves work: the store stays sound without it.
#[derive(Default)]
pub(crate) struct Claim {
    /// The lock's file, and what keeps its date fresh while this process runs.
    held: Option<(Arc<File>, PathBuf, Sender<()>)>,
    /// Whether another process has the lock, but has stopped running.
    pub passes_over_another: bool,
}

impl Claim {
    /// `None` while a running process has it.
    pub fn take(folder: &Path, name: &str) -> Option<Claim> {
        let path = folder.join(format!(".{name}{LOCK}"));
        let open = |()| File::options().write(true).create(true).truncate(false).open(&path);
        let Ok(file) = fs::create_dir_all(folder).and_then(open).map(Arc::new) else {
            return Some(Claim::default());
        };
        match file.try_lock() {
            Ok(()) => {
                let dated = Arc::clone(&file);
                let beat = move || drop(dated.set_modified(SystemTime::now()));
                beat();
                remove_unfinished(folder, name);
                Some(Claim {
                    held: Some((file, path, pool::every(SILENCE / 8, beat))),
                    passes_over_another: false,
                })
            }
            Err(TryLockError::WouldBlock) => {
                // Another machine's clock may be ahead.
                let age = |date: SystemTime| date.elapsed().unwrap_or_else(|ahead| ahead.duration());
                let is_live =
                    file.metadata().and_then(|file| file.modified()).is_ok_and(|date| age(date) < SILENCE);
                (!is_live).then(|| Claim { held: None, passes_over_another: true })
            }
            Err(TryLockError::Error(_)) => {
                // This file system has no locks.
                let _ = fs::remove_file(path);
                Some(Claim::default())
            }
        }
    }
}

impl Drop for Claim {
    fn drop(&mut self) {
        if let Some((_, path, _)) = &self.held {
            let _ = fs::remove_file(path);
        }
    }
}

pub(crate) fn save(folder: &Path, name: &str, contents: &[u8]) -> io::Result<()> {
    let prefix = format!(".{name}.");
    fs::create_dir_all(folder)?;
    // `File::create_new` honours the umask, so a shared store is readable by its other users.
    let mut unfinished = tempfile::Builder::new()
        .prefix(&prefix)
        .suffix(UNFINISHED)
        .make_in(folder, |path| File::create_new(path))?;
    file::write(&mut unfinished, name, contents)?;
    // No sync: after a power cut the checksum finds what was not written.
    unfinished.persist(path_of(folder, name))?;
    let _ = fs::remove_file(file::refutation(&path_of(folder, name)));
    trim_small_tables(folder, SMALL_TABLES_TOTAL);
    Ok(())
}

/// Spares a table from making room for others, if it has a file and the store can be written.
pub(crate) fn keep(folder: &Path, name: &str) {
    if has(folder, name) {
        let _ = File::create_new(keeping(&path_of(folder, name)));
    }
}

/// Removes the oldest small tables until the rest fit `total`.
fn trim_small_tables(folder: &Path, total: u64) {
    let mut small = list(folder).unwrap_or_default();
    small.retain(|table| table.is_small());
    small.sort_by_cached_key(|table| {
        std::cmp::Reverse(fs::metadata(&table.path).and_then(|file| file.modified()).ok())
    });
    let mut kept = 0;
    for table in small {
        kept += table.bytes;
        if kept > total {
            let _ = remove(&table.path);
        }
    }
}

fn files(folder: &Path) -> io::Result<Vec<PathBuf>> {
    match fs::read_dir(folder) {
        Ok(entries) => entries.map(|entry| Ok(entry?.path())).collect(),
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(Vec::new()),
        Err(error) => Err(error),
    }
}

pub(crate) fn list(folder: &Path) -> io::Result<Vec<StoredTable>> {
    let describe = |path: PathBuf| {
        let name = file_name(&path).strip_suffix(EXTENSION).filter(|name| is_table_name(name))?.to_owned();
        let bytes = fs::metadata(&path).map_or(0, |file| file.len());
        let fault = file::glance(&path, &name).err().map(|fault| fault.to_string());
        Some(StoredTable { name, path, bytes, fault })
    };
    let mut tables: Vec<StoredTable> = files(folder)?.into_iter().filter_map(describe).collect();
    tables.sort_by(|first, second| first.name.cmp(&second.name));
    Ok(tables)
}

pub(crate) fn read(path: &Path, name: &str) -> Result<Bytes, String> {
    file::read(path, name).map_err(|fault| fault.to_string())
}

/// In a store that cannot be written, the caller's report has to do.
pub(crate) fn refute(path: &Path, contents: &[u8]) {
    let _ = file::refute(path, contents);
}

pub(crate) fn remove(path: &Path) -> io::Result<()> {
    let _ = [file::refutation(path), keeping(path)].map(fs::remove_file);
    fs::remove_file(path)
}

/// Clears up after every killed build; a build that is running holds its claim.
pub(crate) fn sweep(folder: &Path) {
    for path in files(folder).unwrap_or_default() {
        let name = file_name(&path).strip_prefix('.').and_then(|name| name.strip_suffix(LOCK));
        if let Some(name) = name.filter(|name| is_table_name(name)) {
            Claim::take(folder, name);
        }
    }
}

fn remove_unfinished(folder: &Path, name: &str) {
    let is_unfinished = |path: &PathBuf| {
        file_name(path).starts_with(&format!(".{name}.")) && file_name(path).ends_with(UNFINISHED)
    };
    for path in files(folder).unwrap_or_default().into_iter().filter(is_unfinished) {
        let _ = fs::remove_file(path);
    }
}

fn file_name(path: &Path) -> &str {
    path.file_name().and_then(|name| name.to_str()).unwrap_or_default()
}

/// Every table's name begins with a size or with `ranks`. Other files in the folder are not ours to touch.
fn is_table_name(name: &str) -> bool {
    let is_size = |text: &str| {
        text.split_once('x')
            .is_some_and(|(width, height)| [width, height].iter().all(|side| side.parse::<u16>().is_ok()))
    };
    name.split_once('-').is_some_and(|(first, _)| first == "ranks" || is_size(first))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_oldest_small_tables_make_room() {
        let folder = tempfile::tempdir().unwrap();
        for (age, name) in [(30, "2x2-old"), (10, "2x2-new"), (20, "2x2-middle")] {
            save(folder.path(), name, &[0; 488]).unwrap();
            let file = File::options().write(true).open(path_of(folder.path(), name)).unwrap();
            file.set_modified(SystemTime::now() - Duration::from_secs(age)).unwrap();
        }
        trim_small_tables(folder.path(), 2500);
        let names: Vec<String> = list(folder.path()).unwrap().into_iter().map(|table| table.name).collect();
        assert_eq!(names, ["2x2-middle", "2x2-new"]);
    }

    #[test]
    fn a_kept_table_makes_no_room_and_leaves_nothing_when_removed() {
        let folder = tempfile::tempdir().unwrap();
        for name in ["2x2-kept", "2x2-other"] {
            save(folder.path(), name, &[0; 488]).unwrap();
        }
        keep(folder.path(), "2x2-kept");
        keep(folder.path(), "2x2-absent");
        trim_small_tables(folder.path(), 0);
        let tables = list(folder.path()).unwrap();
        assert_eq!(tables.iter().map(|table| &table.name).collect::<Vec<_>>(), ["2x2-kept"]);
        remove(&tables[0].path).unwrap();
        assert_eq!(files(folder.path()).unwrap(), Vec::<PathBuf>::new());
    }

    #[test]
    fn a_holder_is_passed_over_only_once_it_falls_silent() {
        let folder = tempfile::tempdir().unwrap();
        let suspended = File::create(folder.path().join(".silent.lock")).unwrap();
        suspended.lock().unwrap();
        let _running = Claim::take(folder.path(), "running").unwrap();
        std::thread::sleep(SILENCE + SILENCE / 8);
        assert!(Claim::take(folder.path(), "silent").unwrap().passes_over_another);
        assert!(Claim::take(folder.path(), "running").is_none());
    }

    #[test]
    fn a_claim_is_exclusive_and_clears_a_killed_build() {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(".name.abc.unfinished"), "half").unwrap();
        let claim = Claim::take(folder.path(), "name").unwrap();
        assert!(Claim::take(folder.path(), "name").is_none());
        drop(claim);
        assert_eq!(files(folder.path()).unwrap(), Vec::<PathBuf>::new());
    }
}
