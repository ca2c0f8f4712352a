//! The fields of a table's row or of a JSON object, by their names and, failing those, by what they hold.

use super::piece::{Found, Piece};
use crate::Size;
use crate::text::candidates::holds_numbered;
use crate::text::chars::{brief, folded};
use crate::text::error::Problem;
use crate::text::layout::{is_square, layout};
use crate::text::reading::named_goal;
use crate::text::roles::{Role, roles};

/// The names of the column that holds the start; the first that a file has is used.
pub(super) const START_NAMES: [&str; 3] = ["tiles", "start", "board"];
/// What `rename` calls columns that each hold one cell of the start, or of the goal.
pub(super) const CELL_NAMES: [&str; 2] = ["start cell", "goal cell"];
/// Names that mean just what they say, with those of our own results.
const KNOWN: &str = "id tiles start board goal width height size moves notation status metric length lower_bound \
    solutions complete nodes seconds reason version distance seed rules slides doubtful";

fn is_board(value: &str) -> bool {
    let is_lettered = || {
        value.contains(['/', '[', ' '])
            && layout(value, None).is_ok_and(|board| board.size.cells() >= 4 && board.shows_blank())
    };
    holds_numbered(value) || is_lettered()
}

/// Gives the fields that hold the start, the goal and the size their usual names, judging by one record's
/// `values`. Returns what the user should be told.
pub(super) fn rename(names: &mut [String], values: &[&str]) -> Vec<String> {
    let others: Vec<usize> = (0..names.len().min(values.len()))
        .filter(|&at| !KNOWN.split(' ').any(|known| known == names[at]))
        .collect();
    if others.is_empty() {
        return Vec::new();
    }
    let (written, mut notes) = (names.to_vec(), Vec::new());
    let has = |names: &[String], wanted: &[&str]| names.iter().any(|name| wanted.contains(&&**name));
    let role = |at: usize| roles(&written[at]).last().copied();
    let is_goal = |&at: &usize| match (role(at), values[at].trim()) {
        (Some(Role::Goal), value) => {
            value.is_empty()
                || named_goal(value).is_some()
                || value.contains(['/', '['])
                || value.matches(char::is_numeric).count() >= 6
                || is_board(value)
        }
        (Some(Role::End), value) => is_board(value),
        (_, value) => ["output", "result"].contains(&&*written[at]) && holds_numbered(value),
    };
    let mut goal = others.iter().copied().find(is_goal).filter(|_| !has(names, &["goal"]));
    let mut boards: Vec<usize> =
        others.iter().copied().filter(|&at| Some(at) != goal && holds_numbered(values[at])).collect();
    let mut start = None;
    if !has(names, &START_NAMES) {
        let named = others.iter().copied().find(|&at| role(at) == Some(Role::Start) && is_board(values[at]));
        start = named.or(boards.first().copied().filter(|_| boards.len() <= 2));
        boards.retain(|&at| Some(at) != start);
        if start.is_some() && goal.is_none() && !has(names, &["goal"]) && boards.len() == 1 {
            goal = boards.pop();
        }
    }
    for (at, usual) in
        [(start, "start"), (goal, "goal")].into_iter().filter_map(|(at, usual)| Some((at?, usual)))
    {
        notes.push(format!("`{}` is taken as the {usual}", brief(&written[at])));
        names[at] = usual.into();
    }
    if !has(names, &["goal"]) {
        notes.extend(
            boards.iter().map(|&at| {
                format!("`{}` holds a board too; call it `goal` if it is that", brief(&written[at]))
            }),
        );
    }
    for (usual, aliases) in
        [("width", ["cols", "columns", "ncols", "w"]), ("height", ["rows", "lines", "nrows", "h"])]
    {
        let is_alias = |&&at: &&usize| {
            aliases.contains(&written[at].rsplit('_').next().unwrap_or_default())
                && whole_number(values[at]).is_some()
        };
        if let Some(&at) = others.iter().find(is_alias).filter(|_| !has(names, &[usual])) {
            names[at] = usual.into();
        }
    }
    if !has(names, &START_NAMES) {
        notes.extend(rename_cells(names, values));
    }
    notes
}

/// Finds columns such as `t0` to `t8`, which hold a board between them, and a second such run for the goal.
fn rename_cells(names: &mut [String], values: &[&str]) -> Option<String> {
    let stem = |name: &String| name.contains(char::is_numeric).then(|| name.replace(char::is_numeric, ""));
    let (stems, mut runs, mut at): (Vec<_>, Vec<_>, _) = (names.iter().map(stem).collect(), Vec::new(), 0);
    for run in stems.chunk_by(|one, other| one == other) {
        let is_board =
            |cells: &[&str]| (cells.len() > 4 || is_square(cells.len())) && holds_numbered(&cells.join(","));
        runs.extend(
            Some(at..at + run.len())
                .filter(|cells| run[0].is_some() && values.get(cells.clone()).is_some_and(is_board)),
        );
        at += run.len();
    }
    if runs.len() == 2
        && (names[runs[0].start].starts_with('g') || roles(&names[runs[0].start]).contains(&Role::Goal))
    {
        runs.reverse();
    }
    let first = runs.first().filter(|_| runs.len() <= 2)?;
    let note = format!(
        "the columns `{}` to `{}` are taken as the start's cells",
        brief(&names[first.start]),
        brief(&names[first.end - 1])
    );
    runs.into_iter().zip(CELL_NAMES).for_each(|(run, name)| names[run].fill(name.into()));
    Some(note)
}

/// The value of `8`, or of `8.0` as a data frame writes it.
fn whole_number(text: &str) -> Option<usize> {
    let text = folded(text.trim());
    text.strip_suffix(".0").unwrap_or(&text).parse().ok()
}

impl Found {
    /// A table's row or a JSON object, whose values `field` looks up by their usual names.
    pub fn from_fields(record: &Piece, field: impl Fn(&str) -> Option<Piece>) -> Self {
        let filled = |name: &str| field(name).filter(|piece| !piece.text().trim().is_empty());
        let text = |name: &str| filled(name).map(|piece| folded(piece.text().trim()).into_owned());
        let mut start =
            START_NAMES.into_iter().find_map(&field).ok_or_else(|| record.error(Problem::NoStart));
        let board = start.as_ref().map_or("", Piece::text);
        let cells = || {
            board
                .split(|c: char| !c.is_alphanumeric() && !"._".contains(c))
                .filter(|word| !word.is_empty())
                .count()
        };
        let side = |name: &str| whole_number(&text(name)?).filter(|&side| side > 0);
        let size = match (side("width"), side("height")) {
            (Some(width), Some(height)) => Size::new(width, height).ok(),
            (Some(width), None) => Size::new(width, cells() / width).ok(),
            (None, Some(height)) => Size::new(cells() / height, height).ok(),
            (None, None) => text("size").and_then(|size| size.parse().ok()),
        };
        // Two bare numbers do not say which is the width.
        let pair = text("size").or_else(|| text("shape")).filter(|_| size.is_none());
        if let Some(&[one, other]) = pair
            .map(|pair| pair.split([',', ' ', '[', ']']).filter_map(whole_number).collect::<Vec<_>>())
            .as_deref()
            && let Ok(size) = Size::new(one, other)
            && [size, size.transposed()]
                .iter()
                .all(|&size| one != other && layout(board, Some(size)).is_ok_and(|board| board.size == size))
        {
            start = start.and_then(|start| Err(start.error(Problem::AmbiguousSize(one, other))));
        }
        Found {
            id: filled("id").map(|id| id.text().trim().into()),
            goal: filled("goal"),
            size,
            moves: field("moves").map(|moves| moves.text().into()),
            notation: text("notation").and_then(|name| name.parse().ok()),
            rules: text("rules").and_then(|name| name.parse().ok()),
            // What `read` says of a picture must not lose its doubts on the way to `solve`.
            doubtful: text("doubtful")
                .map(|cells| {
                    Vec::from_iter(
                        cells
                            .split([',', ' ', '[', ']'])
                            .filter_map(|cell| whole_number(cell)?.checked_sub(1)),
                    )
                })
                .filter(|cells| !cells.is_empty()),
            ..Found::new(start)
        }
    }
}
