//! A puzzle taken apart, for programs that draw it.

use crate::{Cell, Goal, Puzzle, ReadOptions, TextError};
use serde::Serialize;

#[derive(Serialize)]
pub struct PuzzleRecord {
    width: usize,
    height: usize,
    start: String,
    goal: String,
    cells: Vec<CellRecord>,
    goal_cells: Vec<CellRecord>,
    walls: Vec<usize>,
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'static str>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pieces: Option<Vec<Vec<usize>>>,
    unsolvable: Option<UnsolvableRecord>,
    notice: Option<String>,
}

#[derive(Serialize)]
#[serde(untagged)]
enum CellRecord {
    Blank,
    Tile(String),
    Any(bool),
}

#[derive(Serialize)]
struct UnsolvableRecord {
    reason: String,
    mend: Option<(usize, usize)>,
    mended: Option<String>,
    reachable_goals: Vec<&'static str>,
}

impl PuzzleRecord {
    /// Reads `text` as a typed board or, failing that, as a file of puzzles.
    pub fn read(text: &str, reading: &ReadOptions) -> Result<Self, TextError> {
        let mut notes = Vec::new();
        let (puzzle, notice) = match reading.puzzle_noting(text, None, &mut notes) {
            Ok(puzzle) => (puzzle, (!notes.is_empty()).then(|| notes.join("; "))),
            Err(error) => first_in_file(text, reading).ok_or(error)?,
        };
        let unsolvable = puzzle.why_unsolvable().map(|why| UnsolvableRecord {
            reason: why.to_string(),
            mend: why.mend,
            mended: why.mend.map(|(first, second)| puzzle.start().with_swap(first, second).to_string()),
            reachable_goals: why.reachable_goals.iter().filter_map(Goal::name).collect(),
        });
        Ok(PuzzleRecord {
            width: puzzle.size().width(),
            height: puzzle.size().height(),
            start: puzzle.start().to_string(),
            goal: puzzle.goal().to_string(),
            cells: puzzle.start().cells().iter().map(CellRecord::new).collect(),
            goal_cells: puzzle.goal().cells().iter().map(CellRecord::new).collect(),
            walls: (0..puzzle.size().cells())
                .filter(|&cell| puzzle.start().cells()[cell] == Cell::Wall)
                .collect(),
            rules: puzzle.start().rules().map(|rules| rules.name()),
            pieces: puzzle.tray().map(|tray| {
                (0..)
                    .zip(&tray.start)
                    .map(|(piece, &anchor)| tray.kind(piece).form.cells(anchor).collect())
                    .collect()
            }),
            unsolvable,
            notice,
        })
    }
}

/// The first puzzle of a file that has no bad one, and what else the file holds.
fn first_in_file(text: &str, reading: &ReadOptions) -> Option<(Puzzle, Option<String>)> {
    let mut entries = reading.entries(text.as_bytes());
    let first = entries.next()?;
    let puzzle = first.puzzle.ok()?;
    let count = entries.try_fold(1, |count, entry| entry.puzzle.ok().map(|_| count + 1))?;
    let title = first.title_line.map(|line| format!("line {line} is taken for a title"));
    let others = (count > 1).then(|| format!("the text holds {count} puzzles, and this is the first"));
    Some((
        puzzle,
        title
            .into_iter()
            .chain(first.notes)
            .chain(others)
            .reduce(|title, others| format!("{title}; {others}")),
    ))
}

impl CellRecord {
    fn new(cell: &Cell) -> Self {
        match cell {
            Cell::Blank => CellRecord::Blank,
            Cell::Tile(label) => CellRecord::Tile(label.to_string()),
            Cell::Wall => CellRecord::Tile("=".into()),
            _ => CellRecord::Any(true),
        }
    }
}
