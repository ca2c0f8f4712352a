//! Files that are pictures.

use std::io::{self, Read};
use std::sync::{Arc, OnceLock};

use super::piece::{Found, Piece};
use crate::text::error::Problem;
use crate::text::reading::ReadOptions;

/// How a PNG, a JPEG and a WebP begin; a `?` is any byte.
const SIGNATURES: [&[u8]; 3] = [b"\x89PNG", b"\xff\xd8\xff", b"RIFF????WEBP"];

/// Passes text on. A picture is put aside whole, and the text is then empty.
pub(super) struct Sorter<R> {
    file: R,
    /// What was read to tell, and is still to be passed on.
    start: Option<std::collections::VecDeque<u8>>,
    picture: Arc<OnceLock<Vec<u8>>>,
}

impl<R: Read> Sorter<R> {
    pub fn new(file: R, picture: Arc<OnceLock<Vec<u8>>>) -> Self {
        Sorter { file, start: None, picture }
    }

    /// It waits for another byte only while the file may be a picture.
    fn sort(&mut self) -> io::Result<Vec<u8>> {
        let mut start = Vec::new();
        let agrees = |signature: &&[u8], start: &[u8]| {
            signature.iter().zip(start).all(|(wanted, byte)| wanted == byte || *wanted == b'?')
        };
        while let Some(signature) = SIGNATURES.into_iter().find(|signature| agrees(signature, &start)) {
            if start.len() == signature.len() {
                self.file.by_ref().take(ReadOptions::MAX_PICTURE as u64).read_to_end(&mut start)?;
                self.picture.get_or_init(|| std::mem::take(&mut start));
                break;
            } else if self.file.by_ref().take(1).read_to_end(&mut start)? == 0 {
                break;
            }
        }
        Ok(start)
    }
}

impl<R: Read> Read for Sorter<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.start.is_none() {
            self.start = Some(self.sort()?.into());
        }
        match &mut self.start {
            _ if self.picture.get().is_some() => Ok(0),
            Some(start) if !start.is_empty() => start.read(buffer),
            _ => self.file.read(buffer),
        }
    }
}

impl ReadOptions {
    /// The most bytes in a picture's file.
    #[doc(hidden)]
    pub const MAX_PICTURE: usize = 64 << 20;

    #[cfg(feature = "screenshots")]
    pub(super) fn seen_in(&self, picture: &[u8]) -> Found {
        const _: () = assert!(ReadOptions::MAX_PICTURE == tilewise_vision::MAX_BYTES);
        let size = self.size.map(|size| (size.width(), size.height()));
        let sight = match tilewise_vision::read(picture, self.whole.as_deref(), size) {
            Ok(sight) => sight,
            Err(tilewise_vision::Error::NoBoard) => return Found::error(Problem::NoBoardInPicture.into()),
            Err(error) => return Found::error(Problem::Picture(error.to_string()).into()),
        };
        let (start, goal) = (sight.text(&sight.numbers), sight.goal.as_ref().map(|goal| sight.text(goal)));
        Found {
            goal: goal.map(|goal| Piece::new(goal, 1)),
            doubtful: Some(sight.doubtful),
            ..Found::board(Piece::new(start, 1))
        }
    }

    #[cfg(not(feature = "screenshots"))]
    pub(super) fn seen_in(&self, _picture: &[u8]) -> Found {
        Found::error(
            Piece::new("", 1)
                .error(Problem::Picture("this is a picture, and this build reads only text".into())),
        )
    }
}
