//! One table's file. All numbers are little-endian.
//!
//! ```text
//!  0  "tilewise"           8  version u32 = 1     12  name's length u32
//! 16  contents' length u64                        24  contents' XXH3-128
//! 40  name, zero-padded                          504  XXH3-64 of bytes 0 to 503
//! 512 contents
//! ```
//! The name alone tells the kinds of table apart, so a new kind needs no new version.

use std::io;

use xxhash_rust::xxh3::{xxh3_64, xxh3_128};

use super::bytes::{Bytes, Words};

const MAGIC: &[u8; 8] = b"tilewise";
const VERSION: u32 = 1;
pub(super) const NAME_AT: usize = 40;
pub(super) const CHECKSUM_AT: usize = 504;
pub(super) const HEADER_LENGTH: usize = 512;

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
pub(crate) enum Fault {
    #[error("it is not a tilewise table")]
    Foreign,
    #[error("it has format version {0}, and this release reads version {VERSION}")]
    Version(u32),
    #[error("its header is damaged")]
    Header,
    #[error("it holds another table")]
    OtherTable,
    #[error("it has {found} bytes of contents in place of {expected}")]
    Length { found: u64, expected: u64 },
    #[error("its contents do not match their checksum")]
    Contents,
    #[cfg(not(target_family = "wasm"))]
    #[error("a verification has found wrong entries in it")]
    Refuted,
    #[error("it cannot be read: {0}")]
    Unreadable(#[from] io::Error),
}

pub(super) fn header(name: &str, contents: &[u8]) -> Vec<u8> {
    let mut header = Vec::with_capacity(HEADER_LENGTH);
    header.extend(MAGIC);
    header.extend(VERSION.to_le_bytes());
    header.extend((name.len() as u32).to_le_bytes());
    header.extend((contents.len() as u64).to_le_bytes());
    header.extend(xxh3_128(contents).to_le_bytes());
    header.extend(name.as_bytes());
    header.resize(CHECKSUM_AT, 0);
    header.extend(xxh3_64(&header).to_le_bytes());
    header
}

/// Checks the start of a file of `length` bytes, and returns the checksum that its contents should have.
pub(super) fn check_header(start: &[u8], name: &str, length: u64) -> Result<u128, Fault> {
    if !start.starts_with(MAGIC) {
        return Err(Fault::Foreign);
    }
    let header: &[u8; HEADER_LENGTH] = start.first_chunk().ok_or(Fault::Header)?;
    let number = |at: usize, bytes: usize| {
        header[at..at + bytes].iter().rev().fold(0, |n, &byte| n << 8 | u128::from(byte))
    };
    if number(CHECKSUM_AT, 8) != xxh3_64(&header[..CHECKSUM_AT]).into() {
        return Err(Fault::Header);
    }
    if number(8, 4) != VERSION.into() {
        return Err(Fault::Version(number(8, 4) as u32));
    }
    if header[NAME_AT..CHECKSUM_AT].get(..number(12, 4) as usize) != Some(name.as_bytes()) {
        return Err(Fault::OtherTable);
    }
    let (found, expected) = (length.saturating_sub(HEADER_LENGTH as u64), number(16, 8) as u64);
    if found != expected {
        return Err(Fault::Length { found, expected });
    }
    Ok(number(24, 16))
}

/// The contents of a file of `length` bytes, which `fill` reads, if they have this `checksum`.
pub(super) fn checked(
    length: u64,
    checksum: u128,
    fill: impl FnOnce(&mut [u8]) -> io::Result<()>,
) -> Result<Bytes, Fault> {
    let length = length.saturating_sub(HEADER_LENGTH as u64) as usize;
    let mut words = Words::zeroed(length.div_ceil(8)).ok_or(io::Error::from(io::ErrorKind::OutOfMemory))?;
    let contents = &mut bytemuck::cast_slice_mut(words.get_mut())[..length];
    fill(contents)?;
    if xxh3_128(contents) == checksum { Ok(Bytes::Owned(words, length)) } else { Err(Fault::Contents) }
}
