//! Cuts text into words and punctuation, dropping comments and ruled lines.

use std::borrow::Cow;

use super::chars::{fold, folded, is_number};
use super::error::{Fault, Problem};
use super::{MAX_NESTING, MAX_TEXT};
use crate::model::Size;

/// Enough for two of the largest boards, with a separator after each cell and brackets round each row.
const MAX_TOKENS: usize = 5 * Size::MAX_SIDE * Size::MAX_SIDE;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Kind {
    Bare,
    Quoted,
    Open,
    Close,
    Slash,
    Newline,
    /// A comma, semicolon, bar or tab. Unlike spaces, two of them have an empty cell between them.
    Delimiter(char),
}

#[derive(Clone, Debug)]
pub(super) struct Token<'a> {
    pub kind: Kind,
    /// A word's text, without its quotes.
    pub text: Cow<'a, str>,
    /// The offset of its first byte.
    pub at: usize,
}

impl Token<'_> {
    pub fn is_word(&self) -> bool {
        matches!(self.kind, Kind::Bare | Kind::Quoted)
    }

    pub fn is_empty_cell(&self) -> bool {
        self.is_word() && self.text.is_empty()
    }
}

pub(super) fn punctuation(c: char) -> Option<Kind> {
    match c {
        '[' | '(' | '{' => Some(Kind::Open),
        ']' | ')' | '}' => Some(Kind::Close),
        '/' => Some(Kind::Slash),
        ',' | ';' | '|' | '\t' => Some(Kind::Delimiter(c)),
        _ => None,
    }
}

pub(super) fn scan(text: &str) -> Result<Vec<Token<'_>>, Fault> {
    if text.len() > MAX_TEXT {
        return Err(Problem::TooLong.at(0));
    }
    let mut scanner = Scanner { tokens: Vec::with_capacity(text.len().min(64)), depth: 0 };
    let mut offset = 0;
    for line in text.split(['\n', '\r']) {
        if offset > 0 && scanner.tokens.last().is_some_and(|last| last.kind != Kind::Newline) {
            scanner.tokens.push(Token { kind: Kind::Newline, text: "".into(), at: offset - 1 });
        }
        if !is_rule(line) {
            scanner.line(line, offset)?;
        }
        offset += line.len() + 1;
    }
    Ok(scanner.tokens)
}

/// The end of `line` that is dropped as a comment.
pub(super) fn comment(line: &str) -> &str {
    Scanner { tokens: Vec::new(), depth: 0 }.line(line, 0).unwrap_or_default()
}

/// Whether `line` only draws a table's border or fences code.
pub(super) fn is_rule(line: &str) -> bool {
    let draws = |c: char| matches!(c, '-' | '+' | '|' | ':' | ' ' | '\t' | '\u{2500}'..='\u{257f}');
    let is_border = || ["--", "|-|", ":-", "-:", "─", "━", "═"].iter().any(|dash| line.contains(dash));
    line.trim_start().starts_with("```") || (line.chars().all(draws) && is_border())
}

struct Scanner<'a> {
    tokens: Vec<Token<'a>>,
    depth: usize,
}

impl<'a> Scanner<'a> {
    /// Takes in `line`, and returns its comment.
    fn line(&mut self, line: &'a str, offset: usize) -> Result<&'a str, Fault> {
        let first_token = self.tokens.len();
        let mut next = 0;
        while let Some(raw) = line[next..].chars().next() {
            let (rest, at, c) = (&line[next..], offset + next, fold(raw));
            if c == '#' || (rest.starts_with("//") && (next == 0 || line[..next].ends_with([' ', '\t', ','])))
            {
                break;
            }
            let (kind, text, length) = if let Some(kind) = punctuation(c) {
                (kind, "".into(), raw.len_utf8())
            } else if c.is_whitespace() || c == '\x1a' {
                next += raw.len_utf8();
                continue;
            } else if let Some((text, length)) = quoted(rest) {
                (Kind::Quoted, text.into(), length)
            } else if c == '"' {
                return Err(Problem::Unbalanced('"').at(at));
            } else {
                let word = bare(rest, self.tokens.len() > first_token);
                (Kind::Bare, folded(word), word.len())
            };
            self.push(Token { kind, text, at })?;
            next += length;
        }
        Ok(&line[next..])
    }

    fn push(&mut self, token: Token<'a>) -> Result<(), Fault> {
        match token.kind {
            Kind::Open if self.depth == MAX_NESTING => return Err(Problem::TooDeep.at(token.at)),
            Kind::Open => self.depth += 1,
            Kind::Close => self.depth = self.depth.saturating_sub(1),
            _ => {}
        }
        if self.tokens.len() >= MAX_TOKENS {
            return Err(Problem::TooManyCells.at(token.at));
        }
        self.tokens.push(token);
        Ok(())
    }
}

/// The unquoted word at the start of `text`. A comment may touch a number, as in `7 8 0#solved`, but in
/// `123#5678.` the `#` is a tile.
fn bare(text: &str, follows_others: bool) -> &str {
    let ends = |c: char| c.is_whitespace() || punctuation(c).is_some();
    let word = &text[..text.find(|c| ends(fold(c))).unwrap_or(text.len())];
    match word.split_once('#') {
        Some((number, _))
            if is_number(number) && (follows_others || number.len() <= 2 && word.len() != 9) =>
        {
            number
        }
        _ => word,
    }
}

/// The content and the byte length of the quoted word at the start of `text`, if there is one.
pub(super) fn quoted(text: &str) -> Option<(String, usize)> {
    let mut chars = text.char_indices().map(|(at, c)| (at + c.len_utf8(), fold(c))).peekable();
    let quote = chars.next().map(|(_, c)| c).filter(|c| matches!(c, '"' | '\''))?;
    let mut content = String::new();
    loop {
        let (end, c) = chars.next()?;
        content.push(match c {
            _ if c == quote && chars.next_if(|&(_, next)| next == quote).is_none() => {
                return Some((content, end));
            }
            '\\' => match chars.next()?.1 {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                'u' => {
                    let digits: String = chars.by_ref().take(4).map(|(_, c)| c).collect();
                    char::from_u32(u32::from_str_radix(&digits, 16).ok()?)?
                }
                other => other,
            },
            _ => c,
        });
    }
}
