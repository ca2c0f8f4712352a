//! Bytes as UTF-8, for every reader of text. It never reads further than it must.

use std::collections::VecDeque;
use std::io::{self, Read};

use encoding_rs::{Encoding, GBK, UTF_16BE, UTF_16LE, WINDOWS_1252};
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::error::Problem;

/// The most of a line that a guess waits for.
const MOST_SAMPLED: usize = 1 << 16;

type Transcoder<R> = DecodeReaderBytes<R, Vec<u8>>;
type Rest<R> = io::Chain<VecDeque<u8>, Transcoder<R>>;

/// A file in the encoding that is named, or that its mark names; else in UTF-8 until that fails, and from there on
/// in the likeliest other.
pub struct Decoded<R> {
    /// The encoding, if it was guessed.
    pub guess: Option<&'static str>,
    /// The file for as long as it is UTF-8, and what has been read of it ahead.
    file: Option<Transcoder<R>>,
    ahead: VecDeque<u8>,
    rest: Option<Transcoder<Rest<R>>>,
    is_started: bool,
}

fn transcoder<R: Read>(file: R, encoding: Option<&'static Encoding>) -> Transcoder<R> {
    DecodeReaderBytesBuilder::new()
        .encoding(encoding)
        .bom_override(true)
        .strip_bom(true)
        .build_with_buffer(file, vec![0; 1 << 12])
        .expect("the buffer is large enough")
}

/// A name or two fit many encodings, so the detector is told where such files mostly come from.
fn likeliest(lines: &[u8]) -> &'static Encoding {
    let mut detector = chardetng::EncodingDetector::new();
    detector.feed(lines, false);

    let whole = &lines[..lines.iter().rposition(|&byte| byte < b'0').unwrap_or(lines.len())];
    let may_be_chinese = detector.guess(None, false) != WINDOWS_1252 && !GBK.decode(whole).2;
    detector.guess(Some(if may_be_chinese { b"cn" } else { b"fr" }), false)
}

impl<R: Read> Decoded<R> {
    /// `label` is a WHATWG label, such as `gbk`.
    pub fn new(file: R, label: Option<&str>) -> (Self, Option<Problem>) {
        let encoding = label.and_then(|label| Encoding::for_label_no_replacement(label.as_bytes()));
        let problem = label.filter(|_| encoding.is_none()).map(|label| Problem::Encoding(label.into()));
        let file = Some(transcoder(file, encoding));
        (
            Decoded { guess: None, file, ahead: VecDeque::new(), rest: None, is_started: label.is_some() },
            problem,
        )
    }

    /// Reads on from `bytes`, which may not be UTF-8, until they are or their encoding can be guessed.
    fn read_ahead(file: &mut Transcoder<R>, bytes: &mut Vec<u8>) -> io::Result<Option<&'static Encoding>> {
        while let Err(error) = std::str::from_utf8(bytes) {
            // A character that is cut in two needs a byte more, and a guess the rest of its line.
            let (length, has_line) =
                (bytes.len(), bytes[error.valid_up_to()..].iter().any(|byte| b"\r\n".contains(byte)));
            let end = if error.error_len().is_none() {
                length + 1
            } else if has_line {
                length
            } else {
                MOST_SAMPLED.max(length)
            };
            bytes.resize(end, 0);
            let more = if end > length { file.read(&mut bytes[length..])? } else { 0 };
            bytes.truncate(length + more);
            if more == 0 {
                return Ok(Some(likeliest(bytes)));
            }
        }
        Ok(None)
    }
}

impl<R: Read> Read for Decoded<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if let Some(file) = self.file.as_mut().filter(|_| self.ahead.is_empty()) {
            let length = file.read(buffer)?;
            let unmarked = match buffer[..length] {
                _ if std::mem::replace(&mut self.is_started, true) => None,
                [1..=255, 0, ..] => Some(UTF_16LE),
                [0, 1..=255, ..] => Some(UTF_16BE),
                _ => None,
            };
            if unmarked.is_none() && std::str::from_utf8(&buffer[..length]).is_ok() {
                return Ok(length);
            }
            let mut bytes = buffer[..length].to_vec();
            let guess = if unmarked.is_some() { unmarked } else { Self::read_ahead(file, &mut bytes)? };
            self.ahead = bytes.into();
            if let Some(guess) = guess {
                self.rest = self
                    .file
                    .take()
                    .map(|file| transcoder(std::mem::take(&mut self.ahead).chain(file), Some(guess)));
                self.guess = Some(guess.name());
            }
        }
        match &mut self.rest {
            Some(rest) => rest.read(buffer),
            None => self.ahead.read(buffer),
        }
    }
}
