//! A file as lines of text. It never reads further than it must, so a program that
//! writes one line and waits is not kept waiting.

use std::io::{ErrorKind, Read};

use super::piece::Piece;
use crate::text::MAX_TEXT;
use crate::text::decoding::Decoded;
use crate::text::error::{Problem, TextError};

const CHUNK: usize = 32 << 10;
/// How much of a line that is too long is passed over in search of its end.
const MAX_SKIPPED: usize = 256 << 20;
/// A zero byte costs only its line, unless it is in the first or in more lines than this.
const MAX_BINARY_LINES: usize = 16;

pub(super) struct Source<R> {
    file: Decoded<R>,
    buffer: Vec<u8>,
    chunk: Vec<u8>,
    next: usize,

    is_started: bool,
    is_ended: bool,

    /// Whether the last line ended at a carriage return, which a line feed may yet follow.
    is_after_return: bool,
    is_in_long_line: bool,
    binary_lines: usize,
    failure: Option<Problem>,
    /// The number of the line that comes next.
    pub line: usize,
}

impl<R: Read> Source<R> {
    pub fn new(file: R, encoding: Option<&str>) -> Self {
        let (file, failure) = Decoded::new(file, encoding);
        Source {
            file,
            buffer: Vec::new(),
            chunk: vec![0; CHUNK],
            next: 0,

            is_started: false,
            is_ended: failure.is_some(),

            is_after_return: false,
            is_in_long_line: false,
            binary_lines: 0,
            failure,
            line: 1,
        }
    }

    /// The byte that is `ahead` bytes on.
    pub fn peek(&mut self, ahead: usize) -> Option<u8> {
        while self.next + ahead >= self.buffer.len() && !self.is_ended {
            self.fill();
        }
        self.buffer.get(self.next + ahead).copied()
    }

    /// Takes one byte.
    pub fn byte(&mut self) -> Option<u8> {
        let byte = self.peek(0)?;
        self.next += 1;
        let is_end = b"\r\n".contains(&byte);
        self.line += usize::from(is_end && !std::mem::replace(&mut self.is_after_return, byte == b'\r'));
        self.is_after_return &= is_end;
        Some(byte)
    }

    /// The next line, without its end.
    pub fn read_line(&mut self) -> Option<Result<Piece, TextError>> {
        self.finish_line();
        let number = self.line;
        let (length, end) = self.find_line_end();
        let bytes = self.next..self.next + length;
        if end.is_none() && length <= MAX_TEXT && (length == 0 || self.failure.is_some()) {
            self.next = bytes.end;
            return self.failure().map(Err);
        }
        self.next = bytes.end + usize::from(end.is_some());
        self.line += 1;
        self.is_after_return = end == Some(b'\r');
        if end == Some(0) {
            self.binary_lines += 1;
            self.is_in_long_line = true;
            if number == 1 || self.binary_lines > MAX_BINARY_LINES {
                self.stop();
            }
            return Some(Err(Piece::new("", number).error(Problem::Binary)));
        }
        if length > MAX_TEXT {
            self.is_in_long_line = end.is_none();
            let start = String::from_utf8_lossy(&self.buffer[bytes][..200]);
            return Some(Err(Piece::new(start, number).error(Problem::TooLong)));
        }
        let text = String::from_utf8_lossy(&self.buffer[bytes]);
        Some(Ok(Piece::new(text, number)))
    }

    /// Takes the next line if it has come whole and `read` makes something of it and of the mark after it.
    #[inline]
    pub fn take_line_if<T>(&mut self, read: impl FnOnce(&[u8], Option<u8>) -> Option<T>) -> Option<T> {
        let rest = &self.buffer[self.next..];
        let rest = rest.strip_prefix(b"\n").filter(|_| self.is_after_return).unwrap_or(rest);
        let end =
            rest.iter().position(|byte| matches!(byte, b'\n' | b'\r')).filter(|_| !self.is_in_long_line)?;
        let value = read(&rest[..end], first_mark(&rest[end + 1..]))?;
        (self.next, self.is_after_return) = (self.buffer.len() - rest.len() + end + 1, rest[end] == b'\r');
        self.line += 1;
        Some(value)
    }

    /// Why the file ended early, once.
    pub fn failure(&mut self) -> Option<TextError> {
        self.failure.take().map(|problem| Piece::new("", self.line).error(problem))
    }

    pub fn stop(&mut self) {
        (self.is_ended, self.next) = (true, self.buffer.len());
    }

    /// Passes over what is left of the last line.
    pub fn finish_line(&mut self) {
        let mut skipped = 0;
        while std::mem::take(&mut self.is_in_long_line) {
            let (length, end) = self.find_line_end();
            self.next += length + usize::from(end.is_some());
            skipped += length + 1;
            self.is_after_return = end == Some(b'\r');
            self.is_in_long_line = end == Some(0) || end.is_none() && length > 0;
            if skipped > MAX_SKIPPED {
                self.stop();
            }
        }
        if std::mem::take(&mut self.is_after_return) {
            // Text mode on Windows turns a CRLF that was written out into CR CR LF.
            let returns = usize::from(self.peek(0) == Some(b'\r'));
            if self.peek(returns) == Some(b'\n') {
                self.next += returns + 1;
            }
        }
    }

    /// The length of the line, or a little more than the limit, and the byte that ends it.
    fn find_line_end(&mut self) -> (usize, Option<u8>) {
        let mut length = 0;
        while length <= MAX_TEXT && self.peek(length).is_some() {
            let rest = &self.buffer[self.next + length..];
            if let Some(end) = rest.iter().position(|byte| matches!(byte, b'\n' | b'\r' | 0)) {
                return (length + end, Some(rest[end]));
            }
            length += rest.len();
        }
        (length, None)
    }

    /// Gives `bytes` again, as the next to be read, from `line` on.
    pub fn unread(&mut self, bytes: &[u8], line: usize) {
        self.buffer.splice(..std::mem::take(&mut self.next), bytes.iter().copied());
        (self.line, self.is_after_return) = (line, false);
    }

    /// The line after `skipped` others that is neither empty nor ruled. Unless it may `wait`, only what has come is seen.
    pub fn upcoming(&mut self, skipped: usize, wait: bool) -> Option<String> {
        let (mut line, mut skipped, mut lines) = (Vec::new(), skipped, 0..12);
        for ahead in 0..1 << 16 {
            match if wait { self.peek(ahead) } else { self.buffer.get(self.next + ahead).copied() } {
                Some(byte) if !b"\r\n".contains(&byte) => line.push(byte),
                end => {
                    let text = String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned();
                    let is_content = text.contains(char::is_alphanumeric) || text.contains(['>', '→', '↓']);
                    if is_content && skipped == 0 {
                        return Some(text);
                    }
                    skipped -= usize::from(is_content);
                    end.and(lines.next())?;
                }
            }
        }
        None
    }

    /// The first byte to come that is no space or bracket, if it has come.
    pub fn next_mark(&self) -> Option<u8> {
        first_mark(&self.buffer[self.next..])
    }

    pub fn take_guess(&mut self) -> Option<&'static str> {
        self.file.guess.take()
    }

    fn fill(&mut self) {
        self.buffer.drain(..std::mem::take(&mut self.next));
        match self.file.read(&mut self.chunk) {
            Ok(length) => {
                let bytes = &self.chunk[..length];
                let is_first = !std::mem::replace(&mut self.is_started, true);
                self.buffer.extend(bytes.strip_prefix(b"\xef\xbb\xbf").filter(|_| is_first).unwrap_or(bytes));
                self.is_ended = length == 0;
            }
            Err(error) if error.kind() == ErrorKind::Interrupted => {}
            Err(error) => {
                (self.failure, self.is_ended) = (Some(Problem::Unreadable(error.to_string())), true)
            }
        }
    }
}

fn first_mark(bytes: &[u8]) -> Option<u8> {
    bytes.iter().take(256).copied().find(|byte| !matches!(byte, b' ' | b'\t' | b'\r' | b'\n' | b'[' | b'('))
}
