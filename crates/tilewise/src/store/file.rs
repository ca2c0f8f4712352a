//! One table's file on disk.

use std::fs::File;
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use xxhash_rust::xxh3::xxh3_128;

use super::bytes::Bytes;
use super::format::{Fault, HEADER_LENGTH, check_header, checked, header};

pub(crate) fn write(out: &mut impl Write, name: &str, contents: &[u8]) -> io::Result<()> {
    out.write_all(&header(name, contents))?;
    out.write_all(contents)
}

fn open(path: &Path, name: &str) -> Result<(File, u128), Fault> {
    // Opening a named pipe would wait for ever.
    if !std::fs::metadata(path)?.is_file() {
        return Err(Fault::Foreign);
    }
    let file = File::open(path)?;
    let mut start = Vec::new();
    (&file).take(HEADER_LENGTH as u64).read_to_end(&mut start)?;
    let checksum = check_header(&start, name, file.metadata()?.len())?;
    if std::fs::read(refutation(path)).is_ok_and(|refuted| refuted == checksum.to_le_bytes()) {
        return Err(Fault::Refuted);
    }
    Ok((file, checksum))
}

/// The file that holds the checksum of contents that were found wrong, so that they are never used again.
pub(super) fn refutation(path: &Path) -> PathBuf {
    path.with_extension("refuted")
}

pub(super) fn refute(path: &Path, contents: &[u8]) -> io::Result<()> {
    std::fs::write(refutation(path), xxh3_128(contents).to_le_bytes())
}

/// Checks all but the contents.
pub(super) fn glance(path: &Path, name: &str) -> Result<(), Fault> {
    open(path, name).map(drop)
}

/// A checked copy of the contents, which nothing that happens to the file can harm.
pub(crate) fn read(path: &Path, name: &str) -> Result<Bytes, Fault> {
    let (mut file, checksum) = open(path, name)?;
    checked(file.metadata()?.len(), checksum, |contents| file.read_exact(contents))
}

/// Maps the file, once every byte of it has been checked.
pub(super) fn map(path: &Path, name: &str) -> Result<Bytes, Fault> {
    let (file, checksum) = open(path, name)?;
    #[allow(unsafe_code, reason = "processes share a mapping, and it spares a copy: see docs/benchmarks.md")]
    // SAFETY: a mapped file must not change. Tables are only ever replaced by renaming and removed by
    // unlinking, and neither touches a mapped one. Editing one in place during a search is not supported,
    // and only a program that handles the bus error of a truncation asks for mappings.
    let mapped = unsafe { memmap2::MmapOptions::new().populate().map(&file)? };
    if mapped.get(HEADER_LENGTH..).map(xxh3_128) != Some(checksum) {
        return Err(Fault::Contents);
    }
    Ok(Bytes::Mapped(mapped, HEADER_LENGTH))
}

#[cfg(test)]
mod tests {
    use xxhash_rust::xxh3::xxh3_64;

    use super::*;
    use crate::store::format::{CHECKSUM_AT, NAME_AT};
    use crate::testing::Random;

    #[test]
    fn every_altered_byte_and_every_truncation_is_noticed() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("table");
        let accepts = |bytes: &[u8], name: &str| {
            std::fs::write(&path, bytes).unwrap();
            let [copied, mapped] =
                [read, map].map(|load| load(&path, name).is_ok_and(|contents| *contents == [7; 40]));
            assert_eq!(copied, mapped);
            copied
        };
        let mut good = Vec::new();
        write(&mut good, "name", &[7; 40]).unwrap();
        assert!(accepts(&good, "name"));
        assert!(!accepts(&good, "other"));
        assert!(!accepts(&[&good[..], &[0]].concat(), "name"));
        for at in 0..good.len() {
            let mut altered = good.clone();
            altered[at] ^= 1 << (at % 8);
            std::fs::write(&path, altered).unwrap();
            assert!(read(&path, "name").is_err() && map(&path, "name").is_err(), "byte {at}");
            assert!(!accepts(&good[..at], "name"), "length {at}");
        }
    }

    /// The header's own checksum is mended after each change, so that the fields behind it are reached.
    fn fuzz_headers(rounds: usize) {
        let mut random = Random::from_u64(6);
        let mut good = Vec::new();
        write(&mut good, "name", &[7; 40]).unwrap();
        for _ in 0..rounds {
            let mut header = good.clone();
            (0..=random.below(4)).for_each(|_| {
                header[random.below(48)] = [0, 1, 255, random.below(256) as u8][random.below(4)]
            });
            let checksum = xxh3_64(&header[..CHECKSUM_AT]);
            header[CHECKSUM_AT..HEADER_LENGTH].copy_from_slice(&checksum.to_le_bytes());
            let is_intact = header[..24] == good[..24] && header[NAME_AT..][..4] == *b"name";
            assert_eq!(check_header(&header, "name", good.len() as u64).is_ok(), is_intact);
        }
    }

    #[test]
    fn headers_with_wild_fields_are_refused() {
        fuzz_headers(20_000);
    }

    #[test]
    #[ignore = "long"]
    fn many_headers_with_wild_fields_are_refused() {
        fuzz_headers(50_000_000);
    }
}
