//! The files of a class.

use std::fmt::Display;
use std::fs::File;
use std::io::Read;
use std::path::{Path, PathBuf};

use tilewise::api::{Decoded, guess_note};
use tilewise::printable;

use crate::exit::{Failure, wording};
use crate::progress::say;

const MOST_BYTES: u64 = 64 << 20;

pub struct Handed {
    pub path: PathBuf,
    /// The student whose folder it lies in.
    pub owner: Option<String>,
}

pub fn failure(path: &Path, cause: impl Display) -> Failure {
    Failure::new(printable(&format!("{}: {cause}", path.display())))
}

/// With `-` for standard input.
pub fn read_text(path: &Path, encoding: Option<&str>) -> Result<String, Failure> {
    let file: Box<dyn Read> = match path == Path::new("-") {
        true => Box::new(std::io::stdin()),
        false => Box::new(File::open(path).map_err(|error| failure(path, error))?),
    };
    let (mut file, mut bytes) = (Decoded::new(file, encoding).0, Vec::new());
    if file.by_ref().take(MOST_BYTES + 1).read_to_end(&mut bytes).map_err(|error| failure(path, error))?
        as u64
        > MOST_BYTES
    {
        return Err(failure(path, "it has more than 64 MiB"));
    }
    if let Some(guess) = file.guess.filter(|_| !bytes.contains(&0)) {
        say(&printable(&format!("note: {}: {}", path.display(), guess_note(guess, wording))));
    }
    Ok(String::from_utf8_lossy(&bytes).into_owned())
}

/// By name, less what systems hide there.
fn entries(folder: &Path) -> Result<Vec<PathBuf>, Failure> {
    let listed = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect());
    let mut paths: Vec<PathBuf> = listed.map_err(|error| failure(folder, error))?;
    let is_hidden =
        |name: &str| name.starts_with(['.', '~']) || ["__MACOSX", "Thumbs.db", "desktop.ini"].contains(&name);
    paths.retain(|path| !is_hidden(&path.file_name().unwrap_or_default().to_string_lossy()));
    paths.sort();
    Ok(paths)
}

pub fn files(arguments: &[PathBuf]) -> Result<Vec<Handed>, Failure> {
    const DEEPEST: usize = 8;
    let (mut open, mut files) =
        (Vec::from_iter(arguments.iter().rev().map(|path| (path.clone(), None, 0))), Vec::new());
    while let Some((path, owner, depth)) = open.pop() {
        if !path.is_dir() {
            files.push(Handed { path, owner });
        } else if depth == DEEPEST {
            return Err(failure(&path, "the folders go too deep"));
        } else {
            let owner = owner
                .or(path.file_name().filter(|_| depth > 0).map(|name| name.to_string_lossy().into_owned()));
            open.extend(entries(&path)?.into_iter().rev().map(|path| (path, owner.clone(), depth + 1)));
        }
    }
    Ok(files)
}
