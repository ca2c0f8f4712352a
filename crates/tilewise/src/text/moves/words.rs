//! The words and signs that name a direction.

use crate::model::Move;
use crate::text::chars::fold;

/// How a direction is written, from the surest to be a move.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Form {
    Name,
    Arrow,
    /// `^`, `v`, `<` or `>`.
    Sign,
    /// `->` and its like.
    Link,
}

/// What a text starts with, which is no direction if it only pads a sentence, and the length of that.
pub(super) type Piece = Option<(Option<(Move, Form)>, usize)>;

/// A way of naming directions. One word keeps to one.
pub(super) type Vocabulary = fn(&str) -> Piece;

/// In the order of [`Move::ALL`], and then the padding.
const WORDS: [&str; 5] = [
    "up north 上 arriba cima haut oben hoch вверх Вверх",
    "down south 下 abajo baixo bas unten runter вниз Вниз",
    "left west 左 izquierda esquerda gauche links влево Влево",
    "right east 右 derecha direita droite rechts вправо Вправо",
    "move moves slide step go the then and solution path 向 往 移 动 滑 第 步",
];

pub(super) fn letter(c: char) -> Option<Move> {
    Move::from_letter(c.to_ascii_uppercase())
}

fn starts_with(text: &str, word: &str) -> bool {
    text.get(..word.len()).is_some_and(|start| start.eq_ignore_ascii_case(word))
}

pub(super) fn english(text: &str) -> Piece {
    let first = text.chars().next()?;
    let step = letter(fold(first))?;
    let word = ["up", "down", "left", "right"][step as usize];
    Some((Some((step, Form::Name)), if starts_with(text, word) { word.len() } else { first.len_utf8() }))
}

fn phrases(text: &str) -> Piece {
    let words = (0..).zip(WORDS).flat_map(|(way, words)| words.split(' ').map(move |word| (way, word)));
    let (way, word) = words.filter(|(_, word)| starts_with(text, word)).max_by_key(|(_, word)| word.len())?;
    Some((Move::ALL.get::<usize>(way).map(|&step| (step, Form::Name)), word.len()))
}

pub(super) fn arrows(text: &str) -> Piece {
    let first = text.chars().next()?;
    let (step, form) = match fold(first) {
        '↑' | '⬆' => (Move::Up, Form::Arrow),
        '↓' | '⬇' => (Move::Down, Form::Arrow),
        '←' | '⬅' => (Move::Left, Form::Arrow),
        '→' | '➡' => (Move::Right, Form::Arrow),
        '⇒' | '⟶' | '➔' | '➜' => (Move::Right, Form::Link),
        _ if text.starts_with("->") => return Some((Some((Move::Right, Form::Link)), 2)),
        _ if text.starts_with("<-") => return Some((Some((Move::Left, Form::Link)), 2)),
        '^' => (Move::Up, Form::Sign),
        'v' => (Move::Down, Form::Sign),
        '<' => (Move::Left, Form::Sign),
        '>' => (Move::Right, Form::Sign),
        _ => return None,
    };
    Some((Some((step, form)), first.len_utf8()))
}

/// The letters that `text` starts with.
pub(super) fn word(text: &str) -> &str {
    &text[..text.find(|c: char| !c.is_alphabetic()).unwrap_or(text.len())]
}

/// How much of `word` is in `vocabulary`, and whether that names a direction.
pub(super) fn known_part(word: &str, vocabulary: Vocabulary) -> (usize, bool) {
    let (mut known, mut names) = (0, false);
    while let Some((direction, length)) = vocabulary(&word[known..]) {
        (known, names) = (known + length, names || direction.is_some());
    }
    (known, names)
}

/// The vocabulary that has all of `word`.
pub(super) fn vocabulary(word: &str) -> Option<Vocabulary> {
    [english, phrases, arrows].into_iter().find(|&vocabulary| known_part(word, vocabulary).0 == word.len())
}

pub(super) fn is_direction(word: &str) -> bool {
    vocabulary(word).is_some_and(|vocabulary| known_part(word, vocabulary).1)
}
